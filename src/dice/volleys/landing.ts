/** Follows a plan onto some figures, and gives the chance of each thing that it can do to them. */

import { byText } from '../../base/names.ts';
import type { Span } from '../../base/problems.ts';
import { askAfter, type Effect, NOTHING } from '../effects.ts';
import { Budget } from '../exact/budget.ts';
import { Memo } from '../exact/memo.ts';
import type { Ask } from '../program.ts';
import { addedUp, type Harm, type Harms, noSpread, type Spread, type Turn } from './harms.ts';
import type { Plan, Planned, Plans } from './plans.ts';

/** A step over plain arrays is this much cheaper than one of the evaluator's. */
const ARRAY_STEP = 1 / 16;
const LOOK_STEPS = 40;
/** A turn with no more ways than this is quicker to follow again than to remember. */
const FEW_WAYS = 3;

/** What all the landings of one rule share. */
export interface Ground {
  harms: Harms;
  plans: Plans;
  mostSteps: number;
  span: Span;
}

/** The states that a loop can reach, numbered in the order in which it reaches them, and what one turn does to each. */
interface Chain {
  harms: Harm[];
  /** How many of them can be reached within each number of turns. */
  reached: number[];
  /** Where each state's part of `targets` and `chances` begins. */
  firsts: number[];
  targets: number[];
  chances: number[];
}

/** One plan, on one line of figures. */
export class Landing {
  /** What each look that it met came to. */
  readonly looks: Planned[] = [];
  private readonly budget: Budget;

  constructor(
    private readonly ground: Ground,
    private readonly ask: Ask,
  ) {
    this.budget = new Budget(ground.mostSteps);
  }

  /** In the order of `evaluate`. */
  endsOf(plan: Plan): [effects: Effect[][], chances: number[]] {
    const { harms, chances } = this.spreadFrom(this.ground.harms.of(NOTHING), plan);
    let total = 0;
    for (const chance of chances) total += chance;
    const order: number[] = [];
    while (order.length < harms.length) order.push(order.length);
    order.sort((one, other) => byText(harms[one].key, harms[other].key));
    const [effects, shares]: [Effect[][], number[]] = [[], []];
    for (const place of order) {
      effects.push(harms[place].effects);
      shares.push(chances[place] / total);
    }
    // Copies have no room to spare.
    return [effects.slice(), shares.slice()];
  }

  /** A turn is the same for volleys of every size, and at every line that is alike where it falls. */
  private static turnsFrom(ground: Ground, harm: Harm, body: Plan): Memo<Turn> {
    const turns = new Memo((ask): Turn => {
      const landing = new Landing(ground, ask);
      const { harms, chances } = landing.spreadFrom(harm, body);
      const { budget, looks } = landing;
      ground.harms.size++;
      return { harms, chances, steps: looks.reduce((rest, { steps }) => rest - steps, budget.spent), looks };
    });
    harm.turns ??= new Map();
    harm.turns.set(body, turns);
    return turns;
  }

  private spreadFrom(harm: Harm, plan: Plan): Spread {
    const ends = noSpread();
    this.followOne(plan, harm, 1, ends);
    return addedUp(ends);
  }

  /** Adds to `into` what a plan makes of a `share` of some states. */
  private follow(plan: Plan, from: Spread, share: number, into: Spread): void {
    if (plan.isCertain || plan.kind === 'look') {
      for (let at = 0; at < from.harms.length; at++)
        this.followOne(plan, from.harms[at], share * from.chances[at], into);
    } else if (plan.kind === 'mix') {
      for (let way = 0; way < plan.parts.length; way++)
        this.follow(plan.parts[way], from, share * plan.chances[way], into);
    } else if (plan.kind === 'series') {
      const between = noSpread();
      this.follow(plan.parts[0], from, share, between);
      this.follow(plan.parts[1], addedUp(between), 1, into);
    } else this.loop(plan, from, share, into);
  }

