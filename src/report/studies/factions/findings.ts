/** What `factions` found, in sentences. Each is written from the same figures as the tables. */
import { type Estimate, widenedAmong } from '../../../stats/intervals.ts';
import type {
  Blame,
  FactionCell,
  FactionStanding,
  FactionsResult,
  Standings,
} from '../../../studies/factions/result.ts';
import type { Maybe } from '../../presentation.ts';
import { inFull, levelOf, rate, sideOf } from '../../text/numbers.ts';
import { listOf, sentences } from '../../text/phrases.ts';

/** A win rate within this of a half is even enough for any game. */
const EVEN = 0.05;
const MOST_NAMED = 3;

export const byWins = (factions: FactionStanding[]): FactionStanding[] =>
  factions.toSorted((a, b) => b.win.value - a.win.value);

/** Each pair once, from the side of the one that wins more. */
export const winnersOf = (cells: FactionCell[]): FactionCell[] =>
  cells
    .filter(({ a, b, win }) => win.value > 0.5 || (win.value === 0.5 && a < b))
    .sort((a, b) => b.win.value - a.win.value);

const isOff = (win: Estimate, among: number): boolean => sideOf(widenedAmong(win, among), 0.5) !== 'unclear';

/** `even` is surely within a few wins in 100, and `uneven` surely not level, allowing for how many were looked at. */
function balanceOf({ factions, cells }: Standings): 'even' | 'unclear' | 'uneven' {
  if (cells.every(({ win }) => win.high <= 0.5 + EVEN)) return 'even';
  const isUneven =
    cells.some(({ win }) => isOff(win, cells.length / 2)) || factions.some(({ win }) => isOff(win, factions.length));
  return isUneven ? 'uneven' : 'unclear';
}

const budgetInWords = (budget: Estimate): string => inFull(levelOf(budget, true));

/** `lists` says which are meant, as in "With ordinary lists". */
export function verdictOn({ factions, cells }: Standings, lists: string): string {
  const pairs = winnersOf(cells);
  const [[widest], balance] = [pairs, balanceOf({ factions, cells })];
  const gap = `${widest.a} beats ${widest.b} in ${rate(widest.win)} of battles`;
  const most =
    pairs.length > 1 ? `the widest gap is that ${gap}` : `${widest.a} wins ${rate(widest.win)} against ${widest.b}`;
  if (balance === 'even') return `${lists}, the factions are about even: ${most}.`;
  if (balance === 'unclear') return `${lists}, no faction is clearly ahead: ${most}.`;
  if (pairs.length === 1) return `${lists}, ${gap}.`;
  const ranked = byWins(factions);
  const [first, last] = [ranked[0], ranked[ranked.length - 1]];
  return `${lists}, ${first.name} wins most, at ${rate(first.win)}, and ${last.name} least, at ${rate(last.win)}. The widest gap is that ${gap}.`;
}

/** Nothing, if no pair is clearly uneven. */
export function handicapOn({ factions, cells }: Standings, basis: string, subject = 'them'): Maybe<string> {
  const pairs = winnersOf(cells);
  if (balanceOf({ factions, cells }) !== 'uneven') return false;
  if (pairs.length === 1) {
    const { a, b, even } = cells.find((cell) => cell !== pairs[0]) as FactionCell;
    return even && even.low > 1
      ? `To even ${subject}, give ${a} ${budgetInWords(even)} of the ${basis} of ${b}.`
      : false;
  }
  const budgets = byWins(factions).flatMap(({ name, budget }) =>
    budget && sideOf(budget, 1) !== 'unclear' ? `${name} ${levelOf(budget, true).value}` : [],
  );
  if (factions.some(({ budget }) => !budget)) return false;
  return budgets.length > 0 && `To even ${subject} overall, give ${listOf(budgets)} of the usual ${basis}.`;
}

/** Those that surely push a faction the way that it leans, the greatest first. */
export function culpritsOf({ factions, cells, blame }: FactionsResult): Blame[] {
  if (balanceOf({ factions, cells }) !== 'uneven') return [];
  const leanOf = (faction: string): string =>
    sideOf((factions.find(({ name }) => name === faction) as FactionStanding).win, 0.5);
  return blame
    .filter(({ faction, effect, real }) => real && sideOf(effect, 0) === leanOf(faction))
    .sort((a, b) => Math.abs(b.effect.value) - Math.abs(a.effect.value))
    .slice(0, MOST_NAMED);
}

function blameFinding(result: FactionsResult): Maybe<string> {
  const [good, poor] = result.field.basis === 'points' ? ['too cheap', 'too dear'] : ['strong', 'weak'];
  const each = culpritsOf(result).map(({ faction, name, effect }) => {
    const size = Math.max(1, Math.round(100 * Math.abs(effect.value)));
    const change = `${size} ${effect.value > 0 ? 'more' : 'fewer'} ${size === 1 ? 'win' : 'wins'} in 100`;
    return `${name} (${effect.value > 0 ? good : poor}: ${change} for ${faction})`;
  });
  return each.length > 0 && `Most to blame: ${listOf(each)}.`;
}

/** Of the pair whose result depends most on the scenario, if any surely does. */
function missionFinding({ cells }: Standings, lists: string): Maybe<string> {
  const spans = winnersOf(cells).flatMap(({ a, b, byMission = [] }) => {
    const ranked = byMission.toSorted((one, other) => other.win.value - one.win.value);
    const [best, worst] = [ranked[0], ranked[ranked.length - 1]];
    if (ranked.length < 2) return [];
    const reach = Math.hypot(best.win.value - best.win.low, worst.win.high - worst.win.value);
    const value = best.win.value - worst.win.value;
    const among = (cells.length / 2) * ((ranked.length * (ranked.length - 1)) / 2);
    return { a, b, best, worst, gap: widenedAmong({ value, low: value - reach, high: value + reach }, among) };
  });
  if (spans.length === 0) return false;
  const [widest] = spans.filter(({ gap }) => gap.low > 0).sort((one, other) => other.gap.value - one.gap.value);
  if (!widest) return `With ${lists}, no scenario clearly suits one faction better than the others do.`;
  const { a, b, best, worst } = widest;
  return `With ${lists}, the scenario matters: against ${b}, ${a} wins ${rate(best.win)} in ${best.scenario}, and ${rate(worst.win)} in ${worst.scenario}.`;
}

export function factionFindings(result: FactionsResult): Maybe<string>[] {
  const basis = result.field.basis === 'points' ? 'points' : 'figures';
  const { best } = result;
  return [
    sentences(verdictOn(result, 'With ordinary lists'), handicapOn(result, basis)),
    blameFinding(result),
    missionFinding(result, 'ordinary lists'),
    best && sentences(verdictOn(best, "With each one's best list"), handicapOn(best, basis, 'those lists')),
    best && missionFinding(best, 'the best lists'),
  ];
}
