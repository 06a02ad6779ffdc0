import { nameKey } from '../../base/names.ts';
import { quote, type Span } from '../../base/problems.ts';
import type { Rule, Statement, Type } from '../program.ts';
import type { Line, Syntax } from '../syntax.ts';
import { countsFigures } from '../walk.ts';
import { Decks } from './cards.ts';
import { checkEffect } from './effect.ts';
import { checkExplosions } from './explosions.ts';
import { check } from './expression.ts';
import { withBody } from './live-variables.ts';
import { checkAs, complain, expectType, type Scope, TYPE_NAMES, type Typed, type Variable } from './scope.ts';

/** The ways in which a block can end. */
interface Flow {
  fallsThrough: boolean;
  finishes: boolean;
}

function flowOf(lines: Line[], isEffect: (line: Line) => boolean, scope: Scope): Flow {
  const flow = { fallsThrough: true, finishes: false };
  for (const line of lines) {
    if (!flow.fallsThrough) {
      complain(
        scope,
        'The rule has always ended before this line. Remove it, or put the line above under an `if`.',
        line.span,
      );
      break;
    }
    if (line.kind === 'if') {
      const blocks = [...line.branches.map(({ body }) => body), line.otherwise];
      const flows = blocks.map((block) => flowOf(block, isEffect, scope));
      flow.fallsThrough = flows.some((each) => each.fallsThrough);
      flow.finishes ||= flows.some((each) => each.finishes);
    } else if (line.kind === 'repeat') flow.finishes = flowOf(line.body, isEffect, scope).finishes || flow.finishes;
    else if (line.kind === 'again' || line.kind === 'stop' || (line.kind === 'expression' && !isEffect(line))) {
      flow.fallsThrough = false;
      flow.finishes ||= line.kind !== 'again';
    }
  }
  return flow;
}

class RuleChecker {
  slots: number;
  readonly decks: Decks;
  readonly results: Typed[] = [];
  readonly effects = new Set<Line>();
  /** Whether some line is a name of no known type, which is as likely to be an effect as a result. */
  inDoubt = false;

  constructor(parameters: number) {
    this.slots = parameters;
    this.decks = new Decks(parameters, () => this.slots++);
  }

  block(lines: Line[], outer: Scope): Statement[] {
    const scope = { ...outer, variables: new Map(outer.variables) };
    return scope.depth.inside(() =>
      lines.flatMap((line) => {
        const draws: Statement[] = [];
        const statements = this.line(line, { ...scope, draw: this.decks.drawingInto(draws) });
        return [...draws, ...statements];
      }),
    );
  }

  private line(line: Line, scope: Scope): Statement[] {
    const { span } = line;
    switch (line.kind) {
      case 'let': {
        const { type, expression } = storable(check(line.value, scope), scope);
        const key = nameKey(line.name.text);
        if (scope.variables.has(key)) {
          const advice = `Change it with ${quote(`set ${line.name.text} to …`)}, or choose another name.`;
          complain(scope, `${quote(line.name.text)} already has a value. ${advice}`, line.name.span);
        }
        const slot = this.slots++;
        scope.variables.set(key, { name: line.name.text, slot, type, counts: countsFigures(expression) });
        return [{ kind: 'assign', slot, value: expression, declares: true, span }];
      }
      case 'if':
        return this.conditional(line, scope);
      case 'repeat':
        return [
          { kind: 'repeat', times: checkAs('number', line.times, scope), body: this.block(line.body, scope), span },
        ];
      case 'again':
        return [{ kind: 'again', span }];
      case 'stop':
        this.effects.add(line);
        return [{ kind: 'stop', span }];
      case 'expression':
        return this.result(line, line.value, scope);
      default: {
        if (line.kind === 'change' && line.place.kind === 'name') {
          const variable = scope.variables.get(nameKey(line.place.name.text));
          if (variable) return [change(line, variable, scope)];
        }
        this.effects.add(line);
        return checkEffect(line, scope);
      }
    }
  }

