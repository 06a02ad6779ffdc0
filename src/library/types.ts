/** The library's types. Those of a study come from its own schema and result, so a new study needs nothing here. */
import type * as z from 'zod';
import type { Progress } from '../engine/batches.ts';
import type { balanceSchema } from '../studies/balance/balance.ts';
import type { KnownStudy, ResultOf } from '../studies/catalogue.ts';
import type { CheckResult } from '../studies/check/result.ts';
import type { Report, SectionResult } from '../studies/experiment/run.ts';
import type { RollOdds } from '../studies/odds/values.ts';
import type { playShape } from '../studies/options.ts';
import type { variantShape } from './operations/comparison.ts';
import type { rollShape } from './operations/roll.ts';
import type { changesShape } from './operations/study.ts';

/** A bundled name or a path; a `file:` URL; or the text itself, with a name that stands for its path. */
export type Input = string | URL | { text: string; name?: string };

export interface Settings {
  /** How many threads play battles. The default is one for each core. The result is the same for any number. */
  workers?: number;
  /** A Redis server, such as `redis://HOST`, whose workers play the battles instead. The result is the same. */
  queue?: string;
  /** Stops the work at once. The call then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Told how far each stage of play has got. If it throws, the call stops and rejects with that error. */
  onProgress?: (progress: Progress) => void;
}

interface Changes extends OptionsOf<typeof changesShape> {
  /** Sheets that add or replace units. */
  units?: Input | readonly Input[];
  /** Sheets that add or replace gear. */
  gear?: Input | readonly Input[];
  /** The encoding of any file that is not Unicode, such as `windows-1251`. The default is `windows-1252`. */
  encoding?: string;
}

/** One text stands for a list of one. */
type Given<Value> = Value extends string[] ? string | readonly string[] : Value;

/** The options that name files, which may be given as text too. */
interface FileOptions {
  sheet: Input;
  playtests: Input;
  since: Input;
  forces: Input | readonly Input[];
}

/** A schema's input says which options may be left out, and its output says what they hold. */
type OptionsOf<Shape extends z.ZodRawShape> = {
  [Key in keyof z.input<z.ZodObject<Shape>>]: Key extends keyof FileOptions
    ? FileOptions[Key]
    : Given<z.output<Shape[Key & keyof Shape]>>;
};

type Flat<Parts> = { [Key in keyof Parts]: Parts[Key] } & {};
type GameOptions<Shape extends z.ZodRawShape> = Flat<OptionsOf<Shape> & Changes & Settings>;

type Studies = { [Study in KnownStudy as ResultOf<Study>['study']]: Study };
type ShapeOf<Name extends StudyName> = Studies[Name]['schema']['shape'];

export type StudyName = keyof Studies;
export type StudyOptions<Name extends StudyName> = GameOptions<ShapeOf<Name>>;
export type StudyResult<Name extends StudyName> = ResultOf<Studies[Name]>;

/** Whatever the library gives, or `--json` prints. */
export type Result = SectionResult | RollOdds | CheckResult | Report;

export type CompareOptions<Name extends StudyName> = Flat<StudyOptions<Name> & OptionsOf<typeof variantShape>>;
export type ReportOptions = GameOptions<typeof balanceSchema.shape>;
export type ExperimentOptions = GameOptions<typeof playShape>;
export type RollOptions = Flat<OptionsOf<typeof rollShape> & Settings>;
export type CompareRollOptions = Flat<RollOptions & OptionsOf<typeof variantShape>>;

/** Options may be left out only if each of them may. */
export type Trailing<Options> = Partial<Options> extends Options ? [options?: Options] : [options: Options];

export type TextFormat = 'text' | 'html' | 'md' | 'csv';

export interface Markdown {
  text: string;
  /** The SVG of each chart, by the path that the text gives it. */
  charts: Map<string, string>;
}
