import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { installedPath } from '../../../../src/engine/installation.ts';
import { loadLibrary } from '../../../../src/library/node/files.ts';
import { loadRuleset } from '../../../../src/ruleset/load.ts';
import { betterOf } from '../../../../src/ruleset/play/better.ts';
import { readTree } from '../../../../src/ruleset/read/yaml-tree.ts';
import { gameOf } from '../../../../src/ruleset/sheets/columns.ts';
import { guessColumns } from '../../../../src/ruleset/sheets/guess/guess.ts';
import { matchingAfter } from '../../../../src/ruleset/sheets/matching.ts';
import { openSheet } from '../../../../src/ruleset/sheets/open.ts';
import { entriesIn, RULES, refusalOf, withSheet } from './support.ts';

const template = (name) => readFileSync(installedPath('templates', `${name}.yaml`), 'utf8');
const uncommented = (text) => text.replace(/#.*/g, '');
const load = (text) => loadRuleset({ files: [{ name: 'rules.yaml', text }], overrides: [] });
const [ROLLS, BONUSES] = ['hit-wound-save', 'opposed'].map(template);

describe('`matching`', () => {
  const matching = (units, more = '') => ({ rules: `${RULES}matching:\n  units: { columns: { ${units} }${more} }\n` });
  const GERMAN = matching('Einheit: name, Punkte: cost, B: move, Seite: skip', ', skip_rows: [Reiter, Summe]');

  test('reads a sheet as if it had our headings, to the same hash', () => {
    const sheet =
      'Armeeliste\nSeite;EINHEIT;Punkte;B.\n;Reiter\n4;Reiter;12,5 Pkt.;8 Zoll\n5;Oger;20;2W6\n;Summe;32,5\n';
    expect(entriesIn(sheet, GERMAN)).toEqual({ Reiter: { cost: 12.5, move: 8 }, Oger: { cost: 20, move: '2D6' } });
    expect(withSheet(sheet, GERMAN).hash).toBe(withSheet('Name,Cost,Move\nReiter,12.5,8\nOger,20,2D6\n').hash);
  });

  test('leaves alone a sheet that has our headings, though its cells are like the keys', () => {
    expect(entriesIn('Name,Cost,Kind\nEinheit,3,B\n', GERMAN)).toEqual({ Einheit: { cost: 3, kind: 'B' } });
  });

  test('finds the names under a heading that starts with `#`', () => {
    expect(entriesIn('#Name,Punkte\nOger,3\n', GERMAN)).toEqual({ Oger: { cost: 3 } });
  });

  test('tells apart columns with one heading, or none, and turns a sign', () => {
    const rules = matching('(no heading): name, S: save, S (2): minus weapon power, R: range', ', ranged_rule: shoot');
    expect(entriesIn(',S,R,S\nbow,1,12,-2\nclub,2\n', rules)).toEqual({
      bow: { save: 1, weapon: { rule: 'shoot', range: 12, power: 2 } },
      club: { save: 2 },
    });
    expect(refusalOf(() => withSheet(',S,R,S\nclub,1,,-2\n', rules)).join()).toContain('`melee_rule`');
  });

  test.each([
    ['Einheit;Punkte\nOger;viel?\n', GERMAN, /row 2, column B \(Punkte\)/],
    ['Einheit;Punkte\nOger;3\nGesamt;3\n', GERMAN, /looks like a sum/],
    ['Einheit;Punkte;B (cm)\nOger;3;15\n', matching('Einheit: name, Punkte: cost, B (cm): move'), /is in cm/],
    ['Einheit  Punkte  B\nOger  4\n', GERMAN, /too few cells/],
    ['Einheit;Nom\nOger;Ogre\n', matching('Einheit: name, Nom: name'), /both matched/],
    [
      'Einheit;Punkte;B\nOger;3;4\n',
      matching('Einheit: name, Punkte: move, B: move'),
      /`B` means the same as `Punkte`/,
    ],
    ['Name,Cost\nogre,3\n', matching('B: mvoe'), /^rules.yaml:10.*Did you mean `move`/],
    ['Name,Cost\nogre,3\n', { rules: `${RULES}matching: { units: { Einheit: name } }` }, /Einheit/],
  ])('refuses %j', (sheet, options, message) => {
    expect(refusalOf(() => withSheet(sheet, options)).join()).toMatch(message);
  });

  test('is offered for unknown headings, in lines that work and that leave out what is doubtful', () => {
    const sheet = 'Einheit;Punkte;Bewegung;KG\nOger;20;6;3+\n';
    const said = refusalOf(() => withSheet(sheet, { rules: BONUSES })).join('\n');
    expect(said).toMatch(/Add `KG: fight` only if you are sure.*higher `fight` is better/);
    const lines = /`(matching: .*?)`/.exec(said)[1];
    const { units, warnings } = withSheet(sheet, { rules: BONUSES + lines.replace('move', 'move, KG: fight') });
    expect(units.get('oger').stats.get('move')).toBe(6);
    expect(warnings.map(({ message }) => message)).toEqual([expect.stringContaining('may be read backwards')]);
  });

  test('follows a stat that is renamed or removed', () => {
    const text = `${RULES}matching: { units: { columns: { A: shots, B: weapon shots } }, gear: { columns: { C: minus add shots } } }`;
    const after = (stat) =>
      [...matchingAfter(readTree({ name: 'a', text }), stat).values()].flatMap((each) => [...each.get('columns')]);
    expect(after({ from: 'shots', to: 'dice' })).toEqual([
      ['A', 'dice'],
      ['C', 'minus add dice'],
    ]);
    expect(after({ from: 'shots', ofWeapon: true })).toEqual([['B', 'skip']]);
  });
});

test('the rules themselves show which way each stat is better', () => {
  for (const text of [ROLLS, BONUSES, template('table')]) {
    const ruleset = load(uncommented(text));
    for (const [, name, way] of text.matchAll(/^ {2}(\w+): .*(higher|lower) is better/gm))
      expect([name, betterOf(ruleset, { name, ofWeapon: ruleset.weaponStats.has(name) })]).toEqual([name, way]);
  }
});

describe('a guess', () => {
  /** Each target, with `?` after one that is doubtful. */
  function guessed(text, rules = ROLLS, section = 'units', chosen = undefined) {
    const setting = { game: gameOf(readTree({ name: 'a', text: rules })), measured: betterOf.bind(null, load(rules)) };
    const { guesses } = guessColumns(openSheet('a.csv', text, loadLibrary), section, setting, chosen);
    return guesses.map(({ target, doubt }) => target + (doubt ? '?' : '')).join(', ');
  }

  test.each([
    'Unit;Pts;M;WS;BS;S;T;W;A;Sv',
    'Einheit;Punkte;M;WS;BS;S;T;W;A;Sv',
    'Einheit;Punkte;B;KG;BF;S;W;LP;A;RW',
    'Name;Kosten;Bewegung (Zoll);Nahkampf;Fernkampf;Staerke;Widerstand;Lebenspunkte;Attacken;Rüstungswurf',
    'Unité;Coût;M;CC;CT;F;E;PV;A;Svg',
    'Unidad;Puntos;M;HA;HP;F;R;H;A;S',
    'Unità;Punti;M;AC;AB;Fo;R;Fe;A;TS',
    'Jednostka;Punkty;Sz;WW;US;S;Wt;Żw;A;Rzut obronny',
  ])('knows %s, below a title', (headings) => {
    expect(guessed(`Liste 2;v3\n${headings}\na;8;6;3+;4+;3;4;1;1;5+\nb;20;5;2+;5+;4;4;2;2;3+\n`)).toBe(
      'name, cost, move, fight, aim, strength, toughness, wounds, attacks, save',
    );
  });

  test.each([
    ['a roll, where higher is better', 'Einheit,WS\na,3+\n', BONUSES, 'name, fight?'],
    ['the same, with no comment to say so', 'Einheit,WS\na,3+\n', uncommented(BONUSES), 'name, fight?'],
    ['the same, under the very name of the stat', 'Name,Fight\na,3+\n', BONUSES, 'name, fight?'],
    ['a rating, where a roll is needed', 'Einheit,WS\na,3\nb,5\n', ROLLS, 'name, fight?'],
    ['a rating, where a bonus is added', 'Einheit,BS\na,3\nb,4\n', BONUSES, 'name, aim?'],
    [
      'a dash that would take the usual roll',
      'Einheit,Punkte,KG,BF\na,1,3+,-\nb,1,3+,3+\n',
      ROLLS,
      'name, cost, fight, aim?',
    ],
    ['a percentage', 'Nazwa,Siła\na,30\nb,45\n', ROLLS, 'name, strength?'],
    ['moves in another measure', 'Einheit,Bewegung\na,15\nb,20\n', ROLLS, 'name, move?'],
    ['a letter of two languages', 'Einheit,Punkte,W\na,3,4\n', ROLLS, 'name, cost, toughness?'],
    ['two columns for one stat', 'Einheit,Bewegung,Speed\na,6,6\n', ROLLS, 'name, move, (new stat)?'],
    ['cells alone', 'Yksikkö,Hinta,Liike,Onni\na,5,"6""",1\nb,25,"8""",2\n', ROLLS, 'name?, cost?, move?, (new stat)'],
  ])('is doubtful of %s', (_, sheet, rules, targets) => expect(guessed(sheet, rules)).toBe(targets));

  test("is doubtful of the designer's own choice too, if the cells don't fit it", () => {
    const chosen = (stat) => new Map([['Glück', stat]]);
    expect(guessed('Einheit,Glück\na,3+\n', ROLLS, 'units', chosen('strength'))).toBe('name, strength?');
    expect(guessed('Einheit,Glück\na,3+\n', ROLLS, 'units', chosen('save'))).toBe('name, save');
  });

  test('gives a weapon its own stats, and asks before it turns a sign', () => {
    expect(
      guessed('Waffe;Punkte;Reichweite;A;S;DS;Rüstungswurf\nGewehr;2;24;1;4;-1;\nSchild;1;;;;;+1\n', ROLLS, 'gear'),
    ).toBe('name, cost, weapon range, weapon shots, weapon power, minus weapon piercing?, minus add save?');
  });
});
