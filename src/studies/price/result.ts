/** What `price` gives. */

import type { Estimate } from '../../stats/intervals.ts';
import type { Backend } from '../../stats/tensors.ts';
import type { FieldSummary } from '../field/field.ts';
import type { FormulaFindings } from '../formula/result.ts';
import type { MetaResult, Usage } from '../meta/result.ts';
import type { RoleBalance } from '../missions/roles.ts';
import type { Played } from '../options.ts';
import type { Header } from '../study.ts';
import type { NumbersFit } from './fit/result.ts';

export const NO_STEEPNESS =
  'More points could not be shown to win more battles here, so nothing can be priced. Most battles may be draws: try `skirmish` on two lists, and other tactics, another scenario or more `trials`.';

/** How a warning about one of the checks begins. */
export const CHECK_WITH = 'The check with';

export const ROUGH_PRICES = 'Some of these prices are rough. Ask for more `trials`, or a `precision`.';

export type CheckKind = 'field' | 'scenario' | 'tactics';

/**
 * `near` is wrong, but by less than the step can mend. `unsure` is too close to call. Null in a game with no costs, with `fit`, or
 * if a pin has changed the scale.
 */
export type PriceVerdict = 'cheap' | 'dear' | 'near' | 'fair' | 'unsure' | null;

export interface Price {
  name: string;
  kind: 'unit' | 'gear';
  /** Null in a game with no costs. If `varies`, the cost is an expression, and this is the mean that was paid. */
  printed: number | null;
  varies: boolean;
  fair: Estimate;
  suggested: number;
  /** Its cost is to stay as the rules write it, and `suggested` is only the mean that it comes to. */
  kept?: true;
  /** If it is bought by the unit, for so many figures. Its prices here are still for one. */
  unitSize?: number;
  verdict: PriceVerdict;
  /** Its fair price under each of `checks`, or null if no list there had it. */
  checks: (Estimate | null)[];
  /** Only over several scenarios: its fair price in each of `missions`, or null if it could not be found there. */
  byMission?: (Estimate | null)[];
  /** The one of those in which it is worth its printed cost, if it is too dear in all the others. */
  onlyIn?: string;
  /** How many of the fields tried, the main one among them, bear the verdict out. */
  fieldsAgreeing: number;
  /** The kinds of check under which the verdict changes or, in a game with no costs, the price changes a great deal. */
  dependsOn: CheckKind[];
}

export interface PriceCheck extends Pick<Played, 'scenario' | 'tactics' | 'trials'> {
  kind: CheckKind;
  /** The field, scenario or tactic that differs from the main one. */
  name: string;
  field: FieldSummary;
  /** The win rate of whichever side plays first. */
  firstPlayer: Estimate;
  /** That was always one role, so it says nothing of the first turn itself. */
  firstByRole?: true;
}

/** What a fresh list search makes of some costs. */
export interface Standing {
  budget: number;
  best: Omit<MetaResult['best'], 'versus'>;
  equilibrium: { force: string; share: number }[];
  usage: Usage[];
  settled: boolean;
}

export interface PriceAttack {
  /** At the printed costs, and at the suggested ones. */
  before: Standing;
  after: Standing;
  /** Whether the intervals show that the best list wins less at the budget, or more. Neither is said if `brief`. */
  better: boolean;
  worse: boolean;
  /** The searches had too few trials to be compared. */
  brief: boolean;
  /** The suggestions that are not what they would have been for random lists alone. */
  moved: { name: string; from: number; to: number }[];
}

export interface PriceResult extends Header<'price'>, Played {
  field: FieldSummary;
  /** The TensorFlow.js back end that made the fit. */
  backend: Backend;
  /** The pairs of lists behind `fair`. */
  pairs: number;
  /** Only if the `trials` that were asked for were too few to fit so many prices, and more were played: those asked for. */
  tooFew?: number;
  /** The k of the model: a list with 10% more worth has its odds multiplied by 1.1 to the power of k. */
  steepness: number;
  step: number;
  pins: { name: string; cost: number }[];
  /** What a typical figure costs, and the usual budget, at the new prices. */
  figure: number;
  budget: number;
  prices: Price[];
  /** In a game with no costs, `printed` is for equal numbers. `better` is whether fresh battles show a gain. */
  imbalance: { printed: Estimate; suggested: Estimate; better: boolean; pairs: number };
  /** New costs were found, but were not shown to be better than the printed ones, which are therefore what is suggested. */
  rejected?: { imbalance: Estimate; because: 'imbalance' | 'meta' | 'unproven' };
  /** In the scenarios that leave the first turn to chance, unless none does. */
  firstPlayer: Estimate;
  firstByRole?: true;
  /** For each scenario with roles, of those that were played or checked. */
  roleBalance?: RoleBalance[];
  /** The share of battles between equal lists that were drawn. */
  draws: number;
  /** What a figure with both is worth beyond the sum of their prices. */
  synergies: { names: [string, string]; extra: Estimate }[];
  /** How often lists built on `a` beat lists built on `b` when the fair prices say that they are even. */
  counters: { a: string; b: string; win: Estimate }[];
  /** Things that can't be told apart in this field, and if it can be told, the fair price of one of each. */
  together: { names: string[]; fair?: Estimate }[];
  /** What gear that comes with units is worth to each figure. That is part of its bearers' prices. */
  carried?: { name: string; bearers: string[]; fair: Estimate }[];
  unpriced: { name: string; reason: string }[];
  /** It is of a sample of the roster, as in a report on a very large one. */
  sampled?: true;
  checks: PriceCheck[];
  /** Only with `against: meta`. `suggested` then allows for what the search found; `fair` is still for the field. */
  meta?: PriceAttack;
  /** Only with `fit`. Every price is then `kept`, with `suggested` its mean at the suggested numbers, and `fair` on that scale. */
  fit?: NumbersFit;
  /** Only with `formula` or `stats`. */
  formula?: FormulaFindings;
  /** Only if asked for: the worth of +1 in each stat, on a typical figure. */
  stats?: { name: string; fair: Estimate }[];
}
