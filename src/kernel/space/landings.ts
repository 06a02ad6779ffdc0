/** Where a formation's charge would end. */
import { Aspect, Trait } from '../layout/codes';
import { clamped, greater, lengthOf, lesser } from '../layout/lanes';
import { type Numbers, single } from '../layout/memory';
import { board } from '../layout/scenario';
import { Footprint } from '../layout/shapes';
import { has } from '../layout/traits';
import type { Formation } from '../state/figures';
import { aspectOfEnemy, faceMet } from './faces';
import { aspectAt, closeTo, face, isInArc, snap, spaceBetween } from './footprints';
import { hasRoom, openShare } from './stands';

@unmanaged
class Landing extends Footprint {
  /** How much further it is than the gap, for going round to find room. */
  detour: f32;
}

export const landing = single<Landing>();

/** Straight at a foe with no front, and then ever further round it each way. */
const COSINES = changetype<Numbers<f32>>(memory.data<f32>([1, 0.866, 0.866, 0.5, 0.5, 0, 0, -0.5, -0.5]));
const SINES = changetype<Numbers<f32>>(memory.data<f32>([0, 0.5, -0.5, 0.866, -0.866, 1, -1, 0.866, -0.866]));
const WAYS = 9;
/** Along a face, as shares of the furthest that leaves the charger on it. */
const OFFSETS = changetype<Numbers<f32>>(memory.data<f32>([0, 0.5, -0.5, 1, -1]));
const PLACES = 5;
/** Keeps a charger's centre off the line between two aspects. */
const WITHIN: f32 = 0.9;
const SLIGHT: f32 = 1e-3;

/** Sets the charger down in contact, coming from a direction, and `aside` of the foe's centre. */
function comeFrom(foe: Formation, dx: f32, dy: f32, aside: f32): void {
  const away = foe.extent(dx, dy) + landing.extent(dx, dy) + board.closeIn;
  landing.x = foe.x + dx * away + dy * aside;
  landing.y = foe.y + dy * away - dx * aside;
  snap(landing);
  const length = lengthOf(dx, dy);
  closeTo(landing, foe, -dx / length, -dy / length, board.closeIn);
}

function isOpen(self: Formation, foe: Formation): bool {
  if (spaceBetween(landing, foe) > board.contact || !hasRoom(self, landing, true)) return false;
  if (self.hasFront && !isInArc(landing, foe, Mathf.SQRT1_2)) return false;
  return openShare(self, landing.x, landing.y, foe) >= 1;
}

/** It lines up with the face in whose aspect it starts, which costs no movement. */
function landOnFace(self: Formation, foe: Formation, arc: f32): bool {
  const aspect = aspectOfEnemy(foe, self);
  const hand = copysign<f32>(1, aspect === Aspect.Flank ? foe.across(self.x, self.y) : foe.along(self.x, self.y));
  const dx = hand * (aspect === Aspect.Flank ? foe.aheadY : foe.aheadX);
  const dy = hand * (aspect === Aspect.Flank ? -foe.aheadX : foe.aheadY);
  if (self.hasFront) face(landing, -dx, -dy);
  const theirs = foe.extent(dy, -dx);
  const ours = landing.extent(dy, -dx);
  // Where only the files that meet will fight, a block need not slide along until its centre is opposite.
  const byFiles = has(Trait.Overlaps) && self.hasFront;
  // Nor may a long line swing round on to a flank that only its end would touch.
  const alignment = -(self.aheadX * dx + self.aheadY * dy);
  if (byFiles && aspect === Aspect.Flank && alignment < lesser(arc, Mathf.SQRT1_2) - SLIGHT) return false;
  const beyond: f32 = has(Trait.Grid) ? lesser(ours, 1) : WITHIN * lesser(ours, landing.extent(dx, dy));
  const furthest = theirs + (byFiles ? ours - lesser(self.lead.size.width - <f32>has(Trait.Grid), 2 * theirs) : beyond);
  const flush = lesser(abs(theirs - ours), furthest);
  const nearest = clamped((self.x - foe.x) * dy - (self.y - foe.y) * dx, -flush, flush);
  for (let place = 0; place < PLACES; place++) {
    comeFrom(foe, dx, dy, place === 0 ? nearest : OFFSETS[place] * copysign(furthest, nearest));
    if (self.hasFront && faceMet(foe, landing) !== aspect) continue;
    if ((byFiles || aspectAt(foe, landing.x, landing.y) === aspect) && isOpen(self, foe)) return true;
  }
  return false;
}

function landAround(self: Formation, foe: Formation): bool {
  const apart = greater(sqrt((self.x - foe.x) * (self.x - foe.x) + (self.y - foe.y) * (self.y - foe.y)), 1e-9);
  let direct: f32 = 0;
  for (let way = 0; way < WAYS; way++) {
    const dx = ((self.x - foe.x) * COSINES[way] - (self.y - foe.y) * SINES[way]) / apart;
    const dy = ((self.y - foe.y) * COSINES[way] + (self.x - foe.x) * SINES[way]) / apart;
    if (self.hasFront) face(landing, -dx, -dy);
    // On a grid it faces along a row or a column, and must come that way to have its foe in front.
    if (has(Trait.Grid) && self.hasFront) comeFrom(foe, -landing.aheadX, -landing.aheadY, 0);
    else comeFrom(foe, dx, dy, 0);
    const length = lengthOf(landing.x - self.x, landing.y - self.y);
    if (way === 0) direct = length;
    landing.detour = greater(0, length - direct);
    if (isOpen(self, foe)) return true;
  }
  return false;
}

/** Gives whether there is room, and then leaves it in `landing`. With a front, it charges only within `arc`. */
export function findLanding(self: Formation, foe: Formation, arc: f32): bool {
  if (self.hasFront && !isInArc(self, foe, arc)) return false;
  landing.copy(self);
  landing.detour = 0;
  return foe.hasFront ? landOnFace(self, foe, arc) : landAround(self, foe);
}
