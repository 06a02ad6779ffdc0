/** Who could try out a game's shooting. */
import { attempt } from '../../../base/problems.ts';
import { faultsOfProfile } from '../../../ruleset/forces/legality.ts';
import { profileOf } from '../../../ruleset/forces/profile.ts';
import type { Gear, Ruleset, Unit } from '../../../ruleset/model.ts';
import { attackPhasesOf, attacksOf } from '../../../ruleset/play/attacks.ts';

const MOST_TRIED = 60;

/** The chosen unit first, with each weapon that it may buy; then any other that shoots as it is. */
export function shootersOf(ruleset: Ruleset, chosen: Unit): { name: string; range: number }[] {
  const phase = ruleset.turn && attackPhasesOf(ruleset.turn).find(({ shoot }) => shoot.length > 0);
  const weapons = [...ruleset.gear.values()].filter(
    ({ key, weapons }) => weapons.length > 0 && !chosen.carries.includes(key),
  );
  const others = [...ruleset.units.values()].filter((unit) => unit !== chosen);
  const kits: [Unit, Gear[]][] = [
    [chosen, []],
    ...weapons.map((gear): [Unit, Gear[]] => [chosen, [gear]]),
    ...others.map((unit): [Unit, Gear[]] => [unit, []]),
  ];
  return kits.slice(0, phase ? MOST_TRIED : 0).flatMap(
    ([unit, gear]) =>
      attempt([], () => {
        const profile = profileOf(ruleset, unit, gear);
        const shots = phase
          ? attacksOf(ruleset, profile, phase, 'shoot').filter(({ use }) => use.key === phase.shoot[0].key)
          : [];
        const range = Math.max(0, ...shots.map(({ weapon }) => weapon.range));
        return range > 0 && faultsOfProfile(ruleset, profile).length === 0 ? [{ name: profile.name, range }] : [];
      }) ?? [],
  );
}
