/** BullMQ and ioredis, which are installed only by those who use a queue. */
import { createRequire } from 'node:module';
import type * as BullMq from 'bullmq';
import type * as IoRedis from 'ioredis';
import { orNothing, refuse } from '../base/problems.ts';

export type Libraries = Pick<typeof BullMq, 'Queue' | 'Worker'> & Pick<typeof IoRedis, 'Redis'>;

const NAMES = ['bullmq', 'ioredis'];
/** `keys.ts` knows how this version of BullMQ lays out a queue. */
const MAJOR = '6';

const load = createRequire(import.meta.url);

function faultOf(name: string): string[] {
  const version = orNothing((): string => load(`${name}/package.json`).version);
  if (version === undefined) return [`${name} is not installed`];
  return version.startsWith(`${MAJOR}.`) ? [] : [`${name} is at ${version}`];
}

export function loadLibraries(): Libraries {
  const faults = NAMES.flatMap(faultOf);
  if (faults.length > 0) {
    const packages = NAMES.map((name) => `${name}@${MAJOR}`).join(' ');
    refuse(
      `A queue needs version ${MAJOR} of two more packages, and ${faults.join(' and ')}.\n` +
        `If Steelyard is installed in a project, run this there: npm install ${packages}\n` +
        `If it is installed globally: npm install --global ${packages}`,
    );
  }
  const [{ Queue, Worker }, { Redis }] = [load('bullmq') as typeof BullMq, load('ioredis') as typeof IoRedis];
  return { Queue, Worker, Redis };
}
