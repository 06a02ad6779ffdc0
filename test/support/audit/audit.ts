/** Checks a battle's event log against its ruleset and scenario. */
import { weaponsFor } from '../../../src/ruleset/play/attacks.ts';
import { Field, holds } from './field.ts';
import { auditRanks, auditStand, FormedField } from './formations.ts';
import { auditHiding } from './hiding.ts';
import { auditManoeuvre } from './manoeuvres.ts';
import {
  auditAbsence,
  auditActivation,
  auditConditions,
  auditLeaving,
  auditOpening,
  auditWatch,
  auditZones,
  hasLostItsSeats,
} from './missions.ts';
import { longestMove } from './moves.ts';
import { auditScores } from './scores.ts';
import { auditVolley, faultOfShot } from './volleys.ts';

const ATTACKS = ['shoot', 'melee', 'aid'];

function* auditPlace(field, figure) {
  const { table, grid } = field.scenario;
  const { x, y } = figure;
  const edge = field.radiusOf(figure) - field.slack;
  if (!(x >= edge && y >= edge && x <= table[0] - edge && y <= table[1] - edge)) yield 'is off the table';
  if (grid && (x % 1 !== 0.5 || y % 1 !== 0.5)) yield 'is not in a square';
  const roomFor = (other) => (grid ? 1 : field.radiusOf(figure) + field.radiusOf(other)) - field.slack;
  const under = field.living().find((other) => other !== figure && field.length(figure, other) < roomFor(other));
  if (under) yield `overlaps the base of ${under.id}`;
  const { confinedTo } = figure.profile;
  const inside = field.pieces.filter((piece) => holds(piece, figure, -field.slack)).map(({ ground }) => ground);
  const houses = (other) =>
    field.pieces.some((piece) => piece.ground.key === confinedTo && holds(piece, other, -field.slack));
  // A figure may be left outside only by others that have taken the room.
  if (confinedTo && !field.living().some(houses)) yield `is outside its ${confinedTo}`;
  const barring = inside.find(({ key, noStopping, impassable }) => (noStopping || impassable) && key !== confinedTo);
  if (barring) yield `has stopped in ${barring.name}`;
}

function* auditMove(field, figure, move, crossing) {
  // A fall from an obstacle may bar the figure, though only after it has got as far as the obstacle.
  if (field.isBarred(figure, 'move') && !crossing) yield 'moves while barred';
  if (
    figure.moves.length >=
    (field.round === 0 ? 1 : field.ruleset.turn.phases.filter(({ kind }) => kind === 'move').length)
  )
    yield 'moves too often';
  // A formation's move is checked whole, when its footprint comes.
  if (figure.formation) return;
  if (field.isEngaged(figure)) yield 'moves while engaged';
  const [length, longest] = [field.length(figure, move), longestMove(field, figure, move)];
  if (length > longest) yield `moves too far: ${length}, of at most ${longest}`;
  if (move.gait !== 'charge' && field.isEngaged({ ...figure, x: move.x, y: move.y }))
    yield 'comes into contact without charging';
}

function faultOfReach(field, figure, target, weapon, purpose, phase) {
  if (purpose !== 'melee') return faultOfShot(field, figure, target, weapon);
  const reach = Math.max(field.scenario.contact, phase.reach ?? 0);
  return field.gap(figure, target) > reach + field.slack ? 'fights out of contact' : undefined;
}

/** A party's roll is logged for the first in each line, who need not be the two that are nearest to each other. */
function* auditAttack(field, figure, roll) {
  const { ruleset } = field;
  const { purpose, rule, weapon, fellows } = roll;
  const target = field.figures.get(roll.target);
  const party = [figure, ...fellows.map((id) => field.figures.get(id))];
  if (party.some((each) => field.isBarred(each, purpose))) yield `uses ${purpose} while barred`;
  if (purpose === 'shoot' && field.isEngaged(figure)) yield 'shoots while engaged';
  if (party.some(({ moves }) => moves.some(({ gait }) => gait === 'run'))) yield 'attacks after running';
  if (target.fate) yield 'attacks a figure that is gone';
  if ((purpose === 'aid') !== (target.side === figure.side)) yield `uses ${purpose} on the wrong side`;
  if (figure.formation) return yield* auditVolley(field, roll);
  const faults = ruleset.turn.phases.flatMap((phase) =>
    (phase[purpose] ?? [])
      .filter((use) => use.rule === rule)
      .flatMap((use) => {
        const own = weaponsFor(ruleset, figure.profile, use);
        const held = phase.by === 'figure' ? own.filter(({ hand }) => hand === weapon.hand) : own;
        const targets = phase.at === 'figure' && !use.spills ? [target] : [target, ...field.living(target.side)];
        return (purpose === 'melee' ? [weapon] : held).flatMap((each) =>
          targets.map((other) => faultOfReach(field, figure, other, each, purpose, phase)),
        );
      }),
  );
  if (!faults.includes(undefined)) yield faults[0] ?? 'attacks with a weapon or a rule that it lacks';
}

