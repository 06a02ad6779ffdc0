/** A recording cut into steps, such as one side's moves or a volley, which the log and the map both follow. */
import {
  eventsIn,
  type Outline,
  type Point,
  type Recorded,
  type Recording,
  type SideName,
} from '../../engine/recording.ts';
import type { Base } from '../../ruleset/model.ts';

/** A unit, whose figures move as one. */
export interface Body {
  side: SideName;
  figures: string[];
  hasFront: boolean;
}

export interface Figure {
  /** As A1 or B12. */
  label: string;
  side: SideName;
  unit: string;
  profile: string;
  /** Stands for its profile on the map. */
  letter: string;
  /** Only if it has its own. */
  base?: Base;
  body?: Body;
}

export interface Place extends Point {
  /** That of its body. Its `heading` runs on past a full turn, so that each change of it is the short way round. */
  outline?: Outline;
  /** Only once its body has changed formation. */
  hasFront?: boolean;
  fate?: 'dead' | 'fled';
  /** It is off the table: in reserve, or in the transport of which `carrier` is a figure. */
  away?: boolean;
  carrier?: string;
  /** It can't be shot at yet. */
  hidden?: boolean;
}

export type Places = Map<string, Place>;

export interface Step {
  round: number;
  /** `deploy`, `arrive`, `move`, or the purpose of its rolls. */
  doing: string;
  events: Recorded[];
  before: Places;
  /** Survivors are shown closing up only as the next step starts, or they would hide the fallen. */
  after: Places;
}

