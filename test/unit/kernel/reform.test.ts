import { describe, expect, it } from 'vitest';
import { renderText } from '../../../src/report/formats/terminal.ts';
import { costOfForce } from '../../../src/ruleset/forces/cost.ts';
import { scenarioOf } from '../../../src/ruleset/play/in-play.ts';
import { takeCensus } from '../../../src/studies/price/items.ts';
import { boardFor, game, logOf, logsOf, matchUp, only } from '../../support/arena.ts';
import { audit } from '../../support/audit/audit.ts';
import { force, study } from '../../support/game.ts';
import { d6, playScripted } from '../../support/scripted-dice.ts';

const musket = { rule: 'fire', range: 12, may_move: 'half' };
/** A line hits on 2s, and any other formation on 6s. */
const VOLLEYS = 'if D6 >= (if self has line then 2 else 6): wound target';

/** A `post` can't move or change, and outlasts any battle. */
const drill = ({ fire = VOLLEYS, gear = {}, units = {}, turn = {}, scenario = {}, move = {}, ...rest } = {}) =>
  game({
    stats: { speed: 4, wounds: 1 },
    wounds: { stat: 'wounds' },
    units: {
      man: { weapon: musket },
      rider: { weapon: musket, tags: 'mounted' },
      chief: { tags: 'leader', gear: [] },
      post: { wounds: 500, tactic: 'hold', gear: [] },
      ...units,
    },
    gear: { line: { files: 'self.group_size / 2 round up', excludes: 'mounted' }, ...gear },
    rules: { fire },
    phases: [{ move: 'self.speed', by: 'group', ...move }, { shoot: 'fire' }],
    turn: { reform: 'line', ...turn },
    scenario: { rounds: 6, sides: { red: { first: true }, blue: {} }, ...scenario },
    ...rest,
  });

const changes = (log) => [...new Set(only(log, 'reform').map(({ round, into }) => `round ${round}: ${into}`))];
const shotsByRound = (log) => [1, 2, 3].map((round) => only(log, 'roll', { side: 0, round }).length);

describe('a change of formation', () => {
  it('takes the whole move, and gives the shape and the odds of the new one about the same centre', () => {
    const log = logOf(drill(), '8 man', 'post', 'auto');
    const [before, after] = only(log, 'form', { figure: 0 });
    expect([changes(log), shotsByRound(log)]).toEqual([['round 1: 0'], [0, 8, 8]]);
    expect(before.hasFront).toBe(false);
    expect(after).toMatchObject({ x: before.x, y: before.y, hasFront: true, halfWidth: 1.5, halfDepth: 0.5 });
  });

  it('is open to a unit that carries another formation', () => {
    const units = { man: { weapon: musket, carries: 'column' } };
    const ruleset = drill({ units, gear: { column: { files: 2 } }, turn: { reform: ['line', 'column'] } });
    const log = logOf(ruleset, '8 man', 'post', 'auto');
    expect([changes(log), shotsByRound(log)]).toEqual([['round 1: 0'], [0, 8, 8]]);
  });

  it('rolls no die, and the next shots are on the new table', () => {
    const ruleset = drill({
      move: { move: 4 },
      scenario: { rounds: 2 },
      units: { post: { tactic: 'hold', gear: [], wounds: 9 } },
    });
    const log = playScripted(ruleset, '2 man', 'post', 'auto', [d6(1), d6(2)]);
    expect(only(log, 'wound')).toHaveLength(1);
  });

  it('is undone for the next battle, so that a trial is the same whatever came before', () => {
    const [ruleset, fresh] = [drill(), boardFor(drill())];
    const third = logsOf(ruleset, '8 man', '8 man', 'auto', 3)[2];
    const kinds = (log) => log.map(({ kind, figure, x }) => [kind, figure, x]);
    expect(kinds(fresh.record(matchUp(fresh.ruleset, '8 man', '8 man', 'auto'), 1, 2))).toEqual(kinds(third));
  });

  it('is only for a body that may have that gear, though a leader goes along', () => {
    const changed = (force) => only(logOf(drill(), force, 'post', 'auto'), 'reform').length;
    expect(['8 rider', '(7 man, rider)', '(7 man, chief)'].map(changed)).toEqual([0, 0, 8]);
  });

  it('needs room', () => {
    const wide = { line: { files: 'self.group_size' } };
    const changed = (width) =>
      changes(logOf(drill({ gear: wide, scenario: { table: [width, 40] } }), '12 man', 'post', 'auto'));
    expect([changed(11), changed(13)]).toEqual([[], ['round 1: 0']]);
  });

  it('is never made under a fixed tactic', () => {
    expect(changes(logOf(drill(), '8 man', 'post', 'stand'))).toEqual([]);
  });

  it('is checked by the audit', () => {
    const ruleset = drill();
    const log = logOf(ruleset, '8 man', 'post', 'auto');
    const without = { ...ruleset, turn: { ...ruleset.turn, reform: [] } };
    expect(audit(without, scenarioOf(ruleset), log)[0]).toContain('changes formation when it may not');
  });

  it('is told in a replay, and left out of a duel with a warning', async () => {
    const replay = await study('replay', drill(), { a: '8 man', b: 'post' });
    expect(renderText(JSON.parse(JSON.stringify(replay)))).toContain("A's 8 man reform in line");
    const { warnings } = await study('duel', drill(), { a: 'man', b: 'man', distance: 5 });
    expect(JSON.stringify(warnings)).toContain('keeps the formation that it starts in');
  });
});

