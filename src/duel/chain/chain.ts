/**
 * A duel's Markov chain. It has a state wherever a turn starts or a roll has just been made, so what follows a roll is
 * worked out once, by however many ways it is reached.
 */

import { getOrMake, numbered } from '../../base/maps.ts';
import { rulesInPlay, turnOf } from '../../ruleset/play/in-play.ts';
import { openerOf } from '../rules/mission.ts';
import {
  alternatingSteps,
  type Ending,
  endingOf,
  type Step,
  stepsOf,
  survivorsOf,
  turnsPerRound,
} from '../rules/turn.ts';
import { budgetOf, NotExact } from '../state/budget.ts';
import type { Line } from '../state/line.ts';
import { type Duel, openingOfDuel } from '../state/opening.ts';
import { type Independent, keyOfLines, type Setting, type Standing, withLines } from '../state/standing.ts';
import { componentsOf } from './components.ts';
import { lastRoundOf } from './last-round.ts';
import type { Product, Row } from './rows.ts';

/** State 0 is the start. */
export interface Chain {
  rows: Row[];
  opens: Step['opens'][];
  endings: Ending[];
  turnsPerRound: 1 | 2;
  /** If the sides only take turns, no state but the start opens a round. This says whose turn each state is in. */
  movers?: Standing['first'][];
  /** With no limit of rounds: the sets of states that lead to each other. Every state can then reach an ending. */
  components?: number[][];
  /** With one: the limit, and for each state that opens a round, the ending if it stops there. */
  limit?: { rounds: number; stops: Map<number, number> };
}

/** Together these keep the building of a chain to a few seconds, and a few hundred megabytes. */
const MOST_STATES = 500_000;
const MOST_STEPS = 5_000_000;
const CELLS_PER_STEP = 50;

/** The states that differ only in their lines. */
class Stage {
  readonly states = new Map<number, number>();
  readonly grid: Int32Array[] = [];
  readonly lines = [new Map<Line, number>(), new Map<Line, number>()];
}

class Explorer {
  readonly rows: Row[] = [];
  readonly opens: Chain['opens'] = [];
  readonly endings: Ending[] = [];
  private readonly endingPlaces = new Map<string, number>();
  private readonly stages = new Map<number, Map<number, Stage>>();
  private readonly stepAt: number[] = [];
  readonly standings: Standing[] = [];
  /** The states still to be followed in this round, and those that open the next. */
  private waiting: number[] = [];
  private later: number[] = [];

  constructor(
    private readonly setting: Setting,
    private readonly steps: Step[],
  ) {}

  /** Round by round, so that nothing past the limit is followed. */
  explore(start: Standing, rounds: number): void {
    this.stateAt(0, start);
    for (let round = 1; round <= rounds && this.later.length > 0; round++) {
      [this.waiting, this.later] = [this.later, []];
      for (const state of this.waiting) this.rows[state] = this.follow(this.stepAt[state], this.standings[state]);
    }
  }

  undecidedAt(state: number): number {
    return this.endingAt({ verdict: 'undecided', survivors: survivorsOf(this.standings[state]) });
  }

  private endingAt(ending: Ending): number {
    const place = numbered(this.endingPlaces, `${ending.verdict} ${ending.survivors}`);
    this.endings[place] = ending;
    return ~place;
  }

  private stageAt(at: number, { gap, round, first }: Standing): Stage {
    const stages = getOrMake(this.stages, gap, () => new Map());
    return getOrMake(stages, (round * 3 + (first ?? 2)) * this.steps.length + at, () => {
      this.setting.spend(10);
      return new Stage();
    });
  }

  private stateAt(at: number, standing: Standing): number {
    const { states } = this.stageAt(at, standing);
    const key = keyOfLines(standing);
    const known = states.get(key);
    if (known !== undefined) return known;
    const state = this.rows.push([]) - 1;
    if (state >= MOST_STATES) throw new NotExact();
    const { opens } = this.steps[at];
    states.set(key, state);
    this.opens.push(opens);
    this.stepAt.push(at);
    this.standings.push(standing);
    (opens === 'round' ? this.later : this.waiting).push(state);
    return state;
  }

