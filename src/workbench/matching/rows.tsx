/** What there is to say about a sheet's rows: those that are left out, the rules of its weapons, and its faults. */
import type { JSX } from 'preact';
import type { Sheet } from '../../ruleset/sheets/sheet.ts';
import { Problems, Prose } from '../views/parts.tsx';
import type { Asked, Plan } from './plan.ts';

const SHOWN = { rows: 6, columns: 12, faults: 8 };
const KINDS = [
  ['ranged', 'A weapon with a range attacks by the rule'],
  ['melee', 'One with no range attacks by the rule'],
] as const;

export const Preview = ({ sheet }: { sheet: Sheet }): JSX.Element => (
  <div class="preview">
    <table>
      <tbody>
        {sheet.rows.slice(0, SHOWN.rows).map(({ number, cells }) => (
          <tr key={number}>
            {cells.slice(0, SHOWN.columns).map(({ text }, column) => (
              <td key={column}>{text}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  </div>
);

interface Props {
  plan: Plan;
  onLeaveOut: (row: string, isLeft: boolean) => void;
  onRules: (rules: Asked['rules']) => void;
}

export function Rows({ plan: { leftOut, weapons, notes, faults }, onLeaveOut, onRules }: Props): JSX.Element {
  return (
    <>
      {weapons &&
        KINDS.map(([kind, words]) => (
          <label key={kind} class="line">
            {words}
            <select
              value={weapons.rules[kind]}
              onChange={({ currentTarget }) => onRules({ [kind]: currentTarget.value })}
            >
              {weapons.known.map((rule) => (
                <option key={rule}>{rule}</option>
              ))}
            </select>
          </label>
        ))}
      {leftOut.length > 0 && (
        <p class="line">
          These rows are left out. Press one to bring it in:
          {leftOut.map((row) => (
            <button key={row} type="button" onClick={() => onLeaveOut(row, false)}>
              {row}
            </button>
          ))}
        </p>
      )}
      {notes.map((note) => (
        <p key={note} class="note">
          <Prose text={note} />
        </p>
      ))}
      {faults.length > 0 && (
        <div class="failure" role="alert">
          {faults.slice(0, SHOWN.faults).map(({ problem, row }, index) => (
            // A button that is about to be pressed must not become that of another row.
            <div key={`${index} ${row}`} class="fault">
              <Problems problems={[problem]} />
              {row !== undefined && (
                <button type="button" onClick={() => onLeaveOut(row, true)}>
                  Leave out {row}
                </button>
              )}
            </div>
          ))}
          {faults.length > SHOWN.faults && <p>…and {faults.length - SHOWN.faults} more.</p>}
        </div>
      )}
    </>
  );
}
