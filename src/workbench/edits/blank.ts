/** A game with nothing in it yet. It has no turn, so no battle is played until its mechanics have been chosen. */

import { readTree } from '../../ruleset/read/yaml-tree.ts';
import { type Files, fileNameFor } from '../files.ts';
import { spliced } from './splices.ts';
import { yamlSplices } from './yaml-patch.ts';

/** A game needs at least one unit. */
export const PLACEHOLDER = 'soldier';

/** The two rules are there so that weapons can name them. */
const TEXT = `format: 1
name: New game

stats: {}

units:
  ${PLACEHOLDER}: { cost: 10 }

rules:
  fight: |
    wound target
  shoot: |
    wound target
`;

export function blankGame(name = 'New game'): Files {
  const main = `${fileNameFor(name)}.yaml`;
  const splices = yamlSplices(TEXT, new Map([['name', name]]), readTree({ name: main, text: TEXT }));
  return { main, documents: [{ name: main, text: spliced(TEXT, splices) }] };
}
