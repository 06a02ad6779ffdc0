/** The options that studies share. Each takes the text of a flag as well as a value from a file. */

import * as z from 'zod';
import { nameKey, suggestion } from '../base/names.ts';
import { quote, refuse, type Source, sourceOf, wholeOf } from '../base/problems.ts';
import { TACTICS, type Tactic } from '../ruleset/built-in.ts';
import { readTactic } from '../ruleset/forces/parse.ts';
import type { Ruleset, Scenario, ScenarioMix } from '../ruleset/model.ts';
import { scenarioOf, turnOf, withSureTable } from '../ruleset/play/in-play.ts';
import { doubtOfNumeral } from '../ruleset/read/numerals.ts';
import type { Effort } from '../stats/stopping.ts';
import { alone, type Posting, postingsOf, readMix, scenarioForLists, textOfMix } from './missions/mix.ts';
import { type MissionSummary, summaryOfMix } from './missions/summary.ts';

export const DEFAULT_SEED = 1;
export const DEFAULT_TACTIC: Tactic = 'auto';
const LAST_SEED = 2 ** 32 - 1;
export const MOST_TRIALS = 1e12;
const FINEST_PRECISION = 1e-5;

/** Where an option's text was written, so that a fault in it can be pointed at. `index` is for a list's items. */
export type Locate = (option: string, index?: number) => Source;

/** For options that are in no file. Each is a document of its own, under its label. */
export const locatorOf =
  (options: Record<string, unknown>, labelOf = (key: string) => key): Locate =>
  (key, index) =>
    sourceOf(labelOf(key), String(index === undefined ? options[key] : (options[key] as unknown[])[index]));

/** The text of an option, or of each of its items, with where it was written. */
export function sourcesOf({ options, locate }: { options: object; locate: Locate }, key: string): Source[] {
  const value = (options as Record<string, unknown>)[key];
  return Array.isArray(value) ? value.map((_, index) => locate(key, index)) : value === undefined ? [] : [locate(key)];
}

/** What help shows for an option. `many` lets a flag be repeated, or an argument take the rest of the line. */
interface Help {
  description: string;
  placeholder?: string;
  many?: boolean;
}

export const help = z.registry<Help>();

export function described<T extends z.ZodType>(schema: T, description: string, placeholder?: string, many = false): T {
  help.add(schema, { description, placeholder, many });
  return schema;
}

