import { attempt, InputError, type Problem, readAll, refuse } from '../../base/problems.ts';
import { costOfForce } from '../../ruleset/forces/cost.ts';
import { faultsOfForce } from '../../ruleset/forces/legality.ts';
import { parseForce } from '../../ruleset/forces/parse.ts';
import { loadRuleset } from '../../ruleset/load.ts';
import type { RulesetSource } from '../../ruleset/model.ts';
import { section } from '../../ruleset/read/validate.ts';
import { isAdded, isSheet } from '../../ruleset/sheets/lower.ts';
import { NO_FILES } from '../opener.ts';
import { listOption, sourcesOf, textOption } from '../options.ts';
import { defineStudy, headerOf } from '../study.ts';
import { changesBetween } from './differences.ts';
import { namedList } from './handout.ts';
import type { ChangesResult } from './result.ts';

/** The rules without this run's changes; or if it has none, the file that they extend. */
function formerOf({ files, overrides }: RulesetSource): RulesetSource {
  if (overrides.length > 0 || files.some(isAdded))
    return { files: files.filter((file) => !isAdded(file)), overrides: [] };
  if (files.filter((file) => !isSheet(file)).length > 1) return { files: files.slice(1), overrides: [] };
  refuse('There is nothing to compare these rules with. Give the older ones, in `since`.');
}

export const changes = defineStudy({
  name: 'changes',
  summary: 'what changed between two versions? A list to hand to the players',
  arguments: ['lists'],
  examples: [
    'changes edition-2.yaml --since javukchari --out changes.html',
    'changes javukchari "25 man + shield" --set gear.shield.cost=2',
  ],
  schema: section({
    lists: listOption('forces to cost under both versions, each with any "NAME: " before it'),
    since: textOption(
      'the older rules (default: these before any changes, or else the file that they extend)',
      'RULES',
    ),
  }),
  prepare(ruleset, options, locate, opener = NO_FILES) {
    const older = loadRuleset(
      options.since === undefined ? formerOf(ruleset.source) : { files: opener.rules(locate('since')), overrides: [] },
    );
    const lists = readAll(sourcesOf({ options, locate }, 'lists'), (source) => {
      const { name, force: text } = namedList(source, opener);
      const faults: Problem[] = [];
      const [was, is] = [attempt([], () => parseForce(older, text)), attempt(faults, () => parseForce(ruleset, text))];
      if (!was && !is) throw new InputError(faults);
      return {
        name: name ?? text.text,
        before: was && older.priced ? costOfForce(older, was) : null,
        after: is && ruleset.priced ? costOfForce(ruleset, is) : null,
        problems: is
          ? faultsOfForce(ruleset, is)
          : faults.map(({ message }) => message.replace(/ (Choose from|Did you mean) .*/, '')),
      };
    });
    const since = { name: older.name, hash: older.hash };
    const result: ChangesResult = {
      ...headerOf('changes', ruleset),
      since,
      changes: changesBetween([older, ruleset]),
      lists,
    };
    return async () => result;
  },
});
