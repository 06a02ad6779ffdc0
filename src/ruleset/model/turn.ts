/** The turn: its phases, its reactions, and what figures keep track of. */
import type { Span } from '../../base/problems.ts';
import type { Rule } from '../../dice/program.ts';

export type Activity = 'move' | 'shoot' | 'melee' | 'aid';

/** A number that each figure keeps through a battle: a counter, or the clock of a status. */
export interface Tracker {
  name: string;
  key: string;
  kind: 'counter' | 'status';
  start?: Rule;
  eachTurn: number;
  bars: Activity[];
}

/** One rule that a phase offers. */
export interface Use {
  rule: Rule;
  key: string;
  when?: Rule;
  range?: Rule;
  /** It is aimed at one figure, and its spare hits go on down that figure's group. */
  spills?: boolean;
  /** Where it is offered. */
  span: Span;
  /** Of an attack: only a figure with a weapon that names the rule may use it. */
  needsWeapon?: boolean;
  /** A figure with no weapon for any rule of its melee uses this one all the same. */
  lastResort?: boolean;
}

/** A rule whose result is how many of these events, in order, it noted. With no events, it gives a truth value. */
export interface Check {
  rule: Rule;
  events: string[];
}

type Party = 'figure' | 'group' | 'side';

export interface MovePhase {
  kind: 'move';
  move: Rule;
  run?: Rule;
  charge?: Rule;
  chargeTest?: Check;
  shortCharge: 'stays' | 'advances';
  /** In degrees. Without it, a move may turn a unit any way. */
  pivot?: number;
  by: Party;
  limit?: { rule: Rule; per: 'side' | 'group'; counts: 'figure' | 'profile' | 'group' };
}

export type AttackKind = Exclude<Activity, 'move'>;

export interface AttackPhase extends Record<AttackKind, Use[]> {
  kind: 'attack';
  by: Party;
  at: 'figure' | 'group' | 'in-range';
  casualties: 'owner' | 'nearest';
  acts: 'each-side' | 'both' | 'first';
  against: 'each' | 'one';
  /** How far from the enemy a figure may strike. Without it, loose figures must be in contact, and a body fights whole. */
  reach?: number;
  ranks?: Rule;
  /** In degrees. Without it, a block attacks to its front and all else all round. */
  arc?: number;
  split: boolean;
  weapons: 'best' | 'all';
  order?: Rule;
  simultaneous: boolean;
}

interface TestPhase {
  kind: 'test';
  tests: Use[];
  by: Party;
}

export type Phase = MovePhase | AttackPhase | TestPhase;

export interface Reaction extends Use {
  after: 'casualty' | 'charge' | 'move' | 'event';
  /** If weapons name its rule, it is played as this attack on the mover. */
  attack?: AttackPhase;
  event?: string;
  tag?: string;
  by: Party | 'every-group';
}

export interface Turn {
  order: 'sides' | 'phases' | 'groups';
  initiativeEachRound: boolean;
  /** With `groups`: whose group acts next is drawn at random, and the sides don't alternate. */
  bag: boolean;
  /** Only if each group moves as one body: the widest gap within it, which is `usual` for twice a base. */
  coherency?: number | 'usual';
  /** Only if a block fights with just the files that face an enemy: how many more join in at each end. */
  overlap?: number;
  /** The keys of the gear that a body may change to, or from, in place of a move. */
  reform?: string[];
  phases: Phase[];
  reactions: Reaction[];
  /** The share of a group whose loss breaks it, if groups break at all. */
  breakGroup?: number;
  /** The share of a side whose loss breaks it. */
  breakSide: number;
}
