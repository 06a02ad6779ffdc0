/** Reads an experiment file, and reports every mistake in it before anything is played. */
import * as z from 'zod';
import { getOrMake } from '../../base/maps.ts';
import { nameKey, namesOf, suggestion } from '../../base/names.ts';
import {
  attempt,
  type Document,
  InputError,
  type Problem,
  quote,
  refuse,
  type Source,
  sourceOf,
  wholeOf,
} from '../../base/problems.ts';
import { parseForce } from '../../ruleset/forces/parse.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { worthReporting } from '../../ruleset/read/set-aside.ts';
import { type FindFile, gatherSource } from '../../ruleset/read/source.ts';
import { Spot } from '../../ruleset/read/spot.ts';
import { childOf } from '../../ruleset/read/tree.ts';
import { oneOrMany, section, validate } from '../../ruleset/read/validate.ts';
import { readTree } from '../../ruleset/read/yaml-tree.ts';
import { type AnyStudy, STUDIES } from '../catalogue.ts';
import { Comparison } from '../compare/comparison.ts';
import { compareShape, planComparison } from '../compare/plan.ts';
import { readChanges, readVariant, type Variant } from '../compare/variants.ts';
import { bareRoll } from '../odds/bare-roll.ts';
import { openerFrom } from '../opener.ts';
import { type Locate, type PlayOptions, playShape, readMixedPlay, severalShape, texts } from '../options.ts';
import { cachedResult } from '../result-cache.ts';
import { overlaid, Preparer, type Setup } from '../setup.ts';
import type { Run } from '../study.ts';
import { readExpectation } from './expectations.ts';
import { type Prepared, type Report, runStudies } from './run.ts';

const MOST_STUDIES = 500;

const namedVariants = z.record(z.string(), oneOrMany(z.string()));
const commonShape = { notes: z.string().optional(), set: texts().optional() };

/** What any entry may have, beside its study's own options. */
export const entryShape = {
  study: z.string(),
  title: z.string().optional(),
  rules: z.string().min(1).optional(),
  ...commonShape,
  expect: texts().optional(),
  variants: z.union([z.string(), z.array(z.string()), namedVariants]).optional(),
  ...compareShape,
};

export const experimentSchema = section({
  format: z.literal(1),
  name: z.string().min(1),
  rules: z.string().min(1),
  ...commonShape,
  ...severalShape,
  forces: z.record(z.string(), z.string()).optional(),
  variants: namedVariants.optional(),
  studies: z.array(z.record(z.string(), z.unknown())).min(1).max(MOST_STUDIES),
});

type Entry = z.output<z.ZodObject<typeof entryShape>>;

/** What the command line changes in every study. */
export interface Changes extends PlayOptions {
  set: string[];
  /** Those of `--units` and `--gear`. */
  sheets?: Document[];
}

const playIn = (layer: PlayOptions): PlayOptions =>
  Object.fromEntries(Object.entries(layer).filter(([key, value]) => key in playShape && value !== undefined));

const sourcesAt = (spot: Spot, value: string | string[] | undefined): Source[] =>
  spot.items(value).map(([, at]) => at.source);

const variantsAt = (spot: Spot, named: z.output<typeof namedVariants> | undefined): Variant[] =>
  spot.each(named).map(([name, changes, at]) => {
    if (changes.length === 0) at.complain('Say what changes, as in `gear.shield.cost=2`.');
    return {
      name,
      changes: sourcesAt(at, changes).flatMap((source) => attempt(at.problems, () => readChanges(source)) ?? []),
    };
  });

function studyAt(spot: Spot): AnyStudy | undefined {
  const named = spot.in('study');
  if (!named.exists) return spot.complain('Say which study this is, as in `study: matrix`.');
  if (nameKey(named.source.text) === 'compare')
    return named.complain(
      'Name the study to be compared, as in `study: skirmish`, and give it `variants` or a `sweep`.',
    );
  const study = named.find(named.source.text, new Map(STUDIES.map((each) => [each.name, each])), 'a study');
  return study?.name === 'odds' && spot.in('roll').exists ? bareRoll : study;
}

class Reader {
  readonly root: Spot;
  readonly file: z.output<typeof experimentSchema>;
  private readonly preparer: Preparer;
  private readonly variants: Map<string, Variant>;
  private readonly compared = new Set<Variant>();

  constructor(
    document: Document,
    find: FindFile,
    private readonly changes: Changes,
    problems: Problem[],
  ) {
    const root = new Spot(readTree(document), problems);
    if (childOf(root.tree, 'units') && !childOf(root.tree, 'studies')) {
      refuse(`${document.name} is a rule file. An experiment file names one under \`rules\`, and lists \`studies\`.`);
    }
    [this.root, this.file] = [root, validate(experimentSchema, root)];
    const found = new Map<string, Document[]>();
    const open = (name: Source) => gatherSource(find(name.text, document, wholeOf(name)), find, [], changes.sheets);
    const findRules = (name: Source): Document[] => getOrMake(found, name.text, () => open(name).files);
    const forces = root.eachIn(this.file, 'forces');
    const named = new Map(forces.map(([name, , at]) => [nameKey(name), { name, force: at.source }]));
    this.preparer = new Preparer(findRules, openerFrom(find, document, named));
    this.variants = new Map(
      variantsAt(root.in('variants'), this.file.variants).map((each) => [nameKey(each.name), each]),
    );
  }

  /** The file's, unless an entry has its own. */
  rulesOf(spot = this.root, entry: Partial<Entry> = {}): Pick<Setup, 'files' | 'set'> {
    const { root, file, changes, preparer } = this;
    const flags = changes.set.map((text) => sourceOf('--set', text));
    return {
      files: preparer.findRules((entry.rules === undefined ? root : spot).in('rules').source),
      set: [...sourcesAt(root.in('set'), file.set), ...sourcesAt(spot.in('set'), entry.set), ...flags],
    };
  }

