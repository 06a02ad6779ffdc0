/** The rules and the forms as the fragment of a link, which no server ever sees; or as a backup. */
import { deflateSync, Inflate, strToU8 } from 'fflate';
import { refuse } from '../../base/problems.ts';
import { type Shared, sharedSchema } from '../keeping/work.ts';

const MOST_BYTES = 1_000_000;
/** Deflate can grow a thousandfold, so it is fed a little at a time. */
const SLICE = 1_000;
const DAMAGED = 'This link is damaged, or was cut short on its way. Ask for it again, or for the rule file.';

export function fragmentOf({ files, values, view }: Shared): string {
  const bytes = strToU8(JSON.stringify({ format: 1, files, values, view }));
  if (bytes.length > MOST_BYTES) refuse('These rules are too large for a link. Download them, and send the file.');
  const letters = Array.from(deflateSync(bytes, { level: 9 }), (byte) => String.fromCharCode(byte));
  return btoa(letters.join('')).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Nothing, once it passes the limit. */
function inflate(packed: string): string | undefined {
  const bytes = Uint8Array.from(atob(packed.replaceAll('-', '+').replaceAll('_', '/')), (one) => one.charCodeAt(0));
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let [text, size] = ['', 0];
  const stream = new Inflate((part, last) => {
    size += part.length;
    text += decoder.decode(part, { stream: !last });
  });
  for (let at = 0; at < bytes.length && size <= MOST_BYTES; at += SLICE)
    stream.push(bytes.subarray(at, at + SLICE), at + SLICE >= bytes.length);
  return size > MOST_BYTES ? undefined : text;
}

export function unpackLink(packed: string): Shared {
  let data: { format?: unknown } | null | undefined;
  try {
    const text = inflate(packed);
    data = text === undefined ? undefined : JSON.parse(text);
  } catch {
    refuse(DAMAGED);
  }
  if (data === undefined) refuse(`This link unpacks to over ${MOST_BYTES / 1e6} MB, so it was not opened.`);
  return sharedIn(data, 'link', DAMAGED);
}

function sharedIn(data: { format?: unknown } | null, what: string, damaged: string): Shared {
  const { format, ...shared } = data ?? {};
  if (typeof format !== 'number') refuse(damaged);
  return (
    (format === 1 ? sharedSchema.safeParse(shared).data : undefined) ??
    refuse(`This ${what} holds something that this workbench does not know. It may be from a later release.`)
  );
}

export function unpackBackup(text: string): Shared {
  const damaged = 'This backup is damaged, or was cut short.';
  let data: { format?: unknown } | null;
  try {
    data = JSON.parse(text);
  } catch {
    refuse(damaged);
  }
  return sharedIn(data, 'backup', damaged);
}
