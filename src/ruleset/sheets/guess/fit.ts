/** Whether a column's cells suit the stat that it is matched to. A roll of `3+` is a good one, but a bonus of 3 is a poor 6. */
import { nameKey } from '../../../base/names.ts';
import { quote } from '../../../base/problems.ts';
import { childOf, entriesOf, itemsOf, type Tree } from '../../read/tree.ts';
import { readNumber } from '../../stat-values.ts';
import type { Game, Meaning } from '../columns.ts';
import { type Column, holdsNumbers } from './columns.ts';

export type Better = 'higher' | 'lower';

export interface StatRef {
  name: string;
  ofWeapon: boolean;
}

export interface Setting {
  game: Game;
  /** The game is a template, whose units the sheet will replace. */
  isNew?: boolean;
  /** The game has no turn yet, so its mechanics will be chosen to suit the sheet. */
  isOpen?: boolean;
  /** What the rules show, where they have been tried. */
  measured?: (stat: StatRef) => Better | undefined;
}

interface Facts {
  /** Its default is written as a roll, such as `4+`. */
  isRoll: boolean;
  better?: Better;
  /** The default comes first. */
  values: number[];
}

/** The stat that a column gives or changes, if it does. */
export function statIn({ path }: Meaning, { stats, weaponStats }: Game): StatRef | undefined {
  const name = path[path.length - 1].replace(/^weapon\./, '');
  const ofWeapon = path[0] === 'weapon' || name !== path.at(-1) || (path.length > 1 && !stats.has(nameKey(name)));
  return (ofWeapon ? weaponStats : stats).has(nameKey(name)) ? { name, ofWeapon } : undefined;
}

export const declarationOf = ({ root }: Game, { name, ofWeapon }: StatRef): Tree | undefined =>
  childOf(childOf(root, ofWeapon ? 'weapon_stats' : 'stats'), name);

/** The comment on the line that declares it. */
export function commentOn(game: Game, stat: StatRef): string {
  const span = declarationOf(game, stat)?.span;
  const rest = span?.source.document.text.slice(span.end, span.end + 200) ?? '';
  return /^[ \t]+# *(.*)/.exec(rest)?.[1].trim() ?? '';
}

export function isWrittenAsRoll(game: Game, stat: StatRef): boolean {
  const declared = declarationOf(game, stat);
  return declared?.kind === 'scalar' && /\d\+$|^never$/i.test(String(declared.value));
}

function factsOf({ game, measured }: Setting, stat: StatRef): Facts {
  const parts = ['units', 'gear'].flatMap((key) => entriesOf(childOf(game.root, key)).map(({ value }) => value));
  const holders = stat.ofWeapon ? parts.flatMap((part) => itemsOf(childOf(part, 'weapon'))) : parts;
  const values = [declarationOf(game, stat), ...holders.map((holder) => childOf(holder, stat.name))]
    .map((tree) => (tree?.kind === 'scalar' ? readNumber(String(tree.value)) : undefined))
    .filter((value): value is number => Number.isFinite(value));
  const isRoll = isWrittenAsRoll(game, stat);
  const said = /\b(higher|lower) is better/.exec(commentOn(game, stat))?.[1] as Better | undefined;
  return { isRoll, values, better: measured?.(stat) ?? said ?? (isRoll ? 'lower' : undefined) };
}

/** Whether, of the pairs of rows that differ in both, the dearer mostly has the higher value. */
function risesWithCost({ numbers }: Column, costs: Column | undefined): boolean {
  const rows = numbers.flatMap((value, at) => {
    const cost = costs?.numbers[at];
    return value === undefined || cost === undefined ? [] : [[value, cost]];
  });
  const signs = rows.flatMap(([a, b], at) => rows.slice(0, at).flatMap(([c, d]) => Math.sign((a - c) * (b - d)) || []));
  return signs.length > 2 && signs.filter((sign) => sign > 0).length >= 0.75 * signs.length;
}

const spread = (values: number[]): string => [...new Set([Math.min(...values), Math.max(...values)])].join(' to ');

