import { describe, expect, it } from 'vitest';
import { Board } from '../../../src/engine/board.ts';
import { Trait } from '../../../src/kernel/layout/codes.ts';
import { scenarioOf } from '../../../src/ruleset/play/in-play.ts';
import { boardFor, game, logsOf, matchUp, only } from '../../support/arena.ts';
import { bundled, kernel } from '../../support/game.ts';
import { randomGame } from '../../support/random/games.ts';

const { Objectives, Grid, Bases, Melee, Terrain, Crowds } = Trait;
const withEverything = (traits) => traits | (0xffff & ~(Objectives | Grid | Bases | Melee | Terrain | Crowds));
const withoutCrowds = (traits) => traits & ~Crowds;

function boardsOf(ruleset, name, change) {
  const changed = { moduleFor: (traits) => kernel.moduleFor(change(traits)) };
  return [kernel, changed].map((code) => new Board(code, ruleset, scenarioOf(ruleset, name)));
}

function expectAlike(boards, match, trials) {
  const [quick, slow] = boards.map((board) => board.play(match, 1, 0, trials));
  expect(quick).toEqual(slow);
  return quick;
}

const armies = (times) => [
  `${8 * times} dwarf + shield, ${4 * times} dwarf + crossbow`,
  `${12 * times} orc + shield, ${4 * times} orc + short-bow, ${2 * times} elf + throwing`,
];

describe('a kernel with only what a game uses plays as one with everything', () => {
  const ruleset = bundled('javukchari', 'scenarios.benchmark.deploy.files=20', 'scenarios.benchmark.table=[30, 26]');

  it.each(['stand', 'rush', 'stand,auto', 'kite,rush'])('points on an open table, under %s', (tactics) => {
    const boards = boardsOf(ruleset, 'benchmark', withEverything);
    // The larger has more than 64 on a side, but too few for blocks.
    for (const times of [1, 5]) expectAlike(boards, matchUp(ruleset, ...armies(times), tactics), 200 / times);
  });

  it('bases among terrain', () => {
    expectAlike(boardsOf(ruleset, 'standard', withEverything), matchUp(ruleset, ...armies(1), 'auto'), 200);
  });

  it('a board is compiled for long ranks once a side passes 64, and for no other reason', () => {
    const wide = bundled('javukchari', 'scenarios.standard.table=[48, 26]');
    const long = [];
    const code = { moduleFor: (traits) => long.push((traits & Trait.LongRanks) > 0) && kernel.moduleFor(traits) };
    const boards = [new Board(code, wide, scenarioOf(wide, 'standard')), boardsOf(wide, 'standard', withEverything)[1]];
    const play = (orcs) => expectAlike(boards, matchUp(wide, '9 elf + long-bow, 40 man', `${orcs} orc`, 'auto'), 8);
    for (const orcs of [1, 16, 17, 64]) play(orcs);
    expect(long).toEqual([false]);
    for (const orcs of [65, 64, 120]) play(orcs);
    expect(long).toEqual([false, true]);
  });
});

it.each(['enemy among 99 nearest target', 'enemy within 99 of target'])(
  'on each %s rolls once for each, wherever the last block ends',
  (area) => {
    const ruleset = game({
      units: { ox: {}, gunner: { weapon: { rule: 'fire', range: 99 } } },
      rules: { fire: `for each ${area}: burn`, burn: 'if D6 = 6: kill target' },
      phases: [{ shoot: 'fire' }],
      scenario: { rounds: 1 },
    });
    const board = boardFor(ruleset);
    for (let oxen = 1; oxen <= 73; oxen++) {
      const log = board.record(matchUp(ruleset, 'gunner', `${oxen} ox`, 'hold'), 1, 0);
      const caught = only(log, 'roll', { purpose: 'area' }).map(({ target }) => target);
      expect([caught.length, new Set(caught).size]).toEqual([oxen, oxen]);
    }
  },
);

