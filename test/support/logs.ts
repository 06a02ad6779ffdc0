/** Reads logs of games that are given as text. */
import { sourceOf } from '../../src/base/problems.ts';
import { loadLibrary } from '../../src/library/node/files.ts';
import { scenarioOf } from '../../src/ruleset/play/in-play.ts';
import { openSheet } from '../../src/ruleset/sheets/open.ts';
import { NO_FILES } from '../../src/studies/opener.ts';
import { readLog } from '../../src/studies/playtests/log/log.ts';

export const openerOf = (text) => ({
  ...NO_FILES,
  sheet: (_, choice) => openSheet('log.csv', text, loadLibrary, choice),
});

export const logOf = (ruleset, text, named = []) =>
  readLog(
    ruleset,
    sourceOf('sheet', 'log.csv'),
    named.map((each) => sourceOf('forces', each)),
    scenarioOf(ruleset),
    openerOf(text),
  );
