import { describe, expect, it } from 'vitest';
import { SIDE_B } from '../../../src/engine/battle-log.ts';
import { scenarioOf } from '../../../src/ruleset/play/in-play.ts';
import { game } from '../../support/arena.ts';
import { audit } from '../../support/audit/audit.ts';
import { putterOf } from '../../support/doctored.ts';

const zone = (bottom, top) => [
  [0, bottom],
  [40, top],
];
const gun = { rule: 'shoot', range: 40, may_move: 'none' };
const ruleset = game({
  options: { night: false },
  units: {
    man: { cost: 10, weapon: gun },
    ghost: { cost: 10, weapon: gun, arrives: { from_round: 2, at: 'flank', clear: 9 } },
    scout: { cost: 10, scouts: 4 },
    truck: { cost: 10, base: [2, 2], transports: 2, holds: false },
  },
  rules: { shoot: 'if D6 = 6 and not options.night: kill target', snap: 'if D6 = 6: kill target' },
  terrain: { wood: { blocks_sight: true } },
  phases: [{ move: 6, by: 'group' }, { shoot: 'shoot' }],
  turn: { reactions: [{ after: 'move', rule: 'snap' }] },
  scenario: {
    rounds: 'D3',
    options: { night: 'D6 = 6' },
    deploy: { by: 'group' },
    objectives: [{ at: [30, 8], radius: 1 }],
    held: 'seized',
    score_each_round: 'self.objectives',
    at_limit: 'draw',
    sides: { raider: { zone: zone(0, 10), first: true, score: 'target.points_lost' }, guard: { zone: zone(30, 40) } },
  },
});
const single = (unit) => [unit, [0, 0], [0, 0, 0.5]];
const put = putterOf(ruleset, {
  man: single('man'),
  ghost: single('ghost'),
  scout: single('scout'),
  truck: ['truck', [0, 0], [1, 1, 0]],
  three: ['man', [-1, 0, 0, 0, 1, 0], [1, 0, 0.5]],
});

const [MAN, GHOST, SCOUT, TRUCK, THREE] = [0, 1, 2, 3, 4];
const away = (figure, carrier = undefined, size = 1) => ({ kind: 'away', figure, size, carrier });
const arrive = (figure, name, x, y) => put(figure, name, x, y, 0, { kind: 'arrive' });
const go = (figure, name, x, y, gait = 'walk') => put(figure, name, x, y, 0, { kind: 'move', foe: SIDE_B, gait });
const round = (number, first = 0) => [
  { kind: 'round', round: number, first },
  { kind: 'turn', side: first },
];
const roll = (purpose, rule, figure, target) => {
  const { profile } = put(0, 'man', 0, 0)[0];
  return { kind: 'roll', purpose, rule, figure, target, fellows: [], weapon: profile.weapons[0], distance: 0 };
};
const shoot = (figure, target) => roll('shoot', ruleset.turn.phases[1].shoot[0].rule, figure, target);
const snap = roll('reaction', ruleset.turn.reactions[0].rule, SIDE_B, MAN);
const standing = (holder, score) => ({ kind: 'standing', holders: [holder], scores: [score, 0] });
const kill = (figure) => ({ kind: 'remove', figure, by: SIDE_B, fate: 'dead' });
const wood = { kind: 'terrain', terrain: 'wood', left: 0, bottom: 20, width: 40, depth: 2 };

const TABLE = [
  put(MAN, 'man', 20, 5),
  put(GHOST, 'ghost', 20, 1),
  put(SCOUT, 'scout', 10, 5),
  put(TRUCK, 'truck', 26, 5),
  put(THREE, 'three', 4, 5),
  put(SIDE_B, 'man', 5, 35, 180),
  put(SIDE_B + 1, 'man', 20, 35, 180),
];
const [READY, RIDING] = [away(GHOST), [away(GHOST), away(MAN, TRUCK)]];

/** The log has no end, which is the last thing that the audit says of it. */
const breaches = (events) => audit(ruleset, scenarioOf(ruleset), [TABLE, events].flat(3)).slice(0, -1);

