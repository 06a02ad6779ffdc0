/** What a player expects of `auto` when it plays units. Each game here has one plainly right answer. */
import { describe, expect, it } from 'vitest';
import { SIDE_B } from '../../../src/engine/battle-log.ts';
import { boardFor, game, matchUp, only, tallyOf } from '../../support/arena.ts';

const RULES = {
  shoot: 'repeat self.count * weapon.shots:\n  if D6 >= 4 and weapon.power >= target.armour: wound target',
  fight: 'repeat self.count * self.blows * (if aspect is front then 1 else 3):\n  if D6 >= 5: wound target',
};
const gun = (range, shots = 1, power = 0) => ({ rule: 'shoot', range, shots, power });

const unitGame = (units, { move = {}, scenario = {}, ...rest } = {}) =>
  game({
    stats: { move: 6, blows: 1, armour: 0, wounds: 1 },
    weapon_stats: { shots: 1, power: 0 },
    wounds: { stat: 'wounds' },
    rules: RULES,
    units,
    phases: [
      { move: 'self.move', run: 'self.move', charge: '2 * self.move', by: 'group', ...move },
      { shoot: { rule: 'shoot', when: 'target.foes = 0', needs_weapon: true }, by: 'group' },
      { melee: 'fight', by: 'group' },
    ],
    scenario: { table: [60, 60], gap: 20, rounds: 12, ...scenario },
    ...rest,
  });

/** Each event of some battles, with the unit of its figure and of its target. */
function eventsOf(ruleset, a, b, tactics, trials = 12) {
  const board = boardFor(ruleset);
  return Array.from({ length: trials }, (_, trial) => {
    const events = board.record(matchUp(ruleset, a, b, tactics), 1, trial);
    const units = new Map(only(events, 'deploy').map(({ figure, profile }) => [figure, profile.unit.name]));
    let round = 0;
    return events.map((event) => {
      round = event.round ?? round;
      return { ...event, round, unit: units.get(event.figure), at: units.get(event.target) };
    });
  });
}

const winsOf = (...match) => {
  const { a, trials } = tallyOf(...match, 300);
  return a / trials;
};

