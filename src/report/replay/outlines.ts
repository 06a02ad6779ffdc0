/** The shapes of units, and of what they do, which the moving map and the stills both draw. */
import type { Outline, Point } from '../../engine/recording.ts';

/** The size of a base or of a unit's ground. */
export type Box = Pick<Outline, 'width' | 'depth' | 'rounding'>;

/** The point that is so far to the right of a centre and so far ahead of it, for one that faces `heading`. */
function offsetBy({ x, y, heading }: Point & { heading: number }, right: number, ahead: number): Point {
  const [sin, cos] = [Math.sin((heading * Math.PI) / 180), Math.cos((heading * Math.PI) / 180)];
  return { x: x + right * cos + ahead * sin, y: y - right * sin + ahead * cos };
}

const headingOf = (from: Point, to: Point): number => (Math.atan2(to.x - from.x, to.y - from.y) * 180) / Math.PI;

/** A point of an outline's rectangle, as that sees it. */
function seenFrom({ x, y, heading }: Outline, point: Point): Point {
  return offsetBy({ x: 0, y: 0, heading: -heading }, point.x - x, point.y - y);
}

/** Where a line from its centre leaves its rectangle. */
function edgeOf(outline: Outline, heading: number): Point {
  const way = offsetBy({ x: 0, y: 0, heading: heading - outline.heading }, 0, 1);
  const reach = Math.min(outline.width / (Math.abs(way.x) + 1e-9), outline.depth / (Math.abs(way.y) + 1e-9)) / 2;
  return offsetBy({ ...outline, heading }, 0, outline.width === 2 * outline.rounding ? outline.rounding : reach);
}

function nearestPoint(outline: Outline, point: Point): Point {
  const { x, y } = seenFrom(outline, point);
  const within = (value: number, length: number): number => Math.max(-length / 2, Math.min(length / 2, value));
  return offsetBy(outline, within(x, outline.width), within(y, outline.depth));
}

export type Line = [from: Point, to: Point];

/** From where its back was to where its back is, so that the unit itself hides none of it. */
export function lineOfMove(from: Outline, to: Outline): Line {
  const end = edgeOf(to, headingOf(to, from));
  return [{ x: end.x + from.x - to.x, y: end.y + from.y - to.y }, end];
}

export const lineOfVolley = (from: Outline, to: Outline): Line => [
  edgeOf(from, headingOf(from, to)),
  edgeOf(to, headingOf(to, from)),
];

/** Across the place where they meet, and a little to the right of it, so that it doesn't hide the answer. */
export function lineOfBlow(from: Outline, to: Outline, length: number): Line {
  const [near, far] = from.width * from.depth <= to.width * to.depth ? [from, to] : [to, from];
  const struck = nearestPoint(far, near);
  const edge = edgeOf(near, headingOf(near, struck));
  const heading = near === from ? headingOf(near, struck) : headingOf(struck, near);
  const middle = { x: (edge.x + struck.x) / 2, y: (edge.y + struck.y) / 2, heading };
  return [offsetBy(middle, length / 5, -length / 2), offsetBy(middle, length / 5, length / 2)];
}

/** A drawing's y runs down. */
const written = ({ x, y }: Point): string => [x, -y].map((value) => Number(value.toFixed(1))).join(' ');

/** The paths below are about 0, 0, and `scale` is the drawing's units for one of the table's. */
const penOf =
  (heading: number, scale: number) =>
  (right: number, ahead: number): string =>
    written(offsetBy({ x: 0, y: 0, heading }, scale * right, scale * ahead));

export function pathOfBox({ width, depth, rounding }: Box, heading: number, scale: number): string {
  const [at, x, y] = [penOf(heading, scale), width / 2, depth / 2];
  const radius = Number((scale * rounding).toFixed(1));
  const corner = (right: number, ahead: number): string =>
    radius > 0 ? `A${radius} ${radius} 0 0 1 ${at(right, ahead)}` : '';
  const [straightX, straightY] = [x - rounding, y - rounding];
  return (
    `M${at(straightX, y)}${corner(x, straightY)}L${at(x, -straightY)}${corner(straightX, -y)}` +
    `L${at(-straightX, -y)}${corner(-x, -straightY)}L${at(-x, straightY)}${corner(-straightX, y)}Z`
  );
}

/** A bar along its front edge, with a point in the middle. `size` is that of a figure. */
export function pathOfFront({ width, depth }: Box, heading: number, scale: number, size: number): string {
  const [at, x, y] = [penOf(heading, scale), width / 2, depth / 2];
  const [bar, tip] = [y + size / 5, Math.min(x, size / 2)];
  return `M${[at(-x, y), at(-x, bar), at(-tip, bar), at(0, bar + tip), at(tip, bar), at(x, bar), at(x, y)].join('L')}Z`;
}

/** From 0, 0, which is its start. Its head is no longer than `head`. */
export function pathOfArrow([from, to]: Line, scale: number, head: number): string {
  const [at, length] = [penOf(headingOf(from, to), scale), Math.hypot(to.x - from.x, to.y - from.y)];
  const barb = Math.min(head, length);
  const neck = at(0, length - barb);
  return `M0 0L${neck}M${at(0, length)}L${at(barb / 2.5, length - barb)}L${at(-barb / 2.5, length - barb)}Z`;
}
