/** Checks dice and cards, and the phrases that read them. */

import { nameKey, suggestion } from '../../base/names.ts';
import { attempt, quote, type Span, textOf } from '../../base/problems.ts';
import { handled } from '../handled-dice.ts';
import { packPool } from '../pools/pool.ts';
import {
  type DiceUse,
  type Expression,
  type Handling,
  isDeck,
  isPool,
  type PoolOperation,
  type Type,
} from '../program.ts';
import type { Changes, FaceTest, Syntax } from '../syntax.ts';
import { checkCount, checkFaces, explosionsOf, mapChanges, mapHandling, mapThrow } from '../throw.ts';
import { rolls } from '../walk.ts';
import { checkAs, complain, constant, expectType, type Scope, TYPE_NAMES, type Typed } from './scope.ts';

type Of<K extends Syntax['kind']> = Syntax & { kind: K };
type Pooled = NonNullable<Handling<unknown>['pooled']>;

const SAY_WHAT_FAILS = 'Say what fails: `count 3D6 at 4+ reroll failures`, or `3D6 reroll below 4`.';

const operated = (type: Type, operation: PoolOperation, operands: Expression[], span: Span): Typed => ({
  type,
  expression: { kind: 'pool', operation, operands, span },
});

const unknown = (span: Span): Typed => constant('unknown', 0, span);

/** Dice are added up unless something else is asked of them. */
const addedUp = ({ expression }: Typed): Typed =>
  operated('number', { does: 'total', implied: true }, [expression], expression.span);

/** A symbol hides a rule of its name, since only a symbol makes sense here. A variable or a stat may hold one. */
function checkSymbol(syntax: Syntax, scope: Scope): Expression {
  if (syntax.kind !== 'name') return checkAs('word', syntax, scope);
  const key = nameKey(syntax.name.text);
  const type = scope.variables.get(key)?.type ?? scope.vocabulary.options.get(key)?.type;
  if (type === 'word' || type === 'unknown') return checkAs('word', syntax, scope);
  if (scope.symbols.has(key)) return constant('word', key, syntax.span).expression;
  if (scope.ruleNames.has(key)) return checkAs('word', syntax, scope);
  const advice = suggestion(syntax.name.text, scope.symbols.values());
  return complain(scope, `No die or card shows ${quote(syntax.name.text)}. ${advice}`, syntax.span).expression;
}

/** In a helper that nobody calls, a pool's type is unknown, and only the name after `showing` tells. */
const isOfSymbols = (type: Type, face: Syntax | undefined, scope: Scope): boolean =>
  type === 'symbols' || (type === 'unknown' && face?.kind === 'name' && scope.symbols.has(nameKey(face.name.text)));

function checkChanges(changes: Changes<Syntax>, symbols: boolean, span: Span, scope: Scope): Changes<Expression> {
  const { reroll, explode, keep } = changes;
  const wrong = (message: string): Changes<Expression> => {
    complain(scope, message, span);
    return {};
  };
  if (!symbols) {
    if (explode?.any) return wrong('`on any` is for symbols. For numbers, write `explode on 5+`.');
    return mapChanges(changes, (part) => checkAs('number', part, scope));
  }
  if (keep) return wrong("Symbols have no highest or lowest, so they can't be kept. Count them, and use `min`.");
  if (reroll && reroll.mode !== 'showing') return wrong('Say which symbol is rerolled: `reroll showing blank`.');
  if (explode && (!explode.any || explode.into === 'total')) {
    return wrong('Say which symbol brings another die: `explode on any crit`.');
  }
  return mapChanges(changes, (part) => checkSymbol(part, scope));
}

