/** The studies in a balance report's details: which units each has, and how its battles are shared among them. */

import type * as z from 'zod';
import { getOrMake, middleValue } from '../../base/maps.ts';
import { listNames, namesOf } from '../../base/names.ts';
import { attempt, type Problem, quote, refuse } from '../../base/problems.ts';
import { type Force, sizeOfForce, textOfForce } from '../../ruleset/forces/force.ts';
import type { Profile } from '../../ruleset/forces/profile.ts';
import type { Ruleset } from '../../ruleset/model.ts';
import { randomFrom } from '../../stats/random.ts';
import { Armies } from '../armies/armies.ts';
import { costOfProfile } from '../armies/budget.ts';
import { cheapestFirst } from '../armies/builder.ts';
import { fieldableUnits, MOST_PROFILES } from '../armies/profiles.ts';
import type { StudyResult } from '../catalogue.ts';
import { curve, prepareCurve } from '../curve/curve.ts';
import { duel } from '../duel.ts';
import type { Field } from '../field/field.ts';
import { Kits } from '../field/kits.ts';
import { forcesIn } from '../field/pairs.ts';
import { listsOf } from '../field/rates.ts';
import { legalKits, loadouts } from '../loadouts.ts';
import { matrix } from '../matrix.ts';
import type { Play } from '../options.ts';
import { skirmish } from '../skirmish/skirmish.ts';
import type { Study } from '../study.ts';
import type { Efforts } from './effort.ts';
import { spread } from './roster-sample.ts';

/** The battles are for this many of each. More of them share the same battles. */
const USUAL = { loadouts: 4, kits: 6, matrix: 10, curves: 6, opponents: 4 };
/** A page with more units would be too long to read, so it has a sample of the usual number. */
const MOST = { loadouts: 12, curves: 24, matrix: MOST_PROFILES };
/** For one win rate. If there are too few battles to give each so many, the study has a sample too. */
const FEWEST_TRIALS = 40;
/** The points of a cost curve that find where it breaks even, and those that only draw it, which have this share of the trials. */
const CURVE = { near: 4, others: 9, outline: 0.2 };
/** A unit always has room for so many kits. */
const FEWEST_KITS = 12;
/** With fewer each, most whole kits are too close to call, and single pieces of gear say more. */
const KIT_TRIALS = 100;
const MOST_SINGLE_KITS = 100;
const DUELS = 10_000_000;
/** The skirmish is between the most typical of this many pairs of lists. */
const PAIRS = 25;

export interface Detail {
  study: Study<z.ZodObject, StudyResult>;
  options: Record<string, unknown>;
  /** Unless the user asks for some. */
  trials: number;
  /** Of what it leaves out. */
  warnings?: string[];
}

/** Every unit. If there are fewer than `wanted`, some pieces of gear follow, on one of them in turn. */
function showcase(armies: Armies, units: Profile[], wanted: number): Profile[] {
  const room = wanted - units.length;
  if (room <= 0) return units;
  const [{ ruleset }, kits] = [armies, new Kits(armies.ruleset, armies.scenario)];
  const armed = new Map<string, Profile[]>();
  for (const unit of cheapestFirst(ruleset, units)) {
    for (const [gear, profile] of kits.singles(unit)) {
      if (!armies.faultOf(profile)) getOrMake(armed, gear.key, () => []).push(profile);
    }
  }
  const firsts = [...armed.values()].map(([first]) => first);
  const bearers = cheapestFirst(ruleset, firsts).map(({ gear }, index) => {
    const profiles = armed.get(gear[0].key) as Profile[];
    return profiles[index % profiles.length];
  });
  // Weapons have more to show than a change of stats does, so they get the larger share.
  const armedWith = bearers.filter(({ gear }) => gear[0].weapons.length > 0);
  const weapons = spread(armedWith, Math.ceil((2 * room) / 3));
  const others = bearers.filter((profile) => !weapons.includes(profile));
  return [...units, ...spread(others, room - weapons.length), ...weapons];
}

/** All of the units, if there is `room`. Otherwise a sample, which a warning names. */
function unitsFor(study: keyof typeof MOST, ruleset: Ruleset, units: Profile[], room: number): [Profile[], string[]] {
  if (units.length <= Math.max(USUAL[study], Math.min(MOST[study], room))) return [units, []];
  const sample = spread(cheapestFirst(ruleset, units), USUAL[study]);
  const command = study === 'curves' ? 'curve' : study;
  const warning = `For its ${study}, the report takes a sample of ${sample.length} units out of ${units.length}${ruleset.priced ? ', from cheap to dear' : ''}: ${listNames(namesOf(sample))}. Use ${quote(command)} for others.`;
  return [sample, [warning]];
}

/** Each piece of gear on its own, for a unit with too many kits to play them all. */
function singleKits(kits: Kits, unit: Profile, most: number): string[] {
  const singles = kits.singles(unit);
  return ['none', ...spread(singles, most).map(([, { name }]) => name.slice(`${unit.name} + `.length))];
}

