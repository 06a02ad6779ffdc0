/** How each study is presented. A new study needs a file under studies/, and a line here. */
import type { StudyResult } from '../studies/catalogue.ts';
import type { CheckResult } from '../studies/check/result.ts';
import type { CompareResult } from '../studies/compare/result.ts';
import type { Report } from '../studies/experiment/run.ts';
import type { RollOdds } from '../studies/odds/values.ts';
import type { PriceResult } from '../studies/price/result.ts';
import { expectationFinding } from './expectations.ts';
import { type Draft, finished, type Presentation } from './presentation.ts';
import { presentCheck } from './studies/check.ts';
import { presentCompare } from './studies/compare/compare.ts';
import { presentCost } from './studies/cost.ts';
import { presentCurve } from './studies/curve/curve.ts';
import { presentDuel } from './studies/duel.ts';
import { presentFactions } from './studies/factions/factions.ts';
import { presentLoadouts } from './studies/loadouts.ts';
import { presentMatrix } from './studies/matrix.ts';
import { bestFinding, presentMeta } from './studies/meta/meta.ts';
import { presentOdds } from './studies/odds/odds.ts';
import { byTheUnit } from './studies/price/by-the-unit.ts';
import { presentFirstTurn } from './studies/price/first-turn.ts';
import { presentMissions } from './studies/price/missions.ts';
import { presentPrice } from './studies/price/price.ts';
import { presentReplay } from './studies/replay.ts';
import { presentSkirmish } from './studies/skirmish.ts';
import { presentTournament } from './studies/tournament/tournament.ts';

type Single = StudyResult | CompareResult | RollOdds | CheckResult;
export type Result = Single | Report;

const PRESENTERS: { [Name in Single['study']]: (result: Extract<Single, { study: Name }>) => Draft } = {
  odds: presentOdds,
  cost: presentCost,
  duel: presentDuel,
  skirmish: presentSkirmish,
  replay: presentReplay,
  matrix: presentMatrix,
  meta: presentMeta,
  factions: presentFactions,
  curve: presentCurve,
  price: presentPrice,
  loadouts: presentLoadouts,
  compare: presentCompare,
  check: presentCheck,
  tournament: presentTournament,
};

export const canPresent = (study: string): boolean => Object.hasOwn(PRESENTERS, study);

export function present(result: Single): Presentation {
  const presentation = finished((PRESENTERS[result.study] as (result: Single) => Draft)(result));
  // Added here, so that no study of battles can forget it.
  return 'tactics' in result ? { ...presentation, caveat: result.ruleset.caveat } : presentation;
}

export interface Section extends Presentation {
  /** The experiment's author's own words. */
  notes?: string;
  /** The study's own title, where the author has given it another, or a word on its standing in a report. */
  subtitle?: string;
  warnings: string[];
}

const sectionOf = (result: Single): Section => ({ ...present(result), warnings: result.warnings });

const UNCHECKED = 'Played in one setting. Unlike the prices, these findings were not checked in others.';
const WHY_A_DUEL =
  'A check on the method, not a finding about balance: it shows simulation converging on an exact answer.';
const NO_EXACT_DUEL =
  'A check on the method, not a finding about balance: it shows simulation settling as duels add up.';

export const isReport = (result: Result): result is Report => 'studies' in result;

/** A balance report opens with what its prices show, since only they were checked in other fields, and its strongest list. */
export function openingOf({ study, studies }: Report): Section | undefined {
  const first = studies[0]?.result;
  if (study !== 'report' || first?.study !== 'price') return undefined;
  const opening = sectionOf(first);
  const strongest = studies.flatMap(({ result }) => (result.study === 'meta' ? bestFinding(result) : []));
  return { ...opening, findings: [...opening.findings, ...strongest] };
}

/** The opening has the prices' findings. The missions and the metagame follow them. The first turn gets a section of its own, before the duels. */
function balanceSections({ studies }: Report, prices: PriceResult): Section[] {
  const others = studies
    .slice(1)
    .sort((a, b) => Number(b.result.study === 'meta') - Number(a.result.study === 'meta'))
    .flatMap(({ result }) => (result.study === 'duel' ? [] : { ...sectionOf(result), subtitle: UNCHECKED }));
  const duels = studies.flatMap(({ result }) =>
    result.study === 'duel' ? { ...sectionOf(result), subtitle: result.exact ? WHY_A_DUEL : NO_EXACT_DUEL } : [],
  );
  const missions = presentMissions(byTheUnit(prices));
  return [
    { ...finished(presentPrice(prices, false)), findings: [], caveat: prices.ruleset.caveat, warnings: [] },
    ...(missions ? [{ ...finished(missions), caveat: prices.ruleset.caveat, warnings: [] }] : []),
    ...others,
    { ...finished(presentFirstTurn(prices)), caveat: prices.ruleset.caveat, warnings: [] },
    ...duels,
  ];
}

export function sectionsOf(result: Result): Section[] {
  if (!isReport(result)) return [sectionOf(result)];
  const first = result.studies[0]?.result;
  if (result.study === 'report' && first?.study === 'price') return balanceSections(result, first);
  return result.studies.map(({ title, notes, result: each, expectations = [] }) => {
    const own = sectionOf(each);
    const titles = title && title !== own.title ? { title, subtitle: own.title } : {};
    return { ...own, ...titles, findings: [...expectations.map(expectationFinding), ...own.findings], notes };
  });
}
