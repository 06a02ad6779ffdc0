import { describe, expect, it } from 'vitest';
import {
  apart,
  chanceOf,
  chronicles,
  distinct,
  does,
  notes,
  ofKind,
  rollsOf,
  sideOf,
} from '../../support/chronicle.ts';
import { bundled, study } from '../../support/game.ts';
import { across, DUMMY, play } from './indian-mutiny-field.ts';

const passes = (roll) => chanceOf(roll, (outcome) => notes(outcome, 'passed'));
const ours = (events) => events.filter(({ figure }) => sideOf(figure) === 0);
const lengthOf = (move) => Number(apart(move, move.board.get(move.figure)).toFixed(2));
const from = (least, most) => Array.from({ length: most - least + 1 }, (_, step) => least + step);

describe('movement', () => {
  const moves = (a, terrain = []) =>
    ofKind(play(a, 'soldier', { tactics: 'rush,hold', gap: 80, trials: 200, terrain }).flat(), 'move');

  it.each([
    ['soldier', 7, 12],
    ['soldier + horse', 12, 22],
    ['soldier + camel', 12, 22],
    ['soldier + elephant', 11, 16],
    ['soldier + bullock', 9, 14],
    ['soldier + bullock + wagon', 3, 8],
    ['gun-6 + bullock', 3, 8],
  ])('%s moves from %i to %i inches', (profile, least, most) => {
    expect(distinct(moves(profile).map(lengthOf))).toEqual(from(least, most));
  });

  it.each([
    ['road', 9, 14],
    ['rough', 5, 10],
    ['very-rough', 3, 8],
    ['jungle', 6, 6],
  ])('on foot, %s makes a move from %i to %i inches', (kind, least, most) => {
    expect(distinct(moves('soldier', across(kind, 100)).map(lengthOf))).toEqual(from(least, most));
  });

  it('a unit rolls once for its move', () => {
    for (const events of play('6 soldier', '6 soldier', { tactics: 'rush,hold', gap: 60, trials: 5 }))
      expect(distinct(ofKind(events, 'move').map(({ allowance }) => allowance))).toHaveLength(1);
  });

  it('the drop is rolled each round', () => {
    const [events] = play('soldier + bow', DUMMY, { tactics: 'rush', gap: 80, rounds: 20 });
    expect(distinct(ofKind(events, 'round').map(({ first }) => first))).toEqual([0, 1]);
  });

  it('the ruined fort has every kind of ground and obstacle', () => {
    const ruleset = bundled('indian-mutiny');
    const [events] = chronicles(ruleset, 'soldier', 'soldier', { scenario: 'ruined-fort', tactics: 'hold' });
    expect(distinct(ofKind(events, 'terrain').map(({ terrain }) => terrain))).toEqual(
      distinct([...ruleset.terrain.keys()]),
    );
  });
});

describe('obstacles', () => {
  // No charge is in reach, and every move gets to the obstacle with some to spare.
  const tries = (profile, kind) =>
    play(profile, 'soldier', {
      tactics: 'rush,hold',
      gap: 60,
      trials: 60,
      terrain: [24, 76].map((y) => ({ kinds: kind, at: [36, y], size: [72, 0.5] })),
    }).flatMap((events) => ofKind(events, 'roll').filter(({ purpose }) => purpose === 'crossing'));

  it.each([
    ['soldier', 'low-wall', 'jump', 5 / 6, 1 / 6, 0],
    ['soldier + horse', 'low-wall', 'jump', 5 / 6, 5 / 6, 0],
    ['soldier + horse', 'ditch', 'jump', 5 / 6, 5 / 6, 0],
    ['soldier', 'high-wall', 'climb', 5 / 6, 1 / 6, 0],
    ['soldier', 'rampart', 'climb', 1 / 6, 0, 1 / 6],
  ])('%s at a %s must %s, and ends where the roll says', (profile, kind, rule, crosses, movesOn, falls) => {
    const rolls = tries(profile, kind);
    expect(distinct(rolls.map((roll) => roll.rule.name))).toEqual([rule]);
    expect(chanceOf(rolls[0], (outcome) => notes(outcome, 'crossed'))).toBeCloseTo(crosses, 9);
    expect(chanceOf(rolls[0], (outcome) => notes(outcome, 'moves-on'))).toBeCloseTo(movesOn, 9);
    expect(chanceOf(rolls[0], does('kill', 'self'))).toBeCloseTo(falls, 9);
    for (const { outcome, next } of rolls.filter((roll) => !does('kill', 'self')(roll.outcome))) {
      const beyond = 26 - Math.abs(ofKind(next, 'move')[0].y - 50);
      expect([beyond > 0, beyond > 1]).toEqual([notes(outcome, 'crossed'), notes(outcome, 'moves-on')]);
    }
  });
});

