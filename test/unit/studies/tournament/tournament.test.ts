import { describe, expect, test } from 'vitest';
import { findDocument } from '../../../../src/library/node/files.ts';
import { renderText } from '../../../../src/report/formats/terminal.ts';
import { halfWidth } from '../../../../src/stats/intervals.ts';
import { prepareExperiment } from '../../../../src/studies/experiment/file.ts';
import { boardFor, matchUp } from '../../../support/arena.ts';
import { built, command, folderWith, workIn } from '../../../support/command.ts';
import { file } from '../../../support/faults.ts';
import { bundled, engine, findRuleFile, gameFrom, study } from '../../../support/game.ts';
import { chancesOf, shootOut, upTo } from './events.ts';

const SKILLS = { dud: 0, poor: 1, fair: 3, ace: 5 };
const cupOf = (format, ...set) => gameFrom(shootOut(`{ cup: { ${format} } }`), ...set);
const play = (format, entrants, options = {}) => study('tournament', cupOf(format), { entrants, ...options });
const named = ({ entrants }, name) => entrants.find((entrant) => entrant.name === name);
const covers = ({ low, high }, truth) => low <= truth + 1e-9 && truth <= high + 1e-9;

/** Within about four standard errors, of an interval that is narrow enough to mean something. */
function expectNear(estimate, truth, widest = 0.03) {
  expect(halfWidth(estimate)).toBeLessThan(widest);
  expect(Math.abs(estimate.value - truth)).toBeLessThanOrEqual(2 * halfWidth(estimate) + 1e-9);
}

const ordersOf = (items) =>
  items.length === 0
    ? [[]]
    : items.flatMap((item) => ordersOf(items.filter((other) => other !== item)).map((rest) => [item, ...rest]));

/** The chance of each place for each player, over every lot and every result. It is for two rounds of three or four. */
function enumerated(units, [win, draw, loss], bye) {
  const players = upTo(units.length);
  const lots = ordersOf(players);
  const places = players.map(() => players.map(() => 0));
  const ranked = (lot, points) => lot.toSorted((a, b) => points[b] - points[a]);
  function after(pairs, points, p, next) {
    if (pairs.length === 0) return next(points, p);
    const [[a, b], ...rest] = pairs;
    for (const [result, chance] of chancesOf(SKILLS[units[a]], SKILLS[units[b]]).entries()) {
      const [ours, theirs] = [[win, draw, loss][result], [loss, draw, win][result]];
      after(rest, points.with(a, points[a] + ours).with(b, points[b] + theirs), p * chance, next);
    }
  }
  function round(order, points, p, next) {
    const pairs = upTo(Math.floor(order.length / 2)).map((index) => order.slice(2 * index, 2 * index + 2));
    after(pairs, order.length === 3 ? points.with(order[2], points[order[2]] + bye) : points, p, next);
  }
  function finish(points, p) {
    for (const player of players) {
      const [above, level] = [1, 0].map(
        (sign) => points.filter((own) => Math.sign(own - points[player]) === sign).length,
      );
      for (const place of upTo(level)) places[player][above + place] += p / level;
    }
  }
  for (const first of lots) {
    round(first, Array(units.length).fill(0), 1 / lots.length ** 2, (points, p) => {
      for (const lot of lots) {
        const order = ranked(lot, points);
        const rested = order.findLast((player) => player !== first[2]);
        const rematch = first[first.indexOf(order[0]) ^ 1] === order[1];
        const even = rematch ? [order[0], order[2], order[1], order[3]] : order;
        round(units.length === 3 ? [...order.filter((player) => player !== rested), rested] : even, points, p, finish);
      }
    });
  }
  return places;
}

const TWO_ROUNDS = 'rounds: 2, points: { win: 3, draw: 1, loss: 0 }, bye: 2';

test.each([[['ace', 'fair', 'poor']], [['ace', 'fair', 'poor', 'dud']]])(
  'two rounds of Swiss among %j give the places that listing every event does',
  async (units) => {
    const result = await play(TWO_ROUNDS, units, { trials: 4000, events: 8000 });
    for (const [player, places] of enumerated(units, [3, 1, 0], 2).entries()) {
      const entrant = named(result, units[player]);
      expect(entrant.percentile.value).toBeCloseTo((units.length - entrant.place.value) / (units.length - 1), 9);
      for (const [place, truth] of places.entries()) expectNear(entrant.places[place], truth);
      expectNear(
        entrant.place,
        places.reduce((sum, p, place) => sum + p * (place + 1), 0),
        0.05,
      );
    }
    expect(result.strongest).toEqual({ entrants: ['ace'], rivals: [], first: named(result, 'ace').places[0] });
  },
);

