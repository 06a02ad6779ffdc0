/**
 * A plan is what is left of a volley once its sums are done and its dice have become chances. It says nothing of the figures
 * that its effects fall on. Equal plans are one object, so situations that come to the same share all the later work.
 */

import { getOrMake, groupBy } from '../../base/maps.ts';
import { Trie } from '../exact/cache.ts';
import { addChance } from '../exact/chances.ts';
import { hashWith } from '../hash.ts';
import type { Ask, Statement, Value } from '../program.ts';

export type EffectLine = Extract<Statement, { kind: 'effect' }>;

/** A plan, with what it cost to make. */
export interface Planned {
  plan: Plan;
  steps: number;
  /** At most this chance lay beyond the explosions that were followed. */
  cutOff: number;
}

/** All kinds have the same fields, since they are read in the innermost loops. */
export interface Plan {
  /**
   * An `effect` is that of its `line`. A `series` is its two parts in turn, and a `mix` is one of its parts, by `chances`.
   * A `loop` repeats its part, with `chances` for each number of turns from the `fewest`. A `look` reads the figures as earlier effects
   * have left them, and only then has a plan.
   */
  kind: 'nothing' | 'effect' | 'series' | 'mix' | 'loop' | 'look';
  id: number;
  parts: Plan[];
  chances: number[];
  fewest: number;
  line: EffectLine | undefined;
  operands: Value[];
  look: ((ask: Ask) => Planned) | undefined;
  /** The most effects that it can have, and the ways in which it can go. Both are infinite if it has a look. */
  length: number;
  ways: number;
  /** Whether it is just a list of effects. */
  isCertain: boolean;
}

export type Way = [plan: Plan, chance: number];

/** A plan within these is multiplied out into lists of effects, if it is to be followed from many states. */
const SMALL = { length: 16, ways: 64 };
const HASH_MASK = 2 ** 30 - 1;

const BLANK = { parts: [], chances: [], fewest: 0, line: undefined, operands: [], look: undefined };
const planOf = (kind: Plan['kind'], id: number, length: number, ways: number, isCertain: boolean): Plan => ({
  kind,
  id,
  ...BLANK,
  length,
  ways,
  isCertain,
});

export const NO_PLAN = planOf('nothing', 0, 0, 1, true);

function isSame<T>(one: T[], other: T[]): boolean {
  for (let place = 0; place < one.length; place++) if (one[place] !== other[place]) return false;
  return one.length === other.length;
}

const waysOf = (plan: Plan): Way[] =>
  plan.kind === 'mix' ? plan.parts.map((part, place) => [part, plan.chances[place]]) : [[plan, 1]];

function totalOf(ways: Way[]): number {
  let total = 0;
  for (const way of ways) total += way[1];
  return total;
}

/** Ways within ways are brought up, and equal ones are added together. */
function gathered(ways: Way[]): Way[] {
  const chances = new Map<Plan, number>();
  for (const [plan, chance] of ways)
    for (const [part, share] of waysOf(plan)) chances.set(part, (chances.get(part) ?? 0) + chance * share);
  return [...chances].filter((way) => way[1] > 0);
}

export class Plans {
  /** How many there are. */
  size = 0;
  private readonly effects = new Trie<Plan>();
  private readonly byHash = new Map<number, Plan>();
  private readonly flats = new Map<Plan, Plan>();

  effect(line: EffectLine, operands: Value[]): Plan {
    const known = this.effects.next(line).along(operands);
    if (!known.kept) {
      known.kept = planOf('effect', ++this.size, 1, 1, true);
      known.kept.line = line;
      known.kept.operands = [...operands];
    }
    return known.kept;
  }

  look(look: (ask: Ask) => Planned): Plan {
    const plan = planOf('look', ++this.size, Infinity, Infinity, false);
    plan.look = look;
    return plan;
  }

  series(first: Plan, second: Plan): Plan {
    if (first === NO_PLAN || second === NO_PLAN) return first === NO_PLAN ? second : first;
    const [length, ways] = [first.length + second.length, first.ways * second.ways];
    return this.shared('series', [first, second], [], length, ways);
  }

