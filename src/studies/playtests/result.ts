/** What `playtests` gives. */
import type { Estimate } from '../../stats/intervals.ts';
import type { Played } from '../options.ts';
import type { Header } from '../study.ts';
import type { LeftOut } from './log/log.ts';

export interface LoggedSide {
  /** As a user would type it. */
  force: string;
  /** Only if the log calls it by a name. */
  name?: string;
  player?: string;
  role?: string;
}

export interface LoggedGame {
  row: number;
  a: LoggedSide;
  b: LoggedSide;
  scenario: string;
  winner: 'a' | 'b' | 'draw';
  first?: 'a' | 'b';
  /** Side A's chance in the simulation, with a draw as a half. */
  predicted: number;
  /** The simulation's chance of a result at least this good for the side that it thought the weaker. */
  likelihood: number;
  /** These three are as they were written. */
  score?: string;
  date?: string;
  notes?: string;
}

export interface Adjustment {
  name: string;
  kind: 'unit' | 'gear';
  /** Those in which one side had more of it than the other. */
  games: number;
  /** The mean points of a figure that is it or has it. In a game with no costs, a figure is one point. */
  figure: number;
  /** The points by which real games value one of it above the simulation. */
  change: Estimate;
  /** It is more than luck, allowing for players' skill and for how many were looked at. */
  real: boolean;
  /** Those that rise and fall with it in every game, so that its `change` could as well be theirs. */
  together?: string[];
  /** If it is real: others that would explain the same games nearly as well. */
  or?: string[];
}

/** Something that wins games beside the forces. `win` is its rate where all else is even. */
export interface Edge {
  name: string;
  games: number;
  win: Estimate;
  /** It is more than luck, allowing for how many were looked at. */
  real: boolean;
}

export interface NextGame {
  a: LoggedSide;
  b: LoggedSide;
  scenario: string;
  /** Side A's chance in the simulation. */
  predicted: Estimate;
  /** The units and gear of which it would teach the most. */
  teaches: string[];
}

export interface Analysis {
  /** How many were read. */
  games: number;
  /**
   * The mean squared miss of side A's result, which is 1, a half or 0: for the simulation, and for always saying a half.
   * `gain` is the second less the first, and `expected` is what `simulated` would be if the simulation were just right.
   */
  brier: { simulated: number; coin: number; gain: Estimate; expected: number };
  /** The favourite's real win rate, in games that the simulation gave it about the same chance. */
  calibration: { predicted: number; games: number; observed: Estimate }[];
  /** Real log odds, as a multiple of the simulation's. Under 1, real games are nearer to a coin. */
  following: Estimate;
  draws: { observed: number; expected: number };
  /** The rows whose `likelihood` is under `below`, the least first; and how many such the simulation would expect. */
  surprises: { below: number; rows: number[]; expected: number };
  /** The real ones first. */
  adjustments: Adjustment[];
  players: Edge[];
  /** Of the first turn and of each first role, beyond what the simulation gives them. */
  edges: (Edge & { kind: 'first-turn' | 'role'; scenario?: string })[];
  log: LoggedGame[];
}

export interface PlaytestsResult extends Header<'playtests'>, Played, Analysis {
  sheet: string;
  basis: 'points' | 'numbers';
  /** The rows that are not games. */
  leftOut: LeftOut[];
  next: NextGame[];
}

/** What `price` adds, when it is given a log. Its `prices` are then the blended ones. */
export interface Blend extends Pick<Analysis, 'games' | 'brier' | 'following'> {
  sheet: string;
  /** For each of `prices`: what the simulation alone found and suggested, and the share of the blend that the log has. */
  items: { name: string; simulated: Estimate; suggested: number; games: number; weight: number; real: boolean }[];
}
