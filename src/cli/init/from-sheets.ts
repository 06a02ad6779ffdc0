/** Fits a template to a designer's sheets. A column meets a rule by having its stat's name, or by being matched to it. */
import { nameKey, suggestion } from '../../base/names.ts';
import { attempt, quote, refuse, type Source, sourceOf, wholeOf } from '../../base/problems.ts';
import { STATES } from '../../ruleset/built-in.ts';
import { unitShape } from '../../ruleset/read/schema.ts';
import { changedBy, type Game, meaningOf } from '../../ruleset/sheets/columns.ts';
import { measureOf } from '../../ruleset/sheets/guess/columns.ts';
import { headingKey, listingOf, type Section } from '../../ruleset/sheets/headings.ts';
import { type Matching, matchingText } from '../../ruleset/sheets/matching.ts';
import { type Outline, outlineOf } from '../../ruleset/sheets/outline.ts';
import type { Sheet } from '../../ruleset/sheets/sheet.ts';
import { typeOfValue } from '../../ruleset/stat-values.ts';
import { likelihoodOfWounds } from '../../ruleset/wound-names.ts';
import { wordInRule } from '../../studies/check/unused.ts';
import { defaultFor, doubtOfGaps, emptyValueOf } from './defaults.ts';
import { lengthsOf, withLengths } from './lengths.ts';
import { type StatLine, statsIn, withBlock, withRenamed, withStats, yamlText } from './template.ts';

export interface GivenSheet {
  sheet: Sheet;
  /** How the rule file names it. */
  reference: string;
  /** What the rule file must say for the sheet to be read as it has been matched. */
  matching?: Matching;
}

type Column = Outline['columns'][number];

export interface Fitting {
  text: string;
  /** Columns that the rules read, and how. */
  read: (StatLine & { heading: string; typed: string })[];
  /** Columns that became stats of their own, with how a rule would read each, and what any empty cells are. */
  unread: { heading: string; inRule?: string; empty?: string }[];
  /** The template's stats that no column gives. */
  lacking: StatLine[];
  doubts: string[];
  /** How many times the template's lengths the game's are. */
  factor: number;
}

const RANGE: StatLine = { name: 'range', value: '0', meaning: 'how far it shoots, or 0 if it does not' };
const NO_GEAR = [
  '# For gear that figures can buy, remove the # from the next two lines. Or name a sheet, as in `gear: gear.csv`.',
  '# gear:',
  '#   boots: { cost: 1, slot: feet, add: { move: 1 } }',
];
const NO_BUDGET = [
  '# A side is usually ten middle-priced figures, or five units that have a group size. For your own points, remove the # from the next two lines.',
  '# lists:',
  '#   budget: 100',
];

