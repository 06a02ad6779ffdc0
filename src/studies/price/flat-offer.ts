/** A plain number for each unit and piece of gear, but for those whose cost is an expression that is to stay. */

import type { Ruleset } from '../../ruleset/model.ts';
import type { Estimate } from '../../stats/intervals.ts';
import type { Evidence } from './fitter.ts';
import type { Census } from './items.ts';
import type { Offer } from './offer.ts';
import { movesScale, type Pins } from './scale.ts';
import { type Costing, stepOfFigure, suggest, weightsOf } from './suggest.ts';

export interface FlatPlan {
  pins: Pins;
  /** Only if the designer gave one. */
  step?: number;
  /** Expressions are to become numbers too. */
  flat: boolean;
}

/** A pin names the number that it wants, so it replaces an expression. */
export const keptOf = ({ items, expressions }: Census, { pins, flat }: FlatPlan): boolean[] =>
  items.all.map(({ key }, item) => !flat && expressions.has(key) && !pins.has(item));

export class FlatPricer {
  private readonly kept: boolean[];

  /** What is `tangled` has no price of its own to be judged by, though the sum of them may be wrong. */
  constructor(
    private readonly ruleset: Ruleset,
    private readonly census: Census,
    private readonly plan: FlatPlan,
    private readonly step: number,
    private readonly tangled: Set<number>,
  ) {
    this.kept = keptOf(census, plan);
  }

  costingsOf(fair: Estimate[]): Costing[] {
    const { census, plan } = this;
    const isJudged = this.ruleset.priced && !movesScale(census, plan.pins);
    return census.items.all.map(({ key, kind }, item) => ({
      kind,
      fair: fair[item],
      printed: isJudged && !this.tangled.has(item) ? census.printed[item] : null,
      // The mean of an expression is no number to stay at.
      strict: plan.step !== undefined || census.varying.has(key),
      step: stepOfFigure(this.step, census.unitSizes[item]),
      fixed: this.kept[item] ? census.printed[item] : plan.pins.get(item),
    }));
  }

  offerOf(fair: Estimate[], scale: number, evidence: Evidence[]): Offer {
    const worths = fair.map(({ value }) => value);
    const suggested = suggest(this.costingsOf(fair), this.census.figure * scale, weightsOf(evidence, worths));
    return { suggested, kept: this.kept, scale, set: [], dearer: 1 };
  }
}
