import { roughCrossing } from '../../../stats/break-even.ts';
import type { Curve, CurveResult } from '../../../studies/curve/curve.ts';
import type { Handicap } from '../../../studies/curve/handicap.ts';
import { curveChart, handicapChart } from '../../charts/lines.ts';
import type { Draft, Exhibit, Maybe } from '../../presentation.ts';
import { amountCell, exactCell, plainCell, rateCell } from '../../tables/cells.ts';
import { left, right, withBars, withInterval } from '../../tables/table.ts';
import { amount, plain, rate, sideOf } from '../../text/numbers.ts';
import { armySizes, howPlayed, listOf, listsIn, sentences } from '../../text/phrases.ts';
import { armiesExhibit, noteOnJudges } from '../armies.ts';
import { efficiencyExhibit, efficiencyFindings } from './efficiency.ts';

const MOST = { findings: 12, charts: 24, opponents: 12 };

/** Those that break even furthest from their printed costs, or nowhere; in the order that they came in. */
function furthestOff(curves: Curve[], most: number): Curve[] {
  const gapOf = ({ breakEven, printed }: Curve): number =>
    breakEven ? Math.abs(Math.log(breakEven.value / printed)) : Number.MAX_VALUE;
  const chosen = curves.toSorted((a, b) => gapOf(b) - gapOf(a)).slice(0, most);
  return curves.filter((curve) => chosen.includes(curve));
}

function whyNotFound({ points }: Curve): string {
  const [cheapest, dearest] = [points[0], points[points.length - 1]];
  if (points.length === 1) return 'The list rules allow it to be matched at no other cost.';
  if (roughCrossing(points) === undefined) {
    if (sideOf(dearest.win, 0.5) === 'above')
      return `It still wins ${rate(dearest.win)} of its battles at a cost of ${plain(dearest.cost)}, the highest tried.`;
    if (sideOf(cheapest.win, 0.5) === 'below')
      return `Even at a cost of ${plain(cheapest.cost)}, the lowest tried, it wins ${rate(cheapest.win)} of its battles.`;
  }
  return 'Its win rate shows no clear fall through 50%. Play more trials, and check that its battles are not all draws.';
}

function verdictOf({ printed, breakEven }: Curve, priced: boolean): string {
  if (!breakEven) return 'not found';
  const [above, below] = priced ? ['too cheap', 'too dear'] : ['stronger', 'weaker'];
  return { above, below, unclear: 'too close to call' }[sideOf(breakEven, printed)];
}

function findingOf(curve: Curve, priced: boolean): string {
  const { profile, printed, breakEven } = curve;
  if (!breakEven) return `No break-even was found for ${profile}. ${whyNotFound(curve)}`;
  if (!priced) return `One ${profile} is worth ${amount(breakEven)} enemy figures.`;
  return sideOf(breakEven, printed) === 'unclear'
    ? `${profile} breaks even at ${amount(breakEven)} points, too close to its printed ${plain(printed)} to call.`
    : `${profile} is ${verdictOf(curve, priced)} at ${plain(printed)}: it breaks even at ${amount(breakEven)} points.`;
}

function summaryExhibit({ curves, against }: CurveResult, priced: boolean, judges: boolean): Exhibit {
  const rows = curves.map((curve) => {
    const atPrinted = curve.points.find(({ cost }) => Math.abs(cost / curve.printed - 1) < 1e-9);
    return [
      curve.profile,
      priced ? plainCell(curve.printed) : '',
      atPrinted ? rateCell(atPrinted.win) : '',
      curve.breakEven ? amountCell(curve.breakEven) : '',
      judges || !curve.breakEven ? verdictOf(curve, priced) : '',
    ];
  });
  const wins = priced ? 'Wins as printed' : 'Wins one for one';
  return {
    columns: [left('Profile'), right('Printed'), right(wins), right('Break-even'), left('Verdict')],
    rows,
    note: sentences(
      `The break-even is the cost${priced ? '' : ', in enemy figures,'} at which a profile wins half its battles against ${against.length > MOST.opponents ? `the ${against.length} opponents` : listOf(against)}. Other opponents would give another.`,
      noteOnJudges(curves),
    ),
  };
}

