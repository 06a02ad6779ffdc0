/** What a figure that is about to move could shoot at. */
import { Activity, Exertion, Trait } from '../layout/codes';
import { clearScratch } from '../layout/memory';
import { has } from '../layout/traits';
import { game } from '../layout/turn';
import { barredForEver, presumedParty } from '../rules/legal';
import type { Figure } from '../state/figures';
import { query } from '../tables/sensors';
import { intent } from './intent';
import { best, chooseShot, forgetChoice, hasChoice, rangeOf } from './targets';

function searchForShot(figure: Figure): bool {
  query.ignoresPassing = true;
  forgetChoice();
  for (let index = 0; index < game.phases.length; index++) {
    const actions = figure.action(game.phases[index].shoot);
    if (!actions) continue;
    if (has(Trait.Parties | Trait.Choices)) clearScratch();
    const party = presumedParty(game.phases[index], figure);
    query.ours = party;
    chooseShot(actions, figure);
    intent.shot = party ? best.promise / <f32>party.length : best.promise;
    query.ours = null;
    if (hasChoice()) break;
  }
  query.ignoresPassing = false;
  return hasChoice();
}

/** Whether it has a shot from here, or will have once it has reloaded. */
// @inline
export function hasShot(figure: Figure): bool {
  if (intent.gap > figure.reach) return false;
  if (figure.isBarred(Activity.Shoot) && barredForEver(figure) & Activity.Shoot) return false;
  return searchForShot(figure);
}

function searchForRange(figure: Figure, exertion: Exertion): f32 {
  let range: f32 = -1;
  for (let index = 0; index < game.phases.length; index++) {
    range = max(range, rangeOf(figure.action(game.phases[index].shoot), figure, exertion));
  }
  return range;
}

/** How far it could shoot this turn after moving this much, or −1. */
// @inline
export function rangeAfter(figure: Figure, exertion: Exertion): f32 {
  if (figure.isBarred(Activity.Shoot)) return -1;
  return has(Trait.Choices) ? searchForRange(figure, exertion) : figure.reach;
}

/** Whether it is still out of range of a weapon that it can use, or will once it has reloaded. */
export function isOutranged(figure: Figure): bool {
  query.ignoresPassing = true;
  const range = barredForEver(figure) & Activity.Shoot ? <f32>-1 : searchForRange(figure, Exertion.None);
  query.ignoresPassing = false;
  return range >= 0 && intent.gap > range;
}
