/** Tries one move, and keeps it if it is the best so far. */
import { Exertion, Trait } from '../../layout/codes';
import { greater, lengthOf, lesser, pairOf } from '../../layout/lanes';
import { single } from '../../layout/memory';
import { board, type Objective } from '../../layout/scenario';
import { type Footprint, Point } from '../../layout/shapes';
import { has } from '../../layout/traits';
import type { Phase } from '../../layout/turn';
import { halfOf } from '../../rules/legal';
import { Do } from '../../rules/order';
import { closeTo, face, steer } from '../../space/footprints';
import { findGoing, type Going } from '../../space/going';
import { findStand, keepOnTable, openShare } from '../../space/stands';
import { grounds, TRACE_BYTES, type Trace } from '../../space/terrain';
import type { Figure } from '../../state/figures';
import { ground } from './ground';
import { judgePlace, scene } from './judge';
import type { Unit } from './records';
import { mood } from './worth';

/** The best order so far. Its point is where a walk or a run heads for. */
@unmanaged
class Choice extends Point {
  kind: Do;
  target: Figure;
  most: f32;
  onward: bool;
  objective: Objective | null;
  score: f32;
  /** The score of standing still, and the shot that it would then have. */
  still: f32;
  shot: f32;
  /** The walk that it was planned for, and with a run. */
  step: f32;
  stride: f32;
  /** Whether anything within that could change a move. */
  isNearBadGoing: bool;
}

export const choice = single<Choice>();

/** An order must beat the best so far by this share of the unit's worth, so that it doesn't shuffle about. */
const MARGIN: f32 = 1e-4;
/** The same for a move that is hardly one: less than this share of its walk, with a turn whose cosine is more than this. */
const FIDGET_MARGIN: f32 = 0.01;
const FIDGET_SHARE: f32 = 0.15;
const FIDGET_COSINE: f32 = 0.98;
const place = single<Footprint>();
export const aim = single<Footprint>();
const going = single<Going>();
const line = changetype<Trace>(memory.data(TRACE_BYTES, 16));

// @inline
export function isBetter(unit: Unit, score: f32): bool {
  return score > choice.score + MARGIN * mood.care * unit.worth * unit.left;
}

/** Whether the line that was just traced meets something that the referee would take it over or round. */
function meetsBarrier(): bool {
  for (let index = 0; index < going.met; index++) {
    const piece = grounds[line.met[index]];
    if (piece.impassable || piece.noStopping) return true;
  }
  return false;
}

// @inline
function exertionFor(kind: Do, length: f32): Exertion {
  if (kind === Do.Run) return Exertion.Spent;
  return has(Trait.Choices) && length <= halfOf(choice.step) + board.tolerance ? Exertion.Half : Exertion.Full;
}

/** To where a step would leave it. Gives false if it could only turn. */
// @inline
function setPlace(unit: Unit, dx: f32, dy: f32, foe: Unit | null, pivot: f32): bool {
  place.copy(unit);
  const moves = !unit.hasFront || steer(place, unit.x + dx, unit.y + dy, foe, pivot);
  if (!unit.hasFront) place.point = pairOf(unit.x + dx, unit.y + dy);
  keepOnTable(place);
  return moves;
}

/**
 * A move of at most `most` towards a point. It ends facing `foe`, unless it has further to go and can turn only so far.
 * Only a unit that `isSettingOut` on a journey spends a whole move on turning.
 */
