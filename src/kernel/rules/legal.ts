/** What the rules allow. A player asks these to find its choices, and the referee to check its orders. */
import type { Action } from '../layout/actions';
import { Activity, At, Bits, By, Trait } from '../layout/codes';
import { type List, sure } from '../layout/memory';
import { board } from '../layout/scenario';
import { has } from '../layout/traits';
import { game, isSingle, type Phase } from '../layout/turn';
import { findNearest } from '../space/nearest';
import { HIDDEN, lookAt, type View } from '../space/sight';
import { type Figure, type Group, ONE_FOE } from '../state/figures';
import { alone, gatherFoes, lineBehind } from '../state/parties';
import { isAllowed } from '../tables/rows';

export const ALL_HANDS = u32.MAX_VALUE;

const opponents = changetype<List<Figure>>(memory.data(4 * 512, 16));

// @inline
export function isEngaged(figure: Figure): bool {
  return has(Trait.Melee) && figure.bits >= <u32>ONE_FOE;
}

// @inline
export function mayMove(figure: Figure): bool {
  const confined = has(Trait.Terrain) ? changetype<i32>(figure.profile.confinedTo) : 0;
  return ((has(Trait.Melee) ? figure.foes : 0) | <i32>figure.isBarred(Activity.Move) | confined) === 0;
}

// @inline
export function mayCharge(figure: Figure): bool {
  return has(Trait.Melee) && !figure.isBarred(Activity.Melee);
}

// @inline
export function rollsToCharge(phase: Phase): bool {
  return has(Trait.Orders) && phase.charge >= 0;
}

/** The length of half a move, after which some weapons can still be used. */
// @inline
export function halfOf(step: f32): f32 {
  return has(Trait.Grid) ? floor(step / 2) : step / 2;
}

function touches(figure: Figure, group: Group): bool {
  gatherFoes(figure, opponents);
  for (let index = 0; index < opponents.length; index++) if (opponents[index].group === group) return true;
  return false;
}

/** Whether its blows in this phase go further than contact. */
// @inline
function hasReach(phase: Phase, figure: Figure): bool {
  const blow = has(Trait.Parties) && has(Trait.Melee) ? figure.action(phase.melee) : null;
  return blow ? blow.range > board.contact : false;
}

function mayStrike(blow: Action, self: Figure, target: Figure, gap: f32): bool {
  return gap <= blow.range && isAllowed(blow, self, target, gap, viewFor(blow, self, target));
}

/** For a figure with reach that is out of contact: whether it may strike its nearest enemy, who fights its group. */
function supports(phase: Phase, figure: Figure): bool {
  if (!figure.living || figure.side.enemy.living === 0) return false;
  const lookout = findNearest(figure);
  let blow = figure.action(phase.melee);
  while (blow && !mayStrike(sure(blow), figure, lookout.nearest, lookout.gap)) blow = sure(blow).next;
  if (!blow) return false;
  const group = figure.group;
  for (let place = group.first; place < group.first + group.size; place++) {
    const fellow = figure.side.roster[place];
    if (fellow.living && touches(fellow, lookout.nearest.group)) return true;
  }
  return false;
}

/** Whether its attacks in this phase are blows, and not shots. */
// @inline
export function fights(phase: Phase, figure: Figure): bool {
  return has(Trait.Parties) && !isEngaged(figure) && hasReach(phase, figure)
    ? supports(phase, figure)
    : isEngaged(figure);
}

/** When one group is active, only the enemies that are fighting it answer. With no melee, that is those in contact. */
export function fightsWith(phase: Phase, figure: Figure, group: Group): bool {
  if (figure.foes > 0) return touches(figure, group);
  return fights(phase, figure) && findNearest(figure).nearest.group === group;
}

/** What lets a figure attack in a phase: any of its `Bits.Foes`, or in the top bit, a reach with no sign. */
// @inline
export function armsFor(phase: Phase): u32 {
  return (~(phase.melee >> 31) & Bits.Foes) | (~phase.shoot & i32.MIN_VALUE);
}

/** A quick test, with no branches, that passes all who could attack in this phase. */
// @inline
export function isArmedFor(phase: Phase, arms: u32, figure: Figure): bool {
  const own = figure.bits | (~reinterpret<u32>(figure.reach) & i32.MIN_VALUE);
  return ((own & arms) | <u32>((has(Trait.Choices) && phase.aid >= 0) || hasReach(phase, figure))) !== 0;
}

/** The slot of a figure's attacks. */
// @inline
export function attackSlot(phase: Phase, figure: Figure): i32 {
  return select(phase.melee, phase.shoot, fights(phase, figure));
}

/** An engaged figure gives aid only in a phase with no melee. */
// @inline
export function mayUse(phase: Phase, figure: Figure, activity: Activity): bool {
  if (figure.isBarred(activity)) return false;
  if (has(Trait.Choices) && activity === Activity.Aid) return !isEngaged(figure) || phase.melee < 0;
  return activity === select(Activity.Melee, Activity.Shoot, fights(phase, figure));
}

/** Otherwise a figure is asked just once for each attack, and nobody else can use its weapons. */
// @inline
export function keepsHands(): bool {
  return has(Trait.Parties | Trait.Choices);
}

/** All that can be known without a target. */
// @inline
export function isReady(action: Action, self: Figure): bool {
  if (!keepsHands()) return self.exertion <= action.mostExertion;
  if (self.exertion > action.mostExertion || self.hands & action.hand) return false;
  return !has(Trait.Choices) || !action.gate || sure(action.gate).readsTarget || isAllowed(action, self, self, 0);
}

// @inline
export function isInRange(action: Action, distance: f32, view: View): bool {
  if (!has(Trait.Terrain | Trait.Choices)) return distance <= action.range;
  const hidden = view & (HIDDEN * <i32>action.needsSight);
  return (<i32>(distance <= action.range) & <i32>(!has(Trait.Choices) || distance >= action.minRange) & ~hidden) !== 0;
}

// @inline
export function canReach(action: Action, self: Figure, target: Figure, distance: f32, view: View): bool {
  if (!has(Trait.Choices)) return isInRange(action, distance, view);
  if (!isInRange(action, distance, view)) return false;
  return !action.gate || !sure(action.gate).readsTarget || isAllowed(action, self, target, distance, view);
}

// @inline
export function viewFor(action: Action, self: Figure, target: Figure): View {
  return lookAt(self, target, action.activity === Activity.Melee);
}

/** Before it is known who will join in, a party's attack is weighed as if everyone did. Set `query.ours` to this. */
// @inline
export function presumedParty(phase: Phase, self: Figure): List<Figure> | null {
  return isSingle(phase) ? null : lineBehind(self, phase.by === By.Side);
}

/** All whom an attack might fall on, with its target first. */
export function enemiesStruck(phase: Phase, action: Action, target: Figure): List<Figure> {
  return phase.at === At.Figure && !action.spills ? alone(target) : lineBehind(target, phase.at === At.InRange);
}

/** The activities barred by statuses that will never wear off. */
export function barredForEver(figure: Figure): u32 {
  let barred: u32 = 0;
  for (let index = 0; index < game.trackers; index++) {
    if (figure.trackers[index] === game.forEver) barred |= game.trackerBars[index];
  }
  return barred;
}
