/** Makes a command's arguments and flags from a schema, and checks what was typed against it. */

import { type Command, InvalidArgumentError } from 'commander';
import * as z from 'zod';
import { InputError, refuse } from '../base/problems.ts';
import { MOST_WORKERS } from '../engine/pool.ts';
import type { Read } from '../library/prepare.ts';
import { describeIssues } from '../ruleset/read/validate.ts';
import { countOption, help, listOption, locatorOf, switchOption, textOption } from '../studies/options.ts';

type Typed = Record<string, unknown>;

export const encodingOption = textOption(
  'the encoding of any file that is not Unicode, such as windows-1251 (default: windows-1252)',
  'NAME',
);

export const frontShape = {
  set: listOption('change a value of the rules for this run; repeat it for more', 'PATH=VALUE'),
  units: listOption(
    'add or change units from a sheet: .csv, .tsv, .xlsx (FILE.xlsx#SHEET) or a Markdown, wiki or HTML table',
    'FILE',
  ),
  gear: listOption('add or change gear from a sheet', 'FILE'),
  encoding: encodingOption,
  json: switchOption('print the result as JSON'),
  out: listOption(
    'also write the result to a .html, .md, .svg, .png, .csv, .vl.json or .json file (from price or report, .yaml too); repeat it for more',
    'FILE',
  ),
  workers: countOption(MOST_WORKERS, 'threads to use (default: one for each core)'),
  queue: textOption(
    'play on the machines that run `steelyard worker` with this Redis server, such as redis://HOST',
    'ADDRESS',
  ),
};

const { workers: _, queue: __, ...unplayed } = frontShape;

/** For a command that plays no battles. */
export const unplayedShape = unplayed;

export type FrontOptions = z.output<z.ZodObject<typeof frontShape>>;

const flagOf = (key: string): string => `--${key.replaceAll('_', '-')}`;
const attributeOf = (key: string): string => key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

function once(value: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError('It is given twice. Remove one.');
  return value;
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** `lenient` leaves it to the schema to say that an argument is missing. */
export function declare(command: Command, shape: z.ZodRawShape, positional: string[] = [], lenient = false): void {
  for (const [key, schema] of Object.entries(shape)) {
    const { description, placeholder, many } = help.get(schema) ?? { description: '' };
    if (positional.includes(key)) {
      const name = key.toUpperCase() + (many ? '...' : '');
      command.argument(lenient || z.safeParse(schema, undefined).success ? `[${name}]` : `<${name}>`, description);
    } else if (!placeholder) command.option(flagOf(key), description);
    else if (many) command.option(`${flagOf(key)} <${placeholder}>`, description, collect);
    else command.option(`${flagOf(key)} <${placeholder}>`, description, once);
  }
}

/** `standIns` are options that were typed in the place of some other argument. */
export function readFlags<Shape extends z.ZodRawShape>(
  command: Command,
  shape: Shape,
  standIns: Typed = {},
): Read<Shape> {
  const declared = command.registeredArguments.map((each, at) => [
    each.name().toLowerCase(),
    command.processedArgs[at],
  ]);
  const positional: Typed = { ...Object.fromEntries(declared), ...standIns };
  const typed: Typed = {};
  for (const key of Object.keys(shape)) {
    const value = key in positional ? positional[key] : command.getOptionValue(attributeOf(key));
    if (value !== undefined) typed[key] = value;
  }
  const labelOf = (key: string): string => (key in positional ? key.toUpperCase() : flagOf(key));
  const parsed = z.object(shape).safeParse(typed);
  if (!parsed.success) {
    const blank = parsed.error.issues.find(({ path: [key] }) => /^\{.*\}$/.test(String(typed[String(key)])));
    if (blank)
      refuse(
        `To sweep ${labelOf(String(blank.path[0]))}, leave it out and write \`--sweep ${String(blank.path[0])}=FROM..TO\`.`,
      );
    throw new InputError(describeIssues(parsed.error, ([key]) => labelOf(String(key))).map((message) => ({ message })));
  }
  return [parsed.data, locatorOf(typed, labelOf)];
}
