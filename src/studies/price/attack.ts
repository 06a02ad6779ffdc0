/** Lets the list search attack the suggested prices, adds what it finds to the evidence, and prices again. */

import { sourceOf } from '../../base/problems.ts';
import type { Engine } from '../../engine/batches.ts';
import { type Force, fightersOf, textOfForce } from '../../ruleset/forces/force.ts';
import { parseForce } from '../../ruleset/forces/parse.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import type { Estimate } from '../../stats/intervals.ts';
import type { Fit } from '../../stats/price-model.ts';
import { pick } from '../field/kits.ts';
import { listsOf } from '../field/rates.ts';
import { Arena } from '../meta/arena.ts';
import { Builder } from '../meta/builder.ts';
import { FinalRates } from '../meta/final-rates.ts';
import { type Equilibrium, LONG_PLAY_OFF, Metagame } from '../meta/metagame.ts';
import type { Plan } from '../meta/plan.ts';
import type { Worth } from '../meta/proposals.ts';
import type { Tested } from '../meta/rivals.ts';
import { explore } from '../meta/run.ts';
import type { Entry } from '../meta/shop.ts';
import { winRateOf } from '../verdicts.ts';
import type { Evidence, PriceFitter } from './fitter.ts';
import { listOfOffer, type Offer } from './offer.ts';
import { repriced, roundBudget } from './repriced.ts';
import type { PriceAttack, Standing } from './result.ts';

const ROUNDS = 4;
/** Searches with fewer trials than this find too little to be worth more than one round. */
const FEWEST_TRIALS_FOR_ROUNDS = 20;
/** And with fewer than this, they miss too much to say which prices are harder to break. */
const FEWEST_TRIALS_TO_COMPARE = 100;
/** Each round adds this share of the pairs that the first fit had, so the field and the search end with an equal say. */
const SHARE = 1 / ROUNDS;
/** In these pairs, the list that was found meets one found in any round so far, and in the others, the field. */
const AMONG_THEMSELVES = 0.2;

/** Plans a search of a game, at a budget. */
type Planner = (ruleset: Ruleset, budget: number) => Plan;

export interface AttackPlan {
  engine: Engine;
  /** At the printed costs. */
  plan: Plan;
  planner: Planner;
  pinned: boolean;
}

const exceeds = (a: Estimate, b: Estimate): boolean =>
  a.value - b.value > Math.hypot(a.value - a.low, b.high - b.value);

/** The attacks' lists at some prices, the strongest first, and what that one wins against the field. */
interface WorstCase {
  lists: Entry[];
  win: number;
}

export class Attack {
  /** The battles that the fitter didn't play. */
  trials = 0;
  private rounds = 0;
  private readonly found: Force[] = [];

  constructor(
    private readonly fitter: PriceFitter,
    private readonly attackPlan: AttackPlan,
    private readonly offerOf: (fit: Fit, evidence: Evidence[]) => Offer,
  ) {}

  private planOf(offer: Offer): Plan {
    const { scale } = offer;
    const { ruleset, census } = this.fitter;
    const { plan, planner, pinned } = this.attackPlan;
    const budget = scale === 1 ? plan.shop.budget : roundBudget(plan.shop.budget * scale);
    return planner(repriced(ruleset, { ...listOfOffer(census, offer), budget, pinned }), budget);
  }

  /** The earlier attacks' lists, made to fit the budget at these prices. */
  private refitted({ shop, sides }: Plan, { random }: Arena): Entry[] {
    return this.found.flatMap((list) => {
      const force = parseForce(shop.ruleset, sourceOf('force', textOfForce(list)));
      const side = sides.find(({ faction }) => force.flat().every(({ profile }) => shop.isOf(profile, faction.name)));
      return (side && new Builder(shop, side.faction, random).finish(force)) ?? [];
    });
  }

