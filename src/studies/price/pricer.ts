/** The whole of pricing, step by step: fit, round, measure on fresh lists, and check elsewhere. */

import { quote, refuse } from '../../base/problems.ts';
import { findTangles } from '../../stats/interactions.ts';
import { type Estimate, halfWidth } from '../../stats/intervals.ts';
import type { Fit } from '../../stats/price-model.ts';
import { nextStage } from '../../stats/stopping.ts';
import { loadTensors } from '../../stats/tensors.ts';
import { middleOf } from '../field/field.ts';
import { RoleWeigher } from '../missions/roles.ts';
import type { Played } from '../options.ts';
import type { Header } from '../study.ts';
import { warnOfUnaffordable } from './affordable.ts';
import { asPaid, type Charges } from './as-paid.ts';
import type { AttackPlan } from './attack.ts';
import { type CarriedPlan, priceCarried } from './carried.ts';
import { type Check, judge } from './checks.ts';
import type { FitPlan } from './fit/plan.ts';
import type { NumberFitter } from './fit/run.ts';
import { type Condition, type Evidence, isInformative, type PriceFitter } from './fitter.ts';
import { type FlatPlan, FlatPricer, keptOf } from './flat-offer.ts';
import { prove } from './imbalance.ts';
import { findCounters, findSynergies } from './interactions.ts';
import type { Census } from './items.ts';
import { fitMissions, onlyWorthItIn } from './missions.ts';
import type { Offer } from './offer.ts';
import { NO_STEEPNESS, type Price, type PriceResult, ROUGH_PRICES } from './result.ts';
import { runChecks } from './run-checks.ts';
import { anchorsOf, movesScale, ofUnit, POINTS_PER_FIGURE, Scaled, warnOfPins } from './scale.ts';
import { stepFor, verdictAtStep } from './suggest.ts';

/**
 * Each as a share of the pairs in the main fit. The rounds before it grow, since the noise of the last of them moves the
 * prices at which the main fit's lists are drawn, and its intervals don't allow for that.
 */
const SHARES = {
  rounds: [0.05, 0.15, 0.45],
  check: [0.04, 0.2],
  approach: 0.1,
  carried: 0.5,
  imbalance: 0.075,
  roles: 0.075,
  mission: 0.2,
};
/** With fewer, a sandwich interval is too narrow. */
const FEWEST_PAIRS = { base: 100, perItem: 10, roles: 200 };
/** No game is called unpriceable on fewer. */
const PAIRS_TO_GIVE_UP = 1_500;
const MOST_PAIRS = 400_000;
/** A half-width above this share of a figure's cost earns a warning. */
const ROUGH = 0.15;
const WEAK_PIN = "What is pinned can't be shown to be worth anything, so it can't set the scale. Pin a unit.";

interface PricingPlan extends FlatPlan {
  main: Condition;
  checks: Check[];
  /** Only if the gear that units carry is to be priced. */
  conditionIn?: CarriedPlan['conditionIn'];
  fitPlan?: FitPlan;
  /** For the main fit, unless a precision asks for more. */
  pairs: number;
  /** Whether those are the usual number, of which a game needs fewer if much of its noise is luck that can be taken off. */
  isUsual: boolean;
  /** Only if the list search is to attack the prices. */
  attackPlan?: AttackPlan;
}

type PriceFindings = Omit<
  PriceResult,
  keyof Header<'price'> | Exclude<keyof Played, 'trials'> | 'field' | 'backend' | 'unpriced'
>;

export class Pricer {
  private usualScale: number;
  /** At the printed costs. The fitter's may be at others. */
  private readonly census: Census;
  /** Only while some cost that is to stay depends on who pays it. */
  private charges?: Charges;
  /** For the main fit. */
  private pairs: number;

  constructor(
    private fitter: PriceFitter,
    private readonly brief: PricingPlan,
    private readonly warnings: string[],
  ) {
    this.census = fitter.census;
    this.pairs = brief.pairs;
    this.usualScale = fitter.ruleset.priced ? 1 : POINTS_PER_FIGURE;
  }

  /** The pairs of each round. A run that asks for less than one fit needs has only its last few rounds. */
  private rounds(shares: number[], fewest = 1): number[] {
    const { pairs } = this;
    const least = FEWEST_PAIRS.base + FEWEST_PAIRS.perItem * this.fitter.census.printed.length;
    return shares
      .slice(this.brief.pairs < least ? -fewest : 0)
      .map((share) => Math.ceil(Math.max(pairs * share, least)));
  }

  private scaled(fit: Fit): Scaled {
    return new Scaled(fit, anchorsOf(this.fitter.census.items, this.brief.pins), this.usualScale);
  }

