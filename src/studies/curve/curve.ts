import type * as z from 'zod';
import { nameKey, namesOf } from '../../base/names.ts';
import { readAll, refuse } from '../../base/problems.ts';
import type { Engine } from '../../engine/batches.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { section } from '../../ruleset/read/validate.ts';
import { bestCrossing, type CurvePoint, roughCrossing } from '../../stats/break-even.ts';
import { type Estimate, exactly } from '../../stats/intervals.ts';
import { Armies } from '../armies/armies.ts';
import { type Band, bandOf, costOfProfile, NO_COSTS, usualBudget } from '../armies/budget.ts';
import {
  type ArmyExample,
  atPrintedCosts,
  checkRoomIn,
  equalPoints,
  examplesOf,
  fieldedIn,
  shapesOf,
} from '../armies/match.ts';
import { profilesNamed, readProfiles } from '../armies/profiles.ts';
import { playContests, trialsOf, type Variant } from '../contests.ts';
import { fieldShape, readField } from '../field/field.ts';
import { shapesIn } from '../field/rates.ts';
import { budgetOption } from '../matrix.ts';
import type { Metric } from '../metrics.ts';
import { mayField } from '../missions/orders.ts';
import {
  type Locate,
  listOption,
  type Play,
  type Played,
  type PlayOptions,
  playedOnTable,
  readKinds,
  readMixedPlay,
  severalShape,
  sourcesOf,
  textOption,
} from '../options.ts';
import { defineStudy, type Header, headerOf, type Run } from '../study.ts';
import { winRateOf } from '../verdicts.ts';
import { type Efficiency, efficienciesOf } from './efficiency.ts';
import { type Handicap, playHandicap, RATIOS } from './handicap.ts';

const USUAL_TRIALS = 3_000;
/** With more curves than this, each has fewer trials, down to the fewest. They are also played this many at a time. */
const USUAL_CURVES = 12;
const FEWEST_TRIALS = 400;
/** Costs are tried as multiples of the printed one: these first, then further out if a half is not yet crossed. */
const SCALES = [0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.25, 1.4, 1.6];
const KINDS = ['cost', 'ratio', 'efficiency'];
/** A point of the ratio curve is quoted, and is of many lists, so it has more trials than another point of an outline. */
const RATIO_OUTLINE = { times: 2, fewest: 200 };
const WIDER = 1.3;
const WIDEST = 8;
/** Around the rough crossing, for the final fit. */
const NEAR_CROSSING = [0.95, 0.975, 1.025, 1.05];

export interface Curve {
  profile: string;
  /** Its printed cost, or 1 in a game with no costs. */
  printed: number;
  /** Only if it met just some of the opponents: those whose armies are filled out as its own is. */
  against?: string[];
  /** By rising cost. `win` is its win rate at equal points if it cost that much. */
  points: CurvePoint[];
  /** The cost at which it wins half. Null if that was not found among the costs tried. */
  breakEven: Estimate | null;
}

export interface CurveResult extends Header<'curve'>, Played {
  budget: Band;
  /** It meets each of these equally often, at their printed costs. */
  against: string[];
  armies?: ArmyExample[];
  /** Empty or absent, if `show` leaves them out. */
  curves: Curve[];
  handicap?: Handicap;
  efficiency?: Efficiency[];
}

interface Probe {
  curve: number;
  scale: number;
}

class Curves {
  trials = 0;
  readonly curves: Curve[];
  private readonly opponents: Profile[][];

  constructor(
    private readonly armies: Armies,
    private readonly play: Play,
    private readonly profiles: Profile[],
    opponents: Profile[],
    private readonly budget: Band,
    public streams: number,
  ) {
    this.opponents = profiles.map((profile) => armies.judgesOf(profile, opponents));
    this.curves = profiles.map((profile, curve) => ({
      profile: profile.name,
      printed: costOfProfile(armies.ruleset, profile),
      against: this.opponents[curve].length < opponents.length ? namesOf(this.opponents[curve]) : undefined,
      points: [],
      breakEven: null,
    }));
  }

  /** None, unless at that cost it can be matched with every opponent. */
  variantsOf({ curve, scale }: Probe): Variant[] {
    const own = this.profiles[curve];
    const each = this.opponents[curve].map((other) =>
      equalPoints(this.armies, [own, other], this.budget, scale, this.play.postings),
    );
    return each.every((variants) => variants.length > 0) ? each.flat() : [];
  }

