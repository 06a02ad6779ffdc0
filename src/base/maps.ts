/** Maps that fill themselves, and lists sorted into them. */

interface Store<K, V> {
  get(key: K): V | undefined;
  has(key: K): boolean;
  set(key: K, value: V): unknown;
}

/** What a map holds under a key, which is made and put there the first time that it is asked for. */
export function getOrMake<K, V>(store: Store<K, V>, key: K, make: (key: K) => NoInfer<V>): V {
  const found = store.get(key);
  if (found !== undefined || store.has(key)) return found as V;
  const made = make(key);
  store.set(key, made);
  return made;
}

/** A function that is worked out once for each object, and remembered for as long as that object lives. */
export function memoized<K extends object, V>(work: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, V>();
  // `getOrMake` sees every kind of map, and is too slow for that to be the first look.
  return (key) => known.get(key) ?? getOrMake(known, key, work);
}

/** Numbers things from 0, in the order in which they are first met. */
export const numbered = <K>(numbers: Map<K, number>, key: K): number => getOrMake(numbers, key, () => numbers.size);

/** Items with the same key go together, and the groups keep the order of their first items. */
export function groupBy<T>(items: T[], keyOf: (item: T) => unknown): T[][] {
  const groups = new Map<unknown, T[]>();
  for (const item of items) getOrMake(groups, keyOf(item), () => []).push(item);
  return [...groups.values()];
}

/** The first item with each key. */
export const firstOfEach = <T>(items: T[], keyOf: (item: T) => unknown): T[] =>
  groupBy(items, keyOf).map(([first]) => first);

/** How often each item occurs. */
export function countEach<T>(items: Iterable<T>): Map<T, number> {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

export const without = <T>(items: T[], one: T): T[] => items.filter((item) => item !== one);

/** The median, or the higher of the two. */
export const middleValue = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];
