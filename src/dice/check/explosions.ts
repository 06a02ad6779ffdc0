/** Refuses to rank a pool of exploding dice unless the rule says whether a further roll is a die of its own. */

import { getOrMake } from '../../base/maps.ts';
import { UNCLEAR_EXPLOSION } from '../handled-dice.ts';
import type { Expression, Rule, Statement } from '../program.ts';
import { childrenOf, expressionsOf, statementsIn } from '../walk.ts';
import { complain, type Scope } from './scope.ts';

/** What each helper gives, by which of its parameters hold such a pool. */
type Seen = Map<Rule, Map<string, boolean>>;

/** Follows such pools through variables and helpers. `unclear` starts as the parameters that hold one. */
function givesUnclear(body: Statement[], unclear: Set<number>, seen: Seen, scope: Scope): boolean {
  function call(rule: Rule, args: Expression[]): boolean {
    const slots = args.flatMap((each, slot) => (isUnclear(each) ? [slot] : []));
    if (slots.length === 0 && rule.gives !== 'pool') return false;
    const known = getOrMake(seen, rule, () => new Map());
    return getOrMake(known, slots.join(), () => givesUnclear(rule.body, new Set(slots), seen, scope));
  }

  function isUnclear(expression: Expression): boolean {
    if (expression.kind === 'call') return call(expression.rule, expression.args);
    const holdsOne = childrenOf(expression).map(isUnclear).includes(true);
    switch (expression.kind) {
      case 'variable':
        return unclear.has(expression.slot);
      case 'choose':
        return holdsOne;
      case 'dice': {
        const { explode, keep } = expression.dice;
        return expression.use.as === 'pool' && explode !== undefined && !explode.into && !keep;
      }
      case 'handled': {
        const { explode, pooled, count } = expression.handling;
        return holdsOne || (explode !== undefined && !explode.into && pooled === 'counted' && !count);
      }
      case 'pool': {
        const { does } = expression.operation;
        if (holdsOne && (does === 'keep' || does === 'pairs')) complain(scope, UNCLEAR_EXPLOSION, expression.span);
        return holdsOne && (does === 'shift' || does === 'join');
      }
      default:
        return false;
    }
  }

  let gives = false;
  for (const statement of statementsIn(body)) {
    const found =
      statement.kind === 'run' ? call(statement.rule, statement.args) : expressionsOf(statement).map(isUnclear)[0];
    if (found && statement.kind === 'assign') unclear.add(statement.slot);
    gives ||= found && statement.kind === 'give';
  }
  return gives;
}

export function checkExplosions(body: Statement[], scope: Scope): void {
  givesUnclear(body, new Set(), new Map(), scope);
}
