/** What a checked rule contains, found without running it. */
import { memoized } from '../base/maps.ts';
import { isChangeable } from './effects.ts';
import type { Deed, Expression, Owner, Question, Rule, Statement } from './program.ts';
import type { Role } from './syntax.ts';
import { mapHandling, mapThrow, partsMet } from './throw.ts';

export const childrenOf = (expression: Expression): Expression[] => partsMet(mapChildren, expression);

/** A copy of an expression with each of its children changed. One with no children is given back as it is. */
export function mapChildren(expression: Expression, change: (child: Expression) => Expression): Expression {
  switch (expression.kind) {
    case 'apply':
    case 'pool':
      return { ...expression, operands: expression.operands.map((each) => change(each)) };
    case 'choose': {
      const { condition, yes, no } = expression;
      return { ...expression, condition: change(condition), yes: change(yes), no: change(no) };
    }
    case 'distance':
      return { ...expression, operand: change(expression.operand) };
    case 'call':
      return { ...expression, args: expression.args.map((each) => change(each)) };
    case 'dice':
      return { ...expression, ...mapThrow(expression, change) };
    case 'handled':
      return { ...expression, source: change(expression.source), handling: mapHandling(expression.handling, change) };
    default:
      return expression;
  }
}

/** The expression and all those inside it. */
export function descendants(expression: Expression): Expression[] {
  const found = [expression];
  for (const each of found) found.push(...childrenOf(each));
  return found;
}

const isRoll = (expression: Expression): boolean =>
  expression.kind === 'dice' ||
  expression.kind === 'handled' ||
  (expression.kind === 'pool' && expression.operation.does === 'draw');

/** Whether this part itself, and not one inside it, reads anything that an effect can change. */
export const looksBack = (expression: Expression): boolean =>
  expression.kind === 'noted' ||
  (expression.kind === 'ask' && isChangeable(expression.question)) ||
  (expression.kind === 'call' && contentsOf(expression.rule).looksBack);

export const slotsIn = (expression: Expression): number[] =>
  descendants(expression).flatMap((each) => (each.kind === 'variable' ? [each.slot] : []));

/** Whether it rolls dice or draws cards, itself or in a helper. A stat that holds dice is not seen. */
export const rolls = (expression: Expression): boolean =>
  descendants(expression).some((each) => isRoll(each) || (each.kind === 'call' && contentsOf(each.rule).rolls));

/** A copy of a statement with each of its own expressions changed, and then each of its blocks. */
export function mapParts(
  statement: Statement,
  change: (expression: Expression) => Expression,
  block: (body: Statement[]) => Statement[],
): Statement {
  switch (statement.kind) {
    case 'assign':
    case 'give':
      return { ...statement, value: change(statement.value) };
    case 'if': {
      const branches = statement.branches.map((each) => ({
        condition: change(each.condition),
        body: block(each.body),
      }));
      return { ...statement, branches, otherwise: block(statement.otherwise) };
    }
    case 'repeat':
      return { ...statement, times: change(statement.times), body: block(statement.body) };
    case 'run':
      return { ...statement, args: statement.args.map((each) => change(each)) };
    case 'effect':
      return { ...statement, operands: statement.operands.map((each) => change(each)) };
    default:
      return { ...statement };
  }
}

/** A copy of a statement, and of the blocks inside it, with each of their expressions changed. */
export const mapExpressions = (statement: Statement, change: (expression: Expression) => Expression): Statement =>
  mapParts(statement, change, (body) => body.map((each) => mapExpressions(each, change)));

/** A statement's own expressions, not those of the blocks inside it. */
export const expressionsOf = (statement: Statement): Expression[] =>
  partsMet((whole, change) => mapParts(whole, change, (body) => body), statement);

export function blocksOf(statement: Statement): Statement[][] {
  if (statement.kind === 'repeat') return [statement.body];
  return statement.kind === 'if' ? [...statement.branches.map(({ body }) => body), statement.otherwise] : [];
}

export const statementsIn = (body: Statement[]): Statement[] =>
  body.flatMap((statement) => [statement, ...blocksOf(statement).flatMap(statementsIn)]);

