/** Which scenarios a study plays, and in which roles. */
import { groupBy, memoized } from '../../base/maps.ts';
import { nameKey } from '../../base/names.ts';
import { partOf, piecesOf, quote, readAll, refuse, type Source, wholeOf } from '../../base/problems.ts';
import { facingOf, roomOf } from '../../engine/deployment.ts';
import { areMixed, MIXED_WEIGHTS, mixOf, readWeight, WEIGHT_ADVICE } from '../../ruleset/lower/scenarios/mix.ts';
import type { Role, Ruleset, Scenario, ScenarioMix } from '../../ruleset/model.ts';
import { scenarioOf } from '../../ruleset/play/in-play.ts';

/** One way in which two lists meet. */
export interface Posting {
  scenario: Scenario;
  /** The side of the table, and so the role, that the first of the two takes. */
  side: number;
  /** Of all their battles. */
  share: number;
}

/** Multiples of this, less their whole parts, are spread as evenly as any numbers can be. */
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** A name may itself have a comma or an `=` in it, so the whole of a text is tried first. */
function readNamed(ruleset: Ruleset, source: Source): [Scenario, weight: string, Source][] {
  const isName = ({ text }: Source): boolean => ruleset.scenarios.has(nameKey(text));
  const named = (name: Source): Scenario => scenarioOf(ruleset, name.text.replace(/^"(.*)"$/, '$1'), wholeOf(name));
  const partsOf = (piece: Source): [Source, string] => {
    const equals = piece.text.lastIndexOf('=');
    if (isName(piece) || equals < 0 || piece.text.endsWith('"')) return [piece, '1'];
    const weight = piece.text.slice(equals + 1);
    return [partOf(piece, 0, equals), weight];
  };
  const pieces =
    isName(partsOf(source)[0]) && readWeight(partsOf(source)[1]) !== undefined ? [] : piecesOf(source, ',');
  const given = pieces.filter(({ text }) => text !== '');
  return (given.length > 0 ? given : [source]).map((piece) => {
    const [name, weight] = partsOf(piece);
    const scenario = named(name);
    return readWeight(weight) === undefined ? refuse(WEIGHT_ADVICE, piece) : [scenario, weight, piece];
  });
}

/** Each text is a name, or several with commas between them. Each may have a weight, as in `raid=2`. */
export function readMix(ruleset: Ruleset, sources: Source[]): ScenarioMix {
  const named = readAll(sources, (source) => readNamed(ruleset, source)).flat();
  const [, twice] = groupBy(named, ([scenario]) => scenario).find(({ length }) => length > 1) ?? [];
  if (twice) {
    const { name } = twice[0];
    refuse(`${quote(name)} is given twice. To play it more often, write ${quote(`${name}=2`)}.`, twice[2]);
  }
  if (areMixed(named.map(([, weight]) => weight))) refuse(MIXED_WEIGHTS, sources[0]);
  const mix = mixOf(named.map(([scenario, weight]) => [scenario, readWeight(weight) as number]));
  return mix.length > 0 ? mix : refuse('Give at least one scenario a weight above 0.', sources[0]);
}

/** As `scenario` takes it. */
export function textOfMix(mix: ScenarioMix): string {
  if (mix.length === 1) return mix[0].scenario.name;
  const isEven = mix.every(({ weight }) => weight === mix[0].weight);
  return mix
    .map(({ scenario: { name }, weight }) => (/[,=]/.test(name) ? `"${name}"` : name) + (isEven ? '' : `=${weight}`))
    .join(', ');
}

export const alone = (scenario: Scenario): ScenarioMix => mixOf([[scenario, 1]]);

/** Without roles the two ends of the table are alike, so one way round is enough. */
export const postingsOf = (mix: ScenarioMix): Posting[] =>
  mix.flatMap(({ scenario, share }) =>
    scenario.roles ? [0, 1].map((side) => ({ scenario, side, share: share / 2 })) : { scenario, side: 0, share },
  );

/** The postings of each scenario. */
export const byScenario = memoized((postings: Posting[]) => groupBy(postings, ({ scenario }) => scenario));

export const opposite = (posting: Posting): Posting => ({ ...posting, side: 1 - posting.side });

/** The share of the budget that its side has. */
export const pointsIn = ({ scenario, side }: Posting): number => scenario.roles?.[side].points ?? 1;

/** The item that a point from 0 to 1 falls on, when each has its share of that line. */
export function itemAt<T>(items: T[], shareOf: (item: T) => number, point: number): T {
  let left = point;
  for (const item of items) {
    left -= shareOf(item);
    if (left < 0) return item;
  }
  return items[items.length - 1];
}

/** Any run of numbers gives each item very nearly its share. */
export const nthOf = <T>(items: T[], shareOf: (item: T) => number, number: number): T =>
  itemAt(items, shareOf, ((number + 0.5) * GOLDEN) % 1);

/** The postings of the scenario that the pair of lists with this number plays. */
export const waysOf = (postings: Posting[], number: number): Posting[] =>
  nthOf(byScenario(postings), (ways) => ways.length * ways[0].share, number);

const viewsOf = memoized((scenario: Scenario): Scenario[] =>
  [0, 1].map((side) => {
    const [own, other] = [scenario.roles?.[side], scenario.roles?.[1 - side]];
    if (!own?.zone || !other?.zone) return scenario;
    const { left, right, bottom, top } = own.zone;
    const [aheadX, aheadY] = facingOf(own.zone, other.zone);
    const [x, y] = [2 * aheadX * (right - left), 2 * aheadY * (top - bottom)];
    const twin: Role = { ...own, zone: { left: left + x, right: right + x, bottom: bottom + y, top: top + y } };
    return { ...scenario, roles: [own, twin] };
  }),
);

/** For making lists, and never for play: the scenario as it would be if both sides had this one's room. */
export const withRoomOf = (scenario: Scenario, side: number): Scenario => viewsOf(scenario)[side];

/**
 * For making lists that are to play a whole mix. It has the most room that any role has, since a list is then cut to
 * fit each; every kind of terrain to which a figure could be confined; and the fewest rounds for reserves to arrive in.
 */
export function scenarioForLists(mix: ScenarioMix): Scenario {
  const views = postingsOf(mix).map(({ scenario, side }) => withRoomOf(scenario, side));
  const roomiest = views.reduce((best, each) => (roomOf(each) > roomOf(best) ? each : best));
  if (mix.length === 1) return roomiest;
  const terrain = mix.flatMap(({ scenario }) => scenario.terrain);
  return {
    ...roomiest,
    name: textOfMix(mix),
    terrain,
    rounds: Math.min(...mix.map(({ scenario }) => scenario.rounds)),
  };
}
