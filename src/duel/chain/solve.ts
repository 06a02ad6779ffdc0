/** Solves a chain exactly, by the expected number of visits to each state. */

import { SIDES } from '../state/standing.ts';
import type { Chain } from './chain.ts';
import { componentsOf } from './components.ts';
import { type Edge, edgesAmong, edgesOf, type Row, sizeOf, spread, targetsOf } from './rows.ts';

export interface Solution {
  /** The chance of each of the chain's endings. */
  chances: number[];
  rounds: number;
}

type Inner = [edges: Edge[], leaving: number];

/** The edges that may still be followed. */
interface Work {
  left: number;
}

const FEW_STATES = 300;
const MOST_DENSE = 2_000;
const MOST_EDGES = 3e8;
/** What is left going round when it is this little can't change a digit of the answer. */
const SETTLED = 1e-15;
const NEGLIGIBLE = 1e-26;

/**
 * Removes the states one by one, passing each one's edges on to those that led to it. Nothing is ever subtracted
 * (Grassmann, Taksar and Heyman, 1985), so a tiny chance of leaving keeps all its digits.
 */
function eliminate(inner: Inner[], arriving: number[], space: Float64Array): number[] {
  const size = inner.length;
  const width = size + 1;
  // The last column is the chance of leaving, and the last row is what flows in.
  const flows = width ** 2 <= space.length ? space.fill(0, 0, width ** 2) : new Float64Array(width ** 2);
  for (const [from, [edges, leaving]] of inner.entries()) {
    for (const { to, p } of edges) flows[from * width + to] += p;
    flows[from * width + size] = leaving;
    flows[size * width + from] = arriving[from];
  }
  const onward = arriving.map(() => 0);
  for (let gone = 0; gone < size; gone++) {
    const row = gone * width;
    for (let to = gone + 1; to <= size; to++) onward[gone] += flows[row + to];
    for (let from = gone + 1; from <= size; from++) {
      const share = flows[from * width + gone] / onward[gone];
      if (share > 0) for (let to = gone + 1; to <= size; to++) flows[from * width + to] += share * flows[row + to];
    }
  }
  const visits = arriving.slice();
  for (let place = size - 1; place >= 0; place--) {
    let total = flows[size * width + place];
    for (let from = place + 1; from < size; from++) total += visits[from] * flows[from * width + place];
    visits[place] = total / onward[place];
  }
  return visits;
}

/** Pushes what is left round a large component until it is negligible. Gives nothing if the work left falls to `floor`. */
function sweep(inner: Inner[], arriving: number[], work: Work, floor: number): number[] | undefined {
  const waiting = Float64Array.from(arriving);
  const visits = arriving.map(() => 0);
  const total = (): number => waiting.reduce((sum, amount) => sum + amount, 0);
  const [settled, edges] = [SETTLED * total(), inner.reduce((sum, [each]) => sum + 1 + each.length, 0)];
  while (total() > settled) {
    work.left -= edges;
    if (work.left < floor) return undefined;
    for (let state = 0; state < inner.length; state++) {
      const amount = waiting[state];
      waiting[state] = 0;
      visits[state] += amount;
      for (const { to, p } of inner[state][0]) waiting[to] += amount * p;
    }
  }
  return visits;
}

/** Sweeping is nearly always the quicker way with a large component, but not with one that is seldom left. */
function visitsIn(inner: Inner[], arriving: number[], space: Float64Array, work: Work): number[] | undefined {
  const size = inner.length;
  if (size <= FEW_STATES) return eliminate(inner, arriving, space);
  if (size > MOST_DENSE) return sweep(inner, arriving, work, 0);
  const swept = sweep(inner, arriving, work, Math.max(0, work.left - size ** 3 / 100));
  return swept ?? (work.left > 0 ? eliminate(inner, arriving, space) : undefined);
}

