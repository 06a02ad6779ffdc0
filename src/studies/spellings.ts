/** A ruleset knows factions, tags and slots only by their keys. A reader should see them as the designer wrote them. */
import { memoized } from '../base/maps.ts';
import { nameKey } from '../base/names.ts';
import type { Ruleset } from '../ruleset/model.ts';
import { mergedTree } from '../ruleset/read/source.ts';
import { childOf, entriesOf, itemsOf, ROSTERS } from '../ruleset/read/tree.ts';

const NAMING_KEYS = ['factions', 'tags', 'slot'];

const spellingsOf = memoized((ruleset: Ruleset): Map<string, string> => {
  const root = mergedTree(ruleset.source, []);
  const names = ROSTERS.flatMap((section) => entriesOf(childOf(root, section)))
    .flatMap(({ value }) => NAMING_KEYS.flatMap((key) => itemsOf(childOf(value, key))))
    .flatMap((item) => (item.kind === 'scalar' ? String(item.value).trim() : []));
  return new Map(names.toReversed().map((name) => [nameKey(name), name]));
});

/** As it was first written. */
export const spelt = (ruleset: Ruleset, key: string): string => spellingsOf(ruleset).get(key) ?? key;
