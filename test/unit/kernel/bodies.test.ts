import { describe, expect, it } from 'vitest';
import { SIDE_B } from '../../../src/engine/battle-log.ts';
import { expectRate, game, logOf, logsOf, only, tallyOf } from '../../support/arena.ts';
import { spaceBetween } from '../../support/audit/shapes.ts';
import { ANY, d6, playScripted } from '../../support/scripted-dice.ts';

const NOTHING = 'if D6 = 6: give target marked';
const rifle = { rule: 'fire', range: 12 };

/** Everybody moves by groups. `fire` and `fight` remove nobody, unless a test says otherwise. */
const squads = ({ move = {}, attacks = [], units = {}, rules = {}, scenario = {}, ...rest }) =>
  game({
    stats: { speed: 6, life: 1, blows: 1 },
    wounds: { stat: 'life' },
    statuses: { marked: {}, stuck: { bars: ['move'] } },
    counters: { pins: 0 },
    units: { man: {}, hero: { tags: 'leader' }, ...units },
    rules: { fire: NOTHING, fight: NOTHING, ...rules },
    phases: [{ move: 'self.speed', by: 'group', ...move }, ...attacks.map((each) => ({ by: 'group', ...each }))],
    scenario: { rounds: 1, ...scenario },
    ...rest,
  });

/** A group rolls its dice for a move, a run and a charge together. */
const moveDice = ({ move = ANY, charge = ANY }) => [move, ANY, charge];

const FIRE = [{ shoot: 'fire' }];
const FIGHT = [{ melee: 'fight' }];
const footprints = (log, figure = 0) => only(log, 'form', { figure });
const lengthOf = ([from, to]) => Math.hypot(to.x - from.x, to.y - from.y);
const gapIn = (log, at = -1) => spaceBetween(footprints(log).at(at), footprints(log, SIDE_B).at(at));
const partyOf = ({ figure, fellows }) => [figure, ...fellows];
const bodyOf = (log, id) => only(log, 'form').find(({ figure, size }) => id >= figure && id < figure + size).figure;
const targetsOf = (log) => new Set(only(log, 'roll', { side: 0 }).map(({ target }) => bodyOf(log, target)));

describe('a body has one place on the table', () => {
  it('and a loose one stands a little wider than deep, at the spacing of the scenario', () => {
    const log = logOf(squads({ scenario: { deploy: { spacing: 2 } } }), '12 man', 'man', 'hold');
    // Four files and three ranks, with centres 2 apart.
    expect(footprints(log)).toMatchObject([{ size: 12, halfWidth: 3, halfDepth: 2, rounding: 0.5, hasFront: false }]);
  });

  it('and stands closer if its coherency calls for that', () => {
    const ruleset = squads({ scenario: { deploy: { spacing: 3 } }, turn: { coherency: 0.5 } });
    expect(footprints(logOf(ruleset, '2 man', 'man', 'hold'))[0].halfWidth).toBe(0.75);
  });

  it('and one that is alone in its rank stays in coherency behind bases of mixed depths', () => {
    const units = { brute: { base: 1.6 }, rider: { base: [1, 3] } };
    const ruleset = squads({ units, scenario: { deploy: { spacing: 2, files: 3 } }, turn: { coherency: 1 } });
    const riders = only(logOf(ruleset, '(brute, 3 rider)', 'man', 'hold'), 'deploy', { unit: 'rider' });
    const [last, ...front] = riders.sort((a, b) => Math.abs(b.y - 20) - Math.abs(a.y - 20));
    expect(Math.min(...front.map((rider) => lengthOf([rider, last])))).toBeCloseTo(3 + 1, 4);
  });

  it('and the gap runs between outlines, so that its back rank has the range of its front', () => {
    const shots = (gap) =>
      only(
        logOf(
          squads({ units: { man: { weapon: rifle } }, attacks: FIRE, scenario: { gap } }),
          '12 man',
          'hero',
          'hold',
        ),
        'roll',
      );
    expect(shots(12).map((roll) => [partyOf(roll).length, roll.distance])).toEqual([[12, 12]]);
    expect(shots(12.1)).toEqual([]);
  });

  it('and a tank has a base of its own', () => {
    const ruleset = squads({ units: { tank: { base: [3, 5] }, beast: { base: 4 } } });
    const log = logOf(ruleset, 'tank', 'beast', 'hold');
    expect(footprints(log)).toMatchObject([{ halfWidth: 1.5, halfDepth: 2.5, rounding: 0, hasFront: true }]);
    expect(footprints(log, SIDE_B)).toMatchObject([{ halfWidth: 0, halfDepth: 0, rounding: 2, hasFront: false }]);
    expect(Math.abs(footprints(log)[0].y - footprints(log, SIDE_B)[0].y)).toBe(2.5 + 10 + 2);
  });

  it('unless `coherency` is `none`', () => {
    expect(only(logOf(squads({ turn: { coherency: 'none' } }), '3 man', '3 man'), 'form')).toEqual([]);
  });
});

