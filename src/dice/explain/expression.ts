/** Explains an expression: what it reads, its roll with the values filled in, and its uncertain parts. */

import type { States } from '../exact/states.ts';
import { areSeveral } from '../operators.ts';
import { type Expression, type ExpressionOf, isDeck, isPool, type Rule, type Value } from '../program.ts';
import { rolls } from '../walk.ts';
import { boundOf, isCertain, type Reading, type Step, snapped } from './steps.ts';
import type { Visitor } from './visits.ts';
import {
  bare,
  commentOn,
  isLiteral,
  lineStartOf,
  operatorOf,
  spanOf,
  termsOf,
  tidied,
  typeOf,
  wordsOf,
  writtenIn,
} from './written.ts';

export interface Place {
  visitor: Visitor;
  states: States;
  repeated: boolean;
  /** The steps of a helper rule. */
  explain: (rule: Rule, starts: States, repeated: boolean) => Step[];
  /** The readings that are only a rule's own variables, and mean nothing to its caller. */
  variables: WeakSet<Reading>;
}

/** What has been found in an expression so far. */
interface Found {
  reads: Reading[];
  parts: Step[];
  rolls: boolean;
}

const PLAIN = /^([\d.]+|true|false|never)$/;

export function stepAt({ states, repeated }: Place, kind: Step['kind'], text: string): Step {
  return { kind, text, reads: [], reached: snapped(states.chance), repeated, parts: [], steps: [] };
}

const isReached = ({ states }: Place): boolean => states.all.length > 0;

function valueWords(value: Value, expression: Expression): string {
  if (typeOf(expression) === 'truth') return String(value === 1);
  return typeof value === 'string' ? value : value < 0 ? `(${boundOf(value)})` : String(boundOf(value));
}

function read(text: string, expression: Expression, place: Place, found: Found): void {
  const reading = { text: bare(text), value: place.visitor.spreadOf(expression, place.states) };
  if (expression.kind === 'variable') place.variables.add(reading);
  found.reads.push(reading);
}

function partOf(lead: string, expression: Expression, place: Place): Step {
  return described(stepAt(place, 'part', lead + wordsOf(expression.span)), expression, place);
}

const varies = ({ result }: Step): boolean => result !== undefined && !isCertain(result);

/** A later term is reached only if those before it left the matter open. */
function walkTerms(expression: Expression, operator: 'and' | 'or', place: Place, found: Found): string {
  let { states } = place;
  const terms = termsOf(expression, operator).map((term, index) => {
    const here = { ...place, states };
    const own: Found = { reads: [], parts: [], rolls: false };
    const step = stepAt(here, 'part', `${index > 0 ? `${operator} ` : ''}${wordsOf(term.span)}`);
    const words = isReached(here) ? describe(step, term, here, own) : undefined;
    states = place.visitor.split(term, states)[operator === 'and' ? 0 : 1];
    return { term, step, own, words };
  });
  if (terms.filter(({ step }) => varies(step)).length > 1) {
    const apart = new Set(terms.map(({ term }) => lineStartOf(term.span))).size === terms.length;
    for (const { term, step } of terms)
      found.parts.push({ ...step, name: (apart && commentOn(term.span)) || step.name });
    return wordsOf(spanOf(expression));
  }
  for (const { term, step, own } of terms) {
    found.reads.push(...own.reads);
    found.rolls ||= own.rolls;
    const text = wordsOf(term.span);
    if (term.kind === 'call' && own.parts.length > 1) found.parts.push({ ...step, text, reads: [] });
    else found.parts.push(...own.parts);
    if (term.kind === 'call' && own.parts.length === 0 && step.result) found.reads.push({ text, value: step.result });
  }
  const idle = String(operator === 'and');
  const words = terms.flatMap(({ words }) => (words === undefined || words === idle ? [] : [words]));
  return words.length > 1 ? `(${words.join(` ${operator} `)})` : (words[0] ?? idle);
}

