/** A rule file's roster, rules and turn, as they are written. What it leaves unsaid is settled afterwards. */
import { nearestName } from '../../base/names.ts';
import type { Problem } from '../../base/problems.ts';
import type { Gear, RulesetSource, Turn, Unit } from '../model.ts';
import { adviceOnShape } from '../read/examples.ts';
import { Formulas } from '../read/formulas.ts';
import { adviceOnMisplaced } from '../read/misplaced.ts';
import { ruleFileSchema, unitShape, weaponShape } from '../read/schema.ts';
import { mergedTree } from '../read/source.ts';
import { Spot } from '../read/spot.ts';
import { childOf, type Tree } from '../read/tree.ts';
import { type Misspelt, validate } from '../read/validate.ts';
import { checkRosterSize, type Reading, readParts } from './parts.ts';
import { readTerrain } from './scenarios/terrain.ts';
import { readTurn } from './turn.ts';
import { readDeclarations } from './vocabulary.ts';

export interface WrittenGame extends Reading {
  source: RulesetSource;
  root: Spot;
  units: Map<string, Unit>;
  gear: Map<string, Gear>;
  turn?: Turn;
}

/** Units and weapons take stats beside their own keys, so the schema can't tell a misspelt key from a stat. */
const misspeltIn =
  (tree: Tree): Misspelt =>
  (path) => {
    const [section, , part] = path.map(String);
    const key = path.at(-1);
    const ofWeapon = part === 'weapon' && path.length > 3;
    const ofUnit = path.length === 3 && (section === 'units' || section === 'templates');
    if (typeof key !== 'string' || !(ofWeapon || ofUnit)) return undefined;
    const keys = Object.keys(ofWeapon ? weaponShape : unitShape);
    const declared = childOf(childOf(tree, ofWeapon ? 'weapon_stats' : 'stats'), key);
    return declared || keys.includes(key) ? undefined : nearestName(key, keys);
  };

export function readGame(source: RulesetSource, problems: Problem[]): WrittenGame {
  const root = new Spot(mergedTree(source, problems), problems);
  checkRosterSize(root);
  const file = validate(
    ruleFileSchema,
    root,
    misspeltIn(root.tree),
    (path) => adviceOnMisplaced(root.tree, path),
    adviceOnShape,
  );
  const declarations = readDeclarations(file, root);
  const formulas = new Formulas(file, root, declarations);
  const terrain = readTerrain(file, root.in('terrain'), formulas);
  const reading: Reading = { ...declarations, file, formulas, terrain };
  return { ...reading, source, root, ...readParts(root, reading), turn: readTurn(root.in('turn'), reading) };
}
