/** What a formula has to cover: the profiles that the field can hold, and what the rules read of them. */

import { attempt } from '../../base/problems.ts';
import type { Expression, Question, Rule } from '../../dice/program.ts';
import { descendants, expressionsOf, questionsIn, statementsRunBy } from '../../dice/walk.ts';
import { bodiesOf, type Force } from '../../ruleset/forces/force.ts';
import { averageOf } from '../../ruleset/forces/formula-cost.ts';
import { type Profile, profileOf } from '../../ruleset/forces/profile.ts';
import type { Gear, Use } from '../../ruleset/model.ts';
import { attackPhasesOf } from '../../ruleset/play/attacks.ts';
import { rulesInPlay, rulesOfParts, turnOf } from '../../ruleset/play/in-play.ts';
import { Kits } from '../field/kits.ts';
import type { Play } from '../options.ts';

/** Every rule that bears on how a figure does in these battles. */
export function rulesOf({ ruleset, mix }: Play): Rule[] {
  const turn = turnOf(ruleset);
  const weapons = [...ruleset.units.values(), ...ruleset.gear.values()].flatMap((part) => part.weapons);
  const uses = attackPhasesOf(turn).flatMap(({ shoot, aid }) => [...shoot, ...aid]);
  const beforehand = [...weapons, ...uses, ...turn.reactions].map(({ range }) => range);
  return [
    ...mix.flatMap(({ scenario }) => rulesInPlay(turn, scenario)),
    ...rulesOfParts(ruleset),
    ...[...beforehand, ...ruleset.trackers.map(({ start }) => start)].flatMap((rule) => rule ?? []),
  ];
}

/** The keys of the stats, or the tags, that some questions ask of weapons or of figures. */
export const namesAsked = (questions: Question[], kind: 'stat' | 'tag', ofWeapon: boolean): string[] =>
  questions.flatMap((asked) => {
    if (asked.kind === 'crowd') return ofWeapon ? [] : (asked.crowd[kind] ?? []);
    return asked.kind === kind && (asked.owner === 'weapon') === ofWeapon ? asked.name : [];
  });

/** The stat that says how far a figure shoots by a rule, if that is all that does. */
function rangeStatOf({ ruleset }: Play, { key, range }: Use): string | undefined {
  const [line] = range?.body ?? [];
  const asked = line?.kind === 'give' && line.value.kind === 'ask' ? line.value.question : undefined;
  const parts = [...ruleset.units.values(), ...ruleset.gear.values()];
  const hasWeapons = parts.some(({ weapons }) => weapons.some(({ rules }) => rules.includes(key)));
  return asked?.kind === 'stat' && !hasWeapons ? asked.name : undefined;
}

/** For each stat that matters only to a figure that shoots, where figures have no weapons: the stat that gives their range. */
export function statsOfShooters(play: Play): Map<string, string> {
  const { ruleset } = play;
  const turn = turnOf(ruleset);
  const shots = attackPhasesOf(turn).flatMap(({ shoot }) => shoot);
  const ranges = new Set(shots.flatMap((use) => rangeStatOf(play, use) ?? []));
  return new Map(
    [...ranges].flatMap((range) => {
      const isOther = (use: Use): boolean => rangeStatOf(play, use) !== range;
      const phases = turn.phases.map((phase) =>
        phase.kind === 'attack' ? { ...phase, shoot: phase.shoot.filter(isOther) } : phase,
      );
      const without = questionsIn(rulesOf({ ...play, ruleset: { ...ruleset, turn: { ...turn, phases } } }));
      const ofOthers = questionsIn(rulesOf(play)).filter((asked) => asked.kind !== 'stat' || asked.owner !== 'self');
      const shared = [range, ruleset.wounds?.stat, ...namesAsked([...without, ...ofOthers], 'stat', false)];
      return [...ruleset.stats.keys()].filter((key) => !shared.includes(key)).map((key) => [key, range] as const);
    }),
  );
}

/** The questions whose answers are numbers of dice, repeats or the like. Less than none of those makes no sense. */
export function countsIn(play: Play): Question[] {
  const amounts = rulesOf(play)
    .flatMap(statementsRunBy)
    .flatMap((statement): Expression[] => [
      ...(statement.kind === 'repeat' ? [statement.times] : statement.kind === 'effect' ? statement.operands : []),
      ...expressionsOf(statement)
        .flatMap(descendants)
        .flatMap((each) => (each.kind === 'dice' ? each.dice.count : [])),
    ]);
  // A stat that a roll inside the amount must beat is no count.
  const direct = (amount: Expression): Question[] =>
    amount.kind === 'ask' ? [amount.question] : amount.kind === 'apply' ? amount.operands.flatMap(direct) : [];
  return [...amounts.flatMap(direct), ...questionsIn(play.ruleset.trackers.map(({ start }) => start))];
}

/** The highest, or for a `sign` of -1 minus the lowest, that a figure or any of its weapons has of a stat. */
const reachOf = (profile: Profile, key: string, sign: number): number[] =>
  [[profile], profile.weapons].map((holders) =>
    Math.max(...holders.map(({ stats }) => sign * Number(averageOf(stats.get(key) ?? 0)))),
  );

/** Those of some lists, each unit with each piece of gear, and the kits that take a stat furthest. A table needs a row for all. */
export function profilesOf({ ruleset, scenario }: Play, lists: Force[], priced: Set<string>): Profile[] {
  const kits = new Kits(ruleset, scenario);
  const additions = (profile: Profile): [Gear, Profile][] =>
    (attempt([], () => kits.singles(profile)) ?? []).filter(([{ key }]) => priced.has(key));
  const changes = [...ruleset.gear.values()].flatMap((gear) => [gear, ...(gear.ofWeapons ? [gear.ofWeapons] : [])]);
  const added = new Set(changes.flatMap(({ add }) => [...add.keys()]));
  const found = new Set(lists.flatMap(bodiesOf).map(({ profile }) => profile));
  for (const unit of ruleset.units.values()) {
    if (!priced.has(unit.key)) continue;
    const plain = profileOf(ruleset, unit, []);
    for (const profile of [plain, ...additions(plain).map(([, armed]) => armed)]) found.add(profile);
    for (const [key, sign, holder] of [...added].flatMap((key) => WAYS.map((way) => [key, ...way] as const))) {
      const reach = (profile: Profile): number => reachOf(profile, key, sign)[holder];
      for (let profile: Profile | undefined = plain; profile; ) {
        const from: number = reach(profile);
        found.add(profile);
        [profile] = additions(profile)
          .flatMap(([, armed]) => (reach(armed) > from ? armed : []))
          .sort((a, b) => reach(b) - reach(a));
      }
    }
  }
  return [...found];
}

/** Up and down, for the figure and for its weapons. */
const WAYS = [
  [1, 0],
  [-1, 0],
  [1, 1],
  [-1, 1],
] as const;
