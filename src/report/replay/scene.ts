/** What the moving map and the stills share: the part of the table to show, the key, and the moments worth a picture. */

import { groupBy } from '../../base/maps.ts';
import type { Piece } from '../../engine/recording.ts';
import { labelsOf } from './phrases.ts';
import { apart, type Figure, type Place, type Step, type Story, sideOf } from './story.ts';

/** A figure is drawn at least this share of the view across, even if it is a point. */
const LEAST_FIGURE = 1 / 75;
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
  const places = [
    ...steps.flatMap(({ events }) => events.filter((event) => 'x' in event)),
    ...battle.objectives.flatMap(({ x, y, radius }) => [-radius, radius].map((by) => ({ x: x + by, y: y + by }))),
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

/** The part of each piece that is in view. */
export function piecesIn({ battle }: Story, view: View): Piece[] {
  return battle.terrain.flatMap((piece) => {
    const [left, bottom] = [Math.max(piece.left, view.left), Math.max(piece.bottom, view.bottom)];
    const width = Math.min(piece.left + piece.width, view.left + view.width) - left;
    const depth = Math.min(piece.bottom + piece.depth, view.bottom + view.depth) - bottom;
    return width > 0 && depth > 0 ? { ...piece, left, bottom, width, depth } : [];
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
}

export function strikesOf({ battle }: Story, { events, before }: Step): Strike[] {
  const gap = (one: string, other: string): number =>
    apart(battle, before.get(one) as Place, before.get(other) as Place);
  /** A party strikes at one target, but each of it is drawn fighting the enemy in front of it. */
  const facing = (label: string): string =>
    [...before]
      .flatMap(([other, { fate }]) => (fate || sideOf(other) === sideOf(label) ? [] : other))
      .reduce((nearest, other) => (gap(label, other) < gap(label, nearest) ? other : nearest));
  return events.flatMap((event, index) => {
    if (event.kind !== 'roll') return [];
    const { purpose } = battle.rolls[event.roll];
    if (purpose !== 'shoot' && purpose !== 'melee') return [];
    const next = events[index + 1];
    const told =
      next !== undefined && 'figure' in next && !('foe' in next) && sideOf(next.figure) === sideOf(event.target);
    const kind = purpose === 'shoot' ? 'shot' : 'blow';
    return event.figures.map(
      (from, place): Strike => ({ from, to: kind === 'blow' && place > 0 ? facing(from) : event.target, kind, told }),
    );
  });
}

/** The places among the steps of the first attack, and of the busiest. */
export function momentsOf(story: Story): { opening: number; height: number } {
  const counts = story.steps.map((step) => strikesOf(story, step).reduce((sum, { told }) => sum + (told ? 3 : 1), 0));
  const most = counts.reduce((a, b) => Math.max(a, b));
  const first = counts.findIndex((count) => count > 0);
  return { opening: Math.max(0, first), height: counts.lastIndexOf(most) };
}
