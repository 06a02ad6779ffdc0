/** How a study gets at a file that one of its options names, and at the named forces of an experiment. */
import { type Document, quote, refuse, type Source, wholeOf } from '../base/problems.ts';
import { type FindFile, gatherSource } from '../ruleset/read/source.ts';
import { isSheet } from '../ruleset/sheets/lower.ts';
import { type Choice, openText, splitReference } from '../ruleset/sheets/open.ts';
import type { Sheet } from '../ruleset/sheets/sheet.ts';

export interface NamedForce {
  name: string;
  force: Source;
}

export interface Opener {
  /** A `tab` in the choice overrules any that the reference has after a `#`. */
  sheet(reference: Source, choice: Choice): Sheet;
  /** A rule file, with those that it extends and their sheets. */
  rules(reference: Source): Document[];
  /** By name key. */
  forces: Map<string, NamedForce>;
}

const unopened = (reference: Source): never => refuse(`${quote(reference.text)} can't be opened from here.`, reference);

export const NO_FILES: Opener = { sheet: unopened, rules: unopened, forces: new Map() };

/** Paths start from where the document `from` lies. */
export const openerFrom = (find: FindFile, from: Document, forces = NO_FILES.forces): Opener => ({
  sheet(reference, choice) {
    const [path, tab] = splitReference(reference.text.trim());
    const found = find(path, from, wholeOf(reference), { tab, ...choice });
    return isSheet(found) ? JSON.parse(found.text) : openText(found, { tab, ...choice });
  },
  rules: (reference) => gatherSource(find(reference.text.trim(), from, wholeOf(reference)), find).files,
  forces,
});

/** It also adds to `read` all that it gives, since a result depends on that. */
export function noting(opener: Opener, read: unknown[]): Opener {
  const noted = <T>(value: T): T => {
    read.push(value);
    return value;
  };
  return {
    sheet: (...asked) => noted(opener.sheet(...asked)),
    rules: (reference) => noted(opener.rules(reference)),
    get forces() {
      noted([...opener.forces].map(([key, { name, force }]) => [key, name, force.text]));
      return opener.forces;
    },
  };
}
