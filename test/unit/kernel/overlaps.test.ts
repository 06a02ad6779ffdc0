import { describe, expect, it } from 'vitest';
import { expectDuelMatches, game, logOf, logsOf, only } from '../../support/arena.ts';
import { study } from '../../support/game.ts';
import { d6, playScripted } from '../../support/scripted-dice.ts';

/** Each blow tells what it read, and does nothing that matters. */
const TELLING = `give target marked
if target.foes > 1: note outnumbered
if self.flanked: note harried
if target.flanked: note cornered
if aspect is not front: note outflanks`;

const lines = (overlap, { fight = TELLING, pivot = 0, melee = {}, units = {}, scenario = {}, ...rest } = {}) =>
  game({
    statuses: { marked: {} },
    units: { man: { files: 20, base: [1, 1] }, pike: { files: 6, base: [1, 1] }, loose: {}, ...units },
    rules: { fight },
    phases: [
      { move: 12, pivot, by: 'group' },
      { melee: 'fight', ...melee },
    ],
    turn: { overlap },
    scenario: { gap: 0, contact: 0.1, rounds: 1, ...scenario },
    ...rest,
  });

const blows = (log, side = 0) => only(log, 'roll', { side }).reduce((sum, { fellows }) => sum + 1 + fellows.length, 0);
const notes = (log, event, side = 0) => only(log, 'note', { side, event }).length;

/** The round after A has charged straight ahead. B's units stand still, at offsets from the middle of A's front. */
function againstPosts(overlap, force, posts, enemy, { round: wanted = 2, ...more } = {}) {
  const names = Object.keys(posts);
  const ruleset = lines(overlap, {
    ...more,
    units: {
      ...Object.fromEntries(names.map((name) => [name, { ...posts[name].unit, confined_to: name }])),
      camper: { confined_to: 'camp' },
    },
    terrain: Object.fromEntries([...names, 'camp'].map((name) => [name, {}])),
    scenario: {
      rounds: 2,
      terrain: [
        ...names.map((name) => ({ kinds: name, at: posts[name].at.map((offset) => 20 + offset), size: [0.5, 0.5] })),
        { kinds: 'camp', at: [10, 39], size: [20, 2] },
      ],
    },
  });
  return logOf(ruleset, force, `${enemy}, 9 camper`, 'rush').filter(
    ({ kind, round }) => kind === 'deploy' || round === wanted,
  );
}
const block = (right, ahead) => ({ unit: { files: 20, base: [1, 1] }, at: [right, ahead] });

