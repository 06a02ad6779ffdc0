import { describe, expect, it } from 'vitest';
import { expectRate, game, logOf, logsOf, only, tallyOf } from '../../support/arena.ts';
import { spaceBetween } from '../../support/audit/shapes.ts';

const TRIALS = 4000;
const gun = (rule, more = {}) => ({ weapon: { rule, range: 100, ...more } });

/** A `sniper` kills a figure with every shot, and a `gunner` with every other. */
const mission = ({ units = {}, rules = {}, scenario = {}, ...rest }) =>
  game({
    stats: { speed: 6 },
    counters: { pins: 0 },
    units: { man: {}, sniper: gun('sure'), gunner: gun('even'), ...units },
    rules: { sure: 'kill target', even: 'if D6 >= 4: kill target', ...rules },
    phases: [{ move: 'self.speed', by: 'group' }, { shoot: ['sure', 'even'] }],
    scenario: { rounds: 1, ...scenario },
    ...rest,
  });

const box = (left, bottom, right, top) => [
  [left, bottom],
  [right, top],
];
const roles = (raider = {}, guard = {}) => ({ sides: { raider, guard } });
const placesOf = (log, unit) => only(log, 'form', { unit });
const scoresOf = (log) => log.at(-1).scores;

describe('a role', () => {
  it('deploys at the front of its zone, facing the other', () => {
    const scenario = roles({ zone: box(0, 10, 8, 30) }, { zone: box(30, 0, 40, 20) });
    const log = logOf(mission({ units: { tank: { base: [2, 4] } }, scenario }), 'tank', 'tank', 'hold');
    expect(only(log, 'form').sort((a, b) => a.side - b.side)).toMatchObject([
      { x: 6, y: 20, ahead: [1, 0] },
      { x: 32, y: 10, ahead: [-1, 0] },
    ]);
  });

  it('takes the end where measuring starts, if it is the first and has no zone', () => {
    const logs = logsOf(mission({ scenario: roles() }), 'man', 'man', 'hold', 8);
    expect(new Set(logs.map((log) => only(log, 'deploy', { side: 0 })[0].y))).toEqual(new Set([14.5]));
  });

  it('goes `first`, and otherwise has an even chance to', () => {
    const wins = (scenario) => tallyOf(mission({ scenario }), 'sniper', 'sniper', 'hold', TRIALS).b;
    expect(wins(roles({}, { first: true }))).toBe(TRIALS);
    expectRate(wins(roles()), TRIALS, 1 / 2);
  });

  it('has its own score and break point', () => {
    const scenario = { ...roles({ score: 'if self is raider then 5 else 0' }, { break_points: '1/2' }), score: 2 };
    const play = (guards) => logOf(mission({ scenario }), 'sniper', guards, 'hold').at(-1);
    expect([play('3 man').scores, play('2 man').verdict]).toEqual([[5, 2], 'a']);
    expect(
      logOf(mission({ scenario: { ...scenario, at_limit: 'draw' } }), '2 man', 'sniper', 'hold').at(-1).verdict,
    ).toBe('undecided');
  });
});

