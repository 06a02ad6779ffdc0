import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { refuse, sourceOf } from '../../../src/base/problems.ts';
import { gameOf, playAsMade, playOrders } from '../../../src/engine/batches.ts';
import { postsFor, roomOf } from '../../../src/engine/deployment.ts';
import { ForceReader } from '../../../src/engine/force-reader.ts';
import { packReply, unpackReply } from '../../../src/engine/packing.ts';
import { addInto, emptyTally } from '../../../src/engine/tally.ts';
import { parseForce } from '../../../src/ruleset/forces/parse.ts';
import { scenarioOf } from '../../../src/ruleset/play/in-play.ts';
import { boardFor, expectRate, game, matchUp, only, tallyOf } from '../../support/arena.ts';
import { bundled, engine, study } from '../../support/game.ts';

const ruleset = bundled('javukchari');
const FORCES = ['5 dwarf + shield, 3 elf + long-bow', '7 orc, 2 man + sling'];
const match = matchUp(ruleset, ...FORCES);
const TRIALS = 200;
const whole = boardFor(ruleset).play(match, 5, 0, TRIALS);

describe('a tally', () => {
  it('accounts for every battle and every figure', () => {
    expect(whole.a + whole.b + whole.bothDead + whole.undecided).toBe(TRIALS);
    expect(whole.rounds.reduce((sum, count) => sum + count)).toBe(TRIALS);
    for (const [side, { survivors, dead, fled }] of whole.sides.entries())
      expect(survivors.reduce((sum, count, left) => sum + count * left, dead + fled)).toBe(TRIALS * [8, 9][side]);
  });

  it('is the sum of its batches, whatever their size and order', () => {
    const board = boardFor(ruleset);
    const batches = [
      [137, 63],
      [0, 1],
      [8, 129],
      [1, 7],
    ].map(([first, count]) => board.play(match, 5, first, count));
    expect(batches.reduce(addInto, emptyTally())).toEqual(whole);
  });

  it('is the same when the work is cut into jobs', async () => {
    const total = emptyTally();
    const order = { forces: FORCES, tactics: match.tactics, firstTrial: 0, trials: TRIALS, figures: 3000 };
    await playOrders(engine, '', gameOf(ruleset, scenarioOf(ruleset)), 5, [
      { ...order, receive: (part) => addInto(total, part) },
    ]);
    expect(total).toEqual(whole);
  });

  it('is what its battles come to when they are replayed one by one', () => {
    const board = boardFor(ruleset);
    const events = Array.from({ length: TRIALS }, (_, trial) => board.record(match, 5, TRIALS - 1 - trial)).flat();
    for (const verdict of ['a', 'b', 'undecided'])
      expect(only(events, 'end', { verdict })).toHaveLength(whole[verdict]);
    expect(whole.rounds.map((_, round) => only(only(events, 'end'), 'end', { round }).length)).toEqual(whole.rounds);
    expect(only(events, 'remove')).toHaveLength(whole.sides[0].dead + whole.sides[1].dead);
  });

  it('is the same on a much-used board', () => {
    const board = boardFor(ruleset);
    for (const unit of ruleset.units.keys())
      for (const gear of ruleset.gear.keys())
        board.play(matchUp(ruleset, `14 ${unit} + ${gear}`, `3 orc + ${gear}, 9 elf + sling`, 'mass,rush'), 1, 0, 3);
    expect(board.play(match, 5, 0, TRIALS)).toEqual(whole);
  });

  it.each([false, true])('crosses between threads unchanged, with blocks: %s', (inBlocks) => {
    const result = [whole, boardFor(ruleset).play(match, 5, 0, 3, inBlocks)].map((tally) => structuredClone(tally));
    Object.assign(result[1].sides[1], { fled: 1, score: -250, scoreSquares: 2 ** 52 });
    const packed = packReply({ kind: 'skirmishes', runs: [{}, { inBlocks }] }, { result });
    expect(unpackReply(structuredClone(packed))).toEqual({ result });
  });

  it('changes with the seed', () => {
    expect(boardFor(ruleset).play(match, 6, 0, TRIALS)).not.toEqual(whole);
  });

  it('owes nothing to the order in which a force is typed', () => {
    const retyped = matchUp(ruleset, '3 elf + long-bow, 5 dwarf + shield', '2 man + sling, 7 orc');
    expect(boardFor(ruleset).play(retyped, 5, 0, TRIALS)).toEqual(whole);
  });

  it('favours neither side', () => {
    const { a, b } = tallyOf(ruleset, FORCES[0], FORCES[0], 'stand', 6000);
    expectRate(a, a + b, 1 / 2);
  });
});

