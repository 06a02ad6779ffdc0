import { describe, expect, test } from 'vitest';
import { present } from '../../../../src/report/catalogue.ts';
import { costOfForce } from '../../../../src/ruleset/forces/cost.ts';
import { faultsOfForce } from '../../../../src/ruleset/forces/legality.ts';
import { scenarioOf } from '../../../../src/ruleset/play/in-play.ts';
import { randomFrom } from '../../../../src/stats/random.ts';
import { pointsOf, usualBudget } from '../../../../src/studies/armies/budget.ts';
import { Builder } from '../../../../src/studies/meta/builder.ts';
import { everyList } from '../../../../src/studies/meta/every-list.ts';
import { Proposals } from '../../../../src/studies/meta/proposals.ts';
import { Shop } from '../../../../src/studies/meta/shop.ts';
import { brawl, brawlFile, PARTS } from '../../../support/brawl.ts';
import { bundled, force, gameFrom, study } from '../../../support/game.ts';

const meta = (ruleset, options = {}) => study('meta', ruleset, { tactics: 'rush', trials: 200, ...options });
const withLists = (parts, rules, settings = {}) =>
  gameFrom(brawlFile(parts, settings).replace(/lists: \{ (.*) \}/, `lists: { $1, ${rules} }`));
const listsIn = ({ best, equilibrium, challenger, factions, own }) =>
  [best, ...equilibrium, challenger, ...factions, ...own].filter(Boolean);
const optionsOf = (flags) =>
  Object.fromEntries(flags.flatMap((flag, at) => (at % 2 === 0 ? [[flag.slice(2), flags[at + 1]]] : [])));
const usageOf = ({ usage }) => Object.fromEntries(usage.map((each) => [each.name, each]));

describe('a game small enough to try every list', async () => {
  const game = brawl('units: { man: { cost: 2 }, hero: { cost: 3, skill: 3 }, oaf: { cost: 3, skill: -1 } }', {
    budget: 8,
  });
  const every = [0, 1, 2, 3, 4]
    .flatMap((men) => [0, 1, 2].flatMap((heroes) => [0, 1, 2].map((oafs) => [men, heroes, oafs])))
    .filter(([men, heroes, oafs]) => men + heroes + oafs > 0 && 2 * men + 3 * (heroes + oafs) <= 8)
    .map((counts) => counts.flatMap((count, unit) => (count ? `${count} ${['man', 'hero', 'oaf'][unit]}` : [])).join());
  async function bruteForce(options) {
    const played = [];
    for (const a of every) played.push(await study('skirmish', game, { a, tactics: 'rush', seed: 9, ...options }));
    return played.sort((a, b) => b.winRate.value - a.winRate.value)[0].forces.a.force;
  }

  test('has the best that brute force finds', async () => {
    const { best, search } = await meta(game);
    expect(search).toMatchObject({ exhaustive: true, tried: every.length, settled: true });
    expect(best.force).toBe(await bruteForce({ against: 'field', field: 'budget=8', trials: 300 }));
  });

  test('has the best answer that brute force finds, which wins just as stated', async () => {
    const { best, against, budget, equilibrium } = await meta(game, { against: '4 man' });
    expect([against, budget, equilibrium]).toEqual(['4 man', 8, []]);
    expect(best.force).toBe(await bruteForce({ b: '4 man', trials: 1_000 }));
    const pasted = await study('skirmish', game, { a: best.force, b: against, ...optionsOf(best.flags) });
    expect(pasted.winRate).toEqual(best.versus);
  });
});

describe('a unit at half its price, among too many lists to try', async () => {
  const game = brawl(
    `units: { man: { cost: 4 }, twin: { cost: 4 }, hero: { cost: 7, skill: 1 }, bargain: { cost: 3.5, skill: 1 } }
gear:
  plume: { cost: 1, slot: head, add: { looks: 1 } }
  sword: { cost: 4, slot: hand, add: { skill: 1 } }`,
    { budget: 28 },
  );
  const result = await meta(game, { trials: 200, pool: ['7 man', '20 man'] });

  test('is found and named', () => {
    expect([result.search.exhaustive, result.best.force]).toEqual([false, '8 bargain']);
    expect(result.equilibrium).toMatchObject([{ force: '8 bargain', share: 1 }]);
    expect(result.exploitability).toEqual({ value: 0, low: 0, high: 0 });
    const findings = present(result).findings.join(' ');
    expect(findings).toContain('Every competitive list takes bargain.');
    expect(findings).toContain('No competitive list takes any of man, twin, hero, plume, and sword');
  });

  test("the designer's own list is measured, and one over the budget is left out with a warning", () => {
    expect(result.own.map((each) => each.force)).toEqual(['7 man']);
    expect(result.own[0].versus.high).toBeLessThan(0.5);
    expect(result.warnings).toEqual([expect.stringMatching(/`20 man` is left out.*over the budget of 28/)]);
  });
});

