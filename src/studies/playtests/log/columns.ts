/** Finds a log's line of headings, and what each column holds. */
import { listNames, nameKey } from '../../../base/names.ts';
import { quote, refuse } from '../../../base/problems.ts';
import { isNotes, ownCells } from '../../../ruleset/sheets/headings.ts';
import { columnName, isFilled, nameOf, type Row, type Sheet, spanAt } from '../../../ruleset/sheets/sheet.ts';

/** Each side has one of these. */
type Sided = 'force' | 'player' | 'faction' | 'score' | 'role';
type Single = 'winner' | 'loser' | 'scenario' | 'scores' | 'date' | 'first' | 'number';

export interface Column {
  place: number;
  heading: string;
}

export interface Columns {
  header: Row;
  sided: Partial<Record<Exclude<Sided, 'force'>, [a?: Column, b?: Column]>> & { force: [Column, Column] };
  single: Partial<Record<Exclude<Single, 'number'>, Column>>;
  /** Each is headed by a role, and says which side had it. */
  roles: (Column & { role: string })[];
  notes: Column[];
  /** By their headings, these only number the games. */
  numbers: Column[];
  unused: Column[];
  /** The words by which the headings call the two sides, such as `red` and `blue`. */
  sideWords: string[];
}

const SINGLES: [Single, RegExp][] = [
  [
    'winner',
    /^(winner|winning (side|player|army|force|faction)|result|outcome|won|won by|who won|win|victor|victory|w l|w l d|w d l|win loss)$/,
  ],
  ['loser', /^(loser|losing (side|player)|lost|lost by)$/],
  ['scenario', /^(scenario|mission|battleplan|battle plan)( name| played)?$/],
  ['scores', /^((final )?scores?|vps?|victory points|margin)$/],
  ['date', /^(date|day|when|played|played on|date played|game date|timestamp)$/],
  [
    'first',
    /^((who )?(went|goes|moved|played) first|first|first (turn|player|move)|1st turn|started|starts|starting player|initiative)$/,
  ],
  ['number', /^(|no|nr|n|id|number|(game|test|match|battle)( no| nr| number| id)?)$/],
];
const NOUNS: [Sided, RegExp][] = [
  ['force', /^(player |side )?(force|army|list|army list|warband|team|roster|units|troops|gang|fleet|squad|side)$/],
  ['player', /^(player|player name|name|general|played by)$/],
  ['faction', /^(player )?(faction|race|nation)$/],
  ['score', /^(player )?(score|vps?|victory points|points scored)$/],
  ['role', /^role$/],
];
/** In the order in which they are tried. */
const SIDE_WORDS = [
  ['a', 'b'],
  ['1', '2'],
  ['one', 'two'],
  ['first', 'second'],
  ['red', 'blue'],
  ['home', 'away'],
  ['left', 'right'],
  ['my', 'opponent'],
  ['our', 'their'],
  ['my', 'enemy'],
  ['attacker', 'defender'],
  ['winner', 'loser'],
];
const SPELLINGS: Record<string, string> = {
  opp: 'opponent',
  opponents: 'opponent',
  opposing: 'opponent',
  me: 'my',
  attacking: 'attacker',
  defending: 'defender',
  winning: 'winner',
  losing: 'loser',
};
const MOST_ABOVE = 50;

/** In lower case, with one space between words and no marks or remarks in brackets. `P1` is `player 1`. */
export const wordsOf = (text: string): string =>
  text
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
    .toLowerCase()
    .replace(/['’]s\b/g, '')
    .replace(/\bp(?=[12])/g, 'player')
    .replace(/(?<=\p{L})(?=\d)/gu, ' ')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

const withoutRemark = (heading: string): string => heading.replace(/(?<=\S)\s*\((?![ab12]\))[^)]*\)\s*$/i, '');

interface Reading {
  column: Column;
  /** Undefined if it has only a side, as `A` does. */
  noun?: Sided;
  /** Undefined if it has only a noun, as `Army` does. */
  side?: number;
}

function readSided(column: Column, sides: string[]): Reading | undefined {
  const words = wordsOf(withoutRemark(column.heading))
    .split(' ')
    .map((word) => (Object.hasOwn(SPELLINGS, word) ? SPELLINGS[word] : word))
    .join(' ');
  const side = sides.findIndex((word) => ` ${words} `.includes(` ${word} `));
  const rest = side < 0 ? words : ` ${words} `.replace(` ${sides[side]} `, ' ').trim();
  const [noun] = NOUNS.find(([, pattern]) => pattern.test(rest)) ?? [];
  return noun || (side >= 0 && rest === '') ? { column, noun, side: side < 0 ? undefined : side } : undefined;
}

