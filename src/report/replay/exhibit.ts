import { groupBy } from '../../base/maps.ts';
import type { Chart, Exhibit } from '../presentation.ts';
import { left, right } from '../tables/table.ts';
import { sentences } from '../text/phrases.ts';
import { captionOf, logOf } from './log.ts';
import { scoreInWords } from './mission-words.ts';
import { widgetOf } from './moving-map.ts';
import { endingOf, leftOf } from './phrases.ts';
import { keyOf, momentsOf, viewOf } from './scene.ts';
import { stillOf } from './stills.ts';
import { isFormed, type Story, showsFronts, showsHiding } from './story.ts';

type Detail = 'brief' | 'full';

function keyInWords(story: Story): string {
  const hiding = showsHiding(story) && 'White figures are hidden.';
  if (!isFormed(story)) {
    const key = keyOf(story).map(({ side, letter, profile }) => `${side === 'A' ? '●' : '■'} ${letter}: ${profile}`);
    return sentences(`${key.join('; ')}. Lines are attacks, and crosses the dead.`, hiding);
  }
  const [a, b] = groupBy(keyOf(story), ({ side }) => side).map((own) =>
    own.map(({ letter, profile }) => `${letter}: ${profile}`).join('; '),
  );
  const fronts = showsFronts(story) && 'A black edge is a front.';
  return sentences(`Blue ${a}. Orange ${b}.`, fronts, hiding, 'Arrows are attacks and pushes, and crosses the dead.');
}

function stillsOf(story: Story, detail: Detail): Chart[] {
  const { steps, end } = story;
  const view = viewOf(story);
  const { opening, height } = momentsOf(story);
  const moments = new Set(detail === 'full' ? [0, opening, height] : [height]);
  return [
    ...[...moments].map((moment, index) => ({
      title: moment === 0 ? 'Deployment' : moment === height ? 'The height of the battle' : 'The first attack',
      subtitle: sentences(
        captionOf(story, steps[moment]).replace(/^The sides deploy\.$/, ''),
        index === 0 && keyInWords(story),
      ),
      spec: stillOf(story, view, steps[moment]),
    })),
    { title: 'The end', subtitle: endingOf(story), spec: stillOf(story, view, end) },
  ];
}

/** The map of a battle, over a table of the figures left after each round. */
export function mapExhibit(story: Story, title: string, detail: Detail): Exhibit {
  const ends = story.steps.filter(({ round }, index) => story.steps[index + 1]?.round !== round);
  const { rounds } = story.battle;
  const isScored = rounds.some(({ scores }) => scores);
  const rows = ends.map(({ round, after }) => [
    ...[String(round), leftOf(story, after, 'A'), leftOf(story, after, 'B')],
    ...(isScored ? [scoreInWords(rounds[round - 1]?.scores ?? { a: 0, b: 0 })] : []),
  ]);
  return {
    title,
    columns: [right('After round'), right('A has left'), right('B has left'), ...(isScored ? [right('Score')] : [])],
    rows,
    charts: stillsOf(story, detail),
    widget: () => widgetOf(story),
    legend: sentences(
      isFormed(story)
        ? 'Side A is blue, and side B orange. Each figure is on its own base.'
        : 'Side A is blue and round, and side B orange and square.',
      'Only the part of the table that is fought over is shown.',
    ),
    pageOnly: true,
  };
}

export function logExhibit(story: Story): Exhibit {
  const rows = logOf(story);
  const lead = [right('Round'), left('What happens')];
  const but = story.battle.rolls.some(({ sampled }) => sampled) ? ', unless they say "about"' : '';
  const note = `The odds are exact, for that roll as things stood${but}. One roll may do several things, so they need not add up to 100%.`;
  const narrow = rows.map(([round, action, odds, result]) => [round, action, odds && `${odds} → ${result}`]);
  return {
    title: 'Turn by turn',
    columns: [...lead, left('Odds'), left('Result')],
    rows,
    note,
    brief: { columns: [...lead, left('Odds → result')], rows: narrow, note },
  };
}
