/** Bought gear takes the slot of carried gear, and a formation that a force gives takes the place of a carried one. */
import type { Gear, Ruleset, Unit } from '../model.ts';
import { roomIn } from '../play/in-play.ts';

interface Equipped {
  unit: Unit;
  /** What was bought. */
  gear: Gear[];
}

export const carriedBy = (ruleset: Ruleset, { carries }: Unit): Gear[] =>
  carries.map((key) => ruleset.gear.get(key) as Gear);

const rulesOf = ({ weapons }: Gear): string[] => weapons.flatMap(({ rules }) => rules);

/** Weapons that attack with one rule do the same job, and so do two pieces that are not weapons. */
const doSameJob = (a: Gear, b: Gear): boolean =>
  a.weapons.length + b.weapons.length === 0 || rulesOf(a).some((rule) => rulesOf(b).includes(rule));

/** Where a slot holds several pieces, one that does the same job as the new one goes first, and then the last listed. */
export function keptBy(ruleset: Ruleset, { unit, gear }: Equipped): Gear[] {
  const reforms = gear.some(({ isFormation }) => isFormation);
  const carried = carriedBy(ruleset, unit).filter(({ isFormation }) => !(reforms && isFormation));
  if (carried.length === 0 || gear.length === 0) return carried;
  const room = new Map<string, number>();
  for (const slot of gear.flatMap(({ slots }) => slots)) room.set(slot, (room.get(slot) ?? roomIn(ruleset, slot)) - 1);
  const isRivalled = (piece: Gear): boolean =>
    gear.some((bought) => doSameJob(piece, bought) && bought.slots.some((slot) => piece.slots.includes(slot)));
  const kept = new Set<number>();
  for (const [place, piece] of [...carried.entries()].sort(([, a], [, b]) => +isRivalled(a) - +isRivalled(b))) {
    const needed = piece.slots.filter((slot) => room.has(slot));
    if (needed.some((slot) => (room.get(slot) as number) < needed.filter((each) => each === slot).length)) continue;
    for (const slot of needed) room.set(slot, (room.get(slot) as number) - 1);
    kept.add(place);
  }
  return carried.filter((_, place) => kept.has(place));
}

export const allGearOf = (ruleset: Ruleset, profile: Equipped): Gear[] => [
  ...keptBy(ruleset, profile),
  ...profile.gear,
];

/** Its gear that is under the turn's `reform`. */
export const formationsOfProfile = (ruleset: Ruleset, profile: Equipped): Gear[] =>
  allGearOf(ruleset, profile).filter(({ isFormation }) => isFormation);