describe('high walls', () => {
  it.each([
    [5, 0, 1 / 6],
    [5, 4, 5 / 6],
    [12, 0, 0],
    [12, 4, 1 / 6],
    [12, 8, 5 / 6],
  ])('one of %i inches, with %i climbed, is crossed at 4 inches a turn', async (height, climbed, chance) => {
    const given = [`height=${height}`, `self.climbed=${climbed}`, 'self.climbing=true'];
    const { events } = await study('odds', bundled('indian-mutiny'), { rule: 'climb', self: 'soldier', given });
    expect(events.crossed ?? 0).toBeCloseTo(chance, 9);
  });

  it('a climber keeps what he has gained from turn to turn, unless he falls', () => {
    const options = { tactics: 'rush,hold', gap: 12, rounds: 6, trials: 30, terrain: across('rampart', 1) };
    const seen = play(DUMMY, DUMMY, options).flatMap((events) =>
      rollsOf(events, 'climb').map((roll, index, rolls) => {
        const onWall =
          index > 0 && notes(rolls[index - 1].outcome, 'still-climbing') && rolls[index - 1].round === roll.round - 1;
        return `${onWall ? 'on the wall' : 'at its foot'} ${Math.round(6 * chanceOf(roll, (each) => notes(each, 'crossed')))}`;
      }),
    );
    expect(distinct(seen)).toEqual(['at its foot 1', 'on the wall 5']);
  });
});

describe('formations', () => {
  it.each([
    ['10 soldier + line', [5, 2]],
    ['7 soldier + line', [4, 2]],
  ])('%s stands base to base in two ranks', (force, [files, ranks]) => {
    const places = ours(ofKind(play(force, 'soldier')[0], 'deploy'));
    const [xs, ys] = ['x', 'y'].map((axis) => distinct(places.map((place) => place[axis])));
    expect([xs.at(-1) - xs[0], ys.length, ys[1] - ys[0]]).toEqual([files - 1, ranks, 1]);
  });

  it.each([
    ['a line', ' + line', 1],
    ['open order', '', 0],
  ])('all of a unit in %s fires, and only a volley makes its target test', (_, formation, tests) => {
    const [events] = play(`20 soldier + enfield${formation}`, '8 soldier + wounds=9');
    expect(ofKind(events, 'wound').length).toBeGreaterThan(0);
    expect([rollsOf(events, 'shoot').length, rollsOf(events, 'stand_firm').length]).toEqual([20, tests]);
  });
});

describe('changes of formation', () => {
  it('muskets form line for a firefight, and do not fire in the round that it takes', () => {
    const games = play(
      '10 soldier + musket',
      `10 ${DUMMY.replace('grit=10 + ', '').replace('pluck=10', 'tactic=hold')} + musket`,
      { tactics: 'auto', gap: 17, rounds: 6, trials: 5 },
    );
    const rounds = games.flatMap((events) => {
      const changed = distinct(ours(ofKind(events, 'reform')).map(({ round }) => round));
      return changed.map((round) => ours(rollsOf(events, 'shoot')).filter((shot) => shot.round === round).length);
    });
    expect(distinct(rounds)).toEqual([0]);
  });
});

