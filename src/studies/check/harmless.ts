/** Units that can never hurt anything, or be hurt. Wherever there is doubt, nothing is said. */

import { getOrMake } from '../../base/maps.ts';
import type { Problem } from '../../base/problems.ts';
import type { Role } from '../../dice/syntax.ts';
import { questionsIn } from '../../dice/walk.ts';
import { LEADER_TAG, type Profile } from '../../ruleset/forces/profile.ts';
import type { Turn, Unit } from '../../ruleset/model.ts';
import { rulesInPlay } from '../../ruleset/play/in-play.ts';
import type { Spot } from '../../ruleset/read/spot.ts';
import { type Action, DryRun, WORK_ALLOWED } from './dry-run.ts';
import type { TestFigures } from './test-figures.ts';
import { warnOfEach } from './warnings.ts';

const MOST_SUSPECTS = 8;

/** Leaders, healers, transports and the bearers of auras are there for their friends. */
function isSupport(turn: Turn, dryRun: DryRun): (profile: Profile) => boolean {
  const crowds = questionsIn(rulesInPlay(turn)).flatMap((asked) => (asked.kind === 'crowd' ? asked.crowd : []));
  const counted = [LEADER_TAG, ...crowds.flatMap(({ tag }) => tag ?? [])];
  return (profile) =>
    profile.transports !== undefined ||
    counted.some((tag) => profile.tags.has(tag)) ||
    (dryRun.actionsOf.get(profile) ?? []).some(({ kind }) => kind === 'aid');
}

type Test = (profile: Profile) => boolean;

function testsIn(dryRun: DryRun, turn: Turn): Record<'isUseful' | 'isHurt', Test> {
  dryRun.explorer.workLeft = WORK_ALLOWED;
  const actions = [...dryRun.actions];
  const own = (profile: Profile): Action[] => dryRun.actionsOf.get(profile) ?? [];
  const known = new Map<Action, Partial<Record<Role, boolean>>>();
  const harms = (action: Action, victim: Role): boolean => {
    const found = getOrMake(known, action, () => ({}));
    found[victim] ??= action.targets.some((target) => dryRun.mayHarm(action, target, victim));
    return found[victim];
  };
  // In an opposed roll, a figure can also strike when it is the target, and fall when it is the roller.
  const hurts = (profile: Profile): boolean =>
    own(profile).some((action) => harms(action, 'target')) ||
    actions.some((action) => dryRun.mayHarm(action, profile, 'self'));
  const isHurt = (profile: Profile): boolean =>
    actions.some((action) => dryRun.mayHarm(action, profile, 'target')) ||
    own(profile).some((action) => harms(action, 'self'));
  const supports = isSupport(turn, dryRun);
  return { isUseful: (profile) => supports(profile) || hurts(profile), isHurt };
}

/** Gear that was left out of a sample might arm a unit, so these few are tried again with all of it. */
function stillHarmless(suspects: Unit[], { explorer, profiles }: DryRun, turn: Turn, { equip }: TestFigures): Unit[] {
  const kits = suspects.slice(0, MOST_SUSPECTS).map(equip);
  if (kits.length === 0) return [];
  const { isUseful } = testsIn(new DryRun(explorer.ruleset, turn, [...new Set([...profiles, ...kits.flat()])]), turn);
  return kits.flatMap((all, index) => (all.some(isUseful) ? [] : suspects[index]));
}

export function findHarmless(dryRun: DryRun, turn: Turn, testFigures: TestFigures, root: Spot): Problem[] {
  const { isUseful, isHurt } = testsIn(dryRun, turn);
  const failing = (test: (all: Profile[]) => boolean): Unit[] =>
    [...testFigures.kits].flatMap(([unit, all]) => (test(all) ? [] : unit));
  const suspects = failing((all) => all.some(isUseful));
  const harmless = testFigures.whole ? suspects : stillHarmless(suspects, dryRun, turn, testFigures);
  // If nothing hurts anything, that has been said.
  const immune =
    testFigures.whole && harmless.length < testFigures.kits.size ? failing(([plain]) => isHurt(plain)) : [];
  return [
    ...warnOfEach(
      root.in('units'),
      harmless,
      (name) => `${name} can never hurt anything. Look at its stats and weapons, or give it \`fights: false\`.`,
    ),
    ...warnOfEach(
      root.in('units'),
      immune,
      (name) =>
        `Nothing can ever hurt ${name}, so no price is fair for it. Look at its stats, or let a 6 always succeed.`,
    ),
  ];
}
