/** Units and gear as they were read: after defaults, `like`, `extends` and sheets. */

import { without } from '../../base/maps.ts';
import { attempt, textOf } from '../../base/problems.ts';
import type { Answer, Rule } from '../../dice/program.ts';
import { contentsOf } from '../../dice/walk.ts';
import { plainCostOf } from '../../ruleset/forces/cost.ts';
import { bearerValue, profileOf } from '../../ruleset/forces/profile.ts';
import type { Gear, Part, Ruleset, Stat, Unit, WeaponKind } from '../../ruleset/model.ts';
import { RANGE } from '../../ruleset/stat-names.ts';
import { textOfValue } from '../../ruleset/stat-values.ts';
import type { GearRead, PartRead, StatRead, UnitRead, WeaponRead } from './result.ts';
import { ruleRead } from './scenarios.ts';

function statRead({ rulebook }: Ruleset, { name, type }: Stat, value: Answer): StatRead {
  if (type === 'truth') return { name, value: value === 1 };
  if (typeof value === 'string') return { name, value: rulebook.vocabulary.words.get(value) ?? value };
  return { name, value: typeof value === 'number' && Number.isFinite(value) ? value : textOfValue(value) };
}

const withDefaults = (ruleset: Ruleset, stats: Map<string, Stat>, own: Map<string, Answer>): StatRead[] =>
  [...stats].map(([key, stat]) => statRead(ruleset, stat, own.get(key) ?? stat.value));

/** Its value, if that depends on nothing or only on this unit; or else its words. */
function formulaRead(ruleset: Ruleset, rule: Rule | undefined, unit?: Unit): number | string {
  if (!rule) return 0;
  const settled = contentsOf(rule).questions.every(({ kind }) => unit && (kind === 'stat' || kind === 'tag'));
  const bearer = (): Parameters<typeof bearerValue>[2] =>
    unit ? profileOf(ruleset, unit, []) : { stats: new Map(), tags: new Set() };
  return (settled ? attempt([], () => bearerValue(ruleset, rule, bearer())) : undefined) ?? textOf(rule.span).trim();
}

const weaponRead = (ruleset: Ruleset, weapon: WeaponKind, unit?: Unit): WeaponRead => ({
  name: weapon.name,
  rules: weapon.rules.map((key) => ruleset.rulebook.names.get(key) ?? key),
  ranges: weapon.range ? [formulaRead(ruleset, weapon.range, unit)] : weapon.ranges,
  minRange: weapon.minRange,
  mayMove: weapon.mayMove === 'full' ? undefined : weapon.mayMove,
  needsSight: weapon.needsSight ? undefined : false,
  arc: weapon.arc,
  stats: withDefaults(ruleset, ruleset.weaponStats, weapon.stats),
});

const spelt = ({ rulebook }: Ruleset, keys: Iterable<string>): string[] =>
  [...keys].map((key) => rulebook.vocabulary.tags.get(key) ?? key);

const partRead = (ruleset: Ruleset, part: Part, unit?: Unit): PartRead => ({
  name: part.name,
  cost: part.formula ? ((unit && plainCostOf(ruleset, unit)) ?? 'formula') : formulaRead(ruleset, part.cost, unit),
  groupCost: formulaRead(ruleset, part.groupCost, unit),
  factions: part.factions,
  tags: spelt(ruleset, without([...part.tags], part.key)),
  weapons: part.weapons.map((weapon) => weaponRead(ruleset, weapon, unit)),
  base: part.base && (part.base.round ? [part.base.width] : [part.base.width, part.base.depth]),
  files: part.files && formulaRead(ruleset, part.files, unit),
  tactic: part.tactic,
  confinedTo: part.confinedTo && ruleset.terrain.get(part.confinedTo)?.name,
  arrives: part.arrives && {
    fromRound: part.arrives.fromRound,
    rule: ruleRead(ruleset, part.arrives.rule),
    at: part.arrives.at,
    clear: part.arrives.clear,
  },
  scouts: ruleRead(ruleset, part.scouts),
  transports: part.transports && {
    figures: part.transports.figures,
    of: part.transports.of && spelt(ruleset, [part.transports.of])[0],
  },
  holds: part.holds,
  hides: part.hides && { in: ruleset.terrain.get(part.hides.in ?? '')?.name, within: part.hides.within },
  deploysLast:
    ruleset.rulebook.vocabulary.roles.get(typeof part.deploysLast === 'string' ? part.deploysLast : '') ??
    part.deploysLast,
});

export const unitRead = (ruleset: Ruleset, unit: Unit): UnitRead => ({
  ...partRead(ruleset, unit, unit),
  stats: withDefaults(ruleset, ruleset.stats, unit.stats),
  carries: spelt(ruleset, unit.carries),
  mayTake: unit.mayTake && spelt(ruleset, unit.mayTake),
  groupSize: unit.groupSize,
  fights: unit.fights,
});

export function gearRead(ruleset: Ruleset, gear: Gear): GearRead {
  const changes = (way: 'set' | 'add'): StatRead[] => [
    ...[...gear[way]].map(([key, value]) => statRead(ruleset, ruleset.stats.get(key) as Stat, value)),
    ...[...(gear.ofWeapons?.[way] ?? [])].map(([key, value]) => {
      const stat = ruleset.weaponStats.get(key) ?? RANGE;
      return statRead(ruleset, { ...stat, name: `weapon.${stat.name}` }, value);
    }),
  ];
  const appliesTo = gear.ofWeapons?.appliesTo ?? [];
  return {
    ...partRead(ruleset, gear),
    slots: gear.slots,
    set: changes('set'),
    add: changes('add'),
    appliesTo: appliesTo.length > 0 ? spelt(ruleset, appliesTo) : undefined,
    isFormation: gear.isFormation || undefined,
    only: spelt(ruleset, gear.only),
    excludes: spelt(ruleset, gear.excludes),
  };
}
