/** The formats of events, and who enters them. */
import type { Source, Span } from '../../base/problems.ts';
import type { Tactic } from '../built-in.ts';

/** Its lists are read only when it is played, so a variant that removes a unit can still be used for all else. */
export interface Entrant {
  name: string;
  lists: Source[];
  date?: number;
  region?: string;
  tactic?: Tactic;
}

export interface Bonus {
  name: string;
  points: number;
  /** A rout is a win in which the enemy is beaten, and not just outscored. */
  for: ('win' | 'rout' | 'draw' | 'loss' | 'bye')[];
  margin?: number;
}

export type TieBreak = 'opponents' | 'head-to-head' | 'wins' | 'score' | 'margin';

export interface Tournament {
  name: string;
  note?: string;
  rounds?: number;
  pairing: 'swiss' | 'random' | 'round-robin';
  firstRound: 'random' | 'closest-date' | 'regions-apart';
  points: 'score' | { win: number; draw: number; loss: number };
  /** A win's points, unless it is given. Where games are worth their score, it has no default. */
  bye?: number;
  bonuses: Bonus[];
  tieBreaks: TieBreak[];
  scenario?: string;
  /** In place of the scenario's `rounds`. */
  timeLimit?: number;
  /** Whether lists are chosen after the roles are drawn. */
  rolesKnown?: boolean;
  budget?: number;
  entrants: Entrant[];
  /** Where one of its keys was written, for a fault that shows only once the entrants and scenario are known. */
  spanOf: (key: 'rounds' | 'points' | 'bonuses' | 'tie_breaks' | 'scenario' | 'entrants') => Span | undefined;
}
