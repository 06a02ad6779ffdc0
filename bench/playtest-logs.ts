/** Logs of games that the one-game script played, with or without a secret fault for `playtests` to find. */
import { type Force, textOfForce } from '../src/ruleset/forces/force.ts';
import type { Random } from '../src/stats/random.ts';
// @ts-expect-error It is the plain script that a designer would write.
import { run } from './baseline.mjs';

/** As the script takes it. The `favoured` unit has a third more figures, rounded at random. */
const asFielded = (force: Force, favoured: string | undefined, random: Random): string =>
  force
    .flat()
    .map(
      ({ profile, count }) =>
        `${profile.unit.name === favoured ? Math.floor((4 * count) / 3 + random()) : count} ${profile.name}`,
    )
    .join(', ');

/** Side A's result. The script rolls with `Math.random`, which is lent a seed. */
export function playedByScript(forces: Force[], random: Random, favoured?: string): number {
  const own = Math.random;
  Math.random = random;
  try {
    const { a, b } = run('skirmish', ...forces.map((force) => asFielded(force, favoured, random)), 1);
    return (1 + a - b) / 2;
  } finally {
    Math.random = own;
  }
}

export const logOf = (pairs: Force[][], random: Random, favoured?: string): string =>
  [
    'A,B,Winner',
    ...pairs.map(
      (forces) =>
        `${forces.map((force) => `"${textOfForce(force)}"`)},${['B', 'draw', 'A'][2 * playedByScript(forces, random, favoured)]}`,
    ),
  ].join('\n');
