/**
 * Deals pools out face by face, carrying only how many dice are left and some tallies. Pools that the tallies can't
 * tell apart are merged as it goes, and one of them stands for the rest.
 */

import { getOrMake } from '../../base/maps.ts';
import type { Span } from '../../base/problems.ts';
import type { Budget } from '../exact/budget.ts';
import type { Face } from '../syntax.ts';
import { byFace, facesOf, packPool, textOfFace } from './pool.ts';
import type { Tally } from './tallies.ts';
import { chancesOfShowing, diceIn, isWhole, type Lot, type Unrolled, withCancelling } from './unrolled.ts';

export interface Dealt {
  pools: string[];
  p: number;
}

/** The faces dealt so far, latest first, each with the places that it took in every pool. */
type History = { face: Face; first: number[]; after: number[]; before: History } | undefined;

interface Way {
  /** The tallies, as the digits of one number; or, where there are none, the faces themselves. */
  code: number | string;
  p: number;
  history: History;
}

/** The ways in which dealing can have left these dice in each lot. */
interface Stage {
  left: number[];
  /** For each pool, the place at which the dice that it keeps have been dealt up to. */
  places: number[];
  ways: Way[];
  byCode: Map<Way['code'], Way>;
  /** The chance of coming here from the stage that is being dealt from. */
  chance: number;
}

/** A pool that keeps its lowest dice is dealt upwards, to finish early. In any order, lots are dealt one by one. */
type Order = 'downwards' | 'upwards' | 'any';

type PoolLot = Lot & { pool: number };

/** Faces that are dealt as one, with their weight in each lot. */
interface Band {
  face: Face;
  weights: number[];
}

const SET_UP_STEPS = 150;
const MOVE_STEPS = 4;
const WAY_STEPS = 1;

function bandsOf(lots: Lot[], tallies: Tally[] | undefined, anyOrder: boolean): Band[] {
  const byOwnFace = new Map<Face, Band>();
  for (const [place, { faces, weights }] of lots.entries()) {
    for (const [at, face] of faces.entries()) {
      getOrMake(byOwnFace, face, () => ({ face, weights: lots.map(() => 0) })).weights[place] += weights[at];
    }
  }
  const bands = [...byOwnFace.values()].sort((a, b) => byFace(a.face, b.face));
  if (!tallies?.every(({ score }) => score)) return bands;
  const merged = new Map<string, Band>();
  for (const band of bands) {
    const scores = tallies.map(({ score }) => score?.(band.face)).join();
    // Where order matters, only neighbours are merged, so each change of score starts a new band.
    const last = `${scores} ${anyOrder || merged.size - 1}`;
    const like = merged.get(last);
    if (like) like.weights = like.weights.map((weight, place) => weight + band.weights[place]);
    else merged.set(`${scores} ${anyOrder || merged.size}`, band);
  }
  return [...merged.values()];
}

/** This runs before the engine has warmed up, so its inner loops are plain ones that make few objects. */
class Dealer {
  /** What each tally's digit is worth. */
  private readonly units: number[];
  private readonly upwards: boolean;
  /** A list of dice left is keyed as the digits of one number. These are what each digit is worth. */
  private readonly strides: number[];
  private readonly finished: Stage;
  /** The stages after the face that is being dealt. Several keys may lead to one. */
  private next = new Map<number, Stage>();

  constructor(
    private readonly pools: Unrolled[],
    private readonly lots: PoolLot[],
    private readonly tallies: Tally[] | undefined,
    private readonly order: Order,
    private readonly budget: Budget,
    private readonly span: Span,
  ) {
    const worthsOf = (bounds: number[]): number[] => {
      const worths = [1];
      for (const bound of bounds) worths.push(bound * worths[worths.length - 1]);
      const most = worths.pop() as number;
      if (most > Number.MAX_SAFE_INTEGER) budget.hold(most, span);
      return worths;
    };
    this.units = worthsOf(tallies?.map(({ bound }) => bound) ?? []);
    this.strides = worthsOf(lots.map(({ count }) => count + 1));
    this.upwards = order === 'upwards';
    this.finished = this.newStage(lots.map(() => 0));
  }

