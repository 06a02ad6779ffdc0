/** What each column is for, in any game: from its heading, the language of the others, and its cells. */
import { quote } from '../../../base/problems.ts';
import { isNameHeading, isNotes, type Section } from '../headings.ts';
import { type Column, holdsNumbers, type Shape } from './columns.ts';
import { NAMING, type Role, type Sense, sensesOf } from './words.ts';

export interface Use {
  role: Role;
  doubt?: string;
}

const WORDY: Role[] = [...NAMING, 'factions', 'tags', 'slot'];
/** A language must know this many more of the headings than another, for its reading to be taken as sure. */
const CLEAR_LEAD = 1.5;

/** The roles that cells of some shapes can have. Cells of the other shapes can have any role that is a number. */
const ROLES_OF: Partial<Record<Shape, Role[]>> = {
  rolls: ['fight', 'aim', 'save', 'armour', 'defence', 'morale', 'toughness', 'piercing'],
  points: ['cost'],
  lengths: ['move', 'range'],
  bands: ['range', 'move'],
  sizes: ['size', 'range'],
};

function suits(role: Role, column: Column): boolean {
  if (column.shape === 'empty' || role === 'notes') return true;
  if (!holdsNumbers(column)) return WORDY.includes(role) || role === 'range';
  return ROLES_OF[column.shape]?.includes(role) ?? !WORDY.includes(role);
}

/** Sheets often have a name and a cost in their own language, over stats in English. So those count for less. */
function scoresOf(senses: Sense[][]): Map<string, number> {
  const scores = new Map<string, number>();
  for (const each of senses) {
    const weight = each.some(({ role }) => [...WORDY, 'cost', 'notes'].includes(role)) ? 0.5 : 1;
    for (const language of new Set(each.map((sense) => sense.language)))
      scores.set(language, (scores.get(language) ?? 0) + weight);
  }
  return scores;
}

function useOf(column: Column, senses: Sense[], scores: Map<string, number>, taken: Set<Role>): Use | undefined {
  const narrowed = (all: Sense[], test: (sense: Sense) => boolean): Sense[] =>
    all.some(test) ? all.filter(test) : all;
  const scoreOf = ({ language }: Sense): number => scores.get(language) ?? 0;
  const fitting = narrowed(senses, ({ role }) => suits(role, column));
  const [best, ...others] = narrowed(fitting, ({ role }) => !taken.has(role)).toSorted(
    (a, b) => scoreOf(b) - scoreOf(a) || Number(a.isLoose) - Number(b.isLoose),
  );
  if (!best) return undefined;
  const [heading, { role }] = [quote(column.heading), best];
  if (!suits(role, column))
    return { role, doubt: `${heading} is often ${role}, but not with cells like ${quote(column.example)}.` };
  const rival = others.find((each) => each.role !== role && scoreOf(best) - scoreOf(each) < CLEAR_LEAD);
  // With nothing to say otherwise, `W` is wounds, as it is to the reader.
  if (rival && !(best.language === 'English' && role === 'wounds' && !best.isLoose)) {
    const [first, second] = [best, rival].map((each) => `${each.role} in ${each.language}`);
    return { role, doubt: `${heading} can be ${first}, or ${second}.` };
  }
  const isStray = column.heading.length < 3 && role !== 'wounds' && scoreOf(best) < 2;
  return best.isLoose || isStray
    ? { role, doubt: `${heading} may be ${role}, but games use it for other things too.` }
    : { role };
}

/** The names are under the plainest heading for them. `Weapon` beside `Unit` is what the unit carries. */
function namesAmong(columns: Column[], uses: Map<Column, Use>, section: Section): [Column | undefined, string?] {
  const order: Role[] = section === 'units' ? ['name', 'unit'] : ['name', 'weapon', 'item'];
  const isDistinct = ({ texts }: Column): boolean => new Set(texts).size === texts.length;
  const headed = [
    ...order.flatMap((role) => columns.filter((column) => uses.get(column)?.role === role)),
    ...columns.filter((column) => isNameHeading(column.heading, section)),
  ];
  if (headed.length > 0) return [headed.find((column) => isDistinct(column) && column.texts.length > 0) ?? headed[0]];
  const wordy = columns.filter((column) => !holdsNumbers(column) && column.shape !== 'empty');
  return [wordy.find(isDistinct) ?? wordy[0], 'No heading says which column has the names. This one looks like it.'];
}

/** For a column with a heading that says nothing to us. */
function useByCells(column: Column, taken: Set<Role>, section: Section): Use | undefined {
  const roles: Partial<Record<Shape, Role[]>> = {
    points: ['cost'],
    lengths: section === 'units' && !taken.has('move') && !column.numbers.includes(undefined) ? ['move'] : ['range'],
    bands: ['range'],
    sizes: section === 'units' ? ['size'] : [],
    lists: ['tags'],
  };
  if (column.shape === 'prose' || column.shape === 'empty') return { role: 'notes' };
  const role = roles[column.shape]?.find((each) => !taken.has(each));
  return role && { role, doubt: `This is a guess from cells such as ${quote(column.example)}.` };
}

/** Costs differ from row to row more than any stat does. */
function likelyCosts(columns: Column[]): Column | undefined {
  const spreadOf = ({ numbers }: Column): number => {
    const known = numbers.filter((number) => number !== undefined);
    return known.length === numbers.length && Math.min(...known) > 0 ? Math.max(...known) - Math.min(...known) : 0;
  };
  return columns
    .filter((column) => column.shape === 'numbers' && spreadOf(column) > 6)
    .sort((a, b) => spreadOf(b) - spreadOf(a))[0];
}

/** `settled` are the columns that the game has a word for already. They only tell the language, and take their roles. */
export function usesOf(columns: Column[], section: Section, settled: Map<Column, Role | undefined>): Map<Column, Use> {
  const senses = new Map(columns.map((column) => [column, sensesOf(column.heading)]));
  const scores = scoresOf([...senses.values()]);
  const uses = new Map<Column, Use>();
  const taken = new Set([...settled.values()].flatMap((role) => role ?? []));
  const take = (column: Column, use?: Use): unknown => use && uses.set(column, use) && taken.add(use.role);
  const rolesOf = (column: Column): number => new Set(senses.get(column)?.map(({ role }) => role)).size;
  // Plain headings go first, so that `W` beside `T` can't be toughness.
  for (const column of columns.filter((each) => !settled.has(each)).sort((a, b) => rolesOf(a) - rolesOf(b)))
    take(column, isNotes(column.heading) ? { role: 'notes' } : useOf(column, senses.get(column) ?? [], scores, taken));
  const given = columns.find((column) => settled.get(column) === 'name');
  const [names, doubt] = given
    ? [given]
    : namesAmong(
        columns.filter((column) => !settled.has(column)),
        uses,
        section,
      );
  for (const [column, use] of uses) if (use.role === 'name') uses.set(column, { role: 'unit' });
  if (names) uses.set(names, { role: 'name', doubt });
  const unknown = (): Column[] => columns.filter((column) => !uses.has(column) && !settled.has(column));
  for (const column of unknown()) take(column, useByCells(column, taken, section));
  const costs = taken.has('cost') ? undefined : likelyCosts(unknown());
  if (costs)
    take(costs, { role: 'cost', doubt: 'No heading says which column has the costs. This one varies the most.' });
  return uses;
}
