/** A `hides` that could never keep a shot off anybody. */
import { type Problem, quote } from '../../base/problems.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import type { Part, Ruleset, Turn } from '../../ruleset/model.ts';
import { attackPhasesOf, attacksOf } from '../../ruleset/play/attacks.ts';
import type { Spot } from '../../ruleset/read/spot.ts';
import { warnOfEach } from './warnings.ts';

/** It is 0 if nobody shoots. */
function longestShot(ruleset: Ruleset, turn: Turn, figures: Profile[]): number {
  const phases = [...attackPhasesOf(turn), ...turn.reactions.flatMap(({ attack }) => attack ?? [])];
  const shots = phases.flatMap((phase) => figures.flatMap((figure) => attacksOf(ruleset, figure, phase, 'shoot')));
  return shots.reduce((longest, { weapon }) => Math.max(longest, weapon.range), 0);
}

/** `figures` are one of each unit, bare and with each piece of gear; or nothing, if the game is too large to have them all. */
export function findIdleHiding(ruleset: Ruleset, turn: Turn, root: Spot, figures?: Profile[]): Problem[] {
  const { terrain, scenarios, gear } = ruleset;
  const placed = [...scenarios.values()].flatMap((each) => each.terrain.flatMap(({ kinds }) => kinds));
  // Two pieces together might give a range that neither gives alone.
  const isKnown = figures && ![...gear.values()].some(({ ofWeapons }) => ofWeapons?.add.has('range'));
  const longest = isKnown ? longestShot(ruleset, turn, figures) : Infinity;

  function whyIdle({ hides, confinedTo }: Part): string | undefined {
    if (!hides) return undefined;
    const kind = terrain.get(hides.in ?? '');
    if (kind && !placed.includes(kind))
      return `no scenario places ${quote(kind.name)}. Name that under a scenario's \`terrain\``;
    if (kind && confinedTo !== undefined && confinedTo !== kind.key)
      return 'it is confined to other terrain. Name the same kind under both keys';
    if (longest === 0) return 'it only keeps off shots, and nothing in this game shoots. Remove it';
    if (hides.within < longest) return undefined;
    return `no shot carries past ${longest}, and any enemy within ${hides.within} finds it. Lower \`within\``;
  }

  return (['units', 'gear'] as const).flatMap((section) =>
    warnOfEach(
      root.in(section),
      [...ruleset[section].values()].filter(whyIdle),
      (name, part) => `The \`hides\` of ${name} protects nobody, since ${whyIdle(part)}.`,
    ),
  );
}