describe('a body takes one order', () => {
  it('and rolls one die for all of its move', () => {
    const ruleset = squads({ move: { move: 'D6' }, attacks: FIGHT });
    const log = playScripted(ruleset, '6 man', 'man', 'rush,hold', moveDice({ move: d6(4) }));
    expect(only(log, 'move')).toHaveLength(6);
    expect(lengthOf(footprints(log))).toBeCloseTo(4, 4);
  });

  it('at the pace of its slowest, so that its hero does not run off alone', () => {
    const ruleset = squads({ units: { hero: { tags: 'leader', speed: 9 }, mule: { speed: 3 } }, attacks: FIGHT });
    const log = logOf(ruleset, '(hero, 4 man, mule)', 'man', 'rush,hold');
    expect(footprints(log).map(({ size }) => size)).toEqual([6, 6]);
    expect(lengthOf(footprints(log))).toBeCloseTo(3, 4);
  });

  it("and if one figure can't move, none does", () => {
    const ruleset = squads({
      rules: { bog: 'if self is hero: give self stuck' },
      phases: [{ test: 'bog' }, { move: 6, by: 'group' }, ...FIGHT],
    });
    const log = logOf(ruleset, '(hero, 3 man), 2 man', 'man', 'rush,hold');
    expect(only(log, 'move')).toHaveLength(2);
  });

  it('by the tactic of its leader, or else of its commonest profile', () => {
    const movers = (force) => only(logOf(squads({ attacks: FIGHT }), force, 'man', 'rush,hold'), 'move').length;
    expect(movers('(hero + tactic=hold, 3 man)')).toBe(0);
    expect(movers('(hero + tactic=rush, 3 man + tactic=hold)')).toBe(4);
    expect(movers('(hero, 3 man + tactic=hold)'), 'he has none of his own').toBe(0);
    expect(movers('(man + tactic=hold, 3 man)')).toBe(4);
    expect(movers('(3 man + tactic=hold, man)')).toBe(0);
  });

  it.each(['rush', 'auto'])('so under %s it never runs, shoots and charges in one activation', (tactic) => {
    const ruleset = squads({
      units: { man: { weapon: { rule: 'fire', range: 4 } }, hero: { tags: 'leader', speed: 12 } },
      rules: { fire: 'if D6 = 6: kill target', fight: 'if D6 >= 4: kill target' },
      move: { run: 'D6', charge: '2D6' },
      attacks: [...FIRE, ...FIGHT],
      turn: { order: 'groups' },
      scenario: { gap: 20, rounds: 5 },
    });
    const activations = [];
    for (const event of logsOf(ruleset, '(hero, 8 man)', '4x (2 man)', tactic, 6).flat()) {
      if (event.kind === 'turn') activations.push(new Set());
      if (event.gait ?? event.purpose) activations.at(-1).add(event.gait ?? event.purpose);
    }
    const seen = new Set(activations.map((deeds) => [...deeds].join(' ')));
    expect([...seen].filter((deeds) => !/^(|run|(walk ?)?(shoot)?|(charge )?melee)$/.test(deeds))).toEqual([]);
    expect(seen).toContain('charge melee');
  });

  it('so under `auto` a howitzer stays out of a melee', () => {
    const ruleset = squads({
      units: { howitzer: { life: 3, weapon: { rule: 'fire', range: 40 } } },
      rules: { fire: 'repeat 4: if D6 >= 3: wound target', fight: 'repeat self.count: if D6 >= 5: wound target' },
      move: { charge: 12 },
      attacks: [...FIRE, ...FIGHT],
      scenario: { rounds: 3 },
    });
    const events = logsOf(ruleset, 'howitzer', '8 man', 'auto,hold', 4).flat();
    expect(only(events, 'move', { gait: 'charge' })).toEqual([]);
    expect(only(events, 'roll', { purpose: 'shoot' }).length).toBeGreaterThan(8);
  });
});

