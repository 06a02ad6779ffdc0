/** Checks how a formation got from one footprint to the next. It is called before the field takes the new one. */
import { filesOf } from '../../../src/ruleset/forces/formations.ts';
import { auditArrival } from './missions.ts';
import { longestMove } from './moves.ts';
import {
  angleBetween,
  aspectsAt,
  bearingOf,
  boundsOf,
  facesMet,
  headingOf,
  isInArc,
  overhangOf,
  pathBetween,
  spaceBetween,
} from './shapes.ts';

/** In degrees. */
const SLIGHT_TURN = 0.2;

const movePhasesOf = ({ ruleset }) => ruleset.turn.phases.filter(({ kind }) => kind === 'move');

/** Scouts turn freely. */
const pivotOf = (field) => (field.round === 0 ? 360 : Math.max(...movePhasesOf(field).map(({ pivot = 360 }) => pivot)));

const turnBetween = (from, to) => angleBetween(headingOf(from), headingOf(to));

/** A formation goes at the pace of its slowest, over the ground that its centre crosses. */
function paceOf(field, formation, move, to) {
  const kinds = new Map(
    field.membersOf(formation).map((figure) => [`${figure.profile.name} ${figure.wounds}`, figure]),
  );
  const { x, y } = formation.shape;
  return Math.min(
    ...[...kinds.values()].map((figure) =>
      longestMove(field, { ...figure, x, y, moved: move.hadMoved }, { ...move, x: to.x, y: to.y }),
    ),
  );
}

/** It may brush the rim of a round base. */
function* auditPath(field, formation, to, but = undefined) {
  const path = pathBetween(formation.shape, to);
  const crossed = field
    .standing(1 - formation.side)
    .find(
      (enemy) =>
        enemy !== but && spaceBetween(path, enemy.shape) < (field.edge - enemy.shape.rounding) / 2 - field.slack,
    );
  if (crossed) yield `passes through the enemy ${crossed.shape.figure}`;
}

/** Whether nothing could have made it stop short or go beside. */
function isInTheOpen(field, formation, to) {
  const reach =
    field.length(formation.shape, to) + 4 * (to.halfWidth + to.halfDepth + to.rounding + field.scenario.contact);
  const isNear = (other) => other !== formation && field.isWithin(to, other.shape, reach);
  return field.pieces.length === 0 && !field.standing().some(isNear);
}

function* auditTurns(field, formation, to) {
  const { shape: from } = formation;
  const { grid, table } = field.scenario;
  const pivot = pivotOf(field) + SLIGHT_TURN;
  if (turnBetween(from, to) > pivot) yield `turns too far: ${turnBetween(from, to)} degrees`;
  const { left, right, bottom, top } = boundsOf(to);
  // A turn may nudge it on to whole squares, or away from the table's edge.
  const atEdge = Math.min(left, bottom, table[0] - right, table[1] - top) <= field.edge + field.slack;
  if (atEdge || field.length(from, to) <= field.edge + 20 * field.slack) return;
  const way = bearingOf(from, to);
  const [first, second] = [from, to].map((shape) => angleBetween(headingOf(shape), way));
  const doubt =
    (grid ? 45 : 0) + (Math.asin(Math.min(1, (2 * field.edge + field.slack) / field.length(from, to))) * 180) / Math.PI;
  if (first > pivot + doubt) yield `goes ${first} degrees off the way that it faced`;
  else if (first + second > pivot + 2 * doubt && isInTheOpen(field, formation, to))
    yield `turns too far: ${first} degrees and then ${second}`;
}

function* auditLanding(field, formation, to, foe) {
  if (!field.touching(formation, to, true).includes(foe)) yield 'ends out of contact with its foe';
  if (to.hasFront && !isInArc(to, foe.shape, 90, field.slack)) yield 'does not face its foe';
  if (!foe.shape.hasFront) return;
  const isByFace =
    field.ruleset.turn.overlap !== undefined || field.touching(formation, formation.shape, false).includes(foe);
  const find = isByFace ? facesMet : aspectsAt;
  const [started, ended] = [find(foe.shape, formation.shape, field.slack), facesMet(foe.shape, to, field.slack)];
  if (!ended.some((aspect) => started.includes(aspect))) yield `starts to the ${started[0]}, and hits the ${ended[0]}`;
  if (to.hasFront && (turnBetween(to, foe.shape) + SLIGHT_TURN) % 90 > 2 * SLIGHT_TURN) yield 'does not line up';
}

