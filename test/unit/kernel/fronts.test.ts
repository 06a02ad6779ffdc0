import { describe, expect, it } from 'vitest';
import { SIDE_B } from '../../../src/engine/battle-log.ts';
import { game, logOf, logsOf, only } from '../../support/arena.ts';
import { angleBetween, bearingOf, headingOf, seenFrom, spaceBetween } from '../../support/audit/shapes.ts';

/** Each attack notes its aspect, and does nothing that matters. */
const TELLING = `give target marked
if aspect = "front": note front
if aspect = "flank": note flank
if aspect = "rear": note rear`;
const bow = { rule: 'fire', range: 30 };

const regiments = ({ move = {}, attacks = [{ melee: 'fight' }], units = {}, rules = {}, scenario = {}, ...rest }) =>
  game({
    stats: { speed: 6 },
    statuses: { marked: {} },
    counters: { tally: 0 },
    units: { man: {}, spear: { files: 5 }, archer: { files: 5, weapon: bow }, ...units },
    rules: { fire: TELLING, fight: TELLING, ...rules },
    phases: [{ move: 'self.speed', by: 'group', ...move }, ...attacks.map((each) => ({ by: 'group', ...each }))],
    scenario: { rounds: 1, ...scenario },
    ...rest,
  });

/**
 * A's one unit starts facing north, with the middle of its front at 20, 30. B has a `post`, which faces south and never
 * moves, so far to the right of that point and ahead of it. B's two `camper` only keep their side at the north end.
 */
function againstPost(force, [right, ahead], tactic, { post = {}, units = {}, scenario = {}, ...rest } = {}) {
  const terrain = [
    { kinds: ['spot'], at: [20 + right, 30 + ahead], size: [1, 1] },
    { kinds: ['camp'], at: [2, 79], size: [4, 2] },
  ];
  const ruleset = regiments({
    units: { post: { confined_to: 'spot', ...post }, camper: { confined_to: 'camp' }, ...units },
    terrain: { spot: {}, camp: {} },
    scenario: { table: [40, 80], gap: 20, terrain, ...scenario },
    ...rest,
  });
  return logOf(ruleset, force, 'post, 2 camper', tactic);
}

const footprints = (log, figure = 0) => only(log, 'form', { figure });
const turnIn = ([from, to]) => angleBetween(headingOf(from), headingOf(to));
const lengthOf = ([from, to]) => Math.hypot(to.x - from.x, to.y - from.y);
const strikers = (log) => only(log, 'roll', { side: 0 }).reduce((sum, { fellows }) => sum + 1 + fellows.length, 0);
const aspects = (log, side = 0) => only(log, 'note', { side }).map(({ event }) => event);

