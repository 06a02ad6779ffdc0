/** What a figure that is about to move could shoot at. */
import { Activity, Exertion, Trait } from '../layout/codes';
import { clearScratch, sure } from '../layout/memory';
import { has } from '../layout/traits';
import { game } from '../layout/turn';
import { barredForEver, presumedParty } from '../rules/legal';
import type { Figure, Formation } from '../state/figures';
import { query } from '../tables/sensors';
import { intent } from './intent';
import { mindOf } from './mind';
import { best, chooseShot, forgetChoice, hasChoice, rangeOf } from './targets';
import { hasShotAsOne } from './units/aims';

function searchForShot(figure: Figure): bool {
  if (has(Trait.Trackers)) query.ignoresPassing = true;
  forgetChoice();
  let index = mindOf(figure).firstShot;
  do {
    const actions = figure.action(game.phases[index].shoot);
    if (!actions) continue;
    if (has(Trait.Parties | Trait.Choices)) clearScratch();
    const party = presumedParty(game.phases[index], figure);
    if (has(Trait.Parties)) query.ours = party;
    chooseShot(actions, figure);
    intent.shot = party ? best.promise / <f32>party.length : best.promise;
    if (has(Trait.Parties)) query.ours = null;
  } while (!hasChoice() && ++index < game.phases.length);
  if (has(Trait.Trackers)) query.ignoresPassing = false;
  return hasChoice();
}

/** Whether it has a shot from here, or will have once it has reloaded. */
// @inline
export function hasShot(figure: Figure): bool {
  if (intent.gap > figure.reach) return false;
  if (has(Trait.Formations)) return hasShotAsOne(figure.formation);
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

/** The longest of its figures'. If `passing`, statuses that will wear off are no bar. */
function rangeOfFormation(formation: Formation, exertion: Exertion, passing: bool): f32 {
  let range: f32 = -1;
  for (let place = 0; place < formation.living; place++) {
    const figure = formation.members[place];
    if (!((passing ? barredForEver(figure) : figure.barred) & Activity.Shoot))
      range = max(range, searchForRange(figure, exertion));
  }
  return range;
}

/** How far it could shoot this turn after moving this much, or −1. */
// @inline
export function rangeAfter(figure: Figure, exertion: Exertion): f32 {
  if (has(Trait.Formations)) return rangeOfFormation(figure.formation, exertion, false);
  if (figure.isBarred(Activity.Shoot)) return -1;
  return has(Trait.Choices) ? searchForRange(figure, exertion) : figure.reach;
}

/** Whether it is still out of range of a weapon that it can use, or will once it has reloaded. */
export function isOutranged(figure: Figure): bool {
  query.ignoresPassing = true;
  let range: f32 = -1;
  if (has(Trait.Formations)) range = rangeOfFormation(figure.formation, Exertion.None, true);
  else if (!(barredForEver(figure) & Activity.Shoot)) range = searchForRange(figure, Exertion.None);
  query.ignoresPassing = false;
  return range >= 0 && intent.gap > range;
}

function searchForOwnRange(formation: Formation): f32 {
  let longest: f32 = -1;
  for (let place = 0; place < formation.living; place++) {
    for (let index = 0; index < game.phases.length; index++) {
      const slot = game.phases[index].shoot;
      if (slot < 0) continue;
      for (let next = formation.members[place].action(slot); next; next = sure(next).next)
        longest = max(longest, sure(next).range);
    }
  }
  return longest;
}

/** Its `reach`, without any weapon that it can fire only in reaction to a move. */
// @inline
export function rangeInOwnTurn(figure: Figure): f32 {
  return has(Trait.Formations) && has(Trait.Reactions) ? searchForOwnRange(figure.formation) : figure.reach;
}
