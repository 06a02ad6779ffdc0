/** From text back to bytes, in the encoding that it came in. */
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { utf16fromString } from '@exodus/bytes/utf16.js';

const MULTIBYTE = ['big5', 'euc-jp', 'euc-kr', 'gb18030', 'gbk', 'iso-2022-jp', 'shift_jis'];

export const isUnicode = (encoding: string): boolean => encoding.startsWith('utf-');

function encoderOf(encoding: string): (text: string) => Uint8Array {
  if (encoding === 'utf-8') return (text) => new TextEncoder().encode(text);
  if (isUnicode(encoding))
    return (text) => utf16fromString(text, encoding === 'utf-16be' ? 'uint8-be' : 'uint8-le') as Uint8Array;
  return MULTIBYTE.includes(encoding) ? createMultibyteEncoder(encoding) : createSinglebyteEncoder(encoding);
}

/** Nothing if the encoding lacks one of its characters. */
export function encodeAs(text: string, encoding: string): Uint8Array | undefined {
  const encode = encoderOf(encoding);
  try {
    return encode(text);
  } catch {
    return undefined;
  }
}