function walkChoice(choice: ExpressionOf<'choose'>, place: Place, found: Found, lead = 'if '): string {
  const { condition } = choice;
  const [yes, no] = place.visitor.split(condition, place.states).map((states) => ({ ...place, states }));
  if (lead === 'if ' && !(isReached(yes) && isReached(no))) {
    walk(condition, place, found);
    const chosen = isReached(yes) ? choice.yes : choice.no;
    const words = walk(chosen, place, found);
    return words.includes(' ') ? `(${bare(words)})` : words;
  }
  const test = partOf(lead, condition, place);
  found.parts.push(test);
  if (isLiteral(choice.yes)) test.text += ` then ${wordsOf(choice.yes.span)}`;
  else if (isReached(yes)) found.parts.push(partOf('then ', choice.yes, yes));
  if (isReached(no)) {
    if (choice.no.kind === 'choose' && !operatorOf(choice.no)) walkChoice(choice.no, no, found, 'else if ');
    else found.parts.push(partOf('else ', choice.no, no));
  }
  return wordsOf(spanOf(choice));
}

const everyStep = (steps: Step[]): Step[] =>
  steps.flatMap((step) => [step, ...everyStep([...step.parts, ...step.steps])]);

/** A helper whose result is certain is only a reading, with whatever it read of the game. */
function walkCall(call: ExpressionOf<'call'>, words: string, place: Place, found: Found, whole: boolean): void {
  const { visitor, states, repeated } = place;
  const steps = place.explain(call.rule, visitor.startsOf(call.rule, call.args, states, call.span), repeated);
  const [text, result] = [wordsOf(spanOf(call)), visitor.spreadOf(call, states)];
  if (isCertain(result) && !everyStep(steps).some((step) => varies(step) || step.filled)) {
    found.reads.push(...everyStep(steps).flatMap(({ reads }) => reads.filter((each) => !place.variables.has(each))));
    if (!whole) read(words, call, place, found);
  } else if (steps.length === 1 && steps[0].kind === 'result') {
    found.parts.push({ ...steps[0], name: steps[0].name ?? call.rule.name });
  } else if (whole) found.parts.push(...steps);
  else found.parts.push({ ...stepAt(place, 'part', text), name: call.rule.name, result, parts: steps });
}

/** The expression's words, with those of the expressions inside it filled in. */
function walkInside(expression: Expression, place: Place, found: Found): string {
  const { source, start, end } = spanOf(expression);
  let [words, at] = ['', start];
  for (const inner of writtenIn(expression)) {
    const filled = walk(inner, place, found);
    if (isLiteral(inner) && !inner.settledBy) continue;
    const written = wordsOf(inner.span);
    const isOfDice = inner.kind === 'ask' && ['dice', 'pool', 'handled'].includes(expression.kind);
    const needsBrackets = (isOfDice || bare(written) !== written) && !PLAIN.test(filled);
    words += source.text.slice(at, inner.span.start) + (needsBrackets ? `(${bare(filled)})` : filled);
    at = inner.span.end;
  }
  return tidied(words + source.text.slice(at, end));
}

/** An `and` or `or` that an option has decided, which is then all that it reads. */
const isSettled = ({ kind, written, settledBy }: Expression): boolean =>
  kind === 'constant' && written?.syntax.kind === 'logic' && settledBy !== undefined;

/** Such a count is a step worth showing, even in the middle of a sum. */
const countsNewDice = (expression: Expression): boolean =>
  expression.kind === 'dice'
    ? expression.use.as === 'count'
    : expression.written?.syntax.kind === 'count' && rolls(expression);

