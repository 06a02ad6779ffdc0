import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { attempt, sourceOf } from '../../../../src/base/problems.ts';
import { fitsZone } from '../../../../src/engine/zone.ts';
import { countMembers, isLeader, membersOf, textOfForce } from '../../../../src/ruleset/forces/force.ts';
import { filesOf, formationsOf } from '../../../../src/ruleset/forces/formations.ts';
import { faultsOfForce } from '../../../../src/ruleset/forces/legality.ts';
import { scenarioOf } from '../../../../src/ruleset/play/in-play.ts';
import { randomFrom } from '../../../../src/stats/random.ts';
import { Armies } from '../../../../src/studies/armies/armies.ts';
import { plainProfiles, usualBudget } from '../../../../src/studies/armies/budget.ts';
import { readField } from '../../../../src/studies/field/field.ts';
import { Lists, printedPricing } from '../../../../src/studies/field/lists.ts';
import { listsOf } from '../../../../src/studies/field/rates.ts';
import { Builder } from '../../../../src/studies/meta/builder.ts';
import { Proposals } from '../../../../src/studies/meta/proposals.ts';
import { Shop } from '../../../../src/studies/meta/shop.ts';
import { armedLines, newBody, textOfDraft, withBody } from '../../../../src/workbench/editors/force/draft.ts';
import { boardFor, matchUp } from '../../../support/arena.ts';
import { game } from '../../../support/faults.ts';
import { bundled, force, study } from '../../../support/game.ts';

const gameOf = (units, more = '', scenario = 'table: [48, 36], gap: 12') =>
  game(`stats: { move: 6 }
units: { ${units} }
${more}
rules: { hit: "repeat count (self.count)D6 at 4+: kill target" }
turn: { phases: [{ move: self.move, by: group }, { melee: hit, by: group }] }
scenarios: { open: { rounds: 3, ${scenario} } }`);

function drawn(ruleset, count, list = undefined) {
  const field = readField(ruleset, { list }, (option, index) => sourceOf(option, list[index]));
  const lists = listsOf({ ruleset, scenario: scenarioOf(ruleset), seed: 1 }, field);
  return Array.from({ length: count }, () => lists.next());
}

function ofOneProfile(ruleset) {
  const armies = new Armies(ruleset, scenarioOf(ruleset));
  const allSeries = plainProfiles(ruleset).flatMap((profile) => armies.of(profile));
  return allSeries.map((series) => series.upTo(usualBudget(ruleset)).at(-1)[0].force);
}

function searched(ruleset) {
  const shop = new Shop(ruleset, scenarioOf(ruleset), usualBudget(ruleset));
  return shop.factions.flatMap((faction) => {
    const proposals = new Proposals(new Builder(shop, faction, randomFrom(1)), new Map());
    const first = proposals.fresh(8);
    return [...first, ...proposals.near(first, 12)].map((entry) => entry.force);
  });
}

const groupsIn = (lists, name) => lists.flat().filter((group) => group.some(({ profile }) => profile.tags.has(name)));
const hostsOf = (lists, name) => new Set(groupsIn(lists, name).map((group) => membersOf(group)[0].profile.unit.name));

describe.each([
  ['the field', (ruleset) => drawn(ruleset, 60)],
  ['the armies of one profile', ofOneProfile],
  ['the search', searched],
])('%s', (_, listsIn) => {
  test.each(['dark-sector', 'regiments'])('has legal units in %s, of one kind each, and no lone leaders', (name) => {
    const ruleset = bundled(name);
    const lists = listsIn(ruleset);
    expect(lists.flatMap((list) => faultsOfForce(ruleset, list))).toEqual([]);
    expect(
      lists.flat().filter((group) => new Set(membersOf(group).map(({ profile }) => profile.unit)).size > 1),
    ).toEqual([]);
    const led = groupsIn(lists, 'leader');
    expect(Math.min(...led.map(countMembers))).toBeGreaterThan(1);
    expect(led.length).toBeGreaterThan(0);
  });

  test('puts one leader in a squad, and none in a squadron of tanks or with a monster', () => {
    const lists = listsIn(
      gameOf(
        `man: { cost: 5, group_size: 5 }, hero: { cost: 10, group_size: 1, tags: leader },
        tank: { cost: 20, base: [2, 4], group_size: [1, 3] }, beast: { cost: 30, group_size: 1 }`,
        'lists: { budget: 150 }',
      ),
    );
    expect(new Set(groupsIn(lists, 'hero').map((group) => textOfForce([group])))).toEqual(new Set(['(hero, 5 man)']));
  });

  test('makes units of five to ten, and lone tanks, where no size is given', () => {
    const lists = listsIn(gameOf('man: { cost: 2 }, tank: { cost: 20, base: [2, 4] }', 'lists: { budget: 100 }'));
    const sizes = groupsIn(lists, 'man').map(countMembers);
    expect([Math.min(...sizes) >= 5, Math.max(...sizes)]).toEqual([true, 10]);
    expect(Math.max(...groupsIn(lists, 'tank').map(countMembers))).toBe(1);
  });

  test('has only lists that can deploy', () => {
    const units = 'man: { cost: 1, files: 4, group_size: [4, 12] }, cart: { cost: 2, base: [4, 3], group_size: 1 }';
    const ruleset = gameOf(units, 'lists: { budget: 30 }', 'table: [18, 20], gap: 12');
    const [board, lists] = [boardFor(ruleset), listsIn(ruleset)];
    for (const list of lists) board.play(matchUp(ruleset, textOfForce(list), '4 man'), 1, 0, 0);
    expect(groupsIn(lists, 'cart').length).toBeGreaterThan(0);
  });
});

