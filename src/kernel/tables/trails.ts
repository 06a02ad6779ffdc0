/**
 * A row's key holds all that its rule might read, but a roll reads less: three shots never come to the fourth figure. So
 * what the host did read for a row is kept as a trail, and a later situation that agrees on that much takes the same row.
 */
import type { Row, Sensor } from '../layout/actions';
import { Most, Role } from '../layout/codes';
import { create, List, Numbers, single, sure } from '../layout/memory';
import type { Figure } from '../state/figures';
import { folded, query, senseInLine, woundsInLine } from './sensors';

/** A trail starts with a key, goes by the readings of some sensors, and ends with the wounds of some of the struck line. */
@unmanaged
class Step {
  value: u64;
  sensor: Sensor | null;
  /** In the struck line. For the last step, how many places of it were read. */
  place: i32;
  /** The first of the steps that may follow, and the next that may stand in for this one. */
  next: Step | null;
  other: Step | null;
  row: Row | null;
}

/** The row that is being looked for. */
@unmanaged
class Search {
  self: Figure;
  target: Figure;
  distance: f32;
  length: i32;
  start: Step;
  /** What the host has read for it. A trail that would be longer than `MOST_READ` is not kept. */
  read: i32;
  reach: i32;
}

const MOST_READ = 64;
const START_BITS = 14;
const search = single<Search>();
const starts = List.of<Step | null>(1 << START_BITS);
const sensorsRead = List.of<Sensor>(MOST_READ);
const placesRead = Numbers.of<i32>(MOST_READ);
/** For each number of places, the wounds in them, folded. */
const lineKeys = Numbers.of<u64>(Most.Figures + 2);

function newStep(value: u64, sensor: Sensor | null, place: i32, other: Step | null): Step {
  const step = create<Step>();
  step.value = value;
  step.sensor = sensor;
  step.place = place;
  step.other = other;
  return step;
}

// @inline
function readingOf(sensor: Sensor, place: i32): u64 {
  return reinterpret<u64>(senseInLine(sensor, search.self, search.target, place));
}

// @inline
function keyOfLine(places: i32): u64 {
  return lineKeys[min(places, search.length + 1)];
}

/** Reads the struck line, and gives what the host sees of its profiles: all if they differ, and otherwise just whether it has several. */
function readProfiles(): u64 {
  const party = query.theirs;
  const first = party && query.struck > 0 ? party[0].kind : search.target.kind;
  let kinds: u64 = 0;
  let mixed = false;
  let length = 0;
  for (let wounds = woundsInLine(Role.Target, search.target, 0); wounds > 0; ) {
    const kind = party ? party[length].kind : first;
    kinds = folded(kinds, kind);
    if (kind !== first) mixed = true;
    lineKeys[length + 1] = folded(lineKeys[length], wounds);
    wounds = woundsInLine(Role.Target, search.target, ++length);
  }
  lineKeys[length + 1] = folded(lineKeys[length], 0);
  search.length = length;
  return mixed ? kinds : ((<u64>first) << 2) | min(length, 2);
}

function startOf(key: u64): Step {
  const bucket = <i32>(folded(key, 0) >> (64 - START_BITS));
  for (let step = starts[bucket]; step; step = sure(step).other) if (sure(step).value === key) return sure(step);
  starts[bucket] = newStep(key, null, 0, starts[bucket]);
  return sure(starts[bucket]);
}

function rowAfter(from: Step): Row | null {
  let asked: Step | null = null;
  let reading: u64 = 0;
  for (let next = from.next; next; next = sure(next).other) {
    const step = sure(next);
    const row = step.row;
    if (row) {
      if (step.value === keyOfLine(step.place) && search.distance > row.near && search.distance <= row.far) return row;
    } else if (step.place === 0 || step.place < search.length) {
      if (!asked || asked.sensor !== step.sensor || asked.place !== step.place)
        reading = readingOf(sure(step.sensor), step.place);
      asked = step;
      const found = reading === step.value ? rowAfter(step) : null;
      if (found) return found;
    }
  }
  return null;
}

/** `key` is the row's, without its sensors. If this finds none, the host fills one and `keepTrail` must follow. */
export function followTrails(key: u64, self: Figure, target: Figure, distance: f32): Row | null {
  search.self = self;
  search.target = target;
  search.distance = distance;
  search.read = 0;
  search.reach = 0;
  search.start = startOf(folded(key, readProfiles()));
  return rowAfter(search.start);
}

export function noteReading(sensor: Sensor, place: i32): void {
  if (search.read > MOST_READ) return;
  for (let at = 0; at < search.read; at++) if (sensorsRead[at] === sensor && placesRead[at] === place) return;
  if (search.read++ === MOST_READ) return;
  sensorsRead[search.read - 1] = sensor;
  placesRead[search.read - 1] = place;
}

/** Few rules harm those who roll them, so a trail doesn't follow that line. */
export function noteLine(role: Role, place: i32): void {
  if (role === Role.Target) search.reach = max(search.reach, place + 1);
  else search.read = MOST_READ + 1;
}

export function keepTrail(row: Row): void {
  if (search.read > MOST_READ) return;
  let from = search.start;
  for (let at = 0; at < search.read; at++) {
    const sensor = sensorsRead[at];
    const place = placesRead[at];
    const value = readingOf(sensor, place);
    let step = from.next;
    while (step && (step.sensor !== sensor || step.place !== place || step.value !== value)) step = step.other;
    if (!step) from.next = step = newStep(value, sensor, place, from.next);
    from = sure(step);
  }
  from.next = newStep(keyOfLine(search.reach), null, search.reach, from.next);
  sure(from.next).row = row;
}