function checkDice(syntax: Of<'dice'>, asked: DiceUse<Expression>, scope: Scope, span = syntax.span): Typed {
  const { count, faces, own, reroll } = syntax.dice;
  const symbols = typeof own?.[0] === 'string';
  const use: DiceUse<Expression> = symbols ? { as: 'pool' } : asked;
  const [number, sides] = [checkAs('number', count, scope), checkAs('number', faces, scope)];
  const dice = {
    count: number,
    faces: own ? { ...sides, written: undefined } : sides,
    own,
    ...checkChanges(syntax.dice, symbols, span, scope),
  };
  if (!symbols && reroll?.mode === 'failures' && use.as !== 'count') return complain(scope, SAY_WHAT_FAILS, span);
  const expression: Expression = { kind: 'dice', dice, use, span };
  // Only numbers written in place are judged now: an option's value may be one that an `if` keeps from this line.
  attempt(scope.problems, () => {
    if (count.kind === 'number') checkCount(count.value, span);
    if (faces.kind !== 'number') return;
    checkFaces(faces.value, span);
    const on = syntax.dice.explode?.on;
    const thrown = mapThrow(expression, (part) => (part.kind === 'constant' ? (part.value as number) : 0));
    if (!on || on.kind === 'number') explosionsOf(thrown, span);
  });
  return { type: symbols ? 'symbols' : use.as === 'pool' ? 'pool' : 'number', expression };
}

/** Where only a pool makes sense, plain dice are one, and so are dice of several kinds with `+` between them. */
function asPool(typed: Typed, pooled: Pooled, scope: Scope): Typed {
  const { type, expression } = typed;
  if (isPool(type) || type === 'unknown') return typed;
  if (type !== 'number') return { type: 'unknown', expression: expectType(scope, typed, 'pool') };
  const pool = attempt(scope.problems, () => handled(expression, { pooled }, expression.span));
  return pool ? { type: 'pool', expression: pool } : unknown(expression.span);
}

const numberPool = (typed: Typed, pooled: Pooled, scope: Scope): Expression =>
  expectType(scope, asPool(typed, pooled, scope), 'pool');

const isNumberDice = (syntax: Syntax): syntax is Of<'dice'> =>
  syntax.kind === 'dice' && typeof syntax.dice.own?.[0] !== 'string';

/** `count` is for a count that rerolls its failures. */
function checkChanged(syntax: Of<'changed'>, scope: Scope, count?: FaceTest<Syntax>): Typed {
  const { span } = syntax;
  const source = scope.check(syntax.operand, scope);
  if (source.type !== 'number' && !isPool(source.type)) return asPool(source, 'kept', scope);
  const { keep, ...changes } = checkChanges(syntax.changes, source.type === 'symbols', span, scope);
  if (changes.reroll?.mode === 'failures' && !count) return complain(scope, SAY_WHAT_FAILS, span);
  if (count && keep)
    return complain(scope, 'Say which faces are rerolled before some are kept: `reroll below 4`.', span);
  const times = syntax.times && checkAs('number', syntax.times, scope);
  let typed = source;
  if (changes.reroll || changes.explode || times) {
    const pooled = count ? 'counted' : keep && 'kept';
    const test = count && { mode: count.mode, face: checkAs('number', count.face, scope) };
    const handling: Handling<Expression> = { ...changes, times, pooled, count: test };
    // A trial finds what is wrong with a helper's dice now. A stat's are not known until a figure rolls them.
    const trial = mapHandling(handling, () => constant('number', 1, span).expression);
    if (!attempt(scope.problems, () => handled(source.expression, trial, span))) return unknown(span);
    const type = count ? 'number' : keep ? 'pool' : source.type;
    typed = { type, expression: { kind: 'handled', source: source.expression, handling, span } };
  }
  if (!keep) return typed;
  const kept = operated('pool', { does: 'keep', end: keep.end }, [numberPool(typed, 'kept', scope), keep.count], span);
  return source.type === 'number' ? addedUp(kept) : kept;
}

function checkTally({ operand, test, span }: Of<'count'>, scope: Scope): Typed {
  const number = (): FaceTest<Expression> => ({ mode: test.mode, face: checkAs('number', test.face, scope) });
  if (isNumberDice(operand)) return checkDice(operand, { as: 'count', test: number() }, scope, span);
  if (operand.kind === 'changed' && operand.changes.reroll?.mode === 'failures') {
    return checkChanged({ ...operand, span }, scope, test);
  }
  const { type, expression } = asPool(scope.check(operand, scope), 'counted', scope);
  if (!isOfSymbols(type, test.face, scope)) {
    return operated('number', { does: 'count', mode: test.mode }, [expression, number().face], span);
  }
  if (test.mode !== 'showing' || test.face.kind === 'number') {
    return complain(scope, 'These dice show symbols, not numbers. Count one of them, as in `showing hit`.', span);
  }
  return operated('number', { does: 'count-symbol' }, [expression, checkSymbol(test.face, scope)], span);
}

