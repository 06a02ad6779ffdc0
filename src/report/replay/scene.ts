/** What the moving map and the stills share: the part of the table to show, the key, and the moments worth a picture. */

import { countEach, groupBy } from '../../base/maps.ts';
import type { Area, Aspect, Outline, Piece, Point, Recording, SideName } from '../../engine/recording.ts';
import { type Box, type Line, lineOfBlow, lineOfMove, lineOfVolley } from './outlines.ts';
import { labelsOf } from './phrases.ts';
import {
  apart,
  type Body,
  type Figure,
  isShown,
  outlineOf,
  type Place,
  type Step,
  type Story,
  sideOf,
} from './story.ts';

/** A figure is drawn at least this share of the view across, even if it is a point. */
const LEAST_FIGURE = 1 / 75;
/** The same where figures stand base to base. */
const LEAST_BASE = 1 / 150;
/** The length of the arrow for a body's blows, in figures. */
const BLOW = 2.4;
/** Round the action, as a share of its longer side. */
const MARGIN = 0.08;
/** The view is at least this wide for its depth. */
const LEAST_ASPECT = 1.25;

export const LOOKS: Record<Piece['look'], { colour: string; words: string }> = {
  impassable: { colour: '#8e9299', words: 'impassable' },
  screen: { colour: '#9dbb94', words: 'blocks sight' },
  cover: { colour: '#cfe2b4', words: 'cover' },
  hindrance: { colour: '#dccdb4', words: 'hinders moves' },
  open: { colour: '#e9e6dc', words: 'open' },
};

export const GROUND = '#f8f7f1';
export const BLOOD = '#c1121f';
export const OBJECTIVE = '#7a4fa3';
/** Side B is the lighter, so that the sides differ in grey too. */
export const PAINT = {
  A: { fill: '#2166ac', ink: '#ffffff', line: '#2166ac' },
  B: { fill: '#f5a94e', ink: '#1d242c', line: '#a85208' },
} as const;

export interface View {
  left: number;
  bottom: number;
  width: number;
  depth: number;
  /** How wide a figure is drawn. */
  figure: number;
}

/** The part of the table on which anything happens. */
export function viewOf({ battle, steps }: Story): View {
  const around = ({ x, y }: Point, radius: number): Point[] =>
    [-radius, radius].map((by) => ({ x: x + by, y: y + by }));
  const places = [
    ...steps
      .flatMap(({ events }) => events.filter((event) => 'x' in event))
      .flatMap((event) => around(event, event.kind === 'form' ? Math.min(event.width, event.depth) / 2 : 0)),
    ...battle.objectives.flatMap((objective) => around(objective, objective.radius)),
  ];
  const [across, up] = (['x', 'y'] as const).map((axis) => [
    places.reduce((least, place) => Math.min(least, place[axis]), Infinity),
    places.reduce((most, place) => Math.max(most, place[axis]), -Infinity),
  ]);
  const base = battle.grid ? 1 : battle.base;
  const margin = MARGIN * Math.max(across[1] - across[0], up[1] - up[0]) + Math.max(base, battle.contact);
  const fit = ([least, most]: number[], wanted: number, room: number): [start: number, length: number] => {
    const length = Math.min(room, Math.max(wanted, most - least + 2 * margin));
    return [Math.max(0, Math.min(room - length, (least + most - length) / 2)), length];
  };
  const [bottom, depth] = fit(up, (across[1] - across[0]) / 3, battle.table[1]);
  const [left, width] = fit(across, depth * LEAST_ASPECT, battle.table[0]);
  return { left, bottom, width, depth, figure: Math.max(base, LEAST_FIGURE * Math.max(width, depth)) };
}

/** The part of each that is in view. */
function clipped<T extends Area>(areas: T[], view: View): T[] {
  return areas.flatMap((area) => {
    const [left, bottom] = [Math.max(area.left, view.left), Math.max(area.bottom, view.bottom)];
    const width = Math.min(area.left + area.width, view.left + view.width) - left;
    const depth = Math.min(area.bottom + area.depth, view.bottom + view.depth) - bottom;
    return width > 0 && depth > 0 ? { ...area, left, bottom, width, depth } : [];
  });
}

export const piecesIn = ({ battle }: Story, view: View): Piece[] => clipped(battle.terrain, view);

export const zonesIn = ({ battle: { roles = [] } }: Story, view: View): (Area & { side: SideName; name: string })[] =>
  clipped(
    roles.flatMap(({ side, name, zone }) => (zone ? { ...zone, side, name } : [])),
    view,
  );

/** The last round to have ended when a step starts, if any has. */
export const roundBefore = ({ battle: { rounds } }: Story, { round }: Step): Recording['rounds'][number] | undefined =>
  rounds[Math.min(rounds.length, round - 1) - 1];

/** How many ride in each transport, just under its letter. */
export function ridersOf(story: Story, view: View, { after }: Step): (Point & { side: SideName; text: string })[] {
  const carriers = [...after.values()].flatMap(({ carrier, fate }) => (carrier && !fate ? carrier : []));
  return [...countEach(carriers)].flatMap(([label, count]) => {
    const figure = story.figures.get(label) as Figure;
    const place = (figure.body?.figures ?? [label]).map((each) => after.get(each)).find(isShown);
    const off = baseOf(story, view, figure).width / 2;
    return place ? { x: place.x, y: place.y - off, side: figure.side, text: `+${count}` } : [];
  });
}

