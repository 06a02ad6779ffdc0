/** What every file in rulesets/ must do. */
import { describe, expect, it } from 'vitest';
import { SIDE_B } from '../../src/engine/battle-log.ts';
import { bundledNames, findDocument } from '../../src/library/node/files.ts';
import { TACTICS } from '../../src/ruleset/built-in.ts';
import { sizeOfForce } from '../../src/ruleset/forces/force.ts';
import { scenarioOf } from '../../src/ruleset/play/in-play.ts';
import { prepareExperiment } from '../../src/studies/experiment/file.ts';
import { boardFor, expectDuelMatches, expectRate, game, logsOf, matchUp, only } from '../support/arena.ts';
import { audit } from '../support/audit/audit.ts';
import { bundled, findRuleFile } from '../support/game.ts';
import { Coverage } from './conformance-coverage.ts';
import { GAMES } from './conformance-games.ts';

const NAMES = bundledNames('rulesets');
const TRIALS = { audit: 12, mirror: 1000, mostForCoverage: 1000 };

const isPlayedIn = (battle, scenario) => (battle.scenario ?? scenario) === scenario;

/** Each figure is deployed once and removed at most once, and the tally of the same trial counts those left. */
function expectConserved(events, { forces }, tally) {
  const [deployed, removed] = ['deploy', 'remove'].map((kind) => only(events, kind).map(({ figure }) => figure));
  expect(new Set(deployed).size).toBe(deployed.length);
  expect(new Set(removed).size).toBe(removed.length);
  expect(deployed).toEqual(expect.arrayContaining(removed));
  for (const [side, force] of forces.entries()) {
    const count = (figures) => figures.filter((figure) => Number(figure >= SIDE_B) === side).length;
    expect(count(deployed)).toBe(sizeOfForce(force));
    expect(tally.sides[side].survivors[count(deployed) - count(removed)]).toBe(1);
  }
  expect(tally[events.at(-1).verdict]).toBe(1);
}

/** A duel knows no terrain, objectives, edges, round limit or weather. */
function openTable(name) {
  const { name: scenario, gap, rolls } = scenarioOf(bundled(name));
  const side = Math.min(40 * gap, 10_000);
  const changes = ['terrain=[]', 'objectives=[]', `table=[${side}, ${side}]`, `gap=${gap}`, 'rounds=1000'];
  for (const option of rolls.options.keys()) changes.push(`options.${option}=false`);
  return bundled(name, ...changes.map((change) => `scenarios.${scenario}.${change}`));
}

it('covers every bundled rule file, and no other', () => {
  expect(Object.keys(GAMES).sort()).toEqual(NAMES.toSorted());
});

it.each(bundledNames('experiments').filter((name) => !NAMES.includes(name)))('has a sound experiment %s', (name) => {
  expect(prepareExperiment(findDocument('experiments', name), findRuleFile, { set: [] })).toBeTypeOf('function');
});

describe.each(NAMES)('%s', (name) => {
  const { battles = [], mirror, duels = [], oddsOnly = [] } = GAMES[name] ?? {};
  const ruleset = bundled(name);
  const scenarios = [...ruleset.scenarios.keys()];
  const variants = battles.map(({ set = [], ...battle }) => ({ ...battle, rules: bundled(name, ...set) }));

  it('loads without warnings', () => {
    for (const rules of [ruleset, ...variants.map(({ rules }) => rules)]) expect(rules.warnings).toEqual([]);
  });

  it('has a sound experiment of the same name', () => {
    const document = findDocument('experiments', name);
    expect(document.text).toMatch(new RegExp(`^rules: ${name}$`, 'm'));
    expect(prepareExperiment(document, findRuleFile, { set: [] })).toBeTypeOf('function');
  });

  it.each(scenarios)('has mostly decided mirror matches in %s, which are even unless it has roles', (scenario) => {
    const { a, b } = boardFor(ruleset, scenario).play(matchUp(ruleset, mirror, mirror, 'stand'), 1, 0, TRIALS.mirror);
    // Roles are unequal by design.
    if (!scenarioOf(ruleset, scenario).roles) expectRate(a, a + b, 0.5);
    expect(a + b).toBeGreaterThan(0.75 * TRIALS.mirror);
  });

  it.each(scenarios)('passes its audit and conserves figures in %s, under every tactic', (scenario) => {
    const played = variants.filter((battle) => isPlayedIn(battle, scenario));
    expect(played).not.toEqual([]);
    for (const { a, b, rules } of played) {
      const board = boardFor(rules, scenario);
      for (const [index, tactic] of TACTICS.entries()) {
        const match = matchUp(rules, a, b, tactic);
        for (let trial = 0; trial < TRIALS.audit / TACTICS.length / played.length; trial++) {
          const events = board.record(match, index, trial);
          expect(audit(rules, scenarioOf(rules, scenario), events), `${tactic}, trial ${trial}`).toEqual([]);
          expectConserved(events, match, board.play(match, index, trial, 1));
        }
      }
    }
  });

  it('plays one against one on an open table as the exact duel says', () => {
    expect(duels).not.toEqual([]);
    const open = openTable(name);
    for (const [a, b, tactics] of duels) {
      const exact = expectDuelMatches(open, a, b, tactics);
      expect(Math.min(exact.a, exact.b), 'either can win').toBeGreaterThan(0.02);
    }
  });

  it('uses every rule and every effect in some battle', () => {
    const coverage = new Coverage();
    const fields = battles.flatMap(({ a, b, set = [], ...battle }) => {
      const rules = bundled(name, ...set);
      coverage.watch(rules);
      return scenarios
        .filter((scenario) => isPlayedIn(battle, scenario))
        .map((scenario) => ({ board: boardFor(rules, scenario), match: matchUp(rules, a, b, 'stand') }));
    });
    expect(fields).not.toEqual([]);
    for (let trial = 0; trial < TRIALS.mostForCoverage; trial++) {
      for (const { board, match } of fields) coverage.add(board.record(match, 1, trial));
      if (coverage.unused.every((label) => oddsOnly.includes(label))) break;
    }
    expect(coverage.unused).toEqual(oddsOnly);
  });
});

describe('the coverage check', () => {
  function unusedBy(force) {
    const ruleset = game({
      units: { man: {}, mage: { weapon: { rule: 'hex', range: 12 } } },
      statuses: { dazed: {} },
      rules: {
        fight: 'if D6 >= need: kill target\nelse if self is mage: push target back 1',
        need: '5',
        hex: 'if D6 >= 4: give target dazed',
        spare: 'D6',
      },
      phases: [{ move: 'D6' }, { shoot: 'hex', melee: 'fight' }],
    });
    const coverage = new Coverage();
    coverage.watch(ruleset);
    for (const events of logsOf(ruleset, force, '3 man', 'stand,rush', 20)) coverage.add(events);
    return coverage.unused.sort();
  }

  it('names a rule that nothing calls, a weapon that nobody carries and an effect that nobody can have', () => {
    expect(unusedBy('3 man')).toEqual([
      'fight, line 2: push target back 1',
      'hex',
      'hex, line 1: give target dazed',
      'spare',
    ]);
  });

  it('lets them go once a battle uses them', () => {
    expect(unusedBy('3 mage')).toEqual(['spare']);
  });
});
