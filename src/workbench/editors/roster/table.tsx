/** The costs and stats of units, gear and weapons, as a table that edits the game's own text. */

import type { JSX } from 'preact';
import { useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { withCommas } from '../../../base/limits.ts';
import { listNames, nameKey } from '../../../base/names.ts';
import { attempt, InputError, quote, refuse } from '../../../base/problems.ts';
import { mergedTree } from '../../../ruleset/read/source.ts';
import { Shared, weaponLock, withChanges } from '../../edits/edits.ts';
import { type Field, idOf, likeOf, sharedCostAt, statOf, textAt, writtenAt } from '../../edits/fields.ts';
import type { Kind, Thing } from '../../edits/names/things.ts';
import { type Change, homesIn, inWorkbook } from '../../edits/write.ts';
import type { Files } from '../../files.ts';
import { Prose, Suggestions } from '../../views/parts.tsx';
import { type Building, useTrying } from '../building.tsx';
import { TypedCell } from './cell.tsx';
import { ListRows, NameCell } from './lists.tsx';
import { MoreColumns } from './more-columns.tsx';
import { pointsOf } from './points.ts';
import {
  type Column,
  columnsOf,
  factionThings,
  fieldAt,
  matches,
  type Row,
  rowsOf,
  statsOf,
  thingOf,
  type View,
} from './rows.ts';
import { addingWords, ThingDialog } from './thing-dialog.tsx';

/** What came of the last edit. It stands for as long as the text does. */
interface Outcome {
  text: string;
  refused?: boolean;
  files: Files;
  follow?: () => void;
}

type Listing = View | 'stats' | 'factions';

const LISTINGS: Record<Listing, [title: string, kind: Kind]> = {
  units: ['Units', 'unit'],
  gear: ['Gear', 'gear'],
  weapons: ['Weapons', 'weapon'],
  stats: ['Stats', 'stat'],
  factions: ['Factions', 'faction'],
};
const PAGE = 50;
const MOST_PREVIEWED = 200;
const HINT =
  'Type over a value and press Enter. Grey values are inherited, or the default. Press a name to rename, copy or remove it.';

const sameTexts = (a: Files, b: Files): boolean => a.documents.every(({ text }, at) => text === b.documents[at]?.text);

export function RosterTable({ building }: { building: Building }): JSX.Element {
  const { files, ruleset } = building.game;
  const [id, scroller] = [useId(), useRef<HTMLDivElement>(null)];
  const [chosen, setView] = useState<Listing>('units');
  const [search, setSearch] = useState('');
  const [wide, setWide] = useState(false);
  const [wantedPage, setPage] = useState(0);
  const [focused, setFocused] = useState<Field>();
  const [last, setOutcome] = useState<Outcome>();
  const [opened, open] = useState<Thing>();
  const [tryEdit, refusal, clearRefusal] = useTrying(building);
  /** The name of a row that is new, and is to be brought into view. */
  const [sought, seek] = useState<string>();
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

  const listed = useMemo(
    () => ({
      units: rowsOf(ruleset, 'units'),
      gear: rowsOf(ruleset, 'gear'),
      weapons: rowsOf(ruleset, 'weapons'),
      stats: statsOf(ruleset),
      factions: factionThings(ruleset),
    }),
    [ruleset],
  );
  const isList = chosen === 'stats' || chosen === 'factions';
  const view = isList ? 'units' : chosen;
  const all = listed[view];
  const things = isList ? listed[chosen].filter(({ name }) => nameKey(name).includes(nameKey(search))) : [];
  const possible = useMemo(() => columnsOf(ruleset, view, all), [ruleset, view, all]);
  const columns = possible.filter(({ used }) => used || wide);
  const found = useMemo(() => all.filter(({ part, title }) => matches(part, search, title)), [all, search]);
  const page = Math.max(0, Math.min(wantedPage, Math.ceil(found.length / PAGE) - 1));
  const merged = useMemo(() => mergedTree(ruleset.source, []), [ruleset]);
  // The text may be newer than the ruleset, and faulty. An edit checks again.
  const homeOf = useMemo(() => homesIn(files, ruleset.source), [ruleset]);
  useLayoutEffect(() => {
    if (sought === undefined) return;
    const place = found.findIndex(({ title }) => nameKey(title) === nameKey(sought));
    if (!isList && place >= 0 && Math.floor(place / PAGE) !== page) return setPage(Math.floor(place / PAGE));
    const names = [...(scroller.current?.querySelectorAll<HTMLElement>('th button') ?? [])];
    names.findLast(({ textContent }) => nameKey(textContent) === nameKey(sought))?.focus();
    seek(undefined);
  }, [sought, page]);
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
      ? 'Points for each figure: a number, a share such as `100 for 3`, an expression over the bearer, or `formula`.'
      : HINT;
  }

  /** `over` has the texts that it replaces. To follow, the change is made afresh in place of the one that didn't. */
  function commit(change: Change, label: string, follow = false, over = files): boolean {
    const again = (now: Files) => (): void => void commit(change, label, true, now);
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
      setOutcome(heirs.length > 0 ? { files: edited, text, follow: follow ? undefined : again(edited) } : undefined);
      building.apply(`the change to ${label.replace(/^The/, 'the')}`, (game) =>
        sameTexts(over, game.files) ? { ...game, ...result } : refuse('The rules have just changed. Type it again.'),
      );
      return true;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const text = `${label} is unchanged. ${error.problems[0].message}`;
      setOutcome({ files, text, refused: true, follow: error instanceof Shared ? again(files) : undefined });
      return false;
    }
  }

  function cell(row: Row, column: Column): JSX.Element {
    const field = fieldAt(row, column);
    const label = `${[column.way, column.title].join(' ').trim()} of ${row.owner ? `${row.owner}'s ` : ''}${row.title}`;
    const type = statOf(ruleset, field.path)?.type ?? 'number';
    return (
      <td key={column.path.join()}>
        <TypedCell
          label={label}
          text={sharedCostAt(merged, field) ?? textAt(ruleset, row.part, field.path).replace(/\s+/g, ' ')}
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

  const show = (next: Listing): void => {
    clearRefusal();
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
          {(Object.keys(LISTINGS) as Listing[]).map((each) => (
            <button key={each} type="button" aria-pressed={each === chosen} onClick={() => show(each)}>
              {LISTINGS[each][0]} <small>{withCommas(listed[each].length)}</small>
            </button>
          ))}
        </fieldset>
        <button type="button" class="ed-button" onClick={() => open({ kind: LISTINGS[chosen][1], name: '' })}>
          {addingWords(LISTINGS[chosen][1])}
        </button>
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
        {!isList && possible.some(({ used }) => !used) && (
          <label class="ed-check">
            <input type="checkbox" checked={wide} onChange={() => setWide(!wide)} /> Empty columns
          </label>
        )}
      </div>
      <MoreColumns scroller={scroller} />
      <div class="ed-scroll" key={`${chosen} ${page}`} ref={scroller}>
        <table aria-label={`The ${chosen} of ${ruleset.name}`}>
          {isList ? (
            <ListRows ruleset={ruleset} things={things} isStats={chosen === 'stats'} tryEdit={tryEdit} onOpen={open} />
          ) : (
            <>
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
                    <NameCell title={row.title} aside={row.owner} onOpen={() => open(thingOf(row, view))} />
                    {ruleset.costs && pointsCell(row)}
                    {columns.map((column) => cell(row, column))}
                  </tr>
                ))}
              </tbody>
            </>
          )}
        </table>
        {(isList ? things : found).length === 0 && (
          <p class="empty">
            {search ? `Nothing here has “${search}” in its name or tags.` : `The game has no ${chosen} yet.`}
          </p>
        )}
      </div>
      {!isList && found.length > PAGE && (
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
      {refusal}
      <p id={`${id}-note`} class={`ed-note${outcome?.refused && !lock ? ' refused' : ''}`} role="status">
        <Prose text={lock ?? outcome?.text ?? (focused ? about(focused) : HINT)} />{' '}
        {!lock && outcome?.follow && (
          <button type="button" class="plain" onClick={outcome.follow}>
            Change them all
          </button>
        )}
      </p>
      {opened && (
        <ThingDialog
          building={building}
          thing={opened}
          onClose={(name) => {
            open(undefined);
            if (!name || name === opened.name) return;
            setSearch('');
            // New gear does nothing yet, and may need a column that no other has.
            if (opened.kind === 'gear' && !opened.name) setWide(true);
            seek(name);
          }}
        />
      )}
      <Suggestions id={`${id}-word`} values={[...ruleset.rulebook.vocabulary.words.keys()].slice(0, 200)} />
      <Suggestions id={`${id}-truth`} values={['true', 'false']} />
    </div>
  );
}
