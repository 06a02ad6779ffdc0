/** Reads a presentation as a reader would, from its words, tables and charts alone, and finds statements that disagree. */
import { openingOf, sectionsOf } from '../../src/report/catalogue.ts';
import { textOfTable } from '../../src/report/tables/table.ts';
import { canField } from '../../src/studies/factions/rosters.ts';
import { force } from './game.ts';

/** Plain data, which a test may doctor. */
export function statementsOf(result) {
  const opening = openingOf(result);
  return [...(opening ? [opening] : []), ...sectionsOf(result)].map(({ title, findings, exhibits, ...rest }) => ({
    title,
    text: [
      ...findings,
      ...(rest.advice ?? []).map((advice) => Object.values(advice).join(' ')),
      ...exhibits.flatMap((exhibit) => exhibit.findings ?? []),
    ].join('\n'),
    tables: exhibits.map((exhibit) => {
      const { columns, rows } = textOfTable(exhibit);
      const specs = (exhibit.charts ?? []).map(({ spec }) => spec);
      return {
        title: exhibit.title,
        note: exhibit.note ?? '',
        rows: rows.map((row) => Object.fromEntries(columns.map(({ head }, place) => [head, row[place]]))),
        drawn: specs.flatMap((spec) => [spec, ...(spec.layer ?? [])].flatMap(({ data }) => data?.values ?? [])),
      };
    }),
  }));
}

/** In percentage points. */
function rateIn(text) {
  const [value, low = value, high = value] = (text.match(/[\d.]+/g) ?? []).map(Number);
  if (text.startsWith('none')) return { value: 0, low: 0, high: value };
  return text.startsWith('all') ? { value: 100, low: value, high: 100 } : { value, low, high };
}

const itemsAfter = (text, pattern) =>
  [...text.matchAll(pattern)]
    .flatMap(([, list]) => list.split(/,? and | or |, /))
    .filter((name) => !/^\d+ more$/.test(name));

function listsIn(tables, ruleset) {
  const [main, tested] = ['The lists', 'Other lists that were tested'].map((name) =>
    tables.find(({ title }) => title === name),
  );
  return [...main.rows, ...(tested?.rows ?? [])].map((row) => {
    const parsed = force(ruleset, row.List);
    const standing = row.Standing ?? main.note.match(new RegExp(`List ${row['#']}: ([^.]*)`))?.[1] ?? '';
    return {
      number: row['#'],
      parsed,
      names: parsed.flat().flatMap(({ profile }) => [profile.unit, ...profile.gear].map(({ name }) => name)),
      share: row.Share ? rateIn(row.Share).value : 0,
      versus: rateIn(row['v equilibrium']),
      field: row['v field'] && rateIn(row['v field']),
      standing,
    };
  });
}

/** Rounding can move a figure by this. */
const SLACK = 1;

function* ofMetagame({ tables }, text, ruleset) {
  const lists = listsIn(tables, ruleset);
  const isGood = ({ share, standing, versus }) =>
    share > 0 || standing.startsWith('competitive') || (versus.low >= 45 + SLACK && versus.high >= 50 + SLACK);
  const usage = tables.find(({ title }) => title === 'What sees play');
  const playing = usage.rows.filter((row) => row['Sees play'].startsWith('yes'));
  for (const name of itemsAfter(text, /No competitive list takes (?:any of )?(.*?), as far/g)) {
    if (lists.some((list) => isGood(list) && list.names.includes(name))) yield `a competitive list takes ${name}`;
    if (playing.some((row) => row.Name === name)) yield `${name} both sees play and doesn't`;
  }
  for (const name of itemsAfter(text, /Every competitive list takes (.*?)\.(?: |$)/gm))
    if (lists.some((list) => isGood(list) && !list.names.includes(name))) yield `a competitive list lacks ${name}`;
  for (const [, count] of text.matchAll(/(\d+) sees? play/g))
    if (Number(count) !== playing.length) yield `${count} see play, but the table has ${playing.length}`;
  if (text.includes('Everything sees play') && playing.length < usage.rows.length) yield 'not everything sees play';
  for (const { Name: name, 'Sees play': plays, 'Taken by': taken = '', 'Best list with it': witness } of usage.rows) {
    const takers = lists.filter((list) => list.share > 0 && list.names.includes(name));
    const share = takers.reduce((sum, list) => sum + list.share, 0);
    if (Math.abs((taken ? rateIn(taken).value : 0) - share) > SLACK * takers.length)
      yield `${name} is taken by "${taken}", but by lists with ${share}%`;
    const isShown = witness.includes(name) || lists.some((list) => isGood(list) && list.names.includes(name));
    if (plays.startsWith('yes') !== isShown && plays !== 'too close to call')
      yield `the lists don't bear out "${plays}" for ${name}`;
    const bar = usage.drawn.find(({ label }) => label?.replaceAll('\n', ' ') === name);
    if (bar && plays.startsWith('yes') !== (bar.value > 0 || /swap|as well/.test(bar.text)))
      yield `the chart and the table differ on ${name}`;
  }
  for (const row of tables.find(({ title }) => title === 'The factions')?.rows ?? []) {
    const own = lists.filter(({ parsed }) => canField(ruleset, row.Faction, parsed));
    const chosen = own.find(({ number }) => row['Its chosen list'].startsWith(`List ${number}:`));
    const stated = [...text.matchAll(/No competitive list was found for the faction "(.*?)": .*? wins (.*?) against/g)]
      .filter(([, name]) => name === row.Faction)
      .map(([, , wins]) => wins);
    if (
      [row['v equilibrium'], ...stated].some((wins) => !(Math.abs(rateIn(wins).value - chosen?.versus.value) <= SLACK))
    )
      yield `the list of ${row.Faction} has two win rates`;
    if (stated.length > 0 && own.some(isGood)) yield `${row.Faction} has a competitive list`;
  }
  const leader = lists.find(({ standing }) => standing.includes('best against random lists'));
  if (lists.some(({ field }) => field && field.value > leader.field.value)) yield 'the best list is not the best';
  if (text.includes('It is competitive too') && !isGood(leader)) yield 'the leader is not competitive';
  if (text.includes('it is not competitive') && isGood(leader)) yield 'the leader is competitive';
  if (!/competitive too|it is not competitive|it is competitive is too close/.test(text))
    yield 'the leader has no standing';
  if (text.includes('Nothing was shown to beat') && lists.some(({ versus }) => versus.low >= 50 + SLACK))
    yield 'a list beats the equilibrium';
  if (text.includes('would all bring one') && lists.filter(isGood).length > 1) yield 'another list is as good';
}

