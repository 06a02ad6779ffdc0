/** Small games of units, with two bodies to set against each other. A seed always gives the same game. */
import { randomFrom } from '../../../src/stats/random.ts';

const blows = (dice) => [
  `repeat ${dice}:\n  if D6 + BONUS >= self.aim and D6 < target.save: wound target by weapon.damage`,
  `let hits = count (${dice})D6 at (max(2, self.aim - BONUS))+\nrepeat count (hits)D6 below target.save: wound target by weapon.damage`,
];
const ONE_BLOW = 'if D6 + BONUS >= self.aim and D6 < target.save: wound target by weapon.damage';
const BONUSES = [
  '0',
  '0',
  '(if self.charged then 2 else 0)',
  '(if target.foes > 1 then 2 else 0)',
  '(if self.foes > 1 then 2 else 0)',
  '(2 * min(2, self.ranks) - 2)',
  '(if self.files > target.files then 2 else 0)',
  '(if self.pins > 0 then -1 else 1)',
  '(if aspect is front then 1 else -3)',
];
const SEQUELS = [
  '',
  '',
  '\nif count (self.count)D6 at 5+ > 0: push target back 2',
  '\nif count (self.count)D6 at 6+ > 0: push self back 2',
  '\nif count (self.count)D6 at 5+ > 0 and target.pins < 2: add 1 to target.pins',
  '\nif D6 >= 5: give target shaken for 1 round',
  '\nif 2D6 >= 11: rout target',
  '\nif D6 = 1: wound self',
  '\nif self.pins = 0: add 1 to self.pins',
];

export function randomUnits(seed) {
  const random = randomFrom(seed, 2);
  const pick = (...items) => items[Math.floor(random() * items.length)];
  const grid = pick(false, false, true);
  const order = pick('sides', 'phases', 'groups');
  const arm = (rule) => ({
    rule,
    shots: pick(1, 1, 2),
    damage: pick(1, 1, 2),
    ...(rule === 'fire' && { range: pick(5, 9), may_move: pick('full', 'full', 'half', 'none') }),
  });
  const unit = (more) => ({
    aim: pick(3, 4, 5),
    save: pick(4, 5, 7, 4, 5, 7, 1),
    wounds: pick(1, 1, 2),
    speed: pick(1, 2),
    move: pick(4, 6),
    weapon: pick([arm('hack')], [arm('hack'), arm('fire')], [arm('hack'), arm('hack'), arm('fire')]),
    tactic: pick(undefined, undefined, undefined, 'rush', 'stand'),
    ...more,
  });
  const attack = (kind, name) => {
    const how = pick(
      { by: 'group' },
      { by: 'group' },
      {},
      { at: 'figure' },
      kind === 'melee' ? { against: 'each' } : { at: 'group' },
    );
    const volley = how.by ? pick(...blows('self.count * weapon.shots')) : pick(ONE_BLOW, ...blows('weapon.shots'));
    const phase = {
      [kind]: name,
      ...how,
      weapons: pick('best', 'all'),
      ranks: pick(undefined, 1, 2, 'if self.charged then 1 else 2'),
      order: pick(undefined, undefined, 'self.speed'),
      acts: kind === 'melee' ? pick('each-side', 'both') : 'each-side',
      simultaneous: pick(false, false, true),
    };
    return [phase, volley.replace('BONUS', pick(...BONUSES)) + pick(...SEQUELS)];
  };
  const [[shoot, fire], [melee, hack]] = [attack('shoot', 'fire'), attack('melee', 'hack')];
  const reaction = pick(
    undefined,
    undefined,
    { after: 'casualty', rule: 'nerve', by: 'group' },
    { after: 'charge', rule: 'nerve', by: 'group' },
  );
  const file = {
    stats: { aim: 4, save: 7, wounds: 1, speed: 1, move: 6 },
    weapon_stats: { shots: 1, damage: 1 },
    wounds: { stat: 'wounds', excess: pick('lost', 'lost', 'carried') },
    counters: { pins: 0 },
    statuses: { shaken: pick({ bars: 'move' }, { bars: ['shoot', 'melee'] }) },
    units: {
      red: unit({ files: pick(undefined, 2, 3) }),
      blue: unit({ files: pick(undefined, undefined, 2), wounds: 1 }),
      gunner: unit({ wounds: 1, weapon: [arm('hack'), arm('fire')] }),
      chief: unit({ tags: 'leader', base: pick(undefined, 2) }),
    },
    rules: { fire, hack, nerve: pick('if 2D6 > 9: rout self', 'if D6 > 3: push self back 3', 'if D6 > 4: kill self') },
    phases: [
      {
        move: 'self.move',
        by: 'group',
        ...pick({}, {}, { charge: '2D6' }, { run: 2 }, { limit: { rule: 'D3 - 1', per: 'group' } }),
      },
      ...pick([shoot, melee], [shoot, melee], [{ ...melee, shoot: 'fire' }]),
    ],
    turn: {
      order,
      reactions: reaction && [reaction],
      initiative_each_round: pick(false, true),
      break_points: pick(undefined, undefined, { group: '50%' }),
    },
    scenario: { table: [200, 200], gap: pick(3, 5, 10), rounds: 2, ...(grid && { grid: true }) },
  };
  const sides = {
    a: pick('5 red', '(3 red, chief)', '(3 red, gunner)', '(2 red, gunner, chief)', 'chief'),
    b: pick('5 blue', '(4 blue, gunner)', '(2 blue, 2 gunner)', '(3 blue, chief)', '3 red'),
    tactics: pick('rush', 'stand', 'rush,hold', 'stand,rush', 'hold,stand'),
  };
  if (!melee.against) file.turn.overlap = pick(undefined, 0, 1);
  return { file, ...sides };
}
