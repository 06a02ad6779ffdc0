/** Deploys a side's formations in centred lines, closed up if that is the only way to fit. */
import { Most, Trait } from '../layout/codes';
import { greater, lesser } from '../layout/lanes';
import { List, Numbers, single, sortByKeys } from '../layout/memory';
import { board } from '../layout/scenario';
import type { Footprint } from '../layout/shapes';
import { has } from '../layout/traits';
import { hasRoom, keepOnTable } from '../space/stands';
import { bottoms, lefts, rights, tops } from '../space/terrain';
import { FAR, type Formation, type Side } from '../state/figures';
import { takeRoll } from './engagement';
import { placeFigures } from './formations';
import { arrange, outerDepth, outerWidth, ranksOf, usualFiles } from './ranks';

const LOOSENINGS = 2;
const keys = Numbers.of<f32>(Most.Figures);
const line = List.of<Formation>(Most.Figures);
const place = single<Footprint>();

// @inline
function eased(length: f32, looseness: f32): f32 {
  return has(Trait.Grid) ? floor(length * looseness) : length * looseness;
}

/** The largest bases stand in front. So do leaders, and those whom it would give up last. */
export function sortFromFront(formation: Formation): void {
  const members = formation.members;
  for (let index = 0; index < members.length; index++) {
    const figure = members[index];
    keys[index] = -(<f32>(figure.profile.leads ? Most.Figures : figure.body.rank));
  }
  sortByKeys(members, keys);
  for (let index = 0; index < members.length; index++) keys[index] = -members[index].size.depth;
  sortByKeys(members, keys);
  for (let index = 0; index < members.length; index++) keys[index] = -members[index].size.width;
  sortByKeys(members, keys);
}

function fallIn(formation: Formation): void {
  sortFromFront(formation);
  takeRoll(formation);
  formation.foes = 0;
  formation.harmedBy = null;
  formation.aheadX = formation.side.zone.aheadX;
  formation.aheadY = formation.side.zone.aheadY;
  formation.isAway = formation.arriver !== null;
  formation.isUndeployed = false;
  formation.carrier = null;
  formation.movedIn = -1;
  formation.restsIn = -1;
}

/** Lists a side's formations, and the figures of each, in the order of its slots. */
function listFormations(side: Side): void {
  side.line.length = 0;
  for (let index = 0; index < side.formations.length; index++) side.formations[index].members.length = 0;
  for (let slot = 0; slot < side.figures.length; slot++) {
    const formation = side.figures[slot].formation;
    if (formation.living === 0) side.line.push(formation);
    formation.members.push(side.figures[slot]);
  }
  for (let index = 0; index < side.line.length; index++) fallIn(side.line[index]);
}

/** A loose body is as deep as the zone allows if it is `narrow`, and otherwise no deeper than it must be for its usual shape. */
function takeShape(formation: Formation, looseness: f32, narrow: bool): void {
  const loose = formation.width === 0;
  formation.fileGap = loose ? eased(lesser(board.fileGap, formation.coherency), looseness) : 0;
  formation.rankGap = loose ? eased(lesser(board.rankGap, formation.coherency), looseness) : 0;
  const pitch = greater(formation.members[0].size.depth + formation.rankGap, board.tolerance);
  const ranks = <i32>(
    lesser(<f32>Most.Figures, (formation.side.zone.halfDepth * 2 + formation.rankGap + board.tolerance) / pitch)
  );
  const fewest = ranksOf(formation.living, max(1, ranks));
  formation.files = loose ? max(fewest, narrow ? 1 : min(board.files, usualFiles(formation.living))) : formation.width;
  arrange(formation);
}

/** Gives whether those who start on the table all fit, in the order of `side.line`. Reserves wait at the back. */
function standInLines(side: Side, looseness: f32, narrow: bool): bool {
  const zone = side.zone;
  const room = zone.halfWidth * 2;
  const interval = eased(board.interval, looseness);
  const widest = narrow ? room : lesser(room, board.frontage);
  line.length = 0;
  for (let index = 0; index < side.line.length; index++) {
    const formation = side.line[index];
    takeShape(formation, looseness, narrow && !formation.isAway);
    formation.point = zone.point;
    formation.shift(0, outerDepth(formation) - zone.halfDepth);
    if (!formation.isAway) line.push(formation);
  }
  let front = zone.halfDepth * 2;
  for (let first = 0, end = 0; first < line.length; first = end) {
    let width: f32 = 2 * outerWidth(line[first]);
    let depth: f32 = 2 * outerDepth(line[first]);
    for (end = first + 1; end < line.length; end++) {
      const wider: f32 = width + interval + 2 * outerWidth(line[end]);
      if (wider > widest + board.tolerance) break;
      width = wider;
      depth = greater(depth, 2 * outerDepth(line[end]));
    }
    if (width > room + board.tolerance || depth > front + board.tolerance) return false;
    let left = (has(Trait.Grid) ? floor((room - width) / 2) : (room - width) / 2) - zone.halfWidth;
    for (let index = first; index < end; index++) {
      const formation = line[index];
      formation.point = zone.point;
      formation.shift(left + outerWidth(formation), front - outerDepth(formation) - zone.halfDepth);
      left += 2 * outerWidth(formation) + interval;
    }
    front -= depth + eased(board.rankGap, looseness);
  }
  return true;
}

/** The last resort, which rolls no dice: base to base, and the deepest first. */
function packTightly(side: Side): bool {
  const all = side.line;
  for (let index = 0; index < all.length; index++) {
    takeShape(all[index], 0, true);
    keys[index] = -outerWidth(all[index]);
  }
  sortByKeys(all, keys);
  for (let index = 0; index < all.length; index++) keys[index] = -outerDepth(all[index]);
  sortByKeys(all, keys);
  return standInLines(side, 0, true);
}

/** The host refuses a side unless this succeeds. Its figures must have been put in their slots. */
export function fitsZone(side: Side): bool {
  listFormations(side);
  return packTightly(side);
}

export function formUp(side: Side): void {
  listFormations(side);
  let fits = false;
  for (let step = LOOSENINGS; step >= 0 && !fits; step--) fits = standInLines(side, <f32>step / <f32>LOOSENINGS, false);
  if (!fits) packTightly(side);
  for (let index = side.line.length - 1; index >= 0; index--) side.line[index].lead.group.firstInLine = index;
  for (let index = 0; index < side.line.length; index++) {
    const formation = side.line[index];
    formation.index = index;
    formation.lead.group.endInLine = index + 1;
    for (let other = 0; other < side.enemy.formations.length; other++) formation.gaps[other] = FAR;
    placeFigures(formation);
  }
}

/** Moves a formation into a piece of terrain, as near its front as there is room. Gives whether there was any. */
export function moveInto(formation: Formation, piece: i32): bool {
  const across = lesser(outerWidth(formation), (rights[piece] - lefts[piece]) / 2);
  const along = lesser(outerDepth(formation), (tops[piece] - bottoms[piece]) / 2);
  const step = greater(lesser(across, along), board.contact);
  place.copy(formation);
  for (let back = along; back <= tops[piece] - bottoms[piece] - along + board.tolerance; back += step) {
    for (let x = lefts[piece] + across; x <= rights[piece] - across + board.tolerance; x += step) {
      place.x = x;
      place.y = formation.side.north ? bottoms[piece] + back : tops[piece] - back;
      keepOnTable(place);
      if (!hasRoom(formation, place, false)) continue;
      formation.copy(place);
      placeFigures(formation);
      return true;
    }
  }
  return false;
}
