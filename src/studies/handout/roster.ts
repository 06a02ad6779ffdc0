/** A card for each unit and a line for each piece of gear, with the costs that the rules really charge. */

import { withCommas } from '../../base/limits.ts';
import { getOrMake } from '../../base/maps.ts';
import { refuse } from '../../base/problems.ts';
import { tidy } from '../../dice/operators.ts';
import { allGearOf } from '../../ruleset/forces/carried.ts';
import { costOfGroup } from '../../ruleset/forces/cost.ts';
import { fewestOf } from '../../ruleset/forces/force.ts';
import { faultsOfProfile } from '../../ruleset/forces/legality.ts';
import { type Profile, profileOf } from '../../ruleset/forces/profile.ts';
import type { Gear, Part, Ruleset, Unit } from '../../ruleset/model.ts';
import { belongsTo } from '../field/kits.ts';
import { spelt } from '../spellings.ts';
import type { Card, GearLine, Roster, Shown } from './result.ts';
import {
  costInWords,
  effectOf,
  label,
  listRulesOf,
  nameIn,
  noteOf,
  tagsOf,
  traitsOf,
  valueInWords,
  weaponInWords,
  written,
} from './words.ts';

/** A group's cost is worked out at no more than so many sizes, from its smallest up. */
const MOST_SIZES = 12;
const MOST_PAIRINGS = 100_000;

function sizesOf(profile: Profile): number[] {
  const least = fewestOf(profile);
  return Array.from(
    { length: Math.max(1, Math.min(MOST_SIZES, profile.unit.mostInGroup - least + 1)) },
    (_, more) => least + more,
  );
}

const factionsIn = (ruleset: Ruleset, { factions }: Part): string[] => factions.map((key) => spelt(ruleset, key));

export function cardOf(ruleset: Ruleset, profile: Profile, options: Shown[] = []): Card {
  const { unit } = profile;
  const prices = ruleset.priced
    ? sizesOf(profile).map((count): [number, number] => [count, costOfGroup(ruleset, [{ profile, count }])])
    : [];
  const stats = [...ruleset.stats].map(([key, stat]) => ({ stat, value: profile.stats.get(key) ?? stat.value }));
  const worn = allGearOf(ruleset, profile).filter(({ weapons }) => weapons.length === 0);
  return {
    name: profile.name === `"${unit.name}"` ? unit.name : profile.name,
    factions: factionsIn(ruleset, unit),
    size: Number.isFinite(unit.mostInGroup) ? [fewestOf(profile), unit.mostInGroup] : [fewestOf(profile)],
    points: prices[0]?.[1],
    cost: prices.length > 0 ? costInWords(prices) : '',
    stats: stats.flatMap(({ stat, value }) =>
      stat.type === 'truth' ? [] : { name: label(stat.name), value: valueInWords(ruleset, stat, value) },
    ),
    weapons: profile.weapons.map((weapon) => ({ name: weapon.name, about: weaponInWords(ruleset, weapon) })),
    keywords: [
      ...worn.map(({ name }) => name),
      ...stats.flatMap(({ stat, value }) => (stat.type === 'truth' && value ? label(stat.name) : [])),
      ...tagsOf(ruleset, profile.tags),
      ...traitsOf(ruleset, profile),
      ...(unit.fights ? [] : ['does not fight']),
    ],
    options,
    note: [unit, ...profile.gear].flatMap((part) => noteOf(ruleset, part) ?? []).join(' ') || undefined,
  };
}

