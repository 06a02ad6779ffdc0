/** Who stands under a template. A figure is caught if any of its base is. */

import type { Area } from '../layout/actions';
import { Drift, Picks, Role, Shape, Trait } from '../layout/codes';
import { isSomewhere, lengthOf, pairOf, xOf, yOf } from '../layout/lanes';
import { type List, scratchList, single } from '../layout/memory';
import { board } from '../layout/scenario';
import type { Footprint } from '../layout/shapes';
import { has } from '../layout/traits';
import type { Figure } from '../state/figures';
import { gatherFellows } from '../state/parties';
import { sideA, sideB } from '../state/sides';
import { ALL_BLOCKS } from './blocks';
import { nearestPoint } from './footprints';
import { figureAt, gatherWithin, NOBODY, nextKey, SLOT_BITS } from './search';

const cone = single<Footprint>();

// @inline
function isPicked(area: Area, self: Figure, centre: Figure, figure: Figure): bool {
  if (area.others && figure === centre) return false;
  return area.picks === Picks.Figure || (area.picks === Picks.Friend) === (figure.side === self.side);
}

/** Those whose bases come within `reach` of a point. */
function gatherBoth(x: f32, y: f32, reach: f32): List<Figure> {
  const found = scratchList<Figure>(sideA.living + sideB.living);
  gatherWithin(sideA, x, y, reach + sideA.radius + board.tolerance, found);
  gatherWithin(sideB, x, y, reach + sideB.radius + board.tolerance, found);
  if (!has(Trait.Formations)) return found;
  // Those were gathered as if each had its side's largest base.
  let kept = 0;
  for (let index = 0; index < found.length; index++) {
    const figure = found[index];
    if (lengthOf(figure.x - x, figure.y - y) <= reach + figure.radius + board.tolerance) found[kept++] = figure;
  }
  found.length = kept;
  return found;
}

function gatherNearest(area: Area, self: Figure, centre: Figure): List<Figure> {
  const wanted = min(<i32>area.size, sideA.living + sideB.living);
  const found = scratchList<Figure>(wanted);
  // The centre's own side is searched first, so that it wins ties and the centre itself is never passed over.
  const near = centre.side;
  let ours = nextKey(near, ALL_BLOCKS, centre.x, centre.y, -1);
  let theirs = nextKey(near.enemy, ALL_BLOCKS, centre.x, centre.y, -1);
  while (found.length < wanted && min(ours, theirs) !== NOBODY) {
    const own = (ours | SLOT_BITS) <= (theirs | SLOT_BITS);
    const figure = own ? figureAt(near, ours) : figureAt(near.enemy, theirs);
    if (own) ours = nextKey(near, ALL_BLOCKS, centre.x, centre.y, ours);
    else theirs = nextKey(near.enemy, ALL_BLOCKS, centre.x, centre.y, theirs);
    if (isPicked(area, self, centre, figure)) found.push(figure);
  }
  return found;
}

/** A formation brings whoever makes a cone to its edge, and aims at the middle of its target. */
function aimCone(self: Figure, target: Figure): void {
  const to = target.stand;
  cone.point = has(Trait.Formations) ? nearestPoint(self.formation, to.x, to.y) : self.point;
  const dx = to.x - cone.x;
  const dy = to.y - cone.y;
  const length = max<f32>(sqrt(dx * dx + dy * dy), 1e-9);
  cone.aheadX = dx / length;
  cone.aheadY = dy / length;
  if (has(Trait.Formations)) cone.shift(0, self.formation.rounding - self.radius);
}

/** A cone spreads from the edge of the shooter's base, to its full width at its far end. */
function isInCone(area: Area, self: Figure, figure: Figure): bool {
  const along = cone.along(figure.x, figure.y);
  const across = abs(cone.across(figure.x, figure.y));
  const spread = area.size > 0 ? (min(along - self.radius, area.size) / area.size) * (area.width / 2) : 0;
  const behind = has(Trait.Formations) ? figure.formation === self.formation : figure === self;
  return !behind && along > 0 && across <= max<f32>(0, spread) + figure.radius + board.tolerance;
}

/** A shot that goes astray does so in the direction `astray`. If that is nowhere, it is taken to fall to one side. */
export function gatherArea(area: Area, self: Figure, target: Figure, astray: v128): List<Figure> {
  const centre = area.centre === Role.Self ? self : target;
  if (area.shape === Shape.Nearest) return gatherNearest(area, self, centre);
  const dx = target.x - self.x;
  const dy = target.y - self.y;
  let found: List<Figure>;
  if (area.shape === Shape.Group) found = gatherFellows(centre, false);
  else if (area.shape === Shape.Cone) {
    aimCone(self, target);
    found = gatherBoth(cone.x, cone.y, area.size + self.radius);
  } else {
    const aside = isSomewhere(astray) ? astray : pairOf(-dy, dx);
    const awayX = area.drift === Drift.Astray ? xOf(aside) : dx;
    const awayY = area.drift === Drift.Astray ? yOf(aside) : dy;
    const scale = (area.drift === Drift.Short ? -area.offset : area.offset) / max<f32>(lengthOf(awayX, awayY), 1e-9);
    found = gatherBoth(centre.x + awayX * scale, centre.y + awayY * scale, area.size);
  }
  let kept = 0;
  for (let index = 0; index < found.length; index++) {
    const figure = found[index];
    const covered = area.shape !== Shape.Cone || isInCone(area, self, figure);
    if (covered && isPicked(area, self, centre, figure)) found[kept++] = figure;
  }
  found.length = kept;
  return found;
}
