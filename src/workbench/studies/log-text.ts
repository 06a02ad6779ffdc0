/** A log from a workbook, as text that a field can hold. Its rows and columns keep their places, so messages still name them. */
import Papa from 'papaparse';
import { listNames, nameKey } from '../../base/names.ts';
import { type Document, refuse } from '../../base/problems.ts';
import { isSheet } from '../../ruleset/sheets/lower.ts';
import { type Cell, type Sheet, STRUCK } from '../../ruleset/sheets/sheet.ts';
import { forcesInSheet } from '../../studies/force-names.ts';
import { FORCE_TABS, LOG_TABS } from '../../studies/playtests/log/log.ts';

/** A cell that can't be used is marked so that it is still refused, if its column is read. */
const textOf = ({ text, lines, fault, merged }: Cell): string =>
  fault === STRUCK
    ? `~~${text}~~`
    : fault && text === ''
      ? '#N/A'
      : merged === 'left'
        ? ''
        : (lines?.join('\n') ?? text);

function asText({ rows }: Sheet): string {
  const lines: string[][] = [];
  for (const { number, cells } of rows) lines[number - 1] = cells.map(textOf);
  return Array.from(lines, (cells = []) => Papa.unparse([cells], { delimiter: '\t' })).join('\n');
}

/** `forces` has a line for each in the workbook's sheet of named forces, if it has one. */
export function logIn(documents: Document[]): { text: string; forces?: string } {
  if (!isSheet(documents[0])) return { text: documents[0].text };
  const sheets = documents.map(({ text }): Sheet => JSON.parse(text));
  const named = (tabs: string[]): Sheet | undefined => sheets.find(({ tab = '' }) => tabs.includes(nameKey(tab)));
  const log = sheets.length === 1 ? sheets[0] : named(LOG_TABS);
  if (!log)
    refuse(
      `${documents[0].name} has the sheets ${listNames(sheets.map(({ tab = '' }) => tab))}. Name the log \`Games\`, or paste its rows here.`,
    );
  const beside = sheets.length > 1 && named(FORCE_TABS);
  const forces = beside ? forcesInSheet(beside, []).map(({ name, force }) => `"${name}": ${force.text}`) : undefined;
  return { text: asText(log), forces: forces?.join('\n') };
}
