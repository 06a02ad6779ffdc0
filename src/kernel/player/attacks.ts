/** A figure's order in a phase of attacks. `query.ours` must hold the party that is presumed. */
import type { Action } from '../layout/actions';
import { Activity, Trait } from '../layout/codes';
import { board } from '../layout/scenario';
import { has } from '../layout/traits';
import { isSingle, type Phase } from '../layout/turn';
import { fights, isEngaged, mayUse } from '../rules/legal';
import { Do, type Order } from '../rules/order';
import { findNearest, lookoutOf } from '../space/nearest';
import { gapBetween } from '../space/search';
import { lookAt } from '../space/sight';
import { clock } from '../state/clock';
import type { Figure } from '../state/figures';
import { mindOf, order } from './mind';
import { gatherParty } from './parties';
import { chooseAid, chooseBetterShot, chooseShot, forgetChoice, hasChoice, searchFoes, weighAll } from './targets';
import { chooseFromFormation } from './units/aims';

/** Unless a rule or the log would tell, any gap in contact will do, and needs no measuring. */
// @inline
function gapOfBlow(figure: Figure, foe: Figure): f32 {
  return has(Trait.MeasuredBlows) || clock.logging ? gapBetween(figure, foe) : board.closeIn;
}

// @inline
function chooseBlow(actions: Action, figure: Figure, foe: Figure | null): void {
  const target = foe ? foe : findNearest(figure).nearest;
  const distance = has(Trait.Parties) && !isEngaged(figure) ? lookoutOf(figure).gap : gapOfBlow(figure, target);
  weighAll(actions, figure, target, distance, lookAt(figure, target, true));
  if (foe) return;
  if (!hasChoice() || order.row.gain <= 0) searchFoes(actions, figure);
}

// @inline
function chooseEnemy(phase: Phase, figure: Figure, foe: Figure | null): void {
  if (has(Trait.Formations)) {
    chooseFromFormation(phase, figure, foe);
    return;
  }
  if (fights(phase, figure)) {
    const blows = figure.action(phase.melee);
    if (blows) if (!figure.isBarred(Activity.Melee)) chooseBlow(blows, figure, foe);
    return;
  }
  const shots = figure.action(phase.shoot);
  if (!shots || figure.isBarred(Activity.Shoot)) return;
  chooseShot(shots, figure);
  if (mindOf(figure).picksTargets) if (hasChoice()) chooseBetterShot(shots, figure);
}

/** If there is a `foe`, only a blow at that one will do. */
// @inline
function choose(phase: Phase, figure: Figure, foe: Figure | null): Order {
  forgetChoice();
  chooseEnemy(phase, figure, foe);
  const aid = has(Trait.Choices) && !foe ? figure.action(phase.aid) : null;
  if (aid && mayUse(phase, figure, Activity.Aid)) chooseAid(aid, figure);
  return order;
}

/** The attack that it would make as things stand, with nobody yet joined in it. */
export function foreseeAttack(phase: Phase, figure: Figure): Order {
  return choose(phase, figure, null);
}

// @inline
export function chooseAttack(phase: Phase, figure: Figure, foe: Figure | null): Order {
  choose(phase, figure, foe);
  if (!isSingle(phase) && order.kind === Do.Attack) gatherParty(phase, figure);
  return order;
}