  /** Plays on as far as the next roll that matters, the next turn or the end. */
  private follow(from: number, start: Standing): Row {
    const { setting, steps } = this;
    for (let [at, standing] = [from, start]; ; ) {
      const { play, skip, mayEnd } = steps[at];
      const ending = mayEnd && endingOf(setting, standing);
      if (ending) return [{ to: this.endingAt(ending), p: 1 }];
      setting.spend(0.5);
      const next = play(setting, standing);
      const onward = (after: Standing): number => at + (skip ? skip(after, standing) : 1);
      if (!Array.isArray(next)) return this.productOf(onward(standing), next);
      if (next.length > 1) return next.map(([after, p]) => ({ to: this.stateAt(onward(after), after), p }));
      at = onward(next[0][0]);
      standing = next[0][0];
      if (steps[at].opens) return [{ to: this.stateAt(at, standing), p: 1 }];
    }
  }

  private productOf(at: number, { standing, lines: [ours, theirs] }: Independent): Product {
    const { grid, lines } = this.stageAt(at, standing);
    const down = ours.map(([line]) => numbered(lines[0], line));
    const across = theirs.map(([line]) => numbered(lines[1], line));
    const width = lines[1].size;
    this.setting.spend((down.length * across.length) / CELLS_PER_STEP);
    for (let i = 0; i < down.length; i++) {
      let cells = grid[down[i]];
      if (!cells || cells.length < width) {
        this.setting.spend(width / 4);
        const wider = new Int32Array(2 * width);
        wider.set(cells ?? []);
        grid[down[i]] = cells = wider;
      }
      // Nothing leads back to state 0, so that stands for a cell not yet filled.
      for (let j = 0; j < across.length; j++)
        if (cells[across[j]] === 0) cells[across[j]] = this.stateAt(at, withLines(standing, ours[i][0], theirs[j][0]));
    }
    return { grid, down, across, downChances: ours.map(([, p]) => p), acrossChances: theirs.map(([, p]) => p) };
  }
}

/** A set of states that can never be left is a stalemate. */
function endStalemates(explorer: Explorer, components: number[][]): void {
  const { rows } = explorer;
  const home = new Int32Array(rows.length);
  for (const [index, component] of components.entries()) for (const state of component) home[state] = index;
  for (const [index, component] of components.entries()) {
    const leaves = (state: number): boolean => {
      const row = rows[state];
      if (Array.isArray(row)) return row.some(({ to }) => to < 0 || home[to] !== index);
      return row.down.some((line) => row.across.some((cell) => home[row.grid[line][cell]] !== index));
    };
    if (component.some(leaves)) continue;
    const to = explorer.undecidedAt(component[0]);
    for (const state of component) rows[state] = [{ to, p: 1 }];
  }
}

/** Throws `NotExact` if the chain would be past its limits, or meets a rule that is too large to work out. */
export function buildChain(duel: Duel): Chain {
  const { setting, standing, lines } = openingOfDuel(duel);
  const turn = turnOf(duel.ruleset);
  const lastRound = lastRoundOf(rulesInPlay(turn));
  const alternates =
    turnsPerRound(setting) === 2 &&
    !turn.initiativeEachRound &&
    lastRound === 1 &&
    duel.rounds === undefined &&
    openerOf(duel.scenario) === undefined;
  const steps = alternates ? alternatingSteps(setting) : stepsOf(setting, lastRound);
  const explorer = new Explorer({ ...setting, spend: budgetOf(lines, MOST_STEPS) }, steps);
  explorer.explore(standing, duel.rounds ?? Infinity);
  const { rows, opens, endings } = explorer;
  const chain = { rows, opens, endings, turnsPerRound: turnsPerRound(setting) };
  if (duel.rounds !== undefined) {
    const stops = new Map<number, number>();
    for (const [state, kind] of opens.entries()) if (kind === 'round') stops.set(state, explorer.undecidedAt(state));
    return { ...chain, limit: { rounds: duel.rounds, stops } };
  }
  const components = componentsOf(rows);
  endStalemates(explorer, components);
  return { ...chain, components, movers: alternates ? explorer.standings.map(({ first }) => first) : undefined };
}
