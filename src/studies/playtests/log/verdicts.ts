/** Which side a cell means, and who won. */
import { nameKey } from '../../../base/names.ts';
import { quote, refuse, type Source } from '../../../base/problems.ts';
import { type Force, textOfForce } from '../../../ruleset/forces/force.ts';
import type { Ruleset } from '../../../ruleset/model.ts';
import { canField, factionsOf } from '../../factions/rosters.ts';
import { wordsOf } from './columns.ts';
import { singularIn } from './forces.ts';

/** All that a side may be called in its row. */
export interface Known {
  force: Force;
  /** Its letter, its heading, its force as written, its player, its role and so on. */
  names: string[];
  player?: string;
}

export type Verdict = 0 | 1 | 'draw' | 'unfinished';

const DRAW = /^(a )?(draw|drawn|drew|tie|tied|d|t|x|even|stalemate|neither|nobody|no one|both|0 5|1 2 1 2)$/;
const UNFINISHED =
  /^(|unfinished|not finished|incomplete|abandoned|aborted|cancell?ed|void|dnf|tb[acd]|n a|not played|unplayed|pending|planned|unknown)$/;
const [WIN, LOSS] = [/^(w|win|won|victory)$/, /^(l|loss|lost|lose|defeat)$/];
const FILLER = /\b(wins?|won( by)?|victory|major|minor|narrow|close|crushing|decisive)\b/gi;
const DEGREE = /^(major|minor|narrow|close|crushing|decisive) (?=(win|victory|loss|defeat)$)/;
const SCORE = /(?<![\d.,/-])(\d+(?:[.,]\d+)?) ?(?:[-–—:/]|to|vs?\.?) ?(\d+(?:[.,]\d+)?)(?![\d/-]|[.,]\d)/i;

export const numberIn = (text: string): number | undefined =>
  /^[-+]?\d+([.,]\d+)?$/.test(text) ? Number(text.replace(',', '.')) : undefined;

/** The two numbers of a cell such as `7-3`, as they come. */
export function scoresIn(text: string): [number, number] | undefined {
  const [whole, first, second] = SCORE.exec(text) ?? [];
  return whole && text.replace(/^'|\s*(vps?|pts?)\.?$/gi, '') === whole
    ? [numberIn(first) as number, numberIn(second) as number]
    : undefined;
}

/** Those of the sides that a text means, by the surest way in which it means any. */
function sidesMeant(ruleset: Ruleset, text: string, sides: Known[]): number[] {
  const [key, words] = [nameKey(text), wordsOf(text)];
  const factions = factionsOf(ruleset);
  const faction = factions.find((name) => singularIn(new Set([nameKey(name)]), text));
  const unit = singularIn(ruleset.units, text);
  const fieldedBy = ({ force }: Known): string[] => factions.filter((name) => canField(ruleset, name, force));
  const ways: ((side: Known) => unknown)[] = [
    ({ names, force }) =>
      [...names, textOfForce(force)].some((name) => nameKey(name) === key || (words !== '' && wordsOf(name) === words)),
    ({ player = '' }) => words !== '' && wordsOf(player).split(' ').includes(words),
    (side) => faction && String(fieldedBy(side)) === faction,
    (side) => faction && fieldedBy(side).includes(faction),
    ({ force }) => force.flat().some(({ profile }) => profile.unit.key === unit),
  ];
  return ways.map((means) => [0, 1].filter((side) => means(sides[side]))).find(({ length }) => length > 0) ?? [];
}

function onlySide(meant: number[], source: Source, sides: Known[], others: string): 0 | 1 {
  if (meant.length === 1) return meant[0] as 0 | 1;
  if (meant.length > 1)
    refuse(`${quote(source.text)} could mean either side of this game. Write \`side A\` or \`side B\`.`, source);
  const players = sides.flatMap(({ player }) => (player ? quote(player) : []));
  refuse(
    `${quote(source.text)} is neither side of this game. Write ${['`A`', '`B`', ...players].join(', ')}${others}.`,
    source,
  );
}

export const readSide = (ruleset: Ruleset, source: Source, sides: Known[]): 0 | 1 =>
  onlySide(sidesMeant(ruleset, source.text, sides), source, sides, ' or nothing');

/** A `D` may be a draw, or the defender, or Dee. */
export function checkIsNoInitial(source: Source, sides: Known[]): void {
  if (!/^[dt]$/i.test(source.text)) return;
  const name = sides.flatMap(({ names }) => names).find((each) => wordsOf(each).startsWith(wordsOf(source.text)));
  if (name) refuse(`${quote(source.text)} could be a draw, or short for ${quote(name)}. Write it in full.`, source);
}

/** A `win` or a `loss` is side A's. Nothing, if the cell holds only a score. */
export function readVerdict(ruleset: Ruleset, source: Source, sides: Known[]): Verdict | undefined {
  if (source.text === '1/2') refuse('`1/2` could be a draw, or a score. Write `draw` or `1-2`.', source);
  if (scoresIn(source.text)) return undefined;
  const bare = source.text
    .replace(SCORE, '')
    .replace(/[([]\s*[)\]]/, '')
    .replace(/^[\s,:]+|[\s,:.!]+$/g, '');
  const words = wordsOf(bare).replace(DEGREE, '');
  const said =
    bare === '=' || DRAW.test(words)
      ? 'draw'
      : UNFINISHED.test(words)
        ? 'unfinished'
        : WIN.test(words)
          ? 0
          : LOSS.test(words)
            ? 1
            : undefined;
  if (said !== undefined) {
    const namesake = sides.findIndex(({ player }) => player !== undefined && nameKey(player) === nameKey(bare));
    if (namesake < 0 || namesake === said) return said;
    refuse(
      `${quote(bare)} could be a result, or the player of that name. Write \`side A\`, \`side B\` or \`draw\`.`,
      source,
    );
  }
  const tries = [source.text, bare, bare.replace(FILLER, '').trim()];
  const meant = tries.map((text) => sidesMeant(ruleset, text, sides)).find(({ length }) => length > 0) ?? [];
  if (meant.length === 0 && DRAW.test(wordsOf(tries[2]))) return 'draw';
  const isDate = /^\d{4}-\d\d-\d\d$|^\d\d?[-. ]\p{L}{3}\b|^\d\d?[/.]\d\d?[/.]\d+$/u.test(source.text);
  if (meant.length === 0 && isDate)
    refuse(
      `The spreadsheet has turned this into a date, ${quote(source.text)}. Write \`A\`, \`B\` or \`draw\`.`,
      source,
    );
  return onlySide(meant, source, sides, ' or `draw`');
}
