import { describe, expect, it } from 'vitest';
import { SIDE_B } from '../../../src/engine/battle-log.ts';
import { scenarioOf } from '../../../src/ruleset/play/in-play.ts';
import { game, logOf, only } from '../../support/arena.ts';
import { audit } from '../../support/audit/audit.ts';
import { spaceBetween } from '../../support/audit/shapes.ts';
import { putterOf } from '../../support/doctored.ts';

const gun = { rule: 'shoot', range: 12 };
const file = {
  units: { man: { weapon: gun }, guard: { weapon: gun, files: 2 }, cart: { base: [1, 3] } },
  rules: { shoot: 'if D6 >= (if aspect = "front" then 6 else 4): kill target', fight: 'if D6 = 6: kill target' },
  terrain: { rock: { impassable: true } },
  phases: [
    { move: 6, run: 2, charge: 8, pivot: 60, by: 'group' },
    { shoot: 'shoot', ranks: 1 },
    { melee: 'fight', reach: 1.5 },
  ],
  scenario: { rounds: 1, objectives: [9, 11].map((x) => ({ at: [x, 30], radius: 1 })), score: 'self.objectives' },
};
const ruleset = game(file);
const [shot] = only(logOf(ruleset, 'man', 'man', 'hold'), 'roll', { purpose: 'shoot' });

const SHAPES = {
  pair: ['man', [-1, 0, 1, 0], [1, 0, 0.5]],
  man: ['man', [0, 0], [0, 0, 0.5]],
  file: ['man', [0, 1, 0, -1], [0, 1, 0.5]],
  block: ['guard', [-0.5, 0.5, 0.5, 0.5, -0.5, -0.5, 0.5, -0.5], [0.5, 0.5, 0.5]],
  cart: ['cart', [0, 0], [0.5, 1.5, 0]],
  scattered: ['man', [-1.6, 0, 1.6, 0], [1.6, 0, 0.5]],
  parted: ['man', [-4, 0, -3, 0, 3, 0, 4, 0], [4, 0, 0.5]],
  heaped: ['man', [-0.4, 0, 0.4, 0], [0.4, 0, 0.5]],
  spilt: ['man', [-1, 0, 1, 0], [0.9, 0, 0.5]],
  roomy: ['man', [-1, 0, 1, 0], [1, 0.1, 0.5]],
  thin: ['guard', [-1, 0, 0, 0, 1, 0], [1, 0, 0.5]],
};

const put = putterOf(ruleset, SHAPES);

const OTHER = SIDE_B + 10;
const ours = (name) => put(0, name, 20, 10);
const theirs = (name, x, y, turn = 180) => put(SIDE_B, name, x, y, turn);
const FAR_OFF = theirs('man', 2, 38);
const go = (name, x, y, turn = 0, gait = 'walk') => put(0, name, x, y, turn, { kind: 'move', foe: SIDE_B, gait });
const charge = (name, x, y, turn = 0) => go(name, x, y, turn, 'charge');
const shift = (name, x, y) => put(0, name, x, y, 0, { kind: 'shift' });
const shoot = (distance, figure = 0, target = SIDE_B) => ({ ...shot, figure, target, distance });
const [{ rule: blow }] = ruleset.turn.phases[2].melee;
const fight = (figure) => ({ ...shoot(0.95, figure), purpose: 'melee', rule: blow, weapon: { hand: 0 } });
const rock = { kind: 'terrain', terrain: 'rock', left: 21.4, bottom: 12, width: 4, depth: 2 };
const turnOf = (group) => ({ kind: 'turn', side: 0, group });

function breaches(table, events, { scores = [0, 0], rules = ruleset } = {}) {
  const end = { kind: 'end', verdict: scores[0] > 0 ? 'a' : 'undecided', round: 1, scores };
  return audit(rules, scenarioOf(rules), [
    ...table.flat(),
    { kind: 'round', round: 1, first: 0 },
    ...events.flat(),
    end,
  ]);
}

