/** Plays every version of a study on the same dice, and sets each against the first. */
import { withCommas } from '../../base/limits.ts';
import { attempt, refuse } from '../../base/problems.ts';
import type { Engine, Progress } from '../../engine/batches.ts';
import { type Difference, intervalOf } from '../../stats/differences.ts';
import { halfWidth } from '../../stats/intervals.ts';
import { nextStage } from '../../stats/stopping.ts';
import { nextToTry, type Tried, type Zone, zonesOf } from '../../stats/target-search.ts';
import { trialsOf } from '../contests.ts';
import { type Preparer, withOptions } from '../setup.ts';
import { headerOf, labelled } from '../study.ts';
import { MOST_POINTS, type Plan } from './plan.ts';
import { differencesIn, type Outcome, type Point, playPoint, standingsOf, warningsOf } from './points.ts';
import type { CompareResult, Solution } from './result.ts';

/** In seconds. Quicker work than this is mostly starting up, and says little of what is to come. */
const LONG_ENOUGH_TO_TIME = 2;
const WORTH_A_NOTICE = 60;
const MOST_REFINEMENTS = 60;

const SPANS: [string, number][] = [
  ['years', 31_557_600],
  ['days', 86_400],
  ['hours', 3_600],
  ['minutes', 60],
];

export function durationInWords(seconds: number): string {
  const [unit, length] = SPANS.find(([, each]) => seconds >= 1.5 * each) ?? ['seconds', 1];
  return `${withCommas(Math.max(2, Math.round(Number((seconds / length).toPrecision(2)))))} ${unit}`;
}

function solutionOf({ before, within, after }: Zone, target: number): Solution {
  const miss = ({ estimate }: Tried): number => Math.abs(estimate.value - target);
  const [nearest] = (within.length > 0 ? within : ([before, after] as Tried[])).toSorted((a, b) => miss(a) - miss(b));
  return { ...nearest, reached: within.length > 0, before: before?.value ?? null, after: after?.value ?? null };
}

export class Comparison {
  private readonly timed = new Map<Point, Outcome>();

  constructor(
    readonly plan: Plan,
    private readonly preparer: Preparer,
  ) {}

  private async play(engine: Engine, point: Point, place: string): Promise<Outcome> {
    engine.signal?.throwIfAborted();
    return this.timed.get(point) ?? playPoint(labelled(engine, place), point, this.preparer, this.plan.measures);
  }

