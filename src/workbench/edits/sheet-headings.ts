/** A stat that heads a column takes its heading along when it is renamed, and leaves it as notes when it is removed. */
import { nameKey } from '../../base/names.ts';
import { attempt, type Document } from '../../base/problems.ts';
import type { RulesetSource } from '../../ruleset/model.ts';
import { mergedTree } from '../../ruleset/read/source.ts';
import { childOf, itemsOf, ROSTERS } from '../../ruleset/read/tree.ts';
import { readTree } from '../../ruleset/read/yaml-tree.ts';
import { gameOf } from '../../ruleset/sheets/columns.ts';
import { SKIP } from '../../ruleset/sheets/headings.ts';
import { isSheet } from '../../ruleset/sheets/lower.ts';
import { matchingAfter } from '../../ruleset/sheets/matching.ts';
import { openPasted } from '../../ruleset/sheets/open.ts';
import type { Sheet } from '../../ruleset/sheets/sheet.ts';
import { changedStat } from '../../ruleset/stat-names.ts';
import type { Files } from '../files.ts';
import { type Data, keysOf, put, valueAt } from './data.ts';
import type { Game } from './game.ts';
import { SheetPatcher } from './sheet-patch.ts';
import { withSplices } from './write.ts';

interface Roster {
  sheet: Sheet;
  section: string;
  /** The rule file that names it, or has it pasted in. */
  namedBy: string;
}

function rostersOf({ files }: RulesetSource): Roster[] {
  return files.flatMap((file): Roster[] => {
    if (isSheet(file)) {
      const [namedBy, , section] = JSON.parse(file.sheet.use ?? '[]');
      return ROSTERS.includes(section) ? [{ sheet: JSON.parse(file.text), section, namedBy }] : [];
    }
    const root = readTree(file);
    return ROSTERS.flatMap((section) =>
      itemsOf(childOf(root, section)).flatMap((item) =>
        item.kind === 'scalar' && item.source.text.trim().includes('\n')
          ? { sheet: openPasted(item.source), section, namedBy: file.name }
          : [],
      ),
    );
  });
}

/** A heading that can't be changed where it is gets an entry under `matching`, in the `rules` that are wanted. */
export function withHeadings(
  { ruleset }: Game,
  start: Files,
  rules: Data,
  stat: { from: string; to?: string; ofWeapon: boolean },
): Files {
  const root = mergedTree(ruleset.source, []);
  const following = matchingAfter(root, stat) as Data;
  for (const section of keysOf(following))
    for (const key of keysOf(valueAt(following, [section, 'columns'])))
      put(rules, ['matching', section, 'columns', key], valueAt(following, [section, 'columns', key]));

  /** The heading that means the stat by its new name, if this column is the stat's. */
  function headingFor([first, second, third]: string[]): string | undefined {
    const changed = second !== undefined && third === undefined ? changedStat(second, ruleset, false) : undefined;
    const [name, ofWeapon] = [changed?.stat.name ?? third ?? first, changed?.ofWeapon ?? third !== undefined];
    if (nameKey(name) !== nameKey(stat.from) || ofWeapon !== stat.ofWeapon) return undefined;
    const whose = ofWeapon && (changed || second === '1' ? 'weapon' : `weapon ${second}`);
    return [changed && first, whose, stat.to ?? ''].filter(Boolean).join(' ');
  }

  return rostersOf(ruleset.source).reduce((files, { sheet, section: roster, namedBy }) => {
    const section = roster === 'gear' ? roster : 'units';
    const own =
      namedBy === files.main ? files.documents.find((each) => each.name === sheet.file && !isSheet(each)) : undefined;
    const patcher = new SheetPatcher(own ?? ({ name: sheet.file, text: '' } as Document), sheet, section, gameOf(root));
    const { header, headings } = patcher.listing;
    const columns = [...patcher.columns.values()].flatMap(({ path, column }) => {
      const heading = headingFor(path);
      const typed = headings.find((each) => each.column === column)?.typed ?? '';
      return heading === undefined || header.cells[column].means ? [] : { column, heading, typed };
    });
    for (const { column, heading, typed } of columns) patcher.write(header, column, stat.to ? heading : `# ${typed}`);
    const splices = own && attempt([], () => patcher.splices());
    if (splices) return withSplices(files, new Map([[own, splices]]));
    for (const { heading, typed } of columns)
      put(rules, ['matching', section, 'columns', typed], stat.to ? heading : SKIP);
    return files;
  }, start);
}
