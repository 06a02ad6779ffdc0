/** A recording cut into steps, such as one side's moves or a volley, which the log and the map both follow. */
import { eventsIn, type Recorded, type Recording, type SideName } from '../../engine/recording.ts';

export interface Figure {
  /** As A1 or B12. */
  label: string;
  side: SideName;
  unit: string;
  profile: string;
  /** Stands for its profile on the map. */
  letter: string;
}

export interface Place {
  x: number;
  y: number;
  fate?: 'dead' | 'fled';
}

type Places = Map<string, Place>;

export interface Step {
  round: number;
  /** `move`, or the purpose of its rolls. */
  doing: string;
  events: Recorded[];
  before: Places;
  after: Places;
}

export interface Story {
  battle: Recording;
  figures: Map<string, Figure>;
  /** The first is the deployment. */
  steps: Step[];
}

/** A and B would be taken for the sides, and X for the dead. */
const SPARE_LETTERS = [...'ZYWVUTSRQPONMLKJIHGFEDC'];
const MAIN_PURPOSES = ['shoot', 'melee', 'aid', 'test'];

type Troop = Recording['troops'][number];

const gearOf = (profile: string): string[] => profile.split(' + ').slice(1);

export const sideOf = (label: string): SideName => label[0] as SideName;

/** The initial of what tells a profile from the others of its side: its gear if they share its unit, or else its unit. */
function letterFor({ profile, unit }: Troop, side: Troop[], taken: string[]): string {
  const rivals = side.filter((other) => other.unit === unit && other.profile !== profile);
  const gear = gearOf(profile).reverse();
  const telling = gear.filter((name) => rivals.some((other) => !gearOf(other.profile).includes(name)));
  const words = [...telling, unit, ...gear, ...unit.split(/[\s_-]/).slice(1)];
  const initials = words.flatMap((word) => /[\p{L}\p{N}]/u.exec(word.toUpperCase())?.[0] ?? []);
  return [...initials, ...SPARE_LETTERS].find((letter) => !taken.includes(letter)) ?? String(taken.length + 1);
}

function figuresOf({ troops }: Recording): Figure[] {
  return (['A', 'B'] as const).flatMap((side) => {
    const letters = new Map<string, string>();
    const own = troops.filter((troop) => troop.side === side);
    for (const troop of own.toSorted((a, b) => gearOf(a.profile).length - gearOf(b.profile).length))
      if (!letters.has(troop.profile)) letters.set(troop.profile, letterFor(troop, own, [...letters.values()]));
    const letterOf = (profile: string): string => letters.get(profile) as string;
    return own
      .flatMap((troop) => Array.from({ length: troop.count }, () => troop))
      .map(({ unit, profile }, index) => ({
        label: `${side}${index + 1}`,
        side,
        unit,
        profile,
        letter: letterOf(profile),
      }));
  });
}

/** What sort of step an event belongs in. Any other event belongs in the step that it interrupts. */
function doingOf(event: Recorded, { rolls }: Recording): [doing: string, side?: string] | undefined {
  if ('foe' in event) return ['move', sideOf(event.figure)];
  if (event.kind !== 'roll') return undefined;
  const { purpose } = rolls[event.roll];
  const side = sideOf(event.figures[0]);
  if (purpose === 'charge-test' || purpose === 'crossing') return ['move', side];
  return MAIN_PURPOSES.includes(purpose) ? [purpose, purpose === 'melee' ? undefined : side] : undefined;
}

/** A side's shots and blows may be mixed up in one phase, and are then one step. */
const stageOf = (doing: string): string => (doing === 'move' || doing === 'test' ? doing : 'attack');

export function storyOf(battle: Recording): Story {
  const steps: Step[] = [];
  const begin = (round: number, doing: string): void => {
    const before = steps.at(-1)?.after ?? new Map();
    steps.push({ round, doing, events: [], before, after: new Map(before) });
  };
  const add = (event: Recorded): void => {
    const { events, after } = steps[steps.length - 1];
    events.push(event);
    if ('x' in event) after.set(event.figure, { x: event.x, y: event.y });
    else if (event.kind === 'dead' || event.kind === 'fled' || event.kind === 'leaves')
      after.set(event.figure, { ...(after.get(event.figure) as Place), fate: event.kind === 'dead' ? 'dead' : 'fled' });
  };
  begin(0, 'deploy');
  eventsIn(battle.deployment).forEach(add);
  for (const [index, { events }] of battle.rounds.entries()) {
    let current: [stage: string, side?: string] | undefined;
    for (const event of eventsIn(events)) {
      if (event.kind === 'turn') {
        current = undefined;
        continue;
      }
      const [doing, side] = doingOf(event, battle) ?? (current ? [] : ['test']);
      if (doing) {
        if (current?.[0] !== stageOf(doing) || (side && current[1] && side !== current[1])) {
          begin(index + 1, doing);
          current = [stageOf(doing), side];
        } else current[1] ??= side;
      }
      add(event);
    }
  }
  return { battle, figures: new Map(figuresOf(battle).map((figure) => [figure.label, figure])), steps };
}

export const standing = (places: Places, side: SideName): number =>
  [...places].filter(([label, { fate }]) => sideOf(label) === side && !fate).length;

/** Between centres. On a grid, a diagonal is one square. */
export const apart = ({ grid }: Recording, from: Place, to: Place): number =>
  grid ? Math.max(Math.abs(from.x - to.x), Math.abs(from.y - to.y)) : Math.hypot(from.x - to.x, from.y - to.y);
