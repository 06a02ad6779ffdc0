/** A balance report's first page: what to change, then a chart each for prices, factions and lists. */
import type { Estimate } from '../../../stats/intervals.ts';
import { MOST_EFFORT } from '../../../studies/balance/result.ts';
import type { Report } from '../../../studies/experiment/run.ts';
import type { MetaResult } from '../../../studies/meta/result.ts';
import { dotChart } from '../../charts/dots.ts';
import type { Series } from '../../charts/layers.ts';
import { COLOURS } from '../../charts/theme.ts';
import { type Exhibit, finished, type Maybe, type Opening } from '../../presentation.ts';
import { percentCell, rateCell } from '../../tables/cells.ts';
import { left, right } from '../../tables/table.ts';
import { counted, plain, rate } from '../../text/numbers.ts';
import { firstFew, sentences } from '../../text/phrases.ts';
import { wordsIn } from '../../text/wrap.ts';
import { byWins, handicapOn, verdictOn } from '../factions/findings.ts';
import { metaFactsOf } from '../meta/facts.ts';
import {
  factionsFinding,
  luckyFinding,
  neededFinding,
  playCount,
  standingInWords,
  unplayedFinding,
} from '../meta/findings.ts';
import { listsChart, listsTable, measuredLists, winOf } from '../meta/tables.ts';
import { adviceOf, imbalanceFinding, outcomeFinding } from './advice.ts';
import { type BalanceFacts, balanceFactsOf } from './facts.ts';
import { pricesExhibit } from './prices.ts';

const MOST = { factions: 8, lists: 5, named: 6 };
/** A longer list is cut short in the chart, after a whole entry. */
const LIST_WORDS = 26;
const NUMBERS = ['', 'The change that matters most', 'two', 'three', 'four', 'five'];

const ORDINARY: Series = { name: 'ordinary lists, against other factions', colour: COLOURS.a };
const STRONGEST: Series = { name: 'its chosen list, against the equilibrium', colour: COLOURS.b, shape: 'diamond' };

function factionsExhibit({ factions, meta, changes }: BalanceFacts): Maybe<Exhibit> {
  const searched = meta ? metaFactsOf(meta).factions : [];
  const each = (factions ? byWins(factions.factions) : searched).map(({ name }) => ({
    name,
    ordinary: factions?.factions.find((own) => own.name === name)?.win,
    found: searched.find((own) => own.name === name),
  }));
  if (each.length === 0) return false;
  const shown =
    each.length > MOST.factions ? [...each.slice(0, MOST.factions / 2), ...each.slice(-MOST.factions / 2)] : each;
  const dotOf = (name: string, win: Estimate | undefined, series: Series) =>
    win ? [{ ...win, series, tip: `${name}, ${series.name}: wins ${winOf(win)}` }] : [];
  const rows = shown.map(({ name, ordinary, found }) => ({
    label: name,
    dots: [...dotOf(name, ordinary, ORDINARY), ...dotOf(name, found?.list.versus, STRONGEST)],
  }));
  const isMended = changes.some(({ kind }) => kind === 'cost' || kind === 'price-list');
  const handicap =
    factions &&
    each.length <= MOST.factions &&
    handicapOn(factions, factions.field.basis === 'points' ? 'points' : 'figures');
  return {
    title: 'Factions',
    findings: [
      sentences(
        factions && verdictOn(factions, 'With ordinary lists'),
        handicap,
        handicap && isMended && 'That is for the game as it stands: mend the costs first, and look again.',
      ),
      meta && factionsFinding(meta, MOST.named),
    ].flatMap((finding) => finding || []),
    columns: [
      left('Faction'),
      right('Ordinary lists win'),
      right('Share of the equilibrium'),
      right('Its chosen list wins'),
    ],
    rows: each.map(({ name, ordinary, found }) => [
      name,
      ordinary ? rateCell(ordinary) : '',
      found ? percentCell(found.share, 0) : '',
      found ? winOf(found.list.versus) : '',
    ]),
    charts: [
      dotChart(rows, {
        title: 'Battles won',
        format: '.0%',
        reference: 0.5,
        series: [ORDINARY, STRONGEST],
        covers: [0.4, 0.6],
      }),
    ],
    legend: sentences(
      searched.length > 0 && 'The chosen list is the one that the search found strongest.',
      shown.length < each.length && `These are the first and last of ${each.length}.`,
    ),
  };
}

