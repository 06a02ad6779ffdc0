/** A figure's order in a phase of attacks. `query.ours` must hold the party that is presumed. */

import { Activity, Trait } from '../layout/codes';
import { both, either } from '../layout/lanes';
import { sure } from '../layout/memory';
import { board } from '../layout/scenario';
import { has } from '../layout/traits';
import { isSingle, type Phase } from '../layout/turn';
import { attackSlot, fights, isEngaged, mayUse } from '../rules/legal';
import { Do, type Order } from '../rules/order';
import { findNearest, viewOfNearest } from '../space/nearest';
import { gapBetween } from '../space/search';
import { lookAt } from '../space/sight';
import { clock } from '../state/clock';
import type { Figure } from '../state/figures';
import { mindOf, order } from './mind';
import { gatherParty } from './parties';
import {
  chooseAid,
  chooseBetterShot,
  forgetChoice,
  hasChoice,
  searchFoes,
  searchPastNearest,
  weighAll,
} from './targets';
import { chooseFromFormation } from './units/aims';

/** Unless a rule or the log would tell, any gap in contact will do, and needs no measuring. */
// @inline
function gapOfBlow(figure: Figure, foe: Figure): f32 {
  return has(Trait.MeasuredBlows) || clock.logging ? gapBetween(figure, foe) : board.closeIn;
}

// @inline
function chooseEnemy(phase: Phase, figure: Figure, foe: Figure | null): void {
  const engaged = fights(phase, figure);
  const actions = sure(figure.action(attackSlot(phase, figure)));
  if (!changetype<usize>(actions)) return;
  if (figure.isBarred(actions.activity)) return;
  if (has(Trait.Formations)) {
    chooseFromFormation(phase, actions, figure, foe);
    return;
  }
  const lookout = findNearest(figure, foe !== null);
  const target = select(sure(foe), lookout.nearest, foe !== null);
  if (both(!engaged, lookout.gap > figure.reach)) return;
  const distance = either(<i32>isEngaged(figure), gapOfBlow(figure, target), lookout.gap);
  const view = has(Trait.Terrain) && engaged ? lookAt(figure, target, true) : viewOfNearest(figure);
  weighAll(actions, figure, target, distance, view);
  if (!hasChoice() || order.row.gain <= 0) {
    if (engaged && !foe) searchFoes(actions, figure);
    else if (!engaged && !hasChoice()) searchPastNearest(actions, figure);
  }
  if (!mindOf(figure).picksTargets) return;
  if (both(!engaged, hasChoice())) chooseBetterShot(actions, figure);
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
