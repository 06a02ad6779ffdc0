/** Figures that move one by one, on round bases of their own. */
import { describe, expect, it } from 'vitest';
import { expectDuelMatches, game, logsOf, only, tallyOf } from '../../support/arena.ts';

const brawl = (units, scenario = {}) =>
  game({
    stats: { move: 6, life: 1 },
    wounds: { stat: 'life' },
    rules: { fight: 'if D6 >= 5: wound target', shoot: 'if D6 >= 6: wound target' },
    terrain: { ruin: { size: [4, 3], cover: 1, blocks_sight: true } },
    units: { man: {}, archer: { weapon: { rule: 'shoot', range: 9 } }, ...units },
    phases: [{ move: 'self.move + D3' }, { shoot: 'shoot', melee: 'fight' }],
    scenario: { contact: 0.25, ...scenario },
  });

const SIZED = { ogre: { base: 4, life: 5 }, rider: { base: 2, move: 9 }, rat: { base: 0.5 } };

describe('loose figures on bases of their own', () => {
  it('play as before while none takes the field', () => {
    const [plain, sized] = [{}, SIZED].map((units) => tallyOf(brawl(units), '8 man, 4 archer', '12 man', 'auto', 300));
    expect(sized).toEqual(plain);
  });

  it('start the gap apart, and measure from the edge of each base', () => {
    expectDuelMatches(brawl(SIZED), 'ogre', 'archer', 'stand');
    expectDuelMatches(brawl(SIZED), 'rat', 'archer + life=2', 'rush,hold');
  });

  it('let more foes round a large base than a small one', () => {
    const mostOn = (base) => {
      const logs = logsOf(brawl({ giant: { base, life: 200 } }), 'giant', '24 man + life=99', 'hold,rush', 2);
      return Math.max(
        ...logs.map((log) => new Set(only(log, 'roll', { side: 1, round: 8 }).map(({ figure }) => figure)).size),
      );
    };
    // Six bases fit round one of their own size, and fifteen round one four times as wide.
    expect(mostOn(1)).toBeLessThanOrEqual(7);
    expect(mostOn(4)).toBeGreaterThan(9);
  });

  it.each(['auto', 'rush', 'kite'])('never overlap, and keep every range, under %s', (tactic) => {
    const ruleset = brawl(SIZED, { terrain: [{ kinds: 'ruin', count: 4 }], rounds: 6 });
    const logs = logsOf(ruleset, '2 ogre, 9 man, 4 archer, 5 rat', '10 rider, ogre, 3 archer', tactic, 4);
    expect(only(logs.flat(), 'roll', { purpose: 'melee' }).length).toBeGreaterThan(20);
  });

  it('are found in a large battle, where a search looks only nearby', () => {
    const ruleset = brawl(SIZED, { table: [120, 40], rounds: 3 });
    const [log] = logsOf(ruleset, '100 archer, 6 ogre', '90 man, 8 ogre, 12 rat', 'auto');
    expect(only(log, 'roll', { purpose: 'melee' }).length).toBeGreaterThan(20);
  });
});
