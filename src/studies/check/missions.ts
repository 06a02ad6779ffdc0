/** Missions that can't be played as they seem to be meant. Wherever there is doubt, nothing is said. */

import { listNames, namesOf } from '../../base/names.ts';
import { attempt, type Problem, problem, quote } from '../../base/problems.ts';
import type { Rule } from '../../dice/program.ts';
import { contentsOf } from '../../dice/walk.ts';
import { fewestOf, isLeader } from '../../ruleset/forces/force.ts';
import { type Profile, weaponOf } from '../../ruleset/forces/profile.ts';
import { mayRide } from '../../ruleset/forces/reserves.ts';
import { type Arrival, NO_WEAPON, type Ruleset, type Scenario } from '../../ruleset/model.ts';
import type { Spot } from '../../ruleset/read/spot.ts';
import { roundsFrom, scoresOf, WORK_ALLOWED } from './dry-run.ts';
import { Explorer, type Setting } from './situations.ts';
import { likenessIn } from './test-figures.ts';

type Test = (value: number) => boolean;

/** False only if it is certain that the rule never gives such a value, whichever of the figures it is asked of. */
function mayGive(explorer: Explorer, rule: Rule, figures: Profile[], setting: Setting, test: Test): boolean {
  const [selves, targets] = (['self', 'target'] as const).map((owner) => {
    const likeness = likenessIn([rule], owner);
    return [...new Map(figures.map((figure) => [likeness(figure), figure])).values()];
  });
  const weapon = weaponOf(explorer.ruleset, NO_WEAPON);
  const search = (self: Profile, target: Profile): ReturnType<Explorer['explore']> =>
    explorer.explore({ self, target, weapon, reach: [0, 0], engaged: false, setting }, ({ ask }) => {
      const { outcomes, sampled } = explorer.row(rule, ask);
      return Boolean(sampled) || outcomes.some(({ value }) => test(Number(value)));
    });
  return selves.some((self) =>
    targets.some((target) => explorer.workLeft < 0 || attempt([], () => search(self, target)) !== 'none'),
  );
}

function findFirsts({ turn }: Ruleset, { roles }: Scenario, spot: Spot): Problem[] {
  const starter = turn?.initiativeEachRound ? roles?.find(({ first }) => first) : undefined;
  if (!starter) return [];
  const own = spot.in('sides').in(starter.name);
  return [
    problem(
      `${quote(starter.name)} goes first only in round 1, since \`initiative_each_round\` rolls for every later one. If it should always go first, remove that from the \`turn\`.`,
      own.in('first').exists ? own.in('first').keySpan : own.keySpan,
    ),
  ];
}

/** A role needs no score if it wins by holding the other's below 0, or if the other is meant to win by lasting. */
function findScoreless(explorer: Explorer, scenario: Scenario, figures: Profile[], spot: Spot): Problem[] {
  const { roles = [], atLimit, name } = scenario;
  if (atLimit !== 'score') return [];
  const may = (side: number, test: Test, extremes = false): boolean =>
    scoresOf(scenario, side).some((rule) => mayGive(explorer, rule, figures, { scenario, side, extremes }, test));
  return roles.flatMap((role, side) => {
    if (may(side, (score) => score !== 0) || may(1 - side, (score) => score < 0, true)) return [];
    const isPlain = scoresOf(scenario, side).every((rule) => contentsOf(rule).questions.length === 0);
    if (isPlain && !may(1 - side, (score) => score <= 0)) return [];
    const advice =
      scoresOf(scenario, side).length > 0
        ? 'Its score always comes to 0: look at what that reads, such as `objectives`, `holds` and costs.'
        : 'Give it a `score` of its own, or give the scenario one.';
    return problem(
      `${quote(role.name)} can never score in ${quote(name)}, so it can't win on points. ${advice}`,
      spot.in('sides').in(role.name).keySpan,
    );
  });
}

