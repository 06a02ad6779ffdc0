import * as z from 'zod';
import { withCommas } from '../base/limits.ts';
import { namesOf } from '../base/names.ts';
import { quote, readAll, refuse, type Source, wholeOf } from '../base/problems.ts';
import type { Force } from '../ruleset/forces/force.ts';
import { faultsOfProfile } from '../ruleset/forces/legality.ts';
import { parseProfile } from '../ruleset/forces/parse.ts';
import type { Profile } from '../ruleset/forces/profile.ts';
import type { Ruleset } from '../ruleset/model.ts';
import { section } from '../ruleset/read/validate.ts';
import { meanOf, steadyRateOver, steadyRatesOf } from '../stats/clusters.ts';
import { type Estimate, exactly, standardErrorOf, thresholdAmong } from '../stats/intervals.ts';
import { randomFrom } from '../stats/random.ts';
import { sum } from '../stats/sums.ts';
import { Armies } from './armies/armies.ts';
import { costOfProfile, NO_COSTS, pointsOf } from './armies/budget.ts';
import { KitArmies } from './armies/kit-armies.ts';
import { type ArmyExample, checkRoomIn, examplesOf, shapesOf } from './armies/match.ts';
import { trialsOf } from './contests.ts';
import { type FieldSummary, fieldShape, readField, summaryOfField, warnOfIllegalLists } from './field/field.ts';
import { Kits } from './field/kits.ts';
import type { PairResult } from './field/pairs.ts';
import { checkDrawable, listsOf, playSets, shapesIn } from './field/rates.ts';
import { type Metric, WIN_RATE } from './metrics.ts';
import { scenarioForLists } from './missions/mix.ts';
import { mayField } from './missions/orders.ts';
import {
  described,
  type Locate,
  listOption,
  mixAsked,
  type Played,
  playedOnTable,
  readMixedPlay,
  severalShape,
} from './options.ts';
import { checkConfined } from './sides.ts';
import { defineStudy, type Header, headerOf } from './study.ts';

const MOST_KITS = 1_000;
const USUAL_TRIALS = 2_000;
/** With many kits the usual trials are cut, down to the fewest, to keep all of them within this. */
const USUAL_TOTAL = 240_000;
const FEWEST_TRIALS = 200;

export interface Kit {
  profile: string;
  /** What it has besides the unit: empty for none. */
  kit: string;
  /** For each figure. Absent if the game has no costs, and then so is `equalPoints`. */
  cost?: number;
  equalPoints?: Estimate;
  equalNumbers: Estimate;
  /** Whether, at equal numbers, no cheaper kit won as much and none of the same cost won more. */
  frontier: boolean;
  /** A kit that costs no more, and is surely stronger at equal numbers. */
  dominatedBy?: string;
  /** Its win rate less the best kit's, on shared dice: at equal points, if the game has costs. */
  behind: Estimate;
  /** `close` is too close to the best to call. */
  standing: 'best' | 'close' | 'behind';
}

export interface LoadoutsResult extends Header<'loadouts'>, Played {
  unit: string;
  field: FieldSummary;
  /** The lists of the field that every kit met. */
  opponents: number;
  /** At equal numbers, every kit has as many figures as the budget would buy at this cost. */
  typicalCost: number;
  armies?: ArmyExample[];
  /** Whether the kits are only those that were named, and not every legal one. */
  named?: boolean;
  /** The best first. */
  kits: Kit[];
}

/** A kit is written as it would follow the unit in a force. */
function readKit(ruleset: Ruleset, base: Profile, source: Source): Profile {
  if (/^\s*none\s*$/i.test(source.text) && !ruleset.gear.has('none')) return base;
  const lead = `${base.name} + `;
  const locate: Source['locate'] = (offset) => source.locate(Math.max(0, offset - lead.length));
  return parseProfile(ruleset, { ...source, text: lead + source.text, locate });
}

/** Nothing, if there are too many. Gear that the list rules allow to no army is not a choice. */
export function legalKits(armies: Armies, base: Profile): Profile[] | undefined {
  const kits = new Kits(armies.ruleset, armies.scenario).all(base, MOST_KITS);
  return armies.faultOf(base) ? kits : kits?.filter((kit) => !armies.faultOf(kit));
}

function readKits(armies: Armies, base: Profile, named: string[], locate: Locate): Profile[] {
  const { ruleset, scenario } = armies;
  const span = wholeOf(locate('unit'));
  if (named.length > MOST_KITS) refuse(`The limit is ${withCommas(MOST_KITS)} kits.`);
  const given = readAll(named, (_, index) => readKit(ruleset, base, locate('kits', index)));
  const kits = named.length > 0 ? [...new Set(given)] : legalKits(armies, base);
  if (!kits)
    refuse(
      `${quote(base.name)} has more than ${withCommas(MOST_KITS)} legal kits. Name the ones to compare, or give it some gear to start from.`,
      span,
    );
  if (kits.length < 2)
    refuse(`There is only one kit for ${quote(base.name)} here. Name at least two, as in \`none shield\`.`, span);
  for (const profile of kits) checkConfined(scenario, profile);
  return kits;
}

function extrasOf(base: Profile, profile: Profile): string {
  const shared = base.name.split(' + ');
  return profile.name
    .split(' + ')
    .filter((part) => !shared.includes(part) || shared.splice(shared.indexOf(part), 1).length === 0)
    .join(' + ');
}

function differenceOf(one: PairResult[], other: PairResult[]): Estimate {
  const theirs = steadyRatesOf(other);
  const gaps = steadyRatesOf(one).map((rate, index) => rate - theirs[index]);
  return one === other ? exactly(0) : meanOf(gaps, 1);
}

