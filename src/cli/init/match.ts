/** Matches a sheet's columns to a template. A sure guess is taken, and one that is doubtful is only told. */

import { nameKey, suggestion } from '../../base/names.ts';
import { attempt, quote, refuse, type Source, sourceOf, wholeOf } from '../../base/problems.ts';
import { readTree } from '../../ruleset/read/yaml-tree.ts';
import { gameOf } from '../../ruleset/sheets/columns.ts';
import { tableOf } from '../../ruleset/sheets/guess/columns.ts';
import { type Guess, guessColumns, matchingOf, rowsToSkip, withTargets } from '../../ruleset/sheets/guess/guess.ts';
import { newIn, newTarget } from '../../ruleset/sheets/guess/targets.ts';
import { findListing, headingKey, NAME, type Section } from '../../ruleset/sheets/headings.ts';
import { withoutRows } from '../../ruleset/sheets/matching.ts';
import { doubtsOfGrid, priceGridIn } from '../../ruleset/sheets/price-grid.ts';
import { WHOLE_COST } from '../../ruleset/sheets/whole-cost.ts';
import type { GivenSheet } from './from-sheets.ts';

/** Those of every template. */
const WEAPON_RULES = { ranged: 'shoot', melee: 'melee' };

export interface Matched extends GivenSheet {
  /** What was guessed, and what was not. */
  taken: string[];
  doubts: string[];
}

/** `--column HEADING=MEANING`, checked against the headings of every sheet. */
export function readColumns(flags: Source[], sheets: GivenSheet[]): Map<string, string> {
  const keys = sheets.flatMap(({ sheet }) => tableOf(sheet, 'units').columns.map(({ key }) => key));
  return new Map(
    flags.map((flag) => {
      const [, heading, target] =
        /^(.+)=\s*([^=]*\S)\s*$/.exec(flag.text) ??
        refuse('Write HEADING=MEANING, as in `--column Punkte=cost`.', wholeOf(flag));
      const key = keys.find((each) => headingKey(each) === headingKey(heading));
      return [
        key ?? refuse(`${quote(heading)} heads no column. ${suggestion(heading, keys)}`, wholeOf(flag)),
        target.toLowerCase(),
      ];
    }),
  );
}

const flagFor = ({ column, target }: Guess): string => quote(`--column "${column.key}=${target}"`);

/** `links` are those of `--stat`, whose columns and stats are spoken for. */
export function matchSheet(
  given: GivenSheet,
  section: Section,
  template: string,
  chosen: Map<string, string>,
  links: Source[],
): Matched {
  const { sheet } = given;
  const game = gameOf(readTree(sourceOf('template', template).document));
  const grid = attempt([], () => priceGridIn(sheet, section, game, []));
  const answers = new Map(chosen);
  const linked = links.map(({ text }) => text.split('='));
  for (const { key } of tableOf(sheet, section).columns)
    if (linked.some(([, heading = '']) => headingKey(heading) === headingKey(key))) answers.set(key, newTarget(false));
  const { index, guesses: all } = guessColumns(sheet, section, { game, isNew: true }, answers);
  const names = all.find(({ target }) => target === NAME);
  const isGear =
    section === 'units' &&
    !chosen.has(names?.column.key ?? '') &&
    findListing(sheet, 'gear') &&
    !findListing(sheet, 'units');
  // The reader has its own words for a price grid, and for a list of gear that was given as units.
  if (!names || isGear || (grid && names.doubt && doubtsOfGrid(grid, game).length === 0))
    return { ...given, taken: [], doubts: [] };
  if (names.doubt)
    refuse(
      `No column of ${sheet.file} is headed \`Name\`. If ${quote(names.column.key)} has the names, add ${flagFor(names)}.`,
    );
  const doubts: string[] = [];
  const guesses = all.map((guess): Guess => {
    const { column, target, unaided, doubt, role } = guess;
    if (chosen.has(column.key) || target === NAME) return guess;
    if (doubt && (target === WHOLE_COST || (target === 'cost' && all.some((each) => each.target === 'group size')))) {
      const [one, every] = ['cost', WHOLE_COST].map((each) => flagFor({ ...guess, target: each }));
      // Our own heading means the cost of one figure, unless the numbers say otherwise.
      if (unaided !== 'cost' || target === WHOLE_COST)
        refuse(`${doubt} Say which: ${one} for one, or ${every} for all.`);
      doubts.push(
        `${quote(column.key)} is read as the cost of one figure. If it is for all, start again with ${every}.`,
      );
      return { ...guess, target: 'cost' };
    }
    const asTyped = { ...guess, target: unaided ?? '' };
    if (answers.has(column.key) || target === unaided || linked.some(([stat]) => nameKey(stat) === nameKey(target)))
      return asTyped;
    // The reader would take `W` for wounds, whatever it is in the sheet's own language.
    if (unaided === 'wounds' && role && (doubt || newIn(target))) {
      if (!doubt && newIn(target)?.role) return { ...guess, target: role };
      refuse(
        `${doubt ?? `${quote(column.key)} may be wounds, or ${role}.`} Say which, as in ${flagFor(asTyped)} or ${flagFor({ ...guess, target: role === 'wounds' ? 'skip' : role })}.`,
      );
    }
    // With no weapons, a figure's own `range` says whether it shoots.
    if (section === 'units' && /weapon /.test(target))
      return role === 'range' && !doubt ? { ...guess, target: 'range' } : asTyped;
    if (newIn(target)) return asTyped;
    if (doubt)
      doubts.push(
        `${quote(column.key)} may be ${quote(target)}, but is not read so. ${doubt} If you are sure, start again with ${flagFor(guess)}.`,
      );
    return doubt ? asTyped : guess;
  });
  const targets = guesses.map(({ target }) => target);
  const isArmed = section === 'gear' && targets.includes('weapon range') && !targets.includes('weapon rule');
  if (isArmed)
    doubts.push(
      `${sheet.file} has no column \`Rule\`, so a weapon with a range attacks by \`shoot\`, and any other by \`melee\`, which reads nothing of a weapon yet.`,
    );
  const read = { index, guesses: guesses.filter(({ target }) => target !== '') };
  const renamed = read.guesses.filter(({ target, unaided }) => target !== unaided);
  // In a sheet that needs no matching, the reader asks about such rows itself.
  const skipRows = renamed.length > 0 ? rowsToSkip(sheet, { index, guesses: all }) : [];
  const matching = matchingOf(read.guesses, { skipRows, weaponRules: isArmed ? WEAPON_RULES : undefined });
  return {
    ...given,
    sheet: { ...withoutRows(withTargets(sheet, read), section, skipRows), weaponRules: matching.weaponRules },
    matching,
    taken: [
      ...renamed.map(({ column, target }) => `${column.key}: ${target}`),
      ...skipRows.map((row) => `the row ${row}: skip`),
    ],
    doubts,
  };
}
