/** The names that every game has without declaring them. */
import type { Type } from '../dice/program.ts';

export const TACTICS = ['auto', 'rush', 'stand', 'kite', 'hold', 'mass'] as const;
export type Tactic = (typeof TACTICS)[number];

export const DEFAULT_MEASURE: string = 'inches';

/** What the situation answers about `self` and `target`. */
export const STATES: Record<string, Type> = {
  moved: 'truth',
  charged: 'truth',
  cover: 'number',
  foes: 'number',
  count: 'number',
  wounds_left: 'number',
  wounds_lost: 'number',
  group_size: 'number',
  side_size: 'number',
  objectives: 'number',
  broken_groups: 'number',
  beaten: 'truth',
  points_lost: 'number',
  ranks: 'number',
  files: 'number',
  flanked: 'truth',
};
export const GLOBALS: Record<string, Type> = {
  distance: 'length',
  band: 'number',
  height: 'number',
  round: 'number',
  aspect: 'word',
};

/** The words that `aspect` may be. A situation gives a place in this list. */
export const ASPECTS = ['front', 'flank', 'rear'];
