import { expect, test } from 'vitest';
import { prepareExperiment } from '../../../src/studies/experiment/file.ts';
import { file } from '../../support/faults.ts';
import { engine } from '../../support/game.ts';

const rulesWith = (named, riderCost) =>
  file(`units: { ${named}, brute: { cost: 30, base: 4 }, rider: { cost: ${riderCost}, group_size: 2 } }
rules: { fight: "if D6 >= 4: kill target" }
turn: { phases: [{ move: 6, by: group }, { melee: fight }] }
lists: { budget: 60 }`);

test.each([
  ['a leader', 'chief: { cost: 10, tags: leader }'],
  ['a transport', 'chief: { cost: 10, transports: 2, base: 2 }'],
])('a matrix with %s is played again when the unit that fills out its army changes', async (_, named) => {
  const kept = new Map();
  const cache = { recall: (key) => kept.get(key), keep: (key, value) => kept.set(key, value) };
  const text = file('rules: game\nstudies: [{ study: matrix, profiles: [chief, brute], trials: 4 }]');
  const armiesAt = async (cost, on) => {
    const find = () => ({ name: 'game', text: rulesWith(named, cost) });
    const { studies } = await prepareExperiment({ name: 'test.yaml', text }, find, { set: [] })(on);
    return studies[0].result.armies;
  };
  const [before, after] = [await armiesAt(5, { ...engine, cache }), await armiesAt(12, { ...engine, cache })];
  expect(after).not.toEqual(before);
  expect(after).toEqual(await armiesAt(12, engine));
});
