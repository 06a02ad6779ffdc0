/** Checks a tree against a zod schema, and words the faults for a designer. */

import * as z from 'zod';
import { listNames, nameKey, nearestName, suggestion } from '../../base/names.ts';
import { InputError, quote } from '../../base/problems.ts';
import { ONE_VALUE } from '../../dice/parse/tokens.ts';
import { doubtOfNumeral } from './numerals.ts';
import { type Mends, mend, worthReporting } from './set-aside.ts';
import type { Spot } from './spot.ts';
import { plainOf, ROSTERS, RULE_ADVICE } from './tree.ts';

type Issue = z.core.$ZodIssue;

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: '`true` or `false`',
  array: 'a list, as in `[a, b]`',
  tuple: 'a list, as in `[24, 24]`',
  object: 'named values, as in `{ name: value }`',
  record: 'named values, as in `{ name: value }`',
  null: 'empty',
};

/** An object that refuses unknown keys. Its known keys ride in the issue's message, for the suggestion. */
export const section = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> =>
  z.strictObject(shape, {
    error: ({ code }) => (code === 'unrecognized_keys' ? Object.keys(shape).join(' ') : undefined),
  });

export const oneOrMany = <T extends z.ZodType>(item: T): z.ZodUnion<[T, z.ZodArray<T>]> =>
  z.union([item, z.array(item)]);

const isWrongKind = (issue: Issue): boolean =>
  issue.path.length === 0 &&
  (issue.code === 'invalid_type' ||
    (issue.code === 'invalid_union' && issue.errors.length > 0 && issue.errors.every(([first]) => isWrongKind(first))));

/** Of a union's branches, the one of the right kind is the one that was meant. */
function unfold(issue: Issue): Issue[] {
  const meant = issue.code === 'invalid_union' && issue.errors.find(([first]) => !isWrongKind(first));
  if (!meant) return [issue];
  return meant.flatMap((inner) => unfold({ ...inner, path: [...issue.path, ...inner.path] }));
}

function kindsOf(issue: Issue): string[] {
  if (issue.code === 'invalid_union') return issue.errors.flatMap(([first]) => kindsOf(first));
  return issue.code === 'invalid_type' ? [KINDS[issue.expected] ?? issue.expected] : [];
}

/** What the value must be, as the end of a sentence. */
function demandOf(issue: Issue): string {
  const unit = 'origin' in issue && issue.origin === 'array' ? ['have ', ' items'] : ['be ', ''];
  switch (issue.code) {
    case 'invalid_value':
      return `must be ${listNames(issue.values.map(String), 'or')}`;
    case 'too_small':
      if (issue.origin === 'string') return "can't be empty";
      return `must ${unit[0]}${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}${unit[1]}`;
    case 'too_big':
      return `must ${unit[0]}${issue.inclusive ? 'at most' : 'less than'} ${issue.maximum}${unit[1]}`;
    case 'invalid_type':
    case 'invalid_union':
      return `must be ${[...new Set(kindsOf(issue))].join(', or ')}`;
    default:
      return issue.message;
  }
}

/** A number too large to be a share was most likely meant as a percentage. */
const adviceOnShare = (issue: Issue): string =>
  issue.code === 'too_big' && issue.origin === 'number' && issue.maximum < 1
    ? ` That is \`${100 * Number(issue.maximum)}%\`. A percentage needs its sign, as in \`5%\`.`
    : '';

/** One sentence for each fault, about the value that `label` names. */
export const describeIssues = (error: z.ZodError, label: (path: PropertyKey[]) => string): string[] =>
  error.issues.flatMap(unfold).map((issue) => `${label(issue.path)} ${demandOf(issue)}.${adviceOnShare(issue)}`);

/** For a place that takes the designer's own names as well as ours: the key of ours that this one was meant to be. */
export type Misspelt = (path: PropertyKey[]) => string | undefined;

/** For a key that is known, but belongs elsewhere: where to put it. */
type Misplaced = (path: string[]) => string | undefined;

/** For a key whose value has a shape of its own: how to write one. */
type Shapes = (path: PropertyKey[]) => string | undefined;

const spotAt = (root: Spot, path: PropertyKey[]): Spot => path.reduce((at, step) => at.in(step), root);