function loadoutDetails(armies: Armies, units: Profile[], battles: number): Detail[] {
  const { ruleset, scenario } = armies;
  const kits = new Kits(ruleset, scenario);
  const equipped = units.filter((unit) => kits.singles(unit).length > 0);
  // A kit has a win rate at equal numbers, and one at equal points.
  const rates = battles / (ruleset.priced ? 2 : 1);
  const [chosen, sampled] = unitsFor('loadouts', ruleset, equipped, rates / (FEWEST_KITS * FEWEST_TRIALS));
  // Past the usual number of units, each has fewer battles and the whole has more.
  const each = rates / Math.sqrt(USUAL.loadouts * Math.max(USUAL.loadouts, chosen.length));
  const room = Math.max(FEWEST_KITS, Math.floor(each / KIT_TRIALS));
  const details = chosen.flatMap((unit): Detail[] => {
    const all = legalKits(armies, unit);
    const named = all && all.length <= room ? undefined : singleKits(kits, unit, Math.min(room, MOST_SINGLE_KITS));
    const count = (named ?? all ?? []).length;
    const warnings = named && [
      `${quote(unit.name)} has too many kits for a report, so these are single pieces of gear. Use \`loadouts\` for others.`,
    ];
    const trials = Math.max(FEWEST_TRIALS, each / Math.max(count, USUAL.kits));
    return count > 1 ? [{ study: loadouts, options: { unit: unit.name, kits: named }, trials, warnings }] : [];
  });
  if (details.length > 0) details[0].warnings = [...sampled, ...(details[0].warnings ?? [])];
  return details;
}

/** Two different lists of equal points, if there are any, whose sizes are nearest to the median. They are for the first scenario's roles. */
function typicalPair(play: Play, field: Field): string[] {
  const lists = listsOf(play, field);
  const drawn = Array.from({ length: PAIRS }, () => lists.pair());
  const unlike = drawn.filter(([a, b]) => textOfForce(a) !== textOfForce(b));
  const median = middleValue(drawn.flat().map(sizeOfForce));
  const oddity = (pair: Force[]): number => pair.reduce((sum, list) => sum + Math.abs(sizeOfForce(list) - median), 0);
  const [pair] = (unlike.length > 0 ? unlike : drawn).sort((one, other) => oddity(one) - oddity(other));
  return forcesIn([lists.sizer, lists.sizer], pair, play.postings[0], randomFrom(play.seed)).map(textOfForce);
}

/** A unit that none of them can play joins `warnings`. `isUsual` unless the user asked for trials or a precision. */
export function detailsOf(play: Play, field: Field, efforts: Efforts, isUsual: boolean, warnings: string[]): Detail[] {
  const { ruleset } = play;
  const armies = new Armies(ruleset, play.scenario);
  const canPlay = (profile: Profile, problems: Problem[] = []): boolean =>
    attempt(problems, () => {
      const fault = armies.faultOf(profile);
      return fault ? refuse(fault) : costOfProfile(ruleset, profile);
    }) !== undefined;
  const problems: Problem[] = [];
  const units = fieldableUnits(armies, warnings).filter((unit) => canPlay(unit, problems));
  warnings.push(...problems.map(({ message }) => `${message} It is not in the matrix or the curves.`));
  const names = (chosen: Profile[], wanted: number): string[] =>
    namesOf(showcase(armies, chosen, wanted).filter((profile) => canPlay(profile)));
  const [inMatrix, ofMatrix] = unitsFor('matrix', ruleset, units, Math.sqrt((2 * efforts.matrix) / FEWEST_TRIALS));
  const perCurve = efforts.curves / (CURVE.near + CURVE.outline * CURVE.others);
  const [inCurves, ofCurves] = unitsFor('curves', ruleset, units, perCurve / (4 * FEWEST_TRIALS));
  const [profiles, curves] = [names(inMatrix, USUAL.matrix), names(inCurves, USUAL.curves)];
  const [[a, b = a], [listA, listB]] = [profiles, typicalPair(play, field)];
  const side = Math.max(USUAL.matrix, profiles.length);
  const near = Math.max(FEWEST_TRIALS, perCurve / Math.max(USUAL.curves, curves.length));
  const outline = Math.max(FEWEST_TRIALS, Math.ceil(CURVE.outline * near));
  const pairings: Detail = {
    study: matrix,
    options: { profiles },
    trials: Math.max(FEWEST_TRIALS, efforts.matrix / ((side * (side - 1)) / 2)),
    warnings: ofMatrix,
  };
  return [
    ...loadoutDetails(armies, units, efforts.loadouts),
    ...(a === b ? [] : [pairings]),
    {
      study: {
        ...curve,
        prepare: (rules, options, locate) => prepareCurve(rules, options, locate, isUsual ? outline : undefined),
      },
      options: { profiles: curves, against: names(inCurves, USUAL.opponents) },
      trials: near,
      warnings: ofCurves,
    },
    {
      study: skirmish,
      options: { a: listA, b: listB, field: undefined, list: undefined },
      trials: Math.max(FEWEST_TRIALS, efforts.skirmish),
    },
    { study: duel, options: { a, b }, trials: DUELS },
  ];
}
