/** Rolls that a figure, a group or a side makes about itself: in a phase of their own, or as reactions. */
import type { Action } from '../layout/actions';
import { After, By, Fate, Trait } from '../layout/codes';
import { clearScratch, type List, sure } from '../layout/memory';
import { has } from '../layout/traits';
import { game, type Phase } from '../layout/turn';
import { findNearest } from '../space/nearest';
import { gapBetween } from '../space/search';
import { isClear, lookAt } from '../space/sight';
import type { Actor, Figure, Group, Side } from '../state/figures';
import { alone, gatherFellows, lineBehind, speakerOf } from '../state/parties';
import { sideA, sideB } from '../state/sides';
import { isAllowed, rowFor } from '../tables/rows';
import { query } from '../tables/sensors';
import { noteTest } from './credit';
import { rollApart } from './effects';
import { remove } from './figures';
import { formLine } from './line';
import { provoke, provoked } from './triggers';

/** Makes each roll in a list for the party that `member` is in, and gives the last one's value. Its leader speaks for it. */
export function takeTests(actions: Action | null, member: Figure, by: By, cause: Figure | null): f32 {
  let value: f32 = 0;
  for (let next: Action | null = actions; next; next = sure(next).next) {
    const action = sure(next);
    if (!member.living || (has(Trait.Formations) && by !== By.Side && member.formation.isAway)) break;
    const hostile = cause !== null && sure(cause).side !== member.side;
    const opposed = member.side.enemy.living > 0;
    const target = hostile ? sure(cause) : opposed ? findNearest(member).nearest : member;
    const distance = gapBetween(member, target);
    query.ours = by === By.Figure ? null : partyFor(action, member, by === By.Side, target);
    if (action.followsMove && hostile) strikeMover(action, member, target, distance);
    else if (isAllowed(action, member, target, distance))
      value = rollApart(action, rowFor(action, member, target, distance), member, target, distance, 0);
    query.ours = null;
  }
  return value;
}

/** Hits fall on the mover's group as those of any attack would. */
function strikeMover(action: Action, member: Figure, mover: Figure, distance: f32): void {
  const theirs = gatherFellows(mover, false);
  if (theirs.length === 0) return;
  formLine(theirs, alone(member), true);
  query.theirs = theirs;
  query.struck = theirs.length;
  if (isAllowed(action, member, theirs[0], distance))
    rollApart(action, rowFor(action, member, theirs[0], distance), member, theirs[0], distance, 0);
  query.theirs = null;
}

/** Marks the reactions of the enemies who can see a figure that has just moved. */
export function provokeWatchers(mover: Figure): void {
  const enemies = mover.side.enemy.figures;
  for (let slot = 0; slot < enemies.length; slot++) {
    const enemy = enemies[slot];
    if (!enemy.living || (has(Trait.Formations) && enemy.formation.isAway)) continue;
    if (isClear(lookAt(enemy, mover, false))) provoke(After.Move, 0, enemy, mover, mover);
  }
}

/** A party's losses from its own roll fall as any others would. */
function partyFor(action: Action, speaker: Figure, whole: bool, target: Figure): List<Figure> {
  const party = lineBehind(speaker, whole);
  if (action.picksOwn) formLine(party, alone(target), true);
  return party;
}

function testParty(slot: i32, speaker: Figure | null, by: By, cause: Figure | null): void {
  clearScratch();
  if (!speaker) return;
  noteTest(true, cause);
  takeTests(speaker.action(slot), speaker, by, cause);
  noteTest(false, null);
}

export function playTests(phase: Phase, side: Side, only: Group | null): void {
  if (phase.by === By.Side) testParty(phase.test, speakerOf(side, null), By.Side, null);
  for (let index = 0, end = only ? 1 : side.groups.length; phase.by === By.Group && index < end; index++)
    testParty(phase.test, speakerOf(side, only ? only : side.lineUp[index]), By.Group, null);
  for (let slot = 0; phase.by === By.Figure && slot < side.figures.length; slot++) {
    const figure = side.figures[slot];
    if (!only || figure.group === only) testParty(phase.test, figure, By.Figure, null);
  }
}

function react(actor: Actor, side: Side, group: Group | null, figure: Figure | null): void {
  for (let left = actor.pending & ~actor.reacted; left !== 0; left &= left - 1) {
    const index = <i32>ctz(left);
    actor.reacted |= 1 << index;
    const by = figure ? By.Figure : group ? By.Group : By.Side;
    testParty(game.reactions[index].slot, figure ? figure : speakerOf(side, group), by, actor.cause);
  }
}

function playReactionsOf(side: Side): void {
  side.isProvoked = false;
  for (let index = side.lineUp.length - 1; index >= 0; index--) {
    const group = side.lineUp[index];
    if (group.actor.pending !== 0) react(group.actor, side, group, null);
  }
  if (side.actor.pending !== 0) react(side.actor, side, null, null);
  for (let post = 0, end = game.figuresReact ? side.roster.length : 0; post < end; post++) {
    const figure = side.posted[post];
    if (figure.actor.pending !== 0) react(figure.actor, side, null, figure);
  }
}

// @inline
export function playReactions(): void {
  if (has(Trait.Reactions) && provoked.length > 0) playPending();
}

/** One reaction may set off another, but nobody makes the same one twice in a row, so this ends. */
function playPending(): void {
  while (sideA.isProvoked || sideB.isProvoked) {
    if (sideA.isProvoked) playReactionsOf(sideA);
    if (sideB.isProvoked) playReactionsOf(sideB);
  }
  for (let index = 0; index < provoked.length; index++) {
    provoked[index].pending = 0;
    provoked[index].reacted = 0;
  }
  provoked.length = 0;
}

/** What is left of a broken group flees. */
export function breakGroups(side: Side): void {
  for (let index = 0; index < side.groups.length; index++) {
    const group = side.groups[index];
    if (group.living === 0 || group.living > group.breaksAt) continue;
    for (let place = group.first; place < group.first + group.size; place++) {
      remove(side.roster[place], Fate.Fled, side.roster[place]);
    }
  }
}
