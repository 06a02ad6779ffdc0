/** Which role each mission favours, and what things are worth in each. */
import { type Estimate, shiftedBy } from '../../../stats/intervals.ts';
import type { RoleBalance } from '../../../studies/missions/roles.ts';
import type { Price, PriceResult } from '../../../studies/price/result.ts';
import { type DotRow, dotChart, dotCharts, rateRow } from '../../charts/dots.ts';
import type { Series } from '../../charts/layers.ts';
import { SERIES_COLOURS } from '../../charts/theme.ts';
import type { Draft, Exhibit, Maybe } from '../../presentation.ts';
import { amountCell, exactCell, plainCell, rateCell } from '../../tables/cells.ts';
import { left, right } from '../../tables/table.ts';
import { asPercent, scenariosInWords } from '../../text/missions.ts';
import { amount, amountInWords, counted, inFull, levelOf, plain, rate, sideOf } from '../../text/numbers.ts';
import { fieldInWords, listOf, sentences } from '../../text/phrases.ts';
import { hasVerdicts, untangled } from './verdicts.ts';

const MOST_FINDINGS = 5;
const TERMINAL_ROWS = 16;
const SHAPES = ['circle', 'square', 'triangle-up', 'diamond'];

const shareInWords = (share: Estimate): string => inFull(levelOf(share, true));

function evenInWords({ roles: [first, second], win, even, tried }: RoleBalance, usual: string): Maybe<string> {
  const now = `in place of ${asPercent(first.points)}, against ${asPercent(second.points)} for ${second.name}`;
  if (even) return `It would be even with ${first.name} at ${shareInWords(even)} of ${usual}, ${now}.`;
  const side = sideOf(win, 0.5);
  if (side === 'unclear') return false;
  if (tried.some((point) => sideOf(point.win, 0.5) !== side))
    return 'The share of points that would make it even could not be pinned down. Ask for more trials.';
  const furthest = side === 'above' ? tried[0] : tried[tried.length - 1];
  if (tried.length === 1)
    return `No lists could be made for ${first.name} at ${side === 'above' ? 'fewer' : 'more'} points, to find what would make it even.`;
  return `No share of points that was tried makes it even: at ${asPercent(furthest.points)} of ${usual}, ${first.name} wins ${rate(furthest.win)}.`;
}

function roleFinding(balance: RoleBalance, { field }: PriceResult): string {
  const { scenario, roles, win } = balance;
  const other = { value: 1 - win.value, low: 1 - win.high, high: 1 - win.low };
  const verdict = {
    above: `${scenario} favours ${roles[0].name}, which wins ${rate(win)} of its battles.`,
    below: `${scenario} favours ${roles[1].name}, which wins ${rate(other)} of its battles.`,
    unclear: `${scenario} does not clearly favour either role: ${roles[0].name} wins ${rate(win)} of its battles.`,
  }[sideOf(win, 0.5)];
  return sentences(verdict, evenInWords(balance, field.basis === 'points' ? 'the budget' : 'the usual figures'));
}

function onlyFindings(result: PriceResult): Maybe<string>[] {
  const { missions = [], prices } = result;
  if (!hasVerdicts(result) || !prices.some(({ byMission }) => byMission)) return [];
  const found = prices.filter(({ onlyIn }) => onlyIn !== undefined);
  const rest = found.length - MOST_FINDINGS;
  const findingOf = ({ name, printed, onlyIn, byMission = [] }: Price): string => {
    const worths = byMission.map((worth, index) => ({ worth: worth as Estimate, where: missions[index].scenario }));
    const [there] = worths.filter(({ where }) => where === onlyIn);
    const others = worths
      .filter((each) => each !== there)
      .map(({ worth, where }) => `${amountInWords(worth)} in ${where}`);
    return `${name} is worth its cost only in ${onlyIn}: it costs ${plain(printed ?? 0)}, and is worth ${amountInWords(there.worth)} there, but ${listOf(others)}.`;
  };
  return [
    ...found.slice(0, MOST_FINDINGS).map(findingOf),
    rest > 0 && `The table has ${counted(rest, 'more thing')} worth the cost in only one scenario.`,
    found.length === 0 &&
      'Nothing is shown to be worth its cost in only one of the scenarios, at this number of trials.',
  ];
}

export const missionFindings = (result: PriceResult): Maybe<string>[] => [
  ...(result.roleBalance ?? []).map((balance) => roleFinding(balance, result)),
  ...onlyFindings(result),
];

