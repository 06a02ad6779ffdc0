/** The scenarios that are typed in a study's field, and what they mean for its sides. */
import { nameKey } from '../../base/names.ts';
import type { Role, Ruleset } from '../../ruleset/model.ts';
import { scenarioOf } from '../../ruleset/play/in-play.ts';

/** Each with any weight. A comma in quotes parts nothing. */
const entriesIn = (typed: string): string[] =>
  (typed.match(/(?:"[^"]*"|[^,])+/g) ?? []).map((entry) => entry.trim()).filter(Boolean);

const isFor = (name: string, entry: string): boolean =>
  nameKey(entry.replace(/\s*=[^"=]*$/, '').replace(/^"(.*)"$/, '$1')) === nameKey(name);

export const typedScenarios = (typed: string, names: string[]): string[] =>
  names.filter((name) => entriesIn(typed).some((entry) => isFor(name, entry)));

export function toggled(typed: string, name: string): string {
  const entries = entriesIn(typed);
  const others = entries.filter((entry) => !isFor(name, entry));
  return (others.length < entries.length ? others : [...entries, /[,=]/.test(name) ? `"${name}"` : name]).join(', ');
}

/** Those of sides A and B, in a study that plays one scenario. */
export function rolesIn(ruleset: Ruleset, typed = ''): Role[] {
  const named = [...ruleset.scenarios.values()].find(({ name }) => isFor(name, typed.trim()));
  return (typed.trim() === '' ? scenarioOf(ruleset) : named)?.roles ?? [];
}
