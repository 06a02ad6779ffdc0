/** The ways in which a rule may have gone so far, with equal ones merged. */
import type { Ledger } from '../effects.ts';
import { hashWith } from '../hash.ts';
import type { Value } from '../program.ts';

export interface Frame {
  variables: Value[];
  ledger: Ledger;
}

export type State = Frame & { p: number };

export const NO_ENDS: readonly State[] = [];
export const STATE_STEPS = 30;
const FEW_STATES = 12;
const MANY_STATES = 1_000;
const SPECK = 1e-20;
/** Hashes are kept this small so that a map holds them unboxed. */
const HASH_MASK = 2 ** 30 - 1;

/** A state is copied and compared whole, so a large one costs more. */
export function stepsToKeep({ variables, ledger }: Frame): number {
  let steps = STATE_STEPS + ledger.key.length / 4;
  for (const value of variables) steps += typeof value === 'string' ? 2 + value.length / 8 : 2;
  return steps;
}

function onlyLive(variables: Value[], live: Set<number>): Value[] {
  let kept = variables;
  for (let slot = 0; slot < variables.length; slot++) {
    if (variables[slot] === 0 || live.has(slot)) continue;
    if (kept === variables) kept = variables.slice();
    kept[slot] = 0;
  }
  return kept;
}

function isSame(state: State, variables: Value[], ledger: Ledger): boolean {
  if (state.ledger.hash !== ledger.hash) return false;
  for (let slot = 0; slot < variables.length; slot++) {
    const value = variables[slot];
    if (state.variables[slot] !== value && !(Number.isNaN(value) && Number.isNaN(state.variables[slot]))) return false;
  }
  return state.ledger === ledger || state.ledger.key === ledger.key;
}

function hashOf(variables: Value[], ledger: Ledger): number {
  let { hash } = ledger;
  for (const value of variables) hash = hashWith(hash, value);
  return hash & HASH_MASK;
}

export class States {
  /** In the order in which they were first reached, which fixes the order of every sum. */
  readonly all: State[] = [];
  /** Made only when there are too many to look through, which most sets never have. */
  private byHash: Map<number, number> | undefined;

  add(variables: Value[], ledger: Ledger, p: number, live?: Set<number>): void {
    if (p <= 0) return;
    const place = this.placeOf(live ? onlyLive(variables, live) : variables, ledger);
    this.all[place].p += p;
  }

  /** For a state that is known to differ from all those here. */
  addNew(variables: Value[], ledger: Ledger, p: number): void {
    if (p > 0) this.all.push({ variables, ledger, p });
  }

  /** The place in `all` of a state with only some of its variables. A new one is added, with no chance. */
  numberOf({ variables, ledger }: Frame, kept: Set<number>): number {
    return this.placeOf(onlyLive(variables, kept), ledger);
  }

  private placeOf(variables: Value[], ledger: Ledger): number {
    const { all } = this;
    if (all.length <= FEW_STATES) {
      for (let place = 0; place < all.length; place++) if (isSame(all[place], variables, ledger)) return place;
      return all.push({ variables, ledger, p: 0 }) - 1;
    }
    this.byHash ??= new Map();
    const { byHash } = this;
    while (byHash.size < all.length) {
      const state = all[byHash.size];
      let hash = hashOf(state.variables, state.ledger);
      while (byHash.has(hash)) hash++;
      byHash.set(hash, byHash.size);
    }
    let hash = hashOf(variables, ledger);
    for (let place = byHash.get(hash); place !== undefined; place = byHash.get(++hash)) {
      if (isSame(all[place], variables, ledger)) return place;
    }
    byHash.set(hash, all.length);
    return all.push({ variables, ledger, p: 0 }) - 1;
  }

  addAll(others: States, live?: Set<number>): void {
    for (const { variables, ledger, p } of others.all) this.add(variables, ledger, p, live);
  }

  /**
   * Of a great many states, most are so unlikely that all of them together are lost in the rounding of any sum. Leaving
   * them out is what lets several counts of a large pool be held at once.
   */
  withoutSpecks(): States {
    if (this.all.length < MANY_STATES) return this;
    const [kept, least] = [new States(), SPECK * this.chance];
    for (const state of this.all) if (state.p >= least) kept.all.push(state);
    return kept;
  }

  get steps(): number {
    let sum = 0;
    for (const state of this.all) sum += stepsToKeep(state);
    return sum;
  }

  get chance(): number {
    let sum = 0;
    for (const { p } of this.all) sum += p;
    return sum;
  }
}