function shortened(force: string): string {
  const entries = force.match(/(?:"[^"]*"|\([^)]*\)|[^,])+/g)?.map((entry) => entry.trim()) ?? [];
  let count = entries.length;
  while (count > 1 && wordsIn(entries.slice(0, count).join(' ')) > LIST_WORDS) count--;
  return firstFew(entries, count, (rest) => `and ${rest} more`).join(', ');
}

function listsExhibit(meta: MetaResult): Exhibit {
  const { leader, parts, upset: ahead } = metaFactsOf(meta);
  // One of the equilibrium's own lists often reads a little over a half.
  const upset = ahead?.isSure || ahead?.list.share === 0 ? ahead : undefined;
  const all = measuredLists(meta);
  const lists = all.filter(
    (list) => list === leader || list === upset?.list || (list.share > 0 && list.number <= MOST.lists),
  );
  const { length } = meta.equilibrium;
  const unclear = parts.filter(({ play }) => play === 'unclear').length;
  return {
    title: 'Lists',
    findings: [
      sentences(
        `Players who want to win would settle on ${length > 1 ? `a mix of ${length} lists` : 'list 1'}, the equilibrium.`,
        'A list is competitive if it is in that, or does about as well.',
        luckyFinding(meta),
        upset &&
          `The equilibrium ${upset.isSure ? 'is not' : 'may not be'} final: list ${upset.list.number}${upset.list.measured ? '' : ', in the details,'} wins ${rate(upset.list.versus)} against it.`,
      ),
      sentences(
        `List ${leader.number} does best against random lists: it wins ${rate(leader.fieldWin)} of its battles.`,
        standingInWords(leader),
      ),
      sentences(
        playCount(parts),
        unclear > 0 && `${counted(unclear, 'more is', 'more are')} too close to call.`,
        neededFinding(parts, MOST.named),
        unplayedFinding(parts, MOST.named),
      ),
    ],
    ...listsTable(meta, lists),
    charts: [listsChart(meta, lists, shortened)],
    legend: lists.length < all.length ? 'The other lists are in the details.' : undefined,
  };
}

function effortNote({ effort }: Report): string {
  const more = effort !== undefined && 4 * effort <= MOST_EFFORT && plain(4 * effort);
  return sentences(
    'Ranges are 95% intervals.',
    more &&
      `A game whose battles are slow to play gets fewer of them, and so wider ranges. To halve those, run the report with \`--effort ${more}\`, which takes about four times as long.`,
  );
}

export function presentOpening(report: Report): Opening {
  const facts = balanceFactsOf(report);
  const [advice, { meta }] = [adviceOf(facts), facts];
  const onlyList = meta?.search.exhaustive && meta.search.tried <= 1 && meta.best.force;
  const title =
    advice.length > 1
      ? `The ${NUMBERS[advice.length]} changes that matter most`
      : NUMBERS[advice.length] || 'What to change';
  const exhibits = [pricesExhibit(facts), factionsExhibit(facts), !onlyList && meta && listsExhibit(meta)];
  return {
    ...finished({
      title,
      findings: [
        imbalanceFinding(facts),
        onlyList && `It has only one list to choose, "${onlyList}", so both sides are always alike.`,
      ],
      exhibits,
      method: exhibits.some(Boolean) ? effortNote(report) : '',
    }),
    advice,
    outcome: outcomeFinding(facts) || undefined,
    caveat: report.ruleset.caveat,
    warnings: [],
  };
}
