/** Draws lists under a formula, plays them, and finds a better formula: again and again, with more battles each time. */

import { groupBy, middleValue } from '../../base/maps.ts';
import { attempt, InputError, problemsOf, quote } from '../../base/problems.ts';
import type { Engine } from '../../engine/batches.ts';
import { countMembers, type Force, membersOf } from '../../ruleset/forces/force.ts';
import { type Profile, profileOf } from '../../ruleset/forces/profile.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { textOfValue } from '../../ruleset/stat-values.ts';
import type { Fitted } from '../../stats/formula/fit.ts';
import { worthsOf } from '../../stats/formula/model.ts';
import { coarsestStep, type Rounded, roundFormula } from '../../stats/formula/rounding.ts';
import { draftFormula, type Found, searchFormulas } from '../../stats/formula/search.ts';
import { type Counts, worthOf } from '../../stats/item-counts.ts';
import { randomFrom } from '../../stats/random.ts';
import { pointsOf, usualBudget } from '../armies/budget.ts';
import { type Condition, type Evidence, PAIR_TRIALS } from '../price/fitter.ts';
import { roundBudget } from '../price/repriced.ts';
import { POINTS_PER_FIGURE } from '../price/scale.ts';
import { STEPS } from '../price/suggest.ts';
import { featuresOf, hasGroups } from './features.ts';
import { type Battle, Kinds } from './kinds.ts';
import { type Inventions, invent, probeOf } from './made-up.ts';
import { printedFormula } from './printed.ts';
import { profilesOf } from './roster.ts';
import { type Costing, costedGame } from './rules-text.ts';
import { conditionIn, listsIn, Sampler, uneven } from './sampler.ts';

/**
 * As shares of all the pairs. The last round has only the roster, which is what will be played: a formula that owes as much to
 * made-up lines prices it worse than a flat list does. Its battles are also the quickest, since they need no new rows.
 */
const ROUNDS = { madeUp: [0.08, 0.15, 0.32], roster: 0.45, fewestPairs: 200 };
const CENSUS_PAIRS = 300;
const PROBE_PAIRS = 30;
const STEPS_IN_CHEAPEST = 8;
const PAIRS_FOR_STEP = 4_000;

export interface Brief {
  main: Condition;
  /** The pairs that the flat prices were fitted to. They have no made-up stat lines. */
  roster: Evidence[];
  /** The names of the units and gear that the field has. */
  prices: string[];
  pins: Costing['pins'];
  /** What the pins multiply flat prices by. It is used if no unit is among them. */
  pinnedScale: number;
  step?: number;
  /** The battles to fit it to. */
  trials: number;
}

/** A formula that is ready to be played. */
export interface Offer {
  fitted: Fitted;
  rounded: Rounded;
  costing: Costing;
  /** Its points, for each printed point or figure. */
  scale: number;
}

export class Finder {
  readonly ruleset: Ruleset;
  readonly kinds: Kinds;
  readonly sampler: Sampler;
  readonly profiles: Profile[];
  /** Those that count as evidence. */
  readonly battles: Battle[] = [];
  /** Some lists at the printed costs, as one, which must cost as much under a formula. */
  private readonly census: { kinds: Counts; points: number };
  private readonly plain: Map<string, number>;
  /** The middling size of the groups of each unit, by its key. A unit that only ever joins others has none. */
  readonly sizes: Map<string, number>;
  private inventions = 0;

  constructor(
    engine: Engine,
    readonly brief: Brief,
    readonly warnings: string[],
  ) {
    const { play, field } = brief.main;
    const { ruleset } = play;
    const names = new Set(brief.prices);
    const parts = [...ruleset.units.values(), ...ruleset.gear.values()].filter(({ name }) => names.has(name));
    const [priced, drawer] = [new Set(parts.map(({ key }) => key)), listsIn(brief.main, 0)];
    const lists: Force[] = [...field.lists, ...Array.from({ length: CENSUS_PAIRS }, () => drawer.pair()).flat()];
    const alike = groupBy(lists.flat(), (group) => membersOf(group)[0].profile.unit);
    this.sizes = new Map(
      alike.map((groups) => [membersOf(groups[0])[0].profile.unit.key, middleValue(groups.map(countMembers))]),
    );
    this.ruleset = ruleset;
    this.profiles = profilesOf(play, lists, priced);
    this.kinds = new Kinds(featuresOf(play, this.profiles, lists), priced, hasGroups(play));
    this.sampler = new Sampler(engine, this.kinds);
    this.census = {
      kinds: this.kinds.kindsIn(this.kinds.entriesIn(lists.map((list) => [list, 1]))),
      points: lists.reduce((sum, list) => sum + pointsOf(ruleset, list), 0),
    };
    const units = [...ruleset.units.values()].filter(({ key }) => priced.has(key));
    this.plain = new Map(units.map((unit) => [unit.name, this.kinds.kindOf(profileOf(ruleset, unit, []))]));
  }

