/** Writes a matched sheet into a game: its new stats, its rows, and the matching by which the command line reads it too. */
import { nameKey } from '../../base/names.ts';
import { attempt, type Problem, refuse, refuseAll } from '../../base/problems.ts';
import { loadRuleset } from '../../ruleset/load.ts';
import { mergedTree, writtenTree } from '../../ruleset/read/source.ts';
import { childOf, entriesOf, plainOf, type Tree } from '../../ruleset/read/tree.ts';
import { readTree } from '../../ruleset/read/yaml-tree.ts';
import { gameOf } from '../../ruleset/sheets/columns.ts';
import { measureOf } from '../../ruleset/sheets/guess/columns.ts';
import { type Guess, type Guesses, matchingOf, withTargets } from '../../ruleset/sheets/guess/guess.ts';
import { defaultOf, newStatName } from '../../ruleset/sheets/guess/new-stats.ts';
import { newIn } from '../../ruleset/sheets/guess/targets.ts';
import { MINUS, NAME, type Section } from '../../ruleset/sheets/headings.ts';
import { documentOf } from '../../ruleset/sheets/lower.ts';
import {
  labelOf,
  type Matching,
  matchingIn,
  matchingText,
  withoutRows,
  writtenMatching,
} from '../../ruleset/sheets/matching.ts';
import type { Sheet } from '../../ruleset/sheets/sheet.ts';
import { type RowChanges, rowChanges, warningsOf, withSheet } from '../edits/add-sheet.ts';
import { PLACEHOLDER } from '../edits/blank.ts';
import { withSplices } from '../edits/write.ts';
import { type Branch, setIn, yamlSplices } from '../edits/yaml-patch.ts';
import { type Files, mainOf, sourceOfFiles } from '../files.ts';

export interface Answers {
  section: Section;
  /** A price grid has none. */
  guessed?: Guesses;
  skipRows: string[];
  weaponRules?: Sheet['weaponRules'];
}

export interface Brought {
  files: Files;
  changes?: RowChanges;
  warnings: Problem[];
}

const NOT_KEPT =
  'This matching is not kept in the rules, since a sheet that they name has the same headings, and means something else by them.';

const rootOf = (files: Files): Tree => writtenTree(sourceOfFiles(files));

const patched = (files: Files, patch: Branch): Files =>
  withSplices(files, new Map([[mainOf(files), yamlSplices(mainOf(files).text, patch, rootOf(files))]]));

/** A blank game's one unit is only there to hold the place of the designer's own. */
const isBlank = (root: Tree): boolean =>
  !childOf(root, 'turn') &&
  entriesOf(childOf(root, 'stats')).length === 0 &&
  JSON.stringify(plainOf(childOf(root, 'units') ?? root)) === JSON.stringify({ [PLACEHOLDER]: { cost: 10 } });

/** Declares each new stat in `patch`, and gives the guesses with the headings that those stats are read by. */
function withNewStats(guesses: Guess[], section: Section, root: Tree, patch: Branch): Guess[] {
  const game = gameOf(root);
  const taken = guesses.flatMap(({ target }) => newIn(target)?.role ?? []) as string[];
  return guesses.map((guess) => {
    const made = newIn(guess.target);
    if (!made) return guess;
    const name = made.role ?? newStatName(guess.column, game, taken);
    taken.push(name);
    const minus = MINUS.test(guess.target) ? 'minus ' : '';
    const value = defaultOf(guess.column, name, section === 'units' && isBlank(root) && !made.ofWeapon && !minus);
    const adds = section === 'gear' && !made.ofWeapon && typeof value === 'number';
    setIn(patch, [made.ofWeapon ? 'weapon_stats' : 'stats', name], adds ? 0 : value);
    const prefix = made.ofWeapon ? 'weapon ' : section === 'units' ? '' : adds ? 'add ' : 'set ';
    const isAsHeaded = !minus && !prefix && nameKey(guess.column.key) === nameKey(name);
    return { ...guess, target: minus + prefix + name, ...(isAsHeaded && { unaided: name }) };
  });
}

