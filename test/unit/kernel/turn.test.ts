import { describe, expect, it } from 'vitest';
import { expectDuelMatches, expectRate, game, logOf, logsOf, only, tallyOf } from '../../support/arena.ts';

const rules = { drill: 'note drilled', parade: 'note paraded', fight: 'if D6 >= 4: kill target' };
const firstRound = (log) => log.filter(({ round }) => round === 1);
const scenario = { rounds: 3 };

describe('the order of play', () => {
  const sequence = (turn, force) => {
    const log = firstRound(
      logOf(game({ rules, turn, scenario, phases: [{ test: 'drill' }, { test: 'parade' }] }), force, force),
    );
    const [{ first }] = only(log, 'round');
    return only(log, 'note')
      .map(({ side, event }) => `${side === first ? 1 : 2}${event[0]}`)
      .join(' ');
  };

  it.each([
    ['sides', '2x man', '1d 1d 1p 1p 2d 2d 2p 2p'],
    ['phases', '2x man', '1d 1d 2d 2d 1p 1p 2p 2p'],
    ['groups', '2x (2 man)', '1d 1d 1p 1p 2d 2d 2p 2p 1d 1d 1p 1p 2d 2d 2p 2p'],
  ])('alternates by %s', (order, force, expected) => {
    expect(sequence({ order }, force)).toBe(expected);
  });

  it.each([false, true])('changes from round to round only if initiative is rolled each round (%s)', (rolled) => {
    const ruleset = game({
      rules,
      turn: { initiative_each_round: rolled },
      scenario: { rounds: 401 },
      phases: [{ test: 'drill' }],
    });
    const firsts = only(logOf(ruleset, 'man', 'man'), 'round').map(({ first }) => first);
    expectRate(firsts.slice(1).filter((first, round) => first !== firsts[round]).length, 400, rolled ? 0.5 : 0);
  });

  it.each(['sides', 'phases', 'groups'])('by %s gives the first player 2/3 when each kills on 1/2', (order) => {
    const ruleset = game({ rules, turn: { order }, scenario: { gap: 1 }, phases: [{ melee: 'fight' }] });
    expectRate(tallyOf(ruleset, 'man', 'man').firstPlayerWins, 4000, 2 / 3);
    expect(expectDuelMatches(ruleset, 'man', 'man').a).toBeCloseTo(1 / 2, 12);
  });

  it('lets a side that attacks only when it goes first wait for its round', () => {
    const ruleset = game({
      units: { man: {}, archer: { weapon: { rule: 'fight', range: 12 } } },
      rules,
      turn: { order: 'phases', initiative_each_round: true },
      phases: [{ shoot: 'fight', acts: 'first' }],
    });
    expect(expectDuelMatches(ruleset, 'archer', 'man')).toMatchObject({ a: 1, rounds: expect.closeTo(4, 9) });
  });

  it('lets only those in contact answer an active group', () => {
    const ruleset = game({
      units: { man: {}, archer: { weapon: { rule: 'fight', range: 12 } } },
      rules,
      turn: { order: 'groups' },
      phases: [{ shoot: 'fight', acts: 'both' }],
    });
    expect(expectDuelMatches(ruleset, 'archer', 'man').rounds).toBeCloseTo(2, 9);
  });
});

describe('a limit on movement', () => {
  const movers = (limit, force, trials = 1) => {
    const ruleset = game({ units: { man: {}, elf: {} }, scenario: { rounds: 1 }, phases: [{ move: 1, limit }] });
    return logsOf(ruleset, force, 'man', 'rush,hold', trials).map((log) => only(log, 'move').length);
  };

  it.each([
    [{ rule: 2 }, 2],
    [{ rule: 1, per: 'group' }, 3],
    [{ rule: 1, per: 'group', counts: 'profile' }, 6],
    [{ rule: 2, counts: 'group' }, 8],
  ])('of %j lets %i of three groups of four move', (limit, expected) => {
    expect(movers(limit, '3x (2 man, 2 elf)')).toEqual([expected]);
  });

  it('is rolled anew', () => {
    const counts = movers({ rule: 'D3' }, '6 man', 300);
    for (const count of [1, 2, 3]) expectRate(counts.filter((each) => each === count).length, 300, 1 / 3);
  });

  it('holds a lone figure back as it does in a duel', () => {
    const phases = [{ move: 4, limit: { rule: 'D2 - 1' } }, { melee: 'fight' }];
    // Three moves at 1/2 a round take 6 rounds.
    const sure = game({ rules: { fight: 'if self.charged: kill target' }, phases });
    expect(expectDuelMatches(sure, 'man', 'man', 'rush,hold').rounds).toBeCloseTo(6, 9);
  });
});

