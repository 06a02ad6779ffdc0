/** The `render` command: a saved result in other formats, with nothing played and no rule file read. */

import { readFileSync, statSync } from 'node:fs';
import type { Command } from 'commander';
import { checkSize, InputError, refuse } from '../../base/problems.ts';
import { decode, onDisk } from '../../library/node/files.ts';
import { checkOutputs, publish } from '../deliver.ts';
import { declare, frontShape, readFlags } from '../flags.ts';
import { addCommand } from '../help.ts';
import { jsonOf } from '../output/render.ts';
import { sumOf } from '../output/seals.ts';

const MOST_BYTES = 100_000_000;

function readJson(path: string): unknown {
  const text = onDisk('read', path, () => {
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found) refuse(`There is no file ${path}. Check its path.`);
    checkSize(path, found.size, MOST_BYTES);
    return decode(readFileSync(path));
  });
  try {
    return JSON.parse(text);
  } catch {
    refuse(`${path} is not JSON, or has been cut short. Save a result with --out FILE.json, and give that.`);
  }
}

async function renderSaved(path: string, command: Command): Promise<void> {
  const [front] = readFlags(command, frontShape);
  if (front.out?.some((each) => /\.yaml$/i.test(each)))
    refuse('A new rule file needs the old one, which a saved result lacks. Write it with `price` or `report`.');
  checkOutputs(front.out ?? []);
  const { readSaved, damaged } = await import('../../report/saved.ts');
  const { seal, ...data } = Object(readJson(path));
  const result = readSaved(data, path);
  if (seal !== undefined && seal !== sumOf(jsonOf(result)))
    refuse(`${path} has changed since Steelyard wrote it. If you meant to change it, remove its \`seal\`.`);
  try {
    await publish(result, front);
  } catch (error) {
    // Only a sealed file is known to be as a study gave it.
    if (error instanceof InputError || seal !== undefined) throw error;
    damaged(path);
  }
}

export function addRender(program: Command): void {
  const summary = 'show a saved result again, or write it in other formats, without playing anything';
  const examples = ['render result.json --out result.md --out result.png'];
  const command = addCommand(program, { name: 'render', summary, examples });
  command.argument('<RESULT>', 'a file from --out FILE.json or --json');
  declare(command, { json: frontShape.json, out: frontShape.out });
  command.action((path: string) => renderSaved(path, command));
}
