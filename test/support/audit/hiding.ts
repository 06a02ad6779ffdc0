/** Nobody shoots at a formation that is still hidden. */
import { holds } from './field.ts';

const followersOf = ({ figures }) => {
  const followers = figures.filter(({ profile }) => !profile.tags.has('leader'));
  return (followers.length > 0 ? followers : figures).map(({ profile }) => profile);
};

/** One that was not picked up to deploy, and stands in its terrain, went to ground there. */
function startsHidden(field, formation) {
  const profiles = followersOf(formation);
  const terrain = profiles[0].hides?.in;
  if (!profiles.every(({ hides }) => hides && hides.in === terrain)) return false;
  if (terrain && profiles.some(({ confinedTo }) => confinedTo))
    return profiles.some(({ confinedTo }) => confinedTo === terrain);
  const isInside = field.pieces.some((piece) => piece.ground.key === terrain && holds(piece, formation.shape));
  return !formation.isAway && (!terrain || (isInside && !field.pickedUp.includes(formation)));
}

export function* auditHiding(field, event) {
  if (event.kind === 'round' && event.round === 1)
    field.hidden = [...field.formations.values()].filter((each) => startsHidden(field, each));
  if (!field.hidden?.length) return;
  const isAttack = event.kind === 'roll' && ['shoot', 'melee'].includes(event.purpose);
  const isFound = (formation) => {
    const near = Math.max(followersOf(formation)[0].hides.within, field.scenario.contact) + field.slack;
    return field.standing(1 - formation.side).some(({ shape }) => field.isWithin(formation.shape, shape, near));
  };
  const acting = isAttack ? field.figures.get(event.figure).formation : undefined;
  field.hidden = field.hidden.filter((each) => each !== acting && each.movedIn === undefined && !isFound(each));
  // Hits that fall on a whole group, or on all in range, may be meant for others.
  const isAimed = field.ruleset.turn.phases.every(
    ({ shoot = [], at }) =>
      shoot.length === 0 ||
      (field.hasBodies ? at !== 'in-range' : at === 'figure' && !shoot.some(({ spills }) => spills)),
  );
  if (isAimed && event.purpose === 'shoot' && field.hidden.includes(field.figures.get(event.target).formation))
    yield 'shoots at a hidden unit';
}
