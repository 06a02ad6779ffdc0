/**
 * The points that each side removes and loses. Figures are sorted into accounts by the host. All that is added up across
 * battles is a whole number, so the totals are the same however the battles are shared out.
 */
import { Entered, Most, Trait } from '../layout/codes';
import { Numbers, single } from '../layout/memory';
import { has } from '../layout/traits';
import { clock } from './clock';
import type { Figure, Side } from './figures';

/** A sum of squares soon has more digits than a number holds, so it is kept in two halves. */
const HALF: f64 = 4294967296;

@unmanaged
class Ledger {
  /** The accounts of each side, used or not. Side B's follow side A's. */
  width: i32;
  /** For each account: all that is `Entered`, then the points that it lost to each of the enemy's, then the figures. */
  totals: Numbers<f64>;
  /** For each account, what it has removed and lost in this battle. */
  running: Numbers<f64>;
  /** For each figure, the wounds that each of the enemy's accounts has taken from it. */
  claims: Numbers<f64>;
  room: i32;
}

const ledger = single<Ledger>();
/** These are by a figure's id. */
const accounts = Numbers.of<i32>(2 * Most.Figures);
const costs = Numbers.of<f64>(2 * Most.Figures);
const deeds = Numbers.of<i32>(2 * Most.Figures);
const ACTED = 1;
const HELD = 2;

// @inline
function pageOf(side: Side, account: i32): Numbers<f64> {
  return ledger.totals.from((side.index * ledger.width + account) * (Entered.All + 2 * ledger.width));
}

// @inline
function runningOf(side: Side, account: i32): Numbers<f64> {
  return ledger.running.from(2 * (side.index * ledger.width + account));
}

// @inline
function claimsOn(figure: Figure): Numbers<f64> {
  return ledger.claims.from(figure.id * ledger.width);
}

// @inline
function add(sums: Numbers<f64>, index: i32, amount: f64): void {
  sums[index] = sums[index] + amount;
}

/** Battles are tallied from now until `closeLedger`. Gives the totals, which start at 0. */
export function openLedger(width: i32): Numbers<f64> {
  if (width > ledger.room) {
    const room = max(width, 2 * ledger.room);
    ledger.room = room;
    ledger.totals = Numbers.of<f64>(2 * room * (Entered.All + 2 * room));
    ledger.running = Numbers.of<f64>(4 * room);
    ledger.claims = Numbers.of<f64>(2 * Most.Figures * room);
  }
  ledger.width = width;
  memory.fill(changetype<usize>(ledger.totals), 0, 2 * width * (Entered.All + 2 * width) * sizeof<f64>());
  clock.tallying = true;
  return ledger.totals;
}

export function closeLedger(): void {
  clock.tallying = false;
}

/** For `count` figures in a row of a side's roster. `cost` is that of each, and is a whole number. */
export function setAccount(side: i32, first: i32, count: i32, account: i32, cost: f64): void {
  for (let id = side * Most.Figures + first, end = id + count; id < end; id++) {
    accounts[id] = account;
    costs[id] = cost;
  }
}

// @inline
export function noteDeed(figure: Figure): void {
  deeds[figure.id] = deeds[figure.id] | ACTED;
}

export function noteHolder(figure: Figure): void {
  deeds[figure.id] = deeds[figure.id] | HELD;
}

// @inline
export function claim(victim: Figure, enemy: Figure, wounds: f64): void {
  add(claimsOn(victim), accounts[enemy.id], wounds);
  noteDeed(enemy);
}

/** Healing undoes the same share of everybody's work. */
export function keepClaims(victim: Figure, share: f64): void {
  const claims = claimsOn(victim);
  for (let account = 0; account < ledger.width; account++) claims[account] = claims[account] * share;
}

/** Shares out a figure that is gone. The running total is rounded, and not each share, so that they add up to its cost. */
export function writeOff(victim: Figure): void {
  const claims = claimsOn(victim);
  const cost = costs[victim.id];
  const page = pageOf(victim.side, accounts[victim.id]);
  add(runningOf(victim.side, accounts[victim.id]), 1, cost);
  let claimed: f64 = 0;
  for (let account = 0; account < ledger.width; account++) {
    if (claims[account] === 0) continue;
    const before = claimed;
    claimed += claims[account] / victim.profile.wounds;
    claims[account] = 0;
    const points = nearest<f64>(claimed * cost) - nearest<f64>(before * cost);
    add(runningOf(victim.side.enemy, account), 0, points);
    add(page, Entered.All + account, points);
    const figures = nearest<f64>(claimed * Most.Parts) - nearest<f64>(before * Most.Parts);
    add(page, Entered.All + ledger.width + account, figures);
  }
}

function enterWounds(survivor: Figure): void {
  const claims = claimsOn(survivor);
  const each = costs[survivor.id] / survivor.profile.wounds;
  for (let account = 0; account < ledger.width; account++) {
    add(pageOf(survivor.side.enemy, account), Entered.Damaged, nearest<f64>(claims[account] * each));
    claims[account] = 0;
  }
}

/** `size` figures in a row that did something, or held an objective, if any of them did. */
function enterUnit(side: Side, first: i32, size: i32): void {
  let done = 0;
  const start = side.index * Most.Figures + first;
  for (let id = start; id < start + size; id++) {
    done |= deeds[id];
    deeds[id] = 0;
  }
  for (let id = start; id < start + size; id++) {
    let earlier = id - 1;
    while (earlier >= start && accounts[earlier] !== accounts[id]) earlier--;
    if (earlier >= start) continue;
    const page = pageOf(side, accounts[id]);
    add(page, Entered.Fielded, 1);
    add(page, Entered.Idle, <f64>(done === 0));
    add(page, Entered.Held, <f64>((done & HELD) !== 0));
  }
}

// @inline
function enterSum(page: Numbers<f64>, at: Entered, points: f64): void {
  const square = points * points;
  const upper = floor<f64>(square / HALF);
  add(page, at, points);
  add(page, at + 1, upper);
  add(page, at + 2, square - upper * HALF);
}

/** Adds a side's battle to the totals, and leaves all clear for the next. */
export function enterBattle(side: Side): void {
  for (let place = 0; place < side.roster.length; place++) {
    const figure = side.roster[place];
    if (figure.wounds < figure.profile.wounds && figure.living) enterWounds(figure);
    if (!has(Trait.Formations)) enterUnit(side, place, 1);
  }
  for (let index = 0; has(Trait.Formations) && index < side.formations.length; index++)
    enterUnit(side, side.formations[index].first, side.formations[index].size);
  for (let account = 0; account < ledger.width; account++) {
    const running = runningOf(side, account);
    enterSum(pageOf(side, account), Entered.Removed, running[0]);
    enterSum(pageOf(side, account), Entered.Lost, running[1]);
    running[0] = 0;
    running[1] = 0;
  }
}
