import { describe, expect, test } from 'vitest';
import { present } from '../../../../src/report/catalogue.ts';
import { Equivalence } from '../../../../src/studies/meta/equivalence.ts';
import { force, study } from '../../../support/game.ts';
import { counting, FEW, MANY, WALKOVER } from './games.ts';

const SCENARIOS = { many: MANY, few: FEW, raid: WALKOVER };
const game = counting(SCENARIOS);
const matrix = (options, rules = game) => study('matrix', rules, { trials: 40, ...options });
const EVENT = { entrants: ['Cheap: 20 cheap', 'Dear: 16 dear'], trials: 20, events: 100 };

describe('several scenarios', () => {
  test.each([
    ['many, few', 0.5, 'many, few'],
    [['MANY=3', 'few'], 0.75, 'many=3, few=1'],
    ['many = 20%, few = 80%,', 0.2, 'many=20, few=80'],
    ['many, raid', 0.75, 'many, raid'],
    ['many=0, few', 0, 'few'],
  ])('are played in their shares: %s', async (scenario, rate, text) => {
    const result = await matrix({ scenario });
    expect([result.cells[0].win.value, result.scenario]).toEqual([rate, text]);
    expect((await matrix({ scenario: text })).cells).toEqual(result.cells);
  });

  test.each([
    ['many, fwe', 'Did you mean `few`?'],
    ['many, many', 'write `many=2`'],
    ['many=lots', 'Say how often'],
    ['many=-1, few', 'Say how often'],
    ['many=50%, few', 'every scenario a percentage'],
    ['many=0', 'a weight above 0'],
  ])('are refused as %s', (scenario, message) => expect(matrix({ scenario })).rejects.toThrow(message));

  test('are refused by a study of two named sides', () =>
    expect(study('skirmish', game, { a: 'cheap', b: 'dear', scenario: 'many, few' })).rejects.toThrow(
      'plays one scenario',
    ));

  test('may have a comma in a name', async () => {
    const odd = counting({ '"hold, then run"': MANY, few: FEW });
    expect((await matrix({ scenario: 'hold, then run' }, odd)).cells[0].win.value).toBe(1);
    const { scenario } = await matrix({ scenario: ['hold, then run=3', 'few'] }, odd);
    expect((await matrix({ scenario }, odd)).cells[0].win.value).toBe(0.75);
  });
});

describe("the rule file's mix", () => {
  const tournaments = '{ cup: { rounds: 4 }, own: { scenario: few } }';
  const mixed = counting(SCENARIOS, { scenario_mix: '{ many: 3, few: 1 }', tournaments });

  test('is played by a search and a tournament, but not by a matrix', async () => {
    expect((await study('meta', mixed, { against: '4 dear', budget: 20, trials: 8 })).scenario).toBe('many=3, few=1');
    expect((await matrix({}, mixed)).scenario).toBe('many');
    expect((await study('tournament', mixed, { ...EVENT, tournament: 'own' })).scenario).toBe('few');
  });

  test('gives each scenario its share of the rounds of every event', async () => {
    const result = await study('tournament', mixed, EVENT);
    const [{ name, strength, points, places }] = result.entrants;
    expect([name, strength.value, points.value, places[0].value]).toEqual(['Cheap', 0.75, 3, 1]);
    expect(present(result).method).toContain('Scenarios: many (75%) and few (25%).');
  });

  test.each([
    ['[many, fwe]', 'Did you mean `few`?'],
    ['[many, many]', 'given twice'],
    ['{ many: often }', 'Say how often'],
    ['{ many: 50%, few: 1 }', 'every scenario a percentage'],
    ['[]', 'at least one scenario'],
  ])('is refused as %s', (written, message) =>
    expect(() => counting(SCENARIOS, { scenario_mix: written })).toThrow(message),
  );
});

test("a tournament's time limit takes the place of a rolled length, even if it is the longest", async () => {
  const tournaments = '{ timed: { rounds: 1, points: score, time_limit: 3 }, open: { rounds: 1, points: score } }';
  const rolled = counting({ patrol: 'rounds: D3, score_each_round: 1' }, { tournaments });
  const [timed, open] = await Promise.all(
    ['timed', 'open'].map((tournament) =>
      study('tournament', rolled, { ...EVENT, tournament, trials: 200, events: 1000 }),
    ),
  );
  expect([timed.entrants[0].points.value, timed.missions]).toEqual([3, undefined]);
  expect(open.entrants[0].points.value).toBeCloseTo(2, 0.5);
  expect(present(open).method).toContain('Rolled once a battle: the length (1 to 3 rounds).');
});

test('a search tells apart whatever a mission does', () => {
  const kinds = (key, scenario = 'score: 1') => {
    const rules = counting(
      { one: 'score: 1', other: scenario },
      {
        stats: '{ luck: 1 }',
        units: `{ cheap: { cost: 4 }, odd: { cost: 5, ${key} }, late: { cost: 4, arrives: { rule: D6 <= self.luck } } }`,
      },
    );
    const equivalence = new Equivalence(rules, [...rules.scenarios.values()]);
    return new Set(['cheap', 'odd'].map((name) => equivalence.keyOf(force(rules, name)))).size;
  };
  expect(kinds('note: alike')).toBe(1);
  for (const key of [
    'base: 2',
    'files: 2',
    'arrives: { at: flank }',
    'scouts: 3',
    'transports: 5',
    'holds: false',
    'luck: 2',
  ])
    expect([key, kinds(key)]).toEqual([key, 2]);
  expect(kinds('note: dearer', 'score: target.points_lost')).toBe(2);
});
