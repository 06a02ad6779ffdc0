/** Each recipe is run, and its figure must be the same in the result, in what is printed, on the page and here. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readPage, stepsOf, take, workInCheckout } from '../support/manual.ts';

const [recipes, wholeGames] = readPage('docs/cookbook.md').split('\n## Whole games\n');
const [introduction, ...sections] = recipes.split(/^### /m);
const headingOf = (section) => section.split('\n', 1)[0];

const FACES = [1, 2, 3, 4, 5, 6];
const throwsOf = (count) =>
  count === 0 ? [[]] : throwsOf(count - 1).flatMap((dice) => FACES.map((face) => [...dice, face]));
const meanOver = (count, score) => throwsOf(count).reduce((sum, dice) => sum + Number(score(dice)), 0) / 6 ** count;

/** A soldier hits on 4+ and saves on 5+. An ogre saves on 3+. */
const [HIT, UNSAVED, OGRE_UNSAVED] = [3 / 6, 4 / 6, 2 / 6];
const KILL = HIT * UNSAVED;
const MISS = 1 - KILL;

function defendersLost([a, b, c, ...defence]) {
  const [ours, theirs] = [[a, b, c], defence].map((dice) => dice.toSorted((x, y) => y - x));
  return theirs.filter((face, place) => ours[place] > face).length;
}

const AVERAGE = [2, 3, 3, 4, 4, 5];

function woundsBySymbols([a, b, green]) {
  const hits = [0, 0, 1, 1, 2, 0][a - 1] + [0, 0, 1, 1, 2, 0][b - 1];
  const [criticals, blocks] = [Number(a === 6) + Number(b === 6), [0, 0, 0, 1, 1, 2][green - 1]];
  return Math.min(3, Math.max(0, hits - blocks) + 2 * Math.max(0, criticals - Math.max(0, blocks - hits)));
}

/** The sum, over every score, of how many of the three kept dice reach it. */
function bestThreeOfFive() {
  let sum = 0;
  for (let score = 1; score < 200; score++) {
    const reaches = 0.1 ** Math.floor((score - 1) / 10) * (1 - ((score - 1) % 10) / 10);
    for (const [dice, ways] of [1, 5, 10, 10, 5, 1].entries()) {
      sum += Math.min(3, dice) * ways * reaches ** dice * (1 - reaches) ** (5 - dice);
    }
  }
  return sum;
}

/** The troll's chance as it is about to strike, when whole and when hurt; then as the soldier is. */
function trollWins() {
  let [whole, hurt, struckWhole, struckHurt] = [0, 0, 0, 0];
  for (let turn = 0; turn < 200; turn++) {
    whole = KILL + MISS * struckWhole;
    hurt = whole / 2 + (KILL + MISS * struckHurt) / 2;
    struckWhole = KILL * hurt + MISS * whole;
    struckHurt = MISS * hurt;
  }
  return (whole + struckWhole) / 2;
}

/** Either side is as likely to start. If the enemy does, it must first miss. */
const fromEitherStart = (goingFirst) => (goingFirst + MISS * goingFirst) / 2;

const percent = (read) => (expected) => ({ read, expected, shown: `${(100 * expected).toFixed(2)}%` });
const average = (read) => (expected) => ({ read, expected, shown: String(Number(expected.toFixed(3))) });
const dies = percent((result) => result.losses.target);
const wins = percent((result) => result.a.value);
const mean = average((result) => result.mean);
const losses = average((result) => result.losses.target);
const wounds = average((result) => result.wounds.target);

