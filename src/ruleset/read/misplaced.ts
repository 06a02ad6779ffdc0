/** A stat, or a key of a weapon, that was put directly on the gear or unit that it concerns. */
import { nameKey } from '../../base/names.ts';
import { quote } from '../../base/problems.ts';
import { LEADER_TAG } from '../forces/profile.ts';
import { typeOfValue } from '../stat-values.ts';
import { adviceOnHome, adviceOnLabel } from './examples.ts';
import { unitShape, weaponShape } from './schema.ts';
import { childOf, ROSTERS, type Tree } from './tree.ts';

const isKeyOf = (shape: object, key: string): boolean => Object.keys(shape).map(nameKey).includes(nameKey(key));

/** The key under which the last step of a path belongs, if it is one level too high. */
export function homeOf(root: Tree, path: string[], value: string): 'add' | 'set' | 'weapon' | undefined {
  if (path.length !== 3 || !ROSTERS.includes(nameKey(path[0])) || isKeyOf(unitShape, path[2])) return undefined;
  const [section, key] = [nameKey(path[0]), path[2]];
  if (section === 'gear' && ['slot', 'set', 'add', 'applies-to', 'excludes', 'only'].includes(nameKey(key)))
    return undefined;
  if (childOf(childOf(root, 'stats'), key)) {
    if (section !== 'gear') return undefined;
    // `3+` is a score to roll, and so a new value and not a change.
    return typeOfValue(value) === 'number' && !value.endsWith('+') ? 'add' : 'set';
  }
  const ofWeapon = isKeyOf(weaponShape, key) && nameKey(key) !== 'name';
  return ofWeapon || childOf(childOf(root, 'weapon_stats'), key) ? 'weapon' : undefined;
}

export function adviceOnMisplaced(root: Tree, path: string[]): string | undefined {
  const tree = path.reduce<Tree | undefined>(childOf, root);
  const value = tree?.kind === 'scalar' ? String(tree.value) : '…';
  const home = homeOf(root, path, value);
  const key = path[path.length - 1];
  // Any other unknown key of gear is more likely to be a misspelt one of ours.
  const isLeader = nameKey(path[0]) === 'gear' && nameKey(key) === LEADER_TAG;
  if (!home) return isLeader ? adviceOnLabel(key, value) : adviceOnHome(key);
  const under = (home: string): string => quote(`${home}: { ${path[2]}: ${value} }`);
  const owner = path.slice(0, 2).reduce<Tree | undefined>(childOf, root);
  const changeable = nameKey(path[2]) === 'range' || childOf(childOf(root, 'weapon_stats'), path[2]);
  if (home === 'weapon' && nameKey(path[0]) === 'gear' && changeable && !childOf(owner, 'weapon'))
    return `For a weapon, write ${under('weapon')} with its \`rule\`. To change its bearer's weapons, write ${under('add')} or ${under('set')}.`;
  if (home === 'weapon') return `It belongs to the weapon, as in ${under(home)}.`;
  return `To change its bearer's stat, write ${under(home)}${home === 'add' ? `, or ${under('set')} to replace it` : ''}.`;
}
