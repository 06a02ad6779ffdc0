/** Explains a rule step by step, exactly: how often each of its lines is reached, and what it comes to there. */

import { LIMITS, withCommas } from '../../base/limits.ts';
import { getOrMake } from '../../base/maps.ts';
import { refuse, type Span, withFaultsChanged } from '../../base/problems.ts';
import { type AreaEffect, NOTHING } from '../effects.ts';
import { EvaluationCache } from '../exact/cache.ts';
import { addChance, type Distribution } from '../exact/chances.ts';
import { States } from '../exact/states.ts';
import type { Ask, Deed, Expression, Rule, Statement, Value } from '../program.ts';
import { described, type Place, stepAt, withOperands } from './expression.ts';
import { type Reading, type Step, spreadOf } from './steps.ts';
import { Visitor } from './visits.ts';
import { commentOn, isLiteral, lineStartOf, wordsOf, writtenIn } from './written.ts';

/** The situation in which a rule is rolled at one figure. */
export interface Scene {
  /** The figure's. */
  name: string;
  ask: Ask;
  /** Each set of figures that an area may catch, with its chance. A figure always has the same scene. */
  catches: (effect: AreaEffect) => [Scene[], number][];
}

type Of<K extends Statement['kind']> = Statement & { kind: K };

/** One rule, as it is called from one place. */
interface Call {
  visits: Map<Statement, States>;
  /** Where the lines start whose comment has already named a step. */
  named: Set<number>;
}

/** The cards that are lent to a helper are passed to it unseen. */
const isWritten = ({ kind, written }: Expression): boolean => kind !== 'variable' || written !== undefined;

const NO_STATES = new States();

function named(step: Step, span: Span, { named: lines }: Call): Step {
  const name = lines.has(lineStartOf(span)) ? undefined : commentOn(span);
  lines.add(lineStartOf(span));
  return name ? { ...step, name } : step;
}

class Explainer {
  private readonly visitor: Visitor;
  private readonly variables = new WeakSet<Reading>();
  private steps = 0;

  constructor(private scene: Scene) {
    this.visitor = new Visitor(scene.ask, new EvaluationCache());
  }

  readonly explain = (rule: Rule, starts: States, repeated: boolean): Step[] => {
    const visits = this.visitor.visitsOf(rule, starts);
    const restarts = [...visits.keys()].some(({ kind }) => kind === 'again');
    return this.block(rule.body, { visits, named: new Set() }, repeated || restarts);
  };

  private block(body: Statement[], call: Call, repeated: boolean): Step[] {
    const { visitor, explain, variables } = this;
    return body.flatMap((statement) => {
      if (statement.kind === 'assign' && statement.unwritten) return [];
      if (++this.steps > LIMITS.explainedSteps)
        refuse(`The limit is ${withCommas(LIMITS.explainedSteps)} lines, with those of helper rules.`, statement.span);
      const place = { visitor, explain, variables, repeated, states: call.visits.get(statement) ?? NO_STATES };
      return statement.kind === 'if' ? this.branches(statement, place, call) : this.line(statement, place, call);
    });
  }

