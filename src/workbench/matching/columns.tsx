/** A line for each column of a sheet: its first cells, what it is read as, and any doubt about that. */

import { Fragment, type JSX } from 'preact';
import { newIn, newTarget } from '../../ruleset/sheets/guess/targets.ts';
import { SKIP } from '../../ruleset/sheets/headings.ts';
import { WHOLE_COST } from '../../ruleset/sheets/whole-cost.ts';
import { Prose } from '../views/parts.tsx';
import type { Match, Plan } from './plan.ts';

interface Props {
  plan: Plan;
  isOpen: (match: Match) => boolean;
  onChoose: (match: Match, target: string) => void;
  onConfirm: (match: Match) => void;
}

function Doubt({ plan, match, onChoose, onConfirm }: Omit<Props, 'isOpen'> & { match: Match }): JSX.Element {
  const { key, target, doubt = '' } = match;
  const own = newTarget(/weapon /.test(target));
  const isSized = plan.columns?.some((each) => each.target === 'group size');
  const otherCost = target === WHOLE_COST ? 'cost' : target === 'cost' && isSized && WHOLE_COST;
  return (
    <fieldset aria-label={`Doubt about ${key}`}>
      <p>
        <b>Not sure.</b> <Prose text={doubt} />
      </p>
      <button type="button" onClick={() => onConfirm(match)}>
        It is right
      </button>
      {otherCost && (
        <button type="button" onClick={() => onChoose(match, otherCost)}>
          {otherCost === WHOLE_COST ? 'It is for all' : 'It is for one'}
        </button>
      )}
      {target !== own && target !== SKIP && !otherCost && (
        <button type="button" onClick={() => onChoose(match, own)}>
          {newIn(target) ? 'Keep its own name' : 'Make it a new stat'}
        </button>
      )}
    </fieldset>
  );
}

export function Columns({ plan, isOpen, ...answers }: Props): JSX.Element {
  const { columns = [], choices, rows } = plan;
  return (
    <table class="matches">
      <thead>
        <tr>
          <th>Column</th>
          {rows.shown.map((number) => (
            <th key={number} class="cell">
              Row {number}
            </th>
          ))}
          <th>Is read as</th>
        </tr>
      </thead>
      <tbody>
        {columns.map((match) => (
          <Fragment key={match.key}>
            <tr class={isOpen(match) ? 'doubtful' : match.target === SKIP ? 'skipped' : undefined}>
              <th scope="row">{match.key}</th>
              {match.cells.map((text, at) => (
                <td key={at} class="cell" title={text}>
                  {text}
                </td>
              ))}
              <td>
                <select
                  aria-label={`${match.key} is read as`}
                  value={match.target}
                  onChange={({ currentTarget }) => answers.onChoose(match, currentTarget.value)}
                >
                  {choices.map(([group, options]) => (
                    <optgroup key={group} label={group}>
                      {options.map(([target, words]) => (
                        <option key={target} value={target}>
                          {words}
                        </option>
                      ))}
                    </optgroup>
                  ))}
                </select>
              </td>
            </tr>
            {isOpen(match) && (
              <tr class="doubtful why">
                <td colSpan={match.cells.length + 2}>
                  <Doubt plan={plan} match={match} {...answers} />
                </td>
              </tr>
            )}
          </Fragment>
        ))}
      </tbody>
    </table>
  );
}
