import type { Problem } from '../../base/problems.ts';
import type { Header } from '../study.ts';

/** A number, a truth value, or text: a word, dice or `never`. */
export interface StatRead {
  name: string;
  value: number | boolean | string;
}

export interface WeaponRead {
  name: string;
  rules: string[];
  /** The far edge of each range band, or the expression that gives its range. Empty if it has none of its own. */
  ranges: (number | string)[];
  minRange: number;
  /** These three are absent where they are as usual. */
  mayMove?: 'none' | 'half';
  needsSight?: false;
  arc?: number;
  stats: StatRead[];
}

export interface PartRead {
  name: string;
  /** Text, if it is an expression that can't be worked out without a bearer or a group. */
  cost: number | string;
  groupCost: number | string;
  factions: string[];
  tags: string[];
  weapons: WeaponRead[];
  /** A width, or a width and a depth, in the game's measure. */
  base?: number[];
  files?: number | string;
  tactic?: string;
  confinedTo?: string;
  arrives?: { fromRound: number; rule?: string; at: 'edge' | 'flank' | 'anywhere'; clear: number };
  scouts?: string;
  transports?: { figures: number; of?: string };
  holds?: boolean;
  hides?: { in?: string; within: number };
  /** Always, or only in the role with this name. */
  deploysLast?: boolean | string;
}

export interface UnitRead extends PartRead {
  /** Every stat of the game, before any gear. */
  stats: StatRead[];
  carries: string[];
  mayTake?: string[];
  groupSize?: [least: number, most: number];
  fights: boolean;
}

export interface GearRead extends PartRead {
  slots: string[];
  /** A weapon's stat is named as a rule reads it, such as `weapon.range`. */
  set: StatRead[];
  add: StatRead[];
  /** The weapons that it changes, if not all. */
  appliesTo?: string[];
  /** It is one of the turn's `reform`. */
  isFormation?: true;
  only: string[];
  excludes: string[];
}

export interface RoleRead {
  name: string;
  /** Two opposite corners. */
  zone?: number[][];
  first: boolean;
  /** This and the break points are shares, with 1 for the whole. */
  points: number;
  score?: string;
  breakPoints: { group?: number; side?: number };
}

export interface ScenarioRead {
  name: string;
  table: number[];
  grid: boolean;
  /** The least and the most that can be rolled. There is no gap where the roles have zones. */
  gap?: [number, number];
  rounds: [number, number];
  deployBy?: 'side' | 'group';
  near?: number;
  /** The kinds that it may lay. */
  terrain: string[];
  objectives: number;
  held?: 'alone' | 'by-most' | 'seized';
  score?: string;
  scoreEachRound?: string;
  atLimit: 'draw' | 'score';
  /** Those that it sets or rolls, as they are written. */
  options: { name: string; value: string }[];
  roles?: RoleRead[];
}

interface Findings {
  kind: 'rules' | 'experiment';
  errors: Problem[];
  /** Whether the rules were tried on every pairing of figures, or on a sample. Absent if they were not tried. */
  tried?: 'all' | 'sample';
  /** Sentences on what was taken where the file is silent, such as the size of the table. */
  taken?: string[];
  units: UnitRead[];
  gear: GearRead[];
  /** Absent if the game has no turn. */
  scenarios?: ScenarioRead[];
}

/** If the rules can't be read, it has no `ruleset`, units or gear. */
export type CheckResult = Findings & (Header<'check'> | Omit<Header<'check'>, 'ruleset'>);
