/** One figure in a duel, and the order in which figures fall. */

import { LEADER_TAG, type Profile } from '../../ruleset/forces/profile.ts';
import type { Tracker } from '../../ruleset/model.ts';

export const EXERTION = { none: 0, half: 1, full: 2, spent: 3 } as const;

/** Figures of one side that stand in files and ranks. */
export interface Block {
  id: number;
  files: number;
  /** Its profiles, from the front. */
  order: Profile[];
  /** Whether any rule depends on which rank a figure is in. If none does, like figures are not told apart by it. */
  keepsRows: boolean;
  /** The same for its file. */
  keepsFiles: boolean;
}

export interface FighterState {
  profile: Profile;
  /** Its profile's place in its owner's order of losses. */
  rank: number;
  /** Its group's place on its side. Only in `odds` can a side have several. */
  group: number;
  /** How far it stands from the back, where losses fall on the nearest. */
  post: number;
  block?: Block;
  /** Its rank in that block, with 0 for the front, and its file. */
  row: number;
  file: number;
  /** 0 once it is dead or fled. */
  wounds: number;
  trackers: number[];
  moved: boolean;
  charged: boolean;
  exertion: number;
  /** Within a phase: the rolls it has still to make, the weapons it has used, and its place in the strike order. */
  bouts: number;
  hands: number;
  order: number;
  /** One bit for each reaction that it has still to make, and for each that it has made. */
  pendingReactions: number;
  madeReactions: number;
  /** Among simultaneous blows: how many have been aimed at it alone, and itself as it was before any landed. */
  aimed: number;
  before?: Fighter;
}

/** Fighters in the same state are one object, so they must never be changed. */
export type Fighter = Readonly<FighterState> & { readonly id: number };

/** What a fighter is when it has done nothing in this turn, and has no reaction to make. */
export const IDLE = {
  moved: false,
  charged: false,
  exertion: 0,
  bouts: 0,
  hands: 0,
  order: 0,
  pendingReactions: 0,
  madeReactions: 0,
  aimed: 0,
} as const;

/** Rules read a fighter as it was when the simultaneous blows began. */
export const asSeen = (fighter: Fighter): Fighter => fighter.before ?? fighter;

export const leads = ({ profile }: Fighter): boolean => profile.tags.has(LEADER_TAG);

const tierOf = (fighter: Fighter): number => (fighter.wounds < fighter.profile.wounds ? 0 : leads(fighter) ? 2 : 1);

export const nearestFirst = (one: Fighter, other: Fighter): number =>
  one.group - other.group || tierOf(one) - tierOf(other) || one.row - other.row || other.post - one.post;

const MARKS = [
  'moved',
  'charged',
  'exertion',
  'order',
  'bouts',
  'hands',
  'pendingReactions',
  'madeReactions',
  'aimed',
] as const;

/**
 * The wounded first, leaders last, and otherwise by rank. Of one profile, a figure with a status goes before one
 * without, and then the rearmost of a block. The rest only gives equal lines one order, and reads no name.
 */
export function byLosses(trackers: Tracker[], one: Fighter, other: Fighter): number {
  if (one === other) return 0;
  let order =
    one.group - other.group || tierOf(one) - tierOf(other) || one.rank - other.rank || one.wounds - other.wounds;
  for (let index = 0; order === 0 && index < trackers.length; index++)
    order = (one.trackers[index] - other.trackers[index]) * (trackers[index].kind === 'status' ? -1 : 1);
  if (one.block) order ||= one.bouts - other.bouts;
  order ||= other.row - one.row || other.post - one.post || other.file - one.file;
  for (let index = 0; order === 0 && index < MARKS.length; index++)
    order = Number(one[MARKS[index]]) - Number(other[MARKS[index]]);
  return order || (one.before && other.before ? byLosses(trackers, one.before, other.before) : 0);
}
