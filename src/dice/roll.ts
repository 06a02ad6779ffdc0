/** Plays a rule once, die by die. A rule too large to work out is played so, and the exact evaluator is tested against it. */

import { LIMITS, withCommas } from '../base/limits.ts';
import { quote, refuse, type Span } from '../base/problems.ts';
import { measure } from './distance.ts';
import { askAfter, isNoted, type Ledger, NOTHING, record } from './effects.ts';
import { handledDice } from './handled-dice.ts';
import { areSeveral, calculate, checkRepeats, checkResult } from './operators.ts';
import { byFace, checkDraw, facesOf, operate, packPool } from './pools/pool.ts';
import type { Ask, Expression, Rule, Statement, Value } from './program.ts';
import type { Face } from './syntax.ts';
import {
  addsUp,
  explosionsOf,
  isRerolled,
  partsOfDice,
  partsOfHandling,
  scoreOf,
  type Throw,
  throwOf,
} from './throw.ts';

/** Gives a face from 1 to `faces`. */
type Die = (faces: number) => number;

type Ending = { kind: 'again' } | { kind: 'finished'; value: Value } | undefined;

function throwDice(thrown: Throw, die: Die, span: Span): Value {
  const { dice, use } = thrown;
  const { own, explode, keep } = dice;
  const once = (): Face => (own ? own[die(dice.faces) - 1] : die(dice.faces));
  const explodes = explosionsOf(thrown, span);
  let faces: Face[] = [];
  for (let left = dice.count; left > 0; left--) {
    for (let [rolls, more] = [0, true]; more; rolls++) {
      const first = once();
      const face = isRerolled(thrown, first) ? once() : first;
      if (rolls > 0 && addsUp(dice)) (faces[faces.length - 1] as number) += face as number;
      else faces.push(face);
      more = explodes(face) && !(explode?.once && rolls > 0);
    }
  }
  if (keep) faces = faces.sort((a, b) => (keep.end === 'highest' ? byFace(a, b) : byFace(b, a))).slice(0, keep.count);
  if (use.as === 'pool') return packPool(faces, span);
  return faces.reduce((sum: number, face) => sum + scoreOf(thrown, face), 0);
}

function draw([deck, count]: Value[], die: Die, span: Span): Value {
  const cards = facesOf(deck);
  const length = checkDraw(count, cards.length, span);
  const hand = Array.from({ length }, () => cards.splice(die(cards.length) - 1, 1)[0]);
  return packPool(hand, span);
}

export function rollRule(rule: Rule, ask: Ask, die: Die, args: Value[] = []): { value: Value; ledger: Ledger } {
  let ledger = NOTHING;
  let steps = 0;

  function spend(more: number): void {
    steps += more;
    if (steps <= LIMITS.rollSteps) return;
    const limit = `the limit is ${withCommas(LIMITS.rollSteps)} dice and lines in one roll`;
    refuse(
      `${quote(rule.name)} may never end here: ${limit}. Give it a likelier way out, or fewer repeats.`,
      rule.span,
    );
  }

  function counted(faces: number): number {
    spend(1);
    return die(faces);
  }

  function rollValue(expression: Expression, variables: Value[]): Value {
    const of = (inner: Expression): Value => rollValue(inner, variables);
    switch (expression.kind) {
      case 'constant':
        return expression.value;
      case 'variable':
        return variables[expression.slot];
      case 'noted':
        return Number(isNoted(ledger, expression.event));
      case 'ask': {
        const answer = askAfter(ledger, expression.question, ask);
        return typeof answer === 'object' ? of(answer.expression) : answer;
      }
      case 'apply': {
        const { compute, operands, figures, span } = expression;
        if (figures === undefined) return compute(...operands.map(of));
        const [count, before] = [of(operands[figures]) as number, steps];
        let sum = of(operands[1 - figures]) as number;
        if (steps === before || !areSeveral(count)) return compute(count, sum);
        for (let done = 1; done < count; done++) sum = calculate('+', sum, of(operands[1 - figures]) as number, span);
        return sum;
      }
      case 'choose':
        return of(of(expression.condition) ? expression.yes : expression.no);
      case 'distance':
        return measure(expression, of(expression.operand) as number, ask);
      case 'call':
        return run(expression.rule, expression.args.map(of));
      case 'dice':
        return throwDice(throwOf(expression, partsOfDice(expression).map(of)), counted, expression.span);
      case 'pool': {
        const { operation, operands, span } = expression;
        const values = operands.map(of);
        spend(String(values[0]).length / 4);
        return operation.does === 'draw' ? draw(values, counted, span) : operate(operation, values, span);
      }
      case 'handled': {
        const values = partsOfHandling(expression.handling).map(of);
        return of(handledDice(expression, values, (question) => askAfter(ledger, question, ask)));
      }
    }
  }

  function perform(statement: Statement, variables: Value[]): Ending {
    const of = (expression: Expression): Value => rollValue(expression, variables);
    switch (statement.kind) {
      case 'assign':
        variables[statement.slot] = of(statement.value);
        return;
      case 'if':
        return block(statement.branches.find(({ condition }) => of(condition))?.body ?? statement.otherwise, variables);
      case 'repeat':
        for (let left = checkRepeats(of(statement.times), statement.span); left > 0; left--) {
          const ending = block(statement.body, variables);
          if (ending) return ending;
        }
        return;
      case 'again':
        return { kind: 'again' };
      case 'stop':
        return { kind: 'finished', value: 0 };
      case 'give':
        return { kind: 'finished', value: of(statement.value) };
      case 'run':
        run(statement.rule, statement.args.map(of));
        return;
      case 'effect':
        ledger = record(ledger, statement.deed, statement.operands.map(of), ask, statement.span);
        return;
    }
  }

  function block(body: Statement[], variables: Value[]): Ending {
    spend(1 + body.length);
    for (const statement of body) {
      const ending = perform(statement, variables);
      if (ending) return ending;
    }
  }

  function run(called: Rule, values: Value[]): Value {
    for (;;) {
      const ending = block(called.body, [...values]);
      if (ending?.kind !== 'again') return ending?.value ?? 0;
    }
  }

  const value = run(rule, args);
  checkResult(rule, value);
  return { value, ledger };
}
