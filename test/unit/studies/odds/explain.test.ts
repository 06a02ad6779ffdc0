import { expect, test } from 'vitest';
import { sourceOf } from '../../../../src/base/problems.ts';
import { present } from '../../../../src/report/catalogue.ts';
import { renderHtml } from '../../../../src/report/formats/html.ts';
import { textOfTable } from '../../../../src/report/tables/table.ts';
import { oddsOfRoll } from '../../../../src/studies/odds/values.ts';
import { game } from '../../../support/faults.ts';
import { study } from '../../../support/game.ts';

const ruleset = game(`stats: { save: 5 }
units: { man: {}, knight: { save: 3 } }
gear:
  bow: { weapon: { rule: shoot, range: 12 } }
tables: { need: [4] }
rules:
  shoot: |
    if D6 >= need[band]:  # <b>to hit</b>
      if wounds:
        if D6 < target.save: kill target  # not saved
  wounds: D6 >= 3 # to wound
  volley: |
    let hits = count 10D6 at 3+
    repeat hits:
      if D6 < target.save: kill target
  blast: |
    if D6 >= 3:
      for each enemy among D2 nearest target: burn
  burn: |
    if D6 < target.save: kill target
turn: { phases: [shoot: shoot] }`);

const explain = (rule, target, ...given) =>
  study('odds', ruleset, { rule, self: 'man + bow', target, given, explain: true });

test('steps are given only when asked for, and change nothing else', async () => {
  const { steps, ...rest } = await explain('shoot', 'man');
  expect(steps).toHaveLength(1);
  expect(await study('odds', ruleset, { rule: 'shoot', self: 'man + bow', target: 'man' })).toStrictEqual(rest);
  expect(oddsOfRoll(sourceOf('roll', '2D6'))).not.toHaveProperty('steps');
});

test('the chances are multiplied out under their names, which stay text', async () => {
  const result = await explain('shoot', 'man');
  const { findings, exhibits } = present(JSON.parse(JSON.stringify(result)));
  expect(findings).toContain(
    'Step 4, `kill target`: 1/2 (<b>to hit</b>) × 2/3 (wounds) × 2/3 (not saved) = 22.22% (2/9).',
  );
  expect(textOfTable(exhibits[1]).rows.map(([label]) => label)).toEqual([
    '1. <b>to hit</b>',
    '2. wounds',
    '3. not saved',
  ]);
  expect(textOfTable(exhibits[2]).rows).toEqual([
    ['1', '<b>to hit</b>: if D6 >= need[band]', 'always', '50.00% (1/2)'],
    ['', '↳ with band = 1, need[1] = 4', '', ''],
    ['', '↳ so D6 >= 4', '', ''],
    ['· 2', 'if wounds', '50.00% (1/2)', '66.67% (2/3)'],
    ['·· 2a', 'to wound: D6 >= 3', '50.00% (1/2)', '66.67% (2/3)'],
    ['·· 3', 'not saved: if D6 < target.save', '33.33% (1/3)', '66.67% (2/3)'],
    ['', '↳ with target.save = 5', '', ''],
    ['', '↳ so D6 < 5', '', ''],
    ['··· 4', 'kill target', '22.22% (2/9)', ''],
  ]);
  expect(await renderHtml(result)).not.toContain('<b>to hit');
});

test('a repeated step is given in times, and not as a chance', async () => {
  expect(present(await explain('volley', '10 knight')).findings).toEqual([
    'The target loses 2.222 figures on average.',
    'Along the way, on average: hits 6.667.',
    'Step 4, `kill target`: 6.667 (hits) × 1/3 (step 3) = 2.222 times.',
  ]);
});

test('an area counts the figures caught, and follows its rule for the likeliest', async () => {
  const [area] = (await explain('blast', '(knight, 3 man)')).steps[0].steps;
  expect(area).toMatchObject({ figure: 'man', result: { mean: expect.closeTo(1.5, 11), least: 1, most: 2 } });
  expect(area.steps).toMatchObject([{ reached: 1, filled: 'D6 < 5', result: { p: expect.closeTo(2 / 3, 11) } }]);
});

test('a shot that is out of range has no steps', async () => {
  const result = await explain('shoot', 'man', 'distance=13');
  expect([result.steps, present(result).exhibits.length]).toEqual([[], 1]);
});

test('a bare roll is explained too', () => {
  const { findings } = present(oddsOfRoll(sourceOf('roll', 'D6 >= 3 and 2D6 >= 7'), true));
  expect(findings).toContain('Step by step: 2/3 (step 1a) × 7/12 (step 1b) = 38.89% (7/18).');
});
