import type { Ruleset } from '../../ruleset/model.ts';
import { type Estimate, standardErrorOf, Z_95 } from '../../stats/intervals.ts';
import { withPreset } from '../field/field.ts';
import { alone } from '../missions/mix.ts';
import { type Locate, over, readKinds } from '../options.ts';
import type { Condition } from './fitter.ts';
import type { CheckKind, Price, PriceVerdict } from './result.ts';

export interface Check extends Condition {
  kind: CheckKind;
  name: string;
}

const WORDS: Record<string, CheckKind> = { fields: 'field', scenarios: 'scenario', tactics: 'tactics' };
/** A price within this share of its worth is fair, or within the second share of a typical figure's cost if that is more. */
const FAIR_WITHIN = { price: 0.05, figure: 0.02 };
/** With no printed cost to go by, a price depends on a check that moves it by this share. */
const GREAT_CHANGE = { price: 0.3, figure: 0.1 };

export function checksOf(ruleset: Ruleset, main: Condition, asked: string | undefined, locate: Locate): Check[] {
  const words = readKinds(asked, [...Object.keys(WORDS), 'none'], () => locate('checks'));
  const kinds = words.flatMap((word) => WORDS[word] ?? []);
  const { field, play } = main;
  const drawn = field.lists.length === 0;
  const usual = drawn && ruleset.gear.size > 0 && field.slots.size === 0 && field.gear === 0.5;
  const fields = usual
    ? [withPreset(withPreset(field, 'small'), 'bare'), withPreset(withPreset(field, 'large'), 'armed')]
    : ['small', 'large'].map((preset) => withPreset(field, preset));
  const scenarios = [...ruleset.scenarios.values()].filter(
    (scenario) => !play.mix.some((each) => each.scenario === scenario) && kinds.includes('scenario'),
  );
  const tactics = (['auto', 'stand', 'rush'] as const).filter((tactic) => tactic !== play.tactics[0]).slice(0, 2);
  const checks: Check[] = [
    ...fields.map((other): Check => ({ kind: 'field', name: other.name, field: other, play })),
    ...scenarios.map(
      (scenario): Check => ({
        kind: 'scenario',
        name: scenario.name,
        field,
        play: { ...play, ...over(alone(scenario)) },
      }),
    ),
    ...tactics.map((name): Check => ({ kind: 'tactics', name, field, play: { ...play, tactics: [name, name] } })),
  ];
  return checks.filter(({ kind }) => kinds.includes(kind));
}

const marginOf = (shares: typeof FAIR_WITHIN, price: number, figure: number): number =>
  Math.max(shares.price * Math.abs(price), shares.figure * figure);

/** 1 if it is surely worth more than it costs, −1 if surely less, and otherwise 0. */
const sideOf = ({ low, high }: Estimate, printed: number): number => Number(low > printed) - Number(high < printed);

export function verdictOf(fair: Estimate, printed: number, figure: number): PriceVerdict {
  const margin = marginOf(FAIR_WITHIN, fair.value, figure);
  if (sideOf(fair, printed) !== 0 && Math.abs(fair.value - printed) > margin)
    return fair.value > printed ? 'cheap' : 'dear';
  return fair.low >= printed - 2 * margin && fair.high <= printed + 2 * margin ? 'fair' : 'unsure';
}

/** `others` are its fair prices under the checks. */
export function judge(
  fair: Estimate,
  printed: number | null,
  others: (Estimate | null)[],
  kinds: CheckKind[],
  figure: number,
): Pick<Price, 'verdict' | 'fieldsAgreeing' | 'dependsOn'> {
  const verdict = printed === null ? null : verdictOf(fair, printed, figure);
  const differs = (other: Estimate): boolean =>
    Math.abs(other.value - fair.value) > Z_95 * Math.hypot(standardErrorOf(other), standardErrorOf(fair));
  const agrees = (other: Estimate): boolean => {
    if (printed === null) return Math.abs(other.value - fair.value) <= marginOf(GREAT_CHANGE, fair.value, figure);
    if (verdict === 'cheap' || verdict === 'dear') return sideOf(other, printed) === sideOf(fair, printed);
    return !['cheap', 'dear'].includes(verdictOf(other, printed, figure) as string);
  };
  return {
    verdict,
    fieldsAgreeing: 1 + others.filter((other, index) => kinds[index] === 'field' && other && agrees(other)).length,
    dependsOn: [
      ...new Set(kinds.filter((_, index) => others[index] && !agrees(others[index]) && differs(others[index]))),
    ],
  };
}
