/** What bringing a sheet into a game would come to, with the designer's answers so far. It is worked out off the page's thread. */
import { listNames, nameKey } from '../../base/names.ts';
import { attempt, type Document, type Problem, quote } from '../../base/problems.ts';
import { questionsIn } from '../../dice/walk.ts';
import { loadRuleset } from '../../ruleset/load.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { attackPhasesOf } from '../../ruleset/play/attacks.ts';
import { betterOf } from '../../ruleset/play/better.ts';
import { writtenTree } from '../../ruleset/read/source.ts';
import { childOf } from '../../ruleset/read/tree.ts';
import { type Game, gameOf } from '../../ruleset/sheets/columns.ts';
import { guessColumns, guessSection, rowsToSkip } from '../../ruleset/sheets/guess/guess.ts';
import { newIn } from '../../ruleset/sheets/guess/targets.ts';
import { NAME, type Section } from '../../ruleset/sheets/headings.ts';
import { labelOf } from '../../ruleset/sheets/matching.ts';
import { doubtsOfGrid, priceGridIn } from '../../ruleset/sheets/price-grid.ts';
import type { Sheet } from '../../ruleset/sheets/sheet.ts';
import { withBundled, withoutBundled } from '../bundled.ts';
import { type Files, sourceOfFiles } from '../files.ts';
import { type Answers, type Brought, bringIn } from './bring-in.ts';
import { type Choices, choicesIn } from './choices.ts';

export interface Asked {
  files: Files;
  sheet: Document;
  section?: Section;
  /** By each column's key. */
  columns: Map<string, string>;
  /** By each row's name: whether it is left out. */
  rows: Map<string, boolean>;
  rules: NonNullable<Sheet['weaponRules']>;
}

export interface Match {
  key: string;
  /** Those of the first few rows. */
  cells: string[];
  target: string;
  doubt?: string;
}

export interface Plan {
  section: Section;
  /** A price grid has no columns to match. */
  columns?: Match[];
  choices: Choices;
  /** How many there are, and the numbers of those whose cells are shown. */
  rows: { count: number; shown: number[] };
  leftOut: string[];
  /** If it has weapons, and no column for their rules. */
  weapons?: { rules: Asked['rules']; known: string[] };
  /** What the designer should know before they believe a price. */
  notes: string[];
  /** Each with the name of its row, if leaving that out would mend it. */
  faults: { problem: Problem; row?: string }[];
  result?: Brought;
}

const SHOWN_ROWS = 4;

/** The rules that the game's own weapons use, or else the first that its turn offers. */
function usualRules(ruleset: Ruleset | undefined): Asked['rules'] {
  const phases = ruleset?.turn ? attackPhasesOf(ruleset.turn) : [];
  const [ranged, melee] = (['shoot', 'melee'] as const).map((kind) => phases.flatMap((phase) => phase[kind])[0]);
  const named = (key: string): string | undefined => ruleset?.rulebook.names.get(key);
  return { ranged: ranged?.rule.name ?? named('shoot'), melee: melee?.rule.name ?? named('fight') };
}

function notesOn(
  columns: Match[],
  { section, weapons }: Pick<Plan, 'section' | 'weapons'>,
  ruleset?: Ruleset,
): string[] {
  const has = (test: RegExp): boolean => columns.some(({ target }) => test.test(target));
  const unread = ruleset?.turn ? columns.filter(({ target }) => newIn(target)).map(({ key }) => key) : [];
  const melee = ruleset?.turn && attackPhasesOf(ruleset.turn).flatMap((phase) => phase.melee);
  const own = melee?.find(({ key }) => key === nameKey(weapons?.rules.melee ?? ''));
  const readsWeapon = own && questionsIn([own.rule]).some((asked) => 'owner' in asked && asked.owner === 'weapon');
  return [
    unread.length > 0 &&
      `No rule reads ${listNames(unread, 'or')} yet, so no price will allow for ${unread.length > 1 ? 'them' : 'it'} until one does.`,
    has(/^tags$/) &&
      !ruleset?.turn &&
      'Special rules come in as tags. A tag changes no price until a rule asks for it.',
    own &&
      !readsWeapon &&
      `The rule ${quote(own.rule.name)} reads nothing of a weapon, so a weapon with no range makes no difference yet.`,
    section === 'units' &&
      !ruleset?.turn &&
      has(/\baim\b/) &&
      !has(/\brange\b/) &&
      'No column gives a range, so nobody will shoot until you give one, or add a sheet of weapons.',
  ].filter((note) => typeof note === 'string');
}

