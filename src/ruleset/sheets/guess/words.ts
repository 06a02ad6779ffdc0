/** What wargames in six languages put over their columns. These are only for guesses: the reader takes none of them unasked. */

export type Role = keyof typeof ENGLISH;

/** Words have no accents or spaces here. One that ends in `?` often means something else. */
const ENGLISH = {
  name: 'name',
  unit: 'unit units model figure troop troops character fighter profile',
  item: 'item upgrade gear equipment wargear',
  weapon: 'weapon weapons',
  cost: 'cost points pts pt price ppm pv? value?',
  factions: 'faction army race? nation? side?',
  tags: 'tags keywords traits specialrules abilities rules?',
  notes: 'notes page source book author date id no picture image',
  size: 'groupsize unitsize models figures size? number? qty?',
  files: 'files frontage width?',
  slot: 'slot',
  move: 'move movement speed m mv mov spd pace',
  fight: 'fight ws weaponskill melee cc closecombat f? combat? attack? skill? quality? q? me?',
  aim: 'aim bs ballisticskill shoot shooting ranged missile accuracy? ra? sh?',
  strength: 'strength s str might power pow',
  toughness: 'toughness t tgh resilience grit',
  wounds: 'wounds w wnd hp health hitpoints hits? hull? life? lives?',
  attacks: 'attacks a att atk',
  save: 'save sv sav armoursave armorsave',
  armour: 'armour armor arm ac av',
  defence: 'defence defense def de d',
  morale: 'morale ld leadership nerve courage bravery pluck c? will?',
  initiative: 'initiative i init',
  range: 'range rng r',
  shots: 'shots rof rateoffire',
  piercing: 'piercing ap armourpiercing armorpiercing pierce penetration pen rend',
  damage: 'damage dmg d',
};

const LANGUAGES: Record<string, Partial<Record<Role, string>>> = {
  English: ENGLISH,
  German: {
    name: 'name bezeichnung',
    unit: 'einheit einheiten modell figur truppe truppen truppentyp krieger einheitenname',
    item: 'ausrustung gegenstand',
    weapon: 'waffe waffen bewaffnung',
    cost: 'punkte pkt pkte kosten punktkosten punktekosten punktwert preis',
    factions: 'fraktion armee volk',
    tags: 'sonderregeln schlusselworter fahigkeiten eigenschaften merkmale',
    notes: 'notizen notiz anmerkung anmerkungen bemerkung bemerkungen kommentar beschreibung seite quelle nr',
    size: 'einheitengrosse truppgrosse modelle anzahl? grosse?',
    files: 'frontbreite breite?',
    slot: 'platz?',
    move: 'bewegung b bew bw m geschwindigkeit',
    fight: 'kg kampfgeschick nahkampf nk kampf? kampfwert? angriff?',
    aim: 'bf ballistischefertigkeit fernkampf fk schiessen beschuss',
    strength: 'starke s st',
    toughness: 'widerstand w wid zahigkeit',
    wounds: 'lp lebenspunkte leben wunden trefferpunkte tp',
    attacks: 'attacken a angriffe',
    save: 'rw rustungswurf schutzwurf rettungswurf',
    armour: 'rustung panzerung schutz',
    defence: 'verteidigung v abwehr',
    morale: 'mw moral moralwert mut tapferkeit fuhrung',
    initiative: 'initiative i ini',
    range: 'reichweite rw r',
    shots: 'schuss schusse feuerrate',
    piercing: 'ds durchschlag rustungsbrechend',
    damage: 'schaden sw',
  },
  French: {
    name: 'nom',
    unit: 'unite unites figurine troupe profil personnage',
    item: 'equipement objet',
    weapon: 'arme armes armement',
    cost: 'points pts cout prix coutenpoints valeur?',
    factions: 'faction armee peuple',
    tags: 'reglesspeciales motscles aptitudes capacites',
    notes: 'remarque remarques commentaire commentaires page source',
    size: 'effectif effectifs figurines taille? nombre?',
    files: 'front?',
    slot: 'emplacement',
    move: 'mouvement m mvt deplacement vitesse',
    fight: 'cc capacitedecombat corpsacorps melee combat? attaque?',
    aim: 'ct capacitedetir tir',
    strength: 'force f',
    toughness: 'endurance e resistance',
    wounds: 'pv pointsdevie pdv vie blessures',
    attacks: 'attaques a',
    save: 'sauvegarde svg sv',
    armour: 'armure blindage protection',
    defence: 'defense d',
    morale: 'cd commandement moral bravoure courage',
    initiative: 'initiative i',
    range: 'portee',
    shots: 'tirs cadence',
    piercing: 'pa penetration perforation',
    damage: 'degats d',
  },
  Spanish: {
    name: 'nombre',
    unit: 'unidad unidades miniatura tropa tropas perfil personaje',
    item: 'equipo objeto',
    weapon: 'arma armas armamento',
    cost: 'puntos ptos pts coste costo precio valor?',
    factions: 'faccion ejercito raza? bando',
    tags: 'reglasespeciales claves palabrasclave habilidades',
    notes: 'notas nota comentario comentarios observaciones descripcion pagina fuente',
    size: 'miniaturas efectivos tamano? cantidad?',
    files: 'frente?',
    slot: 'ranura',
    move: 'movimiento m mov velocidad',
    fight: 'ha habilidaddearmas cuerpoacuerpo cac combate? ataque?',
    aim: 'hp habilidaddeproyectiles disparo punteria',
    strength: 'fuerza f',
    toughness: 'resistencia r',
    wounds: 'heridas h vida vidas pv',
    attacks: 'ataques a',
    save: 'salvacion s sv tsa ts',
    armour: 'armadura blindaje',
    defence: 'defensa d',
    morale: 'liderazgo l ld moral valor? coraje',
    initiative: 'iniciativa i',
    range: 'alcance alc',
    shots: 'disparos cadencia',
    piercing: 'fp penetracion perforacion',
    damage: 'dano d',
  },
  Italian: {
    name: 'nome',
    unit: 'unita modello truppa truppe profilo personaggio',
    item: 'equipaggiamento oggetto',
    weapon: 'arma armi armamento',
    cost: 'punti pti costo prezzo valore?',
    factions: 'fazione esercito armata razza?',
    tags: 'regolespeciali parolechiave abilita',
    notes: 'note commento commenti descrizione pagina fonte',
    size: 'modelli dimensione? numero?',
    files: 'fronte?',
    slot: 'slot',
    move: 'movimento m mov velocita',
    fight: 'ac abilitadicombattimento mischia corpoacorpo combattimento? attacco?',
    aim: 'ab abilitabalistica tiro mira',
    strength: 'forza fo f',
    toughness: 'resistenza r',
    wounds: 'ferite fe vita pf',
    attacks: 'attacchi a',
    save: 'ts ta tirosalvezza salvezza tiroarmatura',
    armour: 'armatura corazza',
    defence: 'difesa',
    morale: 'disciplina d morale coraggio comando',
    initiative: 'iniziativa i',
    range: 'gittata portata',
    shots: 'colpi cadenza',
    piercing: 'vp penetrazione perforazione',
    damage: 'danni danno d',
  },
  Polish: {
    name: 'nazwa imie',
    unit: 'jednostka jednostki oddzial model figurka postac',
    item: 'ekwipunek wyposazenie przedmiot',
    weapon: 'bron uzbrojenie',
    cost: 'punkty pkt koszt cena wartosc?',
    factions: 'frakcja armia rasa?',
    tags: 'zasadyspecjalne slowakluczowe zdolnosci cechy',
    notes: 'uwagi notatki komentarz opis strona zrodlo lp',
    size: 'liczebnosc modele liczba? rozmiar?',
    files: 'szerokosc?',
    slot: 'miejsce?',
    move: 'ruch szybkosc sz r m',
    fight: 'ww walkawrecz walka? atak?',
    aim: 'us umiejetnoscistrzeleckie strzelanie strzelectwo celnosc',
    strength: 'sila s',
    toughness: 'wytrzymalosc wt wyt odpornosc',
    wounds: 'zywotnosc zw zyw rany zycie pz',
    attacks: 'ataki a',
    save: 'rzutobronny ochrona',
    armour: 'pancerz zbroja',
    defence: 'obrona obr',
    morale: 'cp cechyprzywodcze przywodztwo morale odwaga',
    initiative: 'inicjatywa i',
    range: 'zasieg',
    shots: 'strzaly szybkostrzelnosc',
    piercing: 'przebicie pp penetracja',
    damage: 'obrazenia obr',
  },
};