function* auditEnd(field, { verdict, round, scores }) {
  const { atLimit, roles } = field.scenario;
  const { rounds } = field.conditions;
  const [a, b] = [0, 1].map((side) => {
    const size = [...field.figures.values()].filter((figure) => figure.side === side).length;
    return size - field.living(side).length >= (roles?.[side].breakSide ?? field.ruleset.turn.breakSide) * size - 1e-9;
  });
  // A rule's value has only 32 bits.
  const isLevel = Math.abs(scores[0] - scores[1]) <= 2e-7 * Math.max(...scores.map(Math.abs));
  const lead = atLimit === 'score' && !isLevel ? Math.sign(scores[0] - scores[1]) : 0;
  const due = a && b ? 'bothDead' : a ? 'b' : b ? 'a' : ['b', 'undecided', 'a'][lead + 1];
  if (verdict !== due) yield `gives the verdict ${verdict}, not ${due}`;
  if (round > rounds || (!a && !b && round < rounds)) yield `ends in round ${round} of ${rounds}`;
}

function* auditEvent(field, event, previous) {
  if (event.kind === 'form' || event.kind === 'away') return;
  if (event.kind === 'conditions' || event.kind === 'option') yield* auditConditions(field, event);
  if (['move', 'round'].includes(event.kind) && !field.hasOpened) yield* auditZones(field);
  field.hasOpened ||= ['move', 'round'].includes(event.kind);
  if (event.kind === 'round' && event.round === 1) yield* auditOpening(field, event);
  if (event.kind === 'standing' || event.kind === 'end') yield* auditScores(field, event);
  const figure = field.figures.get(event.figure);
  // A template still falls, and a simultaneous blow still lands, when whoever rolled for it has just died.
  const lingers = event.kind === 'note' || event.purpose === 'area';
  if (figure?.fate && !lingers) yield `acts though it is ${figure.fate}`;
  else if (event.kind === 'move') {
    const crossing = previous.figure === event.figure && ['track', 'note', 'roll'].includes(previous.kind);
    yield* auditMove(field, figure, event, crossing && field.pieces.some(({ ground }) => ground.crossing));
  } else if (event.kind === 'roll' && ATTACKS.includes(event.purpose)) yield* auditAttack(field, figure, event);
  else if (event.purpose === 'reaction') yield* auditWatch(field, figure, event);
  else if (event.kind === 'push' && !figure.formation && field.length(figure, event) > event.allowance + field.slack)
    yield 'is pushed too far';
  else if (event.kind === 'wound') {
    const left = Math.max(0, Math.min(figure.profile.wounds, figure.wounds - event.amount));
    if (event.left !== left) yield `has ${event.left} wounds left, not ${left}`;
  } else if (event.kind === 'end') yield* auditEnd(field, event);
}

function followFigures(field, events, report) {
  for (const [index, event] of events.entries()) {
    report(index, event.figure, auditEvent(field, event, events[index - 1]));
    field.apply(event);
    if (
      event.kind === 'deploy' &&
      (field.ruleset.turn.coherency || event.profile.base?.round === false || event.profile.files)
    )
      report(index, event.figure, ['is in no formation']);
    if (event.kind === 'move' || event.kind === 'push')
      report(index, event.figure, auditPlace(field, field.figures.get(event.figure)));
    if (event.kind === 'round' && event.round === 1)
      for (const figure of field.living()) report(index, figure.id, auditPlace(field, figure));
  }
}

function followFormations(field, events, report) {
  for (const [index, event] of events.entries()) {
    const say = (faults, id = event.figure) => report(index, id, faults);
    const formation = ['form', 'away'].includes(event.kind) ? field.formations.get(event.figure) : undefined;
    const before = formation?.isAway ? undefined : formation?.shape;
    if (formation) say((event.kind === 'form' ? auditManoeuvre : auditLeaving)(field, formation, event));
    say(auditAbsence(field, event));
    say(auditHiding(field, event));
    say(auditEvent(field, event, events[index - 1]));
    if (field.hasBodies && field.ruleset.turn.order === 'groups') say(auditActivation(field, event));
    field.apply(event);
    if (formation && !formation.isAway) say(auditStand(field, formation, before));
    if (!['round', 'turn', 'end'].includes(event.kind)) continue;
    for (const each of field.formations.values())
      if (field.membersOf(each).length > 0 && hasLostItsSeats(field, each))
        say(['rides in a wreck'], each.shape.figure);
    for (const each of field.standing().filter(({ isChanged }) => isChanged)) {
      if (event.kind === 'round' && event.round === 1) say(auditStand(field, each), each.shape.figure);
      say(auditRanks(field, each), each.shape.figure);
      each.isChanged = false;
    }
  }
}

/** Every breach of the rules in one battle, in words. A sound battle gives an empty list. */
export function audit(ruleset, scenario, events) {
  const isFormed = events.some(({ kind }) => kind === 'form');
  const field = new (isFormed ? FormedField : Field)(ruleset, scenario);
  const breaches = [];
  (isFormed ? followFormations : followFigures)(field, events, (index, id, faults) => {
    const who = id === undefined ? 'the battle' : `figure ${id}`;
    for (const fault of faults) breaches.push(`Round ${field.round}, event ${index}: ${who} ${fault}`);
  });
  if (events.at(-1)?.kind !== 'end') breaches.push('The log has no end');
  return breaches;
}