  private paidFor(fit: Fit, evidence: Evidence[]): Scaled {
    return this.scaled(this.charges ? asPaid(this.fitter, this.charges, fit, evidence) : fit);
  }

  /** A precision is a share of a typical figure's cost. */
  private async fitMain(): Promise<[Fit, Evidence[]]> {
    const { fitter, brief } = this;
    const { effort } = brief.main.play;
    const last = 'precision' in effort ? SHARES.check[1] : 1;
    const rounds = (): number[] => this.rounds([...SHARES.rounds, last], 2);
    let drawnAt = fitter.printed;
    for (let round = 1; round < rounds().length; round++) {
      const found = await fitter.approach(brief.main, drawnAt, rounds()[round - 1], `prices, round ${round}`);
      if (brief.isUsual) this.pairs = brief.pairs * found.noiseLeft;
      drawnAt = found;
    }
    let evidence = await fitter.gather(brief.main, drawnAt, rounds()[rounds().length - 1], 'prices');
    let fit = await fitter.fit(evidence, drawnAt);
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

  /** Null for what no list had, and for all if the fit means nothing. */
  private pricesOf(fit: Fit, evidence: Evidence[]): (Estimate | null)[] {
    const scaled = isInformative(fit) ? this.paidFor(fit, evidence) : undefined;
    return this.fitter
      .typicalOf(evidence)
      .map((count, item) => (count > 0 && scaled?.isSound ? scaled.of(item) : null));
  }

  /** The prices in each scenario, if there are several. */
  private async priceMissions(fit: Fit, evidence: Evidence[]): Promise<(Estimate | null)[][] | undefined> {
    const { main } = this.brief;
    if (main.play.mix.length === 1) return undefined;
    const fits = await fitMissions(this.fitter, main, [fit, evidence], this.rounds([SHARES.mission])[0]);
    for (const [index, [own]] of fits.entries()) {
      if (isInformative(own)) continue;
      const { name } = main.play.mix[index].scenario;
      this.warnings.push(
        `${quote(name)} has no prices of its own: more points could not be shown to win more battles there.`,
      );
    }
    return fits.map((found) => this.pricesOf(...found));
  }

  private async priceCarried(main: Fit, evidence: Evidence[]): Promise<PriceResult['carried']> {
    const { conditionIn } = this.brief;
    const [pairs] = this.rounds([SHARES.carried]);
    const priceIn = (fit: Fit, item: number): Estimate => this.scaled(fit).of(item);
    return conditionIn && priceCarried(this.fitter, [main, evidence], { conditionIn, pairs, priceIn }, this.warnings);
  }

  /** The prices to suggest; and if they are attacked, how that went, and the battles that the searches took. */
  private async offer(
    fit: Fit,
    evidence: Evidence[],
    flat: FlatPricer,
    numbers?: NumberFitter,
  ): Promise<[Offer, PriceFindings['meta'], number]> {
    const { fitter, brief } = this;
    const offerOf = (found: Fit, seen: Evidence[]): Offer => {
      if (numbers) return numbers.offerOf(seen);
      const scaled = this.paidFor(found, seen);
      if (!scaled.isSound) refuse(WEAK_PIN);
      const fair = found.prices.map((_, item) => scaled.of(item));
      return flat.offerOf(fair, scaled.scale, seen);
    };
    if (!brief.attackPlan) return [offerOf(fit, evidence), undefined, 0];
    const attack = new (await import('./attack.ts')).Attack(fitter, brief.attackPlan, offerOf);
    return [...(await attack.run(fit, evidence)), attack.trials];
  }

  /** If the designer's numbers are to be fitted, lists are from here on drawn at about what they will come to. */
  private async startNumbers(): Promise<NumberFitter | undefined> {
    const { fitter, brief } = this;
    if (!brief.fitPlan) return undefined;
    const { NumberFitter } = await import('./fit/run.ts');
    const numbers = new NumberFitter(await loadTensors(), fitter, brief.fitPlan, brief.step);
    this.fitter = fitter.withCensus(await numbers.approach(brief.main, this.rounds([SHARES.approach])[0]));
    this.fitter.trials = fitter.trials;
    return numbers;
  }

  /** With the pairs of the main fit. */
  async run(): Promise<[PriceFindings, Evidence[]]> {
    const numbers = await this.startNumbers();
    const { fitter, brief, warnings, census } = this;
    const { ruleset } = fitter;
    const [fit, evidence] = await this.fitMain();
    const tangles = this.tanglesOf(evidence);
    const step = brief.step ?? stepFor(census, this.scaled(fit).scale);
    const tensors = await loadTensors();
    const shaped = keptOf(census, brief).map((kept, item) => kept && census.varying.has(census.items.all[item].key));
    if (shaped.includes(true)) this.charges = { tensors, game: ruleset, means: census.printed };
    const flat = new FlatPricer(ruleset, census, brief, step, new Set(tangles.flatMap(({ items }) => items)));
    const [found, attacked, attackTrials] = await this.offer(fit, evidence, flat, numbers);
    const proofPairs = Math.ceil(Math.max(this.pairs * SHARES.imbalance, FEWEST_PAIRS.base));
    const [offer, measured] = await prove(fitter, census, brief.main, found, proofPairs, attacked);
    const typical = fitter.typicalOf(evidence);
    const costAt = (prices: number[]): number => typical.reduce((sum, count, item) => sum + count * prices[item], 0);
    if (numbers) this.usualScale = costAt(offer.suggested) / costAt(fitter.census.printed);
    if (numbers) this.charges = { tensors, game: numbers.gameOf(offer), means: offer.suggested };
    const scaled = this.paidFor(fit, evidence);
    const fair = fit.prices.map((_, item) => scaled.of(item));
    const figure = fitter.census.figure * scaled.scale;
    const costings = flat.costingsOf(fair);
    const checks = await runChecks(
      fitter,
      brief.checks,
      { from: fit, typical, rounds: this.rounds(SHARES.check), pricesOf: (...found) => this.pricesOf(...found) },
      warnings,
    );
    const kinds = checks.map(([check]) => check.kind);
    const missions = await this.priceMissions(fit, evidence);
    const carried = await this.priceCarried(fit, evidence);
    const checked = brief.checks.filter(
      ({ kind, name }) => kind === 'scenario' && checks.some(([check]) => check.kind === kind && check.name === name),
    );
    const scenarios = [brief.main, ...checked].flatMap(({ play }) => play.mix.map(({ scenario }) => scenario));
    const weigher = new RoleWeigher(
      fitter.engine,
      brief.main.play,
      brief.main.field,
      Math.max(FEWEST_PAIRS.roles, brief.pairs * SHARES.roles),
    );
    const roleBalance = await weigher.weighAll(scenarios, warnings);
    const prices = census.items.all.map(({ name, key, kind }, item): Price => {
      const printed = ruleset.priced ? census.printed[item] : null;
      const others = checks.map(([, found]) => found[item]);
      const judged = numbers || movesScale(census, brief.pins) ? null : printed;
      const byMission = missions?.map((found) => found[item]);
      const isJudged = byMission && judged !== null && !tangles.some(({ items }) => items.includes(item));
      const only = isJudged ? onlyWorthItIn(byMission, judged, figure, fair.length * byMission.length) : undefined;
      const judgement = judge(fair[item], judged, others, kinds, figure);
      const shown = (worth: Estimate): Estimate => (kind === 'unit' ? ofUnit(worth) : worth);
      return {
        name,
        kind: kind as Price['kind'],
        printed,
        varies: census.varying.has(key),
        fair: shown(fair[item]),
        suggested: offer.suggested[item],
        kept: offer.kept[item] || undefined,
        unitSize: census.unitSizes[item] > 1 ? census.unitSizes[item] : undefined,
        checks: others.map((other) => other && shown(other)),
        byMission: byMission?.map((other) => other && shown(other)),
        onlyIn: only === undefined ? undefined : brief.main.play.mix[only].scenario.name,
        ...judgement,
        verdict: attacked ? judgement.verdict : verdictAtStep(judgement.verdict, costings[item], found.suggested[item]),
      };
    });
    const separate = fair.filter((_, item) => !tangles.some(({ items }) => items.includes(item)));
    warnings.push(...warnOfPins(census, brief.pins, fair, ruleset.priced));
    const { budget, tolerance } = brief.main.field;
    warnings.push(...warnOfUnaffordable(fitter.census, fit.prices, budget[1] * (1 + tolerance)));
    if (separate.some((each) => halfWidth(each) > ROUGH * Math.max(figure, each.value))) warnings.push(ROUGH_PRICES);
    const findings: PriceFindings = {
      trials: fitter.trials + attackTrials + weigher.trials,
      pairs: evidence.length,
      steepness: fit.steepness,
      step,
      pins: [...brief.pins].map(([item, cost]) => ({ name: census.items.all[item].name, cost })),
      figure,
      budget: middleOf(brief.main.field) * offer.scale,
      prices,
      ...measured,
      roleBalance,
      carried,
      synergies: findSynergies(census, fit, evidence, scaled.scale, shaped),
      counters: findCounters(census, fit, evidence),
      together: tangles.map(({ items, sums }) => ({
        names: items.map((item) => census.items.all[item].name),
        fair: sums ? scaled.of(...items) : undefined,
      })),
      checks: checks.map(([check]) => check),
      meta: attacked,
      fit: numbers?.resultOf(
        offer,
        checks.map(([, , battles]) => battles),
      ),
    };
    return [findings, evidence];
  }
}
