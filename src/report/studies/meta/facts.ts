/**
 * What is known of each list, unit, piece of gear and faction of a metagame. Every sentence, table and chart is written from
 * this. A list has one win rate against the equilibrium, and all else is judged by the lists that a reader is shown.
 */
import { firstOfEach, memoized } from '../../../base/maps.ts';
import { type Estimate, widenedAmong } from '../../../stats/intervals.ts';
import { type MetaList, type MetaResult, type Rival, type Usage, verdictOf } from '../../../studies/meta/result.ts';

/** The first two are the competitive lists. */
const STANDINGS = ['equilibrium', 'level', 'unclear', 'worse'] as const;
export type ListStanding = (typeof STANDINGS)[number];

export interface ListFact {
  /** By which every table knows it. */
  number: number;
  force: string;
  /** The names of its units and gear. */
  takes: Set<string>;
  versus: Estimate;
  standing: ListStanding;
  /** Of the equilibrium. */
  share: number;
  /** Absent for a list that was only tested against the equilibrium. */
  measured?: MetaList;
  fieldWin?: Estimate;
}

export type Measured = Required<ListFact>;

export const isMeasured = (list: ListFact): list is Measured => list.measured !== undefined;

/** In a list of the equilibrium; in another spelling of one; in a list that does as well; or none of those. */
const PLAYS = ['taken', 'swap', 'level', 'unclear', 'no'] as const;
export type Play = (typeof PLAYS)[number];

export interface PartFact extends Pick<Usage, 'name' | 'kind' | 'spent'> {
  play: Play;
  /** The share of the equilibrium whose lists, as they are printed, take it. */
  share: number;
  /** The list that does best with it, and for a `swap` the spelling of that list that has it. */
  witness?: ListFact;
  spelling?: string;
  /** If all of the equilibrium takes it: how the best list without it stands. */
  without?: ListStanding;
}

export interface FactionFact {
  name: string;
  share: number;
  /** The search chose it on other battles, so by luck another of the faction's lists may win a little more in these. */
  list: ListFact;
  /** Every list that it can field surely loses to the equilibrium. An older result doesn't say who can field each. */
  isOutclassed: boolean;
}

export interface MetaFacts {
  lists: ListFact[];
  /** The list that does best against the field. */
  leader: Measured;
  /** Whether every list met the field at the whole budget. In an older result, each met it at its own cost. */
  isAtBudget: boolean;
  parts: PartFact[];
  factions: FactionFact[];
  /** The list that wins most against the equilibrium, if any seems to beat it; and whether that could be luck. */
  upset?: { list: ListFact; isSure: boolean };
}