const FIGURES = {
  Rerolls: [dies((HIT + HIT / 6) * UNSAVED)],
  'Rerolls and modifiers': [mean(9 * (1 - (2 / 6) ** 2)), mean(9 * (3 / 6 + (3 / 6) * (4 / 6)))],
  'Natural 1s and 6s': [dies(UNSAVED / 6)],
  Advantage: [percent((result) => result.mean)(1 - (14 / 20) ** 2)],
  'Rolling under': [mean((3 * 13) / 20)],
  'Dice plus a stat': [dies(UNSAVED * meanOver(2, ([a, b]) => a + b + 1 >= 8))],
  'Exploding dice': [mean((10 * HIT) / (1 - 1 / 6))],
  'Exploding once, or on several faces': [mean(3.5 + 3.5 / 6), mean((6 * 0.3) / (1 - 0.2))],
  'Roll and keep': [mean(bestThreeOfFive()), percent((result) => result.mean)(1 - (3 / 8) * (3 / 6))],
  'Extra attacks on a 5 or 6': [dies(KILL / (1 - (2 / 6) * (1 - UNSAVED)))],
  Criticals: [wounds(3 * (1 / 6 + (2 / 6) * OGRE_UNSAVED))],
  'A modifier on each die': [mean(meanOver(5, ([a, b, c, d, e]) => defendersLost([a, b, c, d + 1, e + 1])))],
  'Mixed dice': [wounds(2 * (2 / 6) + 6 / 10)],
  'Custom dice': [dies(UNSAVED * meanOver(2, ([a, b]) => AVERAGE[a - 1] + AVERAGE[b - 1] >= 8))],
  Symbols: [wounds(meanOver(3, woundsBySymbols))],
  // Three or four alike, or just two 10s with any other two faces.
  'Matching sets': [dies((10 * 4 * 9 + 10 + 6 * 9 * 9) / 10 ** 4)],
  Cards: [
    dies((UNSAVED * (1 - 3 / 51)) / 2),
    percent((result) => result.mean)(1 - (48 / 51) * (44 / 50) * (40 / 49) * (36 / 48)),
  ],
  'Skill against skill': [dies((4 / 6) * UNSAVED)],
  "Beating the enemy's roll": [dies(UNSAVED * meanOver(2, ([a, b]) => a + 2 > b))],
  'Opposed rolls': [dies(meanOver(2, ([a, b]) => a + 1 > b) / meanOver(2, ([a, b]) => a + 1 !== b))],
  'Opposed pools': [losses(meanOver(5, defendersLost))],
  'Successes against successes': [
    wounds(meanOver(5, ([a, b, c, d, e]) => Math.max(0, (a > 3) + (b > 3) + (c > 3) - (d > 2) - (e > 2)))),
  ],
  'Strength against toughness': [dies(HIT * (2 / 6) * UNSAVED)],
  'Double or half': [dies(HIT * (4 / 6) * UNSAVED)],
  'Armour piercing': [dies(HIT * meanOver(1, ([save]) => save - 2 < 3))],
  'Invulnerable saves': [dies(HIT * (3 / 6))],
  'Feel no pain': [wounds(HIT * OGRE_UNSAVED * 2 * (4 / 6))],
  'Rerolling damage': [wounds(HIT * OGRE_UNSAVED * ((2 + 2 + 3) / 3))],
  Overkill: [losses(3 * KILL), losses(KILL)],
  Regeneration: [wins(trollWins())],
  Cover: [dies((2 / 6) * UNSAVED)],
  'Range bands': [dies(UNSAVED / 6)],
  'Rapid fire': [dies(1 - MISS ** 2)],
  'A scope, or special ammunition': [wounds(HIT * OGRE_UNSAVED * 2)],
  Blast: [losses(HIT * 3 * UNSAVED)],
  Ammunition: [wins(1 - MISS ** 3)],
  Reloading: [wins(fromEitherStart(KILL / (1 - MISS ** 3)))],
  'Charging bonuses': [dies(1 - MISS ** 2)],
  'First strike': [wins(KILL / (1 - MISS ** 2))],
  Stunning: [wins(fromEitherStart(KILL / (1 - HIT * (1 - UNSAVED) - (1 - HIT) * MISS)))],
  'Auras and leaders': [dies((4 / 6) * UNSAVED)],
  Morale: [percent((result) => result.events.flees)(meanOver(2, ([a, b]) => a + b + 4 > 9))],
  'A test at half strength': [percent((result) => result.events.flees)(meanOver(2, ([a, b]) => a + b > 9))],
  'Ranks and flanks': [percent((result) => result.losses.target)(1 - (5 / 6) ** 20)],
};

describe('the cookbook', () => {
  workInCheckout(Object.fromEntries(stepsOf(introduction).map(({ file, text }) => [file, text])));

  test('has a figure here for each recipe, and no command outside one', () => {
    expect(sections.map(headingOf)).toEqual(Object.keys(FIGURES));
    expect(stepsOf(introduction).filter(({ words }) => words)).toEqual([]);
  });

  test.each(sections.map((section) => [headingOf(section), section]))('%s', async (heading, section) => {
    const results = [];
    for (const step of stepsOf(section)) {
      const printed = await take(step, ([, ...args]) => [...args, '--out', 'result.json']);
      if (step.words) results.push([JSON.parse(readFileSync('result.json', 'utf8')), printed]);
    }
    const figures = FIGURES[heading];
    expect(results).toHaveLength(figures.length);
    for (const [place, { read, expected, shown }] of figures.entries()) {
      const [result, printed] = results[place];
      expect(read(result)).toBeCloseTo(expected, 9);
      expect(printed).toContain(` ${shown}`);
    }
    expect(section.match(/(?<=\*\*)[\d.%]+(?=\*\*)/g)).toEqual(figures.map(({ shown }) => shown));
  });

  test.each(stepsOf(wholeGames).map((step) => [step.words[2], step]))('%s plays a skirmish', async (_, step) => {
    expect(await take(step)).toMatch(/Side [AB] has|too close/);
  });
});
