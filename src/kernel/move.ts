/** One figure's move. */
import { Activity, Bits, By, Exertion, Gait, Logged, Tactic } from './codes';
import { enterContact, leaveContact, lift, setPosition } from './figures';
import { log } from './host';
import { clearScratch, sure } from './memory';
import { isOn } from './objectives';
import { random } from './random';
import { chanceOfAtLeast, rowFor, valueAt } from './rows';
import { greater, lengthOf, lesser } from './search';
import { findSpot, findSpotAround, isFree, spot } from './spots';
import { type Actor, clock, type Figure } from './state';
import { board, game, type Phase } from './tables';
import { intent, rangeAfter } from './tactics';
import { grounds } from './terrain';
import { speakerOf, takeTests } from './tests';
import { journey, travel } from './travel';

/** Starts an actor's record of this move phase, if it has none yet. */
// @inline
export function current(actor: Actor): Actor {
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
function rolled(figure: Figure, slot: i32, die: i32): f32 {
  const length = valueAt(rowFor(sure(figure.action(slot)), figure, intent.foe, intent.gap).table, die);
  return board.grid ? floor(max<f32>(0, length)) : max<f32>(0, length);
}

// @inline
function arrive(figure: Figure, x: f32, y: f32, gait: Gait, allowance: f32, exertion: Exertion): void {
  setPosition(figure, x, y);
  figure.bits |= Bits.Moved;
  figure.side.hasMoved = true;
  figure.arrived = clock.turn;
  figure.exertion = max(figure.exertion, exertion);
  if (gait === Gait.Charge || !game.hasMelee) enterContact(figure, game.hasMelee);
  if (gait === Gait.Charge && figure.foes > 0) figure.bits |= Bits.Charged;
  if (clock.logging) log(Logged.Move, figure.id, intent.foe.id, x, y, allowance, gait);
}

/** `short` is a gap between bases. A charge that comes within contact closes up to `board.closeIn`. */
function goAmongOthers(figure: Figure, gait: Gait, budget: f32, short: f32, half: f32): void {
  const foe = intent.foe;
  const objective = gait !== Gait.Charge ? intent.objective : null;
  const startX = figure.x;
  const startY = figure.y;
  if (objective) travel(figure, foe, objective.x, objective.y, 0, budget);
  else travel(figure, foe, foe.x, foe.y, board.base + short, budget);
  if (!figure.living || figure.x !== startX || figure.y !== startY) return;
  const allowance = lengthOf(journey.x - startX, journey.y - startY) + journey.budget;
  leaveContact(figure);
  lift(figure);
  const arriving = gait === Gait.Charge && lengthOf(foe.x - journey.x, foe.y - journey.y) <= board.base + board.contact;
  const crowded = arriving && !isFree(figure, journey.x, journey.y, true);
  const found =
    (crowded && findSpotAround(figure, foe, journey, allowance)) ||
    findSpot(figure, journey, allowance, gait === Gait.Charge);
  if (found && (spot.x !== startX || spot.y !== startY)) {
    const slight = lengthOf(spot.x - startX, spot.y - startY) <= half + board.tolerance;
    const exertion = gait === Gait.Run ? Exertion.Spent : slight ? Exertion.Half : Exertion.Full;
    arrive(figure, spot.x, spot.y, gait, journey.allowance, exertion);
  } else {
    setPosition(figure, startX, startY);
    if (!game.hasMelee) enterContact(figure, false);
  }
}

/** Points on an open table, making for the nearest enemy, have nothing to steer round. */
// @inline
function go(figure: Figure, gait: Gait, budget: f32, short: f32, half: f32): void {
  if (board.base > 0 || board.grid || grounds.length > 0 || intent.objective || !game.hasMelee) {
    goAmongOthers(figure, gait, budget, short, half);
    return;
  }
  const length = lesser(budget, intent.gap - short);
  if (length <= 0) return;
  const share = length / intent.gap;
  const exertion =
    gait === Gait.Run ? Exertion.Spent : length <= half + board.tolerance ? Exertion.Half : Exertion.Full;
  const x = figure.x + (intent.foe.x - figure.x) * share;
  arrive(figure, x, figure.y + (intent.foe.y - figure.y) * share, gait, budget, exertion);
}

// @inline
function charge(figure: Figure, length: f32): void {
  go(figure, Gait.Charge, greater(length, intent.gap - board.closeIn), board.closeIn, length / 2);
}

function hasNerve(phase: Phase, figure: Figure): bool {
  if (phase.chargeTest < 0) return true;
  const mover = moverOf(phase, figure);
  if (mover.nerve === 0) {
    const speaker =
      phase.by === By.Figure ? figure : sure(speakerOf(figure.side, phase.by === By.Group ? figure.group : null));
    clearScratch();
    mover.nerve = takeTests(speaker.action(phase.chargeTest), speaker, phase.by, intent.foe) > 0 ? 1 : -1;
  }
  return mover.nerve > 0 && figure.living && intent.foe.living;
}

/** For a game in which a charge is a roll of its own. Gives whether that was the figure's move. */
function tryCharge(phase: Phase, figure: Figure): bool {
  const needed = intent.gap - board.contact;
  const table = rowFor(sure(figure.action(phase.charge)), figure, intent.foe, intent.gap).table;
  if (chanceOfAtLeast(table, needed) < game.chargeOdds) return false;
  if (!hasNerve(phase, figure)) return true;
  const length = rolled(figure, phase.charge, moverOf(phase, figure).chargeDie);
  if (length >= needed) charge(figure, length);
  else if (phase.shortChargeAdvances) go(figure, Gait.Walk, length, board.standOff, 0);
  return true;
}

/** Carries out `intent`. A figure that is `held` back keeps at least that far from its foe. */
// @inline
export function advance(phase: Phase, figure: Figure, held: f32): void {
  clock.stirred = true;
  const objective = intent.objective;
  const tempted = !objective || !isOn(figure, objective);
  const fights = game.hasMelee && !(figure.barred & Activity.Melee) && held === 0 && tempted;
  if (fights && phase.charge >= 0 && tryCharge(phase, figure)) return;
  const step = rolled(figure, phase.move, phase.by === By.Figure ? random() : moverOf(phase, figure).moveDie);
  const left = intent.gap - step;
  if (fights && phase.charge < 0 && left <= board.contact) {
    if (hasNerve(phase, figure)) charge(figure, step);
    return;
  }
  const half = board.grid ? floor(step / 2) : step / 2;
  const short = max(held, board.standOff);
  const shooter = figure.tactic !== Tactic.Rush && left <= figure.profile.reach;
  // A walk that ends just outside contact is not cut short.
  const walkShort = fights && phase.charge < 0 ? board.contact : short;
  if (shooter && left <= rangeAfter(figure, Exertion.Full)) go(figure, Gait.Walk, step, walkShort, half);
  else if (shooter && !objective && intent.gap - half <= rangeAfter(figure, Exertion.Half)) {
    go(figure, Gait.Walk, half, short, half);
  } else if (phase.run < 0) go(figure, Gait.Walk, step, walkShort, half);
  else {
    const more = rolled(figure, phase.run, phase.by === By.Figure ? random() : moverOf(phase, figure).runDie);
    go(figure, Gait.Run, step + more, greater(walkShort, lesser(short, left)), half);
  }
}
