import { describe, expect, it } from 'vitest';
import { apart, chanceOf, chronicles, distinct, ofKind, rollsOf, sideOf } from '../../support/chronicle.ts';
import { bundled, study } from '../../support/game.ts';

const squads = bundled('squads');
const MOVED = 'self.moved=true';
/** Strength 3 wounds it on 2+, and it has no save. */
const SOFT = 'trooper + toughness=1 + save=7';

async function kills(rule, self, target, given = [], ruleset = squads) {
  return (await study('odds', ruleset, { rule, self, target, given })).losses.target;
}

describe('odds', () => {
  it.each([
    [
      'a pool hits, wounds and is saved die by die',
      '10 trooper',
      '10 trooper',
      [MOVED],
      10 * (1 / 2) * (1 / 2) * (4 / 6),
    ],
    ['standing still is +1 to hit', 'trooper', SOFT, [], (4 / 6) * (5 / 6)],
    ['cover is +1 to save', 'trooper', 'trooper', [MOVED, 'target.cover=1'], (1 / 2) * (1 / 2) * (3 / 6)],
    ['a 1 always misses', 'trooper + aim=2', SOFT, [], (5 / 6) * (5 / 6)],
    ['a save of 1 always fails', 'trooper', 'trooper + save=1', [MOVED], (1 / 2) * (1 / 2) * (1 / 6)],
    ['4+ with +1, rerolling failures, hits 8 times in 9', 'trooper + targeter', SOFT, [], (8 / 9) * (5 / 6)],
    ["a sergeant's squad rerolls 1s", '(4 trooper, trooper + sergeant)', `5 ${SOFT}`, [MOVED], 5 * (7 / 12) * (5 / 6)],
    ['venom wounds outright on an unmodified 6', 'trooper + venom', 'trooper + save=7', [], 1 / 6 + (3 / 6) * (1 / 2)],
    ['venom needs no more than a hit on 6', 'trooper + venom + aim=6', 'trooper + save=7', [MOVED], 1 / 6],
    ['a raking 6 is two hits', 'trooper + machine-gun', `6 ${SOFT}`, [], 3 * (5 / 6) * (5 / 6)],
    [
      'D3 damage kills a three-wound figure once in three',
      'trooper + launcher',
      'brute',
      [],
      (4 / 6) * (4 / 6) * (1 / 3),
    ],
    ['damage beyond a kill is lost', 'trooper + launcher', '5 trooper', [], (4 / 6) * (5 / 6)],
  ])('%s', async (_, self, target, given, mean) => {
    const ruleset = self.includes('machine-gun') ? bundled('squads', 'units.trooper.weapon.range=1') : squads;
    expect(await kills('shoot', self, target, [...given, 'distance=20'], ruleset)).toBeCloseTo(mean, 9);
  });

  it('with rerolls before modifiers, 4+ with +1 hits 5 times in 6', async () => {
    const ruleset = bundled('squads', 'options.rerolls_before_modifiers=true');
    expect(await kills('shoot', 'trooper + targeter', SOFT, [], ruleset)).toBeCloseTo((5 / 6) * (5 / 6), 9);
  });

  it('the wound roll runs from 2+ at double strength to 6+ at half', async () => {
    const means = [];
    for (const toughness of [2, 3, 4, 7, 8])
      means.push(await kills('shoot', 'veteran', `trooper + save=7 + toughness=${toughness}`));
    expect(means).toEqual([5, 4, 3, 2, 1].map((faces) => expect.closeTo((5 / 6) * (faces / 6), 9)));
  });

  it('three unsaved hits of 10 on 11-wound figures kill one, and so do two', async () => {
    const p = (5 / 6) * (5 / 6);
    const mean = await kills('fight', 'brute + skill=2 + damage=10', `3 ${SOFT} + wounds=11`);
    expect(mean).toBeCloseTo(p ** 3 + 3 * p ** 2 * (1 - p), 9);
  });

  it('a power blade takes 2 from saves', async () => {
    expect(await kills('fight', 'raider + power-blade', '5 veteran')).toBeCloseTo(2 * (4 / 6) * (2 / 6) * (5 / 6), 9);
  });
});