  /** Adds a point for each probe that can be played, and gives the new points of each curve. */
  async probe(engine: Engine, play: Play, wanted: Probe[]): Promise<CurvePoint[][]> {
    const probes = wanted.flatMap((probe) => {
      const variants = this.variantsOf(probe);
      return variants.length > 0 ? { ...probe, variants, stream: this.streams++ } : [];
    });
    const tallies = await playContests(engine, play, probes, 'curves');
    this.trials += trialsOf(tallies);
    const added: CurvePoint[][] = this.curves.map(() => []);
    for (const [index, { curve, scale }] of probes.entries()) {
      const cost = Number((this.curves[curve].printed * scale).toPrecision(12));
      added[curve].push({ cost, win: winRateOf(tallies[index]) });
    }
    for (const [index, curve] of this.curves.entries())
      curve.points = [...curve.points, ...added[index]].sort((a, b) => a.cost - b.cost);
    return added;
  }

  /** One step further out, for each curve that has not crossed a half. */
  wider(): Probe[] {
    return this.curves.flatMap(({ points, printed }, curve) => {
      if (roughCrossing(points) !== undefined) return [];
      const [cheapest, dearest] = [points[0], points[points.length - 1]];
      const scale = (dearest.win.value >= 0.5 ? dearest.cost * WIDER : cheapest.cost / WIDER) / printed;
      // Past this, it would field one figure at every budget, and its cost would no longer matter.
      const sensible = scale * printed < this.budget.least && scale <= WIDEST && scale >= 1 / WIDEST;
      return sensible && this.variantsOf({ curve, scale }).length > 0 ? [{ curve, scale }] : [];
    });
  }

  /** `rough` has the effort for the points that look for each crossing. */
  async run(engine: Engine, rough: Play): Promise<void> {
    const usual = this.curves.flatMap((_, curve) => SCALES.map((scale) => ({ curve, scale })));
    for (let probes = usual; probes.length > 0; probes = this.wider()) await this.probe(engine, rough, probes);
    const crossings = this.curves.map(({ points }) => roughCrossing(points));
    const near = crossings.flatMap((cost, curve) =>
      cost === undefined
        ? []
        : NEAR_CROSSING.map((share) => ({ curve, scale: (cost * share) / this.curves[curve].printed })),
    );
    const added = await this.probe(engine, this.play, near);
    for (const [index, curve] of this.curves.entries()) {
      if (crossings[index] !== undefined) curve.breakEven = bestCrossing(added[index], curve.points) ?? null;
    }
  }
}

const shows =
  (kind: string) =>
  (_: Ruleset, { show }: { show?: string }): boolean =>
    show === undefined || show.split(',').some((word) => nameKey(word) === kind);

const METRICS: Metric<CurveResult, PlayOptions & { show?: string }>[] = [
  {
    name: 'break-even',
    words: 'break-even cost',
    gains: true,
    applies: shows('cost'),
    subjects: profilesNamed,
    read: ({ curves }) => curves.map(({ profile, breakEven }) => [profile, breakEven]),
  },
  {
    name: 'ratio',
    words: 'win rate at a points ratio',
    share: true,
    applies: shows('ratio'),
    subjects: () => RATIOS.map(String),
    read: ({ handicap }) => handicap?.points.map(({ ratio, win }) => [String(ratio), win]) ?? [],
  },
  {
    name: 'efficiency',
    words: 'best efficiency',
    gains: true,
    applies: shows('efficiency'),
    subjects(ruleset, options, locate) {
      const targets = profilesNamed(ruleset, options, locate, 'against');
      return profilesNamed(ruleset, options, locate).flatMap((a) => targets.map((name) => `${a} against ${name}`));
    },
    read: ({ efficiency = [] }) =>
      efficiency.map(({ profile, target, ranges }) => [
        `${profile} against ${target}`,
        exactly(Math.max(0, ...ranges.map(({ perPoint }) => perPoint))),
      ]),
  },
];

const schema = section({
  profiles: listOption("units with their gear (default: the game's units)"),
  against: listOption("an opponent's profile; repeat it for more (default: the game's units)", 'PROFILE'),
  budget: budgetOption,
  show: textOption(`which curves: ${KINDS.join(', ')} (default: all)`, 'KINDS'),
  ...fieldShape,
  ...severalShape,
});