test('a round robin gives the points, strength and draws that arithmetic does', async () => {
  const format = 'pairing: round-robin, points: score, bonuses: { rout: { points: 100, for: rout } }';
  const result = await play(format, ['Peacock: fair + looks=4', 'poor', 'dud'], { trials: 4000, events: 5000 });
  const [first, second] = [chancesOf(3, 1), chancesOf(3, 0)];
  const [wins, draws, losses] = first.map((chance, index) => chance + second[index]);
  const { points, strength, byes } = named(result, 'Peacock');
  expectNear(points, 110 * wins + 4 * (draws + losses), 5);
  expectNear(strength, (wins + draws / 2) / 2);
  expectNear(result.draws, (draws + chancesOf(1, 0)[1]) / 3);
  expect(byes.value).toBe(1);
});

test('a win on score is no rout, and a time limit replaces the scenario’s', async () => {
  const format = 'rounds: 1, bonuses: { rout: { points: 100, for: rout } }';
  const entrants = ['Peacock: dud + looks=4', 'dud'];
  const scored = await study('tournament', cupOf(format, 'scenarios.scored.at_limit=score'), { entrants, trials: 25 });
  expect(named(scored, 'Peacock').points.value).toBe(1);
  expectNear((await play('time_limit: 3', ['poor', 'dud'], { trials: 4000, events: 8000 })).draws, (5 / 6) ** 3);
});

test('95% intervals cover the truth, when most of the luck is in the battles', async () => {
  const units = ['ace', 'fair', 'poor'];
  const [truths, ruleset] = [enumerated(units, [3, 1, 0], 2), cupOf(TWO_ROUNDS)];
  const checks = [];
  for (const seed of upTo(60)) {
    const result = await study('tournament', ruleset, { entrants: units, trials: 100, events: 500, seed });
    for (const [player, unit] of units.entries())
      checks.push(...named(result, unit).places.map((chance, place) => covers(chance, truths[player][place])));
  }
  const coverage = checks.filter(Boolean).length / checks.length;
  expect(coverage).toBeGreaterThan(0.93);
  expect(coverage).toBeLessThan(0.99);
});

test('a pair that meets again fights a fresh battle, however few there are', async () => {
  // With one battle used for both games, the two would never be level.
  const { wonByLot } = await play('rounds: 2, pairing: round-robin', ['ace', 'ace + looks=1'], { trials: 25 });
  const [win, draw] = chancesOf(5, 5);
  expectNear(wonByLot, 2 * win * win + draw * draw, 0.25);
});

describe('fairness', () => {
  const ENTRANTS = ['A: fair', 'B: poor; fair', 'C: fair', 'D: fair; poor', 'E: ace'];

  test('identical entrants have the very same chances', async () => {
    const result = await play('rounds: 3', ENTRANTS, { trials: 50 });
    expect(named(result, 'A').places).toEqual(named(result, 'C').places);
    expect(named(result, 'B').places).toEqual(named(result, 'D').places);
    const all = await play('rounds: 3', Array(5).fill('fair'), { trials: 50 });
    for (const { places, byes } of all.entrants) {
      for (const { value } of places) expect(value).toBeCloseTo(1 / 5, 12);
      expect(byes.value).toBeCloseTo(3 / 5, 12);
    }
    expect(renderText(all)).toContain('none is the strongest');
  });

  test('but not if the first round treats them differently', async () => {
    const entrants = ['A: fair; date=1', 'ace; date=2', 'C: fair; date=8', 'dud; date=9'];
    const result = await play('rounds: 1, first_round: closest-date', entrants, { trials: 2000, events: 5000 });
    const pointsOf = ([win, draw]) => win + draw / 2;
    expectNear(named(result, 'A').points, pointsOf(chancesOf(3, 5)), 0.04);
    expectNear(named(result, 'C').points, pointsOf(chancesOf(3, 0)), 0.04);
  });

  test('the order of entry changes nothing', async () => {
    const forwards = await play('rounds: 3', ENTRANTS, { trials: 50 });
    expect(await play('rounds: 3', ENTRANTS.toReversed(), { trials: 50 })).toEqual(forwards);
  });

  test('the same seed gives the same bytes on any number of workers, and after other work', async () => {
    const folder = folderWith({ 'game.yaml': shootOut() });
    const flags = ['--trials', '2000', '--events', '500', '--json'];
    const args = ['tournament', `${folder}/game.yaml`, 'swiss', ...ENTRANTS];
    await command(...args, '--trials', '70');
    const [here, there] = [await command(...args, ...flags), await built([...args, ...flags, '--workers', '2'])];
    expect(there.stdout).toBe(here.stdout);
    expect(JSON.parse(here.stdout).entrants).toHaveLength(5);
  });
});

