import type * as z from 'zod';
import { getOrMake } from '../../base/maps.ts';
import { listNames, nameKey, suggestion } from '../../base/names.ts';
import { InputError, type Problem, quote, refuse, type Source } from '../../base/problems.ts';
import { explainRule, type Scene } from '../../dice/explain/rule.ts';
import type { Step } from '../../dice/explain/steps.ts';
import type { Rule, Type, Value } from '../../dice/program.ts';
import { optionsReadBy, warnOfReach, warnOfRolledOptions } from '../../duel/caveats.ts';
import { caughtBy } from '../../duel/rules/areas.ts';
import { ASPECT_KEY } from '../../duel/rules/overlaps.ts';
import { askOf, firstOf, type Roll, rowOf } from '../../duel/rules/roll.ts';
import { NO_TOTALS } from '../../duel/state/effect-totals.ts';
import { type Opening, openingOf } from '../../duel/state/opening.ts';
import type { Party, Setting, Standing } from '../../duel/state/standing.ts';
import { bodiesOf, checkUnambiguous, type Force, forceOf, textOfForce } from '../../ruleset/forces/force.ts';
import { hasFront } from '../../ruleset/forces/formations.ts';
import { faultsOfProfile } from '../../ruleset/forces/legality.ts';
import { readGroups } from '../../ruleset/forces/parse.ts';
import type { Ruleset, Scenario, Weapon } from '../../ruleset/model.ts';
import { scenarioOf } from '../../ruleset/play/in-play.ts';
import { placeOfCommonest, readsCommonest, targetKeyOf } from '../../ruleset/play/line.ts';
import { type Given, readGiven } from '../given.ts';
import { type Locate, sourcesOf } from '../options.ts';
import { defineStudy, type Header, headerOf } from '../study.ts';
import { aboutOdds } from './about.ts';
import { type Attacker, attackOdds, offersOf } from './attack.ts';
import type { EffectOdds } from './effects.ts';
import { oddsMetrics } from './metrics.ts';
import { involvesTarget, singleOdds } from './single-roll.ts';
import { TOO_LARGE_TO_EXPLAIN, type ValueOdds } from './values.ts';

export type OddsResult = Header<'odds'> & {
  rule: string;
  self: string;
  target: string;
  /** The rule has nothing to do with its target. */
  untargeted?: true;
  /** Absent if there is none, or several are used. */
  weapon?: string;
  /** Only for a rule that a phase offers as an attack. */
  attackers?: Attacker[];
  given: string[];
  /** Only when asked for. There are none if no roll is made. */
  steps?: Step[];
  /** Which roll the steps are of, if there are several rolls or several kinds of target. */
  explained?: string;
} & (ValueOdds | EffectOdds);

function findRule({ rulebook }: Ruleset, source: Source, { parameters }: Given): [Rule, Value[]] {
  const missing = rulebook.parametersOf(source.text).filter((name) => !parameters.has(nameKey(name)));
  if (missing.length > 0)
    refuse(`This rule needs ${listNames(missing)}. Add ${quote(`--given ${missing[0]}=…`)}.`, source);
  const typed = rulebook.parametersOf(source.text).map((name) => parameters.get(nameKey(name)) as [Type, Value]);
  const types = typed.map(([type]) => type);
  const problems: Problem[] = [];
  const rule = rulebook.rule(source.text, types, problems);
  if (!rule || problems.length > 0) throw new InputError(problems);
  if (!['effects', 'number', 'truth', 'word'].includes(rule.gives))
    refuse('This rule gives dice or cards. Ask about a rule that counts them.', source);
  return [rule, typed.map(([, value]) => value)];
}

type Schema = typeof aboutOdds.schema;

/** What never takes the field neither strikes nor is struck, unless it is all that was named. */
function fielded(force: Force): Force {
  const groups = force
    .map((group) => group.filter(({ profile }) => profile.unit.fights))
    .filter(({ length }) => length > 0);
  return groups.length > 0 ? groups : force;
}

