/** What `price --formula` adds to the result of `price`. */

import type { Estimate } from '../../stats/intervals.ts';

/** What a factor multiplies: a figure's own points, those of some of its weapons, or all that it costs. */
export type Scope = 'figure' | 'melee' | 'ranged' | 'weapons' | 'all';

export interface Subject {
  /** Of a group, only its size is read. */
  owner: 'self' | 'weapon' | 'group';
  name: string;
  /** It counts only for a figure that has more than 0 of this stat, which is how far it shoots. */
  onlyWith?: string;
}

export type Factor = Subject & { on: Scope } & (
    | { form: 'table'; table: string; rows: { heading: string; times: number }[] }
    | { form: 'line'; constant: number; slope: number }
    | { form: 'tag' | 'truth'; times: number }
  );

/** Points for every figure, for one with a tag, or for each point of a stat above or below `from`. */
export type Extra = { points: number } & (
  | { form: 'fixed' }
  | (Subject & ({ form: 'tag' | 'truth' } | { form: 'up' | 'down'; from: number }))
);

/** A figure costs (`figure` + `extras` + its weapons), each times its factors, rounded to `step`. */
export interface PointsFormula {
  figure: number;
  extras: Extra[];
  /** For each weapon with no range, and with one, if the game has any. */
  melee?: number;
  ranged?: number;
  factors: Factor[];
  /** Paid once by each group. */
  fee?: number;
  step: number;
  /** How many numbers it has. */
  numbers: number;
  /** The same, as the `costs` of a rule file. */
  costs: { figure: string; weapon?: string; group?: string };
}

/** One line of a worked example: some points, times some factors. */
export interface Working {
  of: 'figure' | 'extras' | 'weapon' | 'all';
  /** Of the weapon. */
  name?: string;
  points: number;
  factors: { reads: string; times: number }[];
  comesTo: number;
}

export type Length = 'short' | 'accurate';

export interface MeasuredFormula extends PointsFormula {
  length: Length;
  /** Played on fresh lists and dice. */
  imbalance: Estimate;
  /** Whether those battles show a gain on the printed costs. */
  better: boolean;
  example: { profile: string; workings: Working[]; cost: number; group?: { size: number; cost: number } };
}

/** For one figure, with its share of anything that its group pays. */
export interface CostAndWorth {
  name: string;
  /** Null in a game with no costs. */
  printed: number | null;
  cost: number;
  worth: Estimate;
  /** Of that group, if the formula charges groups and the unit has any of its own. */
  size?: number;
}

/** The best list that a search found, and how often it beats the field at the whole budget. */
export interface BestList {
  force: string;
  win: Estimate;
}

export interface FormulaFindings {
  /** False if it was found only for `stats`. The suggestions are then the flat prices. */
  asked: boolean;
  /** One, or the short and the accurate if they differ. The first is the one that is suggested. */
  formulas: MeasuredFormula[];
  /** The imbalance at the printed costs or, in a game with none, at equal numbers. */
  printed: Estimate;
  /** No formula was shown to be better than that, so none is suggested. */
  rejected: boolean;
  /** The usual one, under the formula. */
  budget: number;
  /** The units and gear that it prices. Any others keep their costs. */
  prices: string[];
  /** With no bought gear. Those that it fits worst come first. */
  units: (CostAndWorth & { byHand: boolean })[];
  /** Some units with gear, from the cheapest to the dearest. */
  profiles: CostAndWorth[];
  /** The values of each stat that were played. */
  covers: (Subject & { least: number; most: number })[];
  /** What the rules read, and the formula doesn't. */
  omits: Subject[];
  /** The pairs of lists that it was fitted to, the made-up stat lines among them, and the shapes that were tried. */
  pairs: number;
  madeUp: number;
  shapes: number;
  /** Only with `against: meta`: under the formula for random lists alone, and under the one that is suggested. */
  meta?: { before: BestList; after: BestList };
}
