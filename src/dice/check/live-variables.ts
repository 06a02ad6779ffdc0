/** Marks what a checked rule can forget as it runs, which is what lets the exact evaluator merge states. */
import { memoized } from '../../base/maps.ts';
import { planReveals } from '../pools/plan.ts';
import type { Rule, Statement } from '../program.ts';
import { blocksOf, expressionsOf, rolls, slotsIn, statementsIn } from '../walk.ts';

export const slotsRead = (statement: Statement): number[] => expressionsOf(statement).flatMap(slotsIn);

/**
 * Sets each statement's `live`, and gives the variables needed before the block. `needed` is given those that outlast
 * each statement's own expressions.
 */
function markLive(body: Statement[], after: Set<number>, needed: Map<Statement, Set<number>>): Set<number> {
  let live = after;
  for (const statement of body.toReversed()) {
    if (statement.kind === 'assign' && statement.unwritten && !statement.declares && !live.has(statement.slot)) {
      // Nobody need know which cards have gone from a deck that is not drawn from again.
      body.splice(body.indexOf(statement), 1);
      continue;
    }
    statement.live = live;
    let before = ['give', 'stop', 'again'].includes(statement.kind) ? [] : [...live];
    if (statement.kind === 'assign') before = before.filter((slot) => slot !== statement.slot);
    if (statement.kind === 'if') before = blocksOf(statement).flatMap((block) => [...markLive(block, live, needed)]);
    if (statement.kind === 'repeat') {
      const inside = statementsIn(statement.body);
      const own = new Set(inside.flatMap((each) => (each.kind === 'assign' && each.declares ? [each.slot] : [])));
      statement.liveInside = new Set([...live, ...inside.flatMap(slotsRead).filter((slot) => !own.has(slot))]);
      markLive(statement.body, statement.liveInside, needed);
      before = [...statement.liveInside];
    }
    needed.set(statement, new Set(before));
    live = new Set([...before, ...slotsRead(statement)]);
  }
  return live;
}

/** Marks the statements, but no expression, so it may be given a copy of a body that was made by `mapExpressions`. */
export function withBody(rule: Omit<Rule, 'body'>, body: Statement[]): Rule {
  const needed = new Map<Statement, Set<number>>();
  markLive(body, new Set(), needed);
  planReveals(body, needed);
  return { ...rule, body };
}

/**
 * A rule's opening lines, if they make several rolls before anything is done, and the rest of it. What they come to
 * is the same however many of the target are left, so it is worth remembering.
 */
export const openingOf = memoized((rule: Rule): [Statement[], Statement[]] => {
  const acts = (line: Statement): boolean =>
    statementsIn([line]).some(({ kind }) => !['assign', 'if', 'repeat'].includes(kind));
  const end = rule.gives === 'effects' ? Math.max(0, rule.body.findIndex(acts)) : 0;
  const opening = rule.body.slice(0, end);
  const isLong = statementsIn(opening).flatMap(expressionsOf).filter(rolls).length > 1;
  return isLong ? [opening, rule.body.slice(end)] : [[], rule.body];
});
