/** Carries out a call of the library on this thread, with files from the disk and battles on a pool or a queue. */

import type { Progress } from '../../engine/batches.ts';
import { loadKernel } from '../../engine/installation.ts';
import { localRunner, type Runner } from '../../engine/jobs.ts';
import type { Rendering } from '../../report/formats/chart-files.ts';
import { renderAs } from '../rendering.ts';
import type { Request } from '../request.ts';
import { prepareRequest } from '../request.ts';
import type { Settings, TextFormat } from '../types.ts';
import { diskIn } from './disk.ts';
import { onPool, onQueue, onThisMachine } from './runner.ts';

export type Task =
  | (Request & Pick<Settings, 'workers' | 'queue'>)
  | { kind: 'render'; result: unknown; format: TextFormat; folder: string }
  | { kind: 'sweep'; queue: string };

async function renderSaved({ result, format, folder }: Task & { kind: 'render' }): Promise<Rendering> {
  const { readSaved } = await import('../../report/saved.ts');
  return renderAs(readSaved(result, 'The result'), format, folder);
}

/** If `apart`, this thread is the call's own, and can be the one worker that was asked for. */
export async function perform(task: Task, apart: boolean, onProgress?: (progress: Progress) => void): Promise<unknown> {
  if (task.kind === 'render') return renderSaved(task);
  if (task.kind === 'sweep') return (await import('../../queue/session.ts')).sweepAt(task.queue);
  const { encoding } = task.options;
  const work = prepareRequest(task, diskIn(encoding === undefined ? undefined : String(encoding)));
  const workOn = async (runner: Runner): Promise<unknown> => work({ runner, onProgress });
  if (task.queue !== undefined) return onQueue(task.queue, workOn);
  if (!apart) return onPool(task.workers, workOn);
  return onThisMachine(task.workers, (pool) => workOn(pool.width === 1 ? localRunner(loadKernel()) : pool));
}
