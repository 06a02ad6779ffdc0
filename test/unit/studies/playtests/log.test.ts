import { expect, test } from 'vitest';
import { textOfForce } from '../../../../src/ruleset/forces/force.ts';
import { brawl } from '../../../support/brawl.ts';
import { bundled } from '../../../support/game.ts';
import { logOf } from '../../../support/logs.ts';
import { counting, DOUBLED } from '../missions/games.ts';

const game = bundled('javukchari');
const read = (text, named) => logOf(game, text, named);
const resultsOf = (text) => read(text).games.map(({ result }) => result);

test.each([
  ...['A', 'a wins', '1', 'Side A', 'Ann Lee', 'ann', 'evil', 'Orcs', 'W', 'Major win', 'Ann (7-3)', '7-3'].map(
    (said) => [said, 1],
  ),
  ...['B', 'Player 2', 'BOB won', 'good', 'elves', 'loss', 'minor defeat', '3:7', '4 elf'].map((said) => [said, 0]),
  ...['draw', 'Tie', '=', '5-5'].map((said) => [said, 0.5]),
])('a winner of `%s` gives A %d', (said, result) => {
  expect(resultsOf(`Player A,A,Player B,B,Winner\nAnn Lee,5 orc,Bob,4 elf,${said}`)).toEqual([result]);
});

test.each([
  'Army 1;Army 2;Result\n5 orc;4 elf;2',
  'Winner\tForce B\tForce A\nB\t4 elf\t5 orc',
  "Player,Army,Opponent,Opponent's army,Result\nAnn,5 orc,Bob,4 elf,Loss",
  'Player,Army,Player,Army,Winner\nAnn,5 orc,Bob,4 elf,Bob',
  'Red,Red list,Blue,Blue list,Won by\nAnn,5 orcs,Bob,4 elves,blue',
  'P1 army,P2 army,P1 VP,P2 VP\n5x orc,4 elf (20 pts),3,7',
  "Army,Opponent's army,Score,Opponent's score\n5 orc,4 elf,3,7",
  'A,B,Loser,Score\n5 orc,4 elf,A,7-3',
  'Date,# Army A,Army A,Army B,# Winner,Winner\nMay,9 man,5 orc,4 elf,A,B',
  'Our games\n\n#,A,B,Score,Winner\n1,5 orc,4 elf,7-3,B\nTotal,,,,1',
])('reads the same game from %j', (text) => {
  const { games, warnings } = read(text);
  expect(games.map(({ sides, result }) => [...sides.map(({ force }) => textOfForce(force)), result])).toEqual([
    ['5 orc', '4 elf', 0],
  ]);
  expect(warnings).toEqual([]);
});

test('forces go by names, plain words and ditto marks', () => {
  const text = 'A,B,Winner\nwall,2 orcs with shields and slings and 3 men,Wall\nsame,Mob,mob\nWall: 5 man,Mob,draw';
  const { games } = read(text, ['Mob: 9 orc']);
  expect(
    games.map(({ sides, result }) => `${sides.map(({ force }) => textOfForce(force)).join(' | ')} ${result}`),
  ).toEqual(['5 man | 2 orc + shield + sling, 3 man 1', '5 man | 9 orc 0', '5 man | 9 orc 0.5']);
});

test('one figure is read where that is clearly meant', () => {
  const forcesIn = ({ games }) => games[0].sides.map(({ force }) => textOfForce(force));
  expect(forcesIn(read('A,B,Winner\n1 orc,"elf, 3 man",A'))).toEqual(['orc', '3 man, elf']);
  expect(forcesIn(read('A,B,Winner\nan orc (4 pts),1x elf,A'))).toEqual(['orc', 'elf']);
  const duels = brawl('units: { man: { cost: 4 }, ogre: { cost: 5 } }', { budget: 5 });
  expect(forcesIn(logOf(duels, 'A,B,Winner\nMan,Ogre,A'))).toEqual(['man', 'ogre']);
});

test('every row that is no game, and every column that is not read, is named', () => {
  const { games, leftOut, warnings } = read(
    'Log\nA,B,Winner,Weather\n# lost sheet,,,\n5 orc,4 elf,,\n5 orc,4 elf,A,wet,x\nA,B,Winner\nApril',
  );
  expect(games.map(({ row }) => row)).toEqual([5]);
  expect(leftOut.map(({ row }) => row)).toEqual([1, 3, 4, 6, 7]);
  expect(warnings.join()).toMatch(/rows 4, 7.*`Weather`; column E/);
});

