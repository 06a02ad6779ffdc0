/** Reads from the board whatever a rule asks about its situation. */

import type { Action, Sensor } from '../layout/actions';
import { Aspect, Bits, Role, Scope, Sense, Trait } from '../layout/codes';
import { List, single, sure } from '../layout/memory';
import { board } from '../layout/scenario';
import { has } from '../layout/traits';
import { game } from '../layout/turn';
import { aspectOfEnemy, isFlanked } from '../space/faces';
import { aspectAt } from '../space/footprints';
import { objectivesHeld } from '../space/objectives';
import { gatherNear } from '../space/search';
import { clock, rolledOptions } from '../state/clock';
import { GOLDEN } from '../state/dice';
import type { Figure, Side } from '../state/figures';

/** The rest of what a look-up asks about, besides its two figures. Whoever sets any of it clears it again. */
@unmanaged
class Query {
  /** Those who roll, and those who are struck, in the order in which they fall. None, for a single figure. */
  ours: List<Figure> | null;
  theirs: List<Figure> | null;
  /** How many of `theirs` can be harmed. The rest stand after them. */
  struck: i32;
  /** With no `theirs`: the rest of the target's group is taken to stand behind it, unhurt and just like it. */
  presumed: bool;
  /** Whether groups are attacking as wholes, so that a push on any of a formation is a push on it. */
  inConcert: bool;
  height: f32;
  /** While a figure weighs up its position, it reads its passing statuses and countdowns as already over. */
  ignoresPassing: bool;
  /** Whether every figure of a formation is taken to be where it can take part in an attack. */
  ignoresRanks: bool;
  /** In a rehearsal, `aspect` and `objectives` are read as these. The second is for the side `holder`. */
  isRehearsal: bool;
  aspect: Aspect;
  holder: Side | null;
  objectives: i32;
}

export const query = single<Query>();
const nearby = List.of<Figure>(512);

// @inline
function partyOf(role: Role): List<Figure> | null {
  return role === Role.Self ? query.ours : query.theirs;
}

// @inline
function isPresumed(role: Role): bool {
  return has(Trait.Parties) && role === Role.Target && query.presumed && !query.theirs;
}

// @inline
function countOf(role: Role, figure: Figure): i32 {
  const party = partyOf(role);
  return party ? party.length : isPresumed(role) ? figure.group.living : 1;
}

export function woundsInLine(role: Role, figure: Figure, place: i32): i32 {
  const party = partyOf(role);
  if (party && role === Role.Self) return place < party.length ? party[place].wounds : 0;
  if (party) return place < query.struck ? party[place].woundsToSpare : 0;
  if (place === 0) return game.hasWounds ? figure.wounds : 1;
  return place < countOf(role, figure) ? figure.profile.wounds : 0;
}

/** Of the living among `size` in a row of a side's roster, a body at a time. */
function measureBodies(sensor: Sensor, side: Side, first: i32, size: i32): f64 {
  let count = 0;
  let highest = -Infinity;
  for (let place = first; place < first + size; place += side.roster[place].body.size) {
    const body = side.roster[place].body;
    const value = body.profile.columns[sensor.index];
    if (Number.isNaN(value) || body.living === 0) continue;
    count += body.living;
    highest = max(highest, value);
  }
  return sensor.highest && count > 0 ? highest : count;
}

function measureCrowd(sensor: Sensor, figure: Figure): f64 {
  const party = partyOf(sensor.role);
  const scope = sensor.scope === Scope.Party && isPresumed(sensor.role) ? Scope.Group : sensor.scope;
  if (scope === Scope.Group) return measureBodies(sensor, figure.side, figure.group.first, figure.group.size);
  if (scope === Scope.Side) return measureBodies(sensor, figure.side, 0, figure.side.roster.length);
  const crowd = scope === Scope.Party && party ? sure(party) : nearby;
  nearby.length = 0;
  if (scope !== Scope.Party)
    gatherNear(
      scope === Scope.Friends ? figure.side : figure.side.enemy,
      figure,
      sensor.radius + board.tolerance,
      nearby,
    );
  else nearby.push(figure);
  let count = 0;
  let highest = -Infinity;
  for (let place = 0; place < crowd.length; place++) {
    const other = crowd[place];
    const value = other.profile.columns[sensor.index];
    if (Number.isNaN(value) || (scope !== Scope.Party && !other.living)) continue;
    if (scope === Scope.Friends && other === figure) continue;
    count++;
    highest = max(highest, value);
  }
  return sensor.highest && count > 0 ? highest : count;
}

