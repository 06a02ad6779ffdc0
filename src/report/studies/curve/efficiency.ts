/** The part of `curve` that says what a profile removes in a turn, by range and by target. */
import type { Stretch } from '../../../duel/efficiency.ts';
import type { Efficiency } from '../../../studies/curve/efficiency.ts';
import { stepChart } from '../../charts/steps.ts';
import type { Chart, Exhibit } from '../../presentation.ts';
import { exactCell } from '../../tables/cells.ts';
import { left, right } from '../../tables/table.ts';
import { plain } from '../../text/numbers.ts';
import { sentences } from '../../text/phrases.ts';

const TARGETS_PER_CHART = 4;
const MOST_CHARTS = 24;
const TERMINAL_ROWS = 40;

const stretchesOf = (efficiency: Efficiency[]) =>
  efficiency.flatMap(({ profile, target, ranges }) => ranges.map((stretch) => ({ profile, target, ...stretch })));

const rangeOf = ({ from, to }: Stretch): string => (to === 0 ? 'melee' : `${plain(from)} to ${plain(to)}`);

export function efficiencyFindings(efficiency: Efficiency[], priced: boolean, measure: string): string[] {
  if (efficiency.length === 0) return [];
  const ranked = stretchesOf(efficiency)
    .filter(({ perPoint }) => perPoint > 0)
    .sort((a, b) => b.perPoint - a.perPoint);
  if (ranked.length === 0) return ['None of these profiles can hurt any of these targets.'];
  const bests = [ranked.find(({ to }) => to === 0), ranked.find(({ to }) => to > 0)];
  return bests
    .filter((best) => best !== undefined)
    .map((best) => {
      const [how, where] = best.to === 0 ? ['In melee', ''] : ['In shooting', ` at ${rangeOf(best)} ${measure}`];
      const removed = priced ? 'enemy points a turn for each point spent' : 'enemy figures a turn for each figure';
      return `${how}, nothing here does better than ${best.profile} against ${best.target}${where}: it removes ${plain(best.perPoint, 3)} ${removed}.`;
    });
}

function groupsOf(efficiency: Efficiency[]): Efficiency[][] {
  const groups: Efficiency[][] = [];
  for (const line of efficiency.filter(({ ranges }) => ranges.length > 0)) {
    const last = groups.at(-1);
    if (last?.[0].profile === line.profile && last.length < TARGETS_PER_CHART) last.push(line);
    else groups.push([line]);
  }
  return groups;
}

export function efficiencyExhibit(efficiency: Efficiency[], priced: boolean, measure: string): Exhibit {
  const stretches = stretchesOf(efficiency);
  const axes = {
    across: `Range in ${measure}`,
    up: priced ? 'Points per point' : 'Figures per figure',
    furthest: stretches.reduce((most, { to }) => Math.max(most, to), 0),
    highest: stretches.reduce((most, { perPoint }) => Math.max(most, perPoint), 0),
  };
  const groups = groupsOf(efficiency);
  const sampled = stretches.some(({ margin }) => margin !== undefined);
  const rows = stretches.map((each) => [
    each.profile,
    each.target,
    rangeOf(each),
    exactCell(each.removed, { unit: 'fixed', decimals: 3, margin: each.margin }),
    priced ? exactCell(each.perPoint, { unit: 'fixed', decimals: 3 }) : '',
  ]);
  return {
    title: priced
      ? 'Enemy points removed in a turn, for each point spent'
      : 'Enemy figures removed in a turn, for each figure',
    columns: [left('Profile'), left('Target'), right(axes.across), right('Figures removed'), right('Points per point')],
    rows,
    sheet: {
      heads: ['Profile', 'Target', 'From', 'To', 'Figures removed', axes.up, ...(sampled ? ['Margin'] : [])],
      rows: stretches.map(({ profile, target, from, to, removed, perPoint, margin }) => {
        return [profile, target, from, to, removed, perPoint, ...(sampled ? [margin] : [])];
      }),
    },
    note: sentences(
      'These are exact, for both standing still in the open.',
      sampled && 'But those with ± are sampled, and that is their 95% interval.',
      'They leave out what the target does in return, so they are not prices.',
    ),
    charts: groups
      .slice(0, MOST_CHARTS)
      .map((lines): Chart => ({ title: lines[0].profile, spec: stepChart(lines, axes) })),
    legend: sentences(
      'Each colour is a target.',
      groups.length > MOST_CHARTS && 'The other profiles are in the table.',
    ),
    terminalRows: TERMINAL_ROWS,
  };
}
