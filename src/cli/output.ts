/** Writes results to files: whole or not at all, and never over anything but an untouched result of our own. */
import { createHash, randomBytes } from 'node:crypto';
import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, extname } from 'node:path';
import { listNames } from '../dice/names.ts';
import { refuse } from '../dice/problems.ts';
import { onDisk } from './files.ts';

export type Format = 'html' | 'json' | 'yaml' | 'csv';
export const RESULT_FORMATS: Format[] = ['html', 'json'];
export const PRICE_FORMATS: Format[] = [...RESULT_FORMATS, 'yaml', 'csv'];

const sumOf = (text: string): string =>
  createHash('sha256').update(text.replaceAll('\r\n', '\n')).digest('hex').slice(0, 16);

/** A seal is a checksum of the rest of the file, so that any edit makes the file the user's own. */
const SEALS: Record<Format, { add: (text: string, sum: string) => string; pattern: RegExp }> = {
  html: { add: (text, sum) => `${text}<!-- steelyard ${sum} -->\n`, pattern: /<!-- steelyard (\w{16}) -->\n$/ },
  yaml: { add: (text, sum) => `${text}# steelyard ${sum}\n`, pattern: /# steelyard (\w{16})\n$/ },
  // A spreadsheet has no place for a seal, so one that is already there is always the user's.
  csv: { add: (text) => text, pattern: /(?!)/ },
  json: {
    add: (text, sum) => text.replace(/\n\}\n$/, `,\n  "seal": "${sum}"\n}\n`),
    pattern: /,\n {2}"seal": "(\w{16})"(?=\n\}\n$)/,
  },
};

function isOurs(path: string, format: Format): boolean {
  const text = readFileSync(path, 'utf8').replaceAll('\r\n', '\n');
  const { pattern } = SEALS[format];
  return pattern.exec(text)?.[1] === sumOf(text.replace(pattern, ''));
}

function nearestFolder(path: string): string {
  return existsSync(dirname(path)) ? dirname(path) : nearestFolder(dirname(path));
}

/** Called before any long work too, so that a bad path doesn't waste it. */
export function checkOutput(path: string, formats = PRICE_FORMATS): Format {
  const format = extname(path).slice(1).toLowerCase() as Format;
  if (!formats.includes(format)) {
    refuse(
      `Can't tell what to write to ${path}. End its name with ${listNames(
        formats.map((each) => `.${each}`),
        'or',
      )}.`,
    );
  }
  onDisk('write', path, () => {
    accessSync(`${nearestFolder(path)}/.`, constants.W_OK);
    const found = lstatSync(path, { throwIfNoEntry: false });
    if (!found || (found.isFile() && isOurs(path, format))) return;
    refuse(
      `${path} is already there, and Steelyard didn't write it as it stands. Move it, or choose another with --out.`,
    );
  });
  return format;
}

export function writeOutput(path: string, text: string): void {
  const sealed = SEALS[checkOutput(path)].add(text, sumOf(text));
  const temporary = `${path}.${randomBytes(4).toString('hex')}.tmp`;
  // While this listens, Ctrl-C waits for the few milliseconds that the writing takes.
  const stop = (): never => process.exit(130);
  process.on('SIGINT', stop).on('SIGTERM', stop);
  onDisk('write', path, () => {
    mkdirSync(dirname(path), { recursive: true });
    try {
      writeFileSync(temporary, sealed, { flag: 'wx', flush: true });
      renameSync(temporary, path);
    } finally {
      rmSync(temporary, { force: true });
    }
  });
}