describe('when the sides deploy in turn', () => {
  const scenario = { deploy: { by: 'group' }, ...roles({ first: true }) };

  it('the one that plays second starts, and each places its largest group first', () => {
    const log = logOf(mission({ scenario }), '2 man, 5 man, man', '3 man, 4 man', 'hold');
    const placed = only(log.slice(log.findIndex(({ kind }) => kind === 'arrive')), 'form');
    expect(placed.map(({ side, size }) => 'AB'[side] + size)).toEqual(['B4', 'A5', 'B3', 'A2', 'A1']);
  });

  it('by side, all of the one that plays second goes down before any of the other', () => {
    const bySide = { ...scenario, deploy: { by: 'side' } };
    const log = logOf(mission({ scenario: bySide }), '2 man, 5 man, man', '3 man, 4 man', 'hold');
    const placed = only(log.slice(log.findIndex(({ kind }) => kind === 'arrive')), 'form');
    expect(placed.map(({ side, size }) => 'AB'[side] + size)).toEqual(['B4', 'B3', 'A5', 'A2', 'A1']);
  });

  it('by side, the second answers the first, even where it is short of range from anywhere else', () => {
    // The garrison takes its objective, in a corner. Only from straight opposite is that within 12.
    const corner = { ...scenario, deploy: { by: 'side' }, objectives: [{ at: [37, 25.5], radius: 1 }] };
    const units = { archer: { speed: 0, ...gun('sure', { range: 12 }) } };
    expect(tallyOf(mission({ units, scenario: corner }), 'archer', 'man', 'hold', 20).a).toBe(20);
  });

  it('with `near`, no figure starts far from a friend, though two objectives call for it', () => {
    const objectives = [3, 37].map((x) => ({ at: [x, 25.5], radius: 1 }));
    const apart = (deploy) => {
      const log = logOf(
        mission({ scenario: { ...scenario, deploy, objectives, rounds: 2 } }),
        'man',
        'man, man',
        'hold',
      );
      return spaceBetween(...only(log, 'form', { side: 1 }).slice(-2));
    };
    expect(apart({ by: 'side' })).toBeGreaterThan(20);
    expect(apart({ by: 'side', near: 2 })).toBeLessThan(2.01);
  });

  it.each([
    [{ when: true }, 'Add `by: side` or `by: group`'],
    [{ near: 2 }, 'Add `by: side` or `by: group`'],
    [{ by: 'side', near: 1, spacing: 3 }, 'Figures deploy 2 apart'],
    [{ by: 'side', mix: true }, 'Groups are placed whole'],
  ])('%j is refused', (deploy, message) => {
    expect(() => mission({ phases: [{ move: 6 }], scenario: { deploy } })).toThrow(message);
  });

  it('a garrison stands on an objective in its zone', () => {
    const held = { ...scenario, objectives: [{ at: [33, 34], radius: 2 }], score: 'self.objectives' };
    expect(scoresOf(logOf(mission({ scenario: held }), 'man', '4 man', 'hold'))).toEqual([0, 1]);
  });
});

describe('what is rolled once a battle', () => {
  it('may be its length', () => {
    const { rounds } = tallyOf(mission({ scenario: { rounds: '1 + D3' } }), 'man', 'man', 'hold', TRIALS);
    for (const length of [2, 3, 4]) expectRate(rounds[length], TRIALS, 1 / 3);
  });

  it('may be its gap', () => {
    const ruleset = mission({ units: { sniper: gun('sure', { range: 12 }) }, scenario: { gap: '10 + D6' } });
    expectRate(tallyOf(ruleset, 'sniper', 'man', 'hold', TRIALS).a, TRIALS, 2 / 6);
    for (const log of logsOf(ruleset, '3 man', '3 man', 'hold', 6))
      expect(spaceBetween(...only(log, 'form'))).toBeCloseTo(only(log, 'conditions')[0].gap, 4);
  });

  it('may be an option, which holds in every round', () => {
    const ruleset = mission({
      options: { night: false },
      rules: { sure: 'if not options.night: kill target' },
      scenario: { rounds: 3, options: { night: 'D6 >= 5' } },
    });
    expectRate(tallyOf(ruleset, 'sniper', '3 man', 'hold', TRIALS).a, TRIALS, 4 / 6);
  });
});

describe('in the score', () => {
  const objectives = [{ at: [20, 14], radius: 2 }];

  it.each([
    ['seized', [1, 2, 3]],
    ['alone', [1, 1, 1]],
  ])('an objective that is held `%s` gives %j, when its holder is shot in round 2', (held, scores) => {
    const ruleset = mission({
      units: { man: { holds: false }, keeper: {} },
      rules: { sure: 'if round = 2 and target is keeper: kill target' },
      scenario: { ...roles(), objectives, held, rounds: 3, score_each_round: 'self.objectives' },
    });
    const log = logOf(ruleset, '(keeper, man)', 'sniper', 'hold');
    expect(only(log, 'standing').map((standing) => standing.scores[0])).toEqual(scores);
  });

  it('a unit with `holds: false` neither takes nor contests an objective', () => {
    const scenario = { gap: 2, objectives: [{ at: [20, 20], radius: 3 }], score: 'self.objectives' };
    const scores = (a) => scoresOf(logOf(mission({ units: { mule: { holds: false } }, scenario }), a, 'man', 'hold'));
    expect(['3 mule', '(3 mule, man)'].map(scores)).toEqual([
      [0, 1],
      [0, 0],
    ]);
  });

  it('`points_lost` are the cost of the dead and the fled', () => {
    const ruleset = mission({
      units: { man: { cost: 7 }, sniper: { ...gun('sure'), cost: 1 }, gunner: { ...gun('even'), cost: 1 } },
      turn: { break_points: { group: '1/3' } },
      scenario: { score: 'target.points_lost' },
    });
    expect(scoresOf(logOf(ruleset, 'sniper', '3 man, 3 man', 'hold'))).toEqual([21, 0]);
  });
});