describe('sorting the pieces of terrain settles no tie', () => {
  const rules = { fight: 'if D6 = 6: kill target', shoot: 'if D6 - 2 * target.cover >= 5: kill target' };
  const phases = [{ move: 4 }, { shoot: 'shoot', melee: 'fight' }];
  const archer = { weapon: { rule: 'shoot', range: 30 } };
  const placesOf = (log) => only(log, 'move').map(({ figure, x, y }) => [figure, x, y]);

  it('a confined figure starts in the first piece that was laid in its half, however many there are', () => {
    const ruleset = game({
      units: { archer, guard: { ...archer, confined_to: 'tower' } },
      terrain: { tower: { cover: 1 } },
      rules,
      phases,
      scenario: { terrain: [{ kinds: 'tower', size: [2, 2], count: 30 }] },
    });
    for (const log of logsOf(ruleset, 'guard', 'archer', 'hold', 5)) {
      const [guard] = only(log, 'deploy', { unit: 'guard' });
      const first = only(log, 'terrain').find(({ bottom }) => bottom + 1 < 20 === guard.y < 20);
      expect(Math.hypot(guard.x - first.left - 1, guard.y - first.bottom - 1)).toBeLessThan(1);
    }
  });

  it.each([[{ crossing_cost: 2 }], [{ crossing: { rule: 'climb', crossed_if: 'over' } }]])(
    'a wall along the edge of a field is crossed alike whether or not it gives cover: %j',
    (crossing) => {
      const [plain, covering] = [0, 1].map((cover) => {
        const terrain = [
          { kinds: 'field', at: [20, 20], size: [6, 4] },
          { kinds: 'wall', at: [20, 18.5], size: [40, 1] },
          { kinds: 'wall', at: [20, 21.5], size: [40, 1] },
        ];
        const ruleset = game({
          units: { man: {}, archer },
          terrain: { field: { going: 2, no_stopping: true }, wall: { cover, ...crossing } },
          rules: { ...rules, climb: 'if D6 >= 3: note over' },
          phases,
          scenario: { terrain },
        });
        return logsOf(ruleset, 'man', 'man', 'rush,hold', 4).map(placesOf);
      });
      expect(plain.flat()).not.toEqual([]);
      expect(covering).toEqual(plain);
    },
  );

  it('of two pieces of cover that are as near, a shooter takes the same however they are searched', () => {
    const ruleset = game({
      units: { archer },
      terrain: { hedge: { cover: 1 } },
      rules,
      phases,
      scenario: { grid: true, gap: 20, terrain: [{ kinds: 'hedge', size: [1, 1], count: 100 }] },
    });
    expectAlike(boardsOf(ruleset, 'test', withoutCrowds), matchUp(ruleset, '8 archer', '8 archer', 'auto,hold'), 100);
  });
});

it('while its side is in a melee, a shooter takes cover from a foe who has only just become the nearest', () => {
  const ruleset = game({
    units: { man: {}, archer: { weapon: { rule: 'shoot', range: 30 } } },
    terrain: { hedge: { cover: 1 } },
    rules: {
      fight: 'if D20 = 6: kill target',
      shoot: 'if D20 - 2 * target.cover >= 18: kill target',
      nerve: 'if D6 <= 3: rout self',
    },
    phases: [{ move: 4 }, { shoot: 'shoot', melee: 'fight' }],
    turn: { reactions: [{ after: 'charge', rule: 'nerve', by: 'figure' }] },
    scenario: { gap: 8, table: [24, 24], terrain: [{ kinds: 'hedge', size: [3, 1], count: 12 }] },
  });
  const { contact, base } = scenarioOf(ruleset);
  const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y) - base;
  const tookCover = (log) => {
    const figures = new Map();
    let surprised = false;
    return log.some((event) => {
      if (event.kind === 'deploy' || event.kind === 'move') figures.set(event.figure, event);
      if (event.kind === 'remove') figures.delete(event.figure);
      if (event.kind === 'turn') {
        const [ours, theirs] = [0, 1].map((side) => [...figures.values()].filter((each) => each.side === side));
        const archer = ours.find(({ unit }) => unit === 'archer');
        const [nearest] = archer ? theirs.sort((a, b) => apart(archer, a) - apart(archer, b)) : [];
        surprised = nearest?.unit === 'man' && ours.some((one) => theirs.some((foe) => apart(one, foe) <= contact));
      }
      const walks = event.kind === 'move' && event.gait === 'walk' && event.unit === 'archer' && event.side === 0;
      return surprised && walks && figures.get(event.foe).unit === 'archer';
    });
  };
  const logs = logsOf(ruleset, '(man), (man), (man), (archer)', '3 man, 2 archer', 'auto,stand', 500);
  expect(logs.filter(tookCover).length).toBeGreaterThan(0);
});

