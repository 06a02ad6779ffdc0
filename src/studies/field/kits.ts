/** The legal ways to equip a unit. */

import { getOrMake } from '../../base/maps.ts';
import { fitsZone } from '../../engine/zone.ts';
import { fewestOf } from '../../ruleset/forces/force.ts';
import { faultsOfProfile } from '../../ruleset/forces/legality.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import type { Gear, Part, Ruleset, Scenario } from '../../ruleset/model.ts';
import { offerOf, roomIn } from '../../ruleset/play/in-play.ts';
import type { Random } from '../../stats/random.ts';
import { type Field, NO_SLOT, slotsOf } from './field.ts';
import { withGear } from './troops.ts';

/** Whether it could take part: one that is confined to terrain which the table lacks is lost at the start. */
export const canAppear = ({ confinedTo }: Pick<Part, 'confinedTo'>, { terrain }: Scenario): boolean =>
  confinedTo === undefined || terrain.some(({ kinds }) => kinds.some(({ key }) => key === confinedTo));

export const isTooLate = ({ arrives }: Pick<Part, 'arrives'>, { rounds }: Scenario): boolean =>
  arrives !== undefined && arrives.fromRound > rounds;

/** Whether it could take part: its smallest group has room to stand, and arrives before the battle ends. */
export const canDeploy = (ruleset: Ruleset, scenario: Scenario, profile: Profile): boolean =>
  canAppear(profile, scenario) && !isTooLate(profile, scenario) && !isTooLarge(ruleset, scenario, profile);

/** A table that is too small for figures on its own bases is no fault of one unit. */
export const isTooLarge = (ruleset: Ruleset, scenario: Scenario, profile: Profile): boolean =>
  (profile.base ?? profile.files) !== undefined &&
  !fitsZone(ruleset, scenario, [[{ profile, count: fewestOf(profile) }]]);

export const belongsTo = ({ factions }: Part, faction: string | undefined): boolean =>
  faction === undefined || factions.length === 0 || factions.includes(faction);

function hasFaction({ unit, gear }: Profile): boolean {
  const parts = [unit, ...gear];
  const named = parts.flatMap(({ factions }) => factions);
  return named.length === 0 || named.some((faction) => parts.every((part) => belongsTo(part, faction)));
}

export const pick = <T>(items: T[], random: Random): T => items[Math.floor(random() * items.length)];

export class Kits {
  /** One for each piece of gear that could be added: a slot that holds two is listed twice. */
  readonly slots: string[];
  /** The slots in the order of their filling: gear that needs other gear is chosen last. */
  private readonly stages: string[][];
  private readonly known = new Map<Profile, Map<string, [Gear, Profile][]>>();

  constructor(
    private readonly ruleset: Ruleset,
    private readonly scenario: Scenario,
  ) {
    const needy = (slot: string): number =>
      Number([...offerOf(ruleset).gear.values()].every((gear) => slotOf(gear) !== slot || gear.only.length > 0));
    const slots = slotsOf(ruleset).sort((a, b) => needy(a) - needy(b));
    this.slots = slots.flatMap((slot) => Array<string>(Math.min(MOST_IN_SLOT, roomIn(ruleset, slot))).fill(slot));
    this.stages = [0, 1].map((stage) => this.slots.filter((slot) => needy(slot) === stage));
  }

  /** Each piece of gear that could be added to a profile, with what that makes. */
  singles(profile: Profile): [Gear, Profile][] {
    return [...new Set(this.slots)].flatMap((slot) => this.additions(profile, slot));
  }

  /** The same, for one slot. */
  additions(profile: Profile, slot: string): [Gear, Profile][] {
    const bySlot = getOrMake(this.known, profile, () => new Map<string, [Gear, Profile][]>());
    return getOrMake(bySlot, slot, () =>
      [...offerOf(this.ruleset).gear.values()]
        .filter((gear) => slotOf(gear) === slot && canAppear(gear, this.scenario) && !profile.tags.has(gear.key))
        .filter((gear) => !isTooLate(gear, this.scenario))
        .map((gear): [Gear, Profile] => [gear, withGear(this.ruleset, profile, [...profile.gear, gear])])
        .filter(([, armed]) => faultsOfProfile(this.ruleset, armed).length === 0 && hasFaction(armed)),
    );
  }

  /**
   * Takes `mean` pieces on average, each by a chance of its own. If one piece with no slot kept out the next, a harmless
   * one would be priced below zero for what its bearer went without.
   */
  private withSome(plain: Profile, choices: [Gear, Profile][], mean: number, random: Random): Profile {
    const taken = choices.filter(() => random() < mean / choices.length);
    let profile = plain;
    while (taken.length > 0) {
      const [[piece]] = taken.splice(Math.floor(random() * taken.length), 1);
      profile = this.additions(profile, NO_SLOT).find(([gear]) => gear === piece)?.[1] ?? profile;
    }
    return profile;
  }

  draw(plain: Profile, faction: string | undefined, field: Field, random: Random): Profile {
    const shareOf = (slot: string): number => field.slots.get(slot) ?? field.gear;
    let profile = plain;
    for (const stage of this.stages) {
      const filled = stage.filter((slot) => slot === NO_SLOT || random() < shareOf(slot));
      // Gear may rule out other gear, so a fixed order would favour whatever the file lists first.
      while (filled.length > 0) {
        const [slot] = filled.splice(Math.floor(random() * filled.length), 1);
        const choices = this.additions(profile, slot).filter(([gear]) => belongsTo(gear, faction));
        if (slot === NO_SLOT) profile = this.withSome(profile, choices, shareOf(slot), random);
        else if (choices.length > 0) [, profile] = pick(choices, random);
      }
    }
    return profile;
  }

  /** Every legal kit, or nothing if there are more than `most`. */
  all(plain: Profile, most: number): Profile[] | undefined {
    const kits = new Map([[plain.name, plain]]);
    for (const profile of kits.values()) {
      for (const [, armed] of this.singles(profile)) kits.set(armed.name, armed);
      if (kits.size > most) return undefined;
    }
    return [...kits.values()];
  }
}

const MOST_IN_SLOT = 4;
const slotOf = ({ slots }: Gear): string => slots[0] ?? NO_SLOT;
