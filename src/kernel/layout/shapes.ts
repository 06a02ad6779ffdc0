/** Places on the table. */

@unmanaged
export class Point {
  x: f32;
  y: f32;

  /** In the first two lanes. */
  @inline
  get point(): v128 {
    return v128.load64_zero(changetype<usize>(this));
  }

  @inline
  set point(point: v128) {
    v128.store64_lane(changetype<usize>(this), point, 0);
  }
}

/**
 * All the ground within `rounding` of a rectangle, so a round base is one whose rectangle is a point. On a grid the
 * rectangle joins the centres of the corner squares.
 */
@unmanaged
export class Footprint extends Point {
  /** The way that it faces, with a length of 1. */
  aheadX: f32;
  aheadY: f32;
  halfWidth: f32;
  halfDepth: f32;
  rounding: f32;

  @inline
  copy(other: Footprint): void {
    v128.store(changetype<usize>(this), v128.load(changetype<usize>(other)));
    this.halfWidth = other.halfWidth;
    this.halfDepth = other.halfDepth;
    this.rounding = other.rounding;
  }

  /** How far to the right of its centre a point is. */
  @inline
  across(x: f32, y: f32): f32 {
    return (x - this.x) * this.aheadY - (y - this.y) * this.aheadX;
  }

  /** How far ahead of its centre a point is. */
  @inline
  along(x: f32, y: f32): f32 {
    return (x - this.x) * this.aheadX + (y - this.y) * this.aheadY;
  }

  /** How far it reaches from its centre in a direction, whose length is 1. */
  @inline
  extent(dx: f32, dy: f32): f32 {
    const across = abs(dx * this.aheadY - dy * this.aheadX);
    return across * this.halfWidth + abs(dx * this.aheadX + dy * this.aheadY) * this.halfDepth + this.rounding;
  }

  @inline
  get extentX(): f32 {
    return abs(this.aheadY) * this.halfWidth + abs(this.aheadX) * this.halfDepth + this.rounding;
  }

  @inline
  get extentY(): f32 {
    return abs(this.aheadX) * this.halfWidth + abs(this.aheadY) * this.halfDepth + this.rounding;
  }

  /** The same if its corners were square. */
  @inline
  get reachX(): f32 {
    return abs(this.aheadY) * (this.halfWidth + this.rounding) + abs(this.aheadX) * (this.halfDepth + this.rounding);
  }

  @inline
  get reachY(): f32 {
    return abs(this.aheadX) * (this.halfWidth + this.rounding) + abs(this.aheadY) * (this.halfDepth + this.rounding);
  }

  /** Moves it to its own right, and ahead. */
  @inline
  shift(across: f32, along: f32): void {
    this.x += across * this.aheadY + along * this.aheadX;
    this.y += along * this.aheadY - across * this.aheadX;
  }
}
