/** The costs and stats of units, gear and weapons, as a table that edits the game's own text. */

import type { JSX } from 'preact';
import { useId, useMemo, useState } from 'preact/hooks';
import { withCommas } from '../../../base/limits.ts';
import { listNames, nameKey } from '../../../base/names.ts';
import { attempt, InputError, quote } from '../../../base/problems.ts';
import type { Ruleset } from '../../../ruleset/model.ts';
import { mergedTree } from '../../../ruleset/read/source.ts';
import { type Edited, Shared, weaponLock, withChanges } from '../../edits/edits.ts';
import { type Field, idOf, likeOf, statOf, textAt, writtenAt } from '../../edits/fields.ts';
import { type Change, homesIn, inWorkbook } from '../../edits/write.ts';
import type { Files } from '../../files.ts';
import { Prose, Suggestions } from '../../views/parts.tsx';
import { RosterCell } from './cell.tsx';
import { pointsOf } from './points.ts';
import { type Column, columnsOf, fieldAt, matches, type Row, rowsOf, type View } from './rows.ts';

interface Props {
  files: Files;
  ruleset: Ruleset;
  /** `what` names the value that has changed. */
  onChange: (files: Files, what: string) => void;
}

/** What came of the last edit. It stands for as long as the text does. */
interface Outcome {
  text: string;
  refused?: boolean;
  files: Files;
  follow?: () => void;
}

const VIEWS: [View, string][] = [
  ['units', 'Units'],
  ['gear', 'Gear'],
  ['weapons', 'Weapons'],
];
const PAGE = 50;
const MOST_PREVIEWED = 200;
const HINT = 'Type over a value and press Enter. Grey values are inherited, or the default.';

const sameTexts = (a: Files, b: Files): boolean => a.documents.every(({ text }, at) => text === b.documents[at]?.text);

