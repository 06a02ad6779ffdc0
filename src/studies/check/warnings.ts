import { listNames } from '../../base/names.ts';
import { type Problem, problem, quote } from '../../base/problems.ts';
import type { Spot } from '../../ruleset/read/spot.ts';

const MOST_ALIKE = 8;

type Say<T> = (name: string, thing: T) => string;

/** One warning for each, at its name in a section of the file. Past the first few, the rest share one. */
export function warnOfEach<T extends { name: string }>(section: Spot, things: T[], say: Say<T>): Problem[] {
  const shown = things.length > MOST_ALIKE + 1 ? things.slice(0, MOST_ALIKE) : things;
  const rest = things.slice(shown.length).map(({ name }) => name);
  return [
    ...shown.map((thing) => problem(say(quote(thing.name), thing), section.in(thing.name).keySpan)),
    ...(rest.length > 0 ? [problem(`The same goes for ${listNames(rest)}.`)] : []),
  ];
}
