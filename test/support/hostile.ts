/** A game whose units' names would break a careless format, and every study of it. */
import { brawlFile } from './brawl.ts';

export const HOSTILE = ['<script>alert(1)</script>', '=1+1', 'a.b[0]', 'a|b', '__proto__', '竜騎兵'];

const quoted = HOSTILE.map((name) => `"${name}"`);
const [all, first, second] = [quoted, quoted.slice(0, 3), quoted.slice(3)].map((names) => names.join(', '));
const units = quoted.map((name, index) => `  ${name}: { cost: 3, skill: ${index % 2} }`);
const gear = HOSTILE.map((name) => `  "${name} kit": { cost: 1, slot: hand, add: { skill: 1 } }`);

/** Between them, the entries for a study have every name. */
const ENTRIES = [
  { study: 'odds', rule: 'hit', explain: true, self: first, target: second },
  { study: 'cost', force: all },
  ...[0, 2, 4].map((index) => ({ study: 'duel', a: quoted[index], b: quoted[index + 1] })),
  { study: 'skirmish', a: first, b: second },
  { study: 'replay', a: first, b: second, trial: 0 },
  { study: 'matrix' },
  { study: 'loadouts', unit: quoted[0] },
  { study: 'curve', profiles: [quoted[0]], against: quoted.slice(1), show: 'cost,efficiency' },
  { study: 'price', checks: 'none', trials: 600 },
  { study: 'tournament', tournament: 'swiss', entrants: quoted.map((name) => `${name}: ${name}; region=${name}`) },
  { study: 'meta', budget: 3 },
  { study: 'playtests', sheet: 'log.csv', next: 0 },
  { study: 'handout' },
  { study: 'changes', since: 'factions.yaml' },
  { study: 'factions', rules: 'factions.yaml', budget: 6, field: 'gear=0, tolerance=30%', ordinary: true },
  { study: 'matrix', variants: { [HOSTILE[0]]: 'seed=2' }, expect: `wins of ${HOSTILE[1]} above 1%` },
  { study: 'matrix', sweep: `units.${HOSTILE[2]}.skill=0..1` },
  { study: 'duel', a: '{one}', b: quoted[0], sweep: [`one=${all}`, 'distance=0, 1'] },
];

const sworn = quoted.map((name) => `  ${name}: { cost: 3, factions: [${name}] }`);

const logged = HOSTILE.map((name, index) =>
  [name, `${2 + (index % 2)} ${quoted[index]}`, 'x', `2 ${quoted[(index + 1) % 6]}`, 'A', name].join(),
);

export const HOSTILE_FILES = {
  'log.csv': ['Player A,A,Player B,B,Winner,Notes', ...logged, ...logged].join('\n'),
  'factions.yaml': brawlFile(['units:', ...sworn].join('\n')),
  'game.yaml': brawlFile(['units:', ...units, 'gear:', ...gear].join('\n')),
  'studies.yaml': JSON.stringify({
    format: 1,
    name: 'Hostile names',
    rules: 'game.yaml',
    tactics: 'rush',
    trials: 8,
    studies: ENTRIES,
  }),
};
