/** How each study is presented. A new study needs a file under studies/, and a line here. */
import type { StudyResult } from '../studies/catalogue.ts';
import type { CheckResult } from '../studies/check/result.ts';
import type { CompareResult } from '../studies/compare/result.ts';
import type { Report } from '../studies/experiment/run.ts';
import type { RollOdds } from '../studies/odds/values.ts';
import { expectationFinding } from './expectations.ts';
import { type Draft, finished, type Opening, type Presentation, type Section } from './presentation.ts';
import { presentOpening } from './studies/balance/opening.ts';
import { balanceSections } from './studies/balance/sections.ts';
import { presentCheck } from './studies/check.ts';
import { presentCompare } from './studies/compare/compare.ts';
import { presentCost } from './studies/cost.ts';
import { presentCurve } from './studies/curve/curve.ts';
import { presentDuel } from './studies/duel.ts';
import { presentFactions } from './studies/factions/factions.ts';
import { presentChanges } from './studies/handout/changes.ts';
import { presentHandout } from './studies/handout/handout.ts';
import { presentLoadouts } from './studies/loadouts.ts';
import { presentMatrix } from './studies/matrix.ts';
import { presentMeta } from './studies/meta/meta.ts';
import { presentOdds } from './studies/odds/odds.ts';

import { presentBlend } from './studies/playtests/blend.ts';
import { presentPlaytests } from './studies/playtests/playtests.ts';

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
  price: (result) => (result.playtests ? presentBlend(result, result.playtests) : presentPrice(result)),
  playtests: presentPlaytests,
  handout: presentHandout,
  changes: presentChanges,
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

const sectionOf = (result: Single): Section => ({ ...present(result), warnings: result.warnings });

export const isReport = (result: Result): result is Report => 'studies' in result;

/** Only a balance report has one. */
export const openingOf = (result: Result): Opening | undefined =>
  result.study === 'report' ? presentOpening(result) : undefined;

export function sectionsOf(result: Result): Section[] {
  if (!isReport(result)) return [sectionOf(result)];
  if (result.study === 'report') return balanceSections(result, present);
  return result.studies.map(({ title, notes, result: each, expectations = [] }) => {
    const own = sectionOf(each);
    const titles = title && title !== own.title ? { title, subtitle: own.title } : {};
    return { ...own, ...titles, findings: [...expectations.map(expectationFinding), ...own.findings], notes };
  });
}

/** All that may have charts: any opening, and then the sections. */
export const partsOf = (result: Result): Section[] => [...[openingOf(result) ?? []].flat(), ...sectionsOf(result)];
