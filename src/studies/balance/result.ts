/** What a balance report finds beyond its studies. */
import type { Estimate } from '../../stats/intervals.ts';
import type { Victim } from '../skirmish/trades.ts';

/** The most times the usual battles that a report may be asked to play. */
export const MOST_EFFORT = 25;

export interface NewCost {
  name: string;
  /** For one figure. Where the cost is an expression, these are means. */
  from: number;
  to: number;
}

export interface CostChange {
  kind: 'cost';
  /** Several only if they are off alike, and mending one alone would do much less. */
  costs: NewCost[];
  /** What it takes off the imbalance, once the costs before it are changed. It is fitted, and scaled towards what they all did in play. */
  gain?: Estimate;
}

/** The evidence for each is in the report's `price` or `factions` study. */
export type Change =
  CostChange | { kind: 'role'; scenario: string } | { kind: 'price-list' | 'factions' | 'first-turn' | 'draws' };

/** Over random lists, with whatever gear they give it. The amounts are for each point spent on it. */
export interface UnitTrade {
  unit: string;
  removed: Estimate;
  lost: Estimate;
  damaged: number;
  victims: Victim[];
  idle: number;
  held?: number;
}

export interface Summary {
  /** At most five, the one that matters most first. */
  changes: Change[];
  /** The imbalance on fresh lists and dice, with just the costs in `changes` changed. */
  imbalance?: Estimate;
  /** What removes most for its cost is first. */
  traded: UnitTrade[];
  /** The pairs of lists behind `traded`, and all the battles that were played for this summary. */
  pairs: number;
  trials: number;
}
