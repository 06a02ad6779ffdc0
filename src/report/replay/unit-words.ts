/** Units in words: one name, and one line for a move, however many figures they have. */
import { countEach, groupBy } from '../../base/maps.ts';
import { type Aspect, aspectOf, grownBy, type Outline, type Recorded } from '../../engine/recording.ts';
import { listOf, sentences } from '../text/phrases.ts';
import { agreeing, labelsOf, lengthsOf, namesOf, walkOf } from './phrases.ts';
import { strikesOf } from './scene.ts';
import {
  apart,
  type Body,
  type Figure,
  follow,
  hasFrontIn,
  outlineOf,
  type Place,
  type Places,
  type Step,
  type Story,
} from './story.ts';

/** Allows for places having been rounded, as a share of the table. */
const ROUNDING = 2e-4;

/** In degrees. Any move may turn a little, and that is not worth telling. */
const SHARP_TURN = 45;

const livingOf = ({ figures }: Body, places: Places): string[] => figures.filter((label) => !places.get(label)?.fate);

/** The fewest first, so that a leader comes before his followers. */
const unitsOf = ({ figures }: Story, labels: string[]): [unit: string, count: number][] =>
  [...countEach(labels.map((label) => (figures.get(label) as Figure).unit))].sort((a, b) => a[1] - b[1]);

/** As `A's captain and 8 troopers`, or `5 of A's 20 spearman`. Its numbers follow if its side has another like it. */
function nameOf(story: Story, body: Body, labels: string[], places: Places): string {
  const [all, named] = [new Map(unitsOf(story, body.figures)), unitsOf(story, labels)];
  const living = new Map(unitsOf(story, [...new Set([...labels, ...livingOf(body, places)])]));
  const hasTwin = story.bodies.some(
    (other) =>
      other !== body &&
      other.side === body.side &&
      named.every(([unit]) => other.figures.some((label) => story.figures.get(label)?.unit === unit)),
  );
  const owned = (words: string): string => `${body.side}'s ${words}${hasTwin ? ` (${labelsOf(body.figures)})` : ''}`;
  const [[unit, count], second] = named;
  if (!second && count < (living.get(unit) as number))
    return count === 1 ? namesOf(story, labels) : `${count} of ${owned(`${living.get(unit)} ${unit}`)}`;
  if (!second && count === 1 && all.get(unit) !== 1) return `the last of ${owned(unit)}`;
  return owned(listOf(named.map(([each, many]) => (all.get(each) === 1 ? each : `${many} ${each}`))));
}

/** Those who make a roll together. */
export function partyName(story: Story, labels: string[], places: Places): string {
  const bodyOf = (label: string): Body | undefined => story.figures.get(label)?.body;
  const names = groupBy(labels, (label) => bodyOf(label)?.figures[0] ?? '').map((own) => {
    const body = bodyOf(own[0]);
    return body ? nameOf(story, body, own, places) : namesOf(story, own);
  });
  return listOf(names);
}

/** A figure, or the whole of its unit. An `aspect` is named unless it is the front. */
export function targetName(story: Story, label: string, places: Places, aspect?: Aspect): string {
  const body = story.figures.get(label)?.body;
  const living = body ? livingOf(body, places) : [];
  const name = partyName(story, living.length > 0 ? living : [label], places);
  return aspect && aspect !== 'front' ? `the ${aspect} of ${name}` : name;
}

/** As `B3–5`, or as `B's unit` if they are all that is left of one. `lost` are those whom the roll has removed. */
export function labelsOrUnit(story: Story, labels: string[], places: Places, lost: string[]): string {
  const body = story.figures.get(labels[0])?.body;
  const left = body ? livingOf(body, places).filter((label) => labels.includes(label) || !lost.includes(label)) : [];
  const isWhole =
    left.length > 1 && left.length === new Set(labels).size && left.every((each) => labels.includes(each));
  return isWhole ? `${body?.side}'s unit` : labelsOf(labels);
}