describe('the field', () => {
  test('gives a leader troops of his own pace, and not a crew with a tactic of its own', () => {
    const units = `man: { cost: 4, group_size: [4, 8] }, rider: { cost: 6, move: 10, group_size: [3, 6] },
      crew: { cost: 3, group_size: 9, tactic: hold },
      hero: { cost: 9, group_size: 1, tags: leader }, lord: { cost: 9, move: 10, group_size: 1, tags: leader }`;
    const lists = drawn(gameOf(units, 'lists: { budget: 100 }'), 100);
    expect([hostsOf(lists, 'hero'), hostsOf(lists, 'lord')]).toEqual([new Set(['man']), new Set(['rider'])]);
  });

  test.each([
    ['{ of: gun, most: 1, per: 5, in: group }', '(8 man, 2 man + gun)'],
    ['{ of: gun, most: 3 }', '(7 man, 3 man + gun)'],
  ])('under %s arms as many of a squad as it may', (limit, squad) => {
    const more = `gear: { gun: { cost: 1 } }\nlists: { budget: 40, limits: [${limit}] }`;
    const lists = drawn(gameOf('man: { cost: 2, group_size: 10 }', more), 30);
    expect(new Set(groupsIn(lists, 'gun').map((group) => textOfForce([group])))).toEqual(new Set([squad]));
  });

  test('has transports only beside troops that fit in them, and no reserves that would come too late', () => {
    const units = `man: { cost: 4, group_size: [4, 8] }, horde: { cost: 1, group_size: 20 },
      truck: { cost: 10, group_size: 1, transports: 6 }, late: { cost: 4, arrives: { from_round: 5 } }`;
    const lists = drawn(gameOf(units, 'lists: { budget: 80 }', 'table: [48, 36], gap: 12 }, long: { rounds: 9'), 60);
    const riders = lists.filter((list) => groupsIn([list], 'truck').length > 0).map((list) => groupsIn([list], 'man'));
    expect(riders.length).toBeGreaterThan(0);
    expect(riders.filter((groups) => !groups.some((group) => countMembers(group) <= 6))).toEqual([]);
    expect(groupsIn(lists, 'late')).toEqual([]);
  });

  test('of a large game has armies of many different units', () => {
    const kinds = drawn(bundled('dark-sector'), 50).map(
      (list) => new Set(list.flat().map(({ profile }) => profile.unit)).size,
    );
    expect(kinds.reduce((sum, each) => sum + each, 0) / kinds.length).toBeGreaterThan(5);
  });

  test("keeps the leaders of the designer's own lists with their units, one to each", () => {
    const ruleset = gameOf('man: { cost: 4, group_size: [5, 10] }, hero: { cost: 9, group_size: 1, tags: leader }');
    const groups = drawn(ruleset, 40, ['(hero, 8 man), (hero, 6 man)']).flat();
    const leadersOf = (group) => group.find(({ profile }) => isLeader(profile))?.count;
    expect([new Set(groups.map(leadersOf)), Math.min(...groups.map(countMembers))]).toEqual([new Set([1]), 5]);
  });
});

