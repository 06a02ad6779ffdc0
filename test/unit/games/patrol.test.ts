import { test } from 'vitest';
import { gameFrom } from '../../support/game.ts';
import { expectAgreement } from '../../support/watch.ts';
import { play } from './patrol-script.mjs';

const patrol = gameFrom(`
format: 1
name: Patrol
stats: { blows: 1, save: 5, life: 1, nerve: 4 }
weapon_stats: { shots: 1 }
wounds: { stat: life }
units:
  trooper: { weapon: { rule: fire, range: 12 } }
  gunner: { weapon: { rule: fire, range: 12, shots: 3 } }
  brute: { blows: 2, save: 4, life: 2, nerve: 3 }
  sergeant: { tags: leader, blows: 3, save: 3, life: 2, nerve: 2 }
rules:
  fire: |
    repeat self.count * weapon.shots: hit
  fight: |
    repeat self.count * self.blows: hit
  hit: |
    if D6 >= 4 and D6 < target.save: wound target
  morale: |
    if D6 < self.nerve: rout group of self
  at_half: 2 * count group of self <= self.group_size
turn:
  order: groups
  coherency: 0.0001
  phases:
    - { move: D6 + 2, run: D6, charge: 2D6, by: group }
    - { shoot: fire, by: group }
    - { melee: fight, acts: both, by: group }
  reactions:
    - { after: casualty, rule: morale, when: at_half, by: group }
scenarios:
  benchmark: { table: [60, 60], gap: 20, base: 0, contact: 1, rounds: 8, deploy: { spacing: 6 } }
`);

const PLATOON = '(sergeant, 4 trooper), (4 trooper, gunner), (sergeant, 3 trooper, gunner)';
const MOB = '(sergeant, 3 brute), (4 brute), (6 trooper)';

test.each([
  [PLATOON, MOB, 'stand,rush'],
  [PLATOON, MOB, 'rush,rush'],
  [PLATOON, '(3 brute), (3 brute), (3 brute)', 'hold,rush'],
  [PLATOON, '(6 trooper), (6 trooper), (2 gunner, 2 trooper)', 'stand,stand'],
  ['(sergeant, 5 trooper), (sergeant, 5 trooper)', '(2 brute), (2 brute), (2 brute), (2 brute)', 'stand,stand'],
])('a plain script of squads agrees on %s against %s, with tactics %s', async (a, b, tactics) => {
  await expectAgreement(patrol, { a, b, tactics }, play(a, b, tactics.split(','), 1500, 2463534242));
});
