/** Checks an order to move, and carries it out. */
import { Bits, By, type Exertion, Gait, Logged, Trait } from '../layout/codes';
import { log } from '../layout/host';
import { both, either, greater, isSomewhere, lengthOf, lesser, nowhere, pairOf, xOf, yOf } from '../layout/lanes';
import { clearScratch, single, sure } from '../layout/memory';
import { board } from '../layout/scenario';
import type { Point } from '../layout/shapes';
import { has } from '../layout/traits';
import { isSingle, type Phase } from '../layout/turn';
import { blocksNear } from '../space/blocks';
import { isOpenGoing, rollNeeded } from '../space/going';
import { findNearest, lookoutOf, noteNearest } from '../space/nearest';
import { crowdAt, figureAt, gapBetween, NOBODY, nextKey, spanOf, spanTo } from '../space/search';
import { findSpot, findSpotAround, isFree, snapped } from '../space/spots';
import { clock } from '../state/clock';
import { random } from '../state/dice';
import type { Actor, Figure } from '../state/figures';
import { speakerOf } from '../state/parties';
import { valueAt } from '../tables/rows';
import { takeTests } from './checks';
import { enterContact, enterContactAt, leaveContact } from './contact';
import { setPosition } from './figures';
import { exertionOf, halfOf, mayCharge, mayMove, rollsToCharge, slowestOf } from './legal';
import { goAsOne } from './manoeuvre';
import { Do, insist, type Order } from './order';
import { journey, travel } from './travel';

/** How many of the nearest enemies a charger looks at, when there is no room round the first. */
const FOES_TRIED = 4;
/** Allows for rounding in which enemy is the nearest. */
const SAFE_SHARE: f32 = 0.999;
const wanted = single<Point>();

/** Starts an actor's record of this move phase, if it has none yet. */
// @inline
function current(actor: Actor): Actor {
  if (actor.stamp !== clock.stamp) {
    actor.stamp = clock.stamp;
    actor.moveDie = 0;
    actor.nerve = 0;
    actor.allowance = -1;
    actor.counted = false;
  }
  return actor;
}

/** Whose dice move this figure. Those who move together share them. */
function moverOf(phase: Phase, figure: Figure): Actor {
  const mover = current(
    phase.by === By.Figure ? figure.actor : phase.by === By.Group ? figure.group.actor : figure.side.actor,
  );
  if (mover.moveDie === 0) {
    mover.moveDie = random() | 1;
    mover.runDie = random();
    mover.chargeDie = random();
  }
  return mover;
}

// @inline
function rolled(figure: Figure, slot: i32, order: Order, die: i32): f32 {
  const self = slowestOf(figure, slot, order.target, order.distance);
  const length = greater(0, valueAt(sure(self.actions[slot]), self, order.target, order.distance, die));
  return has(Trait.Grid) ? floor(length) : length;
}

// @inline
function arrive(figure: Figure, foe: Figure, x: f32, y: f32, gait: Gait, allowance: f32, exertion: Exertion): void {
  const side = figure.side;
  side.enemy.epoch++;
  side.hasMoved = true;
  figure.bits |= Bits.Moved;
  setPosition(figure, x, y);
  figure.arrived = clock.turn;
  figure.exertion = select(figure.exertion, exertion, figure.exertion > exertion);
  if (!has(Trait.Melee) || gait === Gait.Charge) {
    const met = enterContactAt(figure, x, y, has(Trait.Melee));
    figure.bits |= Bits.Charged * (<i32>met & <i32>(gait === Gait.Charge));
  }
  if (clock.logging) log(Logged.Move, figure.id, foe.id, x, y, allowance, gait);
}

/** Finds a place in contact with another enemy, whom the charge can reach over open ground. That becomes its target. */
function findOtherFoe(figure: Figure, order: Order, budget: f32): v128 {
  const enemy = figure.side.enemy;
  const near = blocksNear(enemy, figure.x, figure.y, budget + board.closeIn + spanTo(figure, enemy));
  let key = nextKey(enemy, near, figure.x, figure.y, -1);
  for (let tried = 0; tried < FOES_TRIED && key !== NOBODY; tried++) {
    const foe = figureAt(enemy, key);
    const gap = gapBetween(figure, foe);
    if (gap - board.closeIn > budget) break;
    const share = (gap - board.closeIn) / (gap + spanOf(figure, foe));
    wanted.x = figure.x + (foe.x - figure.x) * share;
    wanted.y = figure.y + (foe.y - figure.y) * share;
    if (foe !== order.target && isOpenGoing(figure, wanted.x, wanted.y)) {
      const x = snapped(wanted.x);
      const y = snapped(wanted.y);
      // On a grid, the square that holds a point at the edge of a piece may be inside it.
      const free = isFree(figure, x, y, true) && (!has(Trait.Grid) || isOpenGoing(figure, x, y));
      const spot = free ? pairOf(x, y) : findSpotAround(figure, foe, wanted, budget);
      if (isSomewhere(spot)) {
        order.target = foe;
        return spot;
      }
    }
    key = nextKey(enemy, near, figure.x, figure.y, key);
  }
  return nowhere();
}

