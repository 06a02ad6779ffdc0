/** Follows a plan onto some figures, and gives the chance of each thing that it can do to them. */

import { byText } from '../../base/names.ts';
import type { Span } from '../../base/problems.ts';
import { askAfter, type Effect, type Ledger, NOTHING, record } from '../effects.ts';
import { Budget } from '../exact/budget.ts';
import { Memo } from '../exact/memo.ts';
import type { Ask } from '../program.ts';
import { type EffectLine, NO_PLAN, type Plan, type Planned, type Plans } from './plans.ts';

/** A step over plain arrays is this much cheaper than one of the evaluator's. */
const ARRAY_STEP = 1 / 16;
const EFFECT_STEPS = 40;
const LOOK_STEPS = 40;

/** What a volley has done so far. It remembers where each list of effects leads from there. */
interface Harm extends Pick<Ledger, 'key' | 'effects'> {
  ledger: Ledger;
  /** The steps that one more effect is charged. */
  steps: number;
  after: Map<Plan, Memo<Harm>>;
  /** While chances are being added up: its place in the result, or −1. */
  place: number;
}

/** Some harms and their chances. One may be listed more than once. */
interface Spread {
  harms: Harm[];
  chances: number[];
}

const noSpread = (): Spread => ({ harms: [], chances: [] });

function addedUp({ harms, chances }: Spread): Spread {
  const sum = noSpread();
  for (let at = 0; at < harms.length; at++) {
    const harm = harms[at];
    if (harm.place >= 0) sum.chances[harm.place] += chances[at];
    else if (chances[at] > 0) {
      harm.place = sum.harms.push(harm) - 1;
      sum.chances.push(chances[at]);
    }
  }
  for (const harm of sum.harms) harm.place = -1;
  return sum;
}

/** Equal harms are one object, for all the rows of a ruleset. */
export class Harms {
  /** How many steps between them are known. */
  size = 0;
  private readonly byKey = new Map<string, Harm>();

  of(ledger: Ledger): Harm {
    let harm = this.byKey.get(ledger.key);
    if (!harm) {
      const { key, effects } = ledger;
      harm = { ledger, key, effects, steps: EFFECT_STEPS * (1 + effects.length), after: new Map(), place: -1 };
      this.byKey.set(ledger.key, harm);
    }
    return harm;
  }

  /** For a plan that `isCertain`. */
  after(harm: Harm, plan: Plan, ask: Ask): Harm {
    if (plan === NO_PLAN) return harm;
    return (harm.after.get(plan) ?? this.newStep(harm, plan)).get(ask);
  }

  private newStep(harm: Harm, plan: Plan): Memo<Harm> {
    const step = new Memo((ask) => {
      this.size++;
      if (plan.kind === 'series') return this.after(this.after(harm, plan.parts[0], ask), plan.parts[1], ask);
      const { deed, span } = plan.line as EffectLine;
      return this.of(record(harm.ledger, deed, plan.operands, ask, span));
    });
    harm.after.set(plan, step);
    return step;
  }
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
  /** Whether a look came to dice that explode, whose cut-off it can't weigh. */
  isCutOff = false;
  private readonly budget: Budget;
  private readonly paid = new Set<Planned>();

  constructor(
    private readonly harms: Harms,
    private readonly plans: Plans,
    private readonly ask: Ask,
    mostSteps: number,
    private readonly span: Span,
  ) {
    this.budget = new Budget(mostSteps);
  }

  /** In the order of `evaluate`. */
  endsOf(plan: Plan): [effects: Effect[][], chances: number[]] {
    const ends = noSpread();
    this.followOne(plan, this.harms.of(NOTHING), 1, ends);
    const { harms, chances } = addedUp(ends);
    let total = 0;
    for (const chance of chances) total += chance;
    const order = harms.map((_, place) => place).sort((one, other) => byText(harms[one].key, harms[other].key));
    return [order.map((place) => harms[place].effects), order.map((place) => chances[place] / total)];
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

  /** The same, from one state. Most turns of a loop are a mix of lists of effects, and need no spread of their own. */
  private followOne(plan: Plan, harm: Harm, chance: number, into: Spread): void {
    if (plan.isCertain) {
      this.budget.spend(1 + plan.length * harm.steps, this.span);
      into.harms.push(this.harms.after(harm, plan, this.ask));
      into.chances.push(chance);
    } else if (plan.kind === 'mix') {
      for (let way = 0; way < plan.parts.length; way++)
        this.followOne(plan.parts[way], harm, chance * plan.chances[way], into);
    } else if (plan.kind === 'look') this.followOne(this.seen(plan, harm), harm, chance, into);
    else this.follow(plan, { harms: [harm], chances: [chance] }, 1, into);
  }

  private seen({ look }: Plan, { ledger }: Harm): Plan {
    const planned = (look as (ask: Ask) => Planned)((asked) => askAfter(ledger, asked, this.ask));
    this.budget.spend(LOOK_STEPS + (this.paid.has(planned) ? 0 : planned.steps), this.span);
    this.paid.add(planned);
    this.isCutOff ||= planned.cutOff > 0;
    return this.plans.flat(planned.plan);
  }

  private chainOf(body: Plan, starts: Harm[], turns: number): Chain {
    const harms = starts.slice();
    const numbers = new Map<Harm, number>();
    for (const harm of harms) numbers.set(harm, numbers.size);
    const [reached, firsts, targets, ends] = [[harms.length], [0], [] as number[], noSpread()];
    for (let turn = 0, state = 0; turn < turns; turn++) {
      for (; state < reached[turn]; state++) {
        this.followOne(body, harms[state], 1, ends);
        for (let at = targets.length; at < ends.harms.length; at++) {
          const harm = ends.harms[at];
          let number = numbers.get(harm);
          if (number === undefined) {
            number = harms.push(harm) - 1;
            numbers.set(harm, number);
          }
          targets.push(number);
        }
        firsts.push(targets.length);
      }
      reached.push(harms.length);
      this.budget.spend((targets.length + harms.length) * ARRAY_STEP, this.span);
    }
    return { harms, reached, firsts, targets, chances: ends.chances };
  }

  private loop({ parts, chances: turns }: Plan, from: Spread, share: number, into: Spread): void {
    const chain = this.chainOf(parts[0], from.harms, turns.length - 1);
    const ends = chancesAfter(chain, from.chances, turns);
    for (let state = 0; state < chain.harms.length; state++) {
      if (!(ends[state] > 0)) continue;
      into.harms.push(chain.harms[state]);
      into.chances.push(share * ends[state]);
    }
  }
}

let work = new Float64Array(0);

/** Each number of turns is worked out from the one before. The result holds only until the next call. */
function chancesAfter(
  { harms, reached, firsts, targets, chances }: Chain,
  start: number[],
  turns: number[],
): Float64Array {
  const count = harms.length;
  if (work.length < 3 * count) work = new Float64Array(6 * count);
  const sums = work.fill(0, 0, 3 * count);
  let [now, next] = [count, 2 * count];
  sums.set(start, now);
  for (let turn = 0; turn < turns.length; turn++) {
    const isLast = turn === turns.length - 1;
    for (let state = 0; state < reached[turn]; state++) {
      const chance = sums[now + state];
      if (chance === 0) continue;
      sums[now + state] = 0;
      sums[state] += chance * turns[turn];
      if (isLast) continue;
      for (let at = firsts[state]; at < firsts[state + 1]; at++) sums[next + targets[at]] += chance * chances[at];
    }
    next = now;
    now = 3 * count - now;
  }
  return sums;
}
