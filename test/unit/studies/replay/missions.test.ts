import { expect, test } from 'vitest';
import { eventsIn } from '../../../../src/engine/recording.ts';
import { filmOf } from '../../../../src/report/replay/film.ts';
import { logOf } from '../../../../src/report/replay/log.ts';
import { viewOf, zonesIn } from '../../../../src/report/replay/scene.ts';
import { storyOf } from '../../../../src/report/replay/story.ts';
import { readSaved } from '../../../../src/report/saved.ts';
import { game, only, logOf as playedLog } from '../../../support/arena.ts';
import { study } from '../../../support/game.ts';
import { randomMission } from '../../../support/random/missions.ts';

const zone = (bottom, top) => [
  [0, bottom],
  [30, top],
];
const raid = game({
  stats: { speed: 3 },
  options: { night: false },
  units: {
    man: {},
    ghost: { arrives: { from_round: 2 }, tactic: 'hold' },
    truck: { speed: 30, base: [2, 3], transports: 5, holds: false },
  },
  phases: [{ move: 'if round = 1 then self.speed else 0', by: 'group' }],
  scenario: {
    table: [30, 72],
    rounds: 2,
    options: { night: 'D6 >= 4' },
    deploy: { by: 'group' },
    objectives: [{ at: [15, 36], radius: 4 }],
    score_each_round: 'self.objectives',
    sides: { raider: { zone: zone(0, 6), first: true }, guard: { zone: zone(66, 72) } },
  },
});

const storyIn = async (ruleset, a, b, tactics) => {
  const result = await study('replay', ruleset, { a, b, tactics });
  return storyOf(readSaved(JSON.parse(JSON.stringify(result)), 'saved.json').battle);
};
const SIDES = ['4 man, truck', 'man, 2 ghost', 'rush,hold'];
const story = await storyIn(raid, ...SIDES);

test('the log of a mission tells of roles, rolls, reserves, riders and the score', () => {
  expect(logOf(story).map(([, action]) => action)).toEqual([
    'A is the raider and B is the guard',
    expect.stringMatching(/^The dice give night: (true|false)$/),
    "B's 2 ghost wait in reserve",
    "A's 4 man ride in A's truck",
    'A goes first',
    expect.stringMatching(/^A's truck advances [\d.]+"/),
    "A's 4 man get out of A's truck",
    'A holds 1 objective, and B 0; the score is 1–0',
    "B's 2 ghost arrive",
    'A holds 1 objective, and B 0; the score is 2–0',
  ]);
});

test('its map has the zones, and hides those who are off the table until they come on', () => {
  const view = viewOf(story);
  const { frames } = filmOf(story, view);
  expect(zonesIn(story, view).map(({ name }) => name)).toEqual(['raider', 'guard']);
  const count = (fates, wanted) => fates.filter(([, fate]) => fate === wanted).length;
  expect(frames.map(({ fates, riders }) => [count(fates, 'away'), count(fates, ''), riders?.[0][2]])).toEqual([
    [6, 0, '+4'],
    [0, 0, '+4'],
    [0, 4, undefined],
    [0, 2, undefined],
    [0, 0, undefined],
  ]);
  expect(frames.slice(-2)).toMatchObject([
    { status: 'A: 5 · B: 3 · score 1–0', holders: ['A'] },
    { status: 'A: 5 · B: 3 · score 2–0' },
  ]);
});

test('a figure that is deployed in turn stands once, where it was set down', () => {
  const [{ x, y }] = only(playedLog(raid, ...SIDES), 'arrive', { unit: 'truck' });
  expect(eventsIn(story.battle.deployment).filter(({ figure }) => figure === 'A5')).toEqual([
    { kind: 'stand', figure: 'A5', x: expect.closeTo(x, 1), y: expect.closeTo(y, 1) },
  ]);
});

test.each([0, 3])('the replay of random mission %i ends with the figures that the battle did', async (seed) => {
  const { file, forces } = randomMission(seed);
  const ruleset = game(file);
  const { end } = await storyIn(ruleset, ...forces, 'rush');
  const lost = [...end.after.values()].filter(({ fate }) => fate);
  expect(lost).toHaveLength(only(playedLog(ruleset, ...forces, 'rush'), 'remove').length);
});
