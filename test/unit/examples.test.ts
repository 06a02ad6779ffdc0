/** The games in docs/examples, against odds worked from their rulebooks' procedures. The cookbook's test plays them. */
import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { installedPath } from '../../src/engine/installation.ts';
import { gameFrom, study } from '../support/game.ts';
import { readPage } from '../support/manual.ts';

const textOf = (name) => readPage(`docs/examples/${name}`);
const oddsIn = (name) => {
  const game = gameFrom(textOf(name));
  return (rule, self, target, ...given) => study('odds', game, { rule, self, target, given });
};

const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);
const sumOver = (values, term) => values.reduce((sum, value) => sum + term(value), 0);
const ways = (tries, hits) => (hits === 0 ? 1 : (ways(tries - 1, hits - 1) * tries) / hits);
const binomial = (tries, chance, hits) => ways(tries, hits) * chance ** hits * (1 - chance) ** (tries - hits);

const GAMES = readdirSync(installedPath('docs', 'examples')).filter((name) => name.endsWith('.yaml'));

test.each(GAMES)('%s is under 80 lines, and has no warnings', (name) => {
  expect(textOf(name).split('\n').length).toBeLessThan(80);
  expect(gameFrom(textOf(name)).warnings).toEqual([]);
  expect(readPage('docs/cookbook.md')).toContain(`steelyard skirmish docs/examples/${name}`);
});

describe('hit, wound and save', () => {
  const odds = oddsIn('hit-wound-save.yaml');
  const rifle = (4 / 6) * (3 / 6) * (3 / 6);
  // Braced, a 2 to 5 hits once and a 6 twice. Then a 6 wounds with no save, and a 3 to 5 meets the invulnerable save.
  const cannon = 2 * (4 / 6 + 2 / 6) * (1 / 6 + (3 / 6) * (4 / 6)) * 2 * (4 / 6);

  test.each([
    ['a rifle worsens a 3+ save to 4+', 'shoot', 'knight + rifle', 'knight', ['distance=13'], rifle],
    ['at half range it fires twice', 'shoot', 'knight + rifle', 'knight', ['distance=12'], 2 * rifle],
    [
      'cover gives the save back',
      'shoot',
      'knight + rifle',
      'knight',
      ['distance=13', 'target.cover=1'],
      (rifle * 2) / 3,
    ],
    ['a lethal 6 needs no roll to wound', 'fight', 'fiend', 'knight', [], 2 * (1 / 6 + (3 / 6) * (3 / 6)) * (3 / 6)],
    ['half the toughness wounds on a 6', 'fight', 'conscript', 'knight + toughness=6', [], (3 / 6) * (1 / 6) * (2 / 6)],
    ["a cannon's criticals meet both of a fiend's rolls", 'shoot', 'knight + cannon', 'fiend + wounds=20', [], cannon],
  ])('%s', async (_, rule, self, target, given, expected) => {
    expect((await odds(rule, self, target, ...given)).wounds.target).toBeCloseTo(expected, 9);
  });
});

describe('face to face', () => {
  const odds = oddsIn('face-to-face.yaml');

  /** The mean saves forced on each side, over every way in which three dice and a reply can fall. */
  function savesForced(ourScore, theirScore) {
    const rank = (die, score) => (die === score ? 100 : die < score ? die : 0);
    const savesFor = (ranks, best) => sumOver(ranks, (each) => (each <= best ? 0 : each === 100 ? 2 : 1));
    const saves = { target: 0, self: 0 };
    for (let fall = 0; fall < 20 ** 4; fall++) {
      const [reply, ...burst] = [1, 20, 400, 8000].map((place) => 1 + (Math.floor(fall / place) % 20));
      const [ours, theirs] = [burst.map((die) => rank(die, ourScore)), rank(reply, theirScore)];
      saves.target += savesFor(ours, theirs) / 20 ** 4;
      saves.self += savesFor([theirs], Math.max(...ours)) / 20 ** 4;
    }
    return saves;
  }

  test.each([
    ['like troopers in good range', 'trooper', ['distance=10'], [15, 15], 12 / 20],
    ['a camouflaged scout in cover', 'scout', ['distance=10', 'target.cover=1'], [9, 15], 10 / 20],
    ['a machine gun at its best range', 'veteran + machine-gun', ['distance=24'], [9, 17], 9 / 20],
  ])('%s', async (_, target, given, scores, unsaved) => {
    const { wounds } = await odds('shoot', 'trooper + wounds=9', `${target} + wounds=9`, ...given);
    const saves = savesForced(...scores);
    expect(wounds.target).toBeCloseTo(saves.target * unsaved, 9);
    expect(wounds.self).toBeCloseTo(saves.self * (target.includes('gun') ? 14 / 20 : 12 / 20), 9);
  });
});

describe('nerve', () => {
  const odds = oddsIn('nerve.yaml');
  const atLeast = (need) => sumOver(upTo(12), (roll) => (roll > 2 && roll >= need ? 6 - Math.abs(roll - 7) : 0)) / 36;
  const routs = (attacks, damages, need, tests = 1) =>
    sumOver(upTo(attacks), (damage) => binomial(attacks, damages, damage) * atLeast(need - damage) ** tests);
  const charged = 'self.charged=true';

  test.each([
    ['charging knights damage on 2+', 'fight', 'knights', 'axes', [charged], routs(16, (4 / 6) * (5 / 6), 15)],
    ['but not against a phalanx', 'fight', 'knights', 'spears', [charged], routs(16, (4 / 6) * (3 / 6), 15)],
    ['old damage counts', 'fight', 'axes', 'knights', ['target.damage=5'], routs(12, (4 / 6) * (3 / 6), 16 - 5)],
    ['the inspired must fail twice', 'fight', 'axes', 'banner', [], routs(12, (4 / 6) * (4 / 6), 11, 2)],
    [
      'a need of 7 is half the dice on 6s',
      'shoot',
      'archers',
      'banner',
      ['self.moved=true', 'target.cover=1'],
      routs(5, (1 / 6) * (3 / 6), 11, 2),
    ],
  ])('%s', async (_, rule, self, target, given, expected) => {
    expect((await odds(rule, self, target, ...given)).events.routed).toBeCloseTo(expected, 9);
  });
});