  /** How many of a pool's dice, among these lots, have been dealt. */
  private dealtOf(left: number[], pool: number): number {
    const { lots } = this;
    let dealt = 0;
    for (let place = 0; place < lots.length; place++)
      if (lots[place].pool === pool) dealt += lots[place].count - left[place];
    return dealt;
  }

  private newStage(left: number[]): Stage {
    const places = this.pools.map(({ from, to }, pool) => {
      const dealt = this.dealtOf(left, pool);
      return Math.max(from, Math.min(to, this.upwards ? diceIn(this.lots) - dealt : dealt)) - from;
    });
    return { left, places, ways: [], byCode: new Map(), chance: 0 };
  }

  /** Once a pool has all the dice that it keeps, the rest of it is passed over. */
  private stageAt(key: number): Stage {
    const { lots, strides } = this;
    const all = lots.map(({ count }, place) => Math.floor(key / strides[place]) % (count + 1));
    const left = all.map((dice, place) => {
      const pool = this.pools[lots[place].pool];
      return this.dealtOf(all, lots[place].pool) < (this.upwards ? diceIn(lots) - pool.from : pool.to) ? dice : 0;
    });
    const shared = left.reduce((sum, dice, place) => sum + dice * strides[place], 0);
    const stage = this.next.get(shared) ?? this.newStage(left);
    this.next.set(shared, stage).set(key, stage);
    return stage;
  }

  /** Adds to `targets` the stages that one more face may lead to, through the lots from `place` on. */
  private spread(
    from: Stage,
    chances: ArrayLike<number>[],
    place: number,
    key: number,
    chance: number,
    targets: Stage[],
  ): void {
    const shares = chances[place];
    const stride = this.strides[place];
    const isLast = place === chances.length - 1;
    let target = from;
    for (let dice = 0; dice < shares.length; dice++) {
      const p = chance * shares[dice];
      const onward = key + (from.left[place] - dice) * stride;
      if (p === 0) continue;
      if (isLast) {
        // If fewer dice would have finished the deal, so do these.
        if (target !== this.finished) target = this.next.get(onward) ?? this.stageAt(onward);
        if (target.chance === 0) targets.push(target);
        target.chance += p;
      } else this.spread(from, chances, place + 1, onward, p, targets);
    }
  }

  private move(face: Face, source: Stage, target: Stage): void {
    const { tallies, units, upwards } = this;
    const { chance, byCode } = target;
    const first = upwards ? target.places : source.places;
    const after = upwards ? source.places : target.places;
    let added = 0;
    let raised: number[] | undefined;
    for (let place = 0; tallies && place < tallies.length; place++) {
      const gain = tallies[place].gain(face, first, after);
      if (tallies[place].keeps === 'sum') added += gain * units[place];
      else if (gain > 0) {
        raised ??= [];
        raised.push(units[place], tallies[place].bound, gain);
      }
    }
    const text = tallies ? '' : textOfFace(face, this.span).repeat(after[0] - first[0]);
    const { ways } = source;
    let last: Way | undefined;
    for (let at = 0; at < ways.length; at++) {
      const way = ways[at];
      let code = tallies ? (way.code as number) + added : way.code + text;
      for (let place = 0; raised && place < raised.length; place += 3) {
        const unit = raised[place];
        const digit = units.length === 1 ? (code as number) : Math.floor((code as number) / unit) % raised[place + 1];
        if (digit < raised[place + 2]) code = (code as number) + (raised[place + 2] - digit) * unit;
      }
      if (last?.code !== code) last = byCode.get(code);
      if (last) last.p += way.p * chance;
      else {
        last = { code, p: way.p * chance, history: { face, first, after, before: way.history } };
        byCode.set(code, last);
        target.ways.push(last);
      }
    }
    target.chance = 0;
  }

  /** `later` is each lot's weight in the bands still to come. */
  private dealBand({ face, weights }: Band, later: number[], stages: Stage[]): Stage[] {
    const { lots, budget, span, finished } = this;
    const known: ArrayLike<number>[][] = lots.map(() => []);
    this.next = new Map([[0, finished]]);
    for (const stage of stages) {
      const chances = stage.left.map((dice, place) => {
        known[place][dice] ??=
          weights[place] > 0 ? chancesOfShowing(dice, lots[place].cards, weights[place], later[place]) : [1];
        return known[place][dice];
      });
      const targets: Stage[] = [];
      this.spread(stage, chances, 0, 0, 1, targets);
      budget.spend(targets.length * (MOVE_STEPS + WAY_STEPS * stage.ways.length), span);
      for (let at = 0; at < targets.length; at++) this.move(face, stage, targets[at]);
    }
    const next = [...new Set(this.next.values())];
    const held = next.reduce((sum, { ways }) => sum + ways.length, 0);
    budget.hold(held, span);
    return next.slice(1);
  }

