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
  only: string[];
  excludes: string[];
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
}

/** If the rules can't be read, it has no `ruleset`, units or gear. */
export type CheckResult = Findings & (Header<'check'> | Omit<Header<'check'>, 'ruleset'>);