describe('a reserve', () => {
  const late = (arrives, { weapon = {}, ...scenario } = {}) =>
    mission({
      units: { ghost: { ...gun('sure', weapon), arrives }, hero: { tags: 'leader' } },
      scenario: { ...roles(), rounds: 3, ...scenario },
    });

  it('rolls in each of its turns from `from_round`, and then takes that turn as usual', () => {
    const { a, rounds } = tallyOf(late({ from_round: 2, rule: 'D6 >= 5' }), 'ghost', 'man', 'hold', TRIALS);
    expectRate(rounds[2], TRIALS, 1 / 3);
    expectRate(a, TRIALS, 1 - (2 / 3) ** 2);
  });

  it('counts as having moved half a move', () => {
    const ends = (mayMove) => logOf(late({}, { weapon: { may_move: mayMove } }), 'ghost', 'man', 'hold').at(-1).round;
    expect(['half', 'none'].map(ends)).toEqual([1, 2]);
  });

  it('is set down at its own edge, at a flank, or anywhere that is `clear` of the enemy', () => {
    const place = (arrives) => {
      const log = logOf(late(arrives, { weapon: { range: 10 }, rounds: 1 }), 'ghost', 'man', 'hold');
      return {
        ...placesOf(log, 'ghost').at(-1),
        gap: spaceBetween(placesOf(log, 'ghost').at(-1), placesOf(log, 'man')[0]),
      };
    };
    expect(place({ at: 'edge' }).y).toBe(0.5);
    expect(Math.abs(place({ at: 'flank' }).x - 20)).toBe(19.5);
    const { gap } = place({ at: 'anywhere', clear: 9 });
    expect([gap >= 9, gap <= 10]).toEqual([true, true]);
  });

  it("can't be harmed, and its side has not lost", () => {
    const log = logOf(late({ from_round: 3 }, roles({ first: true })), 'ghost, man', 'sniper', 'hold');
    expect(only(log, 'remove').map(({ unit, round }) => [unit, round])).toEqual([
      ['man', 1],
      ['sniper', 3],
    ]);
  });

  it.each(['group', 'figure'])('brings the leader who has joined it, when moves are by %s', (by) => {
    const ruleset = mission({
      units: { ghost: { arrives: { from_round: 2 } }, hero: { tags: 'leader' } },
      phases: [{ move: 6, by }, { shoot: ['sure', 'even'] }],
      scenario: { rounds: 2 },
    });
    const log = logOf(ruleset, '2x (hero, 2 ghost), hero', 'man', 'hold');
    expect(only(log, 'arrive').map(({ round }) => round)).toEqual(Array(6).fill(2));
  });

  it('takes none of the hits on its group, where figures move one by one', () => {
    const ruleset = mission({
      units: { ghost: { arrives: { from_round: 2 } } },
      rules: { sure: 'repeat 3: kill target' },
      phases: [{ shoot: ['sure', 'even'], at: 'group' }],
      scenario: { rounds: 2 },
    });
    const log = logOf(ruleset, '(2 ghost, man)', 'sniper', 'hold');
    expect(only(log, 'remove', { round: 1 }).map(({ unit }) => unit)).toEqual(['man']);
  });
});

describe('scouts', () => {
  const ruleset = mission({
    units: { scout: { scouts: 5, speed: 0 }, man: { speed: 0 } },
    rules: { fight: 'kill target' },
    phases: [
      { move: 'self.speed', by: 'group' },
      { shoot: ['sure', 'even'], melee: 'fight' },
    ],
    scenario: { gap: '4 + 6 * (D2 - 1)' },
  });
  const gapsAfter = (force) =>
    new Set(
      logsOf(ruleset, force, 'man', 'rush,hold', 8).map((log) => {
        const opening = only(log, 'form', { round: 0 });
        return spaceBetween(only(opening, 'form', { side: 0 }).at(-1), only(opening, 'form', { side: 1 })[0]).toFixed(
          2,
        );
      }),
    );

  it('have a free move before the battle, which stops short of contact', () => {
    expect(gapsAfter('3 scout')).toEqual(new Set(['5.00', '1.05']));
  });

  it('have none unless all their group are scouts', () => {
    expect(gapsAfter('(3 scout, man)')).toEqual(new Set(['10.00', '4.00']));
  });
});

