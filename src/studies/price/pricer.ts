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
import { RoleWeigher } from '../missions/roles.ts';
import { type Played, playedAs } from '../options.ts';
import type { Header } from '../study.ts';
import { twoAtATime } from '../two-at-a-time.ts';
import type { AttackPlan, Offer } from './attack.ts';
import { type Check, judge } from './checks.ts';
import { type Condition, type Evidence, isInformative, type PriceFitter } from './fitter.ts';
import { findCounters, findSynergies } from './interactions.ts';
import { fitMissions, onlyWorthItIn } from './missions.ts';
import { NO_STEEPNESS, type Price, type PriceCheck, type PriceResult } from './result.ts';
import { anchorsOf, movesScale, type Pins, POINTS_PER_FIGURE, Scaled, stepFor, suggest, warnOfPins } from './scale.ts';
import { priceSteps } from './stat-steps.ts';

/**
 * Each as a share of the pairs in the main fit. The rounds before it grow, since the noise of the last of them moves the
 * prices at which the main fit's lists are drawn, and its intervals don't allow for that.
 */
const SHARES = {
  rounds: [0.05, 0.15, 0.45],
  check: [0.04, 0.2],
  stats: [0.08, 0.5],
  imbalance: 0.1,
  roles: 0.1,
  mission: 0.2,
};
/** With fewer, a sandwich interval is too narrow. */
const FEWEST_PAIRS = { base: 100, perItem: 10, roles: 200 };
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

/** Where a role always starts, the first turn can't be told from the rest of that role's lot. */
function firstPlayerOf(evidence: Evidence[]): Pick<PriceResult, 'firstPlayer' | 'firstByRole'> {
  const byChance = evidence.filter(({ parts }) => !parts?.[0].posting.scenario.roles?.some(({ first }) => first));
  const pairs = byChance.length > 0 ? byChance : evidence;
  const samples = pairs.map(({ trials, opener, draws }) => ({ trials, score: opener, squares: opener - draws / 4 }));
  return { firstPlayer: rateOver(samples), firstByRole: byChance.length === 0 || undefined };
}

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
  }: Offer): Promise<Pick<PriceResult, 'imbalance' | 'firstPlayer' | 'firstByRole' | 'draws'>> {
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
      ...firstPlayerOf(after),
      draws: after.reduce((sum, { draws }) => sum + draws, 0) / (pairs * IMBALANCE_TRIALS),
    };
  }

  /** Null for what no list had, and for all if the fit means nothing. */
  private pricesOf(fit: Fit, evidence: Evidence[]): (Estimate | null)[] {
    const scaled = this.scaled(fit);
    const isSound = isInformative(fit) && scaled.isSound;
    return this.fitter.typicalOf(evidence).map((count, item) => (count > 0 && isSound ? scaled.of(item) : null));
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

  /** One that can't be played, as when its lists don't fit the table, is left out with a warning. */
  private async runCheck(fitter: PriceFitter, check: Check, main: Fit, typical: number[]): Promise<Checked> {
    const { kind, name, field, play } = check;
    const subject = `The check with ${kind} ${quote(name)}`;
    try {
      const [fit, evidence] = await fitter.settle(check, main, this.rounds(SHARES.check), `${kind} ${name}`, typical);
      const { scenario, tactics } = playedAs(play, 0);
      const summary = { field: summaryOfField(fitter.ruleset, field), scenario, tactics };
      const prices = this.pricesOf(fit, evidence);
      const { trials } = fitter;
      return {
        trials,
        found: [{ kind, name, ...summary, trials, ...firstPlayerOf(evidence) }, prices],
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
    const missions = await this.priceMissions(fit, evidence);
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
      const judged = movesScale(census, brief.pins) ? null : printed;
      const byMission = missions?.map((found) => found[item]);
      const isJudged = byMission && judged !== null && !tangles.some(({ items }) => items.includes(item));
      const only = isJudged ? onlyWorthItIn(byMission, judged, figure, fair.length * byMission.length) : undefined;
      return {
        name,
        kind: kind as Price['kind'],
        printed,
        varies: census.varying.has(key),
        fair: fair[item],
        suggested: offer.suggested[item],
        checks: others,
        byMission,
        onlyIn: only === undefined ? undefined : brief.main.play.mix[only].scenario.name,
        ...judge(fair[item], judged, others, kinds, figure),
      };
    });
    const separate = fair.filter((_, item) => !tangles.some(({ items }) => items.includes(item)));
    warnings.push(...warnOfPins(census, brief.pins, fair, ruleset.priced));
    if (separate.some((each) => halfWidth(each) > ROUGH * Math.max(figure, each.value)))
      warnings.push('Some of these prices are rough. Ask for more `trials`, or a `precision`.');
    return {
      trials: fitter.trials + (steps?.trials ?? 0) + attackTrials + weigher.trials,
      pairs: evidence.length,
      steepness: fit.steepness,
      step,
      pins: [...brief.pins].map(([item, cost]) => ({ name: census.items.all[item].name, cost })),
      figure,
      budget: middleOf(brief.main.field) * offer.scale,
      prices,
      ...measured,
      roleBalance,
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
