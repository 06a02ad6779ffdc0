import { expect, test } from 'vitest';
import { chronicles, ofKind, sideOf } from '../../support/chronicle.ts';
import { bundled } from '../../support/game.ts';

test('with `deploy_in_turn` the first player deploys last, 18" from the enemy, and each figure is within 2" of a friend', () => {
  const forces = ['6 dwarf + shield, 3 elf + long-bow, man + sling, man', '18 orc, 2 man + short-bow, orc + sling'];
  const ruleset = bundled('javukchari', 'options.deploy_in_turn=true', 'scenarios.standard.rounds=1');
  for (const events of chronicles(ruleset, ...forces, { tactics: 'hold', trials: 20 })) {
    const placed = ofKind(events, 'arrive');
    const { first } = ofKind(events, 'round')[0];
    const sizes = [11, 21];
    expect(placed.map(({ figure }) => sideOf(figure))).toEqual(
      [1 - first, first].flatMap((side) => Array(sizes[side]).fill(side)),
    );
    for (const one of placed) {
      const nearestOf = (side) =>
        Math.min(
          ...placed
            .filter((other) => other !== one && sideOf(other.figure) === side)
            .map(({ x, y }) => Math.hypot(x - one.x, y - one.y) - 1),
        );
      expect(nearestOf(sideOf(one.figure))).toBeLessThan(2.01);
      expect(nearestOf(1 - sideOf(one.figure))).toBeGreaterThan(17.99);
    }
  }
});
