/** Stops at its longest range, and backs away from a threat. */
import { Trait } from '../../layout/codes';
import { board } from '../../layout/scenario';
import { has } from '../../layout/traits';
import type { Phase } from '../../layout/turn';
import type { Figure } from '../../state/figures';
import { intent, lungeSlot, Manner, meanMove } from '../intent';
import { Habit, mindOf } from '../mind';
import { hasShot, rangeInOwnTurn } from '../shots';

export const HABITS = Habit.None;

export function decide(phase: Phase, figure: Figure): bool {
  intent.manner |= Manner.Thrifty;
  if (!hasShot(figure)) return true;
  intent.manner = Manner.Away;
  if (!has(Trait.Melee)) {
    const theirs = rangeInOwnTurn(intent.foe);
    return intent.gap <= theirs && theirs < rangeInOwnTurn(figure);
  }
  const lunge = meanMove(lungeSlot(phase), intent.foe, figure, intent.gap);
  return intent.gap <= mindOf(figure).weights.kitingMoves * lunge + board.contact;
}
