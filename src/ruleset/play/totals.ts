/** Rewrites an expression of a group's rule, so that the hits that it reads are those of the whole attack so far. */

import { getOrMake } from '../../base/maps.ts';
import type { Span } from '../../base/problems.ts';
import { refuse } from '../../base/problems.ts';
import { COUNTER_MOST } from '../../dice/effects.ts';
import type { Deed, Expression, Rule, Statement, Value } from '../../dice/program.ts';
import {
  childrenOf,
  contentsOf,
  descendants,
  expressionsOf,
  mapChildren,
  rolls,
  slotsIn,
  statementsIn,
  statementsRunBy,
} from '../../dice/walk.ts';
import { MOST_TOTALS, messageOf, totalSoFar } from './once.ts';
import { COUNT, holdsDice, OWN, TEST, type Trace } from './origins.ts';

const COMPUTES = {
  sum: (own: Value, before: Value): Value => (own as number) + (before as number),
  either: (own: Value, before: Value): Value => Number(own === 1 || before === 1),
  difference: (now: Value, before: Value): Value => (now as number) - (before as number),
  counter: (value: Value): Value => Math.max(0, Math.min(COUNTER_MOST, Math.round(value as number))),
};

const applied = (span: Span, does: keyof typeof COMPUTES, ...operands: Expression[]): Expression => ({
  kind: 'apply',
  does,
  compute: COMPUTES[does],
  operands,
  span,
});

/** What the helpers of one attack share. */
export interface Attack extends Trace {
  /** Its earlier blows have not landed, so the target's counters don't show them. */
  simultaneous: boolean;
  diceStats: Set<string>;
  /** Whether an effect can be left until it is over. */
  waits: (deed: Deed) => boolean;
  totals: number;
}

/** Whether it rolls dice, itself, in a helper or in a stat. */
export function hasDice(expression: Expression, { diceStats }: Attack): boolean {
  const asked = descendants(expression).flatMap((each) =>
    each.kind === 'ask' ? each.question : each.kind === 'call' ? contentsOf(each.rule).questions : [],
  );
  return rolls(expression) || asked.some((each) => holdsDice(each, diceStats));
}

export const deedsOf = (body: Statement[]): Deed[] =>
  statementsIn(body)
    .flatMap((each) => (each.kind === 'run' ? statementsRunBy(each.rule) : [each]))
    .flatMap((each) => (each.kind === 'effect' ? [each.deed] : []));

/** The variables that bear on what a weapon does by itself: how many dice it rolls, and what harm comes of them. */
function ownSlotsOf({ body }: Rule, attack: Attack): Set<number> {
  const statements = statementsIn(body);
  const isVolley = (each: Expression): boolean =>
    ((attack.origins.get(each) ?? 0) & (COUNT | TEST)) === COUNT &&
    each.kind !== 'apply' &&
    each.kind !== 'choose' &&
    rolls(each);
  const own = new Set(statements.flatMap(expressionsOf).flatMap(descendants).filter(isVolley).flatMap(slotsIn));
  const harmsAfter = (stop: Statement): boolean =>
    !deedsOf(statements.slice(statements.indexOf(stop))).every(attack.waits);
  const matters = (each: Statement): boolean =>
    each.kind === 'assign'
      ? own.has(each.slot)
      : each.kind === 'stop'
        ? harmsAfter(each)
        : ['repeat', 'again'].includes(each.kind);
  for (let known = -1; known < own.size; ) {
    known = own.size;
    for (const statement of statements) {
      if (deedsOf([statement]).every(attack.waits) && !statementsIn([statement]).some(matters)) continue;
      for (const slot of expressionsOf(statement).flatMap(slotsIn)) own.add(slot);
    }
  }
  return own;
}

/** For one rule or helper. */
export class Totals {
  slots: number;
  /** The lines that must open it. */
  readonly opening: Statement[] = [];
  readonly own: Set<number>;
  /** Variables that are changed step by step, and only for a test. Those steps read the totals. */
  readonly stepped: Set<number>;
  private readonly assigned = new Map<number, Expression[]>();

  constructor(
    private readonly attack: Attack,
    rule: Rule,
  ) {
    this.slots = rule.slots;
    for (const each of statementsIn(rule.body))
      if (each.kind === 'assign') getOrMake(this.assigned, each.slot, () => []).push(each.value);
    this.own = ownSlotsOf(rule, attack);
    const repeated = statementsIn(rule.body).flatMap((each) => (each.kind === 'repeat' ? statementsIn(each.body) : []));
    const isCounted = (slot: number): boolean => repeated.some((each) => each.kind === 'assign' && each.slot === slot);
    this.stepped = new Set(
      [...this.assigned].flatMap(([slot, { length }]) =>
        length > 1 && !this.own.has(slot) && !isCounted(slot) ? slot : [],
      ),
    );
  }

