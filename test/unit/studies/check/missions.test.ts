import { expect, test } from 'vitest';
import { presentCheck } from '../../../../src/report/studies/check.ts';
import { checkFile } from '../../../../src/studies/check/check.ts';
import { file } from '../../../support/faults.ts';
import { findRuleFile } from '../../../support/game.ts';

const PARTS = {
  units: '{ guard: { cost: 4 } }',
  rules: '{ fight: "if D6 >= 4: kill target" }',
  turn: '{ phases: [{ move: 6 }, { melee: fight }] }',
};

function check(changes) {
  const lines = Object.entries({ ...PARTS, ...changes }).map(([key, value]) => `${key}: ${value}`);
  const { errors, warnings } = checkFile({ name: 'rules.yaml', text: file(lines.join('\n')) }, findRuleFile);
  return [...errors.map(({ message }) => message), ...warnings];
}

const second = (keys, more = {}) => ({ units: `{ guard: { cost: 4 }, odd: { cost: 5, ${keys} } }`, ...more });
const roles = (attacker, defender, more = '') => ({
  scenarios: `{ open: {}, raid: { ${more} sides: { attacker: { ${attacker} }, defender: { ${defender} } } } }`,
});
/** The zones are 36 less `depth` apart. */
const rocky = (size, depth) => ({
  terrain: `{ rock: { size: [${size}, ${size}], impassable: true } }`,
  ...roles(`zone: [[0, 0], [36, ${depth / 2}]]`, `zone: [[0, ${36 - depth / 2}], [36, 36]]`, 'terrain: [kinds: rock],'),
});
const HILLS = 'objectives: [{ at: [5, 5], radius: 1 }, { at: [9, 9], radius: 1 }],';
const SHORT = { scenarios: '{ long: { rounds: 9 }, brief: { rounds: 3 } }' };
const BOWS = { turn: '{ phases: [{ move: 6 }, { shoot: { rule: fight, range: 12 } }] }' };
const ground = (placed) => ({
  terrain: '{ wood: { size: [6, 6] }, fort: { size: [6, 6] } }',
  scenarios: `{ open: { terrain: [${placed}] } }`,
});
const TABLE = { tables: '{ worth: { 0: 0, 1: 5 } }' };

test.each([
  [
    'a score that fails with two objectives',
    { ...roles('score: "worth[self.objectives]"', 'score: 1', HILLS), ...TABLE },
    '`attacker` scores in `raid`',
  ],
  ['an arrival that fails', second('arrives: { rule: "D6 > worth[2 * round]" }', TABLE), '`odd` rolls'],
  ['a scouting move that fails', second('scouts: "worth[self.group_size + 1]"', TABLE), '`odd` rolls'],
  [
    'a rule that fails for one role',
    { ...roles('', ''), ...TABLE, rules: '{ fight: "if D6 > worth[if self is defender then 2 else 0]: kill target" }' },
    '`guard` rolls',
  ],
  [
    'a first turn that is rolled for anyway',
    { ...roles('first: true', ''), turn: '{ initiative_each_round: true, phases: [{ move: 6 }, { melee: fight }] }' },
    '`attacker` goes first only in round 1',
  ],
  ['a role with no score', roles('score: target.points_lost', ''), '`defender` can never score in `raid`'],
  [
    'a score for objectives that are not there',
    roles('score: self.objectives', 'score: 1'),
    '`attacker` can never score',
  ],
  [
    'a score for the other role',
    roles('', '', 'score: "if self is attacker then 1 else 0",'),
    '`defender` can never score',
  ],
  ['reserves that are too late', second('arrives: { from_round: 4 }', SHORT), '`odd` can never arrive in `brief`'],
  [
    'reserves whose rule is too late',
    second('arrives: { rule: round + D2 > 5 }', SHORT),
    'in `brief`: its `rule` is never true',
  ],
  [
    'reserves that wait for a role',
    second('arrives: { rule: self is attacker }', roles('', '')),
    'can never arrive in `open`',
  ],
  [
    'a gap beside two zones',
    roles('zone: [[0, 0], [36, 6]]', 'zone: [[0, 30], [36, 36]]', 'gap: 10,'),
    'the two zones say how far apart',
  ],
  [
    'a transport that no troops fit',
    {
      units:
        '{ guard: { cost: 4, group_size: [4, 8] }, boss: { cost: 9, tags: leader }, cart: { cost: 5, transports: 2 } }',
    },
    'Only a leader on his own fits in `cart`',
  ],
  ['reserves with nowhere to come on', second('arrives: { clear: 500 }'), 'Lower `clear`'],
  // On a table of 36, bases of 1 in opposite corners are 35√2 − 1 = 48.5 apart, and one in the middle is 23.7 from either.
  ['reserves with no room for their bases', second('arrives: { clear: 49 }'), 'can never arrive'],
  ['reserves that one enemy shuts out', second('arrives: { clear: 24 }'), 'while any enemy is in the middle'],
  ['a rock too large for the ground between the zones', rocky(10, 28), 'between the zones, which are 8 apart'],
  ['an `arc` on a unit', second('arc: 90'), 'The key `arc` belongs to a `weapon`, or to an attack phase.'],
  ['a `pivot` on gear', { gear: '{ horse: { pivot: 45 } }' }, 'The key `pivot` belongs to a move phase.'],
  ['a `zone` with no role', { scenarios: '{ raid: { zone: [[0, 0], [9, 9]] } }' }, 'belongs to a role'],
  ['a zone of four numbers', roles('zone: [0, 0, 36, 5]', ''), 'Give two opposite corners'],
  ['a need with no die', second('arrives: { rule: 4+ }'), 'Write it in full, as in `D6 >= 4`.'],
  ['a bare need', second('arrives: { rule: 5 }'), 'Write it in full, as in `D6 >= 5`.'],
  ['a rolled round', second('arrives: { from_round: D3 }'), 'To roll for it, add `rule: D6 >= 4`.'],
  ['scouts with no move', second('scouts: yes'), 'Give the length of its free move'],
  ['`leader` as a key', second('leader: true'), 'For a leader, write `tags: leader`.'],
  ['`leader` as a key of gear', { gear: '{ baton: { leader: true } }' }, 'For a leader, write `tags: leader`.'],
  ['`leader` as a stat', second('leader: true', { stats: '{ leader: false }' }), 'Give a unit `tags: leader`'],
  ['a label as a key', second('undead: true'), 'For a label, write `tags: undead`.'],
  ['hiding where nobody shoots', second('hides: { within: 6 }'), 'nothing in this game shoots'],
  ['hiding from no further than a bow carries', second('hides: { within: 12 }', BOWS), 'no shot carries past 12'],
  [
    'hiding where it may not stand',
    second('hides: { in: wood }, confined_to: fort', { ...BOWS, ...ground('{ kinds: wood }, { kinds: fort }') }),
    'confined to other terrain',
  ],
  ['a list of riders', second('transports: [guard]'), '`{ figures: 10, of: infantry }`'],
])('check finds %s', (_, changes, message) => expect(check(changes)).toEqual([expect.stringContaining(message)]));