describe('searching only the near blocks finds what searching them all does', () => {
  it.each([
    ['standard', 'auto'],
    ['benchmark', 'stand'],
  ])('in %s, under %s, at up to 486 a side', (name, tactics) => {
    const sizes = [`scenarios.${name}.table=[90, 40]`, 'scenarios.benchmark.deploy.files=56'];
    const ruleset = bundled('javukchari', ...sizes);
    const boards = boardsOf(ruleset, name, withoutCrowds);
    for (const times of [7, 27]) {
      const { sides } = expectAlike(boards, matchUp(ruleset, ...armies(times), tactics), 3);
      expect(sides[0].dead).toBeGreaterThan(12 * times);
    }
  });

  it.each([0, 1, 2, 3, 4, 5, 6, 7])('in random game %i', (seed) => {
    const { file, tactics } = randomGame(seed, false);
    const ruleset = game({ ...file, scenario: { ...file.scenario, table: [40, 30], rounds: 4 } });
    const forces = ['6x (8 red, 3 blue, chief)', '7x (6 blue, 4 red)'];
    expectAlike(boardsOf(ruleset, 'test', withoutCrowds), matchUp(ruleset, ...forces, seed % 2 ? 'auto' : tactics), 2);
  });

  it('and a battle of more than 64 a side passes its audit', () => {
    const ruleset = bundled('javukchari', 'scenarios.standard.table=[48, 26]');
    const [log] = logsOf(ruleset, ...armies(6), 'auto');
    expect(only(log, 'remove').length).toBeGreaterThan(72);
  });
});

it.each([
  [1, 5],
  [3, 10],
])('a battle of units goes the same on a board that has had %i a side, and now has %i', (few, many) => {
  const blows = 'repeat self.count: if D6 >= 5: kill target';
  const ruleset = game({
    units: { man: { weapon: { rule: 'fire', range: 12 } } },
    rules: { fire: blows, fight: blows },
    phases: [
      { move: 6, by: 'group' },
      { shoot: 'fire', melee: 'fight', by: 'group', at: 'group' },
    ],
    scenario: { table: [60, 40], gap: 20, rounds: 6 },
  });
  const [small, large] = [few, many].map((units) => matchUp(ruleset, `${units}x (3 man)`, `${units}x (3 man)`, 'auto'));
  const used = boardFor(ruleset);
  used.play(small, 1, 0, 1);
  expectAlike([used, boardFor(ruleset)], large, 20);
});

it('figures of a body whose counters differ are not taken for twins', () => {
  const ruleset = game({
    counters: { one: 0, two: 0, three: 0, four: 0, loaded: 0, jammed: 0 },
    units: { gunner: { weapon: { rule: 'fire', range: 99 } }, ox: {} },
    rules: {
      load: 'if D6 > 3: add 4 to self.loaded\nelse: add 1 to self.jammed',
      fire: 'if self.loaded > 0: repeat self.count: kill target',
    },
    phases: [
      { move: 0, by: 'group' },
      { test: 'load', by: 'figure' },
      { shoot: 'fire', by: 'group', at: 'group' },
    ],
    scenario: { rounds: 1 },
  });
  for (const log of logsOf(ruleset, '(6 gunner)', '(9 ox)', 'hold', 6))
    expect(only(log, 'remove')).toHaveLength(only(log, 'track', { side: 0, name: 'loaded' }).length);
});
