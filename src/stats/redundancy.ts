/** Which columns of numbers say nothing that the others don't. */

import { Matrix, solve } from 'ml-matrix';
import { dot } from './sums.ts';

/** A column is redundant if others give it to within this share of its length. */
const CLOSE = 1e-3;
/** Those that have under this share in giving it are not named. */
const SLIGHT = 0.02;

/** The columns that together give it. There are none if it is all zeros. */
export type Redundancy = number[];

function unitOf(column: number[]): number[] {
  const length = Math.sqrt(dot(column, column)) || 1;
  return column.map((each) => each / length);
}

/** Least squares among columns of length 1, from their products with each other and with the target. */
function explain(products: number[][], shared: number[]): { weights: number[]; left: number } {
  const weights = shared.length > 0 ? solve(new Matrix(products), Matrix.columnVector(shared), true).to1DArray() : [];
  return { weights, left: Math.sqrt(Math.max(0, 1 - dot(weights, shared))) };
}

/** The share of the target's length that no sum of the columns can give. */
export function shareLeftOf(target: number[], columns: number[][]): number {
  const [goal, ...units] = [target, ...columns].map(unitOf);
  const products = units.map((one) => units.map((other) => dot(one, other)));
  return explain(
    products,
    units.map((one) => dot(one, goal)),
  ).left;
}

/** Taking them in this order, each that adds nothing to those before it. */
export function findRedundant(columns: number[][], order: number[]): Map<number, Redundancy> {
  const units = columns.map(unitOf);
  const products = units.map((one) => units.map((other) => dot(one, other)));
  const [kept, redundant] = [[] as number[], new Map<number, Redundancy>()];
  for (const column of order) {
    const among = (row: number): number[] => kept.map((other) => products[row][other]);
    const { weights, left } = explain(kept.map(among), among(column));
    if (left > CLOSE && products[column][column] > 0) kept.push(column);
    else
      redundant.set(
        column,
        kept.filter((_, at) => Math.abs(weights[at]) > SLIGHT),
      );
  }
  return redundant;
}
