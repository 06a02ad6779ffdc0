/** `init`: a working game in a folder, from a template, a bundled game or a designer's sheets. */

import { basename, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Command } from 'commander';
import { listNames, nameKey, suggestion } from '../../base/names.ts';
import {
  attempt,
  type Document,
  describeProblem,
  InputError,
  printable,
  problem,
  quote,
  refuse,
} from '../../base/problems.ts';
import { diskIn, findSheet } from '../../library/node/disk.ts';
import { bundledNames, readInstalled } from '../../library/node/files.ts';
import { commandLine } from '../../report/text/command-line.ts';
import { type FindFile, gatherSource, sheetWarnings } from '../../ruleset/read/source.ts';
import type { Section } from '../../ruleset/sheets/headings.ts';
import { splitReference } from '../../ruleset/sheets/open.ts';
import { checkFile } from '../../studies/check/check.ts';
import type { CheckResult } from '../../studies/check/result.ts';
import { prepareExperiment } from '../../studies/experiment/file.ts';
import { listOption, textOption } from '../../studies/options.ts';
import { declare, encodingOption, readFlags } from '../flags.ts';
import { addCommand } from '../help.ts';
import { adviceOn, listed, paragraph } from '../init/advice.ts';
import { fitToSheets, type GivenSheet } from '../init/from-sheets.ts';
import { matchSheet, readColumns } from '../init/match.ts';
import { yamlText } from '../init/template.ts';
import { checkVacant, writeNew } from '../init/write.ts';

/** The first is the default. */
export const TEMPLATES = ['opposed', 'hit-wound-save', 'table', 'squads-and-heroes', 'ranks-and-flanks'];

const [RULES, EXPERIMENT] = ['rules.yaml', 'experiment.yaml'];
const SCHEMAS = { rules: 'rule-file.schema.json', experiment: 'experiment.schema.json' };
const SCHEMA_FOLDER = 'schemas';

const initShape = {
  from: textOption(`a template (${TEMPLATES.join(', ')}) or a bundled game (default: ${TEMPLATES[0]})`, 'NAME'),
  units: textOption('your sheet of units, which stays their source', 'FILE'),
  gear: textOption('your sheet of gear, to go with --units', 'FILE'),
  encoding: encodingOption,
  stat: listOption(
    "which column of your units is one of the template's stats, as in move=Speed; repeat it for more",
    'STAT=HEADING',
  ),
  column: listOption(
    'what a column of your sheets is, as in Punkte=cost, KG=fight or Seite=skip; repeat it for more',
    'HEADING=MEANING',
  ),
};

/** The schema lies beside the game, so that completion needs no network and survives a move. */
const withSchema = (schema: string, text: string): string =>
  `# yaml-language-server: $schema=${SCHEMA_FOLDER}/${schema}\n${text}`;

function originOf(given: string): string {
  const all = [...TEMPLATES, ...bundledNames('rulesets')];
  const advice = /\.(csv|tsv|xlsx)\b/i.test(given) ? 'Give a sheet with `--units`.' : suggestion(given, all);
  return (
    all.find((name) => name === nameKey(given)) ??
    refuse(`${quote(given)} is neither a template nor a bundled game. ${advice}`)
  );
}

function sheetAt(given: string, usual: Section, folder: string, codePage?: string): GivenSheet {
  const [path, tab] = splitReference(given);
  const reference = relative(folder, path).replaceAll(sep, '/') + (tab === undefined ? '' : `#${tab}`);
  return { sheet: JSON.parse(findSheet(path, { tab, usual, codePage }).text), reference };
}

/** A game with one unit, or a free one, has no matrix. It is asked instead whether going first matters. */
function experimentFor(rules: Document, { units }: CheckResult, findRuleFile: FindFile): string {
  const text = readInstalled('templates', EXPERIMENT);
  const find: FindFile = (reference, from, ...rest) =>
    from.name === EXPERIMENT ? rules : findRuleFile(reference, from, ...rest);
  const fighter = units.find(({ fights }) => fights);
  if (!fighter || attempt([], () => prepareExperiment({ name: EXPERIMENT, text }, find, { set: [] }))) return text;
  const force = yamlText(`"${fighter.name}"`);
  return text
    .replace(
      /study: matrix\n.*/,
      () => `study: skirmish\n    title: Does going first matter?\n    a: ${force}\n    b: ${force}`,
    )
    .replace('expect: wins', 'expect: first-turn');
}

