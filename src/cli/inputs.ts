/** A command's words, as the library takes them. Its first argument names the rule file or the experiment. */
import type { Command } from 'commander';
import { type Files, openSheets } from '../library/files.ts';
import { diskIn } from '../library/node/disk.ts';
import { findDocument } from '../library/node/files.ts';
import type { Inputs } from '../library/prepare.ts';
import { frontShape, readFlags } from './flags.ts';

/** `through` may change how the disk is read. */
export function inputsOf(command: Command, through = (disk: Files): Files => disk): Inputs {
  const [first] = command.args;
  const [front] = readFlags(command, frontShape);
  const files = through(diskIn(front.encoding));
  return {
    files,
    // A roll that belongs to no game is typed in the place of the rules.
    read: (shape) => readFlags(command, shape, { roll: first }),
    open: (shelf) => [findDocument(shelf, first, '.', { codePage: front.encoding }), first],
    sheets: () => openSheets(front, files.findSheet),
  };
}
