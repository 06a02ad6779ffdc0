/** Finds the table for a roll, and draws from it: one random number and one look-up, whatever the rule. */
import type { Action, Row, Sensor, Table } from '../layout/actions';
import { Role, Sense, Trait } from '../layout/codes';
import { fillRow, rollAfresh } from '../layout/host';
import { aligned, List, single, sure } from '../layout/memory';
import { has } from '../layout/traits';
import { COVERS, coverOf, lookAt, type View } from '../space/sight';
import { GOLDEN } from '../state/dice';
import type { Figure } from '../state/figures';
import { sideA } from '../state/sides';
import { keyWithSensors, query, senseInLine, woundsInLine } from './sensors';
import { followTrails, keepTrail, noteLine, noteReading } from './trails';

/** A hash table of rows. It starts small, and rows lie side by side, so that a battle reads few pages of memory. */
@unmanaged
class Rows {
  buckets: List<Row | null>;
  /** Takes a hash to its bucket. */
  shift: u32;
  count: u32;
}

const FIRST_SHIFT = 22;
const LAST_SHIFT: u32 = 12;
const BUCKETS_PER_ROW = 4;
const rows = single<Rows>();
rows.buckets = List.of<Row | null>(1 << (32 - FIRST_SHIFT));
rows.shift = FIRST_SHIFT;

let missingSelf = sideA.roster[0];
let missingTarget = sideA.roster[0];
let missingView: View = 0;

// @inline
function awaitHost(action: Action, self: Figure, target: Figure, view: View): void {
  missingView = view;
  missingSelf = self;
  missingTarget = target;
  query.presumed = action.strikesGroup;
}

// @inline
function inLine(place: i32): Figure {
  return query.theirs ? sure(query.theirs)[place] : missingTarget;
}

/** These three are for the host, while it fills a row or makes a roll. `place` is in the struck line. */
export function read(sensor: Sensor, place: i32): f64 {
  if (sensor.sense === Sense.Cover) return coverOf(missingView, sensor.role);
  if (has(Trait.Sensors)) noteReading(sensor, place);
  return senseInLine(sensor, missingSelf, missingTarget, place);
}

/** Its id, or −1 past the end of the line. */
export function profileInLine(place: i32): i32 {
  return woundsInLine(Role.Target, missingTarget, place) > 0 ? inLine(place).profile.id : -1;
}

export function readLine(role: i32, place: i32): i32 {
  if (has(Trait.Sensors)) noteLine(role, place);
  return woundsInLine(role, role === 0 ? missingSelf : missingTarget, place);
}

// @inline
function plainKeyOf(action: Action, self: Figure, target: Figure, view: View): u64 {
  const kinds = (action.kind << 16) | (target.kind & action.targetMask);
  return ((<u64>kinds) << 32) | ((self.bits | (target.bits << 16) | (view & COVERS)) & action.bitsMask);
}

// @inline
export function keyOf(action: Action, self: Figure, target: Figure, view: View): u64 {
  const key = plainKeyOf(action, self, target, view);
  return !has(Trait.Sensors) || action.sensors.length === 0 ? key : keyWithSensors(key, action, self, target);
}

/** At the end of its bucket, since the rows that were needed first tend to be needed most. */
function file(row: Row): void {
  const bucket = row.hash >>> rows.shift;
  let last = rows.buckets[bucket];
  row.next = null;
  while (last && sure(last).next) last = sure(last).next;
  if (last) sure(last).next = row;
  else rows.buckets[bucket] = row;
}

function growBuckets(): void {
  const old = rows.buckets;
  const count = 1 << (32 - rows.shift--);
  rows.buckets = List.of<Row | null>(2 * count);
  for (let bucket = 0; bucket < count; bucket++) {
    for (let next = old[bucket]; next; ) {
      const row = sure(next);
      next = row.next;
      file(row);
    }
  }
}

const ROW_BYTES = (<i32>offsetof<Row>() + 15) & ~15;
const ROWS_PER_BLOCK = 1024;
let block: usize = 0;

function newRow(): Row {
  const place = rows.count % ROWS_PER_BLOCK;
  if (place === 0) block = aligned(ROWS_PER_BLOCK * ROW_BYTES);
  return changetype<Row>(block + place * ROW_BYTES);
}

