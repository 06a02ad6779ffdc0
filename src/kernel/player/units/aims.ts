/** Which enemy a formation attacks, and which of its figures each attack is aimed at. */
import type { Action } from '../../layout/actions';
import { Activity, Aspect, Exertion, Most, Role, Trait } from '../../layout/codes';
import { greater } from '../../layout/lanes';
import { clearScratch, List, Numbers, single, sure } from '../../layout/memory';
import { board } from '../../layout/scenario';
import { has } from '../../layout/traits';
import { game, type Phase } from '../../layout/turn';
import { attackSlot, barredForEver, fights, presumedParty, viewFor } from '../../rules/legal';
import { firstToFall } from '../../rules/line';
import { Do, type Order } from '../../rules/order';
import { aspectOfEnemy } from '../../space/faces';
import { aspectAt } from '../../space/footprints';
import { findNearest } from '../../space/nearest';
import { coverOf, isClear, lookAt } from '../../space/sight';
import { clock } from '../../state/clock';
import type { Figure, Formation } from '../../state/figures';
import { isTwin } from '../../state/parties';
import { query } from '../../tables/sensors';
import { Habit, mindOf, order } from '../mind';
import { allNeedSight, forgetChoice, hasChoice, rangeOf, weighEach } from '../targets';
import { Bout, type Unit, unitOf } from './records';
import { appraise, mood } from './worth';

@unmanaged
class Watch {
  mover: Formation | null;
}

const watch = single<Watch>();

/** Tells the player that, for now, only this enemy may be shot at. */
export function keepTo(mover: Formation | null): void {
  watch.mover = mover;
}

const targets = List.of<Unit>(Most.Figures);
const appeals = Numbers.of<f32>(Most.Figures);

/** A figure that the attack can't harm shields nobody. */
function weighAgainst(actions: Action, self: Figure, enemy: Formation, worth: f32): void {
  const gap = self.formation.gapTo(enemy);
  if (gap > rangeOf(actions, self, self.exertion)) return;
  const view = viewFor(actions, self, enemy.lead);
  if (!isClear(view) && allNeedSight(actions)) return;
  let passedOver: u64 = 0;
  let target = firstToFall(enemy, self.formation, actions.ownerChooses, passedOver);
  while (target) {
    weighEach(actions, self, target, gap, view, worth);
    if (hasChoice() && order.target === target && (order.row.harm > 0 || order.row.hasArea)) return;
    passedOver |= (<u64>1) << target.body.rank;
    target =
      target.body.size < enemy.size ? firstToFall(enemy, self.formation, actions.ownerChooses, passedOver) : null;
  }
}

/** Whether any figure of a formation has an attack on an enemy. With `slot`, only one from that will do. */
function canAttack(formation: Formation, enemy: Formation, slot: i32): bool {
  forgetChoice();
  for (let place = 0; place < formation.living && !hasChoice(); place++) {
    const figure = formation.members[place];
    if (place > 0 && isTwin(figure, formation.members[place - 1])) continue;
    const actions = figure.action(slot);
    if (!actions || (query.ignoresPassing ? barredForEver(figure) & Activity.Shoot : figure.isBarred(actions.activity)))
      continue;
    weighAgainst(actions, figure, enemy, 1);
  }
  const found = hasChoice();
  forgetChoice();
  return found;
}

/** What a formation expects of an attack on an enemy, from where it stands. */
export function appealOf(unit: Unit, enemy: Unit, fighting: bool): f32 {
  const aspect = enemy.hasFront ? aspectAt(enemy, unit.x, unit.y) : Aspect.Front;
  const prospect = unit.against(enemy);
  if (fighting) return min(enemy.left, prospect.blows(aspect)[Bout.Ongoing] * unit.strength) * enemy.prize;
  const view = lookAt(unit.lead, enemy.lead, false);
  let fire = prospect.fire(aspect, min(unit.lead.exertion, Exertion.Full))[unit.bandAt(unit.gapTo(enemy))];
  if (!isClear(view)) fire *= prospect.blind;
  if (enemy.foes > 0) fire *= prospect.intoMelee;
  for (let cover = coverOf(view, Role.Target); cover > 0; cover--) fire *= prospect.covered;
  return min(enemy.left, fire * unit.strength) * enemy.prize;
}

// @inline
function reachIn(phase: Phase, unit: Unit, fighting: bool): f32 {
  const blow = unit.lead.action(phase.melee);
  return !fighting ? unit.reach : unit.foes === 0 && blow ? blow.range : board.contact;
}