describe('rock, paper and scissors', async () => {
  const hit = 'if D6 + (if target.looks == self.skill then 2 else 0) >= 6: kill target';
  const units = `units:
  rock: { cost: 2, looks: 0, skill: 2, factions: stone }
  paper: { cost: 2, looks: 1, skill: 0, factions: pulp }
  scissors: { cost: 2, looks: 2, skill: 1, factions: steel }`;
  const game = brawl(units, { hit, budget: 4 });
  const options = { trials: 400 };
  const result = await meta(game, options);
  const sharesOf = ({ equilibrium }) => Object.fromEntries(equilibrium.map((each) => [each.force, each.share]));
  const third = expect.closeTo(1 / 3, 1);

  test('have a third each, and each counters the next', () => {
    expect(sharesOf(result)).toEqual({ '2 rock': third, '2 paper': third, '2 scissors': third });
    expect(result.factions.map(({ share }) => share)).toEqual([third, third, third]);
    expect(result.exploitability.low).toBeLessThan(0);
    const findings = present(result).findings.join(' ');
    for (const [loser, winner] of [
      ['rock', 'paper'],
      ['paper', 'scissors'],
      ['scissors', 'rock'],
    ])
      expect(findings).toContain(`The counter to "2 ${loser}" is "2 ${winner}"`);
  });

  test('a list that joins the pool again, however it is spelt, changes nothing', async () => {
    const again = await meta(game, { ...options, pool: ['2 rock', 'rock, ROCK', '2 rock'] });
    expect([again.best, again.equilibrium, again.usage]).toEqual([result.best, result.equilibrium, result.usage]);
  });

  test('a unit that is another by a new name shares its place', async () => {
    const twinned = await meta(brawl(`${units}\n  stone: { like: rock }`, { hit, budget: 4 }), options);
    expect(sharesOf(twinned)).toEqual({ '2 rock': third, '2 paper': third, '2 scissors': third });
    expect(twinned.equilibrium.find((each) => each.force === '2 rock').alike).toEqual(['2 stone']);
    expect(usageOf(twinned).stone.share).toBe(usageOf(twinned).rock.share);
  });
});

