/**
 * Unlike weapons roll apart, but make one attack. This makes the copy of a rule that each of them rolls. In it, a test or
 * a threshold reads the hits of all the weapons so far. Each weapon that comes to a test makes it again, and only the last
 * stands: so there is one test, and it has seen everything.
 */

import { getOrMake, memoized } from '../../base/maps.ts';
import { withBody } from '../../dice/check/live-variables.ts';
import type { Deed, Expression, Question, Rule, Statement } from '../../dice/program.ts';
import {
  blocksOf,
  contentsOf,
  descendants,
  expressionsOf,
  fallsOn,
  mapExpressions,
  mapParts,
  statementsIn,
} from '../../dice/walk.ts';
import type { Profile } from '../forces/profile.ts';
import type { AttackPhase, Ruleset, Use, Weapon } from '../model.ts';
import { type Message, messageOf, type Once, onceIn, subjectOf } from './once.ts';
import { COUNT, diceStatsOf, TEST, type Trace, traceOf } from './origins.ts';
import { type Attack, deedsOf, hasDice, Totals } from './totals.ts';

type If = Statement & { kind: 'if' };

const same = <T>(each: T): T => each;
const constant = (value: number, { span }: Statement | Rule): Expression => ({ kind: 'constant', value, span });

const message = (kind: Message, subject: string, at: Statement): Statement => ({
  kind: 'effect',
  deed: messageOf(kind, subject),
  operands: [constant(1, at)],
  span: at.span,
});

const onlyIf = (conditions: Expression[], body: Statement[], { span }: Statement): Statement[] =>
  conditions.reduceRight(
    (inner, condition) => [{ kind: 'if', branches: [{ condition, body: inner }], otherwise: [], span }],
    body,
  );

const partsOfAnd = (condition: Expression): Expression[] =>
  condition.kind === 'choose' && condition.no.kind === 'constant' && condition.no.value === 0
    ? [...partsOfAnd(condition.condition), ...partsOfAnd(condition.yes)]
    : [condition];

/** Whether it asks only if there were any hits, as `hits > 0` does. Each weapon can answer that for itself. */
function asksForAny(condition: Expression): boolean {
  if (condition.kind !== 'apply' || condition.operands.filter(({ kind }) => kind !== 'constant').length !== 1)
    return false;
  const at = (hits: number): unknown =>
    condition.compute(...condition.operands.map((each) => (each.kind === 'constant' ? each.value : hits)));
  return condition.written?.syntax.kind === 'compare' && at(0) === 0 && at(1) === 1 && at(Infinity) === 1;
}

class Rewriter {
  /** Whether the copy says anything that the rule doesn't. */
  hasTests = false;
  readonly attack: Attack;
  private readonly once: Once;
  /** The subjects of the effects that hang on a test, and of those that the rule has in several places. */
  private readonly tested: Set<string | undefined>;
  private readonly scattered: Set<string | undefined>;
  private readonly copies = new Map<Rule, Rule[]>();

  constructor(rule: Rule, simultaneous: boolean, diceStats: Set<string>) {
    const { origins, effects } = traceOf(rule, diceStats);
    const subjectsOf = (some: Trace['effects']): (string | undefined)[] =>
      some.map(({ statement }) => subjectOf(statement.deed));
    const waits = (deed: Deed): boolean =>
      fallsOn('target', deed) ? this.isOnce(deed) : subjectOf(deed) !== undefined;
    this.attack = { origins, effects, simultaneous, diceStats, waits, totals: 0 };
    this.once = onceIn(rule);
    const tested = effects.filter(({ guard }) => guard & TEST);
    this.tested = new Set(tested.some(({ statement }) => this.isOnce(statement.deed)) ? subjectsOf(tested) : []);
    this.scattered = new Set(subjectsOf(effects).filter((subject, index, all) => all.indexOf(subject) < index));
  }

  /** `repeats` is whether it is run in a `repeat`, where nothing happens only once. */
  rule(rule: Rule, repeats: boolean): Rule {
    const copies = getOrMake(this.copies, rule, () => []);
    if (copies[Number(repeats)]) return copies[Number(repeats)];
    const totals = new Totals(this.attack, rule);
    const rolled = totals.keep(constant(0, rule), totals.opening);
    const body = this.block(rule.body, { totals, rolled, repeats, rollsTests: this.rollsTest(rule.body) });
    // Marking a body changes its statements, which the rule as written still has.
    const own = [...totals.opening, ...body].map((each) => mapExpressions(each, same));
    copies[Number(repeats)] = withBody({ ...rule, slots: totals.slots }, own);
    return copies[Number(repeats)];
  }

