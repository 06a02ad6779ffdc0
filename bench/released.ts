/** The build of 0.3.0, to time this one against. It is made once from the repository's history, and kept in `.cache`. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { installedPath } from '../src/engine/installation.ts';

const COMMIT = 'b5a144818cb603a054970ad686d0e9908acf49ad';

/** The path of its command. */
export function releasedCli(): string {
  const folder = installedPath('.cache', '0.3.0');
  const cli = join(folder, 'dist', 'cli.js');
  if (existsSync(cli)) return cli;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const input = execFileSync('git', ['archive', COMMIT], { cwd: installedPath(), maxBuffer: 1 << 28 });
  execFileSync('tar', ['-x'], { cwd: folder, input });
  symlinkSync(installedPath('node_modules'), join(folder, 'node_modules'), 'junction');
  execFileSync(process.execPath, ['scripts/build.mjs'], { cwd: folder });
  return cli;
}
