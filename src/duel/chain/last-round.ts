/** Rounds that no rule can tell apart are one round to a duel's chain, which would otherwise have no end. */

import { orNothing } from '../../base/problems.ts';
import type { Expression, ExpressionOf, Rule } from '../../dice/program.ts';
import { descendants, expressionsOf, statementsRunBy } from '../../dice/walk.ts';

const isRound = (expression: Expression): boolean =>
  expression.kind === 'ask' && expression.question.kind === 'global' && expression.question.name === 'round';

/** The round after which this use of `round` always gives the same, if it is only set against a fixed number. */
function settlesAfter(expression: ExpressionOf<'apply'>): number {
  const fixed = expression.operands.find((operand) => operand.kind === 'constant')?.value;
  if (typeof fixed !== 'number' || expression.operands.length !== 2 || !(Math.abs(fixed) < 1e3)) return Infinity;
  const last = Math.max(1, Math.floor(fixed) + 1);
  const at = (round: number): unknown =>
    expression.compute(...expression.operands.map((each) => (isRound(each) ? round : fixed)));
  return orNothing(() => [1, 2, 3, 1e6].every((more) => at(last + more) === at(last))) ? last : Infinity;
}

export function lastRoundOf(rules: Rule[]): number {
  const expressions = rules.flatMap(statementsRunBy).flatMap(expressionsOf).flatMap(descendants);
  const uses = expressions.flatMap((each) => (each.kind === 'apply' && each.operands.some(isRound) ? each : []));
  return uses.length < expressions.filter(isRound).length ? Infinity : Math.max(1, ...uses.map(settlesAfter));
}
