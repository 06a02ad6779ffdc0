/** What every study has in common. Its schema gives a subcommand's flags and an experiment file's entry alike. */

import type * as z from 'zod';
import { describeProblem } from '../base/problems.ts';
import type { Engine } from '../engine/batches.ts';
import type { Ruleset } from '../ruleset/model.ts';
import type { Metric } from './metrics.ts';
import type { Opener } from './opener.ts';
import type { Locate } from './options.ts';

/** Changes whenever the same seed could give different tallies. */
export const ENGINE_VERSION = '0.4.0';

/** The work that is left once everything has been checked. */
export type Run<Result> = (engine: Engine) => Promise<Result>;

export interface Study<Schema extends z.ZodObject = z.ZodObject, Result = unknown> {
  name: string;
  summary: string;
  /** The options that a command takes in order, after the rules. The rest are flags. */
  arguments: string[];
  examples: string[];
  schema: Schema;
  /** The options that name forces or profiles. */
  forces?: string[];
  /** Whether it plays the rule file's mix of scenarios by default, and not its first. */
  playsMix?: boolean;
  /** What can be compared, or expected, of its result. The first is the one that matters most. */
  metrics?: Metric<Result, z.output<Schema>>[];
  /** Whether units and gear that the options don't name can make no difference to it. */
  readsOnlyNamed?(ruleset: Ruleset, options: z.output<Schema>): boolean;
  /**
   * Checks everything that can be checked without playing, and gives the work that is left. A study that works out
   * its own usual trials passes them through `resized`, by which a report gives it more or fewer.
   */
  prepare(
    ruleset: Ruleset,
    options: z.output<Schema>,
    locate: Locate,
    opener?: Opener,
    resized?: (trials: number) => number,
  ): Run<Result>;
}

export const defineStudy = <Schema extends z.ZodObject, Result>(study: Study<Schema, Result>): Study<Schema, Result> =>
  study;

export interface RulesetSummary {
  name: string;
  hash: string;
  /** The `--set` changes. */
  set: string[];
  measure: string;
  credit?: string;
  /** To be shown with every battle result. */
  caveat?: string;
  assumptions: string[];
}

export interface Header<Name extends string> {
  format: 1;
  study: Name;
  engine: string;
  ruleset: RulesetSummary;
  warnings: string[];
}

export const stampOf = <Name extends string>(study: Name) => ({ format: 1, study, engine: ENGINE_VERSION }) as const;

export function headerOf<Name extends string>(study: Name, ruleset: Ruleset, warnings: string[] = []): Header<Name> {
  const { name, hash, source, measure, credit, caveat, assumptions } = ruleset;
  return {
    ...stampOf(study),
    ruleset: { name, hash, set: source.overrides, measure, credit, caveat, assumptions },
    warnings: [...new Set([...ruleset.warnings.map(describeProblem), ...warnings])],
  };
}

/** Its progress says which of several pieces of work it is of. */
export const labelled = (engine: Engine, place: string): Engine => ({
  ...engine,
  onProgress: (progress) => engine.onProgress?.({ ...progress, label: `${place} ${progress.label}` }),
});
