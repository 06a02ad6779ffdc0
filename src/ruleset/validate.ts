/** Checks a tree against a zod schema, and words the faults for a designer. */
import { z } from 'zod';
import { listNames, suggestion } from '../dice/names.ts';
import { InputError, quote } from '../dice/problems.ts';
import type { Spot } from './spot.ts';
import { plainOf } from './tree.ts';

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

/** One sentence for each fault, about the value that `label` names. */
export const describeIssues = (error: z.ZodError, label: (path: PropertyKey[]) => string): string[] =>
  error.issues.flatMap(unfold).map((issue) => `${label(issue.path)} ${demandOf(issue)}.`);

function drop(data: unknown, path: PropertyKey[]): void {
  type Holder = Record<PropertyKey, unknown> | undefined;
  const parent = path.slice(0, -1).reduce((value: Holder, step) => value?.[step] as Holder, data as Holder);
  if (parent && typeof parent === 'object' && path.length > 0) delete parent[path[path.length - 1]];
}

/**
 * Faults join the spot's problems. If the rest makes sense without the faulty values it is returned, so that its own
 * faults can be reported at the same time.
 */
export function validate<T extends z.ZodType>(schema: T, root: Spot): z.output<T> {
  const data = plainOf(root.tree);
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  for (const issue of result.error.issues.flatMap(unfold)) {
    const spot = issue.path.reduce((at, step) => at.in(step), root);
    if (issue.code === 'unrecognized_keys') {
      for (const key of issue.keys) {
        const advice = suggestion(key, issue.message.split(' '));
        spot.complain(`${quote(key.trim())} is not a key that belongs here. ${advice}`, spot.in(key).keySpan);
        drop(data, [...issue.path, key]);
      }
      continue;
    }
    const name = issue.path.findLast((step) => typeof step === 'string');
    const subject = name === undefined ? 'This' : quote(name);
    spot.complain(spot.exists ? `${subject} ${demandOf(issue)}.` : `${subject} is missing. It ${demandOf(issue)}.`);
    drop(data, issue.path);
  }
  const rest = schema.safeParse(data);
  if (rest.success) return rest.data;
  throw new InputError(root.problems);
}
