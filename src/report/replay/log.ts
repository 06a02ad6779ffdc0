/** A battle in words: a line for each roll, and a few for each side's moves. */

import { groupBy } from '../../base/maps.ts';
import type { Recorded } from '../../engine/recording.ts';
import { counted } from '../text/numbers.ts';
import { clauses, listOf, sentences } from '../text/phrases.ts';
import { comingsAndGoings, openingLines, standingInWords } from './mission-words.ts';
import {
  agreeing,
  changeOf,
  clause,
  countedClause,
  deedsOf,
  isAttack,
  labelsOf,
  lengthsOf,
  namesOf,
  oddsOf,
  walkOf,
} from './phrases.ts';
import { apart, follow, type Place, type Places, type Step, type Story, sideOf } from './story.ts';
import { labelsOrUnit, partyName, type Told, targetName, unitAttacks, unitMoves } from './unit-words.ts';

type Roll = Extract<Recorded, { kind: 'roll' }>;
type Line = [action: string, odds?: string, result?: string];

/** Allows for places having been rounded. */
const SLACK = 1.02;
const LONGEST_CAPTION = 160;

const figuresIn = (events: Recorded[], kind: Recorded['kind']): string[] =>
  events.flatMap((event) => (event.kind === kind && 'figure' in event ? event.figure : []));

/** Those of loose figures are summed up, and so come last. */
function moveLines(story: Story, step: Step, say = clause): Told[] {
  const { battle, figures } = story;
  const places = new Map(step.before);
  const widthOf = (label: string): number => figures.get(label)?.base?.width ?? battle.base;
  const told = step.events.flatMap((move) => {
    if (!('x' in move) || move.kind === 'form') return [];
    const from = places.get(move.figure) as Place;
    places.set(move.figure, move);
    if (!('foe' in move) || figures.get(move.figure)?.body) return [];
    const foe = places.get(move.foe) as Place;
    const [length, gap] = [apart(battle, from, move), apart(battle, move, foe)];
    const onObjective = battle.objectives.some(
      (objective) => apart(battle, move, objective) <= SLACK * (objective.radius + widthOf(move.figure) / 2),
    );
    const touch = (widthOf(move.figure) + widthOf(move.foe)) / 2 + battle.contact;
    // Among bodies, a charge that falls short is recorded as a walk.
    const arrives = story.bodies.length > 0 || gap <= SLACK * touch;
    const verb = move.kind === 'charge' ? 'charges' : move.kind === 'run' ? 'runs' : walkOf(battle, from, move, foe);
    // A charge ends as it comes within `contact`. Closing up from there is free.
    const closing = move.kind === 'charge' ? Math.max(0, touch - gap) : 0;
    const end = move.kind === 'charge' ? (arrives ? 'into' : 'towards') : onObjective ? 'to an objective' : '';
    return { ...move, length: move.reach ?? Math.max(0, length - closing), verb, end };
  });
  const lines = groupBy(told, ({ verb, end }) => verb + end).map((alike) => {
    const { kind, verb, end } = alike[0];
    const [movers, targets] = [alike.map(({ figure }) => figure), alike.map(({ foe }) => foe)];
    const foes = kind === 'charge' && (say === clause ? namesOf(story, targets) : 'the enemy');
    return sentences(say(story, movers, verb), lengthsOf(battle, ...alike.map(({ length }) => length)), end, foes);
  });
  const summed = lines.map((line) => ({ at: step.events.length, line }));
  return [...comingsAndGoings(story, step), ...unitMoves(story, step, say !== clause), ...summed];
}

