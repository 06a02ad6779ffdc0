/**
 * Whether `playtests` is quiet when nothing is wrong, and finds what is. The one-game script plays the logs. Their
 * match-ups are drawn from one pool, which the simulation plays once, with the effort that it gives a log of 400 games.
 */
import { sourceOf } from '../src/base/problems.ts';
import { loadKernel } from '../src/engine/installation.ts';
import { localRunner } from '../src/engine/jobs.ts';
import { diskIn } from '../src/library/node/disk.ts';
import { findDocument, loadLibrary } from '../src/library/node/files.ts';
import { loadRuleset } from '../src/ruleset/load.ts';
import { gatherSource } from '../src/ruleset/read/source.ts';
import { openSheet } from '../src/ruleset/sheets/open.ts';
import { type Random, randomFrom } from '../src/stats/random.ts';
import { readField } from '../src/studies/field/field.ts';
import { listsOf } from '../src/studies/field/rates.ts';
import { NO_FILES } from '../src/studies/opener.ts';
import { locatorOf, readPlay } from '../src/studies/options.ts';
import { analyse } from '../src/studies/playtests/analysis.ts';
import { forecast } from '../src/studies/playtests/forecast.ts';
import { Model } from '../src/studies/playtests/model.ts';
import { planLog } from '../src/studies/playtests/plan.ts';
import type { Analysis } from '../src/studies/playtests/result.ts';
import { logOf } from './playtest-logs.ts';
import { check } from './results.ts';

const [POOL, GAMES, FEW_GAMES, LOGS, WANTED] = [1_600, 400, 12, 20, 18];
/** More logs show the rates that twenty only sample. */
const MORE_LOGS = 50;
const OPTIONS = { scenario: ['benchmark'], tactics: 'stand' };

const sample = (count: number, random: Random): number[] =>
  Array.from({ length: POOL }, (_, place) => [random(), place])
    .sort(([a], [b]) => a - b)
    .slice(0, count)
    .map(([, place]) => place);

const flaggedIn = ({ adjustments }: Analysis) => adjustments.filter(({ real }) => real);

export async function playtests(): Promise<void> {
  const ruleset = loadRuleset(gatherSource(findDocument('rulesets', 'javukchari'), diskIn().findFrom));
  const asked = readPlay(ruleset, OPTIONS, locatorOf(OPTIONS));
  const lists = listsOf(asked, readField(ruleset, {}, locatorOf({})));
  const pool = Array.from({ length: POOL }, () => lists.pair());
  const planOf = (text: string) =>
    planLog(asked, sourceOf('sheet', 'log.csv'), [], {
      ...NO_FILES,
      sheet: () => openSheet('log.csv', text, loadLibrary),
    });
  const { usualTrials } = planOf(logOf(pool.slice(0, GAMES), randomFrom(0)));
  const whole = planOf(logOf(pool, randomFrom(0)));
  const forecasts = await forecast({ runner: localRunner(loadKernel()) }, whole.play, whole.log.games, usualTrials);
  const analysed = (kind: number, games: number, favoured?: string): Analysis[] =>
    Array.from({ length: MORE_LOGS }, (_, number) => {
      const random = randomFrom(kind, number);
      const places = sample(games, random);
      const { log } = planOf(
        logOf(
          places.map((place) => pool[place]),
          random,
          favoured,
        ),
      );
      return analyse(
        new Model(ruleset, log.games, { ...forecasts, games: places.map((place) => forecasts.games[place]) }),
      );
    });
  const report = (name: string, logs: Analysis[], passes: (log: Analysis) => boolean): void => {
    const [first, all] = [logs.slice(0, LOGS), logs].map((some) => some.filter(passes).length);
    check(name, `${first} of ${LOGS}; ${all} of ${MORE_LOGS}`, [first >= WANTED, `at least ${WANTED} of ${LOGS}`]);
  };
  check('battles for each game', String(usualTrials));
  report(`nothing flagged, ${GAMES} games`, analysed(1, GAMES), (log) => flaggedIn(log).length === 0);
  report(`nothing flagged, ${FEW_GAMES} games`, analysed(2, FEW_GAMES), (log) => flaggedIn(log).length === 0);
  for (const [place, { name }] of [...ruleset.units.values()].entries()) {
    const logs = analysed(3 + place, GAMES, name);
    report(`a third more ${name} is found`, logs, (log) =>
      flaggedIn(log).some((each) => each.name === name && each.change.value > 0),
    );
    const own = logs.flatMap(({ adjustments }) => adjustments.filter((each) => each.name === name));
    const mean = own.reduce((sum, { change, figure }) => sum + change.value / figure, 0) / own.length;
    const covered = own.filter(({ change, figure }) => change.low <= figure / 3 && change.high >= figure / 3).length;
    const others = logs.filter((log) => flaggedIn(log).some((each) => each.name !== name)).length;
    check(
      '  its size',
      `${(100 * mean).toFixed(0)}% on average; a third is in ${covered} of ${own.length} intervals; ${others} logs flag something else`,
    );
  }
}
