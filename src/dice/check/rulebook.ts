import { LIMITS } from '../../base/limits.ts';
import { memoized } from '../../base/maps.ts';
import { listNames, nameKey, suggestion } from '../../base/names.ts';
import {
  attempt,
  InputError,
  type Problem,
  problem,
  quote,
  type Source,
  type Span,
  wholeOf,
} from '../../base/problems.ts';
import { parseRule } from '../parse/rule.ts';
import type { Expression, Rule, Type } from '../program.ts';
import type { Argument, Line, Name } from '../syntax.ts';
import { areaRulesOf } from '../walk.ts';
import { Depth } from './depth.ts';
import { check } from './expression.ts';
import { checkRule, storable } from './rule.ts';
import { complain, type Scope, type Typed, tooDeep } from './scope.ts';
import { emptyVocabulary, type Vocabulary } from './vocabulary.ts';

export interface RuleText {
  name: string;
  parameters: string[];
  span: Span;
  source: Source;
}

interface Checked {
  rule: Rule;
  problems: Problem[];
  /** How deep the rule goes, in rules called and in operations. */
  calls: number;
  levels: number;
}

interface Entry extends RuleText {
  lines: Line[] | undefined;
  /** A helper is checked once for each mix of types that it is called with. */
  checked: Map<string, Checked>;
}

function notesIn(lines: Line[]): Name[] {
  return lines.flatMap((line) => {
    if (line.kind === 'note') return [line.name];
    if (line.kind === 'repeat') return notesIn(line.body);
    return line.kind === 'if' ? notesIn([...line.branches.flatMap(({ body }) => body), ...line.otherwise]) : [];
  });
}

const areaDepth = memoized((rule: Rule): number =>
  areaRulesOf(rule).reduce((most, inner) => Math.max(most, 1 + areaDepth(inner)), 0),
);

/** A game's rules, checked against its vocabulary and each other. Faults join `problems`, so all are reported at once. */
export class Rulebook {
  readonly names = new Map<string, string>();
  /** Every event that a rule can note, by name key. */
  readonly events = new Map<string, string>();
  private readonly symbols = new Map<string, string>();
  private readonly entries = new Map<string, Entry>();
  private readonly calling: Entry[] = [];
  private readonly calls = new Depth(LIMITS.nesting);
  private readonly depth = new Depth(LIMITS.ruleDepth);
  private allParsed = true;

  constructor(
    readonly vocabulary: Vocabulary,
    texts: RuleText[],
    private readonly problems: Problem[],
  ) {
    for (const text of texts) {
      const lines = attempt(problems, () => parseRule(text.source, this.symbols));
      this.allParsed &&= lines !== undefined;
      const twin = this.names.get(nameKey(text.name));
      if (twin !== undefined) {
        problems.push(problem(`${quote(text.name)} is the same name as ${quote(twin)}. Rename one rule.`, text.span));
      }
      if (new Set(text.parameters.map(nameKey)).size < text.parameters.length) {
        problems.push(problem(`Two parameters of ${quote(text.name)} have the same name. Rename one.`, text.span));
      }
      this.entries.set(nameKey(text.name), { ...text, lines, checked: new Map() });
      this.names.set(nameKey(text.name), text.name);
      for (const note of notesIn(lines ?? [])) {
        note.text = this.events.get(nameKey(note.text)) ?? note.text;
        this.events.set(nameKey(note.text), note.text);
      }
    }
    const entries = [...this.entries.values()];
    for (const entry of entries) if (entry.parameters.length === 0) this.checkEntry(entry, []);
    for (const entry of entries)
      if (entry.checked.size === 0) this.checkEntry(entry, Array(entry.parameters.length).fill('unknown'));
  }

  parametersOf(name: string): string[] {
    return this.entries.get(nameKey(name))?.parameters ?? [];
  }

  /** Gives nothing if the rule has faults, which are among the problems. */
  rule(name: string, types: Type[] = [], problems = this.problems): Rule | undefined {
    const entry = this.entries.get(nameKey(name));
    return entry && this.checkEntry(entry, types, problems)?.rule;
  }