export interface Story {
  battle: Recording;
  figures: Map<string, Figure>;
  bodies: Body[];
  /** The first is the deployment. */
  steps: Step[];
  /** A step in which nothing happens, after the last. */
  end: Step;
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

const bodiesOf = ({ bodies = [] }: Recording): Body[] =>
  bodies.map(({ first, size, hasFront }) => ({
    side: sideOf(first),
    figures: Array.from({ length: size }, (_, place) => `${sideOf(first)}${Number(first.slice(1)) + place}`),
    hasFront,
  }));

function figuresOf({ troops }: Recording, bodies: Body[]): Figure[] {
  return (['A', 'B'] as const).flatMap((side) => {
    const letters = new Map<string, string>();
    const own = troops.filter((troop) => troop.side === side);
    for (const troop of own.toSorted((a, b) => gearOf(a.profile).length - gearOf(b.profile).length))
      if (!letters.has(troop.profile)) letters.set(troop.profile, letterFor(troop, own, [...letters.values()]));
    const letterOf = (profile: string): string => letters.get(profile) as string;
    return own
      .flatMap((troop) => Array.from({ length: troop.count }, () => troop))
      .map(({ unit, profile, base }, index) => ({
        label: `${side}${index + 1}`,
        side,
        unit,
        profile,
        letter: letterOf(profile),
        base,
        body: bodies.find(({ figures }) => figures.includes(`${side}${index + 1}`)),
      }));
  });
}

/** What sort of step an event belongs in. Any other event belongs in the step that it interrupts. */
function doingOf(event: Recorded, { rolls }: Recording): [doing: string, side?: string] | undefined {
  if ('foe' in event || event.kind === 'reform') return ['move', sideOf(event.figure)];
  if (event.kind === 'arrive') return ['arrive', sideOf(event.figure)];
  if (event.kind === 'away') return ['move', sideOf(event.figures[0])];
  if (event.kind !== 'roll') return undefined;
  const { purpose } = rolls[event.roll];
  const side = sideOf(event.figures[0]);
  if (purpose === 'charge-test' || purpose === 'crossing') return ['move', side];
  return MAIN_PURPOSES.includes(purpose) ? [purpose, purpose === 'melee' ? undefined : side] : undefined;
}

/** A side's shots and blows may be mixed up in one phase, and are then one step. */
const stageOf = (doing: string): string => (['arrive', 'move', 'test'].includes(doing) ? doing : 'attack');

export const isShown = (place: Place | undefined): boolean => !place?.fate && !place?.away;

/** Nothing, if none of its figures is on the table. */
export const outlineOf = ({ figures }: Body, places: Places): Outline | undefined =>
  figures.map((label) => places.get(label)).find(isShown)?.outline;

/** As it now stands. */
export const hasFrontIn = ({ figures, hasFront }: Body, places: Places): boolean =>
  figures.map((label) => places.get(label)).find(isShown)?.hasFront ?? hasFront;

/** Brings `places` up to date with one event. */
export function follow(places: Places, event: Recorded, figures: Story['figures']): void {
  if (event.kind === 'form') {
    const body = figures.get(event.first)?.body as Body;
    const last = outlineOf(body, places)?.heading ?? event.heading;
    const outline = { ...event, heading: event.heading - 360 * Math.round((event.heading - last) / 360) };
    for (const label of body.figures) {
      const place = places.get(label) as Place;
      if (!place.fate) places.set(label, { ...place, outline });
    }
  } else if (event.kind === 'away') {
    for (const label of event.figures)
      places.set(label, { ...(places.get(label) as Place), away: true, carrier: event.carrier });
  } else if (event.kind === 'hides' || event.kind === 'shows') {
    for (const label of event.figures)
      places.set(label, { ...(places.get(label) as Place), hidden: event.kind === 'hides' });
  } else if (event.kind === 'reform')
    places.set(event.figure, { ...(places.get(event.figure) as Place), hasFront: event.hasFront });
  else if (event.kind === 'arrive') places.set(event.figure, { x: event.x, y: event.y });
  else if ('x' in event) places.set(event.figure, { ...places.get(event.figure), x: event.x, y: event.y });
  else if (event.kind === 'dead' || event.kind === 'fled' || event.kind === 'leaves')
    places.set(event.figure, { ...(places.get(event.figure) as Place), fate: event.kind === 'dead' ? 'dead' : 'fled' });
}

export function storyOf(battle: Recording): Story {
  const bodies = bodiesOf(battle);
  const figures = new Map(figuresOf(battle, bodies).map((figure) => [figure.label, figure]));
  const steps: Step[] = [];
  const now: Places = new Map();
  const stepOf = (round: number, doing: string): Step => ({
    round,
    doing,
    events: [],
    before: new Map(now),
    after: new Map(now),
  });
  const begin = (round: number, doing: string): void => void steps.push(stepOf(round, doing));
  const add = (event: Recorded): void => {
    const { events, after } = steps[steps.length - 1];
    const isClosingUp = (event.kind === 'form' ? events.at(-1) : event)?.kind === 'shift';
    events.push(event);
    follow(now, event, figures);
    if (!isClosingUp) follow(after, event, figures);
  };
  begin(0, 'deploy');
  const opening = eventsIn(battle.deployment);
  const scouting = opening.findIndex((event) => 'foe' in event || event.kind === 'roll');
  opening.splice(0, scouting < 0 ? opening.length : scouting).forEach(add);
  for (const [round, events] of [opening, ...battle.rounds.map((each) => eventsIn(each.events))].entries()) {
    let current: [stage: string, side?: string] | undefined;
    for (const [index, event] of events.entries()) {
      if (event.kind === 'turn') {
        current = undefined;
        continue;
      }
      // A unit that gives itself away by attacking is shown with its attack.
      const next = events[index + 1];
      const cause =
        event.kind === 'shows' && next?.kind === 'roll' && event.figures.includes(next.figures[0]) ? next : event;
      const [doing, side] = doingOf(cause, battle) ?? (current ? [] : [event.kind === 'shows' ? 'move' : 'test']);
      if (doing) {
        if (current?.[0] !== stageOf(doing) || (side && current[1] && side !== current[1])) {
          begin(round, doing);
          current = [stageOf(doing), side];
        } else current[1] ??= side;
      }
      add(event);
    }
  }
  return { battle, figures, bodies, steps, end: stepOf(battle.length + 1, 'end') };
}

export const standing = (places: Places, side: SideName): number =>
  [...places].filter(([label, { fate }]) => sideOf(label) === side && !fate).length;

/** Those that have run away. One that found no room to deploy, or was lost with its transport, has not. */
export const fledOf = ({ steps }: Story, places: Places, side: SideName): number =>
  [...places].filter(
    ([label, { fate, carrier }]) =>
      sideOf(label) === side && fate === 'fled' && !carrier && !steps[0].after.get(label)?.fate,
  ).length;

/** Between centres. On a grid, a diagonal is one square. */
export const apart = ({ grid }: Recording, from: Point, to: Point): number =>
  grid ? Math.max(Math.abs(from.x - to.x), Math.abs(from.y - to.y)) : Math.hypot(from.x - to.x, from.y - to.y);

/** If so, every figure is drawn on its true base, whichever side it is on. */
export const isFormed = ({ battle, bodies }: Story): boolean =>
  bodies.length > 0 || battle.troops.some(({ base }) => base);

export const showsFronts = ({ bodies, steps }: Story): boolean =>
  bodies.some(({ hasFront }) => hasFront) ||
  steps.some(({ events }) => events.some((event) => event.kind === 'reform' && event.hasFront));

export const showsHiding = ({ steps }: Story): boolean => steps[0].events.some(({ kind }) => kind === 'hides');
