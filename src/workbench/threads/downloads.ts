/** The work in hand, as files for the command line. */
import { strToU8, zipSync } from 'fflate';
import { attempt, type Problem, refuse } from '../../base/problems.ts';
import { prepareRequest } from '../../library/request.ts';
import { loadRuleset } from '../../ruleset/load.ts';
import type { FindFile } from '../../ruleset/read/source.ts';
import { writeYaml } from '../../ruleset/read/write-yaml.ts';
import { prepareExperiment } from '../../studies/experiment/file.ts';
import { libraryFilesOf, sourceIn } from '../bundled.ts';
import type { Files } from '../files.ts';
import { type Question, requestOf } from '../questions.ts';
import { packRules } from './one-file.ts';

const [EXPERIMENT, RULES] = ['experiment.yaml', 'rules.yaml'];

/** A form holds text, which a file would show in quotes. */
const asWritten = (value: unknown): unknown =>
  typeof value === 'string' && value === String(Number(value)) && Number.isFinite(Number(value))
    ? Number(value)
    : value;

function entryOf({ study, options }: Question): Record<string, unknown> {
  const { variant, ...others } = options;
  const written = Object.entries(others).map(([key, value]) => [key, asWritten(value)]);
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
  const packed = { main: RULES, documents: [rules] };
  const { name } = loadRuleset(sourceIn(packed));
  const text = `# steelyard run ${EXPERIMENT}\n${writeYaml({ format: 1, name, rules: RULES, studies: questions.map(entryOf) })}`;
  const { findFrom } = libraryFilesOf(packed);
  const find: FindFile = (reference, from, ...more) =>
    from.name === EXPERIMENT ? rules : findFrom(reference, from, ...more);
  prepareExperiment({ name: EXPERIMENT, text }, find, { set: [] });
  return zipSync({ [EXPERIMENT]: strToU8(text), [RULES]: strToU8(rules.text) });
}