const isBelowZero = (difference: Estimate, comparisons: number): boolean =>
  difference.value < -thresholdAmong(comparisons) * standardErrorOf(difference);

/** Allows for the number of kits, since the best of many is partly the luckiest. */
function rank(base: Profile, profiles: Profile[], costs: number[], sets: PairResult[][]): Kit[] {
  const byNumbers = sets.slice(0, profiles.length);
  const byPoints = sets.length > profiles.length ? sets.slice(profiles.length) : undefined;
  const judged = byPoints ?? byNumbers;
  const [strengths, rates] = [byNumbers.map(steadyRateOver), judged.map(steadyRateOver)];
  const totals = judged.map((set) => sum(steadyRatesOf(set)));
  const best = totals.indexOf(Math.max(...totals));
  const kits = profiles.map((profile, index): Kit => {
    const rivals = [...profiles.keys()].filter((other) => {
      const [saving, lead] = [costs[index] - costs[other], strengths[other].value - strengths[index].value];
      return saving >= 0 && lead >= 0 && saving + lead > 0;
    });
    const strongest = rivals.sort((a, b) => strengths[b].value - strengths[a].value)[0];
    const dominated =
      rivals.length > 0 && isBelowZero(differenceOf(byNumbers[index], byNumbers[strongest]), profiles.length - 1);
    const behind = differenceOf(judged[index], judged[best]);
    return {
      profile: profile.name,
      kit: extrasOf(base, profile),
      cost: byPoints && costs[index],
      equalPoints: byPoints && rates[index],
      equalNumbers: strengths[index],
      frontier: rivals.length === 0,
      dominatedBy: dominated ? profiles[strongest].name : undefined,
      behind,
      standing: index === best ? 'best' : isBelowZero(behind, profiles.length - 1) ? 'behind' : 'close',
    };
  });
  return kits.sort(
    (a, b) => b.behind.value - a.behind.value || Number(b.standing === 'best') - Number(a.standing === 'best'),
  );
}

type Asked = { kits?: string[]; scenario?: string[] };

const kitsNamed = (ruleset: Ruleset, asked: Asked, locate: Locate): string[] => {
  const armies = new Armies(ruleset, scenarioForLists(mixAsked(ruleset, asked, locate)));
  return namesOf(readKits(armies, parseProfile(ruleset, locate('unit')), asked.kits ?? [], locate));
};

const METRICS: Metric<LoadoutsResult, Asked>[] = [
  {
    name: 'wins',
    ...WIN_RATE,
    subjects: kitsNamed,
    read: ({ kits }) => kits.map((kit) => [kit.profile, kit.equalPoints ?? kit.equalNumbers]),
  },
  {
    name: 'strength',
    ...WIN_RATE,
    words: 'win rate at equal numbers',
    onRequest: true,
    subjects: kitsNamed,
    read: ({ kits }) => kits.map(({ profile, equalNumbers }) => [profile, equalNumbers]),
  },
];

export const loadouts = defineStudy({
  name: 'loadouts',
  summary: 'which gear is best on a unit, and which is never worth taking?',
  arguments: ['unit', 'kits'],
  examples: ['loadouts javukchari dwarf', 'loadouts javukchari elf none long-bow "crossbow + shield" --precision 1%'],
  schema: section({
    unit: described(z.string(), 'a unit, with any gear that every kit shares'),
    kits: listOption('gear to compare, such as "bow + shield", or none (default: every legal kit)'),
    ...fieldShape,
    ...severalShape,
  }),
  forces: ['unit', 'list'],
  metrics: METRICS,
  prepare(ruleset, options, locate) {
    const base = parseProfile(ruleset, locate('unit'));
    const armies = new Armies(ruleset, readMixedPlay(ruleset, options, locate).scenario);
    const profiles = readKits(armies, base, options.kits ?? [], locate);
    const usual = Math.max(FEWEST_TRIALS, Math.min(USUAL_TRIALS, Math.floor(USUAL_TOTAL / (2 * profiles.length))));
    const given = readMixedPlay(ruleset, options, locate, usual);
    for (const profile of profiles) costOfProfile(ruleset, profile);
    const asked = readField(ruleset, options, locate);
    if (options.field !== undefined) checkRoomIn(armies, given.postings, profiles, asked.budget[1]);
    const troops = new KitArmies(armies, profiles, asked);
    const { field, costs, typicalCost } = troops;
    const play = mayField(given, [...shapesOf(troops.fielded()), ...shapesIn(given, field)]);
    for (const each of [asked, field]) checkDrawable(play, each);
    const warnings = [
      ...(ruleset.priced ? [] : [NO_COSTS]),
      ...profiles.flatMap((profile) => faultsOfProfile(ruleset, profile)),
      ...armies.warnOfIllegal(profiles),
      ...warnOfIllegalLists(ruleset, field),
    ];
    return async (engine): Promise<LoadoutsResult> => {
      const lists = listsOf(play, field);
      const random = randomFrom(play.seed, 1);
      const draw = (): [Force, Force][] => {
        const enemy = lists.next();
        return troops.against(pointsOf(ruleset, enemy), random).map((force) => [force, enemy]);
      };
      const sets = await playSets(engine, play, 0, 'loadouts', draw, { withLuck: true });
      return {
        ...headerOf('loadouts', ruleset, warnings),
        ...playedOnTable(play, trialsOf(sets.flat())),
        unit: base.name,
        field: summaryOfField(ruleset, field),
        opponents: sets[0].length,
        typicalCost,
        armies: examplesOf(troops.fielded(), { least: field.budget[0], most: field.budget[1] }),
        named: (options.kits ?? []).length > 0,
        kits: rank(base, profiles, costs, sets),
      };
    };
  },
});
