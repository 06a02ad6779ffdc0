/** Small games that mix the engine's primitives at random. A seed always gives the same game. */
import { randomFrom } from '../../../src/stats/random.ts';

const BLOWS = [
  'if D6 + self.skill >= 5: wound target',
  'if D6 + weapon.power >= 5: wound target by D3',
  'if D6 + (if self.charged then 2 else 0) - (if self.moved then 1 else 0) >= 5: kill target',
  'let roll = D6\nif roll >= 5: wound target\nif roll = 1: wound self',
  'let roll = D6\nif roll >= 5: wound target\nif roll = 4: push target back 2',
  'let roll = D6\nif roll >= 5: wound target\nif roll = 1: push self back 3',
  'let roll = D6\nif roll >= 5: wound target\nif roll <= 2: give target Knocked_Down for 1 round',
  'let roll = D6\nif roll >= 5: wound target\nif roll = 1: give self Knocked_Down for 1 round',
  'if D6 + (if target is Knocked_Down then 2 else 0) >= 5: wound target, note Big_Hit',
  'if D6 >= 3: wound target\nset self.Reload to 2',
  'if D6 + self.ammo >= 6: wound target\nsubtract 1 from self.ammo',
  'if D6 + (if distance <= 5 then 2 else 0) - target.cover >= 5: wound target',
  'if D6 + target.wounds_lost + min(round, 2) >= 6: wound target, heal self',
  'if D6 + target.foes - band >= 4: rout target',
  'repeat self.count:\n  if D6 >= 5: wound target by 2',
  'if D6 >= 3:\n  for each figure within 2 of target: burn',
  'if D6 >= 4:\n  for each figure within 2 of target, 2 astray: burn\nelse:\n  for each enemy in cone 6 by 3: burn',
];
const GATES = ['self.Reload = 0', 'self.ammo > 0', 'distance <= 7', 'not self.moved', 'target.wounds_lost = 0'];
const NERVES = [
  'if D6 = 1: rout self',
  'if D6 <= 2: push self back 2',
  'if D6 <= 2: give self Knocked_Down for 1 round',
];
const TERRAIN = {
  woods: { size: [4, 3], going: 2, no_stopping: true, blocks_sight: true },
  house: { size: [3, 3], impassable: true, blocks_sight: true },
  wall: { size: [5, 1], cover: 2, crossing_cost: 'D3' },
  fence: { size: [5, 1], cover: 1, height: 1, crossing: { rule: 'climb', crossed_if: 'over' } },
  road: { size: [2, 8], move: 2 },
  track: { size: [2, 6], going: 0.5 },
  mud: { size: [4, 4], move: -1, move_at_most: 3 },
};

/** An offer that is never made, for a game whose melee weapons are not used. */
const NO_MELEE = { melee: ['hack', 'stab'].map((rule) => ({ rule, when: false })) };