describe('a block', () => {
  it.each([{}, { grid: true }])(
    'gives a mounted leader the places of two, and is no deeper for him, in %j',
    (scenario) => {
      const ruleset = regiments({ units: { rider: { base: [1, 2], tags: 'leader' } }, scenario });
      const figures = only(logOf(ruleset, '(rider, 13 spear)', 'man', 'hold'), 'deploy', { side: 0 });
      const backOf = ({ y }) => Math.abs(y - 20) - Math.min(...figures.map((each) => Math.abs(each.y - 20)));
      const rank = (back) => figures.filter((each) => Math.abs(backOf(each) - back) < 1e-3).map(({ unit }) => unit);
      expect([0, 1, 2].map((back) => rank(back).length)).toEqual([4, 4, 5]);
      expect(rank(0.5)).toEqual(['rider']);
    },
  );

  it('stands base to base, `files` wide, and facing the enemy', () => {
    const log = logOf(regiments({}), '13 spear', 'man', 'hold');
    const [block] = footprints(log);
    expect(block).toMatchObject({ hasFront: true, halfWidth: 2, halfDepth: 1, rounding: 0.5 });
    expect(seenFrom(block, footprints(log, SIDE_B)[0]).forward).toBeCloseTo(1.5 + 10 + 0.5, 5);
  });

  it('may take its `files` from its size, rounding up', () => {
    const ruleset = regiments({ units: { spear: { files: 'self.group_size * 0.5' } } });
    expect(footprints(logOf(ruleset, '7 spear', 'man', 'hold'))[0]).toMatchObject({ halfWidth: 1.5, halfDepth: 0.5 });
  });

  it('has its leader in front', () => {
    const ruleset = regiments({ units: { captain: { tags: 'leader' } } });
    for (const log of logsOf(ruleset, '(14 spear, captain)', 'man', 'hold', 4))
      expect(seenFrom(footprints(log)[0], only(log, 'deploy', { unit: 'captain' })[0]).forward).toBeCloseTo(1, 5);
  });

  it('loses figures from the back, and keeps its front where it was', () => {
    const ruleset = regiments({ rules: { fire: 'repeat 6: kill target' }, attacks: [{ shoot: 'fire' }] });
    const [before, after] = footprints(logOf(ruleset, '15 spear', 'archer', 'hold'));
    expect(after).toMatchObject({ halfWidth: 2, halfDepth: 0.5 });
    expect(seenFrom(before, after).forward).toBeCloseTo(0.5, 5);
  });

  it.each([
    ['13 spear', 2, 5],
    ['3 spear', 1, 3],
    ['7 man', 1, 7],
  ])('of %s has %i full ranks and %i files', (force, ranks, files) => {
    const rules = { fight: 'set self.tally to 10 * self.ranks + self.files' };
    const log = logOf(regiments({ rules, scenario: { gap: 0.5 } }), force, 'man', 'hold');
    expect(only(log, 'track', { side: 0 })[0].value).toBe(10 * ranks + files);
  });

  it.each([
    [1, 5],
    [2, 10],
    [3, 13],
    [undefined, 13],
  ])('of 13 fights with `ranks: %s` as %i', (ranks, count) => {
    const ruleset = regiments({ attacks: [{ melee: 'fight', ranks }], scenario: { gap: 0.5 } });
    expect(strikers(logOf(ruleset, '13 spear', 'man', 'hold'))).toBe(count);
  });

  it('steps up at once, so that a full rank answers blows that came first', () => {
    const ruleset = regiments({
      rules: { fight: 'if self is man: repeat 4: kill target\ngive target marked' },
      attacks: [{ melee: 'fight', ranks: 1, acts: 'both', order: 'if self is man then 1 else 0' }],
      turn: { order: 'phases' },
      scenario: { gap: 0.5 },
    });
    const log = logOf(ruleset, '10 spear', 'man', 'hold');
    expect([only(log, 'remove').length, strikers(log)]).toEqual([4, 5]);
  });

  it('counts only its front rank among the foes of another', () => {
    const ruleset = regiments({ rules: { fight: 'set self.tally to self.foes' }, scenario: { gap: 0.5 } });
    expect(only(logOf(ruleset, 'man', '15 spear', 'hold'), 'track', { side: 0 })[0].value).toBe(5);
  });

  it('is a unit within its group where figures move one by one, and each other figure is a unit of one', () => {
    const log = logOf(regiments({ move: { by: 'figure' } }), '(6 spear, 2 man)', 'man', 'hold');
    expect(
      only(log, 'form', { side: 0 })
        .map(({ size }) => size)
        .sort(),
    ).toEqual([1, 1, 6]);
  });
});

const FIRE = [{ shoot: 'fire' }];

// One rank of five has its corners 2.5 to each side, at 0 and −1 ahead.
describe('lines at 45° from its corners', () => {
  it.each([
    ['front', [6.4, 4]],
    ['flank', [6.6, 4]],
    ['flank', [-6.6, -5]],
    ['rear', [-6.4, -5]],
  ])('put in the %s of a block an enemy whose centre is at %j', (aspect, place) => {
    expect(aspects(againstPost('5 spear', place, 'hold', { attacks: FIRE, post: { weapon: bow } }), 1)).toEqual([
      aspect,
    ]);
  });

  it('give an oblong base a flank, but a loose body only a front', () => {
    const options = { attacks: FIRE, post: { weapon: bow }, units: { tank: { base: [3, 5] } } };
    const seen = ['tank', '6 man'].map((force) => aspects(againstPost(force, [10, -2], 'hold', options), 1));
    expect(seen).toEqual([['flank'], ['front']]);
  });
});

