/** Every place where a game's rules give or use a name, with what the name means there. */
import { memoized } from '../../../base/maps.ts';
import { nameKey } from '../../../base/names.ts';
import { quote, type Span } from '../../../base/problems.ts';
import type { Ruleset } from '../../../ruleset/model.ts';
import { mergedTree } from '../../../ruleset/read/source.ts';
import { childOf, type Tree } from '../../../ruleset/read/tree.ts';
import { changedStat } from '../../../ruleset/stat-names.ts';
import type { Steps } from '../data.ts';
import { type Reading, readingsIn } from './in-rules.ts';

/**
 * A `part` is a unit, a template or gear, by its own name. A `tag` asks for any of those or a tag, and `tagged` gives
 * one. A `choice` asks for gear by its name, tag or slot, and a `fitting` for a weapon by its name, tag or rule.
 */
export type Sense =
  | Reading['sense']
  | 'part'
  | 'tagged'
  | 'slot'
  | 'choice'
  | 'fitting'
  | 'faction'
  | 'scenario'
  | 'role'
  | 'terrain'
  | 'force';

export interface Mention {
  sense: Sense;
  /** The name, as a name key. */
  key: string;
  /** The whole key or value. */
  text: string;
  steps: Steps;
  span: Span;
  isKey?: boolean;
  /** If the value is a rule. */
  reading?: Reading;
}

const PART = '(units|templates|gear)/\\*';

/** A path has `*` for the name of an entry of a section, and nothing for a place in a list. */
const table = (rows: [string, Sense][]): [RegExp, Sense][] =>
  rows.map(([path, sense]) => [new RegExp(`^(${path})$`), sense]);

const KEYS = table([
  [PART, 'part'],
  ['stats/\\*', 'stat'],
  ['weapon-stats/\\*', 'weapon stat'],
  ['scenarios/\\*|scenario-mix/\\*', 'scenario'],
  ['scenarios/\\*/sides/[^/]+', 'role'],
  ['terrain/\\*', 'terrain'],
]);

const VALUES = table([
  [`${PART}/(like|carries)|turn/reform`, 'part'],
  [`${PART}/(tags|weapon/tags|weapon/name)`, 'tagged'],
  [`${PART}/(only|excludes|transports/of)|lists/exclusive|lists/limits/of|turn/reactions/tag`, 'tag'],
  [`${PART}/gear`, 'choice'],
  [`${PART}/slot`, 'slot'],
  [`${PART}/applies-to`, 'fitting'],
  [`${PART}/factions`, 'faction'],
  [`${PART}/deploys-last`, 'role'],
  [`${PART}/(confined-to|hides/in)|scenarios/\\*/terrain/kinds`, 'terrain'],
  ['wounds/stat', 'stat'],
  ['scenario-mix|tournaments/\\*/scenario', 'scenario'],
  ['tournaments/\\*/entrants/[^/]+(/list|/second-list)?', 'force'],
]);

/** Nothing else in these is a rule. */
const PROSE = /^(name|credit|caveat|extends|measure|assumptions|tables|tournaments|matching|options)(\/|$)|\/note$/;
const WITH_FIXED_KEYS = ['turn', 'lists', 'wounds', 'costs'];

export const mentionsOf = memoized((ruleset: Ruleset): Mention[] => {
  const [root, found] = [mergedTree(ruleset.source, []), [] as Mention[]];
  const senseAt = (senses: [RegExp, Sense][], path: string): Sense | undefined =>
    senses.find(([pattern]) => pattern.test(path))?.[1];

  /** A key of this unit, weapon or change that is a stat, with the stat's name. */
  function statAt(path: string, steps: Steps, name: string, value: Tree): [Sense, string] | undefined {
    const key = nameKey(name);
    if (/^(units|templates)\/\*$/.test(path))
      return value.kind === 'scalar' && ruleset.stats.has(key) ? ['stat', key] : undefined;
    if (path === 'costs/measured/stats') return ['stat', key];
    if (/^(\w+\/\*\/weapon|costs\/measured\/weapon-stats)$/.test(path))
      return ruleset.weaponStats.has(key) ? ['weapon stat', key] : undefined;
    if (!/^gear\/\*\/(add|set)$/.test(path)) return undefined;
    const piece = childOf(childOf(root, 'gear'), String(steps[1]));
    const changed = changedStat(name, ruleset, childOf(piece, 'applies_to') !== undefined);
    return changed && [changed.ofWeapon ? 'weapon stat' : 'stat', nameKey(changed.stat.name)];
  }

  function visit(tree: Tree, path: string, steps: Steps): void {
    if (tree.kind === 'list') for (const [index, item] of tree.items.entries()) visit(item, path, [...steps, index]);
    else if (tree.kind === 'map') {
      for (const [key, { name, span, value }] of tree.entries) {
        const isEntry = steps.length === 1 && !WITH_FIXED_KEYS.includes(path);
        const within = `${path && `${path}/`}${isEntry ? '*' : key.replaceAll('/', '-')}`;
        const stat = statAt(path, steps, name, value);
        const [sense, meant] = stat ?? [senseAt(KEYS, within), key];
        if (sense) found.push({ sense, key: meant, text: name, steps: [...steps, name], span, isKey: true });
        if (!stat) visit(value, within, [...steps, name]);
      }
    } else {
      const [sense, { span, source }] = [senseAt(VALUES, path), tree];
      if (sense) found.push({ sense, key: nameKey(source.text), text: source.text, steps, span });
      else if (typeof tree.value === 'string' && !PROSE.test(path))
        for (const reading of readingsIn(source))
          found.push({
            sense: reading.sense,
            key: nameKey(reading.name.text),
            text: source.text,
            steps,
            span,
            reading,
          });
    }
  }

  visit(root, '', []);
  return found;
});

const SECTIONS: Record<string, string> = {
  rules: 'the rule',
  counters: 'the counter',
  terrain: 'the terrain',
  scenarios: 'the mission',
  tournaments: 'the tournament',
};
const WHOLES: Record<string, string> = {
  turn: 'the turn',
  lists: 'a list rule',
  costs: 'the points formula',
  'scenario-mix': 'the mix of missions',
  wounds: 'the count of wounds',
};

/** Where it is, in a designer's words. */
export function placeOf([first, name, key]: Steps): string {
  const section = nameKey(String(first));
  if (section in WHOLES) return WHOLES[section];
  if (section in SECTIONS) return `${SECTIONS[section]} ${quote(String(name))}`;
  return `${/cost$/.test(String(key)) ? 'the cost of ' : ''}${quote(String(name))}`;
}
