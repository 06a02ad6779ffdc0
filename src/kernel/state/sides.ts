/** The two sides. Every record is made once, for the largest side allowed. */
import { Most } from '../layout/codes';
import { aligned, create, LINE_BYTES, List, Numbers, zeroed } from '../layout/memory';
import {
  type Actor,
  BLOCKS,
  BODY_BYTES,
  type Body,
  type Boxes,
  type Figure,
  type Formation,
  type Group,
  RECORD_BYTES,
  SIDE_BYTES,
  type Side,
  SLOTS,
} from './figures';

/** An odd number of cache lines, so that figures don't compete for the same few places in the cache. */
const FIGURE_BYTES = RECORD_BYTES + LINE_BYTES;

function furnish(side: Side, index: i32): void {
  if (offsetof<Side>() > SIDE_BYTES) ERROR('A side has outgrown its room.');
  const figures = aligned(Most.Figures * <i32>FIGURE_BYTES);
  side.index = index;
  side.roster = List.of<Figure>(SLOTS);
  side.bodies = List.of<Body>(SLOTS);
  side.groups = List.of<Group>(SLOTS);
  side.lineUp = List.of<Group>(SLOTS);
  side.formations = List.of<Formation>(SLOTS);
  side.line = List.of<Formation>(SLOTS);
  side.actor = create<Actor>();
  side.boxes = changetype<Boxes>(aligned(4 * BLOCKS * sizeof<f32>()));
  for (let place = 0; place < Most.Figures; place++) {
    const figure = changetype<Figure>(figures + <usize>place * FIGURE_BYTES);
    figure.side = side;
    figure.id = index * Most.Figures + place;
    figure.trackers = Numbers.of<i16>(Most.Trackers);
    figure.actor = create<Actor>();
    side.roster[place] = figure;
    side.bodies[place] = changetype<Body>(zeroed(BODY_BYTES));
    side.bodies[place].actor = create<Actor>();
    side.groups[place] = create<Group>();
    side.groups[place].actor = create<Actor>();
  }
}

export const sideA = changetype<Side>(memory.data(<i32>SIDE_BYTES + 10 * SLOTS * sizeof<f32>(), LINE_BYTES));
export const sideB = changetype<Side>(memory.data(<i32>SIDE_BYTES + 10 * SLOTS * sizeof<f32>(), LINE_BYTES));
furnish(sideA, 0);
furnish(sideB, 1);
sideA.enemy = sideB;
sideB.enemy = sideA;
