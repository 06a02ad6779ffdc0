/**
 * A `yaml` block that starts with `format: 1` is a whole rule file. In the pages on rule files and their language, any
 * other `yaml` block adds to the page's first game, and a `rule` block is a rule of that game.
 */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { jsonSchemaOf } from '../../scripts/schema.mjs';
import { sourceOf } from '../../src/base/problems.ts';
import { compileRoll } from '../../src/dice/check/rulebook.ts';
import { evaluate } from '../../src/dice/exact/evaluate.ts';
import { installedPath } from '../../src/engine/installation.ts';
import { GLOBALS, STATES, TACTICS } from '../../src/ruleset/built-in.ts';
import { loadRuleset } from '../../src/ruleset/load.ts';
import { ruleFileSchema } from '../../src/ruleset/read/schema.ts';
import { gatherSource } from '../../src/ruleset/read/source.ts';
import { force, gameFrom, study } from '../support/game.ts';

const DOCS = installedPath('docs');
const PAGES = readdirSync(DOCS).filter((name) => name.endsWith('.md'));
const FENCE = /^```(\w*)\n(.*?)^```$/gms;

const read = (page) => readFileSync(join(DOCS, page), 'utf8');
const proseOf = (page) => read(page).replace(FENCE, '');
const blocksOf = (page, language) =>
  [...read(page).matchAll(FENCE)].filter(([, written]) => written === language).map(([, , text]) => text);
const isWhole = (text) => /^format: 1$/m.test(text) && !/^studies:/m.test(text);
const sectionOf = (page, from, to) => read(page).split(`\n${from}\n`)[1].split(`\n${to}\n`)[0];
const firstGameOf = (page) => blocksOf(page, 'yaml').find(isWhole);

function extended(page, text) {
  const base = { name: 'base.yaml', text: firstGameOf(page) };
  return loadRuleset(gatherSource({ name: page, text: `extends: base\n${text}` }, () => base));
}

describe('examples', () => {
  const among = (pages, language, wanted = (_) => true) =>
    pages.flatMap((page) =>
      blocksOf(page, language)
        .filter(wanted)
        .map((text, index) => [page, index + 1, text]),
    );

  test.each(among(PAGES, 'yaml', isWhole))('%s: rule file %i loads without warnings', (_, __, text) => {
    expect(gameFrom(text).warnings).toEqual([]);
  });

  test.each(among(['rule-file.md', 'rule-language.md'], 'yaml', (text) => !isWhole(text)))(
    "%s: fragment %i loads with the page's game",
    (page, _, text) => {
      expect(extended(page, text).warnings).toEqual([]);
    },
  );

  test.each(among(['missions.md'], 'yaml', (text) => text.includes('sides:')))(
    '%s: mission %i loads',
    (_, __, text) => {
      expect(extended('rule-file.md', text).warnings).toEqual([]);
    },
  );

  test.each(among(['rule-language.md'], 'rule'))('%s: rule %i compiles', (page, _, text) => {
    const { rulebook } = extended(page, `rules:\n  example: |\n${text.replace(/^(?=.)/gm, '    ')}`);
    expect(rulebook.rule('example').gives).toMatch(/^(number|truth|effects)$/);
  });

  test("the organizer's file in tournaments.md plays without warnings", async () => {
    const { warnings, entrants } = await study('tournament', gameFrom(firstGameOf('tournaments.md')), { trials: 1 });
    expect([warnings, entrants.length]).toEqual([[], 5]);
  });

  test('each roll in the tables of dice has the mean that is given', () => {
    const rows = sectionOf('rule-language.md', '## Dice', '### Pools').match(/^\| `.*/gm);
    for (const row of rows) {
      const [, roll, , mean] = row.split('|').map((cell) => cell.trim());
      const { outcomes } = evaluate(compileRoll(sourceOf('roll', roll.slice(1, -1))), () => 0);
      const [top, bottom = 1] = mean.split('/').map(Number);
      const exact = outcomes.reduce((sum, { value, p }) => sum + value * p, 0);
      expect(exact, roll).toBeCloseTo(top / bottom, 2);
    }
  });
});

describe('the reference', () => {
  const schema = jsonSchemaOf(ruleFileSchema);
  const namesIn = (node) =>
    typeof node === 'object' && node !== null
      ? [...Object.keys(node.properties ?? {}), ...(node.enum ?? []), ...Object.values(node).flatMap(namesIn)]
      : [];
  const missingFrom = (page, names) => [...new Set(names)].filter((name) => !proseOf(page).includes(`\`${name}\``));

  test('has every key of a rule file, and every choice for one', () => {
    const { tournaments, ...others } = schema.properties;
    const [names, ofEvents] = [{ properties: others }, tournaments].map((part) =>
      namesIn(part).filter((name) => !TACTICS.includes(name)),
    );
    expect(ofEvents).toEqual(expect.arrayContaining(['tie_breaks', 'second_list', 'rout']));
    expect(missingFrom('tournaments.md', ofEvents)).toEqual([]);
    expect(names).toEqual(expect.arrayContaining(['format', 'moves_on_if', 'by-most']));
    expect(missingFrom('rule-file.md', [...names, 'tournaments'])).toEqual([]);
  });

  test('has every tactic', () => {
    expect(missingFrom('battles.md', TACTICS)).toEqual([]);
  });

  test('has all that a rule can read of its situation', () => {
    const names = [...Object.keys(GLOBALS), ...Object.keys(STATES).map((name) => `self.${name}`)];
    expect(missingFrom('rule-language.md', names)).toEqual([]);
  });

  test('shows forces whose groups have the sizes that it says', () => {
    const game = gameFrom(firstGameOf('rule-file.md').replace('units:\n', 'units:\n  88 gun: {}\n'));
    const forces = [...sectionOf('rule-file.md', '## Forces', '## Help from your editor').matchAll(/`([^`]+)`/g)];
    const sizes = forces.map(([, text]) =>
      force(game, text).map((group) => group.reduce((sum, { count }) => sum + count, 0)),
    );
    expect(sizes).toEqual([[4], [4], [2, 4], [5], [5, 5, 5], [1], [2], [2]]);
  });

  test('has every bundled game', () => {
    const names = readdirSync(installedPath('rulesets')).map((file) => file.replace('.yaml', ''));
    expect(missingFrom('games.md', names)).toEqual([]);
  });

  test('has the JSON Schema that `node scripts/schema.mjs` would write', () => {
    expect(JSON.parse(read('rule-file.schema.json'))).toEqual(schema);
  });
});

/** As GitHub makes them. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

test.each([...PAGES, '../README.md', '../CHANGELOG.md'])('%s has no broken link', (page) => {
  const links = [...proseOf(page).matchAll(/\]\((?!\w+:)([^)\s]+)\)/g)].map(([, link]) => link);
  const broken = links.filter((link) => {
    const [path, anchor] = link.split('#');
    const target = path === '' ? page : join(dirname(page), path);
    if (!existsSync(join(DOCS, target))) return true;
    return anchor !== undefined && !anchorsOf(target).includes(anchor);
  });
  expect(broken).toEqual([]);
});
