import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { InputError, sourceOf } from '../../../src/base/problems.ts';
import { bundledNames, findDocument } from '../../../src/library/node/files.ts';
import { prepareExperiment } from '../../../src/studies/experiment/file.ts';
import { oddsOfRoll } from '../../../src/studies/odds/values.ts';
import { fuzzing } from '../../support/fuzzing.ts';
import { bundled, engine, findRuleFile, force, gameFrom, study } from '../../support/game.ts';

const PIECES = [
  ...' \n\t:,-+=.()[]{}"\'“|>#&*!%?x0\u00a0\0',
  ...['man', 'elf', 'shield', 'aim', 'D6', '2', '-1', '1e999', '.nan', 'never', 'true', 'null', '__proto__', '<<: '],
  ...['constructor', '&a ', '*a ', '!!set ', '!!binary ', '!!omap ', '!!timestamp ', '---\n', 'tactic', 'self.'],
];
const VALUES = [null, true, 0, -1, 0.5, 1e30, '', 'man', 'D6', 'never', 'a, b', [], [[]], [null], {}, { a: {} }];
const noise = fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((pieces) => pieces.join(''));
const place = fc.noBias(fc.nat(1e6));

const WORDS = `if then else let and or not is has count at reroll failures 1s keep highest lowest explode repeat roll again kill wound push
  give for each within of round up down min max self target weapon distance band D6 2D6 D 0 1 3+ 1000 1001 ( ) [ ] , : = < >= + - * / .`;
const speech = fc
  .array(fc.constantFrom(...WORDS.split(/\s+/), '\n', '\n  '), { maxLength: 5 })
  .map((words) => ` ${words.join(' ')} `);
const ROLLS = [
  'count (2D6)D6 at 3+ reroll failures',
  '4D6 keep highest 3 + D3 explode',
  'if D6 >= 4 then max(D6, 2) else 7 / D3 round up',
];

const mistyped = (text, typed = noise) =>
  fc.tuple(place, fc.nat(6), typed).map(([at, cut, put]) => {
    const start = at % text.length;
    return text.slice(0, start) + put + text.slice(start + cut);
  });

const pathsIn = (data) =>
  Object.entries(data).flatMap(([key, value]) => [
    [key],
    ...(value && typeof value === 'object' ? pathsIn(value).map((rest) => [key, ...rest]) : []),
  ]);

/** Sound YAML, with some values changed or left out. */
function reshaped(text) {
  const original = parse(text);
  const paths = pathsIn(original);
  const change = fc.tuple(place, fc.constantFrom(undefined, ...VALUES));
  return fc.array(change, { minLength: 1, maxLength: 3 }).map((changes) => {
    const data = structuredClone(original);
    for (const [at, value] of changes) {
      const path = paths[at % paths.length];
      const holder = path.slice(0, -1).reduce((inner, key) => inner?.[key], data);
      if (holder && typeof holder === 'object') holder[path.at(-1)] = structuredClone(value);
    }
    return stringify(data);
  });
}

async function survives(input, runs, read) {
  let refused = 0;
  const property = fc.asyncProperty(input, async (value) => {
    try {
      await read(value);
    } catch (error) {
      if (!(error instanceof InputError) || error.problems.length === 0) throw error;
      expect(error.problems.map(({ message }) => message).join()).not.toMatch(/undefined|\[object|Invalid input/);
      refused++;
    }
  });
  await fc.assert(property, fuzzing(runs));
  expect(refused).toBeGreaterThan(0);
}

describe('whatever is typed, the only error is a refusal', () => {
  const ruleset = bundled('javukchari');

  test.each(bundledNames('rulesets'))('in the rule file %s', (name) => {
    const { text } = findDocument('rulesets', name);
    return survives(fc.oneof(mistyped(text), reshaped(text)), 8, gameFrom);
  });

  test('in an experiment', () => {
    const { text } = findDocument('experiments', 'javukchari');
    const read = (changed) => prepareExperiment({ name: 'test.yaml', text: changed }, findRuleFile, { set: [] });
    return survives(fc.oneof(mistyped(text), reshaped(text)), 20, read);
  });

  test('in a roll', () => {
    const rolls = fc.oneof(...ROLLS.map((roll) => mistyped(roll, speech)), speech);
    return survives(rolls, 1500, (text) => oddsOfRoll(sourceOf('roll', text), true));
  });

  test('in a rule, which is then rolled', () => {
    const rules = parse(ruleset.source.files[0].text).rules;
    const changed = fc.oneof(
      ...['shoot', 'melee'].map((rule) => fc.tuple(fc.constant(rule), mistyped(rules[rule], speech))),
    );
    return survives(changed, 60, ([rule, text]) => {
      const game = gameFrom(stringify({ extends: 'javukchari', rules: { [rule]: text } }));
      return study('odds', game, { rule, self: 'elf + sling', explain: true });
    });
  });

  test('in a variant, a sweep or an expectation', () => {
    const entry = {
      study: 'cost',
      force: '{n} man',
      sweep: 'n=1..3 step 1',
      variants: 'Dear: units.man.cost=4',
      solve: '6',
      expect: 'change in points in Dear at least 1',
    };
    const changes = fc.oneof(
      ...Object.entries(entry).map(([key, text]) => mistyped(text).map((typed) => ({ [key]: typed }))),
    );
    return survives(changes, 40, (change) => {
      const text = stringify({ format: 1, name: 'Test', rules: 'javukchari', studies: [{ ...entry, ...change }] });
      return prepareExperiment({ name: 'test.yaml', text }, findRuleFile, { set: [] })(engine);
    });
  });

  test('in a force', () => {
    const texts = fc.oneof(noise, mistyped('2x (3 man + shield + aim=D3+1, "elf") + sling'));
    return survives(texts, 2000, (text) => force(ruleset, text));
  });

  test('in --set', () => {
    const path = fc.constantFrom(...pathsIn(parse(ruleset.source.files[0].text)).map((steps) => steps.join('.')));
    const value = fc.oneof(noise, fc.constantFrom(...VALUES.map((each) => JSON.stringify(each))));
    const change = fc.tuple(path, fc.oneof(fc.constant(''), noise), value).map(([a, b, c]) => `${a}${b}=${c}`);
    return survives(change, 50, (text) => bundled('javukchari', text));
  });

  test('in --given', () => {
    const name = fc.constantFrom('distance', 'band', 'self.moved', 'target.cover', 'self.wounds_left', 'save', 'round');
    const given = fc.array(
      fc.tuple(fc.oneof(name, noise), noise).map((parts) => parts.join('=')),
      { maxLength: 2 },
    );
    return survives(fc.tuple(fc.constantFrom('shoot', 'melee', 'kills'), given), 500, ([rule, texts]) =>
      study('odds', ruleset, { rule, self: 'elf + sling', given: texts }),
    );
  });
});
