/**
 * The kernel's exports. It holds no strings and checks no input: its host does both. The build writes the host's types
 * for these, and for the records in `layout/`, into `engine/boundary.generated.ts`.
 */
import { type Numbers, zeroed } from './layout/memory';
import { type Mission, mission } from './layout/mission';
import { type Board, board } from './layout/scenario';
import { type Game, game } from './layout/turn';
import { fillRandom, generator, seedRandom } from './state/dice';
import { walkedRounds } from './walk';

export { countOf, lastScoreOf, playBattles, playUncounted, scoreOf, sumOf, wasBeaten } from './batch';
export { scriptBattle } from './battle';
export { foldSums } from './folds';
export { setTactic, setWeights } from './player/prepare';
export { canDeploy } from './rules/deploy';
export { fitsTerrain } from './rules/landscape';
export {
  addBody,
  addFormation,
  addGroup,
  addStance,
  addToStance,
  conceal,
  giveDuties,
  startSide,
} from './rules/muster';
export { diceLeft } from './state/dice';
export { closeLedger, openLedger, setAccount } from './state/ledger';
export { profileInLine, read, readLine } from './tables/rows';
export { walk } from './walk';

export function gameRecord(): Game {
  return game;
}

export function missionRecord(): Mission {
  return mission;
}

export function boardRecord(): Board {
  return board;
}

export function allocate(bytes: i32): usize {
  return zeroed(bytes);
}

export function roundsWalked(squared: bool): f64 {
  return walkedRounds[<i32>squared];
}

/** These three let tests check the generator itself. */
export function seed(value: u32, trial: f64, stream: i32): void {
  seedRandom(value, <u64>trial, stream);
}

export function generatorState(): Numbers<u32> {
  return generator;
}

export function generate(into: Numbers<i32>, length: i32): void {
  fillRandom(into, length);
}
