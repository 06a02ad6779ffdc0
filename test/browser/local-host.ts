/** Runs `steelyard workbench` in a new folder, for the length of one test. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { installedPath } from '../../src/engine/installation.ts';
import { folderWith } from '../support/command.ts';

export async function serveFolder(files, rules = 'rules.yaml', port = '0') {
  const cwd = folderWith(files);
  const line = [installedPath('dist', 'cli.js'), 'workbench', rules, '--port', port, '--no-open'];
  const server = spawn(process.execPath, line, { cwd });
  onTestFinished(() => void server.kill());
  const [address] = /http:\S+/.exec(await once(server.stdout, 'data'));
  return { server, address, cwd, read: (name, as = 'utf8') => readFileSync(join(cwd, name), as) };
}
