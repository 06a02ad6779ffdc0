/** The list of profiles that a study compares. */

import { listNames, namesOf } from '../../base/names.ts';
import { quote, readAll, refuse, type Source } from '../../base/problems.ts';
import { faultsOfProfile } from '../../ruleset/forces/legality.ts';
import { parseProfile } from '../../ruleset/forces/parse.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import type { Gear, Ruleset } from '../../ruleset/model.ts';
import { canAppear, canDeploy, isTooLarge, isTooLate } from '../field/kits.ts';
import { capsOn, withGear } from '../field/troops.ts';
import { scenarioForLists } from '../missions/mix.ts';
import { type Locate, mixAsked, type PlayOptions, sourcesOf } from '../options.ts';
import { checkConfined } from '../sides.ts';
import { Armies } from './armies.ts';
import { plainProfiles } from './budget.ts';
import { cheapestFirst, goTogether } from './builder.ts';

export const MOST_PROFILES = 100;
/** A game with fewer units than this has its gear looked at too. */
const FEW_UNITS = 4;

/** Each piece of gear on the cheapest unit that may have it. */
function armedProfiles(armies: Armies, units: Profile[]): Profile[] {
  const { ruleset, scenario } = armies;
  const bearers = cheapestFirst(ruleset, units);
  const isLegal = (profile: Profile): boolean =>
    faultsOfProfile(ruleset, profile).length === 0 && goTogether(ruleset, [profile]) && !armies.faultOf(profile);
  const armedWith = (gear: Gear): Profile[] =>
    bearers.filter(({ unit }) => !unit.carries.includes(gear.key)).map((bearer) => withGear(ruleset, bearer, [gear]));
  const offered = [...ruleset.gear.values()].filter((gear) => canAppear(gear, scenario) && !isTooLate(gear, scenario));
  return offered.flatMap((gear) => armedWith(gear).find(isLegal) ?? []);
}

/** Every unit that a player could field here. Any other is named in `warnings`. */
export function fieldableUnits({ ruleset, scenario }: Armies, warnings: string[]): Profile[] {
  const plain = plainProfiles(ruleset);
  const barred = plain.filter(
    (profile) => !canDeploy(ruleset, scenario, profile) || capsOn(ruleset, profile).some(({ most }) => most === 0),
  );
  const names = barred.map(({ name }) => name);
  const barOf = (profile: Profile): string =>
    isTooLate(profile, scenario) ? 'length' : isTooLarge(ruleset, scenario, profile) ? 'size' : 'terrain';
  if (barred.length > 0)
    warnings.push(
      `No army may have ${listNames(names, 'or')} in ${quote(scenario.name)}, under its ${[...new Set(barred.map(barOf))].join(', ')} and the list rules, so there is no result for ${barred.length === 1 ? 'it' : 'them'}.`,
    );
  return plain.filter((profile) => !barred.includes(profile));
}

/** All of the roster, or a refusal: never a part of it. */
function wholeRoster(armies: Armies, option: string, warnings: string[]): Profile[] {
  const units = fieldableUnits(armies, warnings);
  if (units.length === 0) refuse('No unit in this game fights.');
  const all = [...units, ...(units.length < FEW_UNITS ? armedProfiles(armies, units) : [])];
  const advice = `Name the ones that you want${option === 'profiles' ? '' : ` with ${quote(option)}`}`;
  if (all.length > MOST_PROFILES)
    refuse(`This game has ${all.length} profiles, and the limit is ${MOST_PROFILES}. ${advice}, or use \`price\`.`);
  const faults = units.flatMap((unit) => armies.faultOf(unit) ?? []);
  if (faults.length > 0) refuse(`${faults[0]} ${advice}, or loosen the rules under \`lists\`.`);
  return all;
}

/** Any that are not legal join `warnings`. */
export function readProfiles(armies: Armies, option: string, given: Source[], warnings: string[]): Profile[] {
  if (given.length === 0) return wholeRoster(armies, option, warnings);
  if (given.length > MOST_PROFILES) refuse(`The limit is ${MOST_PROFILES} profiles. Split them among several studies.`);
  const { ruleset, scenario } = armies;
  const profiles = new Map<string, Profile>();
  readAll(given, (source) => {
    if (given.length === 1 && /^[^"]*,/.test(source.text))
      refuse('Give profiles one by one: each in double quotes, or in a file as `[archer, knight + lance]`.', source);
    const profile = parseProfile(ruleset, source);
    checkConfined(scenario, profile);
    if (profiles.has(profile.name)) refuse(`${quote(profile.name)} is named twice. Remove one.`, source);
    profiles.set(profile.name, profile);
    warnings.push(...faultsOfProfile(ruleset, profile), ...armies.warnOfIllegal([profile]));
  });
  return [...profiles.values()];
}

export function profilesNamed(ruleset: Ruleset, options: PlayOptions, locate: Locate, option = 'profiles'): string[] {
  const armies = new Armies(ruleset, scenarioForLists(mixAsked(ruleset, options, locate)));
  return namesOf(readProfiles(armies, option, sourcesOf({ options, locate }, option), []));
}
