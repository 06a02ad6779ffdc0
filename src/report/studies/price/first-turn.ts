/** Whether it helps to play first, from the battles that `price` played. */

import { type Estimate, standardErrorOf, thresholdAmong } from '../../../stats/intervals.ts';
import type { PriceCheck, PriceResult } from '../../../studies/price/result.ts';
import { dotChart, rateRow } from '../../charts/dots.ts';
import type { Draft, Exhibit, Maybe } from '../../presentation.ts';
import { rateCell } from '../../tables/cells.ts';
import { left, withInterval } from '../../tables/table.ts';
import { rate, sideOf } from '../../text/numbers.ts';
import { fieldInWords, sentences } from '../../text/phrases.ts';
import { checkLabel, FIELDS_NEEDED, underCheck } from './verdicts.ts';

/** Those in which the first turn goes by chance, and not with a role. */
const byChance = ({ checks }: PriceResult): PriceCheck[] => checks.filter(({ firstByRole }) => !firstByRole);

export function firstTurnFinding(result: PriceResult): Maybe<string> {
  if (result.firstByRole) return false;
  const [{ firstPlayer }, checks] = [result, byChance(result)];
  const side = sideOf(firstPlayer, 0.5);
  const wins = `the side that starts wins ${rate(firstPlayer)} of the battles`;
  const fields = checks.filter(({ kind }) => kind === 'field');
  const agreeing = 1 + fields.filter((check) => sideOf(check.firstPlayer, 0.5) === side).length;
  // Among several checks, one may miss a half by luck.
  const isClear = (win: Estimate): boolean =>
    Math.abs(win.value - 0.5) > thresholdAmong(checks.length) * standardErrorOf(win);
  const [contrary] = checks
    .filter((check) => isClear(check.firstPlayer) && sideOf(check.firstPlayer, 0.5) !== side)
    .sort((a, b) => Math.abs(b.firstPlayer.value - 0.5) - Math.abs(a.firstPlayer.value - 0.5));
  const but = contrary && `But ${underCheck(contrary)} it wins ${rate(contrary.firstPlayer)}.`;
  if (side === 'unclear') return sentences(`Whether going first matters is too close to call: ${wins}.`, but);
  const verb = side === 'above' ? 'help' : 'hurt';
  if (agreeing >= FIELDS_NEEDED) return sentences(`Going first ${verb}s: ${wins}.`, but);
  const doubt = fields.length > 0 ? 'This was not confirmed in three fields.' : 'This was not checked in other fields.';
  return sentences(`Going first seems to ${verb} in this field: ${wins}.`, doubt, but);
}

export function firstTurnExhibit(result: PriceResult): Exhibit {
  const checks = byChance(result);
  const settings = [
    ...(result.firstByRole ? [] : [{ label: 'main setting', win: result.firstPlayer }]),
    ...checks.map((check) => ({ label: checkLabel(check), win: check.firstPlayer })),
  ];
  const rows = settings.map(({ label, win }) => rateRow(label, win));
  return {
    columns: [left('Setting'), withInterval('First player wins')],
    rows: settings.map(({ label, win }) => [label, rateCell(win)]),
    note: sentences(
      'A draw counts as half a win.',
      result.missions?.some(({ roles }) => roles?.some(({ first }) => first)) &&
        'Scenarios in which one role always starts are left out.',
    ),
    charts: [dotChart(rows, { title: 'The side that starts wins', format: '.3~%', reference: 0.5 })],
    legend: 'Each line is a 95% interval. At the upright, going first makes no difference.',
    pageOnly: checks.length === 0,
  };
}

export const presentFirstTurn = (result: PriceResult): Draft => ({
  title: 'The first-turn advantage',
  findings: [
    firstTurnFinding(result) ||
      "One role always starts, so the first turn can't be told from that role's other advantages.",
  ],
  exhibits: [firstTurnExhibit(result)],
  method: sentences('From the battles that were played for the prices.', fieldInWords(result.field)),
});