describe('a body on the move', () => {
  const column = { table: [5, 40], gap: 20 };

  it('passes through friends', () => {
    const ruleset = squads({
      units: { post: { base: 4, tactic: 'hold' }, man: { base: 4, speed: 12 } },
      attacks: FIGHT,
      scenario: { ...column, gap: 18 },
    });
    const logs = logsOf(ruleset, 'man, post', 'hero', 'rush,hold', 8);
    const moves = logs.map((log) => [only(log, 'deploy', { unit: 'man' })[0], only(log, 'move')[0]]);
    expect(new Set(moves.map(([from]) => Math.abs(from.y - 20))).size, 'it starts behind in some').toBe(2);
    for (const move of moves) expect(lengthOf(move)).toBeCloseTo(12, 4);
  });

  it('does not pass through enemies, even to an objective beyond them', () => {
    const objectives = [2, 38].map((y) => ({ at: [2.5, y], radius: 1 }));
    const ruleset = squads({
      units: { man: { speed: 40 }, wall: { base: [5, 1] } },
      scenario: { ...column, objectives, score: 'self.objectives', rounds: 2 },
    });
    for (const log of logsOf(ruleset, 'man, man', 'wall', 'rush,hold', 4)) {
      const [wall] = footprints(log, SIDE_B);
      const ends = [0, 1].map((figure) => (footprints(log, figure).at(-1).y - wall.y) * wall.ahead[1]);
      expect(Math.min(...ends)).toBeGreaterThanOrEqual(1);
      expect(Math.min(...ends), 'one gets as far as it can').toBeLessThan(3);
    }
  });

  it.each([
    ['advances', 6],
    ['stays', undefined],
  ])('that rolls short of a charge, and %s, goes %s', (shortCharge, length) => {
    const ruleset = squads({ move: { charge: 'D6 + 5', short_charge: shortCharge }, attacks: FIGHT });
    const moved = footprints(playScripted(ruleset, '4 man', 'man', 'rush,hold', moveDice({ charge: d6(1) })));
    expect(moved[1] && Number(lengthOf(moved).toFixed(3))).toBe(length);
  });

  it('goes no further than its roll when it has to work round its foe and falls short', () => {
    const ruleset = squads({ units: { man: { base: 3, speed: 9.5 } }, attacks: FIGHT, scenario: { gap: 8 } });
    const walks = logsOf(ruleset, 'man, man, man, man', 'hero', 'rush,hold', 8).flatMap((log) =>
      only(log, 'move', { gait: 'walk' }),
    );
    expect(new Set(walks.map(({ allowance }) => allowance.toFixed(3)))).toEqual(new Set(['9.500']));
  });

  it('gets over an obstacle if the one who speaks for it does, though each figure takes its own risk', () => {
    const climb = (nimble) => {
      const ruleset = squads({
        units: { mule: {} },
        move: { move: 8 },
        rules: { climb: `if self is mule: kill self\nif self is ${nimble}: note over` },
        terrain: { fence: { crossing: { rule: 'climb', crossed_if: 'over' } } },
        attacks: FIGHT,
        scenario: { terrain: [{ kinds: ['fence'], at: [20, 20], size: [40, 0.5] }] },
      });
      const log = logOf(ruleset, '(hero, 2 man, mule)', 'man', 'rush,hold');
      const isOver = (footprints(log)[0].y - 20) * (footprints(log).at(-1).y - 20) < 0;
      return [isOver, only(log, 'remove').map(({ unit }) => unit)];
    };
    expect(['hero', 'man'].map(climb)).toEqual([
      [true, ['mule']],
      [false, ['mule']],
    ]);
  });
});

describe('a body attacks one enemy unit in a phase', () => {
  const gunners = (phase, fire = 'if self.count > 0 and D6 >= weapon.power: wound target') =>
    squads({
      weapon_stats: { power: 1 },
      units: {
        man: { weapon: { ...rifle, range: 30 } },
        gunner: { weapon: { ...rifle, range: 30, power: 0 } },
        tank: { life: 9 },
      },
      rules: { fire },
      attacks: [{ shoot: 'fire', ...phase }],
    });

  it('and shots that are left when that unit is destroyed are lost', () => {
    const log = logOf(gunners({ by: 'figure' }), '6 man', '4x (hero)', 'hold');
    expect(only(log, 'remove')).toHaveLength(1);
  });

  it.each([
    [false, 1],
    [true, 2],
  ])('so with `split: %s` its two kinds of weapon take %i targets', (split, targets) => {
    const ruleset = gunners({ split }, 'if (weapon.power = 0) = (target is tank): wound target');
    const logs = logsOf(ruleset, '(4 man, gunner)', 'tank, 3 hero', 'hold', 4);
    expect(logs.map((log) => targetsOf(log).size)).toEqual(Array(4).fill(targets));
  });

  it('but in a melee it turns on another foe', () => {
    const ruleset = squads({
      rules: { fight: 'if self is man: kill target' },
      attacks: [{ melee: 'fight', by: 'figure' }],
      scenario: { gap: 0.5 },
    });
    const log = logOf(ruleset, '12 man', 'hero, hero', 'hold');
    expect(only(log, 'remove', { side: 1 })).toHaveLength(2);
  });
});

