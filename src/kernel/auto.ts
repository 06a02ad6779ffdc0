/**
 * The `auto` tactic. A side that does better in an exchange of fire than it would in a melee holds off, and one that
 * does not closes in. Then each figure weighs its own shot against its own blows.
 */

import { Activity, Bits, Exertion, Trait } from './codes';
import { hasShot, headFor, intent, Manner, rangeAfter } from './intent';
import { single } from './memory';
import { lengthOf } from './search';
import { clock, type Figure, type Side } from './state';
import { board, type Phase } from './tables';
import { bottoms, grounds, lefts, rights, sight, tops } from './terrain';
import { has } from './traits';
import { T } from './tune';

/** How things stand for the side that is moving. */
@unmanaged
class Outlook {
  holdsOff: bool;
  /** Whether any of its figures is in a melee. */
  committed: bool;
  /** How far from the enemy its shooters want to be, and its figures are on average. */
  line: f32;
  meanGap: f32;
  /** What the enemy's fire is expected to do to each of its figures in a round, where they stand now. */
  incoming: f32;
  coverStops: f32;
}

const outlook = single<Outlook>();

function fireOf(side: Side, distance: f32): f32 {
  let fire: f32 = 0;
  for (let index = 0; index < side.plans.length; index++) {
    const plan = side.plans[index];
    fire += <f32>plan.shooters * plan.duty * plan.at(plan.still, distance);
  }
  return fire;
}

/** Counts who is free to shoot, and gives the side's strength in a melee. */
function muster(side: Side): f32 {
  for (let index = 0; index < side.plans.length; index++) side.plans[index].shooters = 0;
  let melee: f32 = 0;
  for (let slot = 0; slot < side.figures.length; slot++) {
    const figure = side.figures[slot];
    melee += figure.plan.melee;
    figure.plan.shooters += <i32>(figure.foes === 0);
  }
  return melee;
}

/** Every figure that is not engaged must have been surveyed. */
export function takeStock(side: Side): void {
  const enemy = side.enemy;
  const ourMelee = muster(side);
  const theirMelee = muster(enemy);
  let free = 0;
  let gaps: f32 = 0;
  let reaches: f32 = 0;
  let weights: f32 = 0;
  for (let slot = 0; slot < side.figures.length; slot++) {
    const figure = side.figures[slot];
    if (figure.foes > 0) continue;
    free++;
    gaps += figure.gap;
    reaches += figure.plan.meanFire * figure.reach;
    weights += figure.plan.meanFire;
  }
  outlook.committed = free < side.figures.length;
  outlook.meanGap = free > 0 ? gaps / <f32>free : 0;
  outlook.line = weights > 0 ? reaches / weights : 0;
  outlook.incoming = fireOf(enemy, outlook.meanGap) / <f32>side.living;
  outlook.coverStops = 0;
  for (let index = 0; index < enemy.plans.length; index++) {
    if (enemy.plans[index].shooters > 0) outlook.coverStops = max(outlook.coverStops, enemy.plans[index].coverStops);
  }
  const distance = min(outlook.meanGap, outlook.line * 0.95);
  const ourFire = fireOf(side, distance);
  const inTime = ourFire * <f32>(board.rounds - clock.round) * T[0] >= <f32>(enemy.living - enemy.breaksAt);
  outlook.holdsOff = inTime && ourFire * theirMelee >= T[1] * fireOf(enemy, distance) * ourMelee;
}

/** Makes for the nearest piece of cover within a move from which it could still shoot, if there is one. */
function findCover(figure: Figure): bool {
  const foe = intent.foe;
  sight(foe, figure, false);
  if (figure.cover > 0) return false;
  const behind = has(Trait.Grid) ? <f32>0.5 : board.base / 2;
  let least = figure.plan.pace;
  for (let piece = 0; piece < grounds.length; piece++) {
    if (grounds[piece].cover === 0 || grounds[piece].blocksSight) continue;
    const middleX = (lefts[piece] + rights[piece]) / 2;
    const middleY = (bottoms[piece] + tops[piece]) / 2;
    // The point of the piece that is nearest to the figure, drawn in from its ends, and then a little further from the foe.
    const edgeX = min(max(figure.x, min(middleX, lefts[piece] + behind)), max(middleX, rights[piece] - behind));
    const edgeY = min(max(figure.y, min(middleY, bottoms[piece] + behind)), max(middleY, tops[piece] - behind));
    const range = lengthOf(edgeX - foe.x, edgeY - foe.y);
    const x = edgeX + ((edgeX - foe.x) / range) * 2 * behind;
    const y = edgeY + ((edgeY - foe.y) / range) * 2 * behind;
    const away = lengthOf(x - figure.x, y - figure.y);
    if (!(away < least) || (figure.reach >= 0 && range > figure.reach) || range < foe.plan.lunge * T[12]) continue;
    least = away;
    headFor(x, y);
  }
  if (least === figure.plan.pace) return false;
  intent.manner |= Manner.NoCharge | Manner.NoRun;
  return true;
}

