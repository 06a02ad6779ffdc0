/** The rules as they were last read. The page loads them itself only once the reader thread has found that to be quick. */

import { useEffect, useState } from 'preact/hooks';
import type { Problem } from '../base/problems.ts';
import { loadRuleset } from '../ruleset/load.ts';
import type { Ruleset } from '../ruleset/model.ts';
import type { Files } from './files.ts';
import type { Work } from './keeping/work.ts';
import { FIELDS } from './studies/questions.ts';
import type { Reading } from './threads/reader.ts';
import { afterPause, problemsOf, reader } from './threads.ts';

export interface Rules {
  /** Those that were read, which may be an edit behind. */
  files?: Files;
  /** Absent if they have a mistake, or are too slow for the page. */
  ruleset?: Ruleset;
  /** The last that had no mistake: good for suggesting names, but not for any number. */
  lastGood?: Ruleset;
  problems: Problem[];
  warnings?: Problem[];
}

/** The study goes first. */
const PAUSE_MS = 120;

export function useRules({ files, values }: Work, onRead: (reading: Reading) => void): Rules {
  const [rules, setRules] = useState<Rules>({ problems: [] });
  useEffect(() => {
    return afterPause(rules.files ? PAUSE_MS : 0, async (signal) => {
      const forces = Object.keys(values).flatMap((id) => (FIELDS.get(id)?.kind === 'force' ? values[id] : []));
      try {
        const reading = await reader.call('read', { files, forces, fresh: Object.keys(values).length === 0 }, signal);
        const ruleset = reading.light ? loadRuleset(reading.source) : undefined;
        setRules({ files, ruleset, lastGood: ruleset, problems: [], warnings: reading.warnings });
        onRead(reading);
      } catch (error) {
        if (!signal.aborted) setRules(({ lastGood }) => ({ files, lastGood, problems: problemsOf(error) }));
      }
    });
  }, [files]);
  return rules;
}