  /** Checks a rule with no name of its own, such as a condition or a cost. */
  inline(source: Source, vocabulary = this.vocabulary): Rule | undefined {
    const lines = attempt(this.problems, () => parseRule(source, this.symbols));
    const names = vocabulary === this.vocabulary ? this.names : new Map<string, string>();
    const scope = { ...this.scope(this.problems), vocabulary, ruleNames: names };
    return lines && this.checkLines(source.text.trim(), wholeOf(source), lines, scope);
  }

  private scope(problems: Problem[]): Scope {
    const call: Scope['call'] = (name, args, scope) => this.call(name, args, scope);
    const { vocabulary, names, symbols, depth } = this;
    return { vocabulary, problems, variables: new Map(), ruleNames: names, symbols, check, call, awaited: [], depth };
  }

  private checkLines(name: string, span: Span, lines: Line[], scope: Scope): Rule {
    const rule = checkRule(name, span, lines, scope);
    for (const { text, span: at } of scope.awaited) {
      if (!this.allParsed || this.events.has(nameKey(text))) continue;
      complain(scope, `No rule notes the event ${quote(text)}. ${suggestion(text, this.events.values())}`, at);
    }
    if (areaDepth(rule) > LIMITS.areaDepth) {
      complain(scope, `The limit is ${LIMITS.areaDepth} \`for each\` rules, one inside another.`, span);
    }
    return rule;
  }

  private checkEntry(entry: Entry, types: Type[], problems = this.problems): Checked | undefined {
    if (!entry.lines) return undefined;
    const checked = entry.checked.get(types.join()) ?? this.checkAnew(entry, entry.lines, types);
    entry.checked.set(types.join(), checked);
    if (checked.problems.length > 0) {
      const listed = new Set(problems);
      for (const each of checked.problems) if (!listed.has(each)) problems.push(each);
    }
    return checked;
  }

  private checkAnew(entry: Entry, lines: Line[], types: Type[]): Checked {
    const scope = this.scope([]);
    for (const [slot, name] of entry.parameters.entries()) {
      scope.variables.set(nameKey(name), { name, slot, type: types[slot] });
    }
    const work = (): Rule => this.calls.inside(() => this.checkLines(entry.name, entry.span, lines, scope));
    this.calling.push(entry);
    const [[rule, levels], calls] = this.calls.measure(() => this.depth.measure(work));
    this.calling.pop();
    return { rule, problems: scope.problems, calls: Math.max(1, calls), levels };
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
    const tooMany = (): undefined =>
      void complain(scope, `Rules are nested too deeply here: the limit is ${LIMITS.nesting}.`, name.span);
    if (!this.calls.reaches(1)) return tooMany();
    if (!this.depth.reaches(1)) return void tooDeep(scope, name.span);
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
    const types = typed.map(({ type }) => type);
    if (entry.checked.size >= LIMITS.helperForms && !entry.checked.has(types.join())) {
      const message = `The limit is ${LIMITS.helperForms} mixes of numbers, words and pools for ${quote(entry.name)}.`;
      return void complain(scope, `${message} Give each parameter one kind of value.`, name.span);
    }
    const checked = this.checkEntry(entry, types, scope.problems);
    if (!checked) return undefined;
    if (!this.calls.reaches(checked.calls)) return tooMany();
    if (!this.depth.reaches(checked.levels)) return void tooDeep(scope, name.span);
    return { rule: checked.rule, args: typed.map(({ expression }) => expression) };
  }
}

const DRAW_IT = 'Draw from this deck, as in `draw 2 from deck of (1 to 10)`.';
const NO_ANSWER: Partial<Record<Rule['gives'], string>> = {
  pool: 'Count this pool, or take its `total`.',
  symbols:
    'Count one of these symbols, as in `count 3D(blank, hit) showing hit`. A stat holds only numbers: name such a die under `rules`.',
  deck: DRAW_IT,
  'symbol-deck': DRAW_IT,
  effects: 'This gives no result. Write a number, a roll or a comparison.',
};

/** Checks a roll that belongs to no game. */
export function compileRoll(source: Source): Rule {
  const problems: Problem[] = [];
  const rule = new Rulebook(emptyVocabulary(), [], problems).inline(source);
  const fault = rule && NO_ANSWER[rule.gives];
  if (fault && (rule.gives !== 'effects' || problems.length === 0)) problems.push(problem(fault, source));
  if (!rule || problems.length > 0) throw new InputError(problems);
  return rule;
}
