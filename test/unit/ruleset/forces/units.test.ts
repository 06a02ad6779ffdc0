import { describe, expect, test } from 'vitest';
import { costOfFigure, costOfForce } from '../../../../src/ruleset/forces/cost.ts';
import { faultsOfForce } from '../../../../src/ruleset/forces/legality.ts';
import { game } from '../../../support/faults.ts';
import { force } from '../../../support/game.ts';

describe('a leader', () => {
  const rules = game(`units:
  trooper: { cost: 10, group_size: [5, 10], factions: red }
  levy: { cost: if self.count >= 10 then 2 else 3, group_cost: 5 }
  hero: { cost: 50, group_cost: 4, group_size: 1, tags: leader }
  priest: { cost: 20, group_size: 1, tags: leader, factions: blue }
gear:
  plasma: { cost: 5 }
  flag: { group_cost: 7 }
  sergeant: { cost: 6, tags: leader }
lists: { limits: [{ of: plasma, most: 1, per: 5, in: group }, { most: 12, in: group }, { most: 26 }] }`);

  test.each([
    ['(hero, 10 trooper)', []],
    ['(2 hero, 10 trooper)', []],
    ['hero', []],
    ['2x (hero, 12 levy)', []],
    ['(hero, 8 trooper, 2 trooper + plasma)', []],
    ['(4 trooper, trooper + sergeant)', []],
    ['(hero, 4 trooper)', ['has 4, not counting leaders']],
    ['(hero, 7 trooper, 2 trooper + plasma)', ['at most 1 for every 5']],
    ['(hero + plasma, 4 trooper, trooper + plasma)', ['at most 1 for every 5']],
    ['(10 trooper, trooper + sergeant)', ['has 11, but']],
    ['2 hero', ['has 2, but']],
    ['(priest, 5 trooper)', ['No one faction']],
    ['2x (hero, 12 levy), hero', ['has 27 figures']],
  ])('%s has the faults %j', (text, faults) =>
    expect(faultsOfForce(rules, force(rules, text))).toEqual(faults.map((fault) => expect.stringContaining(fault))),
  );

  test('does not change what the group that he joins costs', () => {
    expect(costOfForce(rules, force(rules, '(hero, 9 levy)'))).toBe(54 + 9 * 3 + 5);
  });

  test("and his group's figures have costs that add up to the group's", () => {
    const [group] = force(rules, '(hero, 8 levy, 2 levy + flag)');
    const total = group.reduce((sum, { profile, count }) => sum + count * costOfFigure(rules, profile, group), 0);
    expect(total).toBeCloseTo(54 + 10 * 2 + 5 + 7, 9);
  });
});

describe('bought gear', () => {
  const rules = game(`stats: { armour: 0 }
slots: { gun: 1, hand: 2 }
units:
  marine: { cost: 10, carries: [rifle, sword, shield] }
  elite: { cost: 20, carries: cannon }
  cadet: { cost: 5, carries: rifle, gear: [cannon] }
gear:
  rifle: { slot: gun, weapon: { rule: hit, range: 24 } }
  cannon: { slot: gun, weapon: { rule: hit, range: 48 } }
  plasma: { cost: 5, slot: gun, weapon: { rule: hit, range: 12 } }
  scope: { cost: 1, only: rifle }
  sword: { slot: hand, weapon: { rule: hack } }
  axe: { cost: 1, slot: hand, weapon: { rule: hack } }
  pike: { cost: 1, slot: [hand, hand], weapon: { rule: hack } }
  shield: { slot: hand, add: { armour: 1 } }
  pavise: { cost: 1, slot: hand, add: { armour: 3 } }
rules: { hit: kill target, hack: kill target }`);

  test.each([
    ['marine', ['rifle', 'sword'], 1],
    ['marine + plasma', ['plasma', 'sword'], 1],
    ['marine + axe', ['axe', 'rifle'], 1],
    ['marine + pavise', ['rifle', 'sword'], 3],
    ['marine + pike', ['pike', 'rifle'], 0],
    ['cadet + cannon', ['cannon'], 0],
  ])('leaves %s with %j and armour %d', (text, weapons, armour) => {
    const [[{ profile }]] = force(rules, text);
    expect([profile.weapons.map(({ name }) => name).sort(), profile.stats.get('armour')]).toEqual([weapons, armour]);
    expect(profile.tags.has('rifle')).toBe(weapons.includes('rifle'));
    expect(faultsOfForce(rules, force(rules, text))).toEqual([]);
  });

  test.each([
    ['marine + plasma + scope', 'only for `rifle`'],
    ['marine + plasma + plasma', 'which holds 1'],
    ['cadet + plasma', 'may not take `plasma`'],
    ['marine + cannon', 'unless it has a `cost`'],
  ])('is not legal in %s', (text, fault) =>
    expect(faultsOfForce(rules, force(rules, text))).toEqual([expect.stringContaining(fault)]),
  );
});
