/** The armies that a study makes up round its profiles, and what fills out one whose profile is limited or is a transport. */

import { getOrMake } from '../../base/maps.ts';
import { quote } from '../../base/problems.ts';
import { checkZone } from '../../engine/zone.ts';
import { type Force, fewestOf } from '../../ruleset/forces/force.ts';
import { faultsOfMakeUp, faultsOfProfile } from '../../ruleset/forces/legality.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import { LEADER_TAG } from '../../ruleset/forces/profile.ts';
import type { Ruleset, Scenario } from '../../ruleset/model.ts';
import { canDeploy, isTooLarge } from '../field/kits.ts';
import { capsOn, isAttached, withGear } from '../field/troops.ts';
import { canLead, hostsFor, mismatchOf, needsFollowers, ridersOf } from '../field/units.ts';
import { armyOf, plainProfiles, pointsOf } from './budget.ts';
import { ArmyBuilder, cheapestFirst, goTogether } from './builder.ts';
import { ArmySeries } from './series.ts';

/** Whether an army that is made round one profile could have other units in it: to meet a limit, to be led, or to ride. */
export const fillsFromRoster = ({ lists, units, gear }: Ruleset): boolean =>
  lists.limits.length > 0 ||
  [...units.values(), ...gear.values()].some(({ tags, transports }) => transports || tags.has(LEADER_TAG));

export class Armies {
  private readonly made = new Map<string, ArmySeries>();
  private readonly usual = new Map<string, ArmySeries[]>();

  constructor(
    readonly ruleset: Ruleset,
    readonly scenario: Scenario,
  ) {}

  private series(profile: Profile, filler?: Profile): ArmySeries {
    const make = (): ArmySeries => new ArmySeries(new ArmyBuilder(this.ruleset, this.scenario, profile, filler));
    return getOrMake(this.made, `${profile.name}\n${filler?.name ?? ''}`, make);
  }

  /** An army of nothing but transports would say nothing of what they are for. */
  private isLimited(profile: Profile): boolean {
    return capsOn(this.ruleset, profile).length > 0 || profile.transports !== undefined;
  }

  /** The profile without its limited gear, if an army may have any number of that. */
  private unlimited(profile: Profile): Profile | undefined {
    const { ruleset } = this;
    if (!this.isLimited(profile)) return profile;
    if (profile.transports) return undefined;
    const common = profile.gear.filter((gear) => !this.isLimited(withGear(ruleset, profile, [gear])));
    return [common, []]
      .map((gear) => withGear(ruleset, profile, gear))
      .find((each) => !this.isLimited(each) && faultsOfProfile(ruleset, each).length === 0);
  }

  private filledWith(profile: Profile, fillers: Profile[]): ArmySeries[] {
    const { ruleset, scenario } = this;
    const suits = (filler: Profile): boolean =>
      canDeploy(ruleset, scenario, filler) &&
      pointsOf(ruleset, armyOf(this.ruleset, filler, fewestOf(filler))) > 0 &&
      goTogether(ruleset, [profile, filler]);
    return (profile.transports ? ridersOf(ruleset, profile, fillers).filter(({ arrives }) => !arrives) : fillers)
      .filter(suits)
      .map((filler) => this.series(profile, filler))
      .filter((series) => series.at(0));
  }

  private usualFor(profile: Profile): ArmySeries[] {
    const { ruleset } = this;
    const own = this.unlimited(profile);
    const isFree = (each: Profile): boolean => !this.isLimited(each) && !isAttached(ruleset, each);
    const fillers = own === profile ? [] : own ? [own] : cheapestFirst(ruleset, plainProfiles(ruleset).filter(isFree));
    const all = this.filledWith(profile, fillers);
    const hosts = needsFollowers(ruleset, profile)
      ? hostsFor(
          ruleset,
          profile,
          all.flatMap(({ builder }) => builder.filler ?? []),
        )
      : [];
    const filled = hosts.length > 0 ? all.filter(({ builder }) => hosts.includes(builder.filler as Profile)) : all;
    return filled.length > 0 ? filled : [this.series(profile)].filter((series) => series.at(0));
  }

