/** What things are worth as they stand, to the side that is acting: its units, the enemy's, a shot, and a melee. */
import { Aspect, type Exertion, type Role, Trait } from '../../layout/codes';
import { clamped, greater, lesser } from '../../layout/lanes';
import { single } from '../../layout/memory';
import type { Footprint } from '../../layout/shapes';
import { has } from '../../layout/traits';
import { game } from '../../layout/turn';
import type { Weights } from '../../layout/weights';
import { aspectAt } from '../../space/footprints';
import { coverOf, isClear, type View } from '../../space/sight';
import { clock, conditions } from '../../state/clock';
import type { Side } from '../../state/figures';
import { playerOf } from '../mind';
import { Bout, type Prospect, type Unit, unitOf } from './records';

const TINY: f32 = 1e-9;

@unmanaged
class Mood {
  weights: Weights;
  /** The rounds after this one, and how many of those count in a decision. */
  later: f32;
  horizon: f32;
  /** How much its losses matter in a fight. It falls from 1 while neither side is losing any, so that no battle is a staring match. */
  care: f32;
  /** From 0 upwards, as it has more rounds to spare. */
  leisure: f32;
  /** Its care for the harm that it could keep away from. */
  caution: f32;
  /** How much less a plan is worth for each turn that it must wait. */
  delay: f32;
  /** Changes whenever worths may have. */
  appraisals: i32;
}

export const mood = single<Mood>();

/** What holding an objective from now on is worth, to a unit that needs this many turns to get there. */
export function stakeAfter(side: Side, turns: f32): f32 {
  const player = playerOf(side);
  const weights = mood.weights;
  const delay = turns > 0 ? turns + weights.arrivalTurns : 0;
  const atEnd = player.finalStake / ((1 + weights.objectiveDelay * delay) * (1 + weights.objectiveHurry * mood.later));
  return turns > mood.later
    ? 0
    : weights.objectiveWorth * (atEnd + player.roundStake * greater(0, mood.later + 1 - delay));
}

/** Gives the figures that the side has left. */
function appraiseSide(side: Side, viewer: Side): f32 {
  const weights = mood.weights;
  const holding = has(Trait.Objectives) ? stakeAfter(viewer, 0) : 0;
  let all: f32 = 0;
  for (let index = 0; index < side.line.length; index++) {
    const unit = unitOf(side.line[index]);
    let left = <f32>unit.living;
    for (let place = 0; unit.hasWounds && place < unit.living; place++)
      left -= 1 - <f32>unit.members[place].wounds / <f32>unit.members[place].profile.wounds;
    unit.left = left;
    unit.strength = lesser(1, <f32>unit.living / <f32>unit.like.fighters);
    const might = weights.offenceShare * unit.offence + (1 - weights.offenceShare) * unit.toughness;
    const whole = might + (weights.bountyWorth * unit.bounty) / (1 + weights.objectiveHurry * mood.later);
    const presence = weights.presence * <f32>unit.holds * holding * (unit.objective ? weights.holderWorth : 1);
    const hurt: f32 = side === viewer ? 0 : 1 - left / <f32>unit.size;
    unit.worth = ((whole + presence) * (1 + weights.finishing * hurt)) / <f32>unit.size;
    all += left;
  }
  return all;
}

/** From −1 to 1: how much more of the enemy's power than of its own lies in shooting. Time is on the side of the shooters. */
function outshotBy(side: Side): f32 {
  let lead: f32 = 0;
  let whole = TINY;
  for (let index = -side.line.length; index < side.enemy.line.length; index++) {
    const unit = unitOf(index < 0 ? side.line[-1 - index] : side.enemy.line[index]);
    const fire: f32 = unit.foes > 0 ? 0 : unit.firepower * unit.strength;
    lead += index < 0 ? -fire : fire;
    whole += fire + mood.weights.steadiness * unit.might * unit.strength;
  }
  return lead / whole;
}