function checkBand({ band }: Given, armed: { weapon: Weapon }[]): void {
  const most = Math.max(...armed.map(({ weapon }) => weapon.ranges.length));
  if (band && (band[0] < 1 || band[0] > most)) refuse(`This weapon's bands are 1 to ${most}.`, band[1]);
}

/** The place of the figure whose stats a roll reads: the commonest if it reads one for a whole pool, or else the first. */
function readBy(ruleset: Ruleset, standing: Standing, roll: Roll): { struck: number; mixed: boolean; pooled: boolean } {
  const { places } = roll.target;
  const looks = places.map((place) => targetKeyOf(roll.rule, standing.sides[1].fighters[place].profile));
  const mixed = new Set(looks).size > 1;
  const pooled = mixed && readsCommonest(ruleset, roll.rule);
  return { struck: places[pooled ? placeOfCommonest(looks) : 0], mixed, pooled };
}

function warnOfPool(ruleset: Ruleset, standing: Standing, roll: Roll): string[] {
  const { struck, pooled } = readBy(ruleset, standing, roll);
  if (!pooled) return [];
  const name = quote(standing.sides[1].fighters[struck].profile.name);
  return [
    `${quote(roll.rule.name)} rolls a whole pool against the target's commonest figure, at first ${name}, whoever takes the hits. To use each figure's own stats, roll hit by hit inside \`repeat\`.`,
  ];
}

const warnOfAspect = ({ answers }: Given, target: Force): string[] =>
  answers.get(ASPECT_KEY) && !bodiesOf(target).some(({ profile }) => hasFront(profile))
    ? ['The target has no `files` and no oblong `base`, so in a battle `aspect` is always `front`.']
    : [];

/** `odds` names no scenario, so a designer may not expect one to bear on it. */
const warnOfSetOptions = ({ options }: Ruleset, rules: Rule[], scenario: Scenario): string[] =>
  optionsReadBy(rules, scenario)
    .filter(([key, chances]) => chances.length === 1 && chances[0].value !== options.get(key))
    .map(([key]) => `${quote(key)} is as the first scenario, ${quote(scenario.name)}, sets it.`);

/** Steps are those of a roll at one kind of figure. */
function toExplain(ruleset: Ruleset, standing: Standing, roll: Roll, rolls: number): [Roll, words?: string] {
  const { places } = roll.target;
  const { struck, mixed } = readBy(ruleset, standing, roll);
  const target = { ...roll.target, places: [struck, ...(roll.facing ?? places).filter((place) => place !== struck)] };
  const plain = { ...roll, target, facing: undefined };
  if (rolls <= 1 && !mixed) return [plain];
  const [ours, theirs] = [roll.self, target].map((party) => firstOf(standing, party).profile.name);
  const who = `${roll.self.places.length} ${ours}${roll.weapon.hand > 0 ? `, with ${roll.weapon.name},` : ''}`;
  return [plain, `${rolls > 1 ? `the first of ${rolls} rolls` : 'the roll'}: that of ${who} at ${theirs}`];
}

/** What an explanation needs to know of the line. Areas fall on the figures as they stand before the roll. */
function sceneOf(setting: Setting, standing: Standing, roll: Roll): Scene {
  const figures = new Map<string, Scene>();
  const sceneAt = (target: Party): Scene =>
    getOrMake(figures, `${target.side} ${target.places}`, () => sceneOf(setting, standing, { ...roll, target }));
  const enemiesFirst = (a: Party, b: Party): number =>
    Number(a.side === roll.self.side) - Number(b.side === roll.self.side);
  return {
    name: firstOf(standing, roll.target).profile.name,
    ask: askOf(setting, standing, roll),
    catches: (effect) =>
      caughtBy(setting, standing, roll, effect).map(([caught, p]) => [caught.toSorted(enemiesFirst).map(sceneAt), p]),
  };
}

