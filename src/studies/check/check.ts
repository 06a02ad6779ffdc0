/** Checks a rule file or an experiment file without playing it. Faults in it are results here, and are not thrown. */

import {
  attempt,
  type Document,
  describeProblem,
  InputError,
  type Problem,
  problem,
  quote,
  sourceOf,
} from '../../base/problems.ts';
import { loadRuleset } from '../../ruleset/load.ts';
import type { Ruleset, Scenario } from '../../ruleset/model.ts';
import { attackPhasesOf } from '../../ruleset/play/attacks.ts';
import { type FindFile, gatherSource, mergedTree } from '../../ruleset/read/source.ts';
import { Spot } from '../../ruleset/read/spot.ts';
import { childOf, type Tree } from '../../ruleset/read/tree.ts';
import { readTree } from '../../ruleset/read/yaml-tree.ts';
import { type Changes, prepareExperiment } from '../experiment/file.ts';
import { type Locate, readMixedPlay } from '../options.ts';
import { headerOf, stampOf } from '../study.ts';
import { entrantsOf, playersOf, usualMixOf } from '../tournament/entrants.ts';
import { costsTaken, findIdleCosts } from './costs.ts';
import { DryRun } from './dry-run.ts';
import { findHarmless } from './harmless.ts';
import { findIdleHiding } from './hiding.ts';
import { findLikelySlips, findUnpriceable } from './likely-slips.ts';
import { findMissionSlips } from './missions.ts';
import type { CheckResult } from './result.ts';
import { gearRead, unitRead } from './roster.ts';
import { scenarioRead } from './scenarios.ts';
import { budgetTaken, findOversized, sizesTaken } from './sizes.ts';
import { testFiguresOf } from './test-figures.ts';
import { findUnused, usesIn } from './unused.ts';
import { warnOfEach } from './warnings.ts';

const NO_TURN = 'There is no `turn`, so only `odds` and `cost` will work. Add one, with its `phases`.';

const distinct = (errors: Problem[]): Problem[] => new InputError(errors).problems;

/** A tournament's entrants are otherwise read only when it is played. Gives the warnings. */
function checkTournaments(ruleset: Ruleset, errors: Problem[]): Problem[] {
  return [...ruleset.tournaments.values()].flatMap((tournament) => {
    const { name, entrants, budget } = tournament;
    const warnings: string[] = [];
    const locate: Locate = (option) => sourceOf(option, name);
    // Its entrants may be left for the command line.
    if (entrants.length === 0) return [];
    attempt(errors, () => {
      const play = readMixedPlay(ruleset, {}, locate, 1, usualMixOf(ruleset, tournament));
      playersOf(entrantsOf(ruleset, { tournament: name }, locate), play, budget ?? ruleset.lists.budget, warnings);
    });
    return warnings.map((warning) => problem(`In the tournament ${quote(name)}: ${warning}`));
  });
}

function takenIn({ taken, atLimit, roles }: Scenario, spot: Spot): string[] {
  const scored = spot.in('score').exists || spot.in('score_each_round').exists || roles?.some(({ score }) => score);
  const winner = scored ? 'the higher score wins' : 'the side that holds more objectives wins';
  const decided = atLimit === 'score' && !(scored && spot.in('at_limit').exists);
  return [...(taken ? [taken] : []), ...(decided ? [`At the round limit, ${winner}.`] : [])];
}

/** What was taken where the file is silent, for the designer to confirm at a glance. */
function defaultsTaken({ wounds, stats, turn, scenarios }: Ruleset, root: Spot): string[] {
  const inferred = wounds && !root.in('wounds').in('stat').exists ? stats.get(wounds.stat) : undefined;
  const openShots = (turn ? attackPhasesOf(turn) : []).flatMap(({ shoot }) => shoot).filter((use) => !use.needsWeapon);
  return [
    ...(inferred ? [`The stat ${quote(inferred.name)} is taken as a figure's wounds.`] : []),
    ...new Set(
      openShots.map(({ rule }) => `A figure needs no weapon to use ${quote(rule.name)}, within the phase's \`range\`.`),
    ),
    ...[...scenarios.values()].flatMap((scenario) => {
      const sentences = takenIn(scenario, root.in('scenarios').in(scenario.name)).join(' ');
      return sentences === '' ? [] : scenarios.size > 1 ? `${quote(scenario.name)}: ${sentences}` : sentences;
    }),
  ];
}

