/** Games whose missions have answers that arithmetic gives. */
import { file } from '../../../support/faults.ts';
import { gameFrom } from '../../../support/game.ts';

const textOf = (parts) =>
  file(
    Object.entries(parts)
      .map(([key, value]) => `${key}: ${value}`)
      .join('\n'),
  );

/** The sides never meet, so the score alone decides. */
export const counting = (scenarios, more = {}) =>
  gameFrom(
    textOf({
      units: '{ cheap: { cost: 4 }, dear: { cost: 5 } }',
      lists: '{ budget: 80 }',
      rules: '{ fight: "if D6 >= 4: kill target" }',
      turn: '{ phases: [{ move: 1 }, { melee: fight }] }',
      scenarios: `{ ${Object.entries(scenarios).map(([name, keys]) => `${name}: { table: [40, 40], gap: 20, base: 1, contact: 1, ${/rounds:/.test(keys) ? '' : 'rounds: 1, '}${keys} }`)} }`,
      ...more,
    }),
  );

/** Everybody shoots from the start, until one side is gone. */
export const shooting = (scenarios, more = {}) =>
  gameFrom(
    textOf({
      options: '{ siege: false }',
      units: '{ foot: { cost: 5 }, twin: { cost: 8 } }',
      lists: '{ budget: 50 }',
      rules: '{ shoot: "if D6 >= 5: kill target" }',
      turn: '{ order: phases, phases: [{ shoot: { rule: shoot, range: 60 }, simultaneous: true, acts: both }] }',
      scenarios: `{ ${Object.entries(scenarios).map(([name, keys]) => `${name}: { table: [30, 20], gap: 8, base: 1, contact: 1, ${keys} }`)} }`,
      ...more,
    }),
  );

/** Only its double points keep the attacker level with a defender whose figures count double. */
export const DOUBLED =
  'sides: { attacker: { points: 200%, score: self.side_size }, defender: { score: 2 * self.side_size } }';
export const WALKOVER = 'sides: { attacker: { first: true, score: 1 }, defender: {} }';
export const [MANY, FEW] = ['score: self.side_size', 'score: 0 - self.side_size'];
