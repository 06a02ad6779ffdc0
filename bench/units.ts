/** The games of units at their budgets: what filling their rows costs, over a field of lists. */
import { Board, type MatchUp } from '../src/engine/board.ts';
import { kernel } from '../test/support/game.ts';
import { Field } from './field.ts';
import { check } from './results.ts';

const GAMES = ['dark-sector', 'regiments'];
/** As `price` plays them: many match-ups, each only twice. */
const FIELD = { matchUps: 500, trials: 2 };

/** V8 compiles on other threads, and a study's workers leave it no spare core, so those threads count too. */
function processorSeconds(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

export function units(): void {
  for (const name of GAMES) {
    const field = new Field(name, 1);
    const matchUps = field.draw(FIELD.matchUps).map(({ forces }): MatchUp => ({ forces, tactics: ['auto', 'auto'] }));
    const board = new Board(kernel, field.ruleset, field.scenario);
    const play = (some: MatchUp[], trials: number): number =>
      processorSeconds(() => {
        for (const matchUp of some) board.play(matchUp, 1, 0, trials);
      });
    const [empty, filled] = [0, 1].map(() => play(matchUps, FIELD.trials).toFixed(1));
    check(`${name}, ${FIELD.matchUps} match-ups`, `${empty} s from empty tables, ${filled} s from full ones`, [
      !board.isFull,
      'one board holds them',
    ]);
  }
}
