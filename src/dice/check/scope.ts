import { type Problem, problem, quote, type Span, textOf } from '../../base/problems.ts';
import { type Expression, isDeck, type Rule, type Type, type Value } from '../program.ts';
import type { Argument, Name, Syntax } from '../syntax.ts';
import type { Depth } from './depth.ts';
import type { Vocabulary } from './vocabulary.ts';

export interface Typed {
  type: Type;
  expression: Expression;
}

export interface Variable {
  name: string;
  slot: number;
  type: Type;
  /** Whether it was given a number of figures. */
  counts?: boolean;
}

/** What the checker knows at one point of one rule. */
export interface Scope {
  vocabulary: Vocabulary;
  problems: Problem[];
  variables: Map<string, Variable>;
  /** The file's rules, by name key. */
  ruleNames: Map<string, string>;
  /** Those on the file's dice and cards, by name key. */
  symbols: Map<string, string>;
  /** Checks any expression. Dice hold expressions and expressions hold dice, so it is handed round. */
  check: (syntax: Syntax, scope: Scope) => Typed;
  /** Draws cards for the line that is being checked. Gives the pool that is drawn. */
  draw?: (deck: Typed, count: Expression, span: Span, scope: Scope) => Expression;
  /** Checks a rule for these arguments. Gives nothing if that failed, having said why. */
  call: (name: Name, args: Argument[], scope: Scope) => { rule: Rule; args: Expression[] } | undefined;
  /** Events are matched with the `note` that makes them once the whole file is read. */
  awaited: Name[];
  depth: Depth;
}

export const TYPE_NAMES: Record<Type | 'effects', string> = {
  number: 'a number',
  truth: 'true or false',
  word: 'a word',
  pool: 'a pool of dice',
  symbols: 'a pool of symbols',
  deck: 'a deck of numbers',
  'symbol-deck': 'a deck of symbols',
  length: 'a distance',
  effects: 'effects',
  unknown: 'unknown',
};

export const constant = (type: Type, value: Value, span: Span): Typed => ({
  type,
  expression: { kind: 'constant', value, span },
});

/** Notes a problem, and gives a stand-in that raises no further ones. */
export function complain(scope: Scope, message: string, span: Span): Typed {
  scope.problems.push(problem(message, span));
  return constant('unknown', 0, span);
}

export function tooDeep(scope: Scope, span: Span): Typed {
  const limit = `the limit is ${scope.depth.limit} operations one inside another, with those of helper rules`;
  return complain(scope, `This is nested too deeply: ${limit}. Use \`let\` for parts.`, span);
}

function remedy(found: Type, wanted: Type, text: string): string {
  if (found === 'length') return 'Compare it (`distance <= 6`), or round it (`distance / 1 round up`).';
  if (found === 'truth' && wanted === 'number') return `Write ${quote(`(if ${text} then 1 else 0)`)}.`;
  if (found === 'number' && wanted === 'truth') {
    const both = ' To count two faces, keep the dice with `let` and add a `count` of each.';
    return `Compare it with something, as in ${quote(`${text} > 0`)}.${/^count\b.*\bshowing\b/is.test(text) ? both : ''}`;
  }
  const whole = /^[\w.]+$|^\(.*\)$/.test(text) ? text : `(${text})`;
  if (found === 'pool') return `Write ${quote(`total ${whole}`)} or ${quote(`count ${whole} at 4+`)}.`;
  if (found === 'symbols') return `Count one of them, as in ${quote(`count ${whole} showing hit`)}.`;
  if (isDeck(found)) return `Draw from it: ${quote(`draw 1 from ${text}`)}.`;
  if (isDeck(wanted)) return 'List its cards: `deck of (4 of 1 to 13)`.';
  if (wanted === 'symbols') return 'List the faces of such a die: `D(blank, hit, hit + crit)`.';
  if (wanted === 'pool') return 'Keep the dice first: `let dice = pool 5D6`.';
  return found === 'word' ? 'Test it with `is`, or look it up in a table.' : '';
}

export function expectType(scope: Scope, { type, expression }: Typed, wanted: Type): Expression {
  if (type === wanted || type === 'unknown' || wanted === 'unknown') return expression;
  const text = textOf(expression.span);
  const message = `${quote(text)} is ${TYPE_NAMES[type]}, but this needs ${TYPE_NAMES[wanted]}.`;
  return complain(scope, `${message} ${remedy(type, wanted, text)}`.trim(), expression.span).expression;
}

export const checkAs = (type: Type, syntax: Syntax, scope: Scope): Expression =>
  expectType(scope, scope.check(syntax, scope), type);