describe('charges', () => {
  it('a charge needs pluck and must reach base contact, or else stays put', () => {
    const seen = play('soldier', 'soldier', { tactics: 'rush,hold', gap: 12, trials: 60 }).map((events) => {
      const [test] = rollsOf(events, 'pluck');
      const ends = ofKind(events, 'move').map((move) =>
        apart(move, move.board.get(move.foe)) <= 1.1 ? 'contact' : 'short',
      );
      return `${notes(test.outcome, 'passed') ? 'passed' : 'failed'}: ${ends[0] ?? 'stays'}`;
    });
    expect(distinct(seen)).toEqual(['failed: stays', 'passed: contact', 'passed: stays']);
  });

  it('a bullock never charges', () => {
    const [events] = play('soldier + bullock', 'soldier', { tactics: 'rush,hold', gap: 20, rounds: 10 });
    expect(distinct(ofKind(events, 'move').map(({ gait }) => gait))).toEqual(['walk']);
  });

  it.each([
    ['highlander', 1],
    ['soldier + elephant', 1],
    ['soldier + horse', 0],
  ])('a charge by %s sets off %i test', (charger, tests) => {
    const [events] = play(`${charger} + pluck=10`, DUMMY, { tactics: 'rush,hold', gap: 5 });
    expect(ofKind(events, 'move').map(({ gait }) => gait)).toEqual(['charge']);
    expect(rollsOf(events, 'stand_firm')).toHaveLength(tests);
  });
});

describe('pluck', () => {
  it.each([
    ['its own', '3 soldier', 21 / 36],
    ["its leader's", '(3 soldier, unit-leader)', 30 / 36],
    ["a nearby war leader's", '(3 soldier, unit-leader), war-leader + tactic=hold', 33 / 36],
  ])('a unit tests once, on %s', (_, force, chance) => {
    const [events] = play(force, 'soldier', { tactics: 'rush,hold', gap: 5 });
    expect(rollsOf(events, 'pluck').map(passes)).toEqual([expect.closeTo(chance, 9)]);
  });

  it('the war leader helps only within 12 inches', () => {
    const force = '2 soldier, war-leader + tactic=hold';
    const events = play(force, 'soldier', { tactics: 'rush,hold', gap: 24, rounds: 4, trials: 30 }).flat();
    const seen = rollsOf(events, 'pluck').map((roll) => {
      const leader = [...roll.board.values()].find(({ unit }) => unit === 'war-leader');
      return `${apart(leader, roll.board.get(roll.figure)) <= 13 ? 'near' : 'far'} ${Math.round(36 * passes(roll))}`;
    });
    expect(distinct(seen)).toEqual(['far 21', 'near 33']);
  });

  it('a unit wounded by a volley tests once, and on a failure falls back a move and does not fire', () => {
    const seen = play('6 soldier + enfield + line + grit=10', '8 soldier + bow + wounds=9', { trials: 40 }).map(
      (events) => {
        const tests = rollsOf(events, 'stand_firm');
        expect(tests).toHaveLength(Number(ofKind(events, 'wound').length > 0));
        if (tests.length === 0 || notes(tests[0].outcome, 'passed')) return 'stands';
        const pushes = ofKind(events, 'push');
        expect(pushes).toHaveLength(8);
        for (const { allowance } of pushes) expect(from(7, 12)).toContain(allowance);
        return 'falls back';
      },
    );
    expect(distinct(seen)).toEqual(['falls back', 'stands']);
    const fires = play('6 soldier + enfield + line', '8 soldier + enfield + wounds=9', { trials: 40 })
      .filter((events) => ofKind(events, 'round')[0].first === 0)
      .map((events) => {
        const fellBack = ofKind(events, 'push').some(({ figure }) => sideOf(figure) === 1);
        return `${fellBack} ${rollsOf(events, 'shoot').some(({ figure }) => sideOf(figure) === 1)}`;
      });
    expect(distinct(fires)).toEqual(['false true', 'true false']);
  });

  it.each([
    ['unit-leader', 1],
    ['war-leader', 2],
  ])('the loss of a %s in melee makes %i of two units test', (leader, tests) => {
    const steady = `2 ${DUMMY}`;
    const force = `(${steady}, ${leader} + wounds=1 + grit=1), ${steady}`;
    const options = { tactics: 'hold,rush', gap: 3, rounds: 4, trials: 10 };
    const seen = play(force, `5 ${DUMMY} + attacks=3`, options).map(
      (events) => `${ours(ofKind(events, 'remove')).length} ${rollsOf(events, 'stand_firm').length}`,
    );
    expect(distinct(seen).filter((each) => each !== '0 0')).toEqual([`1 ${tests}`]);
  });

  it('a side that has lost half tests each round, and loses on a failure', () => {
    let failures = 0;
    for (const events of play('6 soldier', '3 soldier + bow', { rounds: 40, trials: 20, gap: 2 })) {
      const tests = rollsOf(events, 'keep_the_field');
      const left = ({ board }) => [...board.keys()].filter((figure) => sideOf(figure) === 0).length;
      const halved = ofKind(events, 'round').filter((round) => left(round) <= 3);
      expect(tests.map(({ round }) => round)).toEqual(expect.arrayContaining(halved.map(({ round }) => round - 1)));
      for (const test of tests) {
        expect(left(test)).toBeLessThanOrEqual(3);
        if (notes(test.outcome, 'passed')) continue;
        failures++;
        expect(events.at(-1)).toMatchObject({ verdict: 'b', round: test.round });
      }
    }
    expect(failures).toBeGreaterThan(0);
  });
});

