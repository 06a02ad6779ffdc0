/** Small missions that mix roles, reserves, scouts, transports and reactions at random. A seed always gives the same one. */
import { randomFrom } from '../../../src/stats/random.ts';
import { randomGame, randomUnitGame } from './games.ts';

const zone = (left, bottom, right, top) => [
  [left, bottom],
  [right, top],
];

/** On a table of 40 by 36: end to end, side to side, and corner to corner. */
const ZONES = [
  [zone(0, 0, 40, 12), zone(4, 22, 36, 36)],
  [zone(28, 0, 40, 36), zone(0, 2, 13, 34)],
  [zone(0, 22, 24, 36), zone(14, 0, 40, 14)],
];
const SCORES = [
  'self.objectives',
  'target.points_lost * 0.1',
  '2 * self.objectives + (if self is raider then 1 else 0)',
];

/** One seed in five has only loose figures, with nothing that calls for formations. */
export function randomMission(seed) {
  const isLoose = seed % 5 === 4;
  const { file } = isLoose ? randomGame(seed, false) : randomUnitGame(seed);
  const random = randomFrom(seed + 2e6);
  const pick = (...items) => items[Math.floor(random() * items.length)];
  const maybe = (chance, part) => (random() < chance ? part : {});
  const { red, blue, chief } = file.units;
  const { base: _base, files: _files, ...foot } = red;
  const arrives = {
    from_round: pick(1, 2, 3),
    at: pick('edge', 'flank', 'anywhere'),
    ...maybe(0.5, { rule: 'D6 >= 4' }),
    ...maybe(0.6, { clear: pick(3, 6) }),
  };
  const transports = pick(4, 7, { figures: 6, of: 'foot' });
  const truck = { ...chief, tags: 'vehicle', base: pick([2, 3], 2), transports, ...maybe(0.2, { arrives }) };
  const units = {
    ...{ red, blue: { ...blue, ...maybe(0.3, { holds: false }) }, chief, foot },
    ...(!isLoose && seed % 3 === 0 && { red: { ...red, hides: { within: 4 }, deploys_last: 'guard' } }),
    ...(!isLoose && {
      truck: { ...truck, holds: false },
      ghost: { ...blue, arrives },
      scout: { ...foot, scouts: pick(4, 'D6') },
    }),
  };
  const zones = random() < 0.5 ? pick(...ZONES) : undefined;
  const isBag = file.turn.order === 'groups' && random() < 0.5;
  const role = (index) => ({
    ...(zones && { zone: zones[index] }),
    ...maybe(0.5, { score: pick(...SCORES) }),
    ...maybe(0.3, { break_points: pick('2/3', { group: '1/2' }) }),
  });
  const rule = isLoose ? 'snap' : pick('snap', 'fire');
  const mayBeShared = rule === 'snap' || file.rules.fire.includes('self.count');
  const overwatch = { after: 'move', rule, by: mayBeShared ? pick('figure', 'group') : 'figure' };
  const speed = (phase) =>
    phase.move ? { ...phase, move: `(${phase.move}) + (if self is vehicle then 5 else 0)` } : phase;
  return {
    forces: isLoose
      ? ['(3 red, chief), 3 foot, 2 blue', '(4 blue, chief), 4 foot']
      : ['(3 foot, chief), 3 foot, truck, (2 ghost, chief), 3 scout', '4 red, 4 foot, truck, 3 ghost, 2 scout'],
    file: {
      ...file,
      options: { night: false },
      units: Object.fromEntries(Object.entries(units).map(([name, unit]) => [name, { ...unit, cost: pick(5, 12) }])),
      rules: { ...file.rules, snap: 'if D6 >= (if options.night then 6 else 5) and distance <= 8: wound target' },
      phases: isLoose ? file.phases : file.phases.map(speed),
      turn: {
        ...file.turn,
        ...(isBag && { order: 'bag', initiative_each_round: false }),
        ...maybe(0.5, { reactions: [...file.turn.reactions, overwatch] }),
      },
      scenario: {
        ...file.scenario,
        table: [40, 36],
        rounds: pick(6, '4 + D3'),
        ...maybe(zones ? 0 : 0.5, { gap: '8 + D6' }),
        ...maybe(0.5, { options: { night: 'D6 >= 4' } }),
        ...maybe(isLoose ? 0 : 0.4, { deploy: { by: seed % 2 === 0 ? 'group' : 'side' } }),
        sides: { raider: { ...role(0), ...maybe(isBag ? 0 : 0.4, { first: pick(true, false) }) }, guard: role(1) },
        objectives: [8, 20, 32].map((x) => ({ at: [x, pick(10, 18, 26)], radius: pick(1, 3) })),
        held: pick('alone', 'by-most', 'seized'),
        [pick('score', 'score_each_round')]: pick(...SCORES),
        at_limit: 'score',
      },
    },
  };
}
