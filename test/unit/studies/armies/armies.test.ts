import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bundledNames } from '../../../../src/library/node/files.ts';
import { present } from '../../../../src/report/catalogue.ts';
import { costOfForce } from '../../../../src/ruleset/forces/cost.ts';
import { faultsOfForce } from '../../../../src/ruleset/forces/legality.ts';
import { scenarioOf } from '../../../../src/ruleset/play/in-play.ts';
import { halfWidth } from '../../../../src/stats/intervals.ts';
import { Armies } from '../../../../src/studies/armies/armies.ts';
import { bandOf } from '../../../../src/studies/armies/budget.ts';
import { atPrintedCosts } from '../../../../src/studies/armies/match.ts';
import { fieldableUnits } from '../../../../src/studies/armies/profiles.ts';
import { withGear } from '../../../../src/studies/field/troops.ts';
import { game } from '../../../support/faults.ts';
import { bundled, engine, force, gameFrom, study } from '../../../support/game.ts';
import { rosterFile } from '../../../support/roster.ts';

const gameOf = (units, lists = '', more = '', hit = 'D6 >= self.need') =>
  game(`stats: { need: 4 }
units: { ${units} }
lists: { budget: 40, ${lists} }
${more}
rules: { hit: "if ${hit}: kill target" }
turn: { phases: [move: 6, melee: hit] }
scenarios: { open: { table: [36, 16], gap: 4 } }`);

const armiesIn = (ruleset) => new Armies(ruleset, scenarioOf(ruleset));
const profileIn = (ruleset, name) => force(ruleset, name)[0][0].profile;
const meetings = (ruleset, ...names) =>
  atPrintedCosts(
    armiesIn(ruleset),
    names.map((name) => profileIn(ruleset, name)),
    bandOf(ruleset),
  );
const sideOf = (variants, side) => variants.map(({ forces }) => forces[side]);
const meanCost = (ruleset, variants, side) =>
  variants.reduce((sum, { forces, weight }) => sum + weight * costOfForce(ruleset, force(ruleset, forces[side])), 0);
const faultsOf = (ruleset, texts) => texts.flatMap((text) => faultsOfForce(ruleset, force(ruleset, text)));

/** Every force that a study sends to be played. */
async function fieldedBy(name, ruleset, options) {
  const sent = new Set();
  const perform = (job) => {
    JSON.stringify(job, (key, value) => (key === 'forces' ? void value.map((text) => sent.add(text)) : value));
    return engine.runner.perform(job);
  };
  const result = await study(name, ruleset, { tactics: 'rush', ...options }, { runner: { ...engine.runner, perform } });
  expect(sent.size).toBeGreaterThan(0);
  return [[...sent], result];
}

const MEN = 'man: { cost: 4 }, elite: { cost: 5, need: 3 }';
const CAPTAIN = `${MEN}, captain: { cost: 8, tags: leader }`;
const ONE_CAPTAIN = 'limits: [{ of: captain, most: 1 }]';
const SQUAD = 'man: { cost: 4, group_size: [4, 6] }, elite: { cost: 5, group_size: 3 }';

