import { describe, expect, it } from 'vitest';
import { apart, chanceOf, chronicles, distinct, does, ofKind, rollsOf, sideOf } from '../../support/chronicle.ts';
import { bundled, study } from '../../support/game.ts';

const dbr = bundled('dbr-kiwi');
const apartBy = (gap) => {
  const standard = { ...dbr.scenarios.get('standard'), gap, rounds: 1 };
  return { ...dbr, scenarios: new Map([['standard', standard]]) };
};
const cost = (force) => study('cost', dbr, { force });
const lengthOf = (move) => Math.round(apart(move, move.board.get(move.figure)));

const MOUNTED = ['lancers', 'pistols', 'sipahis', 'light-horse', 'camelry', 'elephants'];
/** Factors against foot and mounted, move, and whom it dies against if lower. */
const TYPES = {
  lancers: [3, 4, 300, ['elephants', 'light-horse']],
  pistols: [4, 4, 300, ['lancers']],
  sipahis: [3, 3, 400, []],
  'light-horse': [2, 2, 500, []],
  camelry: [2, 4, 400, []],
  elephants: [4, 5, 300, ['light-horse', 'artillery']],
  dragoons: [3, 2, 400, ['lancers', 'pistols']],
  pikes: [3, 4, 200, ['elephants', 'warband']],
  shot: [4, 4, 200, [...MOUNTED, 'warband']],
  blades: [5, 3, 200, ['lancers', 'warband']],
  bows: [2, 4, 200, MOUNTED],
  skirmishers: [2, 2, 300, [...MOUNTED, 'dragoons']],
  warband: [3, 2, 200, ['elephants', 'lancers']],
  hordes: [3, 2, 200, ['elephants', 'lancers', 'warband']],
  artillery: [4, 4, 200, []],
  warwagons: [3, 4, 200, ['elephants', 'artillery']],
};
const UPGRADES = { 'musket-i': ['shot', 'i'], 'arquebus-o': ['shot', 'o'] };
const typeAndGrade = (unit) => UPGRADES[unit] ?? [unit.slice(0, -2), unit.at(-1)];
const reachOf = (unit) =>
  ['shot-i', 'arquebus-o'].includes(unit)
    ? 100
    : ({ shot: 200, bows: 200, dragoons: 200, warwagons: 200, artillery: 800 }[typeAndGrade(unit)[0]] ?? 0);

/**
 * Over all 36 rolls, the chances that the element whose turn it is, and then the other, is destroyed and recoils.
 * `changes` are added to their factors, and there is a `distance` only for shooting.
 */
function bruteForce(units, { changes = [0, 0], distance = undefined, outflanks = false, flanked = [] } = {}) {
  const contact = distance === undefined;
  const [types, grades] = [0, 1].map((part) => units.map((unit) => typeAndGrade(unit)[part]));
  const factors = types.map((type, side) => {
    const listed = type === 'artillery' && contact ? 2 : TYPES[type][Number(MOUNTED.includes(types[1 - side]))];
    return listed + changes[side];
  });
  const chances = [0, 0, 0, 0];
  for (let dice = 0; dice < 36; dice++) {
    const first = [(dice % 6) + 1 + factors[0], Math.floor(dice / 6) + 1 + factors[1]];
    const totals = first.map((total, side) => {
      const lower = total < first[1 - side];
      const grading = { s: Number(lower), i: -Number(total <= first[1 - side]), f: -Number(lower && side === 1) };
      return total + (grading[grades[side]] ?? 0);
    });
    const loser = Number(totals[1] < totals[0]);
    if (totals[0] === totals[1] || (loser === 0 && !contact && (outflanks || distance > reachOf(units[1])))) continue;
    const cornered = contact && (types[loser] === 'artillery' || (loser === 1 && outflanks) || flanked[loser]);
    const quickly = cornered || TYPES[types[loser]][3].includes(types[1 - loser]);
    chances[2 * loser + Number(!quickly && totals[loser] > totals[1 - loser] / 2)] += 1 / 36;
  }
  return chances;
}