/** One figure of each profile, with the labels of all. */
export const keyOf = ({ figures }: Story): (Figure & { labels: string })[] =>
  groupBy([...figures.values()], ({ side, profile }) => side + profile).map((alike) => ({
    ...alike[0],
    labels: labelsOf(alike.map(({ label }) => label)),
  }));

export interface Strike {
  from: string;
  to: string;
  kind: 'shot' | 'blow';
  /** Whether it did any harm. */
  told: boolean;
  aspect?: Aspect;
}

const HARMS = ['push', 'wound', 'dead', 'fled', 'leaves'];

/** One for each figure that attacks, or for each body and its target. */
export function strikesOf({ battle, figures }: Story, { events, before }: Step): Strike[] {
  const gap = (one: string, other: string): number =>
    apart(battle, before.get(one) as Place, before.get(other) as Place);
  /** A party strikes at one target, but each of it is drawn fighting the enemy in front of it. */
  const facing = (label: string): string =>
    [...before]
      .flatMap(([other, place]) => (!isShown(place) || sideOf(other) === sideOf(label) ? [] : other))
      .reduce((nearest, other) => (gap(label, other) < gap(label, nearest) ? other : nearest));
  const strikes = events.flatMap((event, index) => {
    if (event.kind !== 'roll') return [];
    const { purpose, aspect } = battle.rolls[event.roll];
    if (purpose !== 'shoot' && purpose !== 'melee') return [];
    const next = events[index + 1];
    const told =
      next !== undefined &&
      'figure' in next &&
      HARMS.includes(next.kind) &&
      sideOf(next.figure) === sideOf(event.target);
    const kind = purpose === 'shoot' ? 'shot' : 'blow';
    return event.figures.map((from, place): Strike => {
      const isLoose = kind === 'blow' && place > 0 && !figures.get(from)?.body;
      return { from, to: isLoose ? facing(from) : event.target, kind, told, aspect };
    });
  });
  const firstOf = (label: string): string => figures.get(label)?.body?.figures[0] ?? label;
  const volleys = groupBy(
    strikes.filter(({ from }) => figures.get(from)?.body),
    ({ from, to, kind }) => firstOf(from) + firstOf(to) + kind,
  );
  return [
    ...strikes.filter(({ from }) => !figures.get(from)?.body),
    ...volleys.map((alike) => ({ ...alike[0], told: alike.some(({ told }) => told) })),
  ];
}

/** Its true base, or a larger one if that would be too small to see. */
export function baseOf({ battle }: Story, view: View, { base }: Figure): Box {
  const { width = battle.grid ? 1 : battle.base, depth = width, round = true } = base ?? {};
  const [wide, deep] = [width, depth].map((length) => Math.max(length, LEAST_BASE * Math.max(view.width, view.depth)));
  return { width: wide, depth: deep, rounding: round ? wide / 2 : 0 };
}

/** A body that has just been destroyed is still drawn, with its fallen. */
export function shownOutline(body: Body, { before, after }: Step): Outline | undefined {
  const fallen = body.figures.find((label) => isShown(before.get(label)) && after.get(label)?.fate);
  return outlineOf(body, after) ?? after.get(fallen ?? '')?.outline;
}

export interface Arrow {
  line: Line;
  side: SideName;
  kind: Strike['kind'] | 'march' | 'charge' | 'pushed';
  told: boolean;
}

/** One for each body that moved, and one for each of their attacks. */
export function arrowsOf(story: Story, view: View, step: Step): Arrow[] {
  const moves = story.bodies.flatMap((body): Arrow[] => {
    const [from, to] = [outlineOf(body, step.before), shownOutline(body, step)];
    if (!from || !to || apart(story.battle, from, to) < view.figure / 2) return [];
    const kinds = step.events.flatMap((event) =>
      'figure' in event && body.figures.includes(event.figure) ? event.kind : [],
    );
    if (kinds.includes('face')) return [];
    const kind = kinds.includes('charge') ? 'charge' : kinds.includes('push') ? 'pushed' : 'march';
    return [{ line: lineOfMove(from, to), side: body.side, kind, told: false }];
  });
  const groundOf = (label: string): Outline => {
    const place = step.before.get(label) as Place;
    return place.outline ?? { ...place, heading: 0, ...baseOf(story, view, story.figures.get(label) as Figure) };
  };
  const attacks = strikesOf(story, step).flatMap(({ from, to, kind, told }): Arrow[] => {
    if (!story.figures.get(from)?.body) return [];
    const [ours, theirs] = [from, to].map(groundOf);
    const line = kind === 'shot' ? lineOfVolley(ours, theirs) : lineOfBlow(ours, theirs, BLOW * view.figure);
    return [{ line, side: sideOf(from), kind, told }];
  });
  return [...moves, ...attacks];
}

/** Those of figures that attack by themselves, which are drawn from centre to centre. */
export const looseStrikesOf = (story: Story, step: Step): Strike[] =>
  strikesOf(story, step).filter(({ from }) => !story.figures.get(from)?.body);

/** The places among the steps of the first attack, and of the busiest. */
export function momentsOf(story: Story): { opening: number; height: number } {
  const lossesIn = ({ events }: Step): number => events.filter(({ kind }) => kind === 'dead').length;
  const counts = story.steps.map((step) =>
    strikesOf(story, step).reduce(
      (sum, { told }) => sum + (told ? 3 : 1),
      story.bodies.length > 0 ? lossesIn(step) : 0,
    ),
  );
  const most = counts.reduce((a, b) => Math.max(a, b));
  const first = counts.findIndex((count) => count > 0);
  return { opening: Math.max(0, first), height: counts.lastIndexOf(most) };
}
