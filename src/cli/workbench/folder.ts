/** The game's folder: all that the workbench can read or write. Names are paths within it, with `/` on every system. */

import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, posix, relative, resolve, sep, win32 } from 'node:path';
import { LIMITS } from '../../base/limits.ts';
import { byText } from '../../base/names.ts';
import { attempt, checkSize, type Document, quote, refuse } from '../../base/problems.ts';
import { encodingNamed } from '../../base/text.ts';
import { textFileOf } from '../../base/text-file.ts';
import { installedPath } from '../../engine/installation.ts';
import { bundledNamed, decode, findDocument, loadLibrary, onDisk, replacesBundled } from '../../library/node/files.ts';
import { documentOf } from '../../ruleset/sheets/lower.ts';
import { openSheet, splitReference } from '../../ruleset/sheets/open.ts';
import type { Conflicts, Edit, Opened } from '../../workbench/keeping/local.ts';
import { referencesOf } from '../../workbench/references.ts';
import { faultOfPath } from '../output/systems.ts';
import { replaceFiles } from './replace.ts';

const RULE_FILE = /\.ya?ml$/i;
const SHEET = /\.(csv|tsv)$/i;
const WORKBOOK = /\.(xls[xmb]?|ods|numbers)$/i;
const MOST_LISTED = 500;
const MOST_DOCUMENTS = 200;

const isWithin = (folder: string, path: string): boolean =>
  !isAbsolute(relative(folder, path)) && relative(folder, path).split(sep)[0] !== '..';

/** Other programs keep YAML too. One that is half written must still count, so this doesn't parse it. */
const looksLikeRules = (text: string): boolean => /^(format: *1|units:)/m.test(text) && !/^studies:/m.test(text);

export class GameFolder {
  readonly path: string;
  private readonly first?: string;
  private readonly bundled?: Document;
  /** The real paths of the files that have been opened or saved as parts of a game. */
  private readonly known = new Set<string>();

  /** A bundled game has no folder of its own to save in, so it gets the current one. */
  constructor(
    rules?: string,
    private readonly codePage?: string,
  ) {
    const found = rules === undefined ? undefined : findDocument('rulesets', rules);
    const real = found && realpathSync.native(found.name);
    if (found && real && dirname(real) !== realpathSync.native(installedPath('rulesets'))) {
      [this.path, this.first] = [dirname(real), basename(real)];
      this.known.add(real);
      this.start();
    } else {
      this.path = realpathSync.native('.');
      this.bundled = found && { name: basename(found.name), text: found.text };
    }
  }

  /** The same for as long as the folder stays where it is. */
  get id(): string {
    return createHash('sha256').update(this.path).digest('hex').slice(0, 16);
  }

  /** Its real path, whether or not it is there yet. */
  private locate(name: string, doing: string): string {
    const fail = (why: string): never => refuse(`The workbench can't ${doing} ${quote(name)}: ${why}.`);
    const outside = `it is outside the game's folder, ${this.path}. Move it there, and name it by its path from there`;
    const steps = name.split('/');
    if (win32.isAbsolute(name) || /\\|^\w:/.test(name) || steps.includes('..')) fail(outside);
    const fault = /\p{Cc}/u.test(name) || steps.includes('') ? 'that is not a name' : faultOfPath(name);
    if (fault) fail(fault);
    const path = join(this.path, name);
    return onDisk(doing, name, () => {
      const real = lstatSync(path, { throwIfNoEntry: false })
        ? realpathSync.native(path)
        : join(existsSync(dirname(path)) ? realpathSync.native(dirname(path)) : dirname(path), basename(path));
      if (!isWithin(this.path, real)) fail(outside);
      const hidden = relative(this.path, real)
        .split(sep)
        .some((step) => step.startsWith('.'));
      if (hidden && !this.known.has(real)) fail('it is hidden, or in a hidden folder');
      return real;
    });
  }

  /** Nothing if there is no file. */
  private read(name: string, real = this.locate(name, 'open')): Uint8Array | undefined {
    return onDisk('read', name, () => {
      const found = statSync(real, { throwIfNoEntry: false });
      if (!found?.isFile()) return undefined;
      checkSize(name, found.size);
      return readFileSync(real);
    });
  }

  private isRules(real: string, bytes: Uint8Array): boolean {
    return this.known.has(real) || (RULE_FILE.test(real) && looksLikeRules(decode(bytes)));
  }

  /** The rule files in the folder, and in those directly within it. */
  list(): string[] {
    const namesIn = (folder: string): string[] =>
      (
        attempt([], () =>
          onDisk('read', folder, () => readdirSync(join(this.path, folder), { withFileTypes: true })),
        ) ?? []
      )
        .filter(({ name }) => !name.startsWith('.'))
        .flatMap((entry) =>
          entry.isDirectory() && folder === '' ? namesIn(entry.name) : posix.join(folder, entry.name),
        );
    const isGame = (name: string): boolean => {
      const real = this.locate(name, 'open');
      const bytes = this.read(name, real);
      return bytes !== undefined && this.isRules(real, bytes);
    };
    const depthOf = (name: string): number => name.split('/').length;
    return namesIn('')
      .filter((name) => RULE_FILE.test(name) || name === this.first)
      .sort((a, b) => depthOf(a) - depthOf(b) || byText(a, b))
      .slice(0, MOST_LISTED)
      .filter((name) => attempt([], () => isGame(name)));
  }