  /** A new variable, whose line joins `lines`. */
  keep(value: Expression, lines: Statement[]): Expression & { kind: 'variable' } {
    const [slot, { span }] = [this.slots++, value];
    lines.push({ kind: 'assign', slot, value, declares: true, span });
    return { kind: 'variable', slot, span };
  }

  /** Gives the rewriting for the expressions of some statements. The lines that must come before them join `lines`. */
  before(body: Statement[], lines: Statement[]): (expression: Expression) => Expression {
    // What they declare for themselves has no value yet where the totals are taken, and is made of those anyway.
    const declared = statementsIn(body).flatMap((each) => (each.kind === 'assign' && each.declares ? each.slot : []));
    const known = new Map<number, Expression>();
    const rewrite = (expression: Expression): Expression => {
      if (slotsIn(expression).some((slot) => declared.includes(slot))) return mapChildren(expression, rewrite);
      if (this.isUnlanded(expression)) return this.withUnlanded(expression, lines);
      if (this.isTally(expression)) {
        const total = (): Expression => this.totalOf(expression, lines);
        return expression.kind === 'variable' ? getOrMake(known, expression.slot, total) : total();
      }
      const meaning = expression.kind === 'variable' && this.meaningOf(expression.slot);
      return meaning && this.originOf(expression) & COUNT ? rewrite(meaning) : mapChildren(expression, rewrite);
    };
    return rewrite;
  }

  private originOf(expression: Expression): number {
    return this.attack.origins.get(expression) ?? 0;
  }

  /** For a variable that only names a sum, such as `7 - hits`, which must be worked out again and not added up. */
  private meaningOf(slot: number): Expression | undefined {
    const [value, ...others] = this.assigned.get(slot) ?? [];
    return value && others.length === 0 && !hasDice(value, this.attack) && !this.isTally(value) ? value : undefined;
  }

  /** Whether it is a number of figures or of hits, of which each weapon has its share; or whether a weapon had any. */
  private isTally(expression: Expression): boolean {
    const [origin, type = 'number'] = [this.originOf(expression), expression.written?.type];
    if ((origin & (COUNT | TEST)) !== COUNT || (type !== 'number' && type !== 'truth')) return false;
    switch (expression.kind) {
      case 'ask':
        return expression.question.kind !== 'crowd' || expression.question.crowd.scope === 'party';
      case 'variable': {
        const [first, ...others] = this.assigned.get(expression.slot) ?? [];
        const startsEmpty = first?.kind === 'constant' && first.value === 0;
        return (
          !expression.pool &&
          !this.stepped.has(expression.slot) &&
          (!first || startsEmpty || (others.length === 0 ? !this.meaningOf(expression.slot) : this.isTally(first)))
        );
      }
      case 'apply':
      case 'choose':
        // Such as `hits * weapon.damage`, which is not the total of the hits times any one damage.
        return childrenOf(expression).some((each) => (this.originOf(each) & (COUNT | OWN)) === OWN);
      case 'call':
        return contentsOf(expression.rule).rolls || !childrenOf(expression).some((each) => this.originOf(each) & COUNT);
      default:
        return true;
    }
  }

  private isUnlanded(expression: Expression): boolean {
    if (!this.attack.simultaneous || expression.kind !== 'ask') return false;
    const asked = expression.question;
    const addsTo = ({ statement: { deed } }: Trace['effects'][number]): boolean =>
      deed.kind === 'add' && deed.who.role === 'target' && 'name' in asked && deed.name === asked.name;
    return asked.kind === 'counter' && asked.owner === 'target' && this.attack.effects.some(addsTo);
  }

  private withUnlanded(counter: Expression, lines: Statement[]): Expression {
    const start = this.keep(counter, this.opening);
    return applied(
      counter.span,
      'sum',
      start,
      this.totalOf(applied(counter.span, 'difference', counter, start), lines),
    );
  }

  private totalOf(own: Expression, lines: Statement[]): Expression {
    if (this.attack.totals === MOST_TOTALS)
      refuse(
        `The tests in this rule read more than ${MOST_TOTALS} totals of a unit's attack, which is the limit. Name one total with \`let\`, and use it for several of them.`,
        own.span,
      );
    const [index, { span, written }] = [this.attack.totals++, own];
    const earlier: Expression = { kind: 'ask', question: totalSoFar(index), span };
    const total = this.keep(applied(span, written?.type === 'truth' ? 'either' : 'sum', own, earlier), lines);
    lines.push({ kind: 'effect', deed: messageOf('total', index), operands: [applied(span, 'counter', total)], span });
    return total;
  }
}
