/** What a drag or a key does to a piece on the map. */
import type { Scenario } from '../../../ruleset/model.ts';
import { both, keptOn, type Pair, type Piece, stepOf } from '../../edits/missions.ts';

/** `by` is in the table's own lengths, and is rounded to its step. With a `corner`, each of -1 or 1, that alone moves. */
export function dragged(scenario: Scenario, piece: Piece, by: Pair, corner?: Pair): Piece {
  const [step, { at, size, kind }] = [stepOf(scenario), piece];
  const shift = both((axis) => Math.round(by[axis] / step) * step);
  if (!corner) return keptOn(scenario, { ...piece, at: both((axis) => at[axis] + shift[axis]) });
  const growth = both((axis) => shift[axis] * corner[axis]);
  if (kind === 'objective') {
    const most = Math.abs(growth[0]) > Math.abs(growth[1]) ? growth[0] : growth[1];
    return keptOn(scenario, { ...piece, size: both(() => Math.max(Math.min(size[0], 2 * step), size[0] + 2 * most)) });
  }
  const fixed = both((axis) => at[axis] - (corner[axis] * size[axis]) / 2);
  const room = (axis: number): number =>
    kind === 'zone' ? (corner[axis] > 0 ? scenario.table[axis] - fixed[axis] : fixed[axis]) : Infinity;
  const sized = both((axis) => Math.min(room(axis), Math.max(Math.min(size[axis], step), size[axis] + growth[axis])));
  return keptOn(scenario, {
    ...piece,
    size: sized,
    at: both((axis) => fixed[axis] + (corner[axis] * sized[axis]) / 2),
  });
}

const ARROWS: Record<string, Pair> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** An arrow moves it one step. With Shift, right and up make it larger, away from an edge that it touches. */
export function nudged(scenario: Scenario, piece: Piece, key: string, resizes: boolean): Piece | undefined {
  if (!Object.hasOwn(ARROWS, key)) return undefined;
  const by = both((axis) => ARROWS[key][axis] * stepOf(scenario));
  if (!resizes) return dragged(scenario, piece, by);
  const corner = both((axis) =>
    piece.kind === 'zone' && piece.at[axis] + piece.size[axis] / 2 >= scenario.table[axis] ? -1 : 1,
  );
  return dragged(
    scenario,
    piece,
    both((axis) => by[axis] * corner[axis]),
    corner,
  );
}
