/** Sets a side up afresh, in a shuffled order, so that no figure gains from where it was listed. */
import { Exertion, Fate, Logged, Most, Trait } from '../layout/codes';
import { log } from '../layout/host';
import { isSomewhere, nowhere, pairOf, xOf, yOf } from '../layout/lanes';
import { type List, Numbers } from '../layout/memory';
import { mission } from '../layout/mission';
import { board } from '../layout/scenario';
import { has } from '../layout/traits';
import { game } from '../layout/turn';
import { isFree, snapped } from '../space/spots';
import { bottoms, grounds, lefts, rights, sortAsLaid, tops } from '../space/terrain';
import { clock, conditions } from '../state/clock';
import { randomBelow } from '../state/dice';
import type { Figure, Side } from '../state/figures';
import { enterContact } from './contact';
import { endRanks, lift, remove, setPosition, setTracker } from './figures';
import { logFootprint } from './formations';
import { fitsZone, formUp, moveInto } from './line-up';
import { resetStances } from './stances';

const quarters = Numbers.of<i32>(Most.Pieces);

function shuffle<T>(items: List<T>, first: i32, count: i32): void {
  for (let last = count - 1; last > 0; last--) {
    const other = first + randomBelow(last + 1);
    const item = items[other];
    items[other] = items[first + last];
    items[first + last] = item;
  }
}

function lineUp(side: Side): void {
  const figures = side.figures;
  const groups = side.lineUp;
  groups.length = 0;
  figures.length = 0;
  for (let index = 0; index < side.groups.length; index++) groups.push(side.groups[index]);
  if (!board.mix) shuffle(groups, 0, groups.length);
  for (let index = 0; index < groups.length; index++) {
    const group = groups[index];
    group.living = group.size;
    group.calledIn = 0;
    group.isCalled = false;
    for (let place = group.first; place < group.first + group.size; place++) figures.push(side.roster[place]);
    if (!board.mix) shuffle(figures, figures.length - group.size, group.size);
  }
  if (board.mix) shuffle(figures, 0, figures.length);
}

/** Whether a figure at a point would be in its zone, and clear of its friends. */
function hasRoomAt(figure: Figure, x: f32, y: f32): bool {
  const zone = figure.side.zone;
  const radius = figure.radius - board.tolerance;
  const isInside =
    abs(zone.across(x, y)) + radius <= zone.halfWidth && abs(zone.along(x, y)) + radius <= zone.halfDepth;
  return isInside && isFree(figure, x, y, false, true);
}

/** Posts are spaced for a side's commonest base. A figure on a larger one takes the nearest place that has room for it. */
function makeRoom(side: Side): void {
  for (let slot = 0; slot < side.figures.length; slot++) {
    const figure = side.figures[slot];
    if (figure.radius <= side.postRadius) continue;
    const step = figure.radius / 2;
    let spot = nowhere();
    for (let ring = 0; !isSomewhere(spot) && <f32>ring * step < board.width + board.depth; ring++) {
      for (let turn = 0; turn < max(1, 8 * ring) && !isSomewhere(spot); turn++) {
        // Round a square, by its back, sides and front.
        const along = <f32>(turn / 4 - ring) * step;
        const out = <f32>(turn & 1 ? ring : -ring) * step;
        const x = figure.x + (turn & 2 ? out : turn & 1 ? along : -along);
        const y = figure.y + (turn & 2 ? (turn & 1 ? -along : along) : out);
        if (hasRoomAt(figure, x, y)) spot = pairOf(x, y);
      }
    }
    if (isSomewhere(spot)) setPosition(figure, xOf(spot), yOf(spot));
  }
}

/** If `swapped`, it takes the second of the two zones. */
export function deploy(side: Side, swapped: bool): void {
  const opening = conditions.opening;
  if (has(Trait.Reforms)) resetStances(side);
  lineUp(side);
  const count = side.figures.length;
  const words = side.enemy.words;
  for (let index = 0; index < side.bodies.length; index++) side.bodies[index].living = side.bodies[index].size;
  side.zone = swapped ? opening.second : opening.first;
  side.north = side.zone.y * 2 > board.depth;
  side.living = count;
  side.score = 0;
  side.epoch = 0;
  for (let slot = 0; slot < count; slot++) {
    const figure = side.figures[slot];
    figure.slot = slot;
    figure.fate = Fate.Living;
    figure.bits = 0;
    figure.hands = 0;
    if (has(Trait.Timing)) figure.step = NaN;
    figure.post = slot;
    side.posted[slot] = figure;
    if (has(Trait.Sizes)) side.excesses[slot] = figure.radius - board.radius;
    side.bodyOfSlot[slot] = changetype<usize>(figure.body);
    for (let word = 0; word < words; word++) figure.touching[word] = 0;
    figure.exertion = Exertion.None;
    figure.wounds = figure.profile.wounds;
    figure.arrived = 0;
    if (has(Trait.Formations)) continue;
    const y = side.posts[2 * slot + 1] + opening.advance;
    setPosition(figure, side.posts[2 * slot], swapped && !mission.hasZones ? opening.mirror - y : y);
  }
  if (has(Trait.Formations)) formUp(side);
  endRanks(side, count);
  if (has(Trait.Sizes) && side.excess > 0) makeRoom(side);
}

