/** Asks what a dropped spreadsheet holds. */

import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Document } from '../../base/problems.ts';
import { counted } from '../../report/text/numbers.ts';
import type { Section } from '../../ruleset/sheets/headings.ts';
import type { Sheet } from '../../ruleset/sheets/sheet.ts';
import { withBundled, withoutBundled } from '../bundled.ts';
import type { Replacement } from '../dropped.ts';
import { rowChanges, warningsOf, withSheet } from '../edits/add-sheet.ts';
import { aboutRows } from '../remarks.ts';
import { EncodingChoice } from './encoding-choice.tsx';
import { trying } from './notice.tsx';
import { useOpenGame } from './page.ts';
import { Dialog, Prose } from './parts.tsx';

const SHOWN = { rows: 6, columns: 12 };

export interface Dropped {
  picked: File[];
  sheets: Document[];
  /** The encoding that they were read in, if any is not Unicode. */
  codePage?: string;
  /** They have the names of files that the game already uses. */
  replacement?: Replacement;
}

interface Props {
  dropped: Dropped;
  onRecode: (codePage: string) => void;
  onReplace: (replacement: Replacement) => void;
  onClose: () => void;
}

export function SheetDialog({ dropped, onRecode, onReplace, onClose }: Props): JSX.Element {
  const { work, store, notify } = useOpenGame();
  const { sheets, codePage, replacement } = dropped;
  const [chosen, choose] = useState(0);
  const tables = useMemo((): Sheet[] => sheets.map(({ text }) => JSON.parse(text)), [sheets]);
  const titleOf = ({ file, tab }: Sheet): string => (tab === undefined ? file : `${file}, sheet ${tab}`);
  const { rows, file } = tables[chosen];
  const add = (section: Section): Promise<void> =>
    trying(notify, () => {
      onClose();
      const [before, title] = [withBundled(work.files), titleOf(tables[chosen])];
      const after = withSheet(before, section, sheets[chosen]);
      const changes = rowChanges(before, after);
      const undo = store.revise(withoutBundled(after), `the ${section} of ${title}`);
      const detail = changes ? `: ${aboutRows(changes)}` : '';
      const warnings = warningsOf(before, section, sheets[chosen]);
      notify({ text: `The ${section} of ${title} are now in the rules${detail}.`, warnings, undo });
    });
  return (
    <Dialog title={replacement ? `The game has another ${file}` : 'What does this sheet list?'} onClose={onClose}>
      {sheets.length > 1 && (
        <select aria-label="Sheet" value={chosen} onChange={({ currentTarget }) => choose(currentTarget.selectedIndex)}>
          {tables.map((table, index) => (
            <option key={index} value={index}>
              {titleOf(table)}
            </option>
          ))}
        </select>
      )}
      <div class="preview">
        <table>
          <tbody>
            {rows.slice(0, SHOWN.rows).map(({ number, cells }) => (
              <tr key={number}>
                {cells.slice(0, SHOWN.columns).map(({ text }, column) => (
                  <td key={column}>{text}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="quiet">
        {titleOf(tables[chosen])} has {counted(rows.length, 'row')}, counting its headings.
      </p>
      {codePage && <EncodingChoice value={codePage} onChoose={onRecode} />}
      {replacement && <p>To keep all that the game has, add these rows to its:</p>}
      <div class="buttons">
        <button type="button" class="primary" onClick={() => add('units')}>
          Units
        </button>
        <button type="button" class="primary" onClick={() => add('gear')}>
          Gear
        </button>
      </div>
      {replacement && (
        <div class="choices">
          <button type="button" class="card danger" onClick={() => onReplace(replacement)}>
            <b>Replace the old one instead</b>
            <span>
              <Prose text={replacement.loss ?? ''} />
            </span>
          </button>
        </div>
      )}
    </Dialog>
  );
}
