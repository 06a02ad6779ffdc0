/** Tries the scenario's score, before a match-up. `query.isRehearsal` must be set. */
import { sure } from '../layout/memory';
import { mission } from '../layout/mission';
import { board } from '../layout/scenario';
import type { Side } from '../state/figures';
import { meanOf } from '../tables/rows';
import { query } from '../tables/sensors';

function scoreOf(side: Side, atEnd: bool): f32 {
  const slot = !atEnd ? board.scoreEachRound : side.index === 0 ? mission.scoreOfA : mission.scoreOfB;
  return slot < 0 ? 0 : meanOf(sure(side.roster[0].action(slot)), side.roster[0], side.enemy.roster[0], 0);
}

/** A side's score less its enemy's, at the end or in one round, if `holder` has every objective. */
export function leadOf(side: Side, atEnd: bool, holder: Side | null): f32 {
  query.holder = holder;
  query.objectives = board.objectives.length;
  return scoreOf(side, atEnd) - scoreOf(side.enemy, atEnd);
}

/** Over the whole battle, with nobody on an objective. */
export function wholeLeadOf(side: Side): f32 {
  return leadOf(side, true, null) + <f32>board.rounds * leadOf(side, false, null);
}