export function tryMove(
  phase: Phase,
  unit: Unit,
  kind: Do,
  x: f32,
  y: f32,
  most: f32,
  foe: Unit,
  isSettingOut: bool = false,
): void {
  const distance = lengthOf(x - unit.x, y - unit.y);
  const dx = (x - unit.x) / greater(distance, board.tolerance);
  const dy = (y - unit.y) / greater(distance, board.tolerance);
  let length = lesser(distance, most);
  const hindered =
    has(Trait.Terrain) && choice.isNearBadGoing && length > 0 && findGoing(unit.x, unit.y, dx, dy, length, line, going);
  const allowance = hindered ? greater(0, lesser(going.most, most + going.change)) : most;
  const barred = hindered && meetsBarrier();
  length = lesser(distance, allowance);
  const onward = phase.pivot < Infinity && distance > most;
  if (!setPlace(unit, dx * length, dy * length, onward ? null : foe, phase.pivot) && !isSettingOut) return;
  let score = judgePlace(unit, place, exertionFor(kind, length), choice.score);
  if (!isBetter(unit, score)) return;
  aim.copy(place);
  const open = length * openShare(unit, unit.x + dx * length, unit.y + dy * length, null);
  if (open < length) setPlace(unit, dx * open, dy * open, onward ? null : foe, phase.pivot);
  if (!barred && !findStand(unit, place, allowance, phase.pivot, distance > most)) return;
  if (place.x !== aim.x || place.y !== aim.y || place.aheadX !== aim.aheadX)
    score = judgePlace(unit, place, exertionFor(kind, lengthOf(place.x - unit.x, place.y - unit.y)), choice.score);
  const moved = lengthOf(place.x - unit.x, place.y - unit.y);
  // A blocked move may have come to a turn on the spot, away from its foe.
  if ((moved === 0 && most > 0 && !isSettingOut) || !isBetter(unit, score)) return;
  const fidgets =
    moved < FIDGET_SHARE * choice.step && place.aheadX * unit.aheadX + place.aheadY * unit.aheadY > FIDGET_COSINE;
  if (fidgets && score < choice.still + FIDGET_MARGIN * unit.worth * unit.left) return;
  choice.kind = kind;
  choice.x = x;
  choice.y = y;
  choice.target = foe.lead;
  choice.most = kind === Do.Run ? Infinity : most;
  choice.onward = onward;
  choice.objective = ground.objective;
  choice.score = score;
}

/** At a run if that gets further, and at a walk if that might leave it a shot or the time to turn. */
export function tryGoing(phase: Phase, unit: Unit, x: f32, y: f32, foe: Unit): void {
  const runs = choice.stride > choice.step && lengthOf(x - unit.x, y - unit.y) > choice.step;
  if (!runs || unit.hasFront || scene.bestShot > 0) tryMove(phase, unit, Do.Walk, x, y, choice.step, foe, true);
  if (runs) tryMove(phase, unit, Do.Run, x, y, choice.stride, foe);
}

/** Leaves in `aim` the place on the straight line to an enemy that is this far from it, or further back if it is already nearer. */
export function aimAt(unit: Unit, enemy: Unit, gap: f32): void {
  const apart = greater(lengthOf(enemy.x - unit.x, enemy.y - unit.y), board.tolerance);
  const back = greater(0, 2 * (gap - unit.gapTo(enemy)));
  aim.copy(unit);
  if (unit.hasFront) face(aim, enemy.x - unit.x, enemy.y - unit.y);
  aim.x -= ((enemy.x - unit.x) / apart) * back;
  aim.y -= ((enemy.y - unit.y) / apart) * back;
  closeTo(aim, enemy, (enemy.x - unit.x) / apart, (enemy.y - unit.y) / apart, gap);
}

/** A move that ends at just this gap, if it can. It runs only if it must, and `mayRun`. */
export function tryGap(phase: Phase, unit: Unit, enemy: Unit, gap: f32, mayRun: bool): void {
  const length = abs(gap - unit.gapTo(enemy));
  const walks = length <= choice.step;
  if (gap < board.standOff || !(walks || (mayRun && length <= choice.stride))) return;
  aimAt(unit, enemy, gap);
  tryMove(phase, unit, walks ? Do.Walk : Do.Run, aim.x, aim.y, walks ? choice.step : choice.stride, enemy);
}

/** Just out of an enemy's charge and, if that is rolled for, where it is more likely than not to fail. */
export function tryKeepingOff(phase: Phase, unit: Unit, enemy: Unit): void {
  if (enemy.lunge <= 0 || enemy.foes > 0) return;
  tryGap(phase, unit, enemy, enemy.lunge + board.standOff, true);
  if (enemy.rollsLunge) tryGap(phase, unit, enemy, (enemy.lunge + 2 * enemy.meanLunge) / 3 + board.standOff, true);
}

/** A whole move each way, at an angle from the line to an enemy whose cosine and sine these are. */
export function tryAside(phase: Phase, unit: Unit, enemy: Unit, cos: f32, sin: f32, kind: Do): void {
  const most = kind === Do.Run ? choice.stride : choice.step;
  const scale = most / greater(lengthOf(enemy.x - unit.x, enemy.y - unit.y), board.tolerance);
  const dx = (enemy.x - unit.x) * scale;
  const dy = (enemy.y - unit.y) * scale;
  for (let hand: f32 = sin === 0 ? 1 : -1; hand < 2; hand += 2)
    tryMove(phase, unit, kind, unit.x + dx * cos + dy * sin * hand, unit.y + dy * cos - dx * sin * hand, most, enemy);
}