describe('the space between shapes', () => {
  const square = (x, y, ahead = [0, 1]) => ({ x, y, ahead, halfWidth: 1, halfDepth: 1, rounding: 0 });
  const diamond = square(5, 0, [Math.SQRT1_2, Math.SQRT1_2]);

  it.each([
    ['side to side', square(5, 1), 3],
    ['corner to corner', square(5, 6), 5],
    ['corner to side', diamond, 4 - Math.SQRT2],
    ['with a rounded corner', { ...square(5, 6), rounding: 0.5 }, 4.5],
    ['when they overlap', square(1.5, 0.5), -0.5],
  ])('is right %s', (_, other, space) => {
    expect(spaceBetween(square(0, 0), other)).toBeCloseTo(space, 9);
  });

  it('counts a diagonal as one square on a grid', () => {
    expect(spaceBetween(square(0, 0), square(5, 6), true)).toBe(4);
  });
});

describe('the audit of formations', () => {
  it.each([
    ['a full move', [ours('pair'), FAR_OFF], [go('pair', 20, 16)]],
    ['a move through a friend', [ours('pair'), put(10, 'pair', 20, 13), FAR_OFF], [go('pair', 20, 16)]],
    ['two turns that share the pivot', [ours('block'), FAR_OFF], [go('block', 22, 14, 59)]],
    ['a shot at the longest range, edge to edge', [ours('block'), theirs('cart', 20, 24.5)], [shoot(12, 1)]],
    ['a shot at the edge of an arc', [ours('block'), theirs('man', 24, 14)], [shoot(3.5 * Math.SQRT2 - 1)]],
    ['a charge that lines up', [ours('block'), theirs('block', 22, 20.9)], [charge('block', 22, 17.95), fight(0)]],
    ['a turn to face a foe on the flank', [ours('block'), theirs('man', 22.4, 10)], [go('block', 20, 10, 90)]],
    ['a stop beside a rock', [ours('man'), FAR_OFF, rock], [go('man', 20.8, 13)]],
    ['a round base by the corner of an oblong', [ours('cart'), put(10, 'man', 20.9, 11.9), FAR_OFF], []],
  ])('passes %s', (_, table, events) => {
    expect(breaches(table, events)).toEqual([]);
  });

  it.each([
    ['is out of coherency', [ours('scattered'), FAR_OFF], []],
    ['is out of coherency', [ours('parted'), FAR_OFF], []],
    ['on the base of a fellow', [ours('heaped'), FAR_OFF], []],
    ['outside its footprint', [ours('spilt'), FAR_OFF], []],
    ['covers more ground than its figures', [ours('roomy'), FAR_OFF], []],
    ['is not 2 files wide', [ours('thin'), FAR_OFF], []],
    ['has no front', [ours('cart').map((event) => ({ ...event, hasFront: false })), FAR_OFF], []],
    ['is in no formation', [ours('pair').slice(0, -1), FAR_OFF.slice(0, -1)], []],
    ['overlaps the formation of 10', [ours('cart'), put(10, 'man', 20.8, 11.8), FAR_OFF], []],
    ['overlaps the formation of 10', [ours('cart'), put(10, 'cart', 21.9, 10, 90), FAR_OFF], []],
    ['is off the table', [put(0, 'cart', 1.4, 10, 90), FAR_OFF], []],
    ['has stopped in rock', [ours('pair'), FAR_OFF, rock], [go('pair', 20, 13)]],
    ['does not move as one', [ours('pair'), FAR_OFF], [go('pair', 20, 12).slice(1)]],
    ['is out of coherency', [ours('pair'), FAR_OFF], [go('pair', 20, 15)[0]]],
    ['moves too far', [ours('pair'), FAR_OFF], [go('pair', 20, 16.02)]],
    ['moves too often', [ours('pair'), FAR_OFF], [go('pair', 20, 11), go('pair', 20, 12)]],
    ['attacks after running', [ours('man'), theirs('man', 20, 22)], [go('man', 20, 17, 0, 'run'), shoot(4)]],
    ['turns, though it has no front', [ours('pair'), FAR_OFF], [go('pair', 20, 11, 10)]],
    ['turns too far: 61', [ours('block'), FAR_OFF], [go('block', 20, 10, 61.5)]],
    ['turns too far: 45', [ours('block'), FAR_OFF], [go('block', 22, 12)]],
    ['goes 90 degrees off the way that it faced', [ours('block'), FAR_OFF], [go('block', 23, 10)]],
    ['passes through the enemy', [ours('man'), theirs('pair', 20, 13)], [go('man', 20, 16)]],
    ['comes into contact without charging', [ours('pair'), theirs('man', 20, 16)], [go('pair', 20, 14.1)]],
    ['moves while engaged', [ours('block'), theirs('man', 20, 12.4)], [go('block', 20, 9)]],
    ['charges too far', [ours('block'), theirs('block', 20, 21.1)], [charge('block', 20, 18.15)]],
    ['charges beyond its pivot', [ours('block'), theirs('man', 26, 10)], [charge('block', 23.6, 10, 90)]],
    ['ends out of contact with its foe', [ours('man'), theirs('man', 20, 16)], [charge('man', 20, 13.9)]],
    ['does not face its foe', [ours('block'), theirs('man', 20, 16)], [charge('block', 20, 13.6, 90)]],
    ['starts to the front, and hits the flank', [ours('man'), theirs('block', 20, 15)], [charge('man', 22, 15)]],
    ['does not line up', [ours('block'), theirs('block', 20, 16)], [charge('block', 20, 13.2, 10)]],
    ['is pushed too far', [ours('man'), FAR_OFF], [put(0, 'man', 20, 7.9, 0, { kind: 'push', allowance: 2 })]],
    ['leaves its ground as it closes up', [ours('pair'), FAR_OFF], [shift('pair', 20.1, 10)]],
    ['shoots out of range', [ours('block'), theirs('cart', 20, 24.52)], [shoot(12)]],
    ['takes a distance of 9 for 10', [ours('man'), theirs('man', 20, 20)], [shoot(10)]],
    ['attacks outside its arc', [ours('block'), theirs('man', 24.1, 14)], [shoot(4)]],
    ['attacks from too far back', [ours('block'), theirs('man', 20, 20)], [shoot(8.5, 2)]],
    ['fights beyond its reach', [ours('file'), theirs('man', 20, 12.95)], [fight(0), fight(1)]],
    ['fights out of contact', [ours('man'), theirs('man', 20, 12.6)], [fight(0)]],
    ['stands to the flank, but rolls as if to the front', [ours('man'), theirs('block', 20, 20, 90)], [shoot(8.5)]],
    ['stands to the rear, but rolls as if to the front', [ours('man'), theirs('block', 20, 20, 0)], [shoot(8.5)]],
    [
      'attacks a second target in one phase',
      [ours('pair'), theirs('man', 19, 20), put(OTHER, 'man', 21, 20)],
      [shoot(9), shoot(9, 1, OTHER)],
    ],
  ])('catches a log in which one %s', (words, table, events) => {
    expect(breaches(table, events)[0]).toContain(words);
  });

  it('lets a body hold one of two objectives that it is on, and not both', () => {
    const table = [put(0, 'pair', 9.9, 30), FAR_OFF];
    const standing = (...holders) => [{ kind: 'standing', scores: [0, 0], holders }];
    expect(breaches(table, standing(0, undefined), { scores: [1, 0] })).toEqual([]);
    expect(breaches(table, standing(0, 0), { scores: [2, 0] })[0]).toContain('gives objective 1 to A');
    expect(breaches(table, standing(0, undefined), { scores: [2, 0] })[0]).toContain('a score of 2, not 1');
  });

  it('gives each group one turn a round, and no move in another', () => {
    const [table, rules] = [
      [ours('pair'), put(10, 'man', 30, 10), FAR_OFF],
      game({ ...file, turn: { order: 'groups' } }),
    ];
    expect(
      breaches(table, [turnOf(10), { ...turnOf(SIDE_B), side: 1 }, turnOf(0), go('pair', 20, 12)], { rules }),
    ).toEqual([]);
    expect(breaches(table, [turnOf(10), go('pair', 20, 12)], { rules })[0]).toContain('moves out of turn');
    expect(breaches(table, [turnOf(0), turnOf(10)], { rules })[0]).toContain('two groups in a row');
    expect(breaches(table, [turnOf(0), { kind: 'round', round: 2 }], { rules })[0]).toContain('without its turn');
    expect(breaches(table, [turnOf(0), turnOf(0)], { rules })[0]).toContain('two turns in a round');
  });
});