  /** Finds the strongest lists at these prices, and pairs them with others to be played. */
  private async attackRound(plan: Plan, worth: Worth, count: number): Promise<[Force, Force][]> {
    const arena = new Arena(this.attackPlan.engine, plan, ++this.rounds);
    const { random } = arena;
    const [metagame, field] = [new Metagame(arena, plan, worth), arena.fieldOf(plan.field)];
    const strongest = await metagame.search(field, `attack ${this.rounds}`, this.refitted(plan, arena));
    const ranked = await metagame.rank(strongest.flat(), field);
    this.trials += arena.trials;
    this.found.push(...ranked.map(({ force }) => force));
    // What the field never has has no price to move.
    const isPriced = (force: Force): boolean =>
      force.flat().every(({ profile }) => !this.fitter.census.items.of(profile).includes(-1));
    const [fresh, all] = [ranked.map(({ force }) => force), this.found].map((some) =>
      some.map(fightersOf).filter(isPriced),
    );
    const lists = listsOf(arena.play, plan.field);
    return Array.from({ length: fresh.length > 0 ? count : 0 }, (): [Force, Force] => [
      fresh[Math.floor(random() ** 2 * fresh.length)],
      random() < AMONG_THEMSELVES ? pick(all, random) : lists.next(),
    ]).filter(([, other]) => isPriced(other));
  }

  /** Every offer is judged on the same dice. */
  private async worstCase(plan: Plan, worth: Worth): Promise<WorstCase> {
    const arena = new Arena(this.attackPlan.engine, plan, this.rounds + 1);
    const field = arena.fieldOf(plan.field);
    const entries = [...this.refitted(plan, arena), plan.sides[0].lists[0]];
    const lists = await new Metagame(arena, plan, worth).rank(entries, field, LONG_PLAY_OFF);
    const [tally] = await arena.playOut([lists[0]], field(plan.trials), plan.trials, 'choosing prices');
    this.trials += arena.trials;
    return { lists, win: winRateOf(tally).value };
  }

  private async standingOf(plan: Plan, worth: Worth, { lists }: WorstCase): Promise<Standing> {
    const { arena, leader, grown } = await explore(this.attackPlan.engine, plan, worth, lists);
    const { mix, settled, usage } = grown as Equilibrium & Tested;
    const finalRates = new FinalRates(arena, plan);
    const best = await finalRates.againstField(leader);
    this.trials += arena.trials;
    return {
      budget: plan.shop.budget,
      best,
      equilibrium: mix.map(({ text, share }) => ({ force: text, share })),
      usage,
      settled,
    };
  }

  /**
   * The prices that stood up best are kept. The two searches that are reported have the same effort, seed and hints, and
   * both start from every list that the attacks found.
   */
  async run(first: Fit, ofField: Evidence[]): Promise<[Offer, PriceAttack]> {
    const { fitter, attackPlan } = this;
    const { all } = fitter.census.items;
    const worth: Worth = new Map(all.map(({ key }, item) => [key, first.prices[item]]));
    const typical = fitter.typicalOf(ofField);
    const plain = this.offerOf(first, ofField);
    let [fit, evidence] = [first, ofField];
    const offers = new Map<string, { offer: Offer; plan: Plan }>();
    for (let round = 0; ; round++) {
      const offer = this.offerOf(fit, evidence);
      const plan = this.planOf(offer);
      offers.set([...offer.suggested, ...offer.set].join(), { offer, plan });
      const pairs = await this.attackRound(plan, worth, Math.ceil(SHARE * ofField.length));
      if (round === (attackPlan.plan.trials < FEWEST_TRIALS_FOR_ROUNDS ? 1 : ROUNDS)) break;
      const play = { ...attackPlan.plan.play, ruleset: plan.play.ruleset };
      evidence = evidence.concat(await fitter.observe(play, pairs, `prices, attack ${this.rounds}`));
      fit = await fitter.fit(evidence, fit, typical);
    }
    const judged: ({ offer: Offer; plan: Plan } & WorstCase)[] = [];
    for (const each of offers.values()) judged.push({ ...each, ...(await this.worstCase(each.plan, worth)) });
    const { offer, plan, ...worst } = judged.reduce((least, each) => (each.win <= least.win ? each : least));
    const before = await this.standingOf(attackPlan.plan, worth, await this.worstCase(attackPlan.plan, worth));
    const after = await this.standingOf(plan, worth, worst);
    const brief = Math.min(attackPlan.plan.trials, plan.trials) < FEWEST_TRIALS_TO_COMPARE;
    const [was, now] = [before.best.winAtBudget, after.best.winAtBudget];
    const moved = all
      .map(({ name }, item) => ({ name, from: plain.suggested[item], to: offer.suggested[item] }))
      .filter(({ from, to }) => from !== to);
    const [better, worse] = [!brief && exceeds(was, now), !brief && exceeds(now, was)];
    return [offer, { before, after, better, worse, brief, moved }];
  }
}
