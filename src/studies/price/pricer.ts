/** The whole of pricing, step by step: fit, round, measure on fresh lists, and check elsewhere. */

import { problemsOf, quote, refuse } from '../../base/problems.ts';
import type { Engine } from '../../engine/batches.ts';
import { imbalanceOf, isBetterBalanced, rateOver } from '../../stats/clusters.ts';
import { findTangles } from '../../stats/interactions.ts';
import { type Estimate, halfWidth } from '../../stats/intervals.ts';
import type { Fit } from '../../stats/price-model.ts';
import { nextStage } from '../../stats/stopping.ts';
import { trialsOf } from '../contests.ts';
import { middleOf, summaryOfField } from '../field/field.ts';
import { type Pricing, printedPricing } from '../field/lists.ts';
import { type Played, playedAs } from '../options.ts';
import type { Header } from '../study.ts';
import { twoAtATime } from '../two-at-a-time.ts';
import type { AttackPlan, Offer } from './attack.ts';
import { type Check, judge } from './checks.ts';
import { type Condition, type Evidence, isInformative, type PriceFitter } from './fitter.ts';
import { findCounters, findSynergies } from './interactions.ts';
import { NO_STEEPNESS, type Price, type PriceCheck, type PriceResult } from './result.ts';
import { anchorsOf, movesScale, type Pins, POINTS_PER_FIGURE, Scaled, stepFor, suggest, warnOfPins } from './scale.ts';
import { priceSteps } from './stat-steps.ts';

/**
 * Each as a share of the pairs in the main fit. The rounds before it grow, since the noise of the last of them moves the
 * prices at which the main fit's lists are drawn, and its intervals don't allow for that.
 */
const SHARES = { rounds: [0.05, 0.15, 0.45], check: [0.04, 0.2], stats: [0.08, 0.5], imbalance: 0.1 };
/** With fewer, a sandwich interval is too narrow. */
const FEWEST_PAIRS = { base: 100, perItem: 10 };
/** No game is called unpriceable on fewer. */
const PAIRS_TO_GIVE_UP = 1_000;
const MOST_PAIRS = 400_000;
const IMBALANCE_TRIALS = 10;
/** A half-width above this share of a figure's cost earns a warning. */
const ROUGH = 0.15;
const WEAK_PIN = "What is pinned can't be shown to be worth anything, so it can't set the scale. Pin a unit.";

interface PricingPlan {
  main: Condition;
  checks: Check[];
  pins: Pins;
  step?: number;
  stats: boolean;
  /** For the main fit, unless a precision asks for more. */
  pairs: number;
  /** Only if the list search is to attack the prices. */
  attackPlan?: AttackPlan;
}

type PriceFindings = Omit<
  PriceResult,
  keyof Header<'price'> | Exclude<keyof Played, 'trials'> | 'field' | 'backend' | 'unpriced'
>;

interface Checked {
  trials: number;
  found?: [PriceCheck, prices: (Estimate | null)[]];
  warning?: string;
}

const firstPlayerOf = (evidence: Evidence[]): Estimate =>
  rateOver(evidence.map(({ trials, opener, draws }) => ({ trials, score: opener, squares: opener - draws / 4 })));

export class Pricer {
  private readonly usualScale: number;

  constructor(
    private readonly fitter: PriceFitter,
    private readonly brief: PricingPlan,
    private readonly warnings: string[],
  ) {
    this.usualScale = fitter.ruleset.priced ? 1 : POINTS_PER_FIGURE;
  }

  /** The pairs of each round. A run that asks for less than one fit needs has only its last few rounds. */
  private rounds(shares: number[], fewest = 1): number[] {
    const { pairs } = this.brief;
    const least = FEWEST_PAIRS.base + FEWEST_PAIRS.perItem * this.fitter.census.printed.length;
    return shares.slice(pairs < least ? -fewest : 0).map((share) => Math.ceil(Math.max(pairs * share, least)));
  }

  private scaled(fit: Fit): Scaled {
    return new Scaled(fit, anchorsOf(this.fitter.census.items, this.brief.pins), this.usualScale);
  }