describe('the audit of missions', () => {
  it.each([
    ["a scout's move", [READY, go(SCOUT, 'scout', 10, 9), round(1)]],
    ['a reserve on its flank', [READY, round(2), arrive(GHOST, 'ghost', 0.5, 20), go(GHOST, 'ghost', 6, 20)]],
    ['riders who get out and move', [RIDING, round(1), arrive(MAN, 'man', 26, 7), go(MAN, 'man', 26, 13)]],
    ['riders who get in from a move away', [READY, round(1), away(MAN, TRUCK)]],
    ['riders who are thrown out', [RIDING, round(1), kill(TRUCK), arrive(MAN, 'man', 26, 5), round(2)]],
    ['a reaction to a move', [READY, round(1), go(MAN, 'man', 20, 9), snap]],
    [
      'the larger group deployed first',
      [READY, away(MAN), away(THREE, undefined, 3), arrive(THREE, 'three', 4, 5), arrive(MAN, 'man', 20, 5), round(1)],
    ],
    [
      'an objective that stays seized',
      [
        RIDING,
        round(1),
        arrive(MAN, 'man', 27.5, 5),
        go(MAN, 'man', 30, 8),
        standing(0, 1),
        round(2),
        go(MAN, 'man', 30, 14),
        standing(0, 2),
      ],
    ],
  ])('passes %s', (_, events) => {
    expect(breaches(events)).toEqual([]);
  });

  it.each([
    ["can't roll that rounds", [{ kind: 'conditions', gap: 10, rounds: 4 }]],
    ["can't roll that night", [{ kind: 'option', name: 'night', value: 2 }]],
    ['starts with 1, a reserve, on the table', [round(1)]],
    ['deploys 0 outside its zone', [READY, away(MAN), arrive(MAN, 'man', 20, 9.6), round(1)]],
    [
      'deploys its groups out of turn',
      [READY, away(MAN), away(THREE, undefined, 3), arrive(MAN, 'man', 20, 5), arrive(THREE, 'three', 4, 5), round(1)],
    ],
    ['lets the wrong role go first', [READY, round(1, 1)]],
    ['not as a scout may', [READY, go(MAN, 'man', 20, 6)]],
    ['moves too far', [READY, go(SCOUT, 'scout', 10, 9.1)]],
    ['leaves the table for no reason', [READY, round(1), away(MAN)]],
    ['arrives too early', [READY, round(1), arrive(GHOST, 'ghost', 0.5, 20)]],
    ['arrives away from its flank', [READY, round(2), arrive(GHOST, 'ghost', 15, 0.5)]],
    ['arrives too near an enemy', [READY, round(2), arrive(GHOST, 'ghost', 0.5, 27)]],
    ["arrives in the enemy's turn", [READY, round(2, 1), arrive(GHOST, 'ghost', 0.5, 20)]],
    ['arrives, though it is on the table', [READY, round(1), arrive(MAN, 'man', 0.5, 20)]],
    ['moves and fires', [READY, round(2), arrive(GHOST, 'ghost', 0.5, 20), shoot(GHOST, SIDE_B)]],
    ['acts while it is off the table', [READY, round(1), shoot(GHOST, SIDE_B)]],
    ['attacks one that is off the table', [READY, round(1), shoot(SIDE_B, GHOST)]],
    ['is harmed while it is off the table', [RIDING, round(1), kill(MAN)]],
    ['gets in without a seat', [READY, away(THREE, TRUCK, 3)]],
    ['gets in from too far off', [READY, round(1), away(SCOUT, TRUCK)]],
    ["gets in when it can't move", [READY, round(1), go(MAN, 'man', 22, 5), away(MAN, TRUCK)]],
    ['gets out far from its transport', [RIDING, round(1), arrive(MAN, 'man', 26, 7.6)]],
    ['gets out in the round that it got in', [READY, round(1), away(MAN, TRUCK), arrive(MAN, 'man', 26, 7)]],
    [
      'moves after its ride',
      [RIDING, round(1), go(TRUCK, 'truck', 26, 9), arrive(MAN, 'man', 26, 11), go(MAN, 'man', 26, 12)],
    ],
    ['rides in a wreck', [RIDING, round(1), kill(TRUCK), round(2)]],
    ['reacts to no move that it saw', [READY, round(1), snap]],
    ['reacts to no move that it saw', [wood, READY, round(1), go(MAN, 'man', 20, 9), snap]],
    ['gives objective 0 to A', [READY, round(1), go(TRUCK, 'truck', 30, 8), standing(0, 1)]],
    ['gives side A a score of 1, not 0', [READY, round(1), standing(undefined, 1)]],
    [
      'gives side A a score of 0, not 10',
      [
        READY,
        round(1),
        { ...kill(SIDE_B), by: MAN },
        standing(undefined, 0),
        { kind: 'end', round: 3, scores: [0, 0], verdict: 'undecided' },
        round(2),
      ],
    ],
    [
      'ends in round 3 of 2',
      [
        { kind: 'conditions', gap: 10, rounds: 2 },
        READY,
        round(1),
        { kind: 'end', round: 3, scores: [0, 0], verdict: 'undecided' },
        round(2),
      ],
    ],
  ])('catches a log in which one %s', (words, events) => {
    expect(breaches(events)[0]).toContain(words);
  });
});