/** For a charger whose place is taken. If it can't get at anyone, it closes up and waits, and does not pace about. */
function findRoom(figure: Figure, order: Order, allowance: f32): v128 {
  const foe = order.target;
  let spot = findSpotAround(figure, foe, journey, allowance);
  if (!isSomewhere(spot) && journey.isClear) spot = findOtherFoe(figure, order, allowance);
  if (isSomewhere(spot)) return spot;
  spot = findSpot(figure, journey, allowance, true, false);
  if (!isSomewhere(spot)) return spot;
  const gained = lengthOf(foe.x - figure.x, foe.y - figure.y) - lengthOf(foe.x - xOf(spot), foe.y - yOf(spot));
  const worthIt =
    gained > figure.radius / 2 || crowdAt(figure.side.enemy, figure, xOf(spot), yOf(spot), figure.size.touch) !== 0;
  return worthIt ? spot : nowhere();
}

/** For a figure that can't simply stop where its journey ends. Gives nowhere unless it finds somewhere new. */
// @inline
function findPlace(figure: Figure, order: Order, mayTouch: bool, free: bool): v128 {
  const foe = order.target;
  const allowance = lengthOf(journey.x - figure.x, journey.y - figure.y) + journey.budget;
  const blocked =
    !free && mayTouch && lengthOf(foe.x - journey.x, foe.y - journey.y) <= spanOf(figure, foe) + board.contact;
  const spot = blocked ? findRoom(figure, order, allowance) : findSpot(figure, journey, allowance, mayTouch, free);
  return xOf(spot) !== figure.x || yOf(spot) !== figure.y ? spot : nowhere();
}

/** No enemy can be nearer at the journey's end than what is left of the gap to the nearest. */
// @inline
function endsFarFromEnemies(figure: Figure, mayTouch: bool): bool {
  if (has(Trait.Grid | Trait.Orders)) return false;
  const left = lookoutOf(figure).gap * SAFE_SHARE - (journey.allowance - journey.budget);
  return both(journey.isClear, left > either(<i32>mayTouch, 0, board.contact) + board.tolerance);
}

// @inline
function isPlainStep(): bool {
  return !has(Trait.Grid) && both(journey.isClear, journey.allowance - journey.budget > 2 * board.tolerance);
}

// @inline
function goAmongOthers(figure: Figure, order: Order, gait: Gait, budget: f32, short: f32, half: f32): void {
  const foe = order.target;
  const startX = figure.x;
  const startY = figure.y;
  const toPoint = both(gait !== Gait.Charge, order.toPoint);
  if (has(Trait.Hazards)) journey.caution = order.caution;
  let end = travel(figure, foe, select<Point>(order, foe, toPoint), toPoint ? 0 : spanOf(figure, foe) + short, budget);
  if (has(Trait.Hazards) && (!figure.living || figure.x !== startX || figure.y !== startY)) return;
  if (figure.foes > 0) leaveContact(figure);
  const mayTouch = gait === Gait.Charge;
  const free = isFree(figure, xOf(end), yOf(end), mayTouch, endsFarFromEnemies(figure, mayTouch));
  if (!both(free, isPlainStep())) {
    end = findPlace(figure, order, mayTouch, free);
    if (!isSomewhere(end)) {
      if (!has(Trait.Melee)) enterContact(figure, false);
      return;
    }
  }
  const exertion = exertionOf(gait, lengthOf(xOf(end) - startX, yOf(end) - startY), half);
  arrive(figure, order.target, xOf(end), yOf(end), gait, journey.allowance, exertion);
}

/** `short` is a gap between bases. Points on an open table, making for an enemy, have nothing to steer round. */
// @inline
function go(phase: Phase, figure: Figure, order: Order, gait: Gait, budget: f32, short: f32, half: f32): void {
  if (has(Trait.Formations)) {
    goAsOne(phase, figure.formation, order, gait, budget, short, half);
    return;
  }
  if (has(Trait.Bases | Trait.Terrain) || !has(Trait.Melee) || order.toPoint) {
    goAmongOthers(figure, order, gait, budget, short, half);
    return;
  }
  const foe = order.target;
  const length = lesser(budget, order.distance - short);
  if (length <= 0) return;
  // A test to charge may have pushed it against someone.
  if (has(Trait.Orders)) leaveContact(figure);
  const share = length / order.distance;
  const x = figure.x + (foe.x - figure.x) * share;
  arrive(figure, foe, x, figure.y + (foe.y - figure.y) * share, gait, budget, exertionOf(gait, length, half));
  // Going straight at the nearest enemy leaves it the nearest.
  if (foe === lookoutOf(figure).nearest) noteNearest(figure, foe, order.distance - length);
}

