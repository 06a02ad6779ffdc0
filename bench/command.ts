/** Runs the built command in a process of its own, to time the whole of it. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installedPath } from '../src/engine/installation.ts';

/** Has the process report its own peak memory, threads included, as it ends. */
const REPORTER = `data:text/javascript,import { isMainThread } from 'node:worker_threads';
if (isMainThread) process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS));`;

export function command(...args: string[]) {
  const cwd = mkdtempSync(join(tmpdir(), 'steelyard-'));
  const start = performance.now();
  const line = ['--import', REPORTER, installedPath('dist', 'cli.js'), ...args, '--json'];
  const { status, stdout, stderr } = spawnSync(process.execPath, line, { cwd, encoding: 'utf8', maxBuffer: 1 << 28 });
  const seconds = (performance.now() - start) / 1000;
  rmSync(cwd, { recursive: true });
  if (status !== 0) throw new Error(`steelyard ${args.join(' ')} failed:\n${stderr}`);
  return { result: JSON.parse(stdout), seconds, megabytes: Number(/peak (\d+)/.exec(stderr)?.[1]) / 1024 };
}
