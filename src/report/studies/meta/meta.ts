import { scaledBy } from '../../../stats/intervals.ts';
import { LEVEL, type MetaList, type MetaResult, type Rival, type Usage } from '../../../studies/meta/result.ts';
import type { Draft, Maybe } from '../../presentation.ts';
import { changesIn, commandLine } from '../../text/command-line.ts';
import { amountInWords, counted, percent, rate, sideOf } from '../../text/numbers.ts';
import { fieldInWords, howPlayed, sentences, someOf } from '../../text/phrases.ts';
import { countersOf, isMirror, listsOf, metaExhibits, playOf, sizeOf, winOf } from './tables.ts';

const MOST_NAMED = 12;
const MOST_COUNTERS = 3;
/** What has this share of the points is named. */
const MAINSTAY = 0.15;
const VAGUE_SHARE = 0.4;

const AS_WELL = `about as well as the equilibrium (it wins at least ${percent(0.5 - LEVEL, 0)} against it)`;

const some = (names: string[]): string => someOf(names, MOST_NAMED);

export function bestFinding(result: MetaResult): string {
  const { best, against, budget, field } = result;
  const named = `"${best.force}" (${sizeOf(field, best.points)})`;
  if (against !== undefined) {
    const verdict = {
      above: '',
      below: ' Even so it loses more than it wins.',
      unclear: isMirror(best.versus) ? ' The two fight alike.' : ' That is too close to call.',
    };
    return `The best answer that was found is ${named}. It wins ${winOf(best.versus)} of its battles against "${against}", and ${rate(best.win)} against the field.${verdict[sideOf(best.versus, 0.5)]}`;
  }
  return sentences(
    `The strongest list that was found within ${sizeOf(field, budget)} is ${named}. It wins ${rate(best.winAtBudget)} of its battles against random lists of ${sizeOf(field, field.budget[0])}.`,
    best.win.value !== best.winAtBudget.value &&
      `Against lists of its own ${field.basis === 'points' ? 'cost' : 'size'} it wins ${rate(best.win)}.`,
  );
}

function loneFinding({ equilibrium: [{ force }], runnerUp }: MetaResult): string {
  if (!runnerUp || runnerUp.verdict === 'worse')
    return `Of the lists that were found, players who want to win would all bring one, so the equilibrium is just "${force}".`;
  const level = runnerUp.verdict === 'level';
  const verdict = level ? 'is not the only good list' : 'may not be the only good list';
  return `The equilibrium that was found is just "${force}", but that ${verdict}: "${runnerUp.force}" wins ${rate(runnerUp.versus)} against it${level ? '' : ', which is too close to call'}.`;
}

function mixFinding(result: MetaResult): string {
  const { equilibrium, best } = result;
  const [first] = equilibrium;
  return sentences(
    equilibrium.length === 1
      ? loneFinding(result)
      : `Players who want to win would settle on a mix of ${equilibrium.length} lists, the equilibrium. The commonest, at ${percent(first.share, 0)}, is "${first.force}".`,
    equilibrium.length > 1 &&
      equilibrium.some(({ shareRange: [low, high] }) => high - low > VAGUE_SHARE) &&
      `The shares are rough, and more --trials would firm them up: luck could put that one anywhere from ${percent(first.shareRange[0], 0)} to ${percent(first.shareRange[1], 0)}.`,
    best.versus.high < 0.5 &&
      !equilibrium.some(({ force }) => force === best.force) &&
      `The list that does best against the field wins ${rate(best.versus)} of its battles against such players.`,
  );
}

function exploitFinding({ challenger, exploitability, search }: MetaResult): string | false {
  if (!challenger || !exploitability) return false;
  const edge = amountInWords(scaledBy(exploitability, 100));
  return sentences(
    !search.settled &&
      `The search stopped at its limit of ${counted(search.rounds, 'round')} too soon after finding a better answer, so these shares may not be final.`,
    exploitability.low > 0 ? 'The equilibrium can still be beaten.' : 'Nothing was shown to beat the equilibrium.',
    isMirror(challenger.versus)
      ? 'The best answer found is to bring the same list.'
      : `The best answer found, "${challenger.force}", wins ${rate(challenger.versus)} against it: an edge of ${edge} percentage points.`,
    'A longer search might find a better one.',
  );
}

