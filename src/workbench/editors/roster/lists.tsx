/** The game's stats and its factions, as the rows of the roster table. */
import type { JSX } from 'preact';
import { listNames, nameKey, namesOf } from '../../../base/names.ts';
import { refuse } from '../../../base/problems.ts';
import type { Ruleset } from '../../../ruleset/model.ts';
import { put, typedValue, valueAt } from '../../edits/data.ts';
import { changed, rulesOf } from '../../edits/game.ts';
import { membersOf } from '../../edits/names/add.ts';
import { mentionsOf, placeOf } from '../../edits/names/mentions.ts';
import { HOMES, type Thing } from '../../edits/names/things.ts';
import { Prose } from '../../views/parts.tsx';
import type { Try } from '../building.tsx';
import { TypedCell } from './cell.tsx';

/** The name of a row, which opens what can be done with it. */
export const NameCell = ({
  title,
  aside,
  onOpen,
}: {
  title: string;
  aside?: string;
  onOpen: () => void;
}): JSX.Element => (
  <th scope="row">
    <button type="button" class="plain" aria-haspopup="dialog" title="Rename, copy, change or remove" onClick={onOpen}>
      {title}
    </button>{' '}
    {aside && <small>{aside}</small>}
  </th>
);

function readersOf(ruleset: Ruleset, { kind, name }: Thing): string {
  const readers = mentionsOf(ruleset).filter(
    ({ sense, key, isKey }) => sense === kind && key === nameKey(name) && !isKey,
  );
  const isWounds = kind === 'stat' && ruleset.wounds?.stat === nameKey(name);
  const places = new Set([...readers.map(({ steps }) => placeOf(steps)), ...(isWounds ? [placeOf(['wounds'])] : [])]);
  return (
    [...places].slice(0, 6).join(', ').replaceAll('the rule ', '') + (places.size > 6 ? '…' : '') ||
    'Nothing yet. Choose it under Mechanics'
  );
}

interface Props {
  ruleset: Ruleset;
  things: Thing[];
  isStats: boolean;
  tryEdit: Try;
  onOpen: (thing: Thing) => void;
}

export function ListRows({ ruleset, things, isStats, tryEdit, onOpen }: Props): JSX.Element {
  const rules = rulesOf(ruleset);
  const defaultCell = ({ kind, name }: Thing): JSX.Element => {
    const steps = [HOMES[kind] as string, name];
    const commit = (text: string): boolean =>
      tryEdit(`the change to the default ${name}`, (game) =>
        changed(game, (data) => put(data, steps, text ? typedValue(text) : refuse('A stat needs a default.'))),
      );
    return (
      <td>
        <TypedCell
          label={`default ${kind === 'stat' ? '' : 'weapon '}${name}`}
          text={String(valueAt(rules, steps))}
          onCommit={commit}
        />
      </td>
    );
  };
  return (
    <>
      <thead>
        <tr>
          <th scope="col">name</th>
          {isStats && <th scope="col">default</th>}
          <th scope="col" class="ed-words">
            {isStats ? 'read by' : 'units and gear'}
          </th>
        </tr>
      </thead>
      <tbody>
        {things.map((thing) => (
          <tr key={`${thing.kind} ${thing.name}`}>
            <NameCell
              title={thing.name}
              aside={thing.kind === 'weapon stat' ? 'of weapons' : undefined}
              onOpen={() => onOpen(thing)}
            />
            {isStats && defaultCell(thing)}
            <td class="ed-words">
              <Prose text={isStats ? readersOf(ruleset, thing) : listNames(namesOf(membersOf(ruleset, thing.name)))} />
            </td>
          </tr>
        ))}
      </tbody>
    </>
  );
}