function brokenGroups(side: Side): i32 {
  let count = 0;
  for (let index = 0; index < side.groups.length; index++) {
    if (side.groups[index].living <= side.groups[index].breaksAt) count++;
  }
  return count;
}

/** To a hundredth, so that a sum of shares is a round number. */
function pointsLost(side: Side): f64 {
  let points: f64 = 0;
  for (let index = 0; index < side.bodies.length; index++)
    points += <f64>side.bodies[index].cost * (side.bodies[index].size - side.bodies[index].living);
  return nearest(points * 100) / 100;
}

/** What the earlier rolls of the attack that is under way have come to. */
function totalOf(index: i32, self: Figure, target: Figure): i32 {
  const group = target.group;
  const isUnderWay = group.struckBy === self.group && group.struckIn === clock.volley;
  return isUnderWay ? <i32>(group.totals >> <u64>(16 * index)) & 0xffff : 0;
}

function trackerOf(sensor: Sensor, figure: Figure): i32 {
  const value = <i32>figure.trackers[sensor.index];
  const passing = game.trackerSteps[sensor.index] < 0 && value < game.forEver;
  return passing && query.ignoresPassing && sensor.role === Role.Self ? 0 : value;
}

// @inline
function aspectOf(self: Figure, target: Figure): Aspect {
  if (!has(Trait.Formations) || !target.formation.hasFront) return Aspect.Front;
  if (self.side !== target.side) return aspectOfEnemy(target.formation, self.formation);
  return aspectAt(target.formation, self.stand.x, self.stand.y);
}

function readFlanked(role: Role, self: Figure, target: Figure): bool {
  if (query.isRehearsal) return role === Role.Target && self.foes > 0 && query.aspect !== Aspect.Front;
  const singly = !query.inConcert && countOf(Role.Self, self) === 1;
  return role === Role.Self
    ? isFlanked(self, null, singly)
    : isFlanked(target, self.side === target.side ? null : self, singly);
}

// @inline
function isInBlock(figure: Figure): bool {
  return has(Trait.Formations) && figure.formation.width > 0 && figure.formation.living > 0;
}

export function sense(sensor: Sensor, self: Figure, target: Figure): f64 {
  const figure = sensor.role === Role.Self ? self : target;
  const party = partyOf(sensor.role);
  switch (sensor.sense) {
    case Sense.Moved:
      return figure.bits & Bits.Moved ? 1 : 0;
    case Sense.Charged:
      return figure.bits & Bits.Charged ? 1 : 0;
    case Sense.Foes:
      return figure.foes;
    case Sense.Count:
      return countOf(sensor.role, figure);
    case Sense.WoundsLost:
      if (party && sensor.role === Role.Self) return party[0].profile.wounds - party[0].wounds;
      return game.hasWounds ? figure.profile.wounds - (party ? figure.woundsToSpare : figure.wounds) : 0;
    case Sense.GroupSize:
      return figure.group.size;
    case Sense.SideSize:
      return figure.side.roster.length;
    case Sense.Objectives:
      return query.isRehearsal ? query.objectives * <i32>(figure.side === query.holder) : objectivesHeld(figure.side);
    case Sense.BrokenGroups:
      return brokenGroups(figure.side);
    case Sense.Beaten:
      return figure.side.beaten ? 1 : 0;
    case Sense.Total:
      return totalOf(sensor.index, self, target);
    case Sense.Counter:
      return trackerOf(sensor, figure);
    case Sense.Status:
      return trackerOf(sensor, figure) > 0 ? 1 : 0;
    case Sense.Round:
      return clock.round;
    case Sense.Height:
      return query.height;
    case Sense.PointsLost:
      return pointsLost(figure.side);
    case Sense.Role:
      return figure.side.index === sensor.index ? 1 : 0;
    case Sense.Option:
      return rolledOptions[sensor.index];
    case Sense.Aspect:
      return query.isRehearsal ? query.aspect : aspectOf(self, target);
    case Sense.Ranks:
      return isInBlock(figure) ? figure.formation.living / figure.formation.frontage : 1;
    case Sense.Flanked:
      return has(Trait.Formations) && readFlanked(sensor.role, self, target) ? 1 : 0;
    case Sense.Files:
      return isInBlock(figure) ? figure.formation.frontage : figure.group.living;
    default:
      return measureCrowd(sensor, figure);
  }
}

