/** Turns a study's battles into the engine's, where side A always has the first role. */
import { gameOf, type Order } from '../../engine/batches.ts';
import type { Game, Pairing } from '../../engine/jobs.ts';
import { swapped, swappedTally } from '../../engine/tally.ts';
import type { Force } from '../../ruleset/forces/force.ts';
import { needsFormation, type Shaped } from '../../ruleset/forces/formations.ts';
import type { Play } from '../options.ts';
import type { Posting } from './mix.ts';

export const gameFor = ({ ruleset, postings, formed }: Play): Game => ({
  ...gameOf(ruleset, postings[0].scenario),
  formed,
});

export const profilesIn = (forces: Force[]): Shaped[] => forces.flat(2).map(({ profile }) => profile);

/** If only the battles that had such a unit were played by units, its worth would be confounded with that player's. */
export function mayField(play: Play, shapes: Shaped[]): Play {
  const grid = play.mix.some(({ scenario }) => scenario.grid);
  return shapes.some((shape) => needsFormation(shape, grid)) ? { ...play, formed: true } : play;
}

export const pairingIn = (
  { forces, tactics }: Pairing,
  { scenario, side }: Posting,
): Pairing & { scenario: string } => ({
  scenario: scenario.name,
  ...(side === 0 ? { forces, tactics } : { forces: swapped(forces), tactics: swapped(tactics) }),
});

/** Its first force takes the posting's side, and is still side A of the tallies that it receives. */
export const posted = (order: Order, posting: Posting): Order => ({
  ...order,
  ...pairingIn(order, posting),
  accounts: posting.side === 0 ? order.accounts : order.accounts && swapped(order.accounts),
  receive: posting.side === 0 ? order.receive : (tally, firstTrial) => order.receive(swappedTally(tally), firstTrial),
});