/** A sheet that the rules name is read by the same matching, and must come to what it did before. */
function withMatching(files: Files, section: Section, matching: Matching): Files | undefined {
  const written = writtenMatching(matching);
  if (!written.has('skip_rows') && matchingIn(rootOf(files), section).skipRows.length > 0)
    written.set('skip_rows', null);
  if (written.size === 0) return files;
  const patch: Branch = new Map([['matching', new Map([[section, written]])]]);
  const isSound = (each: Files, faults: Problem[] = []): boolean =>
    attempt(faults, () => mergedTree(sourceOfFiles(each), faults)) !== undefined && faults.length === 0;
  const main = mainOf(files);
  const end = { from: main.text.length, to: main.text.length };
  // A file that is laid out as ours are gets a block of its own, with a comment.
  const isFirst =
    !childOf(readTree(main), 'matching') && /^format:/m.test(main.text) && !/^\.\.\.|^\t|\r/m.test(main.text);
  const insert = (main.text.endsWith('\n') ? '' : '\n') + matchingText({ [section]: matching });
  const after = isFirst ? withSplices(files, new Map([[main, [{ ...end, insert }]]])) : patched(files, patch);
  if (!isSound(files)) return after;
  const changes = isSound(after) ? rowChanges(files, after) : undefined;
  return changes && Object.values(changes).every((names) => names.length === 0) ? after : undefined;
}

/** A new stat may be named like wounds in a game whose figures have one each, and then the rules must say so. */
function checked(files: Files): Files {
  const faults: Problem[] = [];
  if (attempt(faults, () => loadRuleset(sourceOfFiles(files)))) return files;
  if (!faults.some(({ message }) => message.includes('`wounds: 1`'))) refuseAll(faults);
  const single = patched(files, new Map([['wounds', 1]]));
  loadRuleset(sourceOfFiles(single));
  return single;
}

/** `isSound` says that the game has no mistake now, so that it must have none afterwards. */
export function bringIn(before: Files, given: Sheet, answers: Answers, isSound: boolean): Brought {
  const { section, guessed, skipRows, weaponRules } = answers;
  if (guessed && !guessed.guesses.some(({ target }) => target === NAME))
    refuse('Choose the column that has the names.');
  const [root, patch] = [rootOf(before), new Map() as Branch];
  const starts = isBlank(root) && section === 'units';
  if (starts) setIn(patch, ['units', PLACEHOLDER], null);
  const measure = isBlank(root) && !childOf(root, 'measure') ? measureOf(given) : undefined;
  if (measure) patch.set('measure', measure);
  const settled = guessed && { ...guessed, guesses: withNewStats(guessed.guesses, section, root, patch) };
  const declared = patched(before, patch);
  const kept = gameOf(root).matching?.[section];
  const names = settled?.guesses.find(({ target }) => target === NAME)?.column.place ?? 0;
  // Rows that are left out of other sheets stay so, but one of this sheet's may have been brought back.
  const elsewhere = kept?.skipRows.filter((name) => !given.rows.some((row) => labelOf(row, names) === name)) ?? [];
  const matching = settled && matchingOf(settled.guesses, { skipRows: [...elsewhere, ...skipRows], weaponRules }, kept);
  const remembering = matching ? withMatching(declared, section, matching) : declared;
  const headed = settled && { ...withoutRows(withTargets(given, settled), section, skipRows), weaponRules };
  const [base, sheet] = [remembering ?? declared, documentOf(headed ?? given)];
  const filled = withSheet(base, section, sheet);
  const files = isSound ? checked(filled) : filled;
  const warnings = [...warningsOf(base, section, sheet), ...(remembering ? [] : [{ message: NOT_KEPT }])];
  return { files, changes: rowChanges(starts ? declared : before, files), warnings };
}
