/**
 * The details of a balance report. Only the prices judge a cost, and only they judge the first turn: a study of a few
 * armies would often judge otherwise, so here it gives just its measurements.
 */
import type { Report, SectionResult } from '../../../studies/experiment/run.ts';
import { CHECK_WITH } from '../../../studies/price/result.ts';
import { type Draft, finished, type Maybe, type Presentation, type Section } from '../../presentation.ts';
import { presentCurve } from '../curve/curve.ts';
import { presentMatrix } from '../matrix.ts';
import { byTheUnit } from '../price/by-the-unit.ts';
import { presentFirstTurn } from '../price/first-turn.ts';
import { presentMissions } from '../price/missions.ts';
import { presentPrice } from '../price/price.ts';
import { presentSkirmish } from '../skirmish.ts';
import { balanceFactsOf } from './facts.ts';
import { presentTraded } from './traded.ts';

const UNCHECKED = 'Played in one setting. Unlike the prices, these findings were not checked in others.';
const ONE_PROFILE =
  'These armies are of one profile each, and meet only a few others. To judge a cost, go by the prices, which are for mixed lists.';
const SUBTITLES: Partial<Record<SectionResult['study'], string>> = {
  loadouts: 'Against random lists, in one setting. A kit that beats those need not be in any competitive list.',
  matrix: ONE_PROFILE,
  curve: ONE_PROFILE,
  skirmish: 'One match-up between two random lists, to show how the game is played.',
};
const WHY_A_DUEL =
  'A check on the method, not a finding about balance: it shows simulation converging on an exact answer.';
const NO_EXACT_DUEL =
  'A check on the method, not a finding about balance: it shows simulation settling as duels add up.';

/** A study on its own asks for more trials. In a report those would be for every estimate alike, which suits none of them. */
const withEffort = (finding: string): string => finding.replace(/(?<=\bmore )--trials/gi, '--effort');

function draftOf(result: SectionResult): Draft | undefined {
  if (result.study === 'matrix') return presentMatrix(result, false);
  if (result.study === 'curve') return presentCurve(result, false);
  if (result.study === 'skirmish') return { ...presentSkirmish(result, false), title: 'A typical battle' };
  return undefined;
}

/** `present` is how a study is given on its own. The caveat is on the first page, and is not repeated. */
export function balanceSections(report: Report, present: (result: SectionResult) => Presentation): Section[] {
  const { price, summary, factions, meta } = balanceFactsOf(report);
  const sectionOf = (draft: Maybe<Draft>): Section[] => (draft ? [{ ...finished(draft), warnings: [] }] : []);
  const studyOf = (result?: SectionResult): Section[] => {
    if (!result) return [];
    const draft = draftOf(result);
    const subtitle =
      result.study === 'duel' ? (result.exact ? WHY_A_DUEL : NO_EXACT_DUEL) : (SUBTITLES[result.study] ?? UNCHECKED);
    return [{ ...(draft ? finished(draft) : present(result)), subtitle, caveat: undefined, warnings: result.warnings }];
  };
  const rest = report.studies
    .map(({ result }) => result)
    .filter(({ study }) => study !== 'price' && study !== 'factions' && study !== 'meta');
  const [missions, firstTurn] = [price && presentMissions(byTheUnit(price)), price && presentFirstTurn(price)].map(
    sectionOf,
  );
  const elsewhere = [...missions, ...firstTurn].flatMap(({ findings }) => findings);
  const prices = sectionOf(price && presentPrice(price, false)).map((section) => ({
    ...section,
    findings: section.findings.filter((finding) => !elsewhere.includes(finding)),
    // The first page says already which prices no check confirmed.
    warnings: price?.warnings.filter((warning) => warning.startsWith(CHECK_WITH)) ?? [],
  }));
  const priced = (price ?? meta)?.field.basis === 'points';
  const sections = [
    ...prices,
    ...sectionOf(summary && summary.traded.length > 0 && presentTraded(summary, priced)),
    ...studyOf(factions),
    ...missions,
    ...studyOf(meta),
    ...rest.flatMap((result) => (result.study === 'duel' ? [] : studyOf(result))),
    ...firstTurn,
    ...rest.flatMap((result) => (result.study === 'duel' ? studyOf(result) : [])),
  ];
  return sections.map((section) => ({ ...section, findings: section.findings.map(withEffort) }));
}