export function RosterTable({ files, ruleset: given, onChange }: Props): JSX.Element {
  const id = useId();
  const [chosen, setView] = useState<View>('units');
  const [search, setSearch] = useState('');
  const [wide, setWide] = useState(false);
  const [wantedPage, setPage] = useState(0);
  const [focused, setFocused] = useState<Field>();
  const [last, setOutcome] = useState<Outcome>();
  // An edit is shown at once, though the page takes a moment to read the new text.
  const [made, setMade] = useState<Edited>();
  const ruleset = made && sameTexts(made.files, files) ? made.ruleset : given;
  const [typing, setTyping] = useState<Change>();
  // What the formula would make of a value that is still being typed. A large game takes too long to load at each key.
  const previewed = useMemo(
    () =>
      (typing?.text &&
        ruleset.units.size + ruleset.gear.size <= MOST_PREVIEWED &&
        attempt([], () => withChanges(files, ruleset, [typing]).ruleset)) ||
      ruleset,
    [typing, ruleset],
  );

  const views = useMemo(() => new Map(VIEWS.map(([view]) => [view, rowsOf(ruleset, view)])), [ruleset]);
  const view = views.get(chosen)?.length ? chosen : 'units';
  const all = views.get(view) as Row[];
  const possible = useMemo(() => columnsOf(ruleset, view, all), [ruleset, view, all]);
  const columns = possible.filter(({ used }) => used || wide);
  const found = useMemo(() => all.filter(({ part, title }) => matches(part, search, title)), [all, search]);
  const page = Math.max(0, Math.min(wantedPage, Math.ceil(found.length / PAGE) - 1));
  const merged = useMemo(() => mergedTree(ruleset.source, []), [ruleset]);
  // The text may be newer than the ruleset, and faulty. An edit checks again.
  const homeOf = useMemo(() => homesIn(files, ruleset.source), [ruleset]);
  const outcome = last && sameTexts(last.files, files) ? last : undefined;

  function lockOn(field: Field): string | undefined {
    const [home, value] = [attempt([], () => homeOf(field)), writtenAt(merged, field)];
    if (home && !home.document) return inWorkbook(field.name, home);
    const long = value?.kind === 'scalar' && value.source.text.trim().includes('\n');
    return long ? 'This takes several lines. Change it in the rule file.' : weaponLock(ruleset, field);
  }

  function about(field: Field): string {
    const [lock, like] = [lockOn(field), likeOf(merged, field)];
    const { fault } = pointsOf(previewed, nameKey(field.name));
    if (lock ?? fault) return (lock ?? fault) as string;
    if (field.path[0] === 'add') return 'What this gear adds to its bearer. Leave it empty for nothing.';
    if (field.path[0] === 'set')
      return 'What this gear makes the stat, whatever its bearer had. Leave it empty for no change.';
    if (field.path[2] === 'range') return 'A range such as `18`, or bands such as `6/12/18`.';
    if (!writtenAt(merged, field) && like.length > 0 && field.path.length === 1)
      return `${quote(field.name)} is like ${listNames(like)}. A value typed here is its own.`;
    if (field.path[0] === 'group_cost') return 'Points paid once by each group that has it.';
    return field.path[0] === 'cost'
      ? 'Points for each figure: a number, an expression over the bearer, or `formula`.'
      : HINT;
  }

  function commit(change: Change, label: string, follow = false): boolean {
    const again = (): void => void commit(change, label, true);
    try {
      const result = withChanges(files, ruleset, [change], follow);
      const { files: edited, heirs } = result;
      const names = listNames([...new Set(heirs.map(({ name }) => name))]);
      if (sameTexts(edited, files)) {
        setOutcome(
          change.text === ''
            ? { files, text: `${quote(change.name)} has no value of its own here to clear.` }
            : undefined,
        );
        return true;
      }
      const text = follow
        ? `${names} changed too.`
        : `${names} shared this value, so the old one has been written in for ${heirs.length > 1 ? 'them' : 'it'}.`;
      setOutcome(heirs.length > 0 ? { files: edited, text, follow: follow ? undefined : again } : undefined);
      setMade(result);
      onChange(edited, label.replace(/^The/, 'the'));
      return true;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const text = `${label} is unchanged. ${error.problems[0].message}`;
      setOutcome({ files, text, refused: true, follow: error instanceof Shared ? again : undefined });
      return false;
    }
  }

  function cell(row: Row, column: Column): JSX.Element {
    const field = fieldAt(row, column);
    const label = `${[column.way, column.title].join(' ').trim()} of ${row.owner ? `${row.owner}'s ` : ''}${row.title}`;
    const type = statOf(ruleset, field.path)?.type ?? 'number';
    return (
      <td key={column.path.join()}>
        <RosterCell
          label={label}
          text={textAt(ruleset, row.part, field.path).replace(/\s+/g, ' ')}
          inherited={!writtenAt(merged, field)}
          choices={type === 'number' ? undefined : `${id}-${type}`}
          locked={lockOn(field) !== undefined}
          note={focused && idOf(focused) === idOf(field) ? `${id}-note` : undefined}
          onCommit={(text) => commit({ ...field, text }, `The ${label}`)}
          onFocus={() => setFocused(field)}
          onDraft={(text) => setTyping(text !== undefined && ruleset.costs ? { ...field, text } : undefined)}
        />
      </td>
    );
  }

  function pointsCell({ part }: Row): JSX.Element {
    const { text, fault } = pointsOf(previewed, part.key);
    return (
      <td class="ed-points" title={fault}>
        <output aria-label={`Points of ${part.name}`} aria-live="off">
          {text}
        </output>
      </td>
    );
  }

  const show = (next: View): void => {
    setView(next);
    setPage(0);
    setFocused(undefined);
    setOutcome(undefined);
  };
  const lock = focused && lockOn(focused);
  const end = Math.min(found.length, (page + 1) * PAGE);
  return (
    <div class="ed-roster">
      <div class="ed-bar">
        <fieldset class="ed-views" aria-label="What the table shows">
          {VIEWS.filter(([each]) => views.get(each)?.length).map(([each, title]) => (
            <button key={each} type="button" aria-pressed={each === view} onClick={() => show(each)}>
              {title} <small>{withCommas(views.get(each)?.length ?? 0)}</small>
            </button>
          ))}
        </fieldset>
        <input
          type="search"
          placeholder="Name or tag"
          aria-label="Find a name or tag"
          value={search}
          onInput={({ currentTarget }) => {
            setSearch(currentTarget.value);
            setPage(0);
          }}
        />
        {possible.some(({ used }) => !used) && (
          <label class="ed-check">
            <input type="checkbox" checked={wide} onChange={() => setWide(!wide)} /> Empty columns
          </label>
        )}
      </div>
      <div class="ed-scroll" key={`${view} ${page}`}>
        <table aria-label={`The ${view} of ${ruleset.name}`}>
          <thead>
            <tr>
              <th scope="col">name</th>
              {ruleset.costs && <th scope="col">points</th>}
              {columns.map(({ title, way, path }) => (
                <th key={path.join()} scope="col">
                  {way && <small>{way} </small>}
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {found.slice(page * PAGE, end).map((row) => (
              <tr key={row.id}>
                <th scope="row">
                  {row.title} {row.owner && <small>{row.owner}</small>}
                </th>
                {ruleset.costs && pointsCell(row)}
                {columns.map((column) => cell(row, column))}
              </tr>
            ))}
          </tbody>
        </table>
        {found.length === 0 && <p class="empty">Nothing here has “{search}” in its name or tags.</p>}
      </div>
      {found.length > PAGE && (
        <nav class="ed-pages" aria-label="Pages of the table">
          <button type="button" class="ed-button" disabled={page === 0} onClick={() => setPage(page - 1)}>
            Previous
          </button>
          {withCommas(page * PAGE + 1)}–{withCommas(end)} of {withCommas(found.length)}
          <button type="button" class="ed-button" disabled={end === found.length} onClick={() => setPage(page + 1)}>
            Next
          </button>
        </nav>
      )}
      <p id={`${id}-note`} class={`ed-note${outcome?.refused && !lock ? ' refused' : ''}`} role="status">
        <Prose text={lock ?? outcome?.text ?? (focused ? about(focused) : HINT)} />{' '}
        {!lock && outcome?.follow && (
          <button type="button" class="plain" onClick={outcome.follow}>
            Change them all
          </button>
        )}
      </p>
      <Suggestions id={`${id}-word`} values={[...ruleset.rulebook.vocabulary.words.keys()].slice(0, 200)} />
      <Suggestions id={`${id}-truth`} values={['true', 'false']} />
    </div>
  );
}
