/** Checks how a mission opens, who acts when, and how formations leave the table and come onto it. */
import { longestMove } from './moves.ts';
import { boundsOf } from './shapes.ts';

/** A leader comes and rides as those whom he has joined do. */
function followersOf({ figures }) {
  const followers = figures.filter(({ profile }) => !profile.tags.has('leader'));
  return (followers.length > 0 ? followers : figures).map(({ profile }) => profile);
}

const arrivalOf = (formation) => followersOf(formation).find(({ arrives }) => arrives)?.arrives;

/** Where figures move one by one, the log doesn't say whom a leader has joined: he may come on as any reserve of his side. */
function arrivalsOf(field, formation) {
  const isLoneLeader = !field.hasBodies && formation.figures.every(({ profile }) => profile.tags.has('leader'));
  const others = isLoneLeader ? [...field.formations.values()].filter(({ side }) => side === formation.side) : [];
  return [formation, ...others].map(arrivalOf);
}

function freeSeatsOf(field, carrier) {
  const seats = field.membersOf(carrier).reduce((sum, { profile }) => sum + (profile.transports?.figures ?? 0), 0);
  const riders = [...field.formations.values()].filter((each) => each.carrier === carrier);
  return seats - riders.flatMap((each) => field.membersOf(each)).length;
}

export const hasLostItsSeats = (field, { carrier }) => carrier !== undefined && freeSeatsOf(field, carrier) < 0;

/** What was rolled for the whole battle must be something that could be. */
export function* auditConditions({ scenario }, event) {
  const { rolls } = scenario;
  const could = (chances, value) => chances.some((each) => each.value === value);
  if (event.kind === 'option' && !could(rolls.options.get(event.name), event.value))
    yield `can't roll that ${event.name}`;
  for (const key of event.kind === 'conditions' ? ['gap', 'rounds'] : [])
    if (!could(rolls[key] ?? [{ value: scenario[key] }], event[key])) yield `can't roll that ${key}`;
}

function zoneOf(field, side, isSouth) {
  const { roles, table, grid } = field.scenario;
  const band = (table[1] - field.conditions.gap) / 2 + Number(grid);
  const [bottom, top] = isSouth ? [0, band] : [table[1] - band, table[1]];
  return roles?.[side].zone ?? { left: 0, right: table[0], bottom, top };
}

/** When all have deployed, and before any scouts move. */
export function* auditZones(field) {
  const { roles, deploy, rolls, table } = field.scenario;
  const figures = field.living().filter(({ formation }) => !formation?.isAway);
  const early = figures.find(({ formation }) => formation && arrivalOf(formation));
  if (early) yield `starts with ${early.id}, a reserve, on the table`;
  if (!(roles || deploy.by || rolls.gap) || figures.some(({ profile }) => profile.confinedTo || profile.hides?.in))
    return;
  const isFirstSouth = roles !== undefined || figures[0].y < table[1] / 2 === (figures[0].side === 0);
  const stray = figures.find((figure) => {
    const [zone, bounds] = [
      zoneOf(field, figure.side, isFirstSouth === (figure.side === 0)),
      boundsOf(field.baseOf(figure)),
    ];
    return (
      Math.max(zone.left - bounds.left, zone.bottom - bounds.bottom, bounds.right - zone.right, bounds.top - zone.top) >
      field.slack
    );
  });
  if (stray) yield `deploys ${stray.id} outside its zone`;
}

/** As the first round starts. Only bodies tell where one group ends and the next begins. */
export function* auditOpening(field, { first }) {
  const { placed = [], hasBodies, scenario, ruleset } = field;
  if (scenario.roles?.[1 - first].first) yield 'lets the wrong role go first';
  if (!hasBodies || ruleset.turn.bag) return;
  const turnOf = ({ side, figures }) => `${side} ${figures.length}`;
  const isLast = ({ side, figures }) =>
    figures.some(
      ({ profile: { deploysLast: when } }) => when === true || (when && when === scenario.roles?.[side].key),
    );
  const due = [false, true].flatMap((last) => {
    const queues = [1 - first, first].map((side) =>
      field.pickedUp.filter((each) => each.side === side && isLast(each) === last),
    );
    for (const queue of queues) queue.sort((a, b) => b.figures.length - a.figures.length);
    const alternately = field.pickedUp.flatMap((_, place) => queues.flatMap((queue) => queue[place] ?? []));
    return (scenario.deploy.by === 'side' ? queues.flat() : alternately).map(turnOf);
  });
  // One that finds no room loses its turn.
  let next = 0;
  for (const formation of placed) next = due.indexOf(turnOf(formation), next) + 1 || Number.POSITIVE_INFINITY;
  if (next > due.length) yield 'deploys its groups out of turn';
}

/** When groups take turns, each body has one a round, and moves in no other. Without a bag, the sides alternate. */
export function* auditActivation(field, event) {
  const { activated } = field;
  const waiting = [...field.formations.values()].filter(
    (each) => !activated.includes(each) && field.membersOf(each).length > 0,
  );
  if (event.kind === 'round' && field.round > 0 && waiting.length > 0) yield 'leaves a group without its turn';
  if (event.kind === 'round') activated.length = 0;
  if (event.kind === 'move' && field.round > 0 && field.figures.get(event.figure).formation !== activated.at(-1))
    yield 'moves out of turn';
  if (event.kind !== 'turn') return;
  if (activated.includes(field.formations.get(event.group))) yield 'gives a group two turns in a round';
  const isAgain = activated.at(-1)?.side === event.side && waiting.some(({ side }) => side !== event.side);
  if (isAgain && !field.ruleset.turn.bag) yield 'lets a side play two groups in a row';
  activated.push(field.formations.get(event.group));
}