/** Its figures are loose. On an `open` table nobody can reach an edge, so one against one means the same as a duel. */
export function randomGame(seed, open) {
  const random = randomFrom(seed);
  const pick = (...items) => items[Math.floor(random() * items.length)];
  const maybe = (chance, part) => (random() < chance ? part : {});
  const order = pick('sides', 'phases', 'groups');
  const party = () => pick('figure', 'figure', 'group', order === 'groups' ? 'group' : 'side');
  const use = (rule) => ({ rule, needs_weapon: rule !== 'hack', ...maybe(0.25, { when: pick(...GATES) }) });
  const weapon = (rule) => ({
    rule,
    ranges: pick([4, 8], [6], [5, 12]),
    power: pick(0, 1),
    ...maybe(0.25, { min_range: 3 }),
    ...maybe(0.4, { may_move: pick('none', 'half') }),
  });
  const unit = () => ({
    skill: pick(0, 1, 2),
    life: pick(1, 1, 2, 3),
    weapon: [
      ...pick([], [weapon('fire')], [weapon('fire'), weapon('throw')]),
      ...pick([], [{ rule: 'hack' }, { rule: 'stab' }]),
    ],
  });
  const attack = (uses, by = party()) => ({
    ...uses,
    by,
    acts: pick('each-side', 'each-side', 'both', order === 'phases' ? 'first' : 'both'),
    weapons: pick('best', 'all'),
    ...maybe(0.3, { order: 'self.skill' }),
    ...maybe(0.35, { simultaneous: true }),
    ...maybe(uses.melee && by === 'figure' ? 0.4 : 0, { against: 'each' }),
  });
  const move = {
    move: pick('D6', 4, 'D3 + self.skill + 1', '5 - self.wounds_lost'),
    by: party(),
    ...maybe(0.4, { run: 'D3' }),
    ...maybe(0.3, { charge: pick('2D4', 6), short_charge: pick('stays', 'advances') }),
    ...maybe(0.2, { charge_test: 'D6 >= 3' }),
    ...maybe(0.2, { limit: { rule: 'D4 - 1', per: 'group', counts: pick('figure', 'profile', 'group') } }),
  };
  const shoot = { shoot: [use('fire'), use('throw')] };
  const melee = { melee: [use('hack'), use('stab')] };
  const attacks = pick([attack(shoot), attack(melee)], [attack({ ...shoot, ...melee })], [attack(shoot), NO_MELEE]);
  const extra = pick([], [], [{ test: 'rally', by: party() }], [{ aid: { rule: 'mend', range: pick(0, 3) } }]);
  const reactions = [
    { after: 'charge', rule: 'nerve', by: pick('figure', 'group') },
    { after: 'casualty', rule: 'nerve', by: pick('group', 'side', 'every-group') },
    { after: 'event', event: 'big hit', rule: 'nerve', by: pick('figure', 'group') },
  ].filter(() => random() < 0.25);
  const spacing = pick({ grid: true }, { base: 1 }, { base: 1, contact: 0.5 }, { base: 0 });
  const crowded = {
    table: [pick(12, 24), 24],
    rounds: 12,
    edge: pick('stops', 'flees'),
    terrain: [{ kinds: Object.keys(TERRAIN), count: pick(0, 4, 10), margin: 1 }],
    ...maybe(0.3, { objectives: [{ at: [6, 12], radius: 2 }], score: 'self.objectives', at_limit: 'score' }),
  };
  const tactic = () => pick('rush', 'stand', 'stand', open ? 'stand' : 'mass', 'hold');
  return {
    tactics: `${pick('rush', 'stand')},${tactic()}`,
    file: {
      stats: { skill: 0, life: 1 },
      weapon_stats: { power: 0 },
      wounds: { stat: 'life', excess: pick('lost', 'carried') },
      counters: { Reload: { each_turn: -1 }, ammo: 2 },
      statuses: { Knocked_Down: { bars: pick(['move'], ['shoot', 'melee'], ['move', 'shoot', 'melee', 'aid']) } },
      units: { red: unit(), blue: unit(), chief: { ...unit(), tags: 'leader' } },
      rules: {
        ...Object.fromEntries(['fire', 'throw', 'hack', 'stab'].map((name) => [name, pick(...BLOWS)])),
        burn: 'if D6 + weapon.power >= 4: wound target',
        nerve: pick(...NERVES),
        rally: pick('if D6 >= 4: clear self of Knocked_Down', 'if D6 = 1: wound self', 'if D6 = 6: note Big_Hit'),
        mend: 'if D6 = 6: heal target',
        climb: 'if D6 > height + 1: note over',
        shout: 'note Big_Hit',
      },
      terrain: TERRAIN,
      phases: pick([move, ...attacks, ...extra], [...extra, move, ...attacks], [attacks[0], move, ...attacks.slice(1)]),
      turn: {
        order,
        coherency: 'none',
        initiative_each_round: pick(true, false),
        reactions,
        ...maybe(0.3, { break_points: pick({ group: '1/2' }, { side: '2/3' }) }),
      },
      scenario: { gap: pick(4, 9, 12), ...spacing, ...(open ? { table: [20, 1000], rounds: 200 } : crowded) },
    },
  };
}

