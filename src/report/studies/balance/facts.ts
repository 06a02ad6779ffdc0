/** What a balance report knows of each unit and piece of gear. Its first page is written from this alone. */
import { memoized } from '../../../base/maps.ts';
import { chooseChanges, unfittedChangesOf } from '../../../studies/balance/changes.ts';
import type { Change, Summary, UnitTrade } from '../../../studies/balance/result.ts';
import { studyIn } from '../../../studies/balance/study-in.ts';
import type { Report } from '../../../studies/experiment/run.ts';
import type { FactionsResult } from '../../../studies/factions/result.ts';
import type { MetaResult } from '../../../studies/meta/result.ts';
import type { Price, PriceResult } from '../../../studies/price/result.ts';
import { metaFactsOf, type PartFact } from '../meta/facts.ts';
import { byTheUnit } from '../price/by-the-unit.ts';
import { hasVerdicts, isFirm, isTangled, verdictInBrief } from '../price/verdicts.ts';

export interface ItemFact {
  name: string;
  /** As it is printed: for a whole unit, under a name such as "trooper ×10", if it is bought by the unit. */
  price: Price;
  /** It has no fair price of its own. */
  isTangled: boolean;
  /** Which way its cost is wrong, if it is; and whether that held in three fields. */
  fault?: 'cheap' | 'dear';
  isFirm: boolean;
  verdict: string;
  part?: PartFact;
  trade?: UnitTrade;
}

export interface BalanceFacts {
  price?: PriceResult;
  meta?: MetaResult;
  factions?: FactionsResult;
  /** An older report has none. */
  summary?: Summary;
  /** Whether the printed costs can be set against the fair prices. */
  isJudged: boolean;
  items: ItemFact[];
  changes: Change[];
}

export const balanceFactsOf = memoized((report: Report): BalanceFacts => {
  const [price, meta, factions] = [studyIn(report, 'price'), studyIn(report, 'meta'), studyIn(report, 'factions')];
  const { summary } = report;
  const [printed, isJudged] = [price && byTheUnit(price), price !== undefined && hasVerdicts(price)];
  const items = (price?.prices ?? []).map(({ name, verdict }, place): ItemFact => {
    const result = printed as PriceResult;
    const own = result.prices[place];
    const tangled = isTangled(result, own);
    return {
      name,
      price: own,
      isTangled: tangled,
      fault: isJudged && !tangled && (verdict === 'cheap' || verdict === 'dear') ? verdict : undefined,
      isFirm: isFirm(own),
      verdict: verdictInBrief(result, own),
      part: meta && metaFactsOf(meta).parts.find((part) => part.name === name),
      trade: summary?.traded.find(({ unit }) => unit === name),
    };
  });
  const changes = summary?.changes ?? chooseChanges(price && isJudged ? unfittedChangesOf(price) : [], price, factions);
  const faultOf = (name: string): ItemFact['fault'] => items.find((item) => item.name === name)?.fault;
  // Its own rough fit may blame a thing for being too cheap or too dear, which only the prices are to say.
  const blame = factions?.blame.filter(
    ({ name, effect }) => factions.field.basis !== 'points' || faultOf(name) === (effect.value > 0 ? 'cheap' : 'dear'),
  );
  return { price, meta, factions: factions && blame && { ...factions, blame }, summary, isJudged, items, changes };
});