export function* auditLeaving(field, riders, event) {
  const carrier = field.formations.get(event.carrier);
  if (!carrier) {
    if (field.round > 0 || !(arrivalsOf(field, riders).some(Boolean) || field.scenario.deploy.by))
      yield 'leaves the table for no reason';
    return;
  }
  const members = field.membersOf(riders);
  const { of } = carrier.figures.find(({ profile }) => profile.transports)?.profile.transports ?? {};
  if (carrier.side !== riders.side || members.length > freeSeatsOf(field, carrier)) yield 'gets in without a seat';
  if (!followersOf(riders).every(({ tags, base, files }) => (of ? tags.has(of) : !base && !files)))
    yield 'gets into a transport that is not for it';
  if (field.round === 0) return;
  const [figure] = members;
  const step = longestMove(field, figure, { ...carrier.shape, gait: 'walk', foe: field.living(1 - riders.side)[0].id });
  if (carrier.isAway || field.space(riders.shape, carrier.shape) > step) yield 'gets in from too far off';
  if (
    field.isEngaged(figure) ||
    field.isBarred(figure, 'move') ||
    riders.restsIn === field.round ||
    figure.moves.length > 0
  )
    yield "gets in when it can't move";
}

function* auditAlighting(field, riders, to) {
  const { carrier } = riders;
  const isWrecked = hasLostItsSeats(field, riders);
  if (carrier.isAway || field.space(to, carrier.shape) > field.scenario.contact + field.slack)
    yield 'gets out far from its transport';
  if (!isWrecked && riders.restsIn === field.round) yield 'gets out in the round that it got in';
  if (isWrecked || carrier.movedIn === field.round) riders.restsIn = field.round;
}

function* auditReserve(field, formation, to, { fromRound = 1, at = 'edge', clear = 0 } = {}) {
  const { left, right, bottom, top } = boundsOf(to);
  const [width, depth] = field.scenario.table;
  const edges = [
    [-1, 0, left],
    [1, 0, width - right],
    [0, -1, bottom],
    [0, 1, depth - top],
  ];
  const [aheadX, aheadY] = formation.deployed.ahead;
  const touched = edges
    .filter((edge) => edge[2] <= field.edge + 2 * field.slack)
    .map(([x, y]) => x * aheadX + y * aheadY);
  if (field.round < fromRound) yield 'arrives too early';
  if (field.turn.side !== formation.side) yield "arrives in the enemy's turn";
  if (at !== 'anywhere' && !touched.includes(at === 'edge' ? -1 : 0)) yield `arrives away from its ${at}`;
  if (field.standing(1 - formation.side).some(({ shape }) => field.isWithin(to, shape, clear - field.slack)))
    yield 'arrives too near an enemy';
}

export function* auditArrival(field, formation, to) {
  if (!formation.isAway) yield 'arrives, though it is on the table';
  else if (formation.carrier) yield* auditAlighting(field, formation, to);
  else if (field.round > 0) {
    const ways = arrivalsOf(field, formation).map((arrival) => [...auditReserve(field, formation, to, arrival)]);
    if (ways.every((faults) => faults.length > 0)) yield* ways[0];
  }
  if (field.hasMelee && field.touching(formation, to, false).length > 0) yield 'arrives in contact';
}

/** Nothing is done to those off the table, unless they are lost with their transport, their group or their side. */
export function* auditAbsence(field, event) {
  const [formation, target] = [event.figure, event.target].map((id) => field.figures.get(id)?.formation);
  const isAttack = event.kind === 'roll' && ['shoot', 'melee', 'aid', 'area'].includes(event.purpose);
  if (event.kind === 'roll' && !isAttack) field.tested = [event.figure, ...event.fellows];
  if (isAttack && target.isAway) yield 'attacks one that is off the table';
  if (!formation?.isAway) return;
  if (isAttack || event.kind === 'move' || event.kind === 'shift') yield 'acts while it is off the table';
  const fleesWithAll =
    event.fate === 'fled' && (event.by === event.figure ? !field.hasBodies : field.tested?.includes(event.figure));
  const isLost = event.kind === 'remove' && (hasLostItsSeats(field, formation) || fleesWithAll);
  if (['wound', 'push', 'remove'].includes(event.kind) && !isLost) yield 'is harmed while it is off the table';
}

/** For a roll that only a move sets off. */
export function* auditWatch(field, figure, { rule }) {
  const reactions = field.ruleset.turn.reactions.filter((each) => each.rule === rule);
  if (!reactions.every(({ after }) => after === 'move')) return;
  const movers =
    field.living(1 - figure.side).length > 0 ? field.movers.filter(({ side }) => side !== figure.side) : undefined;
  const isOwn = reactions.every(({ by }) => by === 'figure' || (by === 'group' && field.hasBodies));
  if (movers && !movers.some(({ watchers }) => !isOwn || watchers.includes(figure)))
    yield 'reacts to no move that it saw';
}