/** A name is in quotes if it starts with a digit or has a comma, a plus or a bracket. */
export function namesIn(force: string): Set<string> {
  const pieces = force.match(/(?:"[^"]*"|[^,+()])+/g) ?? [];
  const bare = (piece: string): string =>
    piece
      .trim()
      .replace(/^\d+x?(\s+|$)/, '')
      .replace(/^"(.*)"$/s, '$1');
  return new Set(pieces.map(bare).filter(Boolean));
}

export const seesPlay = ({ play }: Pick<PartFact, 'play'>): boolean => play !== 'unclear' && play !== 'no';

/** For a search whose lists are not shown, so that its own tests are all that there is to go by. */
export function playOf({ share, rival }: Usage): 'yes' | 'no' | 'unclear' {
  if (share > 0 || rival?.verdict === 'level') return 'yes';
  return rival?.verdict === 'unclear' ? 'unclear' : 'no';
}

function listsOf(result: MetaResult): Pick<MetaFacts, 'lists' | 'isAtBudget'> {
  const { equilibrium, best, own, challenger, factions, usage, runnerUp } = result;
  const named = [...equilibrium, best, ...own, ...(challenger ? [challenger] : []), ...factions];
  const measured = firstOfEach<MetaList>(named, ({ force }) => force);
  const rivals = [runnerUp, ...usage.map(({ rival }) => rival)]
    .filter((rival): rival is Rival => rival !== undefined)
    .sort((a, b) => b.versus.value - a.versus.value);
  const isAtBudget = result.against === undefined && measured.every(({ winAtBudget }) => winAtBudget);
  const lists = firstOfEach([...measured, ...rivals], ({ force }) => force).map((list, place): ListFact => {
    const { force, versus } = list;
    const outside = 'verdict' in list ? list.verdict : verdictOf(versus, measured.length - equilibrium.length);
    return {
      number: place + 1,
      force,
      takes: namesIn(force),
      versus,
      standing: place < equilibrium.length ? 'equilibrium' : outside,
      share: equilibrium[place]?.share ?? 0,
      measured: measured[place],
      fieldWin: isAtBudget ? measured[place]?.winAtBudget : measured[place]?.win,
    };
  });
  return { lists, isAtBudget };
}

const soundestOf = (lists: ListFact[]): ListFact | undefined =>
  lists.toSorted(
    (a, b) =>
      STANDINGS.indexOf(a.standing) - STANDINGS.indexOf(b.standing) ||
      b.share - a.share ||
      b.versus.value - a.versus.value,
  )[0];

function partOf({ name, kind, spent, always }: Usage, lists: ListFact[], { equilibrium }: MetaResult): PartFact {
  const takers = lists.filter(({ takes }) => takes.has(name));
  const witness = soundestOf(takers);
  if (witness?.standing === 'equilibrium') {
    const other = soundestOf(lists.filter((list) => !takers.includes(list)));
    const isAll = other?.standing !== 'equilibrium';
    const share = isAll ? 1 : takers.reduce((sum, list) => sum + list.share, 0);
    const without = isAll && always ? (other?.standing ?? 'worse') : undefined;
    return { name, kind, spent, play: 'taken', share, witness, without };
  }
  for (const [place, { alike }] of equilibrium.entries()) {
    const spelling = alike.find((force) => namesIn(force).has(name));
    if (spelling) return { name, kind, spent, play: 'swap', share: 0, witness: lists[place], spelling };
  }
  const standing = witness?.standing ?? 'worse';
  return { name, kind, spent, play: standing === 'worse' ? 'no' : standing, share: 0, witness };
}

const winningMost = (lists: ListFact[]): ListFact =>
  lists.reduce((best, list) => (list.versus.value > best.versus.value ? list : best));

function upsetOf(lists: ListFact[], { challenger }: MetaResult): MetaFacts['upset'] {
  const ahead = lists.filter(({ versus }) => versus.low > 0.5);
  // The challenger was chosen before these battles, so it is not the luckiest of many.
  const sure = ahead.filter(
    ({ force, versus }) => force === challenger?.force || widenedAmong(versus, lists.length).low > 0.5,
  );
  return ahead.length > 0 ? { list: winningMost(ahead), isSure: sure.length > 0 } : undefined;
}

export const metaFactsOf = memoized((result: MetaResult): MetaFacts => {
  const { lists, isAtBudget } = listsOf(result);
  const listOf = (text: string): ListFact => lists.find(({ force }) => force === text) as ListFact;
  return {
    lists,
    isAtBudget,
    leader: [listOf(result.best.force), ...lists]
      .filter(isMeasured)
      .reduce((best, list) => (list.fieldWin.value > best.fieldWin.value ? list : best)),
    parts: result.usage
      .map((usage) => partOf(usage, lists, result))
      .sort((a, b) => PLAYS.indexOf(a.play) - PLAYS.indexOf(b.play) || b.share - a.share || b.spent - a.spent),
    factions: result.factions.map(({ name, share, force, canField }) => ({
      name,
      share,
      list: listOf(force),
      isOutclassed:
        share === 0 && canField !== undefined && canField.every((each) => listOf(each).standing === 'worse'),
    })),
    upset: upsetOf(lists, result),
  };
});
