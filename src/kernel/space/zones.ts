/** Where a formation may be set down: in its zone, at an edge of the table, or beside a transport. */
import { Entry, Trait } from '../layout/codes';
import { clamped, lengthOf } from '../layout/lanes';
import { single } from '../layout/memory';
import { type Arrival, mission } from '../layout/mission';
import { board } from '../layout/scenario';
import type { Footprint } from '../layout/shapes';
import { has } from '../layout/traits';
import type { Formation } from '../state/figures';
import { closeTo, snap, spaceBetween } from './footprints';
import { hasRoom, keepOnTable } from './stands';

const probe = single<Footprint>();

/** Moves a footprint the least that brings it inside a zone, if it can fit there. */
export function keepInZone(place: Footprint, zone: Footprint): void {
  const edge: f32 = has(Trait.Grid) ? 0.5 : 0;
  const across = zone.extentX - place.extentX - edge;
  const along = zone.extentY - place.extentY - edge;
  place.x = clamped(place.x, zone.x - across, zone.x + across);
  place.y = clamped(place.y, zone.y - along, zone.y + along);
  snap(place);
}

/** Slides it to the edge of the table that lies in a direction. */
export function slideToEdge(place: Footprint, dx: f32, dy: f32): void {
  place.x += dx * board.width;
  place.y += dy * board.depth;
  keepOnTable(place);
}

// @inline
function isUnmoved(place: Footprint): bool {
  return lengthOf(probe.x - place.x, probe.y - place.y) <= 4 * board.tolerance;
}

function isAtEdge(place: Footprint, dx: f32, dy: f32): bool {
  probe.copy(place);
  slideToEdge(probe, dx, dy);
  return isUnmoved(place);
}

/** The first of a side to be placed needs no friend, and nor does one whose fellows are with it or are still to come. */
function hasCompany(formation: Formation, place: Footprint): bool {
  if (mission.near === Infinity || formation.living > 1) return true;
  const line = formation.side.line;
  let isFirst = true;
  let leads = formation.lead.group.size > 1;
  for (let index = 0; index < line.length; index++) {
    const friend = line[index];
    if (!friend.isPresent) continue;
    if (spaceBetween(place, friend) <= mission.near + 4 * board.tolerance) return true;
    isFirst = false;
    leads = leads && friend.lead.group !== formation.lead.group;
  }
  return isFirst || leads;
}

export function mayDeployAt(formation: Formation, place: Footprint): bool {
  const zone = formation.side.zone;
  const edge: f32 = (has(Trait.Grid) ? 0.5 : 0) - 4 * board.tolerance;
  const isInside =
    abs(place.x - zone.x) + place.extentX + edge <= zone.extentX &&
    abs(place.y - zone.y) + place.extentY + edge <= zone.extentY;
  return isInside && hasRoom(formation, place, false) && hasCompany(formation, place);
}

/** A side's own edge is the one behind its zone, and its flanks are the two beside that. With no `arrival`, it comes on there. */
export function mayArriveAt(formation: Formation, place: Footprint, arrival: Arrival | null): bool {
  const zone = formation.side.zone;
  const at = arrival ? arrival.at : Entry.Edge;
  if (at === Entry.Edge && !isAtEdge(place, -zone.aheadX, -zone.aheadY)) return false;
  if (at === Entry.Flank && !isAtEdge(place, zone.aheadY, -zone.aheadX) && !isAtEdge(place, -zone.aheadY, zone.aheadX))
    return false;
  const line = formation.side.enemy.line;
  for (let index = 0; arrival && index < line.length; index++)
    if (line[index].isPresent && spaceBetween(place, line[index]) < arrival.clear) return false;
  return hasRoom(formation, place, false);
}

/** Twelve ways round a transport. */
const WAYS = 12;

/** Finds room for riders beside their transport, as nearly as it can on the side towards a point. */
export function findExit(riders: Formation, carrier: Formation, x: f32, y: f32, place: Footprint): bool {
  const start = Mathf.atan2(y - carrier.y, x - carrier.x);
  place.copy(riders);
  for (let way = 0; way < WAYS; way++) {
    const angle = start + (<f32>(way & 1 ? way + 1 : -way) * Mathf.PI) / <f32>WAYS;
    const dx = Mathf.cos(angle);
    const dy = Mathf.sin(angle);
    const away = carrier.extent(dx, dy) + place.extent(dx, dy) + 2 * board.standOff;
    place.x = carrier.x + dx * away;
    place.y = carrier.y + dy * away;
    snap(place);
    closeTo(place, carrier, -dx / lengthOf(dx, dy), -dy / lengthOf(dx, dy), board.closeIn);
    if (hasRoom(riders, place, false)) return true;
  }
  return false;
}
