/**
 * Who may use each rule that a phase offers. That is settled from the offer and its rule alone, so that a unit whom
 * nobody fields can't arm or disarm the rest. Where the roster suggests the other reading, the file must say.
 */
import { getOrMake } from '../../base/maps.ts';
import { nameKey } from '../../base/names.ts';
import { type Problem, problem, quote } from '../../base/problems.ts';
import { contentsOf, fallsOn, isAbout, questionsIn } from '../../dice/walk.ts';
import type { AttackKind, AttackPhase, Part, Turn, Use, WeaponKind } from '../model.ts';
import { layerTrees } from '../read/source.ts';
import type { Spot } from '../read/spot.ts';
import { childOf, entriesOf, itemsOf, ROSTERS, type Tree } from '../read/tree.ts';
import type { WrittenGame } from './game.ts';

const KINDS = ['shoot', 'melee', 'aid'] as const;

interface Armed {
  part: Part;
  weapon: WeaponKind;
}

/** The weapons that name each rule. */
type WeaponsByRule = Map<string, Armed[]>;

function weaponsByRule({ units, gear }: WrittenGame): WeaponsByRule {
  const byRule: WeaponsByRule = new Map();
  for (const part of [...units.values(), ...gear.values()]) {
    for (const weapon of part.weapons) {
      for (const key of weapon.rules) getOrMake(byRule, key, () => []).push({ part, weapon });
    }
  }
  return byRule;
}

const keysIn = (tree: Tree | undefined): string[] =>
  itemsOf(tree).flatMap((item) => (item.kind === 'scalar' ? nameKey(String(item.value)) : []));

const rulesNamedIn = (root: Tree): string[] =>
  ROSTERS.flatMap((section) => entriesOf(childOf(root, section)))
    .flatMap(({ value }) => itemsOf(childOf(value, 'weapon')))
    .flatMap((weapon) => keysIn(childOf(weapon, 'rule')));

const offersIn = (root: Tree, kinds: readonly AttackKind[] = KINDS): Tree[] =>
  itemsOf(childOf(childOf(root, 'turn'), 'phases')).flatMap((phase) =>
    kinds.flatMap((kind) => itemsOf(childOf(phase, kind))),
  );

const rulesOf = (offers: Tree[]): Set<string> =>
  new Set(offers.flatMap((offer) => keysIn(childOf(offer, 'rule') ?? offer)));

const readsWeapon = ({ rule, when }: Use): boolean => questionsIn([rule, when]).some((each) => isAbout('weapon', each));

const choosesItsUsers = ({ when }: Use): boolean =>
  questionsIn([when]).some((asked) => (asked.kind === 'tag' || asked.kind === 'stat') && asked.owner === 'self');

const actsOnTarget = ({ rule }: Use): boolean => contentsOf(rule).deeds.some((deed) => fallsOn('target', deed));

const hasRange = ({ range, ranges }: WeaponKind): boolean => range !== undefined || ranges.length > 0;

function usuallyNeedsWeapon(use: Use, kind: AttackKind, phase: AttackPhase): boolean {
  if (kind === 'shoot') return !use.range;
  if (kind === 'aid') return !use.range && (readsWeapon(use) || (actsOnTarget(use) && !choosesItsUsers(use)));
  const forBareHands = use === phase.melee[0] && (phase.melee.length === 1 || phase.weapons === 'best');
  return !forBareHands && readsWeapon(use);
}

/** Of a rule that is usually open to all: a weapon that suggests that it is meant only for those who have one. */
function conflictingWeapon(use: Use, kind: AttackKind, phase: AttackPhase, armed: Armed[]): Armed | undefined {
  // A weapon with a range of its own leaves the phase's range with no purpose but to arm everyone else.
  if (use.range) return armed.find(({ weapon }) => !hasRange(weapon));
  if (kind !== 'melee' || use !== phase.melee[0]) return armed[0];
  const others = phase.melee.slice(1);
  const isForUnarmed = (other: Use): boolean => !other.when && !(other.needsWeapon ?? readsWeapon(other));
  return others.length > 0 && (!readsWeapon(use) || others.some(isForUnarmed)) ? armed[0] : undefined;
}

function adviceOn({ rule }: Use, kind: AttackKind, { stats }: WrittenGame): string {
  const offer = (more: string): string => quote(`{ rule: ${rule.name.length > 24 ? '…' : rule.name}, ${more} }`);
  const ranged = offer(`range: ${stats.has('range') ? 'self.range' : 12}`);
  const open = {
    shoot: `For every figure to shoot with it, give a range, as in ${ranged}.`,
    melee: `For every figure to use it, write ${offer('needs_weapon: false')}.`,
    aid: `For every figure to use it on a friend, write ${ranged}; or only on itself, ${offer('needs_weapon: false')}.`,
  };
  return `${open[kind]} For only those with a weapon for it, name it in a weapon, or write ${offer('needs_weapon: true')}.`;
}

