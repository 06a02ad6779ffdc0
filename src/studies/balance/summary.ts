/** Once a report's studies are done: the points that each unit trades, and the changes that matter most. */

import { attempt } from '../../base/problems.ts';
import type { Engine } from '../../engine/batches.ts';
import { costOfGroup } from '../../ruleset/forces/cost.ts';
import type { Force } from '../../ruleset/forces/force.ts';
import { imbalanceOf } from '../../stats/clusters.ts';
import type { Estimate } from '../../stats/intervals.ts';
import { randomFrom } from '../../stats/random.ts';
import type { Report } from '../experiment/run.ts';
import { type Field, middleOf } from '../field/field.ts';
import type { Pricing } from '../field/lists.ts';
import { diceFor, playPairs } from '../field/pairs.ts';
import { listsOf, shapesIn } from '../field/rates.ts';
import { mayField } from '../missions/orders.ts';
import { PostedLists } from '../missions/posted-lists.ts';
import type { Play } from '../options.ts';
import { repriced } from '../price/repriced.ts';
import { areSlight, chooseChanges, costsIn, newCostsOf } from './changes.ts';
import { boughtIn, extraFor, fitGains, scaledToPlay } from './gains.ts';
import type { NewCost } from './result.ts';
import { studyIn } from './study-in.ts';
import { SURVEY_STAGE, SURVEY_TRIALS, surveyTrades } from './survey.ts';

/** So many of the survey's pairs are enough for the model of the imbalance. */
export const MODEL_PAIRS = 1_000;
const PAIRS = { fewest: 50, most: 20_000 };
const PROOF_TRIALS = 10;

/** On fresh lists and dice. Nothing, if no lists can be drawn at those costs. */
export async function imbalanceWith(
  engine: Engine,
  play: Play,
  field: Field,
  changes: NewCost[],
  count: number,
): Promise<Estimate | undefined> {
  const { ruleset, scenario, seed } = play;
  const pricing: Pricing = (group) => {
    const bought = boughtIn(ruleset, [group]);
    return changes.reduce((sum, change) => sum + extraFor(bought, change), costOfGroup(ruleset, group));
  };
  const stage = SURVEY_STAGE + 1;
  const lists = new PostedLists({ ruleset, scenario, field, pricing, random: randomFrom(seed, stage) }, play.postings);
  const pairs = attempt([], () =>
    Array.from({ length: count }, (_, pair) => ({ forces: lists.pair(), dice: diceFor(stage, pair) })),
  );
  if (!pairs) return undefined;
  // A score for points lost must count the new costs. For that alone, an expression is taken at its new mean.
  const prices = changes.map(({ name, to }) => ({ name, suggested: to }));
  const { countsPoints } = await import('../price/fitter.ts');
  const scored = countsPoints(play)
    ? { ...play, ruleset: repriced(ruleset, { prices, budget: middleOf(field), pinned: false }) }
    : play;
  return imbalanceOf(
    await playPairs(engine, scored, count, (pair) => pairs[pair], PROOF_TRIALS, 'changes', lists.sizer, true),
  );
}

/** `trials` are for the points traded. The changes are played as many times as the suggested costs were. */
export async function summarized(
  engine: Engine,
  report: Report,
  given: Play,
  field: Field,
  trials: number,
): Promise<Report> {
  const play = mayField(given, shapesIn(given, field));
  const price = studyIn(report, 'price');
  const count = Math.min(PAIRS.most, Math.max(PAIRS.fewest, Math.ceil(trials / SURVEY_TRIALS)));
  const [lists, sample] = [listsOf(play, field, SURVEY_STAGE), [] as [Force, Force][]];
  const draw = (): [Force, Force] => {
    const pair = lists.pair();
    if (sample.length < MODEL_PAIRS) sample.push(pair);
    return pair;
  };
  const traded = await surveyTrades(engine, play, lists.sizer, count, draw);
  const candidates = price ? newCostsOf(price) : [];
  while (candidates.length > 0 && sample.length < MODEL_PAIRS) draw();
  const gains = price ? fitGains(play.ruleset, price, sample, candidates) : [];
  const factions = studyIn(report, 'factions');
  const chosen = chooseChanges(gains, price, factions);
  const costs = costsIn(chosen);
  const proofs = costs.length > 0 ? (price?.imbalance.pairs ?? 0) : 0;
  const imbalance = proofs > 0 ? await imbalanceWith(engine, play, field, costs, proofs) : undefined;
  const changes = price && imbalance ? scaledToPlay(chosen, price.imbalance.printed, imbalance) : chosen;
  const advised =
    price && areSlight(changes, price) ? { changes: chooseChanges([], price, factions) } : { changes, imbalance };
  const played = count * SURVEY_TRIALS + (imbalance ? proofs * PROOF_TRIALS : 0);
  return {
    ...report,
    totals: { ...report.totals, skirmishes: report.totals.skirmishes + played },
    summary: { ...advised, traded, pairs: count, trials: played },
  };
}
