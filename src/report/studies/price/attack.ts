/** What the list search makes of the printed costs, and of the suggested ones. */

import type { PriceAttack, PriceResult, Standing } from '../../../studies/price/result.ts';
import { dotChart, dotRow } from '../../charts/dots.ts';
import type { Exhibit, Maybe } from '../../presentation.ts';
import { plainCell, rateCell } from '../../tables/cells.ts';
import { left, right } from '../../tables/table.ts';
import { capitalized, plain, rate } from '../../text/numbers.ts';
import { listOf, sentences } from '../../text/phrases.ts';
import { playOf } from '../meta/facts.ts';
import { isOneSkirmish, pasteOf, rulesOf } from '../meta/meta.ts';

const inPlay = ({ usage }: Standing, kind?: string): number =>
  usage.filter((each) => playOf(each) === 'yes' && (kind ?? each.kind) === each.kind).length;

const namesOf = ({ usage }: Standing, play: ReturnType<typeof playOf>): string[] =>
  usage.filter((each) => playOf(each) === play).map(({ name }) => name);

const oldCosts = ({ field }: PriceResult): string => (field.basis === 'points' ? 'the printed costs' : 'equal numbers');

const newCosts = ({ rejected }: PriceResult): string => (rejected ? 'the new costs' : 'the suggested costs');

export function attackFinding(result: PriceResult): Maybe<string> {
  if (!result.meta) return false;
  const { before, after, better, worse, brief } = result.meta;
  const [was, now] = [before, after].map(({ best }) => best.winAtBudget);
  const verdict = better
    ? `${capitalized(newCosts(result))} are harder to break.`
    : worse
      ? `${capitalized(newCosts(result))} are easier to break than ${oldCosts(result)}.`
      : `${capitalized(newCosts(result))} are no harder to break than ${oldCosts(result)}, as far as these battles show.`;
  const unclear = [before, after].map((each) => namesOf(each, 'unclear').length);
  return sentences(
    brief ? 'These searches were too short to say which costs are harder to break. Give more --trials.' : verdict,
    `Against the field at the full budget, the best list found wins ${rate(was)} at ${oldCosts(result)} and ${rate(now)} at ${newCosts(result)}.`,
    'A longer search, as with `meta`, may find a stronger list at either.',
    `Of the ${after.usage.length} units and pieces of gear, ${inPlay(before)} saw play before, and ${inPlay(after)} after.`,
    unclear.some((count) => count > 0) && `Too close to call: ${unclear[0]} more before, and ${unclear[1]} after.`,
    !(before.settled && after.settled) && 'Those counts are rough, since a search stopped at its limit of rounds.',
  );
}

function standingsExhibit(result: PriceResult, { before, after }: PriceAttack): Exhibit {
  const both = [before, after];
  const counts = (kind: string): string[] =>
    both.map((each) => {
      const all = each.usage.filter((item) => item.kind === kind).length;
      return `${inPlay(each, kind)} of ${all}`;
    });
  const rows = [
    ['The best list', ...both.map(({ best }) => best.force)],
    ['Its cost, of the budget', ...both.map(({ best, budget }) => `${plain(best.points, 3)} of ${plain(budget, 3)}`)],
    ['Wins, at its own cost', ...both.map(({ best }) => rateCell(best.win))],
    ['Wins, at the budget', ...both.map(({ best }) => rateCell(best.winAtBudget))],
    ['Lists in the equilibrium', ...both.map(({ equilibrium }) => plainCell(equilibrium.length))],
    ['Units that see play', ...counts('unit')],
    ['Gear that sees play', ...counts('gear')],
    ['Never taken', ...both.map((each) => listOf(namesOf(each, 'no')) || 'nothing')],
    ['Too close to call', ...both.map((each) => listOf(namesOf(each, 'unclear')) || 'nothing')],
  ];
  const dots = both.map(({ best: { force, winAtBudget: win } }, place) =>
    dotRow(place === 0 ? oldCosts(result) : newCosts(result), rate(win), win, `${force}: wins ${rate(win)}`),
  );
  return {
    title: 'Before and after',
    columns: [left('What'), left('Before'), left('After')],
    rows,
    note: `Each column is from a search of the same strength, which starts from every list that the attacks found.${isOneSkirmish(result) && !result.rejected ? ` To get its best list's wins at its own cost: ${pasteOf(before.best, rulesOf(result))}; and with the file that --out NEW.yaml writes: ${pasteOf(after.best, ['NEW.yaml'])}` : ''}`,
    charts: [dotChart(dots, { title: "The best list's wins against the field", format: '.0%', reference: 0.5 })],
    tableShown: true,
  };
}

export function attackExhibits(result: PriceResult): Exhibit[] {
  const { meta } = result;
  if (!meta) return [];
  const columns = [left('Name'), right('For random lists'), right('Suggested')];
  const rows = (result.rejected ? [] : meta.moved).map(({ name, from, to }) => [
    name,
    plainCell(from, 3),
    plainCell(to, 3),
  ]);
  const note =
    'A fair price is for random lists. The suggested ones also allow for the strongest lists that the search found.';
  return [standingsExhibit(result, meta), { title: 'What the search changed', columns, rows, note }];
}
