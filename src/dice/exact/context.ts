/** What expressions, statements and loops may ask of the evaluator that runs them. */
import type { Span } from '../../base/problems.ts';
import type { Ledger } from '../effects.ts';
import type { Ask, Rule, Statement, Value } from '../program.ts';
import type { Budget } from './budget.ts';
import type { EvaluationCache, HelperResult, Work } from './cache.ts';
import type { Values } from './chances.ts';
import type { States } from './states.ts';

export interface Context {
  ask: Ask;
  budget: Budget;
  cache: EvaluationCache;
  /** The results of a helper rule that gives a value. */
  call: (rule: Rule, args: Value[], ledger: Ledger) => Values;
}

export interface StatementContext extends Context {
  /** The results of any helper rule. */
  run: (rule: Rule, args: Value[], ledger: Ledger) => HelperResult;
  /** Does some work once for each set of answers to the questions that it asks. */
  remembered: (what: Work, args: Value[], ledger: Ledger, span: Span, work: () => HelperResult) => HelperResult;
  /** The states that come out of a block. */
  block: (body: Statement[], start: States, exits: Exits) => States;
}

/** Where states go when they leave a rule. A finished state's one variable is the rule's value. */
export interface Exits {
  finished: States;
  again: States;
  watcher: Watcher | undefined;
}

/** Sees the states that come to each of one rule's own statements. */
export interface Watcher {
  see: (statement: Statement, states: States) => void;
  /** The pass through the rule that was just seen is made this often, on average. */
  endPass: (times: number) => void;
}
