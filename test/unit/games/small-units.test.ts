import { describe, expect, test } from 'vitest';
import { chronicles, distinct, ofKind, sideOf } from '../../support/chronicle.ts';
import { bundled } from '../../support/game.ts';
import { chanceOf, enemiesOf, eventsOf, gapIn, rollsOf, some, watch } from '../../support/watch.ts';

const game = bundled('small-units');
const gapOf = gapIn(game);
const CLASSES = ['class-a', 'class-b', 'class-c', 'class-d', 'class-e', 'class-f'];
const ROWS = {
  fireball: [4, 4, 3, 3, 2, 2],
  musket: [5, 4, 4, 3, 3, 2],
  longbow: [5, 5, 4, 4, 3, 3],
  crossbow: [6, 5, 5, 4, 4, 3],
  bow: [6, 6, 5, 5, 4, 4],
  sling: [7, 6, 6, 5, 5, 4],
};
const HOST = CLASSES.map((name) => `2 ${name}`).join(', ');

const fights = (a, b, options = {}, ruleset = game) =>
  watch(ruleset, a, b, { scenario: 'open', tactics: 'stand', trials: 10, ...options });
const classOf = ({ tags }) => CLASSES.findIndex((name) => tags.has(name));
const atLeast = (needed) => Math.max(0, 7 - needed) / 6;
const rerollingOnes = (needed) => (atLeast(needed) * 7) / 6;
const ours = ({ self }) => self.side === 0;

describe('shooting', () => {
  test.each([
    ['musket', 'musket', 9],
    ['longbow', 'longbow', 12],
    ['crossbow', 'crossbow', 15],
    ['bow', 'bow', 10],
    ['sling', 'sling', 8],
    ['lightning-bolt', 'musket', 9],
    ['flame-strike', 'musket', 9],
    ['blight', 'musket', 9],
    ['magic-missile', 'sling', 8],
  ])('a %s uses the %s row within %i squares, and is at -1 to twice that', (weapon, row, range) => {
    const shots = rollsOf(fights(`4 class-d + ${weapon}`, HOST), 'shoot');
    some(shots, ({ distance }) => distance <= range);
    some(shots, ({ distance }) => distance > range);
    for (const shot of shots) {
      expect(shot.distance).toBeLessThanOrEqual(2 * range);
      expect(chanceOf(shot)).toBeCloseTo(atLeast(ROWS[row][classOf(shot.foe)] + Number(shot.distance > range)), 9);
    }
  });

  test('slingers who would need a 7 never shoot', () => {
    expect(rollsOf(fights('4 class-a + sling', '4 class-a'), 'shoot')).toEqual([]);
  });

  test.each([
    ['sling', rerollingOnes],
    ['bow', atLeast],
    ['magic-missile', atLeast],
  ])('a halfling rerolls 1s only with a sling: %s', (weapon, chance) => {
    for (const shot of some(rollsOf(fights(`3 class-d + halfling + ${weapon}`, '6 class-f'), 'shoot'))) {
      expect(chanceOf(shot)).toBeCloseTo(chance(4 + Number(shot.distance > shot.weapon.ranges[0])), 9);
    }
  });

  test('nobody shoots into a melee, or out of one', () => {
    const shots = rollsOf(fights('4 class-b, 4 class-d + sling', '10 class-c + tower-shield'), 'shoot');
    const isEngaged = (figure, all) => enemiesOf(figure, all).some((other) => gapOf(figure, other) <= 1);
    for (const { self, foe, all } of some(shots, (shot) => shot.all.some((each) => isEngaged(each, shot.all)))) {
      expect([isEngaged(self, all), isEngaged(foe, all)]).toEqual([false, false]);
    }
  });

  test.each([
    ['bow', 12],
    ['longbow', 12],
    ['crossbow', 20],
  ])('a %s runs out after %i shots, but only if ammunition is counted', (weapon, shots) => {
    const shotsWith = (counted) => {
      const ruleset = bundled('small-units', `options.ammunition=${counted}`, 'scenarios.open.gap=8');
      return rollsOf(fights(`class-d + ${weapon}`, '40 class-a', { tactics: 'hold', trials: 1 }, ruleset), 'shoot');
    };
    expect(shotsWith(true)).toHaveLength(shots);
    expect(shotsWith(false).length).toBeGreaterThan(shots);
  });
});

describe('saves', () => {
  test.each([
    ['', undefined, 0],
    ['+ small', undefined, 0],
    ['+ wooden-shield', undefined, atLeast(6)],
    ['+ kite-shield', undefined, atLeast(5)],
    ['+ tower-shield', undefined, atLeast(4)],
    ['', 'brush', atLeast(6)],
    ['', 'fog', atLeast(6)],
    ['', 'low-fence', atLeast(5)],
    ['', 'trees', atLeast(5)],
    ['', 'trench', atLeast(4)],
    ['', 'battlements', atLeast(4)],
    ['', 'murder-hole', atLeast(3)],
    ['+ wooden-shield', 'trees', atLeast(5)],
    ['+ tower-shield', 'brush', atLeast(4)],
    ['+ small + kite-shield', undefined, rerollingOnes(5)],
    ['+ halfling', 'trench', rerollingOnes(4)],
  ])('a figure %s in %s has its best single save', (gear, cover, save) => {
    const pieces = cover ? `[{ kinds: ${cover}, at: [20, 18.5], size: [40, 37] }]` : '[]';
    const ruleset = bundled('small-units', `scenarios.standard.terrain=${pieces}`);
    const options = { scenario: 'standard', tactics: 'hold', trials: 1 };
    for (const shot of some(rollsOf(fights('class-d + crossbow', `class-f ${gear}`, options, ruleset), 'shoot'))) {
      expect(chanceOf(shot)).toBeCloseTo(atLeast(4) * (1 - save), 9);
    }
  });
});

