import type { Report, SectionResult } from '../experiment/run.ts';

type Named<Name> = Extract<SectionResult, { study: Name }>;

/** The first of that name. A balance report leaves out any that the game can't have. */
export const studyIn = <Name extends SectionResult['study']>(
  { studies }: Report,
  name: Name,
): Named<Name> | undefined =>
  studies.map(({ result }) => result).find((result): result is Named<Name> => result.study === name);