/** All that ranks, overlaps and flanks could make of a combat, the plainest first. */
function situationsOf(units, distance) {
  const [ours, theirs] = units.map((unit) => {
    const rank = { shot: 1, ...(distance ? {} : { pikes: 3, warband: 1 }) }[typeAndGrade(unit)[0]] ?? 0;
    return (distance ? [0] : [0, -1, -2]).flatMap((overlaps) => [overlaps, overlaps + rank]);
  });
  const pairs = (second, outflanks) =>
    ours.flatMap((one) => second.map((other) => ({ changes: [one, other], distance, outflanks })));
  const plain = [...pairs(theirs, false), ...pairs(distance ? [0] : [-1, -2], true)];
  const flanks = distance
    ? []
    : [
        [true, false],
        [false, true],
        [true, true],
      ];
  return [...plain, ...flanks.flatMap((flanked) => plain.map((each) => ({ ...each, flanked })))];
}

describe('lists', () => {
  it('bua-only takes 1 off, but never below 1', async () => {
    const points = await Promise.all(['shot-o', 'hordes-s', 'hordes-o'].map((unit) => cost(`${unit} + bua-only`)));
    expect(points.map((each) => each.points)).toEqual([5, 1, 1]);
  });

  it('a list may not hold both shot-i and arquebus-o', async () => {
    const lists = await Promise.all(['shot-i, arquebus-o', 'shot-o, arquebus-o, musket-i'].map(cost));
    expect(lists.map(({ legal }) => legal)).toEqual([false, true]);
  });

  it('ships, galleys, boats, baggage and pontooneers are priced but do not fight', async () => {
    const force = 'pikes-o, ships-s, galleys-o, boats-x, baggage-o, pontooneers-o';
    expect((await cost(force)).points).toBe(4 + 6 + 4 + 3 + 5 + 5);
    expect(ofKind(chronicles(dbr, force, 'pikes-o')[0], 'deploy')).toHaveLength(2);
  });

  it('the table holds 450 points of the cheapest troops', () => {
    const [events] = chronicles(apartBy(900), '450 hordes-o', 'pikes-o', { tactics: 'hold' });
    expect(ofKind(events, 'deploy')).toHaveLength(451);
  });
});