/** The columns of each side, if these words tell two forces apart. Of two columns with no side, the first is A's. */
function sidedUnder(columns: Column[], sides: string[]): Columns['sided'] | undefined {
  const readings = columns.flatMap((column) => readSided(column, sides) ?? []);
  const found: Partial<Record<Sided, [Column?, Column?]>> = {};
  const place = (noun: Sided, side: number, column: Column): void => {
    const pair = (found[noun] ?? []) as [Column?, Column?];
    pair[side] ??= column;
    Object.assign(found, { [noun]: pair });
  };
  for (const { column, noun, side } of readings) if (noun && side !== undefined) place(noun, side, column);
  for (const [noun] of NOUNS) {
    const loose = readings.filter((each) => each.noun === noun && each.side === undefined);
    const hasOpponent =
      sides[1] === 'opponent' && noun === 'player' && readings.some((each) => !each.noun && each.side === 1);
    if (loose.length === 2 && !found[noun] && (sides.length === 0 || noun !== 'force'))
      for (const side of [0, 1]) place(noun, side, loose[side].column);
    else if (loose.length === 1 && (found[noun]?.[1] || hasOpponent)) place(noun, 0, loose[0].column);
  }
  const bare = readings.filter(({ noun }) => !noun);
  const isWhole = (): boolean => Boolean(found.force?.[0] && found.force[1]);
  // Beside `Red army`, a column headed `Red` holds its player.
  const noun = isWhole() ? 'player' : 'force';
  if (bare.length === 2 || found[noun]) for (const { column, side } of bare) place(noun, side as number, column);
  return isWhole() ? (found as Columns['sided']) : undefined;
}

function columnsIn(sheet: Sheet, header: Row, roles: string[][]): Columns | undefined {
  const headed = header.cells.flatMap((cell, place) =>
    isFilled(cell) && cell.merged !== 'left' ? { place, heading: cell.text } : [],
  );
  // A mark before the first heading may be that of the whole line, as in `# Date,A,B`.
  const marked = headed.slice(1).filter(({ heading }) => /^#\s*\S/.test(heading));
  const all = headed.filter((column) => !marked.includes(column));
  const roleWords = roles.map((pair) => pair.map(wordsOf));
  for (const sideWords of [...SIDE_WORDS, ...roleWords, []]) {
    const sided = sidedUnder(all, sideWords);
    if (!sided) continue;
    const taken = Object.values(sided).flat();
    const found: Columns = {
      header,
      sided,
      single: {},
      roles: [],
      notes: [...marked],
      numbers: [],
      unused: [],
      sideWords,
    };
    for (const column of all.filter((each) => !taken.includes(each))) {
      const words = wordsOf(withoutRemark(column.heading).replace(/^# ?(?=\S)/, ''));
      const [kind] = SINGLES.find(([, pattern]) => pattern.test(words)) ?? [];
      const role = roles.flat().find((name) => nameKey(name) === nameKey(column.heading));
      const twin = kind && kind !== 'number' && found.single[kind];
      // Beside a `Winner`, a `Result` is often the score.
      const isScore =
        kind === 'winner' &&
        twin &&
        !found.single.scores &&
        [twin, column].some(({ heading }) => wordsOf(heading) === 'result');
      if (isScore) [found.single.winner, found.single.scores] = words === 'result' ? [twin, column] : [column, twin];
      else if (twin)
        refuse(
          `This column and ${quote(twin.heading)} would hold the same thing. Remove or rename one.`,
          spanAt(sheet, header, column.place),
        );
      else if (kind === 'number') found.numbers.push(column);
      else if (kind) found.single[kind] = column;
      else if (role) found.roles.push({ ...column, role });
      else (isNotes(column.heading) ? found.notes : found.unused).push(column);
    }
    return found;
  }
  return undefined;
}

/** `roles` are the names of those of each scenario that has any. */
export function findColumns(sheet: Sheet, roles: string[][]): Columns {
  const rows = sheet.rows.slice(0, MOST_ABOVE);
  let lacking: Columns | undefined;
  for (const row of rows) {
    const found = columnsIn(sheet, row, roles);
    if (!found) continue;
    const { single, sided, sideWords } = found;
    if (single.winner || single.scores || (sided.score?.[0] && sided.score[1]) || sideWords[0] === 'winner')
      return found;
    lacking ??= found;
  }
  if (lacking)
    refuse(
      'No column says who won. Head one `Winner`, and write `A`, `B` or `draw` in it.',
      spanAt(sheet, lacking.header, lacking.header.cells.length - 1),
    );
  const likely = rows.find((row) => ownCells(row).length > 2) ?? rows[0];
  refuse(
    `A log needs columns headed \`A\` and \`B\`, with the two forces, and \`Winner\`. This row has ${listNames(ownCells(likely).map(({ text }) => text))}.`,
    spanAt(sheet, likely, likely.cells.findIndex(isFilled)),
  );
}

/** Of the columns that hold anything that is not read. */
export function warnOfUnused(sheet: Sheet, { header, numbers, unused }: Columns, rows: Row[]): string[] {
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const isUsed = (place: number): boolean =>
    rows.some(({ cells }) => cells[place] && isFilled(cells[place]) && !cells[place].merged);
  const unheaded = Array.from({ length: width }, (_, place) => place).filter(
    (place) => !header.cells[place]?.text && isUsed(place),
  );
  // A column headed `Battle` may hold the scenario, and not a number.
  const worded = numbers.filter(({ place }) =>
    rows.some(({ cells }) => /^\D*\p{L}\D*$/u.test(cells[place]?.text ?? '')),
  );
  const names = [
    ...[...worded, ...unused].map(({ heading }) => quote(heading)),
    ...unheaded.map((place) => `${columnName(sheet, place)}, which has no heading`),
  ];
  if (names.length === 0) return [];
  return [
    `In ${nameOf(sheet)}, nothing is read from ${names.join('; ')}. The columns that are read are \`A\`, \`B\`, \`Winner\`, \`Scenario\`, \`Score\`, \`Date\`, \`Player A\`, \`Player B\`, \`First\` and \`Notes\`. To mark one as notes, start its heading with \`#\`.`,
  ];
}
