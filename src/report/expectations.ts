/** An experiment's expectations, and how each came out. */
import type { Check, Expectation, Verdict } from '../studies/experiment/expectations.ts';
import type { Report } from '../studies/experiment/run.ts';
import type { Exhibit } from './presentation.ts';
import { estimateHeads, estimateNumbers } from './tables/sheet.ts';
import { left, right } from './tables/table.ts';
import { changeInWords, counted, inFull, levelOf } from './text/numbers.ts';
import { andMore, firstFew, listOf, sentences } from './text/phrases.ts';

const WORDS: Record<Verdict, string> = { failed: 'FAILED', unclear: 'too close to call', met: 'met' };
const MARKS: Record<Verdict, string> = { failed: '✗', unclear: '?', met: '✓' };
const MOST_SHOWN = 4;

const marked = (verdict: Verdict): string => `${MARKS[verdict]} ${WORDS[verdict]}`;

function checkInWords({ of, variant, estimate }: Check, { share, change }: Expectation): string {
  const figure = !estimate
    ? 'could not be found'
    : change
      ? changeInWords(estimate, share)
      : inFull(levelOf(estimate, share));
  const subject = of !== undefined && variant !== undefined ? `${of} (${variant})` : (of ?? variant);
  return subject ? `${subject}: ${figure}` : figure;
}

/** What settled it: the checks that fell short, or if none did, the lowest and the highest. */
function foundOf(expectation: Expectation): string {
  const { checks, verdict } = expectation;
  const ranked = checks
    .filter((check) => check.verdict === verdict)
    .sort((a, b) => (b.estimate?.value ?? 0) - (a.estimate?.value ?? 0));
  const say = (check: Check): string => checkInWords(check, expectation);
  if (ranked.length === 0) return 'nothing to check';
  if (verdict === 'met' && ranked.length > 2)
    return `all ${ranked.length}, from ${say(ranked[ranked.length - 1])} to ${say(ranked[0])}`;
  return firstFew(ranked.map(say), MOST_SHOWN, andMore).join('; ');
}

export const expectationFinding = (expectation: Expectation): string =>
  `Expected “${expectation.expected}”: ${WORDS[expectation.verdict]}. Found ${foundOf(expectation)}.`;

/** For a whole report, if it has any expectations. */
export function expectationsOf({ studies }: Report): (Exhibit & { note: string }) | undefined {
  const all = studies.flatMap(({ expectations = [] }, index) =>
    expectations.map((each) => ({ ...each, study: index + 1 })),
  );
  if (all.length === 0) return undefined;
  const count = (verdict: Verdict): number => all.filter((each) => each.verdict === verdict).length;
  const tally = (['met', 'failed', 'unclear'] as const)
    .filter((verdict) => count(verdict) > 0)
    .map((verdict) => `${count(verdict)} ${WORDS[verdict].toLowerCase()}`);
  return {
    title: 'Expectations',
    columns: [right('Study'), left('Expected'), left('Verdict'), left('Found')],
    rows: all.map((each) => [String(each.study), each.expected, marked(each.verdict), foundOf(each)]),
    sheet: {
      heads: ['Study', 'Expected', 'Verdict', 'Of', 'Variant', ...estimateHeads('Found')],
      rows: all.flatMap(({ study, expected, verdict, checks }) => {
        const own: Check[] = checks.length > 0 ? checks : [{ verdict, estimate: null }];
        return own.map((it) => [
          study,
          expected,
          marked(it.verdict),
          it.of,
          it.variant,
          ...estimateNumbers(it.estimate),
        ]);
      }),
    },
    note: sentences(
      `${counted(all.length, 'expectation')}: ${listOf(tally)}.`,
      count('unclear') > 0 && 'More `trials`, or a `precision`, may settle that.',
    ),
  };
}
