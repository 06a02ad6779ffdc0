/** Plays a run of trials and counts what happened. */
import { planBattles, playBattle } from './battle';
import { clearFolds, countLuck, measures } from './folds';
import { Count, Fate, Keep, Luck, Most, Sum, Verdict } from './layout/codes';
import { Numbers } from './layout/memory';
import { board } from './layout/scenario';
import { hasSameOptions } from './rules/conditions';
import { forgetAssailants } from './rules/credit';
import { weighBodies } from './rules/luck';
import { opener } from './rules/turns';
import { clock } from './state/clock';
import type { Side } from './state/figures';
import { enterBattle } from './state/ledger';
import { sideA, sideB } from './state/sides';

/** One bit for each trial of a lot fits in a word. */
const LOT = 64;
const SIZES = Most.Figures + 1;
const verdicts = Numbers.of<i32>(4);
const firstPlayerWins = Numbers.of<i32>(1);
const rounds = Numbers.of<i32>(Most.Rounds + 1);
const survivors = Numbers.of<i32>(2 * SIZES);
const dead = Numbers.of<i32>(2);
const fled = Numbers.of<i32>(2);
/** For each side, the sum of its scores in hundredths, then the sum of their squares. */
const scores = Numbers.of<f64>(4);
/** The same again for each block of trials, if asked for. Trials are dealt into blocks by their number. */
const blocks = Numbers.of<f64>(Most.Blocks * Sum.All);

export function countOf(kind: Count, side: i32, index: i32): i32 {
  if (kind === Count.Verdicts) return verdicts[index];
  if (kind === Count.FirstPlayerWins) return firstPlayerWins[0];
  if (kind === Count.Rounds) return rounds[index];
  if (kind === Count.Survivors) return survivors[side * SIZES + index];
  return kind === Count.Dead ? dead[side] : fled[side];
}

export function sumOf(block: i32, sum: Sum): f64 {
  return blocks[block * Sum.All + sum];
}

export function scoreOf(side: i32, squared: bool): f64 {
  return scores[2 * side + <i32>squared];
}

// @inline
function add<T>(counts: Numbers<T>, index: i32, amount: T): void {
  counts[index] = <T>(counts[index] + amount);
}

function clear<T>(counts: Numbers<T>, length: i32): void {
  memory.fill(changetype<usize>(counts), 0, length * sizeof<T>());
}

/** The fallen are counted one by one, so that the three counts can be checked against each other. */
function countSide(side: Side): void {
  let slain = 0;
  let gone = 0;
  for (let place = 0; place < side.roster.length; place++) {
    slain += <i32>(side.roster[place].fate === Fate.Dead);
    gone += <i32>(side.roster[place].fate === Fate.Fled);
  }
  if (clock.tallying) enterBattle(side);
  add<i32>(survivors, side.index * SIZES + side.living, 1);
  add<i32>(dead, side.index, slain);
  add<i32>(fled, side.index, gone);
  const score = nearest<f64>(side.score * 100);
  add<f64>(scores, 2 * side.index, score);
  add<f64>(scores, 2 * side.index + 1, score * score);
}

function countInBlock(trial: u64, verdict: Verdict, openerWon: bool): void {
  const block = <i32>(trial % Most.Blocks) * Sum.All;
  add<f64>(blocks, block + verdict, 1);
  add<f64>(blocks, block + Sum.FirstPlayerWins, <f64>openerWon);
  add<f64>(blocks, block + Sum.Rounds, clock.round);
  for (let index = 0; clock.weighsLuck && index < Luck.Measures; index++)
    add<f64>(blocks, block + Sum.Measures + index, measures[index]);
  for (let index = 0; index < 2; index++) {
    const side = index === 0 ? sideA : sideB;
    add<f64>(blocks, block + Sum.Left + index, side.living);
    add<f64>(blocks, block + Sum.Score + index, nearest<f64>(side.score * 100));
  }
}

function playCounted(seed: u32, trial: u64, inBlocks: bool): void {
  if (clock.tallying) forgetAssailants(sideA);
  if (clock.tallying) forgetAssailants(sideB);
  const verdict = playBattle(seed, trial);
  add<i32>(verdicts, verdict, 1);
  const openerWon = verdict === (opener === sideA ? Verdict.A : Verdict.B);
  add<i32>(firstPlayerWins, 0, <i32>openerWon);
  add<i32>(rounds, clock.round, 1);
  countSide(sideA);
  countSide(sideB);
  if (clock.weighsLuck) countLuck(trial, verdict);
  if (inBlocks) countInBlock(trial, verdict, openerWon);
}

/** Other weather calls for other plans, so the trials that share theirs are played together. The counts don't depend on the order. */
function playLot(seed: u32, first: u64, count: i32, inBlocks: bool): void {
  for (let waiting = u64.MAX_VALUE >> (LOT - count); waiting !== 0; ) {
    for (let left = waiting, isNew = true; left !== 0; left &= left - 1, isNew = false) {
      if (!isNew && !hasSameOptions(seed, first + ctz(left))) continue;
      playCounted(seed, first + ctz(left), inBlocks);
      waiting &= ~((<u64>1) << ctz(left));
    }
  }
}

export function playBattles(seed: u32, firstTrial: f64, trials: i32, keep: i32): void {
  const inBlocks = (keep & Keep.Blocks) !== 0;
  const weighsLuck = (keep & Keep.Luck) !== 0;
  if (weighsLuck) clearFolds();
  if (weighsLuck) weighBodies(sideA);
  if (weighsLuck) weighBodies(sideB);
  clock.weighsLuck = weighsLuck;
  if (inBlocks) clear(blocks, Most.Blocks * Sum.All);
  clear(verdicts, 4);
  clear(firstPlayerWins, 1);
  clear(rounds, board.rounds + 1);
  clear(survivors, 2 * SIZES);
  clear(dead, 2);
  clear(fled, 2);
  clear(scores, 4);
  clock.logging = (keep & Keep.Log) !== 0;
  planBattles(seed, <u64>firstTrial);
  for (let first = 0; first < trials; first += LOT)
    playLot(seed, <u64>firstTrial + first, min(LOT, trials - first), inBlocks);
}

/** One more battle on the plans that `playBattles` made. The two functions below say how it ended. */
export function playUncounted(seed: u32, trial: f64): Verdict {
  return playBattle(seed, <u64>trial);
}

export function wasBeaten(side: i32): bool {
  return (side === 0 ? sideA : sideB).beaten;
}

/** In hundredths. */
export function lastScoreOf(side: i32): f64 {
  return nearest<f64>((side === 0 ? sideA : sideB).score * 100);
}