  private isOnce(deed: Deed): boolean {
    return this.once.has(subjectOf(deed) ?? '');
  }

  private has(origin: number, expression: Expression): boolean {
    return ((this.attack.origins.get(expression) ?? 0) & origin) !== 0;
  }

  private rollsTest(body: Statement[]): boolean {
    const parts = statementsIn(body).flatMap(expressionsOf).flatMap(descendants);
    return parts.some(
      (each) => this.has(TEST, each) && each.kind !== 'apply' && each.kind !== 'choose' && hasDice(each, this.attack),
    );
  }

  private readsTest(body: Statement[]): boolean {
    return statementsIn(body).some((statement) => expressionsOf(statement).some((each) => this.has(TEST, each)));
  }

  /** Whether all that it does can wait for the end of the attack, and come only once. A roll that harms is a weapon's own. */
  private canWait(body: Statement[], { totals }: Place): boolean {
    const deeds = deedsOf(body);
    const slots = statementsIn(body).flatMap((each) => (each.kind === 'assign' ? each.slot : []));
    if (!deeds.every(this.attack.waits) || slots.some((slot) => totals.own.has(slot))) return false;
    if (deeds.length > 0) return deeds.some((deed) => this.isOnce(deed) || this.tested.has(subjectOf(deed)));
    return slots.length > 0 && (this.readsTest(body) || slots.every((slot) => totals.stepped.has(slot)));
  }

  private block(body: Statement[], place: Place): Statement[] {
    const stopsOnTest = (statement: Statement): boolean =>
      expressionsOf(statement).some((each) => this.has(TEST, each)) &&
      statementsIn([statement]).some(({ kind }) => kind === 'stop');
    const stop = place.repeats ? -1 : body.findIndex(stopsOnTest);
    if (stop < 0 || !this.canWait(body.slice(stop), place)) return body.flatMap((each) => this.statement(each, place));
    return [...this.block(body.slice(0, stop), place), ...this.shared(body.slice(stop), place)];
  }

  private statement(statement: Statement, place: Place): Statement[] {
    const mayShare =
      !place.repeats && (statement.kind === 'if' || statement.kind === 'assign') && this.canWait([statement], place);
    const shared =
      mayShare && (statement.kind === 'if' ? this.choice(statement, place) : this.shared([statement], place));
    if (shared) return shared;
    if (statement.kind === 'run') return [{ ...statement, rule: this.rule(statement.rule, place.repeats) }];
    const inner = { ...place, repeats: place.repeats || statement.kind === 'repeat' };
    const subject = statement.kind === 'effect' ? subjectOf(statement.deed) : undefined;
    return [
      ...(this.rollsTest([mapParts(statement, same, () => [])]) ? [this.noteRoll(statement, place)] : []),
      ...(subject && this.scattered.has(subject) ? [message('sure', subject, statement)] : []),
      mapParts(statement, same, (body) => this.block(body, inner)),
    ];
  }

  /** Nothing, if each weapon can settle its conditions for itself. Any such are asked first, and guard the rest. */
  private choice(statement: If, place: Place): Statement[] | undefined {
    const isShared = (condition: Expression): boolean =>
      this.has(TEST, condition) || (this.has(COUNT, condition) && !asksForAny(condition));
    const parts = statement.branches.flatMap(({ condition }) => partsOfAnd(condition));
    // A step towards a test must be taken by the last weapon too, whether or not it hit.
    if (deedsOf([statement]).length === 0 && !this.readsTest([statement])) return this.shared([statement], place);
    if (!parts.some(isShared)) return undefined;
    if (blocksOf(statement).length > 2 || statement.otherwise.length > 0) return this.shared([statement], place);
    const rest = onlyIf(parts.filter(isShared), statement.branches[0].body, statement);
    return onlyIf(
      parts.filter((each) => !isShared(each)),
      this.shared(rest, place),
      statement,
    );
  }

  private noteRoll(at: Statement, { rolled }: Place): Statement {
    return { kind: 'assign', slot: rolled.slot, value: constant(1, at), declares: false, span: at.span };
  }