  /** A precision is a share of a typical figure's cost. */
  private async fitMain(): Promise<[Fit, Evidence[]]> {
    const { fitter, brief } = this;
    const { effort } = brief.main.play;
    const last = 'precision' in effort ? SHARES.check[1] : 1;
    const rounds = this.rounds([...SHARES.rounds, last], 2);
    let [fit, evidence, drawnAt] = await fitter.settle(brief.main, fitter.printed, rounds, 'prices');
    const gatherMore = async (count: number): Promise<void> => {
      evidence = evidence.concat(await fitter.gather(brief.main, drawnAt, count, 'prices'));
      fit = await fitter.fit(evidence, fit);
    };
    if (!isInformative(fit) && evidence.length < PAIRS_TO_GIVE_UP) await gatherMore(PAIRS_TO_GIVE_UP - evidence.length);
    for (;;) {
      if (!isInformative(fit)) refuse(NO_STEEPNESS);
      const scaled = this.scaled(fit);
      if (!scaled.isSound) refuse(WEAK_PIN);
      if (!('precision' in effort)) break;
      const tangled = new Set(this.tanglesOf(evidence).flatMap(({ items }) => items));
      const widths = fit.prices.map((_, item) => (tangled.has(item) ? 0 : halfWidth(scaled.of(item))));
      const figure = fitter.census.figure * scaled.scale;
      const wanted = nextStage(effort, evidence.length, () => Math.max(...widths) / figure);
      const more = Math.min(wanted, MOST_PAIRS - evidence.length);
      if (wanted > 0 && more <= 0)
        this.warnings.push('Some prices are still less precise than was asked, at the limit of pairs of lists.');
      if (more <= 0) break;
      await gatherMore(more);
    }
    return [fit, evidence];
  }

  private tanglesOf(evidence: Evidence[]): ReturnType<typeof findTangles> {
    const lists = evidence.flatMap(({ a, b }) => [a, b]);
    return findTangles(lists, this.fitter.census.printed.length);
  }

  /** On fresh lists and dice. */
  private async measure({
    suggested,
    scale,
  }: Offer): Promise<Pick<PriceResult, 'imbalance' | 'firstPlayer' | 'draws'>> {
    const { fitter, brief } = this;
    const pairs = Math.ceil(Math.max(brief.pairs * SHARES.imbalance, FEWEST_PAIRS.base));
    const playAt = (pricing: Pricing, label: string): Promise<Evidence[]> =>
      fitter.sample(brief.main, pricing, pairs, IMBALANCE_TRIALS, true, label);
    const before = await playAt(printedPricing(fitter.ruleset), 'printed costs');
    const pricing = fitter.census.items.pricing(suggested.map((price) => price / scale));
    const after = await playAt(pricing, 'suggested costs');
    const [was, now] = [imbalanceOf(before), imbalanceOf(after)];
    const better = isBetterBalanced(after, before);
    return {
      imbalance: { printed: was, suggested: now, better, pairs },
      firstPlayer: firstPlayerOf(after),
      draws: after.reduce((sum, { draws }) => sum + draws, 0) / (pairs * IMBALANCE_TRIALS),
    };
  }

  /** One that can't be played, as when its lists don't fit the table, is left out with a warning. */
  private async runCheck(fitter: PriceFitter, check: Check, main: Fit, typical: number[]): Promise<Checked> {
    const { kind, name, field, play } = check;
    const subject = `The check with ${kind} ${quote(name)}`;
    try {
      const [fit, evidence] = await fitter.settle(check, main, this.rounds(SHARES.check), `${kind} ${name}`, typical);
      const [present, scaled] = [fitter.typicalOf(evidence), this.scaled(fit)];
      const { scenario, tactics } = playedAs(play, 0);
      const summary = { field: summaryOfField(fitter.ruleset, field), scenario, tactics };
      const prices = present.map((count, item) =>
        count > 0 && isInformative(fit) && scaled.isSound ? scaled.of(item) : null,
      );
      const { trials } = fitter;
      return {
        trials,
        found: [{ kind, name, ...summary, trials, firstPlayer: firstPlayerOf(evidence) }, prices],
        warning: isInformative(fit)
          ? undefined
          : `${subject} gave no prices: more points could not be shown to win more battles there.`,
      };
    } catch (error) {
      return { trials: fitter.trials, warning: `${subject} could not be played. ${problemsOf(error)[0].message}` };
    }
  }

