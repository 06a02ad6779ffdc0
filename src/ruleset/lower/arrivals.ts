/** How a unit gets to the battle, and what it may do there: `arrives`, `scouts`, `transports`, `hides`, `deploys_last` and `holds`. */
import { nameKey } from '../../base/names.ts';
import { quote } from '../../base/problems.ts';
import type { Vocabulary } from '../../dice/check/vocabulary.ts';
import { evaluate } from '../../dice/exact/evaluate.ts';
import type { Rule } from '../../dice/program.ts';
import { contentsOf } from '../../dice/walk.ts';
import type { Arrival, Hiding, Part, Stat, TerrainKind, Transport } from '../model.ts';
import { HOW_TO_HIDE } from '../read/examples.ts';
import type { Formulas } from '../read/formulas.ts';
import type { GearData, UnitData } from '../read/schema.ts';
import type { Spot } from '../read/spot.ts';

interface Reading {
  stats: Map<string, Stat>;
  formulas: Formulas;
  vocabulary: Vocabulary;
  terrain: Map<string, TerrainKind>;
}

function isNeverTrue(rule: Rule): boolean {
  const { questions, measures } = contentsOf(rule);
  return questions.length === 0 && !measures && evaluate(rule, () => 0).outcomes.every(({ value }) => !value);
}

function readArrival(written: UnitData['arrives'], spot: Spot, { formulas }: Reading): Arrival | undefined {
  if (typeof written !== 'object')
    return spot.complain('Say when and where, as in `{ from_round: 2, rule: D6 >= 4, at: flank }`.');
  const rule = formulas.rule(spot.in('rule'), 'truth');
  if (rule && isNeverTrue(rule))
    spot.in('rule').complain('This is never true, so it could never arrive. Change it, or remove it.');
  if (rule && contentsOf(rule).measures) spot.in('rule').complain('A unit that is off the table has no `distance`.');
  const { from_round: fromRound = 1, at = 'edge', clear = 0 } = written;
  return { fromRound, rule, at, clear, span: spot.span };
}

function readTransport(written: UnitData['transports'], spot: Spot, { vocabulary }: Reading): Transport | undefined {
  const { figures, of } = typeof written === 'object' ? written : { figures: written, of: undefined };
  if (typeof figures !== 'number' || !Number.isInteger(figures) || figures < 1)
    return spot.complain(
      'Give the number of figures that it carries, such as `10`, or `{ figures: 10, of: infantry }`.',
    );
  const known = of !== undefined && spot.in('of').find(of, vocabulary.tags, 'a unit, gear or tag');
  return { figures, of: known ? nameKey(of) : undefined, span: spot.span };
}

function readScouting(written: UnitData['scouts'], spot: Spot, { formulas }: Reading): Rule | undefined {
  if (!/^(true|false|yes|no)$/i.test(String(written))) return formulas.rule(spot, 'number');
  return spot.complain('Give the length of its free move, such as `6` or `2D6`, or leave this out.');
}

function readHiding(
  { hides, arrives }: UnitData | GearData,
  spot: Spot,
  { terrain, stats }: Reading,
): Hiding | undefined {
  if (typeof hides !== 'object') return spot.complain(HOW_TO_HIDE);
  if (arrives !== undefined && !stats.has('arrives'))
    spot.complain("A unit that `arrives` starts off the table, so it can't hide on it. Remove one of the two.");
  return { in: hides.in && spot.in('in').find(hides.in, terrain, 'a kind of terrain')?.key, within: hides.within ?? 0 };
}

function readLateness(written: UnitData['deploys_last'], spot: Spot, { vocabulary }: Reading): Part['deploysLast'] {
  if (typeof written === 'boolean') return written;
  if (typeof written !== 'string' || vocabulary.roles.size === 0)
    return spot.complain('Write `true`, `false`, or the name of a role under the `sides` of a scenario.');
  return spot.find(written, vocabulary.roles, 'a role') && nameKey(written);
}

/** A key that is also the name of a stat means the stat. */
export function readDuties(
  data: UnitData | GearData,
  spot: Spot,
  reading: Reading,
): Pick<Part, 'arrives' | 'scouts' | 'transports' | 'holds' | 'hides' | 'deploysLast'> {
  const given = <Key extends 'arrives' | 'scouts' | 'transports' | 'holds' | 'hides' | 'deploys_last'>(
    key: Key,
  ): boolean => {
    if (reading.stats.has(key) && typeof data[key] === 'object')
      spot
        .in(key)
        .complain(`This game has a stat named ${quote(key)}, which holds one value. To use the key, rename the stat.`);
    return data[key] !== undefined && !reading.stats.has(nameKey(key));
  };
  const holds = given('holds') ? data.holds : undefined;
  if (holds !== undefined && typeof holds !== 'boolean') spot.in('holds').complain('Write `true` or `false`.');
  return {
    arrives: given('arrives') ? readArrival(data.arrives, spot.in('arrives'), reading) : undefined,
    scouts: given('scouts') ? readScouting(data.scouts, spot.in('scouts'), reading) : undefined,
    transports: given('transports') ? readTransport(data.transports, spot.in('transports'), reading) : undefined,
    hides: given('hides') ? readHiding(data, spot.in('hides'), reading) : undefined,
    deploysLast: given('deploys_last') ? readLateness(data.deploys_last, spot.in('deploys_last'), reading) : undefined,
    holds: holds as boolean | undefined,
  };
}
