/**
 * What each profile can expect to do to the enemy that it faces, read from the outcome tables once for a match-up.
 * All amounts are figures removed in a round. Costs play no part, so a misprinted one can't change the play.
 */
import type { Row } from '../layout/actions';
import { Acts, Bits, Exertion, PhaseKind, Trait, TurnOrder } from '../layout/codes';
import { lengthOf, pairOf } from '../layout/lanes';
import { clearScratch, Numbers, single, sure } from '../layout/memory';
import { board } from '../layout/scenario';
import { has } from '../layout/traits';
import { game, type Phase } from '../layout/turn';
import { canReach, isReady, presumedParty } from '../rules/legal';
import { pose, refresh, rehearseTurn, standAt } from '../rules/rehearsal';
import { spanOf } from '../space/search';
import { type View, viewOfCovers } from '../space/sight';
import { type Figure, ONE_FOE, type Side } from '../state/figures';
import { speakerOf } from '../state/parties';
import { findRow } from '../tables/rows';
import { query } from '../tables/sensors';
import { lungeSlot, meanMove } from './intent';
import { BANDS, mindOf, type Plan, planOf, playerOf } from './mind';
import { wholeLeadOf } from './score';
import { gainOfAreas } from './templates';

@unmanaged
class Exchange {
  gain: f32;
  risk: f32;
  row: Row | null;
}

const exchange = single<Exchange>();

/** The most promising attack in a slot, as things are supposed to stand. With `allWeapons`, the sum of them. */
function suppose(phase: Phase, slot: i32, self: Figure, target: Figure, distance: f32, view: View): void {
  exchange.gain = 0;
  exchange.risk = 0;
  exchange.row = null;
  clearScratch();
  query.ours = presumedParty(phase, self);
  const share = query.ours ? <f32>1 / <f32>sure(query.ours).length : <f32>1;
  let hands: u32 = 0;
  for (let next = self.action(slot); next; next = sure(next).next) {
    const action = sure(next);
    if (self.isBarred(action.activity) || !isReady(action, self) || !canReach(action, self, target, distance, view))
      continue;
    const row = findRow(action, self, target, distance, view);
    const gain = (row.hasArea ? row.harm + max<f32>(0, gainOfAreas(row.table, self, target)) : row.harm) * share;
    const adds = phase.allWeapons && !(hands & action.hand);
    if (exchange.row && !adds && gain - row.risk * share <= exchange.gain - exchange.risk) continue;
    exchange.gain = adds ? exchange.gain + gain : gain;
    exchange.risk = adds ? exchange.risk + row.risk * share : row.risk * share;
    exchange.row = row;
    hands |= action.hand;
  }
  query.ours = null;
}

/** How often in a round a figure gets to use a phase. */
export function timesOf(phase: Phase): f32 {
  if (phase.acts === Acts.First) return 0.5;
  return phase.acts === Acts.Both && game.order !== TurnOrder.Phases ? 2 : 1;
}

/** The figure is stood at that distance meanwhile, so that its templates fall where they would. */
function fireAt(self: Figure, target: Figure, distance: f32, cover: i32 = 0): f32 {
  const x = self.x;
  const y = self.y;
  const share = (distance + spanOf(self, target)) / max<f32>(lengthOf(x - target.x, y - target.y), board.tolerance);
  standAt(self, pairOf(target.x + (x - target.x) * share, target.y + (y - target.y) * share));
  let fire: f32 = 0;
  for (let index = 0; index < game.phases.length; index++) {
    const phase = game.phases[index];
    if (phase.shoot < 0) continue;
    suppose(phase, phase.shoot, self, target, distance, viewOfCovers(0, cover));
    fire += timesOf(phase) * exchange.gain;
  }
  standAt(self, pairOf(x, y));
  return fire;
}