/** For rules that have loaded. The errors are those that would otherwise show only in play. */
export function checkRuleset(ruleset: Ruleset): CheckResult {
  const errors: Problem[] = [];
  const root = new Spot(mergedTree(ruleset.source, []), []);
  const uses = usesIn(ruleset, root);
  const units = [...ruleset.units.values()].map((unit) => unitRead(ruleset, unit));
  const gear = [...ruleset.gear.values()].map((piece) => gearRead(ruleset, piece));
  const testFigures = testFiguresOf(ruleset, root, errors);
  const warnings = [
    ...findUnused(ruleset, root, uses),
    ...findIdleCosts(ruleset, root),
    ...warnOfEach(
      root.in('gear'),
      testFigures.untaken,
      (name) =>
        `No unit may take ${name}. Look at its \`only\`, \`slot\` and \`factions\`, and at each unit's \`gear\`.`,
    ),
    ...findLikelySlips(ruleset, root, units, uses),
    ...findOversized(ruleset, root, testFigures, errors),
  ];
  const { turn } = ruleset;
  let tried: CheckResult['tried'];
  if (turn) {
    const kits = [...testFigures.kits.values()];
    // Bare units first, so that a fault is shown with the plainest figure that has it.
    const figures = [...kits.map(([plain]) => plain), ...kits.flatMap((all) => all.slice(1))];
    const dryRun = new DryRun(ruleset, turn, figures);
    tried = dryRun.findFaults(errors) === 'all' && testFigures.whole ? 'all' : 'sample';
    if (errors.length === 0)
      warnings.push(
        ...findHarmless(dryRun, turn, testFigures, root),
        ...findMissionSlips(ruleset, root, figures),
        ...findIdleHiding(ruleset, turn, root, testFigures.whole ? figures : undefined),
        ...findUnpriceable(ruleset),
      );
    warnings.push(...checkTournaments(ruleset, errors));
  } else warnings.push(problem(NO_TURN));
  const header = headerOf('check', ruleset, warnings.map(describeProblem));
  const taken = [
    ...defaultsTaken(ruleset, root),
    ...costsTaken(ruleset),
    ...(errors.length === 0 ? [...sizesTaken(ruleset), ...budgetTaken(ruleset)] : []),
  ];
  const scenarios =
    turn &&
    [...ruleset.scenarios.values()].map((each) => scenarioRead(ruleset, each, root.in('scenarios').in(each.name)));
  return { ...header, kind: 'rules', errors: distinct(errors), tried, taken, units, gear, scenarios };
}

const textsOf = (tree: Tree | undefined): string[] =>
  tree?.kind === 'list' ? tree.items.flatMap(textsOf) : tree?.kind === 'scalar' ? [String(tree.value)] : [];

/** An experiment's own rules are checked too, with its `set`. */
export function checkFile(document: Document, find: FindFile, changes: Changes = { set: [] }): CheckResult {
  const errors: Problem[] = [];
  const load = (file: Document, set: string[]): Ruleset => loadRuleset(gatherSource(file, find, set, changes.sheets));
  let kind: CheckResult['kind'] = 'rules';
  // A rule file is read only once, since it may be large.
  const tree =
    /\b(studies|rules)["']?\s*:/i.test(document.text) && !/^(units|extends)\s*:/m.test(document.text)
      ? attempt([], () => readTree(document))
      : undefined;
  const rules = tree && childOf(tree, 'rules');
  let ruleset: Ruleset | undefined;
  const own: string[] = [];
  if (tree && !childOf(tree, 'units') && (childOf(tree, 'studies') || rules?.kind === 'scalar')) {
    kind = 'experiment';
    attempt(errors, () => prepareExperiment(document, find, changes, (warning) => own.push(warning)));
    const set = [...textsOf(childOf(tree, 'set')), ...changes.set];
    if (rules?.kind === 'scalar') ruleset = attempt([], () => load(find(rules.source.text, document, rules.span), set));
  } else ruleset = attempt(errors, () => load(document, changes.set));
  const unread = { ...stampOf('check'), warnings: [], units: [], gear: [], kind, errors: [] };
  const result = ruleset ? checkRuleset(ruleset) : unread;
  return { ...result, warnings: [...own, ...result.warnings], kind, errors: distinct([...errors, ...result.errors]) };
}
