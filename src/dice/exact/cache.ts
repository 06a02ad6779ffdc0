/** The throws, helper results and turns of loops that evaluations share. Having them changes no result and no refusal. */

import { LIMITS } from '../../base/limits.ts';
import type { Ledger } from '../effects.ts';
import { keyOfValues } from '../operators.ts';
import type { Dealt } from '../pools/deal.ts';
import type { Rule, Statement, Value } from '../program.ts';
import type { Remembered } from './budget.ts';
import type { Distribution, Values } from './chances.ts';
import { AnswerTree } from './memo.ts';
import type { State } from './states.ts';

export interface HelperResult {
  /** For a helper that has effects. */
  ends: readonly State[];
  /** For one that gives a value. */
  values: Values;
}

/** A helper rule, or some lines of a rule. */
export type Work = Rule | Statement[];

type Calls = AnswerTree<Remembered<HelperResult>>;

/** In the units of `EvaluationCache.size`. */
const MOST_SIZE = 750_000;

/** Keeps things by lists of values, with a branch for each value. That is quicker than making text of them. */
export class Trie<T> {
  kept: T | undefined;
  private branches: Map<Value | object, Trie<T>> | undefined;

  next(key: Value | object): Trie<T> {
    this.branches ??= new Map();
    let branch = this.branches.get(key);
    if (!branch) {
      branch = new Trie();
      this.branches.set(key, branch);
    }
    return branch;
  }

  along(values: Value[]): Trie<T> {
    let trie: Trie<T> = this;
    for (const value of values) trie = trie.next(value);
    return trie;
  }
}

export class EvaluationCache {
  throws = new Trie<Remembered<Distribution>>();
  reveals = new Trie<Remembered<Dealt[]>>();
  /** Roughly how many small objects are held. */
  size = 0;
  private calls = new Trie<Calls>();
  private ledgers = new Map<string, Ledger>();

  /** `mostSteps` is the limit on each of the evaluations. */
  constructor(readonly mostSteps: number = LIMITS.ruleSteps) {}

  /** Equal ledgers are one object, so that whatever is worked out from one is found again by its identity. */
  shared(ledger: Ledger): Ledger {
    const known = this.ledgers.get(ledger.key);
    if (known) return known;
    this.ledgers.set(ledger.key, ledger);
    this.size += 2 + ledger.effects.length;
    return ledger;
  }

  callsOf(work: Work, args: Value[], ledger: Ledger): Calls {
    const trie = this.calls.next(work).along(args).next(ledger.key);
    if (!trie.kept) {
      trie.kept = new AnswerTree();
      this.size += 4 + args.length + (keyOfValues(args).length + ledger.key.length) / 64;
    }
    return trie.kept;
  }

  /** Only between evaluations: within one, work that was dropped would be charged for twice. */
  trim(): void {
    if (this.size <= MOST_SIZE) return;
    this.throws = new Trie();
    this.reveals = new Trie();
    this.calls = new Trie();
    this.ledgers = new Map();
    this.size = 0;
  }
}