  /** For statements that are about the whole attack. */
  private shared(body: Statement[], place: Place): Statement[] {
    const [at] = body;
    const lines: Statement[] = [];
    const rewrite = place.totals.before(body, lines);
    const isTest = this.readsTest(body);
    const summed = body.map((each) => mapExpressions(each, rewrite));
    // A threshold that has been passed stays passed, so what it does to the target need not wait.
    const rewritten = isTest ? summed : this.block(summed, { ...place, repeats: true });
    const subjects = new Set(deedsOf(body).flatMap((deed) => subjectOf(deed) ?? []));
    const marks = [...subjects]
      .filter((each) => isTest || !this.once.has(each))
      .map((each) => message('test', each, at));
    this.hasTests ||= marks.length > 0;
    if (this.rollsTest(body)) return [...lines, this.noteRoll(at, place), ...marks, ...rewritten];
    // It only reads a test, which this weapon may not have come to.
    return [...lines, ...onlyIf(isTest && place.rollsTests ? [place.rolled] : [], marks, at), ...rewritten];
  }
}

/** Where a statement stands. */
interface Place {
  totals: Totals;
  /** Whether this rule or helper has any dice of a test in it, and the variable that says if it has yet rolled them. */
  rollsTests: boolean;
  rolled: Expression & { kind: 'variable' };
  repeats: boolean;
}

const copiesOf = memoized((_: Rule) => new Map<string, { copy: Rule; keepsTotals: boolean }>());

function copyFor(rule: Rule, simultaneous: boolean, rolled: Question[]): { copy: Rule; keepsTotals: boolean } {
  const keys = rolled.map(({ key }) => key);
  return getOrMake(copiesOf(rule), `${simultaneous} ${keys}`, () => {
    const rewriter = new Rewriter(rule, simultaneous, new Set(keys));
    const [copy, keepsTotals] = [rewriter.rule(rule, false), rewriter.attack.totals > 0];
    return { copy: rewriter.hasTests || keepsTotals ? copy : rule, keepsTotals };
  });
}

/** What each copy was made from, if it takes a stat of its target for a test. */
const origins = new WeakMap<
  Rule,
  { rule: Rule; simultaneous: boolean; rolled: (Question & { kind: 'stat' | 'tag' })[] }
>();

/**
 * A stat is a test only for a figure or a weapon that has dice in it, or one that has a plain number there would undo what
 * an earlier weapon did. But weapons that pass totals to each other must all roll one copy.
 */
function copyRolledBy(ruleset: Ruleset, rule: Rule, simultaneous: boolean, self: Profile, weapon: Weapon): Rule {
  const stats = contentsOf(rule).questions.flatMap((asked) => (asked.kind === 'stat' ? asked : []));
  const forAny = stats.filter(({ name }) => diceStatsOf(ruleset).has(name));
  const forThis = forAny.filter(
    ({ owner, name }) => owner === 'target' || typeof { self, weapon }[owner].stats.get(name) === 'object',
  );
  const [shared, own] = [forAny, forThis].map((rolled) => copyFor(rule, simultaneous, rolled));
  if (shared.keepsTotals || own.keepsTotals) return shared.copy;
  if (own.copy !== rule && forThis.some(({ owner }) => owner === 'target'))
    origins.set(own.copy, { rule, simultaneous, rolled: forThis });
  return own.copy;
}

/** The same goes for a target's stat, so the copy that is rolled depends on who is struck. */
export function copyAgainst(copy: Rule, targets: Profile[]): Rule {
  const origin = origins.get(copy);
  if (!origin) return copy;
  const rolled = origin.rolled.filter(
    ({ owner, name }) => owner !== 'target' || targets.some(({ stats }) => typeof stats.get(name) === 'object'),
  );
  const plainer = copyFor(origin.rule, origin.simultaneous, rolled);
  return plainer.keepsTotals ? copy : plainer.copy;
}

/** A weapon is one profile's own. */
const copiesByWeapon = memoized((_: Weapon) => new Map<Use, Rule>());

/** The rule itself, unless it has a test or a threshold and is rolled by groups. */
export function asOneAttack(
  ruleset: Ruleset,
  self: Profile,
  { use, weapon }: { use: Use; weapon: Weapon },
  { by, simultaneous }: AttackPhase,
): Rule {
  if (by !== 'group' || onceIn(use.rule).size === 0) return use.rule;
  return getOrMake(copiesByWeapon(weapon), use, () => copyRolledBy(ruleset, use.rule, simultaneous, self, weapon));
}