/** Whether its formations can deploy, however they are shuffled. */
export function canDeploy(side: Side): bool {
  const opening = mission.openings[mission.openings.length - 1];
  side.zone = side.index === 0 ? opening.first : opening.second;
  side.figures.length = 0;
  for (let place = 0; place < side.roster.length; place++) side.figures.push(side.roster[place]);
  return fitsZone(side);
}

// @inline
function isInHalf(piece: i32, north: bool): bool {
  const middle = (bottoms[piece] + tops[piece] - board.depth) / 2;
  return north ? middle >= 0 : middle <= 0;
}

/** Lists the pieces in one half of the table that a figure may be confined to, and gives their number. */
function listQuarters(figure: Figure, north: bool): i32 {
  let count = 0;
  for (let piece = 0; piece < grounds.length; piece++) {
    if (grounds[piece] === figure.profile.confinedTo && isInHalf(piece, north)) quarters[count++] = piece;
  }
  return count;
}

/** How many more of a side's confined figures have their terrain in the north than in the south. */
export function pullNorth(side: Side): i32 {
  let pull = 0;
  for (let place = 0; side.isConfined && place < side.roster.length; place++) {
    const figure = side.roster[place];
    if (figure.profile.confinedTo)
      pull += <i32>(listQuarters(figure, true) > 0) - <i32>(listQuarters(figure, false) > 0);
  }
  return pull;
}

/** Looks for room in the pieces of its own kind of terrain that lie in one half of the table. */
function findQuarters(figure: Figure, north: bool): v128 {
  const step = has(Trait.Grid) ? <f32>1 : max(figure.base, board.contact);
  const count = listQuarters(figure, north);
  sortAsLaid(quarters, count);
  for (let index = 0; index < count; index++) {
    const piece = quarters[index];
    const depth = tops[piece] - bottoms[piece];
    const width = rights[piece] - lefts[piece];
    // In a piece too narrow for that, it stands in the middle.
    for (let back = (step / 2 < depth ? step : depth) / 2; back < depth; back += step) {
      const y = figure.side.north ? bottoms[piece] + back : tops[piece] - back;
      for (let x = lefts[piece] + (step / 2 < width ? step : width) / 2; x < rights[piece]; x += step)
        if (isFree(figure, x, y, false)) return pairOf(snapped(x), snapped(y));
    }
  }
  return nowhere();
}

/** In its own half if it can be. If every piece is full, it stays at its post. Gives false if the table has none. */
function house(figure: Figure): bool {
  const north = figure.side.north;
  if (!has(Trait.Formations)) {
    lift(figure);
    let spot = findQuarters(figure, north);
    if (!isSomewhere(spot)) spot = findQuarters(figure, !north);
    if (!isSomewhere(spot)) spot = figure.point;
    setPosition(figure, xOf(spot), yOf(spot));
  }
  return listQuarters(figure, true) + listQuarters(figure, false) > 0;
}

function houseInHalf(figure: Figure, north: bool): bool {
  const count = listQuarters(figure, north);
  sortAsLaid(quarters, count);
  for (let index = 0; index < count; index++) if (moveInto(figure.formation, quarters[index])) return true;
  return false;
}

/** A formation goes into the terrain of the first of its figures that is confined. */
export function houseFormations(side: Side): void {
  for (let index = 0; index < side.line.length && side.isConfined; index++) {
    const members = side.line[index].members;
    let place = 0;
    while (place < members.length && !members[place].profile.confinedTo) place++;
    if (place < members.length && !houseInHalf(members[place], side.north)) houseInHalf(members[place], !side.north);
  }
}

/** What needs both sides to be on the table. A figure that is confined to terrain which the table lacks counts as lost. */
export function settleIn(side: Side): void {
  if (!has(Trait.Trackers) && !side.isConfined && !clock.logging) return;
  for (let slot = 0; slot < side.figures.length; slot++) {
    const figure = side.figures[slot];
    const housed = !figure.profile.confinedTo || house(figure);
    if (clock.logging) log(Logged.Deploy, figure.id, figure.profile.id, figure.x, figure.y, 0, 0);
    figure.barred = 0;
    figure.raised = 0;
    for (let index = 0; index < game.trackers; index++) {
      figure.trackers[index] = 0;
      if (figure.profile.trackers[index] !== 0) setTracker(figure, index, figure.profile.trackers[index]);
    }
    figure.marks = 0;
    if (!housed) remove(figure, Fate.Fled, figure);
  }
  for (let index = 0; has(Trait.Formations) && clock.logging && index < side.line.length; index++)
    logFootprint(side.line[index]);
}

/** For sides that start within reach of each other. */
export function findContacts(side: Side): void {
  for (let slot = 0; slot < side.figures.length; slot++)
    if (side.figures[slot].living) enterContact(side.figures[slot], false);
}
