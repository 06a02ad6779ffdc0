/** Who takes a hit: puts a party in the order in which its figures fall. */

import type { Action, Row } from '../layout/actions';
import { Most, Trait } from '../layout/codes';
import { greater } from '../layout/lanes';
import { type List, Numbers, rewindScratch, scratchMark, sure } from '../layout/memory';
import { has } from '../layout/traits';
import { game } from '../layout/turn';
import { spaceToPoint } from '../space/footprints';
import { gapBetween } from '../space/search';
import type { View } from '../space/sight';
import { GOLDEN } from '../state/dice';
import type { Figure, Formation } from '../state/figures';
import { alone, areAlike, gatherFellows, isOneBody } from '../state/parties';
import { findRow, isAllowed } from '../tables/rows';
import { query } from '../tables/sensors';

/** A figure's precedence is its wounds left, with these above them. */
const RANK_SHIFT = 10;
const UNHURT = 1 << 20;
const LEADING = 2 << 20;
const OUT_OF_LINE = 1 << 23;
const AIMED_SHIFT = 22;

// @inline
function precedenceWith(figure: Figure, left: i32, ranked: bool): i32 {
  const tier = left < figure.profile.wounds ? 0 : figure.profile.leads ? LEADING : UNHURT;
  return ranked ? tier | (figure.body.rank << RANK_SHIFT) | left : tier;
}

// @inline
function precedenceOf(figure: Figure, ranked: bool): i32 {
  return precedenceWith(figure, figure.woundsToSpare, ranked);
}

/** Slots are shuffled, so this is as good as a die. Without it, the same two strikers would always share a foe. */
// @inline
function lotOf(figure: Figure): i32 {
  const mixed = <u64>((figure.id << 20) | (figure.slot << 10) | figure.aimed) * GOLDEN;
  return <i32>(((mixed ^ (mixed >> 32)) * GOLDEN) >> 40);
}

function compareTrackers(one: Figure, other: Figure): i32 {
  for (let index = 0; index < game.trackers; index++) {
    const more = <i32>one.trackers[index] - <i32>other.trackers[index];
    if (more !== 0) return (game.statuses >> index) & 1 ? -more : more;
  }
  return 0;
}

/**
 * Between like figures of a formation, as in a duel: the more hurt, one with a status or a lower counter, one with
 * fewer blows to strike, and then the rearmost of a block.
 * It is below 0 if `one` goes first, and 0 if nothing tells them apart.
 */
// @inline
function compareFellows(one: Figure, other: Figure): i32 {
  if (one.wounds !== other.wounds) return one.wounds - other.wounds;
  if (has(Trait.Trackers) && one.marks !== other.marks) return compareTrackers(one, other);
  if (one.bouts !== other.bouts) return one.bouts - other.bouts;
  const width = one.formation.width;
  if (one.aimed === 0) return width > 0 ? other.place - one.place : 0;
  const behind = width > 0 ? other.place / width - one.place / width : 0;
  return behind !== 0 ? behind : lotOf(one) - lotOf(other);
}

// @inline
export function fallsBefore(one: Figure, other: Figure): bool {
  return compareFellows(one, other) < 0;
}

/** For each place in the party that is being sorted. */
const precedences = Numbers.of<i32>(Most.Figures);
const gaps = Numbers.of<f32>(Most.Figures);

/** Whether the figure before a place in the party is just like the one there, and stands further back. */
// @inline
function isBehind(last: Figure, figure: Figure, place: i32): bool {
  const ties = precedences[place - 1] === precedences[place] && gaps[place - 1] < gaps[place];
  return ties && last.formation === figure.formation && last.place > figure.place && fallsAlike(last, figure);
}

