import { check } from './check-expression.ts';
import { checkRule, storable } from './check-rule.ts';
import { LIMITS } from './limits.ts';
import { listNames, nameKey, suggestion } from './names.ts';
import { parseRule } from './parse-rule.ts';
import { attempt, InputError, type Problem, problem, quote, type Source, type Span, wholeOf } from './problems.ts';
import type { Expression, Rule, Type } from './program.ts';
import { complain, type Scope, type Typed } from './scope.ts';
import type { Argument, Line } from './syntax.ts';
import type { Name } from './tokens.ts';
import { emptyVocabulary, type Vocabulary } from './vocabulary.ts';
import { areaRulesOf } from './walk.ts';

export interface RuleText {
  name: string;
  parameters: string[];
  span: Span;
  source: Source;
}

interface Entry extends RuleText {
  lines: Line[] | undefined;
  /** A helper is checked once for each mix of types that it is called with. */
  checked: Map<string, Rule>;
}

function notesIn(lines: Line[]): Name[] {
  return lines.flatMap((line) => {
    if (line.kind === 'note') return [line.name];
    if (line.kind === 'repeat') return notesIn(line.body);
    return line.kind === 'if' ? notesIn([...line.branches.flatMap(({ body }) => body), ...line.otherwise]) : [];
  });
}

const areaDepth = (rule: Rule, depth = 0): number =>
  depth > LIMITS.areaDepth ? depth : Math.max(depth, ...areaRulesOf(rule).map((inner) => areaDepth(inner, depth + 1)));

/** A game's rules, checked against its vocabulary and each other. Faults join `problems`, so all are reported at once. */
export class Rulebook {
  readonly names = new Map<string, string>();
  /** Every event that a rule can note, by name key. */
  readonly events = new Map<string, string>();
  private readonly entries = new Map<string, Entry>();
  private readonly calling: Entry[] = [];

  constructor(
    readonly vocabulary: Vocabulary,
    texts: RuleText[],
    private readonly problems: Problem[],
  ) {
    for (const text of texts) {
      const lines = attempt(problems, () => parseRule(text.source));
      this.entries.set(nameKey(text.name), { ...text, lines, checked: new Map() });
      this.names.set(nameKey(text.name), text.name);
      for (const note of notesIn(lines ?? [])) {
        note.text = this.events.get(nameKey(note.text)) ?? note.text;
        this.events.set(nameKey(note.text), note.text);
      }
    }
    const entries = [...this.entries.values()];
    for (const entry of entries) if (entry.parameters.length === 0) this.checkEntry(entry, []);
    for (const entry of entries) {
      if (entry.checked.size === 0)
        this.checkEntry(
          entry,
          entry.parameters.map((): Type => 'unknown'),
        );
    }
  }

  parametersOf(name: string): string[] {
    return this.entries.get(nameKey(name))?.parameters ?? [];
  }

  /** Gives nothing if the rule has faults, which are among the problems. */
  rule(name: string, types: Type[] = [], problems = this.problems): Rule | undefined {
    const entry = this.entries.get(nameKey(name));
    return entry && this.checkEntry(entry, types, problems);
  }

  /** Checks a rule with no name of its own, such as a condition or a cost. */
  inline(source: Source, vocabulary = this.vocabulary, problems = this.problems): Rule | undefined {
    const lines = attempt(problems, () => parseRule(source));
    const names = vocabulary === this.vocabulary ? this.names : new Map<string, string>();
    const scope = { ...this.scope(problems), vocabulary, ruleNames: names };
    return lines && this.checkLines(source.text.trim(), wholeOf(source), lines, scope);
  }

  private scope(problems: Problem[]): Scope {
    const call: Scope['call'] = (name, args, scope) => this.call(name, args, scope);
    return { vocabulary: this.vocabulary, problems, variables: new Map(), ruleNames: this.names, call, awaited: [] };
  }

  private checkLines(name: string, span: Span, lines: Line[], scope: Scope): Rule {
    const rule = checkRule(name, span, lines, scope);
    const allParsed = [...this.entries.values()].every((entry) => entry.lines);
    for (const { text, span: at } of scope.awaited) {
      if (!allParsed || this.events.has(nameKey(text))) continue;
      complain(scope, `No rule notes the event ${quote(text)}. ${suggestion(text, this.events.values())}`, at);
    }
    if (areaDepth(rule) > LIMITS.areaDepth) {
      complain(scope, `The limit is ${LIMITS.areaDepth} \`for each\` rules, one inside another.`, span);
    }
    return rule;
  }

  private checkEntry(entry: Entry, types: Type[], problems = this.problems): Rule | undefined {
    const known = entry.checked.get(types.join());
    if (known || !entry.lines) return known;
    const scope = this.scope(problems);
    for (const [slot, name] of entry.parameters.entries()) {
      scope.variables.set(nameKey(name), { name, slot, type: types[slot] });
    }
    const before = problems.length;
    this.calling.push(entry);
    const rule = this.checkLines(entry.name, entry.span, entry.lines, scope);
    this.calling.pop();
    if (problems === this.problems || problems.length === before) entry.checked.set(types.join(), rule);
    return rule;
  }

  private call(name: Name, args: Argument[], scope: Scope): { rule: Rule; args: Expression[] } | undefined {
    const entry = this.entries.get(nameKey(name.text)) as Entry;
    if (this.calling.includes(entry)) {
      const circle = [...this.calling.slice(this.calling.indexOf(entry)), entry].map((each) => each.name).join(' → ');
      return void complain(
        scope,
        `This can never end: ${circle}. To start a rule over, write \`roll again\`.`,
        name.span,
      );
    }
    if (this.calling.length >= LIMITS.nesting) {
      return void complain(scope, `Rules are nested too deeply here: the limit is ${LIMITS.nesting}.`, name.span);
    }
    const keys = entry.parameters.map(nameKey);
    const given: (Typed | undefined)[] = keys.map(() => undefined);
    let fits = args.length === keys.length;
    for (const [place, argument] of args.entries()) {
      const slot = argument.name ? keys.indexOf(nameKey(argument.name.text)) : place;
      fits &&= slot >= 0 && !given[slot];
      given[slot] = storable(check(argument.value, scope), scope);
    }
    if (!fits) {
      const needs =
        keys.length === 0 ? 'takes nothing in brackets' : `needs ${listNames(entry.parameters)}, in brackets`;
      return void complain(scope, `${quote(entry.name)} ${needs}.`, name.span);
    }
    const typed = given as Typed[];
    const rule = this.checkEntry(
      entry,
      typed.map(({ type }) => type),
      scope.problems,
    );
    return rule && { rule, args: typed.map(({ expression }) => expression) };
  }
}

/** Checks a roll that belongs to no game. */
export function compileRoll(source: Source): Rule {
  const problems: Problem[] = [];
  const rule = new Rulebook(emptyVocabulary(), [], problems).inline(source);
  if (rule?.gives === 'pool') problems.push(problem('Count this pool, or take its `total`.', wholeOf(source)));
  if (!rule || problems.length > 0) throw new InputError(problems);
  return rule;
}
