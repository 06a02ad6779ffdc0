import { expect, test } from 'vitest';
import { prepareExperiment } from '../../../../src/studies/experiment/file.ts';
import { faultsOf, file, placesOf, unmark } from '../../../support/faults.ts';
import { bundled, engine, findRuleFile, study } from '../../../support/game.ts';

const prepare = (text, changes = {}) =>
  prepareExperiment({ name: 'test.yaml', text }, findRuleFile, { set: [], ...changes });

test.each([
  [
    'in its studies',
    `rules: javukchari
»sede: 2
studies:
  - { study: skirmish, a: man, b: orc }
  - { study: »matrx }
  - { study: skirmish, a: 2 »mann, b: orc + »sheld, scenario: »nowhere, trials: »0 }
  - { study: curve, profiles: [»dwraf], against: [man, »elff], »budgte: 50 }
  - »{ study: duel, a: man }
  - »{ title: Nothing }
  - »duel
  - { study: cost, force: man, set: [units.man.cost=2, »gear.sheld.cost=2] }
  - { study: odds, rule: shoot, self: man + sling, given: [»distanse=2] }
  - { study: »skirmish, a: 500 man, b: orc }`,
  ],
  ['when its rules are not found', 'rules: »nowhere.yaml\nseed: »x\nstudies: [{ study: matrix, »trails: 5 }]'],
  ['in what all its studies share', 'rules: javukchari\ntactics: »rsuh\nstudies: [study: matrix, study: curve]'],
  ['in its own changes', 'rules: javukchari\nset: »units.man.cots=1\nstudies: [study: matrix]'],
])('every mistake %s is reported once, before anything is played', (_, marked) => {
  const [text, places] = unmark(file(marked), 'test.yaml');
  const faults = faultsOf(() => prepare(text));
  expect(placesOf(faults), faults.join('\n')).toEqual(places);
});

const SOUND = file(`rules: javukchari
seed: 5
trials: 50
tactics: stand
set: units.man.cost=4
studies:
  - { study: skirmish, a: 2 man, b: 2 orc }
  - { study: skirmish, a: 2 man, b: 2 orc, seed: 6, trials: 70 }
  - { study: duel, a: man, b: orc }
  - { study: cost, force: man, set: units.man.cost=9 }
  - { study: cost, force: man }`);

test("a study's own options beat the file's, and it gives what its command would", async () => {
  const { studies, totals } = await prepare(SOUND)(engine);
  const [first, second, duel, changed, plain] = studies.map(({ result }) => result);
  const options = { a: '2 man', b: '2 orc', seed: 5, trials: 50, tactics: 'stand' };
  expect(first).toEqual(await study('skirmish', bundled('javukchari', 'units.man.cost=4'), options));
  expect([second.seed, second.trials, duel.method, changed.points, plain.points]).toEqual([6, 70, 'exact', 9, 4]);
  expect(totals).toEqual({ duels: 0, skirmishes: 120 });
});

test('flags beat both', async () => {
  const { studies } = await prepare(SOUND, { seed: 9, trials: 10, set: ['units.man.cost=1'] })(engine);
  expect([studies[1].result.seed, studies[1].result.trials, studies[3].result.points]).toEqual([9, 10, 1]);
});
