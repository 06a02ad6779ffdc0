import { describe, expect, test } from 'vitest';
import { openingOf } from '../../../src/report/catalogue.ts';
import { renderHtml } from '../../../src/report/formats/html.ts';
import { renderMarkdown } from '../../../src/report/formats/markdown.ts';
import { tableHtml } from '../../../src/report/formats/table-html.ts';
import { namesIn } from '../../../src/report/studies/meta/facts.ts';
import { left, right } from '../../../src/report/tables/table.ts';
import { bundled } from '../../support/game.ts';
import { disagreementsIn, statementsOf } from '../../support/statements.ts';
import { htmlOfMarkdown, wordsShowing } from './readers.ts';
import { balance, field, item, loadouts, price } from './sample-prices.ts';
import { estimate, NAMES, skirmish } from './sample-results.ts';

const list = (force, win, versus) => {
  const [atBudget, against] = [win, versus].map((value) => estimate(value, 0.03));
  return { force, points: 100, flags: [], win: atBudget, winAtBudget: atBudget, versus: against };
};
const used = (name, share, rival = undefined) => ({ name, kind: 'unit', share, spent: 0, always: false, rival });
const rival = (force, versus, verdict) => ({ force, versus: estimate(versus, 0.03), verdict });

/** Its separate measurements, each taken at its word, would contradict each other. */
const meta = (changes = {}) => ({
  ...price([item('man', 3, 3)]),
  ...{ study: 'meta', budget: 100, field: field(), own: [], matchUps: [] },
  best: list('12 dwarf + heavy-armour', 0.9, 0.4),
  equilibrium: [
    { ...list('20 orc + shield', 0.8, 0.5), share: 0.6, shareRange: [0.5, 0.7], alike: ['20 orc + light-armour'] },
    { ...list('25 orc', 0.7, 0.5), share: 0.4, shareRange: [0.3, 0.5], alike: [] },
  ],
  challenger: list('14 orc + short-bow', 0.7, 0.51),
  factions: [
    { ...list('20 elf', 0.5, 0.37), name: 'good', share: 0, canField: ['20 elf', '12 dwarf + heavy-armour'] },
    { ...list('25 orc', 0.7, 0.5), name: 'evil', share: 1, canField: ['25 orc', '14 orc + short-bow'] },
  ],
  usage: [
    { ...used('orc', 1, rival('20 elf', 0.3, 'worse')), always: true },
    used('dwarf', 0, rival('20 dwarf', 0.3, 'worse')),
    used('shield', 0.6),
    used('light-armour', 0.6),
    used('short-bow', 0, rival('3 orc + short-bow, 19 orc', 0.4, 'worse')),
    used('sling', 0, rival('orc + sling, 23 orc', 0.49, 'level')),
  ],
  search: { exhaustive: false, tried: 9, pool: 4, rounds: 3, settled: true },
  ...changes,
});

describe('statements', () => {
  const ruleset = bundled('javukchari');
  const prices = price([item('orc', 4, 5), item('dwarf', 5, 4), item('elf', 5, 5)]);
  const whole = balance([
    prices,
    loadouts(NAMES, 1),
    { ...skirmish(60, 30, 100), firstPlayer: estimate(0.6, 0.01) },
    meta(),
  ]);

  test('show all of an equilibrium of five on the first page, and say which of them lost to it', () => {
    const equilibrium = [0.5, 0.5, 0.5, 0.5, 0.4].map((versus, place) => ({
      ...list(`${21 + place} orc`, 0.7, versus),
      ...{ share: 0.2, shareRange: [0.1, 0.3], alike: [] },
    }));
    const [{ text, tables }] = statementsOf(balance([meta({ equilibrium, factions: [] })]));
    expect(tables[0].rows.map((row) => row['#'])).toEqual(['1', '2', '3', '4', '5', '6']);
    expect(text).toContain('list 5 lost to the mix');
  });

  test('warn against cutting the cost of what strong players spend most on', () => {
    const rejected = { imbalance: estimate(0.3, 0.02), because: 'unproven' };
    const search = meta({ usage: [{ ...used('orc', 1), spent: 0.8 }] });
    const textAt = (worth) => statementsOf(balance([price([item('orc', 4, worth)], { rejected }), search]))[0].text;
    expect(textAt(3)).toContain('would still spend 80% of their points on orc');
    expect(textAt(5)).not.toContain('would still spend');
  });

  test('are written from the lists that are shown', () => {
    const [{ text }] = statementsOf(meta());
    expect(text).toContain('But it is not competitive: it wins only 40% (37–43%)');
    expect(text).toContain(
      'No competitive list was found for the faction "good": the one that the search chose wins 37%',
    );
    expect(text).toContain("5 see play. The equilibrium's own lists take 2. They can have light-armour in place");
    expect(text).toContain('For each of short-bow and sling, a list with it does about as well');
    expect(text).toContain('No competitive list takes dwarf,');
    expect(disagreementsIn(statementsOf(whole), ruleset)).toEqual([]);
  });

  test.each([
    ['No competitive list takes dwarf,', 'No competitive list takes short-bow,', 'a competitive list takes short-bow'],
    ['Every competitive list takes orc', 'Every competitive list takes shield', 'a competitive list lacks shield'],
    ['5 see play', '6 see play', '6 see play, but the table has 5'],
    ['wins 37% (34–40%) against it', 'wins 40% (37–43%) against it', 'the list of good has two win rates'],
    ['found for the faction \\"good', 'found for the faction \\"evil', 'evil has a competitive list'],
    ['But it is not competitive', 'It is competitive too', 'the leader is not competitive'],
    ['"Taken by":"60%"', '"Taken by":"100%"', 'shield is taken by "100%"'],
    ['as a swap"', 'sees no play"', 'the chart and the table differ on light-armour'],
    ['"name":"in the lead"', '"name":"best"', "a kit both is and isn't the best"],
    ['Raise orc', 'Cut orc', 'orc is both too dear and "too cheap"'],
    ['to 5 points', 'to 6 points', 'orc has two suggested costs'],
    ['A battle lasts', 'Going first helps', 'the first turn has 2 verdicts'],
  ])('that disagree are found: %s made %s', (was, now, fault) => {
    const doctored = JSON.parse(JSON.stringify(statementsOf(whole)).replaceAll(was, now));
    expect(disagreementsIn(doctored, ruleset).join('\n')).toContain(fault);
  });

  test('name the list that does best in the table, in a result that has no rates at the budget', () => {
    const older = meta({ best: list('12 dwarf + heavy-armour', 0.6, 0.4) });
    for (const each of older.equilibrium) each.winAtBudget = undefined;
    expect(statementsOf(older)[0].text).toMatch(/of its own cost, the best list .* is "20 orc \+ shield"/);
    expect(disagreementsIn(statementsOf(older), ruleset)).toEqual([]);
  });

  test('read the names in a list, however they are quoted', () => {
    const names = namesIn('2x (3 "1st, foot" + "bow (long)", man at arms), 10 orc');
    expect([...names]).toEqual(['1st, foot', 'bow (long)', 'man at arms', 'orc']);
  });
});

