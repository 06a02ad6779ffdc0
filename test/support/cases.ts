/**
 * Each file in unit/cases/ lists commands with known answers. A case has `args`, and any of:
 *   expect:  a dotted path into the JSON → a number, "3/8", "=another.path", a truth value or a word.
 *            Numbers agree within `tolerance`, and ">=" may stand before a number or a path.
 *   versus:  the arguments of a second command, whose output `expect` reads as `versus.…`.
 *   refused: text, in lower case, that the refusal must hold.
 *   long:    true, if it takes too long for `npm test`. `npm run test:long` runs it.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { installedPath } from '../../src/engine/installation.ts';
import { command } from './command.ts';

const FOLDER = installedPath('test', 'unit', 'cases');
const EXACT = 1e-9;

const valueAt = (output, path) => path.split('.').reduce((value, key) => value?.[key], output);
const run = (args) => command(...args.map((arg) => arg.replace('{here}', FOLDER)), '--json');

function expectedOf(written, output) {
  if (typeof written !== 'string') return written;
  const [, other] = /^>?=(.*)/.exec(written) ?? [];
  if (other !== undefined) return valueAt(output, other) ?? Number(other);
  const [, top, bottom] = /^(\d+)\/(\d+)$/.exec(written) ?? [];
  return top === undefined ? written : top / bottom;
}

async function check({ args, versus, expect: answers = {}, refused, tolerance = EXACT }) {
  const { status, stdout, stderr } = await run(args);
  expect(status, stderr).toBe(refused === undefined ? 0 : 2);
  if (refused !== undefined) {
    expect(stderr.trim()).not.toBe('');
    expect(stderr.toLowerCase()).toContain(refused);
    expect(stderr).not.toMatch(/^\s+at .*:\d+/m);
    return;
  }
  const output = { ...JSON.parse(stdout), versus: versus && JSON.parse((await run(versus)).stdout) };
  for (const [path, written] of Object.entries(answers)) {
    const [actual, expected] = [valueAt(output, path), expectedOf(written, output)];
    if (typeof expected === 'number') {
      expect(actual, path).toBeTypeOf('number');
      const miss = String(written).startsWith('>=') ? expected - actual : Math.abs(actual - expected);
      expect(miss, `${path} is ${actual}, not ${expected}`).toBeLessThanOrEqual(tolerance);
    } else expect(actual, path).toBe(expected);
  }
}

export function testCases({ long }) {
  for (const name of readdirSync(FOLDER).filter((each) => each.endsWith('.json'))) {
    const cases = JSON.parse(readFileSync(join(FOLDER, name), 'utf8')).filter((each) => (each.long ?? false) === long);
    for (const each of cases)
      test(`${name}: ${each.args.map((arg) => arg.slice(0, 60)).join(' ')}`, () => check(each), 180_000);
  }
}