function* ofLoadouts({ title, text, tables: [ranking] }) {
  const marks = [
    ...ranking.rows.map(({ Standing = '' }) => Standing.split(';')[0]),
    ...ranking.drawn.map(({ name }) => name),
  ];
  const isClear = !text.includes('No one kit is clearly best');
  if (marks.includes('best') !== isClear) yield `${title}: a kit both is and isn't the best`;
  if (marks.includes('too close to call') === isClear) yield `${title}: a kit both is and isn't close`;
  if (ranking.rows.some(({ Standing = '' }) => /^best; dominated|close to call; dominated by 1$/.test(Standing)))
    yield `${title}: a dominated kit is as good as the leader`;
}

const WAYS = { Raise: 'cheap', Cut: 'dear' };

function* ofCosts(sections, text) {
  const rows = sections.flatMap(({ tables }) => tables.flatMap(({ rows }) => rows));
  const priced = rows.filter((row) => 'Fair' in row && 'Verdict' in row);
  const bare = (name) => name.replace(/ ×\d+$/, '');
  const verdictOf = (name) => priced.find(({ Name }) => bare(Name) === bare(name))?.Verdict ?? 'no verdict';
  const advised = [...text.matchAll(/^(Raise|Cut) (.*? points?)\./gm)].flatMap(([, verb, steps]) =>
    [...steps.matchAll(/(?:^|,? and |, )(.+?) from .+? to ((?:about )?[\d.]+)/g)].map(([, ...step]) => [
      WAYS[verb],
      ...step,
    ]),
  );
  const claims = [
    ...[...text.matchAll(/^(.+?) (?:is|looks) too (cheap|dear)(?::| at | in this field)/gm)].map(([, name, way]) => [
      name,
      way,
    ]),
    ...[...text.matchAll(/^(.+?) does (?:best|worst).* It is (cheap|dear) beside/gm)].map(([, name, way]) => [
      name,
      way,
    ]),
    ...[...text.matchAll(/(?:blame: |\)[,;]? (?:and )?)([^():\n]+) \(too (cheap|dear):/g)].map(([, name, way]) => [
      name,
      way,
    ]),
    ...advised.map(([way, name]) => [name, way]),
    ...rows.flatMap(({ Name, Profile, Verdict = '' }) => {
      const way = Verdict.match(/too (cheap|dear)/)?.[1];
      return way ? [[Name ?? Profile, way]] : [];
    }),
  ];
  for (const [name, way] of claims)
    if (!verdictOf(name).includes(`too ${way}`)) yield `${name} is both too ${way} and "${verdictOf(name)}"`;
  for (const [, name, cost] of advised.filter(([, , to]) => !to.startsWith('about')))
    if (priced.some(({ Name, Suggested }) => Name === name && Suggested !== cost))
      yield `${name} has two suggested costs`;
  const table = sections.flatMap(({ tables }) => tables).find(({ title }) => title === 'Price against worth');
  for (const [, count, verb, way] of sections[0].text.matchAll(/(\d+) (is|are|looks?) too (cheap|dear)/g)) {
    const words = `${verb.startsWith('look') ? 'looks ' : ''}too ${way}`;
    if (table.rows.filter(({ Verdict }) => Verdict.startsWith(words)).length !== Number(count))
      yield `not ${count} are "${words}"`;
  }
  const firstTurns = new Set(text.match(/Going first (seems to )?(help|hurt)|going first matters is too close/g));
  if (firstTurns.size > 1) yield `the first turn has ${firstTurns.size} verdicts`;
}

export function disagreementsIn(sections, ruleset) {
  const text = sections.map((section) => section.text).join('\n');
  const found = sections.flatMap((section) => {
    if (section.title.startsWith('Loadouts for')) return [...ofLoadouts(section)];
    return section.tables.some(({ title }) => title === 'What sees play')
      ? [...ofMetagame(section, text, ruleset)]
      : [];
  });
  return [...found, ...(sections.length > 1 ? ofCosts(sections, text) : [])];
}
