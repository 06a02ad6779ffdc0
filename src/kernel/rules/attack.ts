/** Checks an order to attack, and carries it out. */
import type { Action, Table } from '../layout/actions';
import { At, By, Trait } from '../layout/codes';
import type { List } from '../layout/memory';
import { board } from '../layout/scenario';
import { has } from '../layout/traits';
import { isSingle, type Phase } from '../layout/turn';
import { gapBetween } from '../space/search';
import { lookAt } from '../space/sight';
import { clock } from '../state/clock';
import { peekAtDie } from '../state/dice';
import type { Figure, Formation } from '../state/figures';
import { alone, isOneBody } from '../state/parties';
import { findRow, outcomeOf } from '../tables/rows';
import { query } from '../tables/sensors';
import { roll, rollApart } from './effects';
import { reveal } from './formations';
import { ALL_HANDS, canReach, enemiesStruck, isInRange, isReady, keepsHands, mayUse, viewFor } from './legal';
import { formLine, formStruckLine } from './line';
import { insist, type Order } from './order';
import { fightsByFiles } from './overlaps';

/** Figures with no more than this many bases between them stand together. */
const HUDDLE: f32 = 2;

function keepInRange(enemies: List<Figure>, ours: List<Figure>, order: Order): void {
  let kept = 0;
  for (let index = 0; index < enemies.length; index++) {
    const enemy = enemies[index];
    let reached = enemy === order.target;
    for (let place = 0; place < ours.length && !reached; place++) {
      const fellow = ours[place];
      const action = place === 0 ? order.action : order.actions[place];
      const gap = gapBetween(fellow, enemy);
      // Sight is dear, so the range is tried first.
      reached = isInRange(action, gap, 0) && isInRange(action, gap, lookAt(fellow, enemy, false));
    }
    if (reached) enemies[kept++] = enemy;
  }
  enemies.length = kept;
}

/** Spare hits go on to those who stand with the target, or could be attacked themselves, and not to far-off fellows. */
function keepNearby(group: List<Figure>, lead: Figure, action: Action): void {
  if (has(Trait.Formations) && isOneBody(group[0])) return;
  const link = HUDDLE * max(group[0].base, board.contact);
  let kept = 1;
  for (let from = 0; from < kept && kept < group.length; from++) {
    for (let place = kept; place < group.length; place++) {
      const figure = group[place];
      if (gapBetween(group[from], figure) > link) continue;
      group[place] = group[kept];
      group[kept++] = figure;
    }
  }
  for (let place = kept; place < group.length; place++) {
    const figure = group[place];
    if (canReach(action, lead, figure, gapBetween(lead, figure), viewFor(action, lead, figure))) group[kept++] = figure;
  }
  group.length = kept;
}

/** If `asWeighed`, the order's own row is the one to roll on. */
function strikeLine(phase: Phase, lead: Figure, order: Order, asWeighed: bool): void {
  const action = order.action;
  const ours = isSingle(phase) ? alone(lead) : order.party;
  const theirs = enemiesStruck(phase, action, order.target);
  if (phase.at === At.InRange) keepInRange(theirs, ours, order);
  if (action.spills) keepNearby(theirs, lead, action);
  query.struck = formStruckLine(theirs, action, ours, order.target, order.distance, order.view);
  formLine(ours, theirs, action.ownerChooses);
  query.ours = ours;
  query.theirs = theirs;
  const row = asWeighed ? order.row : findRow(action, ours[0], theirs[0], order.distance, order.view);
  rollApart(action, row, ours[0], theirs[0], order.distance, order.view);
  query.ours = null;
  query.theirs = null;
}

/** Whether an attack's spare hits would meet just the figures that it was weighed against. */
// @inline
function isAsWeighed(phase: Phase, order: Order): bool {
  const target = order.target;
  const alike = target.body.size === target.group.size && target.profile.wounds === 1 && !order.action.readsTrackers;
  return alike && !order.row.table.sampled && !phase.simultaneous;
}

function nextRollSpills(table: Table): bool {
  const effects = table.effects[outcomeOf(table, peekAtDie())];
  return effects ? effects.spills : false;
}

// @inline
function useWeapon(phase: Phase, figure: Figure, action: Action): void {
  insist(figure.living);
  insist(mayUse(phase, figure, action.activity));
  insist(isReady(action, figure));
  if (has(Trait.Formations)) figure.formation.isBusy = true;
  if (keepsHands()) figure.hands |= has(Trait.Choices) && phase.allWeapons ? action.hand : ALL_HANDS;
}

/** Gives false, and rolls nothing, if the attack is just one figure's on one other. */
// @inline
function obeyAsParty(phase: Phase, figure: Figure, order: Order): bool {
  for (let place = 1; !isSingle(phase) && place < order.party.length; place++) {
    insist(order.actions[place].kind === order.action.kind && order.party[place].side === figure.side);
    useWeapon(phase, order.party[place], order.actions[place]);
  }
  // Even one hit must meet a body's line, if earlier blows are due to land on it or the rule reads its commonest figure.
  const needsLine = has(Trait.Formations) && (phase.simultaneous || order.action.readsCommonest);
  const mayGoOn = order.action.spills && (order.row.table.spills || needsLine);
  const asWeighed = mayGoOn && isAsWeighed(phase, order);
  // Most rolls leave no hit to spare, and then nobody need be put in line.
  const goesOn = mayGoOn && (!asWeighed || nextRollSpills(order.row.table));
  if (phase.by === By.Figure && phase.at === At.Figure && !goesOn) return false;
  strikeLine(phase, figure, order, asWeighed);
  return true;
}

/** A formation keeps to one target in a phase. In a melee it may turn on another foe once the first is gone. */
function noteTarget(phase: Phase, formation: Formation, action: Action, target: Figure): void {
  const bound =
    formation.attackedIn === clock.volley && !phase.split && !phase.againstEach && !fightsByFiles(formation);
  const freed = has(Trait.Melee) && formation.foes > 0 && formation.gapTo(formation.attacked) > board.contact;
  insist(!bound || freed || formation.attacked === target.formation);
  formation.attacked = target.formation;
  if (has(Trait.Hiding)) reveal(formation);
  formation.attackedIn = clock.volley;
  if (phase.simultaneous && phase.at === At.Figure && !action.spills) target.aimed++;
}

/** `query.ours` must hold the party that was presumed. */
// @inline
export function obeyAttack(phase: Phase, figure: Figure, order: Order): void {
  const action = order.action;
  const target = order.target;
  insist(target.living);
  insist(has(Trait.Choices) && action.helps ? target.side === figure.side : target.side !== figure.side);
  insist(canReach(action, figure, target, order.distance, order.view));
  useWeapon(phase, figure, action);
  if (has(Trait.Formations) && !action.helps) noteTarget(phase, figure.formation, action, target);
  if (has(Trait.Parties) && obeyAsParty(phase, figure, order)) return;
  roll(action, order.row, figure, target, order.distance, order.view);
}
