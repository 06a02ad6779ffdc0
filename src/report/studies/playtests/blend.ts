/** Prices that have a log of real games blended in. */
import { scaledBy } from '../../../stats/intervals.ts';
import type { Blend } from '../../../studies/playtests/result.ts';
import type { PriceResult } from '../../../studies/price/result.ts';
import { type DotRow, dotCharts } from '../../charts/dots.ts';
import type { Series } from '../../charts/layers.ts';
import { COLOURS } from '../../charts/theme.ts';
import type { Draft } from '../../presentation.ts';
import { amountCell, percentCell, plainCell } from '../../tables/cells.ts';
import { left, right } from '../../tables/table.ts';
import { amount, counted, percent, plain } from '../../text/numbers.ts';
import { fieldInWords, howPlayed, listOf, sentences, someOf } from '../../text/phrases.ts';
import { verdictOn } from './findings.ts';

const SIMULATED: Series = { name: 'Simulation alone', colour: COLOURS.neutral };
const BLENDED: Series = { name: 'With your games', colour: COLOURS.a, shape: 'diamond' };
const MOST_NAMED = 8;

export function presentBlend(result: PriceResult, blend: Blend): Draft {
  const tangled = new Set(result.together.flatMap(({ names }) => names));
  const lines = result.prices.map((price, place) => {
    const [own, size] = [blend.items[place], price.unitSize ?? 1];
    const [fair, simulated] = [price.fair, own.simulated].map((each) => scaledBy(each, size));
    const label = size > 1 ? `${price.name} (${size})` : price.name;
    const printed = price.printed === null ? undefined : price.printed * size;
    const [suggested, before] = [price.suggested * size, own.suggested * size];
    return {
      ...own,
      label,
      printed,
      fair,
      simulated,
      suggested,
      before,
      isExpression: Boolean(price.kept && price.varies),
      isKnown: !tangled.has(price.name),
    };
  });
  const moved = lines.filter(({ suggested, before }) => suggested !== before);
  const changed = lines.filter(
    ({ suggested, printed, isExpression }) => !isExpression && plain(suggested) !== plain(printed ?? -1),
  );
  const real = lines.filter((line) => line.real);
  const heaviest = lines.reduce((one, other) => (other.weight > one.weight ? other : one));
  const rows = lines
    .filter(({ isKnown }) => isKnown)
    .map(
      ({ label, printed, fair, simulated }): DotRow => ({
        label,
        mark: printed,
        dots: [
          { ...simulated, series: SIMULATED, tip: `${label}, in the simulation: ${amount(simulated)}` },
          { ...fair, series: BLENDED, tip: `${label}, with your games: ${amount(fair)}` },
        ],
      }),
    );
  return {
    title: `Prices, with ${counted(blend.games, 'real game')} blended in`,
    findings: [
      moved.length > 0
        ? `Your games change what the simulation alone would suggest for ${someOf(
            moved.map(({ label, before, suggested }) => `${label} (${plain(before)} to ${plain(suggested)})`),
            MOST_NAMED,
          )}.`
        : 'Your games change none of the costs that the simulation alone would suggest.',
      real.length > 0
        ? `${listOf(real.map(({ name }) => name))} ${real.length === 1 ? 'differs' : 'differ'} at the table by more than luck, so there the games have most of the say.`
        : `Nothing differs at the table by more than luck. The games have at most ${percent(heaviest.weight, 0)} of the say in any price.`,
      changed.length > 0
        ? `${changed.length} of the ${counted(lines.length, 'cost')} should change, as the table gives.`
        : 'No printed cost should change.',
      verdictOn(blend),
      tangled.size > 0 &&
        `The field always has these together, so only their sums are sure: ${someOf([...tangled], MOST_NAMED)}.`,
    ],
    exhibits: [
      {
        title: 'What each is worth',
        columns: [
          left('Unit or gear'),
          right('Printed'),
          right('Simulation'),
          right("Games' say"),
          right('Blended'),
          right('Suggested'),
        ],
        rows: lines.map(({ label, printed, simulated, weight, fair, suggested, isExpression, isKnown }) => [
          label,
          printed === undefined ? '' : plainCell(printed),
          isKnown ? amountCell(simulated) : '',
          percentCell(Math.round(100 * weight) / 100, 0),
          isKnown ? amountCell(fair) : '',
          isExpression ? 'as written' : plainCell(suggested),
        ]),
        charts: dotCharts(rows, { title: 'Points', format: ',~f', reference: 0, series: [SIMULATED, BLENDED] }),
        legend: rows.some(({ mark }) => mark !== undefined) ? 'The black stroke is the printed cost.' : undefined,
        tableShown: true,
        note: sentences(
          "The games' say is the share of the doubt about the simulation's price that they have removed.",
          lines.some(({ label, name }) => label !== name) &&
            'A number in brackets is how many figures the prices are for.',
          'Use `playtests` for what the games show by themselves, and `price` without them to check the prices in other fields.',
        ),
      },
    ],
    method: sentences(`The log: ${blend.sheet}.`, fieldInWords(result.field), howPlayed(result, 'skirmish')),
  };
}
