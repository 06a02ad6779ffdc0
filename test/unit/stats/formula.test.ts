/** The search for a formula, on battles that are drawn from a known one. */
import { describe, expect, test } from 'vitest';
import { fitSoundly } from '../../../src/stats/formula/directions.ts';
import { fitFormula, squaredMisfitOf } from '../../../src/stats/formula/fit.ts';
import {
  Role,
  readingsOf,
  valuesOf,
  WEAPONS,
  WHOLE_FIGURE,
  withValues,
  worthsOf,
} from '../../../src/stats/formula/model.ts';
import { coarsestStep, roundFormula } from '../../../src/stats/formula/rounding.ts';
import { searchFormulas } from '../../../src/stats/formula/search.ts';
import { standInOf } from '../../../src/stats/formula/stand-ins.ts';
import { randomFrom } from '../../../src/stats/random.ts';

const random = randomFrom(7);
const scale = (scopes) => ({
  levels: [0, 1, 2, 3],
  usual: 0,
  ordered: true,
  graded: true,
  numeric: true,
  scopes,
  adds: false,
});
const ANY = [WHOLE_FIGURE, Role.body, WEAPONS];
const scales = [scale(ANY), scale(ANY), scale(ANY), scale([WEAPONS])];
const [ARMOUR, AIM, LOOKS, POWER] = scales.keys();
const HARDINESS = [1, 1.1, 1.4, 2.5];

const figures = Array.from({ length: 120 }, () => ({
  stats: scales.map(() => Math.floor(4 * random())),
  armed: random() < 0.5,
}));
const worthOf = ({ stats, armed }) =>
  HARDINESS[stats[ARMOUR]] * (4 + (armed ? 2 * (1 + 0.5 * stats[AIM]) * (1 + 0.3 * stats[POWER]) : 0));
const parts = figures.flatMap(({ stats, armed }, kind) => [
  { kind, role: Role.body, places: stats.with(POWER, -1) },
  ...(armed ? [{ kind, role: Role.ranged, places: stats }] : []),
]);
const pairs = Array.from({ length: 2_000 }, () => {
  const [[a, ours], [b, theirs]] = [0, 1].map(() => {
    const kind = Math.floor(random() * figures.length);
    const count = Math.round((100 * (0.9 + 0.2 * random())) / worthOf(figures[kind]));
    return [[kind, count], count * worthOf(figures[kind])];
  });
  const score = Array.from({ length: 20 }, random).filter((roll) => roll < 1 / (1 + (theirs / ours) ** 6)).length;
  return { a, b, trials: 20, score, squares: score };
});
const evidence = { scales, parts, kinds: figures.length, pairs };

describe('a planted formula', () => {
  const { short } = searchFormulas(evidence);
  const rounded = roundFormula(short, scales, 4);

  test('has its shape found, without the stat that does nothing', () => {
    const shape = short.pieces.map(({ form, scale: read, roles }) => [read, form, roles]).sort();
    expect(shape).toEqual([
      [-1, 'fixed', Role.ranged],
      [ARMOUR, 'table', WHOLE_FIGURE],
      [AIM, 'line', WEAPONS],
      [POWER, 'line', WEAPONS],
    ]);
    expect(shape.map(([read]) => read)).not.toContain(LOOKS);
    expect(squaredMisfitOf(short, evidence)).toBeLessThan(0.03 ** 2);
    expect(Math.abs(short.steepness - 6)).toBeLessThan(0.4);
  });

  test('costs every figure within 4% in round numbers', () => {
    const { kinds } = worthsOf(rounded, evidence);
    const errors = figures.map((figure, kind) => Math.abs((rounded.body * kinds[kind]) / worthOf(figure) - 1));
    expect(Math.max(...errors)).toBeLessThan(0.04);
    const table = rounded.pieces.find(({ form }) => form === 'table');
    expect(readingsOf(table, scales).map(({ amount }) => Number(amount.toFixed(9)))).toEqual(HARDINESS);
  });

  test('is rounded to a step that hardly moves a win rate', () => {
    // A step of 1 is up to an eighth of a figure, which at this steepness is 18 points of win rate.
    expect([0.1, 0.25]).toContain(coarsestStep(rounded, evidence, [0.01, 0.1, 0.25, 0.5, 1]));
  });
});

