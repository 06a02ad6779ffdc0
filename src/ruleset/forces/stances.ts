/** The formation that a body starts in, and those that it could change to. */
import { memoized } from '../../base/maps.ts';
import type { Gear, Ruleset } from '../model.ts';
import { formationsOfProfile } from './carried.ts';
import { type Group, membersOf } from './force.ts';
import { faultsOfProfile } from './legality.ts';
import { LEADER_TAG, type Profile, profileOf } from './profile.ts';

export interface Stance {
  /** One of the turn's `reform`, if it has any. */
  gear?: Gear;
  /** The same figures, in the same order. */
  figures: Group;
}

export const formationsIn = memoized(({ turn, gear }: Ruleset): Gear[] =>
  (turn?.reform ?? []).map((key) => gear.get(key) as Gear),
);

/** A figure in each formation that it may have. One that carries a formation always has one, and `plain` is then in that. */
const variantsOf = memoized((ruleset: Ruleset) =>
  memoized((profile: Profile): { plain: Profile; byFormation: Map<Gear | undefined, Profile> } => {
    const own = profile.gear.filter(({ isFormation }) => !isFormation);
    const withMore = (...more: Gear[]): Profile =>
      profileOf(ruleset, profile.unit, [...own, ...more], profile.overrides, profile.typedTactic);
    const plain = withMore();
    const [carried] = formationsOfProfile(ruleset, plain);
    const byFormation = new Map<Gear | undefined, Profile>([[carried, plain]]);
    for (const piece of formationsIn(ruleset).filter((each) => each !== carried)) {
      if (faultsOfProfile(ruleset, withMore(piece)).length <= faultsOfProfile(ruleset, plain).length)
        byFormation.set(piece, withMore(piece));
    }
    return { plain, byFormation };
  }),
);

/** Nothing, unless all of them may have it. A leader who may not goes along with his followers. */
function inFormation(ruleset: Ruleset, figures: Group, gear: Gear | undefined): Group | undefined {
  const leads = figures.map(({ profile }) => profile.tags.has(LEADER_TAG));
  const changed = figures.flatMap(({ profile, count }, body) => {
    const { plain, byFormation } = variantsOf(ruleset)(profile);
    const own = byFormation.get(gear) ?? (leads[body] && leads.includes(false) ? plain : undefined);
    return own ? { profile: own, count } : [];
  });
  return changed.length === figures.length ? changed : undefined;
}

/** Those that a force gives to any of the figures; or if it gives none, those that its members carry. */
function formationsGiven(ruleset: Ruleset, figures: Group): Gear[] {
  const bought = figures.flatMap(({ profile }) => profile.gear.filter(({ isFormation }) => isFormation));
  const carried = (): Gear[] => membersOf(figures).flatMap(({ profile }) => formationsOfProfile(ruleset, profile));
  return [...new Set(bought.length > 0 ? bought : carried())];
}

/** A formation is the whole body's, whichever of its figures it was written on. An illegal group stays as it is. */
export function inOneFormation(ruleset: Ruleset, group: Group): Group {
  const [gear, another] = formationsGiven(ruleset, group);
  return (gear && !another && inFormation(ruleset, group, gear)) || group;
}

/** The one that it starts in comes first. */
export function stancesOf(ruleset: Ruleset, figures: Group): Stance[] {
  const others = [undefined, ...formationsIn(ruleset)].flatMap((gear): Stance[] => {
    const changed = inFormation(ruleset, figures, gear);
    return changed?.some(({ profile }, body) => profile !== figures[body].profile) ? [{ gear, figures: changed }] : [];
  });
  return [{ gear: formationsGiven(ruleset, figures)[0], figures }, ...others];
}
