/** For the keys of units and missions whose values have a shape of their own: how one is written, and where it belongs. */

import { nameKey } from '../../base/names.ts';
import { quote } from '../../base/problems.ts';
import { LEADER_TAG } from '../forces/profile.ts';

const PART = '(units|templates|gear)\\.[^.]+';
export const HOW_TO_HIDE = 'Say where it hides and how near an enemy finds it, as in `{ in: wood, within: 12 }`.';
const SCENARIO = 'scenarios\\.[^.]+';

/** By the path of a key. A list of the types that it may have would leave a designer no wiser. */
const SHAPES: [path: string, advice: string][] = [
  [`${PART}\\.transports`, 'Give the figures that it carries, such as `10`, or `{ figures: 10, of: infantry }`.'],
  [`${PART}\\.arrives`, 'Say when and where, as in `{ from_round: 2, rule: D6 >= 4, at: flank }`.'],
  [`${PART}\\.arrives\\.from_round`, 'Give the first round as a number. To roll for it, add `rule: D6 >= 4`.'],
  [`${PART}\\.hides`, HOW_TO_HIDE],
  [`${PART}\\.base`, 'Give the width of a round base, such as `2` or `40mm`, or `[width, depth]`.'],
  [`${SCENARIO}\\.deploy`, 'Write its keys in braces, as in `{ by: side }` or `{ files: 10 }`.'],
  [`${SCENARIO}\\.sides`, 'Name two roles, as in `{ attacker: { first: true }, defender: {} }`.'],
  [`${SCENARIO}\\.sides\\.[^.]+\\.zone`, 'Give two opposite corners, as in `[[0, 0], [72, 12]]`.'],
  ['turn\\.phases\\.\\d+\\.arc', 'Give the whole width of the arc in degrees, such as `90`.'],
];

export function adviceOnShape(path: PropertyKey[]): string | undefined {
  return SHAPES.find(([pattern]) => new RegExp(`^${pattern}$`).test(path.join('.')))?.[1];
}

const ROLE = 'a role, under the `sides` of a scenario';
const HOMES: [keys: string, home: string][] = [
  ['arc', 'a `weapon`, or to an attack phase'],
  ['range ranges min-range may-move needs-sight', 'a `weapon`'],
  ['pivot', 'a move phase'],
  ['ranks reach split', 'an attack phase'],
  ['coherency overlap reform', 'the `turn`'],
  ['from-round clear', '`arrives`'],
  ['zone first', ROLE],
  ['break-points', `the \`turn\`, or to ${ROLE}`],
  ['arrives scouts transports holds hides deploys-last', 'a unit or gear'],
  ['near', 'the `deploy` of a scenario'],
];

/** For one of those keys, where it has no meaning. */
export function adviceOnHome(key: string): string | undefined {
  const home = HOMES.find(([keys]) => keys.split(' ').includes(nameKey(key)))?.[1];
  return home && `The key ${quote(key)} belongs to ${home}.`;
}

/** For a key of a unit or gear that is neither ours nor a stat, such as `leader: true`. */
export function adviceOnLabel(key: string, value: unknown): string | undefined {
  const tag = quote(`tags: ${nameKey(key)}`);
  if (nameKey(key) === LEADER_TAG) return `For a leader, write ${tag}.`;
  return /^(true|yes)$/i.test(String(value)) ? `For a label, write ${tag}.` : undefined;
}
