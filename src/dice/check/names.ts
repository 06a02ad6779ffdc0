/** Gives each name in a rule its meaning. */
import { inRule, nameKey, namesOf, nearestName, suggestion } from '../../base/names.ts';
import { quote, type Span, textOf } from '../../base/problems.ts';
import { isPool, OPTION, type Owner, type Question, question, ROLE, type Type } from '../program.ts';
import type { Argument, Name, Syntax } from '../syntax.ts';
import { complain, constant, type Scope, type Typed } from './scope.ts';
import type { Option } from './vocabulary.ts';

const OWNERS: readonly string[] = ['self', 'target', 'weapon'];
const LITERALS = new Map<string, [Type, number]>([
  ['true', ['truth', 1]],
  ['false', ['truth', 0]],
  ['never', ['number', Infinity]],
]);

export const asked = (type: Type, what: Question, span: Span): Typed => ({
  type,
  expression: { kind: 'ask', question: what, span },
});

export function ownerOf(syntax: Syntax): Owner | undefined {
  const key = syntax.kind === 'name' ? nameKey(syntax.name.text) : '';
  return OWNERS.includes(key) ? (key as Owner) : undefined;
}

export function checkCall(name: Name, args: Argument[], span: Span, scope: Scope): Typed {
  const call = scope.call(name, args, scope);
  if (!call) return constant('unknown', 0, span);
  if (call.rule.gives === 'effects') {
    return complain(scope, `${quote(name.text)} gives effects, not a value. Put it on a line of its own.`, span);
  }
  return { type: call.rule.gives, expression: { kind: 'call', ...call, span } };
}

export function checkWord(name: Name, scope: Scope): Typed {
  const { words } = scope.vocabulary;
  if (words.has(nameKey(name.text)) || scope.symbols.has(nameKey(name.text)))
    return constant('word', nameKey(name.text), name.span);
  const message = `No stat, option or table holds the word ${quote(name.text)}.`;
  return complain(scope, `${message} ${suggestion(name.text, words.values())}`, name.span);
}

const checkOption = (key: string, { type, value, varies }: Option, span: Span): Typed =>
  varies ? asked(type, question({ kind: 'global', name: OPTION + key }), span) : constant(type, value, span);

/** The designer's own names come first, so that a new built-in name breaks no file. */
export function checkName({ name, quoted, span }: Extract<Syntax, { kind: 'name' }>, scope: Scope): Typed {
  const { options, globals, words, tables, members } = scope.vocabulary;
  const key = nameKey(name.text);
  if (quoted && (words.has(key) || !scope.ruleNames.has(key))) return checkWord(name, scope);
  const variable = scope.variables.get(key);
  if (variable) {
    const { type, slot, counts } = variable;
    return { type, expression: { kind: 'variable', slot, pool: isPool(type), counts, span } };
  }
  if (scope.ruleNames.has(key)) return checkCall(name, [], span, scope);
  const option = options.get(key);
  if (option) return checkOption(key, option, span);
  const global = globals.get(key);
  if (global) return asked(global.type, question({ kind: 'global', name: key }), span);
  const literal = LITERALS.get(key);
  if (literal) return constant(...literal, span);
  if (words.has(key) || scope.symbols.has(key)) return constant('word', key, span);
  const written = quote(name.text);
  if (tables.has(key)) return complain(scope, `${written} is a table. Look in it: ${quote(`${name.text}[…]`)}.`, span);
  if (OWNERS.includes(key) && members.self.size > 0) {
    return complain(scope, `Say what about ${written}: a stat, as in \`self.move\`, or \`${key} is …\`.`, span);
  }
  const owner = (['self', 'weapon'] as const).find((each) => members[each].has(key));
  if (owner) return complain(scope, `Say whose ${written} this is, as in ${quote(`${owner}.${name.text}`)}.`, span);
  const known = [scope.variables, options, globals]
    .flatMap(namesOf)
    .concat(...scope.ruleNames.values(), ...words.values());
  const near = nearestName(name.text, known);
  const advice = near
    ? `Did you mean ${quote(inRule(near))}?`
    : 'Dice are written `2D6`, and a name is made with `let`.';
  return complain(scope, `${written} is not a known name. ${advice}`, span);
}

export function checkMember({ owner, name, span }: Extract<Syntax, { kind: 'member' }>, scope: Scope): Typed {
  const [whose, key] = [nameKey(owner.text), nameKey(name.text)];
  const { options, members } = scope.vocabulary;
  const missing = (noun: string, known: Map<string, { name: string }>): Typed => {
    const advice = suggestion(name.text, namesOf(known).map(inRule), `${owner.text}.`);
    return complain(scope, `${quote(textOf(span))} is not ${noun}. ${advice}`, span);
  };
  if (whose === 'options') {
    const option = options.get(key);
    return option ? checkOption(key, option, span) : missing('an option', options);
  }
  if (!OWNERS.includes(whose)) {
    const advice = suggestion(owner.text, [...OWNERS, 'options']);
    return complain(scope, `${quote(owner.text)} has no stats. ${advice}`, owner.span);
  }
  const known = members[whose as Owner];
  if (known.size === 0 && whose !== 'weapon') {
    return complain(scope, `There is no ${quote(whose)} here, so ${quote(textOf(span))} can't be read.`, span);
  }
  const member = known.get(key);
  if (!member) return missing(whose === 'weapon' ? 'one of the `weapon_stats`' : 'a stat', known);
  return asked(member.type, question({ kind: member.kind, owner: whose as 'self', name: key }), span);
}

export function checkTag(name: Name, scope: Scope, also: Iterable<string> = []): string | undefined {
  const { tags } = scope.vocabulary;
  if (tags.has(nameKey(name.text))) return nameKey(name.text);
  const advice = suggestion(
    name.text,
    [...tags.values(), ...also].map((tag) => tag.replace(/\s+/g, '-')),
  );
  complain(scope, `No unit or gear has the tag or name ${quote(name.text)}. ${advice}`, name.span);
}

/** `target is undead`: a status, a role, a tag, or the name of a unit or of gear. */
export function checkIs(owner: Owner, name: Name, span: Span, scope: Scope): Typed {
  const { statuses, roles, members } = scope.vocabulary;
  const key = nameKey(name.text);
  if (owner !== 'weapon' && members[owner].size === 0) return complain(scope, `There is no \`${owner}\` here.`, span);
  if (owner !== 'weapon' && statuses.has(key))
    return asked('truth', question({ kind: 'status', owner, name: key }), span);
  if (owner !== 'weapon' && roles.has(key))
    return asked('truth', question({ kind: 'state', owner, name: ROLE + key }), span);
  const tag = checkTag(name, scope, [...statuses.values(), ...roles.values()]);
  return tag ? asked('truth', question({ kind: 'tag', owner, name: tag }), span) : constant('unknown', 0, span);
}
