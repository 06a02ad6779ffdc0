/**
 * A rule is written as if it had one target. This makes the copy that is rolled against a line of figures, in which
 * each reading of `target` says which of them it means.
 */

import { getOrMake, memoized } from '../base/maps.ts';
import { withBody } from './check/live-variables.ts';
import { type Deed, type Expression, type Place, placed, type Rule, type Statement } from './program.ts';
import {
  blocksOf,
  contentsOf,
  descendants,
  expressionsOf,
  fallsOn,
  mapChildren,
  mapExpressions,
  mapParts,
  rolls,
  statementsIn,
  statementsRunBy,
} from './walk.ts';

export interface Striking {
  /** The attack is on one figure, and only its spare hits go on to the rest. */
  spills: boolean;
  /** Damage beyond a kill goes on to the next figure. */
  carries: boolean;
}

const isHarm = (deed: Deed): boolean => (deed.kind === 'kill' || deed.kind === 'wound') && deed.who.role === 'target';

/** A statement, those in its blocks, and those of the helpers that any of them run. */
function reachedFrom(statement: Statement): Statement[] {
  const own = statementsIn([statement]);
  return [...own, ...own.flatMap((each) => (each.kind === 'run' ? statementsRunBy(each.rule) : []))];
}

const harms = (statement: Statement): boolean =>
  reachedFrom(statement).some((each) => each.kind === 'effect' && isHarm(each.deed));

/** The dice of an effect's own amount don't count: they say how hard a hit is, and not whether there is one. */
const rollsToHit = (statement: Statement): boolean =>
  reachedFrom(statement)
    .flatMap((each) => (each.kind === 'effect' ? [] : expressionsOf(each)))
    .some(rolls);

const countsDice = (each: Expression): boolean =>
  (each.kind === 'dice' && each.use.as === 'count') ||
  (each.kind === 'handled' && each.handling.count !== undefined) ||
  (each.kind === 'pool' && ['count', 'count-symbol'].includes(each.operation.does));

const isCountedUp = (amount: Expression): boolean =>
  descendants(amount).some((each) => each.kind === 'variable' || each.kind === 'call' || countsDice(each));

/** Whether it deals out a number of hits that was settled beforehand. */
function dealsOut(statement: Statement, carries: boolean): boolean {
  if (statement.kind === 'repeat') return harms(statement);
  if (!carries || statement.kind !== 'effect' || !isHarm(statement.deed)) return false;
  return statement.operands.some(isCountedUp);
}

/** The same in a rule that harms nobody, whose hits are only marks on its target. */
function dealsOutMarks(statement: Statement): boolean {
  const marks = (each: Statement): boolean => each.kind === 'effect' && fallsOn('target', each.deed);
  if (statement.kind === 'repeat') return reachedFrom(statement).some(marks);
  return marks(statement) && expressionsOf(statement).some(isCountedUp);
}

/** For each variable, the statements whose dice it comes from. */
type Origins = Map<number, Statement[]>;

const diceReadBy = (expressions: Expression[], origins: Origins): Statement[] =>
  expressions.flatMap(descendants).flatMap((each) => (each.kind === 'variable' ? (origins.get(each.slot) ?? []) : []));

/**
 * The statements at which a further hit begins: one that has dice of its own, after another in its block that had. They
 * are its own if they were rolled since, or were kept from before and no earlier hit has used any.
 */
function laterHitsIn(body: Statement[], origins: Origins = new Map()): Statement[] {
  const starts: Statement[] = [];
  const used = new Set<Statement>();
  let afterHit = false;
  let firstRoll: Statement | undefined;
  for (const statement of body) {
    if (statement.kind === 'assign') {
      const own = rolls(statement.value) ? [statement] : [];
      origins.set(statement.slot, [...new Set([...own, ...diceReadBy([statement.value], origins)])]);
    }
    starts.push(...blocksOf(statement).flatMap((block) => laterHitsIn(block, origins)));
    if (rollsToHit(statement)) firstRoll ??= statement;
    if (!harms(statement)) continue;
    const conditions = statementsIn([statement]).flatMap((each) => (each.kind === 'if' ? expressionsOf(each) : []));
    const kept = diceReadBy(conditions, origins);
    if (kept.length > 0 && !kept.some((roll) => used.has(roll))) firstRoll ??= statement;
    for (const roll of diceReadBy(statementsIn([statement]).flatMap(expressionsOf), origins)) used.add(roll);
    if (!firstRoll) continue;
    if (afterHit) starts.push(firstRoll);
    [afterHit, firstRoll] = [true, undefined];
  }
  return starts;
}

/** Whether one roll of a rule can have more harm in it than one figure can take. */
export function hasSpareHits(rule: Rule, carries: boolean): boolean {
  const { rules, deeds } = contentsOf(rule);
  if (carries && deeds.some((deed) => deed.kind === 'wound' && isHarm(deed))) return true;
  const startsAgainAfterHarm = (body: Statement[]): boolean =>
    body.some(
      (statement, index) =>
        (harms(statement) && statementsIn(body.slice(index + 1)).some(({ kind }) => kind === 'again')) ||
        blocksOf(statement).some(startsAgainAfterHarm),
    );
  return [...rules].some(
    ({ body }) =>
      statementsIn(body).some((statement) => dealsOut(statement, false)) ||
      laterHitsIn(body).length > 0 ||
      startsAgainAfterHarm(body),
  );
}

