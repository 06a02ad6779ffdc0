/** Ten figures that attack together may roll ten times or once, and only the designer knows which. */

import { quote } from '../../base/problems.ts';
import { woundsInOneLump } from '../../dice/hit-by-hit.ts';
import type { Use } from '../model.ts';
import { countsItsFigures } from '../play/attacks.ts';
import type { PhaseData, RuleFile } from '../read/schema.ts';
import type { Spot } from '../read/spot.ts';

export function checkRolls({ by = 'figure', rolls }: PhaseData, offers: Use[], spot: Spot): void {
  if (by === 'figure' && rolls)
    spot.in('rolls').complain('This is for `by: group` or `by: side`. Add one, or remove this.');
  if (by === 'figure' || rolls) return;
  const otherwise = spot.in('after').exists
    ? 'Or give this reaction `by: figure`.'
    : `For one roll by the whole ${by}, add \`rolls: once\` to this phase.`;
  for (const { rule, span } of offers.filter((offer) => !countsItsFigures(offer.rule))) {
    spot.complain(
      `With \`by: ${by}\`, ${quote(rule.name)} never counts its figures, so ten would roll no more than one. For each to roll, put the rule under \`repeat self.count:\`. ${otherwise}`,
      span,
    );
  }
}

/** Ten successes that are added up into one wound may be meant to slay ten figures, or one. */
export function checkLumps(phase: PhaseData, offers: Use[], spot: Spot, { wounds }: RuleFile): void {
  const { by = 'figure', at, rolls } = phase;
  if (by === 'figure' || at === 'figure' || rolls || (typeof wounds === 'object' && wounds.excess)) return;
  for (const { rule, span } of offers.filter((offer) => countsItsFigures(offer.rule) && woundsInOneLump(offer.rule))) {
    spot.complain(
      `With \`by: ${by}\`, ${quote(rule.name)} deals all its wounds as one, so it could slay only one figure. For each wound to be a hit, write \`repeat …: wound target\`, or \`wounds: { excess: carried }\` at the top level. For the rest to be lost, write \`wounds: { excess: lost }\`.`,
      span,
    );
  }
}
