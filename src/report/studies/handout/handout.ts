import type { Card, ForceList, GearLine, HandoutResult } from '../../../studies/handout/result.ts';
import type { Draft, Exhibit, Maybe } from '../../presentation.ts';
import { costCell, plainCell } from '../../tables/cells.ts';
import { left, right } from '../../tables/table.ts';
import { capitalized } from '../../text/numbers.ts';
import { points, rulesUsed, sentences } from '../../text/phrases.ts';
import { cardsWidget, optionsInWords, sizeInWords } from './cards.ts';

const weaponsOf = ({ weapons }: Card): string => weapons.map(({ name, about }) => `${name} (${about})`).join('; ');
const statHeads = (cards: Card[]): string[] => cards[0]?.stats.map(({ name }) => capitalized(name)) ?? [];
const statsOf = ({ stats }: Card): string[] => stats.map(({ value }) => value);

const unitsExhibit = (title: string, cards: Card[]): Exhibit => ({
  title,
  columns: [
    left('Unit'),
    right('Figures'),
    left('Points'),
    ...statHeads(cards).map((head) => right(head)),
    left('Has'),
  ],
  rows: cards.map((card) => [
    card.name,
    sizeInWords(card),
    card.cost,
    ...statsOf(card),
    [...card.weapons.map(({ name }) => name), ...card.keywords].join(', '),
  ]),
});

const gearExhibit = (title: string, gear: GearLine[]): Exhibit => ({
  title,
  columns: [left('Gear'), left('Points'), left('Slot'), left('What it does')],
  rows: gear.map(({ name, cost, slots, effect, limits, note }) => [
    name,
    cost,
    slots.join(', '),
    [effect, limits, note].filter(Boolean).join('; '),
  ]),
  note: gear.some(({ cost }) => cost === 'by unit')
    ? "Where the points go by unit, each unit's card gives them."
    : undefined,
});

/** Where cards can't be drawn, each is a row. A spreadsheet gets a column for each stat, from which cards can be merged. */
const cardsExhibit = (title: string, cards: Card[]): Exhibit => ({
  title,
  columns: ['Unit', 'Points', 'Stats', 'Weapons', 'Has', 'May take', 'Note'].map(left),
  rows: cards.map((card) => [
    ...[card.name, card.cost, card.stats.map(({ name, value }) => `${name} ${value}`).join(', ')],
    ...[weaponsOf(card), card.keywords.join(', '), optionsInWords(card), card.note ?? ''],
  ]),
  sheet: {
    heads: [
      'Unit',
      'Factions',
      'Fewest',
      'Most',
      'Points for the fewest',
      'Cost',
      ...statHeads(cards),
      'Weapons',
      'Has',
      'May take',
      'Note',
    ],
    rows: cards.map((card) => [
      ...[card.name, card.factions.join(', '), card.size[0], card.size[1], card.points, card.cost, ...statsOf(card)],
      ...[weaponsOf(card), card.keywords.join(', '), optionsInWords(card), card.note],
    ]),
  },
  widget: () => cardsWidget(cards),
});

function armyExhibits({ factions, units, gear }: HandoutResult): Exhibit[] {
  if (factions.length === 0) return [unitsExhibit('Units', units), gearExhibit('Gear', gear)];
  return factions.flatMap((faction) => {
    const isOwn = (each: { factions: string[] }): boolean =>
      each.factions.length === 0 || each.factions.includes(faction);
    const own = units.filter(isOwn);
    const had = new Set(
      own.flatMap((card) => [...card.keywords, ...[...card.options, ...card.weapons].map(({ name }) => name)]),
    );
    const kit = gear.filter((piece) => isOwn(piece) && had.has(piece.name));
    return [unitsExhibit(`${capitalized(faction)}: units`, own), gearExhibit(`${capitalized(faction)}: gear`, kit)];
  });
}

function forceExhibits(list: ForceList, place: number, { show }: HandoutResult): Maybe<Exhibit>[] {
  const name = list.name ?? `Force ${place + 1}`;
  const total = {
    group: 'Total',
    figures: list.groups.reduce((sum, { figures }) => sum + figures, 0),
    points: list.points,
  };
  return [
    show.includes('lists') && {
      title: list.points === undefined ? name : `${name}: ${points(list.points)}`,
      columns: [left('Group'), right('Figures'), right('Points')],
      rows: [...list.groups, total].map((each) => [each.group, plainCell(each.figures), costCell(each.points)]),
      note: list.problems.length > 0 ? sentences('It is not legal.', ...list.problems) : undefined,
    },
    show.includes('cards') ? cardsExhibit(`${name}: cards`, list.cards) : unitsExhibit(`${name}: stats`, list.cards),
  ];
}

export function presentHandout(result: HandoutResult): Draft {
  const { show, lists, units, listRules, usualWeapon, ruleset } = result;
  const hasLists = show.includes('lists');
  const roster = [
    ...(hasLists ? armyExhibits(result) : []),
    show.includes('cards') && { ...cardsExhibit('Unit cards', units), pageOnly: hasLists },
  ];
  return {
    title: !hasLists ? 'Unit cards' : show.includes('cards') ? 'Army lists and unit cards' : 'Army lists',
    findings: [
      ...(hasLists ? listRules : []),
      usualWeapon !== '' && `Unless it says otherwise, a weapon has ${usualWeapon}.`,
    ],
    exhibits: lists.length > 0 ? lists.flatMap((list, place) => forceExhibits(list, place, result)) : roster,
    method: sentences(`Lengths are in ${ruleset.measure}.`, rulesUsed(ruleset)),
  };
}