/** `5 * D3` would say that one roll is multiplied. Nothing, if the figures have no dice to roll. */
function walkRollsOfEach(expression: Expression, place: Place, found: Found): string | undefined {
  if (expression.kind !== 'apply' || expression.figures === undefined) return undefined;
  const own: Found = { reads: [], parts: [], rolls: false };
  const each = walk(expression.operands[1 - expression.figures], place, own);
  if (!own.rolls) return undefined;
  const count = walk(expression.operands[expression.figures], place, found);
  found.reads.push(...own.reads);
  found.parts.push(...own.parts);
  found.rolls = true;
  const isOnce = PLAIN.test(count) && !areSeveral(Number(count));
  return isOnce ? `${count} * ${each}` : `(${count} rolls of ${each})`;
}

function walkByKind(expression: Expression, place: Place, found: Found, whole: boolean): string {
  const operator = operatorOf(expression);
  if (operator) return walkTerms(expression, operator, place, found);
  if (expression.kind === 'choose') return walkChoice(expression, place, found);
  if (countsNewDice(expression) && !whole) {
    found.parts.push(partOf('', expression, place));
    return wordsOf(spanOf(expression));
  }
  const ofEach = walkRollsOfEach(expression, place, found);
  if (ofEach) return ofEach;
  const words = walkInside(expression, place, found);
  const answer =
    expression.kind === 'ask' && expression.question.kind === 'stat' && place.visitor.ask(expression.question);
  if (typeof answer === 'object') {
    found.reads.push({ text: words, value: { gives: 'dice', text: answer.text } });
    found.rolls = true;
    return /^\w+$/.test(answer.text) ? answer.text : `(${answer.text})`;
  }
  if (expression.kind === 'dice' || expression.kind === 'handled') found.rolls = true;
  else if (expression.kind === 'call') walkCall(expression, words, place, found, whole);
  else if (expression.kind === 'distance' || expression.written?.syntax.kind === 'lookup')
    read(words, expression, place, found);
  else if (writtenIn(expression).length === 0 && !isLiteral(expression) && !isSettled(expression))
    read(words, expression, place, found);
  return words;
}

/** Gives the expression's words, with all that is certain filled in. */
function walk(expression: Expression, outer: Place, found: Found, whole = false): string {
  const place = { ...outer, states: outer.visitor.narrowed([expression], outer.states, expression.span) };
  for (const fixed of expression.settledBy ?? []) if (!isLiteral(fixed)) read(wordsOf(fixed.span), fixed, place, found);
  const own = { ...found, rolls: false };
  const words = walkByKind(expression, place, own, whole);
  found.rolls ||= own.rolls;
  if (own.rolls || isPool(typeOf(expression)) || isDeck(typeOf(expression))) return words;
  const weights = place.visitor.weightsOf(expression, place.states);
  return weights.size === 1 ? valueWords([...weights.keys()][0], expression) : words;
}

const distinct = (reads: Reading[]): Reading[] => [
  ...new Map(reads.map((each) => [JSON.stringify(each), each])).values(),
];

function describe(step: Step, expression: Expression, place: Place, found: Found): string {
  const words = walk(expression, place, found, true);
  const states = place.visitor.narrowed([expression], place.states, expression.span);
  const result = place.visitor.spreadOf(expression, states);
  if (expression.kind === 'call') step.name ??= expression.rule.name;
  Object.assign(step, { result, reads: distinct(found.reads), parts: found.parts });
  if (found.rolls && bare(words) !== bare(wordsOf(expression.span))) step.filled = bare(words);
  // Where each term has a line to itself, the first line's comment is for the first term.
  if (operatorOf(expression) && found.parts.length > 1 && found.parts[0].name === step.name) step.name = undefined;
  return words;
}

/** Gives a step the result of its expression, and how that comes about. */
export function described(step: Step, expression: Expression, place: Place): Step {
  if (isReached(place)) describe(step, expression, place, { reads: [], parts: [], rolls: false });
  return step;
}

/** Gives a step what its arguments or measures read. */
export function withOperands(step: Step, operands: Expression[], place: Place): Step {
  const found: Found = { reads: [], parts: [], rolls: false };
  if (isReached(place)) for (const operand of operands) walk(operand, place, found);
  return { ...step, reads: distinct(found.reads), parts: found.parts };
}
