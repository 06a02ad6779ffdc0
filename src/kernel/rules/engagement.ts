/** Keeps what follows from where formations stand and who is left in them: their gaps, foes and leaders. */
import { Trait } from '../layout/codes';
import { greater, lengthOf } from '../layout/lanes';
import { board } from '../layout/scenario';
import { has } from '../layout/traits';
import { game } from '../layout/turn';
import { spaceBetween, spaceToPoint } from '../space/footprints';
import { reachOf } from '../space/objectives';
import { AWAY, FAR, type Figure, type Formation } from '../state/figures';
import { speaksBefore } from '../state/parties';
import { shareFoesByFiles } from './overlaps';

/** The larger side of a melee is shared evenly among the smaller, as in a duel. Of a block, only the front rank counts. */
export function countFoes(formation: Formation): void {
  const line = formation.side.enemy.line;
  let theirs = 0;
  const before = formation.foes;
  formation.foes = 0;
  for (let index = 0; index < line.length; index++) {
    if (formation.gaps[index] > board.contact) continue;
    formation.foes++;
    theirs += line[index].frontage;
  }
  if (formation.foes !== before) formation.noteChange();
  if (has(Trait.Overlaps) && theirs > 0 && formation.living > 0) {
    shareFoesByFiles(formation);
    return;
  }
  const ours = max(1, formation.frontage);
  const usual = (2 * theirs + ours) / (2 * ours);
  const isEven = !game.sharesFoes && !has(Trait.Overlaps);
  if (isEven && formation.lead.foes === max(<i32>(theirs > 0), usual)) return;
  for (let place = 0; place < formation.living; place++) {
    const share = game.sharesFoes ? (theirs + (place % ours)) / ours : usual;
    formation.members[place].foes = max(<i32>(theirs > 0), share);
  }
}

/** The nearest objective that it is on. It holds no other. */
export function findObjective(formation: Formation): void {
  let least = <f32>Infinity;
  formation.objective = null;
  for (let index = 0; formation.holds && !formation.isAway && index < board.objectives.length; index++) {
    const objective = board.objectives[index];
    const distance = lengthOf(objective.x - formation.x, objective.y - formation.y);
    if (distance >= least || spaceToPoint(formation, objective.x, objective.y) > reachOf(objective, 0)) continue;
    least = distance;
    formation.objective = objective;
  }
}

/** For one that has moved, changed its shape, or gone. */
export function measureGaps(formation: Formation): void {
  const line = formation.side.enemy.line;
  let changed = false;
  for (let index = 0; index < line.length; index++) {
    const other = line[index];
    let gap = formation.living > 0 && other.living > 0 ? AWAY : FAR;
    if (formation.isPresent && other.isPresent) gap = greater(0, spaceBetween(formation, other));
    const touched = formation.gaps[index] <= board.contact;
    formation.gaps[index] = gap;
    other.gaps[formation.index] = gap;
    if (touched === gap <= board.contact && !(has(Trait.Overlaps) && touched)) continue;
    changed = true;
    countFoes(other);
  }
  if (changed) countFoes(formation);
  if (has(Trait.Objectives)) findObjective(formation);
  formation.noteChange();
  formation.side.epoch++;
  formation.side.enemy.epoch++;
}

/** Numbers its figures from the front, and finds who speaks for it and how far it can shoot. */
export function takeRoll(formation: Formation): void {
  const members = formation.members;
  let reach: f32 = -1;
  let lead = members[0];
  formation.seats = 0;
  formation.holds = false;
  for (let place = 0; place < members.length; place++) {
    const figure = members[place];
    reach = greater(reach, figure.profile.reach);
    formation.seats += figure.profile.seats;
    if (figure.profile.holds) formation.holds = true;
    if (figure.body !== lead.body && speaksBefore(figure, lead)) lead = figure;
  }
  for (let place = 0; place < members.length; place++) {
    members[place].place = place;
    members[place].reach = reach;
  }
  formation.lead = lead;
}

/** Those behind a figure that is lost step up at once. The footprint shrinks when the phase ends. */
export function dropOut(figure: Figure, cause: Figure): void {
  const formation = figure.formation;
  const members = formation.members;
  members.length--;
  for (let place = figure.place; place < members.length; place++) {
    members[place] = members[place + 1];
    members[place].place = place;
  }
  formation.harmedBy = cause.formation;
  if (figure.profile.seats > 0) formation.side.hasLostSeats = true;
  if (members.length === 0) {
    measureGaps(formation);
    return;
  }
  const lead = formation.lead;
  const keepsLead =
    figure !== lead && (lead.profile.leads ? !figure.profile.leads : lead.body.living === members.length);
  if (!keepsLead || figure.body.living === 0 || figure.profile.seats > 0) takeRoll(formation);
  formation.noteChange();
  if (formation.foes === 0) return;
  countFoes(formation);
  const line = formation.side.enemy.line;
  for (let index = 0; index < line.length; index++) if (formation.gaps[index] <= board.contact) countFoes(line[index]);
}
