/** Guesses what each column of a sheet is in one game, and says which guesses are doubtful, and why. */

import { nameKey } from '../../../base/names.ts';
import { quote } from '../../../base/problems.ts';
import { childOf } from '../../read/tree.ts';
import { namesIn } from '../cells.ts';
import { findListing, isRemark, MINUS, mayBeSum, NAME, ownCells, type Section, SKIP } from '../headings.ts';
import { labelOf, lookUpIn, type Matching, withMeanings } from '../matching.ts';
import type { Sheet } from '../sheet.ts';
import { isWholeCost } from '../whole-cost.ts';
import { type Column, holdsNumbers, tableOf } from './columns.ts';
import { guessOfCosts } from './costs.ts';
import { misfitOf, type Setting, statIn } from './fit.ts';
import { type Use, usesOf } from './roles.ts';
import { meaningIn, newIn, newTarget, statFor, targetOf } from './targets.ts';
import { type Role, sensesOf } from './words.ts';

export interface Guess {
  column: Column;
  /** The heading that it is read as; or `name`, `skip` or a `newTarget`. */
  target: string;
  /** What the reader makes of its heading with no matching. */
  unaided?: string;
  role?: Role;
  /** Why somebody must say whether it is right. */
  doubt?: string;
}

export interface Guesses {
  /** The place of the headings among the sheet's rows. */
  index: number;
  guesses: Guess[];
}

type Choice = Pick<Guess, 'target' | 'doubt'>;

const KEYS: Partial<Record<Role, string>> = {
  name: NAME,
  cost: 'cost',
  factions: 'factions',
  tags: 'tags',
  notes: SKIP,
};
const OWN_KEYS: Record<Section, Partial<Record<Role, string>>> = {
  units: { ...KEYS, size: 'group size', files: 'files' },
  gear: { ...KEYS, slot: 'slot' },
};
const OF_WEAPONS: Role[] = ['shots', 'piercing', 'damage'];
const NOT_STATS: Role[] = ['size', 'files', 'slot'];

interface Context extends Setting {
  section: Section;
  /** Some of its rows have a weapon. */
  isArmed: boolean;
}

/** A stat holds one word, so anything longer can only be set aside. */
function asNew(column: Column, { section, isArmed }: Context, role?: Role, name?: Role): Choice {
  if (['lists', 'prose'].includes(column.shape) || column.heading === '') return { target: SKIP };
  if (section === 'gear' && !holdsNumbers(column) && !isArmed) return { target: SKIP };
  const ofWeapon = section === 'gear' ? column.shape !== 'bonuses' : false;
  return { target: newTarget(isArmed && (ofWeapon || OF_WEAPONS.some((each) => each === role)), name) };
}

/** The stat is named for its role. Unless mechanics are about to be chosen by that name, a doubtful role is just dropped. */
function asNewFor(column: Column, { role, doubt }: Use, context: Context): Choice {
  const isNumber = holdsNumbers(column) || (role === 'range' && column.shape !== 'empty');
  if (!isNumber || NOT_STATS.includes(role) || (doubt && !context.isOpen)) return asNew(column, context, role);
  const choice = asNew(column, context, role, role);
  const numbers = column.numbers.filter((number) => number !== undefined);
  if (role !== 'piercing' || Math.min(...numbers) >= 0 || Math.max(...numbers) > 0) return { ...choice, doubt };
  const why = `Here ${quote(String(Math.min(...numbers)))} seems the best, but more \`piercing\` is better, so its sign would be turned.`;
  return { target: `minus ${choice.target}`, doubt: [doubt, why].filter(Boolean).join(' ') };
}

function asCarried({ texts }: Column, { game, section }: Context): Choice {
  if (section === 'gear') return { target: SKIP };
  const missing = texts.flatMap((text) => namesIn({ text })).find((name) => !childOf(childOf(game.root, 'gear'), name));
  return missing === undefined
    ? { target: 'carries', doubt: 'Is this gear that a unit always has, or gear that it may buy?' }
    : {
        target: SKIP,
        doubt: `It names gear that the game lacks, such as ${quote(missing)}. So it is skipped. To use it, add your gear, and then match this sheet again.`,
      };
}

