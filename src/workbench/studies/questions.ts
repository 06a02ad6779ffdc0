/** What the page can ask: a view for each study, with the fields that its schema gives. */
import * as z from 'zod';
import { variantShape } from '../../library/operations/comparison.ts';
import type { Request } from '../../library/request.ts';
import { capitalized } from '../../report/text/numbers.ts';
import { balanceSchema } from '../../studies/balance/balance.ts';
import { STUDIES } from '../../studies/catalogue.ts';
import { help } from '../../studies/options.ts';

/** What has been typed in every form, under keys such as `skirmish.seed`. A list has an item on each line. */
export type Values = Record<string, string>;

export interface Question {
  kind: 'study' | 'compare' | 'report' | 'roll' | 'check';
  study?: string;
  options: Record<string, unknown>;
}

export interface Field {
  /** Its key among the values. */
  id: string;
  key: string;
  kind: 'force' | 'text' | 'lines' | 'scenarios' | 'switch' | 'choice' | 'sheet' | 'rules';
  description: string;
  choices: string[];
  /** It is in view without being asked for. */
  main: boolean;
  required: boolean;
}

export interface View {
  name: string;
  summary: string;
  fields: Field[];
}

/** These name files on a disk. */
const LEFT_OUT = ['replay.from', 'replay.number'];
const ALSO_MAIN = [
  'replay.trial',
  'replay.typical',
  'odds.given',
  'odds.explain',
  'price.formula',
  'compare.variant',
  'compare.sweep',
  'changes.since',
];
/** These hold the whole text of a file. */
const FILE_KINDS: Partial<Record<string, Field['kind']>> = { SHEET: 'sheet', RULES: 'rules' };
const FORCES = ['a', 'b', 'force'];
/** In the order that a designer usually needs them. Any other study comes after these. */
const ORDER = ['skirmish', 'replay', 'duel', 'odds', 'cost', 'matrix', 'loadouts', 'curve', 'price'];
/** These answer so soon that they are run at every keystroke. */
const QUICK = ['skirmish', 'replay', 'duel', 'odds', 'cost', 'handout', 'changes'];

const rankOf = ({ name }: { name: string }): number => (ORDER.includes(name) ? ORDER.indexOf(name) : ORDER.length);
const studies = STUDIES.toSorted((one, other) => rankOf(one) - rankOf(other));

function fieldsOf(name: string, shape: z.ZodRawShape, positional: string[] = []): Field[] {
  const fields = Object.entries(shape).map(([key, schema]): Field => {
    const { description = '', placeholder, many } = help.get(schema) ?? {};
    const { type, enum: choices = [] } = z.toJSONSchema(schema, { unrepresentable: 'any' });
    const force = FORCES.includes(key) || placeholder === 'FORCE';
    const plain = type === 'boolean' ? 'switch' : choices.length > 0 ? 'choice' : 'text';
    const scenario = placeholder === 'NAMES' ? 'scenarios' : 'text';
    // A replay is of the skirmish that is set up, so the two share whatever they can.
    const shared = name === 'replay' && key in studies[0].schema.shape;
    return {
      id: `${shared ? studies[0].name : name}.${key}`,
      key,
      kind: FILE_KINDS[placeholder ?? ''] ?? (key === 'scenario' ? scenario : many ? 'lines' : force ? 'force' : plain),
      description: description.replace(/; repeat it for more|; or a (file|sheet) of .*/, ''),
      choices: choices.map(String),
      main: (positional.includes(key) && !shared) || ALSO_MAIN.includes(`${name}.${key}`),
      required: !many && !z.safeParse(schema, undefined).success,
    };
  });
  return fields.filter(({ id }) => !LEFT_OUT.includes(id));
}

const COMPARED: Field = {
  id: 'compare.study',
  key: 'study',
  kind: 'choice',
  description: 'it is played as it is set up in its own tab, and again for each change',
  choices: studies.filter(({ metrics }) => metrics).map(({ name }) => name),
  main: true,
  required: true,
};

const ROLL: Field = {
  id: 'odds.roll',
  key: 'roll',
  kind: 'text',
  description: 'in place of a rule, any roll, such as 4D6 keep highest 3',
  choices: [],
  main: true,
  required: false,
};

/** A count that is swept can't be typed in a study's own tab, where nothing gives it a value. */
const SWEPT_SIDES = ['a', 'b'].map(
  (key): Field => ({
    id: `compare.${key}`,
    key,
    kind: 'text',
    description: 'in place of the side in the study’s own tab. It may have a count to sweep, as in {n} orc',
    choices: [],
    main: true,
    required: false,
  }),
);

export const STARTING_VARIANT = 'A holds its ground: tactics=hold,auto';

