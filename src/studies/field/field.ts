/** The field is the population of lists that a price, a kit or a force is judged against. */

import type * as z from 'zod';
import { nameKey, suggestion } from '../../base/names.ts';
import { quote, readAll, refuse, type Source, type Span } from '../../base/problems.ts';
import { type Force, fightersOf, textOfForce } from '../../ruleset/forces/force.ts';
import { faultsOfForce } from '../../ruleset/forces/legality.ts';
import { parseForce } from '../../ruleset/forces/parse.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { offerOf } from '../../ruleset/play/in-play.ts';
import { checkNumeral } from '../../ruleset/read/numerals.ts';
import { bandOf, plainProfiles, pointsOf, usualBudget } from '../armies/budget.ts';
import { type Locate, listOption, sourcesOf, textOption } from '../options.ts';
import { hasBodies, middlingSizeOf } from './units.ts';

export interface Field {
  name: string;
  /** In points, or in figures if the game has no costs. */
  budget: [least: number, most: number];
  /** Unless this is given, it follows the budget: see `profileRangeOf`. `mixed` adds to either. */
  profiles?: [least: number, most: number];
  moreProfiles?: number;
  /** How often a slot is filled, unless `slots` says otherwise. */
  gear: number;
  slots: Map<string, number>;
  /** How far a list's cost may be from its budget, as a share. */
  tolerance: number;
  /** The designer's own lists, which are scaled to each budget. If there are any, no others are drawn. */
  lists: Force[];
}

/** A field as a result records it. It has `profiles`, `gear` and `slots` if its lists are random. */
export interface FieldSummary
  extends Pick<Field, 'name' | 'budget' | 'tolerance'>,
    Partial<Pick<Field, 'profiles' | 'gear'>> {
  basis: 'points' | 'numbers';
  slots?: Record<string, number>;
  lists?: string[];
}

const FEW_PROFILES = 3;
const MOST_PROFILES = 12;
const MOST_LISTS = 1_000;
/** Gear that names no slot shares this one. */
export const NO_SLOT = 'other';

const scaled = ({ budget: [least, most] }: Field, by: number): Partial<Field> => ({ budget: [least * by, most * by] });

const PRESETS: Record<string, (field: Field) => Partial<Field>> = {
  default: () => ({}),
  small: (field) => scaled(field, 0.5),
  large: (field) => scaled(field, 1.5),
  bare: () => ({ gear: 0.2 }),
  armed: () => ({ gear: 0.8 }),
  mixed: ({ moreProfiles = 0 }) => ({ moreProfiles: moreProfiles + 2 }),
};

export const fieldShape = {
  field: textOption(
    `the lists to judge against: ${Object.keys(PRESETS).join(', ')}; settings, as "budget=50-150, profiles=1-3, gear=50%, SLOT=20%"; or a file of your own lists, one to a line`,
    'FIELD',
  ),
  list: listOption('one of your own lists, to make up the field; repeat it for more', 'FORCE'),
};

export type FieldOptions = z.output<z.ZodObject<typeof fieldShape>>;

export const middleOf = ({ budget: [least, most] }: Field): number => (least + most) / 2;

export function slotsOf(ruleset: Ruleset): string[] {
  return [...new Set([...offerOf(ruleset).gear.values()].map(({ slots }) => slots[0] ?? NO_SLOT))];
}

export function withPreset(field: Field, preset: string): Field {
  const name = field.name === 'default' ? preset : `${field.name}, ${preset}`;
  return { ...field, ...PRESETS[preset](field), name };
}

function readRange(text: string, span: Span): [number, number] {
  const [, least, most = least] = /^(\d+(?:\.\d+)?)(?:\s*(?:-|–|to)\s*(\d+(?:\.\d+)?))?$/.exec(text) ?? [];
  for (const end of [least, most]) checkNumeral(end ?? '', span);
  if (Number(least) > 0 && Number(least) <= Number(most)) return [Number(least), Number(most)];
  refuse('Give a number above 0, or a range such as `50-150` with the lower first.', span);
}

function readShare(text: string, span: Span): number {
  const share = /^(\d+\.?\d*|\.\d+)%?$/.test(text)
    ? Number.parseFloat(text) / (text.endsWith('%') ? 100 : 1)
    : Number.NaN;
  return share >= 0 && share <= 1 ? share : refuse('Give a share from 0 to 1, or from 0% to 100%.', span);
}