  /** Branches that the options rule out are checked, then dropped. */
  private conditional(line: Line & { kind: 'if' }, scope: Scope): Statement[] {
    const checked = line.branches.map(({ condition, body }) => ({
      condition: checkAs('truth', condition, scope),
      body: this.block(body, scope),
    }));
    const last = this.block(line.otherwise, scope);
    const possible = checked.filter(({ condition }) => condition.kind !== 'constant' || condition.value);
    const sure = possible.findIndex(({ condition }) => condition.kind === 'constant');
    const [branches, otherwise] = sure < 0 ? [possible, last] : [possible.slice(0, sure), possible[sure].body];
    return branches.length === 0 ? otherwise : [{ kind: 'if', branches, otherwise, span: line.span }];
  }

  /** A line that is only an expression is the rule's result, unless it names a rule with effects. */
  private result(line: Line, value: Syntax, scope: Scope): Statement[] {
    const { span } = line;
    const key = value.kind === 'name' || value.kind === 'call' ? nameKey(value.name.text) : '';
    if ((value.kind === 'name' || value.kind === 'call') && scope.ruleNames.has(key) && !scope.variables.has(key)) {
      const call = scope.call(value.name, value.kind === 'call' ? value.args : [], scope);
      this.inDoubt ||= !call || call.rule.gives === 'unknown';
      if (!call) return [];
      if (call.rule.gives === 'effects') {
        this.effects.add(line);
        return [{ kind: 'run', ...call, span }];
      }
      this.results.push({ type: call.rule.gives, expression: { kind: 'call', ...call, span } });
    } else {
      const typed = storable(check(value, scope), scope);
      this.inDoubt ||= typed.type === 'unknown' && key !== '';
      this.results.push(typed);
    }
    return [{ kind: 'give', value: this.results[this.results.length - 1].expression, span }];
  }
}

export function storable(typed: Typed, scope: Scope): Typed {
  return typed.type === 'length' ? { type: 'unknown', expression: expectType(scope, typed, 'number') } : typed;
}

function change(line: Line & { kind: 'change' }, { slot, type }: Variable, scope: Scope): Statement {
  const { mode, place, value, span } = line;
  const operator = mode === 'add' ? '+' : '-';
  const changed: Syntax = mode === 'set' ? value : { kind: 'arithmetic', operator, left: place, right: value, span };
  return { kind: 'assign', slot, value: checkAs(type, changed, scope), declares: false, span };
}

/** The scope's variables are the rule's parameters. */
export function checkRule(name: string, span: Span, lines: Line[], scope: Scope): Rule {
  const before = scope.problems.length;
  const checker = new RuleChecker(scope.variables.size);
  const { body, decks } = checker.decks.shared(checker.block(lines, scope), scope);
  const known = checker.results.filter(({ type }) => type !== 'unknown');
  const gives: Type | 'effects' = checker.effects.size > 0 ? 'effects' : (known[0]?.type ?? 'unknown');
  const stray = known.find(({ type }) => type !== gives);
  if (stray) {
    const advice =
      gives === 'effects' ? 'Use it in an `if`, or name it with `let`.' : 'A rule gives one kind of result.';
    const message = `This line gives ${TYPE_NAMES[stray.type]}, but the rest of ${quote(name)} gives ${TYPE_NAMES[gives]}.`;
    complain(scope, `${message} ${advice}`, stray.expression.span);
  }
  if (scope.problems.length === before && !checker.inDoubt) {
    const flow = flowOf(lines, (line) => checker.effects.has(line), scope);
    if (!flow.fallsThrough && !flow.finishes) {
      complain(
        scope,
        `${quote(name)} can never end: every way through it comes to \`roll again\`. Give it a way out.`,
        span,
      );
    } else if (flow.fallsThrough && gives !== 'effects') {
      complain(scope, `${quote(name)} can end without a result. Add an \`else\`, or a last line that gives one.`, span);
    }
  }
  checkExplosions(body, scope);
  const parameters = [...scope.variables.values()].map((parameter) => parameter.name);
  return withBody({ name, parameters, slots: checker.slots, gives, span, decks }, body);
}
