/** Runs the open study: a few rough versions first, and then the very one that the command line would run. */

import { InputError, refuse } from '../../base/problems.ts';
import type { Engine, Progress } from '../../engine/batches.ts';
import { localRunner } from '../../engine/jobs.ts';
import { battlesOf } from '../../library/rendering.ts';
import { prepareRequest } from '../../library/request.ts';
import type { Result } from '../../library/types.ts';
import { checkFile } from '../../studies/check/check.ts';
import { type Costing, costingOf } from '../../studies/formula/rules-text.ts';
import type { NumbersFit } from '../../studies/price/fit/result.ts';
import { roundBudget } from '../../studies/price/repriced.ts';
import type { Price } from '../../studies/price/result.ts';
import { libraryFilesOf } from '../bundled.ts';
import { type Files, mainOf } from '../files.ts';
import { labelOf, missingFrom, type Question, requestOf } from '../studies/questions.ts';
import { type Score, scoresOf } from '../studies/scores.ts';
import { draftsOf } from './drafts.ts';
import { kernel } from './kernel.ts';
import type { Context } from './messages.ts';
import { SimulatorPool } from './simulator-pool.ts';

export interface Outcome {
  /** As JSON, which is cheap for the page to hold and pass on. */
  result: string;
  scores: Score[];
  /** How many battles are behind it, if any. */
  trials?: number;
  /** What sides A and B cost, in a skirmish with points. */
  points?: [number, number];
  /** Its suggested prices, if it has any; and the usual budget, if they are on a new scale. */
  priced?: { prices: Price[]; budget?: number };
  /** In place of those, the numbers that it has fitted, if any is to change. */
  fitted?: Pick<NumbersFit, 'numbers' | 'set'>;
  /** In place of those, if it suggests a formula. */
  costing?: Costing;
}

export type News = { progress: Progress } | { draft: Outcome };

const PROGRESS_EVERY_MS = 100;

const here = kernel.then((code) => localRunner(code));
const pool = new SimulatorPool();

function outcomeOf(result: Result): Outcome {
  const first = 'studies' in result ? result.studies[0]?.result : result;
  const priced = first?.study === 'price' ? first : undefined;
  const rescaled = priced?.pins.length || priced?.prices.every(({ printed }) => printed === null);
  const [a, b] = result.study === 'skirmish' ? [result.forces.a.points, result.forces.b.points] : [];
  return {
    result: JSON.stringify(result),
    points: typeof a === 'number' && typeof b === 'number' ? [a, b] : undefined,
    scores: scoresOf(first ?? result),
    trials: battlesOf(result) || undefined,
    fitted: priced?.fit?.set.length ? { numbers: priced.fit.numbers, set: priced.fit.set } : undefined,
    priced:
      priced?.prices.some(({ kept }) => !kept) && !priced.formula?.asked
        ? { prices: priced.prices, budget: rescaled ? roundBudget(priced.budget) : undefined }
        : undefined,
    costing: priced && costingOf(priced),
  };
}

function check(files: Files): Outcome {
  const result = checkFile(mainOf(files), libraryFilesOf(files).findFrom);
  if (result.errors.length > 0) throw new InputError(result.errors);
  return { result: JSON.stringify(result), scores: [] };
}

export async function study(
  { files, question }: { files: Files; question: Question },
  { tell, signal }: Context<News>,
): Promise<Outcome> {
  if (question.kind === 'check') return check(files);
  const libraryFiles = libraryFilesOf(files);
  const missing = missingFrom(question);
  if (missing)
    refuse(`${labelOf(missing)} is empty. Fill it in${question.kind === 'compare' ? ', in the study’s own tab' : ''}.`);
  const prepare = (changes = {}) => prepareRequest(requestOf(question, files.main, changes), libraryFiles);
  let toldAt = 0;
  const onProgress = (progress: Progress): void => {
    if (performance.now() - toldAt < PROGRESS_EVERY_MS) return;
    toldAt = performance.now();
    tell({ progress });
  };
  const engine: Engine = { runner: pool.runnerFor(signal), signal, onProgress };
  // Before any draft, so that a mistake in the effort is not hidden by the draft's own.
  const work = prepare();
  for (const { options, instant, plain } of draftsOf(question)) {
    try {
      const runner = instant ? await here : engine.runner;
      tell({ draft: outcomeOf(await prepare(options)({ ...engine, runner, comparing: plain })) });
    } catch (error) {
      // So few trials may be refused, as when nothing can yet be priced. The study itself has the last word.
      if (!(error instanceof InputError)) throw error;
      break;
    }
    // A call to cancel is heard only between tasks.
    if (instant) await new Promise((resolve) => setTimeout(resolve));
    signal.throwIfAborted();
  }
  return outcomeOf(await work(engine));
}
