/** A list as the price model sees it. It stands apart from the model, whose libraries are slow to load. */

/** How many of each item a list has: item, count, item, count… */
export type Counts = number[];

export function worthOf(counts: Counts, prices: ArrayLike<number>): number {
  let worth = 0;
  for (let at = 0; at < counts.length; at += 2) worth += prices[counts[at]] * counts[at + 1];
  return worth;
}