/** The widest gap that a figure can leave between itself and one that stands in a corner of the table, or in the middle. */
function furthestFrom({ table, base, grid }: Scenario, place: 'corner' | 'middle'): number {
  const sides = table.map((length) => (length - (grid ? 1 : base)) / (place === 'corner' ? 1 : 2));
  return grid ? Math.max(...sides) : Math.hypot(...sides) - base;
}

/** Why some figures, which all have one `arrives`, could never come on in a scenario. */
function hindranceIn(explorer: Explorer, scenario: Scenario, arrives: Arrival, figures: Profile[]): string | undefined {
  const { fromRound, rule, clear } = arrives;
  if (fromRound > scenario.rounds)
    return `the battle is over before round ${fromRound}, so a force that has it is refused there. Lower \`from_round\``;
  if (clear > furthestFrom(scenario, 'corner'))
    return `nowhere on the table is ${clear} from an enemy. Lower \`clear\``;
  const setting = { scenario, rounds: roundsFrom(fromRound, scenario) };
  if (!rule || mayGive(explorer, rule, figures, setting, Boolean)) return undefined;
  return 'its `rule` is never true before the battle ends. Change that';
}

function findStranded(explorer: Explorer, figures: Profile[]): Problem[] {
  const { units, gear, scenarios } = explorer.ruleset;
  return [...units.values(), ...gear.values()].flatMap(({ name, arrives }) => {
    const own = figures.filter((figure) => figure.arrives === arrives);
    if (!arrives || own.length === 0) return [];
    const hindered = [...scenarios.values()].map((scenario) => ({
      name: scenario.name,
      why: hindranceIn(explorer, scenario, arrives, own),
    }));
    const never = [...new Set(hindered.flatMap(({ why }) => why ?? []))].map((why) => {
      const where = listNames(namesOf(hindered.filter((each) => each.why === why)), 'or');
      return `can never arrive in ${where}: ${why}.`;
    });
    const small = [...scenarios.values()].filter(
      (scenario, index) => !hindered[index].why && arrives.clear > furthestFrom(scenario, 'middle'),
    );
    const shutOut = `can't arrive in ${listNames(namesOf(small), 'or')} while any enemy is in the middle of the table, since nowhere is ${arrives.clear} from there. Lower \`clear\`.`;
    return [...never, ...(small.length > 0 ? [shutOut] : [])].map((words) =>
      problem(`${quote(name)} ${words}`, arrives.span),
    );
  });
}

/** A transport that nothing at all fits is refused when the file is read. */
function findCramped({ units }: Ruleset, figures: Profile[]): Problem[] {
  const troops = figures.filter((profile) => !isLeader(profile));
  return [...units.values()].flatMap(({ name, groupSize, transports }) => {
    if (!transports) return [];
    const seats = transports.figures * (groupSize?.[1] ?? 1);
    const sizes = troops.filter((profile) => mayRide([{ profile, count: 1 }], transports)).map(fewestOf);
    if (sizes.length === 0 || sizes.some((size) => size <= seats)) return [];
    return problem(
      `Only a leader on his own fits in ${quote(name)}: the smallest group that may ride has ${Math.min(...sizes)} figures. Raise this, or lower a \`group_size\`.`,
      transports.span,
    );
  });
}

/** `figures` are one of each unit, bare and with gear. */
export function findMissionSlips(ruleset: Ruleset, root: Spot, figures: Profile[]): Problem[] {
  const explorer = new Explorer(ruleset, WORK_ALLOWED);
  const ofScenarios = [...ruleset.scenarios.values()].flatMap((scenario) => {
    const spot = root.in('scenarios').in(scenario.name);
    const scoreless = figures.length > 0 ? findScoreless(explorer, scenario, figures, spot) : [];
    return [...findFirsts(ruleset, scenario, spot), ...scoreless];
  });
  return [...ofScenarios, ...findStranded(explorer, figures), ...findCramped(ruleset, figures)];
}