  load = (): Ruleset => this.preparer.load(this.rulesOf());

  private variantsOf(spot: Spot, given: Entry['variants']): Variant[] {
    if (typeof given === 'object' && !Array.isArray(given)) return variantsAt(spot, given);
    return sourcesAt(spot, given).flatMap((source) => {
      const named = this.variants.get(nameKey(source.text));
      if (named) this.compared.add(named);
      if (named || /=|\.ya?ml$/i.test(source.text))
        return named ?? attempt(spot.problems, () => readVariant(source)) ?? [];
      const advice = suggestion(source.text, namesOf(this.variants));
      spot.complain(`${quote(source.text)} is not one of the file's \`variants\`. ${advice}`, wholeOf(source));
      return [];
    });
  }

  private setupOf(spot: Spot, study: AnyStudy, entry: Entry): Setup {
    const { root, file, changes } = this;
    const own = Object.fromEntries(Object.entries(entry).filter(([key]) => !(key in entryShape)));
    // An experiment's own effort is for its skirmishes: it doesn't turn an exact duel into a simulated one.
    const exact = study.name === 'duel' && !('trials' in own || 'precision' in own);
    const layered = [file, own, changes].map(playIn).reduce(overlaid);
    const play = exact ? { ...layered, trials: undefined, precision: undefined } : layered;
    const locate: Locate = (option, index) => {
      const flag = changes[option as keyof PlayOptions];
      if (option in playShape && flag !== undefined) return sourceOf(`--${option}`, String([flag].flat()[index ?? 0]));
      const at = spot.in(option).exists ? spot.in(option) : root.in(option);
      return (index === undefined ? at : at.in(index)).source;
    };
    const taken = Object.entries(play).filter(([key]) => key in study.schema.shape);
    const options = { ...own, ...Object.fromEntries(taken) };
    return this.preparer.withNamedForces({ study, ...this.rulesOf(spot, entry), options, locate });
  }

  prepareEntry(spot: Spot): Prepared | undefined {
    const { preparer } = this;
    const study = studyAt(spot);
    if (!study) return undefined;
    const entry = validate(section({ ...study.schema.shape, ...entryShape }), spot) as Entry;
    const setup = this.setupOf(spot, study, entry);
    const before = spot.problems.length;
    const variants = this.variantsOf(spot.in('variants'), entry.variants);
    const whole = spot.problems.length === before;
    if (!whole && variants.length === 0) return void preparer.prepare(setup);
    const compares = ['variants', ...Object.keys(compareShape)].some((key) => key in entry);
    // On its own first, or a mistake in a force would hide one in these.
    if ('seed' in study.schema.shape && entry.sweep === undefined)
      attempt(spot.problems, () => readMixedPlay(preparer.load(setup), setup.options, setup.locate));
    const work = compares ? planComparison(setup, variants, entry, setup.locate, preparer) : preparer.prepare(setup);
    // One that names a variant would seem wrong too, if that variant has been set aside.
    const expected = !whole ? [] : sourcesAt(spot.in('expect'), entry.expect);
    const judges = expected.flatMap((source) => attempt(spot.problems, () => readExpectation(source, work)) ?? []);
    const common = { title: entry.title, notes: entry.notes, judges: judges.length > 0 ? judges : undefined };
    if (!('points' in work)) return { ...common, run: (engine) => cachedResult(engine, work) };
    const comparison = new Comparison(work, preparer);
    return {
      ...common,
      checkDuration: (engine) => comparison.checkDuration(engine),
      run: (engine) => comparison.run(engine),
    };
  }

  /** A force that no study fields is still read. A variant means nothing without a study. */
  checkNames(ruleset: Ruleset): string[] {
    const { root, file, preparer } = this;
    for (const [name, , at] of root.eachIn(file, 'forces')) {
      if (attempt([], () => parseForce(ruleset, sourceOf('name', name))))
        at.complain(`${quote(name)} already means a force in this game. Choose another name.`, at.keySpan);
      else if (!preparer.fielded.has(nameKey(name))) attempt(root.problems, () => parseForce(ruleset, at.source));
    }
    const idle = [...this.variants.values()].filter((variant) => !this.compared.has(variant));
    for (const { changes } of idle) {
      const base = this.rulesOf();
      const paths = changes.filter(({ text }) => /^[^=]*\.[^=]*=/.test(text));
      if (paths.length === changes.length)
        attempt(root.problems, () => preparer.load({ ...base, set: [...base.set, ...paths] }));
    }
    return idle.map(
      ({ name }) => `No study compares the variant ${quote(name)}. List it under a study's \`variants\`.`,
    );
  }
}

export function prepareExperiment(
  document: Document,
  find: FindFile,
  changes: Changes,
  warn?: (warning: string) => void,
): Run<Report> {
  const problems: Problem[] = [];
  const reader = new Reader(document, find, changes, problems);
  const { root, file } = reader;
  const ruleset = attempt(problems, reader.load);
  const prepared = root.itemsIn(file, 'studies').flatMap(([, spot]) => {
    const own: Problem[] = [];
    const entry = attempt(own, () => reader.prepareEntry(new Spot(spot.tree, own)));
    for (const fault of new Set(own))
      fault.place ? problems.push(fault) : spot.complain(fault.message, spot.in('study').span);
    return entry ?? [];
  });
  const warnings = ruleset && reader.checkNames(ruleset);
  if (!ruleset || problems.length > 0) throw new InputError(worthReporting(problems, new Set()));
  for (const warning of warnings ?? []) warn?.(warning);
  return (engine) => runStudies(engine, 'run', ruleset, file, prepared, warnings);
}
