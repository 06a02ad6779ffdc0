/** Pairs players off so that as few as possible meet somebody whom they shouldn't. */
import { without } from '../../base/maps.ts';

export type Allowed = (a: number, b: number) => boolean;
export type Pair = [number, number];

const NONE = -1;

/** Gives `root` a mate if any chain of swaps allows it (Edmonds, "Paths, trees, and flowers", 1965). */
function augment(root: number, mates: number[], allowed: Allowed): boolean {
  const parents = mates.map(() => NONE);
  const bases = mates.map((_, player) => player);
  const queue = new Set([root]);

  /** An odd ring of swaps can be entered anywhere, so it is treated as one player. */
  function shrink(one: number, other: number): void {
    const above = new Set([bases[one]]);
    for (const at of above) if (at !== root) above.add(bases[parents[mates[at]]]);
    let base = bases[other];
    while (!above.has(base)) base = bases[parents[mates[base]]];
    const ring = new Set<number>();
    for (let [at, child] of [
      [one, other],
      [other, one],
    ]) {
      for (; bases[at] !== base; at = parents[child]) {
        ring.add(bases[at]).add(bases[mates[at]]);
        parents[at] = child;
        child = mates[at];
      }
    }
    for (const [player, own] of bases.entries()) {
      if (!ring.has(own)) continue;
      bases[player] = base;
      queue.add(player);
    }
  }

  for (const from of queue) {
    for (let to = 0; to < mates.length; to++) {
      if (bases[from] === bases[to] || mates[from] === to || !allowed(from, to)) continue;
      if (to === root || (mates[to] !== NONE && parents[mates[to]] !== NONE)) shrink(from, to);
      else if (parents[to] === NONE) {
        parents[to] = from;
        if (mates[to] !== NONE) {
          queue.add(mates[to]);
          continue;
        }
        for (let free = to; free !== NONE; ) {
          const parent = parents[free];
          const next = mates[parent];
          mates[free] = parent;
          mates[parent] = free;
          free = next;
        }
        return true;
      }
    }
  }
  return false;
}

/** The most allowed pairs that can be made at once. */
export function mostPairs(players: number[], allowed: Allowed): number {
  const mates = players.map(() => NONE);
  const byPlace: Allowed = (a, b) => allowed(players[a], players[b]);
  let pairs = 0;
  for (let one = 0; one < players.length; one++) {
    for (let other = one + 1; other < players.length && mates[one] === NONE; other++) {
      if (mates[other] !== NONE || !byPlace(one, other)) continue;
      mates[one] = other;
      mates[other] = one;
      pairs++;
    }
  }
  for (let root = 0; root < players.length && 2 * pairs + 1 < players.length; root++)
    if (mates[root] === NONE && augment(root, mates, byPlace)) pairs++;
  return pairs;
}

function pairWithForesight(order: number[], allowed: Allowed): Pair[] {
  const pairs: Pair[] = [];
  for (let [left, most] = [order, mostPairs(order, allowed)]; left.length > 0; ) {
    const [first, ...rest] = left;
    const spoilsNothing = (other: number): boolean =>
      mostPairs(without(rest, other), allowed) + Number(allowed(first, other)) === most;
    const mate = (rest.find((other) => allowed(first, other) && spoilsNothing(other)) ??
      rest.find(spoilsNothing)) as number;
    pairs.push([first, mate]);
    [left, most] = [without(rest, mate), most - Number(allowed(first, mate))];
  }
  return pairs;
}

/**
 * From the top down, each meets the nearest allowed player who leaves the rest with as many allowed pairs as there can be.
 * The number of players must be even.
 */
export function pairInOrder(order: number[], allowed: Allowed): Pair[] {
  const pairs: Pair[] = [];
  const left = [...order];
  while (left.length > 0) {
    const place = left.findIndex((other, index) => index > 0 && allowed(left[0], other));
    if (place < 0) break;
    pairs.push([left[0], left.splice(place, 1)[0]]);
    left.shift();
  }
  if (left.length === 0) return pairs;
  // Taking the nearest has led to a dead end, which undoing the last few pairs will usually mend.
  const loose = new Set(left);
  while (pairs.length > 0 && 2 * mostPairs([...loose], allowed) < loose.size)
    for (const player of pairs.pop() as Pair) loose.add(player);
  const unpaired = order.filter((player) => loose.has(player));
  return [...pairs, ...pairWithForesight(unpaired, allowed)];
}