describe('melee', () => {
  const fightsOf = (a, b, trials = 1) =>
    rollsOf(play(`${a} + pluck=10`, b, { tactics: 'rush,hold', gap: 3, trials }).flat(), 'fight');

  // With −1 to win, 10 of 36 pairs win and 5 tie.
  it.each([
    ['soldier', (1 / 2) * (1 / 2)],
    ['soldier + fight=4', (21 / 36) * (1 / 2)],
    ['soldier + two-handed', (12.5 / 36) * (4 / 6)],
    ['soldier + improvised', (12.5 / 36) * (3 / 6)],
    ['soldier + unarmed', (12.5 / 36) * (2 / 6)],
    ['soldier + buffalo-gun', (12.5 / 36) * (4 / 6)],
    ['soldier + unarmed + heavy-pistol', (12.5 / 36) * (3 / 6)],
    ['soldier + attacks=2 + fight=4', (161 / 216) * (3 / 4)],
  ])('%s kills a soldier as the dice say, whoever has the drop', (profile, chance) => {
    const fights = fightsOf(profile, 'soldier', 6);
    const chances = fights.map((fight) =>
      chanceOf(fight, does('kill', sideOf(fight.figure) === 0 ? 'target' : 'self')),
    );
    expect(distinct(chances)).toEqual(distinct([chance]));
    expect(fights).toHaveLength(6);
  });

  // The best of two dice beats one in 125 of 216 and ties in 36. Of three, it is 855 and 216 of 1,296.
  const POOLS = { 1: 1 / 2, 2: (125 + 18) / 216, 3: (855 + 108) / 1296 };

  it.each([
    [4, 4, [1, 1, 1, 1]],
    [6, 3, [2, 2, 2]],
    [3, 5, [1, 2, 2]],
    [1, 3, [3]],
  ])('%i against %i fight combats of one against %j, who pool their dice, whoever has the drop', (a, b, foes) => {
    const firsts = play(`${a} soldier + pluck=10`, `${b} soldier`, { tactics: 'rush,hold', gap: 3, trials: 8 }).map(
      (events) => {
        const fights = rollsOf(events, 'fight').map((fight) => chanceOf(fight, does('kill', 'self')));
        expect(fights.sort()).toEqual(foes.map((count) => expect.closeTo(POOLS[count] * (1 - 2 ** -count), 9)));
        return ofKind(events, 'round')[0].first;
      },
    );
    expect(distinct(firsts)).toEqual([0, 1]);
  });

  it('a line of six fights six in open order as three against six, whoever has the drop', () => {
    const games = play('6 soldier + line + pluck=10', '6 soldier', { tactics: 'rush,hold', gap: 3, trials: 8 });
    const seen = games.map(
      (events) =>
        `${ofKind(events, 'round')[0].first}: ${rollsOf(events, 'fight').map(({ figure }) => sideOf(figure))}`,
    );
    expect(distinct(seen)).toEqual(['0: 0,0,0', '1: 0,0,0']);
  });

  it('the loser backs off an inch', () => {
    const pushes = fightsOf(DUMMY.replace(' + pluck=10', ''), DUMMY, 10).map(({ next }) => ofKind(next, 'push'));
    expect(distinct(pushes.map((each) => each.map(lengthOf).join()))).toEqual(['1']);
  });
});
