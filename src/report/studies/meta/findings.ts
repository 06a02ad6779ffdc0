/** A metagame's facts, in sentences. */
import { widenedAmong } from '../../../stats/intervals.ts';
import { LEVEL, type MetaResult } from '../../../studies/meta/result.ts';
import type { Maybe } from '../../presentation.ts';
import { counted, percent, rate, sideOf } from '../../text/numbers.ts';
import { listOf, sentences, someOf } from '../../text/phrases.ts';
import { type ListFact, type ListStanding, metaFactsOf, type PartFact, type Play, seesPlay } from './facts.ts';
import { countersOf, isMirror, sizeOf, winOf } from './tables.ts';

const MOST_NAMED = 12;
const MOST_COUNTERS = 3;
/** What has this share of the points is named. */
export const MAINSTAY = 0.15;
const VAGUE_SHARE = 0.4;

const AS_WELL = `about as well as the equilibrium (it wins at least ${percent(0.5 - LEVEL, 0)} against it)`;

const some = (names: string[]): string => someOf(names, MOST_NAMED);
const named = (parts: PartFact[], most = MOST_NAMED): string =>
  someOf(
    parts.map(({ name }) => name),
    most,
  );

export function answerFinding({ best, against, field }: MetaResult): string {
  const verdict = {
    above: '',
    below: ' Even so it loses more than it wins.',
    unclear: isMirror(best.versus) ? ' The two fight alike.' : ' That is too close to call.',
  };
  return `The best answer that was found is "${best.force}" (${sizeOf(field, best.points)}). It wins ${winOf(best.versus)} of its battles against "${against}", and ${rate(best.win)} against the field.${verdict[sideOf(best.versus, 0.5)]}`;
}

/** Beating random lists is no proof of a list, so this always follows that. */
export const standingInWords = ({ standing, versus }: ListFact): string =>
  ({
    equilibrium: 'It is competitive too: it is in the equilibrium.',
    level: `It is competitive too: it wins ${winOf(versus)} against the equilibrium.`,
    unclear: `Whether it is competitive is too close to call: it wins ${winOf(versus)} against the equilibrium.`,
    worse: `But it is not competitive: it wins only ${winOf(versus)} against the equilibrium.`,
  })[standing];

function leaderFinding(result: MetaResult): string {
  const [{ budget, field }, { leader }] = [result, metaFactsOf(result)];
  const { force, points, win, winAtBudget } = leader.measured;
  const ownSize = `its own ${field.basis === 'points' ? 'cost' : 'size'}`;
  return sentences(
    `Against random lists of ${winAtBudget ? sizeOf(field, field.budget[0]) : ownSize}, the best list that was found within ${sizeOf(field, budget)} is "${force}" (${sizeOf(field, points)}). It wins ${rate(winAtBudget ?? win)} of its battles.`,
    winAtBudget && win.value !== winAtBudget.value && `Against lists of ${ownSize} it wins ${rate(win)}.`,
    standingInWords(leader),
  );
}

function loneFinding([only, ...others]: ListFact[]): string {
  const first = (wanted: ListStanding): ListFact | undefined =>
    others.toSorted((a, b) => b.versus.value - a.versus.value).find(({ standing }) => standing === wanted);
  const other = first('level') ?? first('unclear');
  if (!other)
    return `Of the lists that were found, players who want to win would all bring one, so the equilibrium is just "${only.force}".`;
  const level = other.standing === 'level';
  return `The equilibrium that was found is just "${only.force}", but that ${level ? 'is not' : 'may not be'} the only competitive list: "${other.force}" wins ${winOf(other.versus)} against it${level ? '' : ', which is too close to call'}.`;
}

/** Otherwise a list of the equilibrium could be seen to do no better than one that is called not competitive. */
export function luckyFinding(result: MetaResult): Maybe<string> {
  const lucky = metaFactsOf(result)
    .lists.filter(({ share, versus }) => share > 0 && widenedAmong(versus, result.equilibrium.length).high < 0.5)
    .map(({ number }) => String(number));
  return (
    lucky.length > 0 &&
    `In fresh battles ${lucky.length > 1 ? 'lists' : 'list'} ${listOf(lucky)} lost to the mix, so ${lucky.length > 1 ? 'their shares are' : 'its share is'} probably too high.`
  );
}

function mixFinding(result: MetaResult): string {
  const [{ equilibrium }, { lists }] = [result, metaFactsOf(result)];
  const [first] = equilibrium;
  if (equilibrium.length === 1) return loneFinding(lists);
  return sentences(
    `Players who want to win would settle on a mix of ${equilibrium.length} lists, the equilibrium. The commonest, at ${percent(first.share, 0)}, is "${first.force}".`,
    equilibrium.some(({ shareRange: [low, high] }) => high - low > VAGUE_SHARE) &&
      `The shares are rough, and more --trials would firm them up: luck could put that one anywhere from ${percent(first.shareRange[0], 0)} to ${percent(first.shareRange[1], 0)}.`,
    luckyFinding(result),
  );
}

