import { namesOf } from '../../base/names.ts';
import type { Ruleset, ScenarioMix } from '../../ruleset/model.ts';
import type { Estimate } from '../../stats/intervals.ts';
import { noiseOfSum, traced } from '../../stats/noise.ts';
import { Armies } from '../armies/armies.ts';
import { fieldableUnits } from '../armies/profiles.ts';
import { type FieldOptions, readField } from '../field/field.ts';
import { Kits } from '../field/kits.ts';
import { FIRST_TURN, type Metric } from '../metrics.ts';
import { scenarioForLists } from '../missions/mix.ts';
import { type Locate, mixAsked, type PlayOptions, sourcesOf } from '../options.ts';
import { fitPlanOf } from './fit/plan.ts';
import { type Census, censusOf } from './items.ts';
import type { Price, PriceResult } from './result.ts';
import { movesScale, readPins } from './scale.ts';

type Asked = PlayOptions & FieldOptions & { formula?: boolean; pin?: string[]; fit?: string[] };

const mixFor = (ruleset: Ruleset, options: Asked, locate: Locate): ScenarioMix =>
  mixAsked(ruleset, options, locate, ruleset.scenarioMix);

const censusFor = (ruleset: Ruleset, options: Asked, locate: Locate): Census =>
  censusOf(ruleset, scenarioForLists(mixFor(ruleset, options, locate)), readField(ruleset, options, locate));

/** With what a random list might have held and none did, such as a unit dearer than the budget: no expectation is met without them. */
function itemsNamed(ruleset: Ruleset, options: Asked, locate: Locate): string[] {
  const { items } = censusFor(ruleset, options, locate);
  const [field, scenario] = [readField(ruleset, options, locate), scenarioForLists(mixFor(ruleset, options, locate))];
  const [armies, kits] = [new Armies(ruleset, scenario), new Kits(ruleset, scenario)];
  const units = field.lists.length > 0 ? [] : fieldableUnits(armies, []);
  const slots = [...new Set(kits.slots)].filter((slot) => (field.slots.get(slot) ?? field.gear) > 0);
  const gear = units
    .flatMap((unit) => slots.flatMap((slot) => kits.additions(unit, slot)))
    .flatMap(([piece, profile]) => (items.places.has(piece.key) || armies.faultOf(profile) ? [] : piece));
  return [...new Set([...items.all, ...units.map(({ unit }) => unit), ...gear].map(({ name }) => name))];
}

/** Things that can't be told apart have no price of their own. */
const eachPrice = (
  { prices, together }: PriceResult,
  of: (price: Price) => Estimate | null,
): [string, Estimate | null][] =>
  prices.map((price) => [price.name, together.some(({ names }) => names.includes(price.name)) ? null : of(price)]);

/** How far the fair price is from the printed one, either way, as a share of it; or if it is free, of a typical figure's. */
function mispricingOf({ fair, printed, verdict }: Price, figure: number): Estimate | null {
  if (printed === null || verdict === null) return null;
  const base = Math.abs(printed) || figure;
  const [value, low, high] = [fair.value, fair.low, fair.high].map((end) => (end - printed) / base);
  const sure = low > 0 || high < 0;
  const size = { value: Math.abs(value), low: Math.max(0, low, -high), high: Math.max(-low, high) };
  return traced(size, sure ? noiseOfSum([[Math.sign(value) / base, fair]]) : undefined);
}

const withRoles = (...asked: [Ruleset, Asked, Locate]): string[] =>
  mixFor(...asked).flatMap(({ scenario }) => (scenario.roles ? scenario.name : []));

const OF_ROLES = {
  share: true,
  subjects: withRoles,
  applies: (...asked: [Ruleset, Asked, Locate]) => withRoles(...asked).length > 0,
};

export const PRICE_METRICS: Metric<PriceResult, Asked>[] = [
  {
    name: 'fair-price',
    words: 'fair price',
    gains: true,
    subjects: itemsNamed,
    read: (result) => eachPrice(result, ({ fair }) => fair),
  },
  {
    name: 'mispricing',
    words: 'mispricing',
    share: true,
    unbounded: true,
    onRequest: true,
    applies(ruleset, options, locate) {
      const census = censusFor(ruleset, options, locate);
      const pins = sourcesOf({ options, locate }, 'pin');
      return ruleset.priced && !options.fit && !movesScale(census, readPins(census.items, pins));
    },
    subjects: itemsNamed,
    read: (result) => eachPrice(result, (price) => mispricingOf(price, result.figure)),
  },
  {
    name: 'fitted-number',
    words: 'fitted value',
    applies: (_, { fit }) => fit !== undefined,
    subjects: (ruleset, options, locate) => namesOf(fitPlanOf(ruleset, { ...options }, locate)?.numbers.all ?? []),
    read: ({ fit }) => fit?.numbers.map(({ name, fair }) => [name, fair]) ?? [],
  },
  { name: 'imbalance', words: 'imbalance at the printed costs', read: ({ imbalance }) => imbalance.printed },
  {
    name: 'formula-imbalance',
    words: 'imbalance by the formula',
    applies: (_, { formula }) => formula === true,
    read: ({ formula }) => formula?.formulas[0].imbalance ?? [],
  },
  FIRST_TURN,
  {
    name: 'role-wins',
    words: 'win rate of the first role',
    ...OF_ROLES,
    read: ({ roleBalance = [] }) => roleBalance.map(({ scenario, win }) => [scenario, win]),
  },
  {
    name: 'even-points',
    words: "first role's even share of points",
    ...OF_ROLES,
    unbounded: true,
    read: ({ roleBalance = [] }) => roleBalance.map(({ scenario, even }) => [scenario, even]),
  },
];