  /** `turns` are the chance of each number of turns. */
  loop(body: Plan, turns: Map<number, number>): Plan {
    const [fewest, most] = [Math.min(...turns.keys()), Math.max(...turns.keys())];
    if (body === NO_PLAN || most === 0) return NO_PLAN;
    const chances: number[] = [];
    for (let times = fewest; times <= most; times++) chances.push(turns.get(times) ?? 0);
    const flat = this.flat(body);
    return this.shared('loop', [flat], chances, most * flat.length, chances.length * flat.ways ** most, fewest);
  }

  /** What the ways have in common is done once, so that a rule which counts its hits first still has just one loop. */
  mix(given: Way[]): Plan {
    if (given.length === 1) return given[0][0];
    let ways = gathered(given);
    const share = (group: Way[], part: number): Plan => {
      const total = totalOf(group);
      return this.mix(group.map(([{ parts }, chance]) => [parts[part], chance / total]));
    };
    const join = (kind: Plan['kind'], part: number, joined: (common: Plan, group: Way[]) => Plan): void => {
      if (ways.filter(([plan]) => plan.kind === kind && !plan.isCertain).length < 2) return;
      const keyOf = (way: Way): Plan | Way => (way[0].kind === kind && !way[0].isCertain ? way[0].parts[part] : way);
      ways = groupBy(ways, keyOf).map((group) =>
        group.length === 1 ? group[0] : [joined(group[0][0].parts[part], group), totalOf(group)],
      );
    };
    join('series', 1, (second, group) => this.series(share(group, 0), second));
    join('series', 0, (first, group) => this.series(first, share(group, 1)));
    join('loop', 0, (body, group) => this.loop(body, turnsOf(group)));
    if (ways.length === 1) return ways[0][0];
    let [length, count] = [0, 0];
    for (const [plan] of ways) [length, count] = [Math.max(length, plan.length), count + plan.ways];
    const [parts, chances] = [ways.map((way) => way[0]), ways.map((way) => way[1])];
    return this.shared('mix', parts, chances, length, count);
  }

  /** A small plan as a mix of lists of effects. A larger one is given back as it is. */
  flat(plan: Plan): Plan {
    if (plan.isCertain || plan.length > SMALL.length || plan.ways > SMALL.ways) return plan;
    return getOrMake(this.flats, plan, () => this.multipliedOut(plan));
  }

  private multipliedOut({ kind, parts, chances, fewest }: Plan): Plan {
    const flats = parts.map((part) => this.flat(part));
    if (kind === 'mix') return this.mix(flats.map((part, place) => [part, chances[place]]));
    if (kind === 'series') return this.product(flats[0], flats[1]);
    const turns = [NO_PLAN];
    while (turns.length < fewest + chances.length) turns.push(this.product(turns[turns.length - 1], flats[0]));
    return this.mix(chances.map((chance, more) => [turns[fewest + more], chance]));
  }

  private product(first: Plan, second: Plan): Plan {
    return this.mix(
      waysOf(first).flatMap(([one, chance]) =>
        waysOf(second).map(([other, share]): Way => [this.series(one, other), chance * share]),
      ),
    );
  }

  private shared(kind: Plan['kind'], parts: Plan[], chances: number[], length: number, ways: number, fewest = 0): Plan {
    let hash = fewest;
    for (const { id } of parts) hash = hashWith(hash, id);
    for (const chance of chances) hash = hashWith(hash, chance);
    hash &= HASH_MASK;
    for (let known = this.byHash.get(hash); known; known = this.byHash.get(++hash))
      if (
        known.kind === kind &&
        known.fewest === fewest &&
        isSame(known.parts, parts) &&
        isSame(known.chances, chances)
      )
        return known;
    const isCertain = kind === 'series' && parts[0].isCertain && parts[1].isCertain;
    const plan = planOf(kind, ++this.size, length, ways, isCertain);
    plan.parts = parts;
    plan.chances = chances;
    plan.fewest = fewest;
    this.byHash.set(hash, plan);
    return plan;
  }
}

/** The chance of each number of turns, over several loops. */
function turnsOf(loops: Way[]): Map<number, number> {
  const [turns, total] = [new Map<number, number>(), totalOf(loops)];
  for (const [{ chances, fewest }, share] of loops)
    for (const [more, chance] of chances.entries()) addChance(turns, fewest + more, (chance * share) / total);
  return turns;
}
