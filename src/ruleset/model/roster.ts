/** Units, gear, weapons, and the rules for buying them. */
import type { Problem, Span } from '../../base/problems.ts';
import type { Answer, Rule } from '../../dice/program.ts';
import type { Tactic } from '../built-in.ts';

export interface Stat {
  name: string;
  type: 'number' | 'word' | 'truth';
  /** What a figure has unless its unit says otherwise. */
  value: Answer;
}

export interface WeaponKind {
  name: string;
  rules: string[];
  stats: Map<string, Answer>;
  tags: Set<string>;
  range?: Rule;
  ranges: number[];
  minRange: number;
  mayMove: 'none' | 'half' | 'full';
  needsSight: boolean;
  /** In degrees, in place of its phase's. */
  arc?: number;
}

/** What a figure fights with when it has no weapon, and what a weapon is like unless its entry says otherwise. */
export const NO_WEAPON: WeaponKind = {
  name: 'no weapon',
  rules: [],
  stats: new Map(),
  tags: new Set(),
  ranges: [],
  minRange: 0,
  mayMove: 'full',
  needsSight: true,
};

/** A weapon in its bearer's hands. */
export interface Weapon extends Omit<WeaponKind, 'range'> {
  range: number;
  /** Its place among its bearer's weapons, from 1. A figure makes at most one attack with each in a phase. */
  hand: number;
}

export interface Base {
  width: number;
  depth: number;
  round: boolean;
}

export interface Arrival {
  fromRound: number;
  rule?: Rule;
  at: 'edge' | 'flank' | 'anywhere';
  clear: number;
  span: Span;
}

export interface Hiding {
  /** The key of a kind of terrain that it starts in. Without one, it hides wherever it deploys. */
  in?: string;
  within: number;
}

export interface Transport {
  figures: number;
  /** A tag that its riders must have. */
  of?: string;
  span: Span;
}

/** What units and gear have in common. A part's own name is among its tags. */
export interface Part {
  name: string;
  key: string;
  cost?: Rule;
  /** The game's `costs` price it, in place of a `cost`. That is `assumed` if its entry gives no cost at all. */
  formula?: 'written' | 'assumed';
  groupCost?: Rule;
  factions: string[];
  tags: Set<string>;
  weapons: WeaponKind[];
  tactic?: Tactic;
  /** It overrules every other: a confined figure holds. */
  forcedTactic?: Tactic;
  confinedTo?: string;
  base?: Base;
  files?: Rule;
  arrives?: Arrival;
  scouts?: Rule;
  transports?: Transport;
  holds?: boolean;
  hides?: Hiding;
  /** Always, or only in the role with this key. */
  deploysLast?: boolean | string;
}

export interface Unit extends Part {
  stats: Map<string, Answer>;
  /** Only if its entry gives one. The next two are the limits that apply either way. */
  groupSize?: [least: number, most: number];
  leastInGroup: number;
  mostInGroup: number;
  mayTake?: string[];
  carries: string[];
  fights: boolean;
}

export interface StatChanges {
  set: Map<string, Answer>;
  add: Map<string, Answer>;
}

/** Its own `set` and `add` are of its bearer's stats. */
export interface Gear extends Part, StatChanges {
  slots: string[];
  /** It is under the turn's `reform`, so a unit can take it in battle, and it has no price. */
  isFormation?: boolean;
  /** What it does to the stats and `range` of weapons: those with one of these tags or rules, or else all. */
  ofWeapons?: StatChanges & { appliesTo: string[] };
  excludes: string[];
  only: string[];
}

/** A points formula. */
export interface Costs {
  figure?: Rule;
  weapon?: Rule;
  group?: Rule;
  /** A figure with its weapons is rounded to this, and so is what a group pays once. */
  step?: number;
  measured?: Measured[];
}

/** The values of a stat for which a formula is known to hold. */
export interface Measured {
  key: string;
  name: string;
  ofWeapon: boolean;
  least: number;
  most: number;
}

export interface ListLimit {
  /** A tag. Without one, the limit is on all figures. */
  of?: string;
  least: number;
  most: number;
  per?: number;
  within: 'force' | 'group';
}

export interface Lists {
  /** Why the usual size of a side is unclear. A study that needs that size is refused. */
  doubt?: Problem;
  budget?: number;
  figures?: number;
  exclusive: string[][];
  limits: ListLimit[];
}