function exploitFinding(result: MetaResult): string {
  const [{ search }, { upset }] = [result, metaFactsOf(result)];
  const wins = upset && `"${upset.list.force}" wins ${rate(upset.list.versus)} against it`;
  return sentences(
    !search.settled &&
      `The search stopped at its limit of ${counted(search.rounds, 'round')} too soon after finding a better answer, so these shares may not be final.`,
    !upset && 'Nothing was shown to beat the equilibrium.',
    upset?.isSure && `The equilibrium can still be beaten: ${wins}.`,
    upset?.isSure === false && `The equilibrium may be beatable: ${wins}, but among so many lists that could be luck.`,
    'A longer search might find a better answer.',
  );
}

const asWell = (parts: PartFact[], word: string): Maybe<string> =>
  parts.length > 0 &&
  `${parts.length > 1 ? `For each of ${named(parts)}, a list ${word} it` : `A list ${word} ${named(parts)}`} does ${AS_WELL}.`;

export function neededFinding(parts: PartFact[], most?: number): Maybe<string> {
  const needed = parts.filter(({ without }) => without === 'worse');
  return needed.length > 0 && `Every competitive list takes ${named(needed, most)}.`;
}

export function unplayedFinding(parts: PartFact[], most?: number): Maybe<string> {
  const never = parts.filter(({ play }) => play === 'no');
  const names = never.length > 2 ? `any of ${named(never, most)}` : never.map(({ name }) => name).join(' or ');
  return never.length > 0 && `No competitive list takes ${names}, as far as the search could find.`;
}

export function playCount(parts: PartFact[]): string {
  const count = parts.filter(seesPlay).length;
  if (count === parts.length) return 'Everything sees play.';
  const least = parts.some(({ play }) => play === 'unclear') ? 'at least ' : '';
  return `Of the ${parts.length} units and pieces of gear, ${least}${count} ${count === 1 ? 'sees' : 'see'} play.`;
}

function usageFindings(result: MetaResult): string[] {
  const { parts } = metaFactsOf(result);
  const mainstays = parts
    .filter(({ spent }) => spent >= MAINSTAY)
    .sort((a, b) => b.spent - a.spent)
    .map(({ name, spent }) => `${name} (${percent(spent, 0)})`);
  const where = result.field.basis === 'points' ? 'points go mainly on' : 'figures mainly are, or have,';
  const lacking = (standing: ListStanding): PartFact[] => parts.filter(({ without }) => without === standing);
  const [swaps, level, unclear] = (['swap', 'level', 'unclear'] as Play[]).map((wanted) =>
    parts.filter(({ play }) => play === wanted),
  );
  const doubtful = lacking('unclear');
  return [
    sentences(
      neededFinding(parts) || (doubtful.length === 0 && 'There is nothing that a competitive list must take.'),
      asWell(lacking('level'), 'without'),
      doubtful.length > 0 && `Whether a competitive list needs ${named(doubtful)} is too close to call.`,
      mainstays.length > 0 && `The equilibrium's ${where} ${some(mainstays)}.`,
    ),
    sentences(
      playCount(parts),
      swaps.length + level.length > 0 &&
        `The equilibrium's own lists take ${parts.filter(({ play }) => play === 'taken').length}.`,
      swaps.length > 0 && `They can have ${named(swaps)} in place of something that does the same job.`,
      asWell(level, 'with'),
      unplayedFinding(parts),
      unclear.length > 0 &&
        `Whether a competitive list can take ${named(unclear)} is too close to call: more --trials may tell.`,
    ),
  ];
}

function counterFindings(result: MetaResult): string[] {
  const played = new Set([result.best, ...result.equilibrium].map(({ force }) => force));
  return countersOf(result)
    .filter(({ a, b }) => played.has(a) && played.has(b))
    .slice(0, MOST_COUNTERS)
    .map(({ a, b, win }) => `The counter to "${b}" is "${a}", which wins ${rate(win)} against it.`);
}

/** A faction is always called one, since its name may be an ordinary word. */
export function factionsFinding(result: MetaResult, most = MOST_NAMED): Maybe<string> {
  const { factions } = metaFactsOf(result);
  if (factions.length === 0) return false;
  const shares = factions
    .toSorted((a, b) => b.share - a.share)
    .map(({ name, share }) => `"${name}" ${percent(share, 0)}`);
  const weak = factions.filter(({ isOutclassed }) => isOutclassed).slice(0, MOST_COUNTERS);
  return sentences(
    `The factions' shares of the equilibrium, the lists that strong players would bring, are ${someOf(shares, most)}.`,
    ...weak.map(
      ({ name, list }) =>
        `No competitive list was found for the faction "${name}": the one that the search chose wins ${rate(list.versus)} against it.`,
    ),
  );
}

export const metaFindings = (result: MetaResult): Maybe<string>[] => [
  mixFinding(result),
  leaderFinding(result),
  ...usageFindings(result),
  ...counterFindings(result),
  factionsFinding(result),
  exploitFinding(result),
];
