/** What an objective, and the loss of each unit, would do to the score. */
import { greater, TINY } from '../../layout/lanes';
import { board } from '../../layout/scenario';
import { poseAsLost } from '../../rules/rehearsal';
import type { Side } from '../../state/figures';
import { playerOf } from '../mind';
import { leadOf, wholeLeadOf } from '../score';
import { unitOf } from './records';

/** Gives their sum. Each is as yet in the score's own points. */
function readBounties(side: Side): f32 {
  const level = wholeLeadOf(side);
  let sum: f32 = 0;
  for (let index = 0; index < side.line.length; index++) {
    const unit = unitOf(side.line[index]);
    poseAsLost(unit, true);
    unit.bounty = greater(0, level - wholeLeadOf(side));
    poseAsLost(unit, false);
    sum += unit.bounty;
  }
  return sum;
}

/** How much of the score goes by objectives, at the end and round by round, and how much by the loss of each unit. */
export function readStakes(one: Side): void {
  const other = one.enemy;
  const atEnd = greater(0, leadOf(one, true, one) - leadOf(one, true, other)) / 2;
  const each = greater(0, leadOf(one, false, one) - leadOf(one, false, other)) / 2;
  const whole = atEnd + <f32>board.rounds * each + greater(readBounties(one), readBounties(other)) + TINY;
  for (let index = 0; index < 2; index++) {
    const side = index === 0 ? one : other;
    const player = playerOf(side);
    const matters = (board.scoreDecides ? <f32>1 : player.weights.idleScore) / whole;
    player.headStart = matters * wholeLeadOf(side);
    player.finalStake = (matters * atEnd) / <f32>max(1, board.objectives.length);
    player.roundStake = (matters * each) / <f32>max(1, board.objectives.length);
    for (let place = 0; place < side.line.length; place++) unitOf(side.line[place]).bounty *= matters;
  }
}
