/** A game's name, its measure and the usual size of a side. */
import type { JSX } from 'preact';
import type { Ruleset } from '../../../ruleset/model.ts';
import { type Data, put, typedValue } from '../../edits/data.ts';
import { changed } from '../../edits/game.ts';
import type { Try } from '../building.tsx';
import { Entry, Section } from '../controls.tsx';

export function GameFields({ ruleset, tryEdit }: { ruleset: Ruleset; tryEdit: Try }): JSX.Element {
  const { name, measure, priced, lists } = ruleset;
  const field = (label: string, text: string, steps: string[], read: (typed: string) => Data = String): JSX.Element => (
    <Entry
      label={label}
      text={text}
      onCommit={(typed) =>
        tryEdit(`the change to the game's ${steps.at(-1)}`, (game) =>
          changed(game, (rules) => put(rules, steps, typed ? read(typed) : undefined)),
        )
      }
    />
  );
  const size = lists.figures === undefined && priced ? 'budget' : 'figures';
  return (
    <Section title="The game">
      <div class="ed-fields">
        {field('Name of the game', name, ['name'])}
        {field('Distances are in', measure, ['measure'])}
        {field(
          `Usual ${size === 'budget' ? 'points' : size} for a side`,
          String(lists[size] ?? ''),
          ['lists', size],
          typedValue,
        )}
      </div>
    </Section>
  );
}
