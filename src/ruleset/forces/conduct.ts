import { textOf } from '../../base/problems.ts';
import type { Rule } from '../../dice/program.ts';
import type { Part } from '../model.ts';

const written = (rule?: Rule): string | undefined => rule && textOf(rule.span);

/** How a unit or a profile stands, comes on, rides and holds ground, as plain data that is the same for two that are alike. */
export function conductOf(
  part: Pick<Part, 'base' | 'files' | 'arrives' | 'scouts' | 'transports' | 'holds' | 'hides' | 'deploysLast'>,
): unknown[] {
  const { base, files, arrives, scouts, transports, holds = true, hides, deploysLast = false } = part;
  return [
    base,
    written(files),
    arrives && [arrives.fromRound, written(arrives.rule), arrives.at, arrives.clear],
    written(scouts),
    transports && [transports.figures, transports.of],
    holds,
    hides,
    deploysLast,
  ];
}
