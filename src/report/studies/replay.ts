import type { ReplayResult } from '../../studies/replay/replay.ts';
import { ENGINE_VERSION } from '../../studies/study.ts';
import type { Draft } from '../presentation.ts';
import { logExhibit, mapExhibit } from '../replay/exhibit.ts';
import { endingOf } from '../replay/phrases.ts';
import { keyOf } from '../replay/scene.ts';
import { storyOf } from '../replay/story.ts';
import { left } from '../tables/table.ts';
import { fieldInWords, howPlayed, sentences } from '../text/phrases.ts';

const TYPICAL = { a: 'win for A', b: 'win for B', draw: 'draw' };

export function presentReplay(result: ReplayResult): Draft {
  const { battle, typical, field, seed } = result;
  const story = storyOf(battle);
  const troops = keyOf(story).map(({ labels, profile }) => [labels, profile]);
  const trial = `Trial ${battle.trial} of the skirmish with seed ${seed}${result.engine === ENGINE_VERSION ? '' : `, as Steelyard ${result.engine} played it`}`;
  return {
    title: `Replay: ${battle.forces.a} (A) against ${battle.forces.b} (B)`,
    findings: [sentences(typical && `Trial ${battle.trial} is a typical ${TYPICAL[typical]}.`, endingOf(story))],
    exhibits: [
      mapExhibit(story, 'The map', 'full'),
      { columns: [left('Figures'), left('Profile')], rows: troops },
      logExhibit(story),
    ],
    method: sentences(
      field && `${fieldInWords(field)} Side B is the list that was drawn from it for this trial.`,
      howPlayed({ ...result, trials: 0 }, 'skirmish').replace('Exact', () => trial),
      'One battle shows how a fight can go, not how it usually does.',
    ),
  };
}