function findLaterRow(
  action: Action,
  self: Figure,
  target: Figure,
  distance: f32,
  view: View,
  key: u64,
  hash: u32,
): Row {
  for (let next = rows.buckets[hash >>> rows.shift]; next; next = sure(next).next) {
    if (sure(next).key === key && distance > sure(next).near && distance <= sure(next).far) return sure(next);
  }
  const row = newRow();
  awaitHost(action, self, target, view);
  // With one sensor or none, two rows seldom read the same.
  const hasTrails = has(Trait.Sensors) && action.sensors.length > 1;
  const like = hasTrails ? followTrails(plainKeyOf(action, self, target, view), self, target, distance) : null;
  if (like) memory.copy(changetype<usize>(row), changetype<usize>(like), offsetof<Row>());
  else fillRow(changetype<usize>(row), action.id, target.profile.id, distance);
  if (hasTrails && !like) keepTrail(row);
  row.idle = row.table.effects[0] || row.table.sampled ? i32.MIN_VALUE : row.table.thresholds[0];
  row.hasEffects = <i32>row.table.hasEffects;
  row.hasArea = row.table.hasArea;
  row.key = key;
  row.hash = hash;
  if ((++rows.count * BUCKETS_PER_ROW) >>> (32 - rows.shift) && rows.shift > LAST_SHIFT) growBuckets();
  file(row);
  return row;
}

// @inline
export function findRow(action: Action, self: Figure, target: Figure, distance: f32, view: View): Row {
  const key = keyOf(action, self, target, view);
  const hash = <u32>((key * GOLDEN) >> 32) ^ (i32x4.bitmask(f32x4.lt(action.cuts, f32x4.splat(distance))) << 28);
  const row = sure(rows.buckets[hash >>> rows.shift]);
  // No row at all reads as zeros, and so as one for no distance. With `&&`, V8 would make a truth value and test that.
  if (row.key === key) if (distance > row.near) if (distance <= row.far) return row;
  return findLaterRow(action, self, target, distance, view, key, hash);
}

/** An attack has already looked down its line. Any other roll that reads cover reads it against its own target. */
// @inline
function viewToRead(action: Action, self: Figure, target: Figure, view: View): View {
  return has(Trait.Terrain) && action.looks ? lookAt(self, target, false) : view;
}

function settleRow(action: Action, self: Figure, target: Figure, distance: f32, view: View): Row {
  const row = findRow(action, self, target, distance, viewToRead(action, self, target, view));
  if (action.settled) {
    action.onlyRow = row;
    action.onlyTable = row.table.sampled ? null : row.table;
  }
  return row;
}

// @inline
export function rowFor(action: Action, self: Figure, target: Figure, distance: f32, view: View = 0): Row {
  return action.onlyRow ? sure(action.onlyRow) : settleRow(action, self, target, distance, view);
}

// @inline
export function tableFor(action: Action, self: Figure, target: Figure, distance: f32, view: View = 0): Table {
  return action.onlyTable ? sure(action.onlyTable) : settleRow(action, self, target, distance, view).table;
}

/** A higher die never gives an earlier outcome, so figures that share a die get like results from unlike tables. */
// @inline
export function outcomeOf(table: Table, die: i32): i32 {
  const dice = i32x4.splat(die);
  const thresholds = table.thresholds;
  const passed = i16x8.narrow_i32x4_s(i32x4.gt_s(dice, thresholds.lanes(0)), i32x4.gt_s(dice, thresholds.lanes(4)));
  let outcome = popcnt(i8x16.bitmask(passed)) >> 1;
  if (outcome < 8) return outcome;
  for (let at = 8; outcome === at; at += 4) outcome += popcnt(i32x4.bitmask(i32x4.gt_s(dice, thresholds.lanes(at))));
  return outcome;
}

/** For a table that is `sampled`: one with just the outcome of this roll. */
export function drawAfresh(action: Action, self: Figure, target: Figure, distance: f32, view: View, die: i32): Table {
  awaitHost(action, self, target, viewToRead(action, self, target, view));
  return changetype<Table>(rollAfresh(action.id, target.profile.id, distance, die));
}

function lookUpValue(action: Action, self: Figure, target: Figure, distance: f32, die: i32): f32 {
  const table = rowFor(action, self, target, distance).table;
  return table.sampled ? drawAfresh(action, self, target, distance, 0, die).mean : table.values[outcomeOf(table, die)];
}

// @inline
export function valueAt(action: Action, self: Figure, target: Figure, distance: f32, die: i32): f32 {
  const table = action.onlyTable;
  return table ? table.values[outcomeOf(table, die)] : lookUpValue(action, self, target, distance, die);
}

/** The mean of a rule's value, which is its only one if it has no dice. */
// @inline
export function meanOf(action: Action, self: Figure, target: Figure, distance: f32, view: View = 0): f32 {
  return tableFor(action, self, target, distance, view).mean;
}

// @inline
export function isAllowed(action: Action, self: Figure, target: Figure, distance: f32, view: View = 0): bool {
  return !action.gate || meanOf(sure(action.gate), self, target, distance, view) !== 0;
}

export function chanceOfAtLeast(table: Table, value: f32): f32 {
  let chance: f32 = 0;
  for (let outcome = 0; outcome < table.count; outcome++) {
    if (table.values[outcome] >= value) chance += table.chances[outcome];
  }
  return chance;
}
