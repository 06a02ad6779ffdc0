/** Loads games and plays them in this process. */

import { sourceOf } from '../../src/base/problems.ts';
import { Board } from '../../src/engine/board.ts';
import { loadKernel } from '../../src/engine/installation.ts';
import { localRunner } from '../../src/engine/jobs.ts';
import { diskIn } from '../../src/library/node/disk.ts';
import { findDocument } from '../../src/library/node/files.ts';
import { fightersOf } from '../../src/ruleset/forces/force.ts';
import { parseForce } from '../../src/ruleset/forces/parse.ts';
import { loadRuleset } from '../../src/ruleset/load.ts';
import { scenarioOf } from '../../src/ruleset/play/in-play.ts';
import { gatherSource } from '../../src/ruleset/read/source.ts';
import { STUDIES } from '../../src/studies/catalogue.ts';

export const kernel = loadKernel();
export const engine = { runner: localRunner(kernel, 40) };

export const findRuleFile = diskIn().findFrom;

export const bundled = (name, ...set) => loadRuleset(gatherSource(findDocument('rulesets', name), findRuleFile, set));

export const gameFrom = (text, ...set) => loadRuleset(gatherSource({ name: 'rules.yaml', text }, findRuleFile, set));

export const force = (ruleset, text) => parseForce(ruleset, sourceOf('force', text));

/** Runs a study as its command would, and gives what `--json` would print. */
export async function study(name, ruleset, options, on = engine) {
  const { schema, prepare } = STUDIES.find((each) => each.name === name);
  const parsed = schema.parse(options);
  const locate = (key, index) => sourceOf(key, String(index === undefined ? parsed[key] : parsed[key][index]));
  return prepare(ruleset, parsed, locate)(on);
}

/** The event logs of the first few trials of a skirmish. */
export function battles(ruleset, a, b, { scenario = undefined, tactics = 'stand', seed = 1, trials = 1 } = {}) {
  const board = new Board(kernel, ruleset, scenarioOf(ruleset, scenario));
  const [first, second = first] = tactics.split(',');
  const matchUp = { forces: [a, b].map((text) => fightersOf(force(ruleset, text))), tactics: [first, second] };
  return Array.from({ length: trials }, (_, trial) => board.record(matchUp, seed, trial));
}
