import { describe, expect, it } from 'vitest';
import { apart, chanceOf, chronicles, distinct, does, ofKind, rollsOf, sideOf } from '../../support/chronicle.ts';
import { bundled, study } from '../../support/game.ts';

const game = bundled('dark-sector');
const odds = (rule, self, target, given = []) => study('odds', game, { rule, self, target, given });
/** Every hit on it but a 6 to block is a wound. */
const SOFT = '20 gnashers + defence=6';

describe('odds', () => {
  it.each([
    ['a shot hits on quality, and is blocked on defence', '10 recruits', '10 gnashers', [], 10 * (2 / 6) * (4 / 6)],
    ['AP is taken from the roll to block', '5 troopers', '10 stalkers', ['distance=9'], 5 * (4 / 6) * (4 / 6)],
    ['a 6 always blocks', 'troopers + plasma', SOFT, [], (4 / 6) * (5 / 6)],
    ['a 1 never blocks', 'recruits', 'gnashers + defence=2', ['target.cover=1'], (2 / 6) * (1 / 6)],
    ['cover adds 1 to block', '10 recruits', '10 gnashers', ['target.cover=1'], 10 * (2 / 6) * (3 / 6)],
    ['the stealthy are harder to hit beyond 9"', '5 troopers', '10 stalkers', ['distance=10'], 5 * (3 / 6) * (4 / 6)],
    ['a flamer hits three on 2+, in cover too', 'recruits + flamer', SOFT, ['target.cover=1'], (5 / 6) * 3 * (5 / 6)],
    ['a blast hits a lone figure once', 'recruits + flamer', 'gnashers', [], (5 / 6) * (4 / 6)],
    ['a shell is lobbed worse after a move', 'howitzer', SOFT, ['self.moved=true'], 2 * (2 / 6) * 3 * (5 / 6)],
    ['deadly wounds all fall on one figure', 'troopers + fusion', SOFT, [], (4 / 6) * (5 / 6)],
    ['three of them fell a warrior', 'troopers + fusion', '3 warriors', [], (4 / 6) * (5 / 6)],
    ['regeneration stops each on 5+', 'troopers + fusion', 'behemoth + tough=3', [], (4 / 6) * (5 / 6) * (4 / 6) ** 3],
    ["a tank's front blocks on 2+", 'spitters', 'tank + tough=1', [], 1 - (1 - (2 / 6) * (1 / 6)) ** 2],
    ['its flank on 3+', 'spitters', 'tank + tough=1', ['aspect=flank'], 1 - (1 - (2 / 6) * (2 / 6)) ** 2],
    ['its rear on 4+', 'spitters', 'tank + tough=1', ['aspect=rear'], 1 - (1 - (2 / 6) * (3 / 6)) ** 2],
  ])('%s', async (_, self, target, given, mean) => {
    expect((await odds('shoot', self, target, given)).losses.target).toBeCloseTo(mean, 9);
  });

  it.each([
    ['a rending 6 is AP 4', 'fight', 'stalkers', '5 troopers', [], 3 * ((3 / 6) * (3 / 6) + (1 / 6) * (5 / 6))],
    ['a furious 6 is one hit', 'fight', '2 gnashers', '10 recruits', [], 4 * (2 / 6) * (4 / 6)],
    ['but two in a charge', 'fight', '2 gnashers', '10 recruits', ['self.charged=true'], 4 * (3 / 6) * (4 / 6)],
    ['the shaken hit on 6s', 'fight', '5 troopers', SOFT, ['self.shaken=true'], 5 * (1 / 6) * (5 / 6)],
    ['impact hits on 2+', 'ram', '3 runners', '10 recruits', ['self.charged=true'], 6 * (5 / 6) * (4 / 6)],
  ])('%s', async (_, rule, self, target, given, mean) => {
    expect((await odds(rule, self, target, given)).losses.target).toBeCloseTo(mean, 9);
  });
});