function curvesExhibit({ curves }: CurveResult, priced: boolean): Exhibit {
  const rows = curves.flatMap(({ profile, points }) =>
    points.map(({ cost, win }) => [profile, plainCell(cost), rateCell(win)]),
  );
  return {
    title: 'Win rate as the cost changes',
    columns: [left('Profile'), right('Cost'), withInterval('Wins')],
    rows,
    charts: furthestOff(curves, MOST.charts).map((curve) => ({
      title: curve.profile,
      subtitle: curve.breakEven ? `Breaks even at ${amount(curve.breakEven)}` : 'No break-even found',
      spec: curveChart(curve, priced),
    })),
    legend: `The band is the 95% interval. The dashed upright is ${priced ? 'the printed cost' : 'one for one'}, and the orange mark on the 50% line is the break-even.${curves.length > MOST.charts ? ` These are the ${MOST.charts} that are furthest off. The table has all ${curves.length}.` : ''}`,
    pageOnly: curves.length > 1,
  };
}

const measureOf = ({ field }: Handicap): string => (field.basis === 'points' ? 'points' : 'figures');

function handicapFinding(handicap: Handicap): Maybe<string> {
  const [fewer, more] = [0.9, 1.1].map((wanted) => handicap.points.find(({ ratio }) => ratio === wanted)?.win);
  const parts = [
    fewer && `with 10% fewer ${measureOf(handicap)} than its enemy wins ${rate(fewer)} of its battles`,
    more && `with 10% more ${fewer ? '' : `${measureOf(handicap)} than its enemy `}wins ${rate(more)}`,
  ].filter(Boolean);
  return parts.length > 0 && `What a 10% handicap is worth: a list ${parts.join(', and one ')}.`;
}

function handicapExhibit(handicap: Handicap): Exhibit {
  const wins = handicap.points.map(({ win }) => win);
  const across = `Its ${measureOf(handicap)}, as a share of the enemy's`;
  const rows = handicap.points.map(({ ratio, win }) => [exactCell(ratio, { unit: 'ratio' }), rateCell(win, wins)]);
  return {
    title: `Win rate with more or fewer ${measureOf(handicap)}`,
    columns: [right(across), withBars(withInterval('Wins'))],
    rows,
    note: 'Both lists are drawn from the field, and a draw counts as half a win.',
    charts: [handicapChart(handicap, across)],
    legend: 'The band is the 95% interval.',
  };
}

function titleOf({ curves, handicap, efficiency }: CurveResult, priced: boolean): string {
  if (curves.length > 0 && !handicap && !efficiency)
    return priced ? 'The cost at which each profile breaks even' : 'What each profile is worth in enemy figures';
  return priced ? 'What points buy' : 'What numbers buy';
}

/** In a balance report it `judges` no cost, since the prices do that. */
export function presentCurve(result: CurveResult, judges = true): Draft {
  const { curves, handicap, efficiency = [], ruleset } = result;
  const priced = result.budget.basis === 'points';
  const findings = [
    ...furthestOff(curves, judges ? MOST.findings : 0).map((curve) => findingOf(curve, priced)),
    judges && curves.length > MOST.findings && `Those are the furthest off. The table has all ${curves.length}.`,
    handicap && handicapFinding(handicap),
    ...efficiencyFindings(efficiency, priced, ruleset.measure),
  ];
  return {
    title: titleOf(result, priced),
    findings: findings.some(Boolean) || curves.length > 0 ? findings : ['No curve could be drawn.'],
    exhibits: [
      summaryExhibit(result, priced, judges),
      curvesExhibit(result, priced),
      armiesExhibit(result, priced, true),
      handicap && handicapExhibit(handicap),
      efficiencyExhibit(efficiency, priced, ruleset.measure),
    ],
    method: sentences(
      curves.length > 0 && armySizes(result.budget),
      handicap && `The field, for the ratio of ${priced ? 'points' : 'figures'}: ${listsIn(handicap.field)}.`,
      howPlayed(result, 'skirmish', ['the profile', 'its opponents']),
    ),
  };
}
