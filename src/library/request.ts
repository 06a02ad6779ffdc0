/** What a program or the workbench asks for, as plain data that can be sent to a thread, and that nobody has checked. */

import * as z from 'zod';
import { suggestion } from '../base/names.ts';
import { checkSize, type Document, quote, refuse, refuseAll, sourceOf } from '../base/problems.ts';
import { asPlainText } from '../base/text.ts';
import { describeIssues } from '../ruleset/read/validate.ts';
import { documentOf, usedAs } from '../ruleset/sheets/lower.ts';
import { namesSheetFile, openSheet } from '../ruleset/sheets/open.ts';
import { type AnyStudy, STUDIES } from '../studies/catalogue.ts';
import { bareRoll } from '../studies/odds/bare-roll.ts';
import { help } from '../studies/options.ts';
import { type Files, openSheets, SECTIONS } from './files.ts';
import { comparisonOperation } from './operations/comparison.ts';
import { experimentOperation } from './operations/experiment.ts';
import { reportOperation } from './operations/report.ts';
import { rollOperation } from './operations/roll.ts';
import { studyOperation } from './operations/study.ts';
import { type Inputs, type Operation, prepare, type Work } from './prepare.ts';
import type { Result } from './types.ts';

type Given = Record<string, unknown>;

export interface Request {
  kind: 'roll' | 'study' | 'compare' | 'report' | 'experiment';
  /** Which study is run or compared. To compare a bare roll, it is `roll`. */
  study?: unknown;
  /** The rules, the experiment or the roll. */
  subject: unknown;
  options: Given;
}

/** The front deals with these itself. */
const SETTINGS = ['workers', 'queue', 'signal', 'onProgress'];

const textSchema = z.strictObject({ text: z.string(), name: z.string().min(1).optional() });

/** Gives back a name or a path as it is. */
function readInput(given: unknown, what: string): string | Document {
  const advice = `Give the ${what} by name or path, or as \`{ text }\`.`;
  if (typeof given === 'string')
    return /^$|[\n\0]/.test(given) ? refuse(`${quote(given)} is not a name or a path. ${advice}`) : given;
  const { text, name = `(${what})` } = textSchema.safeParse(given).data ?? refuse(advice);
  checkSize(name, text.length);
  return { name, text: asPlainText(text) };
}

/** These stand in the help for an option that names a file. */
const FILE_PLACEHOLDERS = ['SHEET', 'NAMED', 'RULES'];

const namesFile = (schema: z.core.$ZodType): boolean => FILE_PLACEHOLDERS.includes(help.get(schema)?.placeholder ?? '');

/** A file that an option gives as `{ text }` is put among the files, and its name takes its place. */
function withTexts(request: Request, shape: z.ZodRawShape, files: Files): [Request, Files] {
  const texts = new Map<string, Document>();
  const named = (key: string, given: unknown): unknown => {
    if (Array.isArray(given)) return given.map((each) => named(key, each));
    if (typeof given !== 'object' || given === null) return given;
    const { name, text } = readInput(given, key) as Document;
    const isBare = help.get(shape[key])?.placeholder === 'NAMED' && !namesSheetFile(name);
    const document = { name: isBare ? `${name}.csv` : name, text };
    if (texts.has(document.name)) refuse(`Two texts are named ${quote(name)}. Give each a \`name\` of its own.`);
    texts.set(document.name, document);
    return document.name;
  };
  const options = Object.entries(request.options).map(([key, given]) => [
    key,
    Object.hasOwn(shape, key) && namesFile(shape[key]) ? named(key, given) : given,
  ]);
  const findFrom: Files['findFrom'] = (reference, from, span, choice) => {
    const found = from.name === '' ? texts.get(reference) : undefined;
    if (!found) return files.findFrom(reference, from, span, choice);
    return choice ? documentOf(openSheet(found.name, found.text, files.loadLibrary, choice)) : found;
  };
  return [
    { ...request, options: Object.fromEntries(options) },
    { ...files, findFrom },
  ];
}

/** As strictly as flags are checked, and with every fault at once. */
function checkOptions(given: Given, shape: z.ZodRawShape): void {
  const known = [...Object.keys(shape), ...('set' in shape ? [...SECTIONS, 'encoding'] : []), ...SETTINGS];
  const unknown = Object.keys(given).filter((key) => !known.includes(key));
  const labelOf = (key: string): string => (given[key] === undefined ? `${quote(key)} is missing. It` : quote(key));
  const { error } = z.object(shape).safeParse(given);
  refuseAll([
    ...unknown.map((key) => `${quote(key)} is not an option here. ${suggestion(key, known)}`),
    ...(error ? describeIssues(error, ([key]) => labelOf(String(key))) : []),
  ]);
}

/** `implied` are options that the request gives in another way. */
function inputsOf({ subject, options }: Request, files: Files, implied: Given): Inputs {
  const all = { ...options, ...implied };
  return {
    files,
    allowOnly: (shape) => checkOptions(options, shape),
    read: (shape) => [z.object(shape).parse(all), (key, index) => sourceOf(key, String([all[key]].flat()[index ?? 0]))],
    open(shelf) {
      const what = shelf === 'rulesets' ? 'rules' : 'experiment';
      const input = readInput(subject, what);
      return typeof input === 'string' ? [files.find(shelf, sourceOf(what, input)), input] : [input, input.name];
    },
    sheets: () =>
      openSheets(options, (usual, given) => {
        const input = readInput(given, usual);
        if (typeof input === 'string') return files.findSheet(usual, input);
        return usedAs(documentOf(openSheet(input.name, input.text, files.loadLibrary, { usual })), usual);
      }),
  };
}

function studyOf({ kind, study: name }: Request): AnyStudy {
  const studies = STUDIES.filter(({ metrics }) => metrics || kind === 'study');
  const names = studies.map((study) => study.name);
  const what = kind === 'study' ? 'a study' : 'a study that can be compared';
  return (
    studies[names.indexOf(name as string)] ??
    refuse(`${quote(String(name))} is not ${what}. ${suggestion(String(name), names)}`)
  );
}

function operationOf(request: Request): [Operation<Result>, implied: Given] {
  const { kind, subject, options } = request;
  if (kind === 'report') return [reportOperation, {}];
  if (kind === 'experiment') return [experimentOperation, {}];
  if (kind === 'roll' || (kind === 'compare' && request.study === 'roll')) {
    if (typeof subject !== 'string') refuse('A roll is text, such as `2D6 + 1`.');
    return [kind === 'roll' ? rollOperation : comparisonOperation(bareRoll), { roll: subject }];
  }
  const study = studyOf(request);
  // A list of arguments that is left out is an empty one, as it is on the command line.
  const lists = study.arguments.filter((key) => help.get(study.schema.shape[key])?.many && options[key] === undefined);
  const operation = kind === 'study' ? studyOperation(study) : comparisonOperation(study);
  return [operation, Object.fromEntries(lists.map((key) => [key, []]))];
}

export function prepareRequest(request: Request, files: Files): Work<Result>['run'] {
  const [operation, implied] = operationOf(request);
  return prepare(operation, inputsOf(...withTexts(request, operation.shape, files), implied)).run;
}