/** Before any other function here, whenever anybody may have been harmed. */
export function appraise(side: Side): void {
  const player = playerOf(side);
  const weights = player.weights;
  mood.weights = weights;
  mood.appraisals++;
  mood.later = <f32>(conditions.rounds - clock.round);
  mood.horizon = lesser(weights.horizon, mood.later);
  const left = appraiseSide(side, side) + appraiseSide(side.enemy, side);
  if (left !== player.lastLeft) player.lastLoss = clock.round;
  player.lastLeft = left;
  const idle = greater(0, <f32>(clock.round - player.lastLoss) - weights.patience);
  const outshot = outshotBy(side);
  mood.care = 1 / (1 + idle * idle);
  mood.leisure = weights.leisure * clamped((mood.later / weights.hurriedRounds - 1) / 2, 0, 1);
  mood.caution = mood.care * Mathf.exp(-weights.pressure * outshot);
  mood.delay = weights.delay * Mathf.exp(weights.hurry * outshot);
}

/** Where one stands, as a formation at `place` sees it. */
// @inline
export function aspectOf(unit: Unit, place: Footprint, other: Footprint): Aspect {
  return unit.hasFront ? aspectAt(place, other.x, other.y) : Aspect.Front;
}

/** The share of a formation's fire that terrain leaves. `role` is its target's in the view. */
// @inline
export function shareThrough(prospect: Prospect, view: View, role: Role): f32 {
  if (!has(Trait.Terrain)) return 1;
  let share = isClear(view) ? <f32>1 : prospect.blind;
  for (let cover = coverOf(view, role); cover > 0; cover--) share *= prospect.covered;
  return share;
}

/** `share` is what terrain leaves of it. */
// @inline
export function worthOfFire(unit: Unit, target: Unit, aspect: Aspect, exertion: Exertion, gap: f32, share: f32): f32 {
  if (gap > unit.reach) return 0;
  const fire = unit.against(target).fire(aspect, exertion)[unit.bandAt(gap)];
  return lesser(target.left, fire * unit.strength * share) * target.worth;
}

/** A melee that one formation would start, as it would go if nobody else joined in. */
@unmanaged
class Melee {
  /** The worth that the charger would destroy and lose in the first round, and in each after that. */
  dealt: f32;
  taken: f32;
  dealing: f32;
  taking: f32;
  /** The rounds after the first that it would last, up to the horizon, and the share of the charger then left. */
  rounds: f32;
  survives: f32;
}

export const melee = single<Melee>();

export function foreseeMelee(charger: Unit, target: Unit, aspect: Aspect): void {
  const ours = charger.against(target);
  const theirs = target.against(charger);
  const unturned =
    target.hasFront && aspect !== Aspect.Front && target.like.meleeArc > (aspect === Aspect.Flank ? 0.1 : -1);
  // A target that is already fighting has others to strike at.
  const answer = target.strength / <f32>(target.foes + 1);
  const struck = ours.blows(aspect)[Bout.Charging] * charger.strength;
  const slain = lesser(target.left, struck + theirs.risks(Aspect.Front)[Bout.Receiving] * answer);
  const firstStrike: f32 = game.strikesAtOnce ? 0 : mood.weights.firstStrike;
  const standing: f32 = 1 - slain / target.left;
  const reply: f32 = answer * (unturned ? mood.weights.flankReply : 1) * (1 - firstStrike * (1 - standing));
  const risked = ours.risks(aspect)[Bout.Charging] * charger.strength;
  const lost = lesser(charger.left, theirs.blows(Aspect.Front)[Bout.Receiving] * reply + risked);
  const ourShare = charger.strength * (1 - lost / charger.left);
  const theirShare = answer * standing;
  const slaying = ours.blows(aspect)[Bout.Ongoing] * ourShare + theirs.risks(Aspect.Front)[Bout.Ongoing] * theirShare;
  const losing = theirs.blows(Aspect.Front)[Bout.Ongoing] * theirShare + ours.risks(aspect)[Bout.Ongoing] * ourShare;
  const lasts = lesser((target.left - slain) / (slaying + TINY), (charger.left - lost) / (losing + TINY));
  melee.dealt = slain * target.worth;
  melee.taken = lost * charger.worth;
  melee.dealing = slaying * target.worth;
  melee.taking = losing * charger.worth;
  melee.rounds = lesser(mood.horizon, lasts);
  melee.survives = greater(0, 1 - (lost + losing * melee.rounds) / charger.left);
}
