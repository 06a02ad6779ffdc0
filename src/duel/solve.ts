/** Solves a chain exactly, by the expected number of visits to each state, one component at a time. */
import type { Chain, Edge } from './chain.ts';
import { componentsOf } from './components.ts';

export interface Solution {
  /** The chance of each of the chain's endings. */
  chances: number[];
  rounds: number;
}

const MOST_DENSE = 800;
const MOST_SWEPT_EDGES = 3e8;
const SETTLED = 1e-14;

/**
 * Removes the states one by one, passing each one's edges on to those that led to it. Nothing is ever subtracted
 * (Grassmann, Taksar and Heyman, 1985), so a tiny chance of leaving keeps all its digits.
 */
function eliminate(rows: Edge[][], component: number[], visits: Float64Array): void {
  const size = component.length;
  const places = new Map(component.map((state, place) => [state, place]));
  // The last column is the chance of leaving, and the last row is what flows in.
  const flows = Array.from({ length: size + 1 }, () => new Float64Array(size + 1));
  for (const [from, state] of component.entries()) {
    for (const { to, p } of rows[state]) flows[from][places.get(to) ?? size] += p;
    flows[size][from] = visits[state];
  }
  const onward = new Float64Array(size);
  for (let gone = 0; gone < size; gone++) {
    const row = flows[gone];
    for (let to = gone + 1; to <= size; to++) onward[gone] += row[to];
    for (let from = gone + 1; from <= size; from++) {
      const share = flows[from][gone] / onward[gone];
      if (share > 0) for (let to = gone + 1; to <= size; to++) flows[from][to] += share * row[to];
    }
  }
  for (let place = size - 1; place >= 0; place--) {
    let arriving = flows[size][place];
    for (let from = place + 1; from < size; from++) arriving += visits[component[from]] * flows[from][place];
    visits[component[place]] = arriving / onward[place];
  }
}

/** Pushes what is left round a large component until it is negligible. Gives false if that takes too long. */
function sweep(rows: Edge[][], component: number[], visits: Float64Array): boolean {
  const inside = new Uint8Array(rows.length);
  const waiting = new Float64Array(rows.length);
  for (const state of component) [inside[state], waiting[state], visits[state]] = [1, visits[state], 0];
  for (let edges = 0; edges < MOST_SWEPT_EDGES; ) {
    if (component.reduce((sum, state) => sum + waiting[state], 0) < SETTLED) return true;
    for (const state of component) {
      const amount = waiting[state];
      waiting[state] = 0;
      visits[state] += amount;
      for (const { to, p } of rows[state]) if (to >= 0 && inside[to]) waiting[to] += amount * p;
      edges += rows[state].length;
    }
  }
  return false;
}

/** Gives nothing if the chain is too tangled to solve in a few seconds. */
export function solve({ rows, opensRound, endings }: Chain): Solution | undefined {
  const visits = new Float64Array(rows.length);
  const solution = { chances: endings.map(() => 0), rounds: 0 };
  visits[0] = 1;
  for (const component of componentsOf(rows)) {
    if (component.length <= MOST_DENSE) eliminate(rows, component, visits);
    else if (!sweep(rows, component, visits)) return undefined;
    const inside = new Set(component);
    for (const state of component) {
      if (opensRound[state]) solution.rounds += visits[state];
      for (const { to, p } of rows[state]) {
        if (to < 0) solution.chances[~to] += visits[state] * p;
        else if (!inside.has(to)) visits[to] += visits[state] * p;
      }
    }
  }
  const total = solution.chances.reduce((sum, chance) => sum + chance, 0);
  return { ...solution, chances: solution.chances.map((chance) => chance / total) };
}