/** The share of its first shot that it keeps up over a few turns, as it reloads and runs out. */
export function dutyOf(self: Figure, target: Figure, distance: f32): f32 {
  if (!has(Trait.Trackers)) return 1;
  const first = fireAt(self, target, distance);
  const turns = mindOf(self).weights.trialTurns;
  let total: f32 = 0;
  for (let turn = 0; turn < turns; turn++) {
    total += fireAt(self, target, distance);
    rehearseTurn(self, exchange.row);
  }
  refresh(self);
  return first > 0 ? min<f32>(1, total / (first * <f32>turns)) : 1;
}

function planFire(plan: Plan, self: Figure, target: Figure, weight: f32): void {
  for (let band = 0; band < BANDS; band++) {
    const distance = (self.reach * (<f32>band + 0.5)) / <f32>BANDS;
    plan.still[band] += weight * fireAt(self, target, distance);
    pose(self, Bits.Moved, Exertion.Half);
    plan.moving[band] += weight * fireAt(self, target, distance);
    pose(self, 0, Exertion.None);
  }
  const open = fireAt(self, target, self.reach / 2);
  plan.coverStops += open > 0 ? weight * (1 - fireAt(self, target, self.reach / 2, 1) / open) : 0;
  plan.duty += weight * dutyOf(self, target, self.reach / 2);
}

function planMelee(plan: Plan, self: Figure, target: Figure, weight: f32): void {
  for (let index = 0; index < game.phases.length; index++) {
    const phase = game.phases[index];
    if (phase.melee < 0) continue;
    pose(self, ONE_FOE, Exertion.None);
    pose(target, ONE_FOE, Exertion.None);
    suppose(phase, phase.melee, target, self, board.closeIn, 0);
    plan.melee += weight * timesOf(phase) * exchange.risk;
    suppose(phase, phase.melee, self, target, board.closeIn, 0);
    plan.melee += weight * timesOf(phase) * exchange.gain;
  }
  pose(self, 0, Exertion.None);
  pose(target, 0, Exertion.None);
}

function clear(plan: Plan): void {
  if (!changetype<usize>(plan.still)) {
    plan.still = Numbers.of<f32>(BANDS + 1);
    plan.moving = Numbers.of<f32>(BANDS + 1);
  }
  memory.fill(changetype<usize>(plan.still), 0, BANDS * sizeof<f32>());
  memory.fill(changetype<usize>(plan.moving), 0, BANDS * sizeof<f32>());
  memory.fill(changetype<usize>(plan) + offsetof<Plan>('duty'), 0, offsetof<Plan>() - offsetof<Plan>('duty'));
  plan.bandsPerLength = plan.profile.reach > 0 ? <f32>BANDS / plan.profile.reach : 0;
}

function makePlan(self: Figure): void {
  const plan = planOf(self.body);
  const enemies = self.side.enemy.roster;
  clear(plan);
  for (let place = 0, run = 1; place < enemies.length; place++, run++) {
    const target = enemies[place];
    if (place + 1 < enemies.length && enemies[place + 1].profile === target.profile) continue;
    if (self.reach >= 0) planFire(plan, self, target, <f32>run / <f32>enemies.length);
    planMelee(plan, self, target, <f32>run / <f32>enemies.length);
    run = 0;
  }
  const foe = sure(speakerOf(self.side.enemy, null));
  for (let band = 0; band < BANDS; band++) plan.meanFire += (plan.duty * plan.still[band]) / <f32>BANDS;
  for (let index = 0; index < game.phases.length; index++) {
    const phase = game.phases[index];
    if (phase.kind !== PhaseKind.Move) continue;
    plan.pace += meanMove(phase.move, self, foe, board.gap);
    plan.lunge = max(plan.lunge, meanMove(lungeSlot(phase), self, foe, board.gap));
  }
}

export function makePlans(side: Side): void {
  query.isRehearsal = true;
  playerOf(side).headStart = board.scoreDecides && !has(Trait.Objectives) ? wholeLeadOf(side) : 0;
  query.isRehearsal = false;
  for (let index = 0; index < side.bodies.length; index++) makePlan(side.roster[side.bodies[index].first]);
}
