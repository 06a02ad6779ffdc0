/** Something sensible to ask of each study, so that a game that has just been opened has results to show. */
import { attempt, sourceOf } from '../../base/problems.ts';
import { type Force, textOfForce } from '../../ruleset/forces/force.ts';
import { faultsOfForce } from '../../ruleset/forces/legality.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { attackPhasesOf } from '../../ruleset/play/attacks.ts';
import { scenarioOf } from '../../ruleset/play/in-play.ts';
import { Armies } from '../../studies/armies/armies.ts';
import { costOfProfile, plainProfiles, usualBudget } from '../../studies/armies/budget.ts';
import { readField } from '../../studies/field/field.ts';
import { listsOf } from '../../studies/field/rates.ts';
import { readPlay } from '../../studies/options.ts';
import { STARTING_VARIANT, type Values } from '../studies/questions.ts';

const MOST_FIGURES = 60;
const MOST_ENTRANTS = 4;

/** For each profile, its largest legal army within the usual budget; or its smallest, if none is. */
function armiesOf(ruleset: Ruleset, profiles: Profile[]): Force[] {
  const [armies, budget] = [new Armies(ruleset, scenarioOf(ruleset)), usualBudget(ruleset)];
  return profiles.map((profile) => {
    costOfProfile(ruleset, profile);
    const sizes = armies.of(profile)[0].upTo(budget);
    const [army] = sizes.findLast(([{ figures }, points]) => points <= budget && figures <= MOST_FIGURES) ?? sizes[0];
    return army.force;
  });
}

/** Two plain armies at the usual budget; or two lists from the field, if plain ones would be illegal. */
function matchUpOf(ruleset: Ruleset, pair: Profile[]): Force[] {
  const armies = armiesOf(ruleset, pair);
  const locate = (option: string) => sourceOf(option, '');
  const drawn = (): Force[] => listsOf(readPlay(ruleset, {}, locate), readField(ruleset, {}, locate)).pair();
  const legal = armies.every((army) => faultsOfForce(ruleset, army).length === 0);
  return legal ? armies : (attempt([], drawn) ?? armies);
}

export function startingValuesOf(ruleset: Ruleset): Values {
  const plain = attempt([], () => plainProfiles(ruleset)) ?? [];
  const [first, second = first] = plain;
  if (!first) return {};
  const [a, b] = attempt([], () => matchUpOf(ruleset, [first, second]).map(textOfForce)) ?? [first.name, second.name];
  const armies = attempt([], () => armiesOf(ruleset, plain.slice(0, MOST_ENTRANTS)).map(textOfForce)) ?? [];
  const event = { 'tournament.tournament': 'round-robin', 'tournament.entrants': armies.join('\n') };
  const phases = ruleset.turn ? attackPhasesOf(ruleset.turn) : [];
  const [use] = [...phases.flatMap(({ melee }) => melee), ...phases.flatMap(({ shoot }) => shoot)];
  const [rule = ''] = use ? [use.rule.name] : ruleset.rulebook.names.values();
  return {
    'skirmish.a': a,
    'skirmish.b': b,
    'cost.force': a,
    'duel.a': first.name,
    'duel.b': second.name,
    'odds.rule': rule,
    'odds.self': first.name,
    'odds.target': second.name,
    'loadouts.unit': first.name,
    'curve.profiles': first.name,
    'compare.variant': STARTING_VARIANT,
    ...(ruleset.tournaments.size === 0 && armies.length > 1 && event),
  };
}