describe('`auto`', () => {
  it('keeps a formation that is already the best, and leaves one that is worse', () => {
    expect(changes(logOf(drill(), '8 man + line', 'post', 'auto'))).toEqual([]);
    const skirmishing = drill({ fire: VOLLEYS.replace('2 else 6', '6 else 2') });
    expect(changes(logOf(skirmishing, '8 man + line', 'post', 'auto'))).toEqual(['round 1: -1']);
  });

  it('does not give up a volley for a change that gains nothing, or that comes too late', () => {
    expect(changes(logOf(drill({ fire: 'if D6 >= 4: wound target' }), '8 man', 'post', 'auto'))).toEqual([]);
    expect(changes(logOf(drill({ scenario: { rounds: 1 } }), '8 man', 'post', 'auto'))).toEqual([]);
  });

  it('forms line for the sake of a test that only a volley sets off', () => {
    const rules = { fire: 'if D6 >= 6: wound target, note hit', panic: 'if D6 >= 4: rout group of self' };
    const turn = { reactions: [{ after: 'event', event: 'hit', rule: 'panic', when: 'target has line' }] };
    expect(changes(logOf(drill({ rules, turn }), '4 man', '12 post + wounds=1', 'auto'))).toEqual(['round 1: 0']);
  });

  it('makes a long march in column, and forms line before it fights', () => {
    const gear = { column: { files: 2, add: { speed: 6 } } };
    const ruleset = drill({
      gear,
      turn: { reform: ['line', 'column'] },
      scenario: { table: [40, 120], gap: 60, rounds: 20 },
    });
    const log = logOf(ruleset, '8 man', 'post + wounds=30 + speed=0', 'auto');
    expect(changes(log).map((change) => change.slice(-1))).toEqual(['1', '0']);
    expect(Math.max(...only(log, 'move').map(({ allowance }) => allowance))).toBe(10);
  });
});

describe('`reform`', () => {
  it.each([
    [{ turn: { reform: 'lien' } }, /not gear.*line/s],
    [{ gear: { line: { files: 5, cost: 2 } } }, /has `cost`, which can't change/],
    [{ gear: { line: { files: 5, base: 2 } } }, /has `base`, which can't change/],
    [{ gear: { line: { files: 5, add: { wounds: 1 } } } }, /changes a figure's wounds/],
    [{ move: { by: 'figure' } }, /Only a body can change/],
  ])('is refused with %j', (change, message) => {
    expect(() => drill(change)).toThrow(message);
  });
});

describe('a formation has no price', () => {
  const ruleset = drill({
    gear: { column: { files: 2, add: { speed: 3 } } },
    turn: { reform: ['line', 'column'] },
    costs: { figure: 'self.speed' },
    lists: { budget: 40 },
  });

  it('under a formula', () => {
    expect(costOfForce(ruleset, force(ruleset, '5 man + column'))).toBe(20);
  });

  it('or among those that `price` finds', () => {
    const { items } = takeCensus(ruleset, [force(ruleset, '5 man + column')]);
    expect(items.all.map(({ name }) => name)).toEqual(['man']);
  });
});
