/** A point is one variant, or one value of a sweep: what is played of it, and how it stands against the first. */

import { getOrMake } from '../../base/maps.ts';
import { prefixed, quote, withFaultsChanged } from '../../base/problems.ts';
import type { Engine } from '../../engine/batches.ts';
import { type Difference, differenceOf, intervalOf, isReal } from '../../stats/differences.ts';
import type { Estimate } from '../../stats/intervals.ts';
import type { FieldSummary } from '../field/field.ts';
import { isMeasured, type Measure } from '../measure.ts';
import { keyOf, type Metric, type Reading, readingsOf } from '../metrics.ts';
import type { Played } from '../options.ts';
import { cached, ownWarnings } from '../result-cache.ts';
import type { Preparer, Ready, Setup } from '../setup.ts';
import { headerOf } from '../study.ts';
import type { CompareResult, VariantResult } from './result.ts';

export interface Point extends Pick<VariantResult, 'name' | 'changes' | 'at' | 'variant'> {
  setup: Setup;
}

export interface Outcome extends Point {
  hash: string;
  readings: Reading[];
  warnings: string[];
  played: Partial<Played> & { field?: FieldSummary };
  /** How long it took when it was played. */
  seconds: number;
}

const MOST_WARNINGS = 10;
const MANY_DRAWS = 0.5;
const MOSTLY_DRAWN = 'Most battles are draws, which count as half a win and pull the win rate towards 50%.';
/** A change that rests on a few battles says little about how much luck was shared. */
const MOST_SAVING = 1e3;

export const prepareAt = (point: Point, preparer: Preparer): Ready =>
  withFaultsChanged(() => preparer.prepare(point.setup), prefixed(`At ${quote(point.name)}`));

export async function playPoint(
  engine: Engine,
  point: Point,
  preparer: Preparer,
  measures: Measure[],
): Promise<Outcome> {
  const start = performance.now();
  const ready = prepareAt(point, preparer);
  const kept = await cached(engine, 'readings', ready, async () => {
    const result = await ready.run({ ...engine, comparing: true });
    const { trials, seed, scenario, missions, roles, taken, tactics, field } = result as Outcome['played'];
    return {
      readings: readingsOf(ready.study.metrics ?? [], result),
      warnings: ownWarnings(ready, result),
      played: seed === undefined ? {} : { trials, seed, scenario, missions, roles, taken, tactics, field },
      seconds: (performance.now() - start) / 1000,
    };
  });
  const drawn = kept.readings.some(({ metric, estimate }) => metric === 'draws' && estimate.low > MANY_DRAWS);
  return {
    ...point,
    ...kept,
    hash: ready.ruleset.hash,
    readings: kept.readings.filter((reading) => measures.some((measure) => isMeasured(measure, reading))),
    warnings: headerOf('compare', ready.ruleset, [...kept.warnings, ...(drawn ? [MOSTLY_DRAWN] : [])]).warnings,
  };
}

const isTwin = (one: Outcome, other: Outcome): boolean =>
  one.hash === other.hash &&
  Object.keys({ ...one.setup.options, ...other.setup.options }).every(
    (key) => JSON.stringify(one.setup.options[key]) === JSON.stringify(other.setup.options[key]),
  );

/** What a point is measured from: the first, or if a sweep is made under variants, the first at the same value. */
export const baseOf = <T extends Pick<Point, 'at' | 'variant'>>(points: T[], { at, variant }: T): T =>
  points.find((other) => variant === undefined || other.at?.[0] === at?.[0]) as T;

/** For each reading of each outcome. The same game on the same dice leaves nothing to luck. */
function differencesOf(outcomes: Outcome[]): (Difference | undefined)[][] {
  return outcomes.map((outcome) => {
    const first = baseOf(outcomes, outcome);
    const bases = new Map(first === outcome ? [] : first.readings.map((reading) => [keyOf(reading), reading]));
    return outcome.readings.map((reading) => {
      const base = bases.get(keyOf(reading));
      const difference = base && differenceOf(reading, base);
      return difference?.value === 0 && isTwin(outcome, first) ? { ...difference, error: 0 } : difference;
    });
  });
}

export const differencesIn = (outcomes: Outcome[], metric: string): (Difference | undefined)[] =>
  differencesOf(outcomes).flatMap((row, at) =>
    row.filter((_, place) => outcomes[at].readings[place].metric === metric),
  );

/** A rate can't change by more than all of it. */
const possible = (change: Estimate, metric?: Metric): Estimate =>
  metric?.share && !metric.unbounded
    ? { value: change.value, low: Math.max(-1, change.low), high: Math.min(1, change.high) }
    : change;

type Standings = Pick<CompareResult, 'variants' | 'comparisons' | 'saving'>;

export function standingsOf(outcomes: Outcome[], measures: Measure[]): Standings {
  const [differences, main] = [differencesOf(outcomes), measures[0].metric.name];
  const uncertain = (each: Difference | undefined): each is Difference => each !== undefined && each.error > 0;
  const comparisons = differences.flat().filter(uncertain).length;
  const leading = differencesIn(outcomes, main).filter(uncertain);
  const variance = (key: 'error' | 'unpairedError'): number => leading.reduce((sum, each) => sum + each[key] ** 2, 0);
  const saving = Math.min(MOST_SAVING, variance('unpairedError') / variance('error'));
  const variants = outcomes.map(({ name, changes, at, variant, hash, played, readings }, index) => ({
    ...{ name, changes, at, variant, hash, trials: played.trials ?? 0 },
    measures: readings.map(({ metric, of, estimate }, place) => {
      const difference = differences[index][place];
      const kind = measures.find((each) => each.metric.name === metric)?.metric;
      const change = difference && possible(intervalOf(difference), kind);
      return { metric, of, estimate, change, real: difference && isReal(difference, comparisons) };
    }),
  }));
  return { variants, comparisons, saving: leading.length > 0 ? Number(saving.toPrecision(2)) : undefined };
}

/** One that is not true of them all says which it is true of. Along a sweep, those that differ only in their numbers are one. */
export function warningsOf(outcomes: Outcome[]): string[] {
  const kinds = new Map<string, { warning: string; names: Set<string> }>();
  for (const { name, at, warnings: own } of outcomes) {
    for (const warning of own) {
      const everywhere = outcomes.every((other) => other.warnings.includes(warning));
      const key = at && !everywhere ? warning.replace(/[\d.]+/g, '') : warning;
      const kind = getOrMake(kinds, key, () => ({ warning, names: new Set<string>() }));
      if (!everywhere) kind.names.add(name);
    }
  }
  const warnings = [...kinds.values()].map(({ warning, names: [first, ...others] }) =>
    first === undefined
      ? warning
      : `In ${first}${others.length > 0 ? `, and likewise in ${others.length} more` : ''}: ${warning}`,
  );
  const rest = warnings.length - MOST_WARNINGS;
  return rest > 1
    ? [...warnings.slice(0, MOST_WARNINGS), `There are ${rest} more warnings. Run a variant alone to see its own.`]
    : warnings;
}
