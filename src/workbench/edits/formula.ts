/** Writes a points formula into a game's own files. */
import { loadRuleset } from '../../ruleset/load.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { numeralOf } from '../../ruleset/read/numerals.ts';
import { type Costing, tablesOfCosts, withCosting } from '../../studies/formula/rules-text.ts';
import { type Files, sourceOfFiles } from '../files.ts';
import { type Change, written } from './write.ts';
import type { Branch } from './yaml-patch.ts';

/** The tables of any earlier formula go first, or their rows would be merged with the new ones. */
export function withFormula(files: Files, ruleset: Ruleset, costing: Costing): Files {
  const patch = withCosting(new Map(), ruleset, costing) as Branch;
  // A unit may be a row of a sheet, so its cost is not simply a part of the patch.
  const changes = (['units', 'gear'] as const).flatMap((section) =>
    [...((patch.get(section) ?? []) as Map<string, Map<string, string | number>>)].flatMap(([name, entry]) =>
      [...entry].map(
        ([key, value]): Change => ({
          section,
          name,
          path: [key],
          text: typeof value === 'number' ? numeralOf(value) : value,
        }),
      ),
    ),
  );
  for (const section of ['units', 'gear']) patch.delete(section);
  const old: Branch = new Map(tablesOfCosts(ruleset).map((name) => [name, null]));
  const patched = (before: Files, more: Branch, typed: Change[] = []): Files =>
    written(before, sourceOfFiles(before), typed, more);
  let edited = patched(old.size > 0 ? patched(files, new Map([['tables', old]])) : files, patch, changes);
  // The first removal may uncover the number in a file that this extends.
  if (!ruleset.priced) edited = patched(edited, new Map([['lists', new Map([['figures', null]])]]));
  loadRuleset(sourceOfFiles(edited));
  return edited;
}
