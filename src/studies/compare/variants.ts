/** A variant is a few changes to a setup: to a value of the rules, to an option of the study, or of the rule file itself. */

import * as z from 'zod';
import { nameKey, nearestName } from '../../base/names.ts';
import { InputError, partOf, piecesOf, problem, quote, refuse, type Source } from '../../base/problems.ts';
import { describeIssues } from '../../ruleset/read/validate.ts';
import { help, type Locate, sourcesOf } from '../options.ts';
import { type Preparer, type Setup, withOptions } from '../setup.ts';

export interface Variant {
  name: string;
  changes: Source[];
}

export function readChanges(source: Source): Source[] {
  const changes = piecesOf(source, ';').filter(({ text }) => text !== '');
  if (changes.length === 0) refuse('Say what changes, as in `gear.shield.cost=2`.', source);
  return changes;
}

/** `NAME: CHANGE; CHANGE`, or just the changes, which are then its name too. */
export function readVariant(source: Source): Variant {
  const [lead = '', name] = /^([^=;]+?):\s/.exec(source.text) ?? [];
  const changes = readChanges(partOf(source, lead.length));
  return { name: name?.trim() ?? changes.map(({ text }) => text).join('; '), changes };
}

const keyOfItem = ({ text }: Source): string | undefined =>
  text.includes('=') ? nameKey(text.split('=')[0]) : undefined;

/** A list is replaced, unless it is of settings: `given=distance=9` then replaces only `distance=3`. */
function withOption(setup: Setup, key: string, given: Source[]): Setup {
  const schema = setup.study.schema.shape[key];
  const { many, placeholder } = help.get(schema) ?? {};
  if (!many && given.length > 1) refuse(`${quote(key)} is changed twice. Remove one.`, given[1]);
  const settles = placeholder?.includes('=');
  const kept = settles
    ? sourcesOf(setup, key).filter((old) => !given.some((each) => keyOfItem(each) === keyOfItem(old)))
    : [];
  const sources = [...kept, ...given];
  const texts = sources.map(({ text }) => text);
  const truth = !placeholder && !setup.study.arguments.includes(key) && /^(true|false)$/i.test(texts[0]);
  const { data, error } = z.safeParse(schema, many ? texts : truth ? /true/i.test(texts[0]) : texts[0]);
  if (error) throw new InputError(describeIssues(error, () => quote(key)).map((fault) => problem(fault, given[0])));
  const locate: Locate = (option, index) => (option === key ? sources[index ?? 0] : setup.locate(option, index));
  return { ...withOptions(setup, { [key]: data }), locate };
}

export const optionNamed = ({ study }: Setup, name: string): string | undefined =>
  Object.keys(study.schema.shape).find((key) => nameKey(key) === nameKey(name));

export function withChanges(setup: Setup, changes: Source[], preparer: Preparer): Setup {
  const options = new Map<string, Source[]>();
  let [changed, refiled] = [setup, false];
  for (const change of changes) {
    const equals = change.text.indexOf('=');
    const [name, value] = [equals < 0 ? 'rules' : change.text.slice(0, equals).trim(), partOf(change, equals + 1)];
    const option = optionNamed(setup, name);
    const another = piecesOf(value, ',').find(({ text }, index) => index > 0 && /^[\w-]+\.[^=+]*=/.test(text));
    if (another) refuse('Put `;` between changes, not a comma.', another);
    if (option) options.set(option, [...(options.get(option) ?? []), value]);
    else if (nameKey(name) === 'rules') {
      if (refiled) refuse('A variant has one rule file. Remove one.', change);
      [changed, refiled] = [{ ...changed, files: preparer.findRules(value) }, true];
    } else if (name.includes('.')) changed = { ...changed, set: [...changed.set, change] };
    else {
      const near = nearestName(name, ['rules', ...Object.keys(setup.study.schema.shape)]);
      const advice = near
        ? `Did you mean ${quote(near)}?`
        : 'A value of the rules has a path, as in `gear.shield.cost`.';
      refuse(`${quote(name)} is not an option of ${quote(setup.study.name)}. ${advice}`, partOf(change, 0, equals));
    }
  }
  return preparer.withNamedForces([...options].reduce((each, [key, given]) => withOption(each, key, given), changed));
}
