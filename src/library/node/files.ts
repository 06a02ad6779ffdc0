/** Finds and reads the user's files, and the bundled ones. */

import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { LoadLibrary } from '../../base/libraries.ts';
import { nameKey, suggestion } from '../../base/names.ts';
import { checkSize, type Document, quote, refuse, type Source, type Span, sourceIn } from '../../base/problems.ts';
import { decode as decodeWith, withoutInvisibles, withPlainLineEnds } from '../../base/text.ts';
import { installedPath } from '../../engine/installation.ts';
import type { Shelf } from '../files.ts';

export const loadLibrary: LoadLibrary = (name) => createRequire(import.meta.url)(name);

export const decode = (bytes: Uint8Array, codePage?: string): string => decodeWith(bytes, loadLibrary, codePage);

/** Our own files are known to be UTF-8, so a command that reads no others is spared loading the detector. */
export const readInstalled = (...parts: string[]): string =>
  withPlainLineEnds(readFileSync(installedPath(...parts), 'utf8'));

const REASONS: Record<string, string> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  EBUSY: 'another program is using it',
  ENOSPC: 'the disk is full',
  EDQUOT: 'your share of the disk is full',
  EFBIG: 'it would be larger than a file may be here',
  EIO: 'the device has failed',
  EBADF: 'it is not open for that',
  ENOENT: 'part of its path is missing',
  ENOTDIR: 'part of its path is not a folder',
  EEXIST: 'part of its path is not a folder',
  EISDIR: 'it is a folder',
  ENAMETOOLONG: 'its name is too long',
};

export const reasonFor = (code = 'no reason was given'): string => REASONS[code] ?? code;

/** Turns the system's refusal into a plain message. */
export function onDisk<T>(doing: string, path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (!code || !syscall) throw error;
    refuse(`Can't ${doing} ${path}: ${reasonFor(code)}.`);
  }
}

function nameOf(path: string): string {
  const near = relative('.', path);
  return near.startsWith('..') ? resolve(path) : near;
}

export function readBytes(path: string): [name: string, bytes: Uint8Array] {
  const name = nameOf(path);
  return onDisk('read', name, () => {
    checkSize(name, statSync(path).size);
    return [name, readFileSync(path)];
  });
}

function readDocument(path: string, codePage?: string): Document {
  const [name, bytes] = readBytes(path);
  return { name, text: decode(bytes, codePage) };
}

export const bundledNames = (shelf: Shelf): string[] =>
  readdirSync(installedPath(shelf)).flatMap((file) => /^(.*)\.yaml$/.exec(file)?.[1] ?? []);

export const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

/** A file written on Windows may have its separators. */
export const pathFrom = (folder: string, reference: string): string =>
  isAbsolute(reference) ? reference : join(folder, reference.replaceAll('\\', '/'));

interface Search {
  span?: Span;
  /** Keeps a file from finding itself under a bundled name. */
  except?: string;
  codePage?: string;
}

/** These were bundled after format 1 was released, so a file may already use one of them for a file of the user's own. */
const LATER_NAMES = ['dark-sector', 'platoon', 'regiments'];

/** Whether a file of the user's takes the place of the bundled one with its name. An experiment doesn't stand for a game, or the reverse. */
export const replacesBundled = (shelf: Shelf, bundled: string, text: string): boolean =>
  LATER_NAMES.includes(bundled) && /^studies *:/m.test(text) === (shelf === 'experiments');

export const bundledNamed = (shelf: Shelf, reference: string): string | undefined =>
  bundledNames(shelf).find((name) => name === nameKey(reference));

/** A path from a folder, with or without its ending; or else a bundled name. */
export function findDocument(
  shelf: Shelf,
  reference: string,
  folder = '.',
  { span, except, codePage }: Search = {},
): Document {
  const path = pathFrom(folder, reference);
  if (isFile(path)) return readDocument(path, codePage);
  const bundled = bundledNamed(shelf, reference);
  const original = bundled && installedPath(shelf, `${bundled}.yaml`);
  const ownPath = [`${path}.yaml`, `${path}.yml`].find(
    (each) => isFile(each) && ![except, original].includes(resolve(each)),
  );
  const own = ownPath === undefined ? undefined : readDocument(ownPath, codePage);
  if (own && (!bundled || replacesBundled(shelf, bundled, own.text))) return own;
  if (bundled && original) {
    if (own && !span)
      console.error(`Warning: this is the bundled ${quote(bundled)}. For your own file, write ${quote(own.name)}.`);
    return { name: nameOf(original), text: readInstalled(shelf, `${bundled}.yaml`) };
  }
  if (existsSync(path)) refuse(`${quote(reference)} is not a file. Give the path of a .yaml file.`, span);
  const advice = /[./\\]/.test(reference) ? 'Check its path.' : suggestion(reference, bundledNames(shelf));
  refuse(`${quote(reference)} is neither a file nor one of the bundled ${shelf}. ${advice}`, span);
}

/** How a rule file written at `path` would name another under `extends`. */
export function referenceTo({ name }: Document, path: string): string {
  const bundled = basename(name, '.yaml');
  const namesakes = ['.yaml', '.yml'].map((ending) => resolve(dirname(path), bundled + ending));
  const isHidden = LATER_NAMES.includes(bundled) && namesakes.some((each) => isFile(each) && each !== resolve(path));
  if (dirname(resolve(name)) === installedPath('rulesets') && !isHidden) return bundled;
  return relative(dirname(path), name).replaceAll(sep, '/');
}

/** The lines of a file that are not blank or `#` remarks; or nothing, if this does not look like a path. */
export function readLines(path: string, codePage?: string): Source[] | undefined {
  if (path.includes('=') || !/\.\w+$|[/\\]/.test(path)) return undefined;
  const { name, text: written } = readDocument(path, codePage);
  const document = { name, text: withoutInvisibles(written) };
  const lines = [...document.text.matchAll(/^[^\S\n]*[^#\s].*$/gm)];
  if (lines.length === 0) refuse(`${document.name} has no lists. Write one force on each line.`);
  return lines.map(({ 0: text, index }) => ({ text, document, locate: (offset) => index + offset }));
}

/** The whole of a file, as a study reads it. */
export const readText = (path: string, codePage?: string): Source => sourceIn(readDocument(path, codePage));
