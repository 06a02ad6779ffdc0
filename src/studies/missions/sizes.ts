/** A list is written for the usual budget. In a role with another share of it, the list grows or shrinks in proportion. */
import { LIMITS } from '../../base/limits.ts';
import { getOrMake } from '../../base/maps.ts';
import { quote, refuse } from '../../base/problems.ts';
import { checkZone, fitsZone } from '../../engine/zone.ts';
import { type Force, fightersOf, forceOf, type Group, sizeOfForce, textOfForce } from '../../ruleset/forces/force.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { randomFromWord } from '../../stats/random.ts';
import type { Variant } from '../contests.ts';
import { type Pricing, printedPricing } from '../field/lists.ts';
import { scaledList } from '../field/own-lists.ts';
import { opposite, type Posting, pointsIn, withRoomOf } from './mix.ts';

const TRIES = 24;
/** What the next try is multiplied by, after one that left nobody, and after one that had no room. */
const RETRY = { empty: 1.2, crowded: 0.9 };
/** A list that can come no nearer to its share than this has missed it. */
const NEAR = 0.05;

/** The part of a list that takes the field in a role, in some share of its battles. */
export interface Size {
  fighters: Force;
  text: string;
  figures: number;
  share: number;
}

export interface Sized {
  /** One, or those just under and just over its points, in shares that make it right on average. None, if none fits. */
  sizes: Size[];
  /** Only if it can't be brought near its points: the share of the written list's that it has instead. */
  missed?: number;
}

function sizeOf(force: Force, share = 1): Size {
  const fighters = fightersOf(force);
  return { fighters, text: textOfForce(fighters), figures: sizeOfForce(fighters), share };
}

const percent = (share: number): string => `${Number((100 * share).toPrecision(3))}%`;

/** Where a list missed its points, as the end of a sentence about it. */
function missInWords({ sizes, missed = 0 }: Sized, posting: Posting): string {
  const { scenario, side } = posting;
  const place = `${scenario.roles ? `as ${quote(scenario.roles[side].name)} ` : ''}in ${quote(scenario.name)}`;
  if (sizes.length === 0) return `has no legal form that fits its deployment zone ${place}`;
  const limit = missed > pointsIn(posting) ? 'be cut down below' : 'fit the list rules and its deployment zone above';
  return `should have ${percent(pointsIn(posting))} of its points ${place}, but can't ${limit} ${percent(missed)}`;
}

interface Terms {
  /** By default, the printed costs. */
  pricing?: Pricing;
  /** The first size that comes this near will do, which is quicker. */
  tolerance?: number;
  /** A list that costs less than this may keep more than its share of itself, within the role's share of this. */
  budget?: number;
}

export class Sizer {
  private readonly known = new WeakMap<Force, Map<string, Sized>>();

  private readonly pricing: Pricing;

  constructor(
    private readonly ruleset: Ruleset,
    readonly postings: Posting[],
    private readonly terms: Terms = {},
  ) {
    this.pricing = terms.pricing ?? printedPricing(ruleset);
  }

  private priceOf(groups: Group[]): number {
    return groups.reduce((sum, group) => sum + this.pricing(group), 0);
  }

  private resized(force: Force, posting: Posting): Sized {
    const [wanted, whole] = [pointsIn(posting), this.priceOf(force)];
    const room = withRoomOf(posting.scenario, posting.side);
    const fits = (groups: Group[]): boolean => fitsZone(this.ruleset, room, groups);
    if (this.postings.length === 1 || (wanted === 1 && fits(force))) return { sizes: [sizeOf(force)] };
    // A list always takes the same forms, and no two are rounded alike.
    const random = randomFromWord(
      [...textOfForce(force)].reduce((hash, letter) => Math.imul(hash, 31) + letter.charCodeAt(0), 0),
    );
    const found: [Group[], number][] = fits(force) ? [[force, 1]] : [];
    for (let [tries, scale] = [0, wanted]; tries < TRIES; tries++) {
      const scaled = scaledList(this.ruleset, force, Math.min(scale, LIMITS.sideFigures), random);
      if (!scaled) continue;
      const groups = forceOf(scaled);
      if (!groups.flat().some(({ profile }) => profile.unit.fights)) scale *= RETRY.empty;
      else if (!fits(groups)) scale *= RETRY.crowded;
      else {
        const share = whole > 0 ? this.priceOf(groups) / whole : sizeOfForce(groups) / sizeOfForce(force);
        if (Math.abs(share / wanted - 1) <= (this.terms.tolerance ?? 0) + 1e-9) return { sizes: [sizeOf(groups)] };
        found.push([groups, share]);
        // What a limit holds back is made up by the rest of the list.
        if (share > 0) scale *= Math.sqrt(wanted / share);
      }
    }
    found.sort(([, a], [, b]) => a - b);
    const [under, over] = [found.findLast(([, share]) => share < wanted), found.find(([, share]) => share > wanted)];
    if (under && over) {
      const chance = (wanted - under[1]) / (over[1] - under[1]);
      return { sizes: [sizeOf(under[0], 1 - chance), sizeOf(over[0], chance)] };
    }
    const [nearest, share = 0] = under ?? over ?? [];
    const isAffordable = share > wanted && share * whole <= wanted * (this.terms.budget ?? 0);
    const isNear = isAffordable || Math.abs(share / wanted - 1) <= NEAR;
    return { sizes: nearest ? [sizeOf(nearest)] : [], missed: isNear ? undefined : share };
  }

  sized(force: Force, posting: Posting): Sized {
    const own = getOrMake(this.known, force, () => new Map<string, Sized>());
    return getOrMake(own, `${posting.side} ${posting.scenario.name}`, () => this.resized(force, posting));
  }

  /** The first posting in which it misses its points. With `onlyOver`, to fall short of them is its own loss. */
  missOf(force: Force, onlyOver = false): string | undefined {
    if (this.postings.length === 1) return undefined;
    for (const posting of this.postings) {
      const sized = this.sized(force, posting);
      const { sizes, missed } = sized;
      if (missed !== undefined && (!onlyOver || sizes.length === 0 || missed > pointsIn(posting)))
        return missInWords(sized, posting);
    }
    return undefined;
  }

  /** It refuses a list that would have more than its points. */
  sizesOf(force: Force, posting: Posting): Size[] {
    const sized = this.sized(force, posting);
    if (sized.sizes.length > 0 && (sized.missed ?? 0) < pointsIn(posting)) return sized.sizes;
    refuse(
      `${quote(textOfForce(force))} ${missInWords(sized, posting)}. Play larger lists, or change the role's \`points\` or \`zone\`.`,
    );
  }

  /** For a list that the user gave. It may fall short of a role's points, but must have room wherever it plays as it is written. */
  check(force: Force): void {
    for (const posting of this.postings) {
      if (pointsIn(posting) === 1) checkZone(this.ruleset, posting.scenario, fightersOf(force), posting.side);
      this.sizesOf(force, posting);
    }
  }

  /** Every way in which a list meets one of some enemies, who come up in their shares. */
  variantsIn(posting: Posting, own: Force, enemies: { force: Force; share: number }[]): Variant[] {
    return this.sizesOf(own, posting).flatMap((ours) =>
      enemies.flatMap(({ force, share }) =>
        this.sizesOf(force, opposite(posting)).map(
          (theirs): Variant => ({
            forces: [ours.text, theirs.text],
            figures: ours.figures + theirs.figures,
            weight: ours.share * share * theirs.share,
            posting,
          }),
        ),
      ),
    );
  }
}
