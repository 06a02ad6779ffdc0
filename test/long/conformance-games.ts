/** What the conformance suite plays in each bundled game. A new rule file needs an entry here. */

const MUTINY = [
  '(5 soldier + enfield, soldier + buffalo-gun, soldier + shotgun, unit-leader + revolver) + line',
  '(4 highlander + two-handed, war-leader)',
  '(2 soldier + le-mat, soldier + sawn-off, soldier + thrown + unarmed)',
  '(2 soldier + dynamite, 2 soldier + nitro)',
  '3 soldier + horse, soldier + elephant, gun-9 + bullock, 4 howitzer-crew',
].join(', ');
const DBR = [
  '(4 pikes-s, 4 shot-i, 2 artillery-o, blades-o + bua-only)',
  '(4 lancers-f, 3 pistols-o, 2 elephants-o)',
  '(4 bows-o + ambush, 4 warband-o)',
  '2 dragoons-o + concealed',
].join(', ');
const LEGION = '(captain + fist, 4 troopers, troopers + flamer), 5 scouts, 3 bikers, carrier, howitzer';
const SWARM = '(prime, 3 warriors + barb-gun), 10 gnashers, 5 stalkers, behemoth';
const CROWN = '(captain, 9 spearman, spearman + banner), 10 crossbowman, 5 knight, bolt-thrower';
const HORDE = '(chieftain, 10 orc), 5 wolf-rider, 3 troll, chariot';
const PLATOON = '(officer, 4 rifleman, rifleman + bazooka), 5 conscript + flank-march, 5 scout, truck, mortar, tank';
const SQUADS = [
  '(7 trooper + targeter, trooper + machine-gun, trooper + launcher, trooper + sergeant)',
  '6 raider + venom, 3 brute + maul',
].join(', ');
const WARBAND = 'captain + sword + pistol, healer, 4 sellsword + sword + poison, 2 poacher + bow';
const YAGS = {
  a: '3 fyrdman + spear + shield, 2 fyrdman + axe + attack=8, 3 fyrdman + bow',
  b: '4 fyrdman + greatsword + half-mail, 3 fyrdman + long-spear',
};
const YAGS_OPTIONS = ['extra_hits', 'damage_dice', 'reach_first_round_only', 'missiles', 'morale'];

/**
 * - `battles` between them use every rule. They are played in every scenario unless they name one, and `set` changes the file first.
 * - `mirror` is the force for mirror matches.
 * - `duels` are one against one, under the tactics named.
 * - `oddsOnly` names the rules that no battle rolls.
 */
export const GAMES = {
  'dark-sector': {
    // Slow troops take a ride, and a frail carrier is lost with them aboard.
    battles: [
      { a: LEGION, b: SWARM },
      { a: '10 recruits + speed=2, carrier + tough=1', b: 'gunbeast', scenario: 'seize' },
    ],
    mirror: '3 runners',
    duels: [
      ['walker', 'behemoth', 'stand,rush'],
      ['3 troopers', '5 gnashers', 'stand,rush'],
    ],
  },
  'dbr-kiwi': {
    battles: [{ a: DBR, b: DBR }],
    mirror: '(2 pikes-s, 2 shot-i), 2 lancers-f',
    duels: [
      ['warband-o', 'blades-o', 'rush'],
      ['shot-o', 'lancers-o', 'stand,rush'],
    ],
  },
  'indian-mutiny': {
    // Most units walk round a rampart. It takes a wide line of them to have some climb it, and fall.
    battles: [
      { a: MUTINY, b: MUTINY },
      { a: '20x (highlander)', b: '20x (highlander)', scenario: 'ruined-fort' },
    ],
    mirror: '(4 soldier + enfield, unit-leader + revolver), 2 highlander',
    duels: [['soldier + thrown + unarmed', 'highlander + two-handed', 'stand,rush']],
    oddsOnly: ['building_damage'],
  },
  javukchari: {
    battles: [{ a: '5 dwarf + shield, 2 dwarf + crossbow, elf + throwing', b: '7 orc + two-handed, 2 man + sling' }],
    mirror: '4 man + shield, 2 elf + long-bow',
    duels: [
      ['dwarf + shield', 'orc + two-handed', 'rush'],
      ['elf + long-bow', 'orc', 'stand,rush'],
    ],
  },
  'old-soldiers': {
    battles: [{ a: '2 gun-man, 2 arrow-man', b: '4 arrow-man' }],
    // Equal groups of five or more can never kill, so larger mirrors mostly share the hill and draw.
    mirror: 'gun-man, 2 arrow-man',
    duels: [['gun-man', 'arrow-man', 'stand']],
  },
  'old-soldiers-stands': {
    battles: [{ a: 'stand', b: 'stand' }],
    mirror: '3 stand',
    duels: [['stand', 'stand', 'stand']],
  },
  platoon: {
    battles: [{ a: PLATOON, b: PLATOON }],
    mirror: '2x (5 rifleman)',
    duels: [['5 rifleman', '5 veteran', 'stand']],
  },
  regiments: {
    battles: [{ a: CROWN, b: HORDE }],
    mirror: '10 halberdier, 5 knight',
    duels: [
      ['captain', 'chariot', 'rush'],
      ['6 halberdier', '6 orc', 'rush'],
    ],
  },
  'small-units': {
    battles: [
      {
        a: 'class-c + fireball, class-c + web, 2 class-d + bow, 2 class-e + sling + halfling, 3 class-b',
        b: '8 class-d + small + kite-shield, 2 class-c + crossbow, class-a + lightning-bolt',
        set: ['options.ammunition=true'],
      },
    ],
    mirror: '3 class-b, 2 class-d + bow',
    duels: [['class-c + bow', 'class-b', 'stand,rush']],
  },
  squads: {
    battles: [
      { a: SQUADS, b: SQUADS },
      { a: SQUADS, b: SQUADS, set: ['options.rerolls_before_modifiers=true'] },
    ],
    mirror: '5 trooper, 5 raider',
    duels: [['veteran', 'raider', 'stand,rush']],
  },
  warband: {
    battles: [
      { a: WARBAND, b: 'duellist + great-axe, 6 sellsword + sword + shield' },
      { a: WARBAND, b: 'wight + sword, 5 skeleton + sword' },
    ],
    mirror: 'captain + sword + pistol, 3 sellsword + sword, poacher + bow',
    duels: [['captain + sword + pistol', 'wight + sword', 'stand,rush']],
  },
  'yags-war': {
    battles: [YAGS, ...YAGS_OPTIONS.map((option) => ({ ...YAGS, set: [`options.${option}=true`] }))],
    mirror: '3 fyrdman + spear + shield, 2 fyrdman + axe',
    duels: [['fyrdman + spear + shield', 'fyrdman + greatsword + half-mail', 'rush']],
  },
};
