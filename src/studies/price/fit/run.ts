/** The steps that fitting the designer's numbers adds to pricing. */

import { attempt } from '../../../base/problems.ts';
import type { Ruleset } from '../../../ruleset/model.ts';
import { around, type Estimate } from '../../../stats/intervals.ts';
import { roundTogether } from '../../../stats/round-together.ts';
import type { Tensors } from '../../../stats/tensors.ts';
import { type Condition, type Evidence, PAIR_TRIALS, type PriceFitter } from '../fitter.ts';
import { type Census, takeCensus } from '../items.ts';
import { meanOfColumn } from '../ledger.ts';
import { groupsIn, type Offer, pricingUnder } from '../offer.ts';
import { Directions } from './directions.ts';
import { findMisfits } from './misfits.ts';
import type { FitPlan } from './plan.ts';
import type { NumbersFit } from './result.ts';
import { type Tuned, Tuner } from './tuner.ts';

const MOST_ROUNDS = 5;
/** Armies are drawn again while a round changes their size by more than this, in log. */
const SAME_SIZE = 0.05;
/** A check is near enough to the main fit for this many steps. */
const CHECK_STEPS = 2;
/** If round numbers make a cost that can't be, they are given to this many digits. */
const DIGITS = 4;
/** Of its printed cost, that a step in a stat must keep. Each leaves more room for rounding than the last. */
const LEAST_SHARES = [0, 0.1, 0.25, 0.5];

export class NumberFitter {
  private readonly tuner: Tuner;
  private readonly directions: Directions;
  private latest: Pick<Tuned, 'values' | 'steepness'>;
  /** The fit to random lists, which the intervals are from. */
  private main?: [Tuned, Evidence[]];
  private readonly chosen = new Map<Offer, number[]>();

  constructor(
    private readonly tensors: Tensors,
    private readonly fitter: PriceFitter,
    { numbers, asked }: FitPlan,
    private readonly step?: number,
  ) {
    this.tuner = new Tuner(tensors, fitter.ruleset, fitter.census, numbers, asked);
    this.directions = new Directions(this.tuner, fitter.census);
    this.latest = { values: this.tuner.printed, steepness: fitter.printed.steepness };
  }

  private censusIn(game: Ruleset): Census {
    const inGame = groupsIn(game);
    return takeCensus(
      game,
      this.fitter.census.lists.map((list) => list.map(inGame)),
    );
  }

  /**
   * New numbers can change how much a budget buys, and worth depends on the size of a battle. So this finds roughly what they
   * will be, and gives the census at which to draw the lists that count.
   */
  async approach(condition: Condition, pairs: number): Promise<Census> {
    const { fitter, tuner } = this;
    let [game, census] = [fitter.ruleset, fitter.census];
    for (let round = 1; tuner.anchored && round <= MOST_ROUNDS; round++) {
      const [pricing, before] = [pricingUnder(game, census), census.figure];
      const scored = { ...condition, scoredIn: game };
      const seen = await fitter.sample(scored, pricing, pairs, PAIR_TRIALS, false, `numbers, round ${round}`);
      this.latest = tuner.tune(seen, this.latest);
      game = tuner.numbers.gameAt(this.latest.values, true);
      census = this.censusIn(game);
      if (Math.abs(Math.log(census.figure / before)) < SAME_SIZE) break;
    }
    return { ...fitter.census, printed: census.printed, figure: census.figure };
  }

  /** The roundest values that give every list a cost, and turn no stat round. */
  private suggestionsFor(tuned: Tuned): number[] {
    const { tuner, directions, step } = this;
    const { numbers, printed } = tuner;
    const isSound = (values: number[]): boolean =>
      attempt([], () => this.censusIn(numbers.gameAt(values))) !== undefined &&
      directions.turnedBy(values).length === 0;
    for (const least of LEAST_SHARES) {
      const values = directions.heldBack(tuned, least);
      const exact = values.map((value) => Number(value.toPrecision(DIGITS)));
      const found = [roundTogether({ ...tuned, values, printed, step }), exact].find(isSound);
      if (found) return found;
    }
    return printed;
  }

  /** The first evidence that it is given must be the main fit's. */
  offerOf(evidence: Evidence[]): Offer {
    const { tuner } = this;
    const { numbers } = tuner;
    const tuned = tuner.tune(evidence, this.latest);
    this.latest = tuned;
    this.main ??= [tuned, evidence];
    const values = this.suggestionsFor(tuned);
    const census = this.censusIn(numbers.gameAt(values));
    const ledger = tuner.ledgerOf(this.main[1]);
    const [before, after] = [this.fitter.ruleset, numbers.gameAt(values)].map((game) =>
      meanOfColumn(ledger.costsIn(game)),
    );
    const offer = {
      suggested: census.printed,
      kept: census.printed.map(() => true),
      scale: 1,
      set: numbers.settingsFor(values),
      dearer: after / before,
    };
    this.chosen.set(offer, values);
    return offer;
  }

  gameOf(offer: Offer): Ruleset {
    return this.tuner.numbers.gameAt(this.chosen.get(offer) ?? this.tuner.printed);
  }

  private estimatesOf({ values, covariance }: Tuned): (Estimate | null)[] {
    return values.map((value, at) => (this.tuner.held.has(at) ? null : around(value, Math.sqrt(covariance[at][at]))));
  }

  /** `checks` has the battles of each, or nothing for one in which more points did not win more. */
  resultOf(offer: Offer, checks: (Evidence[] | undefined)[]): NumbersFit {
    const { tuner } = this;
    const { all } = tuner.numbers;
    const [tuned, evidence] = this.main as [Tuned, Evidence[]];
    const [fair, suggested] = [this.estimatesOf(tuned), this.chosen.get(offer) ?? tuner.printed];
    const others = checks.map(
      (seen) => seen && attempt([], () => this.estimatesOf(tuner.tune(seen, tuned, CHECK_STEPS))),
    );
    return {
      numbers: all.map(({ name, within, printed }, at) => ({
        name,
        within,
        printed,
        fair: fair[at],
        heldFor: tuner.held
          .get(at)
          ?.toSorted((a, b) => a - b)
          .map((other) => all[other].name),
        suggested: suggested[at],
        checks: others.map((found) => found?.[at] ?? null),
      })),
      set: offer.set,
      dearer: offer.dearer,
      anchored: tuner.anchored,
      turned: this.directions.turnedBy(tuned.values),
      misfits: findMisfits(this.tensors, tuner, this.fitter.census, tuned, evidence),
    };
  }
}
