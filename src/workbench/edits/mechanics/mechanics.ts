/** A game's mechanics as a form. Nothing is kept beside the rules: the form is read back from their text. */
import { inRule, listNames, nameKey } from '../../../base/names.ts';
import { quote, refuse } from '../../../base/problems.ts';
import type { Ruleset } from '../../../ruleset/model.ts';
import { mergedTree } from '../../../ruleset/read/source.ts';
import { childOf, entriesOf } from '../../../ruleset/read/tree.ts';
import { append, type Data, type Entries, entries, keysOf, listOf, put, type Steps, valueAt } from '../data.ts';
import { becoming, type Game, rulesOf } from '../game.ts';
import { declare } from '../names/add.ts';
import { mentionsOf } from '../names/mentions.ts';
import { type Filling, filledIn, fillingOf, statIn } from './pattern.ts';
import {
  ATTACKS,
  type Attack,
  RECIPES,
  type Recipe,
  recipeNamed,
  SLOTS,
  type Slot,
  STEPS,
  stepsOf,
} from './recipes.ts';
import { phasesOf, phaseWith, SETTING_NAMES, SETTINGS, type SettingName } from './settings.ts';

export interface Chosen {
  recipe: string;
  filling: Filling;
}

/** A slot with nothing in it is a step that is left out, or no shooting or morale at all. */
export type Part = Chosen | { written: string } | undefined;

export interface Mechanics {
  parts: Partial<Record<Slot, Part>>;
  settings: Record<SettingName, string>;
}

export const isChosen = (part: Part): part is Chosen => part !== undefined && 'recipe' in part;

/** What a blank game has, so that its weapons can name a rule. */
const STUB = 'wound target';
const PHASE_KEYS = { fight: 'melee', shoot: 'shoot' } as const;

/** Where the turn names the rule of an attack, or of morale. */
function offerOf(rules: Data, slot: Attack | 'morale'): Steps | undefined {
  const reaction = listOf(valueAt(rules, ['turn', 'reactions'])).findIndex(
    (each) => valueAt(each, ['after']) === 'casualty',
  );
  if (slot === 'morale') return reaction < 0 ? undefined : ['turn', 'reactions', reaction, 'rule'];
  const steps = phaseWith(rules, PHASE_KEYS[slot])?.concat(PHASE_KEYS[slot], 0);
  return steps && valueAt(rules, steps) instanceof Map ? [...steps, 'rule'] : steps;
}