describe('blows', () => {
  const fight = (phase) =>
    game({ stats: { speed: 0 }, rules, scenario: { gap: 1 }, phases: [{ melee: 'fight', acts: 'both', ...phase }] });

  it('fall in strike order, so the quicker of two wins 2/3', () => {
    expect(expectDuelMatches(fight({ order: 'self.speed' }), 'man + speed=1', 'man').a).toBeCloseTo(2 / 3, 12);
  });

  it('that each kill on 1/2 at the same moment give a win, a loss and both dead 1/3 each', () => {
    const { a, b, bothDead } = expectDuelMatches(fight({ simultaneous: true }), 'man', 'man');
    for (const chance of [a, b, bothDead]) expect(chance).toBeCloseTo(1 / 3, 12);
  });

  it('are simultaneous only within a step of the order', () => {
    const ruleset = fight({ order: 'self.speed', simultaneous: true });
    expect(expectDuelMatches(ruleset, 'man + speed=1', 'man').bothDead).toBe(0);
    expect(expectDuelMatches(ruleset, 'man', 'man').bothDead).toBeCloseTo(1 / 3, 12);
  });

  it.each([
    ['each', 2],
    ['one', 1],
  ])('against %s of two foes number %i', (against, blows) => {
    const ruleset = game({ rules, scenario: { gap: 0.2, rounds: 1 }, phases: [{ melee: 'drill', against }] });
    expect(only(logOf(ruleset, 'man', '2 man'), 'roll', { side: 0 })).toHaveLength(blows);
  });
});

describe('a roll made together', () => {
  const volley = (by) =>
    game({
      units: { man: { weapon: { rule: 'volley', range: 30 } }, ox: {} },
      rules: { volley: 'repeat self.count - 1: kill target' },
      scenario: { rounds: 1 },
      phases: [{ shoot: 'volley', by }],
    });

  it.each([
    ['figure', 0, 0],
    ['group', 2, 4],
    ['side', 1, 5],
  ])('by %s is %i rolls that kill %i', (by, rolls, dead) => {
    const log = logOf(volley(by), '2x (3 man)', '9 ox');
    expect([only(log, 'roll').length, only(log, 'remove').length]).toEqual([rolls, dead]);
  });

  it('kills the leader last', () => {
    const ruleset = game({
      units: { man: { weapon: { rule: 'volley', range: 30 } }, ox: {}, bull: { tags: 'leader' } },
      rules: { volley: 'kill target' },
      phases: [{ shoot: 'volley', by: 'group' }],
    });
    for (const log of logsOf(ruleset, '2 man', '(bull, 3 ox)', 'hold', 10))
      expect(only(log, 'remove').map(({ unit }) => unit)).toEqual(['ox', 'ox', 'ox', 'bull']);
  });

  it("is made on the leader's stats, for a test", () => {
    const ruleset = game({
      stats: { nerve: 0 },
      units: { man: {}, sergeant: { tags: 'leader', nerve: 1 } },
      rules: { morale: 'if self.nerve = 0: rout self' },
      scenario: { rounds: 1 },
      phases: [{ test: 'morale', by: 'group' }],
    });
    expect(only(logOf(ruleset, '(3 man, sergeant), 2 man', 'sergeant'), 'remove', { fate: 'fled' })).toHaveLength(2);
  });

  it('moves a group by one die', () => {
    const ruleset = game({ scenario: { rounds: 1 }, phases: [{ move: 'D6', by: 'group' }] });
    const rolled = logsOf(ruleset, '5 man', 'man', 'rush,hold', 30).map(
      (log) => new Set(only(log, 'move').map(({ allowance }) => allowance)),
    );
    expect(rolled.map(({ size }) => size)).toEqual(Array(30).fill(1));
    expect(new Set(rolled.flatMap((each) => [...each])).size).toBeGreaterThan(3);
  });
});

