/** `--set PATH=VALUE`. */
import { LIMITS } from '../../base/limits.ts';
import { nameKey, namesOf, nearestName, suggestion } from '../../base/names.ts';
import { quote, refuse, type Source, type Span, sourceOf } from '../../base/problems.ts';
import { LEADER_TAG } from '../forces/profile.ts';
import { namesSheetFile } from '../sheets/open.ts';
import { typeOfValue } from '../stat-values.ts';
import { homeOf } from './misplaced.ts';
import { checkNumeral } from './numerals.ts';
import { namesIn } from './set-aside.ts';
import { childOf, type Entry, entriesOf, scalarAt, type Tree } from './tree.ts';
import { readTree } from './yaml-tree.ts';

/** Sections whose keys the schema fixes, so that one the file leaves at its default can still be set. */
const FIXED_SECTIONS = new Set(['turn', 'lists', 'wounds', 'costs']);

function readValue(source: Source, start: number, old: Tree | undefined): Tree {
  const typed = source.text.slice(start).trim();
  const text = typed.replace(/^[−–](?=\.?\d)/, '-');
  const span = { source, start: source.text.indexOf(typed, start), end: source.text.length };
  if (text === '') refuse('Give a value after the `=`.', span);
  if (/^[[{]/.test(text)) return readTree(source.document, start);
  checkNumeral(text, span);
  const [, quoted] = /^["“'‘]([^"“”]*)["”'’]$/.exec(text) ?? [];
  if (quoted !== undefined) return scalarAt(quoted, span);
  const truth = /^(true|false)$/i.test(text);
  if (old?.kind === 'scalar' && typeof old.value === 'boolean' && !truth)
    refuse('This must be `true` or `false`.', span);
  if (truth) return scalarAt(text.toLowerCase() === 'true', span);
  return scalarAt(/^[-+]?(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : text, span);
}

/** A name may hold dots itself, so the longest run of steps that names something wins. */
function findEntry(entries: Map<string, Entry>, steps: string[]): [Entry, string[]] | undefined {
  for (let taken = steps.length; taken > 0; taken--) {
    const key = nameKey(steps.slice(0, taken).join('.'));
    const entry = entries.get(key) ?? [...entries].find(([other]) => other.replace(/-?\(.*/s, '') === key)?.[1];
    if (entry) return [entry, steps.slice(taken)];
  }
}

function pathsIn(tree: Tree, depth: number): string[] {
  return (depth === 0 ? [] : entriesOf(tree)).flatMap(({ name, value }) => [
    name,
    ...pathsIn(value, depth - 1).map((rest) => `${name}.${rest}`),
  ]);
}

/** Places that take any word, so that nothing later would notice a misspelt one. */
function takesWords(root: Tree, path: string[]): boolean {
  const [section, last] = [nameKey(path[0]), path.findLast((step) => !/^\d+$/.test(step)) ?? ''];
  if (['options', 'tables', 'stats', 'weapon-stats'].includes(section)) return true;
  if (!['units', 'templates', 'gear'].includes(section) || path.length < 3) return false;
  const isStat = ['stats', 'weapon_stats'].some((stats) => childOf(childOf(root, stats), last));
  return isStat || ['tags', 'factions', 'slot'].includes(nameKey(last));
}

function checkWords(value: Tree, root: Tree, path: string[]): void {
  if (value.kind === 'list') for (const item of value.items) checkWords(item, root, path);
  if (value.kind === 'map')
    for (const entry of value.entries.values()) checkWords(entry.value, root, [...path, entry.name]);
  if (value.kind !== 'scalar' || typeof value.value !== 'string' || !takesWords(root, path)) return;
  const word = value.value;
  if (typeOfValue(word) !== 'word' || !/^\s*\p{L}[^,\n]*$/u.test(word)) return;
  const known = namesIn(root).add(LEADER_TAG);
  if (known.has(nameKey(word))) return;
  const near = nearestName(word, known);
  const advice = near ? `Did you mean ${quote(near)}?` : 'Add it to the file first.';
  refuse(`The rules never use the word ${quote(word)}. ${advice}`, value.span);
}

export function applyOverride(root: Tree, override: string): Tree {
  const source = sourceOf('--set', override);
  const equals = override.search(/(?<![<>])=/);
  const pathSpan: Span = { source, start: 0, end: equals < 0 ? override.length : equals };
  if (equals <= 0) refuse('Write PATH=VALUE, as in `--set gear.shield.cost=2`.', pathSpan);
  const path = override.slice(0, equals).trim();
  if (/^(units|gear)$/i.test(path) && namesSheetFile(override.slice(equals + 1).trim()))
    refuse(`For a sheet, write ${quote(`--${nameKey(path)} FILE`)}.`, pathSpan);
  if (path.split('.').length > LIMITS.nesting) refuse(`The limit is ${LIMITS.nesting} steps in a path.`, pathSpan);

  function missing(walked: string[], steps: string[], known: string[]): never {
    const ending = `.${nameKey(path)}`;
    const deeper = pathsIn(root, 4).find((whole) => nameKey(whole).endsWith(ending));
    const near = nearestName(steps[0], known);
    const meant = deeper ?? (near && [...walked, near, ...steps.slice(1)].join('.'));
    const advice = meant ? `Did you mean ${quote(meant)}?` : suggestion(steps[0], known);
    refuse(`The rules have no ${quote([...walked, steps[0]].join('.'))}. ${advice}`, pathSpan);
  }

  function change(tree: Tree | undefined, walked: string[], steps: string[]): Tree {
    if (steps.length === 0) {
      const value = readValue(source, equals + 1, tree);
      checkWords(value, root, walked);
      return value;
    }
    if (tree?.kind === 'scalar') {
      refuse(`${quote(walked.join('.'))} is a single value, with no ${quote(steps[0])} inside it.`, pathSpan);
    }
    if (tree?.kind === 'list') {
      const index = /^\d+$/.test(steps[0]) ? Number(steps[0]) - 1 : -1;
      if (!tree.items[index]) {
        refuse(`${quote(walked.join('.'))} is a list. Choose an item by number, 1 to ${tree.items.length}.`, pathSpan);
      }
      const item = change(tree.items[index], [...walked, steps[0]], steps.slice(1));
      return { ...tree, items: tree.items.with(index, item) };
    }
    const entries = new Map(tree?.entries);
    const found = findEntry(entries, steps);
    const home = !found && homeOf(root, [...walked, steps[0]], override.slice(equals + 1).trim());
    if (home) {
      const within = childOf(tree, home)?.kind === 'list' ? [home, '1'] : [home];
      const meant = [...walked, ...within, ...steps].join('.');
      refuse(`The rules have no ${quote(path)}. Did you mean ${quote(meant)}?`, pathSpan);
    }
    const first = nameKey(walked[0] ?? steps[0]);
    // A file with no scenarios is played in one named `standard`.
    const standard = first === 'scenarios' && !childOf(root, first) && /^scenarios\.standard\./.test(nameKey(path));
    // Among a tournament's entrants and bonuses, an unknown name is a slip and not a new one.
    const named =
      first === 'tables' ||
      (first === 'tournaments' && /^(entrants|bonuses)$/.test(nameKey(walked[2] ?? '')) && walked.length === 3);
    const defaulted = standard || FIXED_SECTIONS.has(first) || (!named && walked.length >= 2);
    if (!found && !defaulted) missing(walked, steps, namesOf(entries));
    const [entry, rest] = found ?? [{ name: steps[0], span: pathSpan, value: undefined }, steps.slice(1)];
    entries.set(nameKey(entry.name), { ...entry, value: change(entry.value, [...walked, entry.name], rest) });
    return { kind: 'map', span: tree?.span ?? pathSpan, entries };
  }

  const changed = change(root, [], path.split('.'));
  if (childOf(changed, 'extends') !== childOf(root, 'extends')) {
    refuse('`extends` can only be changed in the file itself.', pathSpan);
  }
  const replacesIn = (tree: Tree): Tree | undefined => childOf(childOf(tree, 'costs'), 'replaces');
  if (replacesIn(changed) && replacesIn(changed) !== replacesIn(root))
    refuse('`replaces` can only be changed in the file itself.', pathSpan);
  return changed;
}
