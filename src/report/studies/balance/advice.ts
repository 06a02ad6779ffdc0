/** The changes that matter most, in words: what to do, why, and what it does. */
import { type Estimate, scaledBy } from '../../../stats/intervals.ts';
import { costsIn } from '../../../studies/balance/changes.ts';
import type { Change, CostChange } from '../../../studies/balance/result.ts';
import type { FactionsResult } from '../../../studies/factions/result.ts';
import type { RoleBalance } from '../../../studies/missions/roles.ts';
import type { PriceResult } from '../../../studies/price/result.ts';
import type { Advice, Maybe } from '../../presentation.ts';
import { asPercent } from '../../text/missions.ts';
import { amountInWords, fixed, inFull, levelOf, percent, plain, rate } from '../../text/numbers.ts';
import { listOf, points, sentences } from '../../text/phrases.ts';
import { handicapOn, verdictOn, winnersOf } from '../factions/findings.ts';
import { firstTurnFinding } from '../price/first-turn.ts';
import type { BalanceFacts, ItemFact } from './facts.ts';

const CHECKS = { field: 'the kind of lists', scenario: 'the scenario', tactics: 'the tactics' };

/** If a list that is worth a tenth more wins less than this, the prices are stretched far beyond the printed costs. */
const SHALLOW = 0.55;
const USELESS = 'It was not shown to help a list at all, so it may need better rules more than a lower cost.';

/** How a typical match-up goes, at an imbalance. */
const split = (gap: number): string => `${Math.round(50 + 100 * gap)}–${100 - Math.round(50 + 100 * gap)}`;
const splitOf = ({ value }: Estimate): string => split(Math.abs(value - 0.5));
const inPoints = (gap: Estimate): string => amountInWords(scaledBy(gap, 100));
/** All have the same digits, so that they can be compared and added up. */
function gainInWords(gain: Estimate): string {
  const [value, low, high] = [gain.value, gain.low, gain.high].map((each) => fixed(100 * each, 1));
  return `Takes about ${value} (${low} to ${high}) off the imbalance.`;
}

/** What strong players make of it is given whether or not it bears the verdict out. */
function playInWords({ part, fault, price }: ItemFact): Maybe<string> {
  if (part?.play === 'no') return `${fault === 'cheap' ? 'Even so, no' : 'No'} competitive list takes it.`;
  if (part?.play !== 'taken') return false;
  const share = part.share >= 1 ? 'all' : percent(part.share, 0);
  const taken = `is in ${share} of the lists that strong players would bring`;
  if (fault !== 'dear') return `It ${taken}.`;
  return `Even so, it ${taken}${price.kind === 'gear' ? ': it may be worth more on the right unit' : ''}.`;
}

function sureness({ price, fault, isFirm }: ItemFact): string {
  const depends = listOf(price.dependsOn.map((kind) => CHECKS[kind]));
  if (isFirm)
    return `It is too ${fault} in small, usual and large games${depends && `, but that depends on ${depends}`}.`;
  const doubts = [
    ...(price.dependsOn.includes('field') ? [] : ['was not confirmed in other sizes of game']),
    ...(depends ? [`depends on ${depends}`] : []),
  ];
  return `It looks too ${fault}, but that ${doubts.join(', and ')}.`;
}

function costAdvice({ costs, gain }: CostChange, { items }: BalanceFacts): Advice {
  const each = costs.map(({ name }) => items.find((item) => item.name === name) as ItemFact);
  const steps = each.map(({ price: { name, printed, suggested, kept, varies, unitSize = 1 } }, place) => {
    const target = kept ? Number((costs[place].to * unitSize).toPrecision(2)) : suggested;
    const cost = place === each.length - 1 ? points(target) : plain(target);
    return `${name} from ${plain(printed ?? 0)}${varies ? ' on average' : ''} to ${kept ? 'about ' : ''}${cost}`;
  });
  const worths = listOf(each.map(({ price }) => amountInWords(price.fair)));
  const [[first], doubtful] = [each, each.filter(({ isFirm }) => !isFirm).map(({ price }) => price.name)];
  const evidence =
    each.length === 1
      ? sentences(`It is worth ${worths}.`, first.price.fair.low <= 0 ? USELESS : sureness(first), playInWords(first))
      : sentences(
          `They are worth ${worths}. Change them together: mending one alone would do much less.`,
          doubtful.length === 0
            ? `Each is too ${first.fault} in small, usual and large games.`
            : `For ${listOf(doubtful)}, that was not confirmed in other sizes of game.`,
        );
  return {
    action: `${costs[0].to > costs[0].from ? 'Raise' : 'Cut'} ${listOf(steps)}.`,
    evidence: sentences(
      evidence,
      // A rule file may give the cost of one figure, where the report gives that of a unit.
      each.some(({ price }) => price.unitSize && !price.kept) &&
        `For one figure, the new ${costs.length > 1 ? 'costs are' : 'cost is'} ${listOf(costs.map(({ to }) => plain(to)))}.`,
      each.some(({ price }) => price.kept) &&
        'A cost that is worked out by an expression must be changed by hand, or with `price --fit`.',
    ),
    effect: gain && gainInWords(gain),
  };
}

