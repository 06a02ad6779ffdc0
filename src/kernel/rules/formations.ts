/** Sets formations down, closes their ranks after losses, and pushes them. */
import { Fate, Logged, Trait } from '../layout/codes';
import { log } from '../layout/host';
import { clamped, greater, lengthOf, xOf, yOf } from '../layout/lanes';
import { List, single, sure } from '../layout/memory';
import { board } from '../layout/scenario';
import type { Footprint } from '../layout/shapes';
import { has } from '../layout/traits';
import { closeTo, nearestPoint, snap, spaceBetween } from '../space/footprints';
import { isOpenBetween } from '../space/spots';
import { fitsTable, hasRoom, openShare } from '../space/stands';
import { isInCover } from '../space/terrain';
import { clock } from '../state/clock';
import type { Figure, Formation, Side } from '../state/figures';
import { measureGaps } from './engagement';
import { remove, setPosition } from './figures';
import { arrange, isEven, outerDepth, outerWidth, ranksOf, usualFiles } from './ranks';

const PUSH_STEPS = 8;
const place = single<Footprint>();
const foes = List.of<Formation>(512);

export function placeFigures(formation: Formation): void {
  const boxes = formation.side.from(formation.index);
  boxes.middleXs[0] = formation.x;
  boxes.middleYs[0] = formation.y;
  boxes.reachXs[0] = formation.reachX;
  boxes.reachYs[0] = formation.reachY;
  for (let index = 0; index < formation.living; index++) {
    const figure = formation.members[index];
    const x = formation.x + figure.across * formation.aheadY + figure.along * formation.aheadX;
    setPosition(figure, x, formation.y + figure.along * formation.aheadY - figure.across * formation.aheadX);
  }
}

/** After the events that say where its figures now are. */
export function logFootprint(formation: Formation): void {
  const first = formation.side.roster[formation.first].id;
  log(Logged.Form, first, formation.size, formation.x, formation.y, formation.aheadX, formation.aheadY);
  log(Logged.Extent, first, <i32>formation.hasFront, formation.halfWidth, formation.halfDepth, formation.rounding, 0);
}

export function logHiding(formation: Formation, isHidden: bool): void {
  log(Logged.Hiding, formation.side.roster[formation.first].id, formation.size, <i32>isHidden, 0, 0, 0);
}

/** It is in plain sight for the rest of the battle. */
// @inline
export function reveal(formation: Formation): void {
  if (clock.logging && formation.isHidden) logHiding(formation, false);
  formation.isUnfound = false;
}

/** `kind` is what the log says that each figure did, with `other`, `allowance` and `gait` as that kind has them. */
export function stand(
  formation: Formation,
  at: Footprint,
  kind: Logged,
  other: Figure,
  allowance: f32,
  gait: i32,
): void {
  formation.copy(at);
  placeFigures(formation);
  measureGaps(formation);
  if (!clock.logging) return;
  for (let index = 0; index < formation.living; index++) {
    const figure = formation.members[index];
    log(kind, figure.id, other.id, figure.x, figure.y, allowance, gait);
  }
  logFootprint(formation);
}

/** The enemies that are in contact with it. The list lasts until this is next asked. */
export function foesOf(formation: Formation): List<Formation> {
  const line = formation.side.enemy.line;
  foes.length = 0;
  for (let index = 0; index < line.length; index++) if (formation.gaps[index] <= board.contact) foes.push(line[index]);
  return foes;
}

/** A foe that a shrinking formation has left behind follows it up, unless it has another fight. */
function followUp(foe: Formation, formation: Formation): void {
  if (foe.foes > 0 || foe.isConfined) return;
  const nearest = nearestPoint(formation, foe.x, foe.y);
  const length = greater(lengthOf(xOf(nearest) - foe.x, yOf(nearest) - foe.y), board.tolerance);
  place.copy(foe);
  closeTo(place, formation, (xOf(nearest) - foe.x) / length, (yOf(nearest) - foe.y) / length, board.closeIn);
  if (spaceBetween(place, formation) <= board.contact && hasRoom(foe, place, true))
    stand(foe, place, Logged.Shift, foe.lead, 0, 0);
}

// @inline
function towards(offset: f32, slack: f32): f32 {
  const shift = clamped(offset, -slack, slack);
  return has(Trait.Grid) ? nearest(shift + slack) - slack : shift;
}

