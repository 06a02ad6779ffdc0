/** What differs between two versions of a game. Units and gear are compared as they come out, so a template's change shows in each. */
import { nameKey } from '../../base/names.ts';
import type { Gear, Ruleset, Unit } from '../../ruleset/model.ts';
import { entriesOf, ROSTERS, type Tree } from '../../ruleset/read/tree.ts';
import type { Card, Change, GearLine, Shown } from './result.ts';
import { rosterOf } from './roster.ts';
import { entryOf, label, treeOf } from './words.ts';

/** By what each is of. */
type Facts = Map<string, string>;
type Difference = Pick<Change, 'what' | 'before' | 'after'>;

/** These say nothing of how the game is played. */
const LABELS = ['format', 'extends', 'name'];

const flat = (tree: Tree): string =>
  tree.kind === 'scalar'
    ? String(tree.value)
    : tree.kind === 'list'
      ? tree.items.map((item) => (item.kind === 'scalar' ? flat(item) : `(${flat(item)})`)).join(', ')
      : entriesOf(tree)
          .map(({ name, value }) => `${label(name)}: ${flat(value)}`)
          .join(', ');

/** A list is one fact, with a line for each item that has parts, so that one more phase doesn't change all the later ones. */
function factsIn(tree: Tree | undefined, path: string[] = []): [string, string][] {
  if (!tree) return [];
  if (tree.kind === 'map') return entriesOf(tree).flatMap(({ name, value }) => factsIn(value, [...path, label(name)]));
  const isLong = tree.kind === 'list' && tree.items.some(({ kind }) => kind !== 'scalar');
  return [[path.join(': '), isLong ? tree.items.map(flat).join('\n') : flat(tree)]];
}

const linesOf = (text = ''): string[] =>
  text.split('\n').flatMap((line) => line.replace(/(^|\s)#\s.*/, '').trimEnd() || []);

/** Of several lines, it gives those from the first that differs to the last. */
function differences(before: Facts, after: Facts): Difference[] {
  return [...new Set([...after.keys(), ...before.keys()])].flatMap((what) => {
    const [old, now] = [linesOf(before.get(what)), linesOf(after.get(what))];
    while (old.length > 0 && old[0] === now[0]) for (const lines of [old, now]) lines.shift();
    while (old.length > 0 && old.at(-1) === now.at(-1)) for (const lines of [old, now]) lines.pop();
    const [was, is] = [old, now].map((lines) => lines.map((line) => line.trim()).join(' ⏎ '));
    return old.length + now.length > 0 ? { what, before: was, after: is } : [];
  });
}

function unitFacts(
  { cost, size, factions, stats, weapons, keywords, options, note = '' }: Card,
  optionFacts: (option: Shown) => [string, string][],
): Facts {
  const armed = new Map<string, string>();
  for (const { name, about } of weapons) armed.set(name, armed.has(name) ? `${armed.get(name)}; and ${about}` : about);
  return new Map([
    ['cost', cost],
    ['group', size[1] === undefined ? `${size[0]} or more` : [...new Set(size)].join(' to ')],
    ['factions', factions.toSorted().join(', ')],
    ...stats.map(({ name, value }): [string, string] => [name, value]),
    ...armed,
    ['keywords', keywords.toSorted().join(', ')],
    ...options.flatMap(optionFacts),
    ['note', note],
  ]);
}

const gearFacts = ({ cost, effect, slots, factions, limits, note = '' }: GearLine): Facts =>
  new Map(
    Object.entries({ cost, effect, slot: slots.join(', '), factions: factions.toSorted().join(', '), limits, note }),
  );

/** What no card shows must still be told of. */
const unseenFacts = (game: Ruleset, part: Unit | Gear): Facts =>
  new Map([
    ...factsIn(entryOf(game, part)).filter(([what]) => /^(tactic|applies to)$/.test(what)),
    ...part.weapons.map(({ name, rules }): [string, string] => [`${name}: rule`, rules.join(' or ')]),
  ]);

const inBrief = (facts: Facts): string =>
  [...facts]
    .flatMap(([what, value]) =>
      value && !what.startsWith('may take ') && value !== '1 or more' ? `${what} ${value}` : [],
    )
    .join('; ');

function changesAmong(
  section: 'units' | 'gear',
  games: Ruleset[],
  [before, after]: { name: string; facts: Facts }[][],
): Change[] {
  const twinIn = (side: typeof before, name: string) => side.find((each) => nameKey(each.name) === nameKey(name));
  const gone = before.filter(({ name }) => !twinIn(after, name));
  const kept = after.flatMap(({ name, facts }): Change[] => {
    const old = twinIn(before, name);
    if (old) {
      const found = differences(old.facts, facts);
      const [was, is] = games.map((game) => unseenFacts(game, game[section].get(nameKey(name)) as Unit | Gear));
      // A weapon that came or went has been told of already.
      const unseen = differences(was, is).filter(
        ({ what }) => !what.endsWith(': rule') || (was.has(what) && is.has(what)),
      );
      return [...found, ...unseen].map((each) => ({ section, name, kind: 'changed', ...each }));
    }
    const former = gone.findIndex((each) => differences(each.facts, facts).length === 0);
    if (former >= 0)
      return [{ section, name, kind: 'renamed', what: 'name', before: gone.splice(former, 1)[0].name, after: name }];
    return [{ section, name, kind: 'added', what: '', before: '', after: inBrief(facts) }];
  });
  return [
    ...kept,
    ...gone.map(
      ({ name, facts }): Change => ({ section, name, kind: 'removed', what: '', before: inBrief(facts), after: '' }),
    ),
  ];
}

/** The older comes first. */
export function changesBetween(games: Ruleset[]): Change[] {
  const rosters = games.map((game) => rosterOf(game));
  const gear = changesAmong(
    'gear',
    games,
    rosters.map((roster) => roster.gear.map((line) => ({ name: line.name, facts: gearFacts(line) }))),
  );
  // New gear, or a change in its one price, is told once, and not under every unit that may take it.
  const optionFacts = ({ name, value }: Shown): [string, string][] => {
    const own = gear.filter((each) => each.name === name || (each.kind === 'renamed' && each.before === name));
    if (own.some(({ kind }) => kind === 'added' || kind === 'removed')) return [];
    const isTold = own.some(({ what, before, after }) => what === 'cost' && ![before, after].includes('by unit'));
    return [[`may take ${own[0]?.name ?? name}`, (!isTold && value) || 'yes']];
  };
  const units = changesAmong(
    'units',
    games,
    rosters.map((roster) => roster.units.map((card) => ({ name: card.name, facts: unitFacts(card, optionFacts) }))),
  );
  const [before, after] = games.map(
    (game) =>
      new Map(
        entriesOf(treeOf(game)).flatMap(({ name, value }) =>
          [...LABELS, ...ROSTERS].includes(nameKey(name)) ? [] : factsIn(value, [label(name)]),
        ),
      ),
  );
  const rules = differences(before, after).map(({ what, ...values }): Change => {
    const [name, ...rest] = what.split(': ');
    return {
      section: 'rules',
      name,
      kind: !before.has(what) ? 'added' : !after.has(what) ? 'removed' : 'changed',
      what: rest.join(': '),
      ...values,
    };
  });
  return [...units, ...gear, ...rules];
}