function start(command: Command, folder: string): string[] {
  const [{ from, units, gear, encoding, stat = [], column = [] }, locate] = readFlags(command, initShape);
  const { findFrom } = diskIn(encoding);
  if (/\.(csv|tsv|xlsx|ya?ml)$/i.test(folder))
    refuse(`Name a folder to start in, as in \`init my-game\`. A sheet goes after \`--units\`.`);
  const origin = originOf(from ?? TEMPLATES[0]);
  const isTemplate = TEMPLATES.includes(origin);
  if (units === undefined && (gear !== undefined || stat.length + column.length > 0))
    refuse('`--gear`, `--stat` and `--column` go with a sheet of units. Add `--units FILE`.');
  if (units !== undefined && !isTemplate)
    refuse(
      `A sheet starts from a template: ${listNames(TEMPLATES, 'or')}. To play your units by a bundled game's rules, add \`--units\` to any other command.`,
    );
  const [rulesPath, experimentPath] = [RULES, EXPERIMENT].map((name) => join(folder, name));
  const schemas = Object.values(SCHEMAS).map(
    (name) => [join(folder, SCHEMA_FOLDER, name), readInstalled('docs', name)] as const,
  );
  checkVacant([rulesPath, experimentPath, ...schemas.map(([path]) => path)]);

  const original = readInstalled(isTemplate ? 'templates' : 'rulesets', `${origin}.yaml`);
  const asTyped = [units, gear].map((given, index) =>
    given === undefined ? undefined : sheetAt(given, index === 0 ? 'units' : 'gear', folder, encoding),
  );
  const links = stat.map((_, index) => locate('stat', index));
  const chosen = readColumns(
    column.map((_, index) => locate('column', index)),
    asTyped.flatMap((each) => each ?? []),
  );
  const sheets = asTyped.map(
    (each, index) =>
      each && matchSheet(each, index === 0 ? 'units' : 'gear', original, chosen, index === 0 ? links : []),
  );
  const fitting = sheets[0] && fitToSheets(original, sheets[0], sheets[1], links);
  const name = `name: ${yamlText(basename(resolve(folder)).trim() || 'My game')}`;
  const body = fitting?.text ?? original;
  const rules = withSchema(SCHEMAS.rules, isTemplate ? body.replace(/^name: .*/m, () => name) : body);
  const document = { name: rulesPath, text: rules };
  const checked = checkFile(document, findFrom);
  const { errors } = checked;
  if (errors.length > 0) {
    const help = `Nothing was written. Mend the sheet, or set a column aside with \`--column HEADING=skip\`. A weapon's \`Rule\` is \`shoot\` or \`melee\`.`;
    throw new InputError([...errors, problem(help)]);
  }
  const experiment = withSchema(SCHEMAS.experiment, experimentFor(document, checked, findFrom));
  writeNew(new Map([[rulesPath, rules], [experimentPath, experiment], ...schemas]));

  const others = listNames(
    TEMPLATES.filter((each) => each !== origin),
    'or',
  );
  const outside = sheets.flatMap((each) =>
    each && (each.reference.startsWith('../') || isAbsolute(each.reference)) ? each.sheet.file : [],
  );
  const typed = (verb: string, path: string): string =>
    commandLine([
      verb,
      (path.startsWith('-') ? './' : '') + path.replaceAll(sep, '/'),
      ...(encoding ? ['--encoding', encoding] : []),
    ]);
  return [
    paragraph(
      `Started a game from the ${isTemplate ? 'template' : 'bundled game'} ${quote(origin)}.` +
        (from === undefined ? ` For other dice, or a game of units, start with \`--from\` and ${others}.` : ''),
    ),
    ...listed('Wrote:', [
      `${rulesPath}: the game`,
      `${experimentPath}: questions to ask of it`,
      `${join(folder, SCHEMA_FOLDER)}${sep}: lets an editor complete what you type in those`,
    ]),
    ...listed(
      `Your headings are read as these. To correct one, change it under ${quote('matching')} in ${rulesPath}:`,
      sheets.flatMap((each) => each?.taken ?? []),
    ),
    ...(fitting
      ? adviceOn(
          { ...fitting, doubts: [...sheets.flatMap((each) => each?.doubts ?? []), ...fitting.doubts] },
          rulesPath,
          rules,
        )
      : []),
    ...listed('The sheets:', sheetWarnings(gatherSource(document, findFrom)).map(describeProblem)),
    ...[...new Set(outside)].map((file) =>
      paragraph(`${file} is outside the folder. If you move or share the game, keep the two together.`),
    ),
    ['Type next:', typed('check', rulesPath), typed('price', rulesPath), typed('run', experimentPath)].join('\n  '),
  ];
}

export function addInit(program: Command): void {
  const summary = 'start a game of your own, from a template, a bundled game or a spreadsheet';
  const examples = ['init my-game', 'init my-game --from hit-wound-save', 'init my-game --from warband'];
  const command = addCommand(program, { name: 'init', summary, detail: '. It never overwrites anything', examples });
  declare(command.argument('[FOLDER]', 'where to write it (default: this folder)'), initShape);
  command.action((folder = '.') => {
    process.stdout.write(printable(`${start(command, folder).join('\n\n')}\n`));
  });
}
