/** What a file declares, and then does nothing with. It is read from the text, so options that are off hide no use. */

import { inRule, nameKey } from '../../base/names.ts';
import type { Problem } from '../../base/problems.ts';
import { questionsIn } from '../../dice/walk.ts';
import { LEADER_TAG } from '../../ruleset/forces/profile.ts';
import type { Gear, Ruleset, Stat, StatChanges, WeaponKind } from '../../ruleset/model.ts';
import { attackPhasesOf } from '../../ruleset/play/attacks.ts';
import { rulesOfParts } from '../../ruleset/play/in-play.ts';
import { IN_BATTLE, mentionsIn, REFERRING, statsReadIn } from '../../ruleset/read/mentions.ts';
import type { Spot } from '../../ruleset/read/spot.ts';
import { childOf, entriesOf } from '../../ruleset/read/tree.ts';
import { warnOfEach } from './warnings.ts';

/** Name keys. */
export interface Uses {
  /** The stats and counters of figures that something reads. */
  figure: Set<string>;
  weapon: Set<string>;
  /** Every name that is referred to anywhere. */
  named: Set<string>;
  /** Those referred to by what happens in a battle or a list, and not merely by other units and gear. */
  inPlay: Set<string>;
}

export function usesIn(ruleset: Ruleset, { tree }: Spot): Uses {
  const { wounds, units, gear } = ruleset;
  const ofParts = [
    ...questionsIn(rulesOfParts(ruleset)).flatMap((asked) =>
      asked.kind === 'tag' ? asked.name : asked.kind === 'crowd' ? (asked.crowd.tag ?? []) : [],
    ),
    ...[...units.values(), ...gear.values()].flatMap(({ transports }) => transports?.of ?? []),
  ];
  return {
    figure: new Set([...statsReadIn(tree, REFERRING, 'figure'), ...(wounds ? [wounds.stat] : [])]),
    weapon: statsReadIn(tree, REFERRING, 'weapon'),
    named: mentionsIn(tree, REFERRING),
    inPlay: new Set([...mentionsIn(tree, [...IN_BATTLE, 'lists']), LEADER_TAG, ...ofParts]),
  };
}

/** As a rule must spell it. Nothing, if no rule could. */
export function wordInRule(name: string): string | undefined {
  const word = inRule(name.trim());
  return /^[\p{L}_][\p{L}\p{M}\d_]*$/u.test(word) ? word : undefined;
}

function findUnreadStats(ruleset: Ruleset, root: Spot, uses: Uses): Problem[] {
  const warn = (section: string, owner: string, stats: Map<string, Stat>, read: Set<string>): Problem[] =>
    warnOfEach(
      root.in(section),
      [...stats].flatMap(([key, stat]) => (read.has(key) ? [] : stat)),
      (name, stat) => {
        if (owner === 'self' && nameKey(stat.name) === LEADER_TAG)
          return `No rule reads the stat ${name}, and it makes nobody a leader. Give a unit \`tags: leader\` instead.`;
        const word = wordInRule(stat.name);
        const advice = word
          ? `Use it in a rule, as \`${owner}.${word}\``
          : 'Give it a name of letters, and use it in a rule';
        return `No rule reads ${name}, so it makes no difference to any result or price. ${advice}, or remove it.`;
      },
    );
  return [
    ...warn('stats', 'self', ruleset.stats, uses.figure),
    ...warn('weapon_stats', 'weapon', ruleset.weaponStats, uses.weapon),
  ];
}

const changedBy = ({ set, add }: StatChanges): string[] => [
  ...set.keys(),
  ...[...add].flatMap(([key, value]) => (value === 0 ? [] : key)),
];

function doesNothing(gear: Gear, uses: Uses): boolean {
  if (gear.ofWeapons && changedBy(gear.ofWeapons).some((key) => key === 'range' || uses.weapon.has(key))) return false;
  if (gear.weapons.length > 0 || gear.tactic || gear.confinedTo || gear.base || gear.files) return false;
  if (gear.arrives || gear.scouts || gear.transports || gear.holds !== undefined) return false;
  if (gear.hides || gear.deploysLast !== undefined) return false;
  return !changedBy(gear).some((key) => uses.figure.has(key)) && ![...gear.tags].some((tag) => uses.inPlay.has(tag));
}

