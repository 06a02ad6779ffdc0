/** An experiment file: a list of studies on one game, run together into one report. */
import { z } from 'zod';
import { nameKey } from '../dice/names.ts';
import { attempt, type Document, InputError, type Problem, problem, refuse, sourceOf } from '../dice/problems.ts';
import type { Engine } from '../engine/batches.ts';
import { loadRuleset } from '../ruleset/load.ts';
import { worthReporting } from '../ruleset/mend.ts';
import type { Ruleset } from '../ruleset/model.ts';
import { type FindFile, gatherSource } from '../ruleset/source.ts';
import { Spot } from '../ruleset/spot.ts';
import { childOf, readTree } from '../ruleset/tree.ts';
import { section, validate } from '../ruleset/validate.ts';
import { STUDIES, type StudyResult } from './catalogue.ts';
import { type PlayOptions, playShape, readPlay, texts } from './options.ts';
import { type Header, headerOf, type Locate } from './study.ts';

const MOST_STUDIES = 500;

export interface ReportSection {
  title?: string;
  /** The author's own words, as plain text. */
  notes?: string;
  result: StudyResult;
}

export interface Report extends Header<'run' | 'report'> {
  name: string;
  notes?: string;
  /** How many battles were simulated in all. */
  totals: { duels: number; skirmishes: number };
  studies: ReportSection[];
}

const commonShape = { notes: z.string().optional(), set: texts().optional() };
const entryShape = { study: z.string(), title: z.string().optional(), ...commonShape };

const experimentSchema = section({
  format: z.literal(1),
  name: z.string().min(1),
  rules: z.string().min(1),
  ...commonShape,
  ...playShape,
  studies: z.array(z.record(z.string(), z.unknown())).min(1).max(MOST_STUDIES),
});

/** What the command line changes in every study. */
export interface Changes extends PlayOptions {
  set: string[];
}

/** Later layers win. `trials` and `precision` are two ways to say one thing, so either replaces both. */
function layered(...layers: PlayOptions[]): PlayOptions {
  return layers.reduce((merged, layer) => {
    const given = Object.entries(layer).filter(([key, value]) => key in playShape && value !== undefined);
    const effort = layer.trials !== undefined || layer.precision !== undefined;
    return Object.assign(merged, effort ? { trials: undefined, precision: undefined } : {}, Object.fromEntries(given));
  }, {});
}

export type Prepared = Omit<ReportSection, 'result'> & { run: (engine: Engine) => Promise<StudyResult> };

function prepareEntry(
  spot: Spot,
  root: Spot,
  file: PlayOptions,
  changes: Changes,
  load: (set: string[], spot: Spot) => Ruleset | undefined,
): Prepared | undefined {
  const studies = new Map(STUDIES.map((study) => [nameKey(study.name), study]));
  const named = spot.in('study');
  if (!named.exists) return spot.complain('Say which study this is, as in `study: matrix`.');
  const study = named.find(named.source.text, studies, 'a study');
  if (!study) return undefined;
  const {
    title,
    notes,
    set = [],
    ...own
  } = validate(section({ ...study.schema.shape, ...entryShape }), spot) as z.output<z.ZodObject<typeof entryShape>>;
  const ruleset = load(set, spot);
  if (!ruleset) return undefined;
  // An experiment's own effort is for its skirmishes: it doesn't turn an exact duel into a simulated one.
  const exact = study.name === 'duel' && !('trials' in own || 'precision' in own);
  const play = {
    ...layered(file, own as PlayOptions, changes),
    ...(exact ? { trials: undefined, precision: undefined } : {}),
  };
  const locate: Locate = (option, index) => {
    const flag = changes[option as keyof PlayOptions];
    if (option in playShape && flag !== undefined) return sourceOf(`--${option}`, String(flag));
    const at = spot.in(option).exists ? spot.in(option) : root.in(option);
    return (index === undefined ? at : at.in(index)).source;
  };
  const plays = 'seed' in study.schema.shape;
  // On its own first, or a mistake in a force would hide one in these.
  if (plays) attempt(spot.problems, () => readPlay(ruleset, play, locate, { trials: 1 }));
  return { title, notes, run: study.prepare(ruleset, { ...own, ...(plays ? play : {}) }, locate) };
}

/** Loads the rules with some changes. A fault in a change that the file makes is shown where the file makes it. */
function loadWith(files: Document[], overrides: string[], holders: Spot[], problems: Problem[]): Ruleset | undefined {
  const faults: Problem[] = [];
  const ruleset = attempt(faults, () => loadRuleset({ files, overrides }));
  const written = holders.flatMap((holder) => overrides.map((_, index) => holder.in('set').in(index).source));
  for (const fault of faults) {
    const { file, lineText, column = 1, length = 1 } = fault.place ?? {};
    const source = file === '--set' && written.find(({ text }) => text === lineText);
    problems.push(source ? problem(fault.message, { source, start: column - 1, end: column - 1 + length }) : fault);
  }
  return ruleset;
}

/** Reports every mistake in the file before anything is played. */
export function prepareExperiment(
  document: Document,
  find: FindFile,
  changes: Changes,
): (engine: Engine) => Promise<Report> {
  const problems: Problem[] = [];
  const root = new Spot(readTree(document), problems);
  if (childOf(root.tree, 'units') && !childOf(root.tree, 'studies')) {
    refuse(`${document.name} is a rule file. An experiment file names one under \`rules\`, and lists \`studies\`.`);
  }
  const file = validate(experimentSchema, root);
  const source = attempt(problems, () => gatherSource(find(file.rules, document, root.in('rules').span), find));
  const rulesets = new Map<string, Ruleset | undefined>();
  const load = (set: string[], spot: Spot): Ruleset | undefined => {
    const overrides = [...(file.set ?? []), ...set, ...changes.set];
    const key = JSON.stringify(overrides);
    if (!rulesets.has(key)) rulesets.set(key, source && loadWith(source.files, overrides, [spot, root], problems));
    return rulesets.get(key);
  };
  const ruleset = load([], root);
  const entries = root.in('studies').items(file.studies);
  const prepared = entries.flatMap(([, spot]) => {
    const own: Problem[] = [];
    const entry = attempt(own, () => prepareEntry(new Spot(spot.tree, own), root, file, changes, load));
    for (const fault of new Set(own))
      fault.place ? problems.push(fault) : spot.complain(fault.message, spot.in('study').span);
    return entry ?? [];
  });
  if (!ruleset || problems.length > 0) throw new InputError(worthReporting(problems, new Set()));
  return (engine) => runStudies(engine, 'run', ruleset, file, prepared);
}

export async function runStudies(
  engine: Engine,
  kind: Report['study'],
  ruleset: Ruleset,
  { name, notes }: Pick<Report, 'name' | 'notes'>,
  prepared: Prepared[],
  warnings: string[] = [],
): Promise<Report> {
  const studies: ReportSection[] = [];
  const totals = { duels: 0, skirmishes: 0 };
  for (const [index, { run, ...section }] of prepared.entries()) {
    const onProgress: Engine['onProgress'] = (progress) =>
      engine.onProgress?.({ ...progress, label: `${index + 1}/${prepared.length} ${progress.label}` });
    const result = await run({ ...engine, onProgress });
    if ('trials' in result) totals[result.study === 'duel' ? 'duels' : 'skirmishes'] += result.trials;
    studies.push({ ...section, result });
  }
  return {
    ...headerOf(kind, ruleset, [...warnings, ...studies.flatMap(({ result }) => result.warnings)]),
    name,
    notes,
    totals,
    studies,
  };
}
