/** Checks the rules and expressions that stand as values in a file, each against what its place needs. */

import { nameKey } from '../../base/names.ts';
import { attempt, quote, textOf } from '../../base/problems.ts';
import { Rulebook, type RuleText } from '../../dice/check/rulebook.ts';
import { TYPE_NAMES } from '../../dice/check/scope.ts';
import type { Vocabulary } from '../../dice/check/vocabulary.ts';
import { evaluate } from '../../dice/exact/evaluate.ts';
import type { Rule, Type } from '../../dice/program.ts';
import { contentsOf, isAbout } from '../../dice/walk.ts';
import { bearerVocabulary, type Declarations } from '../lower/vocabulary.ts';
import type { Check } from '../model.ts';
import { doubtsIn } from './numerals.ts';
import type { RuleFile } from './schema.ts';
import type { Spot } from './spot.ts';

const PARAMETER = /^[\p{L}_][\p{L}\p{M}\d_]*$/u;

/** YAML joins lines unless it is told not to. One expression survives that, but statements don't. */
const isFolded = ({ span, source: { text } }: Spot): boolean =>
  /^let\s/i.test(text) &&
  !text.trim().includes('\n') &&
  textOf(span)
    .replace(/^[|>].*/, '')
    .trim()
    .includes('\n');

function hasDoubtfulNumbers(at: Spot): boolean {
  const doubts = doubtsIn(at.source);
  for (const [message, span] of doubts) at.complain(message, span);
  return doubts.length > 0;
}

function readRuleTexts(file: RuleFile, spot: Spot): RuleText[] {
  const texts = new Map<string, RuleText>();
  for (const [heading, , at] of spot.each(file.rules)) {
    const [, name = heading, list = ''] = /^([^()]+?)\s*\(([^()]*)\)$/.exec(heading) ?? [];
    const parameters = list.trim() === '' ? [] : list.split(',').map((parameter) => parameter.trim());
    const distinct = new Set(parameters.map(nameKey)).size === parameters.length;
    if (/[()]/.test(name) || !distinct || !parameters.every((parameter) => PARAMETER.test(parameter))) {
      at.complain(
        'Name a rule `wound`, or `wound(strength, armour)` with a different word for each value.',
        at.keySpan,
      );
      at.lose(heading);
    } else if (isFolded(at)) {
      at.complain('Without a `|` after its name, the lines of this rule run together. Add one.', at.keySpan);
      at.lose(heading);
    } else if (hasDoubtfulNumbers(at)) at.lose(name);
    else if (texts.has(nameKey(name))) at.complain(`There are two rules named ${quote(name)}. Rename one.`, at.keySpan);
    else texts.set(nameKey(name), { name, parameters, span: at.keySpan, source: at.source });
  }
  return [...texts.values()];
}

export class Formulas {
  readonly rulebook: Rulebook;
  private readonly forBearer: Vocabulary;
  private readonly forCost: Vocabulary;
  private readonly forMember: Vocabulary;

  /** A large roster has the same few costs again and again. */
  private readonly plainCosts = new Map<number | undefined, Rule>();

  constructor(file: RuleFile, root: Spot, declarations: Declarations) {
    this.rulebook = new Rulebook(declarations.vocabulary, readRuleTexts(file, root.in('rules')), root.problems);
    this.forBearer = bearerVocabulary(declarations, []);
    this.forMember = bearerVocabulary(declarations, ['group_size']);
    this.forCost = bearerVocabulary(declarations, ['count', 'cost']);
  }