function rolesExhibit({ roleBalance = [], field }: PriceResult): Maybe<Exhibit> {
  if (roleBalance.length === 0) return false;
  const labelOf = ({ scenario, roles }: RoleBalance): string => `${scenario}: ${roles[0].name}`;
  const wins = roleBalance.map((balance) => rateRow(labelOf(balance), balance.win));
  const evens = roleBalance.flatMap((balance): DotRow[] => {
    const [{ even, roles }, label] = [balance, labelOf(balance)];
    if (!even) return [];
    const text = `has ${asPercent(roles[0].points)}, even at ${shareInWords(even)}`;
    return [{ label, text, mark: roles[0].points, dots: [{ ...even, tip: `${label}: ${text}` }] }];
  });
  const ofBudget = { title: 'Its share of the budget', format: '.3~%', reference: 1 };
  return {
    title: 'Which role is favoured',
    columns: [
      left('Scenario'),
      left('Role'),
      right('Points'),
      left('Against'),
      right('Their points'),
      right('Wins'),
      right('Even at'),
    ],
    rows: roleBalance.map(({ scenario, roles, win, even }) => [
      scenario,
      ...roles.flatMap(({ name, points }) => [name, exactCell(points, { unit: 'ratio' })]),
      rateCell(win),
      even ? { unit: 'level', share: true, estimate: even } : 'not found',
    ]),
    note: `Between two lists of the field, ${field.basis === 'points' ? 'at the printed costs' : 'by numbers of figures'}. A draw counts as half a win. "Even at" is the role's share of the budget at which it would win half, if the other kept its own.`,
    charts: [
      {
        ...dotChart(wins, { title: 'The role wins', format: '.3~%', reference: 0.5 }),
        title: 'How often each role wins',
      },
      ...(evens.length > 0 ? [{ ...dotChart(evens, ofBudget), title: 'The points that would make it even' }] : []),
    ],
    legend: sentences(
      'Each line is a 95% interval. To the right of 50% the named role is favoured, and to the left its enemy.',
      evens.length > 0 && 'The black stroke is the share of the budget that it has now.',
    ),
    tableShown: true,
  };
}

function worthsExhibit(result: PriceResult): Maybe<Exhibit> {
  const { missions = [] } = result;
  const judged = hasVerdicts(result);
  const swing = ({ byMission = [] }: Price): number => {
    const values = byMission.flatMap((worth) => worth?.value ?? []);
    return values.length > 0 ? Math.max(...values) - Math.min(...values) : 0;
  };
  const prices = untangled(result)
    .filter(({ byMission }) => byMission)
    .sort((a, b) => Number(b.onlyIn !== undefined) - Number(a.onlyIn !== undefined) || swing(b) - swing(a));
  if (prices.length === 0) return false;
  const series = missions.map(
    ({ scenario }, index): Series => ({
      name: scenario,
      colour: SERIES_COLOURS[index % SERIES_COLOURS.length],
      shape: SHAPES[index % SHAPES.length],
    }),
  );
  const rows = prices.map(({ name, printed, fair, onlyIn, byMission = [] }): DotRow => {
    const from = judged && printed !== null ? printed : fair.value;
    const dots = byMission.flatMap((worth, index) =>
      worth
        ? {
            ...shiftedBy(worth, -from),
            series: series[index],
            tip: `${name}, ${series[index].name}: worth ${amount(worth)}`,
          }
        : [],
    );
    return { label: name, text: onlyIn === undefined ? undefined : `only in ${onlyIn}`, dots };
  });
  const title = judged ? 'Worth minus printed cost' : 'Worth minus that over all the scenarios';
  const marked = prices.some(({ onlyIn }) => onlyIn !== undefined);
  return {
    title: 'What things are worth in each scenario',
    columns: [
      left('Name'),
      right('Printed'),
      ...missions.map(({ scenario }) => right(scenario)),
      ...(marked ? [left('Worth its cost only in')] : []),
    ],
    rows: prices.map(({ name, printed, onlyIn = '', byMission = [] }) => [
      name,
      judged && printed !== null ? plainCell(printed) : '',
      ...byMission.map((worth) => (worth ? amountCell(worth) : 'not known')),
      ...(marked ? [onlyIn] : []),
    ]),
    note: 'In each scenario, prices are scaled so that an average list costs the same. What depends most on the scenario comes first.',
    charts: dotCharts(rows, { title, format: ',~f', reference: 0, series }),
    legend: sentences(
      'Each line is a 95% interval.',
      judged && 'To the right of the upright a thing is too cheap, and to the left too dear.',
    ),
    terminalRows: TERMINAL_ROWS,
  };
}

export const missionExhibits = (result: PriceResult): Maybe<Exhibit>[] => [rolesExhibit(result), worthsExhibit(result)];

/** A balance report's section, if there is anything to put in it. */
export function presentMissions(result: PriceResult): Draft | undefined {
  const exhibits = missionExhibits(result);
  if (!exhibits.some(Boolean)) return undefined;
  const method = sentences(
    'From the battles that were played with the prices.',
    fieldInWords(result.field),
    scenariosInWords(result),
  );
  return { title: 'The missions', findings: missionFindings(result), exhibits, method };
}
