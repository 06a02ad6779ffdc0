/** What a scenario rolls once for each battle: its gap, its length, and options such as the weather. */
import { nameKey } from '../../../base/names.ts';
import { attempt, quote } from '../../../base/problems.ts';
import { evaluate } from '../../../dice/exact/evaluate.ts';
import type { Type, Value } from '../../../dice/program.ts';
import { contentsOf } from '../../../dice/walk.ts';
import type { Chances } from '../../model.ts';
import type { ScenarioData } from '../../read/schema.ts';
import type { Spot } from '../../read/spot.ts';
import type { WrittenGame } from '../game.ts';

const MOST_OUTCOMES = 200;
const MOST_OPTIONS = 64;
/** Exploding dice have no end, so what is rarer than this is left out. */
const RAREST = 1e-7;

function readRoll(spot: Spot, type: Type, { formulas }: WrittenGame): Chances<Value> | undefined {
  const rule = formulas.rule(spot, type);
  if (!rule) return undefined;
  const { questions, measures } = contentsOf(rule);
  if (questions.length > 0 || measures)
    return spot.complain('This is rolled before the battle, so it can read only dice, tables and fixed options.');
  const outcomes = attempt(spot.problems, () => evaluate(rule, () => 0).outcomes)?.filter(({ p }) => p >= RAREST);
  if (outcomes && outcomes.length > MOST_OUTCOMES)
    return spot.complain(
      `This can come out in ${outcomes.length} ways: the limit is ${MOST_OUTCOMES}. Use smaller dice.`,
    );
  return outcomes?.map(({ value, p }) => ({ value: value as Value, p }));
}

/** From the least to the greatest, if the file gives a roll and not a number. */
export function readRolledNumber(
  written: number | string | undefined,
  spot: Spot,
  game: WrittenGame,
  [isAllowed, allowed]: [(value: number) => boolean, string],
): Chances<number> | undefined {
  const chances = typeof written === 'string' ? (readRoll(spot, 'number', game) as Chances<number>) : undefined;
  const wrong = chances?.find(({ value }) => !isAllowed(value));
  if (wrong) return spot.complain(`This must be ${allowed}, but it can come to ${wrong.value}.`);
  return chances?.sort((one, other) => one.value - other.value);
}

/** Every option that any scenario sets, with the file's own value where this one doesn't. */
export function readOptions(data: ScenarioData, spot: Spot, game: WrittenGame): Map<string, Chances<Value>> {
  const { options } = game.vocabulary;
  const varied = [...options].filter(([, { varies }]) => varies);
  if (varied.length > MOST_OPTIONS)
    spot.in('options').complain(`The limit is ${MOST_OPTIONS} options that scenarios set.`);
  const chances = new Map(varied.map(([key, { value }]) => [key, [{ value, p: 1 }]]));
  for (const [name, , at] of spot.eachIn(data, 'options')) {
    const option = options.get(nameKey(name));
    if (!option)
      at.complain(
        `${quote(name)} is not an option. Declare it, with its usual value, under \`options\` at the top level.`,
        at.keySpan,
      );
    const rolled = option && readRoll(at, option.type, game);
    if (rolled) chances.set(nameKey(name), rolled);
  }
  return chances;
}
