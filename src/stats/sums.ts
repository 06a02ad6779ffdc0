/** Plain sums, taken from first to last, so that the same numbers always give the same bits. */

export const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

export const dot = (one: number[], other: number[]): number =>
  one.reduce((total, each, at) => total + each * other[at], 0);