// @inline
function isWorthSheltering(loss: f32): bool {
  return has(Trait.Terrain) && outlook.incoming * outlook.coverStops * T[11] > loss;
}

/** For a figure that has a shot from where it stands, and has no better use for a charge. */
function weighShooting(figure: Figure, shot: f32, coming: bool): bool {
  const plan = figure.plan;
  const foe = intent.foe;
  const gap = intent.gap;
  if (!outlook.holdsOff || outlook.committed) {
    if (shot < (outlook.committed ? T[4] : T[3]) * plan.melee) return weighClosing(figure, coming);
  }
  const here = plan.at(plan.still, gap);
  if (coming && gap - board.contact <= foe.plan.lunge * T[5] && rangeAfter(figure, Exertion.Half) > gap) {
    const back = min(gap + plan.pace, figure.reach * 0.99);
    if (back - board.contact > foe.plan.lunge * T[14] && plan.at(plan.moving, back) >= T[6] * here) {
      intent.manner = Manner.Away;
      return true;
    }
  }
  if (isWorthSheltering(plan.duty * (here - plan.at(plan.moving, gap))) && findCover(figure)) return true;
  const nearer = max(gap - plan.pace, board.contact + foe.plan.lunge * T[15]);
  if (coming || nearer >= gap) return false;
  const gain = plan.at(plan.still, nearer) - here;
  const exposure = foe.plan.at(foe.plan.still, nearer) - foe.plan.at(foe.plan.still, gap);
  intent.manner = Manner.NoCharge | Manner.NoRun;
  intent.held = nearer;
  return (gain - exposure * T[16]) * T[7] > here - plan.at(plan.moving, nearer) && gain > 0;
}

/** For a figure that is making for a melee. */
function weighClosing(figure: Figure, coming: bool): bool {
  const plan = figure.plan;
  const gap = intent.gap;
  // A foe that is on its way is left to come, so that it is the one who is charged.
  const waits = coming && !outlook.committed && gap - board.contact <= (plan.lunge + plan.run) * T[8];
  if (waits && outlook.incoming < T[9] * plan.melee) intent.manner = Manner.OnlyCharge;
  else if (
    plan.duty * plan.at(plan.moving, gap - plan.pace) <
    T[10] * max(outlook.incoming, outlook.committed ? T[17] * plan.melee : 0)
  )
    intent.manner = Manner.NoShot;
  const ahead = outlook.meanGap - gap;
  if (!outlook.committed && ahead > T[13] * plan.pace && outlook.incoming < T[18] * plan.melee)
    intent.manner |= Manner.NoRun;
  return true;
}

/** Gives whether the figure moves, with how in `intent`. */
export function weighMove(_phase: Phase, figure: Figure): bool {
  const plan = figure.plan;
  const foe = intent.foe;
  const shoots = hasShot(figure);
  if (!has(Trait.Melee) || figure.isBarred(Activity.Melee)) return !shoots;
  const coming = (foe.bits & Bits.Moved) !== 0 && foe.foes === 0;
  const inReach = intent.gap - board.contact <= plan.lunge * T[19];
  const shot = shoots ? intent.shot * plan.duty : 0;
  if (inReach) {
    const edge = coming ? T[20] * (plan.chargeEdge + foe.plan.chargeEdge) : 0;
    const blows = (foe.foes > 0 ? T[21] : outlook.holdsOff ? T[22] : T[23]) * plan.melee;
    if (edge + blows > shot) {
      if (shoots || (outlook.holdsOff && !outlook.committed)) intent.manner = Manner.OnlyCharge;
      return intent.manner !== 0 || weighClosing(figure, coming);
    }
  }
  if (shoots) return weighShooting(figure, shot, coming);
  const marksman = plan.meanFire > 0 && (outlook.holdsOff || plan.meanFire >= T[24] * plan.melee);
  if (marksman && (intent.gap > figure.reach || !outlook.committed)) {
    intent.manner = Manner.Ranging;
    return true;
  }
  if (!outlook.holdsOff || outlook.committed) return weighClosing(figure, coming);
  if (intent.gap <= outlook.line * T[25] + board.standOff) return isWorthSheltering(0) && findCover(figure);
  intent.manner = Manner.NoCharge;
  intent.held = outlook.line * T[25];
  return true;
}
