import { fileNameFor } from '../files.ts';
import type { Work } from './work.ts';

const KEPT_MS = 60_000;

/** The file is named for the game. */
export function download({ name: game }: Work, ending: string, contents: string | Uint8Array): void {
  // With no type of its own, a browser can only save it, and never shows it as a page of this origin.
  const href = URL.createObjectURL(new Blob([contents as BlobPart], { type: 'application/octet-stream' }));
  const name = fileNameFor(game) + ending;
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