describe('an arc', () => {
  const shoots = (force, place, phase = {}, weapon = {}) => {
    const gun = { ...bow, ...weapon };
    const units = { archer: { files: 5, weapon: gun }, tank: { base: [5, 1], weapon: gun }, man: { weapon: gun } };
    return strikers(againstPost(force, place, 'hold', { units, attacks: [{ shoot: 'fire', ...phase }] })) > 0;
  };

  it('is 90° for a block, and spreads from its two front corners', () => {
    expect([6.4, 6.6].map((right) => shoots('5 archer', [right, 4]))).toEqual([true, false]);
  });

  it('is all round for any other unit, and binds only one with a front', () => {
    expect([
      shoots('tank', [0, -8]),
      shoots('tank', [0, -8], { arc: 90 }),
      shoots('3 man', [0, -8], { arc: 90 }),
    ]).toEqual([true, false, true]);
  });

  it("is the weapon's own, or else that of its phase", () => {
    expect([0.1, -0.1].map((ahead) => shoots('5 archer', [10, ahead], { arc: 180 }))).toEqual([true, false]);
    expect(shoots('5 archer', [6.4, 4], { arc: 180 }, { arc: 60 })).toBe(false);
  });

  it('takes in a target whose nearest point is in it', () => {
    const options = { attacks: FIRE, post: { base: [8, 1] } };
    // Its near corner is 4 nearer the middle than its centre, and 0.5 less far ahead.
    expect([9.9, 10.1].map((right) => strikers(againstPost('5 archer', [right, 4], 'hold', options)))).toEqual([5, 0]);
  });
});

// The block's centre is 0.5 behind its front.
describe('a move', () => {
  const march = (place, move) => footprints(againstPost('5 spear', place, 'rush', { move }));

  it('turns a block the way that it is going, and carries it there', () => {
    const [from, to] = march([15, 14.5], { pivot: 90 });
    expect(turnIn([from, to])).toBeCloseTo(45, 2);
    expect(lengthOf([from, to])).toBeCloseTo(6, 3);
    expect(angleBetween(bearingOf(from, to), headingOf(to))).toBeCloseTo(0, 2);
  });

  it('only turns it, if that takes more than its `pivot`', () => {
    const moved = march([15, 14.5], { pivot: 30 });
    expect([turnIn(moved), lengthOf(moved)]).toEqual([expect.closeTo(30, 2), 0]);
  });

  it('turns it any way if there is no `pivot`', () => {
    const moved = march([0, -20], {});
    expect([turnIn(moved), lengthOf(moved)]).toEqual([expect.closeTo(180, 2), expect.closeTo(6, 3)]);
  });

  it('never takes it further aside than its `pivot`, to get round a friend', () => {
    const ruleset = regiments({
      units: { wall: { base: [9, 4], tactic: 'hold' } },
      move: { pivot: 30, move: 3 },
      scenario: { table: [40, 40], gap: 20, deploy: { files: 4 }, rounds: 3 },
    });
    const moves = logsOf(ruleset, '5 spear, wall', 'man', 'rush,hold', 6).flatMap((log) => {
      const places = footprints(log, only(log, 'form', { side: 0, size: 5 })[0].figure);
      return places.slice(1).map((to, index) => [places[index], to]);
    });
    const bearings = moves
      .filter((move) => lengthOf(move) > 0)
      .map(([from, to]) => angleBetween(bearingOf(from, to), headingOf(from)));
    expect(bearings).not.toEqual([]);
    expect(Math.max(...bearings)).toBeLessThan(30.1);
  });

  it('is never made under `hold`, even to turn', () => {
    expect(footprints(againstPost('5 spear', [0, -6], 'hold'))).toHaveLength(1);
  });
});