  private branches({ branches, otherwise }: Of<'if'>, start: Place, call: Call): Step[] {
    let place = start;
    const steps = branches.map(({ condition, body }, index) => {
      const step = stepAt(place, 'if', `${index > 0 ? 'else ' : ''}if ${wordsOf(condition.span)}`);
      const test = described(named(step, condition.span, call), condition, place);
      place = { ...place, states: this.visitor.split(condition, place.states)[1] };
      return { ...test, steps: this.block(body, call, place.repeated) };
    });
    if (otherwise.length === 0) return steps;
    const { span } = otherwise[0];
    const word = [...span.source.text.slice(0, span.start).matchAll(/^[^#\n]*\belse\b/gim)].at(-1)?.index ?? span.start;
    const step = named(stepAt(place, 'else', 'else'), { ...span, start: word }, call);
    return [...steps, { ...step, steps: this.block(otherwise, call, place.repeated) }];
  }

  private line(statement: Exclude<Statement, { kind: 'if' }>, place: Place, call: Call): Step {
    const { span } = statement;
    const begin = (kind: Step['kind']): Step => named(stepAt(place, kind, wordsOf(span)), span, call);
    switch (statement.kind) {
      case 'assign': {
        const step = described(begin(statement.declares ? 'let' : 'set'), statement.value, place);
        const variable = /^let\s*["“]?(.*?)["”]?\s*=/i.exec(step.text)?.[1];
        const isHelper = statement.value.kind === 'call' && step.name === statement.value.rule.name;
        return { ...step, name: isHelper ? (variable ?? step.name) : (step.name ?? variable) };
      }
      case 'give':
        return described(begin('result'), statement.value, place);
      case 'repeat': {
        const step = described(begin('repeat'), statement.times, place);
        const several = step.result?.gives === 'number' && step.result.most !== 0 && step.result.most !== 1;
        return { ...step, steps: this.block(statement.body, call, place.repeated || several) };
      }
      case 'run': {
        const { rule, args } = statement;
        const step = withOperands(begin('run'), args.filter(isWritten), place);
        const starts = this.visitor.startsOf(rule, args, place.states, span);
        const steps = step.reached > 0 ? this.explain(rule, starts, place.repeated) : [];
        return { ...step, name: step.name ?? rule.name, steps };
      }
      case 'effect': {
        const { deed, operands } = statement;
        if (deed.kind === 'each')
          return this.area(withOperands(begin('area'), operands, place), statement, deed, place);
        // `subtract 2 from …` is checked as adding -2.
        const [amount] = operands.flatMap((each) => (each.span === span ? writtenIn(each) : [each]));
        const step = stepAt(place, 'effect', wordsOf(span));
        return amount && !isLiteral(amount) ? { ...described(step, amount, place), name: undefined } : step;
      }
      default:
        return stepAt(place, statement.kind, wordsOf(span));
    }
  }

  /** Figures differ, so an area's rule is followed for just one: that which it is likeliest to catch. */
  private area(step: Step, { operands, span }: Of<'effect'>, deed: Deed & { kind: 'each' }, place: Place): Step {
    if (step.reached === 0) return step;
    const counts: Distribution = new Map();
    const rolls = new Map<Scene, States>();
    for (const { variables, p } of this.visitor.startsOf(deed.rule, operands, place.states, span).all) {
      const [size, width, offset] = variables as number[];
      const args = variables.slice(3);
      for (const [figures, chance] of this.scene.catches({ ...deed, size, width, offset, args, amount: 1 })) {
        addChance(counts, figures.length, p * chance);
        for (const figure of figures) getOrMake(rolls, figure, () => new States()).add(args, NOTHING, p * chance);
      }
    }
    const counted = { ...step, name: step.name ?? deed.rule.name, result: spreadOf(counts, 'number', false) };
    const [likeliest] = [...rolls].sort(([, a], [, b]) => b.chance - a.chance);
    if (!likeliest) return counted;
    const [[figure, states], outer, starts] = [likeliest, this.scene, new States()];
    const total = states.chance;
    for (const { variables, p } of states.all) starts.add(variables, NOTHING, p / total);
    this.enter(figure);
    const steps = this.explain(deed.rule, starts, false);
    this.enter(outer);
    return { ...counted, figure: figure.name, steps };
  }

  private enter(scene: Scene): void {
    this.scene = scene;
    this.visitor.ask = scene.ask;
  }
}

/** The whole explanation keeps to the limits of one evaluation, so it may be refused where the odds alone are not. */
export function explainRule(rule: Rule, scene: Scene, args: Value[] = []): Step[] {
  const start = new States();
  start.add(args, NOTHING, 1);
  const lead = "This rule can't be explained step by step. Leave out `explain`, or ask about one of its helpers.";
  const explain = (): Step[] => new Explainer(scene).explain(rule, start, false);
  return withFaultsChanged(explain, (fault) => ({ ...fault, message: `${lead} ${fault.message}` }));
}