/** If it is given, `outline` is the trials for each point that only draws a curve, and is not used to find where it breaks even. */
export function prepareCurve(
  ruleset: Ruleset,
  options: z.output<typeof schema>,
  locate: Locate,
  outline?: number,
): Run<CurveResult> {
  const rough = (play: Play, { times, fewest } = { times: 1, fewest: 1 }): Play =>
    outline === undefined ? play : { ...play, effort: { trials: Math.max(fewest, times * outline) } };
  const warnings = ruleset.priced ? [] : [NO_COSTS, 'A cost here is in enemy figures: at 2, one is set against two.'];
  const given = readMixedPlay(ruleset, options, locate, USUAL_TRIALS);
  const armies = new Armies(ruleset, given.scenario);
  const kinds = readKinds(options.show, KINDS, () => locate('show'));
  // The ratio is of lists from the field, so a roster of any size can have it.
  const hasProfiles = kinds.some((kind) => kind !== 'ratio');
  const [profiles, opponents] = readAll(['profiles', 'against'] as const, (option) =>
    hasProfiles || options[option]?.length
      ? readProfiles(armies, option, sourcesOf({ options, locate }, option), warnings)
      : [],
  );
  const usual = Math.floor((USUAL_TRIALS * USUAL_CURVES) / Math.max(USUAL_CURVES, profiles.length));
  const play = readMixedPlay(ruleset, options, locate, Math.max(FEWEST_TRIALS, usual));
  const played = hasProfiles ? [...profiles, ...opponents] : undefined;
  const budget = bandOf(ruleset, options.budget ?? usualBudget(ruleset, played));
  if (!kinds.includes('ratio') && (options.field ?? options.list) !== undefined)
    refuse('`field` and `list` are only for the `ratio` curve.');
  const field = readField(ruleset, options, locate, options.budget ? [budget.least, budget.most] : undefined);
  const costed = kinds.includes('cost') ? profiles : [];
  if (options.budget !== undefined && costed.length > 0)
    checkRoomIn(armies, play.postings, [...costed, ...opponents], budget.most);
  // At its printed cost, at least, every profile must meet every opponent that it is judged against.
  const fielded = costed.flatMap((profile) =>
    armies
      .judgesOf(profile, opponents)
      .flatMap((other) => fieldedIn([profile, other], atPrintedCosts(armies, [profile, other], budget, play.postings))),
  );
  const ofCosts = mayField(play, shapesOf(fielded));
  return async (engine): Promise<CurveResult> => {
    const curves: Curve[] = [];
    let [costTrials, streams] = [0, 0];
    for (let first = 0; first < costed.length; first += USUAL_CURVES) {
      const work = new Curves(armies, ofCosts, costed.slice(first, first + USUAL_CURVES), opponents, budget, streams);
      await work.run(engine, rough(ofCosts));
      curves.push(...work.curves);
      [costTrials, streams] = [costTrials + work.trials, work.streams];
    }
    const [handicap, trials] = kinds.includes('ratio')
      ? await playHandicap(engine, rough(mayField(given, shapesIn(given, field)), RATIO_OUTLINE), field, warnings)
      : [undefined, 0];
    const efficiency = kinds.includes('efficiency') ? efficienciesOf(play, profiles, opponents, warnings) : undefined;
    return {
      ...headerOf('curve', ruleset, warnings),
      ...playedOnTable(play, costTrials + trials),
      budget,
      against: namesOf(opponents),
      armies: examplesOf(fielded, budget),
      curves,
      handicap,
      efficiency,
    };
  };
}

export const curve = defineStudy({
  name: 'curve',
  summary: "what do points buy? Win rate by a profile's cost and by the points ratio, and points removed by range",
  arguments: ['profiles'],
  examples: [
    'curve javukchari "elf + long-bow"',
    'curve javukchari dwarf "dwarf + shield" --against "orc + shield" --budget 60',
    'curve javukchari "man + sling" "man + crossbow" --show efficiency',
  ],
  schema,
  forces: ['profiles', 'against', 'list'],
  metrics: METRICS,
  prepare: (ruleset, options, locate) => prepareCurve(ruleset, options, locate),
});
