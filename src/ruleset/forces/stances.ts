/** The formations that a body could change to. */
import { memoized } from '../../base/maps.ts';
import type { Gear, Ruleset } from '../model.ts';
import type { Group } from './force.ts';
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

/** By the place of each formation, with none first. It is absent where the list rules would not let the figure have it. */
const variantsOf = memoized((ruleset: Ruleset) =>
  memoized((profile: Profile): (Profile | undefined)[] => {
    const formations = formationsIn(ruleset);
    const own = profile.gear.filter((piece) => !formations.includes(piece));
    const [plain, ...others] = [[], ...formations.map((piece) => [piece])].map((more) =>
      profileOf(ruleset, profile.unit, [...own, ...more], profile.overrides, profile.typedTactic),
    );
    const faults = faultsOfProfile(ruleset, plain).length;
    return [plain, ...others.map((other) => (faultsOfProfile(ruleset, other).length > faults ? undefined : other))];
  }),
);

/** The one that it starts in comes first. A leader who could not have a formation himself goes along with his followers. */
export function stancesOf(ruleset: Ruleset, figures: Group): Stance[] {
  const formations = formationsIn(ruleset);
  const variants = figures.map(({ profile }) => variantsOf(ruleset)(profile));
  const leads = figures.map(({ profile }) => profile.tags.has(LEADER_TAG));
  const others = [undefined, ...formations].flatMap((gear, place): Stance[] => {
    const profiles = variants.map(
      (own, body) => own[place] ?? (leads[body] && leads.includes(false) ? own[0] : undefined),
    );
    if (profiles.includes(undefined) || profiles.every((profile, body) => profile === figures[body].profile)) return [];
    return [{ gear, figures: figures.map(({ count }, body) => ({ profile: profiles[body] as Profile, count })) }];
  });
  const gear = formations.find((piece) => figures.some(({ profile }) => profile.gear.includes(piece)));
  return [{ gear, figures }, ...others];
}
