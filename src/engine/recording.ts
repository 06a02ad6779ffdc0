/** One battle as plain data, from which its log and its map can be drawn without the rules. */
import type { Verdict } from '../duel/rules/turn.ts';
import type { Base } from '../ruleset/model.ts';

export type SideName = 'A' | 'B';

export interface Point {
  x: number;
  y: number;
}

/** The ground that a unit covers: a rectangle about a point, whose corners have the radius `rounding`. */
export interface Outline extends Point {
  /** The way that it faces, in degrees clockwise from the way that y runs. */
  heading: number;
  width: number;
  depth: number;
  rounding: number;
}

export type Aspect = 'front' | 'flank' | 'rear';

/** Lines at 45° from its corners part the ground. A point within `slack` of one is not on the flank. */
export function aspectOf({ x, y, heading, width, depth }: Outline, point: Point, slack: number): Aspect {
  const [sin, cos] = [Math.sin((heading * Math.PI) / 180), Math.cos((heading * Math.PI) / 180)];
  const [right, ahead] = [(point.x - x) * cos - (point.y - y) * sin, (point.x - x) * sin + (point.y - y) * cos];
  if (Math.abs(right) - width / 2 > Math.abs(ahead) - depth / 2 + slack) return 'flank';
  return ahead >= 0 ? 'front' : 'rear';
}

/** By the room that another takes each way. The centre of that other is then on the face that it touches. */
export function grownBy(outline: Outline, { heading, width, depth, rounding }: Outline): Outline {
  const turn = ((heading - outline.heading) * Math.PI) / 180;
  const [sin, cos] = [Math.abs(Math.sin(turn)), Math.abs(Math.cos(turn))];
  const [across, along] = [width - 2 * rounding, depth - 2 * rounding];
  return {
    ...outline,
    width: outline.width + cos * across + sin * along,
    depth: outline.depth + sin * across + cos * along,
  };
}

export interface Area {
  left: number;
  bottom: number;
  width: number;
  depth: number;
}

export interface Piece extends Area {
  name: string;
  /** The most that it does to a figure. */
  look: 'impassable' | 'screen' | 'cover' | 'hindrance' | 'open';
}

export interface RollKind {
  /** `shoot`, `melee`, `aid`, `area`, `test`, `reaction`, `charge-test` or `crossing`. */
  purpose: string;
  rule: string;
  weapon?: string;
  /** Where the attacker stood, if its target has a front. */
  aspect?: Aspect;
  /**
   * The chance of each thing that it can do, such as `kill`, `self push`, `give stunned` or `note passed`. One roll may
   * do several.
   */
  odds: Record<string, number>;
  /** The mean number killed, if it can kill more than one. */
  kills?: number;
  /** Its rule was too large to work out, so its odds are estimates. */
  sampled?: boolean;
}

export interface Recording {
  trial: number;
  forces: { a: string; b: string };
  measure: string;
  table: [width: number, depth: number];
  grid: boolean;
  base: number;
  contact: number;
  terrain: Piece[];
  objectives: { x: number; y: number; radius: number }[];
  /** Each side's figures are numbered from 1 in this order, as A1 or B12. `base` is only for those with their own. */
  troops: { side: SideName; profile: string; unit: string; count: number; base?: Base }[];
  /** Those that move as one or have a front, if any do. Each is `size` figures in a row, and is given as it deployed. */
  bodies?: { first: string; size: number; hasFront: boolean }[];
  /** The names of the formations that bodies may change to, if any does. */
  formations?: string[];
  roles?: { side: SideName; name: string; zone?: Area }[];
  /** What was rolled once for the whole battle. */
  rolled?: { gap?: number; rounds?: number; options?: Record<string, string> };
  rolls: RollKind[];
  /** Events, as `eventsIn` reads them. As lists they would make the JSON ten times the size. */
  deployment: string;
  /** As each ends, `holders` has the side with each objective or '', and `scores` are given if rounds add to them. */
  rounds: { first: SideName; events: string; holders?: (SideName | '')[]; scores?: { a: number; b: number } }[];
  verdict: Verdict;
  /** The sides that were wiped out, or reached their break point. */
  beaten: SideName[];
  /** The round in which it ended. Once nothing more can happen, the rounds up to the limit are not played. */
  length: number;
  scores?: { a: number; b: number };
}

/** What a roll did comes straight after it. A figure that `leaves` does so with no roll, as when its group breaks. */
export type Recorded =
  | { kind: 'turn' }
  | { kind: 'stand' | 'push' | 'shift' | 'arrive'; figure: string; x: number; y: number }
  /** They are off the table until they `arrive`: in reserve, or in the transport of which `carrier` is a figure. */
  | { kind: 'away'; figures: string[]; carrier?: string }
  /** It follows the events that place the figures of the body that starts with `first`. */
  | ({ kind: 'form'; first: string } & Outline)
  /** `face` is a turn to meet a foe on its flank or rear. `reach` is the ground that a unit's charge had to cover. */
  | { kind: 'walk' | 'run' | 'charge' | 'face'; figure: string; x: number; y: number; foe: string; reach?: number }
  | { kind: 'hides' | 'shows'; figures: string[] }
  /** `roll` is a place in `rolls`, and `came` has places in its `odds`. */
  | { kind: 'roll'; figures: string[]; target: string; distance: number; roll: number; came: number[] }
  /** It comes before the move that the change takes. `into` is a place in `formations`, or −1 for none of them. */
  | { kind: 'reform'; figure: string; into: number; hasFront: boolean }
  | { kind: 'wound'; figure: string; amount: number; left: number }
  | { kind: 'dead' | 'fled' | 'leaves'; figure: string };

/** Each event is its values in the order above, with spaces between them, and commas in a list. */
export const textOfEvents = (events: Recorded[]): string =>
  events.map((event) => Object.values(event).join(' ').trimEnd()).join('; ');

function readEvent(text: string): Recorded {
  const [word, figure, ...rest] = text.split(' ');
  const [kind, [x, y, z, width, depth, rounding]] = [word as Recorded['kind'], rest.map(Number)];
  switch (kind) {
    case 'turn':
      return { kind };
    case 'stand':
    case 'push':
    case 'shift':
    case 'arrive':
      return { kind, figure, x, y };
    case 'away':
      return { kind, figures: figure.split(','), carrier: rest[0] };
    case 'form':
      return { kind, first: figure, x, y, heading: z, width, depth, rounding };
    case 'walk':
    case 'run':
    case 'face':
    case 'charge':
      return { kind, figure, x, y, foe: rest[2], ...(width !== undefined && { reach: width }) };
    case 'hides':
    case 'shows':
      return { kind, figures: figure.split(',') };
    case 'roll': {
      const came = rest[3]?.split(',').map(Number) ?? [];
      return { kind, figures: figure.split(','), target: rest[0], distance: y, roll: z, came };
    }
    case 'reform':
      return { kind, figure, into: x, hasFront: rest[1] === 'true' };
    case 'wound':
      return { kind, figure, amount: x, left: y };
    default:
      return { kind, figure };
  }
}

export const eventsIn = (text: string): Recorded[] => (text === '' ? [] : text.split('; ').map(readEvent));
