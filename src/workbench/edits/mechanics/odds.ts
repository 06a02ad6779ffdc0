/** The odds of a game's mechanics, as the form shows them. They are those that `odds` gives. */
import { problemsOf } from '../../../base/problems.ts';
import type { Step } from '../../../dice/explain/steps.ts';
import type { Engine } from '../../../engine/batches.ts';
import { percent, plain } from '../../../report/text/numbers.ts';
import type { Ruleset } from '../../../ruleset/model.ts';
import { type OddsResult, odds } from '../../../studies/odds/odds.ts';
import { locatorOf } from '../../../studies/options.ts';
import { rulesOf } from '../game.ts';
import { mechanicsOf, namesOfRules } from './mechanics.ts';
import { ATTACKS, type Attack, type Slot, STEPS } from './recipes.ts';

/** Profiles, as they are typed in a force. */
export interface Pairing {
  fighter: string;
  shooter?: string;
  target: string;
  distance?: number;
}

/** A sentence for each rule that is in use. */
export type Chances = Partial<Record<Slot, string>>;

const GROUP = 10;
const LOSSES = [2, 4, 5, 7];
const OUTCOMES = { hits: 'hit', wounds: 'wound', saved: 'are saved' };

/** Odds are exact, so they need no engine. */
const oddsOf = (
  ruleset: Ruleset,
  options: { rule: string; self: string; target: string; given: string[] },
  explain = false,
): Promise<OddsResult> => odds.prepare(ruleset, { ...options, explain }, locatorOf(options))({} as Engine);

const allOf = (steps: Step[] = []): Step[] =>
  steps.flatMap((step) => [step, ...allOf(step.parts), ...allOf(step.steps)]);

/** Each step's chance is among the attacks that come to it. */
function chancesOfSteps(result: OddsResult, attack: Attack, names: Record<Slot, string>): Chances {
  const [all, chances] = [allOf(result.steps), {} as Chances];
  for (const step of STEPS) {
    const slot = `${attack}_${step}` as const;
    // A rule with several lines has a result for each, so the piece of the line that calls it comes first.
    const spread = (
      all.find(({ kind, name }) => kind === 'part' && name === names[slot]) ??
      all.find(({ kind, name, text }) =>
        kind === 'result' ? name === names[slot] : kind === 'effect' && text.endsWith(` by ${names[slot]}`),
      )
    )?.result;
    if (spread?.gives === 'number') chances[slot] = `${plain(spread.mean ?? 0, 2)} on average`;
    else if (spread?.gives === 'truth' && step !== 'damage')
      chances[slot] = `${percent(spread.p, 1)} ${OUTCOMES[step]}`;
  }
  return chances;
}

async function chancesOfAttack(
  ruleset: Ruleset,
  attack: Attack,
  names: Record<Slot, string>,
  pairing: Pairing,
): Promise<Chances> {
  const self = attack === 'fight' ? pairing.fighter : pairing.shooter;
  if (!self) return { [attack]: 'Nothing can shoot yet. Choose a range below, or add a weapon under Units and gear.' };
  const given = attack === 'shoot' && pairing.distance ? [`distance=${pairing.distance}`] : [];
  const result = await oddsOf(ruleset, { rule: names[attack], self, target: pairing.target, given }, true);
  if (result.gives !== 'effects') return {};
  const { losses, wounds, attackers, warnings, method } = result;
  if (attackers?.length === 0) return { [attack]: warnings.at(-1) };
  const about = method === 'sampled' ? 'about ' : '';
  const sentences = [
    `The target dies ${about}${percent(losses.target, 2)} of the time`,
    wounds.target !== losses.target ? `, and loses ${about}${plain(wounds.target, 3)} wounds on average.` : '.',
    wounds.self > 0 ? ` The attacker dies ${about}${percent(losses.self, 2)} of the time.` : '',
  ];
  return { [attack]: sentences.join(''), ...chancesOfSteps(result, attack, names) };
}

async function chancesOfMorale(ruleset: Ruleset, rule: string, { target, fighter }: Pairing): Promise<Chances> {
  const shares: string[] = [];
  for (const lost of LOSSES) {
    const given = [`self.group_size=${GROUP}`];
    const result = await oddsOf(ruleset, { rule, self: `${GROUP - lost} ${target}`, target: fighter, given });
    if (result.gives !== 'effects') return {};
    shares.push(`${percent(result.losses.self / (GROUP - lost), 2)} with ${lost} lost`);
  }
  return { morale: `Of a group of ${GROUP} ${target}, the rest are gone: ${shares.join(', ')}.` };
}

/** A rule that can't be worked out for this pairing says why. */
export async function chancesOf(ruleset: Ruleset, pairing: Pairing): Promise<Chances> {
  const [names, { parts }, chances] = [namesOfRules(rulesOf(ruleset)), mechanicsOf(ruleset), {} as Chances];
  for (const slot of [...ATTACKS, 'morale' as const].filter((each) => parts[each])) {
    const found =
      slot === 'morale'
        ? chancesOfMorale(ruleset, names.morale, pairing)
        : chancesOfAttack(ruleset, slot, names, pairing);
    Object.assign(chances, await found.catch((error) => ({ [slot]: problemsOf(error)[0].message })));
  }
  return chances;
}
