/** What a unit or gear has besides its cost, its stats and its weapons. */
import { nameKey } from '../../../base/names.ts';
import { quote, refuse } from '../../../base/problems.ts';
import { type Data, listOf, put, type Steps, typedValue, valueAt } from '../data.ts';
import { changed, type Game } from '../game.ts';
import { giverOf } from './things.ts';

export type Detail = 'factions' | 'tags' | 'group_size' | 'carries' | 'gear' | 'slot' | 'only' | 'excludes';

/** As it is typed: names with commas between them, `5-10` for a size, and `none` for an empty list. */
export function detailOf(rules: Data, entry: Steps, detail: Detail): string {
  const value = valueAt(rules, [...((detail !== 'tags' && giverOf(rules, entry, detail)) || entry), detail]);
  if (Array.isArray(value) && value.length === 0) return 'none';
  return listOf(value).join(detail === 'group_size' ? '-' : ', ');
}

function valueOfDetail(detail: Detail, text: string): Data | undefined {
  if (text.trim() === '') return undefined;
  if (detail === 'group_size') {
    const sizes = text.split(/[-–]|\bto\b/).map(typedValue);
    return sizes.length === 1 ? sizes[0] : sizes;
  }
  const names = nameKey(text) === 'none' ? [] : text.split(',').flatMap((name) => name.trim() || []);
  return names.length === 1 ? names[0] : names;
}

function writeDetail(rules: Data, entry: Steps, detail: Detail, text: string): void {
  put(rules, [...entry, detail], valueOfDetail(detail, text));
  if (text.trim() !== '' || detailOf(rules, entry, detail) === '') return;
  // With nothing written, it would have that of whatever it is like.
  if (detail === 'factions' || detail === 'carries') put(rules, [...entry, detail], []);
  else
    refuse(
      `It is like something that has ${quote(detailOf(rules, entry, detail))} there, so this can't be empty. Give it a value.`,
    );
}

export const withDetails = (game: Game, entry: Steps, typed: Partial<Record<Detail, string>>): Game =>
  changed(game, (rules) => {
    for (const [detail, text] of Object.entries(typed) as [Detail, string][])
      if (text.trim() !== detailOf(rules, entry, detail)) writeDetail(rules, entry, detail, text);
  });
