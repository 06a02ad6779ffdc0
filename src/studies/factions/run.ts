/** The whole of `factions`, step by step: ordinary lists, their handicaps, what is to blame, and then the best lists. */
import type { Engine } from '../../engine/batches.ts';
import { summaryOfField } from '../field/field.ts';
import { playedOnTable } from '../options.ts';
import { headerOf } from '../study.ts';
import { playBest } from './best.ts';
import { blameFor } from './blame.ts';
import { type MatchUp, matchUpsOf, Referee } from './bouts.ts';
import { findHandicaps, pairDrawer } from './handicaps.ts';
import type { FactionsPlan } from './plan.ts';
import type { FactionsResult } from './result.ts';
import { cellOf, standingsOf } from './standings.ts';

export async function runFactions(engine: Engine, plan: FactionsPlan): Promise<FactionsResult> {
  const { play, field, rosters } = plan;
  const [referee, warnings] = [new Referee(engine, play), [...plan.warnings]];
  const [names, matchUps] = [rosters.map(({ name }) => name), matchUpsOf(rosters.length)];
  const drawerOf = (matchUp: MatchUp) =>
    pairDrawer(
      matchUp.map((each) => rosters[each]),
      (side) => referee.random(...matchUp, side),
    );
  const bouts = await referee.playOut(matchUps, drawerOf, 'factions');
  const handicaps = await findHandicaps(referee, rosters, matchUps, bouts);
  const cells = matchUps.map(([a, b], place) =>
    cellOf(play, [names[a], names[b]], bouts[place], handicaps.even[place]),
  );
  const blame = blameFor(play.ruleset, names, matchUps, bouts, handicaps.bouts);
  const best = plan.ordinary ? undefined : await playBest(engine, referee, plan, warnings);
  return {
    ...headerOf('factions', play.ruleset, warnings),
    ...playedOnTable(play, referee.trials),
    field: summaryOfField(play.ruleset, field),
    ...standingsOf(names, cells, handicaps.budgets),
    blame,
    best,
  };
}
