import { expect, test } from 'vitest';
import { filmOf } from '../../../../src/report/replay/film.ts';
import { logOf } from '../../../../src/report/replay/log.ts';
import { endingOf } from '../../../../src/report/replay/phrases.ts';
import { viewOf } from '../../../../src/report/replay/scene.ts';
import { storyOf } from '../../../../src/report/replay/story.ts';
import { game } from '../../../support/arena.ts';
import { study } from '../../../support/game.ts';

const storyIn = async (ruleset, a, b, tactics, trial = 0) =>
  storyOf((await study('replay', ruleset, { a, b, tactics, trial })).battle);
const actionsIn = (story) => logOf(story).flatMap(([, action]) => (/goes first/.test(action) ? [] : action));
const framesOf = (story) => filmOf(story, viewOf(story)).frames;

test('those who fled are not passed off as dead', async () => {
  const ruleset = game({
    units: { man: {}, ogre: {} },
    rules: { fight: 'if self is ogre: kill target' },
    phases: [{ move: 12 }, { melee: 'fight' }],
    turn: { break_points: { group: 0.05 } },
  });
  const story = await storyIn(ruleset, 'ogre', '(12 man)', 'rush');
  expect(endingOf(story)).toContain('A has 1 figure left. B has none left: 11 fled and 1 was killed.');
  expect(framesOf(story).at(-1).status).toBe('A: 1 · B: 0 left, 11 fled');
});

test.each([
  ['attacks', '3 sniper', 'wall', 'hold'],
  ['moves', '3 scout', 'wall', 'rush,hold'],
  ['is found', '3 scout', '2 man', 'hold,rush'],
])('a unit is shown as hidden until it %s', async (_, a, b, tactics) => {
  const hides = { within: 7 };
  const ruleset = game({
    units: { man: {}, wall: {}, scout: { hides }, sniper: { hides, weapon: { rule: 'fire', range: 30 } } },
    rules: { fire: 'kill target', fight: 'kill target' },
    phases: [
      { move: 4, by: 'group' },
      { shoot: 'fire', melee: 'fight', by: 'group' },
    ],
  });
  const story = await storyIn(ruleset, a, b, tactics);
  const told = actionsIn(story).filter((line) => /hidden/.test(line));
  expect(told).toEqual([`A's ${a} start hidden`, `A's ${a} are no longer hidden`]);
  const [first, second] = framesOf(story).map(({ fates }) => fates.map(([, fate]) => fate));
  expect([first, second.filter((fate) => fate === '')]).toEqual([Array(3).fill('hidden'), Array(3).fill('')]);
});

test('a unit that turns on a foe in its flank is not said to advance', async () => {
  const ruleset = game({
    units: { trooper: {}, spear: { files: 5 }, wall: { base: [20, 1], tactic: 'hold' } },
    rules: { fight: 'if D6 = 6: kill target' },
    phases: [
      { move: 'if self is spear then 0 else 14', by: 'group' },
      { melee: 'fight', ranks: 1, by: 'group' },
    ],
    scenario: { rounds: 2, gap: 2 },
  });
  const lines = actionsIn(await storyIn(ruleset, '10 trooper, wall', '10 spear', 'rush'));
  expect(lines.filter((line) => /^B's \d+ spear (?!fight)/.test(line))).toEqual([
    expect.stringMatching(/ turn [89]\d° to face A's \d+ trooper$/),
  ]);
});

test.each(['group', 'figure'])('no charge by %s is told as longer than its reach', async (by) => {
  const ruleset = game({
    units: { spear: by === 'group' ? { files: 5 } : {} },
    rules: { fight: 'kill target' },
    phases: [
      { move: 1, charge: 8, by },
      { melee: 'fight', by },
    ],
    scenario: { gap: 8.9, contact: 1, rounds: 1 },
  });
  const [charge] = actionsIn(await storyIn(ruleset, '5 spear', '5 spear', 'rush,hold')).filter((line) =>
    /charge/.test(line),
  );
  // It has only to come within 1" of a foe that is 8.9" away.
  expect(charge).toMatch(/ charge 7\.9" into /);
});