function choiceFor(column: Column, { role, doubt }: Use, context: Context): Choice {
  const { game, section, isArmed } = context;
  const key = OWN_KEYS[section][role];
  if (key) return { target: key, doubt };
  if (role === 'weapon' || role === 'item') return asCarried(column, context);
  if (role === 'unit') return { target: SKIP };
  const own = statFor(role, game);
  if (role === 'range' && isArmed) return { target: 'weapon range', doubt };
  const isShots = section === 'gear' && isArmed && role === 'attacks' && column.shape !== 'bonuses';
  const armsRole = isShots && !statFor(role, game, true) ? 'shots' : role;
  const arms = isArmed ? statFor(armsRole, game, true) : undefined;
  const isWeapons = section === 'gear' ? column.shape !== 'bonuses' || !own : !own && OF_WEAPONS.includes(role);
  const stat = isWeapons && isArmed && [...OF_WEAPONS, 'strength', 'attacks'].includes(role) ? arms : own;
  if (!holdsNumbers(column) && column.shape !== 'empty' && role !== 'range') return asNew(column, context, role);
  if (!stat || (context.isOpen && !stat.isSure)) return asNewFor(column, { role: armsRole, doubt }, context);
  const unsure = stat.isSure
    ? doubt
    : (doubt ?? `It looks like ${role}, and the game’s nearest stat is ${quote(stat.name)}.`);
  if (stat === arms) return { target: `weapon ${stat.name}`, doubt: unsure };
  if (section === 'units') return { target: stat.name, doubt: unsure };
  if (column.shape === 'bonuses') return { target: `add ${stat.name}`, doubt: unsure };
  const question = `Does ${quote(column.example)} add to the bearer’s ${quote(stat.name)}, or replace it?`;
  return { target: `${column.shape === 'rolls' ? 'set' : 'add'} ${stat.name}`, doubt: unsure ?? question };
}

/** What the reader takes each heading for, where it does so by the game's own words or ours. */
function unaidedOf(
  sheet: Sheet,
  index: number,
  columns: Column[],
  section: Section,
  { game }: Setting,
): Map<Column, string> {
  const listing = findListing(sheet, section);
  const found = listing?.header === sheet.rows[index] ? listing : undefined;
  return new Map(
    columns.flatMap((column): [Column, string][] => {
      if (found?.name.column === column.place) return [[column, NAME]];
      const { text = column.heading, notes = false } =
        found?.headings.find((each) => each.column === column.place) ?? {};
      const meaning = meaningIn(text, section, game);
      if (notes && !(meaning && statIn(meaning, game))) return [[column, SKIP]];
      // A bare number of gear could add or replace, and the reader would refuse it.
      const isUnsigned = meaning?.kind === 'change' && column.shape !== 'bonuses' && column.shape !== 'empty';
      return meaning && !isUnsigned ? [[column, targetOf(meaning, game)]] : [];
    }),
  );
}