/** `places` are those from just before the roll. */
function actionOf(story: Story, { figures, target, distance, roll }: Roll, places: Places): string {
  const { purpose, rule, weapon, aspect } = story.battle.rolls[roll];
  const isAtOne = purpose === 'aid' || purpose === 'area';
  const name = isAtOne ? namesOf(story, [target]) : targetName(story, target, places, aspect);
  const whom = target === figures[0] ? 'itself' : name;
  const does = (verb: string): string => `${partyName(story, figures, places)} ${agreeing(verb, figures.length)}`;
  const rules = new Set(
    story.battle.rolls.flatMap((each) => (each.purpose === purpose && each.weapon === weapon ? each.rule : [])),
  );
  const own = weapon === story.figures.get(figures[0])?.unit;
  const telling = (rules.size > 1 && rule !== purpose) || purpose === 'aid';
  const means = [...new Set([!own && weapon, telling && rule])].filter(Boolean);
  const using = means.length > 0 && `(${means.join(', ')})`;
  if (purpose === 'shoot') return sentences(does('shoots'), whom, 'at', lengthsOf(story.battle, distance), using);
  if (purpose === 'melee') return sentences(does('fights'), whom, using);
  if (purpose === 'aid') return sentences(does('helps'), whom, using);
  if (purpose === 'area') return `… and catches ${whom}`;
  if (purpose === 'charge-test') return `${does('tests')} to charge ${whom} (${rule})`;
  const strikes = deedsOf(story.battle.rolls[roll]).some(({ own, verb }) => !own && verb !== 'note');
  if (purpose === 'reaction' && strikes) return `${does('reacts')} to ${whom} (${rule})`;
  return `${does('tests')} ${purpose === 'crossing' ? 'to cross ' : ''}(${rule})`;
}

function resultOf(story: Story, event: Roll, harms: Recorded[], catches: boolean, places: Places): string {
  const { figures, target, roll, came } = event;
  const kind = story.battle.rolls[roll];
  const deeds = deedsOf(kind).filter(({ place }) => came.includes(place));
  const gone = [...figuresIn(harms, 'dead'), ...figuresIn(harms, 'fled')];
  const stays = (label: string): boolean => !gone.includes(label);
  const told = (labels: string[], words: string): string[] =>
    groupBy(labels, sideOf).map((alike) => `${labelsOrUnit(story, alike, places, gone)} ${words}`);
  const wounds = harms.flatMap((harm) => {
    if (harm.kind !== 'wound' || harm.left === 0) return [];
    const change = harm.amount < 0 ? 'healed' : `takes ${counted(harm.amount, 'wound')}`;
    return `${harm.figure} ${change} (${harm.left} left)`;
  });
  const statuses = deeds.flatMap((deed) => {
    const bearers = (deed.own ? figures : [target]).filter(stays);
    const change = changeOf(deed);
    return change === undefined ? [] : told(bearers, change);
  });
  const wasted = harms.length === 0 && deeds.some(({ verb }) => verb === 'kill' || verb === 'wound');
  const results = [
    ...groupBy(figuresIn(harms, 'dead'), sideOf).map((alike) => `${labelsOf(alike)} killed`),
    ...wounds,
    ...told(figuresIn(harms, 'push').filter(stays), 'pushed back'),
    ...told(figuresIn(harms, 'fled'), 'routed'),
    ...(wasted ? ['hits one already slain'] : []),
    ...(deeds.some(({ verb }) => verb === 'area') ? [catches ? 'area hit' : 'area hit, but nobody is caught'] : []),
    ...statuses,
  ];
  const notes = deeds.flatMap(({ verb, name }) => (verb === 'note' ? name : []));
  const harmless = notes.length > 0 ? `no harm (${notes.join(', ')})` : came.length > 0 ? 'no harm' : 'no effect';
  const idle = kind.purpose === 'test' || kind.purpose === 'reaction' ? 'no effect' : 'failed';
  return isAttack(kind) ? clauses(...results) || harmless : clauses(...notes, ...results) || idle;
}

const isHarm = ({ kind }: Recorded): boolean => ['push', 'form', 'wound', 'dead', 'fled'].includes(kind);

function linesOf(story: Story, step: Step): Line[] {
  const [{ events }, { rolls }] = [step, story.battle];
  const places = new Map(step.before);
  const rolled = events.flatMap((event, index): { at: number; line: Line }[] => {
    follow(places, event, story.figures);
    if (event.kind !== 'roll') return [];
    let end = index + 1;
    while (end < events.length && isHarm(events[end])) end++;
    const falling = figuresIn(events.slice(0, index), 'dead').includes(event.figures[0]);
    const simultaneous = falling && ['shoot', 'melee'].includes(rolls[event.roll].purpose);
    const next = events[end];
    const catches = next?.kind === 'roll' && rolls[next.roll].purpose === 'area';
    const action = actionOf(story, event, places) + (simultaneous ? ', while falling' : '');
    const result = resultOf(story, event, events.slice(index + 1, end), catches, places);
    return [{ at: index, line: [action, oddsOf(rolls[event.roll]), result] }];
  });
  const [why, fate] = step.round === 0 ? ['finds no room to deploy', 'lost'] : ['flees, as the group breaks', 'routed'];
  const leavers = groupBy(
    figuresIn(events, 'leaves').filter((label) => !step.after.get(label)?.carrier),
    sideOf,
  );
  const leaving = leavers.map((labels): Line => [clause(story, labels, why), '', `${labelsOf(labels)} ${fate}`]);
  const moved = moveLines(story, step).map(({ at, line }) => ({ at, line: [line] as Line }));
  return [...[...rolled, ...moved].sort((a, b) => a.at - b.at).map(({ line }) => line), ...leaving];
}