/** A rule's key may have its parameters after its name. */
const keyOfRule = (rules: Data, name: string): string | undefined =>
  keysOf(valueAt(rules, ['rules'])).find((key) => nameKey(key.replace(/\(.*/s, '')) === nameKey(name));

function textOfRule(rules: Data, name: string): string | undefined {
  const key = keyOfRule(rules, name);
  return key === undefined ? undefined : String(valueAt(rules, ['rules', key]));
}

/** The name of the rule in each slot. A step is named for its attack. */
export function namesOfRules(rules: Data): Record<Slot, string> {
  const named = (slot: Attack | 'morale'): string => {
    const steps = offerOf(rules, slot);
    return (steps && keyOfRule(rules, String(valueAt(rules, steps)))) ?? slot;
  };
  const helper = (attack: Attack): string => inRule(named(attack)).replace(/^(?![\p{L}_][\p{L}\d_]*$).*/u, attack);
  return Object.fromEntries([
    ...ATTACKS.flatMap((attack) => [
      [attack, named(attack)],
      ...STEPS.map((step) => [`${attack}_${step}`, `${helper(attack)}_${step}`]),
    ]),
    ['morale', named('morale')],
  ]);
}

function partOf(slot: Slot, text: string, names: Record<Slot, string>): Part {
  for (const recipe of RECIPES[slot]) {
    const filling = fillingOf(recipe.pattern, text);
    const fits = ([key, value]: [string, string]): boolean =>
      key in recipe.blanks
        ? !/^[\p{L}_][\p{L}\d_]*$/u.test(value) || /^(D\d+|never|yes)$/.test(value)
        : key === 'together' || !value || value === names[`${slot}_${key}` as Slot];
    if (filling && Object.entries(filling).every(fits)) return { recipe: recipe.name, filling };
  }
  return { written: text };
}

export function mechanicsOf(ruleset: Ruleset): Mechanics {
  const rules = rulesOf(ruleset);
  const [names, parts] = [namesOfRules(rules), {} as Mechanics['parts']];
  for (const slot of [...ATTACKS, 'morale'] as const) {
    const offer = offerOf(rules, slot);
    if (!offer) continue;
    const offered = String(valueAt(rules, offer));
    const text = textOfRule(rules, offered);
    // A reaction that only some set off, or that others roll, is more than its rule says.
    const isPlain =
      slot !== 'morale' ||
      [...(valueAt(rules, offer.slice(0, -1)) as Entries)].every(
        ([key, value]) => ['after', 'rule', 'note'].includes(key) || value === 'group',
      );
    const part = text !== undefined && isPlain ? partOf(slot, text, names) : { written: text ?? offered };
    parts[slot] = part;
    for (const step of slot !== 'morale' && isChosen(part) ? STEPS.filter((each) => part.filling[each]) : []) {
      const within = `${slot as Attack}_${step}` as const;
      parts[within] = partOf(within, textOfRule(rules, names[within]) ?? '', names);
    }
  }
  const settings = Object.fromEntries(SETTING_NAMES.map((name) => [name, SETTINGS[name].read(rules, ruleset)]));
  return { parts, settings: settings as Mechanics['settings'] };
}

/** It began as a blank game, and has no turn or rule of its own yet. */
export function isUnbuilt(ruleset: Ruleset): boolean {
  const texts = ruleset.turn ? [] : entriesOf(childOf(mergedTree(ruleset.source, []), 'rules'));
  return texts.length > 0 && texts.every(({ value }) => value.kind === 'scalar' && value.source.text.trim() === STUB);
}

/** The slots whose rules are in use: a step is only if its attack's recipe has it. */
export const slotsInUse = ({ parts }: Mechanics): Slot[] =>
  SLOTS.filter((slot) => {
    const [attack, step] = slot.split('_') as [Attack, (typeof STEPS)[number]?];
    const whole = parts[attack];
    return parts[slot] && (!step || (isChosen(whole) && stepsOf(recipeNamed(attack, whole.recipe)).includes(step)));
  });

/** The text of each rule that the form gives. */
function textsOf(mechanics: Mechanics, names: Record<Slot, string>): Map<Slot, string> {
  const [used, { together }] = [slotsInUse(mechanics), mechanics.settings];
  return new Map(
    used.flatMap((slot): [Slot, string][] => {
      const part = mechanics.parts[slot];
      if (!isChosen(part)) return [];
      const steps = STEPS.map((step) => [
        step,
        used.includes(`${slot}_${step}` as Slot) ? names[`${slot}_${step}` as Slot] : '',
      ]);
      // To start again would roll the whole group's attacks again.
      const shared = { together, ...(together && { again: '' }) };
      const filling = { ...part.filling, ...(slot.includes('_') ? {} : Object.fromEntries(steps)), ...shared };
      return [[slot, filledIn(recipeNamed(slot, part.recipe).pattern, filling)]];
    }),
  );
}

/** The rules that were written by hand, and that these mechanics would take the place of. */
export function overwrittenBy(ruleset: Ruleset, mechanics: Mechanics): { name: string; text: string }[] {
  const [rules, now] = [rulesOf(ruleset), mechanicsOf(ruleset).parts];
  const names = namesOfRules(rules);
  return [...textsOf(mechanics, names).keys()].flatMap((slot) => {
    const [part, text] = [now[slot], textOfRule(rules, names[slot])];
    const unused = text !== undefined && text.trim() !== STUB && !isChosen(part) && partOf(slot, text, names);
    const written = [part, unused || undefined].find((each) => each && 'written' in each) as
      | { written: string }
      | undefined;
    return written ? { name: names[slot], text: written.written } : [];
  });
}

function offer(rules: Data, slot: Attack | 'morale', name: string, { together }: Mechanics['settings']): void {
  const steps = offerOf(rules, slot);
  if (slot === 'morale') {
    const reaction = entries({ after: 'casualty', by: 'group', rule: name });
    if (steps) put(rules, steps.slice(0, -1), reaction);
    else append(rules, ['turn', 'reactions'], reaction);
  } else if (steps) put(rules, steps, name);
  else {
    const [phases, melee] = [phasesOf(rules), phaseWith(rules, 'melee')];
    const phase = entries({ [PHASE_KEYS[slot]]: name, by: together ? 'group' : undefined });
    put(rules, ['turn', 'phases'], phases.toSpliced(melee ? Number(melee[2]) : phases.length, 0, phase));
  }
}

function withdraw(rules: Data, slot: Attack | 'morale'): void {
  const steps = offerOf(rules, slot) as Steps;
  const [list, holder] = slot === 'morale' ? [steps.slice(0, 2), []] : [steps.slice(0, 4), steps.slice(0, 3)];
  put(rules, steps.slice(0, list.length + 1), undefined);
  if (listOf(valueAt(rules, list)).length === 0) put(rules, list, undefined);
  const isIdle = ['shoot', 'melee', 'aid'].every((key) => valueAt(rules, [...holder, key]) === undefined);
  if (holder.length > 0 && isIdle) put(rules, holder, undefined);
}

function isNamedIn(data: Data, name: string): boolean {
  if (data instanceof Map || Array.isArray(data))
    return [...(data instanceof Map ? data.values() : data)].some((each) => isNamedIn(each, name));
  return [String(data), ...String(data).split(/[^\p{L}\p{M}\d_]+/u)].some((word) => nameKey(word) === nameKey(name));
}

/** By how each is read, as in `target.save`. */
const SUGGESTED = new Map(
  [
    ...Object.values(RECIPES).flatMap((all) => all.flatMap(({ blanks }) => Object.values(blanks))),
    ...Object.values(SETTINGS),
  ].flatMap(({ stat }) => (stat ? [stat] : [])),
);

const suggestedFor = (owner: string, name: string): string | number | undefined =>
  (owner === 'weapon' ? [owner] : ['self', 'target'])
    .map((each) => SUGGESTED.get(`${each}.${name}`))
    .find((usual) => usual !== undefined);

function statsReadBy(mechanics: Mechanics): [owner: string, name: string][] {
  const fillings = slotsInUse(mechanics).flatMap((slot) => {
    const part = mechanics.parts[slot];
    return isChosen(part) ? Object.values(part.filling) : [];
  });
  const { range, ...always } = mechanics.settings;
  return [...fillings, ...Object.values(always), mechanics.parts.shoot ? range : ''].flatMap((value) => {
    const read = statIn(value);
    return read ? [read] : [];
  });
}

/** A stat that was added for a mechanic goes with it, unless something has been given a value of its own. */
function withoutIdleStats(game: Game, read: [string, string][]): Game {
  const rules = rulesOf(game.ruleset);
  const idle = read.filter(([owner, name]) => {
    const [sense, section] = owner === 'weapon' ? ['weapon stat', 'weapon_stats'] : ['stat', 'stats'];
    const mentions = mentionsOf(game.ruleset).filter((each) => each.sense === sense && each.key === nameKey(name));
    return mentions.length === 1 && valueAt(rules, [section, name]) === suggestedFor(owner, name);
  });
  for (const [owner, name] of idle) put(rules, [owner === 'weapon' ? 'weapon_stats' : 'stats', name], undefined);
  return idle.length > 0 ? becoming(game, rules) : game;
}

/** A recipe reads some things that are built in, and a stat or a counter of the same name would be read instead. */
function checkUnhidden({ rulebook }: Ruleset, { pattern }: Recipe, filling: Filling): void {
  const unfilled = Object.fromEntries(Object.entries(filling).map(([key, value]) => [key, value && '0']));
  for (const [, name] of filledIn(pattern, unfilled).matchAll(/(?:self|target)\.(\w+)/g))
    if (rulebook.vocabulary.members.self.get(nameKey(name))?.kind !== 'state')
      refuse(`This needs the built-in ${quote(name)}, and your game has its own of that name. Rename yours first.`);
}

/** It refuses to take the place of a rule that was written by hand, unless that is among those to be `replaced`. */
export function withMechanics(game: Game, mechanics: Mechanics, replaced: string[] = []): Game {
  const { ruleset } = game;
  const unasked = overwrittenBy(ruleset, mechanics).flatMap(({ name }) => (replaced.includes(name) ? [] : name));
  if (unasked.length > 0) refuse(`This would replace ${listNames(unasked)}, which you wrote by hand.`);
  const [rules, was] = [rulesOf(ruleset), mechanicsOf(ruleset)];
  const names = namesOfRules(rules);

  const added: string[] = [];
  for (const [owner, name] of statsReadBy(mechanics)) {
    const usual = suggestedFor(owner, name);
    const isKnown = valueAt(rules, [owner === 'weapon' ? 'weapon_stats' : 'stats', name]) !== undefined;
    if (isKnown || usual === undefined) continue;
    declare(rules, ruleset, name, owner === 'weapon', usual);
    added.push(name);
  }

  const [texts, old] = [textsOf(mechanics, names), textsOf(was, names)];
  for (const [slot, text] of texts) {
    if (text === old.get(slot)) continue;
    const { recipe, filling } = mechanics.parts[slot] as Chosen;
    checkUnhidden(ruleset, recipeNamed(slot, recipe), { ...filling, together: mechanics.settings.together });
    if (slot !== 'morale' && mechanics.parts.fight && mechanics.parts.shoot && names.fight === names.shoot)
      refuse(
        `Fighting and shooting both use ${quote(names.fight)}, so this would change both. Give each its own rule in the rule file.`,
      );
    put(rules, ['rules', keyOfRule(rules, names[slot]) ?? names[slot]], text);
  }
  if (!ruleset.turn) put(rules, ['turn', 'phases'], [entries({ move: 0 })]);
  for (const slot of [...ATTACKS, 'morale'] as const) {
    if (texts.has(slot) && !old.has(slot)) offer(rules, slot, names[slot], mechanics.settings);
    else if (was.parts[slot] && !mechanics.parts[slot]) withdraw(rules, slot);
  }
  // An attack's rule goes first, since it names its steps.
  for (const slot of [...old.keys()].filter((each) => !texts.has(each) && !slotsInUse(mechanics).includes(each)))
    if (
      !isNamedIn(
        new Map(
          [...(rules as Entries)].filter(([key]) => ['rules', 'turn', 'units', 'templates', 'gear'].includes(key)),
        ),
        names[slot],
      )
    )
      put(rules, ['rules', names[slot]], undefined);
  for (const name of SETTING_NAMES) {
    const isNew = name === 'range' ? mechanics.parts.shoot && !was.parts.shoot : !ruleset.turn;
    if (isNew || mechanics.settings[name] !== was.settings[name]) SETTINGS[name].write(rules, mechanics.settings[name]);
  }

  const edited = withoutIdleStats(becoming(game, rules), statsReadBy(was));
  const remarks =
    added.length > 0 ? [`Added ${listNames(added)}. Give each unit its own value under Units and gear.`] : [];
  return { ...edited, remarks };
}
