import { describe, expect, it } from 'vitest';
import { hasSpareHits } from '../../../../src/dice/hit-by-hit.ts';
import { rollOnce } from '../../../../src/dice/sample.ts';
import { weaponOf } from '../../../../src/ruleset/forces/profile.ts';
import { NO_WEAPON } from '../../../../src/ruleset/model.ts';
import { ranksOf } from '../../../../src/ruleset/play/casualties.ts';
import { formAgainstLine } from '../../../../src/ruleset/play/line.ts';
import { randomFrom } from '../../../../src/stats/random.ts';
import { force, gameFrom } from '../../../support/game.ts';

const gameWith = (attack, more = {}) =>
  gameFrom(
    JSON.stringify({
      format: 1,
      name: 'Lines',
      stats: { save: 7, wounds: 1, power: 1 },
      wounds: { stat: 'wounds' },
      statuses: { stunned: {} },
      units: { bare: {}, plated: { save: 2 }, ogre: { wounds: 3 } },
      rules: { attack, harm: 'if D6 < target.save: wound target', 'unsaved(n)': 'count (n)D6 below target.save' },
      turn: { phases: [{ melee: 'attack' }] },
      ...more,
    }),
  );

function aim(attack, names, { spills = false, stunned = [], more = {} } = {}) {
  const ruleset = gameWith(attack, more);
  const line = names.split(' ').map((name) => force(ruleset, name)[0][0].profile);
  const live = (asked) => {
    if (asked.kind === 'line') return asked.owner === 'self' ? 1 : (line[asked.place]?.wounds ?? 0);
    return Number(asked.kind === 'status' && stunned.includes(asked.place ?? 0));
  };
  const weapon = weaponOf(ruleset, NO_WEAPON);
  const situation = { self: line[0], target: line[0], line, spills, weapon, within: () => true, live };
  return [ruleset, ...formAgainstLine(ruleset, ruleset.rulebook.rule('attack'), situation)];
}

function rowOf(...given) {
  const [ruleset, rule, ask] = aim(...given);
  return ruleset.tables.row(rule, ask).outcomes;
}

const slain = ({ effects }) => effects.find(({ kind }) => kind === 'kill')?.amount ?? 0;
const meanOf = (outcomes, score) => outcomes.reduce((sum, outcome) => sum + outcome.p * score(outcome), 0);
const kills = (...given) => meanOf(rowOf(...given), slain);

describe('a rule that rolls hit by hit', () => {
  it.each([
    'repeat 2:\n  if D6 < target.save: wound target',
    'repeat 2: harm',
    'harm\nharm',
    'repeat 2:\n  let need = target.save\n  if D6 < need: kill target',
    'repeat 2:\n  if unsaved(1) = 1: kill target',
  ])('meets each save as it comes up: %j', (attack) => {
    expect(kills(attack, 'bare plated')).toBeCloseTo(1 + 1 / 6, 12);
    expect(kills(attack, 'plated bare')).toBeCloseTo((1 / 6) * 2 + (5 / 6) * (1 / 6), 12);
  });

  it('reads each status as it comes up', () => {
    const attack = 'repeat 3:\n  if target is stunned: kill target';
    expect(kills(attack, 'bare bare bare', { stunned: [0, 2] })).toBe(1);
    expect(kills(attack, 'bare bare bare', { stunned: [0, 1] })).toBe(2);
  });

  it('comes to the same when it is rolled die by die', () => {
    const [, rule, ask] = aim('repeat 4: harm', 'bare plated bare');
    const random = randomFrom(1);
    const rolled = Array.from({ length: 4000 }, () => ({ ...rollOnce(rule, ask, random), p: 1 / 4000 }));
    const exact = 1 + (1 - (5 / 6) ** 3) + (1 - (5 / 6) ** 2);
    expect(kills('repeat 4: harm', 'bare plated bare')).toBeCloseTo(exact, 12);
    expect(meanOf(rolled, slain)).toBeCloseTo(exact, 1);
  });
});

