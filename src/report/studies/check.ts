import { describeProblem } from '../../base/problems.ts';
import type { CheckResult, GearRead, PartRead, StatRead, UnitRead } from '../../studies/check/result.ts';
import type { Draft, Exhibit } from '../presentation.ts';
import { type Column, left, right } from '../tables/table.ts';
import { counted } from '../text/numbers.ts';
import { rulesUsed, sentences } from '../text/phrases.ts';
import { dutiesOf, rolesOf, scenariosOf } from './check-missions.ts';

const TERMINAL_ROWS = 100;
const TRIED = {
  all: 'The rules for moves, attacks and tests were worked out for every pairing of units, bare and with each piece of gear.',
  sample: 'The rules for moves, attacks and tests were worked out for a sample of the pairings of units and gear.',
};

const cellOf = ({ value }: StatRead): string => (typeof value === 'boolean' ? (value ? 'yes' : 'no') : String(value));
const statColumns = (stats: StatRead[] = []): Column[] => stats.map(({ name }) => right(name));

const costsOf = ({ cost, groupCost }: PartRead, priced: boolean): string[] => [
  priced ? String(cost) : '',
  groupCost === 0 ? '' : String(groupCost),
];

const COSTS = [right('Cost'), right('Group cost')];

function unitsOf(units: UnitRead[], priced: boolean): Exhibit {
  const others = ['Group size', 'Base', 'Files', 'Carries', 'May take', 'Tags', 'Factions', 'Fights'].map(left);
  const unlimited = units.some(({ mayTake }) => mayTake) ? 'any gear' : '';
  const rows = units.map((unit) => [
    unit.name,
    ...costsOf(unit, priced),
    ...unit.stats.map(cellOf),
    [...new Set(unit.groupSize)].join(' to '),
    unit.base?.join(' × ') ?? '',
    String(unit.files ?? ''),
    unit.carries.join(', '),
    unit.mayTake ? unit.mayTake.join(', ') || 'nothing' : unlimited,
    unit.tags.join(', '),
    unit.factions.join(', '),
    unit.fights ? '' : 'no',
  ]);
  const note = units.some(({ carries }) => carries.length > 0)
    ? 'Stats are before the gear that it carries.'
    : undefined;
  return { title: 'Units', columns: [left('Unit'), ...COSTS, ...statColumns(units[0]?.stats), ...others], rows, note };
}

function gearOf(gear: GearRead[], priced: boolean): Exhibit {
  const signed = (stat: StatRead): string => `${stat.name} ${cellOf(stat).startsWith('-') ? '' : '+'}${cellOf(stat)}`;
  const rows = gear.map((piece) => [
    piece.name,
    ...costsOf(piece, priced),
    ...[
      piece.slots,
      [
        ...piece.set.map((stat) => `${stat.name} becomes ${cellOf(stat)}`),
        ...piece.add.map(signed),
        ...(piece.base ? [`base ${piece.base.join(' × ')}`] : []),
        ...(piece.files === undefined ? [] : [`files ${piece.files}`]),
        ...(piece.isFormation ? ['taken or left by a move'] : []),
        ...(piece.weapons.length > 0 ? [counted(piece.weapons.length, 'weapon')] : []),
      ],
      piece.appliesTo ?? [],
      piece.only,
      piece.excludes,
      piece.tags,
      piece.factions,
    ].map((items) => items.join(', ')),
  ]);
  const others = ['Slot', 'Effect', 'Applies to', 'Only for', 'Not with', 'Tags', 'Factions'].map(left);
  return { title: 'Gear', columns: [left('Gear'), ...COSTS, ...others], rows };
}

function weaponsOf(parts: PartRead[]): Exhibit {
  const weapons = parts.flatMap(({ name: owner, weapons: own }) => own.map((weapon) => ({ ...weapon, owner })));
  const rows = weapons.map(({ owner, name, rules, ranges, minRange, stats, mayMove, needsSight, arc }) => [
    name === owner ? name : `${owner}: ${name}`,
    rules.join(', '),
    ranges.join(' / '),
    minRange > 0 ? String(minRange) : '',
    ...stats.map(cellOf),
    mayMove ?? '',
    String(arc ?? ''),
    needsSight === false ? 'no' : '',
  ]);
  const limits = [left('May move'), right('Arc'), left('Needs sight')];
  const columns = [
    left('Weapon'),
    left('Rule'),
    right('Range'),
    right('Min range'),
    ...statColumns(weapons[0]?.stats),
    ...limits,
  ];
  return { title: 'Weapons', columns, rows };
}

function verdictOf({ errors, warnings }: CheckResult): string {
  const tally = (count: number, noun: string): string => (count === 0 ? `no ${noun}s` : counted(count, noun));
  return `Found ${tally(errors.length, 'error')} and ${tally(warnings.length, 'warning')}.`;
}

export function presentCheck(result: CheckResult): Draft {
  const { kind, errors, tried, units, gear, scenarios = [] } = result;
  const ruleset = 'ruleset' in result ? result.ruleset : undefined;
  const parts = [...units, ...gear];
  const priced = parts.some(({ cost, groupCost }) => cost !== 0 || groupCost !== 0);
  const tables = [
    unitsOf(units, priced),
    gearOf(gear, priced),
    weaponsOf(parts),
    dutiesOf(parts),
    scenariosOf(scenarios),
    rolesOf(scenarios),
  ];
  const size = `${counted(units.length, 'unit')} and ${counted(gear.length, 'piece of gear', 'pieces of gear')}`;
  return {
    title: `Check of ${kind === 'experiment' ? 'an experiment on ' : ''}${ruleset?.name ?? 'a game'}`,
    findings: [
      sentences(verdictOf(result), ruleset && `The game has ${size}${priced ? '' : ', and no costs'}.`),
      ...errors.map((error) => describeProblem(error).split('\n')[0]),
      ...(result.taken ?? []),
    ],
    exhibits: tables.map((table) => ({ ...table, terminalRows: TERMINAL_ROWS })),
    method: sentences('Nothing was played.', tried && TRIED[tried], ruleset && rulesUsed(ruleset)),
  };
}
