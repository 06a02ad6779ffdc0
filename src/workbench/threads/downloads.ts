/** The work in hand, as a link or a download. */
import { strToU8, zipSync } from 'fflate';
import { attempt, type Document, type Problem, refuse } from '../../base/problems.ts';
import { prepareRequest } from '../../library/request.ts';
import { loadRuleset } from '../../ruleset/load.ts';
import type { FindFile } from '../../ruleset/read/source.ts';
import { writeYaml } from '../../ruleset/read/write-yaml.ts';
import { isSheet } from '../../ruleset/sheets/lower.ts';
import { prepareExperiment } from '../../studies/experiment/file.ts';
import { baseName, libraryFilesOf, sourceIn } from '../bundled.ts';
import { asSheet, type Files } from '../files.ts';
import type { Shared } from '../keeping/work.ts';
import { isPrivate, type Question, requestOf } from '../studies/questions.ts';
import { fragmentOf } from './links.ts';
import { alone, packRules } from './one-file.ts';

const [EXPERIMENT, RULES] = ['experiment.yaml', 'rules.yaml'];

/** A form holds text, which a file would show in quotes. */
const asWritten = (value: unknown): unknown =>
  typeof value === 'string' && value === String(Number(value)) && Number.isFinite(Number(value))
    ? Number(value)
    : value;

const isFile = (value: unknown): value is Document => typeof value === 'object' && value !== null && 'text' in value;

/** Two studies may each have a log. */
const fileNameOf = (study: string | undefined, { name }: Document): string =>
  name.startsWith(`${study}.`) ? name : `${study}-${name}`;

function entryOf({ study, options }: Question): Record<string, unknown> {
  const { variant, ...others } = options;
  const written = Object.entries(others).map(([key, value]) => [
    key,
    isFile(value) ? fileNameOf(study, value) : asWritten(value),
  ]);
  return { study, ...Object.fromEntries(written), variants: variant };
}

/** A zip of an experiment and its rules, which has been checked as `run` will check it. */
export function packExperiment({ files, questions }: { files: Files; questions: Question[] }): Uint8Array {
  if (questions.length === 0) refuse('Choose at least one study.');
  const libraryFiles = libraryFilesOf(files);
  for (const question of questions) {
    const faults: Problem[] = [];
    attempt(faults, () => prepareRequest(requestOf(question, files.main), libraryFiles));
    const name = question.kind === 'compare' ? question.kind : question.study;
    if (faults.length > 0) refuse(`\`${name}\` can't run as it is. Mend it, or leave it out. ${faults[0].message}`);
  }
  const rules = { name: RULES, text: packRules(files) };
  const packed = alone(RULES, rules.text);
  const { name } = loadRuleset(sourceIn(packed));
  const text = `# steelyard run ${EXPERIMENT}\n${writeYaml({ format: 1, name, rules: RULES, studies: questions.map(entryOf) })}`;
  const { findFrom } = libraryFilesOf(packed);
  const beside = questions.flatMap(({ study, options }) =>
    Object.values(options)
      .filter(isFile)
      .map((file) => ({ ...file, name: fileNameOf(study, file) })),
  );
  const find: FindFile = (reference, from, span, choice) => {
    if (from.name === EXPERIMENT && reference === RULES) return rules;
    const own = from.name === EXPERIMENT ? beside.find((file) => file.name === reference) : undefined;
    return own ? (choice ? asSheet(own, choice) : own) : findFrom(reference, from, span, choice);
  };
  prepareExperiment({ name: EXPERIMENT, text }, find, { set: [] });
  const all = [{ name: EXPERIMENT, text }, rules, ...beside];
  return zipSync(Object.fromEntries(all.map((file) => [file.name, strToU8(file.text)])));
}

export const packLink = ({ files, values, view }: Shared): string =>
  fragmentOf({
    files: alone(baseName(files.main), packRules(files)),
    values: Object.fromEntries(Object.entries(values).filter(([id]) => !isPrivate(id))),
    view,
  });

/** The game's files as they are, mistakes and all. Of a workbook it has only the sheets that the rules are seen to use. */
export function packBackup({ files, values, view }: Shared): string {
  const used = attempt([], () => sourceIn(files).files);
  const documents = files.documents.filter((file) =>
    used ? used.some((each) => each.name === file.name && (!isSheet(file) || each.text === file.text)) : !isSheet(file),
  );
  return `${JSON.stringify({ format: 1, files: { ...files, documents }, values, view })}\n`;
}
