/** Stands in for the studies while a game has no mechanics, and so nothing to play. */
import type { JSX } from 'preact';
import { counted } from '../../../report/text/numbers.ts';
import type { Ruleset } from '../../../ruleset/model.ts';

interface Props {
  ruleset: Ruleset;
  onGo: (way: string) => void;
  onSkip: () => void;
}

export const FirstSteps = ({ ruleset, onGo, onSkip }: Props): JSX.Element => (
  <section class="study-pane first-steps" aria-label="First steps">
    <h1>Three steps to a price list</h1>
    <ol>
      <li>
        <b>List the units.</b> There {ruleset.units.size === 1 ? 'is' : 'are'} {counted(ruleset.units.size, 'unit')} so
        far. Drop a spreadsheet here, or type them under{' '}
        <button type="button" class="plain" onClick={() => onGo('table')}>
          Units and gear
        </button>
      </li>
      <li>
        <b>Say how the dice work.</b> Steelyard has guessed from the names of your stats, and shows the odds that
        follow. Correct what is wrong, and press “Use these mechanics”, under{' '}
        <button type="button" class="plain" onClick={() => onGo('mechanics')}>
          Mechanics
        </button>
      </li>
      <li>
        <b>Press “Find fair prices”.</b> Thousands of battles are played, and each unit gets a suggested cost.
      </li>
    </ol>
    <button type="button" onClick={onSkip}>
      Show the studies now
    </button>
  </section>
);
