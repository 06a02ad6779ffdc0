import { isUnicode } from './encode.ts';
import type { LoadLibrary } from './libraries.ts';
import type { Document } from './problems.ts';
import { decodeAs, encodingOf } from './text.ts';

/** A file that may be edited and written back. */
export interface TextFile extends Document {
  /** The code page that it was read in, if it is not Unicode. */
  encoding?: string;
}

export function textFileOf(name: string, bytes: Uint8Array, load: LoadLibrary, codePage?: string): TextFile {
  const encoding = encodingOf(bytes, load, codePage);
  return { name, text: decodeAs(bytes, encoding), ...(!isUnicode(encoding) && { encoding }) };
}