/** Whether all that a rule does to its target is one wound, of a size that it has counted up. */
export const woundsInOneLump = (rule: Rule): boolean =>
  !hasSpareHits(rule, false) && statementsRunBy(rule).some((statement) => dealsOut(statement, true));

/** Where in the attack a block stands. */
interface Context {
  /** It is rolled once for each hit. */
  eachHit: boolean;
  /** Hits are dealt out after it, by what it has worked out. */
  beforePool: boolean;
  /** More harm may come after it. */
  beforeHarm: boolean;
}

class Copier {
  private readonly copies = new Map<Rule, Map<string, Rule>>();

  constructor(
    private readonly striking: Striking,
    private readonly laterHits: Set<Statement>,
    private readonly isPool: (statement: Statement) => boolean,
  ) {}

  rule(rule: Rule, key: string, copy: (body: Statement[]) => Statement[]): Rule {
    const copies = getOrMake(this.copies, rule, () => new Map());
    return getOrMake(copies, key, () => withBody(rule, copy(rule.body)));
  }

  block(body: Statement[], outer: Context): Statement[] {
    const lastHarm = body.findLastIndex(harms);
    const lastPool = body.findLastIndex((statement) => reachedFrom(statement).some(this.isPool));
    return body.flatMap((statement, index) => {
      const context = {
        eachHit: outer.eachHit,
        beforePool: outer.beforePool || index < lastPool,
        beforeHarm: outer.beforeHarm || index < lastHarm,
      };
      const afterPool = lastPool >= 0 && index > lastPool && !context.beforeHarm && !harms(statement);
      const pooled = context.beforePool || index === lastPool;
      const place: Place = outer.eachHit ? 'next' : pooled ? 'commonest' : afterPool ? 0 : 'next';
      const copy = this.statement(statement, place, context);
      return this.laterHits.has(statement) || statement.kind === 'again' ? [nextHit(statement), copy] : [copy];
    });
  }

  private statement(statement: Statement, place: Place, context: Context): Statement {
    if (place === 0) return this.throughout(statement, place);
    const read = (expression: Expression): Expression => this.expression(expression, place);
    switch (statement.kind) {
      case 'repeat': {
        const eachHit = harms(statement);
        const body = this.block(statement.body, { ...context, eachHit: eachHit || context.eachHit });
        return { ...statement, times: read(statement.times), body: eachHit ? [...body, nextHit(statement)] : body };
      }
      case 'run': {
        const rule = this.rule(statement.rule, JSON.stringify(context), (body) => this.block(body, context));
        return { ...statement, rule, args: statement.args.map(read) };
      }
      case 'effect':
        return { ...statement, deed: this.deed(statement.deed, 'next'), operands: statement.operands.map(read) };
      default:
        return mapParts(statement, read, (body) => this.block(body, context));
    }
  }

  /** For a statement that does no harm, so that all of it is about one figure. */
  private throughout(statement: Statement, place: Place): Statement {
    const copy = mapExpressions(statement, (expression) => this.expression(expression, place));
    for (const each of statementsIn([copy])) {
      if (each.kind === 'effect') each.deed = this.deed(each.deed, 0);
      if (each.kind === 'run') each.rule = this.helper(each.rule, place);
    }
    return copy;
  }

  private helper(rule: Rule, place: Place): Rule {
    return this.rule(rule, String(place), (body) => body.map((statement) => this.throughout(statement, place)));
  }

  private expression(expression: Expression, place: Place): Expression {
    if (expression.kind === 'ask') return { ...expression, question: placed(expression.question, place) };
    const copy = mapChildren(expression, (child) => this.expression(child, place));
    return copy.kind === 'call' ? { ...copy, rule: this.helper(copy.rule, place) } : copy;
  }

  private deed(deed: Deed, place: 'next' | 0): Deed {
    if (!('who' in deed) || deed.who.role !== 'target') return deed;
    const { spills } = this.striking;
    if (isHarm(deed)) return { ...deed, ofHit: spills ? 'one' : 'any' };
    if (!spills || deed.kind === 'heal' || deed.who.extent === 'group' || deed.who.extent === 'side') return deed;
    return { ...deed, who: { role: 'target', extent: 'first' }, ofHit: place === 'next' ? 'one' : undefined };
  }
}

const NEXT_HIT: Deed = { kind: 'next-hit' };
const nextHit = ({ span }: Statement): Statement => ({ kind: 'effect', deed: NEXT_HIT, operands: [], span });

const formsOf = memoized((_: Rule): Rule[] => []);

/**
 * What is read for each hit is read from the figure that takes it. What is read once, for a whole pool of hits, is read
 * from the commonest profile.
 */
export function hitByHit(rule: Rule, striking: Striking): Rule {
  const known = formsOf(rule);
  const form = 2 * Number(striking.spills) + Number(striking.carries);
  if (!known[form]) {
    const { rules, deeds } = contentsOf(rule);
    const isPool = deeds.some(isHarm) ? (each: Statement): boolean => dealsOut(each, striking.carries) : dealsOutMarks;
    const copier = new Copier(striking, new Set([...rules].flatMap(({ body }) => laterHitsIn(body))), isPool);
    const context = { eachHit: false, beforePool: false, beforeHarm: false };
    known[form] = copier.rule(rule, '', (body) => copier.block(body, context));
  }
  return known[form];
}