test('a stat is charged for only in a way that is clear, and in the same way by every piece', () => {
  const line = (read, roles) => ({ form: 'line', scale: read, roles, values: [0] });
  const ranged = { form: 'fixed', scale: -1, roles: Role.ranged, values: [-1] };
  // Aim is worth nothing to the body, which a piece on the whole figure and one on the body would say by opposing each other.
  const pieces = [
    ranged,
    line(ARMOUR, WHOLE_FIGURE),
    line(LOOKS, WHOLE_FIGURE),
    line(AIM, WHOLE_FIGURE),
    line(AIM, Role.body),
  ];
  const kept = fitSoundly({ pieces, steepness: 5 }, evidence).pieces.slice(1);
  expect(kept.map(({ scale: read, values }) => [read, Math.sign(values[0])])).toEqual([
    [ARMOUR, 1],
    [AIM, 1],
  ]);
});

test('the slopes of every form of piece are those of its worths', () => {
  const withExtras = parts.flatMap((part) => (part.role === Role.body ? [part, { ...part, role: Role.extras }] : part));
  const all = { ...evidence, parts: withExtras, scales: scales.map((each) => ({ ...each, usual: 1 })) };
  const formula = {
    steepness: 5,
    pieces: [
      { form: 'table', scale: ARMOUR, roles: WHOLE_FIGURE, values: [-0.2, 0.1, 0.6] },
      { form: 'line', scale: AIM, roles: WEAPONS, values: [0.7] },
      { form: 'fixed', scale: -1, roles: Role.ranged, values: [-0.5] },
      { form: 'up', scale: LOOKS, roles: Role.extras, values: [-1] },
      { form: 'down', scale: AIM, roles: Role.extras, values: [-2] },
    ],
  };
  const [values, { kinds, slopes }] = [valuesOf(formula), worthsOf(formula, all)];
  for (let at = 0; at < values.length - 1; at++) {
    const moved = worthsOf(withValues(formula, values.with(at, values[at] + 1e-6)), all).kinds;
    const gaps = [...moved].map(
      (worth, kind) => (worth - kinds[kind]) / 1e-6 - slopes[kind * (values.length - 1) + at],
    );
    expect(Math.max(...gaps.map(Math.abs))).toBeLessThan(1e-4);
  }
});

test('a stat does not stand in for the one unit that has much of it', () => {
  const tag = {
    ...scale([WHOLE_FIGURE]),
    levels: [0, 1],
    ordered: false,
    graded: false,
    numeric: false,
  };
  // Each point of impact adds a tenth. A tank usually has 3, and is worth little for reasons of its own.
  const kinds = [0, 0, 0, 1, 1, 2, 2].map((impact) => [impact, 0]).concat([2, 3, 3, 3].map((impact) => [impact, 1]));
  const worth = ([impact, isTank]) => (1 + 0.1 * impact) * (isTank ? 0.6 : 1);
  const battles = Array.from({ length: 1_000 }, () => {
    const [a, b] = [0, 1].map(() => Math.floor(random() * kinds.length));
    const counts = [a, b].map((kind) => Math.round((90 + 20 * random()) / worth(kinds[kind])));
    const chance = 1 / (1 + ((counts[1] * worth(kinds[b])) / (counts[0] * worth(kinds[a]))) ** 6);
    const score = Array.from({ length: 10 }, random).filter((roll) => roll < chance).length;
    return { a: [a, counts[0]], b: [b, counts[1]], trials: 10, score, squares: score };
  });
  const own = {
    scales: [scale([WHOLE_FIGURE]), tag],
    parts: kinds.map((places, kind) => ({ kind, role: Role.body, places })),
    kinds: kinds.length,
    pairs: battles,
  };
  const impact = { form: 'table', scale: 0, roles: WHOLE_FIGURE, values: [0, 0, 0] };
  const tank = { form: 'table', scale: 1, roles: WHOLE_FIGURE, values: [0] };
  const [alone, beside] = [[impact], [impact, tank]].map((pieces) => fitFormula({ pieces, steepness: 3 }, own));
  expect(standInOf(alone, own)).toBe(alone.pieces[0]);
  expect(standInOf(beside, own)).toBeUndefined();
  const { kinds: costs } = worthsOf(searchFormulas(own).short, own);
  for (const [kind, each] of kinds.entries()) expect(costs[kind] / worth(each)).toBeCloseTo(1, 1);
});

test("a unit's name is never read, however wrong its stats are about it", () => {
  const name = { ...scale([]), levels: [0, 1], ordered: false, graded: false, numeric: false, isName: true };
  const isHeavy = (kind) => Number(figures[kind].stats[ARMOUR] === 3);
  // With armour hidden, only the name could explain these figures.
  const hidden = parts.map((part) => ({ ...part, places: part.places.with(ARMOUR, isHeavy(part.kind)) }));
  const { accurate } = searchFormulas({ ...evidence, scales: scales.with(ARMOUR, name), parts: hidden });
  expect(accurate.pieces.map((piece) => piece.scale)).not.toContain(ARMOUR);
});
