/**
 * The audit's geometry of bases and footprints. A shape is all the ground within `rounding` of a rectangle, and on a grid
 * that rectangle joins the centres of squares.
 */

export const pointAt = ({ x, y }) => ({ x, y, ahead: [0, 1], halfWidth: 0, halfDepth: 0, rounding: 0 });

export const bearingOf = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);

export const headingOf = ({ ahead: [x, y] }) => Math.atan2(y, x);

/** In degrees, from 0 to 180. */
export const angleBetween = (one, other) =>
  (Math.abs(Math.atan2(Math.sin(one - other), Math.cos(one - other))) * 180) / Math.PI;

/** The point that is so far to a shape's right, and so far ahead of it. */
const pointOf = ({ x, y, ahead: [dx, dy] }, right, forward) => ({
  x: x + right * dy + forward * dx,
  y: y - right * dx + forward * dy,
});

/** The other way: where a point is, as a shape sees it. */
export function seenFrom(shape, point) {
  const [far, angle] = [Math.hypot(point.x - shape.x, point.y - shape.y), bearingOf(shape, point) - headingOf(shape)];
  return { right: -far * Math.sin(angle), forward: far * Math.cos(angle) };
}

const cornersOf = (shape) =>
  [-1, 1].flatMap((right) => [-1, 1].map((up) => pointOf(shape, right * shape.halfWidth, up * shape.halfDepth)));

const normalsOf = ({ ahead: [x, y] }) => [
  [x, y],
  [y, -x],
  [-x, -y],
  [-y, x],
];

function furthest(points, dx, dy) {
  let most = Number.NEGATIVE_INFINITY;
  for (const { x, y } of points) most = Math.max(most, x * dx + y * dy);
  return most;
}

/**
 * The widest strip that parts two shapes, or less than 0 if they overlap. It runs along a side of one, or square to a
 * line between corners. On a grid, where a diagonal is one square, only the sides count.
 */
export function spaceBetween(one, other, grid = false) {
  const [ours, theirs] = [cornersOf(one), cornersOf(other)];
  const ways = [...normalsOf(one), ...normalsOf(other)];
  for (const from of grid ? [] : ours) {
    for (const to of theirs) {
      const length = Math.hypot(to.x - from.x, to.y - from.y);
      if (length > 0) ways.push([(to.x - from.x) / length, (to.y - from.y) / length]);
    }
  }
  let widest = Number.NEGATIVE_INFINITY;
  for (const [dx, dy] of ways) widest = Math.max(widest, -furthest(theirs, -dx, -dy) - furthest(ours, dx, dy));
  return widest - one.rounding - other.rounding;
}

/** How far one shape sticks out of another. */
export const overhangOf = (inner, outer) =>
  Math.max(...cornersOf(inner).map((corner) => spaceBetween(pointAt(corner), outer))) + inner.rounding;

/** How far a shape gets to the left, right, bottom and top. */
export function boundsOf(shape) {
  const corners = cornersOf(shape);
  const [top, right, bottom, left] = normalsOf({ ahead: [0, 1] }).map(
    ([x, y]) => furthest(corners, x, y) + shape.rounding,
  );
  return { left: -left, right, bottom: -bottom, top };
}

/** The most ground that any of a shape's four sides has to spare round the shapes in it. */
export function spareOf(outer, inners) {
  const reach = (shape, [dx, dy]) => furthest(cornersOf(shape), dx, dy) + shape.rounding;
  return Math.max(
    ...normalsOf(outer).map((way) => reach(outer, way) - Math.max(...inners.map((each) => reach(each, way)))),
  );
}

export function pathBetween(from, to) {
  const heading = bearingOf(from, to);
  const middle = pointAt({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 });
  const halfDepth = Math.hypot(to.x - from.x, to.y - from.y) / 2;
  return { ...middle, ahead: [Math.cos(heading), Math.sin(heading)], halfDepth };
}

/** `inset` shrinks it on every side. */
export const shapeOfPiece = ({ left, bottom, width, depth }, inset) => ({
  ...pointAt({ x: left + width / 2, y: bottom + depth / 2 }),
  halfWidth: Math.max(0, width / 2 - inset),
  halfDepth: Math.max(0, depth / 2 - inset),
});

/** The face that is nearest to a point, when the rectangle is grown evenly to meet it. Within `slack` of a line, both. */
export function aspectsAt(shape, point, slack) {
  const { right, forward } = seenFrom(shape, point);
  const beyond = {
    front: forward - shape.halfDepth,
    flank: Math.abs(right) - shape.halfWidth,
    rear: -forward - shape.halfDepth,
  };
  return Object.keys(beyond).filter((aspect) => beyond[aspect] >= Math.max(...Object.values(beyond)) - slack);
}

const clamped = (value, most) => Math.max(-most, Math.min(most, value));

/** Whether another shape's centre, or its nearest point, is within `arc` degrees that spread from the two front corners. */
export function isInArc(shape, other, arc, slack) {
  if (arc >= 360) return true;
  const [width, depth] = [shape.halfWidth + shape.rounding, shape.halfDepth + shape.rounding];
  const front = seenFrom(other, pointOf(shape, 0, depth));
  const nearest = pointOf(other, clamped(front.right, other.halfWidth), clamped(front.forward, other.halfDepth));
  return [other, nearest].some((point) => {
    const { right, forward } = seenFrom(shape, point);
    const off = Math.atan2(Math.max(0, Math.abs(right) - width - slack), forward - depth + slack);
    return angleBetween(off, 0) <= arc / 2;
  });
}

/** How far the corners of one shape's rectangle reach from its centre, to the right and ahead as another faces. */
export function reachOf({ ahead: [x, y], halfWidth, halfDepth }, { ahead }) {
  const [along, across] = [Math.abs(x * ahead[0] + y * ahead[1]), Math.abs(x * ahead[1] - y * ahead[0])];
  return { right: along * halfWidth + across * halfDepth, forward: across * halfWidth + along * halfDepth };
}

/** As `aspectsAt`, for another shape in contact. One with a front is on the face that it touches. */
export function facesMet(shape, other, slack) {
  const { right, forward } = other.hasFront ? reachOf(other, shape) : { right: 0, forward: 0 };
  return aspectsAt(
    { ...shape, halfWidth: shape.halfWidth + right, halfDepth: shape.halfDepth + forward },
    other,
    slack,
  );
}