describe('lists', () => {
  it.each([
    ['(4 trooper, trooper + launcher)', 54, true],
    ['(7 trooper, trooper + launcher, trooper + machine-gun)', 100, false],
    ['(8 trooper, trooper + launcher, trooper + machine-gun)', 108, true],
    ['(3 trooper, 2 trooper + sergeant)', 52, false],
    ['4 trooper', 32, false],
    ['6 brute', 156, false],
    ['(4 raider, raider + launcher)', 49, false],
  ])('%s costs %i, and legal is %s', async (force, points, legal) => {
    expect(await study('cost', squads, { force })).toMatchObject({ points, legal });
  });
});

describe('on the board', () => {
  const play = (a, b, gap, options) =>
    chronicles(bundled('squads', `scenarios.open.gap=${gap}`), a, b, { scenario: 'open', ...options });
  const inRound = (events, round) => events.filter((event) => event.round === round);

  it('the sides take turns, a squad at a time', () => {
    const [events] = play('3x (5 raider)', '3x (5 raider)', 30, { tactics: 'rush' });
    const { first } = ofKind(events, 'round')[0];
    const sides = ofKind(inRound(events, 1), 'turn').map(({ side }) => side);
    expect(sides).toEqual([0, 1, 2, 3, 4, 5].map((turn) => (first + turn) % 2));
  });

  it('rifles roll as one pool, and a heavy weapon apart and in place of a rifle', () => {
    for (const events of play('(4 trooper, trooper + launcher)', '15 raider', 12, { tactics: 'hold', trials: 4 })) {
      const most = ({ outcomes }) =>
        Math.max(...outcomes.flatMap(({ effects }) => effects.map(({ amount }) => amount)));
      const pools = rollsOf(inRound(events, 1), 'shoot').map((roll) => `${roll.weapon.name} ${most(roll)}`);
      expect(pools.sort()).toEqual(['launcher 1', 'rifle 4']);
    }
  });

  it('a heavy weapon may not move and fire', () => {
    const [events] = play('(4 veteran, veteran + machine-gun)', '5 brute', 31, { tactics: 'stand,hold' });
    const shots = rollsOf(events, 'shoot').filter(({ weapon }) => weapon.name === 'machine-gun');
    expect(shots[0].round).toBe(2);
  });

  it('a wounded figure falls before another is hurt', () => {
    const hurt = play('(8 trooper, 2 trooper + launcher)', '5 brute', 12, { tactics: 'hold', trials: 3 }).flatMap(
      (events) => {
        const wounded = new Set();
        return events.map(({ kind, figure, left }) => {
          if (kind === 'wound' && left > 0) wounded.add(figure);
          if (kind === 'remove') wounded.delete(figure);
          return wounded.size;
        });
      },
    );
    expect(distinct(hurt)).toEqual([0, 1]);
  });

  it('the sergeant falls last', () => {
    const last = play('10 trooper', '(4 raider, raider + sergeant)', 12, { tactics: 'hold', trials: 5 }).map(
      (events) => {
        const { board, figure } = ofKind(events, 'remove').at(-1);
        return board.get(figure).profile.name;
      },
    );
    expect(distinct(last)).toEqual(['raider + sergeant']);
  });

  it('a squad moves as one, and all of it fights when any is in contact', () => {
    const [events] = play('15 raider', '3 brute + wounds=40', 10, { tactics: 'rush,hold' });
    const steps = ofKind(events, 'move').filter(({ turn }) => turn === ofKind(events, 'move')[0].turn);
    expect(steps).toHaveLength(15);
    expect(distinct(steps.map((step) => Math.round(100 * apart(step, step.board.get(step.figure)))))).toHaveLength(1);
    const pool = rollsOf(events, 'fight').find(({ figure }) => sideOf(figure) === 0);
    const living = [...pool.board.keys()].filter((figure) => sideOf(figure) === 0).length;
    // Each has two attacks, which hit on 3+, wound on 5+ and get past a save of 5+.
    const unhurt = chanceOf(pool, ({ effects }) => effects.length === 0);
    expect(unhurt).toBeCloseTo((1 - (4 / 6) * (2 / 6) * (4 / 6)) ** (2 * living), 9);
  });

  it('a squad runs, then charges, and fights as one pool', () => {
    const [events] = play('5 brute', '10 trooper', 26, { tactics: 'rush,hold' });
    const gaits = ofKind(events, 'move').map(({ gait }) => gait);
    expect([gaits[0], gaits.includes('charge')]).toEqual(['run', true]);
    const turns = rollsOf(events, 'fight').flatMap(({ figure, turn }) => (sideOf(figure) === 0 ? [turn] : []));
    expect(turns.length).toBeGreaterThan(0);
    expect(distinct(turns)).toEqual(turns);
  });
});