type Move = Extract<Recorded, { foe: string }>;

function wordsOfMove(
  story: Story,
  move: Move,
  from: Outline,
  to: Outline,
  places: Places,
): [verb: string, rest: string] {
  const { battle, figures } = story;
  const foeBody = figures.get(move.foe)?.body;
  const foe = foeBody && outlineOf(foeBody, places);
  const slack = ROUNDING * Math.max(...battle.table);
  const length = lengthsOf(battle, apart(battle, from, to));
  if (move.kind === 'charge') {
    const aspect =
      foe && foeBody && hasFrontIn(foeBody, places)
        ? aspectOf(hasFrontIn(figures.get(move.figure)?.body as Body, places) ? grownBy(foe, to) : foe, to, slack)
        : undefined;
    return [
      'charges',
      `${move.reach === undefined ? length : lengthsOf(battle, move.reach)} into ${targetName(story, move.foe, places, aspect)}`,
    ];
  }
  const turn = Math.round(Math.abs(to.heading - from.heading));
  if (move.kind === 'face')
    return ['turns', sentences(turn > 0 && `${turn}°`, `to face ${targetName(story, move.foe, places)}`)];
  // On a grid, a turn may shift its centre by half a square.
  if (turn > 0 && apart(battle, from, to) <= slack + Number(battle.grid) / 2) return ['turns', `${turn}°`];
  const reach = Math.min(to.width, to.depth) / 2;
  const onObjective = battle.objectives.some((each) => apart(battle, to, each) <= each.radius + reach + slack);
  const verb = move.kind === 'run' ? 'runs' : walkOf(battle, from, to, foe ?? (places.get(move.foe) as Place));
  return [verb, sentences(length, onObjective && 'to an objective') + (turn >= SHARP_TURN ? `, turning ${turn}°` : '')];
}

/** A line, and the place in its step of the event that it tells of. */
export interface Told {
  at: number;
  line: string;
}

/** A line for each unit that moved. If `briefly`, those that did the same are counted instead. */
export function unitMoves(story: Story, step: Step, briefly: boolean): Told[] {
  const places = new Map(step.before);
  const moves = step.events.flatMap((event, index) => {
    const move = step.events[index - 1];
    const body = event.kind === 'form' && story.figures.get(event.first)?.body;
    const from = body && outlineOf(body, places);
    follow(places, event, story.figures);
    if (!from || !move || !('foe' in move)) return [];
    const living = livingOf(body, places);
    const change = step.events[index - 1 - living.length];
    const [verb, rest] =
      change?.kind === 'reform'
        ? ['reforms', change.into < 0 ? 'in the usual order' : `in ${story.battle.formations?.[change.into]}`]
        : wordsOfMove(story, move, from, outlineOf(body, places) as Outline, places);
    const line = `${partyName(story, living, places)} ${agreeing(verb, living.length)} ${rest}`;
    return { at: index, side: body.side, verb, line };
  });
  if (!briefly || moves.length === 1) return moves;
  return groupBy(moves, ({ side, verb }) => side + verb).map(({ 0: { at, side, verb }, length }) => ({
    at,
    line: `${length} of ${side}'s units ${agreeing(verb, length)}`,
  }));
}

/** A clause for each unit's volley or blows, whatever its weapons. There are none unless only units attack. */
export function unitAttacks(story: Story, step: Step): string[] {
  const strikes = strikesOf(story, step);
  if (!strikes.every(({ from }) => story.figures.get(from)?.body)) return [];
  return strikes.map(({ from, to, kind, aspect }) => {
    const living = livingOf(story.figures.get(from)?.body as Body, step.before);
    const verb = agreeing(kind === 'shot' ? 'shoots' : 'fights', living.length);
    return `${partyName(story, living, step.before)} ${verb} ${targetName(story, to, step.before, aspect)}`;
  });
}