describe('combat', () => {
  it('every type fights every other as the table says', async () => {
    for (const [self, target] of Object.keys(TYPES).flatMap((a) =>
      Object.keys(TYPES).map((b) => [`${a}-o`, `${b}-o`]),
    )) {
      const { losses } = await study('odds', dbr, { rule: 'combat', self, target });
      const [ours, , theirs] = bruteForce([self, target]);
      expect(losses, `${self} v ${target}`).toEqual({
        self: expect.closeTo(ours, 9),
        target: expect.closeTo(theirs, 9),
      });
    }
  });

  // Each row gives the two elements, what is given, and what that should add to each side's factor.
  it.each([
    ['a second rank adds 3 to pikes', 'pikes-o', 'blades-o', ['self.ranks=2'], [3, 0]],
    ['it adds 1 to warband, and helps those attacked', 'blades-o', 'warband-o', ['target.ranks=2'], [0, 1]],
    ['it adds nothing to blades', 'hordes-o', 'blades-o', ['target.ranks=2'], [0, 0]],
    ['it adds 1 to shot, fast or not', 'shot-f', 'shot-s', ['self.ranks=2', 'target.ranks=3'], [1, 1]],
    ['each overlap takes 1 off', 'sipahis-s', 'pistols-i', ['target.foes=2'], [0, -1]],
    ['an element has room for two overlaps', 'blades-o', 'pikes-o', ['self.foes=5'], [-2, 0]],
    ['foot behind a fortification add 2', 'lancers-f', 'pikes-i', ['target.cover=2'], [0, 2]],
    ['mounted behind one add nothing', 'blades-o', 'pistols-o', ['target.cover=2'], [0, 0]],
    [
      'a flank attack takes 1 off, passes the second rank by, and kills',
      'blades-o',
      'pikes-o',
      ['aspect=flank', 'self.charged=true', 'target.ranks=2'],
      [0, -1],
    ],
    ['so does one in the rear', 'hordes-o', 'blades-s', ['aspect=rear', 'self.charged=true'], [0, -1]],
  ])('%s', async (_, self, target, given, changes) => {
    const { losses } = await study('odds', dbr, { rule: 'combat', self, target, given });
    const [ours, , theirs] = bruteForce([self, target], { changes, outflanks: given.join().includes('aspect') });
    expect(losses).toEqual({ self: expect.closeTo(ours, 9), target: expect.closeTo(theirs, 9) });
  });

  it('every roll on the board has the odds of its grades and range, and of some ranks, overlaps and flanks', () => {
    const army =
      '(6 pikes-s, 3 shot-i, 5 musket-i, 2 artillery-x), (3 lancers-f, 3 pistols-i, 2 elephants-o), ' +
      '(3 bows-s, 3 arquebus-o, 3 blades-f, 2 dragoons-o, 2 warwagons-i)';
    const seen = new Set();
    for (const roll of rollsOf(chronicles(dbr, army, army, { tactics: 'stand', trials: 6 }).flat(), 'combat')) {
      const units = [roll.figure, roll.target].map((figure) => roll.board.get(figure).unit);
      const distance = roll.purpose === 'shoot' ? roll.distance : undefined;
      const found = ['self', 'target'].flatMap((role) =>
        ['kill', 'push'].map((kind) => chanceOf(roll, does(kind, role))),
      );
      const situation = situationsOf(units, distance).find((each) =>
        bruteForce(units, each).every((p, index) => Math.abs(p - found[index]) < 1e-9),
      );
      expect(situation, units.join()).toBeDefined();
      seen.add(distance ? (found[0] + found[1] > 0 ? 'exchange' : 'unanswered') : 'melee');
      if (situation.changes.some((change) => change < 0)) seen.add('overlap');
      if (situation.changes.some((change) => change > 0)) seen.add('second rank');
      if (situation.outflanks && !distance) seen.add('flank');
    }
    expect(distinct([...seen])).toEqual(['exchange', 'flank', 'melee', 'overlap', 'second rank', 'unanswered']);
  });

  it('an element with an enemy on its own flank, and another in front, has 1 off, and dies if it is beaten', async () => {
    const options = {
      rule: 'combat',
      self: 'blades-o',
      target: 'blades-s',
      given: ['self.flanked=true', 'self.foes=2'],
    };
    const [ours, , theirs] = bruteForce(['blades-o', 'blades-s'], { changes: [-1, 0], flanked: [true] });
    expect((await study('odds', dbr, options)).losses).toEqual({
      self: expect.closeTo(ours, 9),
      target: expect.closeTo(theirs, 9),
    });
  });

  it('a line of twelve fights three combats with a line of three, and overlaps it at both ends', () => {
    const games = chronicles(apartBy(0), '12 blades-o', '3 blades-o', { tactics: 'hold', trials: 20 });
    const [plain, overlapped] = [0, -1].map(
      (change) => bruteForce(['blades-o', 'blades-o'], { changes: [0, change] })[2],
    );
    const bloodless = games
      .map((events) => events.filter(({ turn }) => turn === 1))
      .filter((events) => events[0].side === 0 && ofKind(events, 'remove').length === 0);
    expect(
      distinct(
        bloodless.map((events) =>
          rollsOf(events, 'combat')
            .map((roll) => chanceOf(roll, does('kill', 'target')).toFixed(6))
            .join(),
        ),
      ),
    ).toEqual([[overlapped, overlapped, plain].map((p) => p.toFixed(6)).join()]);
  });

  it('only the front rank shoots, with the second rank behind it', () => {
    const rolls = rollsOf(chronicles(apartBy(200), '10 shot-o', '12 blades-s', { tactics: 'hold' })[0], 'combat');
    const [, , kills] = bruteForce(['shot-o', 'blades-s'], { changes: [1, 0], distance: 200 });
    expect(rolls.map((roll) => chanceOf(roll, does('kill', 'target')))).toEqual(
      Array(4).fill(expect.closeTo(kills, 9)),
    );
  });

  it('foot who wait behind their fortification have its 2, and those who come at them do not', () => {
    const options = { scenario: 'fortified', tactics: 'rush,hold', trials: 3 };
    const first = chronicles(dbr, 'blades-o', 'hordes-o', options).map((events) => rollsOf(events, 'combat')[0]);
    const [ours, , theirs] = bruteForce(['blades-o', 'hordes-o'], { changes: [0, 2] });
    for (const roll of first) {
      const kills = ['self', 'target'].map((role) => chanceOf(roll, does('kill', role)));
      expect(kills).toEqual([expect.closeTo(ours, 9), expect.closeTo(theirs, 9)]);
    }
  });

  it.each(['shot-o', 'shot-i', 'arquebus-o', 'musket-i', 'bows-o', 'dragoons-o', 'warwagons-o', 'artillery-o'])(
    '%s shoots to its range and no further',
    (unit) => {
      const shots = (gap) =>
        rollsOf(chronicles(apartBy(gap), unit, 'pikes-o', { tactics: 'hold' })[0], 'combat').length;
      expect([shots(reachOf(unit)), shots(reachOf(unit) + 1)]).toEqual([1, 0]);
    },
  );

  it('a loser that is not destroyed recoils 50 paces', () => {
    const events = chronicles(apartBy(100), 'pikes-o', 'pikes-o', { tactics: 'rush', trials: 10 }).flat();
    expect(distinct(ofKind(events, 'push').map(lengthOf))).toEqual([50]);
  });
});

