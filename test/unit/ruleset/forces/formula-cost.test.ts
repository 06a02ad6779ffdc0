/** A game's `costs`. Every expected figure is worked by hand from the formula below. */
import { expect, test } from 'vitest';
import { costOfFigure, costOfForce, itemize } from '../../../../src/ruleset/forces/cost.ts';
import { faultsOfForce } from '../../../../src/ruleset/forces/legality.ts';
import { loadRuleset } from '../../../../src/ruleset/load.ts';
import { gatherSource } from '../../../../src/ruleset/read/source.ts';
import { checkRuleset } from '../../../../src/studies/check/check.ts';
import { force, gameFrom } from '../../../support/game.ts';

const RULES = `format: 1
name: Formula
stats: { save: 0, might: 0, aim: 0 }
weapon_stats: { damage: 1 }
tables: { hardiness: { 0: 1, 1: 1.5, 2: 2, 3: 3 } }
costs:
  figure: (4 + self.might) * hardiness[self.save]
  weapon: weapon.damage * (1 + self.aim)
units:
  man: { cost: formula }
  elf: { aim: 1, carries: bow }
  ogre: { cost: 20, might: 2 }
  chief: { like: ogre, cost: formula, tags: leader }
  thug: { like: man, cost: 7 }
gear:
  shield: { cost: formula, add: { save: 1 } }
  axe: { add: { might: 2 } }
  mail: { cost: 3, add: { save: 2 } }
  banner: { group_cost: 10 }
  bow: { slot: missile, weapon: { rule: shoot, range: 18 } }
  sling: { slot: missile, weapon: { rule: shoot, range: 12 } }
  gun: { cost: formula, slot: missile, weapon: { rule: shoot, range: 18, damage: D6 } }
rules:
  shoot: |
    if D6 + self.aim + weapon.damage > 5 + target.save: kill target
  fight: |
    if D6 + self.might + count group of self with banner > 5 + target.save: kill target
turn:
  phases: [{ move: 6 }, { shoot: shoot, melee: fight }]
`;
const game = gameFrom(RULES);
const pointsOf = (text, ruleset = game) => costOfForce(ruleset, force(ruleset, text));

test.each([
  ['man', 4, 'a unit pays for its stats'],
  ['man + shield + axe', 9, 'the stats are those after gear'],
  ['man + save=3', 12, 'a stat that a force sets is paid for'],
  ['elf', 6, 'a unit with no cost pays by the formula, and for what it carries'],
  ['elf + gun', 11, 'a bought weapon is paid for in place of the carried one, and dice count as their average'],
  ['man + mail', 7, 'gear with its own cost is not paid for twice'],
  ['3 man + banner', 22, 'nor is gear with only a group cost'],
  ['ogre + shield', 23, 'a unit with its own cost pays what the formula says that gear adds'],
  ['chief', 6, '`formula` replaces an inherited number'],
  ['thug', 7, 'a number replaces an inherited `formula`'],
])('%s costs %d: %s', (text, points) => expect(pointsOf(text)).toBe(points));

test('gear that is worth more together shares the difference, whatever it is called', () => {
  const [group] = force(game, '2 man + shield + axe');
  expect(Object.fromEntries(itemize(game, group))).toEqual({ man: 8, shield: 5, axe: 5 });
});

test('a figure is rounded once, with its weapons', () => {
  const rounded = gameFrom(RULES, 'costs.step=2', 'costs.figure=2.6', 'costs.weapon=0.6');
  expect([pointsOf('man', rounded), pointsOf('10 elf', rounded)]).toEqual([2, 40]);
});

