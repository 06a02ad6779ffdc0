/** From bouts to the cells of each pair of factions, and from those to each faction's standing. */
import { groupBy } from '../../base/maps.ts';
import { rateOver } from '../../stats/clusters.ts';
import type { Estimate } from '../../stats/intervals.ts';
import { meanOfEstimates, noiseOfSum, traced } from '../../stats/noise.ts';
import type { Play } from '../options.ts';
import type { Bout } from './bouts.ts';
import type { FactionCell, MissionCell, Standings } from './result.ts';

const complementOf = (rate: Estimate): Estimate =>
  traced({ value: 1 - rate.value, low: 1 - rate.high, high: 1 - rate.low }, noiseOfSum([[-1, rate]]));

/** In the order of the mix. A scenario that came up in no bout is left out. */
function missionsOf({ mix, postings }: Play, bouts: Bout[]): MissionCell[] | undefined {
  if (postings.length === 1) return undefined;
  const groups = groupBy(bouts, ({ parts }) => parts?.[0].posting.scenario);
  return mix.flatMap(({ scenario }) => {
    const own = groups.find(([{ parts }]) => parts?.[0].posting.scenario === scenario);
    if (!own) return [];
    const roles = scenario.roles?.map(({ name }, side) => ({
      role: name,
      win: rateOver(own.flatMap(({ parts = [] }) => parts.filter(({ posting }) => posting.side === side))),
    }));
    return { scenario: scenario.name, win: rateOver(own), roles };
  });
}

/** As the other faction sees it. When one has the first role, the other has the second. */
export const reversedCell = ({ a, b, win, even, byMission }: FactionCell): FactionCell => ({
  a: b,
  b: a,
  win: complementOf(win),
  even: even && { value: 1 / even.value, low: 1 / even.high, high: 1 / even.low },
  byMission: byMission?.map(({ scenario, win: there, roles }) => ({
    scenario,
    win: complementOf(there),
    roles: roles?.map(({ role }, side) => ({ role, win: complementOf(roles[1 - side].win) })),
  })),
});

export const cellOf = (play: Play, [a, b]: string[], bouts: Bout[], even: Estimate | null): FactionCell => ({
  a,
  b,
  win: rateOver(bouts),
  even,
  byMission: missionsOf(play, bouts),
});

/** `cells` has each pair one way round. */
export function standingsOf(names: string[], cells: FactionCell[], budgets: (Estimate | null)[]): Standings {
  const all = cells.flatMap((cell) => [cell, reversedCell(cell)]);
  const rows = names.map((name) => all.filter(({ a }) => a === name));
  return {
    factions: names.map((name, place) => ({
      name,
      win: meanOfEstimates(rows[place].map(({ win }) => win)),
      budget: budgets[place] ?? null,
    })),
    cells: rows.flat(),
  };
}