test.each([
  ['reserves that can always keep clear of the middle', second('arrives: { clear: 23 }')],
  ['a rock that fits between the zones, though not in the usual gap', rocky(20, 2)],
  ['scores for objectives', roles('score: self.objectives', 'score: 2 - target.objectives', HILLS)],
  ['a role that wins by keeping the other below 0', roles('score: self.objectives - 1.5', '', HILLS)],
  ['a role that wins by making the other pay', roles('score: 100 - self.points_lost', '')],
  ['reserves that may come in the last round', second('arrives: { rule: round + D2 > 4 }', SHORT)],
  ...['base: 2', 'files: 2', 'arrives: { at: flank }', 'scouts: 3', 'transports: 5', 'holds: false'].flatMap((key) => [
    [`a dearer unit with ${key}`, second(key)],
    [
      `gear with only ${key}`,
      { gear: `{ kit: { cost: 1, ${key} } }`, ...(key.startsWith('transports') && second('scouts: 1')) },
    ],
  ]),
  [
    'a stat that only an arrival reads',
    second('luck: 3, arrives: { rule: D6 <= self.luck }', { stats: '{ luck: 1 }' }),
  ],
  [
    'gear that only an arrival reads',
    second('arrives: { rule: D6 > 4 or self has radio }', { gear: '{ radio: { cost: 1 } }' }),
  ],
  [
    'an unarmed transport',
    second('transports: 5', { rules: '{ fight: "if self has guard and D6 >= 4: kill target" }' }),
  ],
  [
    'harm that is done only in one role, by night',
    {
      options: '{ night: false }',
      ...roles('', '', 'options: { night: D6 = 6 },'),
      rules: '{ fight: "if night and self is attacker: kill target" }',
    },
  ],
])('check says nothing of %s', (_, changes) => expect(check(changes)).toEqual([]));

test('check shows every key of a unit and of a mission', () => {
  const text = file(
    `${Object.entries({
      ...PARTS,
      units: `{ guard: { cost: 4, tactic: hold, scouts: D6, arrives: { from_round: 2, rule: D6 > 3, at: flank, clear: 6 } },
      cart: { cost: 9, holds: false, transports: { figures: 5, of: guard }, weapon: { rule: fight, arc: 90, may_move: half } } }`,
      options: '{ night: false }',
      ...roles(
        'zone: [[0, 0], [36, 6]], first: true, points: 150%, score: 2',
        'break_points: 1/4',
        `${HILLS} held: seized, rounds: 4 + D3, deploy: { by: side }, options: { night: D6 = 6 },`,
      ),
    })
      .map(([key, value]) => `${key}: ${value}`)
      .join('\n')}`,
  );
  const { exhibits } = presentCheck(checkFile({ name: 'rules.yaml', text }, findRuleFile));
  const rowsOf = (title) =>
    exhibits.find((each) => each.title === title).rows.map((row) => row.filter(Boolean).join('; '));
  expect(['Weapons', 'Duties', 'Scenarios', 'Roles'].flatMap(rowsOf)).toEqual([
    'cart; fight; half; 90',
    'guard; hold; from round 2, if D6 > 3, at a flank, 6 clear; D6',
    'cart; 5 guard; no',
    'open; 36 × 36; 18; 100; a draw at the limit',
    'raid; 36 × 36; 5 to 7; deployed by side, night: D6 = 6; 2 objectives seized, self.objectives at the end',
    'raid; attacker (A); (0, 0) to (36, 6); yes; 150%; 2',
    'raid; defender (B); (0, 27) to (36, 36); 100%; side 25%',
  ]);
});

test('check finds hiding in terrain that is never placed, and passes hiding that can work', () => {
  const lurkers = (placed) => check(second('hides: { in: wood, within: 11 }', { ...BOWS, ...ground(placed) }));
  expect(lurkers('{ kinds: fort }')).toContainEqual(expect.stringContaining('since no scenario places `wood`'));
  expect(lurkers('{ kinds: wood }, { kinds: fort }')).toEqual([]);
});