  private async runChecks(main: Fit, typical: number[]): Promise<[PriceCheck, (Estimate | null)[]][]> {
    const { fitter } = this;
    const works = this.brief.checks.map((check) => {
      const branch = fitter.branch(this.rounds(SHARES.check).length);
      return (engine: Engine) => this.runCheck(branch(engine), check, main, typical);
    });
    const checked = await twoAtATime(fitter.engine, works);
    fitter.trials += trialsOf(checked);
    this.warnings.push(...checked.flatMap(({ warning }) => warning ?? []));
    return checked.flatMap(({ found }) => (found ? [found] : []));
  }

  /** The prices to suggest; and if they are attacked, how that went, and the battles that the searches took. */
  private async offer(fit: Fit, evidence: Evidence[], step: number): Promise<[Offer, PriceFindings['meta'], number]> {
    const { fitter, brief } = this;
    const offerOf = (found: Fit, seen: Evidence[]): Offer => {
      const scaled = this.scaled(found);
      if (!scaled.isSound) refuse(WEAK_PIN);
      const fair = found.prices.map((_, item) => scaled.of(item).value);
      return { suggested: suggest(fitter.census.items, fair, seen, step, brief.pins), scale: scaled.scale };
    };
    if (!brief.attackPlan) return [offerOf(fit, evidence), undefined, 0];
    const attack = new (await import('./attack.ts')).Attack(fitter, brief.attackPlan, offerOf);
    return [...(await attack.run(fit, evidence)), attack.trials];
  }

  async run(): Promise<PriceFindings> {
    const { fitter, brief, warnings } = this;
    const { census, ruleset } = fitter;
    const [fit, evidence] = await this.fitMain();
    const scaled = this.scaled(fit);
    const tangles = this.tanglesOf(evidence);
    const fair = fit.prices.map((_, item) => scaled.of(item));
    const figure = census.figure * scaled.scale;
    const step = brief.step ?? stepFor(figure);
    const [offer, attacked, attackTrials] = await this.offer(fit, evidence, step);
    const measured = await this.measure(offer);
    const typical = fitter.typicalOf(evidence);
    const checks = await this.runChecks(fit, typical);
    const kinds = checks.map(([check]) => check.kind);
    const rounds = this.rounds(SHARES.stats);
    const steps = brief.stats ? await priceSteps(fitter, brief.main, fit, typical, rounds, warnings) : undefined;
    const prices = census.items.all.map(({ name, key, kind }, item): Price => {
      const printed = ruleset.priced ? census.printed[item] : null;
      const others = checks.map(([, found]) => found[item]);
      const judged = movesScale(census, brief.pins) ? null : printed;
      return {
        name,
        kind: kind as Price['kind'],
        printed,
        varies: census.varying.has(key),
        fair: fair[item],
        suggested: offer.suggested[item],
        checks: others,
        ...judge(fair[item], judged, others, kinds, figure),
      };
    });
    const separate = fair.filter((_, item) => !tangles.some(({ items }) => items.includes(item)));
    warnings.push(...warnOfPins(census, brief.pins, fair, ruleset.priced));
    if (separate.some((each) => halfWidth(each) > ROUGH * Math.max(figure, each.value)))
      warnings.push('Some of these prices are rough. Ask for more `trials`, or a `precision`.');
    return {
      trials: fitter.trials + (steps?.trials ?? 0) + attackTrials,
      pairs: evidence.length,
      steepness: fit.steepness,
      step,
      pins: [...brief.pins].map(([item, cost]) => ({ name: census.items.all[item].name, cost })),
      figure,
      budget: middleOf(brief.main.field) * offer.scale,
      prices,
      ...measured,
      synergies: findSynergies(census, fit, evidence, scaled.scale),
      counters: findCounters(census, fit, evidence),
      together: tangles.map(({ items, sums }) => ({
        names: items.map((item) => census.items.all[item].name),
        fair: sums ? scaled.of(...items) : undefined,
      })),
      checks: checks.map(([check]) => check),
      meta: attacked,
      stats: brief.stats
        ? (steps?.names.map((name, index) => ({ name, fair: this.scaled(steps.fit).of(fair.length + index) })) ?? [])
        : undefined,
    };
  }
}