function priceListAdvice({ imbalance, field }: PriceResult, { items, isJudged }: BalanceFacts): Advice {
  const kind = items.filter(({ price }) => price.kind === 'unit').length > 1 ? 'unit' : 'gear';
  const units = items
    .filter(({ price, isTangled }) => price.kind === kind && !isTangled)
    .map(({ price }) => price)
    .sort((a, b) => a.fair.value - b.fair.value);
  const [least, most] = [units[0], units[units.length - 1]];
  return {
    action:
      field.basis === 'points' ? 'Use the suggested price list.' : 'Give the game costs: use the suggested price list.',
    evidence: isJudged
      ? 'No one cost is shown to matter much alone, but together the new ones make closer games.'
      : units.length > 1 && most.fair.low > least.fair.high
        ? `${kind === 'unit' ? 'Units run' : 'Gear runs'} in worth from ${least.name} at ${amountInWords(least.fair)} up to ${most.name} at ${amountInWords(most.fair)}.`
        : 'Lists that are matched by it have closer games.',
    effect: `Played on fresh lists, it takes the imbalance to ${inPoints(imbalance.suggested)}: about ${split(imbalance.suggested.value)}.`,
  };
}

function roleAdvice({ scenario, roles, win, even }: RoleBalance, { field }: PriceResult): Advice {
  const isFirst = win.value > 0.5;
  const favoured = roles[isFirst ? 0 : 1].name;
  const wins = isFirst ? win : { value: 1 - win.value, low: 1 - win.high, high: 1 - win.low };
  const evidence = `The role "${favoured}" wins ${rate(wins)} of its battles.`;
  const usual = field.basis === 'points' ? 'the budget' : 'the usual figures';
  if (!even)
    return {
      action: `Change the rules of ${scenario}, to weaken the role "${favoured}".`,
      evidence: `${evidence} No share of ${usual} was found that evens it.`,
    };
  return {
    action: `In ${scenario}, give the role "${roles[0].name}" ${levelOf(even, true).value} of ${usual}, not ${asPercent(roles[0].points)}.`,
    evidence: `${evidence} The two are even at ${inFull(levelOf(even, true))}.`,
    effect: `Takes that scenario from ${splitOf(win)} to even. The imbalance between lists leaves this lean out.`,
  };
}

function factionsAdvice(factions: FactionsResult): Advice {
  const handicap = handicapOn(factions, factions.field.basis === 'points' ? 'points' : 'figures');
  const [widest] = winnersOf(factions.cells);
  return {
    action: `Strengthen the faction "${widest.b}" against "${widest.a}".`,
    evidence: sentences(verdictOn(factions, 'With ordinary lists'), handicap),
    effect: handicap ? `That would mend a lean of ${splitOf(widest.win)}.` : undefined,
  };
}

function adviceFor(change: Change, facts: BalanceFacts): Advice {
  const price = facts.price as PriceResult;
  switch (change.kind) {
    case 'cost':
      return costAdvice(change, facts);
    case 'price-list':
      return priceListAdvice(price, facts);
    case 'role':
      return roleAdvice(price.roleBalance?.find(({ scenario }) => scenario === change.scenario) as RoleBalance, price);
    case 'factions':
      return factionsAdvice(facts.factions as FactionsResult);
    case 'first-turn':
      return {
        action: `Make up for going ${price.firstPlayer.value > 0.5 ? 'second' : 'first'}.`,
        evidence: firstTurnFinding(price) || '',
        effect: `The roll for the first turn makes an even game about ${splitOf(price.firstPlayer)}. No remedy was played: try one with \`compare\`.`,
      };
    case 'draws':
      return {
        action: 'Make more battles end in a result, as with more rounds or a score.',
        evidence: `About ${percent(price.draws, 0)} of battles between equal lists are draws.`,
        effect:
          'Draws count as half, so the game looks more even than it may be. No remedy was played: try one with `compare`.',
      };
  }
}

export const adviceOf = (facts: BalanceFacts): Advice[] => facts.changes.map((change) => adviceFor(change, facts));

export function imbalanceFinding({ price, changes }: BalanceFacts): string {
  if (!price) return 'This game could not be priced, so its imbalance was not measured.';
  const [{ printed }, tenth] = [price.imbalance, 1 / (1 + 1.1 ** -price.steepness)];
  return sentences(
    `Between two random lists of equal ${price.field.basis}, a typical match-up is about ${split(printed.value)}. That is an imbalance of ${inPoints(printed)} percentage points from even.`,
    tenth < SHALLOW &&
      `Numbers count for little here: a list that is worth a tenth more wins only about ${percent(tenth, 0)}. So prices must be far apart to even anything, and changing the rules may do more.`,
    changes.length === 0 && 'These battles show no change that surely matters much.',
  );
}

/** What the new costs did in play. */
export function outcomeFinding({ price, summary, changes }: BalanceFacts): Maybe<string> {
  const costs = costsIn(changes);
  if (!price || costs.length === 0) return false;
  const { printed, suggested, better } = price.imbalance;
  const others = price.prices.some(
    ({ name, kept, ...own }) => !kept && own.suggested !== own.printed && !costs.some((each) => each.name === name),
  );
  const isFurther = suggested.value < (summary?.imbalance ?? printed).value;
  const leaves = price.prices.some(({ name, kept }) => kept && costs.some((each) => each.name === name));
  const all =
    better &&
    others &&
    `The whole suggested price list${leaves ? ', which leaves expressions as they are,' : ''} ${isFurther ? 'takes it to' : 'does no better, at'} ${inPoints(suggested)}.`;
  if (!summary) return sentences('This report was saved without what each change does to the imbalance.', all);
  const [these, played] = [costs.length > 1 ? `these ${costs.length} costs` : 'that cost', summary.imbalance];
  const inTurn =
    changes.filter(({ kind }) => kind === 'cost').length > 1 &&
    'What each takes off is an estimate, for when those above it have been changed.';
  if (!played) return sentences(`No lists could be played with ${these} changed.`, inTurn, all);
  const isShown = printed.value - played.value > Math.hypot(printed.value - printed.low, played.high - played.value);
  return sentences(
    `Played on fresh lists with ${these} changed, the imbalance was ${inPoints(played)}: about ${split(played.value)}.`,
    !isShown && 'Those battles alone do not show a gain.',
    all,
    inTurn,
  );
}
