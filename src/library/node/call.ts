/**
 * Gives a call a thread of its own, which ends with it. So an abort needn't wait for a long sum, overlapping calls share
 * nothing, and what TensorFlow.js and Vega set globally never reaches the host.
 */
import { unescape as unescapeUrl } from 'node:querystring';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import { InputError, orNothing, type Problem, quote, refuse, refuseAll } from '../../base/problems.ts';
import type { Progress } from '../../engine/batches.ts';
import { installedPath } from '../../engine/installation.ts';
import { MOST_WORKERS } from '../../engine/pool.ts';
import type { Input, Settings } from '../types.ts';
import type { Task } from './perform.ts';

export type Message = { progress: Progress } | { answer: unknown } | { problems: Problem[] };

/** These need no library that sets anything, and most take far less time than a thread takes to start. */
const QUICK_STUDIES: unknown[] = ['odds', 'cost', 'duel'];

const isSheets = (key: string): boolean => ['units', 'gear', 'sheet', 'playtests', 'forces', 'since'].includes(key);

function isQuick(task: Task): boolean {
  if (task.kind === 'render') return task.format === 'text' || task.format === 'csv';
  return task.kind === 'roll' || (task.kind === 'study' && QUICK_STUDIES.includes(task.study));
}

export function plainInput(input: Input): Exclude<Input, URL> {
  if (!(input instanceof URL)) return input;
  const path = orNothing(() => fileURLToPath(input));
  return (
    path ?? refuse(`${quote(input.href)} is not a file on this computer. Fetch it yourself, and give \`{ text }\`.`)
  );
}

/** After a URL's `#`, as after a path's, comes the name of a sheet in the workbook. */
function plainSheets(given: unknown): unknown {
  if (Array.isArray(given)) return given.map(plainSheets);
  return given instanceof URL ? `${plainInput(given)}${unescapeUrl(given.hash)}` : given;
}

/** Parts the settings from the other options, which are left for a schema to check. */
export function splitOptions(given: unknown = {}): [Settings, Record<string, unknown>] {
  if (Object.prototype.toString.call(given) !== '[object Object]')
    refuse('Give the options as an object, such as `{ seed: 2 }`.');
  const { workers, queue, signal, onProgress, ...options } = given as Settings;
  const faults = [
    workers !== undefined &&
      !(Number.isInteger(workers) && workers >= 1 && workers <= MOST_WORKERS) &&
      `\`workers\` must be a whole number from 1 to ${MOST_WORKERS}.`,
    queue !== undefined && typeof queue !== 'string' && '`queue` must be text, such as `redis://HOST`.',
    queue !== undefined &&
      workers !== undefined &&
      'Give `workers` or `queue`, not both. Each worker sets its own threads.',
    signal !== undefined && typeof signal?.throwIfAborted !== 'function' && '`signal` must be an AbortSignal.',
    onProgress !== undefined && typeof onProgress !== 'function' && '`onProgress` must be a function.',
  ];
  refuseAll(faults.filter((fault) => fault !== false));
  const plain = Object.entries(options).map(([key, value]) => [key, isSheets(key) ? plainSheets(value) : value]);
  return [{ workers, queue, signal, onProgress }, Object.fromEntries(plain)];
}

/** A copy, so that the caller may change its own while the work goes on. */
function copyOf<T>(data: T): T {
  try {
    return structuredClone(data);
  } catch {
    const held = Object.entries(Object(data)).find(([, value]) => typeof value === 'function');
    refuse(`${held ? quote(held[0]) : 'Something here'} is not plain data. Only \`onProgress\` can be a function.`);
  }
}

async function performApart(task: Task, { signal, onProgress }: Settings): Promise<unknown> {
  const thread = new Worker(installedPath('dist', 'call.js'), {
    workerData: task,
    execArgv: [],
    // TensorFlow's native addon keeps one state for the whole process, so threads can't each have their own. BullMQ's is
    // not needed, and is better not loaded into a thread that may be cut short.
    env: { ...process.env, STEELYARD_BACKEND: 'wasm', MSGPACKR_NATIVE_ACCELERATION_DISABLED: 'true' },
  });
  let abort = (): void => {};
  try {
    return await new Promise((resolve, reject) => {
      const fail = (error: unknown): void => {
        thread.off('message', receive);
        reject(error);
      };
      function receive(message: Message): void {
        try {
          if ('problems' in message) fail(new InputError(message.problems));
          else if ('answer' in message) resolve(message.answer);
          else Promise.resolve(onProgress?.(message.progress)).catch(fail);
        } catch (error) {
          fail(error);
        }
      }
      abort = () => fail(signal?.reason);
      signal?.addEventListener('abort', abort);
      thread.on('message', receive).on('error', fail);
      thread.on('exit', () => fail(new Error("Steelyard's thread ended with no answer.")));
    });
  } finally {
    signal?.removeEventListener('abort', abort);
    // This ends the threads of its pool too.
    await thread.terminate();
  }
}

/** A thread that is cut short can't clear its keys from the queue, so another does. */
async function performOnQueue(task: Task, queue: string, settings: Settings): Promise<unknown> {
  try {
    return await performApart(task, settings);
  } catch (error) {
    if (!(error instanceof InputError)) await performApart({ kind: 'sweep', queue }, {}).catch(() => {});
    throw error;
  }
}

export async function call<Answer>(task: Task, settings: Settings): Promise<Answer> {
  const { workers, queue, signal, onProgress } = settings;
  signal?.throwIfAborted();
  const own: Task = 'options' in task ? { ...task, options: copyOf(task.options), workers, queue } : task;
  const copy = copyOf(own);
  if (queue !== undefined) return (await performOnQueue(copy, queue, settings)) as Answer;
  if (signal || !isQuick(task)) return (await performApart(copy, settings)) as Answer;
  const told: unknown[] = [];
  const tell: Settings['onProgress'] = (progress) => {
    const reply = Promise.resolve(onProgress?.(progress));
    // It is awaited below, and must not count as unhandled meanwhile.
    reply.catch(() => {});
    told.push(reply);
  };
  const answer = await (await import('./perform.ts')).perform(copy, false, tell);
  await Promise.all(told);
  return answer as Answer;
}
