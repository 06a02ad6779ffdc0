/** An xlsx file is a zip of XML files. This unpacks them, within a limit, and walks through them. */

import type { LoadLibrary } from '../../base/libraries.ts';
import { LIMITS } from '../../base/limits.ts';
import { InputError, refuse } from '../../base/problems.ts';

const MOST_UNPACKED = 3 * LIMITS.fileBytes;

/** This many bytes can't unpack to more than about 4 MB. */
const SLICE = 4096;

export type Attribute = (name: string) => string | undefined;

interface Visitor {
  open?: (name: string, attribute: Attribute) => void;
  text?: (text: string, within: string) => void;
  close?: (name: string) => void;
}

/** Visits one of the XML files, if there is one at that path. Names come without their prefixes. */
export type Walk = (path: string, visitor: Visitor) => void;

export function refuseDamaged(file: string): never {
  refuse(`${file} is damaged, or is not an .xlsx workbook. Open it, and save it again as .xlsx or .csv.`);
}

function guarded(file: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    throw error instanceof InputError ? error : refuseDamaged(file);
  }
}

/** The sizes that a zip states may be false, so the bytes are counted as they come. */
function unpack(file: string, bytes: Uint8Array, load: LoadLibrary): Map<string, Uint8Array[]> {
  const { Unzip, UnzipInflate } = load('fflate');
  const parts = new Map<string, Uint8Array[]>();
  let [size, unfinished] = [0, 0];
  const zip = new Unzip((entry) => {
    if (!/\.(xml|rels)$/i.test(entry.name) || size > MOST_UNPACKED) return;
    const chunks: Uint8Array[] = [];
    parts.set(entry.name.replaceAll('\\', '/').toLowerCase(), chunks);
    unfinished++;
    entry.ondata = (error, chunk, final) => {
      if (error) throw error;
      chunks.push(chunk);
      size += chunk.length;
      unfinished -= Number(final);
    };
    entry.start();
  });
  zip.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += SLICE) {
    guarded(file, () => zip.push(bytes.subarray(at, at + SLICE), at + SLICE >= bytes.length));
    if (size > MOST_UNPACKED) {
      refuse(`${file} unpacks to more than the limit of ${MOST_UNPACKED / 1e6} MB. Save the one sheet on its own.`);
    }
  }
  return unfinished > 0 ? refuseDamaged(file) : parts;
}

const bare = (name: string): string => name.slice(name.indexOf(':') + 1);

export function walkerOf(file: string, bytes: Uint8Array, load: LoadLibrary): Walk {
  const parts = unpack(file, bytes, load);
  return (path, { open, text, close }) => {
    const chunks = parts.get(path.toLowerCase());
    if (!chunks) return;
    const decoder = new TextDecoder();
    const parser = new (load('saxen').Parser)();
    let within = '';
    parser.on('openTag', (name, attributesOf, decode) => {
      within = bare(name);
      open?.(within, (wanted) => {
        const all = attributesOf();
        const value = all[wanted] ?? all[Object.keys(all).find((key) => bare(key) === wanted) ?? ''];
        return value && decode(value);
      });
    });
    parser.on('closeTag', (name) => {
      within = '';
      close?.(bare(name));
    });
    parser.on('text', (written, decode) => text?.(decode(written), within));
    parser.on('cdata', (written) => text?.(written, within));
    guarded(file, () => parser.parse(chunks.map((chunk) => decoder.decode(chunk, { stream: true })).join('')));
  };
}
