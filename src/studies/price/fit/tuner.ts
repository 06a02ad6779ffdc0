/**
 * Fits the numbers in the designer's own costs. Near any values, a list's cost is a straight line in each number, so its
 * slopes can stand as the items of the price model. That gives better values, and the slopes are taken again there.
 */
import { Matrix } from 'ml-matrix';
import { attempt, refuse, type Source } from '../../../base/problems.ts';
import type { Ruleset } from '../../../ruleset/model.ts';
import { fitPrices, logLikelihood } from '../../../stats/price-model.ts';
import { randomFrom } from '../../../stats/random.ts';
import { findRedundant, type Redundancy, shareLeftOf } from '../../../stats/redundancy.ts';
import type { Tensors } from '../../../stats/tensors.ts';
import type { Evidence } from '../fitter.ts';
import type { Census } from '../items.ts';
import { Ledger, meanOfColumn, observationsOf, readsGroups } from '../ledger.ts';
import type { CostNumbers } from './numbers.ts';

/** A slope is taken over this share of a number's size. */
const NUDGE = 1e-3;
/** What can be told apart is judged at values moved at random by up to this share, since a 0 or a 1 hides a factor. */
const JITTER = 0.05;
/** How far one step could plausibly move a number, in its own size. */
export const VAGUENESS = 3;
const MOST_STEPS = 12;
const MOST_HALVINGS = 8;
/** A step that gains less log likelihood than this moves no number by a fifth of its standard error. */
const SETTLED = 0.02;
/**
 * The costs that are not fitted set the scale if the numbers can't imitate this share of a list's cost. With less, the scale
 * would be vague, and every interval with it. One number alone has no other way to be fitted.
 */
const LEAST_ANCHOR = { usual: 0.04, forOneNumber: 0.005 };
const MOST_RESCALING = 10;

export interface Tuned {
  values: number[];
  covariance: number[][];
  steepness: number;
}

/** The costs of some lists, and how they move with the numbers. */
interface Slopes {
  /** The first is their costs. Each other is what they gain by one of the `ways`. */
  columns: number[][];
  /** Each is a change to all the numbers. */
  ways: number[][];
  /** The change that puts the lists' mean cost back where it was printed, if that is to be kept. */
  correction: number[];
}

export class Tuner {
  readonly printed: number[];
  readonly sizes: number[];
  /** Those that stay as printed, since the lists can't show them. */
  readonly held: Map<number, Redundancy>;
  /** Whether costs that are not fitted set the scale. If not, an average list keeps its cost. */
  readonly anchored: boolean;
  private readonly free: number[];
  private readonly whole: boolean;

  constructor(
    private readonly tensors: Tensors,
    ruleset: Ruleset,
    census: Census,
    readonly numbers: CostNumbers,
    private readonly asked: Source,
  ) {
    this.printed = numbers.all.map(({ printed }) => printed);
    this.sizes = this.printed.map((value) => Math.abs(value) || 1);
    this.whole = readsGroups(ruleset);
    const ledger = new Ledger(
      census.lists.map((list) => [[list, 1]]),
      this.whole,
    );
    const random = randomFrom(0);
    const jittered = this.printed.map((value, at) => value + JITTER * this.sizes[at] * random());
    const values = attempt([], () => this.costsAt(ledger, jittered)) ? jittered : this.printed;
    const costs = this.costsAt(ledger, values);
    const slopes = values.map((_, at) => this.slopeOf(ledger, values, costs, at));
    // Where numbers make up for each other, a 0 or a 1 is the natural one to hold, and the first of those.
    const isBase = (at: number): boolean => [0, 1].includes(this.printed[at]);
    const all = [...values.keys()];
    this.held = findRedundant(slopes, [...all.filter((at) => !isBase(at)), ...all.filter(isBase).reverse()]);
    this.free = all.filter((at) => !this.held.has(at));
    if (this.free.length === 0)
      refuse('No list of the field has a cost that depends on this. Name another number.', asked);
    this.anchored =
      shareLeftOf(
        costs,
        this.free.map((at) => slopes[at]),
      ) > (this.free.length > 1 ? LEAST_ANCHOR.usual : LEAST_ANCHOR.forOneNumber);
    if (!this.anchored && this.free.length === 1)
      refuse(
        'This scales all the costs alike, and battles show only what things are worth beside each other. Name the numbers that make one cost differ from another.',
        asked,
      );
  }

  ledgerOf(evidence: Evidence[]): Ledger {
    return Ledger.of(evidence, this.whole);
  }

