/** A game of a few figures a side on a small table, which is quick enough to price. */
import { file } from './faults.ts';
import { gameFrom } from './game.ts';

export const brawlFile = (parts, { hit = 'if D6 + self.skill >= 5: kill target', budget = 20 } = {}) =>
  file(`stats: { skill: 0, looks: 0 }
${parts}
lists: { ${parts.includes('cost') ? `budget: ${budget}` : 'figures: 6'} }
rules: { hit: "${hit}" }
turn: { phases: [move: 6, melee: hit] }
scenarios:
  open: { table: [16, 12], gap: 2, base: 0, contact: 1, rounds: 30, deploy: { mix: true } }
  near: { table: [16, 12], gap: 1.5, base: 0, contact: 1, rounds: 30, deploy: { mix: true } }`);

export const brawl = (parts, settings = {}, ...set) => gameFrom(brawlFile(parts, settings), ...set);

/** The twin is a man by another name, and a plume does nothing. */
export const PARTS = `units: { man: { cost: 3 }, twin: { cost: 4 } }
gear:
  plume: { cost: 1, slot: head, add: { looks: 1 } }
  sword: { cost: 2, slot: hand, add: { skill: 1 } }`;
