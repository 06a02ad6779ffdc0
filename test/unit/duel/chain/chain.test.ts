import { describe, expect, it } from 'vitest';
import { buildChain } from '../../../../src/duel/chain/chain.ts';
import { walkOf } from '../../../../src/duel/chain/walk.ts';
import { samplerOf } from '../../../../src/duel/sample.ts';
import { packChain, Walker } from '../../../../src/engine/walker.ts';
import { randomFrom } from '../../../../src/stats/random.ts';
import { duelOf, expectRate, game, solved, VERDICTS } from '../../../support/arena.ts';
import { kernel } from '../../../support/game.ts';
import { randomGame } from '../../../support/random/games.ts';

describe('two groups that sort their dice and compare them pair by pair', () => {
  const ruleset = game({
    rules: {
      clash: [
        'let ours = pool (min(self.count, 3))D6',
        'let theirs = pool (min(target.count, 2))D6',
        'repeat pairs where ours > theirs: kill target',
        'repeat pairs where ours <= theirs: kill self',
      ].join('\n'),
    },
    phases: [{ melee: 'clash', by: 'group' }],
  });
  const throwsOf = (count) =>
    count === 0
      ? [[]]
      : throwsOf(count - 1).flatMap((dice) => [1, 2, 3, 4, 5, 6].map((die) => [...dice, die].sort().reverse()));
  const known = new Map();

  /** The chance that those about to attack win in the end. */
  function attackersWin(ours, theirs) {
    if (ours === 0 || theirs === 0) return Number(ours > 0);
    if (known.has(`${ours} ${theirs}`)) return known.get(`${ours} ${theirs}`);
    const [attacks, defences] = [throwsOf(Math.min(ours, 3)), throwsOf(Math.min(theirs, 2))];
    let total = 0;
    for (const attack of attacks) {
      for (const defence of defences) {
        const won = defence.filter((die, place) => attack[place] > die).length;
        total += 1 - attackersWin(theirs - won, ours - Math.min(attack.length, defence.length) + won);
      }
    }
    known.set(`${ours} ${theirs}`, total / attacks.length / defences.length);
    return attackersWin(ours, theirs);
  }

  it.each([
    [1, 1],
    [3, 2],
    [2, 5],
    [7, 6],
  ])('are solved exactly, %i against %i', (a, b) => {
    const expected = (attackersWin(a, b) + 1 - attackersWin(b, a)) / 2;
    expect(solved(duelOf(ruleset, `${a} man`, `${b} man`)).a).toBeCloseTo(expected, 10);
  });
});

describe('a stalemate', () => {
  it('takes just its own share: both swords break before either kills 1 time in 9', () => {
    const ruleset = game({
      counters: { broken: 0 },
      rules: { fight: 'let roll = D6\nif roll = 1: set self.broken to 1\nif roll >= 5: kill target' },
      phases: [{ melee: { rule: 'fight', when: 'self.broken = 0' } }],
    });
    const { a, b, undecided } = solved(duelOf(ruleset, 'man', 'man'));
    expect([a, b, undecided]).toEqual([4 / 9, 4 / 9, 1 / 9].map((p) => expect.closeTo(p, 12)));
  });

  it('is not called while a later round could end it', () => {
    const ruleset = game({ rules: { fight: 'if round >= 12: kill target' }, phases: [{ melee: 'fight' }] });
    expect(solved(duelOf(ruleset, 'man', 'man'))).toMatchObject({ undecided: 0, rounds: 12 });
  });
});

describe.each([3, 8, 10, 13, 22])('in random game %i, two against two', (seed) => {
  const duel = duelOf(game(randomGame(seed, true).file), '2 red + life=1', '2 blue + life=1', 'rush', 3);
  const exact = solved(duel);

  it('the SIMD walk agrees with the solver', () => {
    const trials = 100_000;
    const tally = new Walker(kernel).walk(packChain(walkOf(buildChain(duel))), 1, 0, trials);
    for (const verdict of VERDICTS) expectRate(tally[verdict], trials, exact[verdict], verdict);
    const error = Math.sqrt((tally.roundSquares / trials - (tally.rounds / trials) ** 2) / trials);
    expect(Math.abs(tally.rounds / trials - exact.rounds)).toBeLessThan(4.5 * error + 1e-9);
  });

  it('the sampler agrees with the solver', () => {
    const play = samplerOf(duel);
    const verdicts = Array.from({ length: 400 }, (_, trial) => play(randomFrom(1, trial)).verdict);
    for (const verdict of VERDICTS)
      expectRate(verdicts.filter((each) => each === verdict).length, 400, exact[verdict], verdict);
  });
});