function findUnusedGear({ gear }: Ruleset, root: Spot, uses: Uses): Problem[] {
  const needed = new Set([...gear.values()].flatMap(({ only }) => only));
  const idle = [...gear.values()].filter(
    (each) => doesNothing(each, uses) && ![...each.tags].some((tag) => needed.has(tag)),
  );
  return warnOfEach(root.in('gear'), idle, (name, { set, add, ofWeapons }) =>
    ofWeapons || set.size + add.size > 0
      ? `${name} has no effect, since it changes no stat that a rule reads. Change another, or use this one in a rule.`
      : `${name} has no effect. Give it an \`add\`, a \`set\` or a \`weapon\`, or ask \`self has …\` of it in a rule.`,
  );
}

const UNUSED: [section: string, advice: string][] = [
  ['rules', 'so it is never rolled in a battle. Name it in the `turn`, in a weapon or in another rule'],
  ['tables', 'so it is never looked up. Use it in a rule'],
  ['options', 'so it changes nothing. Read it in a rule'],
  ['counters', 'so it changes nothing. Read it in a rule'],
  ['statuses', 'so no figure ever has it. `give` it in a rule'],
  ['templates', "so no unit has its values. Name it under a unit's `like`"],
];

function findUnusedNames({ source, turn, rulebook }: Ruleset, root: Spot, { named }: Uses): Problem[] {
  // A rule that gives a value, or any in a game with no turn, may be there for `odds`.
  const forOdds = (name: string): boolean =>
    !turn || name.includes('(') || rulebook.rule(name, [], [])?.gives !== 'effects';
  return UNUSED.flatMap(([section, advice]) => {
    const entries = entriesOf(childOf(root.tree, section));
    // A variant need not use all that it inherits.
    const own = entries.filter(({ span }) => span.source.document.name === source.files[0].name);
    const unused = own.filter(({ name }) => !named.has(nameKey(name)) && !(section === 'rules' && forOdds(name)));
    return warnOfEach(root.in(section), unused, (name) => `Nothing uses ${name}, ${advice}, or remove it.`);
  });
}

function findUnusedTerrain({ terrain, scenarios, source }: Ruleset, root: Spot, uses: Uses): Problem[] {
  const placed = new Set([...scenarios.values()].flatMap((each) => each.terrain.flatMap(({ kinds }) => kinds)));
  const isOwn = (name: string): boolean =>
    root.in('terrain').in(name).keySpan.source.document.name === source.files[0].name;
  return [
    ...warnOfEach(
      root.in('terrain'),
      [...terrain.values()].filter((kind) => !placed.has(kind) && isOwn(kind.name)),
      (name) => `No scenario places ${name}, so it is never on the table. Name it under a scenario's \`terrain\`.`,
    ),
    ...warnOfEach(
      root.in('terrain'),
      uses.figure.has('cover') ? [] : [...placed].filter(({ cover }) => cover > 0),
      (name) => `No rule reads the \`cover\` of ${name}, so it protects nobody. Use \`target.cover\` in a rule.`,
    ),
  ];
}

function findUnusedRanges({ turn, units, gear }: Ruleset, root: Spot, uses: Uses): Problem[] {
  const phases = turn && !uses.weapon.has('range') ? attackPhasesOf(turn) : [];
  const blows = new Set(phases.flatMap(({ melee }) => melee).map(({ key }) => key));
  for (const { key } of phases.flatMap(({ shoot, aid }) => [...shoot, ...aid])) blows.delete(key);
  const hasOne = ({ weapons }: { weapons: WeaponKind[] }): boolean =>
    weapons.some(({ range, ranges, rules }) => (range || ranges.length > 0) && rules.every((key) => blows.has(key)));
  const say = (name: string): string =>
    `The \`range\` of ${name} does nothing in a melee. For figures behind to strike, give the phase a \`reach\`.`;
  return [
    ...warnOfEach(root.in('units'), [...units.values()].filter(hasOne), say),
    ...warnOfEach(root.in('gear'), [...gear.values()].filter(hasOne), say),
  ];
}

export const findUnused = (ruleset: Ruleset, root: Spot, uses: Uses): Problem[] => [
  ...findUnreadStats(ruleset, root, uses),
  ...findUnusedGear(ruleset, root, uses),
  ...findUnusedNames(ruleset, root, uses),
  ...findUnusedTerrain(ruleset, root, uses),
  ...findUnusedRanges(ruleset, root, uses),
];
