/**
 * Reads a saved result, which may be damaged or a stranger's. No study has a schema for this. The checks are of what all
 * results share, and of whether what the study would then say of it is sound.
 */
import * as z from 'zod';
import { orNothing, quote, refuse } from '../base/problems.ts';
import { factsOf, type Recorded } from './about.ts';
import { canPresent, isReport, openingOf, sectionsOf } from './catalogue.ts';
import { renderText } from './formats/terminal.ts';
import { textOfTable } from './tables/table.ts';

const FORMAT = 1;
const DEEPEST = 64;
const ROUNDING_ERROR = 1e-6;
const BROKEN = /NaN|Infinity|\bundefined\b|\bnull\b|\[object /g;

const [words, lines, count] = [z.string(), z.array(z.string()), z.number().int().min(0)];
const header = z.object({
  format: z.literal(FORMAT),
  study: words,
  engine: words,
  warnings: lines,
  command: lines.optional(),
  seed: count.optional(),
  trials: count.optional(),
  ruleset: z
    .object({
      name: words,
      hash: words,
      set: lines,
      measure: words,
      credit: words.optional(),
      caveat: words.optional(),
      assumptions: lines,
    })
    .optional(),
});
const report = header.extend({
  name: words,
  notes: words.optional(),
  totals: z.object({ duels: count, skirmishes: count }),
  studies: z.array(z.object({ title: words.optional(), notes: words.optional(), result: header })).min(1),
});

type Path = PropertyKey[];
type Visit = (value: unknown, path: Path) => void;

function walk(value: unknown, visit: Visit, path: Path = []): void {
  visit(value, path);
  if (typeof value !== 'object' || value === null) return;
  for (const [key, inner] of Object.entries(value)) walk(inner, visit, [...path, key]);
}

const isNumber = (value: unknown): value is number => Number.isFinite(value);

/** A chance is called `p`, and an estimate has a `value` between its `low` and its `high`. */
function isSound(part: unknown): boolean {
  if (typeof part === 'number') return isNumber(part);
  if (typeof part !== 'object' || part === null) return true;
  const { p, value, low, high } = part as Record<string, unknown>;
  if (p !== undefined && !(isNumber(p) && p >= 0 && p <= 1 + ROUNDING_ERROR)) return false;
  if ([value, low, high].filter((each) => each !== undefined).length < 2) return true;
  return isNumber(value) && isNumber(low) && isNumber(high) && low <= high + ROUNDING_ERROR;
}

/** `own` are the broken-looking words that the result has among its names. */
function saysNothingBroken(result: Recorded, own: Set<string>): boolean {
  const opening = openingOf(result);
  const sections = sectionsOf(result);
  const exhibits = [...sections, ...(opening ? [opening] : [])].flatMap((section) => section.exhibits);
  const widgets = exhibits.map(({ widget }) => widget?.().html.replace(/\bnull\b/g, ''));
  const texts = [
    ...sections.flatMap(({ title, method, findings }) => [title, method, ...findings]),
    ...exhibits.flatMap((exhibit) => textOfTable(exhibit).rows.flat()),
  ];
  let sound = texts.every((text) => typeof text === 'string');
  walk([sections, texts, opening, widgets, factsOf(result), renderText(result)], (part) => {
    if (typeof part === 'number' && !isNumber(part)) sound = false;
    if (typeof part === 'string' && part.match(BROKEN)?.some((word) => !own.has(word))) sound = false;
  });
  return sound;
}

export const damaged = (name: string, fault = 'something in it is missing or of the wrong kind'): never =>
  refuse(`${name} is damaged: ${fault}. Run the command that made it again.`);

function checkKind(data: unknown, name: string): asserts data is { study: string } {
  const { format, study, engine } = (data ?? {}) as Record<string, unknown>;
  if (typeof format !== 'number' || typeof study !== 'string' || engine === undefined)
    refuse(`${name} is not a result of Steelyard's. Save one with --out FILE.json.`);
  if (format > FORMAT) refuse(`${name} is in format ${format}, which is newer than this Steelyard. Update Steelyard.`);
}

export function readSaved(data: unknown, name: string): Recorded {
  checkKind(data, name);
  const wrongAt = (path: Path): never => damaged(name, `${quote(path.join('.'))} is missing or wrong`);
  const isWhole = data.study === 'run' || data.study === 'report';
  const { error } = (isWhole ? report : header).safeParse(data);
  if (error) wrongAt(error.issues[0].path);
  const result = data as Recorded;
  if (isWhole !== isReport(result)) wrongAt(['study']);
  for (const { study } of isReport(result) ? result.studies.map((each) => each.result) : [result]) {
    if (!canPresent(study))
      refuse(`${name} has a study, ${quote(study)}, that this Steelyard doesn't know. Update Steelyard.`);
  }
  const own = new Set<string>();
  walk(data, (part, path) => {
    if (path.length > DEEPEST || (path.at(-1) !== 'events' && !isSound(part))) wrongAt(path);
    for (const word of `${String(path.at(-1) ?? '')} ${typeof part === 'string' ? part : ''}`.match(BROKEN) ?? [])
      own.add(word);
  });
  // A presenter trusts its result, so it may fail in any way on a damaged one.
  return orNothing(() => saysNothingBroken(result, own)) ? result : damaged(name);
}
