/** Events for logs that are written by hand, to see what the audit makes of them. */
import { fightersOf } from '../../src/ruleset/forces/force.ts';
import { force } from './game.ts';

/**
 * Gives a function for the events that set a formation down. Each of `shapes` is a unit, its figures' places to the right
 * and ahead, and its footprint's half width, half depth and rounding. `turn` is in degrees, clockwise from north.
 */
export const putterOf =
  (ruleset, shapes) =>
  (first, name, x, y, turn = 0, event = { kind: 'deploy' }) => {
    const [unit, places, [halfWidth, halfDepth, rounding]] = shapes[name];
    const [[{ profile }]] = fightersOf(force(ruleset, unit));
    const [dx, dy] = [Math.sin((turn * Math.PI) / 180), Math.cos((turn * Math.PI) / 180)];
    const figures = Array.from({ length: places.length / 2 }, (_, index) => {
      const [right, ahead] = places.slice(2 * index);
      return {
        ...event,
        figure: first + index,
        profile,
        x: x + right * dy + ahead * dx,
        y: y - right * dx + ahead * dy,
      };
    });
    const shape = {
      x,
      y,
      ahead: [dx, dy],
      hasFront: Boolean(profile.files ?? profile.base),
      halfWidth,
      halfDepth,
      rounding,
    };
    return [...figures, { kind: 'form', figure: first, size: figures.length, ...shape }];
  };