const statNameOf = (heading: string): string => {
  const bare = heading.replace(/\s*[([](?:["”″]|in|inch|inches|cm|mm|pts|points)[)\]]$|[.:*]/gi, '').toLowerCase();
  return wordInRule(bare) ?? heading;
};

const hasWeapons = (columns: Column[], given?: GivenSheet): boolean =>
  given?.sheet.weaponRules !== undefined || columns.some(({ key }) => /^weapon\.(\d\.)?rule$/.test(key ?? ''));

/** The stat that the sheet's reader would put this column in. */
function statOf(
  { heading }: Column,
  section: Section,
  stats: StatLine[],
  weaponStats: StatLine[],
): StatLine | undefined {
  const declared = (lines: StatLine[]): Game['stats'] =>
    new Map(lines.map(({ name, value }) => [nameKey(name), { name, type: typeOfValue(value) }]));
  const game = { stats: declared(stats), weaponStats: declared(weaponStats), templates: new Map(), measure: 'inches' };
  const { path = [] } = attempt([], () => meaningOf(heading, false, section, game, wholeOf(sourceOf('', '')))) ?? {};
  return (path[0] === 'weapon' ? weaponStats : stats).find(({ name }) => name === path.at(-1));
}

/** From the template's name for a stat to the sheet's. */
function readLinks(links: Source[], columns: Column[], stats: StatLine[]): Map<string, string> {
  const names = new Map<string, string>();
  for (const link of links) {
    const span = wholeOf(link);
    const [, ours, theirs] =
      /^([^=]+)=(.+)$/.exec(link.text) ?? refuse('Write STAT=HEADING, as in `--stat move=Speed`.', span);
    const [known, headings] = [stats.map(({ name }) => name), columns.map(({ heading }) => heading)];
    const stat =
      known.find((name) => nameKey(name) === nameKey(ours)) ??
      refuse(`${quote(ours)} is not a stat of this template. ${suggestion(ours, known)}`, span);
    const { heading, key } =
      columns.find((each) => headingKey(each.heading) === headingKey(theirs)) ??
      refuse(`${quote(theirs)} heads no column of the units. ${suggestion(theirs, headings)}`, span);
    if (names.has(stat)) refuse(`${quote(stat)} is given twice. Remove one.`, span);
    if (key && !key.startsWith('weapon')) refuse(`${quote(heading)} is a unit's ${quote(key)}, and not a stat.`, span);
    const name = wordInRule(statNameOf(heading));
    names.set(stat, name ?? refuse(`A rule can't spell ${quote(heading)}. Head it with letters and digits.`, span));
  }
  return names;
}

/** One name can mean a roll to be made in one game, and a bonus in another. */
function doubtsOf(sheet: Sheet, read: Fitting['read']): string[] {
  const { headings = [], rows = [] } = attempt([], () => listingOf(sheet, [], 'units')) ?? {};
  return read.flatMap(({ heading, typed, meaning }) => {
    const column = headings.find(({ text }) => text === heading)?.column ?? -1;
    const cells = rows.map((row) => row.cells[column]?.text ?? '').filter((text) => /\d/.test(text));
    const need = cells.find((text) => /\d ?\+$/.test(text));
    const bonus = cells.find((text) => /^[-+−]|^[01]$/.test(text));
    const odd = meaning.includes('lower is better') ? !need && bonus : meaning.includes('higher is better') && need;
    return odd
      ? `${quote(typed)} has values such as ${quote(odd)}, so these rules probably read it backwards. Rewrite them, or start from another template.`
      : [];
  });
}

/** The sheet takes the place of the template's units, and so of the keys that made them squads or blocks. */
const UNIT_KEYS = [
  ['group_size', 'Group size', 'nothing says how many figures make a unit'],
  ['files', 'Files', 'nobody stands in a block, with ranks and flanks'],
];

const doubtsOfUnits = (template: string, columns: Column[]): string[] =>
  UNIT_KEYS.filter(([key]) => template.includes(` ${key}: `) && !columns.some((column) => column.key === key)).map(
    ([, heading, effect]) => `Your units have no column ${quote(heading)}, so ${effect}. Add one.`,
  );

/** Left unread, a column of wounds would have every giant fall to one hit. */
function checkWounds(unread: Fitting['unread'], lacking: StatLine[]): void {
  const likely = unread.find(
    ({ heading, inRule = '' }) =>
      /^self\./.test(inRule) && likelihoodOfWounds(inRule.slice(5)) && likelihoodOfWounds(heading),
  );
  if (!likely || !lacking.some(({ name }) => name === 'wounds')) return;
  const flag = quote(`--stat "wounds=${likely.heading}"`);
  refuse(
    `Is ${quote(likely.heading)} a figure's wounds? If so, add ${flag}. If not, give the sheet a column \`Wounds\`, which may be empty.`,
  );
}

const OF_WEAPONS = /^(type|a|attacks|shots|rof|s|str|strength|power|ap|piercing|rend|d|dmg|damage)$/;

/** A list of weapons has no figures in it, and nothing of it is what its bearers have. */
function checkWeapons(
  units: GivenSheet,
  { named, columns }: Outline,
  gear: GivenSheet | undefined,
  ofGear: Column[],
): void {
  const isRanged = (all: Column[], given: GivenSheet): boolean =>
    !hasWeapons(all, given) && all.some(({ key }) => key === 'weapon.range');
  const rule = 'a column `Rule`, with `shoot` or `melee` for each weapon';
  const onlyWeapons = columns.every(({ key, heading }) => key !== undefined || OF_WEAPONS.test(headingKey(heading)));
  const damages = columns.some(({ key }) => key === undefined);
  if (/^name$/i.test(named) && isRanged(columns, units) && onlyWeapons && damages) {
    refuse(
      `${units.sheet.file} looks like a list of weapons. Give it with \`--gear\`, beside a sheet of units, and give it ` +
        `${rule}. If its rows are units, head their names \`Unit\`.`,
    );
  }
  if (gear && isRanged(ofGear, gear))
    refuse(
      `${gear.sheet.file} lists weapons, so give it ${rule}. If it changes their range instead, head that \`Add range\`.`,
    );
}

export function fitToSheets(
  template: string,
  units: GivenSheet,
  gear: GivenSheet | undefined,
  links: Source[],
): Fitting {
  const outline = outlineOf(units.sheet, 'units');
  const ofUnits = outline.columns;
  const ofGear = gear ? outlineOf(gear.sheet, 'gear').columns : [];
  checkWeapons(units, outline, gear, ofGear);
  // With no weapons, a figure's own `range` says whether it shoots.
  const armed = hasWeapons(ofUnits, units) || hasWeapons(ofGear, gear);
  const roles = [...statsIn(template, 'stats'), ...(armed ? [] : [RANGE])];
  const names = readLinks(links, ofUnits, roles);
  const stats: StatLine[] = [];
  for (const role of roles) {
    const name = names.get(role.name) ?? role.name;
    const shared = stats.find((each) => each.name === name);
    if (shared) shared.meaning += `; also ${role.meaning}`;
    else stats.push({ ...role, name });
  }
  const weaponStats = statsIn(template, 'weapon_stats');
  const ours = new Set([...stats, ...weaponStats]);
  const fitting: Omit<Fitting, 'text' | 'lacking' | 'factor'> = { read: [], unread: [], doubts: [] };
  const given = new Set<StatLine>();
  for (const [section, columns] of [
    ['units', ofUnits],
    ['gear', ofGear],
  ] as const) {
    const weapons = hasWeapons(columns, section === 'units' ? units : gear);
    for (const column of columns) {
      const { heading, typed, key } = column;
      const stat = statOf(column, section, stats, weapons ? weaponStats : []);
      if (stat) {
        if (section === 'units') given.add(stat);
        if (section === 'units' && ours.has(stat) && stats.includes(stat)) {
          const value = defaultFor(stat, column);
          fitting.doubts.push(...doubtOfGaps(column, stat.value, value));
          stat.value = value;
        }
        if (ours.has(stat)) fitting.read.push({ ...stat, heading, typed });
      } else if (key === undefined || (section === 'units' && !weapons && key.startsWith('weapon'))) {
        const changed = section === 'gear' ? changedBy(heading) : undefined;
        const own = weapons ? /^weapon (.+)/i.exec(heading)?.[1] : undefined;
        const ofWeapon = own !== undefined || (section === 'gear' && weapons && changed === undefined);
        const name = statNameOf(own ?? changed ?? heading);
        // The sheet's reader says what to do with a heading such as `Gear`.
        if (Object.hasOwn(unitShape, name)) continue;
        const line = { name, value: emptyValueOf(column, changed !== undefined), meaning: 'a column of your sheet' };
        (ofWeapon ? weaponStats : stats).push(line);
        if (!ofWeapon && Object.hasOwn(STATES, name))
          fitting.doubts.push(
            `${quote(heading)} hides the ${quote(name)} that rules can read of a battle. Give it another heading.`,
          );
        else {
          const inRule = wordInRule(name) && `${ofWeapon ? 'weapon' : 'self'}.${name}`;
          const gaps = column.texts.some((text) => !/[\p{L}\d]/u.test(text));
          fitting.unread.push({ heading: typed, inRule, empty: gaps ? line.value : undefined });
        }
      }
    }
  }
  fitting.doubts.push(...doubtsOf(units.sheet, fitting.read), ...doubtsOfUnits(template, ofUnits));
  const lacking = stats.filter((stat) => ours.has(stat) && !given.has(stat));
  checkWounds(fitting.unread, lacking);
  const move = names.get('move') ?? 'move';
  const lengths = lengthsOf(outline, fitting.read.find(({ name }) => name === move)?.heading, measureOf(units.sheet));
  const offer = `{ rule: shoot, ${armed ? 'needs_weapon: true' : 'range: self.range'} }`;
  let text = template.replace('- shoot: shoot', `- shoot: ${offer}`);
  text = withStats(withStats(withRenamed(text, names), 'stats', stats), 'weapon_stats', weaponStats);
  text = withLengths(text, move, lengths);
  const kept = (section: Section, { reference }: GivenSheet): string[] => [
    `# The ${section} stay in your sheet, which is read afresh each time. An empty cell takes the value above.`,
    `${section}: ${yamlText(reference)}`,
  ];
  text = withBlock(text, 'lists', NO_BUDGET);
  text += matchingText({ units: units.matching, gear: gear?.matching });
  const noGear = NO_GEAR.map((line) => line.replace('move:', `${move}:`));
  text = withBlock(text, 'gear', gear ? kept('gear', gear) : noGear);
  text = withBlock(text, 'units', kept('units', units));
  const read = fitting.read.map((line) =>
    line.name === move ? { ...line, ...statsIn(text, 'stats').find(({ name }) => name === move) } : line,
  );
  return { ...fitting, read, text, lacking, factor: lengths.factor };
}
