/** How large a side usually is: its `budget`, or its `figures`, but never both. */
import { problem } from '../../base/problems.ts';
import type { Lists } from '../model.ts';
import type { Spot } from '../read/spot.ts';
import type { WrittenGame } from './game.ts';

export function settleSideSize(
  { file, root, source }: WrittenGame,
  priced: boolean,
): Omit<Lists, 'exclusive' | 'limits'> {
  const { budget, figures } = file.lists ?? {};
  if (budget === undefined || (priced && figures === undefined)) return { budget, figures };
  const [ofBudget, ofFigures] = ['budget', 'figures'].map((key) => root.in('lists').in(key));
  // A file comes before those that it extends, and `--set` before them all.
  const layerOf = ({ span }: Spot): number => source.files.findIndex(({ name }) => name === span.source.document.name);
  if (figures !== undefined && layerOf(ofFigures) < layerOf(ofBudget)) return { figures };
  if (priced && layerOf(ofBudget) < layerOf(ofFigures)) return { budget };
  const doubt = priced
    ? problem('Is a side sized by `budget` or by `figures`? Remove one.', ofFigures.keySpan)
    : problem(
        'Nothing has a cost, so there is nothing to spend a `budget` on. Give each unit a `cost`, or write `figures` in its place for a number of figures.',
        ofBudget.keySpan,
      );
  return { budget, doubt };
}