  /** Carries on from the ways in which earlier lots fell. */
  deal(start: Way[]): Way[] {
    const { lots, budget, span } = this;
    const bands = bandsOf(lots, this.tallies, this.order === 'any');
    if (this.upwards) bands.reverse();
    budget.spend(SET_UP_STEPS + 8 * lots.reduce((sum, { faces }) => sum + faces.length + bands.length, 0), span);
    const later = bands.map(() => lots.map(() => 0));
    // While every lot may still show this face or a later one, each face costs at least what the last did.
    const openAhead = bands.map(() => 0);
    const isOpen = (at: number, place: number): boolean => bands[at].weights[place] > 0 && later[at][place] > 0;
    for (let at = bands.length - 2; at >= 0; at--) {
      later[at] = later[at + 1].map((weight, place) => weight + bands[at + 1].weights[place]);
      if (lots.every(({ cards }, place) => !cards && isOpen(at, place))) openAhead[at] = 1 + openAhead[at + 1];
    }
    let stages = [{ ...this.newStage(lots.map(({ count }) => count)), ways: start }];
    for (let at = 0; at < bands.length; at++) {
      let moves = 0;
      for (const { left } of stages)
        moves += left.reduce((all, dice, place) => all * (isOpen(at, place) ? dice + 1 : 1), 1);
      budget.foresee(moves * openAhead[at], span);
      const before = budget.spent;
      budget.spend(moves, span);
      stages = this.dealBand(bands[at], later[at], stages);
      budget.foresee(Math.max(0, openAhead[at] - 1) * (budget.spent - before), span);
    }
    return this.finished.ways;
  }
}

/** So that a hopeless pool is refused before any of it is dealt. */
function fewestPools({ lots, from, to }: Unrolled): number {
  if (lots.length !== 1 || lots[0].cards) return 1;
  let pools = 1;
  for (let kind = 1; kind < lots[0].faces.length; kind++) pools *= (to - from + kind) / kind;
  return pools;
}

function orderOf(pools: Unrolled[], tallies: Tally[] | undefined): Order {
  if (pools.every(isWhole) && tallies?.every(({ anyOrder }) => anyOrder)) return 'any';
  const [{ lots, from, to }] = pools;
  const keepsLowest = pools.length === 1 && from > diceIn(lots) - to;
  return keepsLowest && !tallies?.some(({ score }) => !score) ? 'upwards' : 'downwards';
}

function poolDealt(history: History, pool: number, order: Order, span: Span): string {
  let text = '';
  for (let step = history; step; step = step.before) {
    const dice = textOfFace(step.face, span).repeat(step.after[pool] - step.first[pool]);
    text = order === 'upwards' ? text + dice : dice + text;
  }
  return order === 'any' ? packPool(facesOf(text), span) : text;
}

/** The ways in which some pools can fall that the tallies tell apart. With no tallies, every way for one pool. */
export function deal(pools: Unrolled[], tallies: Tally[] | undefined, budget: Budget, span: Span): Dealt[] {
  if (!tallies) budget.hold(fewestPools(pools[0]), span);
  const lots = pools.flatMap((each, pool) => each.lots.map((lot) => ({ ...lot, pool })));
  const order = orderOf(pools, tallies);
  let ways: Way[] = [{ code: tallies ? 0 : '', p: 1, history: undefined }];
  for (const some of order === 'any' ? lots.map((lot) => [lot]) : [lots]) {
    if (some.length > 0) ways = new Dealer(pools, some, tallies, order, budget, span).deal(ways);
  }
  budget.spend(ways.length * pools.reduce((sum, { from, to }) => sum + 8 + to - from, 0), span);
  return ways.map(({ p, history }) => ({
    pools: pools.map((pool, place) => withCancelling(poolDealt(history, place, order, span), pool, span)),
    p,
  }));
}