  /** The name of one of the file's rules, or a rule written on the spot. Nothing if the file has none here. */
  rule(at: Spot, gives: Type | 'effects', vocabulary?: Vocabulary): Rule | undefined {
    if (!at.exists || at.tree.kind !== 'scalar') return undefined;
    const { rulebook } = this;
    const text = at.source.text.trim();
    const named = !vocabulary && rulebook.names.has(nameKey(text)) && rulebook.parametersOf(text).length === 0;
    if (!named && at.lost.has(nameKey(text)) && !/^[\d.]+$/.test(text)) return undefined;
    const [, need] = (gives === 'truth' && !named && /^(\d+) ?\+?$/.exec(text)) || [];
    if (need)
      return at.complain(
        `${quote(text)} doesn't say what must be ${need} or more. Write it in full, as in ${quote(`D6 >= ${need}`)}.`,
      );
    if (!named && hasDoubtfulNumbers(at)) return undefined;
    const before = at.problems.length;
    const rule = named ? rulebook.rule(text) : rulebook.inline(at.source, vocabulary);
    for (const fault of vocabulary ? at.problems.slice(before) : []) {
      const [, name = ''] = /^`([^`]+)` is not a known name/.exec(fault.message) ?? [];
      if (!rulebook.names.has(nameKey(name))) continue;
      fault.message = `This is settled before the battle, so it can't use the rule ${quote(name)}. Write it out here, or make it a stat.`;
    }
    if (!rule || at.problems.length > before || rule.gives === 'unknown') return undefined;
    if (vocabulary && contentsOf(rule).questions.some(({ kind }) => kind === 'global'))
      return at.complain(
        "This is settled before the battle, so it can't read an option that a scenario sets. Test that in a rule, or under `when`.",
      );
    if (rule.gives === gives) return rule;
    return at.complain(`${quote(text)} gives ${TYPE_NAMES[rule.gives]}, but this needs ${TYPE_NAMES[gives]}.`);
  }

  /** As `rule`, but with no dice. */
  certain(at: Spot, gives: Type, vocabulary?: Vocabulary): Rule | undefined {
    const rule = this.rule(at, gives, vocabulary);
    return rule && contentsOf(rule).rolls ? at.complain("This can't roll dice. Put the roll inside a rule.") : rule;
  }

  cost(at: Spot): Rule | undefined {
    const { tree, exists } = at;
    const plain =
      exists && tree.kind === 'scalar' && typeof tree.value === 'number' && tree.value >= 0 ? tree.value : undefined;
    if (this.plainCosts.has(plain)) return this.plainCosts.get(plain);
    const rule = this.certain(at, 'number', this.forCost);
    if (plain !== undefined && rule) this.plainCosts.set(plain, rule);
    const armed = rule && contentsOf(rule).questions.some((asked) => isAbout('weapon', asked));
    return armed ? at.complain('A cost has no `weapon`. Ask about its bearer, as in `self is …`.') : rule;
  }

  /** One of the game's `costs`. Only that of a weapon has a weapon to read. */
  ofCosts(at: Spot, kind: 'figure' | 'weapon' | 'group'): Rule | undefined {
    const members = { ...this.forCost.members, weapon: this.rulebook.vocabulary.members.weapon };
    const rule = this.certain(at, 'number', { ...this.forCost, members });
    const questions = rule ? contentsOf(rule).questions : [];
    if (kind !== 'weapon' && questions.some((asked) => isAbout('weapon', asked)))
      return at.complain(`A ${kind} may have several weapons. Put what each one costs under \`weapon\`.`);
    if (questions.some((asked) => isAbout('target', asked)))
      return at.complain('A cost has no `target`. Ask about the figure, as in `self is …`.');
    if (kind === 'figure' && questions.some((asked) => asked.kind === 'state' && asked.name === 'cost'))
      return at.complain("`self.cost` is what this gives, so this can't read it.");
    return rule;
  }

  /** A number that depends only on a figure's own stats and tags and, if `inGroup`, on the size of its group. */
  ofBearer(at: Spot, inGroup = false): Rule | undefined {
    const rule = this.certain(at, 'number', inGroup ? this.forMember : this.forBearer);
    const counts =
      rule && contentsOf(rule).questions.some((asked) => asked.kind === 'crowd' || isAbout('weapon', asked));
    return counts ? at.complain("This can read only the figure's own stats and tags, and the options.") : rule;
  }

  /** `true`, `false`, or a condition on the options. */
  switch(at: Spot): boolean {
    const rule = this.certain(at, 'truth');
    if (!rule) return false;
    return settledValue(rule, at) ?? at.complain('This can read only the options that no scenario sets.') ?? false;
  }

  check(ruleAt: Spot, eventsAt: Spot[]): Check | undefined {
    const given = eventsAt.filter((at) => at.exists);
    const rule = this.rule(ruleAt, given.length > 0 ? 'effects' : 'truth');
    if (!rule) return undefined;
    const noted = contentsOf(rule).deeds.flatMap((deed) => (deed.kind === 'note' ? [deed.name] : []));
    const known = new Map(noted.map((name) => [nameKey(name), name]));
    const noun = `an event that ${quote(rule.name)} notes`;
    return { rule, events: given.flatMap((at) => at.find(at.source.text, known, noun) ?? []) };
  }
}

/** The value of a condition that reads nothing from the game, or nothing if it does. */
export function settledValue(rule: Rule, at: Spot): boolean | undefined {
  const { questions, measures } = contentsOf(rule);
  if (questions.length > 0 || measures) return undefined;
  return attempt(at.problems, () => evaluate(rule, () => 0).outcomes[0].value === 1) ?? false;
}