  private followOne(plan: Plan, harm: Harm, chance: number, into: Spread): void {
    if (plan.isCertain) {
      this.budget.spend(1 + plan.length * harm.steps, this.ground.span);
      into.harms.push(this.ground.harms.after(harm, plan, this.ask));
      into.chances.push(chance);
    } else if (plan.kind === 'mix') {
      for (let way = 0; way < plan.parts.length; way++)
        this.followOne(plan.parts[way], harm, chance * plan.chances[way], into);
    } else if (plan.look) {
      const planned = plan.look((asked) => askAfter(harm.ledger, asked, this.ask));
      this.budget.spend(LOOK_STEPS, this.ground.span);
      this.payFor(planned);
      this.followOne(this.ground.plans.flat(planned.plan), harm, chance, into);
    } else this.follow(plan, { harms: [harm], chances: [chance] }, 1, into);
  }

  private payFor(planned: Planned): void {
    if (this.looks.includes(planned)) return;
    this.looks.push(planned);
    this.budget.spend(planned.steps + this.looks.length, this.ground.span);
  }

  private recallTurn(body: Plan, harm: Harm, into: Spread): void {
    const turn = (harm.turns?.get(body) ?? Landing.turnsFrom(this.ground, harm, body)).get(this.ask);
    this.budget.spend(turn.steps, this.ground.span);
    for (const planned of turn.looks) this.payFor(planned);
    for (let at = 0; at < turn.harms.length; at++) {
      into.harms.push(turn.harms[at]);
      into.chances.push(turn.chances[at]);
    }
  }

  private chainOf(body: Plan, starts: Harm[], turns: number): Chain {
    const ends = noSpread();
    const chain: Chain = {
      harms: starts.slice(),
      reached: [starts.length],
      firsts: [0],
      targets: [],
      chances: ends.chances,
    };
    const { harms, reached, firsts, targets } = chain;
    const numbers = new Map<Harm, number>();
    for (const harm of harms) numbers.set(harm, numbers.size);
    for (let done = 0, state = 0; done < turns; done++) {
      for (; state < reached[done]; state++) {
        if (body.ways <= FEW_WAYS) this.followOne(body, harms[state], 1, ends);
        else this.recallTurn(body, harms[state], ends);
        while (targets.length < ends.harms.length) {
          const harm = ends.harms[targets.length];
          let number = harm === harms[state] ? state : numbers.get(harm);
          if (number === undefined) {
            number = harms.push(harm) - 1;
            numbers.set(harm, number);
          }
          targets.push(number);
        }
        firsts.push(targets.length);
      }
      reached.push(harms.length);
      this.budget.spend((targets.length + harms.length) * ARRAY_STEP, this.ground.span);
    }
    return chain;
  }

  private loop(plan: Plan, from: Spread, share: number, into: Spread): void {
    const chain = this.chainOf(plan.parts[0], from.harms, plan.fewest + plan.chances.length - 1);
    const ends = chancesAfter(chain, from.chances, plan);
    for (let state = 0; state < chain.harms.length; state++) {
      if (!(ends[state] > 0)) continue;
      into.harms.push(chain.harms[state]);
      into.chances.push(share * ends[state]);
    }
  }
}

const room = { sums: new Float64Array(0) };

/** Each number of turns is worked out from the one before. The result holds only until the next call. */
function chancesAfter({ harms, reached, firsts, targets, chances }: Chain, start: number[], loop: Plan): Float64Array {
  const count = harms.length;
  if (room.sums.length < 3 * count) room.sums = new Float64Array(6 * count);
  const sums = room.sums.fill(0, 0, 3 * count);
  const last = reached.length - 1;
  for (let state = 0; state < start.length; state++) sums[count + state] = start[state];
  for (let turn = 0, now = count; turn <= last; turn++, now = 3 * count - now) {
    const next = 3 * count - now;
    const stops = turn < loop.fewest ? 0 : loop.chances[turn - loop.fewest];
    for (let state = 0, states = reached[turn]; state < states; state++) {
      const chance = sums[now + state];
      if (chance === 0) continue;
      sums[now + state] = 0;
      sums[state] += chance * stops;
      if (turn === last) continue;
      for (let at = firsts[state], end = firsts[state + 1]; at < end; at++)
        sums[next + targets[at]] += chance * chances[at];
    }
  }
  return sums;
}