describe('moves', () => {
  const far = apartBy(1600);

  it('each type moves its own distance, and fast troops 50 further', () => {
    const moved = (unit) => ofKind(chronicles(far, unit, 'pikes-o', { tactics: 'rush,hold' })[0], 'move').map(lengthOf);
    for (const [type, [, , move]] of Object.entries(TYPES)) expect(moved(`${type}-o`)).toEqual([move]);
    expect([moved('lancers-f'), moved('shot-f')]).toEqual([[350], [250]]);
  });

  it('each command rolls a D6 for how many of its groups may move', () => {
    const commands = [
      ['pikes-s', 'pikes-o', 'pikes-i', 'blades-s', 'blades-o', 'blades-i', 'warband-o'],
      ['lancers-s', 'lancers-o', 'lancers-i', 'pistols-s', 'pistols-o', 'pistols-i', 'sipahis-o'],
    ];
    const force = commands.map((units) => `(${units.map((unit) => `2 ${unit}`).join()})`).join();
    const counts = chronicles(far, force, '28 pikes-o', { tactics: 'rush,hold', trials: 60 }).map((events) => {
      const moved = distinct(ofKind(events, 'move').map(({ board, figure }) => board.get(figure).unit));
      return commands.map((units) => moved.filter((unit) => units.includes(unit)).length);
    });
    expect(distinct(counts.flat())).toEqual([1, 2, 3, 4, 5, 6]);
    expect(counts.some(([one, other]) => one !== other)).toBe(true);
  });

  it('bua-only troops stay in a built-up area, and are lost if there is none', () => {
    const play = (scenario) =>
      chronicles(dbr, 'blades-s + bua-only, 3 pikes-o', '4 pikes-o', { scenario, tactics: 'rush' })[0];
    const garrisonOf = (events) => ofKind(events, 'deploy').find(({ profile }) => profile.unit.name === 'blades-s');
    const [towns, open] = [play('towns'), play('standard')];
    const { figure, x, y } = garrisonOf(towns);
    const holds = ({ left, bottom, width, depth }) => x > left && x < left + width && y > bottom && y < bottom + depth;
    expect(ofKind(towns, 'terrain').filter(holds)).toHaveLength(1);
    expect([...ofKind(towns, 'move'), ...ofKind(towns, 'push')].filter((event) => event.figure === figure)).toEqual([]);
    expect(ofKind(open, 'remove')[0]).toMatchObject({ figure: garrisonOf(open).figure, round: 0 });
  });
});

