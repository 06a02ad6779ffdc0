/** The numbers that `fit` names: in options, in tables, and inside the costs themselves. */

import { nameKey, nearestName } from '../../../base/names.ts';
import { attempt, quote, readAll, refuse, type Source } from '../../../base/problems.ts';
import { loadRuleset } from '../../../ruleset/load.ts';
import type { Ruleset } from '../../../ruleset/model.ts';
import { numeralOf } from '../../../ruleset/read/numerals.ts';
import { mergedTree } from '../../../ruleset/read/source.ts';
import { type Leaf, leavesOf, ROSTERS } from '../../../ruleset/read/tree.ts';
import { writeYaml } from '../../../ruleset/read/write-yaml.ts';
import { CostText, type Numeral } from './numerals.ts';

const MOST_NUMBERS = 60;
const PLAIN = /^\s*[-+]?(\d+\.?\d*|\.\d+)\s*$/;
const DECIMALS = 9;

interface Place extends Leaf {
  /** Only if it is an expression. */
  text?: CostText;
}

export interface CostNumber {
  place: Place;
  /** Its path, and if it is inside an expression, its place among the numbers there, as in `gear.lance.cost#2`. */
  name: string;
  printed: number;
  numeral?: Numeral;
  /** The sum or product that the numeral stands in. */
  within?: string;
}

const pathOf = ({ steps }: Place): string => steps.join('.');
const keyOfPath = (path: string): string => path.split('.').map(nameKey).join('.');
const isWithin = (path: string, key: string): boolean => `${keyOfPath(path)}.`.startsWith(`${key}.`);

function isCost({ steps, value }: Place): boolean {
  const keys = steps.map(nameKey);
  if (keys[0] === 'costs') return ['figure', 'weapon', 'group'].includes(keys[1]);
  const isOwn = ROSTERS.includes(keys[0]) && keys.length === 3 && ['cost', 'group-cost'].includes(keys[2]);
  return isOwn && value !== null;
}

const isSetting = ({ steps }: Place): boolean => ['options', 'tables'].includes(nameKey(steps[0]));

function numbersAt(place: Place): CostNumber[] {
  const name = pathOf(place);
  if (PLAIN.test(place.source.text)) return [{ place, name, printed: Number(place.source.text) }];
  const found = place.text?.numerals() ?? [];
  return found.map(([numeral, within], index) => ({
    place,
    name: `${name}#${index + 1}`,
    printed: numeral.value,
    numeral,
    within,
  }));
}

/** Whether anything but a cost reads an option or a table: it does if the game, with plain costs, can't do without it. */
function isReadInBattle({ source }: Ruleset, costs: Place[], [section, name]: string[]): boolean {
  const text = writeYaml({ format: 1, extends: source.files[0].name, [section]: new Map([[name, null]]) });
  const key = keyOfPath(`${section}.${name}`);
  const own = source.overrides.filter((each) => !isWithin(each.split('=')[0], key));
  const overrides = [...own, ...costs.map((place) => `${pathOf(place)}=1`)];
  return !attempt([], () => loadRuleset({ files: [{ name: 'without it', text }, ...source.files], overrides }));
}

/** It reads back as the same number, and never has an exponent. */
const textOfNumber = (value: number): string => {
  const text = value.toFixed(DECIMALS).replace(/\.?0+$/, '');
  return text === String(Number(text)) ? numeralOf(Number(text)) : text;
};

export class CostNumbers {
  readonly all: CostNumber[];
  private readonly expressions: Place[];
  private readonly inBattle = new Map<string, boolean>();

  constructor(
    private readonly ruleset: Ruleset,
    paths: Source[],
  ) {
    const places: Place[] = leavesOf(mergedTree(ruleset.source, []));
    this.expressions = places.filter((place) => isCost(place) && !PLAIN.test(place.source.text));
    for (const place of this.expressions) place.text = attempt([], () => new CostText(place.source));
    const named = new Set(readAll(paths, (path) => this.placesNamed(path, places)).flat());
    this.all = places.filter((place) => named.has(place)).flatMap(numbersAt);
    if (this.all.length > MOST_NUMBERS)
      refuse(
        `That is ${this.all.length} numbers, and the limit is ${MOST_NUMBERS}. Name fewer; or for a plain cost for everything, leave out \`--fit\`.`,
        paths[0],
      );
  }

  private isForCosts({ steps }: Place): boolean {
    const key = keyOfPath(steps.slice(0, 2).join('.'));
    if (!this.inBattle.has(key)) this.inBattle.set(key, isReadInBattle(this.ruleset, this.expressions, steps));
    return !this.inBattle.get(key);
  }

  private placesNamed(source: Source, places: Place[]): Place[] {
    const path = source.text.trim();
    const key = keyOfPath(path);
    const under = places.filter((place) => isWithin(pathOf(place), key));
    const isNumbered = (place: Place): boolean => (isCost(place) || isSetting(place)) && numbersAt(place).length > 0;
    const numbered = under.filter(isNumbered);
    const found = numbered.filter((place) => isCost(place) || this.isForCosts(place));
    if (found.length > 0) return found;
    if (numbered.length > 0)
      refuse(
        `More than the costs read ${quote(path)}, so to change it would change the game. Give the costs an option or a table of their own.`,
        source,
      );
    const choices = places
      .filter(isNumbered)
      .map((place) => (isCost(place) ? place.steps : place.steps.slice(0, 2)).join('.'));
    const meant = choices.find((each) => `.${keyOfPath(each)}.`.includes(`.${key}.`)) ?? nearestName(path, choices);
    const advice = 'Name an option, a table or a cost, as in `options.k`, `tables.hardiness` or `gear.lance.cost`.';
    if (under.length > 0) refuse(`${quote(path)} has no number of a cost in it. ${advice}`, source);
    refuse(`The rules have no ${quote(path)}. ${meant ? `Did you mean ${quote(meant)}?` : advice}`, source);
  }

  /** The changes that give the numbers these values, each as `--set` takes it. If `exact`, the costs that they move are not rounded. */
  settingsFor(values: number[], exact = false): string[] {
    const changed = this.all.flatMap((number, at) =>
      exact || values[at] !== number.printed ? { ...number, text: textOfNumber(values[at]) } : [],
    );
    const written = new Map(changed.flatMap(({ numeral, text }) => (numeral ? [[numeral, text] as const] : [])));
    const moving = new Set(this.all.flatMap(({ place }) => (isSetting(place) ? nameKey(place.steps[1]) : [])));
    const plain = changed.flatMap(({ place, numeral, text }) => (numeral ? [] : `${pathOf(place)}=${text}`));
    const rewritten = this.expressions.flatMap((place) => {
      const text = place.text?.rewritten(written, exact ? moving : undefined) ?? place.source.text;
      return text === place.source.text ? [] : `${pathOf(place)}=${text}`;
    });
    return [...plain, ...rewritten];
  }

  gameAt(values: number[], exact = false): Ruleset {
    const { files, overrides } = this.ruleset.source;
    const game = loadRuleset({ files, overrides: [...overrides, ...this.settingsFor(values, exact)] });
    return exact && game.costs ? { ...game, costs: { ...game.costs, step: undefined } } : game;
  }
}
