/** Equilibria of zero-sum games, by linear programming with HiGHS. */
import type { Highs } from 'highs';
import { LuDecomposition, Matrix } from 'ml-matrix';
import { quantileSorted } from 'simple-statistics';
import { normal, type Random } from './random.ts';

export type Solver = Pick<Highs, 'withModel' | 'constants'>;

let loaded: Promise<Solver> | undefined;

export function loadSolver(): Promise<Solver> {
  // Its types are written for `require`, so they put the loader one `default` further in than it is.
  loaded ??= import('highs').then((module) => (module.default as unknown as () => Promise<Highs>)());
  return loaded;
}

interface Solution {
  /** How often the row player should choose each row. */
  shares: number[];
  /** What that is sure to gain on average. */
  value: number;
}

/** `gains[row][column]` is what the row player gains. The shares make the most of the worst column. */
export function solveGame(solver: Solver, gains: number[][]): Solution {
  const { constants } = solver;
  // The unknowns are the shares and then the value. No column gains less than that, and the shares make a whole.
  const [ofShares, ofColumns] = [gains.map(() => 0), gains[0].map(() => 0)];
  const unknowns = [...gains.map((row) => [...row, 1]), [...ofColumns.map(() => -1), 0]];
  const size = { numCols: gains.length + 1, numRows: ofColumns.length + 1 };
  return solver.withModel((model): Solution => {
    model.options.set({ output_flag: false, presolve: 'off' });
    model.passModel({
      ...size,
      sense: constants.objectiveSense.maximize,
      colCost: [...ofShares, 1],
      colLower: [...ofShares, -Infinity],
      colUpper: unknowns.map(() => Infinity),
      rowLower: [...ofColumns, 1],
      rowUpper: [...ofColumns.map(() => Infinity), 1],
      matrix: {
        ...size,
        format: 'csc',
        starts: Array.from({ length: size.numCols + 1 }, (_, unknown) => unknown * size.numRows),
        indices: new Int32Array(size.numCols * size.numRows).map((_, cell) => cell % size.numRows),
        values: ([] as number[]).concat(...unknowns),
      },
    });
    const { modelStatus } = model.run();
    if (modelStatus !== constants.modelStatus.optimal)
      throw new Error(`A game always has a solution, but HiGHS ended with status ${modelStatus}.`);
    const { colValue } = model.getSolution();
    return { shares: gains.map((_, row) => Math.max(0, colValue[row])), value: colValue[gains.length] };
  });
}

/** Gains that are nearer to 0 than this are rounding. */
const LEVEL = 1e-9;
const MOST_GUESSES = 24;

/** The equilibrium of a game that is the same for both players, if it has just these choices and no others tie with them. */
function equilibriumOn(gains: number[][], chosen: number[]): number[] | undefined {
  // The shares make a whole, and break even against each of the others that are chosen.
  const equations = new LuDecomposition(chosen.map((column, at) => chosen.map((row) => (at ? gains[row][column] : 1))));
  if (equations.isSingular()) return undefined;
  const shares = equations.solve(Matrix.columnVector(chosen.map((_, at) => (at ? 0 : 1)))).to1DArray();
  const holds = (_: number[], column: number): boolean => {
    const gain = chosen.reduce((sum, row, at) => sum + shares[at] * gains[row][column], 0);
    return chosen.includes(column) ? Math.abs(gain) < LEVEL : gain > LEVEL;
  };
  if (!shares.every((share) => share > 0) || !gains.every(holds)) return undefined;
  return gains.map((_, row) => shares[chosen.indexOf(row)] ?? 0);
}

/** Like games mostly have the same choices in play, and to check a guess takes far less time than to solve. */
function solveLike(solver: Solver, gains: number[][], guesses: number[][]): number[] {
  for (const [place, chosen] of guesses.slice(0, MOST_GUESSES).entries()) {
    const shares = equilibriumOn(gains, chosen);
    if (!shares) continue;
    guesses.unshift(...guesses.splice(place, 1));
    return shares;
  }
  const { shares } = solveGame(solver, gains);
  guesses.unshift([...shares.keys()].filter((row) => shares[row] > 0));
  return shares;
}

/** A measured gain of one choice against another, in a game that is the same for both players. */
export interface Measured {
  gain: number;
  error: number;
}

/**
 * The equilibria of many games that the measurements can't tell from the measured one. One solution alone hangs on the
 * noise, and among ties on the solver's whim; the mean of these does neither. `cellOf` is asked only for `row > column`.
 */
export function likelyEquilibria(
  solver: Solver,
  size: number,
  cellOf: (row: number, column: number) => Measured,
  draws: number,
  random: Random,
): number[][] {
  const cells = Array.from({ length: size }, (_, row) =>
    Array.from({ length: row }, (_, column) => cellOf(row, column)),
  );
  const guesses: number[][] = [];
  let noise: number[][] = [];
  return Array.from({ length: draws }, (_, draw) => {
    // Every other game has the opposite luck of the one before, which steadies the mean.
    noise = cells.map((before, row) =>
      before.map((_, column) => (draw % 2 === 0 ? normal(random) : -noise[row][column])),
    );
    const gains = cells.map(() => Array<number>(size).fill(0));
    for (const [row, before] of cells.entries()) {
      for (const [column, { gain, error }] of before.entries()) {
        gains[row][column] = gain + error * noise[row][column];
        gains[column][row] = -gains[row][column];
      }
    }
    const unbeaten = gains.findIndex((each, row) => each.every((gain, column) => gain > 0 || column === row));
    return unbeaten >= 0 ? gains.map((_, row) => Number(row === unbeaten)) : solveLike(solver, gains, guesses);
  });
}

export interface Share {
  share: number;
  /** Holds the share in 95% of the equilibria. */
  range: [low: number, high: number];
}

/** The mean of some equilibria. Shares under `least` are dropped, and the rest scaled up to make a whole. */
export function meanShares(equilibria: number[][], least: number): Share[] {
  const columns = equilibria[0].map((_, row) => equilibria.map((shares) => shares[row]).sort((a, b) => a - b));
  const means = columns.map((shares) => shares.reduce((sum, share) => sum + share, 0) / shares.length);
  const kept = means.map((mean) => (mean >= Math.min(least, Math.max(...means)) ? mean : 0));
  const total = kept.reduce((sum, mean) => sum + mean, 0);
  return columns.map((shares, row) => {
    const share = kept[row] / total;
    const [low, high] = [0.025, 0.975].map((part) => Math.min(1, quantileSorted(shares, part)));
    return { share, range: [Math.min(share, low), Math.max(share, high)] };
  });
}