export interface Reading {
  column: Column;
  meaning: Meaning;
  negated: boolean;
  /** The heading is the game's own word for the stat, so its author most likely knows how it works. */
  isOwn: boolean;
  costs?: Column;
}

export interface Misfit {
  why: string;
  /** With the other sign, it would fit. */
  wantsMinus?: boolean;
}

function misfitOfValues({ column, meaning, negated, isOwn, costs }: Reading, setting: Setting): Misfit | undefined {
  const stat = statIn(meaning, setting.game);
  if (!stat || !['number', 'change'].includes(meaning.kind) || column.shape === 'empty') return undefined;
  const [name, example] = [quote(stat.name), quote(column.example)];
  if (!holdsNumbers(column)) return { why: `${name} is a number, but this column has words, such as ${example}.` };
  const { isRoll, better, values } = factsOf(setting, stat);
  const trusted = isOwn && !setting.isNew;
  const numbers = column.numbers.flatMap((value) => (value === undefined ? [] : negated ? 0 - value : value));
  const way = `in these rules a ${better} ${name} is better`;
  if (column.shape === 'rolls') {
    const rolls = `Its cells are rolls such as ${example}, where lower is usually better`;
    if (negated || meaning.path[0] === 'add') return { why: `${rolls}, and not amounts to add or take away.` };
    if (better === 'higher') return trusted && isRoll ? undefined : { why: `${rolls}, but ${way}.` };
    return better || trusted ? undefined : { why: `${rolls}, but nothing shows that ${name} is such a roll.` };
  }
  if (numbers.length === 0) return undefined;
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  if (meaning.path[0] === 'add') {
    const worsens = better === 'lower' ? least >= 0 && most > 0 : better === 'higher' && negated && least < 0;
    const why = `Adding ${spread(numbers)} makes it worse, since ${way}.`;
    return worsens && !trusted ? { why, wantsMinus: !negated } : undefined;
  }
  if (better === 'higher' && least < 0 && most <= 0 && Math.min(...values) >= 0 && stat.ofWeapon && !trusted)
    return { why: `It would be ${spread(numbers)}, but ${way}.`, wantsMinus: !negated };
  if (better === 'lower') {
    const rises = risesWithCost(column, costs);
    if (trusted && !(isRoll && (rises || column.shape === 'bonuses'))) return undefined;
    const evidence = rises
      ? 'Dearer rows have higher values here'
      : `Its cells, such as ${example}, are not written as rolls`;
    return { why: `${evidence}, but ${way}${isRoll ? ': it is the roll that is needed, such as `3+`' : ''}.` };
  }
  // A new game's table is scaled to its moves.
  if (trusted || values.length === 0 || (setting.isNew && ['move', 'wounds'].includes(stat.name))) return undefined;
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const [middle, slack] = [numbers.toSorted((a, b) => a - b)[numbers.length >> 1], Math.max(1, high / 2)];
  const isRating = values[0] === 0 && low === 0 && high <= 2 && least >= 2 && column.shape !== 'bonuses';
  if (!isRating && middle >= low - slack && middle <= high + slack) return undefined;
  return {
    why: `Its values are ${spread(numbers)}, but in these rules ${name} is ${spread(values)}: the scales may differ.`,
  };
}

/** To a designer a dash is no save, or no shooting. To the reader it is the stat's default. */
function misfitOfDashes({ column, meaning, isOwn }: Reading, { game, isNew }: Setting): Misfit | undefined {
  const stat = column.hasDash && !isOwn && !isNew && meaning.path.length === 1 ? statIn(meaning, game) : undefined;
  const declared = stat && declarationOf(game, stat);
  if (declared?.kind !== 'scalar' || meaning.kind !== 'number' || /^(0|never|7\+?)$/.test(String(declared.value)))
    return undefined;
  return {
    why: `A dash here gets the game’s usual ${quote(String(declared.value))}. If it means none, change those afterwards.`,
  };
}

/** Why these cells may not mean what the rules would take them to. Nothing, if they fit. */
export const misfitOf = (reading: Reading, setting: Setting): Misfit | undefined =>
  misfitOfValues(reading, setting) ?? misfitOfDashes(reading, setting);
