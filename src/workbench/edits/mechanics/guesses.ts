/** Guesses what each of a game's stats is for, from its name and its values. The designer sees every guess first. */
import { countEach, memoized } from '../../../base/maps.ts';
import { nameKey } from '../../../base/names.ts';
import type { Ruleset, Stat } from '../../../ruleset/model.ts';
import { mergedTree } from '../../../ruleset/read/source.ts';
import { childOf } from '../../../ruleset/read/tree.ts';
import { type Role, type Sense, sensesOf } from '../../../ruleset/sheets/guess/words.ts';
import { matchesIn } from '../../../ruleset/sheets/matching.ts';
import { spelling } from '../names/in-rules.ts';
import { mentionsOf } from '../names/mentions.ts';
import type { Blank, Owner } from './blanks.ts';
import { type Chosen, type Mechanics, mechanicsOf } from './mechanics.ts';
import { statIn } from './pattern.ts';
import { ATTACKS, type Attack, recipeNamed, type Slot } from './recipes.ts';
import { SETTINGS } from './settings.ts';

/** These hold a skill that is set against the enemy's. */
const COMPARED = /^(ws|weapon.?skill|kg|kampfgeschick|cc|ha|ac|ww)$/i;
/** What else may serve, if the game has no stat for a role. */
const STAND_INS: Partial<Record<Role, Role[]>> = { save: ['armour', 'defence'] };

/** `W` is wounds in English and toughness in German, so each name is read in the language that most of them fit. */
const rolesOf = memoized((stats: Ruleset['stats']): [Stat, Role][] => {
  const named = [...stats.values()]
    .filter(({ type }) => type === 'number')
    .map((stat) => ({ stat, senses: sensesOf(stat.name) }));
  const counts = countEach(named.flatMap(({ senses }) => [...new Set(senses.map(({ language }) => language))]));
  const countOf = ({ language }: Sense): number => (counts.get(language) ?? 0) + (language === 'English' ? 0.5 : 0);
  return named
    .flatMap(({ stat, senses }) =>
      senses
        .toSorted((a, b) => countOf(b) - countOf(a))
        .slice(0, 1)
        .map((sense) => ({ stat, ...sense })),
    )
    .sort((a, b) => Number(a.isLoose) - Number(b.isLoose))
    .map(({ stat, role }) => [stat, role]);
});

const statFor = (stats: Ruleset['stats'], role: Role): Stat | undefined =>
  [role, ...(STAND_INS[role] ?? [])]
    .map((wanted) => rolesOf(stats).find(([, each]) => each === wanted)?.[0])
    .find(Boolean);

/** The middle of the units' values, leaving out `never` and rolls. */
function usualOf({ units }: Ruleset, { name, value }: Stat): number {
  const values = [...units.values()]
    .map(({ stats }) => stats.get(nameKey(name)) ?? value)
    .filter(Number.isFinite) as number[];
  return values.sort((a, b) => a - b)[(values.length - 1) >> 1] ?? 0;
}

function isNeed(ruleset: Ruleset, stat: Stat): boolean {
  const written = childOf(childOf(mergedTree(ruleset.source, []), 'stats'), stat.name);
  const hasPlus = written?.kind === 'scalar' && /\d\+$/.test(written.source.text);
  // A save is a roll to reach, even if it is written with no `+`.
  const isSave = rolesOf(ruleset.stats).some(([each, role]) => each === stat && role === 'save');
  return hasPlus || stat.value === Infinity || (isSave && usualOf(ruleset, stat) >= 2);
}

/** By its name, or by the heading that it had in the designer's sheet. */
function isCompared({ source }: Ruleset, { name }: Stat): boolean {
  const matches = matchesIn(mergedTree(source, []), 'units').filter(({ target }) => nameKey(target) === nameKey(name));
  return [name, ...matches.map(({ key }) => key)].some((heading) => COMPARED.test(heading));
}

export const readingOf = (owner: Owner, name: string): string => `${owner}.${spelling('stat', name)}`;

/** A stat of the game that suits this blank. A shot's strength is its weapon's before its bearer's. */
function guessFor(
  ruleset: Ruleset,
  { role, owners = [], stat: suggested, isNeed: wantsNeed = false }: Blank,
): string | undefined {
  const ofWeapon = suggested?.[0].startsWith('weapon.');
  for (const owner of role ? (ofWeapon ? owners.toReversed() : owners) : []) {
    const stat = statFor(owner === 'weapon' ? ruleset.weaponStats : ruleset.stats, role as Role);
    if (!stat || (owner === 'weapon' && !ofWeapon)) continue;
    // Where figures have attacks, those are for a fight.
    if (role === 'shots' && owner === 'self' && stat === statFor(ruleset.stats, 'attacks')) continue;
    if (owner === 'weapon' || isNeed(ruleset, stat) === wantsNeed) return readingOf(owner, stat.name);
  }
}

const startOf = (ruleset: Ruleset, blank: Blank): string =>
  guessFor(ruleset, blank) ?? blank.usual ?? (blank.optional ? '' : (blank.stat?.[0] ?? ''));

