/** The whole way from text to a checked ruleset. */

import { nameKey } from '../base/names.ts';
import { type Problem, quote, refuseAll } from '../base/problems.ts';
import { COUNTER_MOST } from '../dice/effects.ts';
import { DEFAULT_MEASURE } from './built-in.ts';
import { faultsOfDuties } from './forces/reserves.ts';
import { findUnmeasured } from './forces/unmeasured.ts';
import { readCosts } from './lower/costs.ts';
import { readGame } from './lower/game.ts';
import { findIdleKeys } from './lower/idle-keys.ts';
import { checkLabels } from './lower/labels.ts';
import { checkNewNames } from './lower/new-names.ts';
import { type Reading, readTags } from './lower/parts.ts';
import { withReform } from './lower/reform.ts';
import { readScenarioMix } from './lower/scenarios/mix.ts';
import { readScenarios } from './lower/scenarios/scenarios.ts';
import { settleSideSize } from './lower/side-size.ts';
import { readTournaments } from './lower/tournaments.ts';
import { findUnoffered, settleOffers } from './lower/weapon-needs.ts';
import { settleWounds } from './lower/wounds.ts';
import type { Lists, Ruleset, RulesetSource, Tracker } from './model.ts';
import { BattleTables, type SharedRows } from './play/battle-tables.ts';
import { findBackwardRolls } from './play/better.ts';
import { OutcomeTables } from './play/outcome-tables.ts';
import { worthReporting } from './read/set-aside.ts';
import { sheetWarnings } from './read/source.ts';
import type { Spot } from './read/spot.ts';
import { plainOf } from './read/tree.ts';

const MOST_TRACKERS = 32;
const MOST_WARNINGS = 5;

/** Two FNV-1a hashes with different primes, as 16 hex digits. */
function hashOf(text: string): string {
  let [first, second] = [0x811c9dc5, 0x811c9dc5];
  for (let at = 0; at < text.length; at++) {
    first = Math.imul(first ^ text.charCodeAt(at), 0x01000193);
    second = Math.imul(second ^ text.charCodeAt(at), 0x5bd1e995) ^ (second >>> 15);
  }
  return [first, second].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}

function readTrackers(root: Spot, { file, formulas }: Reading): Tracker[] {
  const counters = root.eachIn(file, 'counters').map(([name, data, at]): Tracker => {
    const eachTurn = typeof data === 'object' ? (data.each_turn ?? 0) : 0;
    if (Math.abs(eachTurn) > COUNTER_MOST) at.in('each_turn').complain(`A counter's limit is ${COUNTER_MOST}.`);
    const start = formulas.ofBearer(typeof data === 'object' ? at.in('start') : at);
    return { name, key: nameKey(name), kind: 'counter', start, eachTurn, bars: [] };
  });
  const statuses = root.eachIn(file, 'statuses').map(([name, data, at]): Tracker => {
    if (counters.some(({ key }) => key === nameKey(name))) {
      at.complain(`${quote(name)} is already a counter. Rename one of them.`, at.keySpan);
    }
    return { name, key: nameKey(name), kind: 'status', eachTurn: -1, bars: [data.bars ?? []].flat() };
  });
  if (counters.length + statuses.length > MOST_TRACKERS) {
    root.in('counters').complain(`The limit is ${MOST_TRACKERS} counters and statuses together.`);
  }
  return [...counters, ...statuses];
}

function readListRules(spot: Spot, { file, vocabulary }: Reading): Lists {
  const { lists = {} } = file;
  return {
    exclusive: spot.itemsIn(lists, 'exclusive').map(([names, at]) => readTags(names, at, vocabulary.tags)),
    limits: spot.itemsIn(lists, 'limits').map(([{ of, least = 0, most = Infinity, per, in: within = 'force' }, at]) => {
      if (least > most || (least === 0 && !Number.isFinite(most))) {
        at.complain('Give a `least`, a `most`, or both with the `least` no higher.');
      }
      return { of: readTags(of, at.in('of'), vocabulary.tags)[0], least, most, per, within };
    }),
  };
}

export function loadRuleset(source: RulesetSource, shared?: SharedRows): Ruleset {
  const problems: Problem[] = [];
  const game = readGame(source, problems);
  const { root, file, units, gear } = game;
  const priced = [...units.values(), ...gear.values()].some((part) => part.cost ?? part.groupCost ?? part.formula);
  const unoffered = findUnoffered(game);
  const [turn, wounds] = [settleOffers(game), settleWounds(game)];
  const read: Omit<Ruleset, 'scenarioMix'> = {
    name: file.name,
    credit: file.credit,
    caveat: file.caveat,
    measure: file.measure ?? DEFAULT_MEASURE,
    // How a sheet is headed makes no difference to the game.
    hash: hashOf(JSON.stringify({ ...(plainOf(root.tree) as object), matching: undefined }).normalize()),
    source,
    turn: withReform(game, turn, wounds?.stat),
    stats: game.stats,
    weaponStats: game.weaponStats,
    wounds,
    trackers: readTrackers(root, game),
    options: new Map([...game.vocabulary.options].map(([key, { value }]) => [key, value])),
    rulebook: game.formulas.rulebook,
    tables: new OutcomeTables(),
    battleTables: new BattleTables(shared),
    units,
    gear,
    unoffered,
    priced,
    costs: readCosts(root.in('costs'), game),
    slots: new Map(root.eachIn(file, 'slots').map(([name, room]) => [nameKey(name), room])),
    lists: { ...settleSideSize(game, priced), ...readListRules(root.in('lists'), game) },
    terrain: game.terrain,
    scenarios: readScenarios(game),
    tournaments: readTournaments(root.in('tournaments'), file),
    assumptions: file.assumptions ?? [],
    warnings: [...sheetWarnings(source), ...checkNewNames(game), ...[...unoffered.values()].slice(0, MOST_WARNINGS)],
  };
  const ruleset: Ruleset = { ...read, scenarioMix: readScenarioMix(game, read.scenarios) };
  ruleset.warnings.push(...[...ruleset.scenarios.values()].flatMap(({ doubt }) => doubt ?? []));
  checkLabels(game);
  if (problems.length === 0) problems.push(...faultsOfDuties(ruleset));
  refuseAll(worthReporting(problems, root.lost));
  ruleset.warnings.push(...findIdleKeys(ruleset, game), ...findBackwardRolls(ruleset), ...findUnmeasured(ruleset));
  return ruleset;
}
