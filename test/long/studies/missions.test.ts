/** Answers that were planted in a small game, and that `price` must find. */
import { expect, test } from 'vitest';
import { command, workIn } from '../../support/command.ts';

/** A truck has no weapon. In `race` it reaches an objective in two rounds, and a rifleman on foot in five. */
const GAME = `format: 1
name: Planted missions
stats: { move: 6, toughness: 4 }
units:
  rifleman: { cost: 10, group_size: 4, weapon: { rule: fire, range: 18 } }
  truck: { cost: 15, group_size: 1, base: [2, 3], move: 18, toughness: 6, holds: false, transports: 4 }
lists: { budget: 200 }
rules:
  fire: |
    repeat self.count:
      if D6 >= 4 + target.cover and D6 >= target.toughness: wound target
turn:
  order: groups
  phases:
    - { move: self.move, by: group }
    - { shoot: fire, by: group }
terrain:
  trench: { size: [36, 6], cover: 1 }
scenarios:
  death: { table: [36, 36], gap: 18, rounds: 20 }
  race:
    table: [36, 80]
    gap: 66
    rounds: 7
    objectives: [{ at: [6, 40], radius: 3 }, { at: [18, 40], radius: 3 }, { at: [30, 40], radius: 3 }]
    score_each_round: self.objectives
  open: &siege
    table: [36, 36]
    rounds: 20
    sides: { attacker: { zone: [[0, 0], [36, 6]] }, defender: { zone: [[0, 22], [36, 28]] } }
  siege:
    <<: *siege
    terrain: [{ kinds: trench, at: [18, 25] }]
`;

async function price(...options) {
  workIn({ 'game.yaml': GAME });
  const usual = ['--checks', 'none', '--pin', 'rifleman=10', '--workers', '1', '--json'];
  return JSON.parse((await command('price', 'game.yaml', ...usual, ...options)).stdout);
}

test('a transport is worth clearly more where the objectives are distant than in a fight to the death', async () => {
  const { prices } = await price('--scenario', 'death, race', '--trials', '3000');
  const [death, race] = prices.find(({ name }) => name === 'truck').byMission;
  expect(race.low).toBeGreaterThan(death.high);
  expect(race.value - death.value).toBeGreaterThan(5);
});

test('a defender in a trench needs fewer points than its attacker, and one in the open does not', async () => {
  const { roleBalance } = await price('--scenario', 'open, siege', '--tactics', 'stand', '--trials', '1500');
  const [open, siege] = roleBalance.map(({ even }) => even);
  expect(open.value).toBeCloseTo(1, 1);
  // Its cover stops a third of the hits. By Lanchester's square law, √1.5 times the figures make that up.
  expect(siege.value).toBeCloseTo(Math.sqrt(1.5), 1);
});
