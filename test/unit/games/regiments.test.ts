import { describe, expect, it } from 'vitest';
import { chanceOf, chronicles, distinct, does, ofKind, rollsOf, sideOf } from '../../support/chronicle.ts';
import { bundled, study } from '../../support/game.ts';

const game = bundled('regiments');
const odds = (rule, self, target, given = []) => study('odds', game, { rule, self, target, given });
const CHARGED = 'self.charged=true';

/** The chance that 2D6 is more than this. */
function above(total) {
  let count = 0;
  for (let dice = 0; dice < 36; dice++) count += Number((dice % 6) + Math.floor(dice / 6) + 2 > total);
  return count / 36;
}

describe('odds', () => {
  it.each([
    ['two ranks of five fight', 'fight', '20 orc', '20 spearman', [], 10 * (3 / 6) * (4 / 6)],
    ['three of spearmen', 'fight', '20 spearman', '20 orc', [], 15 * (3 / 6) * (3 / 6)],
    ['one of horsemen', 'fight', '10 knight', '20 orc', [], 5 * 2 * (4 / 6) * (3 / 6)],
    ['a charge adds shock', 'fight', '5 knight', '20 orc', [CHARGED], 10 * (4 / 6) * (5 / 6)],
    ['but not for riders against the front of spears', 'fight', 'chariot', '20 spearman', [CHARGED], 7 / 4],
    ['their flank is not braced', 'fight', 'chariot', '20 spearman', [CHARGED, 'aspect=flank'], 7 * (4 / 6) * (5 / 6)],
    ['the rear is +1 to hit and to wound', 'fight', '10 spearman', '20 orc', ['aspect=rear'], 10 * (4 / 6) * (4 / 6)],
    ['a 6 always wounds', 'fight', '5 spearman', '5 knight + armour=9', [], 5 * (3 / 6) * (1 / 6)],
    ['two ranks shoot', 'shoot', '20 crossbowman', '20 orc', [], 10 * (3 / 6) * (3 / 6)],
    ['so archers stand in two', 'shoot', '20 goblin-archer', '20 spearman', ['target.cover=1'], 20 * (1 / 6) * (3 / 6)],
    ['a bolt strikes one in each rank', 'skewer', 'bolt-thrower', '15 orc', [], (3 / 6) * 3 * (5 / 6)],
    ['or each file, up to four', 'skewer', 'bolt-thrower', '10 orc', ['aspect=flank'], (3 / 6) * 4 * (5 / 6)],
  ])('%s', async (_, rule, self, target, given, mean) => {
    expect((await odds(rule, self, target, given)).losses.target).toBeCloseTo(mean, 9);
  });
});

describe('lists', () => {
  it.each([
    ['(captain, 29 spearman, spearman + banner)', 50 + 30 * 6 + 15, true],
    ['(captain + warhorse, 5 knight)', 50 + 20 + 5 * 30, true],
    ['(8 orc, 2 orc + banner)', 10 * 7 + 2 * 15, false],
    ['5x (chariot)', 5 * 90, false],
    ['10 spearman, giant', 10 * 6 + 180, false],
  ])('%s costs %i, and legal is %s', async (force, points, legal) => {
    expect(await study('cost', game, { force })).toMatchObject({ points, legal });
  });
});

describe('break tests', () => {
  const play = (a, b, trials) => {
    const scenarios = new Map([['open', { ...game.scenarios.get('open'), gap: 8, rounds: 1 }]]);
    return chronicles({ ...game, scenarios }, a, b, { scenario: 'open', tactics: 'rush,hold', trials });
  };
  const testsOf = (events) => rollsOf(events, 'break_test').filter(({ figure }) => sideOf(figure) === 1);
  const countOf = ({ board }, side) => [...board.keys()].filter((figure) => sideOf(figure) === side).length;
  const rankBonus = (figures) => Math.min(3, Math.floor(figures / 5) - 1);

  it.each([
    ['its own nerve', '20 orc', 10],
    ["its hero's, and 1 for a banner", '(chieftain, 18 orc, orc + banner)', 12],
  ])('a block tests once, on its losses, both rank bonuses and %s', (_, force, nerve) => {
    const losses = play('(captain, 19 halberdier)', force, 12).map((events) => {
      const [test, ...more] = testsOf(events);
      const lost = 20 - countOf(test, 1);
      const most = nerve + rankBonus(20 - lost) - rankBonus(countOf(test, 0)) - lost;
      expect(more).toEqual([]);
      expect(chanceOf(test, does('rout', 'self'))).toBeCloseTo(above(most + 3), 9);
      expect(chanceOf(test, does('push', 'self'))).toBeCloseTo(above(most) - above(most + 3), 9);
      return lost;
    });
    expect(distinct(losses).length).toBeGreaterThan(2);
  });

  it('a block that falls back does so whole, by a D6', () => {
    const falls = play('20 halberdier', '20 orc', 40).flatMap((events) =>
      testsOf(events).filter(({ outcome }) => does('push', 'self')(outcome)),
    );
    for (const test of falls) expect(ofKind(test.next, 'push')).toHaveLength(countOf(test, 1));
    const lengths = distinct(falls.map(({ next }) => ofKind(next, 'push')[0].allowance));
    expect(lengths.length).toBeGreaterThan(3);
    expect([1, 2, 3, 4, 5, 6]).toEqual(expect.arrayContaining(lengths));
  });

  it.each([
    ['four ranks add 3', [], above(10 + 3 - 4 + 3)],
    ['an outflanked block has no rank bonus', ['self.outflanked=true'], above(10 - 4 + 3)],
    ['a shaken one flees on any failure', ['self.shaken=true'], above(10 + 3 - 4)],
  ])('%s', async (_, given, chance) => {
    const { losses } = await odds('break_test', '20 orc', 'knight', ['self.losses=4', ...given]);
    expect(losses.self).toBeCloseTo(20 * chance, 9);
  });
});
