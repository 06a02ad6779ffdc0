/** `compare` as the fronts offer it: any study, with a few more options. */

import { type Document, sourceOf } from '../../base/problems.ts';
import { gatherSource } from '../../ruleset/read/source.ts';
import type { AnyStudy } from '../../studies/catalogue.ts';
import { Comparison } from '../../studies/compare/comparison.ts';
import { compareShape, planComparison } from '../../studies/compare/plan.ts';
import type { CompareResult } from '../../studies/compare/result.ts';
import { readVariant } from '../../studies/compare/variants.ts';
import { bareRoll } from '../../studies/odds/bare-roll.ts';
import { listOption, sourcesOf } from '../../studies/options.ts';
import { Preparer } from '../../studies/setup.ts';
import { openerOf, withFiles } from '../files.ts';
import type { Inputs, Operation, Work } from '../prepare.ts';
import { rollShape } from './roll.ts';
import { changesShape } from './study.ts';

export const variantShape = {
  variant: listOption(
    'what to compare it with: PATH=VALUE, an option such as tactics=rush, or a rule file; several with ; between, and "NAME: " before; repeat it for more',
    'CHANGES',
  ),
  ...compareShape,
};

/** `bareRoll` is compared in this. */
const NO_GAME: Document = { name: 'dice', text: 'format: 1\nname: Dice alone\nunits: { none: {} }' };

const namesOf = (sheets: Document[]): string =>
  [...new Set(sheets.map(({ name }) => name.replace(/.*[\\/]/, '')))].join('; ');

function prepareComparison(study: AnyStudy, inputs: Inputs): Work<CompareResult> {
  const { find, findFrom } = inputs.files;
  const [options, locate] = inputs.read({ ...variantShape, ...changesShape });
  const [own, locateOwn] = withFiles(inputs.read(study.schema.shape), inputs.files);
  const [rules, reference] = study === bareRoll ? [NO_GAME, NO_GAME.name] : inputs.open('rulesets');
  const [sheets, set] = [inputs.sheets(), sourcesOf({ options, locate }, 'set')];
  // With nothing else to compare, the `set` changes are the variant; or, if there are none, the sheets are.
  const alone = options.variant === undefined && options.sweep === undefined;
  const [ofSet, ofSheets] = [alone && set.length > 0, alone && set.length === 0 && sheets.length > 0];
  const variants = ofSet
    ? [{ name: set.map(({ text }) => text).join('; '), changes: set }]
    : ofSheets
      ? [{ name: namesOf(sheets), changes: [sourceOf('RULES', `rules=${reference}`)] }]
      : sourcesOf({ options, locate }, 'variant').map(readVariant);
  const gather = (first: Document, added: Document[]): Document[] => gatherSource(first, findFrom, [], added).files;
  const preparer = new Preparer(
    (source) => gather(ofSheets ? rules : find('rulesets', source), sheets),
    openerOf(inputs.files),
  );
  const files = gather(rules, ofSheets ? [] : sheets);
  const base = { study, files, set: ofSet ? [] : set, options: own, locate: locateOwn };
  const comparison = new Comparison(planComparison(base, variants, options, locate, preparer), preparer);
  return { run: (engine) => comparison.run(engine) };
}

export const comparisonOperation = (study: AnyStudy): Operation<CompareResult> => ({
  shape:
    study === bareRoll
      ? { ...rollShape, ...variantShape }
      : { ...study.schema.shape, ...variantShape, ...changesShape },
  prepare: (inputs) => prepareComparison(study, inputs),
});
