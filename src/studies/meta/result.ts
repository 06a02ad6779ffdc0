/** What `meta` gives. */
import { type Estimate, widenedAmong } from '../../stats/intervals.ts';
import type { FieldSummary } from '../field/field.ts';
import type { Played } from '../options.ts';
import type { Header } from '../study.ts';

/** A legal list within the budget. Its win rates are from battles that played no part in finding it. */
export interface MetaList {
  /** As a user would type it. */
  force: string;
  /** In a game with no costs, its figures. */
  points: number;
  /** Against the field at this list's own cost: just what `skirmish --against field` gives with `flags`. No skirmish plays several scenarios or both roles, so there are then no flags. */
  win: Estimate;
  flags: string[];
  /** Against the equilibrium; or if there is an `against`, against that. */
  versus: Estimate;
  /** Against the field at the whole budget. Every list meets the same opponents on the same dice. An older result has it only for `best`. */
  winAtBudget?: Estimate;
}

interface MetaShare extends MetaList {
  share: number;
  /** How far the noise in the pool's match-ups could move the share. */
  shareRange: [low: number, high: number];
  /** Other lists within the budget that the rules can't tell from this one. The share is theirs too. */
  alike: string[];
}

/** A list that surely wins within this of a half does about as well as the equilibrium. */
export const LEVEL = 0.05;

/** A list from outside the equilibrium, tested against it on fresh dice. */
export interface Rival {
  force: string;
  versus: Estimate;
  /** It surely loses, allowing for how many were tested; it does about as well, or better; or it is too close to call. */
  verdict: 'worse' | 'level' | 'unclear';
}

/** `among` is how many lists were tested. */
export function verdictOf(win: Estimate, among: number): Rival['verdict'] {
  if (widenedAmong(win, among).high < 0.5) return 'worse';
  return win.low >= 0.5 - LEVEL && win.high >= 0.5 ? 'level' : 'unclear';
}

export interface Usage {
  name: string;
  kind: 'unit' | 'gear';
  /** The share of the equilibrium that takes it, or could within the budget in place of something just like it. */
  share: number;
  /** The share of the equilibrium's points that go on it. In a game with no costs, that of its figures that are or have it. */
  spent: number;
  /** No list of the equilibrium does without it. */
  always: boolean;
  /** With no `share`, the best list found that takes it; and if `always`, the best that doesn't. There may be none. */
  rival?: Rival;
}

export interface MetaResult extends Header<'meta'>, Played {
  /** In points, or in figures if the game has no costs. */
  budget: number;
  field: FieldSummary;
  /** The list that `best` is the answer to. With one, there is no equilibrium, nor anything that follows from it. */
  against?: string;
  /** Unless there is an `against`, no list of the result has a higher `winAtBudget`. */
  best: MetaList & { winAtBudget: Estimate };
  equilibrium: MetaShare[];
  /** The best answer to the equilibrium that was found, and how far above a half it wins. */
  challenger?: MetaList;
  exploitability?: Estimate;
  /** If the equilibrium is one list, the best other that was found. */
  runnerUp?: Rival;
  usage: Usage[];
  /**
   * The list that was chosen, on other battles, as each faction's best answer to the equilibrium; and its part of it. A list that several can field is split evenly.
   * `canField` has those of the result's lists, rivals too, that it could bring.
   */
  factions: (MetaList & { name: string; share: number; canField?: string[] })[];
  /** The designer's own lists in the pool. */
  own: MetaList[];
  /** How often `a` beats `b`, for each pair of the lists above. */
  matchUps: { a: string; b: string; win: Estimate }[];
  search: {
    /** Every legal list was tried in which no figure takes a piece of gear twice. */
    exhaustive: boolean;
    /** The different lists that were played, and those that joined the pool. */
    tried: number;
    pool: number;
    rounds: number;
    /** False if the limit of rounds came before two running that found no better answer. */
    settled: boolean;
  };
}