function withSetting(ruleset: Ruleset, field: Field, text: string, span: Span): Field {
  const [name, value, ...rest] = text.split('=').map((part) => part.trim());
  const key = nameKey(name);
  if (value === undefined) {
    if (Object.hasOwn(PRESETS, key)) return { ...field, ...PRESETS[key](field) };
    refuse(`${quote(name)} is not a field, a setting or a file. ${suggestion(name, Object.keys(PRESETS))}`, span);
  }
  if (rest.length > 0) refuse('Put a comma between settings.', span);
  if (key === 'budget') return { ...field, budget: readRange(value, span) };
  if (key === 'tolerance' || key === 'gear') return { ...field, [key]: readShare(value, span) };
  if (key === 'profiles') {
    const profiles = readRange(value, span);
    if (profiles.every((count) => Number.isInteger(count) && count <= MOST_PROFILES))
      return { ...field, profiles, moreProfiles: undefined };
    refuse(`A list has a whole number of profiles, from 1 to ${MOST_PROFILES}.`, span);
  }
  const slots = slotsOf(ruleset);
  if (slots.includes(key)) return { ...field, slots: new Map(field.slots).set(key, readShare(value, span)) };
  refuse(
    `${quote(name)} is not a setting or a slot. ${suggestion(name, ['budget', 'profiles', 'gear', 'tolerance', ...slots])}`,
    span,
  );
}

function readLists(ruleset: Ruleset, sources: Source[]): Force[] {
  if (sources.length > MOST_LISTS) refuse(`A field's limit is ${MOST_LISTS} lists. Keep the most typical.`);
  return readAll(sources, (source) => fightersOf(parseForce(ruleset, source)));
}

/** An army has up to as many profiles as its budget buys units of middling size. */
function usualProfiles(ruleset: Ruleset, budget: number): [number, number] {
  const costs = plainProfiles(ruleset).map((profile) =>
    pointsOf(ruleset, [[{ profile, count: middlingSizeOf(ruleset, profile) }]]),
  );
  const bought = (budget * costs.length) / costs.reduce((sum, cost) => sum + cost, 0);
  // Loose figures need not make up units, so it takes a whole one more to call for another profile.
  const most = Math.min(MOST_PROFILES, costs.length, hasBodies(ruleset) ? Math.round(bought) : Math.floor(bought));
  return most > FEW_PROFILES ? [Math.ceil(most / 2), most] : [1, FEW_PROFILES];
}

/** The fewest and the most profiles that are drawn for one of its random lists. */
export function profileRangeOf(ruleset: Ruleset, field: Field): [least: number, most: number] {
  const range = field.profiles ?? usualProfiles(ruleset, middleOf(field));
  const [least, most] = range.map((count) => Math.min(MOST_PROFILES, count + (field.moreProfiles ?? 0)));
  return [least, most];
}

/** Its budgets are around the game's usual one, unless `budget` is given. */
export function readField(ruleset: Ruleset, options: FieldOptions, locate: Locate, budget?: Field['budget']): Field {
  const lists = readLists(ruleset, sourcesOf({ options, locate }, 'list'));
  const usual =
    lists.length > 0
      ? lists.reduce((sum, list) => sum + pointsOf(ruleset, list), 0) / lists.length
      : usualBudget(ruleset);
  const { least, most } = bandOf(ruleset, usual);
  const name = [lists.length > 0 ? 'own lists' : [], options.field?.trim() ?? []].flat().join(', ');
  let field: Field = {
    name: name || 'default',
    budget: budget ?? [least, most],
    gear: 0.5,
    slots: new Map(),
    tolerance: 0.03,
    lists,
  };
  if (options.field === undefined) return field;
  const source = locate('field');
  for (const { 0: text, index } of source.text.matchAll(/[^,\s][^,]*|^\s*$/g)) {
    const span = { source, start: index, end: index + text.trimEnd().length };
    const changed = withSetting(ruleset, field, text.trim(), span);
    if (
      lists.length > 0 &&
      (['profiles', 'moreProfiles', 'gear', 'slots'] as const).some((key) => changed[key] !== field[key])
    ) {
      refuse('With your own lists, only the budget and the tolerance can be set.', span);
    }
    field = changed;
  }
  return field;
}

export const warnOfIllegalLists = (ruleset: Ruleset, { lists }: Field): string[] =>
  lists.flatMap((list) =>
    faultsOfForce(ruleset, list).map((fault) => `The field's list ${quote(textOfForce(list))} is not legal. ${fault}`),
  );

export function summaryOfField(ruleset: Ruleset, field: Field): FieldSummary {
  const { name, budget, tolerance, gear, slots, lists } = field;
  const common = { name, basis: ruleset.priced ? ('points' as const) : ('numbers' as const), budget, tolerance };
  return lists.length > 0
    ? { ...common, lists: lists.map(textOfForce) }
    : { ...common, profiles: profileRangeOf(ruleset, field), gear, slots: Object.fromEntries(slots) };
}
