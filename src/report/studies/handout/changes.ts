import type { Change, ChangesResult } from '../../../studies/handout/result.ts';
import type { Draft, Exhibit, Maybe } from '../../presentation.ts';
import { costCell } from '../../tables/cells.ts';
import { left, right } from '../../tables/table.ts';
import { capitalized, counted } from '../../text/numbers.ts';
import { rulesUsed, sentences, someOf } from '../../text/phrases.ts';

const MOST_NAMED = 10;

function exhibitOf(title: string, head: string, changes: Change[]): Exhibit {
  const said = ({ kind, what, section }: Change): string =>
    section === 'rules' || kind === 'changed' ? what : kind === 'added' ? 'new' : kind;
  return {
    title,
    columns: [left(head), left('What'), left('Was'), left('Now')],
    rows: changes.map((each) => [
      each.name,
      said(each),
      (each.section === 'rules' || each.kind !== 'removed' ? each.before : '') || '–',
      each.after || '–',
    ]),
  };
}

/** Above 0 if it is dearer. Only costs that are worded alike can be compared. */
function riseOf({ section, what, before, after }: Change): number {
  const [was, is] = [before, after].map((cost) => cost.replace('free', '0').split(/(-?[\d.]+)/));
  if (section === 'rules' || what !== 'cost' || was.length !== is.length) return 0;
  const steps = was.map((part, at) =>
    part === is[at]
      ? 0
      : at % 2 === 0 || / for $/.test(was[at - 1])
        ? Number.NaN
        : Math.sign(Number(is[at]) - Number(part)),
  );
  return steps.every((step) => step >= 0) ? Math.max(...steps) : steps.every((step) => step <= 0) ? -1 : 0;
}

export function presentChanges({ changes, lists, since, ruleset }: ChangesResult): Draft {
  const of = (section: Change['section']): Change[] => changes.filter((each) => each.section === section);
  const parts = [...of('units'), ...of('gear')];
  const named = (head: string, test: (change: Change) => boolean): Maybe<string> => {
    const names = [...new Set(parts.filter(test).map(({ name }) => name))];
    return names.length > 0 && `${head}: ${someOf(names, MOST_NAMED)}.`;
  };
  const rules = of('rules');
  return {
    title: since.name === ruleset.name ? 'What changed' : `What changed since ${since.name}`,
    findings: [
      changes.length === 0 && 'Nothing has changed.',
      named('Dearer', (each) => riseOf(each) > 0),
      named('Cheaper', (each) => riseOf(each) < 0),
      named('New', ({ kind }) => kind === 'added'),
      named('Removed', ({ kind }) => kind === 'removed'),
      named('Renamed', ({ kind }) => kind === 'renamed'),
      named('Changed in other ways', (each) => each.kind === 'changed' && riseOf(each) === 0),
      rules.length > 0 &&
        `${capitalized(counted(rules.length, 'change'))} to the rest of the game, under ${someOf([...new Set(rules.map(({ name }) => name))], MOST_NAMED)}.`,
    ],
    exhibits: [
      exhibitOf('Units', 'Unit', of('units')),
      exhibitOf('Gear', 'Gear', of('gear')),
      exhibitOf('The rest of the game', 'Section', rules),
      {
        title: 'Your lists',
        columns: [left('List'), right('Points before'), right('Points now'), left('Now')],
        rows: lists.map(({ name, before, after, problems }) => [
          name,
          costCell(before ?? undefined),
          costCell(after ?? undefined),
          problems.join(' ') || 'legal',
        ]),
      },
    ],
    method: sentences(rulesUsed(ruleset), `Compared with ${since.name}, whose hash is ${since.hash}.`),
  };
}