function* auditCharge(field, formation, to, move, foe) {
  const { shape: from } = formation;
  const [length, longest] = [field.space(from, foe.shape) - field.scenario.contact, paceOf(field, formation, move, to)];
  if (length > longest) yield `charges too far: ${length}, of at most ${longest}`;
  if (from.hasFront && !isInArc(from, foe.shape, 2 * pivotOf(field), field.slack)) yield 'charges beyond its pivot';
  yield* auditLanding(field, formation, to, foe);
  yield* auditPath(field, formation, to, foe);
}

function* auditMove(field, formation, to, move) {
  const { shape: from, figures } = formation;
  const foe = field.figures.get(move.foe).formation;
  const endsInContact = field.touching(formation, to, true).includes(foe) && move.gait === 'walk';
  const foes = field.hasMelee ? field.touching(formation, from, endsInContact && from.hasFront) : [];
  if (field.round === 0 && (move.gait !== 'walk' || figures.some(({ profile }) => !profile.scouts)))
    yield 'moves before the battle, and not as a scout may';
  if (field.round > 0 && formation.restsIn === field.round) yield 'moves after its ride';
  if (figures.some(({ profile }) => profile.confinedTo)) yield 'moves while confined';
  if (!from.hasFront && turnBetween(from, to) > SLIGHT_TURN) yield 'turns, though it has no front';
  if (foes.length > 0) {
    const isFlanked =
      from.hasFront &&
      !field.touching(formation, from, false).some(({ shape }) => isInArc(from, shape, 90, -field.slack));
    if (isFlanked && move.gait === 'walk') yield* auditLanding(field, formation, to, foe);
    else yield 'moves while engaged';
  } else if (move.gait === 'charge') yield* auditCharge(field, formation, to, move, foe);
  else {
    const nudge = turnBetween(from, to) > SLIGHT_TURN ? field.edge : 0;
    const [length, longest] = [field.length(from, to), paceOf(field, formation, move, to) + nudge + field.slack];
    if (length > longest) yield `moves too far: ${length}, of at most ${longest}`;
    if (field.hasMelee && field.touching(formation, to, false).length > 0) yield 'comes into contact without charging';
    if (from.hasFront) yield* auditTurns(field, formation, to);
    yield* auditPath(field, formation, to);
  }
}

function* auditReform(field, formation, to) {
  const { shape: from, figures, reformsTo } = formation;
  const members = field.membersOf(formation);
  const { reform = [] } = field.ruleset.turn;
  if (reform.length === 0 || field.round === 0) yield 'changes formation when it may not';
  if (field.length(from, to) > 2 * field.edge + field.slack) yield 'moves as it changes formation';
  if (field.hasMelee && [from, to].some((shape) => field.touching(formation, shape, false).length > 0))
    yield 'changes formation in contact';
  const whole = figures.map((figure) => ({ profile: (figure.fate ? members.at(-1) : figure).profile, count: 1 }));
  const isUniform = members.every(({ profile }) => profile.files === members[0].profile.files);
  if (
    isUniform &&
    figures.every(({ profile }) => profile.unit === members[0].profile.unit) &&
    filesOf(field.ruleset, whole) !== reformsTo
  )
    yield 'takes the wrong width';
}

function* auditPush(field, formation, to, { allowance }) {
  if (field.length(formation.shape, to) > allowance + field.slack) yield 'is pushed too far';
  if (turnBetween(formation.shape, to) > SLIGHT_TURN) yield 'is turned by a push';
  yield* auditPath(field, formation, to);
}

/** It either closes up, or follows a foe that has. */
function* auditShift(field, formation, to) {
  const { shape: from, follows } = formation;
  formation.follows = undefined;
  if (turnBetween(from, to) > SLIGHT_TURN) yield 'turns as it closes up';
  if (overhangOf(to, from) <= field.slack) {
    for (const foe of field.touching(formation, from, true)) foe.follows = formation;
    return;
  }
  const followsUp =
    field.touching(formation, from, false).length === 0 && field.touching(formation, to, true).includes(follows);
  if (!followsUp) yield 'leaves its ground as it closes up';
}

export function* auditManoeuvre(field, formation, to) {
  const { placings } = field;
  const [first] = placings;
  const isInStep = ({ id }) =>
    placings.some(({ figure, kind, gait }) => figure === id && kind === first.kind && gait === first.gait);
  const members = field.membersOf(formation);
  if (placings.length !== members.length || !members.every(isInStep)) yield 'does not move as one';
  else if (formation.reformsTo !== undefined) yield* auditReform(field, formation, to);
  else if (first.kind === 'move') yield* auditMove(field, formation, to, first);
  else if (first.kind === 'push') yield* auditPush(field, formation, to, first);
  else if (first.kind === 'arrive') yield* auditArrival(field, formation, to);
  else yield* auditShift(field, formation, to);
}
