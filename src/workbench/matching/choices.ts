/** All that a column can be in one game, in a designer's words. */

import { nameKey, namesOf } from '../../base/names.ts';
import type { Game } from '../../ruleset/sheets/columns.ts';
import { commentOn } from '../../ruleset/sheets/guess/fit.ts';
import { newIn, newTarget, statFor } from '../../ruleset/sheets/guess/targets.ts';
import type { Role } from '../../ruleset/sheets/guess/words.ts';
import { MINUS, NAME, type Section, SKIP } from '../../ruleset/sheets/headings.ts';
import { WHOLE_COST } from '../../ruleset/sheets/whole-cost.ts';

type Choice = [target: string, words: string];
export type Choices = [group: string, Choice[]][];

const LONGEST_COMMENT = 48;

const EITHER: Choice[] = [
  [NAME, 'Name'],
  ['factions', 'Faction'],
  ['tags', 'Tags, or special rules'],
];
const KEYS: Record<Section, Choice[]> = {
  units: [
    ...EITHER,
    ['cost', 'Cost of one figure'],
    [WHOLE_COST, 'Cost of all its figures'],
    ['group size', 'Figures in a group'],
    ['group cost', 'Extra cost, paid once by a group'],
    ['files', 'Width of a block, in figures'],
    ['carries', 'Gear that it always has'],
    ['may take', 'Gear that it may buy'],
  ],
  gear: [...EITHER, ['cost', 'Cost in points'], ['slot', 'Slot'], ['only', 'Who may have it']],
};

const ROLES: Partial<Record<Role, string>> = {
  move: 'how far it moves',
  fight: 'skill in a fight',
  aim: 'skill at shooting',
  strength: 'how hard it hits',
  toughness: 'how hard it is to wound',
  wounds: 'hits that it can take',
  attacks: 'dice in a fight',
  save: 'its roll to ignore a hit',
  armour: 'its armour',
  defence: 'how hard it is to harm',
  morale: 'its will to stay',
  initiative: 'who strikes first',
  range: 'how far it shoots',
  shots: 'dice when it shoots',
  piercing: 'taken from a save',
  damage: 'wounds from each hit',
};
const OF_WEAPONS: Role[] = ['strength', 'shots', 'piercing', 'damage'];

/** `current` are the targets in use, which are listed even if they are unusual. */
export function choicesIn(game: Game, section: Section, current: string[]): Choices {
  const about = (name: string, ofWeapon: boolean): string => {
    const comment = commentOn(game, { name, ofWeapon });
    return comment
      ? `${name}: ${comment.length > LONGEST_COMMENT ? `${comment.slice(0, LONGEST_COMMENT - 1)}…` : comment}`
      : name;
  };
  const made = (roles: Role[], ofWeapon: boolean): Choice[] =>
    roles
      .filter((role) => !statFor(role, game, ofWeapon)?.isSure)
      .map((role) => [newTarget(ofWeapon, role), `${ofWeapon ? 'Weapon’s ' : ''}${role} (new): ${ROLES[role]}`]);
  const stats = namesOf(game.stats).flatMap((name): Choice[] => {
    if (section === 'units') return [[name, about(name, false)]];
    const set: Choice = [`set ${name}`, `Sets the bearer’s ${name}`];
    return game.stats.get(nameKey(name))?.type === 'number'
      ? [[`add ${name}`, `Adds to the bearer’s ${name}`], set]
      : [set];
  });
  const weapons = namesOf(game.weaponStats).map((name): Choice => [`weapon ${name}`, `Weapon’s ${about(name, true)}`]);
  const groups: Choices = [
    ['Not read', [[SKIP, 'Skip this column']]],
    ['Of each row', KEYS[section]],
    ['The game’s stats', stats],
    ['Of its weapon', [['weapon range', 'Weapon’s range'], ['weapon rule', 'Weapon’s rule'], ...weapons]],
    [
      'New stats',
      [[newTarget(false), 'New stat, named for this heading'], ...made(Object.keys(ROLES) as Role[], false)],
    ],
    ['New stats of weapons', [[newTarget(true), 'New weapon stat, named for this heading'], ...made(OF_WEAPONS, true)]],
  ];
  const listed = new Map(groups.flatMap(([, choices]) => choices));
  const wordsFor = (target: string): string =>
    MINUS.test(target)
      ? `Minus: ${wordsFor(target.replace(MINUS, ''))}`
      : (listed.get(target) ?? newIn(target)?.role ?? target);
  const others = [...new Set(current)].filter((target) => !listed.has(target));
  groups.push(['Others', others.map((target) => [target, wordsFor(target)])]);
  return groups.filter(([, choices]) => choices.length > 0);
}
