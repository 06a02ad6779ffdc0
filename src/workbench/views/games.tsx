/** The first screen: every game that can be opened. */

import type { JSX } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import { capitalized } from '../../report/text/numbers.ts';
import { GAMES, TEMPLATES } from '../bundled.ts';
import { blankGame } from '../edits/blank.ts';
import { fromBundled, fromFolder, fromNew } from '../keeping/opening.ts';
import { forget, isIn, isOwn, isUnkept, keep, keptWorks, type Work } from '../keeping/work.ts';
import { trying } from './notice.tsx';
import { PageContext } from './page.ts';
import { Brand, CloseButton, FilePicker } from './parts.tsx';

const ORIGINS: Record<Work['origin'], string> = {
  bundled: 'Your copy of a bundled game',
  file: 'Your own game',
  link: 'From a link',
  folder: 'Not yet saved to its folder',
};

const UNKEPT = ' This browser is not keeping it: download it before you close the page.';

const SHELVES = [
  ['Try a bundled game', GAMES],
  ['Start your own from a template', TEMPLATES],
] as const;

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

const Card = ({ title, about, onClick }: { title: string; about?: string; onClick: () => void }): JSX.Element => (
  <button type="button" class="card" onClick={onClick}>
    <b>{title}</b>
    {about && <span>{about}</span>}
  </button>
);

export function Games(): JSX.Element {
  const { store, local, notify, onOpen, onPick } = useContext(PageContext);
  const [onDisk, setOnDisk] = useState<string[]>([]);
  const { work: current } = store;
  const others = keptWorks().filter(({ id }) => id !== current?.id);
  const works = [...(current ? [current] : []), ...others].filter(isOwn);
  useEffect(() => void trying(notify, async () => setOnDisk((await local?.list()) ?? [])), []);

  const openOnDisk = (name: string): Promise<void> =>
    trying(notify, async () => local && onOpen(await fromFolder(name, local)));
  const takeUp = (work: Work): unknown =>
    isIn(work, local) && onDisk.includes(work.files.main) ? openOnDisk(work.files.main) : onOpen({ work });
  const remove = (work: Work): void => {
    if (work === current) store.open();
    forget(work);
    const undo = (): void => (keep(work) ? notify() : onOpen({ work }));
    notify({ text: `Removed ${work.name} from this browser.`, undo });
  };

  return (
    <div class="games">
      <header class="top">
        <Brand />
        {current && (
          <button type="button" class="game" onClick={() => onOpen({ work: current })}>
            Back to {current.name}
          </button>
        )}
      </header>
      <main>
        <h1>Edit a rule, and watch the balance move</h1>
        <p class="lead">
          Steelyard plays your wargame thousands of times as you type. It all happens on this device: your rules are
          sent nowhere.
        </p>
        <div class="own">
          <FilePicker class="primary" onPick={onPick}>
            Start from a spreadsheet…
          </FilePicker>
          <button type="button" onClick={() => onOpen(fromNew(blankGame()))}>
            Start a blank game
          </button>
          <FilePicker onPick={onPick}>Open a rule file…</FilePicker>
        </div>
        <p class="quiet drop">
          Or drop files here. A spreadsheet (.xlsx or .csv) needs a row for each unit, under your own headings. Open a
          rule file with any sheets that it names, or restore a backup.
        </p>
        {onDisk.length > 0 && (
          <section>
            <h2>In this folder</h2>
            <ul>
              {onDisk.map((name) => (
                <li key={name}>
                  <Card title={name} onClick={() => openOnDisk(name)} />
                </li>
              ))}
            </ul>
          </section>
        )}
        {works.length > 0 && (
          <section>
            <h2>Your work in this browser</h2>
            <ul>
              {works.map((work) => (
                <li key={work.id}>
                  <Card
                    title={work.name}
                    about={`${ORIGINS[work.origin]}. Changed ${WHEN.format(work.changedAt)}.${isUnkept(work) ? UNKEPT : ''}`}
                    onClick={() => takeUp(work)}
                  />
                  <CloseButton label={`Remove ${work.name}`} onClick={() => remove(work)} />
                </li>
              ))}
            </ul>
          </section>
        )}
        {SHELVES.map(([heading, games]) => (
          <section key={heading}>
            <h2>{heading}</h2>
            <ul>
              {games.map((game) => (
                <li key={game.key}>
                  <Card title={game.name} about={capitalized(game.about)} onClick={() => onOpen(fromBundled(game))} />
                </li>
              ))}
            </ul>
          </section>
        ))}
        <footer>
          <a href="licences.txt">Licences</a>
        </footer>
      </main>
    </div>
  );
}