test('a choice of lists finds the better, and gains nothing from luck between two as good', async () => {
  const wise = named(await play('', ['Two: dud; ace', 'fair'], { trials: 100 }), 'Two');
  expect(wise.lists[1].share.value).toBeGreaterThan(0.95);
  const [ruleset, entrants] = [cupOf(''), ['Two: ace + looks=1; ace + looks=2', 'ace']];
  let sum = 0;
  for (const seed of upTo(20))
    sum += named(await study('tournament', ruleset, { entrants, trials: 25, events: 25, seed }), 'Two').strength.value;
  // Choosing on the season's one battle would win nearly three in four.
  expect(Math.abs(sum / 20 - 0.5)).toBeLessThan(4 * (0.5 / Math.sqrt(500)));
});

test('two lists as strong as each other are too close to call', async () => {
  const result = await play('', ['ace', 'Twin: ace + looks=1', 'poor', 'dud'], { trials: 200, events: 1000 });
  expect([...result.strongest.entrants, ...result.strongest.rivals].sort()).toEqual(['Twin', 'ace']);
  expect(renderText(result)).toContain('too close to call');
});

test('a precision is met for first place', async () => {
  const { entrants } = await play('', ['fair', 'poor'], { precision: '2.5%' });
  expectNear(entrants[0].places[0], chancesOf(3, 1)[0] + chancesOf(3, 1)[1] / 2, 0.025);
});

test('a change of scoring is measured on the same battles, and one of a unit on its own', async () => {
  workIn({ 'game.yaml': shootOut(`{ cup: { ${TWO_ROUNDS} } }`) });
  const units = ['ace', 'fair', 'poor'];
  const variants = ['tournaments.cup.bye=3', 'units.fair.skill=1'].flatMap((change) => ['--variant', change]);
  const flags = ['--trials', '1000', '--events', '10000', '--measure', 'first of fair', '--json'];
  const { stdout } = await command('compare', 'tournament', 'game.yaml', 'cup', ...units, ...variants, ...flags);
  const [, bye, skill] = JSON.parse(stdout).variants.map(({ measures }) => measures[0]);
  const firstOf = (field, worth) => enumerated(field, [3, 1, 0], worth)[1][0];
  expectNear(bye.change, firstOf(units, 3) - firstOf(units, 2), halfWidth(bye.estimate) / 1.5);
  expectNear(skill.change, firstOf(['ace', 'poor', 'poor'], 2) - firstOf(units, 2), 0.04);
  expect(skill.real).toBe(true);
});

test('the endings of battles are those that a tally counts', () => {
  const ruleset = gameFrom(shootOut());
  const [board, match] = [boardFor(ruleset), matchUp(ruleset, 'fair + looks=2', '2 poor', 'auto')];
  const [endings, tally] = [board.endings(match, 3, 40, 200), board.play(match, 3, 40, 200)];
  const won = (side) => endings.filter(({ winner }) => winner === side).length;
  const scored = (side) => endings.reduce((sum, { scores }) => sum + scores[side], 0);
  expect([won(0), won(1), scored(0), scored(1)]).toEqual([tally.a, tally.b, ...tally.sides.map(({ score }) => score)]);
  expect(tally.b).toBeGreaterThan(0);
});

test('the bundled events have legal armies of 450 points, and games that run out of time', async () => {
  const run = prepareExperiment(findDocument('experiments', 'dbr-kiwi-tournament'), findRuleFile, {
    set: [],
    trials: 1,
  });
  const { warnings, studies } = await run(engine);
  const events = studies.map(({ result }) => result).filter((result) => result.study === 'tournament');
  expect(warnings).toEqual([]);
  expect(events.map(({ tournament }) => tournament.name)).toEqual(expect.arrayContaining(['nicon', 'push-of-pike']));
  expect([...bundled('dbr-kiwi').tournaments.keys()]).toEqual(['nicon', 'push-of-pike']);
  for (const { entrants, draws } of events) {
    expect(new Set(entrants.flatMap(({ lists }) => lists.map(({ points }) => points)))).toEqual(new Set([450]));
    expect(draws.value).toBeGreaterThan(0.1);
  }
});

test.each([
  [true, 1],
  [false, 0.5],
])(
  'with `roles_known: %s`, one who has a list for each role beats one who has neither %d of the time',
  async (known, wins) => {
    const ruleset = gameFrom(
      file(`units: { raider: {}, guard: {}, dud: {} }
rules: { shot: "if (self is raider and self is attacker) or (self is guard and self is defender): kill target" }
turn: { phases: [shoot: { rule: shot, range: 99 }] }
scenarios: { raid: { rounds: 1, sides: { attacker: {}, defender: {} } } }
tournaments: { cup: { rounds: 1, roles_known: ${known} } }`),
    );
    const entrants = ['dud', 'Both: raider; guard'];
    const both = named(await study('tournament', ruleset, { entrants, trials: 50, events: 4000 }), 'Both');
    // The rest of its games are drawn, and count half.
    expect(both.strength.value).toBeCloseTo((1 + wins) / 2, 9);
    expectNear(both.places[0], (1 + wins) / 2, 0.06);
  },
);