test.each([
  ['A,B,Winner\n5 orc,4 hobbit,A', /row 2, column B \(B\): `hobbit` is not a unit/],
  ['A,B,Winner\nOrcs,4 elf,A', /column A \(A\): `Orcs` is not a force/],
  ...['Orc', 'orc + shield', 'Orc (100 pts)', '"Orc, Man"', 'Ann: Orc'].map((cell) => [
    `A,B,Winner\n${cell},4 elf,A`,
    /column A \(A\): .* doesn't say how many, so it could be a whole army/,
  ]),
  ...['Orcs (100 pts)', 'orcs + shields', '2 men and orcs'].map((cell) => [
    `A,B,Winner\n${cell},4 elf,A`,
    /column A \(A\): `orcs` doesn't say how many/i,
  ]),
  ['A,B,Winner\n5 orc,4 elf,Zed', /column C \(Winner\): `Zed` is neither side/],
  ['A,B,Winner\n5 man,4 man,good', /could mean either side/],
  ['Player A,A,Player B,B,Winner\nB,5 orc,C,4 elf,B', /could mean either side/],
  ['A,B,Winner\n5 orc,2 man,4 elf,A', /more cells than there are headings/],
  ['A,B,Winner\n5 orc,,A', /no force here/],
  ['A,B,Score\n5 orc,4 elf,03-Jul', /column C \(Score\): `03-Jul` is not a score/],
  ['A,B,Score,Winner\n5 orc,4 elf,7-3,B\n5 orc,4 elf,7-3,', /row 3.*winner's score first/],
  ['A,B,Winner,Mission\n5 orc,4 elf,A,siege', /column D \(Mission\): `siege` is not a scenario/],
  ['Attacker,Defender,Winner\n5 orc,4 elf,A\n5 orc,4 elf,D', /`D` could be a draw, or short for `defender`/],
  ['A,B,Won\n5 orc,4 elf,x', /could be a tick/],
  ['A,B,Result\n5 orc,4 elf,1/2', /could be a draw, or a score/],
  ['Winning army,Losing army,Score\n5 orc,4 elf,5-5', /score is level/],
  ['A,B\n5 orc,4 elf', /No column says who won/],
])('refuses %j', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('roles come from a column, from the headings, or from the points', () => {
  const rolesIn = (text) => logOf(counting({ raid: DOUBLED }), text).games.map(({ role, result }) => [role, result]);
  expect(rolesIn('A,B,Attacker,Winner\n5 cheap,5 cheap,B,attacker')).toEqual([[1, 0]]);
  expect(rolesIn('Defender,Attacker,Winner\n5 cheap,9 cheap,defender')).toEqual([[0, 0]]);
  expect(rolesIn('A,B,Winner\n5 cheap,10 cheap,defender')).toEqual([[1, 1]]);
});

test('a `D` among other letters is a draw, and a score never overrules headings that name the winner', () => {
  expect(resultsOf('Attacker,Defender,Result\n5 orc,4 elf,W\n5 orc,4 elf,D')).toEqual([1, 0.5]);
  expect(resultsOf('Winning army,Losing army,Result\n5 orc,4 elf,3-7\n5 orc,4 elf,draw')).toEqual([1, 0.5]);
});

test('winners are not all given the same role', () => {
  const rolesIn = (text) => logOf(counting({ raid: DOUBLED }), text).games.map(({ role }) => role);
  expect(() => rolesIn('Winner,Loser\n5 cheap,5 cheap')).toThrow('which side had which role');
  expect(rolesIn('Winner,Loser,Attacker\n5 cheap,5 cheap,loser')).toEqual([1]);
});

test('a ditto stands for the game above it, even one that is left out', () => {
  const { games } = read('Date,A,B,Winner\nMay,9 man,4 elf,A\n# June,5 orc,4 elf,A\nJuly,same,same,B');
  expect(games.map(({ sides }) => textOfForce(sides[0].force))).toEqual(['9 man', '5 orc']);
});

test('words in a column that should only number the games are not passed over', () => {
  expect(read('Battle,A,B,Winner\nAmbush,5 orc,4 elf,A').warnings.join()).toContain('nothing is read from `Battle`');
  expect(read('Battle,A,B,Winner\nGame 1,5 orc,4 elf,A').warnings).toEqual([]);
});
