/** Reads rules, sheets and links, none of which the page trusts until they have been read here. */

import { encodeAs } from '../../base/encode.ts';
import { attempt, type Document, type Problem, refuse, sourceOf } from '../../base/problems.ts';
import { decodeAs } from '../../base/text.ts';
import { type TextFile, textFileOf } from '../../base/text-file.ts';
import { costOfForce } from '../../ruleset/forces/cost.ts';
import { faultsOfForce } from '../../ruleset/forces/legality.ts';
import { parseForce } from '../../ruleset/forces/parse.ts';
import { profileOf } from '../../ruleset/forces/profile.ts';
import { loadRuleset } from '../../ruleset/load.ts';
import type { Ruleset, RulesetSource } from '../../ruleset/model.ts';
import { documentOf } from '../../ruleset/sheets/lower.ts';
import { tabsOf } from '../../ruleset/sheets/open.ts';
import { sourceIn } from '../bundled.ts';
import { type Chances, chancesOf, type Pairing } from '../edits/mechanics/odds.ts';
import type { Files } from '../files.ts';
import type { Values } from '../studies/questions.ts';
import { startingValuesOf } from './starting-values.ts';

export { planSheet } from '../matching/plan.ts';
export { packBackup, packExperiment, packLink } from './downloads.ts';
export { unpackBackup, unpackLink } from './links.ts';
export { packRules } from './one-file.ts';

export interface Reading {
  name: string;
  source: RulesetSource;
  warnings: Problem[];
  /** Whether the page may load these rules for its tables and lists, without stalling. */
  light: boolean;
  /** Something to ask of each study, if it was asked for. */
  startingValues?: Values;
}

/** By the clock, on a thread that may be cold or kept waiting, so it is far more than the page will need. */
const LIGHT_MS = 4_000;
const MOST_TABS = 50;

/** What the page's editors work out: the cost of everything, and of the forces in hand. */
function workOutCosts(ruleset: Ruleset, forces: string[], deadline: number): void {
  const units = [...ruleset.units.values()];
  const profiles = [
    ...units.map((unit) => () => profileOf(ruleset, unit, [])),
    ...[...ruleset.gear.values()].map((gear) => () => profileOf(ruleset, units[0], [gear])),
  ];
  const tries = [
    ...(units.length > 0 ? profiles : []).map(
      (profile) => () => costOfForce(ruleset, [[{ profile: profile(), count: 1 }]]),
    ),
    ...forces.map((text) => () => faultsOfForce(ruleset, parseForce(ruleset, sourceOf('force', text)))),
  ];
  for (const work of tries) if (performance.now() < deadline) attempt<unknown>([], work);
}

export function read({ files, forces, fresh }: { files: Files; forces: string[]; fresh: boolean }): Reading {
  const deadline = performance.now() + LIGHT_MS;
  const ruleset = loadRuleset(sourceIn(files));
  workOutCosts(ruleset, forces, deadline);
  const light = performance.now() < deadline;
  return {
    name: ruleset.name,
    source: ruleset.source,
    warnings: ruleset.warnings,
    light,
    startingValues: fresh ? startingValuesOf(ruleset) : undefined,
  };
}

/** The files that make up the game. Nothing if a mistake hides them. */
export const namesUsed = (files: Files): string[] | undefined =>
  attempt([], () => sourceIn(files).files.map(({ name }) => name));

interface Picked {
  name: string;
  bytes: Uint8Array;
  /** Its encoding, if it is not Unicode. */
  codePage?: string;
}

/** They are over a megabyte, and are fetched only when a file is opened. */
const loadLibraries = async () => (await import('./sheet-libraries.ts')).libraries;

export async function readText({ name, bytes, codePage }: Picked): Promise<TextFile> {
  return textFileOf(name, bytes, await loadLibraries(), codePage);
}

/** The same bytes, read in another code page. None may be lost, or the choice could not be changed again. */
export function recode({ files, encoding }: { files: Files; encoding: string }): Files {
  const documents = files.documents.map((file) => {
    if (!file.encoding) return file;
    const bytes = encodeAs(file.text, file.encoding);
    if (!bytes) refuse(`${file.name} now has letters that ${file.encoding} lacks. Undo that typing, and then choose.`);
    const text = decodeAs(bytes, encoding);
    return text.includes('\ufffd') ? refuse(`${file.name} is not in ${encoding}.`) : { ...file, text, encoding };
  });
  return { ...files, documents };
}

/** Each table of a workbook or a page that has something in it. */
export async function readSheets({ name, bytes, codePage }: Picked): Promise<Document[]> {
  const tabs = tabsOf(name, bytes, await loadLibraries(), codePage).filter(({ hidden }) => !hidden);
  if (tabs.length > MOST_TABS) refuse(`${name} has over ${MOST_TABS} sheets. Save those that you need in a new file.`);
  const sheets = tabs
    .map((tab, index) => ({ ...(tabs.length > 1 && { tab: tab.name ?? String(index + 1) }), ...tab.read() }))
    .filter(({ rows }) => rows.length > 0);
  return sheets.length > 0
    ? sheets.map(documentOf)
    : refuse(`${name} is empty. It needs headings, and rows below them.`);
}

/** A rule that was written by hand may be slow to work out, so the page doesn't do it. */
export function chances({ files, pairing }: { files: Files; pairing: Pairing }): Promise<Chances> {
  return chancesOf(loadRuleset(sourceIn(files)), pairing);
}
