/** How the list rules shaped the armies of a study. */
import type { ArmyExample } from '../../studies/armies/match.ts';
import type { Exhibit } from '../presentation.ts';
import { plainCell } from '../tables/cells.ts';
import { left, right } from '../tables/table.ts';
import { listOf, sentences } from '../text/phrases.ts';

const TERMINAL_ROWS = 6;
const MOST_JUDGED = 6;

/** `paired` is for a study in which profiles meet each other, and not the field. */
export function armiesExhibit({ armies = [] }: { armies?: ArmyExample[] }, priced: boolean, paired: boolean): Exhibit {
  const columns = [left('Profile'), left('An army of it'), right(priced ? 'Points' : 'Figures')];
  const rows = armies.map(({ profile, army, points }) => [profile, army, plainCell(points)]);
  const note = sentences(
    'An army has as few groups as their sizes allow, with as many of its profile as the list rules then allow, and any figures that they require.',
    'Beside limited gear, the rest of the unit goes without.',
    paired
      ? "Beside a limited unit, the rest are of the enemy's profile, or if that is not allowed, of each unlimited unit in turn."
      : 'Beside a limited unit, the rest are of each unlimited unit in turn.',
    'A transport is filled out in the same way, and there are as few of it as seat the rest.',
    "Where an army can't come near the budget, its enemy is matched to what it does cost.",
  );
  return { title: 'Armies under the list rules', columns, rows, note, terminalRows: TERMINAL_ROWS };
}

/** For a table in which some profiles were judged against only some of the others. */
export function noteOnJudges(profiles: { profile: string; against?: string[] }[]): string {
  const judged = profiles.flatMap(({ profile, against }) => (against ? { profile, against } : []));
  const each = judged
    .slice(0, MOST_JUDGED)
    .map(
      ({ profile, against }) =>
        `${profile} against ${against.length > MOST_JUDGED ? `${against.length} of them` : listOf(against)}`,
    );
  const more = judged.length > each.length ? '; and so on' : '';
  return judged.length === 0
    ? ''
    : `A profile is judged only where both armies are filled out alike, so that the filling decides nothing: ${each.join('; ')}${more}.`;
}