export const VIEWS: View[] = [
  ...studies.map(({ name, summary, schema, arguments: positional }) => ({
    name,
    summary,
    fields: [...fieldsOf(name, schema.shape, positional), ...(name === 'odds' ? [ROLL] : [])],
  })),
  {
    name: 'compare',
    summary: 'what does a change do? Each version is played on the same dice',
    fields: [COMPARED, ...fieldsOf('compare', variantShape), ...SWEPT_SIDES],
  },
  {
    name: 'report',
    summary: 'is the game balanced? Prices, best lists, gear and match-ups in one report',
    fields: fieldsOf('report', balanceSchema.shape),
  },
  {
    name: 'check',
    summary: 'are there likely mistakes, and were the units and gear read as they were meant?',
    fields: [],
  },
];

export const viewNamed = (name: string): View => VIEWS.find((view) => view.name === name) ?? VIEWS[0];

export const FIELDS = new Map(VIEWS.flatMap(({ fields }) => fields.map((field) => [field.id, field])));

export const labelOf = ({ key }: Pick<Field, 'key'>): string =>
  key === 'a' || key === 'b' ? `Side ${key.toUpperCase()}` : capitalized(key.replaceAll('_', ' '));

const KEYS = new Set([...FIELDS.values()].map(({ key }) => key));

/** Messages and findings are worded for the command line. Here each of its flags is a field. */
export const withoutFlags = (text: string): string =>
  text
    .replace(/(?<![\w-])--set(?: |(?![\w-]))/g, (flag) => (flag.endsWith(' ') ? '' : 'the rule file'))
    .replace(/(?<![\w-])--([a-z][a-z-]*)/g, (flag, name: string) => {
      const key = name.replaceAll('-', '_');
      return KEYS.has(key) ? labelOf({ key }) : flag;
    });

/** The starting variant is only an example, so it gives way to a sweep. */
export function withValue(values: Values, id: string, value: string): Values {
  const displaced = id === 'compare.sweep' && !values[id] && values['compare.variant'] === STARTING_VARIANT;
  return { ...values, [id]: value, ...(displaced && { 'compare.variant': '' }) };
}

/** The fields that are in use. The others keep their values, for when they are again. */
export function fieldsShown(view: View, values: Values): Field[] {
  const fielded = view.fields.some(({ id, key }) => key === 'against' && values[id] === 'field');
  const compared = viewNamed(values[COMPARED.id] || COMPARED.choices[0]);
  const isSided = compared.fields.some(({ key }) => key === 'a');
  return view.fields.filter((field) => (SWEPT_SIDES.includes(field) ? isSided : !(fielded && field.key === 'b')));
}

/** The first field that its study can't do without, if it is empty. */
export function missingFrom({ kind, study = '', options }: Question): Field | undefined {
  if (kind !== 'study' && kind !== 'compare') return undefined;
  const needed = ({ id, required }: Field): boolean =>
    required || id === 'skirmish.a' || (id === 'skirmish.b' && options.against === undefined);
  return viewNamed(study).fields.find((field) => needed(field) && options[field.key] === undefined);
}

/** Whether an experiment file can ask it. */
export const isEntry = ({ kind }: Question): boolean => kind !== 'report' && kind !== 'check';

export const isQuick = ({ kind, study = '' }: Question): boolean => kind !== 'compare' && QUICK.includes(study);

const FILE_NAMES = { sheet: 'playtests.csv', rules: 'older-rules.yaml' };

export const holdsFile = ({ kind }: Field): boolean => kind === 'sheet' || kind === 'rules';

/** A log and the names of its forces tell of real people, and older rules may be unpublished. No link has them. */
export const isPrivate = (id: string): boolean => {
  const field = FIELDS.get(id);
  return field !== undefined && (holdsFile(field) || field.key === 'forces');
};

const linesOf = (text: string): string[] => text.split('\n').flatMap((line) => line.trim() || []);

function optionsOf(view: View, values: Values): Question['options'] {
  const given = fieldsShown(view, values).flatMap(({ id, key, kind }): [string, unknown][] => {
    const text = values[id]?.trim();
    if (!text) return [];
    // One word is the name of a bundled game.
    if (kind === 'sheet' || (kind === 'rules' && /\s/.test(text)))
      return [[key, { name: FILE_NAMES[kind], text: values[id] }]];
    return [[key, kind === 'lines' ? linesOf(text) : kind === 'switch' ? true : text]];
  });
  return Object.fromEntries(given);
}

export function questionOf(view: View, values: Values): Question {
  const options = optionsOf(view, values);
  if (view.name === 'report' || view.name === 'check') return { kind: view.name, options };
  const { roll, explain } = options;
  if (roll) return { kind: 'roll', study: view.name, options: { roll, explain } };
  if (view.name !== 'compare') return { kind: 'study', study: view.name, options };
  const { study = COMPARED.choices[0], ...own } = options;
  const compared = viewNamed(String(study));
  const { roll: _, ...setUp } = optionsOf(compared, values);
  return { kind: 'compare', study: compared.name, options: { ...setUp, ...own } };
}

export function requestOf({ kind, study, options }: Question, rules: string, changes = {}): Request {
  const { roll, ...others } = options;
  if (kind === 'check') throw new Error('A check is no request for an engine.');
  if (kind === 'roll') return { kind, subject: roll, options: others };
  return { kind, study, subject: rules, options: { ...options, ...changes } };
}