describe('overlap', () => {
  it.each([
    [undefined, 8, 8],
    [1, 6, 4],
    [0, 4, 2],
  ])(
    'of %s lets %i of eight files strike four, %i of them at a figure with two foes',
    (overlap, strikers, outnumbered) => {
      const log = logOf(lines(overlap), '8 man', '4 man', 'hold');
      expect([blows(log), notes(log, 'outnumbered'), blows(log, 1)]).toEqual([strikers, outnumbered, 4]);
    },
  );

  it('goes by the width of bases, and lets every rank of those files fight', () => {
    const ruleset = lines(0, { units: { ogre: { base: [3, 3] } }, melee: { ranks: 2, by: 'group' } });
    expect(blows(logOf(ruleset, '18 pike', 'ogre', 'hold'))).toBe(6);
  });

  it('does not hold back a block that meets a loose body, nor that body', () => {
    expect([0, 1].map((side) => blows(logOf(lines(0), '8 man', '2 loose', 'hold'), side))).toEqual([8, 2]);
    expect(blows(logOf(lines(0), '8 loose', '2 man', 'hold'))).toBe(8);
  });

  it('gives a block that is met at one end only one overlap, and no flank attack', () => {
    const log = againstPosts(0, '12 man', { post: block(5, 3) }, '2 post');
    expect(['outnumbered', 'outflanks', 'cornered'].map((event) => notes(log, event))).toEqual([1, 0, 0]);
    expect([blows(log), blows(log, 1)]).toEqual([2, 2]);
  });

  it('lets a block swing round on to a flank only as far as its pivot allows', () => {
    // The post is level with A's front and off to its right, so lining up would take a right angle.
    const gaits = (pivot) =>
      only(againstPosts(0, '4 man', { post: block(9, 3) }, '2 post', { pivot, round: 1 }), 'move', { figure: 0 }).map(
        ({ gait }) => gait,
      );
    expect([gaits(90), gaits(70)]).toEqual([['charge'], ['walk']]);
  });

  it.each([
    [4, 360, 1],
    [5, 360, 0],
    [5, 90, 1],
  ])('has a block of %i files, with an arc of %i, turn %i times to a foe on its flank', (files, arc, turns) => {
    const ruleset = lines(0, {
      melee: { arc },
      units: { raider: { hides: { in: 'spot' } } },
      terrain: { spot: {} },
      scenario: {
        rounds: 2,
        sides: { raid: { first: true }, guard: {} },
        gap: 0.5,
        terrain: [{ kinds: 'spot', at: [30, 19], size: [1, 1] }],
      },
    });
    const log = logOf(ruleset, 'raider', `${files} man`, 'rush');
    expect([notes(log, 'outflanks') > 0, only(log, 'form', { side: 1 }).length - 1]).toEqual([true, turns]);
  });

  it('has each file fight the enemy that it meets', () => {
    const log = againstPosts(0, '10 man', { left: block(-3.5, 8), right: block(3, 8) }, '3 left, 2 right');
    const unitOf = ({ target }) => only(log, 'deploy', { figure: target })[0].unit;
    expect(only(log, 'roll', { side: 0 }).map(unitOf).sort()).toEqual(['left', 'left', 'left', 'right', 'right']);
  });

  it('rolls one die for each pair of files, and none for an overlap', () => {
    const ruleset = lines(0, { fight: 'if D6 + target.foes >= 7: kill target' });
    // The two end files are overlapped, so a 5 kills there and not in the middle. The survivors then miss.
    const log = playScripted(ruleset, '8 man', '12 pike', 'hold', [5, 5, 5, 5, 5, 5, ...Array(10).fill(1)].map(d6));
    expect(only(log, 'remove')).toHaveLength(2);
  });

  it.each([0, 1])('of %i is the same in a duel', (overlap) => {
    const fight = 'if D6 + target.foes - self.foes >= 5: kill target';
    const ruleset = lines(overlap, {
      fight,
      melee: { ranks: 1 },
      units: { deep: { files: 2, base: [1, 1] } },
      scenario: { gap: 3, rounds: 60 },
    });
    expectDuelMatches(ruleset, '6 man', '6 deep', 'rush', 2000);
  });

  it('is refused beside `against: each`, and is idle with no blocks', () => {
    expect(() => lines(0, { melee: { against: 'each' } })).toThrow(/each file fights the one enemy/);
    const { warnings } = lines(0, { fight: 'kill target', units: { man: {}, pike: {} } });
    expect(warnings.map(({ message }) => message)).toContainEqual(expect.stringContaining('`overlap` does nothing'));
  });
});

describe('flanked', () => {
  const posts = { front: block(0, 3), side: { unit: {}, at: [2.55, 1.9] } };

  it.each([
    [undefined, 4],
    [0, 1],
  ])('with an overlap of %s, is true of %i of four files that also fight to their front', (overlap, files) => {
    const log = againstPosts(overlap, '4 man', posts, '4 front, side');
    // The flanker's own blow is always at a flanked figure.
    expect([notes(log, 'harried'), notes(log, 'cornered', 1), notes(log, 'harried', 1)]).toEqual([files, files + 1, 0]);
  });

  it('follows from `aspect` in `odds`', async () => {
    const cornered = async (given) =>
      (await study('odds', lines(0), { rule: 'fight', self: 'man', target: 'man', given })).events.cornered ?? 0;
    expect([await cornered([]), await cornered(['aspect=rear'])]).toEqual([0, 1]);
  });

  it("leaves the name to a game's own status", () => {
    expect(() => lines(0, { statuses: { marked: {}, flanked: {} } })).toThrow(/flanked/);
    expect(
      lines(0, { statuses: { flanked: {} }, fight: 'if target is flanked: kill target\nelse: give target flanked' })
        .warnings,
    ).toEqual([]);
  });
});

it('a block that has slain all its foes strikes nobody else in that phase, though it has the reach', () => {
  const ruleset = game({
    units: { pike: { files: 3 }, chief: { tags: 'leader' }, man: {} },
    rules: { fight: 'if D6 >= 5: kill target' },
    phases: [{ move: 4 }, { melee: 'fight', reach: 3 }],
    turn: { overlap: 1 },
    scenario: { gap: 6 },
  });
  // The referee stops a battle at such an order.
  const logs = logsOf(ruleset, '(6 pike, chief)', '(4 man)', 'hold,rush', 30);
  expect(only(logs.flat(), 'roll', { unit: 'pike' }).length).toBeGreaterThan(30);
});

it('in `odds`, as many files meet a flank as the target has ranks', async () => {
  const ruleset = lines(0, { fight: 'if aspect is not rear: kill target', melee: { ranks: 1 } });
  const killed = async (aspect) => {
    const odds = await study('odds', ruleset, {
      rule: 'fight',
      self: '20 man',
      target: '18 pike',
      given: [`aspect=${aspect}`],
    });
    return odds.losses.target;
  };
  expect([await killed('front'), await killed('flank')]).toEqual([6, 3]);
});