function isPriceGrid(sheet: Sheet, section: Section, game: Game): boolean {
  const grid = attempt([], () => priceGridIn(sheet, section, game, []));
  // In French and Spanish too, a list may start with its `Points`.
  return grid !== undefined && doubtsOfGrid(grid, game).length === 0 && !hasNames(sheet, section, game);
}

const hasNames = (sheet: Sheet, section: Section, game: Game): boolean =>
  guessColumns(sheet, section, { game }).guesses.some(({ target, doubt }) => target === NAME && !doubt);

export function planSheet(asked: Asked): Plan {
  const [files, sheet] = [withBundled(asked.files), JSON.parse(asked.sheet.text) as Sheet];
  const root = writtenTree(sourceOfFiles(files));
  const [game, ruleset] = [gameOf(root), attempt([], () => loadRuleset(sourceOfFiles(files)))];
  const section = asked.section ?? guessSection(sheet);
  const setting = { game, isOpen: !childOf(root, 'turn'), measured: ruleset && betterOf.bind(null, ruleset) };
  const guessed = isPriceGrid(sheet, section, game) ? undefined : guessColumns(sheet, section, setting, asked.columns);
  const { index = 0, guesses = [] } = guessed ?? {};
  const names = guesses.find(({ target }) => target === NAME)?.column.place ?? 0;
  const kept = game.matching?.[section];
  const labels = new Set(sheet.rows.map((row) => labelOf(row, names)));
  const usual = [
    ...(guessed ? rowsToSkip(sheet, guessed) : []),
    ...(kept?.skipRows ?? []).filter((name) => labels.has(name)),
  ];
  const leftOut = [...new Set([...usual, ...asked.rows.keys()])].filter((name) => asked.rows.get(name) ?? true);
  const targets = guesses.map(({ target }) => target);
  const needsRules =
    targets.some((target) => /^(minus )?(\(new )?weapon /.test(target)) && !targets.includes('weapon rule');
  const [ours, theirs] = [usualRules(ruleset), kept?.weaponRules];
  const rules = { ranged: theirs?.ranged ?? ours.ranged, melee: theirs?.melee ?? ours.melee, ...asked.rules };
  const weapons = needsRules ? { rules, known: [...(ruleset?.rulebook.names.values() ?? [])] } : undefined;

  const rows = sheet.rows.slice(index + 1).filter((row) => !leftOut.includes(labelOf(row, names)));
  const shown = rows.slice(0, SHOWN_ROWS);
  const columns = guesses.map(({ column: { key, place }, target, doubt }) => {
    return { key, target, doubt, cells: shown.map(({ cells }) => cells[place]?.text ?? '') };
  });
  const problems: Problem[] = [];
  const answers: Answers = { section, guessed, skipRows: leftOut, weaponRules: weapons?.rules };
  const result = attempt(problems, () => bringIn(files, sheet, answers, ruleset !== undefined));
  const faults = problems.map((problem) => {
    const row = problem.place?.cell && guessed && sheet.rows.find(({ number }) => number === problem.place?.line);
    const isOurs = row && row !== sheet.rows[index] && problem.place?.file.startsWith(sheet.file);
    return { problem, row: (isOurs && labelOf(row, names)) || undefined };
  });
  return {
    section,
    columns: guessed && columns,
    choices: choicesIn(game, section, targets),
    rows: { count: rows.length, shown: shown.map(({ number }) => number) },
    leftOut,
    weapons,
    notes: notesOn(columns, { section, weapons }, ruleset),
    faults,
    result: result && { ...result, files: withoutBundled(result.files) },
  };
}