/** `+` after a pool joins another to it, or adds a number to each of its dice. */
export function checkPoolSum({ operator, span }: Of<'arithmetic'>, pool: Typed, other: Typed, scope: Scope): Typed {
  if (other.type === 'unknown') return unknown(span);
  if (operator === '+' && other.type === pool.type) {
    return operated(pool.type, { does: 'join' }, [pool.expression, other.expression], span);
  }
  if (pool.type === 'symbols' || isPool(other.type)) {
    const advice =
      pool.type === 'symbols' ? 'Count them first, or `cancel` one symbol with another.' : 'Count or total it first.';
    const [verb, joiner] = operator === '+' ? ['added', 'to'] : ['taken', 'from'];
    const what = `${quote(textOf(other.expression.span))} is ${TYPE_NAMES[other.type]}`;
    return complain(scope, `${what}, which can't be ${verb} ${joiner} ${TYPE_NAMES[pool.type]}. ${advice}`, span);
  }
  const amount = expectType(scope, other, 'number');
  if (rolls(amount)) {
    const text = textOf(amount.span);
    const mixed = operator === '+' ? ` To put the dice in the pool, use brackets: ${quote(`+ (pool ${text})`)}.` : '';
    const advice = `To change each die by one roll, name it first: ${quote(`let bonus = ${text}`)}.`;
    return complain(scope, advice + mixed, span);
  }
  const negated: Expression = {
    kind: 'apply',
    does: 'negate',
    compute: (by) => 0 - (by as number),
    operands: [amount],
    span,
  };
  return operated('pool', { does: 'shift' }, [pool.expression, operator === '+' ? amount : negated], span);
}

function checkDraw({ count, deck, span }: Of<'draw'>, scope: Scope): Typed {
  const [number, cards] = [checkAs('number', count, scope), scope.check(deck, scope)];
  if (!isDeck(cards.type) || !scope.draw) return { type: 'unknown', expression: expectType(scope, cards, 'deck') };
  const hand = scope.draw(cards, number, span, scope);
  return cards.type === 'deck' ? addedUp({ type: 'pool', expression: hand }) : { type: 'symbols', expression: hand };
}

/** For any kind of syntax that `check` doesn't know itself. */
export function checkDicePhrase(syntax: Syntax, scope: Scope): Typed {
  const { span } = syntax;
  switch (syntax.kind) {
    case 'dice':
      return checkDice(syntax, { as: 'total' }, scope);
    case 'changed':
      return checkChanged(syntax, scope);
    case 'count':
      return checkTally(syntax, scope);
    case 'pairs': {
      const pools = [syntax.left, syntax.right].map((side) => numberPool(scope.check(side, scope), 'paired', scope));
      return operated('number', { does: 'pairs', operator: syntax.operator }, pools, span);
    }
    case 'sets': {
      const least = syntax.least ? checkAs('number', syntax.least, scope) : constant('number', 2, span).expression;
      const pool = numberPool(scope.check(syntax.operand, scope), 'counted', scope);
      return operated('number', { does: 'sets', question: syntax.question }, [pool, least], span);
    }
    case 'cancel': {
      const pool = checkAs('symbols', syntax.operand, scope);
      const symbols = syntax.symbols.map((each) => checkSymbol(each, scope));
      return operated('symbols', { does: 'cancel' }, [pool, ...symbols], span);
    }
    case 'deck':
      return constant(typeof syntax.cards[0] === 'string' ? 'symbol-deck' : 'deck', packPool(syntax.cards, span), span);
    case 'draw':
      return checkDraw(syntax, scope);
    case 'pool': {
      const { type, expression } = asPool(scope.check(syntax.operand, scope), 'counted', scope);
      return { type, expression: { ...expression, written: undefined, span } };
    }
    default: {
      const { operand } = syntax as Of<'total'>;
      if (isNumberDice(operand)) return checkDice(operand, { as: 'total' }, scope, span);
      const pool = numberPool(scope.check(operand, scope), 'counted', scope);
      return operated('number', { does: 'total', implied: false }, [pool], span);
    }
  }
}