describe('a transport', () => {
  const race = ({ truck = {}, scenario = {}, ...rest } = {}) =>
    mission({
      units: {
        man: { speed: 3 },
        horse: { base: 2, speed: 3, tags: 'mounted' },
        truck: { speed: 15, base: [2, 3], transports: 5, holds: false, ...truck },
      },
      scenario: {
        table: [30, 72],
        gap: 60,
        rounds: 3,
        objectives: [{ at: [15, 36], radius: 3 }],
        score: 'self.objectives',
        ...scenario,
      },
      ...rest,
    });
  const riders = (force, options) =>
    only(logOf(race(options), force, 'man', 'rush,hold'), 'away').map(({ size }) => size);

  it('takes to an objective those who could not walk there in time', () => {
    expect(['5 man', '5 man, truck'].map((force) => scoresOf(logOf(race(), force, 'man', 'rush,hold'))[0])).toEqual([
      0, 1,
    ]);
  });

  it('carries only whole groups that fit, and that it is for', () => {
    expect(['6 man, truck', '2 man, 2 man, 2 man, truck', '2 horse, truck'].map((force) => riders(force))).toEqual([
      [],
      [2, 2],
      [],
    ]);
    expect(riders('2 horse, 3 man, truck', { truck: { transports: { figures: 5, of: 'mounted' } } })).toEqual([2]);
  });

  it('that is destroyed leaves its riders where it stood, with no move in that round, to react to its loss', () => {
    const ruleset = race({
      rules: { shock: 'add 1 to self.pins' },
      turn: { reactions: [{ after: 'casualty', rule: 'shock' }] },
      scenario: { ...roles({}, { first: true }), rounds: 2 },
    });
    const log = logOf(ruleset, '3 man, truck', 'sniper', 'rush,hold');
    const [{ x, y }] = placesOf(log, 'truck');
    expect(only(log, 'form', { unit: 'man', round: 1 })).toMatchObject([{ x, y }]);
    expect(only(log, 'track', { round: 1 }).map(({ value }) => value)).toEqual([1, 1, 1]);
  });

  it('that flees takes its riders with it', () => {
    const log = logOf(
      race({ rules: { sure: 'rout target' }, scenario: roles({}, { first: true }) }),
      '3 man, truck',
      'sniper',
      'rush,hold',
    );
    expect(only(log, 'remove').map(({ fate }) => fate)).toEqual(Array(4).fill('fled'));
  });
});

it('each living group has a token in the bag', () => {
  const ruleset = mission({ turn: { order: 'bag' } });
  const firsts = logsOf(ruleset, 'man', 'man, man, man', 'hold', 200).filter((log) => only(log, 'turn')[0].side === 0);
  expectRate(firsts.length, 200, 1 / 4);
});

describe('a reaction after a move', () => {
  const watch = (reaction, more = {}) =>
    mission({
      units: { sentry: { weapon: { rule: 'snap', range: 6 } } },
      rules: { snap: 'if D6 >= 4: kill target', glare: 'if D6 >= 4: kill target' },
      turn: { reactions: [{ after: 'move', by: 'figure', ...reaction }] },
      ...more,
    });
  const losses = (ruleset, a, b, tactics = 'rush,hold') => tallyOf(ruleset, a, b, tactics, TRIALS).b;

  it('is made by every enemy who sees it', () => {
    expectRate(losses(watch({ rule: 'glare' }, { units: {} }), 'man', '2 man'), TRIALS, 3 / 4);
  });

  it('is not made of one that stays, or is hidden', () => {
    const hidden = {
      units: {},
      terrain: { wall: { blocks_sight: true } },
      scenario: { gap: 20, terrain: [{ kinds: 'wall', at: [20, 20], size: [40, 1] }] },
    };
    expect([
      losses(watch({ rule: 'glare' }, { units: {} }), 'man', 'man', 'hold'),
      losses(watch({ rule: 'glare' }, hidden), 'man', 'man'),
    ]).toEqual([0, 0]);
  });

  it('by a group that would roll as one figure is refused, with the key to write', () => {
    expect(() => watch({ rule: 'snap', by: 'group' })).toThrow('Or give this reaction `by: figure`.');
  });

  it('is a shot if weapons name its rule, at where the move ends', () => {
    expectRate(losses(watch({ rule: 'snap' }), 'man + speed=4', '(sentry, 2 man)'), TRIALS, 1 / 2);
    expect(losses(watch({ rule: 'snap' }), 'man + speed=3.9', 'sentry')).toBe(0);
  });
});