/** `place` is in the struck line. */
export function senseInLine(sensor: Sensor, self: Figure, target: Figure, place: i32): f64 {
  if (place === 0) return sense(sensor, self, target);
  if (query.theirs) return sense(sensor, self, sure(query.theirs)[place]);
  return sensor.sense === Sense.WoundsLost ? 0 : sense(sensor, self, target);
}

/** A key of 0 must not fold to itself, or the first reading would be taken for a figure's bits. */
// @inline
export function folded(key: u64, value: u64): u64 {
  const product = (key ^ GOLDEN) * GOLDEN;
  return (product ^ (product >> 32)) * GOLDEN + value;
}

// @inline
function withReading(key: u64, sensor: Sensor, self: Figure, target: Figure): u64 {
  return folded(key, rotl<u64>(reinterpret<u64>(sense(sensor, self, target)), 32));
}

// @inline
function withLine(start: u64, role: Role, figure: Figure): u64 {
  const party = partyOf(role);
  if (!party) return folded(start, ((<u64>countOf(role, figure)) << 32) | (game.hasWounds ? figure.wounds : 1));
  let key = folded(start, 0) | 1;
  for (let place = 0; role === Role.Self && place < party.length && party[place].wounds > 0; place++)
    key = key * GOLDEN + party[place].wounds;
  for (let place = 0, end = role === Role.Target ? query.struck : 0; place < end; place++) {
    const wounds = party[place].woundsToSpare;
    if (wounds === 0) break;
    key = key * GOLDEN + ((party[place].kind << 10) | wounds);
  }
  return folded(key, 0);
}

/** Each figure of the struck line after the first has its own counters and statuses. */
function withTrackers(start: u64, sensor: Sensor, line: List<Figure>): u64 {
  const most = sensor.sense === Sense.Status ? 1 : i32.MAX_VALUE;
  let key = start;
  for (let place = 1, end = query.struck; place < end; place++)
    key = key * GOLDEN + <u64>min<i32>(most, line[place].trackers[sensor.index]) + 1;
  return key;
}

/** Folds each sensor's reading into a row's key. */
export function keyWithSensors(start: u64, action: Action, self: Figure, target: Figure): u64 {
  const sensors = action.sensors;
  let key = start;
  query.presumed = action.strikesGroup;
  for (let index = 0, end = sensors.length; index < end; index++) {
    const sensor = sensors[index];
    if (sensor.sense === Sense.Line) key = withLine(key, sensor.role, sensor.role === Role.Self ? self : target);
    else key = withReading(key, sensor, self, target);
    if (!has(Trait.Parties) || !query.theirs || sensor.role !== Role.Target) continue;
    // A status that the rule only gives is weighed by the first figure alone.
    if (sensor.sense === Sense.Counter || (sensor.sense === Sense.Status && action.readsTrackers))
      key = withTrackers(key, sensor, sure(query.theirs));
  }
  return key;
}
