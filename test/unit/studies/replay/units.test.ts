import { describe, expect, test } from 'vitest';
import { SIDE_B } from '../../../../src/engine/battle-log.ts';
import { eventsIn } from '../../../../src/engine/recording.ts';
import { filmOf } from '../../../../src/report/replay/film.ts';
import { logOf } from '../../../../src/report/replay/log.ts';
import { pathOfBox, pathOfFront } from '../../../../src/report/replay/outlines.ts';
import { arrowsOf, viewOf } from '../../../../src/report/replay/scene.ts';
import { storyOf } from '../../../../src/report/replay/story.ts';
import { readSaved } from '../../../../src/report/saved.ts';
import { game, logsOf } from '../../../support/arena.ts';
import { study } from '../../../support/game.ts';
import { randomUnitGame } from '../../../support/random/games.ts';

const regiments = ({ move = {}, fight = 'note clash\ngive target marked', scenario = {} } = {}) =>
  game({
    statuses: { marked: {} },
    weapon_stats: { shots: 1 },
    units: {
      trooper: {},
      captain: { tags: 'leader' },
      spear: { files: 5 },
      wall: { base: [20, 1], tactic: 'hold' },
      archer: { weapon: { name: 'bow', rule: 'fire', range: 30 } },
      gunner: { weapon: { name: 'gun', rule: 'fire', range: 30, shots: 2 } },
    },
    rules: { fight, fire: 'repeat self.count * weapon.shots: kill target' },
    phases: [
      { move: 14, by: 'group', ...move },
      { shoot: 'fire', melee: 'fight', ranks: 1, by: 'group' },
    ],
    scenario: { rounds: 1, ...scenario },
  });

const storyIn = async (ruleset, a, b, tactics) => storyOf((await study('replay', ruleset, { a, b, tactics })).battle);
const actionsIn = (story) => logOf(story).flatMap(([, action]) => (/goes first/.test(action) ? [] : action));
const arrowsIn = (story) => story.steps.flatMap((step) => arrowsOf(story, viewOf(story), step));

describe('a unit is told and drawn as one', () => {
  test('when it moves', async () => {
    const story = await storyIn(regiments({ move: { move: 4 } }), '(captain, 9 trooper)', 'wall', 'rush');
    expect(actionsIn(story)).toEqual([`A's captain and 9 trooper advance 4"`]);
    const [{ line, kind }, ...others] = arrowsIn(story);
    expect([kind, Math.abs(line[1].y - line[0].y), others]).toEqual(['march', expect.closeTo(4, 2), []]);
  });

  test('when it charges a flank', async () => {
    const story = await storyIn(regiments({ scenario: { gap: 2 } }), '10 trooper, wall', '10 spear', 'rush,hold');
    expect(actionsIn(story)).toEqual([
      expect.stringMatching(/^A's 10 trooper charge [\d.]+" into the flank of B's 10 spear$/),
      "A's 10 trooper fight the flank of B's 10 spear",
    ]);
    expect(arrowsIn(story).map(({ kind }) => kind)).toEqual(['charge', 'blow']);
  });

  test('when only its front rank fights, and its side has another like it', async () => {
    const story = await storyIn(regiments({ scenario: { gap: 0.5 } }), '10 spear, 15 spear', 'wall', 'hold');
    expect(actionsIn(story)).toEqual(
      expect.arrayContaining(["5 of A's 10 spear (A1–10) fight B's wall", "5 of A's 15 spear (A11–25) fight B's wall"]),
    );
  });

  test('when it shoots with two kinds of weapon, which is one volley', async () => {
    const story = await storyIn(regiments(), '(3 archer, gunner)', '10 trooper', 'hold');
    expect(actionsIn(story)).toEqual([
      `A's 3 archer shoot B's 10 trooper at 10" (bow)`,
      `A's gunner shoots B's 7 trooper at 10" (gun)`,
    ]);
    expect(arrowsIn(story)).toMatchObject([{ kind: 'shot', side: 'A', told: true }]);
    expect(filmOf(story, viewOf(story)).frames[1].caption).toContain("A's gunner and 3 archer shoot B's 10 trooper;");
  });

  test('when it is pushed', async () => {
    const ruleset = regiments({ fight: 'if self is wall: push target back 3', scenario: { gap: 0.5 } });
    const story = await storyIn(ruleset, 'wall', '6 trooper', 'hold');
    expect(logOf(story).map(([, , , result]) => result)).toContain("B's unit pushed back");
    expect(arrowsIn(story).filter(({ kind }) => kind === 'pushed')).toHaveLength(1);
  });

  test('but figures that move one by one among blocks are not', async () => {
    const story = await storyIn(regiments({ move: { move: 4, by: 'figure' } }), '(5 spear, 2 trooper)', 'wall', 'rush');
    expect(actionsIn(story)).toEqual([`A's 5 spear advance 4"`, expect.stringMatching(/^trooper A6–7 advance /)]);
  });
});

test('survivors are shown closing up only after the fallen have been seen', async () => {
  const { steps, end } = await storyIn(regiments(), '6 archer', '15 spear', 'hold');
  const depthsIn = ({ after }) =>
    [...after].flatMap(([label, { fate, outline }]) => (label[0] === 'B' && !fate ? outline.depth : []));
  expect([depthsIn(steps.at(-1)), depthsIn(end)]).toEqual([Array(9).fill(3), Array(9).fill(2)]);
});

test('a base that faces east has its front on the right of the drawing', () => {
  const box = { width: 2, depth: 4, rounding: 0 };
  expect(pathOfBox(box, 90, 10)).toBe('M20 10L-20 10L-20 -10L20 -10Z');
  expect(pathOfFront(box, 90, 10, 1)).toBe('M20 -10L22 -10L22 -5L27 0L22 5L22 10L20 10Z');
});

test.each([0, 1, 3])('the replay of random game %i ends as the battle did, and can be saved', async (seed) => {
  const ruleset = game(randomUnitGame(seed).file);
  const [a, b] = ['(5 red, chief), 4 blue', '(4 blue, chief), 6 red'];
  const result = await study('replay', ruleset, { a, b, tactics: 'rush' });
  const { end } = storyOf(readSaved(JSON.parse(JSON.stringify(result)), 'saved.json').battle);
  const [log] = logsOf(ruleset, a, b, 'rush');
  for (const { figure, side } of log.filter(({ kind }) => kind === 'deploy')) {
    const own = log.filter((event) => event.figure === figure && event.kind !== 'form');
    const { x, y } = own.findLast((event) => 'x' in event);
    const place = end.after.get(`${'AB'[side]}${(figure % SIDE_B) + 1}`);
    expect([place.x, place.y, place.fate]).toEqual([
      expect.closeTo(x, 1),
      expect.closeTo(y, 1),
      own.find(({ fate }) => fate)?.fate,
    ]);
  }
  const later = result.battle.rounds.flatMap(({ events }) => eventsIn(events));
  expect(
    later.filter(({ kind }) => kind === 'stand'),
    '`stand` is only for deploying',
  ).toEqual([]);
});