describe('a charge', () => {
  const isCharge = (log) => only(log, 'move', { gait: 'charge' }).length > 0;

  it('must be at an enemy within `pivot` of straight ahead', () => {
    const charges = (pivot) => isCharge(againstPost('5 spear', [6.5, 2], 'rush', { move: { pivot } }));
    // From the corner, that is 63.4° off.
    expect([62, 65].map(charges)).toEqual([false, true]);
  });

  it.each([
    ['front', [3, 6], [0, 1]],
    ['flank', [8, 0], [1, 0]],
    ['rear', [2, -7], [0, -1]],
  ])('lines up with the %s, if it started there', (aspect, place, ahead) => {
    const log = againstPost('5 spear', place, 'rush', { post: { base: [3, 3] } });
    expect(footprints(log).at(-1).ahead).toEqual(ahead.map((part) => expect.closeTo(part, 4)));
    expect(aspects(log)).toEqual([aspect]);
  });

  it('reaches as far as the gap, since lining up is free', () => {
    // From the centre of its corner figure, the post's corner is 3.3 across and 4.4 ahead. That is a gap of 5.
    const charges = (speed) =>
      isCharge(againstPost(`5 spear + speed=${speed}`, [6.8, 5.4], 'rush', { post: { base: [3, 3] } }));
    expect([3.9, 4].map(charges)).toEqual([false, true]);
  });

  it('is not made if there is no room on that face', () => {
    const ruleset = regiments({
      units: { keep: { base: [1, 1] }, ram: { base: [5, 1] } },
      move: { move: 20 },
      scenario: { gap: 12 },
    });
    const log = logOf(ruleset, 'ram, ram, ram', 'keep', 'rush,hold');
    expect(new Set(aspects(log))).toEqual(new Set(['front']));
    expect(only(log, 'move', { gait: 'charge' }).length).toBeLessThan(3);
  });
});

describe('a block that is caught in the flank', () => {
  // Beside the wall, the rider starts about 11 to one side of the block, and 2 ahead.
  const caught = (tactic, arc) => {
    const ruleset = regiments({
      units: { wall: { base: [20, 1], tactic: 'hold' }, rider: { speed: 12 }, spear: { files: 5, speed: 0 } },
      move: { pivot: 1 },
      attacks: [{ melee: 'fight', acts: 'both', arc }],
      scenario: { gap: 2, rounds: 2 },
    });
    const log = logOf(ruleset, '10 spear', 'wall, rider', `${tactic},rush`);
    return log.slice(log.findIndex(({ gait }) => gait === 'charge'));
  };
  const story = (log) =>
    log.flatMap(({ kind, side, event }) =>
      kind === 'note' ? [side ? event : 'answer'] : kind === 'form' && !side ? ['turn'] : [],
    );

  it("can't strike back until it has turned, which it does in its next move phase whatever its `pivot`", () => {
    expect(story(caught('stand')).slice(0, 4)).toEqual(['flank', 'turn', 'answer', 'front']);
  });

  it('never turns under `hold`', () => {
    expect(new Set(story(caught('hold')))).toEqual(new Set(['flank']));
  });

  it('strikes back at once if its `arc` allows', () => {
    expect(story(caught('hold', 360)).slice(0, 2)).toEqual(['flank', 'answer']);
  });
});

describe('on a grid', () => {
  const scenario = { grid: true, gap: 4 };

  it('a base covers whole squares', () => {
    const ruleset = regiments({ units: { cart: { base: [2, 3] }, pony: { base: [1, 1.5] } }, scenario });
    expect(footprints(logOf(ruleset, 'cart', 'man', 'hold'))).toMatchObject([{ x: 20, halfWidth: 0.5, halfDepth: 1 }]);
    expect(() => logOf(ruleset, 'pony', 'man')).toThrow('must be whole squares');
  });

  it.each([
    [45, 0],
    [90, 90],
    [135, 90],
  ])('a `pivot` of %i turns a block by %i', (pivot, turn) => {
    const places = footprints(
      againstPost('5 spear', [0.5, -15.5], 'rush', { move: { pivot }, scenario: { grid: true } }),
    );
    expect(turnIn([places[0], places.at(-1)])).toBeCloseTo(turn, 4);
  });

  it.each([-6.5, -4.5, -3.5, 3.5, 4.5, 6.5])('a deep block charges a foe %d to its right with its front', (right) => {
    const options = { units: { spear: { files: 2, speed: 9 } }, scenario: { grid: true } };
    const log = againstPost('8 spear', [right, 3.5], 'rush', options);
    const [post] = footprints(log, only(log, 'deploy', { unit: 'post' })[0].figure);
    expect([strikers(log), spaceBetween(footprints(log).at(-1), post, true)]).toEqual([8, 1]);
  });
});
