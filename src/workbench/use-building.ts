/** The open game as the forms that build it see it. An edit is shown at once, though the page takes a moment to read it. */
import { useMemo, useState } from 'preact/hooks';
import { attempt, refuse } from '../base/problems.ts';
import { withBundled, withoutBundled } from './bundled.ts';
import type { Building } from './editors/building.tsx';
import { rulesetOf } from './edits/edits.ts';
import type { Game } from './edits/game.ts';
import { sameFiles, type Work } from './keeping/work.ts';
import { reworded } from './studies/pins.ts';
import type { Rules } from './use-rules.ts';
import { useOpenGame } from './views/page.ts';

/** Nothing while the rules have a mistake, or are too slow for the page. */
export function useBuilding(rules: Rules): Building | undefined {
  const { work, store, notify } = useOpenGame();
  const files = useMemo(() => withBundled(work.files), [work.files]);
  const [made, setMade] = useState<Game>();
  const ruleset = made && sameFiles(made.files, files) ? made.ruleset : rules.ruleset;
  if (!ruleset) return undefined;
  return {
    game: { files, ruleset, values: work.values },
    apply(what, edit, typed) {
      // The text may be newer than what is shown.
      const { files: own, values } = store.now() as Work;
      const now = withBundled(own);
      const current =
        attempt([], () => rulesetOf(now, ruleset)) ?? refuse('The rule file has a mistake in it. Mend that first.');
      const after = edit({ files: now, ruleset: current, values });
      const isSame = sameFiles(after.files, now);
      if (isSame && after.values === values) return;
      setMade(after);
      const changes = { files: isSame ? own : withoutBundled(after.files), values: after.values };
      store.edit((work) => ({ ...changes, ...(after.reword && reworded(work, after.reword)) }), what, typed);
      if (after.remarks?.length) notify({ text: after.remarks.join(' ') });
    },
  };
}