test('a matrix leaves out a unit that the table has no room for, and says so', async () => {
  const ruleset = gameOf('man: { cost: 4 }, elf: { cost: 5 }, titan: { cost: 40, base: 20 }');
  const { profiles, warnings } = await study('matrix', ruleset, { trials: 2, tactics: 'rush' });
  expect([profiles.map(({ profile }) => profile), warnings]).toEqual([
    ['man', 'elf'],
    [expect.stringContaining('`titan`')],
  ]);
});

test.each([
  ['table: [20, 26], gap: 12', [0.5, 1, 1.3, 2, 3.5]],
  ['table: [30, 30], sides: { west: { zone: [[0, 0], [7, 20]] }, east: { zone: [[22, 8], [30, 25]] } }', [1, 1.5, 3]],
  ['table: [16, 25], gap: 12, grid: true', [1, 2, 3]],
])('a study knows just which forces the board can deploy, given %s', (scenario, lengths) => {
  const length = fc.constantFrom(...lengths);
  const unit = fc.tuple(length, length, fc.boolean(), fc.constantFrom('', '', ', files: 2', ', files: 5'));
  const seen = new Set();
  for (const [seed, units] of fc.sample(fc.tuple(unit, unit, unit), { seed: 1, numRuns: 3 }).entries()) {
    const roster = units.map(
      ([width, depth, round, files], index) =>
        `${'abc'[index]}: { base: ${round ? width : `[${width}, ${depth}]`}${files}${index === 2 ? ', tags: leader' : ''} }`,
    );
    const ruleset = gameOf(roster.join(', '), '', scenario);
    const group = fc.tuple(fc.integer({ min: 1, max: 14 }), fc.constantFrom('a', 'b', 'a, c', 'b, c'));
    const board = boardFor(ruleset);
    for (const groups of fc.sample(fc.array(group, { minLength: 1, maxLength: 7 }), { seed, numRuns: 40 })) {
      const text = groups.map(([count, names]) => `(${count} ${names})`).join(', ');
      const deploys = attempt([], () => board.play(matchUp(ruleset, text, text), 1, 0, 0)) !== undefined;
      expect(fitsZone(ruleset, scenarioOf(ruleset), force(ruleset, text)), `${roster}: ${text}`).toBe(deploys);
      seen.add(deploys);
    }
  }
  expect(seen.size).toBe(2);
});

describe("the workbench's builder", () => {
  const ruleset = bundled('dark-sector');

  test('adds a leader to one squad, and not to the tank', () => {
    const entries = ['tank', '10 recruits'].map((text) => ({ group: force(ruleset, text)[0], times: 2 }));
    const captain = newBody(ruleset, ruleset.units.get('captain'), true);
    expect(textOfDraft(withBody(ruleset, entries, captain))).toBe('2x (tank), (captain, 10 recruits), 10 recruits');
  });

  test('gives a special weapon to as many as may have it', () => {
    const group = armedLines(ruleset, force(ruleset, '10 recruits')[0], 0, ruleset.gear.get('plasma'));
    expect(textOfDraft([{ group, times: 1 }])).toBe('(8 recruits, 2 recruits + plasma)');
  });
});

test('a block that widens as it grows is drawn no wider than a quarter of the table', () => {
  const ruleset = bundled('dbr-kiwi');
  const lists = new Lists({
    ruleset,
    scenario: scenarioOf(ruleset),
    field: readField(ruleset, {}, () => sourceOf('', '')),
    pricing: printedPricing(ruleset),
    random: randomFrom(1),
  });
  const blocks = Array.from({ length: 150 }, () => lists.next())
    .flat()
    .flatMap((group) => formationsOf(ruleset, group));
  // The table is 3,048 across, and a file is 50.
  expect(Math.max(...blocks.map((block) => filesOf(ruleset, block)))).toBe(15);
});

test.each([
  ['five squads of middling size', 'squad: { cost: 3, group_size: [6, 10] }', '', 5 * 8 * 3],
  ['as many figures, with no costs', 'squad: { group_size: [6, 10] }', '', 5 * 8],
  ['ten figures that go alone', 'tank: { cost: 50, group_size: 1 }', '', 10 * 50],
  ['ten figures that have no size', 'man: { cost: 3 }', '', 10 * 3],
  ['the figures that the file gives', 'squad: { cost: 3, group_size: [6, 10] }', 'lists: { figures: 16 }', 16 * 3],
])('with no budget, a side is %s', (_, units, lists, budget) => {
  expect(usualBudget(gameOf(units, lists))).toBe(budget);
});