function oddsOf(ruleset: Ruleset, options: z.output<Schema>, locate: Locate): OddsResult {
  const { rulebook } = ruleset;
  if (!rulebook.names.has(nameKey(options.rule))) {
    refuse(
      `${quote(options.rule)} is not a rule. ${suggestion(options.rule, rulebook.names.values())}`,
      locate('rule'),
    );
  }
  const forces = ['self', options.target === undefined ? 'self' : 'target'].map((side) =>
    readGroups(ruleset, locate(side)),
  );
  const profiles = new Set(bodiesOf(forces.flat()).map(({ profile }) => profile));
  for (const profile of profiles) checkUnambiguous(profile);
  const scenario = scenarioOf(ruleset);
  const fresh = openingOf(ruleset, scenario, [fielded(forces[0]), fielded(forces[1])], 0);
  const sources = sourcesOf({ options, locate }, 'given');
  const given = readGiven(ruleset, sources, fresh.standing, rulebook.parametersOf(options.rule));
  const [rule, args] = findRule(ruleset, locate('rule'), given);
  const opening: Opening = {
    ...fresh,
    setting: {
      ...fresh.setting,
      scenario: { ...scenario, roles: given.roles ?? scenario.roles },
      given: given.answers,
      band: given.band?.[0],
    },
    standing: { ...given.standing, totals: NO_TOTALS },
  };
  const offers = offersOf(opening, rule);
  const attacks = offers.flatMap((offer) => offer.attacks);
  if (offers.length > 0) checkBand(given, attacks);
  const made = offers.length > 0 ? attackOdds(opening, rule, offers) : singleOdds(opening, rule, args, locate('self'));
  if ('weapon' in made) checkBand(given, [made]);
  const attackers = 'attackers' in made ? made.attackers : undefined;
  const weapons = new Set(
    'weapon' in made ? [made.weapon.hand > 0 ? made.weapon.name : undefined] : attackers?.map(({ weapon }) => weapon),
  );
  const warnings = [...[...profiles].flatMap((profile) => faultsOfProfile(ruleset, profile)), ...made.warnings];
  const melees = offers.flatMap(({ phase, asked }) => (asked.kind === 'melee' ? phase : []));
  warnings.push(...warnOfReach(ruleset, melees, forces[0]), ...warnOfAspect(given, forces[1]));
  const rules = [rule, ...attacks.flatMap(({ use }) => use.when ?? [])];
  warnings.push(...warnOfRolledOptions(rules, scenario), ...warnOfSetOptions(ruleset, rules, scenario));
  if (made.first) warnings.push(...warnOfPool(ruleset, made.first[1], made.first[2]));
  const explanation: Pick<OddsResult, 'steps' | 'explained'> = options.explain ? { steps: [] } : {};
  if (options.explain && made.first) {
    const [setting, standing, first] = made.first;
    const [roll, explained] = toExplain(ruleset, standing, first, 'rolls' in made ? made.rolls : 1);
    if (rowOf(setting, standing, roll).sampled) warnings.push(TOO_LARGE_TO_EXPLAIN);
    else explanation.steps = explainRule(rule, sceneOf(setting, standing, roll), args);
    if (explained) explanation.explained = explained;
  }
  return {
    ...headerOf('odds', ruleset, warnings),
    rule: rule.name,
    self: textOfForce(forceOf(forces[0])),
    target: textOfForce(forceOf(forces[1])),
    untargeted: (offers.length === 0 && !involvesTarget(rule)) || undefined,
    weapon: weapons.size === 1 ? [...weapons][0] : undefined,
    attackers,
    given: options.given ?? [],
    ...made.odds,
    ...explanation,
  };
}

export const odds = defineStudy<Schema, OddsResult>({
  ...aboutOdds,
  forces: ['self', 'target'],
  metrics: oddsMetrics(oddsOf),
  readsOnlyNamed: () => true,
  prepare(ruleset, options, locate) {
    const result = oddsOf(ruleset, options, locate);
    return async () => result;
  },
});
