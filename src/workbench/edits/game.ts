/** An edit of a game's shape says what the rules should come to. The files are then changed until they do. */
import { nameKey } from '../../base/names.ts';
import { attempt, InputError, type Problem, quote, refuse, refuseAll } from '../../base/problems.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { layerTrees, mergedTree } from '../../ruleset/read/source.ts';
import { childOf, itemsOf, ROSTERS } from '../../ruleset/read/tree.ts';
import { readTree } from '../../ruleset/read/yaml-tree.ts';
import { type Files, mainOf, sourceOfFiles } from '../files.ts';
import type { Reword } from '../studies/pins.ts';
import type { Values } from '../studies/questions.ts';
import { type Branch, type Data, dataOf, difference, keysOf, valueAt } from './data.ts';
import { rulesetOf } from './edits.ts';
import { withRows } from './sheet-rows.ts';
import { withSplices } from './write.ts';
import { yamlSplices } from './yaml-patch.ts';

export interface Game {
  /** With any bundled game that they extend. */
  files: Files;
  ruleset: Ruleset;
  /** What is typed in the studies' forms. */
  values: Values;
  /** What the designer should know of the edit that made it. */
  remarks?: string[];
  /** How pinned results must now be worded, if that edit was a rename. */
  reword?: Reword;
}

export type Edit = (game: Game) => Game;

/** Removing a value may uncover that of an extended file, and changing one may change its aliases. */
const MOST_PASSES = 8;
/** Sheets are read by these. */
const READ_FIRST = ['stats', 'weapon_stats', 'matching'];

/** The change can be made once the rows of this section are in the rule file. */
export class InSheet extends InputError {
  constructor(
    readonly section: string,
    why = `This can't be written into the sheet of ${section}.`,
  ) {
    super([{ message: why }]);
  }
}

/** A copy, which may be changed. */
export const rulesOf = ({ source }: Ruleset): Data => dataOf(mergedTree(source, []));

function withPatch(files: Files, patch: Branch, merged = readTree(mainOf(files))): Files {
  const main = mainOf(files);
  return withSplices(files, new Map([[main, yamlSplices(main.text, patch, merged)]]));
}

const hasSheet = (files: Files, section: string): boolean =>
  itemsOf(childOf(readTree(mainOf(files)), section)).some((item) => item.kind === 'scalar' && item.value !== null);

/** The sheets stay as they are, and the game no longer reads them. */
export function withRowsCopied(game: Game, section: string): Game {
  const rows = dataOf(childOf(layerTrees(game.ruleset.source)[0], section) ?? refuse('There are no such rows.'));
  // Entries would be merged with what is there, so something else takes its place first.
  const cleared = withPatch(game.files, new Map([[section, 0]]));
  const files = withPatch(cleared, new Map([[section, rows]]));
  return { ...game, files, ruleset: rulesetOf(files) };
}

/** Makes an edit, copying into the rule file the rows of any sheet that can't take it. */
export const leavingSheets =
  (edit: Edit): Edit =>
  (game) => {
    try {
      return edit(game);
    } catch (error) {
      if (!(error instanceof InSheet)) throw error;
      return leavingSheets(edit)(withRowsCopied(game, error.section));
    }
  };

function settled(start: Files, wanted: Data): Files {
  let files = start;
  for (let pass = 0; ; pass++) {
    const [source, problems] = [sourceOfFiles(files), [] as Problem[]];
    const merged = mergedTree(source, problems);
    const whole = difference(dataOf(merged), wanted) as Branch | undefined;
    if (!whole) return files;
    const first = [...whole].filter(([key]) => READ_FIRST.includes(String(key)));
    const patch = first.length > 0 ? new Map(first) : whole;
    const sheeted = ROSTERS.filter((section) => patch.has(section) && hasSheet(files, section));
    if (pass === MOST_PASSES) {
      if (sheeted.length > 0) throw new InSheet(sheeted[0]);
      refuseAll(problems);
      refuse(`This can't be written without changing something else. Make the change in the rule file.`);
    }
    const faults: Problem[] = [];
    const rowed = sheeted.reduce((before, section) => {
      if (before !== files) return before;
      const after = attempt(faults, () => withRows(files, source, section, patch.get(section) as Branch, wanted));
      if (!after) throw new InSheet(section, faults[0].message);
      return after;
    }, files);
    // Rows that have come or gone move the rest, so they are read again first.
    const next = rowed === files ? attempt(faults, () => withPatch(files, patch, merged)) : rowed;
    if (!next) throw sheeted.length > 0 ? new InSheet(sheeted[0], faults[0].message) : new InputError(faults);
    files = next;
  }
}

/** What an extended file has can be removed or changed, but whatever is new comes after it. */
function checkOrder(wanted: Data, got: Data): void {
  const lists = [['scenarios'], ...keysOf(valueAt(wanted, ['scenarios'])).map((name) => ['scenarios', name, 'sides'])];
  for (const steps of lists) {
    const [[first = ''], [now = '']] = [wanted, got].map((data) => keysOf(valueAt(data, steps)));
    if (nameKey(first) !== nameKey(now))
      refuse(`That would put ${quote(now)} first, since it is in a file that this one extends. Change it there.`);
  }
}

/** For an edit that goes by what a form showed, which may be a moment behind an undo, another tab or the disk. */
export const unlessStale =
  (shown: Game, view: (ruleset: Ruleset) => unknown, edit: Edit): Edit =>
  (game) => {
    const textOf = ({ ruleset }: Game): string =>
      JSON.stringify(view(ruleset), (_, value) => (value instanceof Map ? [...value] : value));
    if (game.ruleset !== shown.ruleset && textOf(game) !== textOf(shown))
      refuse('The rules have just changed. Look at them again, and then make your change.');
    return edit(game);
  };

/** `files` may have some of the change already. It is refused if the game would then have a mistake. */
export function becoming(game: Game, wanted: Data, files = game.files): Game {
  const edited = settled(files, wanted);
  const ruleset = rulesetOf(edited, game.ruleset);
  checkOrder(wanted, rulesOf(ruleset));
  return { files: edited, ruleset, values: game.values };
}

export function changed(game: Game, change: (rules: Data) => void): Game {
  const rules = rulesOf(game.ruleset);
  change(rules);
  return becoming(game, rules);
}