export interface Sense {
  role: Role;
  language: string;
  isLoose: boolean;
}

let index: Map<string, Sense[]> | undefined;

function indexOfWords(): Map<string, Sense[]> {
  const senses = new Map<string, Sense[]>();
  for (const [language, roles] of Object.entries(LANGUAGES)) {
    for (const [role, words] of Object.entries(roles) as [Role, string][]) {
      for (const word of words.split(' ')) {
        const bare = word.replace('?', '');
        senses.set(bare, [...(senses.get(bare) ?? []), { role, language, isLoose: bare !== word }]);
      }
    }
  }
  return senses;
}

const folded = (text: string): string =>
  text
    .toLowerCase()
    .normalize('NFD')
    .replaceAll('ł', 'l')
    .replaceAll('ß', 'ss')
    .replace(/[^\p{L}\d%+]/gu, '');

/** All that a heading may mean. It may have a gloss in brackets, and German may be typed with `ae` for `ä`. */
export function sensesOf(heading: string): Sense[] {
  // A minus may say that its cells are taken away.
  if (heading.length > 60 || /^[-−–]|[-−–]$/.test(heading)) return [];
  index ??= indexOfWords();
  const plain = heading.replace(/ ?\/ ?(?:model+e?|modello|fig\w*|mini\w*)\.?$/i, '');
  const [, outer = plain, inner] = /^(.+?) ?[([](.+)[)\]]$/.exec(plain) ?? [];
  const [whole, glossed] = [plain, outer].map(folded);
  const senses = index.get(whole) ?? index.get(whole.replace(/([aou])e/g, '$1'));
  if (senses || inner === undefined) return senses ?? [];
  // `Save (ward)` is not the save, but `Move (cm)` and `KG (Kampfgeschick)` are what they seem.
  const [first, second] = [index.get(glossed) ?? [], index.get(folded(inner)) ?? []];
  const agreed = first.filter(({ role }) => second.some((other) => other.role === role));
  const isUnit = /^(["”″]|in|inch|inches|cm|mm|zoll|pouces|ps|pulgadas|pollici|cale|pts|pkt)\.?$/i.test(inner);
  return agreed.length > 0 ? agreed : isUnit ? first : first.map((sense) => ({ ...sense, isLoose: true }));
}

export const NAMING: Role[] = ['name', 'unit', 'item', 'weapon'];

export const mayHeadNames = (heading: string): boolean => sensesOf(heading).some(({ role }) => NAMING.includes(role));
