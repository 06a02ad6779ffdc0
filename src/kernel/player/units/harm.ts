/** The figures that units could destroy, by fire and in a melee, as they now stand. */
import { Aspect, Exertion, Trait } from '../../layout/codes';
import { ones, TINY } from '../../layout/lanes';
import { single } from '../../layout/memory';
import { board } from '../../layout/scenario';
import { has } from '../../layout/traits';
import { game } from '../../layout/turn';
import {
  above,
  added,
  all,
  any,
  dot,
  gather,
  least,
  minus,
  most,
  over,
  pick,
  plus,
  positive,
  scaled,
  times,
  upTo,
  where,
} from '../../layout/vectors';
import { sights } from '../../space/fours';
import type { Quartet } from './quartets';
import { BLOWS_AT, Bout, type Prospect, RISKS_AT } from './records';
import { mood } from './worth';

/** The least chance that is given to a charge that could arrive at all. */
const LONG_SHOT: f32 = 0.03;

/** The share of a unit's fire that terrain leaves, by `sights`. `covers` are its targets' there. */
// @inline
export function sharesThrough(unit: Quartet, targets: Quartet, covers: v128): v128 {
  if (!has(Trait.Terrain)) return ones();
  const prospects = unit.against(targets);
  const covered = gather(prospects, offsetof<Prospect>('covered'));
  let shares = pick(sights.hidden, gather(prospects, offsetof<Prospect>('blind')), ones());
  let left = covers;
  do {
    shares = pick(i32x4.eq(left, all(0)), shares, times(shares, covered));
    left = i32x4.shr_u(left, 1);
  } while (any(left));
  return shares;
}

// @inline
export function sharesIntoMelee(unit: Quartet, targets: Quartet): v128 {
  return gather(unit.against(targets), offsetof<Prospect>('intoMelee'));
}

/** `shares` are what is left of it by terrain or reloading. */
// @inline
export function harmOfFire(
  unit: Quartet,
  targets: Quartet,
  aspects: v128,
  exertion: Exertion,
  gaps: v128,
  shares: v128,
): v128 {
  const fire = unit.fire(targets, aspects, exertion, unit.bandsAt(gaps));
  return where(upTo(gaps, unit.range), least(targets.left, times(fire, times(unit.strength, shares))));
}

/** From the front, by units that stand still and keep it up. */
export function steadyFire(unit: Quartet, targets: Quartet, gaps: v128): v128 {
  return harmOfFire(unit, targets, all(0), Exertion.None, gaps, unit.duty);
}

/** The odds of a rolled move are taken to fall in a straight line. */
// @inline
export function chancesOfReaching(unit: Quartet, gaps: v128): v128 {
  const needed = added(gaps, -board.contact);
  const chances = most(least(times(minus(unit.lungeTop, needed), unit.lungeSlope), ones()), all(LONG_SHOT));
  return where(upTo(needed, unit.lunge), chances);
}

/** Melees that one unit would start, as they would go if nobody else joined in. */
@unmanaged
class Melees {
  /** The figures that the charger would destroy and lose in the first round, and in each after that. */
  slain: v128;
  lost: v128;
  slaying: v128;
  losing: v128;
  /** The rounds after the first that it would last, up to the horizon. */
  rounds: v128;
}

export const melees = single<Melees>();

export function foreseeMelees(charger: Quartet, target: Quartet, aspects: v128): void {
  const ours = i32x4.add(charger.against(target), i32x4.mul(aspects, i32x4.splat(3 * 4)));
  const theirs = target.against(charger);
  const blindSide = pick(i32x4.eq(aspects, i32x4.splat(Aspect.Flank)), all(0.1), all(-1));
  const unturned = where(i32x4.ne(aspects, all(0)), above(target.meleeArc, blindSide));
  // A target that is already fighting has others to strike at.
  const answer = over(target.strength, added(target.company, 1));
  const struck = gather(ours, BLOWS_AT + 4 * Bout.Charging);
  const slain = least(
    target.left,
    dot(struck, charger.strength, gather(theirs, RISKS_AT + 4 * Bout.Receiving), answer),
  );
  const fallen = over(slain, added(target.left, TINY));
  const turned = pick(unturned, scaled(answer, mood.weights.flankReply), answer);
  const reply = times(turned, minus(ones(), scaled(fallen, game.strikesAtOnce ? 0 : mood.weights.firstStrike)));
  const risked = gather(ours, RISKS_AT + 4 * Bout.Charging);
  const lost = least(charger.left, dot(gather(theirs, BLOWS_AT + 4 * Bout.Receiving), reply, risked, charger.strength));
  const ourShare = times(charger.strength, minus(ones(), over(lost, added(charger.left, TINY))));
  const theirShare = times(answer, minus(ones(), fallen));
  const slaying = dot(gather(ours, BLOWS_AT), ourShare, gather(theirs, RISKS_AT), theirShare);
  const losing = dot(gather(theirs, BLOWS_AT), theirShare, gather(ours, RISKS_AT), ourShare);
  const theyLast = over(minus(target.left, slain), added(slaying, TINY));
  const weLast = over(minus(charger.left, lost), added(losing, TINY));
  melees.slain = slain;
  melees.lost = lost;
  melees.slaying = slaying;
  melees.losing = losing;
  melees.rounds = positive(least(all(mood.horizon), least(theyLast, weLast)));
}

/** After `foreseeMelees`: a side's losses in all, where each later round counts for `later`. */
// @inline
export function lossesOver(first: v128, each: v128, later: f32): v128 {
  return plus(first, times(each, scaled(melees.rounds, later)));
}
