/**
 * Which units and gear do better or worse at the table. Each is tried in the model alone, the most telling is kept if it
 * is more than luck, and the rest are tried again beside it. To fit all at once would spread one unit's fault over the rest.
 */
import { type Estimate, halfWidth, standardErrorOf, thresholdAmong } from '../../stats/intervals.ts';
import { estimateOf, type Logistic } from '../../stats/logistic.ts';
import type { Item } from './items.ts';
import { FOLLOWING, type Included, type Model } from './model.ts';
import type { Adjustment } from './result.ts';

/** Before any game, a figure could be worth anything from nothing to twice what the simulation says. */
export const VAGUE = 0.6;
/** The share of logs in which something is called real by luck. A designer looks again after every evening's games, so it is kept low. */
const FALSE_ALARMS = 0.02;
const MOST_FOUND = 8;
/** Things whose leads are correlated beyond this can't be told apart. */
const TANGLED = 0.97;
/** Another thing explains the games about as well if its deviance is within this. */
const AS_GOOD = 4;
/** Real games are taken to follow the simulation at least this far, or a coefficient would be divided by nearly nothing. */
const LEAST_FOLLOWING = 0.3;
/** More worth must be seen to win more battles by this many standard errors. */
const SURE_STEEPNESS = 3;

export const canWeigh = ({ forecasts: { steepness } }: Model): boolean =>
  steepness.value > SURE_STEEPNESS * standardErrorOf(steepness);

export const followingIn = ({ coefficients }: Logistic): number => Math.max(LEAST_FOLLOWING, coefficients[FOLLOWING]);

/** In points for one figure. Doubt about the two slopes widens each end in proportion, so it never crosses zero. */
function changeIn(model: Model, fit: Logistic, place: number, { scale }: Item): Estimate {
  const { value, low, high } = estimateOf(fit, [[model.itemAt(place), scale / followingIn(fit)]]);
  const { steepness } = model.forecasts;
  const doubt = Math.min(
    0.9,
    Math.hypot(halfWidth(estimateOf(fit, [[FOLLOWING, 1]])) / followingIn(fit), halfWidth(steepness) / steepness.value),
  );
  return {
    value,
    low: value - Math.hypot(value - low, doubt * low),
    high: value + Math.hypot(high - value, doubt * high),
  };
}

function isTangled(one: number[], other: number[]): boolean {
  const product = (a: number[], b: number[]): number => a.reduce((sum, each, place) => sum + each * b[place], 0);
  return product(one, other) ** 2 > TANGLED ** 2 * product(one, one) * product(other, other);
}

/** Also gives those that were found to be real, as they stand in the model. */
export function findAdjustments(model: Model): [Adjustment[], Included] {
  const leads = new Map(
    model.items.all.map((item) => [item, model.forces.map((forces) => model.items.leadOf(item, forces))]),
  );
  const leadsOf = (item: Item): number[] => leads.get(item) as number[];
  const items = canWeigh(model) ? model.items.all.filter((item) => leadsOf(item).some(Boolean)) : [];
  const tangles = new Map(
    items.map((item) => [item, items.filter((other) => other !== item && isTangled(leadsOf(item), leadsOf(other)))]),
  );
  // Units and gear share the risk of a false alarm equally, however many there are of each.
  const kinds = new Set(items.map(({ kind }) => kind)).size;
  const barOf = ({ kind }: Item): number =>
    thresholdAmong((0.05 / FALSE_ALARMS) * kinds * items.filter((item) => item.kind === kind).length) ** 2;
  const tryBeside = (included: Included, some: Item[]) => {
    const { peak } = model.fit(included);
    return some.map((item) => {
      const fit = model.fit([...included, [item, VAGUE]]);
      return { item, deviance: 2 * (fit.peak - peak), change: changeIn(model, fit, included.length, item) };
    });
  };
  const [found, rivals] = [[] as Included, new Map<Item, Item[]>()];
  const stands = new Map<Item, Item>();
  let tried = tryBeside(found, items);
  while (found.length < MOST_FOUND) {
    const [best] = tried.filter(({ item, deviance }) => deviance > barOf(item)).sort((a, b) => b.deviance - a.deviance);
    if (!best) break;
    found.push([best.item, VAGUE]);
    for (const item of [best.item, ...(tangles.get(best.item) ?? [])])
      if (!stands.has(item)) stands.set(item, best.item);
    const near = tried.filter(({ deviance }) => deviance > best.deviance - AS_GOOD).map(({ item }) => item);
    tried = tryBeside(
      found,
      items.filter((item) => !stands.has(item)),
    );
    rivals.set(
      best.item,
      tried.filter(({ item, deviance }) => near.includes(item) && deviance < AS_GOOD).map(({ item }) => item),
    );
  }
  // What is real is measured beside the others that are, and what is tangled with it is measured in its place.
  const real = [...stands].flatMap(([item, standIn]) =>
    tryBeside(
      found.filter(([each]) => each !== standIn),
      [item],
    ),
  );
  const namesOf = (some: Item[] = []): string[] | undefined =>
    some.length > 0 ? some.map(({ name }) => name) : undefined;
  const adjustments = [...real, ...tried.sort((a, b) => b.deviance - a.deviance)].map(
    ({ item, change }): Adjustment => ({
      name: item.name,
      kind: item.kind,
      games: leadsOf(item).filter(Boolean).length,
      figure: item.scale,
      change,
      real: stands.has(item),
      together: namesOf(tangles.get(item)),
      or: namesOf(rivals.get(stands.get(item) as Item)),
    }),
  );
  return [adjustments, found];
}