describe('when any of a body is in contact', () => {
  it('all of it strikes back, so ten men fell a charging ogre as often as the dice say', () => {
    const ways = (n, k) => (k === 0 ? 1 : (ways(n - 1, k - 1) * n) / k);
    const hits = (n, k) => (k > n ? 0 : ways(n, k) * (2 / 3) ** k * (1 / 3) ** (n - k));
    const fells = (men) => [6, 7, 8, 9, 10].reduce((sum, k) => sum + hits(men, k), 0);
    const chance = [0, 1, 2, 3, 4].reduce((sum, slain) => sum + hits(4, slain) * fells(10 - slain), 0);
    const ruleset = squads({
      units: { ogre: { life: 6, blows: 4, base: 2 } },
      rules: { fight: 'repeat self.count * self.blows:\n  if D6 >= 3: wound target' },
      move: { charge: 12 },
      attacks: [
        { melee: { rule: 'fight', when: 'self.charged or target.charged' }, acts: 'both', order: 'self.blows' },
      ],
    });
    expect(chance).toBeCloseTo(1 / 3, 1);
    expectRate(tallyOf(ruleset, 'ogre', '10 man', 'rush,hold').b, 4000, chance);
  });

  it('only those within `reach` fight, if the phase has one', () => {
    const strikers = (reach) => {
      const ruleset = squads({
        units: { wall: { base: [20, 1] } },
        attacks: [{ melee: 'fight', reach }],
        scenario: { gap: 0.5, deploy: { spacing: 2 } },
      });
      return partyOf(only(logOf(ruleset, '12 man', 'wall', 'hold'), 'roll', { side: 0 })[0]).length;
    };
    // Its three ranks of four are 0.5, 2.5 and 4.5 from the wall.
    expect([1, 2.4, 2.5, 4.5, undefined].map(strikers)).toEqual([4, 4, 8, 12, 12]);
  });

  it('foes are shared out evenly', () => {
    const ruleset = squads({
      rules: { fight: 'add self.foes to self.pins' },
      attacks: [{ melee: 'fight', by: 'figure' }],
      scenario: { gap: 0.5 },
    });
    const log = logOf(ruleset, '3 man', '7 hero', 'hold');
    const foes = (side) => only(log, 'track', { side }).map(({ value }) => value);
    expect([foes(0).sort(), foes(1)]).toEqual([[2, 2, 3], Array(7).fill(1)]);
  });
});

describe('after losses', () => {
  const slaughter = (slain, more = {}) =>
    squads({
      units: {
        ogre: { weapon: { ...rifle, range: 30 } },
        brute: { base: 2 },
        rider: { base: [1, 2] },
        stand: { base: [2, 1], files: 2 },
      },
      rules: { fire: `repeat ${slain}: kill target`, fight: `if self is ogre: repeat ${slain}: kill target` },
      attacks: [...FIRE, ...FIGHT],
      ...more,
    });

  it('a body closes up towards whoever shot it', () => {
    const log = logOf(slaughter(10), '12 man', 'ogre', 'hold');
    expect(footprints(log).at(-1)).toMatchObject({ halfWidth: 0.75, halfDepth: 0 });
    expect(gapIn(log)).toBeCloseTo(10, 4);
  });

  it('a body stays in contact with its foe', () => {
    const log = logOf(slaughter(11, { scenario: { gap: 0.5, rounds: 1 } }), '12 man', 'ogre', 'hold');
    expect(footprints(log).at(-1)).toMatchObject({ halfWidth: 0, halfDepth: 0 });
    expect(gapIn(log)).toBeCloseTo(0.5, 4);
  });

  it('a foe that it leaves behind follows up', () => {
    const ruleset = slaughter(21, { scenario: { gap: 0.5, rounds: 1 } });
    const log = logOf(ruleset, '22 man', 'ogre, 4 hero', 'hold');
    const all = [...new Map(only(log, 'form').map((form) => [form.figure, form])).values()];
    const survivor = footprints(log).at(-1);
    expect(only(all, 'form', { side: 1 }).map((foe) => spaceBetween(survivor, foe) <= 1)).toEqual([true, true]);
    expect(only(log, 'shift', { side: 1 })).not.toEqual([]);
  });

  it.each([
    ['its small bases', '(4 brute, man)', 1],
    ['a wide base in front of deep ones', '(3 stand, 3 rider + life=2)', 1],
  ])('it takes no more ground for having lost %s', (_, force, slain) => {
    const [before, after] = footprints(logOf(slaughter(slain), force, 'ogre', 'hold'));
    expect(after.halfDepth + after.rounding).toBeLessThanOrEqual(before.halfDepth + before.rounding);
  });
});