/** `chosen` has the designer's own answers, by the columns' keys. They too are doubted if the cells don't fit. */
export function guessColumns(
  sheet: Sheet,
  section: Section,
  setting: Setting,
  chosen = new Map<string, string>(),
): Guesses {
  const { game } = setting;
  const { index, columns } = tableOf(sheet, section);
  const unaided = unaidedOf(sheet, index, columns, section, setting);
  const kept = game.matching ? lookUpIn(game.matching[section]) : () => undefined;
  const isOwn = (column: Column): boolean => {
    const target = unaided.get(column) ?? '';
    const isAlias = sensesOf(target)[0]?.role === 'wounds' && !game.stats.has(nameKey(column.heading));
    // Among units with no rule for a weapon, `Weapon` names gear, and `Range` may be the figure's own.
    const isUnarmed = section === 'units' && /^weapon (name|range)$/.test(target) && !has('weapon rule');
    return target !== '' && !isAlias && !isUnarmed;
  };
  const has = (target: string): boolean => [...unaided.values(), ...chosen.values()].includes(target);
  const given = new Map<Column, string>();
  for (const answer of [
    ({ key }: Column) => chosen.get(key),
    ({ key }: Column) => kept(key),
    (column: Column) => (isOwn(column) ? unaided.get(column) : undefined),
  ]) {
    for (const column of columns.filter((each) => !given.has(each))) {
      const target = answer(column);
      if (target && !(target === NAME && [...given.values()].includes(NAME))) given.set(column, target);
    }
  }
  const roleOf = (target: string): Role | undefined =>
    isWholeCost(target) ? 'cost' : (newIn(target)?.role ?? sensesOf(target.replace(/^weapon /, ''))[0]?.role);
  const uses = usesOf(columns, section, new Map([...given].map(([column, target]) => [column, roleOf(target)])));
  const isArmed =
    [...given.values()].some((target) => /^weapon (\d )?(range|rule|short)$/.test(target)) ||
    [...uses].some(
      ([column, { role }]) =>
        role === 'range' &&
        (section === 'gear' || column.shape === 'bands' || !(setting.isOpen || game.stats.has('range'))),
    );
  const context = { ...setting, section, isArmed };
  const guesses = columns.map((column): Guess => {
    const [target, use] = [given.get(column), uses.get(column)];
    const choice = target ? { target } : use ? choiceFor(column, use, context) : asNew(column, context);
    return { column, ...choice, unaided: unaided.get(column), role: use?.role };
  });
  const costs = guesses.find(({ target }) => target === 'cost')?.column;
  const rank = ({ column, doubt }: Guess): number => (given.has(column) ? 0 : doubt ? 2 : 1);
  const holders = new Map<string, Guess>();
  for (const guess of guesses.toSorted((a, b) => rank(a) - rank(b))) {
    const { column, target, role } = guess;
    const holder = holders.get(target);
    // Two columns can't be one stat. If both were somebody's choice, the reader says so.
    if (holder && target !== SKIP && (newIn(target)?.role || !newIn(target)) && !chosen.has(column.key)) {
      const doubt = `This could be ${quote(newIn(target)?.role ?? target)}, but so could ${quote(holder.column.key)}.`;
      Object.assign(guess, {
        ...asNew(column, context, role),
        doubt: guess.doubt && !holder.doubt ? undefined : doubt,
      });
      continue;
    }
    holders.set(target, guess);
    const meaning = meaningIn(target, section, game);
    const known = (isOwn(column) && target === guess.unaided) || target === kept(column.key);
    const misfit = meaning && misfitOf({ column, meaning, negated: MINUS.test(target), isOwn: known, costs }, setting);
    if (misfit?.wantsMinus && !chosen.has(column.key))
      Object.assign(guess, { target: `minus ${target}`, doubt: `${misfit.why} So its sign would be turned.` });
    else if (misfit) guess.doubt = [guess.doubt, misfit.why].filter(Boolean).join(' ');
  }
  const [cost, size] = ['cost', 'group size'].map((key) => guesses.find(({ target }) => target === key));
  const isSaid = cost && (chosen.has(cost.column.key) || kept(cost.column.key));
  const shared = cost && size && !isSaid && guessOfCosts(cost.column, size.column);
  if (shared) Object.assign(cost, shared, { doubt: [cost.doubt, shared.doubt].filter(Boolean).join(' ') });
  return { index, guesses };
}

/** Whether its rows look like units or like gear. */
export function guessSection(sheet: Sheet): Section {
  const { columns } = tableOf(sheet, 'units');
  const roles = columns.map(({ heading }) => sensesOf(heading).map(({ role }) => role));
  const has = (...wanted: Role[]): boolean =>
    roles.some((each) => each.length > 0 && each.every((role) => wanted.includes(role)));
  const named = sensesOf(sheet.tab ?? sheet.file.replace(/^.*[/\\]|\.\w+$/g, ''))[0]?.role;
  const changes = columns.some(({ heading }) => /^(add|set) /i.test(heading));
  if (has('unit') || (!changes && has('move', 'fight', 'wounds'))) return 'units';
  return changes || has('weapon', 'item', 'slot', 'piercing') || named === 'weapon' || named === 'item'
    ? 'gear'
    : 'units';
}

/** The sheet, with these targets over its columns. */
export function withTargets(sheet: Sheet, { index, guesses }: Guesses): Sheet {
  const targets: (string | undefined)[] = [];
  for (const { column, target, unaided } of guesses) if (target !== unaided) targets[column.place] = target;
  return withMeanings(sheet, index, targets);
}

/** Subheadings and sums, which are not entries. */
export function rowsToSkip({ rows }: Sheet, { index, guesses }: Guesses): string[] {
  const names = guesses.find(({ target }) => target === NAME)?.column.place ?? 0;
  const hasValues = guesses.filter(({ target }) => target !== SKIP).length > 1;
  const skipped = rows.slice(index + 1).filter((row) => {
    const isBanner = row.cells.some(({ merged }) => merged === 'left');
    return (
      !isRemark(row) &&
      (mayBeSum(labelOf(row, names), row, rows[index]) || (hasValues && ownCells(row).length === 1 && !isBanner))
    );
  });
  return [...new Set(skipped.map((row) => labelOf(row, names)))].filter(Boolean);
}

/** What a rule file must say, beside what it has `kept`, for the sheet to be read so. No target may be a new stat. */
export function matchingOf(guesses: Guess[], rest: Omit<Matching, 'columns'>, kept?: Matching): Matching {
  const before = kept ? lookUpIn(kept) : () => undefined;
  const changed = guesses.filter(({ column, target, unaided }) => target !== (before(column.key) ?? unaided));
  return { ...rest, columns: new Map(changed.map(({ column, target }) => [column.key, target])) };
}
