/** What a file refers to. It is read from the text, so options that are off hide nothing. */
import { nameKey } from '../../base/names.ts';
import { addName } from './set-aside.ts';
import { childOf, ROSTERS, type Tree } from './tree.ts';

export const IN_BATTLE = ['rules', 'turn', 'counters', 'terrain', 'scenarios'];
export const REFERRING = [...IN_BATTLE, ...ROSTERS, 'wounds', 'lists', 'costs'];
/** Their values declare a name, or only describe. */
const SILENT = ['tags', 'note', 'factions', 'slot'];

const WORD = String.raw`([\p{L}\p{M}\d_]+)`;
const READS = {
  figure: new RegExp(String.raw`\b(?:self|target)\s*\.\s*${WORD}|\bhighest\s+${WORD}\s+among`, 'giu'),
  weapon: new RegExp(String.raw`\bweapon\s*\.\s*${WORD}`, 'giu'),
};

/** All the text in some sections that may refer to something, without its comments. */
function textsIn(root: Tree, sections: string[]): string[] {
  const texts = new Set<string>();
  const gather = (tree: Tree | undefined, depth: number): void => {
    if (tree?.kind === 'list') for (const item of tree.items) gather(item, depth + 1);
    else if (tree?.kind === 'map') {
      for (const [key, { value }] of tree.entries) if (depth === 0 || !SILENT.includes(key)) gather(value, depth + 1);
    } else if (typeof tree?.value === 'string') texts.add(tree.value.replace(/#.*/g, ''));
  };
  for (const section of sections) gather(childOf(root, section), 0);
  return [...texts];
}

/** The key of every name that some sections may refer to. */
export function mentionsIn(root: Tree, sections: string[]): Set<string> {
  const names = new Set<string>();
  for (const text of textsIn(root, sections)) {
    addName(text, names);
    for (const [whole, quoted] of text.matchAll(/["“]([^"“”\n]*)["”]|[\p{L}\p{M}\d_-]+/gu))
      names.add(nameKey(quoted ?? whole));
  }
  return names;
}

/** The keys of the stats, counters and states that some sections read of a figure, or of a weapon. */
export function statsReadIn(root: Tree, sections: string[], of: keyof typeof READS): Set<string> {
  const text = textsIn(root, sections).join('\n');
  return new Set([...text.matchAll(READS[of])].map(([, member, highest]) => nameKey(member ?? highest)));
}