/** Rows of a round, an action, its odds and its result. */
export function logOf(story: Story): string[][] {
  const { battle, steps } = story;
  return [{ first: undefined }, ...battle.rounds].flatMap(({ first }, round) => {
    const lines = steps.filter((step) => step.round === round).flatMap((step) => linesOf(story, step));
    const changed = first !== undefined && first !== battle.rounds[round - 2]?.first;
    const all: Line[] = [...(changed ? [[`${first} goes first`] as Line] : []), ...lines];
    if (round > 0 && lines.length === 0) all.push(['Nothing happens']);
    if (round === 0) all.unshift(...openingLines(battle).map((line): Line => [line]));
    const standing = round > 0 && standingInWords(battle.rounds[round - 1]);
    if (standing) all.push([standing]);
    return all.map(([action, odds = '', result = ''], index) => [index ? '' : String(round), action, odds, result]);
  });
}

const COUNTS = { shoot: ['shot'], melee: ['attack in melee', 'attacks in melee'], aid: ['try at aid', 'tries at aid'] };

/** A step in a sentence. If that would be too long, figures are counted and not named. */
export function captionOf(story: Story, step: Step, say = clause): string {
  const { events, round } = step;
  if (step.doing === 'deploy') {
    const absent = comingsAndGoings(story, step).map(({ line }) => line);
    const parts = ['The sides deploy', ...openingLines(story.battle), clauses(...absent)];
    return sentences(...parts.map((part) => part && `${part}.`));
  }
  const rolls = events.filter((event) => event.kind === 'roll');
  const volleys = say === clause ? unitAttacks(story, step) : [];
  const counts = groupBy(rolls, ({ figures }) => sideOf(figures[0])).flatMap((own) => {
    const made = Object.entries(COUNTS).flatMap(([purpose, [one, many]]) => {
      const count = own.filter(({ roll }) => story.battle.rolls[roll].purpose === purpose).length;
      return count > 0 ? counted(count, one, many) : [];
    });
    return made.length > 0 ? `${sideOf(own[0].figures[0])} makes ${listOf(made)}` : [];
  });
  const attacks = volleys.length > 0 ? volleys : counts;
  const moves = moveLines(story, step, say).map(({ line }) => line);
  const doings =
    rolls.length === 1 && moves.length === 0 ? [actionOf(story, rolls[0], step.before)] : [...attacks, ...moves];
  const hurt = events.flatMap((event) => (event.kind === 'wound' && event.amount > 0 ? event.figure : []));
  const losses: [string[], string][] = [
    [figuresIn(events, 'dead'), 'is killed'],
    [hurt.filter((label) => !step.after.get(label)?.fate), 'is wounded'],
    [figuresIn(events, 'push').filter((label) => !step.after.get(label)?.fate), 'is pushed back'],
    [[...figuresIn(events, 'fled'), ...figuresIn(events, 'leaves')], 'flees'],
  ];
  const results = losses.flatMap(([labels, verb]) => (labels.length > 0 ? say(story, labels, verb) : []));
  const done = doings.join('; ') || `${counted(rolls.length, 'test is', 'tests are')} taken`;
  const came =
    results.length > 0 ? `; ${results.join('; ')}` : ['move', 'arrive'].includes(step.doing) ? '' : ', with no losses';
  const caption = `${round > 0 ? `Round ${round}` : 'Before the battle'}: ${done}${came}.`;
  return caption.length > LONGEST_CAPTION && say === clause ? captionOf(story, step, countedClause) : caption;
}
