/** Replaces files whole or not at all, each in the form that it had. */

import { accessSync, constants } from 'node:fs';
import { dirname } from 'node:path';
import { TextDecoder } from '@exodus/bytes/encoding.js';
import { encodeAs, isUnicode } from '../../base/encode.ts';
import { quote, refuse } from '../../base/problems.ts';
import { decodeAs, encodingOf } from '../../base/text.ts';
import { loadLibrary, onDisk } from '../../library/node/files.ts';
import { writeFiles } from '../output/write-files.ts';

interface Replacement {
  name: string;
  real: string;
  /** With `\n` between its lines. */
  text: string;
  old?: Uint8Array;
  /** The code page that it is in, if it is not Unicode. */
  encoding?: string;
}

const MARK = '\ufeff';
const BEYOND_ASCII = /[^\0-\x7f]/gu;

/** The bytes of each line of a file, without its end. UTF-16 loses nothing on its way to text and back. */
function bytesOfLines(old: Uint8Array, encoding: string): Map<string, Uint8Array> {
  const lines = encoding.startsWith('utf-16')
    ? []
    : Buffer.from(old)
        .toString('latin1')
        .split(/[\r\n]+/);
  const all = lines.map((line) => Buffer.from(line.replace(/^\xef\xbb\xbf/, ''), 'latin1'));
  return new Map(all.map((bytes) => [decodeAs(bytes, encoding), bytes]));
}

/** Gives the end that each line had, or else the commonest. */
function endingsIn(before: string): (line: string) => string {
  const [byLine, counts] = [new Map<string, string[]>(), new Map([['\n', 0]])];
  for (const [, line, ending] of before.matchAll(/([^\r\n]*)(\r\n?|\n|$)/g)) {
    if (ending === '') continue;
    if (!byLine.get(line)?.push(ending)) byLine.set(line, [ending]);
    counts.set(ending, (counts.get(ending) ?? 0) + 1);
  }
  const [[usual]] = [...counts].sort((a, b) => b[1] - a[1]);
  return (line) => byLine.get(line)?.shift() ?? usual;
}

/** A line that was not edited keeps its very bytes, since the file may not be in the encoding that it was read in. */
function encodedLike({ name, text, old = new Uint8Array(), encoding: codePage }: Replacement): Uint8Array {
  const was = old.length === 0 && codePage ? codePage : encodingOf(old, loadLibrary, codePage);
  const before = new TextDecoder(was, { ignoreBOM: true }).decode(old);
  const letters = new Set(before.match(BEYOND_ASCII));
  // With none of its old accents left, a file can become UTF-8 at no loss.
  const renewed = !isUnicode(was) && !encodeAs(text, was) && !text.match(BEYOND_ASCII)?.some((one) => letters.has(one));
  const encoding = renewed ? 'utf-8' : was;
  const bytesOf = (part: string): Uint8Array => {
    const bytes = encodeAs(part, encoding);
    if (bytes) return bytes;
    const lacking = [...part].find((letter) => !encodeAs(letter, encoding)) ?? part;
    refuse(
      `Nothing was saved: ${name} is in ${encoding}, which has no ${quote(lacking)}. Remove that or, if its names look wrong, choose its encoding below the rules.`,
    );
  };
  // Without the mark, a spreadsheet would take UTF-8 for its own code page.
  const accented = (renewed || letters.size === 0) && text.search(BEYOND_ASCII) >= 0 && /\.[ct]sv$/i.test(name);
  const marked = before.startsWith(MARK) || (encoding === 'utf-8' && accented);
  const [kept, endingOf] = [bytesOfLines(old, was), endingsIn(before.replace(/^\ufeff/, ''))];
  const lines = text.split('\n');
  return Buffer.concat([
    bytesOf(marked ? MARK : ''),
    ...lines.flatMap((line, at) => [
      kept.get(line) ?? bytesOf(line),
      bytesOf(at < lines.length - 1 ? endingOf(line) : ''),
    ]),
  ]);
}

export function replaceFiles(files: Replacement[]): void {
  // A folder that is missing must not be made: it has no real path yet, so it may lie beyond a link, outside the game's.
  for (const { name, real, old } of files)
    onDisk('save', name, () => accessSync(old ? real : dirname(real), constants.W_OK));
  writeFiles(files.map((file) => ({ name: file.name, path: file.real, contents: encodedLike(file) })));
}
