/** Reads a log, and settles how its games are to be played. */
import { middleValue } from '../../base/maps.ts';
import { byText } from '../../base/names.ts';
import type { Source } from '../../base/problems.ts';
import { sizeOfForce } from '../../ruleset/forces/force.ts';
import { mixOf } from '../../ruleset/lower/scenarios/mix.ts';
import { mayField, profilesIn } from '../missions/orders.ts';
import type { Opener } from '../opener.ts';
import { listOption, over, type Play } from '../options.ts';
import { type Log, readLog } from './log/log.ts';

/** The battles for each game, and for all of them in a game of this many figures a side. */
const USUAL = { most: 2_000, fewest: 100, inAll: 100_000, figures: 20 };

export const forcesOption = listOption(
  'a force that the log calls by a name, as "NAME: FORCE"; or a sheet of them, headed Name and Force; repeat it for more',
  'NAMED',
);

export interface LogPlan {
  log: Log;
  /** Over the scenarios of the log. */
  play: Play;
  /** The battles for each game, unless the options say. */
  usualTrials: number;
}

/** A row that names no scenario was played in the first of those that were `asked` for. */
export function planLog(asked: Play, reference: Source, named: Source[], opener: Opener): LogPlan {
  const log = readLog(asked.ruleset, reference, named, asked.mix[0].scenario, opener);
  const forces = log.games.flatMap(({ sides }) => sides.map(({ force }) => force));
  const scenarios = [...new Set(log.games.map(({ scenario }) => scenario))].sort((a, b) => byText(a.name, b.name));
  const play = mayField({ ...asked, ...over(mixOf(scenarios.map((scenario) => [scenario, 1]))) }, profilesIn(forces));
  const scale = Math.min(1, (USUAL.figures / middleValue(forces.map(sizeOfForce))) ** 1.3);
  const each = 50 * Math.round((scale * Math.min(USUAL.most, USUAL.inAll / log.games.length)) / 50);
  return { log, play, usualTrials: Math.max(USUAL.fewest, each) };
}
