/** Battles whose every die is chosen by the test. One that is left over, or missing, is an error. */
import { expect } from 'vitest';
import { scenarioOf } from '../../src/ruleset/play/in-play.ts';
import { boardFor, matchUp } from './arena.ts';
import { audit } from './audit/audit.ts';

/**
 * The kernel rolls one die of 32 bits for a whole rule, and looks up the outcome. This is the die that falls where a face of
 * a D6 would, in a rule whose outcomes rise with the face.
 */
export const d6 = (face) => Math.round(((face - 0.5) / 6) * 2 ** 32) - 2 ** 31;

/** For a rule with no dice in it, which takes a die all the same. */
export const ANY = 0;

/** The log of a battle in which side A goes first. */
export function playScripted(ruleset, a, b, tactics, dice) {
  const [board, match] = [boardFor(ruleset), matchUp(ruleset, a, b, tactics)];
  let trial = 0;
  while (board.record(match, 1, trial).find(({ kind }) => kind === 'round').first !== 0) trial++;
  const log = board.record(match, 1, trial, dice);
  expect(audit(ruleset, scenarioOf(ruleset), log)).toEqual([]);
  return log;
}
