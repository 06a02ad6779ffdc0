/** What things are worth as they stand: each unit, an objective, and time. */
import { Activity, Trait } from '../../layout/codes';
import { clamped, greater, lesser, TINY } from '../../layout/lanes';
import { single } from '../../layout/memory';
import { has } from '../../layout/traits';
import { above, added, all, over, plus, positive, scaled, unless, where } from '../../layout/vectors';
import type { Weights } from '../../layout/weights';
import { clock, conditions } from '../../state/clock';
import type { Side } from '../../state/figures';
import { playerOf } from '../mind';
import { refillQuartet } from './quartets';
import { type Unit, unitOf } from './records';

/** It is that of the side that is acting. */
@unmanaged
class Mood {
  weights: Weights;
  round: i32;
  /** It goes up whenever the weights or the round change, and so all that was worked out from them. */
  era: i32;
  /** Whose it is, and the sum of that era and both sides' `changes` when it was taken. */
  side: Side;
  takenAt: i32;
  /** The rounds after this one, and how many of those count in a decision. */
  later: f32;
  horizon: f32;
  /** What one objective is worth at the end and in each round, and to a unit that is on it now. */
  finalStake: f32;
  roundStake: f32;
  holding: f32;
  /** How much its losses matter in a fight. It falls from 1 while neither side is losing any, so that no battle is a staring match. */
  care: f32;
  /** From 0 to 1 as it has more rounds to spare, and that times the weight `leisure`. */
  spare: f32;
  leisure: f32;
  /** Its care for the harm that it could keep away from. */
  caution: f32;
  /** How much less a plan is worth for each turn that it must wait. */
  delay: f32;
}

export const mood = single<Mood>();

/** What holding an objective from now on is worth, to a unit that needs this many turns to get there. */
// @inline
export function stakesAfter(turns: v128): v128 {
  const delay = where(above(turns, all(0)), added(turns, mood.weights.arrivalTurns));
  const atEnd = over(all(mood.finalStake), added(scaled(delay, mood.weights.objectiveDelay), 1));
  const meanwhile = scaled(positive(added(f32x4.neg(delay), mood.later + 1)), mood.roundStake);
  return unless(above(turns, all(mood.later)), plus(atEnd, meanwhile));
}

function beginEra(side: Side): void {
  const player = playerOf(side);
  const weights = player.weights;
  mood.weights = weights;
  mood.round = clock.round;
  mood.era++;
  mood.later = <f32>(conditions.rounds - clock.round);
  mood.horizon = lesser(weights.horizon, mood.later);
  mood.finalStake = (weights.objectiveWorth * player.finalStake) / (1 + weights.objectiveHurry * mood.later);
  mood.roundStake = weights.objectiveWorth * player.roundStake;
  mood.holding = has(Trait.Objectives) ? mood.finalStake + mood.roundStake * (mood.later + 1) : 0;
  mood.spare = clamped((mood.later / weights.hurriedRounds - 1) / 2, 0, 1);
  mood.leisure = weights.leisure * mood.spare;
}

// @inline
function appraiseUnit(unit: Unit): void {
  const weights = mood.weights;
  let left = <f32>unit.living;
  for (let place = 0; unit.hasWounds && place < unit.living; place++)
    left -= 1 - <f32>unit.members[place].wounds / <f32>unit.members[place].profile.wounds;
  const fighting = weights.offenceShare * unit.offence + (1 - weights.offenceShare) * unit.toughness;
  const byNumbers = unit.side.breaksAt > 0 ? weights.breakShare : weights.headShare;
  const might = fighting + byNumbers * (<f32>unit.size / <f32>unit.side.roster.length - fighting);
  const whole = might + (weights.bountyWorth * unit.bounty) / (1 + weights.objectiveHurry * mood.later);
  const presence = weights.presence * <f32>unit.holds * mood.holding * (unit.objective ? weights.holderWorth : 1);
  unit.left = left;
  unit.strength = lesser(1, <f32>unit.living / <f32>unit.fighters);
  unit.worth = (whole + presence) / <f32>unit.size;
  unit.prize = unit.worth * (1 + weights.finishing * (1 - left / <f32>unit.size));
  unit.range = unit.reach;
  unit.company = has(Trait.Melee) ? <f32>unit.foes : 0;
  unit.here = -(<i32>unit.isPresent);
  unit.daring = unit.lead.isBarred(Activity.Melee) ? 0 : unit.nerve;
  unit.appraisedAt = unit.changes + mood.era;
}

function appraiseSide(side: Side): void {
  const line = side.line;
  for (let first = 0; first < line.length; first += 4) {
    let isStale = false;
    for (let index = first, end = min(first + 4, line.length); index < end; index++) {
      const unit = unitOf(line[index]);
      if (unit.appraisedAt === unit.changes + mood.era) continue;
      appraiseUnit(unit);
      isStale = true;
    }
    if (isStale) refillQuartet(side, first);
  }
  playerOf(side).appraisedAt = side.changes + mood.era;
}

/** Brings every unit's record and quartet up to date. */
// @inline
export function appraise(side: Side): void {
  if (mood.weights !== playerOf(side).weights || mood.round !== clock.round) beginEra(side);
  if (playerOf(side).appraisedAt !== side.changes + mood.era) appraiseSide(side);
  if (playerOf(side.enemy).appraisedAt !== side.enemy.changes + mood.era) appraiseSide(side.enemy);
}

/** As a turn starts. Time is on the side of those who shoot more. */
export function takeMood(side: Side): void {
  appraise(side);
  const player = playerOf(side);
  const weights = mood.weights;
  const state = side.changes + side.enemy.changes + mood.era;
  if (mood.side === side && mood.takenAt === state) return;
  mood.side = side;
  mood.takenAt = state;
  let left: f32 = 0;
  let lead: f32 = 0;
  let whole = TINY;
  for (let index = -side.line.length; index < side.enemy.line.length; index++) {
    const unit = unitOf(index < 0 ? side.line[-1 - index] : side.enemy.line[index]);
    const fire: f32 = unit.foes > 0 ? 0 : unit.firepower * unit.strength;
    left += unit.left;
    lead += index < 0 ? -fire : fire;
    whole += fire + weights.steadiness * unit.might * unit.strength;
  }
  if (left !== player.lastLeft) player.lastLoss = clock.round;
  player.lastLeft = left;
  const idle = greater(0, <f32>(clock.round - player.lastLoss) - weights.patience);
  const outshot = lead / whole;
  mood.care = 1 / (1 + idle * idle);
  mood.caution = mood.care * Mathf.exp(-weights.pressure * outshot);
  mood.delay = weights.delay * Mathf.exp(weights.hurry * outshot);
}
