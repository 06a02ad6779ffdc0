import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import type { LoadLibrary } from './libraries.ts';
import { quote, refuse } from './problems.ts';

/** The detector's names, and the web's. Left to choose among all that it knows, it garbles short sheets. */
const UNICODE: Record<string, string> = {
  ascii: 'utf-8',
  'utf-8': 'utf-8',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
};

export const withPlainLineEnds = (text: string): string => text.replace(/\r\n?/g, '\n');

/** Text that some other program decoded may still have its byte order mark. */
export const asPlainText = (text: string): string => withPlainLineEnds(text.replace(/^\ufeff/, ''));

/** The web's own name for an encoding that the user has named. */
export function encodingNamed(label: string): string {
  const name = normalizeEncoding(label);
  if (name && name !== 'replacement') return name;
  refuse(`${quote(label)} is not an encoding. Name one such as \`windows-1250\`, \`windows-1251\` or \`shift_jis\`.`);
}

/** `codePage` is that of any file that is not Unicode. All of a file is looked at, since its only accent may be its last. */
export function encodingOf(bytes: Uint8Array, load: LoadLibrary, codePage?: string): string {
  // Without the two spaces, the detector takes a sheet that starts `BM` or `MZ` for a picture or a program.
  const indented = new Uint8Array(bytes.length + 2).fill(0x20, 0, 2);
  indented.set(bytes, 2);
  const options = {
    includeEncodings: [...Object.keys(UNICODE), 'cp1252'],
    maxBytes: indented.length + 1,
    compatNames: false,
  };
  const { encoding } = load('jschardet').chardet.detect(indented, options);
  return getBOMEncoding(bytes) ?? UNICODE[String(encoding)] ?? codePage ?? (encoding ? 'windows-1252' : 'utf-8');
}

export const decodeAs = (bytes: Uint8Array, encoding: string): string =>
  withPlainLineEnds(legacyHookDecode(bytes, encoding));

/** The one way from the bytes of a user's file to its text. */
export const decode = (bytes: Uint8Array, load: LoadLibrary, codePage?: string): string =>
  decodeAs(bytes, encodingOf(bytes, load, codePage));

/** They come with text copied from a web page, and can't be seen: zero-width spaces, soft hyphens, marks of direction. */
export const withoutInvisibles = (text: string): string =>
  text.replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g, '');
