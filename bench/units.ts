/** The games of units at their budgets: how soon they give a first answer, and how fast they then play. */
import { median } from 'simple-statistics';
import { Board, type MatchUp } from '../src/engine/board.ts';
import { textOfForce } from '../src/ruleset/forces/force.ts';
import { kernel } from '../test/support/game.ts';
import { command } from './command.ts';
import { Field } from './field.ts';
import { check, count } from './results.ts';

const GAMES = ['dark-sector', 'regiments'];
const BATTLES = 1_000;
/** As `price` plays them: many match-ups, each only twice. */
const FIELD = { matchUps: 500, trials: 2 };
/** The battles a second are the mean over this many of those match-ups. */
const TIMED = 5;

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
    const armies = matchUps[0].forces.map((force) => textOfForce(force));
    const first = median([0, 1, 2].map(() => command('skirmish', name, ...armies, '--trials', `${BATTLES}`).seconds));
    check(`${name}, first answer`, `${first.toFixed(1)} s for ${count(BATTLES)} battles`);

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
    const [, seconds] = [0, 1].map(() => play(matchUps.slice(0, TIMED), BATTLES / TIMED));
    check(`${name}, tables filled`, `${count(BATTLES / seconds)}/s`);
  }
}
