/** Nothing checks a tag, a faction or a slot against a list, so two with no comma between them would pass for one. */

import { countEach } from '../../base/maps.ts';
import { nameKey } from '../../base/names.ts';
import { quote, type Span } from '../../base/problems.ts';
import { LEADER_TAG } from '../forces/profile.ts';
import { mentionsIn, REFERRING } from '../read/mentions.ts';
import { childOf, entriesOf, itemsOf, ROSTERS, type Tree } from '../read/tree.ts';
import type { WrittenGame } from './game.ts';

interface Label {
  text: string;
  span: Span;
  /** The keys of all those in its list. */
  fellows: string[];
}

const SEPARATORS = /(?:[\s;/|&+]|(?<=\s)(?:and|or)(?=\s))+/i;
const wordsOf = ({ text }: Label): string[] => text.split(SEPARATORS).filter((word) => word !== '');

function labelsIn(holders: Tree[], key: string): Label[] {
  return holders.flatMap((holder) => {
    const items = itemsOf(childOf(holder, key)).flatMap((item) =>
      item.kind === 'scalar' ? { text: String(item.value).trim(), span: item.span } : [],
    );
    const fellows = items.map(({ text }) => nameKey(text));
    return items.map((item) => ({ ...item, fellows }));
  });
}

/** One is in doubt if it would hide a word that means something, unless the file refers to it whole. */
function joinedTags(tags: Label[], { root, vocabulary }: WrittenGame): Label[] {
  const phrases = tags.filter((tag) => wordsOf(tag).length > 1);
  const mentions = phrases.length > 0 ? mentionsIn(root.tree, REFERRING) : new Set<string>();
  const matters = (key: string): boolean => key === LEADER_TAG || (mentions.has(key) && vocabulary.tags.has(key));
  return phrases.filter(
    (tag) =>
      !mentions.has(nameKey(tag.text)) &&
      wordsOf(tag)
        .map(nameKey)
        .some((key) => matters(key) && !tag.fellows.includes(key)),
  );
}

/** Factions and slots mean something by being shared. `Chaos Dwarfs` beside `Chaos` is one, if several have it. */
function joinedShared(labels: Label[]): Label[] {
  const counts = countEach(labels.map(({ text }) => nameKey(text)));
  return labels.filter((label) => {
    const words = wordsOf(label).map(nameKey);
    const known = words.filter((word) => counts.has(word)).length;
    return words.length > 1 && (known === words.length || (known > 0 && counts.get(nameKey(label.text)) === 1));
  });
}

export function checkLabels(game: WrittenGame): void {
  const { root, file } = game;
  const parts = ROSTERS.flatMap((section) => entriesOf(childOf(root.tree, section))).map(({ value }) => value);
  const weapons = parts.flatMap((part) => itemsOf(childOf(part, 'weapon')));
  const joined: [noun: string, labels: Label[]][] = [
    ['tag', joinedTags(labelsIn([...parts, ...weapons], 'tags'), game)],
    ['faction', joinedShared(labelsIn(parts, 'factions'))],
    ['slot', file.slots ? [] : joinedShared(labelsIn(parts, 'slot'))],
  ];
  for (const [noun, labels] of joined) {
    for (const label of labels) {
      const words = wordsOf(label);
      const bare = label.fellows.length > 1 || label.span.source.document.cell;
      const several = bare ? words.join(', ') : `[${words.join(', ')}]`;
      root.complain(
        `Is ${quote(label.text)} one ${noun} or several? For several, write ${quote(several)}. For one, write ${quote(words.join('-'))}.`,
        label.span,
      );
    }
  }
}
