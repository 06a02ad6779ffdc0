import { describe, expect, it } from 'vitest';
import { SIDE_B } from '../../../src/engine/battle-log.ts';
import { scenarioOf } from '../../../src/ruleset/play/in-play.ts';
import { game, logOf, only } from '../../support/arena.ts';
import { audit } from '../../support/audit/audit.ts';
import { d6, playScripted } from '../../support/scripted-dice.ts';

const bow = (range) => ({ rule: 'fire', range });

/** A starts in the south, 20 from B. There is a wood on B's side of the table. */
const woods = ({
  hides = { in: 'wood', within: 6 },
  lurker = {},
  scenario = {},
  fire = 'add 1 to target.marks',
  ...rest
} = {}) =>
  game({
    counters: { marks: 0 },
    units: { archer: { weapon: bow(40) }, lurker: { hides, ...lurker }, man: {}, late: { deploys_last: 'guard' } },
    rules: { fire },
    terrain: { wood: {} },
    phases: [{ move: 5, by: 'group' }, { shoot: 'fire' }],
    scenario: {
      gap: 20,
      rounds: 4,
      terrain: [{ kinds: 'wood', at: [20, 26], size: [2, 1] }],
      sides: { raider: { first: true }, guard: {} },
      ...scenario,
    },
    ...rest,
  });

const roundsOfShots = (log, side = 0) => only(log, 'roll', { side }).map(({ round }) => round);
const startOf = (log, figure) => only(log, 'deploy', { figure })[0];

describe('a unit that hides', () => {
  it("starts in its terrain, and can't be shot at there", () => {
    const log = logOf(woods(), 'archer', 'lurker', 'hold');
    expect([startOf(log, SIDE_B).y, roundsOfShots(log)]).toEqual([26, []]);
  });

  it('hides in the terrain that it is confined to', () => {
    const log = logOf(woods({ lurker: { confined_to: 'wood' } }), 'archer', 'lurker', 'hold');
    expect([startOf(log, SIDE_B).y, roundsOfShots(log)]).toEqual([26, []]);
  });

  it('is found by an enemy that comes near enough', () => {
    // The gap starts at 15.5, and so is 5.5 after two moves.
    expect(roundsOfShots(logOf(woods(), 'archer', 'lurker', 'rush,hold'))).toEqual([2, 3, 4]);
  });

  it('is found for all by any one enemy', () => {
    expect(roundsOfShots(logOf(woods(), 'archer + tactic=hold, man', 'lurker', 'rush,hold'))).toEqual([2, 3, 4]);
  });

  it('may leave, and is then in sight', () => {
    const log = logOf(woods(), 'archer', 'lurker', 'hold,rush');
    expect([only(log, 'move')[0].round, roundsOfShots(log)]).toEqual([1, [2, 3, 4]]);
  });

  it('gets the first shot, and gives itself away by it', () => {
    const ruleset = woods({ lurker: { weapon: bow(40) }, fire: 'if D6 >= 4: kill target' });
    const log = playScripted(ruleset, 'archer', 'lurker', 'hold', [d6(3), d6(4)]);
    expect([only(log, 'roll').map(({ figure }) => figure), log.at(-1).verdict]).toEqual([[SIDE_B, 0], 'a']);
  });

  it("deploys as usual, in plain sight, if its terrain is only on the enemy's side", () => {
    const log = logOf(woods(), 'lurker', 'archer', 'hold');
    expect([startOf(log, 0).y, roundsOfShots(log, 1)]).toEqual([9.5, [1, 2, 3, 4]]);
  });

  it('hides where it stands if it names no terrain, and only if all of its body can', () => {
    const shots = (force) => roundsOfShots(logOf(woods({ hides: { within: 6 } }), 'archer', force, 'hold')).length;
    expect([shots('2 lurker'), shots('(lurker, man)')]).toEqual([0, 4]);
  });

  it('is sought out by `auto`, which does not wait for a shot that it will never have', () => {
    expect(
      roundsOfShots(logOf(woods({ scenario: { rounds: 12 } }), 'archer', 'lurker', 'auto,hold')).length,
    ).toBeGreaterThan(5);
  });

  it('is checked by the audit', () => {
    const log = logOf(woods({ hides: { in: 'wood', within: 30 } }), 'archer', 'lurker', 'hold');
    const stricter = log.map((event) =>
      event.profile?.hides ? { ...event, profile: { ...event.profile, hides: { in: 'wood', within: 6 } } } : event,
    );
    expect(audit(woods(), scenarioOf(woods()), stricter)[0]).toContain('shoots at a hidden unit');
  });

  it.each([
    [{ hides: true }, /as in `{ in: wood, within: 12 }`/],
    [{ hides: { in: 'wod' } }, /not a kind of terrain.*wood/s],
    [{ lurker: { arrives: {} } }, /can't hide on it/],
    [{ lurker: { deploys_last: 'gaurd' } }, /not a role.*guard/s],
  ])('is refused with %j', (changes, message) => {
    expect(() => woods(changes)).toThrow(message);
  });
});

describe('a unit that deploys last', () => {
  const ruleset = woods({ scenario: { deploy: { by: 'group' }, rounds: 1 } });
  const order = (a, b) => [
    ...new Set(only(logOf(ruleset, a, b, 'hold'), 'arrive').map(({ side, unit }) => `${side} ${unit}`)),
  ];

  it('waits for both sides, though it is the largest', () => {
    expect(order('2 man, archer', '5 late, man')).toEqual(['1 man', '0 man', '0 archer', '1 late']);
  });

  it('takes its usual turn in the other role', () => {
    expect(order('5 late, archer', '2 man, archer')).toEqual(['1 man', '0 late', '1 archer', '0 archer']);
  });

  it('warns if no scenario deploys in turn', () => {
    expect(woods().warnings.map(({ message }) => message)).toContainEqual(
      expect.stringContaining('`deploys_last` does nothing'),
    );
  });
});
