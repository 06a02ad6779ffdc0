/** How each study is presented. A new study needs a file under studies/, and a line here. */
import type { StudyResult } from '../studies/catalogue.ts';
import type { Report } from '../studies/experiment.ts';
import type { RollOdds } from '../studies/roll-odds.ts';
import type { Presentation } from './presentation.ts';
import { presentCost } from './studies/cost.ts';
import { presentCurve } from './studies/curve.ts';
import { presentDuel } from './studies/duel.ts';
import { presentMatrix } from './studies/matrix.ts';
import { presentOdds } from './studies/odds.ts';
import { presentSkirmish } from './studies/skirmish.ts';

type Single = StudyResult | RollOdds;
export type Result = Single | Report;

const PRESENTERS: { [Name in Single['study']]: (result: Extract<Single, { study: Name }>) => Presentation } = {
  odds: presentOdds,
  cost: presentCost,
  duel: presentDuel,
  skirmish: presentSkirmish,
  matrix: presentMatrix,
  curve: presentCurve,
};

export function present(result: Single): Presentation {
  const presentation = (PRESENTERS[result.study] as (result: Single) => Presentation)(result);
  // Added here, so that no study of battles can forget it.
  return 'tactics' in result ? { ...presentation, caveat: result.ruleset.caveat } : presentation;
}

export interface Section extends Presentation {
  /** The experiment's author's own words. */
  notes?: string;
  /** The study's own title, where the author has given it another. */
  subtitle?: string;
  warnings: string[];
}

export function sectionsOf(result: Result): Section[] {
  if (result.study !== 'run') return [{ ...present(result), warnings: result.warnings }];
  return result.studies.map(({ title, notes, result: each }) => {
    const own = present(each);
    const titles = title && title !== own.title ? { title, subtitle: own.title } : {};
    return { ...own, ...titles, notes, warnings: each.warnings };
  });
}