  private async playAll(engine: Engine, points: Point[]): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    for (const point of points)
      outcomes.push(await this.play(engine, point, `(${outcomes.length + 1} of ${points.length})`));
    return outcomes;
  }

  private checkTime(seconds: number, about: string): void {
    const { count, minutes, sweeps } = this.plan;
    if (count <= MOST_POINTS && seconds <= 60 * minutes) return;
    const advice =
      count > MOST_POINTS
        ? `The limit is ${withCommas(MOST_POINTS)} points. Use a larger step, or a shorter range.`
        : `Use a larger step or fewer \`trials\`, or to wait for it, give \`minutes\` as ${Math.ceil((1.5 * seconds) / 60)} or more.`;
    refuse(
      `This sweep has ${withCommas(count)} points, and would take ${about} ${durationInWords(seconds)}. ${advice}`,
      sweeps[0].source,
    );
  }

  /** Times the ends and the middle of a sweep, and refuses one that is too long. Nothing that it plays is wasted. */
  async checkDuration(engine: Engine): Promise<void> {
    const { points, count, sweeps } = this.plan;
    if (sweeps.length === 0 || this.timed.size > 0) return;
    const samples = [...new Set([0, points.length >> 1, points.length - 1])].map((index) => points[index]);
    const times: number[] = [];
    const whole = (own: number[]): number => (count * own.reduce((sum, each) => sum + each, 0)) / own.length;
    for (const point of samples) {
      let stage = { total: -1, done: 0, since: 0 };
      const onProgress = (progress: Progress): void => {
        const { done, total } = progress;
        if (total !== stage.total || done < stage.done || stage.done === 0)
          stage = { total, done, since: performance.now() };
        const taken = (performance.now() - stage.since) / 1000;
        if (taken > LONG_ENOUGH_TO_TIME && done > stage.done)
          this.checkTime(whole([...times, (taken * total) / (done - stage.done)]), 'at least');
        engine.onProgress?.(progress);
      };
      const outcome = await this.play({ ...engine, onProgress }, point, `(${this.timed.size + 1} of ${count})`);
      this.timed.set(point, outcome);
      times.push(outcome.seconds);
      if (outcome.seconds > LONG_ENOUGH_TO_TIME) this.checkTime(whole(times), 'about');
    }
    // The first also waits for the threads to start.
    const seconds = whole(times[0] > LONG_ENOUGH_TO_TIME ? times : times.with(0, Math.min(...times)));
    this.checkTime(seconds, 'about');
    if (seconds > WORTH_A_NOTICE)
      engine.onNotice?.(`A sweep of ${withCommas(count)} points takes about ${durationInWords(seconds)}.`);
  }

  /** Among variants, a precision is for the changes in a rate: that is where shared dice save trials. */
  private async playToPrecision(engine: Engine, precision: number): Promise<Outcome[]> {
    const { points, measures } = this.plan;
    let [outcomes, trials]: [Outcome[], number] = [[], 0];
    const reachOf = (each?: Difference): number => (each ? halfWidth(intervalOf(each)) : 0);
    const widest = (): number =>
      differencesIn(outcomes, measures[0].metric.name).reduce((most, each) => Math.max(most, reachOf(each)), 0);
    for (let more = nextStage({ precision }, 0, widest); more > 0; more = nextStage({ precision }, trials, widest)) {
      // Each stage starts again, so it does enough more to be worth it.
      trials += Math.ceil(1.2 * more + trials / 10);
      const staged = points.map((point) => ({ ...point, setup: withOptions(point.setup, { trials }) }));
      outcomes = await this.playAll(engine, staged);
    }
    return outcomes;
  }

  /** Half a figure, say, is no value at all, and gives no points. */
  private pointsAt(value: number): Point[] {
    const usable = attempt([], () => {
      const points = this.plan.pointsAt([value]);
      for (const { setup } of points) this.preparer.prepare(setup);
      return points;
    });
    return usable ?? [];
  }

  /** Adds the values that it tries to `outcomes`, in their places. */
  private async solve(engine: Engine, outcomes: Outcome[], target: number): Promise<Solution[]> {
    const valueAt = ({ at }: Outcome): number => at?.[0] as number;
    const variants = [...new Set(outcomes.map(({ variant }) => variant))];
    const zonesUnder = (variant?: string): Zone[] =>
      zonesOf(
        outcomes
          .filter((outcome) => outcome.variant === variant)
          .flatMap((outcome) => outcome.readings.map(({ estimate }) => ({ value: valueAt(outcome), estimate }))),
        target,
      );
    for (let left = MOST_REFINEMENTS; left > 0; ) {
      const points = nextToTry(variants.flatMap(zonesUnder), this.plan.sweeps[0].decimals ?? 0)
        .filter((value) => !outcomes.some((outcome) => valueAt(outcome) === value))
        .slice(0, left)
        .flatMap((value) => this.pointsAt(value));
      if (points.length === 0) break;
      left -= points.length / variants.length;
      outcomes.push(...(await this.playAll(engine, points)));
      outcomes.sort((a, b) => valueAt(a) - valueAt(b));
    }
    return variants.flatMap((variant) => zonesUnder(variant).map((zone) => ({ variant, ...solutionOf(zone, target) })));
  }

  async run(engine: Engine): Promise<CompareResult> {
    const { base, points, versions, sweeps, measures, target } = this.plan;
    const [{ study, options }, main] = [base, measures[0].metric];
    const ruleset = attempt([], () => this.preparer.load(base)) ?? versions[0].ruleset;
    const header = headerOf('compare', ruleset);
    await this.checkDuration(engine);
    const { precision } = options as { precision?: number };
    const paced =
      sweeps.length === 0 &&
      main.share &&
      study.metrics?.[0].share &&
      versions.every((each) => each.options.precision === precision);
    const outcomes = await (paced && precision
      ? this.playToPrecision(engine, precision)
      : this.playAll(engine, points));
    const solve = target === undefined ? undefined : { target, solutions: await this.solve(engine, outcomes, target) };
    const standings = standingsOf(outcomes, measures);
    return {
      ...header,
      ruleset: { ...header.ruleset, set: base.set.map(({ text }) => text) },
      warnings: warningsOf(outcomes),
      of: study.name,
      options,
      ...outcomes[0].played,
      trials: trialsOf(standings.variants),
      metrics: [...new Set(measures.map(({ metric }) => metric))].map(
        ({ name, words, share = false, gains = false }) => ({ name, words, share, gains }),
      ),
      sweeps: sweeps.map(({ name }, axis) => ({
        name,
        values: [...new Set(outcomes.flatMap(({ at }) => at?.[axis] ?? []))],
      })),
      ...standings,
      solve,
    };
  }
}
