import { nameKey } from '../../base/names.ts';
import { quote } from '../../base/problems.ts';
import { hasSpareHits } from '../../dice/hit-by-hit.ts';
import type { AttackPhase, MovePhase, Phase, Reaction, Turn, Use } from '../model.ts';
import { type Formulas, settledValue } from '../read/formulas.ts';
import type { PhaseData, ReactionData, UseData } from '../read/schema.ts';
import type { Spot } from '../read/spot.ts';
import { type Reading, readTags } from './parts.ts';
import { readArc } from './shapes.ts';
import { checkLumps, checkRolls } from './shared-rolls.ts';

const KEYS: Record<Phase['kind'], (keyof PhaseData)[]> = {
  move: ['move', 'run', 'charge', 'charge_test', 'short_charge', 'pivot', 'limit', 'by', 'note'],
  test: ['test', 'by', 'note'],
  attack: [
    'shoot',
    'melee',
    'aid',
    'by',
    'at',
    'casualties',
    'acts',
    'against',
    'reach',
    'ranks',
    'arc',
    'split',
    'weapons',
    'rolls',
    'order',
    'simultaneous',
    'note',
  ],
};
/** Keys that would do nothing without another. */
const NEEDS: Partial<Record<keyof PhaseData, keyof PhaseData>> = {
  short_charge: 'charge',
  against: 'melee',
  reach: 'melee',
};

/** Nothing, if the options rule it out. */
function readUse(data: UseData, spot: Spot, formulas: Formulas): Use | undefined {
  const rule = formulas.rule(typeof data === 'string' ? spot : spot.in('rule'), 'effects');
  const when = formulas.certain(spot.in('when'), 'truth');
  const range = formulas.ofBearer(spot.in('range'));
  const settled = when && settledValue(when, spot);
  if (!rule || settled === false) return undefined;
  const needsWeapon = typeof data === 'string' ? undefined : data.needs_weapon;
  return { rule, key: nameKey(rule.name), when: settled ? undefined : when, range, needsWeapon, span: spot.span };
}

function readUses(data: PhaseData, key: 'shoot' | 'melee' | 'aid' | 'test', spot: Spot, formulas: Formulas): Use[] {
  return spot.itemsIn(data, key).flatMap(([use, at]) => {
    if ((key === 'melee' || key === 'test') && at.in('range').exists) {
      at.in('range').complain(`A \`${key}\` has no range. Remove this, or test \`distance\` under \`when\`.`);
    }
    if (key === 'test' && at.in('needs_weapon').exists)
      at.in('needs_weapon').complain('A `test` is made with no weapon. Remove this, or use `when`.');
    return readUse(use, at, formulas) ?? [];
  });
}

function readMove(data: PhaseData, spot: Spot, formulas: Formulas): MovePhase | undefined {
  const [move, run, charge] = ['move', 'run', 'charge'].map((key) => formulas.rule(spot.in(key), 'number'));
  const test = spot.in('charge_test');
  const chargeTest = formulas.check(test.in('rule').exists ? test.in('rule') : test, [test.in('passed_if')]);
  const rule = formulas.rule(spot.in('limit').in('rule'), 'number');
  const limit = rule && { rule, per: data.limit?.per ?? 'side', counts: data.limit?.counts ?? 'figure' };
  const shortCharge = data.short_charge ?? 'stays';
  return (
    move && {
      kind: 'move',
      move,
      run,
      charge,
      chargeTest,
      shortCharge,
      pivot: data.pivot,
      by: data.by ?? 'figure',
      limit,
    }
  );
}

function attackOf(
  data: PhaseData,
  [shoot, melee, aid]: Use[][],
  spot: Spot,
  { formulas, file }: Reading,
): AttackPhase | undefined {
  const by = data.by ?? 'figure';
  const at = data.at ?? ({ figure: 'figure', group: 'group', side: 'in-range' } as const)[by];
  const single = by === 'figure' && at === 'figure';
  if (!single && data.against === 'each') spot.in('against').complain('Only single figures can fight `each` foe.');
  if (!single && data.aid)
    spot.in('aid').complain('Aid is given by one figure to another. Give it a phase of its own.');
  if (data.at === 'figure' && data.casualties) {
    spot
      .in('casualties')
      .complain('With `at: figure`, the figure that is aimed at takes every hit. Remove one of the two.');
  }
  const spilling = (uses: Use[]): Use[] =>
    uses.map((use) => ({
      ...use,
      spills: single && !data.at && hasSpareHits(use.rule, file.wounds !== 1 && file.wounds?.excess === 'carried'),
    }));
  checkRolls(data, [...shoot, ...melee], spot);
  checkLumps(data, [...shoot, ...melee], spot, file);
  const phase: AttackPhase = {
    kind: 'attack',
    shoot: spilling(shoot),
    // Each foe has an attack of its own.
    melee: data.against === 'each' ? melee : spilling(melee),
    aid,
    by,
    at,
    casualties: data.casualties ?? 'owner',
    acts: data.acts ?? 'each-side',
    against: data.against ?? 'one',
    reach: data.reach,
    ranks: formulas.certain(spot.in('ranks'), 'number'),
    arc: readArc(data.arc, spot.in('arc')),
    split: data.split ?? false,
    weapons: data.weapons ?? 'best',
    order: formulas.certain(spot.in('order'), 'number'),
    simultaneous: formulas.switch(spot.in('simultaneous')),
  };
  return shoot.length + melee.length + aid.length > 0 ? phase : undefined;
}

