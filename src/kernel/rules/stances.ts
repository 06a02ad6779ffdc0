/** Gives a body another of its stances: other profiles for its figures, and another shape. */
import { Most } from '../layout/codes';
import { lesser } from '../layout/lanes';
import { Numbers, single } from '../layout/memory';
import { board } from '../layout/scenario';
import { face, snap } from '../space/footprints';
import { hasRoom } from '../space/stands';
import type { Formation, Side } from '../state/figures';
import type { Stance } from '../state/stances';
import { takeRoll } from './engagement';
import { sortFromFront } from './line-up';
import { arrange, usualFiles } from './ranks';

const trial = single<Formation>();
const places = Numbers.of<f32>(2 * Most.Figures);

function takeProfiles(formation: Formation, stance: Stance): void {
  const roster = formation.side.roster;
  formation.stance = stance;
  formation.width = stance.width;
  formation.hasFront = stance.hasFront;
  for (let place = formation.first, body = -1; place < formation.first + formation.size; place++) {
    const figure = roster[place];
    if (figure.body.first === place) figure.body.profile = stance.profiles[++body];
    figure.profile = figure.body.profile;
    figure.kind = figure.profile.kind;
    figure.actions = figure.profile.actions;
  }
}

/** About its centre. With a front it faces `foe`, and without one it lies as it deployed. */
function takeShape(formation: Formation, stance: Stance, foe: Formation): void {
  const loose = stance.width === 0;
  formation.width = stance.width;
  formation.fileGap = loose ? lesser(board.fileGap, formation.coherency) : 0;
  formation.rankGap = loose ? lesser(board.rankGap, formation.coherency) : 0;
  formation.files = loose ? usualFiles(formation.living) : stance.width;
  arrange(formation);
  formation.aheadX = formation.side.zone.aheadX;
  formation.aheadY = formation.side.zone.aheadY;
  if (stance.hasFront) face(formation, foe.x - formation.x, foe.y - formation.y);
  snap(formation);
}

/** Its figures have still to be placed. */
export function takeStance(formation: Formation, stance: Stance, foe: Formation): void {
  takeProfiles(formation, stance);
  sortFromFront(formation);
  takeRoll(formation);
  takeShape(formation, stance, foe);
}

/** The shape is tried on a copy, which shares its figures, so their places are put back. */
export function hasRoomFor(formation: Formation, stance: Stance, foe: Formation): bool {
  const members = formation.members;
  for (let place = 0; place < members.length; place++) {
    places[2 * place] = members[place].across;
    places[2 * place + 1] = members[place].along;
  }
  memory.copy(changetype<usize>(trial), changetype<usize>(formation), offsetof<Formation>());
  takeShape(trial, stance, foe);
  for (let place = 0; place < members.length; place++) {
    members[place].across = places[2 * place];
    members[place].along = places[2 * place + 1];
  }
  return hasRoom(formation, trial, false);
}

/** Before a side deploys. */
export function resetStances(side: Side): void {
  for (let index = 0; index < side.formations.length; index++) {
    const formation = side.formations[index];
    if (formation.stances.length > 0) takeProfiles(formation, formation.stances[0]);
  }
}