describe('an army', () => {
  test.each([
    [
      "fills out a limited unit with its enemy's profile",
      [CAPTAIN, ONE_CAPTAIN],
      'captain',
      'elite',
      '(captain, 6 elite)',
    ],
    [
      'has all that a rate allows',
      [`${MEN}, gun: { cost: 4 }`, 'limits: [{ of: gun, most: 1, per: 4 }]'],
      'gun',
      'man',
      '2 gun, 8 man',
    ],
    [
      'has the figure that is required',
      [CAPTAIN, 'limits: [{ of: leader, least: 1 }]'],
      'man',
      'elite',
      '(captain, 8 man)',
    ],
    [
      'goes without gear past its limit',
      [MEN, 'limits: [{ of: flag, most: 2 }]', 'gear: { flag: { cost: 2 } }'],
      'man + flag',
      'elite',
      '(7 man, 2 man + flag)',
    ],
    [
      'gives each group what it must have',
      [SQUAD, 'limits: [{ of: boss, least: 1, most: 1, in: group }]', 'gear: { boss: { cost: 1 } }'],
      'man',
      'elite',
      '2x (3 man, man + boss)',
    ],
    [
      'keeps clear of what is exclusive',
      [CAPTAIN, `${ONE_CAPTAIN}, exclusive: [[captain, elite]]`],
      'captain',
      'elite',
      '(captain, 8 man)',
    ],
  ])('%s', (_, [units, lists, more], a, b, army) => {
    const ruleset = gameOf(units, lists, more);
    const variants = meetings(ruleset, a, b);
    expect(sideOf(variants, 0)).toContain(army);
    expect(
      faultsOf(
        ruleset,
        variants.flatMap(({ forces }) => forces),
      ),
    ).toEqual([]);
  });

  test('that costs more than the budget meets its own cost in enemies', () => {
    const variants = meetings(gameOf(`${MEN}, dragon: { cost: 81 }`), 'dragon', 'man');
    expect(variants.map(({ forces, weight }) => [...forces, weight])).toEqual([
      ['dragon', '20 man', 0.75],
      ['dragon', '21 man', 0.25],
    ]);
  });

  test('that is kept small by a limit on figures meets an enemy as cheap', () => {
    const ruleset = gameOf(MEN, 'limits: [{ most: 5 }]');
    expect(meetings(ruleset, 'man', 'elite').map(({ forces }) => forces)).toEqual([['5 man', '4 elite']]);
  });

  test("that can't be matched is refused", () => {
    expect(() => meetings(gameOf(MEN, 'limits: [{ most: 1 }]'), 'man', 'elite')).toThrow("can't meet at equal points");
  });

  test('is legal and costs what its enemy does, under random list rules', () => {
    const limit = fc.constantFrom(
      ...['{ of: a, most: 2 }', '{ of: b, most: 1, per: 3 }', '{ of: leader, least: 1, most: 1 }', '{ most: 14 }'],
      ...[
        '{ of: flag, most: 1, in: group }',
        '{ of: flag, least: 1 }',
        '{ of: c, least: 2 }',
        '{ most: 8, in: group }',
      ],
    );
    const size = fc.constantFrom('', ', group_size: [1, 5]', ', group_size: 2', ', group_size: [2, 6]');
    const unit = fc.tuple(fc.integer({ min: 2, max: 7 }), size);
    const names = fc.shuffledSubarray(['a', 'b', 'c', 'chief', 'c + flag'], { minLength: 2, maxLength: 2 });
    const property = fc.property(
      fc.uniqueArray(limit, { maxLength: 3 }),
      fc.tuple(unit, unit, unit),
      names,
      (limits, units, pair) => {
        const roster = units.map(([cost, sized], index) => `${'abc'[index]}: { cost: ${cost}${sized} }`);
        const ruleset = gameOf(
          `${roster}, chief: { cost: 9, tags: leader }`,
          `limits: [${limits}]`,
          'gear: { flag: { cost: 3 } }',
        );
        const variants = meetings(ruleset, ...pair);
        expect(
          faultsOf(
            ruleset,
            variants.flatMap(({ forces }) => forces),
          ),
        ).toEqual([]);
        expect(meanCost(ruleset, variants, 0)).toBeCloseTo(meanCost(ruleset, variants, 1), 6);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test.each(bundledNames('rulesets'))('of every unit of %s is legal', (name) => {
    const ruleset = bundled(name);
    const armies = armiesIn(ruleset);
    const units = fieldableUnits(armies, []);
    const variants = units.flatMap((unit, place) =>
      atPrintedCosts(armies, [unit, units.at(place - 1)], bandOf(ruleset)),
    );
    expect(faultsOf(ruleset, [...new Set(variants.flatMap(({ forces }) => forces))])).toEqual([]);
  });
});

test.each([
  ['matrix', {}],
  ['curve', { show: 'cost', profiles: ['captain', 'man + flag'] }],
  ['loadouts', { unit: 'captain' }],
  ['loadouts', { unit: 'man' }],
  [
    'skirmish',
    { a: '(4 man, captain), 5 man, 3 elite', against: 'field', list: ['(captain, 3 man, man + flag)', '3 elite'] },
  ],
])('%s fields only legal armies, given %j', async (name, options) => {
  const limits = 'limits: [{ of: captain, most: 1 }, { of: flag, most: 1, in: group }]';
  const ruleset = gameOf(`${SQUAD}, captain: { cost: 8, tags: leader }`, limits, 'gear: { flag: { cost: 1 } }');
  const [sent, { warnings }] = await fieldedBy(name, ruleset, { ...options, trials: 24 });
  expect([faultsOf(ruleset, sent), warnings]).toEqual([[], []]);
});

test('one captain who lifts his whole army is cheap, though an army of captains would be dear', async () => {
  const led = 'D6 + (if count side of self with leader > 0 then 2 else 0) >= self.need';
  const ruleset = gameOf('man: { cost: 4 }, captain: { cost: 7, tags: leader }', ONE_CAPTAIN, '', led);
  const { cells } = await study('matrix', ruleset, { tactics: 'rush', trials: 1000 });
  expect(cells.find(({ a }) => a === 'captain').win.low).toBeGreaterThan(0.5);
  const options = { profiles: ['captain'], against: ['man'], show: 'cost', tactics: 'rush', trials: 300 };
  expect((await study('curve', ruleset, options)).curves[0].breakEven.low).toBeGreaterThan(7);
});

test("a limited twin of its enemy breaks even at the enemy's cost", async () => {
  const ruleset = gameOf('man: { cost: 4 }, twin: { cost: 6 }', 'limits: [{ of: twin, most: 3 }]');
  const options = { profiles: ['twin'], against: ['man'], show: 'cost', tactics: 'rush', trials: 1500 };
  const [{ breakEven }] = (await study('curve', ruleset, options)).curves;
  expect(Math.abs(breakEven.value - 4)).toBeLessThan(2 * halfWidth(breakEven));
});

describe('a leader of small groups', () => {
  const units =
    'man: { cost: 4, group_size: [1, 4] }, peasant: { cost: 1 }, sergeant: { cost: 4, need: 6, tags: leader, group_size: 1 }';
  const ruleset = gameOf(units, 'limits: [{ of: sergeant, most: 1, in: group }]');

  test('leads as many groups as the budget buys, and wins as they do in skirmishes', async () => {
    const play = { tactics: 'rush', trials: 3000 };
    const { cells, armies } = await study('matrix', ruleset, { profiles: ['sergeant', 'man'], budget: 32, ...play });
    // Budgets of 24 to 40 buy 6 to 10 figures. Each end has half the share of the sizes between.
    const sizes = [
      ['2x (2 man, sergeant)', 6, 1 / 8],
      ['(2 man, sergeant), (3 man, sergeant)', 7, 1 / 4],
      ['2x (3 man, sergeant)', 8, 1 / 4],
      ['(3 man, sergeant), (4 man, sergeant)', 9, 1 / 4],
      ['2x (4 man, sergeant)', 10, 1 / 8],
    ];
    let expected = 0;
    for (const [a, men, share] of sizes)
      expected += share * (await study('skirmish', ruleset, { a, b: `${men} man`, seed: 7, ...play })).winRate.value;
    expect(Math.abs(cells[0].win.value - expected)).toBeLessThan(2 * halfWidth(cells[0].win));
    expect(armies).toEqual([{ profile: 'sergeant', army: '2x (3 man, sergeant)', points: 32 }]);
  });

  test.each([
    ['matrix', { profiles: ['sergeant', 'man'] }],
    ['curve', { profiles: ['sergeant'], against: ['man'], show: 'cost' }],
  ])('is shown by %s in an army that was played', async (name, options) => {
    const [sent, { armies }] = await fieldedBy(name, ruleset, { ...options, trials: 40 });
    expect(armies).toEqual([{ profile: 'sergeant', army: '2x (4 man, sergeant)', points: 40 }]);
    expect(sent).toContain(armies[0].army);
  });

  test.each(['least: 1, in: group', 'least: 1'])('does not keep an army small where he is required: %s', (limit) => {
    const required = gameOf(units, `limits: [{ of: sergeant, ${limit} }]`);
    expect(meanCost(required, meetings(required, 'man', 'peasant'), 0)).toBeCloseTo(40, 0);
  });
});

describe('gear that is filled out with feeble bearers', () => {
  const gear = 'gear: { gun: { cost: 1, only: porter, set: { need: 2 } } }';
  const ruleset = gameOf(`${MEN}, porter: { cost: 4, need: 7 }`, 'limits: [{ of: gun, most: 1, per: 5 }]', gear);
  const play = { tactics: 'rush', trials: 400 };

  test('is not ranked, and moves no average of the others', async () => {
    const profiles = ['man', 'elite', 'porter', 'porter + gun'];
    const result = await study('matrix', ruleset, { profiles, ...play });
    const win = (a, b) => result.cells.find((cell) => cell.a === a && cell.b === b).win.value;
    const [man, , porter, gun] = result.profiles;
    expect(man.win.value).toBeCloseTo((win('man', 'elite') + win('man', 'porter')) / 2, 12);
    expect(porter.against).toEqual(['man', 'elite']);
    expect([gun.unranked, gun.against, gun.win.value]).toEqual([true, ['porter'], win('porter + gun', 'porter')]);
    expect(result.cells.filter(({ unlike }) => unlike)).toHaveLength(4);
    expect(gun.win.value).toBeGreaterThan(Math.max(...result.profiles.slice(0, 3).map((each) => each.win.value)));
    expect(present(result).findings[0]).toMatch(/^(man|elite) does best/);
  });

  test("moves no other profile's break-even", async () => {
    const curvesAgainst = async (...against) =>
      (await study('curve', ruleset, { profiles: ['man'], against, show: 'cost', ...play, trials: 100 })).curves[0];
    expect((await curvesAgainst('elite', 'porter + gun')).points).toEqual((await curvesAgainst('elite')).points);
  });
});

describe("the designer's own lists", () => {
  const ruleset = gameOf(`${MEN}, ogre: { cost: 12 }`);

  test('each come up, and at equal points on average, however coarse they are', async () => {
    const options = { a: '7 man', against: 'field', list: ['4 ogre'], trials: 300 };
    const [sent, { forces }] = await fieldedBy('skirmish', ruleset, options);
    expect([sent.sort(), forces.b.points]).toEqual([['2 ogre', '3 ogre', '7 man'], 28]);
    const [both] = await fieldedBy('skirmish', ruleset, { ...options, list: ['4 ogre', '10 man'], trials: 40 });
    expect(both).toContain('2 ogre');
  });

  test("are refused by name if one can't be made small enough", async () => {
    const options = { a: 'man', against: 'field', list: ['10 man', '4 ogre'] };
    await expect(study('skirmish', ruleset, options)).rejects.toThrow("Your list `4 ogre` can't be scaled");
  });
});

describe('with no profiles named', () => {
  const namesIn = async (ruleset, options = {}) =>
    (await study('matrix', ruleset, { trials: 1, tactics: 'rush', ...options })).profiles.map(({ profile }) => profile);

  test('a matrix and the curves have every unit', async () => {
    const ruleset = gameFrom(rosterFile(14));
    expect(await namesIn(ruleset)).toHaveLength(14);
    const { curves, against } = await study('curve', ruleset, { show: 'cost', trials: 1, budget: 12 });
    expect([curves.length, against.length]).toEqual([14, 14]);
  });

  test.each(['matrix', 'curve'])('%s refuses a roster that it could cover only in part', async (name) => {
    await expect(study(name, gameFrom(rosterFile(101)), {})).rejects.toThrow('101 profiles, and the limit is 100');
  });

  test('the order of the units does not choose who carries the gear', async () => {
    const gear = 'gear: { pike: { cost: 1 }, plume: { cost: 1, only: elite } }';
    for (const units of [MEN, 'elite: { cost: 5, need: 3 }, man: { cost: 4 }'])
      expect((await namesIn(gameOf(units, '', gear))).sort()).toEqual(['elite', 'elite + plume', 'man', 'man + pike']);
  });

  test('a unit that no army may have is not given a win rate', async () => {
    expect(await namesIn(gameOf(CAPTAIN, 'limits: [{ of: captain, most: 0 }]'))).toEqual(['man', 'elite']);
  });
});

test('a unit that is not played does not move the budget', async () => {
  const budgets = [];
  for (const others of ['', ', a: { cost: 90 }, b: { cost: 90 }, c: { cost: 90 }']) {
    const ruleset = game(`units: { man: { cost: 4 }, elf: { cost: 5 }${others} }
rules: { hit: kill target }
turn: { phases: [move: 6, melee: hit] }`);
    budgets.push((await study('matrix', ruleset, { profiles: ['man', 'elf'], trials: 1 })).budget);
  }
  expect(budgets[1]).toEqual(budgets[0]);
});

test('a dear hero is not called cheap for the cheap followers of his faction', async () => {
  const units =
    'man: { cost: 6, factions: living }, bones: { cost: 3, factions: dead }, wight: { cost: 9, factions: dead }';
  const ruleset = gameOf(units, 'limits: [{ of: wight, most: 1 }]');
  const { profiles, cells } = await study('matrix', ruleset, { tactics: 'rush', trials: 500 });
  expect(cells.find(({ a, b }) => a === 'wight' && b === 'man').win.low).toBeGreaterThan(0.5);
  expect([profiles[2].against, profiles[2].win.high < 0.5]).toEqual([['bones'], true]);
  const { curves } = await study('curve', ruleset, { profiles: ['wight'], show: 'cost', tactics: 'rush', trials: 300 });
  expect(curves[0].breakEven.high).toBeLessThan(9);
});

describe('a transport', () => {
  const UNITS = `${SQUAD}, ogre: { cost: 9, base: 2 }`;
  const carted = (seats, lists = '') =>
    gameOf(`${UNITS}, cart: { cost: 2, group_size: 1, transports: ${seats} }`, lists);
  const armiesOf = (ruleset, enemy) =>
    armiesIn(ruleset)
      .of(profileIn(ruleset, 'cart'), profileIn(ruleset, enemy))
      .map((series) => series.upTo(50).map(([{ text }]) => text));

  test("carries its enemy's profile, in groups that fit, with no cart empty and nobody on foot", () => {
    expect(armiesOf(carted(5), 'man')).toEqual([
      [
        '4 man, cart',
        '5 man, cart',
        '2x (4 man), 2x (cart)',
        '4 man, 5 man, 2x (cart)',
        '2x (5 man), 2x (cart)',
        '3x (4 man), 3x (cart)',
      ],
    ]);
  });

  test('takes as many groups as it has seats for', () => {
    expect(armiesOf(carted(7), 'elite')).toEqual([
      ['3 elite, cart', '2x (3 elite), cart', '3x (3 elite), 2x (cart)', '4x (3 elite), 2x (cart)'],
    ]);
  });

  test("carries each unit that fits in turn, if its enemy can't ride", () => {
    expect(armiesOf(carted(5), 'ogre').map(([first]) => first)).toEqual(['4 man, cart', '3 elite, cart']);
  });

  test('leaves the rest to walk, if it is limited', () => {
    const [armies] = armiesOf(carted(5, 'limits: [{ of: cart, most: 1 }]'), 'elite');
    expect(armies.at(-1)).toBe('4x (3 elite), cart');
  });

  test('never fills out the army of another', () => {
    const ruleset = carted(5, 'limits: [{ of: ogre, most: 1 }]');
    expect(sideOf(meetings(ruleset, 'ogre', 'cart'), 0).join()).not.toContain('cart');
  });
});

test("gear is added without naming its unit's tactic, which the gear's own then overrides", () => {
  const ruleset = gameOf('man: { cost: 4, tactic: hold }', '', 'gear: { ale: { tactic: rush } }');
  const armed = (name) => withGear(ruleset, profileIn(ruleset, name), [ruleset.gear.get('ale')]);
  expect(armed('man')).toMatchObject({ name: 'man + ale', tactic: 'rush' });
  expect(armed('man + tactic=kite')).toMatchObject({ name: 'man + ale + tactic=kite', tactic: 'kite' });
});