/** A charge that comes within contact closes up to `board.closeIn`, and may go this far to do so. */
// @inline
function lunge(length: f32): f32 {
  return length + board.contact - board.closeIn + board.tolerance;
}

function hasNerve(phase: Phase, figure: Figure, foe: Figure): bool {
  if (phase.chargeTest < 0) return true;
  const mover = moverOf(phase, figure);
  if (mover.nerve === 0) {
    const speaker =
      phase.by === By.Figure ? figure : sure(speakerOf(figure.side, phase.by === By.Group ? figure.group : null));
    clearScratch();
    mover.nerve = takeTests(speaker.action(phase.chargeTest), speaker, phase.by, foe) > 0 ? 1 : -1;
  }
  return mover.nerve > 0 && figure.living && foe.living;
}

/** For a game in which a charge is a roll of its own. */
export function obeyCharge(phase: Phase, figure: Figure, order: Order): void {
  insist(mayMove(figure) && mayCharge(figure) && rollsToCharge(phase));
  const needed = rollNeeded(figure, order.target, order.distance - board.contact);
  if (!hasNerve(phase, figure, order.target)) return;
  const length = rolled(figure, phase.charge, order, moverOf(phase, figure).chargeDie);
  const arrives = length >= needed;
  if (!arrives && !phase.shortChargeAdvances) return;
  const stop = arrives ? board.closeIn : board.standOff;
  go(
    phase,
    figure,
    order,
    arrives ? Gait.Charge : Gait.Walk,
    arrives ? lunge(length) : length,
    stop,
    arrives ? length / 2 : 0,
  );
}

// @inline
export function rollMove(phase: Phase, figure: Figure, order: Order): f32 {
  insist(mayMove(figure));
  return rolled(figure, phase.move, order, isSingle(phase) ? random() : moverOf(phase, figure).moveDie);
}

/** `step` is what `rollMove` gave. */
// @inline
export function obeyMove(phase: Phase, figure: Figure, order: Order, step: f32): void {
  let gait = Gait.Walk;
  let budget = lesser(step, order.most);
  let stop = greater(order.stop, board.contact);
  let half = halfOf(step);
  if (order.kind === Do.Charge) {
    insist(mayCharge(figure) && !rollsToCharge(phase));
    if (has(Trait.Orders) && !hasNerve(phase, figure, order.target)) return;
    gait = Gait.Charge;
    budget = lunge(step);
    stop = board.closeIn;
    half = step / 2;
  } else if (order.kind === Do.Run) {
    insist(phase.run >= 0);
    gait = Gait.Run;
    budget += rolled(figure, phase.run, order, isSingle(phase) ? random() : moverOf(phase, figure).runDie);
  }
  go(phase, figure, order, gait, budget, stop, half);
}

/** Rolls how many may move, unless that has been done for this figure's group or side. */
export function rollLimit(phase: Phase, figure: Figure): Actor {
  const group = phase.limitPer === By.Group ? figure.group : null;
  const commander = current(group ? group.actor : figure.side.actor);
  if (commander.allowance < 0) {
    const speaker = sure(speakerOf(figure.side, group));
    const lookout = findNearest(figure);
    const allowance = valueAt(sure(speaker.action(phase.limit)), speaker, lookout.nearest, lookout.gap, random());
    commander.allowance = max(0, <i32>allowance);
    clock.stirred = 1;
  }
  return commander;
}

/** Spends one of the limit on whatever the figure counts as part of, unless that has already been paid for. */
export function spendLimit(phase: Phase, figure: Figure): bool {
  const commander = rollLimit(phase, figure);
  const counts = phase.limitCounts;
  const counted = current(
    counts === By.Figure ? figure.actor : counts === By.Profile ? figure.body.actor : figure.group.actor,
  );
  if (counted.counted) return true;
  if (commander.allowance === 0) return false;
  // A body moves whole, on whatever is left.
  commander.allowance = max(
    0,
    commander.allowance - (has(Trait.Formations) && counts === By.Figure ? figure.formation.living : 1),
  );
  counted.counted = true;
  return true;
}
