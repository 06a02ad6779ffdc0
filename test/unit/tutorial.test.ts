/** Makes the edits that docs/tutorial.md asks for. `npm run test:manual` runs its commands. */
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { command, workIn } from '../support/command.ts';
import { readPage } from '../support/manual.ts';

const page = readPage('docs/tutorial.md');
const [sheet, warning, ...edits] = [...page.matchAll(/^```(?:csv|text)\n(.*?)\n```/gms)].map(([, text]) => text);
const rules = () => readFileSync('rules.yaml', 'utf8');
const json = async (...words) => JSON.parse((await command(...words, '--json')).stdout);

async function start() {
  workIn({ 'units.csv': sheet });
  await command(.../^steelyard (init.*)/m.exec(page)[1].split(' '));
}

test('its edits apply, clear the warning, and do what it says', async () => {
  await start();
  expect((await json('check', 'rules.yaml')).warnings).toEqual([expect.stringContaining(warning)]);
  for (let at = 0; at < edits.length; at += 2) {
    expect(rules()).toContain(edits[at]);
    writeFileSync('rules.yaml', rules().replace(edits[at], edits[at + 1]));
  }
  const { errors, warnings, scenarios } = await json('check', 'rules.yaml');
  expect([errors, warnings, scenarios[0].roles.map(({ points }) => points)]).toEqual([[], [], [1.1, 1]]);
  // Two attacks and one for Fury hit on 4+, and are saved on 5+.
  const charge = await json('odds', 'rules.yaml', 'melee', 'raider', '5 rifleman', '--given', 'self.charged=true');
  expect(charge.losses.target).toBeCloseTo(3 * (1 / 2) * (2 / 3), 9);
});

test('each rule in its table can stand in its game', async () => {
  await start();
  const [text, kills] = [rules(), []];
  for (const [, rule] of page.matchAll(/^\| `((?:if|repeat) [^`]+)`/gm)) {
    writeFileSync('rules.yaml', text.replace(/^rules:\n/m, `$&  tried: |\n    ${rule}\n`));
    kills.push((await json('odds', 'rules.yaml', 'tried', 'guardsman', 'rifleman')).losses.target);
  }
  // The guardsman's aim is 3+, and the rifleman's save 5+.
  const expected = [4 / 6, (26 / 36) * (4 / 6), 7 / 8, 7 / 12, 3 / 6];
  expect(kills).toEqual(expected.map((chance) => expect.closeTo(chance, 9)));
});