  /** The points of a body, for the pins, or else for an average list to cost what it did; and how that scales a budget. */
  scaleOf(fitted: Fitted): { body: number; scale: number } {
    const { ruleset, census, brief } = this;
    const { kinds } = worthsOf(fitted, this.kinds.evidenceOf());
    const asPrinted = census.points / worthOf(census.kinds, kinds);
    const usual = brief.pins.length > 0 ? brief.pinnedScale : ruleset.priced ? 1 : POINTS_PER_FIGURE;
    const units = brief.pins.filter(({ name }) => this.plain.has(name));
    if (units.length === 0) return { body: usual * asPrinted, scale: usual };
    const worth = units.reduce((sum, { name }) => sum + kinds[this.plain.get(name) as number], 0);
    const body = units.reduce((sum, { cost }) => sum + cost, 0) / worth;
    return { body, scale: body / asPrinted };
  }

  /** A draft is only to draw lists by. The designer's step may be too coarse for that. */
  offerOf(fitted: Fitted, isDraft = false): Offer {
    const { ruleset, brief, kinds } = this;
    const { body, scale } = this.scaleOf(fitted);
    const worths = worthsOf(fitted, kinds.evidenceOf()).kinds;
    const cheapest = body * Math.min(...[...this.plain.values()].map((kind) => worths[kind]));
    const rounded = roundFormula(fitted, kinds.features, body);
    const steps = [STEPS[0], ...STEPS.filter((step) => step <= cheapest / STEPS_IN_CHEAPEST)];
    const step = isDraft
      ? STEPS[0]
      : (brief.step ?? coarsestStep(rounded, kinds.evidenceOf(this.battles.slice(-PAIRS_FOR_STEP)), steps));
    const formula = printedFormula(ruleset, kinds.features, rounded, step);
    const usual = attempt([], () => usualBudget(ruleset));
    const budget = scale === 1 || usual === undefined ? undefined : roundBudget(scale * usual);
    return { fitted, rounded, scale, costing: { formula, prices: brief.prices, pins: brief.pins, budget } };
  }

  conditionOf({ costing, scale }: Offer, made?: Inventions): Condition {
    // A made-up line must pay for its stats, even on a pinned unit.
    const game = costedGame(this.ruleset, made ? { ...costing, pins: [] } : costing, made?.gear);
    return conditionIn(this.brief.main, game, scale, made);
  }

  search(): Found {
    return searchFormulas(this.kinds.evidenceOf(this.battles));
  }

  /** Closes each value outside the roster that the rules can't take, as past the end of a table. */
  private async closeUnplayable(offer: Offer): Promise<void> {
    for (const feature of this.kinds.features) {
      for (const value of [...feature.open].filter((each) => !feature.known.has(each))) {
        try {
          const condition = this.conditionOf(offer, probeOf(this.ruleset, feature, value));
          await this.sampler.play(condition, uneven, PROBE_PAIRS, 2, 'made-up stats');
        } catch (error) {
          feature.open.delete(value);
          const subject = `${quote(feature.name)} ${textOfValue(value)}`;
          this.warnings.push(`The formula's cost for ${subject} is a guess. ${problemsOf(error)[0].message}`);
        }
      }
    }
  }

  private async playMadeUp(offer: Offer, pairs: number, label: string): Promise<Battle[]> {
    const { features } = this.kinds;
    const play = (): Promise<Battle[]> => {
      const random = randomFrom(this.brief.main.play.seed, 0, ++this.inventions);
      const made = invent(this.ruleset, features, this.profiles, random);
      return this.sampler.play(this.conditionOf(offer, made), uneven, pairs, PAIR_TRIALS, label);
    };
    const remedies = [
      () => this.closeUnplayable(offer),
      async (error: unknown) => {
        for (const { open } of features) open.clear();
        const subject = 'Made-up stat lines could not be played, so the formula is sound only for the roster.';
        this.warnings.push(`${subject} ${problemsOf(error)[0].message}`);
      },
    ];
    for (const remedy of remedies) {
      try {
        return await play();
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        await remedy(error);
      }
    }
    return play();
  }

  async settle(): Promise<Found> {
    const { brief, kinds } = this;
    const pairsOf = (share: number): number =>
      Math.ceil(Math.max((share * brief.trials) / PAIR_TRIALS, ROUNDS.fewestPairs));
    for (const pair of brief.roster) this.battles.push(kinds.battleOf(pair, pair.forces));
    let draft: Offer | undefined;
    for (const [round, share] of ROUNDS.madeUp.entries()) {
      draft = this.offerOf(draftFormula(kinds.evidenceOf(this.battles), draft?.fitted), true);
      for (const battle of await this.playMadeUp(draft, pairsOf(share), `formula, round ${round + 1}`))
        this.battles.push(battle);
    }
    const [roster, label] = [this.conditionOf(draft as Offer), `formula, round ${ROUNDS.madeUp.length + 1}`];
    for (const battle of await this.sampler.play(roster, uneven, pairsOf(ROUNDS.roster), PAIR_TRIALS, label))
      this.battles.push(battle);
    return this.search();
  }
}