const spotOf = (root: Spot, part: Part): Spot => root.in('slots' in part ? 'gear' : 'units').in(part.name);

/** A weapon that no phase offers would sit out every battle. A variant that drops a phase means it to. */
export function findUnoffered(game: WrittenGame): Map<Part, Problem> {
  const { root, source, formulas, turn } = game;
  const offered = rulesOf([root.tree, ...layerTrees(source)].flatMap((tree) => offersIn(tree)));
  for (const { key, attack } of turn?.reactions ?? []) if (attack) offered.add(key);
  const unoffered = turn ? [...weaponsByRule(game)].filter(([key]) => !offered.has(key)) : [];
  return new Map(
    unoffered.flatMap(([key, armed]) =>
      armed.map(({ part }): [Part, Problem] => {
        const rule = formulas.rulebook.names.get(key) ?? key;
        const message = `No phase offers ${quote(rule)}, so ${quote(part.name)} could never use it, and can't be fielded. Add it to a phase's \`shoot\`, \`melee\` or \`aid\`, or give the weapon a rule that is there. To keep it out of battles, offer ${quote(`{ rule: ${rule}, when: false }`)}.`;
        return [part, problem(message, spotOf(root, part).keySpan)];
      }),
    ),
  );
}

function checkRanges({ root }: WrittenGame, byRule: WeaponsByRule): void {
  const shots = offersIn(root.tree, ['shoot']);
  const needingRange = rulesOf(shots);
  const others = [...shots.filter((offer) => childOf(offer, 'range')), ...offersIn(root.tree, ['melee', 'aid'])];
  for (const key of rulesOf(others)) needingRange.delete(key);
  // A range that was written wrongly is missing too, and has been reported.
  const sound = root.problems.length === 0;
  for (const [key, armed] of byRule) {
    for (const { part } of needingRange.has(key) ? armed.filter(({ weapon }) => !hasRange(weapon)) : []) {
      const written = spotOf(root, part).in('weapon').items(part.weapons);
      if (sound || !written.some(([, at]) => at.tree.mended || at.in('range').exists))
        root.complain(`${quote(part.name)} shoots, so its weapon needs a \`range\`.`, spotOf(root, part).keySpan);
    }
  }
}

/** The turn, with `needsWeapon` settled for each of its offers. */
export function settleOffers(game: WrittenGame): Turn | undefined {
  const { turn, root, source } = game;
  if (!turn) return undefined;
  const byRule = weaponsByRule(game);
  // After another fault, a weapon or a range may be missing only because it was set aside.
  const sound = root.problems.length === 0;
  checkRanges(game, byRule);
  // A variant may remove the last weapon for a rule, and that arms nobody else.
  const wasNamed = (key: string): boolean => layerTrees(source).some((tree) => rulesNamedIn(tree).includes(key));

  function doubtOf(use: Use, kind: AttackKind, phase: AttackPhase): string | undefined {
    const [name, armed] = [quote(use.rule.name), byRule.get(use.key) ?? []];
    if (use.needsWeapon === false && kind === 'shoot' && !use.range)
      return `To shoot with ${name} and no weapon, a figure needs a \`range\` here.`;
    if (use.needsWeapon !== undefined) return undefined;
    if (usuallyNeedsWeapon(use, kind, phase)) {
      const unnamed = armed.length === 0 && !wasNamed(use.key);
      return unnamed ? `No weapon names ${name}, so who uses it? ${adviceOn(use, kind, game)}` : undefined;
    }
    const conflicting = conflictingWeapon(use, kind, phase, armed);
    return (
      conflicting &&
      `The weapon of ${quote(conflicting.part.name)} names ${name}. If only figures with such a weapon may use it, add \`needs_weapon: true\` to this offer, as in ${quote(`{ rule: ${use.rule.name}, needs_weapon: true }`)}. If all may, add \`needs_weapon: false\`.`
    );
  }

  const settled = (phase: AttackPhase, kind: AttackKind): Use[] =>
    phase[kind].map((use, place) => {
      const doubt = sound && doubtOf(use, kind, phase);
      if (doubt) root.complain(doubt, use.span);
      const lastResort = kind === 'melee' && place === 0 && use.needsWeapon === undefined;
      return { ...use, needsWeapon: use.needsWeapon ?? usuallyNeedsWeapon(use, kind, phase), lastResort };
    });
  const phases = turn.phases.map((phase) =>
    phase.kind === 'attack'
      ? { ...phase, shoot: settled(phase, 'shoot'), melee: settled(phase, 'melee'), aid: settled(phase, 'aid') }
      : phase,
  );
  return { ...turn, phases };
}