  start(): Opened | undefined {
    if (this.bundled) return { main: this.bundled.name, documents: [this.bundled], bundled: true };
    return this.first === undefined ? undefined : this.open(this.first);
  }

  /** What is missing or faulty is left for the page to point at. The page has the bundled games itself. */
  open(main: string, codePage = this.codePage): Opened {
    const documents = new Map<string, Document>();
    const add = (name: string, isRules: boolean): Document | undefined => {
      const real = this.locate(name, 'open');
      const bytes = this.read(name, real);
      if (!bytes || documents.has(name) || documents.size >= MOST_DOCUMENTS) return undefined;
      if (isRules && !this.isRules(real, bytes))
        refuse(`${quote(name)} is not a rule file. One starts with \`format: 1\`.`);
      this.known.add(real);
      return documents.set(name, textFileOf(name, bytes, loadLibrary, codePage && encodingNamed(codePage))).get(name);
    };
    let file: Document | undefined = add(main, true) ?? refuse(`There is no ${quote(main)} in ${this.path}.`);
    while (file) {
      const from: string = file.name;
      const { base, sheets } = referencesOf(file);
      const nameOf = (reference: string): string =>
        relative(this.path, resolve(this.path, dirname(from), reference.replaceAll('\\', '/'))).replaceAll(sep, '/');
      for (const [reference, usual] of sheets.slice(0, MOST_DOCUMENTS)) {
        const [path, tab] = splitReference(reference);
        const name = nameOf(path);
        const bytes = WORKBOOK.test(name) ? this.read(name) : void add(name, false);
        const sheet = bytes && documentOf(openSheet(name, bytes, loadLibrary, { tab, usual }));
        if (sheet) documents.set(`${name}#${sheet.sheet.tab}`, sheet);
      }
      const bundled = bundledNamed('rulesets', base ?? '');
      const isMeant = (name: string, guess: number): boolean => {
        const bytes = name !== '' && name !== from && this.read(name);
        return !!bytes && (guess === 0 || !bundled || replacesBundled('rulesets', bundled, decode(bytes)));
      };
      const next: string | undefined =
        base && ['', '.yaml', '.yml'].map((ending) => nameOf(base + ending)).find(isMeant);
      file = next ? add(next, true) : undefined;
    }
    return { main, documents: [...documents.values()] };
  }

  /** For each file, something that changes whenever it is written; or nothing, if it is not there. */
  stamps(names: string[]): (string | null)[] {
    return names.slice(0, MOST_DOCUMENTS).map((name) => {
      const real = this.locate(name, 'open');
      const found = onDisk('read', name, () => statSync(real, { throwIfNoEntry: false }));
      return found ? [found.ino, found.size, found.mtimeMs].join() : null;
    });
  }

  /** Writes all of them or, if any is not as the page thought, none. */
  save(edits: Edit[]): Conflicts {
    const files = edits.map(({ name, text, before, encoding, readAs = encoding ?? this.codePage }) => {
      const real = this.locate(name, 'save');
      const old = this.read(name, real);
      const fail = (why: string): never => refuse(`The workbench can't save ${quote(name)}: ${why}.`);
      if (isWithin(realpathSync.native(installedPath('rulesets')), real))
        fail('the bundled games are read-only. Start the workbench in a folder of your own');
      const allowed =
        SHEET.test(real) || (old ? this.isRules(real, old) : RULE_FILE.test(real) || this.known.has(real));
      if (!allowed) fail(old ? 'a file of that name is there, and it is not a game' : 'it is neither .yaml nor .csv');
      if (Buffer.byteLength(text) > LIMITS.fileBytes) fail(`the limit is ${LIMITS.fileBytes / 1e6} MB`);
      return {
        name,
        real,
        old,
        text: text.replace(/\r\n?/g, '\n'),
        before: before?.replace(/\r\n?/g, '\n') ?? null,
        encoding: encoding ? encodingNamed(encoding) : old && readAs && encodingNamed(readAs),
        now: old ? decode(old, readAs && encodingNamed(readAs)) : null,
      };
    });
    if (new Set(files.map(({ real }) => real)).size < files.length) refuse('Two of these files are the same file.');
    const changed = files.filter(({ text, now }) => text !== now);
    const conflicts = changed.filter(({ before, now }) => before !== now);
    if (conflicts.length > 0) return conflicts.map(({ name, now }) => ({ name, text: now }));
    replaceFiles(changed);
    for (const { real } of files) this.known.add(real);
    return [];
  }
}
