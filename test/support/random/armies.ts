/** Small games of mixed groups, in which nothing punishes a side for its losses. A seed always gives the same game. */
import { randomFrom } from '../../../src/stats/random.ts';

const VOLLEYS = [
  'repeat self.count * weapon.shots:\n  if D6 >= self.aim and D6 < target.save: wound target by weapon.damage',
  'let hits = count (self.count * weapon.shots)D6 at (self.aim)+\nrepeat count (hits)D6 below target.save: wound target by weapon.damage',
  'repeat count (self.count * weapon.shots)D6 at (self.aim)+:\n  if D6 < target.save: wound target by D2',
  'repeat self.count:\n  if D6 >= self.aim and weapon.damage + D6 > 8 - target.save: wound target',
];

/**
 * If `massed`, every attack falls on a whole group and reaches right across the table, so that where figures stand
 * doesn't matter. Otherwise they have ranges to close, and a melee.
 */
export function randomArmies(seed, massed) {
  const random = randomFrom(seed, 1);
  const pick = (...items) => items[Math.floor(random() * items.length)];
  const gun = () => ({
    rule: 'fire',
    range: massed ? 60 : pick(8, 12, 18),
    shots: pick(1, 1, 2),
    damage: pick(1, 1, 2),
  });
  const unit = (guns) => ({ aim: pick(3, 4, 5), save: pick(3, 4, 5, 7), wounds: pick(1, 1, 2), weapon: guns });
  const order = pick('sides', 'phases', 'groups');
  const attack = (uses) => ({
    ...uses,
    ...(massed ? pick({ by: 'group' }, { at: 'group' }) : pick({ by: 'group' }, {}, {})),
    weapons: pick('best', 'all'),
    ...pick({}, {}, order === 'groups' ? {} : { acts: 'both', simultaneous: true }),
  });
  return {
    stats: { aim: 4, save: 7, wounds: 1 },
    weapon_stats: { shots: 1, damage: 1 },
    wounds: { stat: 'wounds', excess: pick('lost', 'lost', 'carried') },
    units: {
      red: unit([gun()]),
      blue: unit(pick([gun()], [gun(), gun()], massed ? [gun()] : [])),
      chief: { ...unit([gun()]), tags: 'leader' },
      runt: { aim: 6, weapon: [] },
    },
    gear: { gift: { weapon: gun() } },
    rules: { fire: pick(...VOLLEYS), hack: pick(...VOLLEYS) },
    phases: massed ? [attack({ shoot: 'fire' })] : [{ move: pick(4, 6) }, attack({ shoot: 'fire', melee: 'hack' })],
    turn: { order },
    scenario: { table: [30, 30], gap: 16, rounds: 300 },
  };
}
