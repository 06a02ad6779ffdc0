/** Says which rules are volleys, and cuts their blocks into sections that each end in something being done. */

import { memoized } from '../../base/maps.ts';
import { slotsRead } from '../check/live-variables.ts';
import type { Rule, Statement } from '../program.ts';
import { blocksOf, descendants, expressionsOf, looksBack, statementsIn, statementsRunBy } from '../walk.ts';

/** Some lines of a block, and through `rest` all those after them. */
export interface Section {
  /** Lines that only work out variables. */
  opening: Statement[];
  /** The line after them, which has effects. */
  action: Statement | undefined;
  rest: Section | undefined;
  /** The variables that it or the rest may read. */
  slots: number[];
  /** Whether it or the rest reads anything that an effect can change. */
  looksBack: boolean;
}

const acts = (line: Statement): boolean => statementsIn([line]).some(({ kind }) => kind === 'effect' || kind === 'run');

/** With those of the helpers that they run for their effects. */
const linesIn = (body: Statement[]): Statement[] => {
  const lines = new Set(statementsIn(body));
  for (const line of lines) if (line.kind === 'run') for (const each of statementsIn(line.rule.body)) lines.add(each);
  return [...lines];
};

const partsOf = (lines: Statement[]) => lines.flatMap(expressionsOf).flatMap(descendants);

export const sectionOf = memoized((body: Statement[]): Section | undefined => {
  let section: Section | undefined;
  for (let end = body.length; end > 0; ) {
    const start = body.slice(0, end - 1).findLastIndex(acts) + 1;
    const own = body.slice(start, end);
    const action = acts(body[end - 1]) ? body[end - 1] : undefined;
    section = {
      opening: action ? own.slice(0, -1) : own,
      action,
      rest: section,
      slots: [...new Set([...statementsIn(own).flatMap(slotsRead), ...(section?.slots ?? [])])],
      looksBack: section?.looksBack || partsOf(linesIn(own)).some(looksBack),
    };
    end = start;
  }
  return section;
});

/** Whether nothing but effects comes out of a line's blocks: no variable that is read later, and no early end. */
function isSealed(line: Statement): boolean {
  if (line.kind === 'stop' || line.kind === 'again' || line.kind === 'give') return false;
  if (!acts(line)) return true;
  const live = line.kind === 'repeat' ? line.liveInside : line.live;
  const inside = blocksOf(line).flatMap(statementsIn);
  return !inside.some((each) => each.reveals || (each.kind === 'assign' && live?.has(each.slot)));
}

/** A volley repeats some effects, and its variables never depend on which of its effects have happened. */
export const isVolley = memoized((rule: Rule): boolean => {
  if (rule.gives !== 'effects') return false;
  const lines = linesIn(rule.body);
  return (
    lines.some((line) => line.kind === 'repeat' && acts(line)) &&
    lines.every(isSealed) &&
    !partsOf(statementsRunBy(rule)).some(({ kind }) => kind === 'noted')
  );
});