describe('a reaction', () => {
  const reacting = (reaction, more = {}) =>
    game({
      units: { man: {}, captain: { tags: 'leader' }, archer: { weapon: { rule: 'shoot', range: 30 } } },
      rules: {
        shoot: 'kill target, note Loud_Bang',
        panic: 'rout self',
        waver: 'if D6 <= 2: rout self',
        fight: 'kill target',
      },
      turn: { reactions: [{ rule: 'panic', ...reaction }] },
      scenario: { rounds: 1 },
      phases: [{ shoot: 'shoot', by: 'group' }],
      ...more,
    });
  const fled = (ruleset, force) => only(logOf(ruleset, 'archer', force, 'hold'), 'remove', { fate: 'fled' }).length;

  it.each([
    ['group', 2],
    ['every-group', 5],
    ['side', 5],
  ])('to a casualty, by %s, routs %i of two threes', (by, count) => {
    expect(fled(reacting({ after: 'casualty', by }), '2x (3 man)')).toBe(count);
  });

  it('to a lost leader is set off by nobody else', () => {
    const ruleset = reacting({ after: 'casualty', tag: 'leader' });
    expect([fled(ruleset, '(captain, 2 man)'), fled(ruleset, '3 captain')]).toEqual([0, 2]);
  });

  it('follows an event, however its name is spelt', () => {
    expect(fled(reacting({ after: 'event', event: 'loud bang' }), '3 man')).toBe(2);
  });

  it('to a charge comes before the blows', () => {
    const phases = [{ move: 12 }, { melee: 'fight' }];
    const ruleset = reacting({ after: 'charge', rule: 'waver' }, { phases, units: { man: {} } });
    expectRate(tallyOf(ruleset, 'man', 'man', 'rush,hold').sides[1].fled, 4000, 1 / 3);
    expect(expectDuelMatches(ruleset, 'man', 'man', 'rush,hold').a).toBe(1);
  });

  it.each([
    [{ group: '1/2' }, 2, 0],
    [{ side: '50%' }, 0, 2],
  ])('at the break point %j, %i flee and %i stay', (points, count, left) => {
    const ruleset = reacting({}, { turn: { break_points: points }, scenario: { rounds: 2 } });
    const tally = tallyOf(ruleset, 'archer', '4 man', 'hold', 1);
    expect([tally.sides[1].dead, tally.sides[1].fled, tally.a]).toEqual([2, count, 1]);
    expect(tallyOf(ruleset, 'archer', '5 man', 'hold', 1).undecided).toBe(1);
    expect(tally.sides[1].survivors[left]).toBe(1);
  });
});

describe('a charge', () => {
  const charging = (move) =>
    game({
      rules: { fight: 'if self.charged: kill target' },
      scenario: { gap: 8 },
      phases: [{ move: 1, ...move }, { melee: 'fight' }],
    });

  it('that is rolled for arrives on 7 or more of 2D6, 7 times in 12', () => {
    expect(expectDuelMatches(charging({ charge: '2D6' }), 'man', 'man', 'rush,hold').rounds).toBeCloseTo(12 / 7, 9);
  });

  it('that falls short may still advance', () => {
    const ruleset = charging({ charge: '2D6', short_charge: 'advances' });
    expect(expectDuelMatches(ruleset, 'man', 'man', 'rush,hold').rounds).toBeLessThan(1.5);
  });

  it('waits for its test to be passed', () => {
    const ruleset = charging({ charge: 9, charge_test: 'D6 >= 5' });
    expect(expectDuelMatches(ruleset, 'man', 'man', 'rush,hold').rounds).toBeCloseTo(3, 9);
  });
});

it.each([{}, { order: 1 }])('one who is not in contact never joins in the answer to an active group: %j', (order) => {
  const ruleset = game({
    units: { man: { weapon: { rule: 'fire', range: 99 } } },
    counters: { hits: 0 },
    rules: { fire: 'add self.count to target.hits' },
    phases: [{ move: 0 }, { shoot: 'fire', by: 'group', acts: 'both', ...order }],
    turn: { order: 'groups' },
    scenario: { gap: 0, contact: 0.1, rounds: 2 },
  });
  for (const log of logsOf(ruleset, 'man', '(5 man)', 'hold', 2)) {
    const sizes = only(log, 'roll', { side: 1 }).map(({ fellows }) => 1 + fellows.length);
    // All five shoot in their own turn, and just the one in the middle in their enemy's.
    expect(sizes.sort()).toEqual([1, 1, 5, 5]);
  }
});