describe('spells', () => {
  test.each(['fireball', 'web', 'lightning-bolt'])('a caster of %s has three casts a game', (spell) => {
    const logs = fights(`class-d + ${spell}`, '20 class-f', { tactics: 'stand,hold' });
    expect(logs.map((log) => rollsOf([log], 'shoot').length)).toEqual(Array(10).fill(3));
  });

  test.each([
    ['fireball', '', 3],
    ['fireball', '+ level=9', 4],
    ['web', '', 3],
  ])('a %s %s falls on %i figures: the target and its nearest friends', (spell, level, count) => {
    const logs = fights(`class-d + ${spell} ${level}`, `${HOST}, ${HOST}`);
    for (const log of logs) {
      for (const cast of some(rollsOf([log], 'shoot'))) {
        const rolls = rollsOf([log], 'missile').filter(({ turn }) => turn === cast.turn);
        const gaps = enemiesOf(cast.self, cast.all).map((figure) => gapOf(figure, cast.foe));
        expect(rolls.map(({ foe }) => gapOf(foe, cast.foe))).toEqual(gaps.sort((a, b) => a - b).slice(0, count));
        const [row, range] = spell === 'web' ? [ROWS.sling, 8] : [ROWS.fireball, 20];
        for (const roll of rolls) {
          const hit = atLeast(row[classOf(roll.foe)] + Number(cast.distance > range));
          expect(chanceOf(roll)).toBeCloseTo(spell === 'web' ? 0 : hit, 9);
          expect(chanceOf(roll, 'status', 'target', 'webbed')).toBeCloseTo(spell === 'web' ? hit : 0, 9);
        }
      }
    }
  });

  test('a web holds its victim for two rounds, and then it moves again', () => {
    const catches = (log) => log.filter(({ name, value, active }) => name === 'webbed' && value > 0 && active === 0);
    const logs = fights('class-d + web', 'class-f', { tactics: 'hold,rush', trials: 40 });
    for (const log of some(logs, (each) => catches(each).length > 0)) {
      const { turn } = catches(log).at(-1);
      const next = log.find((event) => event.kind === 'move' && event.turn > turn);
      expect(next.turn - turn).toBe(5);
    }
  });
});

describe('melee', () => {
  test("uses the attacker's class as the row, with no save, and a charger rerolls 1s", () => {
    const shielded = CLASSES.map((name) => `2 ${name} + tower-shield`).join(', ');
    const blows = rollsOf(fights(HOST, shielded, { trials: 30 }), 'melee');
    expect(new Set(blows.map(({ self, foe }) => `${classOf(self)} ${classOf(foe)}`)).size).toBe(36);
    some(blows, ({ self }) => self.gait === 'charge');
    for (const blow of blows) {
      const needed = Object.values(ROWS)[classOf(blow.self)][classOf(blow.foe)];
      expect(chanceOf(blow)).toBeCloseTo((blow.self.gait === 'charge' ? rerollingOnes : atLeast)(needed), 9);
    }
  });

  test('a webbed figure fights at -1', () => {
    const blows = rollsOf(fights('3 class-d + web, 4 class-d', '6 class-d', { trials: 30 }), 'melee');
    for (const blow of some(blows, ({ self }) => self.tracks.webbed > 0)) {
      expect(chanceOf(blow)).toBeCloseTo(atLeast(5), 9);
    }
  });

  test('is simultaneous, so both can fall', () => {
    some(eventsOf(fights('class-d', 'class-d', { trials: 30 }), 'end'), ({ verdict }) => verdict === 'bothDead');
  });

  test('is fought across a diagonal, and no further', () => {
    const blows = rollsOf(fights(HOST, HOST), 'melee');
    some(blows.filter(ours), ({ self, foe }) => self.x !== foe.x && self.y !== foe.y);
    expect(new Set(blows.map(({ self, foe }) => gapOf(self, foe)))).toEqual(new Set([1]));
  });
});

test('figures move up to 6 squares, and no two share one', () => {
  const moves = eventsOf(fights('20 class-d', '20 class-d', { scenario: 'standard' }), 'move');
  expect(Math.max(...moves.map((move) => gapOf(move, move.self)))).toBe(6);
  expect(moves.filter((move) => move.all.some((other) => gapOf(move, other) === 0))).toEqual([]);
});

test('in the siege, side A always starts in the trench, and side B on the battlements', () => {
  const rows = chronicles(game, '4 class-c', '4 class-c', { scenario: 'siege', trials: 10 }).flatMap((events) =>
    ofKind(events, 'deploy').map(({ figure, y }) => `${'AB'[sideOf(figure)]} ${y}`),
  );
  expect(distinct(rows)).toEqual(['A 6.5', 'B 30.5']);
});