/** One component at a time, each after all that lead to it. */
function solveForEver(chain: Chain, endings: Float64Array): number | undefined {
  const { rows, opens, components = componentsOf(rows) } = chain;
  const arrivals = new Float64Array(rows.length);
  const places = new Int32Array(rows.length).fill(-1);
  const space = new Float64Array((FEW_STATES + 1) ** 2);
  const work = { left: MOST_EDGES };
  let rounds = 0;
  arrivals[0] = 1;
  for (const component of components) {
    if (component.every((state) => arrivals[state] === 0)) continue;
    for (const [place, state] of component.entries()) places[state] = place;
    const inner = component.map((state) => edgesAmong(rows[state], places));
    const arriving = component.map((state) => arrivals[state]);
    const visits = visitsIn(inner, arriving, space, work);
    if (!visits) return undefined;
    for (const [place, state] of component.entries()) {
      places[state] = -1;
      if (opens[state] === 'round') rounds += visits[place];
      spread(rows[state], visits[place], arrivals, endings);
    }
  }
  return rounds;
}

/** Once for each side that may begin, since a round opens with each of that side's turns. */
function solveAlternating(chain: Chain, movers: Required<Chain>['movers'], endings: Float64Array): number | undefined {
  let rounds = 0;
  for (const first of SIDES) {
    const start = edgesOf(chain.rows[0]).flatMap(({ to, p }) => (movers[to] === first ? { to, p: 2 * p } : []));
    const opens = chain.opens.map((kind, state) => (kind && movers[state] === first ? 'round' : kind));
    const own = solveForEver({ ...chain, rows: chain.rows.with(0, start), opens }, endings);
    if (own === undefined) return undefined;
    rounds += own / 2;
  }
  return rounds;
}

/** The states that don't open a round, each after all that lead to it within one. */
export function orderWithin(rows: Row[], isStart: (state: number) => boolean): number[] {
  const waiting = new Int32Array(rows.length);
  const starts = Uint8Array.from(rows, (_, state) => Number(isStart(state)));
  const order: number[] = [];
  const eachInner = (state: number, visit: (to: number) => void): void => {
    const targets = targetsOf(rows[state]);
    for (let index = 0; index < targets.length; index++) if (starts[targets[index]] === 0) visit(targets[index]);
  };
  for (const state of rows.keys()) if (!starts[state]) eachInner(state, (to) => waiting[to]++);
  for (const state of rows.keys()) if (!starts[state] && waiting[state] === 0) order.push(state);
  for (const state of order) eachInner(state, (to) => --waiting[to] === 0 && order.push(to));
  return order;
}

/** Round by round, until the limit or until next to nothing is left. */
function solveToLimit(
  { rows, opens }: Chain,
  { rounds: limit, stops }: Required<Chain>['limit'],
  endings: Float64Array,
): number | undefined {
  const amounts = new Float64Array(rows.length);
  const [openers, within] = [[...stops.keys()], orderWithin(rows, (state) => opens[state] === 'round')];
  let [rounds, work] = [0, 0];
  const pass = (state: number, amount: number): void => {
    if (amount < NEGLIGIBLE) return;
    spread(rows[state], amount, amounts, endings);
    work += sizeOf(rows[state]);
  };
  amounts[0] = 1;
  for (let round = 1; round <= limit; round++) {
    const starting = openers.map((state) => amounts[state]);
    const playing = starting.reduce((sum, amount) => sum + amount, 0);
    if (playing < SETTLED / limit) break;
    rounds += playing;
    amounts.fill(0);
    for (const [index, state] of openers.entries()) pass(state, starting[index]);
    for (const state of within) pass(state, amounts[state]);
    work += rows.length;
    if (work > 3 * MOST_EDGES) return undefined;
  }
  for (const [state, ending] of stops) endings[~ending] += amounts[state];
  return rounds;
}

/** Gives nothing if the chain is too tangled to solve in a few seconds. */
export function solve(chain: Chain): Solution | undefined {
  const endings = new Float64Array(chain.endings.length);
  const { limit, movers } = chain;
  const unlimited = (): number | undefined =>
    movers ? solveAlternating(chain, movers, endings) : solveForEver(chain, endings);
  const rounds = limit ? solveToLimit(chain, limit, endings) : unlimited();
  if (rounds === undefined) return undefined;
  const total = endings.reduce((sum, chance) => sum + chance, 0);
  return { chances: [...endings].map((chance) => chance / total), rounds };
}
