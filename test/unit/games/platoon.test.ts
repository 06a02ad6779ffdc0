import { describe, expect, it } from 'vitest';
import { boardFor, matchUp } from '../../support/arena.ts';
import { chanceOf, chronicles, distinct, ofKind, rollsOf, sideOf } from '../../support/chronicle.ts';
import { bundled, study } from '../../support/game.ts';

const game = bundled('platoon');
const NEAR = 'distance=18';
/** One wound removes it, so that the mean loss is the chance of a wound. */
const TANK = 'tank + wounds=1';

describe('odds', () => {
  it.each([
    ['a rifle hits on 3+ and wounds on toughness', '6 rifleman', '10 veteran', [NEAR], 6 * (4 / 6) * (2 / 6)],
    ['long range is 1 off', '6 rifleman', '10 rifleman', ['distance=19'], 6 * (3 / 6) * (3 / 6)],
    ['so is moving, and being pinned', '6 rifleman', '10 rifleman', [NEAR, 'self.moved=true', 'self.pins=3'], 6 / 6],
    ['a 6 always hits', '6 rifleman', '10 rifleman', ['distance=24', 'target.cover=2', 'self.moved=true'], 6 / 12],
    ['a bomb hits four on 5+, whatever the cover', 'mortar', '10 rifleman', ['distance=50', 'target.cover=2'], 8 / 9],
    ["a bazooka wounds a tank's front on 4+", 'rifleman + bazooka', TANK, [NEAR], (4 / 6) * (3 / 6)],
    ['its flank on 3+', 'rifleman + bazooka', TANK, [NEAR, 'aspect=flank'], (4 / 6) * (4 / 6)],
    ['its rear on 2+', 'rifleman + bazooka', TANK, [NEAR, 'aspect=rear'], (4 / 6) * (5 / 6)],
    ["a rifle can't hurt even that", '10 rifleman', TANK, [NEAR, 'aspect=rear'], 0],
  ])('%s', async (_, self, target, given, mean) => {
    expect((await study('odds', game, { rule: 'fire', self, target, given })).losses.target).toBeCloseTo(mean, 9);
  });

  it('by night, long range starts at 6"', async () => {
    const odds = { rule: 'fire', self: '6 rifleman', target: '10 rifleman', given: ['distance=7'] };
    expect((await study('odds', bundled('platoon', 'options.night=true'), odds)).losses.target).toBeCloseTo(6 / 4, 9);
  });
});

describe('on the board', () => {
  const bare = bundled('platoon', 'scenarios.patrol.terrain=[]', 'scenarios.patrol.gap=16');
  const play = (a, b, tactics, trials) => chronicles(bare, a, b, { tactics, trials });
  const gives = (status) => (outcome) => outcome.effects.some(({ name, amount }) => name === status && amount > 0);

  it('an attack gives one pin, however many kinds of weapon hit, and each pin is 1 off the order test', () => {
    const force = '(9 rifleman, rifleman + light-machine-gun)';
    const seen = play(force, '5 scout + wounds=99 + move=0', 'hold', 10).flatMap((events) => {
      const [target] = ofKind(events, 'deploy').filter(({ figure }) => sideOf(figure) === 1);
      const pins = ofKind(events, 'track').filter(({ figure, name }) => figure === target.figure && name === 'pins');
      expect(distinct(pins.map(({ value }, index) => Math.abs(value - (pins[index - 1]?.value ?? 0))))).toEqual([1]);
      expect(distinct(pins.map(({ turn }) => turn))).toHaveLength(pins.length);
      return rollsOf(events, 'order_test').map((test) => {
        const { value } = pins.findLast(({ index }) => index < test.index);
        return `${value} ${Math.round(36 * chanceOf(test, gives('down')))}`;
      });
    });
    // With morale 9, one pin fails on 9 or more, which is 10 of 36, and two on 8 or more.
    expect(distinct(seen)).toEqual(['1 10', '2 15']);
  });

  it('a unit that has neither moved nor fired shoots at an enemy that moves into its range', () => {
    const far = bundled('platoon', ...['terrain=[]', 'gap=40', 'rounds=2'].map((each) => `scenarios.patrol.${each}`));
    // The conscripts are out of range until their second run.
    const battles = chronicles(far, '5 conscript + wounds=99 + morale=99', '5 rifleman', {
      tactics: 'rush,hold',
      trials: 20,
    });
    const seen = battles.map((events) => {
      const turns = ofKind(events, 'turn').filter(({ round }) => round === 2);
      const shots = rollsOf(events, 'fire').filter(({ figure }) => sideOf(figure) === 1);
      const during = shots.map(({ index }) => 'AB'[turns.findLast((turn) => turn.index < index).side]);
      return `${'AB'[turns[0].side]} is first, and B fires in the turns of ${during.join()}`;
    });
    expect(distinct(seen)).toEqual([
      'A is first, and B fires in the turns of A,B',
      'B is first, and B fires in the turns of A',
    ]);
  });

  it('a flank march comes on from the second round, at a side of the table', () => {
    const arrivals = play('5 rifleman + flank-march', '5 rifleman + wounds=30', 'hold', 30).map((events) =>
      ofKind(events, 'arrive'),
    );
    expect(Math.min(...arrivals.flat().map(({ round }) => round))).toBe(2);
    for (const figures of arrivals.filter((each) => each.length > 0))
      expect(Math.min(...figures.map(({ x }) => Math.min(x, 72 - x)))).toBeCloseTo(0.5, 1);
  });
});

describe('planted answers', () => {
  const TRIALS = 200;
  function winRate(scenario, a, b) {
    const tally = boardFor(game, scenario).play(matchUp(game, a, b, 'auto'), 1, 0, TRIALS);
    return (tally.a + (TRIALS - tally.a - tally.b) / 2) / TRIALS;
  }

  // Each win rate is good to 7 points, 19 times in 20.
  it('trucks beat the riflemen that they cost where the objectives are distant, and not in a fight for kills', () => {
    const [riders, walkers] = ['3x (7 rifleman), 3x (truck)', '3x (10 rifleman)'];
    expect(winRate('race', riders, walkers)).toBeGreaterThan(0.6);
    expect(winRate('patrol', riders, walkers)).toBeLessThan(0.3);
  });

  it('a dug-in defender beats equal points, and it takes more to beat it', () => {
    const defender = '3x (6 rifleman)';
    expect(winRate('assault', defender, defender)).toBeLessThan(0.2);
    expect(winRate('assault', '6x (9 rifleman)', defender)).toBeGreaterThan(0.6);
  });
});