function usageFindings({ usage, field }: MetaResult): string[] {
  const mainstays = usage
    .filter(({ spent }) => spent >= MAINSTAY)
    .sort((a, b) => b.spent - a.spent)
    .map(({ name, spent }) => `${name} (${percent(spent, 0)})`);
  const where = field.basis === 'points' ? 'points go mainly on' : 'figures mainly are, or have,';
  const named = (items: Usage[]): string => some(items.map(({ name }) => name));
  const [needed, spare, doubtful] = (['worse', 'level', 'unclear'] as Rival['verdict'][]).map((verdict) =>
    usage.filter(({ always, rival }) => always && (rival?.verdict ?? 'worse') === verdict),
  );
  const [played, never, unclear] = ['yes', 'no', 'unclear'].map((play) =>
    usage.filter((each) => playOf(each) === play),
  );
  const level = played.filter(({ share }) => share === 0);
  const asWell = (items: Usage[], word: string): string | false =>
    items.length > 0 &&
    `${items.length > 1 ? `For each of ${named(items)}, a list ${word} it` : `A list ${word} ${named(items)}`} does ${AS_WELL}.`;
  return [
    sentences(
      needed.length > 0 && `Every good list takes ${named(needed)}.`,
      needed.length + doubtful.length === 0 && 'The good lists have nothing that they all take.',
      asWell(spare, 'without'),
      doubtful.length > 0 && `Whether a good list needs ${named(doubtful)} is too close to call.`,
      mainstays.length > 0 && `The equilibrium's ${where} ${some(mainstays)}.`,
    ),
    sentences(
      never.length > 0 &&
        `No good list takes ${never.length > 1 ? 'any of ' : ''}${named(never)}, as far as the search could find.`,
      asWell(level, 'with'),
      unclear.length > 0 &&
        `Whether a good list can take ${named(unclear)} is too close to call: more --trials may tell.`,
      played.length === usage.length
        ? 'Everything sees play.'
        : `Of the ${usage.length} units and pieces of gear, ${unclear.length > 0 ? 'at least ' : ''}${played.length} ${played.length === 1 ? 'sees' : 'see'} play.`,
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

function factionsFinding({ factions }: MetaResult): Maybe<string> {
  if (factions.length === 0) return false;
  const shares = factions.map(({ name, share }) => `${name} ${percent(share, 0)}`);
  const weak = factions.filter(({ share, versus }) => share === 0 && versus.high < 0.5).slice(0, MOST_COUNTERS);
  return sentences(
    `The factions' shares of the equilibrium are ${some(shares)}.`,
    ...weak.map(({ name, versus }) => `The best list found for ${name} wins ${rate(versus)} against it.`),
  );
}

/** The words that name a result's rules, as its own command had them. Without a command, `RULES` stands for the file. */
export function rulesOf({ ruleset, command = [] }: Pick<MetaResult, 'ruleset'> & { command?: string[] }): string[] {
  const named = command[1] !== undefined && !command[1].startsWith('-') ? command[1] : 'RULES';
  return [named, ...changesIn(command, ruleset.set)];
}

export const pasteOf = ({ force, flags }: Pick<MetaList, 'force' | 'flags'>, [rules, ...changes]: string[]): string =>
  commandLine(['skirmish', rules, force, '--against', 'field', ...flags, ...changes]);

/** Whether a `skirmish` can play the very battles of a result. It plays one scenario, one way round. */
export const isOneSkirmish = ({ missions = [] }: Pick<MetaResult, 'missions'>): boolean =>
  missions.length < 2 && !missions[0]?.roles;

function toCheck(result: MetaResult): string {
  const { best } = result;
  if (!isOneSkirmish(result)) return '';
  const odd = listsOf(result).filter(({ flags }) => flags.join() !== best.flags.join());
  return sentences(
    `To get the very same win rate against the field at its own ${result.field.basis === 'points' ? 'cost' : 'size'}: ${pasteOf(best, rulesOf(result))}`,
    ...odd.map((list) => `; ${pasteOf(list, rulesOf(result))}`),
    listsOf(result).length > odd.length + 1 && '(and likewise for the other lists).',
  );
}

export function presentMeta(result: MetaResult): Draft {
  const { against, field, search } = result;
  const ofMix = (): Maybe<string>[] => [
    mixFinding(result),
    ...usageFindings(result),
    ...counterFindings(result),
    factionsFinding(result),
    exploitFinding(result),
  ];
  return {
    title: against === undefined ? 'The strongest lists, and the metagame' : `The best answer to ${against}`,
    findings: [bestFinding(result), ...(against === undefined ? ofMix() : [])],
    exhibits: metaExhibits(result),
    method: sentences(
      fieldInWords(field),
      search.exhaustive
        ? `Every legal list was tried in which no figure takes a piece of gear twice: ${counted(search.tried, 'different one')}.`
        : `The search tried ${counted(search.tried, 'list')}, and may have missed a better one.`,
      against === undefined &&
        `The pool grew to ${counted(search.pool, 'list')} in ${counted(search.rounds, 'round')}.`,
      'Every win rate here is from fresh battles, and a draw counts as half.',
      howPlayed(result, 'skirmish'),
      toCheck(result),
    ),
  };
}
