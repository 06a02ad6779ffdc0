/**
 * Finds the shape of a formula. It grows one piece by piece for as long as that helps, and then cuts it down piece by
 * piece. Pairs of lists that none of those fits saw choose among all the formulas on the way.
 */
import { getOrMake, memoized } from '../../base/maps.ts';
import { additionsTo, blankPiece } from './additions.ts';
import { type Cut, cutsOf, keyOf, logsOf, mergersOf, restatementsOf } from './cuts.ts';
import { fitSoundly, isDivided } from './directions.ts';
import { type Fitted, fitFormula, squaredMisfitOf } from './fit.ts';
import { type Evidence, type Formula, lengthOf, type Piece, Role, type Scale } from './model.ts';
import { standInOf } from './stand-ins.ts';

const HELD_OUT_EVERY = 4;
const FIRST = { steepness: 3, weapon: Math.log(0.3) };
const MOST_PIECES = 40;
/** In all, and that gain less than they promised. */
const MOST_TRIES = { all: 60, failed: 15 };
/** A piece must gain this much log likelihood, of independent battles, for itself and for each of its numbers. */
const LEAST_GAIN = { piece: 2, number: 1 };
/** And with many battles, must take this much off the squared misfit. */
const LEAST_MISFIT_GAIN = 0.006 ** 2;
/** A formula fits nearly as well as the best if its squared misfit is no more than this share above, within these bounds. */
const NEARLY = { share: 0.05, least: 0.015 ** 2, most: 0.03 ** 2 };
/** One with more than this share of the best one's numbers is not worth offering beside it. */
const MUCH_SHORTER = 0.85;
/** About this many pairs give the information, while the shape is searched for. */
const GUIDING_PAIRS = 4_000;

const priceOf = ({ dispersion, misfitPerMerit }: Fitted, numbers: number): number =>
  Math.max(dispersion * LEAST_GAIN.piece, LEAST_MISFIT_GAIN / misfitPerMerit) +
  dispersion * LEAST_GAIN.number * numbers;

function withPiece({ pieces, steepness }: Formula, added: Piece, scales: Scale[]): Formula {
  const line = pieces.find(({ scale, roles }) => scale === added.scale && roles === added.roles);
  if (!line) return { pieces: [...pieces, added], steepness };
  const values = logsOf(line, scales).map((value, at) => value + added.values[at]);
  return { pieces: pieces.with(pieces.indexOf(line), { ...added, values }), steepness };
}

class Search {
  readonly seen = new Map<string, Fitted>();
  /** The factors that were found to stand in for a unit, by their keys. */
  private readonly barred = new Set<string>();
  private readonly losses = new Map<string, number>();

  constructor(private readonly evidence: Evidence) {}

  private fit(formula: Formula): Fitted {
    const fitted = fitFormula(formula, this.evidence);
    this.seen.set(keyOf(fitted.pieces), fitted);
    return fitted;
  }

  private isNew(pieces: Piece[]): boolean {
    return !this.seen.has(keyOf(pieces)) && this.isAllowed(pieces);
  }

  /** A merger is fitted when it is first met, and is taken to lose as much in any later formula. */
  private allCutsOf(fitted: Fitted): Cut[] {
    const { scales } = this.evidence;
    const mergers = mergersOf(fitted.pieces, scales).map(({ key, pieces }) => ({
      pieces,
      loss: getOrMake(this.losses, key, () => fitted.merit - this.fit({ ...fitted, pieces }).merit),
      saved: lengthOf(fitted.pieces) - lengthOf(pieces),
    }));
    return [...cutsOf(fitted, scales), ...mergers].sort((a, b) => a.loss / a.saved - b.loss / b.saved);
  }

  /** Without what later pieces have made needless. */
  private tidied(fitted: Fitted): Fitted {
    const { scales } = this.evidence;
    const idle = cutsOf(fitted, scales).filter(({ loss, saved }) => loss < priceOf(fitted, saved) / 2);
    for (const pieces of [...restatementsOf(fitted.pieces, scales), ...idle.map((cut) => cut.pieces)]) {
      if (!this.isNew(pieces)) continue;
      const plainer = this.fit({ ...fitted, pieces });
      if (fitted.merit - plainer.merit < priceOf(fitted, lengthOf(fitted.pieces) - lengthOf(pieces)))
        return this.tidied(plainer);
    }
    return fitted;
  }

  grow(from?: Formula): Fitted {
    const { scales, parts } = this.evidence;
    const weapons = [Role.melee, Role.ranged].filter((role) => parts.some((part) => part.role === role));
    const pieces = weapons.map((role) => ({ ...blankPiece('fixed', -1, role, scales), values: [FIRST.weapon] }));
    return this.extended(this.tidied(this.fit(from ?? { pieces, steepness: FIRST.steepness })));
  }

