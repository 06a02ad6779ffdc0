/** Battle logs in which every event knows its round, and where everyone stood just before it. */
import { SIDE_B } from '../../src/engine/battle-log.ts';
import { battles } from './game.ts';

export const sideOf = (figure) => Number(figure >= SIDE_B);
export const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** `board` maps each figure on the table to its place and unit. `next` is the events up to the next roll or turn. */
function annotate(events) {
  let [board, round, turn] = [new Map(), 0, 0];
  const told = events.map((event, index) => {
    if (event.kind === 'round') round = event.round;
    if (event.kind === 'turn') turn++;
    const entry = { ...event, index, round, turn, board };
    if (['deploy', 'move', 'push'].includes(event.kind)) {
      const profile = event.profile ?? board.get(event.figure).profile;
      board = new Map(board).set(event.figure, { x: event.x, y: event.y, profile, unit: profile.unit.name });
    } else if (event.kind === 'remove') board = new Map([...board].filter(([figure]) => figure !== event.figure));
    return entry;
  });
  for (const entry of told.filter(({ kind }) => kind === 'roll')) {
    let end = entry.index + 1;
    while (!['roll', 'turn', 'round', 'end'].includes(told[end].kind)) end++;
    entry.next = told.slice(entry.index + 1, end);
  }
  return told;
}

export const chronicles = (ruleset, a, b, options) => battles(ruleset, a, b, options).map(annotate);

export const ofKind = (events, kind) => events.filter((event) => event.kind === kind);
export const rollsOf = (events, rule) => ofKind(events, 'roll').filter((roll) => roll.rule.name === rule);
export const notes = (outcome, event) => outcome.effects.some(({ kind, name }) => kind === 'note' && name === event);

export const does =
  (kind, role) =>
  ({ effects }) =>
    effects.some((effect) => effect.kind === kind && effect.who.role === role);

/** The chance, on the table that a roll was made on, of an outcome that passes the test. */
export const chanceOf = ({ outcomes }, test) => outcomes.filter(test).reduce((sum, { p }) => sum + p, 0);

/** The different values, in order. Comparing this with a list also proves that there was something to compare. */
export const distinct = (values) =>
  [...new Set(values.map((value) => (typeof value === 'number' ? Number(value.toFixed(6)) : value)))].sort((a, b) =>
    a < b ? -1 : 1,
  );