describe.each([
  [
    'squads, leaders and a cost for each group',
    withLists(
      `units:
  man: { cost: 2, group_cost: 1, group_size: [2, 4], factions: [red, blue] }
  elite: { cost: "3 + self.skill", skill: 1, group_size: [2, 3], factions: red }
  chief: { cost: 3, skill: 2, tags: leader }
gear: { axe: { cost: 1, slot: hand, add: { skill: 2 }, factions: blue } }`,
      'limits: [{ of: leader, least: 1, most: 1 }, { of: axe, most: 1, in: group }]',
      { budget: 24 },
    ),
    {},
  ],
  [
    'no costs',
    withLists('units: { man: {}, hero: { skill: 1 } }', 'limits: [{ of: hero, most: 1, per: 3 }]'),
    { seed: 5 },
  ],
  ['a budget that no list comes to', brawl('units: { man: { cost: 3 } }'), { field: 'bare' }],
  ['a best list that is underspent', brawl('units: { man: { cost: 5 }, hero: { cost: 6, skill: 3 } }'), {}],
])('with %s', (_, game, options) => {
  test('every list is legal, within the budget, and gives the very same result when pasted', async () => {
    const result = await meta(game, { trials: 20, ...options });
    for (const list of listsIn(result)) {
      const parsed = force(game, list.force);
      expect(faultsOfForce(game, parsed), list.force).toEqual([]);
      const pasted = await study('skirmish', game, { a: list.force, against: 'field', ...optionsOf(list.flags) });
      expect(list.points).toBe(game.priced ? costOfForce(game, parsed) : pasted.forces.a.figures);
      expect(list.points).toBeLessThanOrEqual(result.budget);
      expect(pasted.winRate).toEqual(list.win);
    }
    expect(result.equilibrium.reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(1, 9);
  });
});

test("gear that does nothing doesn't see play for being in one of the designer's lists", async () => {
  const game = brawl('units: { man: { cost: 3 } }\ngear: { plume: { cost: 1, add: { looks: 1 } } }', { budget: 7 });
  const result = await meta(game, { trials: 40, pool: 'man, man + plume' });
  expect([result.equilibrium.map((each) => each.force), usageOf(result).plume.share]).toEqual([['2 man'], 0]);
});

test('a list does not look strong for being cheap', async () => {
  // One hero would beat every list of his own cost, but is far outnumbered at the budget.
  const parts = 'units: { man: { cost: 1 }, hero: { cost: 1, skill: 4 } }';
  const game = withLists(parts, 'exclusive: [[man, hero]], limits: [{ of: hero, most: 1 }]', { budget: 8 });
  expect((await meta(game, { trials: 100 })).best.force).toBe('8 man');
});

test.each([1, 2, 4])('among close lists, none that is printed wins more than the best (seed %d)', async (seed) => {
  const ruleset = brawl(`units:
  man: { cost: 3, factions: a }
  twin: { cost: 3.25, factions: b }
  hero: { cost: 4.25, skill: 1, factions: [a, b] }
gear: { sword: { cost: 1, slot: hand, add: { skill: 1 } } }`);
  const result = await meta(ruleset, { trials: 30, seed });
  const lists = listsIn(result);
  expect(result.best.winAtBudget.value).toBe(Math.max(...lists.map(({ winAtBudget }) => winAtBudget.value)));
  const cheap = lists.find(({ points }) => points < result.budget);
  const options = { a: cheap.force, against: 'field', field: 'budget=20', tactics: 'rush', trials: 30, seed };
  expect((await study('skirmish', ruleset, options)).winRate).toEqual(cheap.winAtBudget);
  expect(present(result).exhibits[0].note).toContain('All meet the same lists of the field, of 20 points');
});

test('a precision is that of the stated win rates', async () => {
  const { best } = await meta(brawl('units: { man: { cost: 5 } }'), { trials: undefined, precision: 0.04 });
  for (const { low, high } of [best.win, best.versus]) expect((high - low) / 2).toBeLessThanOrEqual(0.04);
  expect(best.flags).toContain('--precision');
});

const MAN = 'units: { man: { cost: 3 }, chief: { cost: 30, tags: leader } }';
test.each([
  [brawl(MAN), { budget: 2 }, 'A budget of 2 points buys nothing: the least is `man`, at 3 points'],
  [brawl('units: { man: {} }'), { budget: 0 }, 'A budget of 0 figures buys nothing'],
  [withLists(MAN, 'limits: [{ of: leader, least: 1 }]'), {}, /No list of up to 20 points meets.*needs at least 1/],
  [
    withLists(MAN, 'limits: [{ of: leader, least: 2 }, { of: chief, most: 1 }]'),
    { budget: 500 },
    /No list of up to 500 points .*the list rules/,
  ],
  [brawl(MAN), { tactics: 'rush,hold' }, 'the same tactic'],
  [brawl(MAN), { against: 'mann' }, '`man`?'],
  [brawl(MAN), { against: 'man', pool: 'man' }, 'no pool'],
  [brawl(MAN), { budget: 12, field: 'budget=30' }, 'give its size once'],
])('case %# is refused before anything is played', async (game, options, advice) => {
  await expect(meta(game, { trials: 1_000_000, ...options })).rejects.toThrow(advice);
});

const shopOf = (game, budget = usualBudget(game)) => new Shop(game, scenarioOf(game), budget);

test.each(['dbr-kiwi', 'squads', 'warband'])(
  'every list proposed for %s is legal, within the budget, and reads back as itself',
  (name) => {
    const game = bundled(name);
    const shop = shopOf(game);
    for (const faction of shop.factions) {
      const proposals = new Proposals(new Builder(shop, faction, randomFrom(3)), new Map());
      const fresh = proposals.fresh(6);
      expect(fresh).not.toEqual([]);
      for (const { text, points, key } of [...fresh, ...proposals.near(fresh, 20)]) {
        const read = force(game, text);
        expect([faultsOfForce(game, read), pointsOf(game, read), shop.entryOf(read).key]).toEqual([[], points, key]);
        expect(points).toBeLessThanOrEqual(shop.budget);
      }
    }
  },
);

test('every way to split figures into groups is a list', () => {
  const shop = shopOf(brawl('units: { man: { cost: 1, group_size: [2, 3] } }'), 6);
  const sizes = everyList(shop, shop.factions[0]).map((entry) => entry.force.map(([{ count }]) => count).join(''));
  expect(sizes.sort()).toEqual(['2', '22', '222', '23', '3', '33']);
});

test('lists are alike if no rule of play can tell them apart', () => {
  const game = brawl(PARTS);
  const shop = shopOf(game);
  const keyOf = (text) => shop.entryOf(force(game, text)).key;
  expect(keyOf('man, twin + plume')).toBe(keyOf('2 man'));
  expect(new Set(['2 man', '3 man', 'man, man + sword'].map(keyOf)).size).toBe(3);
  const marked = brawl(PARTS, { hit: 'if D6 >= (if target is twin then 4 else 5): kill target' });
  const { equivalence } = shopOf(marked);
  expect(equivalence.keyOf(force(marked, 'man'))).not.toBe(equivalence.keyOf(force(marked, 'twin')));
});

test('the lists that the price model likes best are tried first', () => {
  const shop = shopOf(brawl(PARTS));
  const worth = new Map(Object.entries({ man: 3, twin: 3, plume: 0, sword: 4 }));
  expect(new Proposals(new Builder(shop, shop.factions[0], randomFrom(1)), worth).fresh(1)[0].text).toBe(
    '4 man + sword',
  );
});