  isAllowed(pieces: Piece[]): boolean {
    return pieces.every((piece) => !this.barred.has(keyOf([piece])));
  }

  /** Each stand-in is barred in turn, and something else may then take its place. */
  withoutStandIns(fitted: Fitted): Fitted {
    const standIn = standInOf(fitted, this.evidence);
    if (!standIn) return fitted;
    this.barred.add(keyOf([standIn]));
    const rest = this.fit({ ...fitted, pieces: fitted.pieces.filter((piece) => piece !== standIn) });
    return this.withoutStandIns(this.extended(rest));
  }

  private extended(start: Fitted): Fitted {
    const { scales } = this.evidence;
    let fitted = start;
    for (let [tries, failed] = [0, 0]; tries < MOST_TRIES.all && failed < MOST_TRIES.failed; tries++) {
      const [best] = additionsTo(fitted, this.evidence)
        .map(({ piece, gain }) => ({
          formula: withPiece(fitted, piece, scales),
          profit: gain - priceOf(fitted, piece.values.length),
          scale: piece.scale,
        }))
        .filter(
          ({ formula: { pieces }, profit, scale }) =>
            profit > 0 && this.isNew(pieces) && !isDivided(pieces, scale, scales),
        )
        .sort((a, b) => b.profit - a.profit);
      if (!best || fitted.pieces.length >= MOST_PIECES) break;
      const longer = this.fit(best.formula);
      if (longer.merit - fitted.merit > priceOf(fitted, 0)) fitted = this.tidied(longer);
      else failed++;
    }
    return fitted;
  }

  /** It takes whatever loses least for each number that it saves, for as long as `goesOn`. */
  shrink(from: Fitted, goesOn: (fitted: Fitted) => boolean): void {
    for (let fitted = from; goesOn(fitted); ) {
      const [cut] = this.allCutsOf(fitted);
      if (!cut) return;
      fitted = this.seen.get(keyOf(cut.pieces)) ?? this.fit({ ...fitted, pieces: cut.pieces });
    }
  }
}

const guided = (evidence: Evidence): Evidence => ({
  ...evidence,
  stride: Math.max(1, Math.round(evidence.pairs.length / GUIDING_PAIRS)),
});

/** A formula that fits well, however long. It is only to draw lists by, and may start from an earlier one. */
export const draftFormula = (evidence: Evidence, from?: Formula): Fitted => new Search(guided(evidence)).grow(from);

/** Each is fitted again, to all the pairs. */
export interface Found {
  /** The very same as `accurate`, if nothing much shorter fits nearly as well. */
  short: Fitted;
  accurate: Fitted;
  /** How many shapes were fitted. */
  shapes: number;
}

export function searchFormulas(evidence: Evidence): Found {
  const [training, heldOut] = [false, true].map((held) => ({
    ...evidence,
    pairs: evidence.pairs.filter((_, at) => (at % HELD_OUT_EVERY === 0) === held),
  }));
  const search = new Search(guided(training));
  const longest = search.withoutStandIns(search.grow());
  const allowance = (square: number): number => Math.min(Math.max(NEARLY.share * square, NEARLY.least), NEARLY.most);
  const room = 2 * allowance(squaredMisfitOf(longest, training));
  search.shrink(longest, ({ merit }) => (longest.merit - merit) * longest.misfitPerMerit < room);
  const judged = [...search.seen.values()]
    .filter(({ pieces }) => search.isAllowed(pieces))
    .map((fitted) => ({ fitted, square: squaredMisfitOf(fitted, heldOut), length: lengthOf(fitted.pieces) }))
    .sort((a, b) => a.length - b.length || a.square - b.square);
  const least = Math.min(...judged.map(({ square }) => square));
  // Once a tag is cut, a stat may come to stand in for it. That may be clear only on all the pairs.
  const [all, finished] = [guided(evidence), memoized((fitted: Fitted) => fitSoundly(fitted, evidence))];
  const isSound = memoized((fitted: Fitted) => !standInOf(finished(fitted), all));
  const purged = (fitted: Fitted): Fitted => {
    const standIn = standInOf(fitted, all);
    const pieces = fitted.pieces.filter((piece) => piece !== standIn);
    return standIn ? purged(fitSoundly({ ...fitted, pieces }, evidence)) : fitted;
  };
  const choiceOf = (fitted: Fitted): Fitted => (isSound(fitted) ? finished(fitted) : purged(finished(fitted)));
  const [short, accurate] = [allowance(least), LEAST_MISFIT_GAIN].map(
    (more) => judged.find(({ square, fitted }) => square <= least + more && isSound(fitted))?.fitted ?? longest,
  );
  const best = choiceOf(accurate);
  const brief = short === accurate ? best : choiceOf(short);
  const isShorter = lengthOf(brief.pieces) <= MUCH_SHORTER * lengthOf(best.pieces);
  return { short: isShorter ? brief : best, accurate: best, shapes: judged.length };
}