describe('jobs', () => {
  const played = gameOf(ruleset, scenarioOf(ruleset));
  const order = { forces: FORCES, tactics: match.tactics, figures: 300 };

  it('shrink so that a short stage is shared among the workers, and the tally stays the same', async () => {
    const [total, sizes] = [emptyTally(), []];
    const perform = (job) => sizes.push(job.runs[0].trials) && engine.runner.perform(job);
    const receive = (part) => addInto(total, part);
    await playOrders({ runner: { width: 4, perform } }, '', played, 5, [
      { ...order, firstTrial: 0, trials: TRIALS, receive },
    ]);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(TRIALS / 4);
    expect(total).toEqual(whole);
  });

  it('start before the last order is made', async () => {
    const [total, madeBefore] = [emptyTally(), []];
    let made = 0;
    const receive = (part) => madeBefore.push(made) && addInto(total, part);
    const make = (index) => ++made && [{ ...order, firstTrial: 2 * index, trials: 2, receive }];
    await playAsMade(engine, '', played, 5, { count: TRIALS / 2, trials: 2, make });
    expect(madeBefore[0]).toBeLessThan(TRIALS / 2);
    expect(total).toEqual(whole);
  });

  it("of a duel don't wait at the points where its progress is noted, and number every duel once", async () => {
    const [batches, startedBefore] = [[], []];
    const perform = async (job) => {
      batches.push([job.batch, job.duels]);
      const reply = await engine.runner.perform(job);
      startedBefore.push(batches.length);
      return reply;
    };
    const options = { a: 'man', b: 'orc', trials: 1000 };
    const { convergence } = await study('duel', ruleset, options, { runner: { width: 2, perform } });
    expect(startedBefore[0]).toBe(4);
    expect(batches.flat()).toEqual([0, 100, 100, 100, 200, 200, 400, 400, 800, 200]);
    expect(convergence.map(({ trials }) => trials)).toEqual([100, 200, 400, 800, 1000]);
    expect(convergence[2].a).toEqual((await study('duel', ruleset, { ...options, trials: 400 })).a);
  });

  it.each([1, 50])('give a fault in making the orders before one in play, with %i workers', async (width) => {
    const runner = { width, perform: async () => ({ problems: [{ message: 'in play' }] }) };
    const make = (index) => (index < 999 ? [{ ...order, firstTrial: index, trials: 1 }] : refuse('in making'));
    await expect(playAsMade({ runner }, '', played, 5, { count: 1000, trials: 1, make })).rejects.toThrow('in making');
  });
});

it('a force that is read entry by entry is the one that its whole text gives', () => {
  const reader = new ForceReader(ruleset);
  const texts = [
    '3 elf, 2 man + sling',
    '2 man + sling, 3 elf, 3 elf',
    '2x (3 elf, 2 man + sling), orc, (man, 2 orc) + shield, 3 elf',
    '3 "elf", man + aim=2, 2x (dwarf)',
  ];
  for (const text of [...texts, ...texts])
    expect(reader.read(text)).toEqual(parseForce(ruleset, sourceOf('force', text)));
});

describe("Javukchari's win rates agree with the baseline script's", () => {
  const cases = JSON.parse(readFileSync(new URL('../cases/javukchari.json', import.meta.url), 'utf8'))
    .filter(({ args }) => args[0] === 'skirmish' && args.includes('benchmark'))
    .map(({ args, expect: expected }) => [args[2], args[3], expected['a.value']]);

  it.each(cases)('%s against %s', (a, b, rate) => {
    expectRate(boardFor(ruleset, 'benchmark').play(matchUp(ruleset, a, b), 1, 0, 15_000).a, 15_000, rate);
  });
});

it('a fight that nobody can win is a draw', async () => {
  const [a, b] = ['man + save=9', 'orc + save=9'];
  expect(tallyOf(ruleset, `3 ${a}`, `3 ${b}`, 'rush', 20).undecided).toBe(20);
  expect(tallyOf(ruleset, 'man', 'orc', 'hold', 20).undecided).toBe(20);
  for (const effort of [{}, { trials: 100 }])
    expect((await study('duel', ruleset, { a, b, tactics: 'rush', ...effort })).draw.value).toBe(1);
});

describe.each([
  ['bases', { table: [8, 14] }],
  ['points', { table: [8, 14], base: 0 }],
  ['wide ranks', { table: [8, 14], deploy: { files: 3, spacing: 2, rank_spacing: 3 } }],
  ['a grid', { table: [7, 13], grid: true }],
  ['a loose grid', { table: [6, 14], grid: true, deploy: { spacing: 2 } }],
  ['a table narrower than a base', { table: [0.5, 14] }],
])('deployment with %s', (_, scenario) => {
  const laidOut = (changes = {}) => scenarioOf(game({ scenario: { ...scenario, ...changes }, phases: [{ move: 1 }] }));

  it('fits any number up to its room on the table, clear of each other', () => {
    const tight = laidOut();
    const least = (tight.grid ? 1 : tight.base) - 1e-9;
    for (let count = 1; count <= roomOf(tight); count++) {
      const posts = postsFor(tight, count);
      const margins = posts.flatMap(([x, y]) => [x, y, tight.table[0] - x]);
      const gaps = posts.flatMap(([x, y], index) => posts.slice(0, index).map(([u, v]) => Math.hypot(x - u, y - v)));
      expect(Math.min(...gaps, ...margins.map((margin) => 2 * margin))).toBeGreaterThanOrEqual(least);
    }
    expect(() => postsFor(tight, roomOf(tight) + 1)).toThrow("don't fit");
  });

  it.each([40, 123, 500])('refuses %i figures, with advice that works', (count) => {
    const refusal = () => {
      try {
        return postsFor(laidOut(), count);
      } catch (error) {
        return error.message;
      }
    };
    const [, table] = /--set "scenarios\.test\.table=(.*)"/.exec(refusal());
    expect(postsFor(laidOut({ table: JSON.parse(table) }), count)).toHaveLength(count);
  });
});