function readPhase(data: PhaseData, spot: Spot, reading: Reading): Phase | undefined {
  const { formulas } = reading;
  const attacks = data.shoot ?? data.melee ?? data.aid;
  const kind = data.move !== undefined ? 'move' : data.test ? 'test' : attacks && 'attack';
  if (!kind) {
    const moving = (['charge', 'run'] as const).find((key) => data[key] !== undefined);
    const advice = moving ? ` Put ${quote(moving)} beside \`move\`, in the same phase.` : '';
    return spot.complain(`A phase needs one of \`move\`, \`shoot\`, \`melee\`, \`aid\` and \`test\`.${advice}`);
  }
  for (const key of Object.keys(data) as (keyof PhaseData)[]) {
    const [{ keySpan }, needed] = [spot.in(key), NEEDS[key]];
    if (!KEYS[kind].includes(key)) {
      spot.complain(
        `${quote(key)} doesn't belong in ${kind === 'attack' ? 'an' : 'a'} ${kind} phase. Move it to another.`,
        keySpan,
      );
    } else if (needed && data[needed] === undefined) {
      spot.complain(`${quote(key)} does nothing without ${quote(needed)}. Add that, or remove this.`, keySpan);
    }
  }
  if (kind === 'move') return readMove(data, spot, formulas);
  if (kind === 'attack') {
    const uses = (['shoot', 'melee', 'aid'] as const).map((key) => readUses(data, key, spot, formulas));
    return attackOf(data, uses, spot, reading);
  }
  const tests = readUses(data, 'test', spot, formulas);
  return tests.length > 0 ? { kind, tests, by: data.by ?? 'figure' } : undefined;
}

const isNamedByWeapon = (key: string, { file }: Reading): boolean =>
  [file.templates, file.units, file.gear]
    .flatMap((section) => Object.values(section ?? {}))
    .some(({ weapon }) => [weapon ?? []].flat().some(({ rule }) => [rule].flat().map(nameKey).includes(key)));

function readReaction(data: ReactionData, spot: Spot, reading: Reading): Reaction | undefined {
  const { formulas, vocabulary } = reading;
  const { after } = data;
  if ((after === 'event') !== (data.event !== undefined))
    spot.complain('`after: event` and `event: NAME` go together.');
  if (after === 'event' && data.tag) spot.in('tag').complain('Use `when` to limit who reacts to an event.');
  if (after === 'casualty' && data.by === 'figure') {
    spot.in('by').complain("A casualty can't react. Choose `group`, `every-group` or `side`.");
  }
  const event = data.event && spot.in('event').find(data.event, formulas.rulebook.events, 'an event that a rule notes');
  const [tag] = readTags(data.tag, spot.in('tag'), vocabulary.tags);
  const use = readUse(data, spot, formulas);
  const by = data.by ?? 'group';
  if (!use || after !== 'move' || !isNamedByWeapon(use.key, reading)) return use && { ...use, after, event, tag, by };
  if (by !== 'figure' && by !== 'group') spot.in('by').complain('Weapons are fired `by: figure` or `by: group`.');
  const attack = attackOf(
    { by: by === 'figure' ? by : 'group', weapons: 'all' },
    [[{ ...use, needsWeapon: true }], [], []],
    spot,
    reading,
  );
  return { ...use, after, tag, by, attack };
}

export function readShare(written: string | number | undefined, spot: Spot): number | undefined {
  if (written === undefined) return undefined;
  const [, top, bottom, percent] = /^\s*([\d.]+)\s*(?:\/\s*([\d.]+)|(%))?\s*$/.exec(String(written)) ?? [];
  const share = Number(top) / (percent ? 100 : Number(bottom ?? 1));
  return share > 0 && share <= 1 ? share : spot.complain('Give the share that must be lost, such as `1/3` or `50%`.');
}

export function readTurn(spot: Spot, reading: Reading): Turn | undefined {
  const { file, formulas } = reading;
  if (!file.turn) return undefined;
  const { order: written = 'sides', phases, coherency, overlap, break_points: breaks } = file.turn;
  const bag = written === 'bag';
  const order = bag ? 'groups' : written;
  const together = phases.some(({ move, by }) => move !== undefined && by === 'group');
  if (!together && typeof coherency === 'number')
    spot
      .in('coherency')
      .complain('This is for groups that move together. Add `by: group` to the move, or remove this.');
  for (const [phase, at] of spot.in('phases').items(phases)) {
    if (phase.acts === 'first' && order !== 'phases') at.in('acts').complain('`acts: first` needs `order: phases`.');
    if (overlap !== undefined && phase.against === 'each')
      at.in('against').complain('With `overlap`, each file fights the one enemy that it meets. Remove one of the two.');
    if (order !== 'groups') continue;
    if (phase.by === 'side') at.in('by').complain("When groups take turns, a whole side can't act together.");
    if (phase.limit && phase.limit.per !== 'group')
      at.in('limit').complain('When groups take turns, add `per: group`.');
  }
  return {
    order,
    initiativeEachRound: formulas.switch(spot.in('initiative_each_round')) || bag,
    bag,
    coherency: together && coherency !== 'none' ? (coherency ?? 'usual') : undefined,
    overlap,
    phases: spot.itemsIn(file.turn, 'phases').flatMap(([data, at]) => readPhase(data, at, reading) ?? []),
    reactions: spot.itemsIn(file.turn, 'reactions').flatMap(([data, at]) => readReaction(data, at, reading) ?? []),
    breakGroup: readShare(breaks?.group, spot.in('break_points').in('group')),
    breakSide: readShare(breaks?.side, spot.in('break_points').in('side')) ?? 1,
  };
}