/** A recipe, with each blank filled in. A number to reach starts where the usual figure has a fair chance. */
export function startedWith(ruleset: Ruleset, slot: Slot, name: string): Chosen {
  const filling = Object.fromEntries(
    Object.entries(recipeNamed(slot, name).blanks).map(([key, blank]) => [key, startOf(ruleset, blank)]),
  );
  const added = ruleset.stats.get(nameKey(statIn(filling.bonus ?? filling.armour ?? '')?.[1] ?? ''));
  if (filling.number && added) filling.number = String(Math.max(0, Number(filling.number) + usualOf(ruleset, added)));
  return { recipe: name, filling };
}

/** An attack and its steps. One for which the game has no stat is left out. */
export function guessedAttack(ruleset: Ruleset, attack: Attack): Mechanics['parts'] {
  const has = (role: Role): Stat | undefined => statFor(ruleset.stats, role);
  const [skill, save] = [has(attack === 'fight' ? attack : 'aim'), has('save')];
  const isBare = ruleset.stats.size === 0;
  const names = {
    hits:
      !skill || isNeed(ruleset, skill)
        ? 'need'
        : attack === 'fight' && isCompared(ruleset, skill)
          ? 'compare'
          : usualOf(ruleset, skill) >= 8
            ? 'under'
            : 'total',
    wounds: (has('toughness') ?? has('strength')) && 'difference',
    saved: save ? (isNeed(ruleset, save) ? 'need' : 'total') : isBare && 'need',
    damage: (has('damage') ?? statFor(ruleset.weaponStats, 'damage')) && 'plain',
  };
  const steps = Object.entries(names).map(([step, name]) => {
    const slot = `${attack}_${step}` as Slot;
    return [slot, name ? startedWith(ruleset, slot, name) : undefined];
  });
  return { [attack]: startedWith(ruleset, attack, 'steps'), ...Object.fromEntries(steps) };
}

export const hasMissiles = ({ units, gear }: Ruleset): boolean =>
  [...units.values(), ...gear.values()].some(({ weapons }) => weapons.some(({ range, ranges }) => range ?? ranges[0]));

/** By their weapons if any can shoot, and otherwise by a stat. */
export const guessedRange = (ruleset: Ruleset): string =>
  guessFor(ruleset, SETTINGS.range) ?? (hasMissiles(ruleset) ? '' : startOf(ruleset, SETTINGS.range));

/** All the mechanics afresh. A game that has a turn keeps the rest of it. */
export function guessedMechanics(ruleset: Ruleset): Mechanics {
  const now = mechanicsOf(ruleset);
  const shoots =
    now.parts.shoot ?? (hasMissiles(ruleset) || statFor(ruleset.stats, 'range') || statFor(ruleset.stats, 'aim'));
  const nerve = statFor(ruleset.stats, 'morale');
  const parts = {
    ...guessedAttack(ruleset, 'fight'),
    ...(shoots && guessedAttack(ruleset, 'shoot')),
    morale: now.parts.morale ?? (nerve && startedWith(ruleset, 'morale', isNeed(ruleset, nerve) ? 'need' : 'under')),
  };
  const range = now.parts.shoot ? now.settings.range : guessedRange(ruleset);
  const frame = {
    move: startOf(ruleset, SETTINGS.move),
    wounds:
      now.settings.wounds || (guessFor(ruleset, SETTINGS.wounds) ?? (ruleset.stats.size === 0 ? 'self.wounds' : '')),
    strikes: 'both',
    first: startOf(ruleset, SETTINGS.first),
  };
  return { parts, settings: { ...now.settings, range, ...(!ruleset.turn && frame) } };
}

/** They change no battle, and so no price. */
export const unreadStats = (ruleset: Ruleset): string[] =>
  (
    [
      ['stat', ruleset.stats],
      ['weapon stat', ruleset.weaponStats],
    ] as const
  ).flatMap(([sense, stats]) =>
    [...stats].flatMap(([key, { name }]) => {
      const isRead = mentionsOf(ruleset).some((each) => each.sense === sense && each.key === key && !each.isKey);
      return isRead || (sense === 'stat' && ruleset.wounds?.stat === key) ? [] : name;
    }),
  );

/** With another recipe in one slot, or with none if `name` is empty. An attack keeps the steps that it has. */
export function withRecipe(ruleset: Ruleset, { parts, settings }: Mechanics, slot: Slot, name: string): Mechanics {
  const attack = ATTACKS.find((each) => each === slot);
  const guessed = attack && name ? guessedAttack(ruleset, attack) : {};
  const had = attack && parts[`${attack}_hits`] ? parts : { ...guessed, ...parts };
  const range = slot === 'shoot' && !parts.shoot ? guessedRange(ruleset) : settings.range;
  return {
    parts: { ...had, [slot]: name ? startedWith(ruleset, slot, name) : undefined },
    settings: { ...settings, range },
  };
}
