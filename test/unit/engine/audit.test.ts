import { describe, expect, it } from 'vitest';
import { SIDE_B } from '../../../src/engine/battle-log.ts';
import { TACTICS } from '../../../src/ruleset/built-in.ts';
import { scenarioOf } from '../../../src/ruleset/play/in-play.ts';
import { game, logOf, only } from '../../support/arena.ts';
import { audit } from '../../support/audit/audit.ts';
import { battles, bundled } from '../../support/game.ts';

describe('Javukchari keeps to its rules', () => {
  const ruleset = bundled('javukchari');
  const dwarves = '8 dwarf + light-armour + shield, 4 dwarf + crossbow, 2 elf + throwing';
  const orcs = '12 orc + shield, 4 orc + short-bow, 2 man + sling';

  it.each(TACTICS)('on the standard table, under %s', (tactic) => {
    const logs = battles(ruleset, dwarves, orcs, { tactics: `${tactic},stand`, trials: 40 });
    expect(logs.flatMap((log) => audit(ruleset, scenarioOf(ruleset), log))).toEqual([]);
    for (const purpose of ['shoot', 'melee']) expect(only(logs.flat(), 'roll', { purpose })).not.toEqual([]);
  });

  it('on the open table, as points', () => {
    const logs = battles(ruleset, dwarves, orcs, { scenario: 'benchmark', tactics: 'stand', trials: 20 });
    expect(logs.flatMap((log) => audit(ruleset, scenarioOf(ruleset, 'benchmark'), log))).toEqual([]);
  });
});

describe('the audit catches a doctored log', () => {
  const ruleset = game({
    units: { man: { weapon: { rule: 'shoot', range: 12, min_range: 3, may_move: 'none' } } },
    statuses: { pinned: { bars: ['move', 'shoot'] } },
    rules: { shoot: 'if D6 = 6: kill target', fight: 'if D6 = 6: kill target' },
    terrain: { woods: { blocks_sight: true, no_stopping: true }, rock: { impassable: true } },
    phases: [
      { move: 'D6', run: 2 },
      { shoot: 'shoot', melee: 'fight' },
    ],
  });
  const real = logOf(ruleset, '3 man', '3 man', 'rush,stand');
  const [{ profile }] = only(real, 'deploy');
  const [shot] = only(real, 'roll', { purpose: 'shoot' });
  const deploy = (figure, x, y) => ({ kind: 'deploy', figure, profile, x, y });
  const move = (x, y, gait = 'walk') => ({ kind: 'move', figure: 0, foe: SIDE_B, x, y, gait, allowance: 99 });
  const piece = (terrain) => ({ kind: 'terrain', terrain, left: 18, bottom: 12, width: 4, depth: 2 });
  const shoot = { ...shot, figure: 0, target: SIDE_B };
  const fight = { ...shoot, purpose: 'melee', rule: ruleset.turn.phases[1].melee[0].rule };
  const pin = { kind: 'track', figure: 0, name: 'pinned', value: 2 };
  const die = { kind: 'remove', figure: 0, by: SIDE_B, fate: 'dead' };
  const breaches = (gap, events) =>
    audit(ruleset, scenarioOf(ruleset), [
      ...[deploy(0, 20, 10), deploy(1, 23, 10), deploy(SIDE_B, 20, 11 + gap)],
      { kind: 'round', round: 1, first: 0 },
      ...events,
      { kind: 'end', verdict: 'undecided', round: 100, scores: [0, 0] },
    ]);

  it.each([
    ['a full move', 12, [move(20, 16)]],
    ['a full run', 12, [move(20, 18, 'run')]],
    ['a charge that closes up', 7, [move(20, 16.05, 'charge'), fight]],
    ['a shot at the longest range', 12, [shoot]],
    ['a shot at the shortest range', 3, [shoot]],
    ['a shot over a rock', 10, [piece('rock'), shoot]],
  ])('but passes %s', (_, gap, events) => {
    expect(breaches(gap, events)).toEqual([]);
  });

  it.each([
    ['moves too far', 12, [move(20, 16.02)]],
    ['moves too far', 12, [move(20, 18.02, 'run')]],
    ['moves too far', 7, [move(20, 16.1, 'charge')]],
    ['moves too often', 12, [move(20, 11), move(20, 12)]],
    ['comes into contact without charging', 5, [move(20, 14.5)]],
    ['shoots out of range', 12.02, [shoot]],
    ['shoots inside its minimum range', 2.9, [shoot]],
    ['shoots out of sight', 10, [piece('woods'), shoot]],
    ['moves and fires', 10, [move(20, 11), shoot]],
    ['fights out of contact', 1.02, [fight]],
    ['attacks after running', 1.5, [move(20, 10.498, 'run'), fight]],
    ['overlaps the base of 1', 10, [move(22.1, 10)]],
    ['is off the table', 10, [{ ...move(20, 0.4), kind: 'push' }]],
    ['has stopped in woods', 10, [piece('woods'), move(20, 13)]],
    ['has stopped in rock', 10, [piece('rock'), move(20, 13)]],
    ['acts though it is dead', 10, [die, shoot]],
    ['acts though it is dead', 10, [die, move(20, 11)]],
    ['moves while barred', 10, [pin, move(20, 11)]],
    ['uses shoot while barred', 10, [pin, shoot]],
    ['moves while engaged', 1, [move(20, 8)]],
    ['shoots while engaged', 1, [shoot]],
    ['gives the verdict undecided, not a', 10, [{ ...die, figure: SIDE_B }]],
  ])('in which someone %s', (words, gap, events) => {
    expect(breaches(gap, events)[0]).toContain(words);
  });
});
