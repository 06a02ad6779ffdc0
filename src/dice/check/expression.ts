import { nameKey, namesOf, suggestion } from '../../base/names.ts';
import { attempt, quote, type Span } from '../../base/problems.ts';
import { calculate, holds } from '../operators.ts';
import {
  type Crowd,
  type Expression,
  type ExpressionOf,
  isDeck,
  isPool,
  question,
  type Type,
  type Value,
} from '../program.ts';
import type { Argument, Comparison, Syntax } from '../syntax.ts';
import { contentsOfTable, lookUp } from '../table.ts';
import { countsFigures } from '../walk.ts';
import { doubtAbout } from './brackets.ts';
import { checkDicePhrase, checkPoolSum } from './dice.ts';
import { asked, checkCall, checkIs, checkMember, checkName, checkTag, checkWord, ownerOf } from './names.ts';
import { checkAs, complain, constant, expectType, type Scope, TYPE_NAMES, type Typed, tooDeep } from './scope.ts';

type Of<K extends Syntax['kind']> = Syntax & { kind: K };

const MIRRORED: Record<Comparison, Comparison> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=', '=': '=', '!=': '!=' };

type Compute = ExpressionOf<'apply'>['compute'];

/** Worked out now if its operands are fixed, so that an option which is off costs nothing in play. */
function applied(type: Type, does: string, compute: Compute, operands: Expression[], span: Span, scope: Scope): Typed {
  const values = operands.flatMap((operand) => (operand.kind === 'constant' ? [operand.value] : []));
  // A failure is left for play to report, since the line may be one that the options never reach.
  const fixed = values.length === operands.length && scope.problems.length === 0;
  const value = fixed ? attempt([], () => compute(...values)) : undefined;
  return value === undefined
    ? { type, expression: { kind: 'apply', does, compute, operands, span } }
    : constant(type, value, span);
}

function choose(type: Type, condition: Expression, yes: Expression, no: Expression, span: Span): Typed {
  if (condition.kind !== 'constant') return { type, expression: { kind: 'choose', condition, yes, no, span } };
  const chosen = condition.value ? yes : no;
  return { type, expression: { ...chosen, span, settledBy: [condition, ...(chosen.settledBy ?? [])] } };
}

const negated = (truth: Expression, span: Span, scope: Scope): Typed =>
  applied('truth', 'not', (value) => Number(!value), [truth], span, scope);

function checkComparison({ operator, left, right, span }: Of<'compare'>, scope: Scope): Typed {
  const [a, b] = [check(left, scope), check(right, scope)];
  if (a.type === 'length' || b.type === 'length') {
    const [other, facing] = a.type === 'length' ? [b, operator] : [a, MIRRORED[operator]];
    const operand = expectType(scope, other, 'number');
    return { type: 'truth', expression: { kind: 'distance', operator: facing, operand, span } };
  }
  const equality = operator === '=' || operator === '!=';
  const type = equality && !isPool(a.type) && !isDeck(a.type) ? a.type : 'number';
  const operands = [expectType(scope, a, type), expectType(scope, b, type)];
  return applied('truth', operator, (x, y) => Number(holds(operator, x, y)), operands, span, scope);
}

function checkArithmetic(syntax: Of<'arithmetic'>, scope: Scope): Typed {
  const { operator, left, right, span } = syntax;
  const [first, second] = [check(left, scope), check(right, scope)];
  const doubt = doubtAbout(syntax, first, second, scope);
  if (doubt) return complain(scope, doubt, span);
  if (isPool(first.type) && (operator === '+' || operator === '-')) return checkPoolSum(syntax, first, second, scope);
  // In a helper that nobody has called yet, a parameter may turn out to be a pool.
  const mayBePool = first.type === 'unknown' && (operator === '+' || operator === '-');
  const operand = mayBePool && isPool(second.type) ? second.expression : expectType(scope, second, 'number');
  if (first.type === 'length' && (operator === 'divide-up' || operator === 'divide-down')) {
    return { type: 'number', expression: { kind: 'distance', operator, operand, span } };
  }
  const operands = [expectType(scope, first, 'number'), operand];
  const compute: Compute = (x, y) => calculate(operator, x as number, y as number, span);
  const figures = operator === '*' ? operands.findIndex(countsFigures) : -1;
  if (figures >= 0)
    return { type: 'number', expression: { kind: 'apply', does: operator, compute, operands, figures, span } };
  return applied(mayBePool ? 'unknown' : 'number', operator, compute, operands, span, scope);
}

function checkFunction({ name, args, span }: Of<'call'>, scope: Scope): Typed {
  const key = nameKey(name.text);
  if (scope.ruleNames.has(key)) return checkCall(name, args, span, scope);
  if (key !== 'min' && key !== 'max') {
    const advice = suggestion(name.text, ['min', 'max', ...scope.ruleNames.values()]);
    return complain(scope, `${quote(name.text)} is not a rule. ${advice}`, name.span);
  }
  if (args.length < 2 || args.some((argument) => argument.name)) {
    return complain(
      scope,
      `\`${key}\` takes two or more numbers. For the best of some dice: \`3D6 keep highest 1\`.`,
      span,
    );
  }
  const pick = (x: Value, y: Value): number => Math[key](x as number, y as number);
  // Two at a time keeps the combinations few, and by halves keeps a long list shallow.
  const best = (among: Argument[]): Expression => {
    if (among.length === 1) return checkAs('number', among[0].value, scope);
    const halves = [among.slice(0, among.length >> 1), among.slice(among.length >> 1)];
    const operands = scope.depth.inside(() => halves.map(best));
    return applied('number', key, pick, operands, span, scope).expression;
  };
  return { type: 'number', expression: best(args) };
}