describe('the scenario `attack`', () => {
  const play = (a, b, tactics = 'hold') => chronicles(dbr, a, b, { scenario: 'attack', tactics })[0];

  it('commands deploy in turn in their zones, the defender and the largest first, and the attacker plays first', () => {
    const events = play('(6 pikes-o, 5 shot-o), 4 lancers-o', '8 blades-o, 3 pistols-o');
    expect(ofKind(events, 'turn')[0].side).toBe(0);
    const places = ofKind(events, 'arrive');
    expect(places.map(({ figure }) => 'AB'[sideOf(figure)]).join('')).toBe(`${'B'.repeat(8)}${'A'.repeat(11)}BBBAAAA`);
    expect(distinct(places.map(({ figure, y }) => `${sideOf(figure)} ${y < 502} ${y > 1403}`))).toEqual([
      '0 true false',
      '1 false true',
    ]);
  });

  it("the defender's concealed command is placed last, though it is the largest", () => {
    const places = ofKind(play('4 lancers-o, 2 pikes-o', '3 blades-o, 5 pistols-o + concealed'), 'arrive');
    expect(places.map(({ figure, round }) => `${'AB'[sideOf(figure)]}${round}`).join('')).toBe(
      `${'B0'.repeat(3)}${'A0'.repeat(6)}${'B0'.repeat(5)}`,
    );
  });

  it('an ambush may leave its wood, and can then be shot at from any range', () => {
    const events = play('artillery-s', '3 hordes-o + ambush', 'hold,rush');
    expect(ofKind(events, 'move').length).toBeGreaterThan(0);
    expect(rollsOf(events, 'combat')[0].distance).toBeGreaterThan(200);
  });

  it("an ambush starts in a wood, where it can't be shot at from beyond 200 paces", () => {
    const events = play('artillery-s', '3 hordes-o + ambush', 'stand,hold');
    const woods = ofKind(events, 'terrain').filter(({ terrain }) => terrain === 'wood');
    const shots = rollsOf(events, 'combat').filter(({ purpose }) => purpose === 'shoot');
    for (const { x, y } of [...shots[0].board.values()].filter(({ unit }) => unit === 'hordes-o')) {
      const holds = ({ left, bottom, width, depth }) =>
        x > left && x < left + width && y > bottom && y < bottom + depth;
      expect(woods.filter(holds)).toHaveLength(1);
    }
    expect(Math.max(...shots.map(({ distance }) => distance))).toBeLessThan(200.1);
  });
});

describe('breaking and scoring', () => {
  const UNITS = ['pikes-o', 'blades-o', 'warband-o', 'hordes-s'];
  const army = UNITS.map((unit) => `6 ${unit}`).join();
  const games = chronicles(apartBy(200), army, army, { tactics: 'rush', trials: 100 });
  const lossesIn = (events, side, unit) =>
    ofKind(events, 'remove').filter(({ figure, board }) => sideOf(figure) === side && board.get(figure).unit === unit);

  it('a command breaks at a third lost, and not before', () => {
    const seen = games.flatMap((events) =>
      UNITS.map((unit) => {
        const losses = lossesIn(events, 0, unit);
        const dead = losses.filter(({ fate }) => fate === 'dead').length;
        return `${Math.min(2, dead)} dead, ${6 - losses.length} left`;
      }),
    );
    expect(distinct(seen)).toEqual(['0 dead, 6 left', '1 dead, 5 left', '2 dead, 0 left']);
  });

  it('an army breaks at half and loses 10–0, and an unfinished game shifts a point from 5–5 for each broken command', () => {
    const seen = games.map((events) => {
      const losses = [0, 1].map((side) => UNITS.map((unit) => lossesIn(events, side, unit).length));
      const [a, b] = losses.map((each) => each.reduce((sum, lost) => sum + lost) >= 12);
      const [ours, theirs] = losses.map((each) => each.filter((lost) => lost === 6).length);
      const score = a && b ? 5 : b ? 10 : a ? 0 : 5 + theirs - ours;
      const verdict = a && b ? 'bothDead' : b ? 'a' : a ? 'b' : 'undecided';
      expect(events.at(-1)).toMatchObject({ verdict, scores: [score, 10 - score] });
      return score;
    });
    expect(distinct(seen)).toEqual([0, 4, 5, 6, 10]);
  });

  it('when time runs out, both sides have had the same number of turns', () => {
    const unfinished = games.filter((events) => events.at(-1).verdict === 'undecided');
    expect(distinct(unfinished.map((events) => ofKind(events, 'turn').length))).toEqual([2]);
  });

  it('a battle result says that the combat is a stand-in', async () => {
    const result = await study('skirmish', dbr, { a: 'pikes-o', b: 'pikes-o', tactics: 'rush', trials: 1 });
    expect(result.ruleset.caveat).toContain('stand-in');
  });
});
