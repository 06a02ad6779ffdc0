import { describe, expect, it } from 'vitest';
import { evaluate } from '../../../src/dice/exact/evaluate.ts';
import { scenarioOf } from '../../../src/ruleset/play/in-play.ts';
import { askIn } from '../../../src/ruleset/play/situation.ts';
import { toleranceOf } from '../../../src/ruleset/play/spacing.ts';
import { boardFor, expectRate, game, logsOf, matchUp, only } from '../../support/arena.ts';
import { Field } from '../../support/audit/field.ts';

const ruleset = game({
  stats: { aim: 0, might: 0, armour: 0, life: 1 },
  weapon_stats: { power: 0, damage: 1 },
  wounds: { stat: 'life' },
  counters: { heat: { each_turn: -1 } },
  statuses: { dazed: {} },
  units: {
    trooper: { aim: 1 },
    veteran: { aim: 1, might: 1, armour: 1 },
    brute: { might: 1, life: 3 },
    ghoul: { might: 1, life: 3, tags: 'undead' },
    captain: { aim: 2, armour: 1, life: 2, tags: 'leader' },
  },
  gear: {
    rifle: { weapon: { rule: 'shoot', ranges: [6, 14] } },
    carbine: { weapon: { rule: 'shoot', ranges: [4, 14] } },
    pistol: { weapon: { rule: 'shoot', ranges: [3, 6, 9], power: 1, tags: 'silver' } },
    grenade: { weapon: { rule: 'lob', range: 9, power: 1 } },
    mortar: { weapon: { rule: 'lob', range: 20, min_range: 4, damage: 'D3' } },
    sword: { weapon: { rule: 'fight', power: 1 } },
    axe: { weapon: { rule: 'fight', power: 1, damage: 2 } },
  },
  rules: {
    shoot: [
      'let led = min(1, count friends within 3 of self with leader)',
      'if D6 + self.aim + led - band - (if self.moved then 1 else 0) - min(self.heat, 1) >= 4: hurt',
      'add 2 to self.heat',
    ].join('\n'),
    lob: 'if D6 + self.aim >= 5:\n  for each figure within 1.5 of target: burn',
    burn: 'if D6 - (if distance > 8 then 1 else 0) >= 4: hurt\nelse: give target dazed for 1 round',
    fight: 'if D6 + self.might + (if self.charged then 1 else 0) + target.foes - self.wounds_lost >= 6: hurt',
    hurt: [
      'let bane = if target is undead and weapon is silver then 2 else 0',
      'if D6 + weapon.power + bane + (if target is dazed then 1 else 0) >= 4 + target.armour:',
      '  wound target by weapon.damage',
    ].join('\n'),
  },
  scenario: { gap: 16 },
  phases: [{ move: 'D6' }, { shoot: ['shoot', 'lob'], melee: 'fight', weapons: 'all' }],
});
const FORCES = [
  '(5 trooper + rifle + pistol, 2 trooper + carbine + grenade, 2 veteran + mortar + sword, captain + pistol + sword), (6 brute + axe + sword, 4 veteran + rifle + axe)',
  '(5 ghoul + sword + axe, 4 brute + grenade + axe, captain + carbine + pistol), (7 veteran + pistol + sword, 3 trooper + mortar + rifle)',
];
const summary = (outcomes) =>
  outcomes
    .map(({ effects, p }) => {
      const deeds = effects.map(({ kind, who, name, amount, size }) => [kind, who?.role, name, amount, size]);
      return `${deeds.join(';')} ${p.toFixed(9)}`;
    })
    .sort();

describe('with mixed groups, two weapons each, several wounds and blasts', () => {
  const logs = ['stand', 'rush,stand'].flatMap((tactics) => logsOf(ruleset, ...FORCES, tactics, 15));
  const rolls = only(logs.flat(), 'roll');

  it("every roll is on the exact evaluator's table for the situation that the log gives", () => {
    for (const log of logs) {
      const field = new Field(ruleset, scenarioOf(ruleset));
      const weapons = new Map();
      for (const event of log) {
        if (event.kind === 'roll') {
          const roles = { self: field.figures.get(event.figure), target: field.figures.get(event.target) };
          if (event.purpose !== 'area') weapons.set(event.figure, event.weapon);
          const ask = askIn(ruleset, {
            self: roles.self.profile,
            target: roles.target.profile,
            weapon: weapons.get(event.figure),
            tolerance: toleranceOf(scenarioOf(ruleset)),
            within: (limit) => field.gap(roles.self, roles.target) <= limit,
            live: (asked) => field.answer(asked, roles),
          });
          expect(summary(event.outcomes)).toEqual(summary(evaluate(event.rule, ask, []).outcomes));
        }
        field.apply(event);
      }
    }
    for (const purpose of ['shoot', 'melee', 'area'])
      expect(only(rolls, 'roll', { purpose }).length).toBeGreaterThan(500);
  });

  it('outcomes come up as often as their tables say', () => {
    const board = boardFor(ruleset);
    const counts = new Map();
    for (let trial = 0; trial < 200; trial++) {
      for (const { outcomes, outcome } of only(board.record(matchUp(ruleset, ...FORCES), 2, trial), 'roll')) {
        if (!counts.has(outcomes)) counts.set(outcomes, Array(outcomes.length).fill(0));
        counts.get(outcomes)[outcomes.indexOf(outcome)]++;
      }
    }
    let [statistic, freedom] = [0, 0];
    for (const [outcomes, seen] of counts) {
      const total = seen.reduce((sum, count) => sum + count);
      if (outcomes.some(({ p }) => total * p < 10)) continue;
      for (const [index, { p }] of outcomes.entries()) {
        expectRate(seen[index], total, p);
        statistic += (seen[index] - total * p) ** 2 / (total * p);
      }
      freedom += outcomes.length - 1;
    }
    expect(freedom).toBeGreaterThan(50);
    expect(Math.abs(statistic - freedom)).toBeLessThan(4 * Math.sqrt(2 * freedom));
  });
});

it('a row for one who has moved is never taken for a row against a longer line', () => {
  const volleys = game({
    units: { man: { weapon: { rule: 'shoot', range: 8 } } },
    rules: { shoot: 'if D6 >= (if self.moved then 6 else 4): kill target' },
    phases: [{ shoot: 'shoot', by: 'group' }, { move: 3 }, { shoot: 'shoot', by: 'group' }],
  });
  const chances = new Set();
  for (const log of logsOf(volleys, '3x (3 man)', '2x (4 man)', 'rush', 20)) {
    const field = new Field(volleys, scenarioOf(volleys));
    for (const event of log) {
      if (event.kind === 'roll') {
        const { p } = event.outcomes.find(({ effects }) => effects.length > 0);
        chances.add(`${field.figures.get(event.figure).moved} ${Math.round(6 * p)}`);
      }
      field.apply(event);
    }
  }
  expect([...chances].sort()).toEqual(['false 3', 'true 1']);
});
