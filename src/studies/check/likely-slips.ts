/** Values that look like slips of the keyboard, and games that are not ready to be priced. */
import { attempt, type Problem, problem, quote, sourceOf } from '../../base/problems.ts';
import { conductOf } from '../../ruleset/forces/conduct.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import type { Spot } from '../../ruleset/read/spot.ts';
import { randomFrom } from '../../stats/random.ts';
import { readField } from '../field/field.ts';
import { printedPricing } from '../field/lists.ts';
import { postingsOf, scenarioForLists } from '../missions/mix.ts';
import { PostedLists } from '../missions/posted-lists.ts';
import type { UnitRead } from './result.ts';
import type { Uses } from './unused.ts';
import { warnOfEach } from './warnings.ts';

const FEWEST_PEERS = 4;
const OUTLYING = 5;
/** Drawing lists from a larger game is slow. */
const MOST_DRAWN = 100;

const numberOf = (value: unknown): number => (typeof value === 'number' ? value : 0);

/** `44` for `4`. A unit that also costs the most is probably meant to be a giant. */
function findOutliers({ stats }: Ruleset, root: Spot, units: UnitRead[]): Problem[] {
  return [...stats.values()].flatMap(({ name: stat }, column) => {
    const of = (unit: UnitRead): number => numberOf(unit.stats[column].value);
    const [top, ...peers] = units.filter((unit) => of(unit) > 0).sort((a, b) => of(b) - of(a));
    if (peers.length < FEWEST_PEERS || of(top) < Math.max(10, OUTLYING * of(peers[0]))) return [];
    if (peers.every(({ cost }) => numberOf(cost) < numberOf(top.cost))) return [];
    return problem(
      `${quote(top.name)} has ${quote(stat)} ${of(top)}, and no other unit has more than ${of(peers[0])}. Is that meant?`,
      root.in('units').in(top.name).in(stat).span,
    );
  });
}

/** A row that was copied, and then only half changed. */
function findTwins(ruleset: Ruleset, root: Spot, units: UnitRead[], { named }: Uses): Problem[] {
  const seen = new Map<string, UnitRead>();
  const twins = [...ruleset.units.values()].flatMap((unit, index) => {
    const { key, tactic, confinedTo } = unit;
    const { name, cost, weapons, ...rest } = units[index];
    if (named.has(key) || !rest.fights) return [];
    const likeness = JSON.stringify([
      rest,
      tactic,
      confinedTo,
      conductOf(unit),
      weapons.map((weapon) => ({ ...weapon, name: '' })),
    ]);
    const twin = seen.get(likeness) ?? units[index];
    seen.set(likeness, twin);
    return twin.cost === cost ? [] : { name, cost, twin };
  });
  return warnOfEach(
    root.in('units'),
    twins,
    (name, { cost, twin }) =>
      `${name} is the same as ${quote(twin.name)}, but costs ${cost} against ${twin.cost}. Add what tells them apart.`,
  );
}

function findOddCosts({ priced, lists: { budget } }: Ruleset, root: Spot, units: UnitRead[]): Problem[] {
  if (!priced) return [];
  const fighters = units.filter(({ fights }) => fights);
  const least = ({ cost, groupCost, groupSize }: UnitRead): number =>
    numberOf(cost) * (groupSize?.[0] ?? 1) + numberOf(groupCost);
  return [
    ...warnOfEach(
      root.in('units'),
      fighters.filter(({ cost, groupCost }) => cost === 0 && groupCost === 0),
      (name) => `${name} costs nothing, so it can't be matched at equal points. Give it a cost.`,
    ),
    ...warnOfEach(
      root.in('units'),
      fighters.filter((unit) => budget !== undefined && least(unit) > budget),
      (name, unit) => `${name} takes at least ${least(unit)} points, and the \`budget\` is ${budget}. Raise that.`,
    ),
  ];
}

/** `price` and `report` need legal lists that fit the table. */
export function findUnpriceable(ruleset: Ruleset): Problem[] {
  // A weapon that no phase offers has a warning of its own.
  if (ruleset.units.size + ruleset.gear.size > MOST_DRAWN || ruleset.unoffered.size > 0) return [];
  const refusals: Problem[] = [];
  attempt(refusals, () => {
    const field = readField(ruleset, {}, (option) => sourceOf(option, ''));
    const [mix, pricing] = [ruleset.scenarioMix, printedPricing(ruleset)];
    const drawing = { ruleset, scenario: scenarioForLists(mix), field, pricing, random: randomFrom(0) };
    new PostedLists(drawing, postingsOf(mix)).pair();
  });
  return refusals.map((each) => ({ ...each, message: `As it stands, the game can't be priced. ${each.message}` }));
}

export const findLikelySlips = (ruleset: Ruleset, root: Spot, units: UnitRead[], uses: Uses): Problem[] => [
  ...findOutliers(ruleset, root, units),
  ...findTwins(ruleset, root, units, uses),
  ...findOddCosts(ruleset, root, units),
];
