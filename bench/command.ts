/** Runs the built command in a process of its own, to time the whole of it. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installedPath } from '../src/engine/installation.ts';

/** Has the process report its own peak memory and processor time, threads included, as it ends. */
const REPORTER = `data:text/javascript,import { isMainThread } from 'node:worker_threads';
if (isMainThread) process.on('exit', () => console.error('used', JSON.stringify(process.resourceUsage())));`;

export const command = (...args: string[]) => commandOf(installedPath('dist', 'cli.js'), args);

export function commandOf(cli: string, args: string[]) {
  const cwd = mkdtempSync(join(tmpdir(), 'steelyard-'));
  const start = performance.now();
  const line = ['--import', REPORTER, cli, ...args, '--json'];
  const { status, stdout, stderr } = spawnSync(process.execPath, line, { cwd, encoding: 'utf8', maxBuffer: 1 << 28 });
  const seconds = (performance.now() - start) / 1000;
  rmSync(cwd, { recursive: true });
  if (status !== 0) throw new Error(`steelyard ${args.join(' ')} failed:\n${stderr}`);
  const used: NodeJS.ResourceUsage = JSON.parse(/used (\{.*\})/.exec(stderr)?.[1] ?? '');
  const processor = (used.userCPUTime + used.systemCPUTime) / 1e6;
  return { result: JSON.parse(stdout), seconds, processor, megabytes: used.maxRSS / 1024 };
}
