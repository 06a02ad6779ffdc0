/** What a sheet may not mean as it seems to. Some of it can be settled only once the whole game is known. */
import { memoized } from '../../base/maps.ts';
import { nameKey } from '../../base/names.ts';
import { type Problem, problem, quote, type Span } from '../../base/problems.ts';
import { childOf, entriesOf, itemsOf, ROSTERS, type Tree } from '../read/tree.ts';

/** Gives a fault, if there is one in this game. */
export type Doubt = (whole: Tree) => Problem | undefined;

const hasOwnCost = (entry?: Tree): boolean => Boolean(childOf(entry, 'cost') ?? childOf(entry, 'group_cost'));

function hasCost(whole: Tree, entry: Tree | undefined, seen = new Set<Tree | undefined>()): boolean {
  if (seen.has(entry)) return false;
  seen.add(entry);
  const models = itemsOf(childOf(entry, 'like')).flatMap((name) =>
    name.kind === 'scalar' ? ['units', 'templates'].map((key) => childOf(childOf(whole, key), String(name.value))) : [],
  );
  return hasOwnCost(entry) || models.some((model) => hasCost(whole, model, seen));
}

/** In a game that has costs, it could be free, or not yet priced. */
export const blankCost =
  (section: string, name: string, span: Span): Doubt =>
  (whole) => {
    const entry = childOf(childOf(whole, section), name);
    if (!entry || hasCost(whole, entry) || childOf(whole, 'costs')) return undefined;
    const advice = 'Write its cost, or a guess for `price` to correct; or write `0` if it is free.';
    return isPriced(whole) ? problem(`${quote(name)} has no cost. ${advice}`, span) : undefined;
  };

function namesAfterDots(tree: Tree): string[] {
  if (tree.kind === 'list') return tree.items.flatMap(namesAfterDots);
  if (tree.kind === 'map') return entriesOf(tree).flatMap(({ value }) => namesAfterDots(value));
  return [...String(tree.value).matchAll(/\.([\p{L}\d_]+)/gu)].map(([, name]) => nameKey(name));
}

const statsRead = memoized((whole: Tree): Set<string> => new Set(namesAfterDots(whole)));

const isPriced = memoized((whole: Tree): boolean =>
  ROSTERS.some((key) => entriesOf(childOf(whole, key)).some(({ value }) => hasOwnCost(value))),
);

/** A stat holds one word, so a rule would find none of a list. If no rule asks, it is as good as a note. */
export const listInStat =
  (stat: string, names: string[], span: Span): Doubt =>
  (whole) => {
    if (!statsRead(whole).has(nameKey(stat))) return undefined;
    const tag = nameKey(names[0]).replaceAll('-', '_');
    const advice = `For several, head the column \`Tags\`, and write ${quote(`self has ${tag}`)} in the rules.`;
    const one = `For one, write ${quote(names.join('-'))}.`;
    return problem(`${quote(stat)} holds one word, but this is a list. ${advice} ${one}`, span);
  };

/** Cyrillic, Greek and the like come out as runs of accents when they are read as Western letters. */
export function garbling(names: Span[]): Problem[] {
  const span = names.find(({ source }) => /\ufffd|[À-ÿ]{4}|[a-z][³¹¿¾][a-z]/.test(source.text));
  const advice = 'Choose its encoding (on the command line, as in `--encoding windows-1251`), or save it as UTF-8.';
  return span ? [problem(`${quote(span.source.text)} looks like text in another encoding. ${advice}`, span)] : [];
}