function toNumber(value: unknown, schema: z.ZodNumber, context: z.core.$RefinementCtx): unknown {
  if (typeof value !== 'string') return value;
  // Where only a whole number will do, `10,000` can mean only one thing.
  const doubt = !(schema.isInt && value.includes(',')) && doubtOfNumeral(value);
  if (doubt) context.addIssue({ code: 'custom', message: `is unclear. ${doubt.slice(0, -1)}` });
  // Only a share can be a percentage.
  if (doubt || (value.includes('%') && (schema.maxValue ?? 2) > 1)) return value;
  const text = value.trim().replace(/^[1-9]\d{0,2}([,_]\d{3})+$/, (grouped) => grouped.replace(/\D/g, ''));
  const [, digits, percent] = /^([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(%?)$/i.exec(text) ?? [];
  return digits === undefined ? value : Number(digits) / (percent ? 100 : 1);
}

const numeric = (schema: z.ZodNumber): z.ZodType<number> =>
  z.preprocess((value, context) => toNumber(value, schema, context), schema);

/** One text stands for a list of one. */
export const texts = (): z.ZodType<string[]> =>
  z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(z.string()));

type Option<T> = z.ZodOptional<z.ZodType<T>>;

export const optionOf = <T extends z.ZodType>(schema: T, description: string, placeholder?: string): z.ZodOptional<T> =>
  described(schema.optional(), description, placeholder);

export const textOption = (description: string, placeholder?: string) => optionOf(z.string(), description, placeholder);

export const numberOption = (schema: z.ZodNumber, description: string, placeholder = 'N'): Option<number> =>
  optionOf(numeric(schema), description, placeholder);

export const listOption = (description: string, placeholder?: string): Option<string[]> =>
  described(texts().optional(), description, placeholder, true);

export const switchOption = (description: string) => optionOf(z.boolean(), description);

/** For a number of things to do. */
export const countOption = (most: number, description: string): Option<number> =>
  numberOption(z.number().int().min(1).max(most), description);

export const precisionOption = (finest: number, description: string): Option<number> =>
  numberOption(z.number().min(finest).max(0.25), description, 'WIDTH');

export const playShape = {
  trials: countOption(MOST_TRIALS, 'how many battles to play for each estimate'),
  precision: precisionOption(FINEST_PRECISION, 'play until the 95% half-width is this small, as 0.005 or 0.5%'),
  seed: numberOption(
    z.number().int().min(0).max(LAST_SEED),
    `the same seed gives the same result (default: ${DEFAULT_SEED})`,
  ),
  scenario: listOption("one of the rule file's scenarios (default: its first)", 'NAME'),
  tactics: textOption(
    `${TACTICS.join(', ')}; or one for each side, as rush,hold (default: ${DEFAULT_TACTIC})`,
    'T[,T]',
  ),
};

const scenariosOption = (usual: string): Option<string[]> =>
  listOption(
    `the scenarios to play, with commas between them and any weights, as "raid=2, siege" (default: ${usual})`,
    'NAMES',
  );

/** For a study that can play several scenarios, and for one that plays the rule file's mix unless it is told otherwise. */
export const severalShape = { ...playShape, scenario: scenariosOption("the rule file's first") };
export const mixShape = { ...playShape, scenario: scenariosOption("the rule file's scenario_mix, or its first") };

export type PlayOptions = z.output<z.ZodObject<typeof playShape>>;

export interface Play {
  ruleset: Ruleset;
  seed: number;
  mix: ScenarioMix;
  /** The ways in which each pair of lists meets. */
  postings: Posting[];
  /** The one that lists are made for. If there is one posting, it is the one that is played. */
  scenario: Scenario;
  /** Every battle is played by units, since something that the study may field needs that. */
  formed?: boolean;
  tactics: [Tactic, Tactic];
  effort: Effort;
}

/** How a result was played, as it records it. */
export interface Played {
  seed: number;
  /** If there were several, they are written as the option takes them. */
  scenario: string;
  /** Only if there were several scenarios, or one with roles or rolls. Each pair of lists took the roles in turn… */
  missions?: MissionSummary[];
  /** …unless this says which side had which. */
  roles?: { a: string; b: string };
  /** In a sentence: the lengths that the scenario took by default, if it took any. */
  taken?: string;
  tactics: { a: Tactic; b: Tactic };
  /** All the battles that were played for it. */
  trials: number;
}

function readTactics(text: string | undefined, locate: Locate): [Tactic, Tactic] {
  if (text === undefined) return [DEFAULT_TACTIC, DEFAULT_TACTIC];
  const span = wholeOf(locate('tactics'));
  const names = text.split(',');
  if (names.length > 2) refuse('Give one tactic for both sides, or two with a comma between them.', span);
  const [a, b = a] = names.map((name) => readTactic(name.trim(), span));
  return [a, b];
}

/** The scenarios that the options name; or else those of `usual`, which by default is the first alone. */
export function mixAsked(
  ruleset: Ruleset,
  options: Pick<PlayOptions, 'scenario'>,
  locate: Locate,
  usual?: ScenarioMix,
): ScenarioMix {
  const sources = sourcesOf({ options, locate }, 'scenario');
  return sources.length > 0 ? readMix(ruleset, sources) : (usual ?? alone(scenarioOf(ruleset)));
}

/** With each pair of lists taking both roles in turn. */
export function over(mix: ScenarioMix): Pick<Play, 'mix' | 'postings' | 'scenario'> {
  for (const { scenario } of mix) withSureTable(scenario);
  return { mix, postings: postingsOf(mix), scenario: scenarioForLists(mix) };
}

/** `usual` is the number of trials, if the options ask for no effort, and `usualMix` is for if they name no scenario. */
export function readMixedPlay(
  ruleset: Ruleset,
  options: PlayOptions,
  locate: Locate,
  usual = 1,
  usualMix?: ScenarioMix,
): Play {
  const { trials, precision, seed = DEFAULT_SEED } = options;
  turnOf(ruleset);
  if (trials !== undefined && precision !== undefined)
    refuse('Give `trials` or `precision`, not both.', locate('precision'));
  return {
    ruleset,
    seed,
    ...over(mixAsked(ruleset, options, locate, usualMix)),
    tactics: readTactics(options.tactics, locate),
    effort: precision === undefined ? { trials: trials ?? usual } : { precision },
  };
}

/** For a study of two named sides, in one scenario. Side A has the first role. */
export function readPlay(ruleset: Ruleset, options: PlayOptions, locate: Locate, usual = 1): Play {
  const play = readMixedPlay(ruleset, options, locate, usual);
  const [{ scenario }, another] = play.mix;
  if (another)
    refuse(
      `This study plays one scenario. Name one, or set them side by side with \`compare\` and ${quote(`--variant "scenario=${another.scenario.name}"`)}.`,
      sourcesOf({ options, locate }, 'scenario').at(-1),
    );
  return { ...play, scenario, postings: [{ scenario, side: 0, share: 1 }] };
}

export const takenIn = (mix: ScenarioMix): string | undefined =>
  [...new Set(mix.flatMap(({ scenario }) => scenario.taken ?? []))].join(' ') || undefined;

/** For a duel, which has no table, and so no rolls for one. */
export function playedAs({ seed, mix, postings, tactics: [a, b] }: Play, trials: number): Played {
  const roles = postings.length === 1 ? postings[0].scenario.roles : undefined;
  return {
    seed,
    scenario: textOfMix(mix),
    roles: roles && { a: roles[0].name, b: roles[1].name },
    taken: takenIn(mix),
    tactics: { a, b },
    trials,
  };
}

export const playedOnTable = (play: Play, trials: number): Played => ({
  ...playedAs(play, trials),
  missions: summaryOfMix(play.mix),
});

/** Some of a few words, with commas between them. All of them, if there is no text. */
export function readKinds<T extends string>(text: string | undefined, kinds: T[], source: () => Source): T[] {
  return (text?.split(',') ?? kinds).map((word) => {
    const kind = kinds.find((each) => each === nameKey(word));
    return kind ?? refuse(`${quote(word.trim())} is not one of these. ${suggestion(word, kinds)}`, source());
  });
}