describe('a push', () => {
  const shoved = (fire, by) => {
    const ruleset = squads({ units: { ogre: { weapon: rifle } }, rules: { fire }, attacks: [{ shoot: 'fire', by }] });
    return logOf(ruleset, '6 man', 'ogre', 'hold');
  };

  it("moves a body whole if it comes from a group's attack", () => {
    expect(gapIn(shoved('push target back 3', 'group'))).toBeCloseTo(13, 4);
  });

  it('of one figure of several leaves it in line', () => {
    const log = shoved('push target back 3', 'figure');
    expect([only(log, 'roll').length, only(log, 'push')]).toEqual([1, []]);
  });
});

describe('a body holds one objective', () => {
  const scores = (force, objectives, tactic) => {
    const scenario = { objectives, score: 'self.objectives', rounds: 6, gap: 20 };
    return logOf(squads({ scenario }), force, 'man', `${tactic},hold`).at(-1).scores[0];
  };
  const row = (spacing, radius) => [-1, 0, 1].map((place) => ({ at: [20 + place * spacing, 20], radius }));

  it.each(['rush', 'auto'])('so under %s a squad of six does not split up for three, as three pairs do', (tactic) => {
    expect(scores('6 man', row(12, 1), tactic)).toBe(1);
    expect(scores('3x (2 man)', row(12, 1), tactic)).toBe(3);
  });

  it('even when it is on several', () => {
    expect(scores('6 man', row(1, 3), 'rush')).toBe(1);
  });
});

describe('unlike weapons make one attack, and so', () => {
  const volley = (fire) =>
    squads({
      weapon_stats: { shots: 1 },
      units: { man: { weapon: rifle }, gunner: { weapon: { ...rifle, shots: 4 } } },
      rules: { fire: `let hits = self.count * weapon.shots\n${fire}` },
      attacks: FIRE,
    });
  const pins = (fire, force = '(3 man, gunner)') =>
    only(logOf(volley(fire), force, 'hero', 'hold'), 'track').at(-1).value;

  it('give one pin', () => {
    expect(pins('if hits > 0: add 1 to target.pins')).toBe(1);
  });

  it('but two groups give two', () => {
    expect(pins('if hits > 0: add 1 to target.pins', '3 man, gunner')).toBe(2);
  });

  it('add up what depends on their hits', () => {
    expect(pins('add hits to target.pins')).toBe(3 + 4);
  });

  it('push once', () => {
    expect(gapIn(logOf(volley('if hits > 0: push target back 1'), '(3 man, gunner)', 'hero', 'hold'))).toBeCloseTo(
      11,
      4,
    );
  });

  it('set off one test of morale', () => {
    const ruleset = volley('if hits > 0: give target marked\nif hits > 0 and D6 >= 4: rout target');
    expectRate(tallyOf(ruleset, '(3 man, gunner)', 'hero', 'hold').a, 4000, 1 / 2);
  });
});

describe('bodies deploy', () => {
  it('side by side and centred, with a second line behind if they need one', () => {
    const ruleset = squads({
      units: { tank: { base: [4, 2] } },
      scenario: { table: [12, 40], deploy: { spacing: 2 } },
    });
    const places = only(logOf(ruleset, 'tank, tank, tank', 'man', 'hold'), 'form', { side: 0 });
    // The front is 5 from the middle, the tanks are 2 apart, and the lines are 1.
    expect(places.map(({ x, y }) => [x, Math.abs(y - 20)]).sort()).toEqual([
      [3, 6],
      [6, 9],
      [9, 6],
    ]);
  });

  it('base to base if they must, and otherwise are refused', () => {
    const ruleset = squads({ units: { tank: { base: [4, 15] } }, scenario: { table: [12, 40] } });
    const places = only(logOf(ruleset, '3x (tank)', 'man', 'hold'), 'form', { side: 0 });
    expect(places.map(({ x }) => x)).toEqual([2, 6, 10]);
    expect(() => logOf(ruleset, '4x (tank)', 'man')).toThrow("doesn't fit the deployment zone");
  });
});
