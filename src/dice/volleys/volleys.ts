/**
 * Works out a volley in two stages, each remembered apart: what its dice come to, and how that falls on a line of figures.
 * The first is the same for every line, and the second for every situation with the same plan.
 */

import { attempt } from '../../base/problems.ts';
import { askAfter, type Effect, NOTHING } from '../effects.ts';
import { type EvaluationCache, Trie } from '../exact/cache.ts';
import type { Evaluation, Outcome } from '../exact/evaluate.ts';
import { Memo } from '../exact/memo.ts';
import { Parts, withParts } from '../exact/parts.ts';
import type { Ask, Rule, Value } from '../program.ts';
import { contentsOf } from '../walk.ts';
import { Harms } from './harms.ts';
import { Landing } from './landing.ts';
import { Planner } from './planner.ts';
import type { Planned } from './plans.ts';

/** Each stage may take this share of an evaluation's steps, so that little is lost on a rule that must be refused. */
const SHARE_OF_STEPS = 1 / 2;
/** A row takes about as much room as this many outcomes. */
const OUTCOMES_PER_ROW = 16;

type Landings = Memo<Evaluation | undefined>;

/** An evaluation's outcomes, a list for each of their fields. A rule that has effects has no `values`. */
export interface Columns {
  values: Value[] | undefined;
  effects: Effect[][];
  chances: number[];
}

/** A game of units has tens of thousands, most of which only the kernel reads. As columns they take a quarter of the room. */
class Volley implements Evaluation, Columns {
  readonly values = undefined;
  private listed: Outcome[] | undefined;

  constructor(
    readonly effects: Effect[][],
    readonly chances: number[],
    readonly cutOff: number,
  ) {}

  get outcomes(): Outcome[] {
    this.listed ??= this.effects.map((effects, place) => ({ value: 0, effects, p: this.chances[place] }));
    return this.listed;
  }
}

export function columnsOf(evaluation: Evaluation): Columns {
  if (evaluation instanceof Volley) return evaluation;
  const columns = { values: [] as Value[], effects: [] as Effect[][], chances: [] as number[] };
  for (const { value, effects, p } of evaluation.outcomes) {
    columns.values.push(value);
    columns.effects.push(effects);
    columns.chances.push(p);
  }
  return columns;
}

export class Volleys {
  private readonly planner: Planner;
  private readonly parts: Parts;
  private readonly harms = new Harms();
  private readonly rules = new Trie<Memo<Landings | undefined>>();
  private readonly landings = new Trie<Landings>();
  private readonly mostSteps: number;
  private held = 0;

  constructor(private readonly cache: EvaluationCache) {
    this.mostSteps = cache.mostSteps * SHARE_OF_STEPS;
    this.parts = new Parts(cache);
    this.planner = new Planner(cache, this.mostSteps);
  }

  /** In rows, or what takes as much room. */
  get size(): number {
    return this.held + this.parts.size + this.planner.size + this.planner.plans.size + this.harms.size;
  }

  /**
   * For a rule that `isVolley`: the outcomes of `evaluate`, but for rounding. It gives nothing for one that is too large or
   * has a fault, whatever came before. Only `evaluate` can then say whether it is really refused, and in what words.
   */
  row(rule: Rule, ask: Ask, args: Value[]): Evaluation | undefined {
    const known = this.rules.next(rule).along(args);
    known.kept ??= this.plansOf(this.parts.copyOf(rule), [...args]);
    this.cache.trim();
    const inParts = withParts(ask);
    return known.kept.get(inParts)?.get(inParts);
  }

  private plansOf(rule: Rule, args: Value[]): Memo<Landings | undefined> {
    const { looksBack } = contentsOf(rule);
    return new Memo((ask) => {
      const atFirst: Ask = looksBack ? (asked) => askAfter(NOTHING, asked, ask) : ask;
      const planned = attempt([], () => this.planner.plan(rule, args, atFirst));
      if (!planned) return undefined;
      const known = this.landings.next(planned.plan.id).next(planned.cutOff);
      known.kept ??= new Memo((ask) => attempt([], () => this.land(planned, rule, ask)));
      return known.kept;
    });
  }

  private land({ plan, cutOff }: Planned, { span }: Rule, ask: Ask): Evaluation | undefined {
    const landing = new Landing({ harms: this.harms, plans: this.planner.plans, mostSteps: this.mostSteps, span }, ask);
    const [effects, chances] = landing.endsOf(plan);
    this.held += 1 + chances.length / OUTCOMES_PER_ROW;
    // A landing doesn't know how often each look comes up, so it can't weigh what their dice cut off.
    return landing.looks.some((look) => look.cutOff > 0) ? undefined : new Volley(effects, chances, cutOff);
  }
}
