/** Which role of a scenario is favoured, and what share of points would make it even. At the printed costs. */
import { attempt, quote } from '../../base/problems.ts';
import type { Engine } from '../../engine/batches.ts';
import type { Force } from '../../ruleset/forces/force.ts';
import type { Role, Scenario } from '../../ruleset/model.ts';
import { bestCrossing, type CurvePoint, roughCrossing } from '../../stats/break-even.ts';
import { rateOver } from '../../stats/clusters.ts';
import type { Estimate } from '../../stats/intervals.ts';
import { noiseOfSum, traced } from '../../stats/noise.ts';
import { randomFrom } from '../../stats/random.ts';
import type { Field } from '../field/field.ts';
import { Lists, printedPricing } from '../field/lists.ts';
import { diceFor, playPairs } from '../field/pairs.ts';
import type { Play } from '../options.ts';
import { alone, withRoomOf } from './mix.ts';

const PAIR_TRIALS = 2;
/** The first role's points go up or down by this at each step, and at most so many times, until the other is ahead. */
const STEP = { by: 1.3, most: 6 };
/** Around the rough crossing, for the final fit. */
const NEAR_CROSSING = [0.85, 0.93, 1.075, 1.175];
/** A step has this share of the pairs that a stated figure has. */
const STEP_SHARE = 0.5;
/** So many pairs must be drawn without a failure before a share of points is taken to be possible. */
const PROBES = 20;
/** Past every stage that a fit of prices could reach. */
const FIRST_STAGE = 2_000;

export interface RoleBalance {
  scenario: string;
  /** `points` is each one's share of the budget. */
  roles: { name: string; points: number }[];
  /** The first role's win rate, between two lists of the field. A draw counts as half. */
  win: Estimate;
  /** The share of the budget at which the first role wins half, if the other keeps its own. Null if none was found. */
  even: Estimate | null;
  /** The first role's win rate at each share that was tried, from the least. */
  tried: { points: number; win: Estimate }[];
}

const complementOf = (rate: Estimate): Estimate =>
  traced({ value: 1 - rate.value, low: 1 - rate.high, high: 1 - rate.low }, noiseOfSum([[-1, rate]]));

export class RoleWeigher {
  /** All the battles played so far. */
  trials = 0;
  private stage = FIRST_STAGE;

  /** `pairs` of lists are played for each figure that is stated. */
  constructor(
    private readonly engine: Engine,
    private readonly play: Play,
    private readonly field: Field,
    private readonly pairs: number,
  ) {}

  /** Each list is drawn at its own role's points, to fit its own zone. */
  private drawing(scenario: Scenario, points: number[], stage: number): () => [Force, Force] {
    const { ruleset, seed } = this.play;
    const [first, second] = [0, 1].map((side) => {
      const [pricing, random] = [printedPricing(ruleset), randomFrom(seed, stage, side)];
      return new Lists({ ruleset, scenario: withRoomOf(scenario, side), field: this.field, pricing, random });
    });
    return () =>
      first.insist((budget): [Force, Force] | undefined => {
        const a = first.draw(budget * points[0]);
        const b = a && second.draw(budget * points[1]);
        return a && b && [a, b];
      });
  }

  /** Nothing, if the first role can't have so many points, or so few. The rate is the second role's, which falls as they rise. */
  private async probe(scenario: Scenario, cost: number, share: number): Promise<CurvePoint | undefined> {
    const [points, stage] = [[cost, (scenario.roles as Role[])[1].points], this.stage++];
    if (!attempt([], () => Array.from({ length: PROBES }, this.drawing(scenario, points, 0)))) return undefined;
    const [draw, count] = [this.drawing(scenario, points, stage), Math.ceil(share * this.pairs)];
    const pairs = attempt([], () =>
      Array.from({ length: count }, (_, pair) => ({ forces: draw(), dice: diceFor(stage, pair) })),
    );
    if (!pairs) return undefined;
    const play = { ...this.play, mix: alone(scenario), scenario, postings: [{ scenario, side: 0, share: 1 }] };
    const results = await playPairs(
      this.engine,
      play,
      count,
      (pair) => pairs[pair],
      PAIR_TRIALS,
      `roles in ${scenario.name}`,
    );
    this.trials += count * PAIR_TRIALS;
    return { cost, win: complementOf(rateOver(results)) };
  }

  /** Nothing, if lists can't be drawn at its roles' own points. */
  private async weigh(scenario: Scenario): Promise<RoleBalance | undefined> {
    const roles = scenario.roles as Role[];
    // Each scenario starts at the same stage, so that one more in the mix changes nothing in the others.
    this.stage = FIRST_STAGE;
    const own = await this.probe(scenario, roles[0].points, 1);
    if (!own) return undefined;
    const tried = [own];
    const crossing = (): number | undefined => roughCrossing(tried.sort((a, b) => a.cost - b.cost));
    const by = own.win.value >= 0.5 ? STEP.by : 1 / STEP.by;
    for (let step = 1; step <= STEP.most && crossing() === undefined; step++) {
      const point = await this.probe(scenario, own.cost * by ** step, STEP_SHARE);
      if (!point) break;
      tried.push(point);
    }
    const [rough, near] = [crossing(), [] as CurvePoint[]];
    for (const share of rough === undefined ? [] : NEAR_CROSSING) {
      const point = await this.probe(scenario, (rough as number) * share, STEP_SHARE);
      if (point) near.push(point);
    }
    const all = [...tried, ...near].sort((a, b) => a.cost - b.cost);
    const even = rough === undefined ? undefined : bestCrossing(near, all);
    return {
      scenario: scenario.name,
      roles: roles.map(({ name, points }) => ({ name, points })),
      win: complementOf(own.win),
      even: even ?? null,
      tried: all.map(({ cost, win }) => ({ points: cost, win: complementOf(win) })),
    };
  }

  /** Those of the scenarios that have roles, if any do. */
  async weighAll(scenarios: Scenario[], warnings: string[]): Promise<RoleBalance[] | undefined> {
    const found: RoleBalance[] = [];
    for (const scenario of scenarios.filter(({ roles }) => roles)) {
      const balance = await this.weigh(scenario);
      if (balance) found.push(balance);
      else
        warnings.push(
          `The roles of ${quote(scenario.name)} could not be weighed: no lists of the field have their points and fit their zones.`,
        );
    }
    return found.length > 0 ? found : undefined;
  }
}
