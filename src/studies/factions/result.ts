/** What `factions` gives. */
import type { Estimate } from '../../stats/intervals.ts';
import type { FieldSummary } from '../field/field.ts';
import type { Played } from '../options.ts';
import type { Header } from '../study.ts';

export interface MissionCell {
  scenario: string;
  win: Estimate;
  /** Only if it has roles: how often `a` wins in each. */
  roles?: { role: string; win: Estimate }[];
}

/** How often `a` beats `b` at equal points, with a draw scoring half. */
export interface FactionCell {
  a: string;
  b: string;
  win: Estimate;
  /** The share of `b`'s points that `a` needs, to win half. Null if none was found. */
  even: Estimate | null;
  /** Only if several scenarios were played, or one with roles. */
  byMission?: MissionCell[];
}

export interface FactionStanding {
  name: string;
  /** The mean of its cells. */
  win: Estimate;
  /** The share of the usual budget that it should have, if each has its own. Null unless each of its cells has an `even`. */
  budget: Estimate | null;
}

export interface Standings {
  factions: FactionStanding[];
  /** One for each pair, each way round. */
  cells: FactionCell[];
}

export interface Blame {
  faction: string;
  name: string;
  kind: 'unit' | 'gear';
  /** The share of their points that the faction's lists spend on it, and that their enemies' do. */
  spent: number;
  spentByEnemies: number;
  /** What it adds to the faction's win rate, by being worth more or less for its points than the average. */
  effect: Estimate;
  /** The effect is more than luck, allowing for how many were looked at. */
  real: boolean;
}

export interface BestStandings extends Standings {
  /** In points, or in figures if the game has no costs. */
  budget: number;
  /** A list is `given` if it is the user's own, and not the search's. */
  lists: { faction: string; force: string; points: number; given?: true }[];
}

/** Its own `factions` and `cells` are for ordinary lists, which are those of the field. */
export interface FactionsResult extends Header<'factions'>, Played, Standings {
  field: FieldSummary;
  /** For each faction, the few that do most to put it where it stands, the greatest first. */
  blame: Blame[];
  /** Absent with `ordinary`. */
  best?: BestStandings;
}