function checkLookup({ name, keys, span }: Of<'lookup'>, scope: Scope): Typed {
  const { tables } = scope.vocabulary;
  const table = tables.get(nameKey(name.text));
  if (!table)
    return complain(scope, `${quote(name.text)} is not a table. ${suggestion(name.text, namesOf(tables))}`, name.span);
  const wanted = ['row', 'column'].slice(0, table.axes.length).concat(table.parts > 1 ? ['part'] : []);
  if (keys.length !== wanted.length) {
    return complain(scope, `Look in this table with ${quote(`${name.text}[${wanted.join(', ')}]`)}.`, span);
  }
  const operands = keys.map((key, axis) =>
    checkAs(table.axes[axis]?.some((h) => 'word' in h) ? 'word' : 'number', key, scope),
  );
  return applied(table.type, contentsOfTable(table), (...values) => lookUp(table, values, span), operands, span, scope);
}

function checkCrowd({ scope: among, role, radius, tag, highest, span }: Of<'crowd'>, scope: Scope): Typed {
  const members = scope.vocabulary.members[role];
  if (members.size === 0 || (!scope.vocabulary.globals.has('distance') && among !== 'group')) {
    return complain(scope, 'There is no battle here, so these figures cannot be counted.', span);
  }
  const reach = radius && checkAs('number', radius, scope);
  if (reach && (reach.kind !== 'constant' || !Number.isFinite(reach.value) || (reach.value as number) < 0)) {
    return complain(scope, 'This distance must be a plain number, 0 or more, or an option.', reach.span);
  }
  const crowd: Crowd = { scope: among, role, radius: Number(reach?.value ?? 0), tag: tag && checkTag(tag, scope) };
  if (highest) {
    const stats = [...members.values()].filter(({ kind, type }) => kind === 'stat' && type === 'number');
    crowd.stat = nameKey(highest.text);
    if (!stats.some((stat) => nameKey(stat.name) === crowd.stat)) {
      const advice = suggestion(highest.text, namesOf(stats));
      return complain(scope, `${quote(highest.text)} is not a stat that holds a number. ${advice}`, highest.span);
    }
  }
  return asked('number', question({ kind: 'crowd', crowd }), span);
}

function checkMembership({ subject, name, negated: reversed, span }: Of<'is'>, scope: Scope): Typed {
  const owner = ownerOf(subject);
  const sameWord = (): Typed => {
    const operands = [checkAs('word', subject, scope), checkWord(name, scope).expression];
    return applied('truth', 'is', (x, y) => Number(x === y), operands, span, scope);
  };
  const test = owner ? checkIs(owner, name, span, scope) : sameWord();
  return reversed ? negated(test.expression, span, scope) : test;
}

function checkChoice({ condition, yes, no, span }: Of<'choose'>, scope: Scope): Typed {
  const test = checkAs('truth', condition, scope);
  const [a, b] = [check(yes, scope), check(no, scope)];
  const type = a.type === 'unknown' ? b.type : a.type;
  if (b.type !== type && b.type !== 'unknown') {
    const message = `After \`then\` comes ${TYPE_NAMES[type]}, but after \`else\` ${TYPE_NAMES[b.type]}.`;
    return complain(scope, `${message} Make them the same kind.`, no.span);
  }
  if (type === 'length') expectType(scope, a, 'number');
  return choose(type === 'length' ? 'unknown' : type, test, a.expression, b.expression, span);
}

export function check(syntax: Syntax, scope: Scope): Typed {
  if (!scope.depth.reaches(1)) return tooDeep(scope, syntax.span);
  const typed = scope.depth.inside(() => checkByKind(syntax, scope));
  typed.expression.written ??= { syntax, type: typed.type };
  return typed;
}

function checkByKind(syntax: Syntax, scope: Scope): Typed {
  const { span } = syntax;
  switch (syntax.kind) {
    case 'number':
      return constant('number', syntax.value, span);
    case 'name':
      return checkName(syntax, scope);
    case 'member':
      return checkMember(syntax, scope);
    case 'is':
      return checkMembership(syntax, scope);
    case 'noted':
      scope.awaited.push(syntax.name);
      return { type: 'truth', expression: { kind: 'noted', event: syntax.name.text, span } };
    case 'not':
      return negated(checkAs('truth', syntax.operand, scope), span, scope);
    case 'negate': {
      const operand = checkAs('number', syntax.operand, scope);
      return applied('number', 'negate', (value) => 0 - (value as number), [operand], span, scope);
    }
    case 'arithmetic':
      return checkArithmetic(syntax, scope);
    case 'compare':
      return checkComparison(syntax as Of<'compare'>, scope);
    case 'logic': {
      const [left, right] = [checkAs('truth', syntax.left, scope), checkAs('truth', syntax.right, scope)];
      const settled = constant('truth', Number(syntax.operator === 'or'), span).expression;
      return syntax.operator === 'or'
        ? choose('truth', left, settled, right, span)
        : choose('truth', left, right, settled, span);
    }
    case 'choose':
      return checkChoice(syntax, scope);
    case 'call':
      return checkFunction(syntax, scope);
    case 'lookup':
      return checkLookup(syntax, scope);
    case 'crowd':
      return checkCrowd(syntax, scope);
    default:
      return checkDicePhrase(syntax, scope);
  }
}
