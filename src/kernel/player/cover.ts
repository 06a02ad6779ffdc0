/** Looks for somewhere nearby to shelter from fire. */
import { Most, Role, Trait } from '../layout/codes';
import { greater, lengthOf, lesser, pairOf } from '../layout/lanes';
import type { Numbers } from '../layout/memory';
import { has } from '../layout/traits';
import { viewOfNearest } from '../space/nearest';
import { coverOf, isClear, lookAt, viewBetween } from '../space/sight';
import { isFree, snapped } from '../space/spots';
import { bottoms, covers, gatherPieces, grounds, lefts, rights, sortAsLaid, tops } from '../space/terrain';
import type { Figure } from '../state/figures';
import { headFor, intent, Manner } from './intent';
import { mindOf, planOf } from './mind';

const pieces = changetype<Numbers<i32>>(memory.data(4 * (Most.Pieces + 4), 16));

/** Whether a figure would have room at a point, and there be in cover from its foe and able to see it. */
function isShelter(figure: Figure, x: f32, y: f32): bool {
  if (!isFree(figure, x, y, false)) return false;
  const view = viewBetween(intent.foe.point, pairOf(snapped(x), snapped(y)));
  return isClear(view) && coverOf(view, Role.Target) > 0;
}

/** Makes for the nearest piece of cover within a move from which it could still shoot, if there is one. */
export function findCover(figure: Figure): bool {
  const foe = intent.foe;
  if (coverOf(lookAt(foe, figure, false), Role.Target) > 0) return false;
  const weights = mindOf(figure).weights;
  const behind = has(Trait.Grid) ? <f32>0.5 : figure.radius;
  let least = planOf(figure.body).pace;
  const count = gatherPieces(figure.x, figure.y, least + 3 * behind, covers, pieces);
  sortAsLaid(pieces, count);
  for (let index = 0; index < count; index++) {
    const piece = pieces[index];
    if (grounds[piece].blocksSight) continue;
    const middleX = (lefts[piece] + rights[piece]) / 2;
    const middleY = (bottoms[piece] + tops[piece]) / 2;
    const wide = rights[piece] - lefts[piece] >= tops[piece] - bottoms[piece];
    for (let place = 0; place < weights.placesTried; place++) {
      // The point of the piece that is nearest to the figure, or one along from it, drawn in from its ends, and then
      // a little further from the foe.
      const along = <f32>((place + 1) >> 1) * (place & 1 ? weights.elbowRoom : -weights.elbowRoom) * behind;
      const edgeX = lesser(greater(figure.x, lefts[piece]), rights[piece]) + (wide ? along : 0);
      const edgeY = lesser(greater(figure.y, bottoms[piece]), tops[piece]) + (wide ? 0 : along);
      const innerX = lesser(
        greater(edgeX, lesser(middleX, lefts[piece] + behind)),
        greater(middleX, rights[piece] - behind),
      );
      const innerY = lesser(
        greater(edgeY, lesser(middleY, bottoms[piece] + behind)),
        greater(middleY, tops[piece] - behind),
      );
      const range = lengthOf(innerX - foe.x, innerY - foe.y);
      const x = innerX + ((innerX - foe.x) / range) * 2 * behind;
      const y = innerY + ((innerY - foe.y) / range) * 2 * behind;
      const away = lengthOf(x - figure.x, y - figure.y);
      if (
        !(away < least) ||
        (figure.reach >= 0 && range > figure.reach) ||
        range < planOf(foe.body).lunge * weights.safeLunges
      ) {
        if (place === 0) break;
        continue;
      }
      if (!isShelter(figure, x, y)) continue;
      least = away;
      headFor(x, y);
      break;
    }
  }
  if (least === planOf(figure.body).pace) return false;
  intent.manner |= Manner.NoCharge | Manner.NoRun;
  return true;
}

/** Whether it has more than light cover from its nearest enemy, who must have been found. */
// @inline
export function hasHeavyCover(figure: Figure): bool {
  return coverOf(viewOfNearest(figure), Role.Self) > 1;
}