  /** A leader is not given his enemy's profile if he couldn't lead it, or would hinder it. */
  private mayMirror(profile: Profile, enemy: Profile): boolean {
    const { ruleset } = this;
    return (
      !needsFollowers(ruleset, profile) || (canLead(ruleset, profile, enemy) && mismatchOf(ruleset, profile, enemy) < 2)
    );
  }

  /** The ways to make a legal army round a profile, by the rising cost of what fills it out. There may be none. */
  legal(profile: Profile): ArmySeries[] {
    return getOrMake(this.usual, profile.name, () => this.usualFor(profile));
  }

  /**
   * To be played equally often. A limited unit is filled out with its enemy's profile where it may be, since the armies
   * then differ in nothing else. A profile that has no legal army is played as it stands.
   */
  of(profile: Profile, enemy?: Profile): ArmySeries[] {
    const filler = enemy && !this.unlimited(profile) && this.unlimited(enemy);
    const mirrored = filler && this.mayMirror(profile, filler) ? this.filledWith(profile, [filler]) : [];
    const allSeries = mirrored.length > 0 ? mirrored : this.legal(profile);
    const asTyped = (size: number): Force => armyOf(this.ruleset, profile, size);
    if (allSeries.length > 0) return allSeries;
    checkZone(this.ruleset, this.scenario, asTyped(1));
    return [new ArmySeries(new ArmyBuilder(this.ruleset, this.scenario, profile), asTyped)];
  }

  /**
   * Whether their battles show what the two profiles themselves are worth. A few wights among cheap skeletons beat any
   * living army, which says nothing of the wights or of the living. So any filling must be the same on both sides.
   */
  areAlike(a: Profile, b: Profile): boolean {
    const sides = [this.of(a, b), this.of(b, a)].map((allSeries) => allSeries.map(({ builder }) => builder));
    const [one, other] = sides.map((builders) => builders.map(({ profile, filler = profile }) => filler.name));
    return !sides.flat().some(({ filler }) => filler) || String(one) === String(other);
  }

  /** The enemies whose armies are like its own; or if none is, all of them. */
  judgesOf(profile: Profile, enemies: Profile[]): Profile[] {
    const alike = enemies.filter((enemy) => this.areAlike(profile, enemy));
    return alike.some(({ name }) => name !== profile.name) ? alike : enemies;
  }

  /** Those that can be ranked, since each is alike with all the rest. Those that need no filling always can. */
  comparable(profiles: Profile[]): Profile[] {
    const unfilled = profiles.filter((profile) => !this.legal(profile).some(({ builder }) => builder.filler));
    const alikeWith = (others: Profile[]): Profile[] =>
      profiles.filter(
        (profile) =>
          unfilled.includes(profile) || others.every((other) => other === profile || this.areAlike(profile, other)),
      );
    const found = alikeWith(alikeWith(unfilled));
    return found.length > 1 ? found : [];
  }

  /** For a budget that the user gave. Under any other, an army just stops growing once it fills the table. */
  checkRoom(profiles: Profile[], points: number): void {
    for (const profile of profiles) for (const series of this.of(profile)) series.checkRoom(points);
  }

  /** Why no legal army could be made, if none could. */
  faultOf(profile: Profile): string | undefined {
    if (this.legal(profile).length > 0) return undefined;
    if (isTooLarge(this.ruleset, this.scenario, profile))
      return `A whole group of ${quote(profile.name)} doesn't fit the deployment zone of ${quote(this.scenario.name)}.`;
    const [fault = ''] = faultsOfMakeUp(this.ruleset, armyOf(this.ruleset, profile, fewestOf(profile)));
    return `No legal army could be made with ${quote(profile.name)}. ${fault}`.trim();
  }

  /** For profiles that the user named. */
  warnOfIllegal(profiles: Profile[]): string[] {
    return profiles.flatMap((profile) => {
      const fault = this.faultOf(profile);
      return fault ? `${fault} It is played as it stands.` : [];
    });
  }
}