/** Slots are shuffled, so among equals it is chance that decides and not a unit's name. */
function sortByPrecedence(party: List<Figure>, ranked: bool): void {
  for (let next = 1; next < party.length; next++) {
    const figure = party[next];
    const precedence = precedences[next];
    const gap = gaps[next];
    let place = next;
    if (has(Trait.Formations) && ranked && isBehind(party[next - 1], figure, next)) continue;
    for (; place > 0 && precedences[place - 1] >= precedence; place--) {
      const other = party[place - 1];
      const alike = has(Trait.Formations) && ranked && other.formation === figure.formation;
      const lead = alike ? compareFellows(other, figure) : 0;
      const nearer = gaps[place - 1] !== gap ? gaps[place - 1] < gap : other.slot < figure.slot;
      if (precedences[place - 1] === precedence && (lead !== 0 ? lead < 0 : nearer)) break;
      party[place] = party[place - 1];
      precedences[place] = precedences[place - 1];
      gaps[place] = gaps[place - 1];
    }
    party[place] = figure;
    precedences[place] = precedence;
    gaps[place] = gap;
  }
}

/** Where nothing could tell, its owner takes like figures from the rear, and they need no measuring. */
// @inline
function fallsFromRear(ranked: bool): bool {
  return has(Trait.Formations) && ranked && !game.placesMatter;
}

// @inline
function gapTo(figure: Figure, others: List<Figure>, fromRear: bool): f32 {
  if (fromRear) return -(<f32>figure.place);
  if (has(Trait.Formations)) return greater(0, spaceToPoint(others[0].formation, figure.x, figure.y));
  let least = <f32>Infinity;
  for (let index = 0; index < others.length; index++) least = min(least, gapBetween(figure, others[index]));
  return least;
}

/** The wounded fall first and leaders last. The rest go by their rank, if `ranked`, and then the nearest to the enemy. */
export function formLine(party: List<Figure>, enemies: List<Figure>, ranked: bool): void {
  if (party.length < 2) return;
  const fromRear = fallsFromRear(ranked) && isOneBody(party[0]) && party.length <= party[0].formation.living;
  for (let place = 0; place < party.length; place++) {
    precedences[place] = precedenceOf(party[place], ranked);
    gaps[place] = gapTo(party[place], enemies, fromRear);
  }
  sortByPrecedence(party, ranked);
}

/** Simultaneous blows at single figures are shared out evenly, unseen. Hits that go down a group pass over the doomed. */
// @inline
function exposureOf(figure: Figure, ranked: bool): i32 {
  if (figure.aimed > 0) return (figure.aimed << AIMED_SHIFT) | precedenceWith(figure, figure.wounds, ranked);
  return figure.woundsToSpare === 0 ? OUT_OF_LINE : precedenceOf(figure, ranked);
}

/** For two of one formation: whether only their places say which falls first. */
// @inline
function fallsAlike(one: Figure, other: Figure): bool {
  const differences =
    (one.wounds ^ other.wounds) | (one.bouts ^ other.bouts) | (one.due ^ other.due) | one.aimed | other.aimed;
  return one.body === other.body && differences === 0 && one.marks === other.marks;
}

/** The figure of a formation that an attack would be aimed at, leaving out those whose ranks are in a set. */
export function firstToFall(formation: Formation, attacker: Formation, ranked: bool, passedOver: u64): Figure | null {
  let first: Figure | null = null;
  let least = i32.MAX_VALUE;
  let nearest = <f32>Infinity;
  const fromRear = fallsFromRear(ranked);
  for (let place = formation.living - 1; place >= 0; place--) {
    const figure = formation.members[place];
    if (fromRear && first && fallsAlike(figure, first)) continue;
    const exposure = exposureOf(figure, ranked);
    if (exposure > least || (passedOver >> figure.body.rank) & 1) continue;
    const gap: f32 = fromRear ? 0 : spaceToPoint(attacker, figure.x, figure.y);
    const lead = exposure === least && ranked ? compareFellows(figure, sure(first)) : 0;
    if (exposure === least && (lead !== 0 ? lead > 0 : gap >= nearest)) continue;
    first = figure;
    least = exposure;
    nearest = gap;
  }
  return first;
}