/**
 * Survivors stay within the ground that they stood on. They close up towards a foe in contact. Otherwise a block keeps its
 * front, and a loose body keeps its place in cover or on an objective, or else its distance from whoever harmed it.
 */
function closeUp(formation: Formation, cause: Formation): void {
  const living = formation.living;
  const width = outerWidth(formation);
  const depth = outerDepth(formation);
  const engaged = foesOf(formation);
  const objective = formation.objective;
  const sheltered = has(Trait.Terrain) && isInCover(formation.x, formation.y);
  const anchor = engaged.length > 0 ? engaged[0] : sheltered ? formation : cause;
  const x = objective && engaged.length === 0 ? objective.x : anchor.x;
  const y = objective && engaged.length === 0 ? objective.y : anchor.y;
  if (isEven(formation)) {
    const pitch = greater(formation.members[0].size.depth + formation.rankGap, board.tolerance);
    const ranks = <i32>((depth * 2 + formation.rankGap + board.tolerance) / pitch);
    formation.files = min(formation.files, max(ranksOf(living, max(1, ranks)), usualFiles(living)));
  }
  arrange(formation);
  const keepsFront = formation.width > 0 && engaged.length === 0;
  const across: f32 = keepsFront ? 0 : formation.across(x, y);
  const along = keepsFront ? depth : formation.along(x, y);
  formation.shift(towards(across, width - outerWidth(formation)), towards(along, depth - outerDepth(formation)));
  stand(formation, formation, Logged.Shift, formation.lead, 0, 0);
  for (let index = 0; index < engaged.length; index++) followUp(engaged[index], formation);
}

/** For those that have lost figures since they last did. */
export function closeUpAll(side: Side): void {
  for (let index = 0; index < side.line.length; index++) {
    const formation = side.line[index];
    if (formation.isAway) continue;
    if (formation.harmedBy && formation.living > 0) closeUp(formation, sure(formation.harmedBy));
    formation.harmedBy = null;
  }
}

/** Straight away from another, without turning, as far as there is room. Terrain does not slow it. */
function pushBack(formation: Formation, from: Figure, distance: f32): void {
  if (formation.isConfined || !formation.isPresent) return;
  const nearest = nearestPoint(from.formation, formation.x, formation.y);
  const length = lengthOf(formation.x - xOf(nearest), formation.y - yOf(nearest));
  const dx = length > 0 ? (formation.x - xOf(nearest)) / length : -formation.aheadX;
  const dy = length > 0 ? (formation.y - yOf(nearest)) / length : -formation.aheadY;
  const whole = has(Trait.Grid) ? floor(distance) : distance;
  place.copy(formation);
  for (let steps = PUSH_STEPS; steps > 0; steps--) {
    place.x = formation.x + (dx * whole * <f32>steps) / <f32>PUSH_STEPS;
    place.y = formation.y + (dy * whole * <f32>steps) / <f32>PUSH_STEPS;
    snap(place);
    if (board.edgeFlees && !fitsTable(place)) {
      while (formation.living > 0) remove(formation.members[formation.living - 1], Fate.Fled, from);
      return;
    }
    if (!hasRoom(formation, place, true) || openShare(formation, place.x, place.y, from.formation) < 1) continue;
    if (!isOpenBetween(formation.lead, formation.x, formation.y, place.x, place.y, true)) continue;
    stand(formation, place, Logged.Push, from, distance, 0);
    return;
  }
}

/**
 * A formation gives ground when one effect has pushed all of it: one figure of several steps back into line. A push that
 * is part of a group's attack moves it whomever it falls on, but `waits` until that attack is over.
 */
export function notePush(figure: Figure, from: Figure, distance: f32, waits: bool): void {
  const formation = figure.formation;
  if (waits) {
    formation.pushDue = formation.pusher ? greater(formation.pushDue, distance) : distance;
    formation.pusher = from;
    formation.side.isPushed = true;
  } else if (++formation.pushed === formation.living) pushBack(formation, from, distance);
}

export function forgetPushes(side: Side): void {
  for (let index = 0; index < side.line.length; index++) side.line[index].pushed = 0;
}

export function landPushes(side: Side): void {
  if (!side.isPushed) return;
  side.isPushed = false;
  for (let index = 0; index < side.line.length; index++) {
    const formation = side.line[index];
    if (formation.pusher) pushBack(formation, sure(formation.pusher), formation.pushDue);
    formation.pusher = null;
  }
}
