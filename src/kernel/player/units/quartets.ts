/** A player weighs four pairs of units at once. One that is set against four others is put in every lane. */
import type { Exertion } from '../../layout/codes';
import { single } from '../../layout/memory';
import { above, all, any, firstLanes, gather, transpose, where } from '../../layout/vectors';
import { aspectsAt, Footprints } from '../../space/fours';
import { clock } from '../../state/clock';
import type { Side } from '../../state/figures';
import { playerOf } from '../mind';
import { BAND_BYTES, CUTS, FIRE_AT, type Unit } from './records';

/** Where the fields that a quartet copies start in a unit, and in itself; and how many fours of them there are. */
const FROM = offsetof<Unit>('nearCuts');
const TO = offsetof<Footprints>();
const FOURS: usize = 6;

/** After its footprints come the fields of `Unit` from `nearCuts` to `actedIn`, in that order. */
@unmanaged
export class Quartet extends Footprints {
  firstCut: v128;
  secondCut: v128;
  thirdCut: v128;
  fourthCut: v128;
  self: v128;
  prospects: v128;
  column: v128;
  front: v128;
  pace: v128;
  duty: v128;
  meleeArc: v128;
  chargeArc: v128;
  lunge: v128;
  lungeTop: v128;
  lungeSlope: v128;
  daring: v128;
  left: v128;
  worth: v128;
  prize: v128;
  strength: v128;
  range: v128;
  company: v128;
  here: v128;
  actedIn: v128;

  /** From the first `count` of a list. The lanes that are left over are not `here`. */
  fill(units: usize, count: i32): void {
    const a = load<usize>(units);
    const b = count > 1 ? load<usize>(units, 4) : a;
    const c = count > 2 ? load<usize>(units, 8) : a;
    const d = count > 3 ? load<usize>(units, 12) : a;
    const into = changetype<usize>(this);
    transpose(into, a, b, c, d);
    transpose(into + 64, a + 16, b + 16, c + 16, d + 16);
    for (let at: usize = 0; at < 16 * FOURS; at += 16)
      transpose(into + TO + 4 * at, a + FROM + at, b + FROM + at, c + FROM + at, d + FROM + at);
    this.here = where(this.here, firstLanes(count));
  }

  fillWith(unit: Unit): void {
    this.spread(unit);
    for (let at: usize = 0; at < 16 * FOURS; at += 16) {
      const from = changetype<usize>(unit) + at;
      const into = changetype<usize>(this) + 4 * at;
      v128.store(into, v128.load32_splat(from, FROM), TO);
      v128.store(into, v128.load32_splat(from, FROM + 4), TO + 16);
      v128.store(into, v128.load32_splat(from, FROM + 8), TO + 32);
      v128.store(into, v128.load32_splat(from, FROM + 12), TO + 48);
    }
  }

  @inline
  unitAt(lane: i32): Unit {
    return changetype<Unit>(load<usize>(changetype<usize>(this) + <usize>lane * 4, offsetof<Quartet>('self')));
  }

  /** A mask of those that have had their turn in this round. */
  @inline
  get haveActed(): v128 {
    return i32x4.eq(this.actedIn, i32x4.splat(clock.round));
  }

  @inline
  noteTurn(lane: i32): void {
    store<i32>(changetype<usize>(this) + <usize>lane * 4, clock.round, offsetof<Quartet>('actedIn'));
  }

  /** The addresses of its `Prospect`s. */
  @inline
  against(enemies: Quartet): v128 {
    return i32x4.add(this.prospects, enemies.column);
  }

  /** Where each of the others stands, as it sees them from `place`. */
  @inline
  aspects(place: Footprints, others: Footprints): v128 {
    return any(this.front) ? where(this.front, aspectsAt(place, others.x, others.y)) : all(0);
  }

  @inline
  bandsAt(gaps: v128): v128 {
    const isFar = above(gaps, this.fourthCut);
    let passed = i32x4.add(
      i32x4.add(above(gaps, this.firstCut), above(gaps, this.secondCut)),
      i32x4.add(above(gaps, this.thirdCut), isFar),
    );
    if (any(isFar)) passed = i32x4.add(passed, this.farCutsPassed(gaps));
    return i32x4.neg(passed);
  }

  farCutsPassed(gaps: v128): v128 {
    let passed = all(0);
    for (let cut: usize = 4; cut < <usize>CUTS; cut++)
      passed = i32x4.add(passed, above(gaps, gather(this.self, offsetof<Unit>('farCuts') + 4 * (cut - 4))));
    return passed;
  }

  /** The figures that its fire would destroy, if it were whole and nothing were in the way. */
  @inline
  fire(enemies: Quartet, aspects: v128, exertion: Exertion, bands: v128): v128 {
    const rows = i32x4.shl(i32x4.add(aspects, i32x4.add(aspects, aspects)), ctz(BAND_BYTES));
    const addresses = i32x4.add(i32x4.add(this.against(enemies), rows), i32x4.shl(bands, 2));
    return gather(addresses, FIRE_AT + <usize>(exertion * BAND_BYTES));
  }
}

/** The unit that the player is thinking about. */
export const subject = single<Quartet>();
/** Where it might stand. */
export const spot = single<Footprints>();

export function makeRoomForQuartets(side: Side): void {
  const player = playerOf(side);
  if (player.quartetRoom >= side.line.length) return;
  // A quartet is always written whole.
  player.quartetRoom = 4 * (side.line.length / 2 + 1);
  player.quartets = heap.alloc((<usize>player.quartetRoom * offsetof<Quartet>()) / 4);
}

/** The one that starts at a place in a side's `line`, which is a multiple of four. */
// @inline
export function quartetAt(side: Side, first: i32): Quartet {
  return changetype<Quartet>(playerOf(side).quartets + (<usize>first * offsetof<Quartet>()) / 4);
}

// @inline
export function refillQuartet(side: Side, first: i32): void {
  quartetAt(side, first).fill(side.line.addressOf(first), side.line.length - first);
}
