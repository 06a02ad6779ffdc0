/** Reads what is to be compared, and checks every version of the study before any is played. */

import * as z from 'zod';
import { nameKey } from '../../base/names.ts';
import {
  attempt,
  describeProblem,
  type Problem,
  prefixed,
  quote,
  refuse,
  refuseAll,
  type Source,
  wholeOf,
} from '../../base/problems.ts';
import { isSheet } from '../../ruleset/sheets/lower.ts';
import { type Measure, metricsOf, readAmount, readMeasure, subjectsOf } from '../measure.ts';
import { type Locate, listOption, mixAsked, numberOption, optionOf, sourcesOf, takenIn } from '../options.ts';
import type { Preparer, Ready, Setup } from '../setup.ts';
import { type Point, prepareAt } from './points.ts';
import { readSweep, type Sweep, type Value, withValue } from './sweep.ts';
import { type Variant, withChanges } from './variants.ts';

export const MOST_POINTS = 1_000;
const MOST_VARIANTS = 50;
const MOST_MAPS = 12;
const MOST_LINES = 6;
const USUAL_MINUTES = 60;

export const compareShape = {
  baseline: optionOf(z.string().min(1), 'a name for the study without any variant (default: as written)', 'NAME'),
  sweep: listOption(
    'try each value, as units.orc.move=2..4 step 0.5, or n=8..16 with {n} in a force; twice gives a heat map',
    'NAME=VALUES',
  ),
  solve: optionOf(
    z.union([z.string(), z.number()]),
    'find the value of the sweep at which the measure is this, as 50%',
    'TARGET',
  ),
  measure: listOption('what to compare, as wins or "wins of elf"; repeat it for more', 'MEASURE'),
  minutes: numberOption(z.number().positive(), `refuse a sweep that would take longer (default: ${USUAL_MINUTES})`),
};

type CompareOptions = z.output<z.ZodObject<typeof compareShape>>;

export interface Plan {
  /** With no variant made, and no value filled in. */
  base: Setup;
  /** If there are too many, only the ends and the middle. */
  points: Point[];
  count: number;
  /** Every variant, at the start of any sweep. */
  versions: Ready[];
  sweeps: Sweep[];
  measures: Measure[];
  target?: number;
  minutes: number;
  /** One for each variant that the sweep is made under. */
  pointsAt: (values: Value[]) => Point[];
}

function readSweeps(sources: Source[]): Sweep[] {
  if (sources.length > 2) refuse('Sweep one value for a curve, or two for a heat map.', sources[2]);
  const sweeps = sources.map(readSweep);
  if (sweeps.length === 2 && nameKey(sweeps[0].name) === nameKey(sweeps[1].name))
    refuse(`${quote(sweeps[0].name)} is swept twice. Remove one.`, sources[1]);
  return sweeps;
}

/** Every fault of every variant, at the start of any sweep. One that the first has too is told once. */
function checkVariants(
  base: Setup,
  variants: Variant[],
  started: (setup: Setup) => Setup,
  preparer: Preparer,
): [Point[], Ready[]] {
  if (variants.length - 1 > MOST_VARIANTS) refuse(`The limit is ${MOST_VARIANTS} variants. For more, use a sweep.`);
  const problems: Problem[] = [];
  const names = new Set<string>();
  const checked = variants.flatMap(({ name, changes }, index) => {
    const faults: Problem[] = [];
    const made = attempt(faults, () => {
      if (names.has(nameKey(name))) refuse('Two variants have this name. Rename or remove one.', changes[0]);
      names.add(nameKey(name));
      const setup = withChanges(base, changes, preparer);
      return [{ name, changes: changes.map(({ text }) => text), setup }, preparer.prepare(started(setup))] as const;
    });
    const known = new Set(problems.map(describeProblem));
    for (const fault of faults.filter((each) => !known.has(describeProblem(each))))
      problems.push(index === 0 ? fault : prefixed(`In ${quote(name)}`)(fault));
    return made ? [made] : [];
  });
  refuseAll(problems);
  return [checked.map(([point]) => point), checked.map(([, ready]) => ready)];
}

/** Rule files that each take a table from their own moves would differ by their tables as well as by their rules. */
function checkTables(versions: Ready[]): void {
  const { study, options } = versions[0];
  if (!('scenario' in study.schema.shape) || study.name === 'duel') return;
  const taken = versions
    .filter((version) => String(version.options.scenario) === String(options.scenario))
    .map(({ ruleset, options: own, locate }) =>
      takenIn(mixAsked(ruleset, own, locate, study.playsMix ? ruleset.scenarioMix : undefined)),
    );
  const isRelated = versions.every(({ files }) =>
    files.some((file) => !isSheet(file) && versions[0].files.some(({ name }) => name === file.name)),
  );
  if (!isRelated && new Set(taken).size > 1 && !taken.includes(undefined))
    refuse(
      'These versions would be played on different tables, since each takes its own from its moves. Give each a `table`, `gap`, `base` and `contact`.',
    );
}

