/** Moments of a battle as ordinary charts, for the formats in which nothing moves. */
import type { TopLevelSpec } from 'vega-lite';
import { decoration, layered, lettering, quantity, withTips } from '../charts/layers.ts';
import { COLOURS, FRAME, textWidth, WIDTHS } from '../charts/theme.ts';
import { pathOfArrow, pathOfBox, pathOfFront } from './outlines.ts';
import {
  arrowsOf,
  BLOOD,
  baseOf,
  GROUND,
  LOOKS,
  looseStrikesOf,
  OBJECTIVE,
  PAINT,
  piecesIn,
  ridersOf,
  roundBefore,
  shownOutline,
  type View,
  zonesIn,
} from './scene.ts';
import { type Figure, hasFrontIn, isFormed, type Place, type Step, type Story, sideOf } from './story.ts';

const NAME_SIZE = 9;
/** A letter in a smaller figure than this could not be read. */
const LEAST_LETTERED = 8;
/** The share of a base's width that is drawn. */
const DRAWN = 0.9;
const LARGEST_LETTER = 16;
/** At this size, a symbol's path is in pixels. */
const AS_DRAWN = 4;
const CROSS = 'M-1,-1L1,1M-1,1L1,-1';

export function stillOf(story: Story, view: View, step: Step): TopLevelSpec {
  // Units stand base to base, and so need more room to be read.
  const scale =
    ((isFormed(story) ? WIDTHS.wide : WIDTHS.narrow) - 2 * FRAME.padding) / Math.max(view.width, view.depth);
  const pixels = (length: number): number => Math.round(10 * scale * length) / 10;
  const at = ({ x, y }: Place): Place => ({ x: pixels(x - view.left), y: pixels(view.bottom + view.depth - y) });
  const [width, height, size] = [view.width, view.depth, view.figure].map(pixels);
  const raw = (field: string) => quantity(field, null, null);
  const literal = (field: string) => ({ field, type: 'nominal', scale: null, legend: null }) as const;
  const point = { x: raw('x'), y: raw('y') };
  const span = { ...point, x2: { field: 'x2' }, y2: { field: 'y2' } };
  const pieces = piecesIn(story, view).map(({ name, left, bottom, width, depth, look }) => {
    const { x, y } = at({ x: left, y: bottom + depth });
    const { colour, words } = LOOKS[look];
    return { name, x, y, x2: x + pixels(width), y2: y + pixels(depth), fill: colour, tip: `${name}: ${words}` };
  });
  const names = pieces
    .filter(({ name, x, x2, y, y2 }) => textWidth(name, NAME_SIZE) < x2 - x && y2 - y > NAME_SIZE)
    .map(({ name, x, x2, y, y2 }) => ({ name, x: (x + x2) / 2, y: (y + y2) / 2 }));
  const zones = zonesIn(story, view).map(({ side, name, left, bottom, width, depth }) => {
    const { x, y } = at({ x: left, y: bottom + depth });
    return { name, x, y, x2: x + pixels(width), y2: y + pixels(depth), ...PAINT[side] };
  });
  const riders = ridersOf(story, view, step).map(({ text, side, ...point }) => ({
    ...at(point),
    text,
    ...PAINT[side],
  }));
  const figures = [...step.after]
    .filter(([, { away }]) => !away)
    .map(([label, place]) => {
      const figure = story.figures.get(label) as Figure;
      const { side, profile, letter } = figure;
      const tip = `${label}: ${profile}${place.fate ? `, ${place.fate}` : place.hidden ? ', hidden' : ''}`;
      const paint = place.hidden ? { ...PAINT[side], fill: '#ffffff', ink: PAINT[side].line } : PAINT[side];
      const common = { ...at(place), ...paint, fate: place.fate, letter, tip };
      if (!isFormed(story)) return { ...common, shape: side === 'A' ? 'circle' : 'square', across: size };
      const base = baseOf(story, view, figure);
      const shape = pathOfBox(base, place.outline?.heading ?? 0, DRAWN * scale);
      return { ...common, shape, across: pixels(Math.min(base.width, base.depth)) };
    });
  const bodies = story.bodies.flatMap((body) => {
    const outline = shownOutline(body, step);
    if (!outline) return [];
    const front = hasFrontIn(body, step.after) && pathOfFront(outline, outline.heading, scale, view.figure);
    return { ...at(outline), ...PAINT[body.side], shape: pathOfBox(outline, outline.heading, scale), front };
  });
  const fronts = bodies.flatMap(({ x, y, front }) => (front ? { x, y, shape: front } : []));
  const arrows = arrowsOf(story, view, step).map(({ line, side, kind, told }) => {
    const colour = kind === 'blow' ? BLOOD : kind === 'shot' ? PAINT[side].line : COLOURS.neutral;
    const weight = kind === 'blow' ? 2.5 : kind === 'shot' && !told ? 0.6 : 1.6;
    return { ...at(line[0]), shape: pathOfArrow(line, scale, view.figure), fill: colour, line: colour, weight };
  });
  const living = figures.filter(({ fate }) => !fate);
  const strikes = looseStrikesOf(story, step).map(({ from, to, told }) => {
    const [start, end] = [from, to].map((label) => at(step.after.get(label) as Place));
    return { ...start, x2: end.x, y2: end.y, line: PAINT[sideOf(from)].line, weight: told ? 1.6 : 0.5 };
  });
  const objectives = story.battle.objectives.map((each, index) => {
    const holder = roundBefore(story, step)?.holders?.[index];
    const [line, tip] = holder ? [PAINT[holder].line, `objective, held by ${holder}`] : [OBJECTIVE, 'objective'];
    return { ...at(each), size: pixels(2 * each.radius) ** 2, line, tip };
  });
  const ground = [{ x: 0, y: 0, x2: width, y2: height, fill: GROUND, tip: 'the table' }, ...pieces];
  const dead = figures.filter(({ fate }) => fate === 'dead');
  const [fill, stroke] = [literal('fill'), literal('line')];
  const ring = { strokeDash: [4, 3], strokeWidth: 1.5, opacity: 1 };
  const cross = { shape: CROSS, size: (0.6 * size) ** 2, strokeWidth: 1.2, opacity: 0.7 };
  const base = { size: isFormed(story) ? AS_DRAWN : (DRAWN * size) ** 2, strokeWidth: 0.6, opacity: 1 };
  const drawing = { type: 'point', size: AS_DRAWN, opacity: 1 } as const;
  const [shape, strokeWidth] = [literal('shape'), { ...raw('weight'), legend: null }];
  const letter = { type: 'text', fontSize: { expr: 'datum.font' }, fontWeight: 'bold' } as const;
  const lettered = living
    .filter(({ across }) => across >= LEAST_LETTERED)
    .map(({ x, y, letter, ink, across }) => ({
      x,
      y,
      letter,
      ink,
      font: Math.min(LARGEST_LETTER, Math.round(0.7 * across)),
    }));
  const layers = [
    withTips({ type: 'rect', stroke: '#aab2bb', strokeWidth: 0.5 }, { ...span, fill }, ground),
    decoration(
      { type: 'rect', fillOpacity: 0.07, strokeDash: [8, 5], strokeWidth: 0.6 },
      { ...span, fill, stroke },
      zones,
    ),
    lettering('name', { fontStyle: 'italic', align: 'left', dx: 4, dy: 10 }, point, zones),
    lettering('name', { fontSize: NAME_SIZE, color: COLOURS.ink }, point, names),
    withTips({ type: 'point', ...ring }, { ...point, stroke, size: { ...raw('size'), legend: null } }, objectives),
    withTips({ type: 'point', ...cross }, { ...point, stroke }, dead),
    decoration({ type: 'rule' }, { ...span, stroke, strokeWidth }, strikes),
    decoration({ ...drawing, fillOpacity: 0.18, strokeWidth: 0.6 }, { ...point, shape, fill, stroke }, bodies),
    decoration({ ...drawing, fill: COLOURS.ink, strokeWidth: 0 }, { ...point, shape }, fronts),
    withTips({ type: 'point', ...base }, { ...point, shape, fill, stroke }, living),
    decoration(letter, { ...point, text: { field: 'letter' }, color: literal('ink') }, lettered),
    decoration(drawing, { ...point, shape, fill, stroke, strokeWidth }, arrows),
    lettering(
      'text',
      { fontWeight: 'bold', fontSize: NAME_SIZE, baseline: 'bottom', dy: 2 },
      { ...point, color: literal('ink') },
      riders,
    ),
  ];
  const drawn = layers.filter(({ data }) => (data as { values: object[] }).values.length > 0);
  return layered(width, height, undefined, drawn);
}