describe('a rule that rolls a whole pool', () => {
  it.each([
    'repeat count 2D6 below target.save: wound target',
    'repeat unsaved(2): wound target',
    'let failed = unsaved(2)\nif failed > 0:\n  repeat failed: kill target',
  ])('reads the commonest profile: %j', (attack) => {
    expect(kills(attack, 'bare plated plated')).toBeCloseTo(2 / 6, 12);
    expect(kills(attack, 'plated bare bare')).toBeCloseTo(2, 12);
    expect(kills(attack, 'bare plated')).toBeCloseTo(2 / 6, 12);
  });

  it.each([
    'repeat unsaved(2): add 1 to target.pins',
    'add unsaved(2) to target.pins',
    'let failed = count 2D6 below target.save\nadd failed to target.pins',
  ])('does so for hits that only add counters: %j', (attack) => {
    const more = { counters: { pins: 0 } };
    const pins = (line) => meanOf(rowOf(attack, line, { more }), ({ effects }) => effects[0]?.amount ?? 0);
    expect(pins('bare plated plated')).toBeCloseTo(2 / 6, 12);
    expect(pins('plated bare bare')).toBeCloseTo(2, 12);
  });

  it('does so for damage that is carried', () => {
    const more = { wounds: { stat: 'wounds', excess: 'carried' } };
    expect(kills('wound target by unsaved(2)', 'bare plated plated', { more })).toBeCloseTo(2 / 6, 12);
  });
});

describe('an attack on one figure, with hits to spare', () => {
  const spills = { spills: true };

  it('kills one figure with one hit, however many effects the hit has', () => {
    expect(kills('repeat 2:\n  wound target\n  if D6 = 6: kill target', 'bare bare bare bare', spills)).toBeCloseTo(
      2,
      12,
    );
  });

  it('gives a status to the figure that took the hit', () => {
    const outcomes = rowOf(
      'repeat 2:\n  if D6 >= 4: kill target\n  else: give target stunned',
      'bare bare bare',
      spills,
    );
    const stuns = (place) => (outcome) =>
      outcome.effects.filter(
        ({ kind, who }) => kind === 'status' && who.extent === 'first' && (who.place ?? 0) === place,
      ).length;
    expect([0, 1, 2].map((place) => meanOf(outcomes, stuns(place)))).toEqual([1 / 2, 1 / 4, 0]);
  });

  it('still sees that the figure it aimed at has fallen', () => {
    const outcomes = rowOf('repeat 2: harm\nif target.wounds_left = 0: note slew', 'bare ogre', spills);
    expect(outcomes.map(({ effects }) => effects[0].kind)).toEqual(['note']);
  });

  it.each([
    ['if D6 >= 4: harm', false],
    ['if D6 >= 4:\n  wound target\n  if D6 = 6: kill target', false],
    ['let roll = D6\nif roll >= 4: wound target\nif roll = 6: wound target by D3', false],
    ['if D6 = 1: roll again\nharm', false],
    ['repeat 2: wound self', false],
    ['let a = D6\nlet b = D6\nif a >= 4: wound target\nif a >= 4 and b = 6: kill target', false],
    ['let a = D6\nlet b = D6\nif a >= 4: kill target\nif b >= 4: kill target', true],
    ['repeat D3: harm', true],
    ['harm\nharm', true],
    ['let a = D6\nif a >= 4: kill target\nlet b = D6\nif b >= 4: kill target', true],
    ['if D6 = 6:\n  kill target\n  roll again', true],
  ])('is told from one with a single hit: %j', (attack, several) => {
    expect(hasSpareHits(gameWith(attack).rulebook.rule('attack'), false)).toBe(several);
  });
});

it("a group's wounds that are added up into one must say whether they are carried", () => {
  const load = (wounds) =>
    gameWith('wound target by unsaved(self.count)', { wounds, turn: { phases: [{ melee: 'attack', by: 'group' }] } });
  expect(() => load({ stat: 'wounds' })).toThrow(/only one figure.*excess: carried.*excess: lost/);
  expect(['lost', 'carried'].map((excess) => load({ excess }).wounds.excess)).toEqual(['lost', 'carried']);
});

describe('the owner gives up', () => {
  const orderOf = (units, text) => {
    const ruleset = gameWith('if D6 <= self.power: harm', { units });
    const [[ours], [theirs]] = [text, `4 ${Object.keys(units)[0]}`].map((each) => force(ruleset, each));
    return [...ranksOf(ruleset, ours, theirs)].sort((a, b) => a[1] - b[1]).map(([{ name }]) => name);
  };

  it('the least dangerous first, whatever their names and costs', () => {
    const units = { a: { power: 4, cost: 1 }, b: { power: 1, cost: 9 }, c: { power: 2, cost: 5 } };
    expect(orderOf(units, '(a, b, c)')).toEqual(['b', 'c', 'a']);
  });

  it('the frailest of those that are as dangerous', () => {
    expect(orderOf({ a: { save: 2 }, b: { save: 6 }, c: { save: 4 } }, '(a, b, c)')).toEqual(['b', 'c', 'a']);
  });
});
