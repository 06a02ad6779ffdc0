/** A rule file as plain values, which an edit changes in place. Keys are matched as names are. */
import { nameKey } from '../../base/names.ts';
import { doubtOfNumeral } from '../../ruleset/read/numerals.ts';
import { asMaps } from '../../ruleset/read/source.ts';
import type { Scalar, Tree } from '../../ruleset/read/tree.ts';

export type Data = Scalar | Data[] | Entries;
export type Entries = Map<string, Data>;
/** The keys, and the places in lists from 0, that lead to a value. */
export type Steps = (string | number)[];

/** A Map changes the keys that it has, or the items of a list by number. `null` removes; anything else replaces. */
export type Patch = Scalar | Patch[] | Branch;
export type Branch = Map<string | number, Patch>;

export const dataOf = (tree: Tree): Data => asMaps(tree) as Data;

/** Those that are undefined are left out. */
export const entries = (values: Record<string, Data | undefined>): Entries =>
  new Map(Object.entries(values).filter((entry): entry is [string, Data] => entry[1] !== undefined));

/** The items of a list, or the one item that stands for it. */
export const listOf = (data: Data | undefined): Data[] =>
  Array.isArray(data) ? data : data === undefined ? [] : [data];

export const keysOf = (data: Data | undefined): string[] => (data instanceof Map ? [...data.keys()] : []);

function keyIn(map: Entries, name: string): string | undefined {
  const key = nameKey(name);
  return map.has(name) ? name : [...map.keys()].find((each) => nameKey(each) === key);
}

export const valueAt = (data: Data | undefined, steps: Steps): Data | undefined =>
  steps.reduce<Data | undefined>((within, step) => {
    if (typeof step === 'number') return listOf(within)[step];
    return within instanceof Map ? within.get(keyIn(within, step) ?? step) : undefined;
  }, data);

/** With no value, it removes the key or the item. */
export function put(data: Data, steps: Steps, value: Data | undefined): void {
  const [before, step] = [steps.slice(0, -1), steps[steps.length - 1]];
  const holder = valueAt(data, before);
  if (typeof step === 'number') {
    if (Array.isArray(holder)) holder.splice(step, 1, ...(value === undefined ? [] : [value]));
    else put(data, before, step === 0 || value === undefined ? value : [...listOf(holder), value]);
  } else if (value === undefined) {
    if (holder instanceof Map) holder.delete(keyIn(holder, step) ?? step);
  } else if (holder instanceof Map) holder.set(keyIn(holder, step) ?? step, value);
  else put(data, before, new Map([[step, value]]));
}

export const append = (data: Data, steps: Steps, value: Data): void =>
  put(data, steps, [...listOf(valueAt(data, steps)), value]);

/** Puts these entries in the place of one. */
export function replaceEntry(data: Data, steps: Steps, others: (name: string, value: Data) => [string, Data][]): void {
  const holder = valueAt(data, steps.slice(0, -1)) as Entries;
  const key = keyIn(holder, String(steps.at(-1)));
  const all = [...holder].flatMap((entry) => (entry[0] === key ? others(...entry) : [entry]));
  holder.clear();
  for (const [name, value] of all) holder.set(name, value);
}

/** Nothing if they say the same. One item says the same as a list of it. */
export function difference(before: Data | undefined, after: Data): Patch | undefined {
  if (before instanceof Map && after instanceof Map) {
    const patch: Branch = new Map();
    const old = new Map([...before].map((entry) => [nameKey(entry[0]), entry]));
    for (const [name, value] of after) {
      const change = difference(old.get(nameKey(name))?.[1], value);
      if (change !== undefined) patch.set(name, change);
      old.delete(nameKey(name));
    }
    for (const [name] of old.values()) patch.set(name, null);
    return patch.size > 0 ? patch : undefined;
  }
  if (before === undefined) return after;
  const [was, now] = [listOf(before), listOf(after)];
  const same =
    Array.isArray(before) || Array.isArray(after)
      ? was.length === now.length && now.every((item, index) => difference(was[index], item) === undefined)
      : before === after;
  return same ? undefined : after;
}

/** A number or a truth value if it is typed as one, and otherwise text. */
export function typedValue(typed: string): Scalar {
  const text = typed.trim();
  if (/^(true|false)$/.test(text)) return text === 'true';
  return /^[-+]?(\d*\.)?\d+$/.test(text) && !doubtOfNumeral(text) ? Number(text) : text;
}