const FLANKING_BLOWS = [
  'if D6 + (if aspect = "flank" then 1 else if aspect = "rear" then 2 else 0) >= 5: wound target',
  'repeat self.count:\n  if D6 >= (if aspect = "front" then 6 else 4): wound target',
  'if D6 + min(self.ranks, 2) - (if target.files > 2 then 1 else 0) >= 6: wound target',
];

/**
 * The same game with units: most seeds have bodies, and the rest have figures that move one by one among blocks and large
 * bases. `red` and `blue` are rank and file, and `chief` is a leader.
 */
export function randomUnitGame(seed) {
  const { file, tactics } = randomGame(seed, false);
  const random = randomFrom(seed + 1e6);
  const pick = (...items) => items[Math.floor(random() * items.length)];
  const maybe = (chance, part) => (random() < chance ? part : {});
  const hasBodies = seed % 4 !== 3;
  const { grid } = file.scenario;
  const base = () => (grid ? pick(2, [1, 2], [2, 1]) : pick(0.8, 1.6, [1, 1], [1, 2], [1.5, 0.8]));
  const unit = ({ weapon, ...rest }, shape) => ({
    ...rest,
    weapon: weapon.map((each) => ({ ...each, ...maybe(0.2, { arc: pick(45, 180, 360) }) })),
    ...maybe(0.35, { base: base() }),
    ...shape,
  });
  const files = () => ({ files: pick(2, 3, 4, 'self.group_size * 0.5') });
  const phase = (each) => {
    if (each.move) return { ...each, ...(hasBodies && { by: 'group' }), ...maybe(0.6, { pivot: pick(45, 90, 180) }) };
    if (!each.by || each.test) return each;
    return {
      ...each,
      ...maybe(hasBodies && !each.against ? 0.5 : 0, { by: 'group' }),
      ...maybe(0.4, { ranks: pick(1, 2, '1 + self.skill') }),
      ...maybe(each.melee ? 0.25 : 0, { reach: pick(2, 3) }),
      ...maybe(0.25, { arc: pick(90, 180, 270) }),
      ...maybe(0.25, { split: true }),
    };
  };
  const { coherency: _, ...turn } = file.turn;
  const objectives = [6, 12, 18].map((x) => ({ at: [x, 18], radius: pick(1, 3) }));
  const scoring = {
    objectives,
    [pick('score', 'score_each_round')]: 'self.objectives',
    held: pick('alone', 'by-most'),
  };
  const { objectives: _objectives, score: _score, at_limit: _atLimit, ...scenario } = file.scenario;
  // These go by the seed and take no dice, so that the rest of a game is the same with or without them.
  const overlap = seed % 3 === 1 && file.phases.every(({ against }) => against !== 'each') ? { overlap: seed % 2 } : {};
  const reforms = hasBodies && seed % 5 < 2;
  const gear = { ...file.gear, wall: { files: 3, add: { skill: 2 } }, swarm: { add: { skill: 1 } } };
  return {
    tactics,
    file: {
      ...file,
      ...(reforms && { gear }),
      units: {
        red: unit(file.units.red, maybe(hasBodies ? 0.5 : 1, files())),
        blue: unit(file.units.blue, maybe(0.3, files())),
        chief: unit(file.units.chief, {}),
      },
      rules: {
        ...file.rules,
        ...Object.assign(...['fire', 'hack', 'stab'].map((name) => maybe(0.4, { [name]: pick(...FLANKING_BLOWS) }))),
      },
      phases: file.phases.map(phase),
      turn: {
        ...(hasBodies ? { ...turn, ...maybe(0.3, { coherency: pick(1, 3) }) } : file.turn),
        ...overlap,
        ...(reforms && { reform: seed % 2 === 0 ? 'wall' : ['wall', 'swarm'] }),
      },
      scenario: { ...scenario, table: [pick(30, 40), 36], ...maybe(0.4, { ...scoring, at_limit: 'score' }) },
    },
  };
}