/** Each piece that a unit may take, alone or beside one other that it needs, with what it adds to the cost. */
function optionsOf(ruleset: Ruleset, unit: Unit, offered: Gear[]): [Gear, string][] {
  const isLegal = (gear: Gear[]): boolean => faultsOfProfile(ruleset, profileOf(ruleset, unit, gear)).length === 0;
  const suits = (piece: Gear): boolean =>
    !piece.isFormation &&
    !unit.carries.includes(piece.key) &&
    (unit.factions.length === 0 || unit.factions.some((key) => belongsTo(piece, key)));
  const own = offered.filter(suits);
  const alone = own.filter((piece) => isLegal([piece]));
  return own.flatMap((piece): [Gear, string][] => {
    const needed = alone.includes(piece)
      ? undefined
      : alone.find((other) => piece.only.some((tag) => other.tags.has(tag)) && isLegal([other, piece]));
    if (!needed && !alone.includes(piece)) return [];
    const [before, after] = [[], [piece]].map((more) =>
      profileOf(ruleset, unit, [...(needed ? [needed] : []), ...more]),
    );
    const extraAt = (count: number): number =>
      tidy(costOfGroup(ruleset, [{ profile: after, count }]) - costOfGroup(ruleset, [{ profile: before, count }]));
    if (!ruleset.priced) return [[piece, '']];
    const extras = sizesOf(after).map((count): [number, number] => [count, extraAt(count)]);
    // In a group of one size, a price that is the same for every figure still reads best as that.
    const isEach = extras.length === 1 && extras[0][0] > 1 && !piece.groupCost;
    return [
      [
        piece,
        extras.every(([, points]) => points === 0)
          ? 'free'
          : isEach
            ? `${tidy(extras[0][1] / extras[0][0])} each`
            : costInWords(extras),
      ],
    ];
  });
}

function lineOf(ruleset: Ruleset, piece: Gear, costs: string[]): GearLine {
  const prices = [...new Set(costs.map((cost) => cost.replace(/^([-\d.]+) each$/, '$1')))];
  const unsold = [
    piece.formula ? 'by formula' : piece.cost && written(piece.cost),
    piece.groupCost && `${written(piece.groupCost)} a group`,
  ]
    .filter(Boolean)
    .join(', and ');
  const names = (keys: string[]): string => keys.map((key) => nameIn(ruleset, key)).join(' or ');
  return {
    name: piece.name,
    factions: factionsIn(ruleset, piece),
    slots: piece.slots.map((slot) => spelt(ruleset, slot)),
    cost: prices.length > 1 ? 'by unit' : (prices[0] ?? unsold),
    effect: effectOf(ruleset, piece),
    limits: [
      piece.only.length > 0 && `only for ${names(piece.only)}`,
      piece.excludes.length > 0 && `not with ${names(piece.excludes)}`,
    ]
      .filter(Boolean)
      .join('; '),
    note: noteOf(ruleset, piece),
  };
}

/** With any `factions`, by key, it has only what one of them may field. */
export function rosterOf(ruleset: Ruleset, factions: string[] = []): Roster {
  const isWanted = (part: Part): boolean => factions.length === 0 || factions.some((key) => belongsTo(part, key));
  const [units, gear] = [[...ruleset.units.values()].filter(isWanted), [...ruleset.gear.values()].filter(isWanted)];
  if (units.length * gear.length > MOST_PAIRINGS)
    refuse(
      `${units.length} units and ${gear.length} pieces of gear pass the limit of ${withCommas(MOST_PAIRINGS)} pairings. Make a hand-out for one \`faction\` at a time.`,
    );
  const costs = new Map<Gear, string[]>();
  const cards = units.map((unit) => {
    const options = optionsOf(ruleset, unit, gear);
    for (const [piece, cost] of options) getOrMake(costs, piece, () => []).push(cost);
    return cardOf(
      ruleset,
      profileOf(ruleset, unit, []),
      options.map(([{ name }, value]) => ({ name, value })),
    );
  });
  const isUsed = (piece: Gear): boolean =>
    factions.length === 0 || costs.has(piece) || units.some(({ carries }) => carries.includes(piece.key));
  return {
    units: cards,
    gear: gear.filter(isUsed).map((piece) => lineOf(ruleset, piece, costs.get(piece) ?? [])),
    listRules: listRulesOf(ruleset),
  };
}