describe('auto, playing units', () => {
  it('keeps a gun out of a melee that it could reach', () => {
    const ruleset = unitGame({ cannon: { wounds: 4, weapon: gun(40, 4) }, spear: {} }, { scenario: { gap: 10 } });
    const events = eventsOf(ruleset, 'cannon', '10 spear', 'auto,hold').flat();
    expect(only(events, 'roll', { unit: 'cannon', purpose: 'shoot' }).length).toBeGreaterThan(20);
    expect(only(events, 'move', { unit: 'cannon', gait: 'charge' })).toEqual([]);
  });

  it('charges with fighters, though they have pistols', () => {
    const ruleset = unitGame(
      { brawler: { blows: 6, weapon: gun(12) }, rifle: { weapon: gun(24) } },
      { scenario: { gap: 10 } },
    );
    for (const events of eventsOf(ruleset, '10 brawler', '10 rifle', 'auto,hold'))
      expect(only(events, 'move', { unit: 'brawler' })[0]).toMatchObject({ gait: 'charge', round: 1 });
  });

  it('shoots each weapon at what it can hurt', () => {
    const ruleset = unitGame({
      rifle: { weapon: gun(40) },
      cannon: { wounds: 9, weapon: gun(40, 1, 1) },
      tank: { armour: 1, wounds: 6, weapon: gun(40, 4) },
      conscript: {},
    });
    for (const events of eventsOf(ruleset, '10 rifle, cannon', 'tank, 30 conscript', 'auto,hold')) {
      expect(only(events, 'roll', { unit: 'rifle' })[0].at).toBe('conscript');
      expect(only(events, 'roll', { unit: 'cannon' })[0].at).toBe('tank');
    }
  });

  it('shoots the dangerous before the harmless, however near those are', () => {
    const ruleset = unitGame({
      rifle: { wounds: 3, weapon: gun(60) },
      sniper: { weapon: gun(60) },
      porter: { blows: 0 },
    });
    for (const events of eventsOf(ruleset, '5 rifle', '3x (5 porter), 5 sniper', 'auto,hold'))
      expect(only(events, 'roll', { unit: 'rifle' })[0].at).toBe('sniper');
  });

  it('concentrates its fire on one of several like enemies', () => {
    const ruleset = unitGame({ rifle: { wounds: 50, weapon: gun(60) }, tank: { wounds: 30, weapon: gun(60) } });
    const counts = eventsOf(ruleset, '4x (5 rifle)', '3x (tank)', 'auto,hold').map(
      (events) => new Set(only(events, 'roll', { unit: 'rifle', round: 2 }).map(({ target }) => target)).size,
    );
    expect(counts).toEqual(counts.map(() => 1));
  });

  it('goes round to a flank if it can do nothing from the front, and not if it makes no difference', () => {
    const units = { lancer: { move: 10, wounds: 9 }, wall: { files: 5, blows: 0 } };
    const flanking = unitGame(units, {
      rules: { ...RULES, fight: 'repeat self.count * self.blows:\n  if aspect is not front: wound target' },
    });
    const blunt = unitGame(units, { rules: { ...RULES, fight: 'repeat self.count * self.blows: wound target' } });
    expect(winsOf(flanking, '5 lancer', '10 wall', 'auto,hold')).toBe(1);
    for (const events of eventsOf(blunt, '5 lancer', '10 wall', 'auto,hold'))
      expect(only(events, 'move', { gait: 'charge' })[0].round).toBeLessThanOrEqual(2);
  });

  it('turns to face an enemy that is working round it', () => {
    const fight = 'repeat self.count * self.blows:\n  if aspect is not front: wound target';
    const units = { lancer: { move: 4 }, pike: { files: 5, move: 0, blows: 0 } };
    const ruleset = unitGame(units, { rules: { ...RULES, fight }, move: { pivot: 90, charge: 'self.move' } });
    expect(winsOf(ruleset, '5 lancer', '10 pike', 'auto,hold')).toBe(1);
    expect(winsOf(ruleset, '5 lancer', '10 pike', 'auto,auto')).toBeLessThan(0.2);
  });

  const OBJECTIVES = [10, 30, 50].map((x) => ({ at: [x, 30], radius: 2 }));

  it('sends one unit to each objective', () => {
    const ruleset = unitGame({ scout: { blows: 0 } }, { scenario: { rounds: 4, objectives: OBJECTIVES } });
    for (const events of eventsOf(ruleset, '3x (5 scout)', 'scout', 'auto,hold'))
      expect(events.at(-1).scores).toEqual([3, 0]);
  });

  it('leaves a good target in time to take an objective', () => {
    const units = { rifle: { weapon: gun(24) }, mountain: { wounds: 500, blows: 0 } };
    const ruleset = unitGame(units, { scenario: { rounds: 6, objectives: [{ at: [3, 30], radius: 2 }] } });
    for (const events of eventsOf(ruleset, '5 rifle', 'mountain', 'auto,hold'))
      expect(events.at(-1).scores).toEqual([1, 0]);
  });

  it("ignores objectives that the score doesn't count", () => {
    const units = { rifle: { weapon: gun(24) }, post: { blows: 0 } };
    const scenario = { rounds: 3, objectives: OBJECTIVES.slice(0, 1), score: '0 - count side of target' };
    const events = eventsOf(unitGame(units, { scenario }), '5 rifle', '40 post', 'auto,hold').flat();
    expect(only(events, 'roll', { unit: 'rifle' })).toHaveLength(3 * 12);
    expect(only(events, 'move')).toEqual([]);
  });

  it('acts first with the group that has a shot', () => {
    const ruleset = unitGame({ rifle: { weapon: gun(30) }, porter: { move: 1 } }, { turn: { order: 'groups' } });
    for (const events of eventsOf(ruleset, '4x (5 porter), 5 rifle', '20 porter', 'auto,hold')) {
      const [first] = only(events, 'turn', { side: 0 });
      expect(only(events, 'deploy', { figure: first.group })[0].unit).toBe('rifle');
      expect(first.group).toBeLessThan(SIDE_B);
    }
  });

  it('comes to blows, though whoever steps forward first is charged', () => {
    const { undecided } = tallyOf(
      unitGame({ man: { blows: 3 } }, { scenario: { rounds: 30 } }),
      '10 man',
      '10 man',
      'auto',
      300,
    );
    expect(undecided).toBe(0);
  });
});
