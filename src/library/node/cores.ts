/** How many threads are worth starting. Node 20 counts the machine's cores, and ignores a container's quota of them. */

import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { posix } from 'node:path';
import { orNothing } from '../../base/problems.ts';

type Read = (path: string) => string;

const GROUPS = '/sys/fs/cgroup';

/** Blank on a system that has no such file. */
const readIfThere: Read = (path) => orNothing(() => readFileSync(path, 'utf8')) ?? '';

const upFrom = (group: string): string[] => (group === '/' ? [group] : [group, ...upFrom(posix.dirname(group))]);

/** In cores: the least that any of Linux's control groups round this process allows, in either of their versions. */
export function cpuQuota(read: Read = readIfThere): number {
  const memberships = [...read('/proc/self/cgroup').matchAll(/^\d+:([^:]*):(\/.*)$/gm)];
  const quotas = memberships.flatMap(([, controllers, group]) => {
    if (controllers === '') return upFrom(group).map((each) => read(posix.join(GROUPS, each, 'cpu.max')).split(' '));
    if (!controllers.split(',').includes('cpu')) return [];
    return upFrom(group).map((each) =>
      ['cpu.cfs_quota_us', 'cpu.cfs_period_us'].map((file) => read(posix.join(GROUPS, 'cpu', each, file))),
    );
  });
  // A group with no quota has `max` or -1.
  return Math.min(...quotas.map(([time, period]) => Number(time) / Number(period)).filter((cores) => cores > 0));
}

export const usableCores = (): number => Math.min(availableParallelism(), Math.ceil(cpuQuota()));
