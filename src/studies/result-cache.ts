/** Finished studies are kept under all that they depend on, and nothing else, so that an edit reruns only what it affects. */

import { byText, nameKey } from '../base/names.ts';
import { describeProblem } from '../base/problems.ts';
import type { Engine } from '../engine/batches.ts';
import { needsWeapon } from '../ruleset/play/attacks.ts';
import { diceStatsOf } from '../ruleset/play/origins.ts';
import { mergedTree } from '../ruleset/read/source.ts';
import { type Entry, plainOf, type Tree } from '../ruleset/read/tree.ts';
import type { StudyResult } from './catalogue.ts';
import type { Ready } from './setup.ts';
import { ENGINE_VERSION, headerOf } from './study.ts';

/** A result has these in its header alone, which is always made afresh. */
const LABELS = ['name', 'credit', 'caveat', 'assumptions'];
const ROSTERS = ['units', 'gear'];

const entriesOf = (tree: Tree): [string, Entry][] => (tree.kind === 'map' ? [...tree.entries] : []);

const wordsIn = (value: unknown): string[] =>
  typeof value === 'object' && value !== null
    ? Object.entries(value).flatMap(([key, inner]) => [key, ...wordsIn(inner)])
    : [String(value)];

/** Those whose names occur anywhere in some data, or in one of them that does. It errs towards too many. */
function mentioned(parts: [string, Entry][], data: unknown): Set<string> {
  const found = new Set<string>();
  for (let fresh: unknown[] = [data]; fresh.length > 0; ) {
    const text = nameKey(wordsIn(fresh).join(' ')).replace(/["\\]/g, '');
    const more = parts.filter(([key]) => !found.has(key) && text.includes(key.replace(/["\\]/g, '')));
    for (const [key] of more) found.add(key);
    fresh = more.map(([, { value }]) => plainOf(value));
  }
  return found;
}

function rulesThatMatter({ study, ruleset, options }: Ready): unknown[] {
  const sections = entriesOf(mergedTree(ruleset.source, [])).filter(([key]) => !LABELS.includes(key));
  const plain = (entries: [string, Entry][]): unknown[] => entries.map(([, { name, value }]) => [name, plainOf(value)]);
  // A default table comes from the moves of the file that is extended, which the merged rules may no longer show.
  const lengths = [...ruleset.scenarios.values()].map(({ table, gap, base, contact }) => [table, gap, base, contact]);
  if (!study.readsOnlyNamed?.(ruleset, options)) return [lengths, plain(sections)];
  const rest = plain(sections.filter(([key]) => !ROSTERS.includes(key)));
  const rosters = sections.filter(([key]) => ROSTERS.includes(key)).map(([, { value }]) => entriesOf(value));
  const named = mentioned(rosters.flat(), [Object.values(options), rest]);
  // What is not fielded still decides which rules need a weapon, which stats may hold dice, and which names must be quoted.
  const armed = [...ruleset.rulebook.names.keys()].filter((rule) => needsWeapon(ruleset, rule));
  const numbered = [...ruleset.units.keys()].filter((key) => /^\d/.test(key));
  return [
    lengths,
    ruleset.priced,
    armed,
    [...diceStatsOf(ruleset)].sort(),
    numbered,
    rest,
    ...rosters.map((parts) => plain(parts.filter(([key]) => named.has(key)))),
  ];
}

/** `kind` tells apart the different things that are kept of one study. */
export async function cached<T>({ cache }: Engine, kind: string, ready: Ready, work: () => Promise<T>): Promise<T> {
  if (!cache) return work();
  const options = Object.entries(ready.options)
    .filter(([, value]) => value !== undefined)
    .sort(([a], [b]) => byText(a, b));
  const key = JSON.stringify([ENGINE_VERSION, kind, ready.study.name, options, rulesThatMatter(ready), ready.opened]);
  const kept = cache.recall(key);
  if (kept !== undefined) return kept as T;
  const value = await work();
  cache.keep(key, value);
  return value;
}

/** Without those about the rule file, which say where in it they point. */
export function ownWarnings({ ruleset }: Ready, { warnings }: StudyResult): string[] {
  const general = new Set(ruleset.warnings.map(describeProblem));
  return warnings.filter((warning) => !general.has(warning));
}

export async function cachedResult(engine: Engine, ready: Ready): Promise<StudyResult> {
  // With no dice to roll it is worked out already, and it may quote the rule file's comments.
  if (!('seed' in ready.study.schema.shape)) return ready.run(engine);
  const kept = await cached(engine, 'result', ready, async () => {
    const result = await ready.run(engine);
    return { ...result, warnings: ownWarnings(ready, result) };
  });
  return { ...kept, ...headerOf(kept.study, ready.ruleset, kept.warnings) } as StudyResult;
}
