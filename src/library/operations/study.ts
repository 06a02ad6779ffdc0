/** One study of a game, prepared just as an entry of an experiment or a version in a comparison is. */
import { sourceOf } from '../../base/problems.ts';
import { gatherSource } from '../../ruleset/read/source.ts';
import type { AnyStudy, StudyResult } from '../../studies/catalogue.ts';
import { texts } from '../../studies/options.ts';
import { Preparer, type Setup } from '../../studies/setup.ts';
import { openerOf, withFiles } from '../files.ts';
import type { Inputs, Operation } from '../prepare.ts';

export const changesShape = { set: texts().optional() };

/** The game that is asked about, with the changes that the options make to it. */
export function gatherRules(inputs: Inputs): Pick<Setup, 'files' | 'set'> {
  const [{ set = [] }] = inputs.read(changesShape);
  const { files } = gatherSource(inputs.open('rulesets')[0], inputs.files.findFrom, [], inputs.sheets());
  return { files, set: set.map((text) => sourceOf('--set', text)) };
}

export const studyOperation = (study: AnyStudy): Operation<StudyResult> => ({
  shape: { ...study.schema.shape, ...changesShape },
  prepare(inputs) {
    const [preparer, rules] = [new Preparer(undefined, openerOf(inputs.files)), gatherRules(inputs)];
    const ruleset = preparer.load(rules);
    const [options, locate] = withFiles(inputs.read(study.schema.shape), inputs.files);
    const { run } = preparer.prepare({ study, ...rules, options, locate });
    return { run, priced: study.name === 'price' ? ruleset : undefined };
  },
});
