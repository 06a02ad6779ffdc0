/** Whether a side does better to stay where it is, and let its guns do the work. */

import { Trait } from '../../layout/codes';
import { TINY } from '../../layout/lanes';
import { board } from '../../layout/scenario';
import { has } from '../../layout/traits';
import { all, most, mostOfLanes, times, where } from '../../layout/vectors';
import { lookFrom, sights } from '../../space/fours';
import { findNearest } from '../../space/nearest';
import { clock } from '../../state/clock';
import { AWAY, type Side } from '../../state/figures';
import { hasHeavyCover } from '../cover';
import { playerOf } from '../mind';
import { sharesThrough, steadyFire } from './harm';
import { quartetAt, subject } from './quartets';
import { type Unit, unitOf } from './records';
import { areFree } from './threats';
import { mood } from './worth';

/** A side behind walls outwaits an enemy that has none, but not for ever. */
const LAST_CARE: f32 = 0.02;

/** The worth that a side would destroy in a round if nobody moved. */
function standingFireOf(side: Side): f32 {
  let fire: f32 = 0;
  for (let index = 0; index < side.line.length; index++) {
    const unit = unitOf(side.line[index]);
    if (!unit.here || unit.foes > 0 || unit.range < 0) continue;
    let best = all(0);
    subject.fillWith(unit);
    for (let first = 0; first < side.enemy.line.length; first += 4) {
      const enemies = quartetAt(side.enemy, first);
      const harm = where(areFree(enemies), steadyFire(subject, enemies, unit.gaps.lanes(first)));
      lookFrom(subject, enemies, f32x4.gt(harm, all(0)));
      best = most(best, times(times(harm, sharesThrough(subject, enemies, sights.theirs)), enemies.worth));
    }
    fire += mostOfLanes(best);
  }
  return fire;
}

/** The same if all of it were at its best range, or in a melee. */
function fullPowerOf(side: Side): f32 {
  let power: f32 = 0;
  for (let index = 0; index < side.line.length; index++) {
    const unit = unitOf(side.line[index]);
    power += (unit.firepower + unit.might) * unit.strength;
  }
  return power;
}

// @inline
function edgeOf(ours: f32, theirs: f32): f32 {
  return (ours - theirs) / (ours + theirs + TINY);
}

function bountyPaidBy(side: Side): f32 {
  let paid: f32 = 0;
  for (let index = 0; index < side.line.length; index++) {
    const unit = unitOf(side.line[index]);
    paid += unit.bounty * (1 - <f32>unit.living / <f32>unit.size);
  }
  return paid;
}

/** As a share of the whole score, if that decides. */
function leadOnScore(side: Side): f32 {
  return board.scoreDecides ? playerOf(side).headStart + bountyPaidBy(side.enemy) - bountyPaidBy(side) : 0;
}

export function isEntrenched(unit: Unit): bool {
  return has(Trait.Terrain) && unit.here !== 0 && findNearest(unit.lead).gap < AWAY && hasHeavyCover(unit.lead);
}

function entrenchedShareOf(side: Side): f32 {
  let share: f32 = 0;
  for (let index = 0; has(Trait.Terrain) && index < side.line.length; index++) {
    const unit = unitOf(side.line[index]);
    if (isEntrenched(unit)) share += unit.worth * unit.left;
  }
  return share;
}

function holdsOff(side: Side): bool {
  const weights = mood.weights;
  const player = playerOf(side);
  const lead: f32 = player.finalStake + player.roundStake > 0 ? 0 : leadOnScore(side) - weights.safeLead;
  if (lead <= 0 && mood.later <= weights.holdingRounds) return false;
  const ours = standingFireOf(side);
  const theirs = standingFireOf(side.enemy);
  if (lead > 0 && lead > (theirs - ours) * (mood.later + 1)) return true;
  if (mood.later <= weights.holdingRounds) return false;
  const walls = entrenchedShareOf(side);
  if (walls > weights.leastWalls && ours >= theirs && walls > weights.leastWalls + entrenchedShareOf(side.enemy))
    return mood.care > LAST_CARE;
  const inCloseFight = edgeOf(fullPowerOf(side), fullPowerOf(side.enemy));
  const margin = weights.leastLead - weights.idleLead * mood.spare;
  const isWorthIt = ours * mood.later >= weights.leastHarm && edgeOf(ours, theirs) > inCloseFight + margin;
  return isWorthIt && mood.care === 1;
}

/** Once a round. */
export function decideOnHoldingOff(side: Side): void {
  const player = playerOf(side);
  if (player.decidedIn !== clock.round) player.holdsOff = holdsOff(side);
  player.decidedIn = clock.round;
}