/** Those of a rule and of its helpers. */
export const statementsRunBy = (rule: Rule): Statement[] =>
  [...contentsOf(rule).rules].flatMap(({ body }) => statementsIn(body));

export interface Contents {
  /** The rule and its helpers, but not the rules that it runs on an area. */
  rules: Set<Rule>;
  questions: Question[];
  deeds: Deed[];
  rolls: boolean;
  measures: boolean;
  /** Whether it reads anything that an effect earlier in the same roll can change. */
  looksBack: boolean;
}

export const contentsOf = memoized((rule: Rule): Contents => {
  const rules = new Set([rule]);
  const contents: Contents = { rules, questions: [], deeds: [], rolls: false, measures: false, looksBack: false };
  const questions = new Map<string, Question>();
  for (const each of contents.rules) {
    for (const statement of statementsIn(each.body)) {
      if (statement.kind === 'run') contents.rules.add(statement.rule);
      if (statement.kind === 'effect') contents.deeds.push(statement.deed);
      for (const expression of expressionsOf(statement).flatMap(descendants)) {
        if (expression.kind === 'call') contents.rules.add(expression.rule);
        if (expression.kind === 'ask') questions.set(expression.question.key, expression.question);
        contents.rolls ||= isRoll(expression);
        contents.measures ||= expression.kind === 'distance';
        contents.looksBack ||=
          expression.kind === 'noted' || (expression.kind === 'ask' && isChangeable(expression.question));
      }
    }
  }
  contents.questions = [...questions.values()];
  return contents;
});

/** The rules that this one runs on each figure of an area. */
export function areaRulesOf(rule: Rule): Rule[] {
  return [...new Set(contentsOf(rule).deeds.flatMap((deed) => (deed.kind === 'each' ? [deed.rule] : [])))];
}

/** The rule, and every rule that an area effect of it can set off. */
export function withAreaRules(rule: Rule): Rule[] {
  const rules = new Set([rule]);
  for (const each of rules) for (const inner of areaRulesOf(each)) rules.add(inner);
  return [...rules];
}

const contentsIn = (rules: (Rule | undefined)[]): Contents[] =>
  rules.flatMap((rule) => (rule ? withAreaRules(rule) : [])).map(contentsOf);

/** All that some rules may ask or do, with what their area effects set off. */
export const questionsIn = (rules: (Rule | undefined)[]): Question[] =>
  contentsIn(rules).flatMap(({ questions }) => questions);
export const deedsIn = (rules: (Rule | undefined)[]): Deed[] => contentsIn(rules).flatMap(({ deeds }) => deeds);

export const fallsOn = (role: Role, deed: Deed): boolean => 'who' in deed && deed.who.role === role;
export const isAbout = (owner: Owner, asked: Question): boolean => 'owner' in asked && asked.owner === owner;

/** Whether it reads the wounds that its target has left, or has lost. */
export const readsWounds = (rule: Rule): boolean =>
  contentsOf(rule).questions.some(
    (each) => each.kind === 'state' && each.owner === 'target' && each.name.startsWith('wounds-'),
  );

export const hasAreas = memoized((rule: Rule): boolean => contentsOf(rule).deeds.some(({ kind }) => kind === 'each'));

const KEEP_A_COUNT = ['+', '-', 'min', 'max', 'divide-up', 'divide-down'];

/** As `self.count` does, or `min(self.count, 10)`, or `self.count * weapon.shots`, or a name that was given any of those. */
export function countsFigures(expression: Expression): boolean {
  if (expression.kind === 'apply')
    return (
      expression.figures !== undefined ||
      (KEEP_A_COUNT.includes(expression.does) && expression.operands.some(countsFigures))
    );
  if (expression.kind === 'choose') return countsFigures(expression.yes) || countsFigures(expression.no);
  if (expression.kind === 'variable') return expression.counts === true;
  if (expression.kind !== 'ask') return false;
  const asked = expression.question;
  if (asked.kind === 'crowd') return asked.crowd.stat === undefined;
  return asked.kind === 'state' && (asked.name === 'count' || asked.name === 'files');
}
