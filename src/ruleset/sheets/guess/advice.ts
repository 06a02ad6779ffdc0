/** Tells somebody whose sheet has unknown headings how to keep them, with the lines to write. */
import { type Problem, quote } from '../../../base/problems.ts';
import type { Game } from '../columns.ts';
import { NAME, type Section } from '../headings.ts';
import { lookUpIn } from '../matching.ts';
import { nameOf, type Sheet } from '../sheet.ts';
import { guessColumns } from './guess.ts';
import { newIn } from './targets.ts';

const MOST_COLUMNS = 60;

const inYaml = (text: string): string => (/^\p{L}[\p{L}\d .]*$/u.test(text) ? text : JSON.stringify(text));

/** Nothing, unless we know some of its words. A doubtful guess is left out of the lines, so that it can't be pasted unread. */
export function adviceOnMatching(sheet: Sheet, section: Section, game: Game): Problem[] {
  if (sheet.matched || sheet.rows.some(({ cells }) => cells.length > MOST_COLUMNS)) return [];
  const kept = game.matching ? lookUpIn(game.matching[section]) : () => undefined;
  const all = guessColumns(sheet, section, { game }).guesses;
  const guesses = all.filter(
    ({ column, target, unaided, role, doubt }) =>
      role && column.heading && !newIn(target) && (target !== unaided || doubt) && target !== kept(column.key),
  );
  const isMisplaced = all.some(
    ({ target, doubt, column }) => target === NAME && doubt && /^(weapon|item)/i.test(column.key),
  );
  if (isMisplaced || !guesses.some(({ target, unaided, doubt }) => !unaided && (target !== NAME || !doubt))) return [];
  const pairOf = ({ column, target }: (typeof guesses)[number]): string => `${inYaml(column.key)}: ${inYaml(target)}`;
  const sure = guesses.filter(({ doubt }) => !doubt).map(pairOf);
  const lines = `\`matching: { ${section}: { columns: { ${sure.join(', ') || 'HEADING: STAT'} } } }\``;
  const how = `To keep the headings of ${nameOf(sheet)}, say in the rule file what each is, or that it is \`skip\`: ${lines}.`;
  return [
    { message: `${how} The workbench writes this for you, if you drop the sheet on it.` },
    ...guesses.flatMap((guess) =>
      guess.doubt ? { message: `Add ${quote(pairOf(guess))} only if you are sure. ${guess.doubt}` } : [],
    ),
  ];
}
