import { expect, it } from 'vitest';
import { sumsOf } from '../../../src/engine/folds.ts';
import { addInto, emptyTally, swappedTally } from '../../../src/engine/tally.ts';
import { halfWidth } from '../../../src/stats/intervals.ts';
import { noiseOf } from '../../../src/stats/noise.ts';
import { ratesOf, winRateOf } from '../../../src/studies/verdicts.ts';
import { boardFor, matchUp } from '../../support/arena.ts';
import { bundled, study } from '../../support/game.ts';
import { GAMES } from '../conformance-games.ts';

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** Each measure's sum, in standard errors. One that never moved has none. */
function straysOf({ luck }) {
  const folds = luck.map(sumsOf);
  return folds[0].products.flatMap((_, at) => {
    const squares = sum(folds.map(({ products }) => products[at][at]));
    return squares > 0 ? sum(folds.flatMap(({ sums }) => sums.map((each) => each[at]))) / Math.sqrt(squares) : [];
  });
}

it.each(Object.keys(GAMES))('measures luck in %s with a mean of 0, and changes no battle', (name) => {
  const [{ a, b, set = [], scenario = undefined }] = GAMES[name].battles;
  const ruleset = bundled(name, ...set);
  const [board, match] = [boardFor(ruleset, scenario), matchUp(ruleset, a, b, 'auto')];
  const strays = straysOf(board.play({ ...match, withLuck: true }, 1, 0, 400));
  expect(strays.length).toBeGreaterThan(0);
  expect(Math.max(...strays.map(Math.abs))).toBeLessThan(4);
  const { luck, ...tally } = board.play({ ...match, withLuck: true }, 1, 0, 20);
  expect(tally).toEqual(board.play(match, 1, 0, 20));
  const parts = [0, 1, 7].map((first, at) => board.play({ ...match, withLuck: true }, 1, first, [1, 6, 13][at]));
  expect(parts.reduceRight((all, part) => addInto(all, part), emptyTally()).luck).toEqual(luck);
});

const javukchari = bundled('javukchari');
const men = matchUp(javukchari, '14 man', '10 orc + shield', 'auto');

it('agrees with a plain count of far more battles, and needs under a third as many', () => {
  const board = boardFor(javukchari);
  const plain = winRateOf(board.play(men, 2, 0, 40_000));
  const tally = board.play({ ...men, withLuck: true }, 1, 0, 4_000, true);
  const [steady, { a, b, draw }] = [winRateOf(tally), ratesOf(tally)];
  expect(Math.abs(steady.value - plain.value)).toBeLessThan(1.5 * Math.hypot(halfWidth(steady), halfWidth(plain)));
  expect(halfWidth(steady) ** 2 * 4_000).toBeLessThan((halfWidth(plain) ** 2 * 40_000) / 3);
  expect(a.value + b.value + draw.value).toBeCloseTo(1, 12);
  // The blocks, by which two results are compared, are as steady as the whole.
  expect((1.96 * Math.hypot(...noiseOf(steady).blocks)) / halfWidth(steady)).toBeCloseTo(1, 0.3);
  const other = winRateOf(swappedTally(tally));
  expect([other.value, other.low]).toEqual([expect.closeTo(1 - steady.value, 9), expect.closeTo(1 - steady.high, 9)]);
});

it('gains as much when half of the battles are played from the other side', () => {
  const board = boardFor(javukchari);
  const [ours, more] = [0, 2_000].map((first) => board.play({ ...men, withLuck: true }, 1, first, 2_000));
  const theirs = swappedTally(board.play({ ...men, forces: men.forces.toReversed(), withLuck: true }, 1, 2_000, 2_000));
  const [mixed, alike] = [theirs, more].map((half) => winRateOf(addInto(addInto(emptyTally(), ours), half)));
  expect(halfWidth(mixed) / halfWidth(alike)).toBeLessThan(1.1);
});

it('stops sooner for the same precision', async () => {
  const { trials, a } = await study('skirmish', javukchari, { a: '14 man', b: '10 orc + shield', precision: 0.01 });
  expect(halfWidth(a)).toBeLessThanOrEqual(0.01);
  // A plain count needs 1.96² × 0.45 × 0.55 / 0.01², or 9,500.
  expect(trials).toBeLessThan(9_500 / 2.5);
});
