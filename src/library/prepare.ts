/**
 * The one way from what a front was asked to work for any engine. A front gives an operation and its inputs, and gets
 * back work of which everything has been checked that can be without playing.
 */
import type * as z from 'zod';
import type { Document } from '../base/problems.ts';
import type { Engine } from '../engine/batches.ts';
import type { Ruleset } from '../ruleset/model.ts';
import type { Locate } from '../studies/options.ts';
import type { Files, Shelf } from './files.ts';

export type Read<Shape extends z.ZodRawShape> = [options: z.output<z.ZodObject<Shape>>, locate: Locate];

/** Each front names an option in its own way, such as `--trials` or `trials`, and so words its own messages. */
export interface Options {
  /** Refuses any option that is not in the shape. A parser of flags has done so already. */
  allowOnly?(shape: z.ZodRawShape): void;
  read<Shape extends z.ZodRawShape>(shape: Shape): Read<Shape>;
}

export interface Inputs extends Options {
  /** The rule file or the experiment that is asked about, and what the user called it. */
  open(shelf: Shelf): [document: Document, reference: string];
  /** Those that `units` and `gear` add. */
  sheets(): Document[];
  files: Files;
}

export interface Work<Result> {
  run(engine: Engine): Promise<Result>;
  /** For a report: the name of the rule file or the experiment that it is of. */
  file?: string;
  /** The ruleset, if the result is, or starts with, its prices. */
  priced?: Ruleset;
}

/** One for each file in `operations/`. They are not listed here, so that a command loads only the one that it needs. */
export interface Operation<Result, Given extends Options = Inputs> {
  /** All the options that it takes. */
  shape: z.ZodRawShape;
  prepare(given: Given): Work<Result>;
}

/** Versions of Node differ in the last digits of powers and logarithms, so a result is rounded before anyone sees it. */
const DIGITS = 12;
/** Fits and intervals gather the most such error, and the dice leave far fewer of their digits meaningful. */
const SAMPLED_DIGITS = 9;

function roundedPart(this: { low?: unknown; high?: unknown }, _: string, value: unknown): unknown {
  if (typeof value !== 'number' || Number.isInteger(value)) return value;
  return Number(value.toPrecision(this.low === this.high ? DIGITS : SAMPLED_DIGITS));
}

/** It is then just what its JSON holds, so a saved result is shown as it first was. */
export const rounded = <Result>(result: Result): Result => JSON.parse(JSON.stringify(result, roundedPart));

export function prepare<Result, Given extends Options>(
  operation: Operation<Result, Given>,
  given: Given,
): Work<Result> {
  given.allowOnly?.(operation.shape);
  const work = operation.prepare(given);
  return { ...work, run: async (engine) => rounded(await work.run(engine)) };
}