test('a table takes three decimals, once they are written so as not to be thousands', () => {
  expect(pointsOf('man + shield', gameFrom(RULES.replace('1: 1.5', '1: 1.1250')))).toBe(4.5);
  expect(() => gameFrom(RULES.replace('1: 1.5', '1: 1.125'))).toThrow(/thousands/);
  expect(() => gameFrom(RULES.replace(/\{ hardiness.*/, '\n  hardiness: |\n    0 1\n    1 1.125'))).toThrow(
    /thousands/,
  );
});

test("a weapon reads its bearer's cost", () => {
  expect(pointsOf('elf + shield', gameFrom(RULES, 'costs.weapon=0.5 * self.cost'))).toBe(9);
});

test('a group pays once, by its members, and its figures share that', () => {
  const grouped = gameFrom(RULES, 'costs.group=self.count + 0.5 * self.cost');
  const text = '(chief, 3 man, man + shield)';
  expect(pointsOf(text, grouped)).toBe(6 + 18 + (4 + 9));
  expect([pointsOf('chief', grouped), pointsOf('2 ogre', grouped)]).toEqual([10, 40]);
  const [group] = force(grouped, text);
  expect(group.reduce((sum, { profile, count }) => sum + count * costOfFigure(grouped, profile, group), 0)).toBe(37);
});

test('a figure may cost less in a larger group', () => {
  const massed = gameFrom(RULES, 'costs.figure=if self.count > 5 then 3 else 4');
  expect([pointsOf('5 man', massed), pointsOf('6 man', massed)]).toEqual([20, 18]);
});

test("another unit's own weapon is on sale only if it says so", () => {
  const armed = (...set) => gameFrom(RULES, 'units.man.carries=sling', ...set);
  expect(faultsOfForce(armed(), force(armed(), 'man + bow'))).toHaveLength(1);
  const onSale = armed('gear.bow.cost=formula');
  expect(faultsOfForce(onSale, force(onSale, 'man + bow'))).toEqual([]);
});

test('a row of a sheet with no cost, or with `formula`, is costed at once', () => {
  const sheet = 'units: |\n  Name, Cost, Save, Might, Carries\n  troll, , 2, 3,\n  guard, Formula, 1, , bow\ngear:';
  const ruleset = gameFrom(RULES.replace(/^units:.*^gear:/ms, sheet));
  expect([pointsOf('troll', ruleset), pointsOf('guard', ruleset)]).toEqual([14, 7]);
});

test.each([
  ['costs.figure=weapon.damage', /several weapons/],
  ['costs.figure=self.cost', /can't read it/],
  ['costs.group=target.save', /target/],
  ['costs.weapon=D6', /can't roll dice/],
  ['costs.figure=self.might - 1', /makes `man` cost -1/],
  ['costs.group=-5', /takes 5 off a group that costs 4/],
  ['units.man.save=4', /`man` has no cost. The table `hardiness` has no row for `4`/],
  ['units.man.might=never', /`man` has no cost.*`never`/],
])('%s is refused', (change, message) => expect(() => pointsOf('man', gameFrom(RULES, change))).toThrow(message));

test('`cost: formula` needs a formula, unless an option has that name', () => {
  const text = 'format: 1\nname: None\nunits: { man: { cost: formula } }\n';
  expect(() => gameFrom(text)).toThrow(/The game has no formula/);
  expect(() => gameFrom(`${text}costs: { weapon: 1 }`)).toThrow(/Say what a figure costs/);
  expect(pointsOf('2 man', gameFrom(`${text}options: { formula: 3 }`))).toBe(6);
});

test('check shows what the formula comes to, and what it was taken to price', () => {
  const { units, gear, taken, warnings, errors } = checkRuleset(game);
  expect(units.map(({ cost }) => cost)).toEqual([4, 6, 20, 6, 7]);
  expect(gear[0].cost).toBe('formula');
  expect(taken.join(' ')).toMatch(
    /formula prices `elf`, `axe` and `sling`.*given for `ogre`, `thug`, `mail` and `banner`/,
  );
  expect([errors, warnings.filter((warning) => /hardiness/.test(warning))]).toEqual([[], []]);
  expect(checkRuleset(gameFrom(RULES, 'units.man.save=3')).errors[0].message).toMatch(/`man \+ shield` has no cost/);
  const idle = gameFrom('format: 1\nname: Idle\nunits: { man: { cost: 1 } }\ncosts: { figure: 2 }');
  expect(checkRuleset(idle).warnings.join()).toMatch(/prices nothing/);
});

test('a formula that `replaces` costs prices what its base has guessed at, and keeps its own and later costs by hand', () => {
  const files = {
    'guesses.yaml': `format: 1
name: Guesses
stats: { might: 0 }
templates: { brute: { cost: 30 } }
units: { man: { cost: 9, group_cost: 5 }, ogre: { like: brute, might: 2 }, hero: { cost: 40 }, imp: { cost: 2 } }
gear: { axe: { cost: 8, add: { might: 1 }, weapon: { rule: chop } }, charm: { cost: 25, tags: lucky } }
rules: { chop: kill target }
`,
    'formula.yaml': `format: 1
extends: guesses.yaml
costs: { figure: 4 + self.might, replaces: true }
units: { hero: { cost: 11 } }
`,
    'tuned.yaml': 'format: 1\nextends: formula.yaml\ncosts: { figure: 5 + self.might }\nunits: { imp: { cost: 3 } }\n',
  };
  const open = (name) => ({ name, text: files[name] });
  const costsIn = (name) => {
    const ruleset = loadRuleset(gatherSource(open(name), open));
    return ['man', 'ogre', 'man + axe', 'hero', 'imp', 'man + charm'].map((text) => pointsOf(text, ruleset));
  };
  expect(costsIn('guesses.yaml')).toEqual([14, 30, 22, 40, 2, 39]);
  expect(costsIn('formula.yaml')).toEqual([4, 6, 5, 11, 4, 29]);
  expect(costsIn('tuned.yaml')).toEqual([5, 7, 6, 11, 3, 30]);
  expect(() => loadRuleset(gatherSource(open('formula.yaml'), open, ['costs.replaces=false']))).toThrow(
    'in the file itself',
  );
});