/** A sweep follows each subject along a line, so they must stay the same. */
function checkSweep(points: Point[], lines: number, preparer: Preparer, [{ source }]: Sweep[]): void {
  for (const point of points.slice(lines)) prepareAt(point, preparer);
  const [first, last] = [points[0], points[points.length - lines]].map(({ setup }) => setup.options);
  const altered = ['profiles', 'kits', 'unit'].find((key) => String(first[key]) !== String(last[key]));
  if (altered)
    refuse(
      `A sweep can't change the ${altered} being measured. Sweep their value in the rules, as in \`units.elf.aim=0..3\`.`,
      source,
    );
}

function readMeasures(sources: Source[], versions: Ready[], swept: boolean): Measure[] {
  if (sources.length > 0) return sources.map((source) => readMeasure(wholeOf(source), versions));
  const usual = [...new Set(versions.flatMap(metricsOf))].filter(({ onRequest }) => !onRequest);
  if (usual.length === 0) refuse(`This ${quote(versions[0].study.name)} has no figures to compare.`);
  return usual.slice(0, swept ? 1 : undefined).map((metric) => ({ metric }));
}

/** `base` has its named forces written out. */
export function planComparison(
  base: Setup,
  variants: Variant[],
  options: CompareOptions,
  locate: Locate,
  preparer: Preparer,
): Plan {
  const given = (key: keyof CompareOptions): Source[] => sourcesOf({ options, locate }, key);
  const sweeps = readSweeps(given('sweep'));
  const swept = sweeps.length > 0;
  if (!swept && variants.length === 0) refuse('There is nothing to compare it with. Give a variant, or a sweep.');
  if (variants.length > 0 && sweeps.length > 1)
    refuse('Under variants, sweep one value: each variant is then a line.', sweeps[1].source);
  for (const key of ['baseline', 'solve', 'minutes'] as const) {
    if (options[key] !== undefined && (key === 'baseline' ? variants.length === 0 : !swept))
      refuse(`${quote(key)} is only for ${key === 'baseline' ? 'variants' : 'a sweep'}.`, locate(key));
  }
  const filled = (setup: Setup, at: Value[]): Setup =>
    sweeps.reduce((each, sweep, axis) => withValue(each, sweep, at[axis], preparer), setup);
  const cells = sweeps.reduce((product, sweep) => product * sweep.count, 1);
  const nth = (index: number): Value[] =>
    sweeps.map(({ count, valueAt }, axis) => valueAt(Math.floor(index / (axis === 0 ? cells / count : 1)) % count));
  const all = [{ name: options.baseline ?? 'as written', changes: [] }, ...variants];
  const [lines, versions] = checkVariants(base, all, (setup) => filled(setup, nth(0)), preparer);
  checkTables(versions);
  const pointsAt = (at: Value[]): Point[] =>
    lines.map((line) => {
      const own = sweeps.map(({ name }, axis) => `${name}=${at[axis]}`);
      const variant = lines.length > 1 ? line.name : undefined;
      const name = [variant ?? [], own].flat().join('; ');
      return { name, changes: [...line.changes, ...own], at, variant, setup: filled(line.setup, at) };
    });
  const count = cells * lines.length;
  const places = count > MOST_POINTS ? [0, Math.floor(cells / 2), cells - 1] : [...Array(cells).keys()];
  const points = swept ? places.flatMap((index) => pointsAt(nth(index))) : lines;
  if (swept) checkSweep(points, lines.length, preparer, sweeps);
  const measures = readMeasures(given('measure'), versions, swept);
  const figures = (): string[] =>
    measures.flatMap(
      ({ metric, of }) =>
        (of === undefined ? subjectsOf(versions[0], metric) : [of])?.map((subject) => `${metric.name} of ${subject}`) ??
        metric.name,
    );
  const narrow = (): string => `Name one with \`measure\`, such as ${quote(figures()[0])}.`;
  if (sweeps.length === 2 && figures().length > MOST_MAPS)
    refuse(`This would be ${figures().length} heat maps, and the limit is ${MOST_MAPS}. ${narrow()}`, sweeps[1].source);
  if (swept && lines.length > MOST_LINES)
    refuse(`A sweep can be made under ${MOST_LINES - 1} variants. Give fewer, or no sweep.`, sweeps[0].source);
  if (swept && lines.length > 1 && figures().length > MOST_MAPS)
    refuse(`A sweep under variants can show ${MOST_MAPS} figures. ${narrow()}`, sweeps[0].source);
  const [solve] = given('solve');
  if (solve && (sweeps.length > 1 || sweeps[0].decimals === undefined))
    refuse('`solve` needs one sweep, of numbers.', solve);
  if (solve && figures().length !== 1) refuse(`\`solve\` needs one figure to aim at. ${narrow()}`, solve);
  const target = solve && readAmount(solve.text, measures[0].metric, wholeOf(solve));
  const { minutes = USUAL_MINUTES } = options;
  return { base, points, count, versions, sweeps, measures, target, minutes, pointsAt };
}
