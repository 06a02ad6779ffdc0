/** Whether it helps to play first, from the battles that `price` played. */

import { type Estimate, standardErrorOf, thresholdAmong } from '../../../stats/intervals.ts';
import type { PriceResult } from '../../../studies/price/result.ts';
import { dotChart, rateRow } from '../../charts/dots.ts';
import type { Draft, Exhibit } from '../../presentation.ts';
import { rateCell } from '../../tables/cells.ts';
import { left, withInterval } from '../../tables/table.ts';
import { rate, sideOf } from '../../text/numbers.ts';
import { fieldInWords, sentences } from '../../text/phrases.ts';
import { checkLabel, FIELDS_NEEDED, underCheck } from './verdicts.ts';

export function firstTurnFinding({ firstPlayer, checks }: PriceResult): string {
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

export function firstTurnExhibit({ firstPlayer, checks }: PriceResult): Exhibit {
  const settings = [
    { label: 'main setting', win: firstPlayer },
    ...checks.map((check) => ({ label: checkLabel(check), win: check.firstPlayer })),
  ];
  const rows = settings.map(({ label, win }) => rateRow(label, win));
  return {
    columns: [left('Setting'), withInterval('First player wins')],
    rows: settings.map(({ label, win }) => [label, rateCell(win)]),
    note: 'A draw counts as half a win.',
    charts: [dotChart(rows, { title: 'The side that starts wins', format: '.3~%', reference: 0.5 })],
    legend: 'Each line is a 95% interval. At the upright, going first makes no difference.',
    pageOnly: checks.length === 0,
  };
}

export const presentFirstTurn = (result: PriceResult): Draft => ({
  title: 'The first-turn advantage',
  findings: [firstTurnFinding(result)],
  exhibits: [firstTurnExhibit(result)],
  method: sentences('From the battles that were played for the prices.', fieldInWords(result.field)),
});
