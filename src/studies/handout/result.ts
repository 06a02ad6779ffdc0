/** What `handout` and `changes` give. Stats are text, as a rulebook prints them. */
import type { Header } from '../study.ts';

export interface Shown {
  name: string;
  value: string;
}

export interface WeaponLine {
  name: string;
  /** Its range, its stats and its keywords. */
  about: string;
}

/** What a player needs to know of a unit, or of a unit with its gear. */
export interface Card {
  name: string;
  factions: string[];
  /** The smallest group, and the largest if there is a limit. */
  size: [least: number, most?: number];
  /** Of the smallest group. Absent in a game with no costs. */
  points?: number;
  /** In words, for any size. */
  cost: string;
  stats: Shown[];
  weapons: WeaponLine[];
  keywords: string[];
  /** The gear that it may take, with what that costs it. */
  options: Shown[];
  note?: string;
}

export interface GearLine {
  name: string;
  factions: string[];
  slots: string[];
  cost: string;
  effect: string;
  /** Who may take it. */
  limits: string;
  note?: string;
}

export interface Roster {
  units: Card[];
  gear: GearLine[];
  listRules: string[];
}

export interface ForceList {
  name?: string;
  force: string;
  points?: number;
  groups: { group: string; figures: number; points?: number }[];
  problems: string[];
  /** One for each of its profiles. */
  cards: Card[];
}

export interface HandoutResult extends Header<'handout'>, Roster {
  show: ('lists' | 'cards')[];
  factions: string[];
  /** The stats that a weapon has unless it says otherwise. */
  usualWeapon: string;
  /** If there are any, the hand-out is of these, and has no roster. */
  lists: ForceList[];
}

export interface Change {
  section: 'units' | 'gear' | 'rules';
  name: string;
  kind: 'added' | 'removed' | 'renamed' | 'changed';
  /** Which part of it. */
  what: string;
  before: string;
  after: string;
}

export interface ChangesResult extends Header<'changes'> {
  since: { name: string; hash: string };
  changes: Change[];
  /** A list's points are null in a version that can't read it, or that has no costs. */
  lists: { name: string; before: number | null; after: number | null; problems: string[] }[];
}