  private costsAt(ledger: Ledger, values: number[]): number[] {
    return ledger.costsIn(this.numbers.gameAt(values, true));
  }

  /** For a change of the number's own size. One that can't move either way, as when it picks a row of a table, has none. */
  private slopeOf(ledger: Ledger, values: number[], costs: number[], at: number): number[] {
    for (const nudge of [NUDGE, -NUDGE]) {
      const moved = attempt([], () => this.costsAt(ledger, values.with(at, values[at] + nudge * this.sizes[at])));
      if (moved) return moved.map((cost, list) => (cost - costs[list]) / nudge);
    }
    return costs.map(() => 0);
  }

  /** `usual` is the lists' mean cost as printed. */
  slopesAt(ledger: Ledger, values: number[], usual?: number): Slopes {
    const costs = this.costsAt(ledger, values);
    const own = this.free.map((at) => ({
      way: this.sizes.map((size, other) => (other === at ? size : 0)),
      column: this.slopeOf(ledger, values, costs, at),
    }));
    const none = values.map(() => 0);
    if (this.anchored)
      return {
        columns: [costs, ...own.map(({ column }) => column)],
        ways: own.map(({ way }) => way),
        correction: none,
      };
    // The number that moves the mean cost most makes up for what each of the others does to it.
    const means = own.map(({ column }) => meanOfColumn(column));
    const pivot = means.reduce((best, mean, at) => (Math.abs(mean) > Math.abs(means[best]) ? at : best), 0);
    const plus = (base: number[], more: number[], times: number): number[] =>
      base.map((each, at) => each + times * more[at]);
    const others = own.flatMap((each, at) => (at === pivot ? [] : { ...each, times: -means[at] / means[pivot] }));
    const lacking = usual === undefined ? 0 : (usual - meanOfColumn(costs)) / means[pivot];
    return {
      columns: [
        plus(costs, own[pivot].column, lacking),
        ...others.map(({ column, times }) => plus(column, own[pivot].column, times)),
      ],
      ways: others.map(({ way, times }) => plus(way, own[pivot].way, times)),
      correction: plus(none, own[pivot].way, lacking),
    };
  }

  tune(evidence: Evidence[], from: Pick<Tuned, 'values' | 'steepness'>, mostSteps = MOST_STEPS): Tuned {
    const ledger = this.ledgerOf(evidence);
    const usual = meanOfColumn(this.costsAt(ledger, this.printed));
    const likelihoodOf = (costs: number[], steepness: number): number =>
      logLikelihood(observationsOf(evidence, [costs]), [1, steepness]);
    let { values, steepness } = from;
    for (let steps = 1; ; steps++) {
      const { columns, ways, correction } = this.slopesAt(ledger, values, usual);
      const start = columns.map((_, item) => Number(item === 0));
      const observations = observationsOf(evidence, columns);
      const problem = { observations, start, steepness: Math.max(1, steepness), typical: start, vagueness: VAGUENESS };
      const fit = fitPrices(this.tensors, problem);
      steepness = fit.steepness;
      const basis = new Matrix(ways).transpose();
      const change = basis
        .mmul(Matrix.columnVector(fit.prices.slice(1)))
        .div(fit.prices[0])
        .to1DArray();
      const before = likelihoodOf(columns[0], steepness);
      let gain = 0;
      for (let halvings = 0; halvings < MOST_HALVINGS; halvings++) {
        const next = values.map((value, at) => value + correction[at] + change[at] / 2 ** halvings);
        // A step so long that something costs less than nothing is refused, and a shorter one is tried.
        const costs = attempt([], () => this.costsAt(ledger, next));
        if (!costs || !(likelihoodOf(costs, steepness) > before)) continue;
        this.checkScale(meanOfColumn(costs) / usual);
        [values, gain] = [next, likelihoodOf(costs, steepness) - before];
        break;
      }
      if (gain > SETTLED && steps < mostSteps) continue;
      const spread = new Matrix(fit.covariance).subMatrix(1, ways.length, 1, ways.length);
      return { values, steepness, covariance: basis.mmul(spread).mmul(basis.transpose()).to2DArray() };
    }
  }

  private checkScale(dearer: number): void {
    if (dearer < MOST_RESCALING && dearer > 1 / MOST_RESCALING) return;
    refuse(
      `To match the costs that are not being fitted, these numbers would make a list over ${MOST_RESCALING} times as ${dearer > 1 ? 'dear' : 'cheap'}. Fit those costs too, with another \`--fit\`.`,
      this.asked,
    );
  }
}
