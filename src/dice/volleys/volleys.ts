/**
 * Works out a volley in two stages, each remembered apart: what its dice come to, and how that falls on a line of figures.
 * The first is the same for every line, and the second for every situation with the same plan.
 */

import { attempt } from '../../base/problems.ts';
import { askAfter, NOTHING } from '../effects.ts';
import { type EvaluationCache, Trie } from '../exact/cache.ts';
import type { Evaluation } from '../exact/evaluate.ts';
import { Memo } from '../exact/memo.ts';
import type { Ask, Rule, Value } from '../program.ts';
import { contentsOf } from '../walk.ts';
import { Harms, Landing } from './landing.ts';
import { Planner } from './planner.ts';
import type { Planned } from './plans.ts';

/** Each stage may take this share of an evaluation's steps, so that little is lost on a rule that must be refused. */
const SHARE_OF_STEPS = 1 / 2;
/** A row takes about as much room as this many outcomes. */
const OUTCOMES_PER_ROW = 8;

type Landings = Memo<Evaluation | undefined>;

export class Volleys {
  private readonly planner: Planner;
  private readonly harms = new Harms();
  private readonly rules = new Trie<Memo<Landings | undefined>>();
  private readonly landings = new Trie<Landings>();
  private readonly mostSteps: number;
  private held = 0;

  constructor(private readonly cache: EvaluationCache) {
    this.mostSteps = cache.mostSteps * SHARE_OF_STEPS;
    this.planner = new Planner(cache, this.mostSteps);
  }

  /** In rows, or what takes as much room. */
  get size(): number {
    return this.held + this.planner.size + this.planner.plans.size + this.harms.size;
  }

  /**
   * For a rule that `isVolley`: the outcomes of `evaluate`, but for rounding. It gives nothing for one that is too large or
   * has a fault, whatever came before. Only `evaluate` can then say whether it is really refused, and in what words.
   */
  row(rule: Rule, ask: Ask, args: Value[]): Evaluation | undefined {
    const known = this.rules.next(rule).along(args);
    known.kept ??= this.plansOf(rule, [...args]);
    return known.kept.get(ask)?.get(ask);
  }

  private plansOf(rule: Rule, args: Value[]): Memo<Landings | undefined> {
    const { looksBack } = contentsOf(rule);
    return new Memo((ask) => {
      this.cache.trim();
      const atFirst: Ask = looksBack ? (asked) => askAfter(NOTHING, asked, ask) : ask;
      const planned = attempt([], () => this.planner.plan(rule, args, atFirst));
      if (!planned) return undefined;
      const known = this.landings.next(planned.plan.id).next(planned.cutOff);
      known.kept ??= new Memo((ask) => attempt([], () => this.land(planned, rule, ask)));
      return known.kept;
    });
  }

  private land({ plan, cutOff }: Planned, { span }: Rule, ask: Ask): Evaluation | undefined {
    const landing = new Landing(this.harms, this.planner.plans, ask, this.mostSteps, span);
    const outcomes = landing.outcomesOf(plan);
    this.held += 1 + outcomes.length / OUTCOMES_PER_ROW;
    return landing.isCutOff ? undefined : { outcomes, cutOff };
  }
}
