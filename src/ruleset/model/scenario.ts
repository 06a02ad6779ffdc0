/** The table, its terrain, and how a battle is won. */
import type { Problem } from '../../base/problems.ts';
import type { Rule, Value } from '../../dice/program.ts';
import type { Check, Turn } from './turn.ts';

export interface TerrainKind {
  name: string;
  key: string;
  size?: [number, number];
  cover: number;
  blocksSight: boolean;
  impassable: boolean;
  noStopping: boolean;
  going: number;
  move: number;
  moveAtMost: number;
  height: number;
  crossingCost?: Rule;
  crossing?: Check;
}

export interface Placement {
  kinds: TerrainKind[];
  count: number;
  perFigures: number;
  margin: number;
  at?: [number, number];
  size?: [number, number];
}

export type Chances<T> = { value: T; p: number }[];

export type Zone = Record<'left' | 'right' | 'bottom' | 'top', number>;

/** What it leaves out is as the scenario and the turn have it. */
export interface Role extends Partial<Pick<Turn, 'breakGroup' | 'breakSide'>> {
  name: string;
  key: string;
  /** Both roles have one, or neither. */
  zone?: Zone;
  first: boolean;
  /** Its share of the budget in studies. */
  points: number;
  score?: Rule;
}

export interface Scenario {
  name: string;
  table: [width: number, depth: number];
  grid: boolean;
  /** If this or `rounds` is rolled, it is the most that it can be. */
  gap: number;
  base: number;
  contact: number;
  /** A sentence that says which of those four the file left out, and what was taken for them. */
  taken?: string;
  /** Why no table could be taken for it. A battle in it is refused. */
  doubt?: Problem;
  rounds: number;
  /** What is rolled once a battle, from the least. `options` has every option that any scenario sets, by its key. */
  rolls: { gap?: Chances<number>; rounds?: Chances<number>; options: Map<string, Chances<Value>> };
  /** Side A plays the first. */
  roles?: [Role, Role];
  edge: 'stops' | 'flees';
  deploy: { files: number; spacing: number; rankSpacing: number; mix: boolean; by?: 'side' | 'group'; near?: number };
  terrain: Placement[];
  objectives: { at: [number, number]; radius: number }[];
  held: 'alone' | 'by-most' | 'seized';
  score?: Rule;
  scoreEachRound?: Rule;
  /** Whether it has either of those two, or a role has a score. */
  scored: boolean;
  atLimit: 'draw' | 'score';
}

/** `weight` is as it was written, and the shares add up to 1. */
export type ScenarioMix = { scenario: Scenario; weight: number; share: number }[];
