/** What a figure that is about to move could shoot at. */

import type { Action } from '../layout/actions';
import { Activity, Bits, Exertion, Trait } from '../layout/codes';
import { clearScratch, sure } from '../layout/memory';
import { board } from '../layout/scenario';
import { has } from '../layout/traits';
import { game } from '../layout/turn';
import { barredForEver, presumedParty } from '../rules/legal';
import { COVERS } from '../space/sight';
import type { Figure, Formation } from '../state/figures';
import { findRow } from '../tables/rows';
import { query } from '../tables/sensors';
import { intent } from './intent';
import { mindOf } from './mind';
import { best, chooseShot, forgetChoice, hasChoice, rangeOf } from './targets';
import { hasShotAsOne } from './units/aims';

function searchForShot(figure: Figure): bool {
  query.ignoresPassing = true;
  forgetChoice();
  for (let index = 0; index < game.phases.length && !hasChoice(); index++) {
    const actions = figure.action(game.phases[index].shoot);
    if (!actions) continue;
    if (has(Trait.Parties | Trait.Choices)) clearScratch();
    const party = presumedParty(game.phases[index], figure);
    query.ours = party;
    chooseShot(actions, figure);
    intent.shot = party ? best.promise / <f32>party.length : best.promise;
    query.ours = null;
  }
  query.ignoresPassing = false;
  return hasChoice();
}

/** Whether a shot is worth making all the way out to its range, for a figure that has not moved. */
function isAlwaysWorthMaking(action: Action, self: Figure, target: Figure): bool {
  if (action.gate || action.minRange > 0 || action.sensors.length > 0 || action.bitsMask & ~(Bits.Moved | COVERS))
    return false;
  for (let distance = action.range; distance > (has(Trait.Melee) ? board.contact : 0); ) {
    const row = findRow(action, self, target, distance, 0);
    if (row.gain <= 0 || row.hasArea) return false;
    distance = row.near;
  }
  return true;
}

/** On an open table, this spares a tactic that doesn't care what a shot is worth from looking it up at every move. */
export function alwaysHasShot(figure: Figure): bool {
  const enemy = figure.side.enemy;
  for (let index = 0; index < game.phases.length && !has(Trait.Terrain | Trait.Parties); index++) {
    const action = figure.action(game.phases[index].shoot);
    let always = action !== null && action.range === figure.reach;
    for (let other = 0; always && other < enemy.bodies.length; other++) {
      always = isAlwaysWorthMaking(sure(action), figure, enemy.roster[enemy.bodies[other].first]);
    }
    if (always) return true;
  }
  return false;
}

/** Whether it has a shot from here, or will have once it has reloaded. */
// @inline
export function hasShot(figure: Figure): bool {
  if (intent.gap > figure.reach) return false;
  if (has(Trait.Formations)) return hasShotAsOne(figure.formation);
  if (figure.isBarred(Activity.Shoot) && barredForEver(figure) & Activity.Shoot) return false;
  return (mindOf(figure).alwaysHasShot && !(figure.bits & Bits.Moved)) || searchForShot(figure);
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