function mendKeys(issues: Issue[], root: Spot, misspelt: Misspelt, misplaced: Misplaced): Mends {
  const mends: Mends = new Map();
  const unknown = (holder: Spot, key: string, known: string[], advice?: string): void => {
    const [spot, near] = [holder.in(key), advice ? undefined : nearestName(key, known)];
    const vacant = near !== undefined && (nameKey(near) === nameKey(key) || !holder.in(near).exists);
    spot.complain(
      `${quote(key.trim())} is not a key that belongs here. ${advice ?? suggestion(key, known)}`,
      spot.keySpan,
    );
    mends.set(spot.tree, vacant ? near : undefined);
    if (!vacant) spot.lose(key);
  };
  for (const { path, ...issue } of issues) {
    const meant = misspelt(path);
    if (meant) unknown(spotAt(root, path.slice(0, -1)), String(path.at(-1)), [meant]);
    if (issue.code !== 'unrecognized_keys') continue;
    for (const key of issue.keys)
      unknown(spotAt(root, path), key, issue.message.split(' '), misplaced([...path.map(String), key]));
  }
  return mends;
}

/** Of all that belongs to a figure or a weapon, only a stat may be a number, a word or a truth value. */
const isAboutStat = (issue: Issue): boolean =>
  [...ROSTERS, 'stats', 'weapon_stats'].includes(String(issue.path[0])) && new Set(kindsOf(issue)).size === 3;

function adviceOn(issue: Issue, { tree }: Spot): string {
  if (tree.kind === 'map' && issue.path[0] === 'rules') return ` ${RULE_ADVICE}`;
  if (tree.kind === 'list' && isAboutStat(issue)) return ` ${ONE_VALUE}`;
  if (tree.kind !== 'scalar' || tree.value === null) return '';
  const numeral = typeof tree.value === 'string' && /^[-+]?\d/.test(tree.value);
  const wantsNumber =
    issue.code === 'invalid_value' ? typeof issue.values[0] === 'number' : /number/.test(kindsOf(issue).join());
  if (numeral && wantsNumber)
    return ` ${doubtOfNumeral(String(tree.value)) ?? 'Write it plainly, as in `1` or `2.5`, with no quotes or units.'}`;
  if (issue.code === 'invalid_value') {
    const near = nearestName(String(tree.value), issue.values.map(String));
    return near && typeof issue.values[0] === 'string' ? ` Did you mean ${quote(near)}?` : '';
  }
  return typeof tree.value === 'number' && kindsOf(issue).includes('text') ? ' If it is a name, put it in quotes.' : '';
}

/** The key whose whole value has the wrong shape, with how to write it. A fault in an item of a list is the list's. */
function misshapen(issue: Issue, shapes: Shapes): [path: PropertyKey[], advice: string] | undefined {
  const path = issue.path.slice(0, issue.path.findLastIndex((step) => typeof step === 'string') + 1);
  const isOfKind = kindsOf(issue).length > 0 || ('origin' in issue && issue.origin === 'array');
  const advice = isOfKind ? shapes(path) : undefined;
  return advice ? [path, advice] : undefined;
}

function mendValues(issues: Issue[], root: Spot, shapes: Shapes): Mends {
  const mends: Mends = new Map();
  for (const issue of issues) {
    const [path, advice] = misshapen(issue, shapes) ?? [];
    if (path && advice) {
      const whole = spotAt(root, path);
      if (!mends.has(whole.tree)) whole.complain(advice);
      mends.set(whole.tree, undefined);
      whole.lose(String(path.at(-1)));
      continue;
    }
    const spot = spotAt(root, issue.path);
    const name = issue.path.findLast((step) => typeof step === 'string');
    const item = typeof issue.path.at(-1) === 'number' ? 'This item of ' : '';
    const subject = name === undefined ? 'This' : item + quote(name);
    const empty = spot.tree.kind === 'scalar' && spot.tree.value === null;
    const lack = spot.exists ? (empty ? ' has no value. It' : '') : ' is missing. It';
    spot.complain(`${subject}${lack} ${demandOf(issue)}.${adviceOn(issue, spot)}${adviceOnShare(issue)}`);
    mends.set(spot.tree, undefined);
    const key = issue.path.at(spot.exists ? -1 : -2);
    spot.lose(typeof key === 'string' ? key : undefined);
  }
  return mends;
}

/**
 * Faults join the spot's problems. If the rest makes sense without the faulty values, it is returned and becomes the
 * spot's tree, so that its own faults can be reported at the same time.
 */
export function validate<T extends z.ZodType>(
  schema: T,
  root: Spot,
  misspelt: Misspelt = () => undefined,
  misplaced: Misplaced = () => undefined,
  shapes: Shapes = () => undefined,
): z.output<T> {
  for (;;) {
    const result = schema.safeParse(plainOf(root.tree));
    if (result.success) return result.data;
    const issues = result.error.issues.flatMap(unfold);
    const keys = mendKeys(issues, root, misspelt, misplaced);
    const mends = keys.size > 0 ? keys : mendValues(issues, root, shapes);
    if (mends.has(root.tree)) throw new InputError(worthReporting(root.problems, new Set()));
    root.tree = mend(root.tree, mends);
  }
}
