/** Small games written as objects, and the ways of playing them that the engine's tests compare. */
import { expect } from 'vitest';
import { stringify } from 'yaml';
import { buildChain } from '../../src/duel/chain/chain.ts';
import { solve } from '../../src/duel/chain/solve.ts';
import { SIDE_B } from '../../src/engine/battle-log.ts';
import { Board } from '../../src/engine/board.ts';
import { fightersOf } from '../../src/ruleset/forces/force.ts';
import { scenarioOf } from '../../src/ruleset/play/in-play.ts';
import { audit } from './audit/audit.ts';
import { force, gameFrom, kernel } from './game.ts';

export const VERDICTS = ['a', 'b', 'bothDead', 'undecided'];

/** The engine's tests use rules that don't count their figures on purpose. */
const rolledAsWritten = (phase) =>
  (phase.shoot ?? phase.melee) && (phase.by ?? 'figure') !== 'figure' ? { rolls: 'once', ...phase } : phase;

/** `phases` and `scenario` are short for the turn's phases and the only scenario. */
export function game({ phases, turn = {}, scenario = {}, ...rest }) {
  const bases = scenario.grid ? {} : { base: 1, contact: 1 };
  const scenarios = { test: { table: [40, 40], gap: 10, ...bases, ...scenario } };
  const file = {
    format: 1,
    name: 'Test',
    units: { man: {} },
    ...rest,
    turn: { ...turn, phases: phases.map(rolledAsWritten) },
    scenarios,
  };
  return gameFrom(stringify(file, { aliasDuplicateObjects: false }));
}

export function matchUp(ruleset, a, b, tactics = 'stand') {
  const [first, second = first] = tactics.split(',');
  return { forces: [a, b].map((text) => fightersOf(force(ruleset, text))), tactics: [first, second] };
}

export const boardFor = (ruleset, scenario = undefined) => new Board(kernel, ruleset, scenarioOf(ruleset, scenario));

export const tallyOf = (ruleset, a, b, tactics = 'stand', trials = 4000) =>
  boardFor(ruleset).play(matchUp(ruleset, a, b, tactics), 1, 0, trials);

/** Logs that have passed their audit, each event marked with its round and with its figure's side and unit. */
export function logsOf(ruleset, a, b, tactics = 'stand', trials = 1) {
  const board = boardFor(ruleset);
  return Array.from({ length: trials }, (_, trial) => {
    const events = board.record(matchUp(ruleset, a, b, tactics), 1, trial);
    expect(audit(ruleset, scenarioOf(ruleset), events), `trial ${trial}`).toEqual([]);
    const units = new Map(only(events, 'deploy').map(({ figure, profile }) => [figure, profile.unit.name]));
    let round = 0;
    return events.map((event) => {
      round = event.round ?? round;
      const whose = units.has(event.figure) && { side: Number(event.figure >= SIDE_B), unit: units.get(event.figure) };
      return { ...event, round, ...whose };
    });
  });
}

export const logOf = (ruleset, a, b, tactics = 'stand') => logsOf(ruleset, a, b, tactics)[0];

export const only = (events, kind, like = {}) =>
  events.filter((event) => event.kind === kind && Object.entries(like).every(([key, value]) => event[key] === value));

export function duelOf(ruleset, a, b, tactics = 'stand', distance = undefined) {
  const match = matchUp(ruleset, a, b, tactics);
  return { ruleset, scenario: scenarioOf(ruleset), groups: match.forces.flat(), tactics: match.tactics, distance };
}

/** The exact chance of each verdict, and the mean length. */
export function solved(duel) {
  const chain = buildChain(duel);
  const { chances, rounds } = solve(chain);
  const exact = { a: 0, b: 0, bothDead: 0, undecided: 0, rounds };
  for (const [index, { verdict }] of chain.endings.entries()) exact[verdict] += chances[index];
  return exact;
}

/** Chance alone takes a count this far from its mean less than once in 100,000 times. */
export function expectRate(count, trials, p, message = undefined) {
  const slack = p < 1e-12 || p > 1 - 1e-12 ? 1e-6 : 4.5 * Math.sqrt(trials * p * (1 - p)) + 3;
  expect(Math.abs(count - trials * p), `${message ?? ''} ${count / trials} against ${p}`).toBeLessThan(slack);
}

/** One against one, from the scenario's own gap. Gives the exact answer. */
export function expectDuelMatches(ruleset, a, b, tactics = 'stand', trials = 4000) {
  const exact = solved(duelOf(ruleset, a, b, tactics, scenarioOf(ruleset).gap));
  const tally = tallyOf(ruleset, a, b, tactics, trials);
  for (const verdict of VERDICTS) expectRate(tally[verdict], trials, exact[verdict], verdict);
  if (exact.undecided === 0) {
    const moment = (power) => tally.rounds.reduce((sum, count, round) => sum + count * round ** power, 0) / trials;
    const error = Math.sqrt(Math.max(0, moment(2) - moment(1) ** 2) / trials);
    const message = `${moment(1)} rounds against ${exact.rounds}`;
    expect(Math.abs(moment(1) - exact.rounds), message).toBeLessThan(4.5 * error + 5 / trials);
  }
  return exact;
}