/** Whether no rule could tell two targets apart. */
// @inline
function looksAlike(one: Figure, other: Figure): bool {
  return has(Trait.Formations) && areAlike(one, other);
}

/** Takes out of a struck party those whom an attack's `when` bars. All share the cover of the one aimed at. */
function keepAllowed(
  party: List<Figure>,
  action: Action,
  lead: Figure,
  target: Figure,
  distance: f32,
  view: View,
): void {
  const gated = has(Trait.Choices) && action.gate !== null && sure(action.gate).readsTarget;
  if (!gated) return;
  let kept = 0;
  let last = target;
  for (let place = 0, allowed = true; place < party.length; place++) {
    const figure = party[place];
    if (!looksAlike(figure, last)) allowed = figure === target || isAllowed(action, lead, figure, distance, view);
    if (allowed) party[kept++] = figure;
    last = figure;
  }
  party.length = kept;
}

function isMixed(party: List<Figure>): bool {
  for (let place = 1; place < party.length; place++) if (party[place].kind !== party[0].kind) return true;
  return false;
}

/**
 * The same for those whom an attack by `ours` strikes. Those that it can't harm, and those that simultaneous blows have
 * already doomed, go after the line, whose length this gives. `query.ours` must still hold the party that was presumed.
 */
export function formStruckLine(
  party: List<Figure>,
  action: Action,
  ours: List<Figure>,
  target: Figure,
  distance: f32,
  view: View,
): i32 {
  const fromRear = fallsFromRear(action.ownerChooses) && isOneBody(target) && party.length <= target.formation.living;
  keepAllowed(party, action, ours[0], target, distance, view);
  const mixed = isMixed(party);
  const differ = mixed || action.readsTrackers;
  let harmable = 0;
  for (let place = 0, harmed = true; place < party.length; place++) {
    const figure = party[place];
    if (differ && (place === 0 || !looksAlike(figure, party[place - 1])))
      harmed = findRow(action, ours[0], figure, distance, view).harm > 0;
    precedences[place] = precedenceOf(figure, action.ownerChooses) | (harmed ? 0 : OUT_OF_LINE);
    gaps[place] = gapTo(figure, ours, fromRear);
    harmable += <i32>harmed;
  }
  let length = 0;
  for (let place = 0; place < party.length; place++) {
    const figure = party[place];
    if (harmable === 0) precedences[place] = precedences[place] & ~OUT_OF_LINE;
    if (figure.woundsToSpare === 0) precedences[place] = precedences[place] | OUT_OF_LINE;
    if (precedences[place] & OUT_OF_LINE) continue;
    length++;
    // A pool is rolled against the commonest profile, so it can't be meant for one figure that is unlike them.
    if (action.spills && figure === target && !(mixed && action.readsCommonest)) precedences[place] = -1;
  }
  sortByPrecedence(party, action.ownerChooses);
  return length;
}

function rowAgainstLine(action: Action, self: Figure, target: Figure, distance: f32, view: View): Row {
  const mark = scratchMark();
  const party = gatherFellows(target, false);
  query.struck = formStruckLine(party, action, alone(self), target, distance, view);
  query.theirs = party;
  const row = findRow(action, self, party[0], distance, view);
  query.theirs = null;
  rewindScratch(mark);
  return row;
}

/** The row by which an attack is weighed. Where there is a choice, that depends on who would really take the hits. */
// @inline
export function rowToWeigh(action: Action, self: Figure, target: Figure, distance: f32, view: View): Row {
  const wholeGroup = has(Trait.Parties) && action.strikesGroup && !action.spills && action.hasRivals;
  return wholeGroup && (target.body.size < target.group.size || target.profile.wounds > 1)
    ? rowAgainstLine(action, self, target, distance, view)
    : findRow(action, self, target, distance, view);
}