describe('lists', () => {
  it.each([
    ['(captain + fist, 8 troopers, troopers + plasma, troopers + fusion)', 55 + 15 + 10 * 24 + 8 + 12, true],
    ['(3 troopers, 2 troopers + plasma)', 5 * 24 + 2 * 8, false],
    ['(2 captain, 5 troopers)', 2 * 55 + 5 * 24, false],
    ['tank, 10 gnashers', 340 + 10 * 14, false],
  ])('%s costs %i, and legal is %s', async (force, points, legal) => {
    expect(await study('cost', game, { force })).toMatchObject({ points, legal });
  });
});

describe('on the board', () => {
  const play = (a, b, gap, options) => {
    const scenarios = new Map([['open', { ...game.scenarios.get('open'), gap }]]);
    return chronicles({ ...game, scenarios }, a, b, { scenario: 'open', tactics: 'hold', ...options });
  };

  it('a bought gun is fired in place of the carried one, and a tank fires both of its own', () => {
    const weaponsOf = (force) =>
      distinct(rollsOf(play(force, 'behemoth', 20)[0], 'shoot').map(({ weapon }) => weapon.name));
    expect([weaponsOf('5 troopers + plasma'), weaponsOf('tank')]).toEqual([['plasma'], ['battle-cannon', 'hull-gun']]);
  });

  it('a unit tests once for an attack, on its hero, when it is hurt and at half strength', () => {
    const force = '(prime + quality=2, 11 gnashers)';
    const tests = play('(9 recruits, recruits + machine-gun)', force, 20, { trials: 5 }).flatMap((events) => {
      const rolls = rollsOf(events, 'morale');
      expect(distinct(rolls.map(({ turn }) => turn))).toHaveLength(rolls.length);
      return rolls;
    });
    const left = tests.map(({ board }) => [...board.keys()].filter((figure) => sideOf(figure) === 1).length);
    expect(Math.max(...left)).toBe(6);
    expect(distinct(tests.map((test) => chanceOf(test, ({ effects }) => effects.length > 0)))).toEqual(
      distinct([1 / 6]),
    );
  });

  it('scouts move 6" before the battle, and ambushers arrive in the second round, 9" or more away', () => {
    const [events] = play('5 scouts, 3 wardens', 'behemoth + tough=60', 30, { tactics: 'rush,hold' });
    const early = ofKind(events, 'move').filter(({ round }) => round === 0);
    expect(early.map((move) => apart(move, move.board.get(move.figure)))).toEqual(Array(5).fill(expect.closeTo(6, 1)));
    const arrivals = ofKind(events, 'arrive');
    expect(arrivals.map(({ round }) => round)).toEqual([2, 2, 2]);
    const foe = [...arrivals[0].board.values()].find(({ unit }) => unit === 'behemoth');
    for (const warden of arrivals) expect(apart(warden, foe) - (1.5 + 4) / 2).toBeGreaterThan(8.99);
  });

  it('artillery never charges, and nobody stays locked with a vehicle', () => {
    const chargesOf = (force) =>
      ofKind(play(force, 'tank + tough=99 + quality=6', 6, { tactics: 'rush,hold' })[0], 'move').filter(
        ({ gait }) => gait === 'charge',
      );
    expect(chargesOf('sporecaster')).toEqual([]);
    expect(distinct(chargesOf('behemoth + tough=99').map(({ round }) => round)).slice(0, 3)).toEqual([1, 2, 3]);
  });

  it('a unit that fails in melee falls back whole, and flees if it fails while shaken', () => {
    const seen = play('walker', '20 gnashers', 6, { tactics: 'rush,hold', trials: 20 }).flatMap((events) =>
      rollsOf(events, 'morale')
        .filter(({ figure, outcome }) => sideOf(figure) === 1 && outcome.effects.length > 0)
        .map(({ board, outcome, next }) => {
          const left = [...board.keys()].filter((figure) => sideOf(figure) === 1).length;
          if (does('rout', 'self')(outcome)) return `flees ${ofKind(next, 'remove').length === left}`;
          return `falls back ${ofKind(next, 'push').length === left}`;
        }),
    );
    expect(distinct(seen)).toEqual(['falls back true', 'flees true']);
  });
});