/** The best that it can really attack. A fixed tactic takes the nearest, and so does `auto` among equals. */
function pickTarget(phase: Phase, self: Figure, fighting: bool): Unit | null {
  const unit = unitOf(self.formation);
  const line = unit.side.enemy.line;
  const reach = reachIn(phase, unit, fighting);
  targets.length = 0;
  for (let index = 0; index < line.length; index++) if (unit.gaps[index] <= reach) targets.push(unitOf(line[index]));
  const weighs = targets.length > 1 && (mindOf(unit.lead).habits & Habit.Weighs) !== 0;
  if (weighs) appraise(unit.side);
  for (let index = 0; index < targets.length; index++) {
    const enemy = targets[index];
    const turns = unit.gapTo(enemy) / greater(enemy.speed, board.contact);
    appeals[index] = weighs ? appealOf(unit, enemy, fighting) * (1 + mood.weights.nearness / (1 + turns)) : 0;
  }
  for (let count = targets.length; count > 0; count--) {
    let best = 0;
    for (let index = 1; index < targets.length; index++) {
      const ties = appeals[index] === appeals[best];
      if (ties ? unit.gapTo(targets[index]) < unit.gapTo(targets[best]) : appeals[index] > appeals[best]) best = index;
    }
    // The last is aimed at untried, since that loses nothing.
    if (count === 1 || canAttack(unit, targets[best], attackSlot(phase, self))) return targets[best];
    appeals[best] = -1;
  }
  return null;
}

/** Each kind of weapon takes the target that it is best against, or under a fixed tactic the nearest that it can attack. */
function weighEveryTarget(phase: Phase, actions: Action, self: Figure, fighting: bool): void {
  const unit = unitOf(self.formation);
  const line = unit.side.enemy.line;
  const weighs = (mindOf(unit.lead).habits & Habit.Weighs) !== 0;
  if (weighs) appraise(unit.side);
  for (let after: f32 = -1, reach = reachIn(phase, unit, fighting); after < reach && (weighs || !hasChoice()); ) {
    let next = reach;
    for (let index = 0; index < line.length; index++) if (unit.gaps[index] > after) next = min(next, unit.gaps[index]);
    for (let index = 0; index < line.length; index++) {
      const enemy = unitOf(line[index]);
      if (unit.gaps[index] === next)
        weighAgainst(actions, self, enemy, weighs ? enemy.prize * <f32>enemy.side.roster.length : 1);
    }
    after = next;
  }
}

/** Leaves a figure's attack in `order`, if it has one. If there is a `foe`, only a blow at that one's formation will do. */
export function chooseFromFormation(phase: Phase, self: Figure, foe: Figure | null): void {
  const actions = self.action(attackSlot(phase, self));
  if (!actions || self.isBarred(actions.activity)) return;
  const unit = unitOf(self.formation);
  const fighting = fights(phase, self);
  const isFirst = unit.aimedIn !== clock.volley;
  if (isFirst) unit.aimIsFoe = fighting;
  unit.aimedIn = clock.volley;
  // One that has won its melee has no time to shoot as well.
  if (unit.aimIsFoe !== fighting) return;
  if (foe) {
    // Once its foes are gone, it must not fall back on the aim of an earlier phase.
    unit.aim = null;
    weighAgainst(actions, self, foe.formation, 1);
  } else if (watch.mover) {
    if (sure(watch.mover).living > 0) weighAgainst(actions, self, sure(watch.mover), 1);
  } else if (phase.split) weighEveryTarget(phase, actions, self, fighting);
  else {
    const isLost = has(Trait.Melee) && unit.aim !== null && unit.foes > 0 && unit.gapTo(sure(unit.aim)) > board.contact;
    if (isFirst || isLost) unit.aim = pickTarget(phase, self, fighting);
    if (unit.aim && sure(unit.aim).living > 0) weighAgainst(actions, self, sure(unit.aim), 1);
  }
}

/** Whether its counters and statuses are all as it deployed with them. */
export function isFresh(formation: Formation): bool {
  let marks: u64 = 0;
  for (let place = 0; place < formation.living; place++) marks |= formation.members[place].marks;
  return marks === 0;
}

/** Whether any of it has a shot from here, or will have once it has reloaded. */
export function hasShotAsOne(formation: Formation): bool {
  const line = formation.side.enemy.line;
  let found = false;
  query.ignoresPassing = true;
  for (let index = 0; index < game.phases.length && !found; index++) {
    const phase = game.phases[index];
    clearScratch();
    query.ours = phase.shoot < 0 ? null : presumedParty(phase, formation.lead);
    for (let other = 0; other < line.length && phase.shoot >= 0 && !found; other++)
      found = formation.gaps[other] <= formation.lead.reach && canAttack(formation, line[other], phase.shoot);
  }
  query.ours = null;
  query.ignoresPassing = false;
  return found;
}

/** A wider block than this leaves a foe on its flank to its end file, if that can strike all round. */
const NIMBLE_FILES = 4;

function holdsItsLine(block: Formation, foe: Formation): bool {
  if (block.width === 0 || block.frontage <= NIMBLE_FILES || aspectOfEnemy(block, foe) !== Aspect.Flank) return false;
  for (let index = 0; index < game.phases.length; index++) {
    const blow = block.lead.action(game.phases[index].melee);
    if (blow && blow.blockArc <= -1) return true;
  }
  return false;
}

/** For one that has been caught in the flank or rear. Unless it never moves, it turns on its nearest foe. */
export function chooseTurn(formation: Formation): Order {
  order.kind = mindOf(formation.lead).habits & Habit.NeverMoves ? Do.Stay : Do.Turn;
  order.target = findNearest(formation.lead).nearest;
  if (has(Trait.Overlaps) && holdsItsLine(formation, order.target.formation)) order.kind = Do.Stay;
  return order;
}
