/** The ways in which a game comes to be open. None of them replaces work that the browser is keeping. */
import { LIMITS } from '../../base/limits.ts';
import { type Document, refuse } from '../../base/problems.ts';
import type { TextFile } from '../../base/text-file.ts';
import { splitReference } from '../../ruleset/sheets/open.ts';
import { type BundledGame, baseName } from '../bundled.ts';
import { codePageOf, type Files } from '../files.ts';
import { referencesOf } from '../references.ts';
import { reader } from '../threads.ts';
import { recorded } from './history.ts';
import type { Local } from './local.ts';
import { copyOf, forget, isIn, isUnsaved, keep, keptWorks, lastWork, newWork, sameFiles, type Work } from './work.ts';

export interface Opened {
  work: Work;
  /** What the user should know about it. */
  remark?: string;
  /** Work that the browser need keep no longer. */
  replaces?: Work;
}

export const LINK = '#game=';

export const BACKUP = '.steelyard';

function checkSize({ name, size }: File): void {
  if (size > LIMITS.fileBytes) refuse(`${name} is too large: the limit is ${LIMITS.fileBytes / 1e6} MB.`);
}

export const isRuleFile = ({ name }: { name: string }): boolean => /\.ya?ml$/i.test(name);

export function fromBundled({ key, name, text }: BundledGame): Opened {
  const main = `${key}.yaml`;
  return { work: newWork('bundled', name, { files: { main, documents: [{ name: main, text }] } }) };
}

/** A game that was begun in the page, and so is the user's own from the start. */
export const fromNew = (files: Files): Opened => ({
  work: { ...newWork('file', files.main, { files }), changedAt: Date.now() },
});

export async function fromLink(fragment: string): Promise<Opened> {
  const shared = await reader.call('unpackLink', fragment.slice(LINK.length));
  const alike = ({ origin, files, values }: Work): boolean =>
    origin === 'link' && sameFiles(files, shared.files) && JSON.stringify(values) === JSON.stringify(shared.values);
  return {
    work: keptWorks().find(alike) ?? { ...newWork('link', shared.files.main, shared), changedAt: Date.now() },
    remark: 'This game came from a link, and is open as a copy. Your own work is untouched, under Games.',
  };
}

/** Makes a copy, if the browser will keep it. Gives whether it did. */
export function setAside(work: Work): boolean {
  const copy = copyOf(work);
  const kept = keep(copy);
  if (!kept) forget(copy);
  return kept;
}

/** With the files on disk in place of its own. It is new work, so that a tab with the old files can't pass them on. */
export function renewed(old: Work, files: Files, remark?: string): Opened {
  const { folder, opened, pins, pinnedWith, changedAt } = old;
  const fresh = newWork('folder', files.main, { ...old, files });
  const history = recorded(old, fresh, 'the change on disk');
  return {
    work: { ...fresh, history, folder, saved: files, opened, pins, pinnedWith, changedAt },
    remark,
    replaces: old,
  };
}

/** Edits that were never saved are taken up again, unless the files have changed since. */
export async function fromFolder(main: string, local: Local): Promise<Opened> {
  const { folder } = local;
  const alike = keptWorks().filter((work) => isIn(work, local) && work.files.main === main);
  const files = await local.open(main, alike[0]?.saved && codePageOf(alike[0].saved));
  const [work, kept] = [alike.find(({ saved }) => saved && sameFiles(saved, files)), alike.at(0)];
  if (work || !kept) return { work: work ?? { ...newWork('folder', files.main, { files }), folder, saved: files } };
  if (!isUnsaved(kept)) return renewed(kept, files);
  if (!setAside(kept)) return { work: { ...kept, origin: 'file', saved: undefined } };
  const remark = `${files.main} has changed on disk. Your unsaved edits are kept as a copy, under Games.`;
  return renewed(kept, files, remark);
}

/** The bundled game that the command was given. It is not in the folder until it is saved. */
function fromCommand({ main, documents }: Files, { folder }: Local): Opened {
  const alike = (work: Work): boolean =>
    work.origin === 'bundled' && work.folder === folder && work.files.main === main;
  return { work: keptWorks().find(alike) ?? { ...newWork('bundled', main, { files: { main, documents } }), folder } };
}

/** What to show when the page loads. */
export async function resume(local?: Local): Promise<Opened | undefined> {
  const work = lastWork(local?.files !== undefined);
  if (work && work.origin !== 'folder') return { work };
  if (!local) return undefined;
  const again = work && isIn(work, local) ? await fromFolder(work.files.main, local).catch(() => undefined) : undefined;
  if (!again && local.files?.bundled) return fromCommand(local.files, local);
  return again ?? (local.files && fromFolder(local.files.main, local));
}

/** A sheet that is text stays so if `asText`, which lets it be edited and saved. */
export async function readPicked(file: File, asText: boolean, codePage?: string): Promise<TextFile[]> {
  checkSize(file);
  const input = { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()), codePage };
  return isRuleFile(file) || (asText && !/\.(xls.?|ods|numbers)$/i.test(file.name))
    ? [await reader.call('readText', input)]
    : reader.call('readSheets', input);
}

export async function fromBackup(file: File): Promise<Opened> {
  checkSize(file);
  const shared = await reader.call('unpackBackup', await file.text());
  return { work: { ...newWork('file', shared.files.main, shared), changedAt: Date.now() } };
}

/** Whether a rule file asks for this one, by `extends` or as a sheet. */
export function names(rules: Document, other: Document): boolean {
  const { base = '', sheets } = referencesOf(rules);
  if (!isRuleFile(other))
    return sheets.some(([reference]) => baseName(splitReference(reference)[0]) === baseName(other.name));
  const stem = (path: string): string => baseName(path.trim()).replace(/\.ya?ml$/i, '');
  return stem(base) === stem(other.name);
}

/** The game is the rule file that none of the others extends. */
export function fromPicked(documents: Document[]): Opened {
  const rules = documents.filter(isRuleFile);
  const tops = rules.filter((one) => !rules.some((other) => other !== one && names(other, one)));
  if (tops.length !== 1) refuse('Open one game at a time: its rule file, with any files that it names.');
  const [{ name }] = tops;
  const idle = documents.filter((one) => !isRuleFile(one) && !rules.some((other) => names(other, one)));
  return {
    work: { ...newWork('file', name, { files: { main: name, documents } }), changedAt: Date.now() },
    remark: idle[0] && `${name} does not name ${idle[0].name}. To add its rows, drop it here on its own.`,
  };
}

/** Each takes the place of any with its name, in whichever folder that was. */
export function withDocuments(files: Files, added: TextFile[]): Files {
  const placed = added.map((document) => ({
    ...document,
    name: files.documents.find(({ name }) => baseName(name) === document.name)?.name ?? document.name,
  }));
  const others = files.documents.filter(({ name }) => !placed.some((each) => each.name === name));
  return { ...files, documents: [...others, ...placed] };
}
