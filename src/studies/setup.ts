/** One study on one version of the rules, held as text that remembers where it was written. */

import { nameKey, nearestName } from '../base/names.ts';
import { type Document, type Problem, problem, quote, type Source, withFaultsChanged } from '../base/problems.ts';
import type { Engine } from '../engine/batches.ts';
import { loadRuleset } from '../ruleset/load.ts';
import type { Ruleset } from '../ruleset/model.ts';
import type { AnyStudy, StudyResult } from './catalogue.ts';
import { NO_FILES, noting, type Opener } from './opener.ts';
import { type Locate, type PlayOptions, sourcesOf } from './options.ts';

type Options = Record<string, unknown>;

export interface Setup {
  study: AnyStudy;
  /** The rule file, those that it extends, and their sheets. */
  files: Document[];
  set: Source[];
  /** As the study's schema gives them. */
  options: Options;
  locate: Locate;
}

export interface Ready extends Setup {
  ruleset: Ruleset;
  /** What the study read of any files that its options name. */
  opened: unknown[];
  run: (engine: Engine) => Promise<StudyResult>;
}

/** A sweep has too many versions of the rules to keep them all. */
const MOST_KEPT = 32;

/** The later win. `trials` and `precision` are two ways to say one thing, so either replaces both. */
export function overlaid<T extends PlayOptions>(earlier: T, later: T): T {
  const effort = later.trials !== undefined || later.precision !== undefined;
  return { ...earlier, ...(effort && { trials: undefined, precision: undefined }), ...later };
}

export const withOptions = (setup: Setup, more: Options): Setup => ({
  ...setup,
  options: overlaid(setup.options, more),
});

/** Each piece of text among some options, and nothing else, goes through `change`. */
export function rewritten(setup: Setup, keys: string[], change: (source: Source) => Source): Setup {
  const options = { ...setup.options };
  const sources = new Map<string, Source[]>();
  for (const key of keys) {
    const value = options[key];
    if (typeof value !== 'string' && !(Array.isArray(value) && value.every((item) => typeof item === 'string')))
      continue;
    const changed = sourcesOf(setup, key).map(change);
    sources.set(key, changed);
    options[key] = Array.isArray(value) ? changed.map(({ text }) => text) : changed[0].text;
  }
  return { ...setup, options, locate: (key, index) => sources.get(key)?.[index ?? 0] ?? setup.locate(key, index) };
}

/** Prepares setups. Those of one command or one experiment file share one, with its rulesets and named forces. */
export class Preparer {
  /** The keys of the named forces that have been asked for. */
  readonly fielded = new Set<string>();
  private readonly rulesets = new Map<string, Ruleset>();

  constructor(
    /** Gives the rule file that some text names, and those that it extends. */
    readonly findRules: (reference: Source) => Document[] = () => [],
    private readonly opener: Opener = NO_FILES,
  ) {}

  /** A fault in a change is shown where the change was written. */
  load({ files, set }: Pick<Setup, 'files' | 'set'>): Ruleset {
    const overrides = set.map(({ text }) => text);
    const key = JSON.stringify([files.map(({ name }) => name), overrides]);
    const asWritten = (fault: Problem): Problem => {
      const { file, lineText, column = 1, length = 1 } = fault.place ?? {};
      const source = file === '--set' && set.find(({ text }) => text === lineText);
      return source ? problem(fault.message, { source, start: column - 1, end: column - 1 + length }) : fault;
    };
    const ruleset = this.rulesets.get(key) ?? withFaultsChanged(() => loadRuleset({ files, overrides }), asWritten);
    if (this.rulesets.size < MOST_KEPT) this.rulesets.set(key, ruleset);
    return ruleset;
  }

  /** With each named force written out. */
  withNamedForces(setup: Setup): Setup {
    return rewritten(setup, setup.study.forces ?? [], (source) => {
      const force = this.opener.forces.get(nameKey(source.text))?.force;
      if (force) this.fielded.add(nameKey(source.text));
      return force ?? source;
    });
  }

  /** Checks all that can be checked without playing. */
  prepare(setup: Setup): Ready {
    const ruleset = this.load(setup);
    const opened: unknown[] = [];
    const prepare = (): Ready['run'] =>
      setup.study.prepare(ruleset, setup.options, setup.locate, noting(this.opener, opened));
    return { ...setup, ruleset, opened, run: withFaultsChanged(prepare, (fault) => this.withForceMeant(fault, setup)) };
  }

  /** The nearest unit to a misspelt name of a force would be one figure, and very bad advice. */
  private withForceMeant(fault: Problem, setup: Setup): Problem {
    const { lineText = '', column = 1, length = 0 } = fault.place ?? {};
    const word = lineText.slice(column - 1, column - 1 + length);
    const whole = (setup.study.forces ?? []).some((key) => sourcesOf(setup, key).some(({ text }) => text === word));
    const meant = whole && nearestName(word, this.opener.forces.keys());
    return meant
      ? { ...fault, message: `${quote(word)} is not a unit or a named force. Did you mean ${quote(meant)}?` }
      : fault;
  }
}
