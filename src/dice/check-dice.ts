import { applied, check, checkAs } from './check-expression.ts';
import { countPairs, facesOf, keepOfPool, passes, wholeNumber } from './operators.ts';
import { attempt } from './problems.ts';
import type { DiceUse, Expression } from './program.ts';
import { complain, expectType, type Scope, type Typed } from './scope.ts';
import type { Dice, Syntax } from './syntax.ts';
import { checkCount, checkFaces } from './throw.ts';

type Of<K extends Syntax['kind']> = Syntax & { kind: K };

export function checkDice(syntax: Of<'dice'>, use: DiceUse<Expression>, scope: Scope, span = syntax.span): Typed {
  const { count, faces, explode, reroll, keep } = syntax.dice;
  const number = (part: Syntax): Expression => checkAs('number', part, scope);
  const dice: Dice<Expression> = {
    count: number(count),
    faces: number(faces),
    explode,
    reroll: reroll && 'face' in reroll ? { mode: reroll.mode, face: number(reroll.face) } : reroll,
    keep: keep && { end: keep.end, count: number(keep.count) },
  };
  if (reroll?.mode === 'failures' && use.as !== 'count') {
    return complain(scope, 'Say what fails: `count 3D6 at 4+ reroll failures`, or `3D6 reroll below 4`.', span);
  }
  if (explode && (keep || use.as === 'pool')) {
    return complain(scope, "Exploding dice can be added up or counted, but can't be kept or pooled.", span);
  }
  // Only numbers written in place are judged now: an option's value may be one that an `if` keeps from this line.
  attempt(scope.problems, () => {
    if (count.kind === 'number') checkCount(count.value, span);
    if (faces.kind === 'number') checkFaces(faces.value, explode, span);
  });
  return { type: use.as === 'pool' ? 'pool' : 'number', expression: { kind: 'dice', dice, use, span } };
}

/** Where only a pool makes sense, plain dice are one. */
function checkPool(syntax: Syntax, scope: Scope): Expression {
  const typed = syntax.kind === 'dice' ? checkDice(syntax, { as: 'pool' }, scope) : check(syntax, scope);
  return expectType(scope, typed, 'pool');
}

export function checkPoolPhrase(syntax: Of<'count' | 'keep' | 'pairs' | 'pool' | 'total'>, scope: Scope): Typed {
  const { span } = syntax;
  if ('left' in syntax) {
    const pools = [checkPool(syntax.left, scope), checkPool(syntax.right, scope)];
    return applied('number', (left, right) => countPairs(syntax.operator, left, right), pools, span, scope);
  }
  const { operand } = syntax;
  if (syntax.kind === 'count') {
    const test = { mode: syntax.test.mode, face: checkAs('number', syntax.test.face, scope) };
    if (operand.kind === 'dice') return checkDice(operand, { as: 'count', test }, scope, span);
    const expression: Expression = {
      kind: 'apply',
      compute: (pool, wanted) => facesOf(pool).filter((face) => passes(test.mode, face, wanted as number)).length,
      operands: [checkPool(operand, scope), test.face],
      counts: test,
      span,
    };
    return { type: 'number', expression };
  }
  if (syntax.kind === 'keep') {
    const operands = [checkPool(operand, scope), checkAs('number', syntax.keep.count, scope)];
    const kept = (count: string | number): number => wholeNumber(count, 'The number of dice kept', span);
    return applied('pool', (pool, count) => keepOfPool(pool, syntax.keep.end, kept(count)), operands, span, scope);
  }
  if (syntax.kind === 'pool') return { type: 'pool', expression: checkPool(operand, scope) };
  if (operand.kind === 'dice') return checkDice(operand, { as: 'total' }, scope, span);
  const total = (pool: string | number): number => facesOf(pool).reduce((sum, face) => sum + face, 0);
  return applied('number', total, [checkPool(operand, scope)], span, scope);
}