describe('the first page', () => {
  const actionsOf = (prices) => openingOf(balance([prices])).advice.map(({ action }) => action);
  const fair = [item('man', 3, 3)];
  const imbalance = { printed: estimate(0.2, 0.02), suggested: estimate(0.2, 0.02), better: false, pairs: 90 };

  test('has no change that the battles do not support', () => {
    expect(actionsOf(price(fair, { imbalance }))).toEqual([]);
    const rejected = { imbalance: estimate(0.3, 0.02), because: 'imbalance' };
    expect(actionsOf(price([item('man', 3, 4)], { imbalance, rejected }))).toEqual([]);
    expect(actionsOf(price(fair, { imbalance, firstPlayer: estimate(0.53, 0.02) }))).toEqual([]);
  });

  test('puts a lopsided mission before a slight first turn', () => {
    const roles = [
      { name: 'raider', points: 1 },
      { name: 'guard', points: 1 },
    ];
    const roleBalance = [{ scenario: 'raid', roles, win: estimate(0.3, 0.02), even: estimate(1.3, 0.03), tried: [] }];
    expect(actionsOf(price(fair, { imbalance, roleBalance, firstPlayer: estimate(0.56, 0.01) }))).toEqual([
      'In raid, give the role "raider" 130% of the budget, not 100%.',
      'Make up for going second.',
    ]);
  });

  test('stays within 1,500 words for a large game, long lists and many warnings', async () => {
    const names = Array.from({ length: 60 }, (_, at) => `heavy foot of the line ${at}`);
    const lists = [0, 1, 2, 3, 4, 5].map((at) =>
      list(
        names
          .slice(at, at + 20)
          .map((name) => `5 ${name} + pike`)
          .join(', '),
        0.8,
        0.5,
      ),
    );
    const equilibrium = lists.map((each) => ({ ...each, share: 1 / 6, shareRange: [0, 0.3], alike: [] }));
    const search = meta({
      best: lists[5],
      challenger: lists[0],
      equilibrium,
      factions: [],
      usage: names.map((name) => used(name, 0)),
    });
    const warnings = names.map((name) => `The report takes a sample of ${name}, and says nothing of the rest.`);
    const whole = balance(
      [
        price(
          names.map((name, at) => item(name, 10, 5 + at)),
          { checks: [] },
        ),
        search,
      ],
      warnings,
    );
    const [html, { whole: markdown }] = [await renderHtml(whole), await renderMarkdown(whole, 'charts')];
    for (const page of [html, `<body>${htmlOfMarkdown(markdown)}`]) {
      expect(wordsShowing(page)).toBeLessThanOrEqual(1500);
      expect(wordsShowing(page)).toBeGreaterThan(400);
      expect(page).toContain(warnings[59]);
    }
  }, 60_000);
});

test('a table becomes cards only if it is too wide for a phone, and its heads stay text', () => {
  const columns = [left('List'), right('"><b>'), right('v field')];
  const rowOf = (name) => [name, '54% (52–56%)', '54% (52–56%)'];
  expect(tableHtml({ columns, rows: [rowOf('3 orc')] })).not.toContain('cards');
  const wide = tableHtml({ columns, rows: [rowOf('12 orc + heavy-armour + shield, '.repeat(4))] });
  expect(wide).toMatch(/class="cards".*data-head="&quot;&gt;&lt;b&gt;"/s);
});
