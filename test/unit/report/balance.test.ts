import { describe, expect, test, vi } from 'vitest';
import { partsOf, present } from '../../../src/report/catalogue.ts';
import { renderHtml } from '../../../src/report/formats/html.ts';
import { renderText } from '../../../src/report/formats/terminal.ts';
import { withoutScript } from './readers.ts';
import { balance, CHECKS, efficiency, field, handicap, item, loadouts, price } from './sample-prices.ts';
import { estimate, exactDuel, NAMES, skirmish } from './sample-results.ts';

const said = (result) => renderText(result).replace(/\s+/g, ' ');

describe('loadouts', () => {
  test('a kit is called the best only if none is too close to it', () => {
    expect(said(loadouts())).toContain('The best kit for levy is pike: it wins 80% (78–82%)');
    expect(said(loadouts(NAMES, 1))).toMatch(/No one kit is clearly best.*Too close to it to call: bow\./);
  });

  test('no chart or table marks a kit as the best while another is too close to it', () => {
    const shown = (result) => JSON.stringify(present(result).exhibits);
    expect(shown(loadouts())).toContain('"best"');
    expect(shown(loadouts(NAMES, 1))).not.toContain('"best"');
  });

  test('a kit that the leader dominates is not too close to it to call', () => {
    expect(said(loadouts(NAMES, 2))).toContain('Too close to it to call: bow.');
  });

  test('dominated kits are named, but not in a game with no costs', () => {
    expect(said(loadouts())).toMatch(/1 of the 3 kits is dominated.*horse.*dominated by 1/);
    expect(said(loadouts(NAMES, 0, 'numbers'))).not.toMatch(/dominated|frontier|Cost/);
  });

  test('of 300 kits, a terminal shows the top and says where the rest are', () => {
    const text = renderText(
      loadouts(
        Array.from({ length: 300 }, (_, index) => `kit-${index}`),
        200,
      ),
    );
    expect(text.split('\n').length).toBeLessThan(45);
    expect(text).toContain('For the other 285 rows, add --out FILE.html or --json.');
  });
});

describe('curves', () => {
  test('a handicap alone says what 10% is worth', () => {
    expect(said(handicap())).toMatch(/10% fewer points than its enemy wins 30% \(28–32%\).*10% more wins 70%/);
    expect(said(handicap())).not.toMatch(/break-even|removed/i);
  });

  test('efficiency alone gives melee apart from shooting', () => {
    expect(said(efficiency())).toMatch(
      /In melee.*pike against bow: it removes 0\.5 .*at 1 to 12 paces: it removes 0\.25 /,
    );
    expect(said(efficiency())).not.toMatch(/break-even|handicap|The field/i);
  });
});

test('a skirmish against the field says what the field is', () => {
  const lists = { ...field(), lists: ['3 pike', '4 bow'] };
  expect(said({ ...skirmish(60, 30, 100), field: lists })).toContain('your own 2 lists, scaled to 75 to 125 points');
});

describe('the balance report', () => {
  const HOSTILE = ['<script>alert(1)</script>', '__proto__', 'a.b[0]', '"><b x=\'$&'];
  const checks = CHECKS.map((each, index) => ({ ...each, name: HOSTILE[index] }));
  const prices = price(
    HOSTILE.map((name) => item(name, 3, 4)),
    { checks },
  );
  const studies = [
    prices,
    loadouts(HOSTILE),
    { ...efficiency(HOSTILE), handicap: handicap().handicap },
    exactDuel(1, 1, 2),
  ];
  const whole = balance(studies, ['The report has no matrix.']);

  test('a terminal gets the changes, the prices and the totals', () => {
    expect(said(whole)).toMatch(/Raise __proto__ from 3 to 4 points.*Suggested.*2,000 skirmishes simulated in all/);
    expect(said(whole)).not.toMatch(/best kit|handicap/);
  });

  test('a change to the cost of a unit is also given for one figure', () => {
    const text = said(balance([price([item('brute', 26, 32.5, { unitSize: 3 })])]));
    expect(text).toMatch(/Raise brute ×3 from 78 to 97\.5 points\..* For one figure, the new cost is 32\.5\./);
  });

  test('with no costs, the first page names the price that moves most in another setting', () => {
    const gun = (worth) => item('gun', null, 15, { checks: [15, 15, 15, worth].map((each) => estimate(each, 0.2)) });
    const opening = (worth) => said(balance([price([item('bow', null, 8), gun(worth)])]));
    expect(opening(11)).toMatch(/gun is worth 15\.0+ here, but 11\.0+ \(.*?\) with the tactic "stand"/);
    expect(opening(14)).not.toContain('They depend');
  });

  test('the page opens with those changes and its warnings, and hostile names stay text', async () => {
    const complaints = [vi.spyOn(console, 'warn'), vi.spyOn(console, 'error')];
    const html = await renderHtml(whole);
    const [opening, details] = html.split(/<\/?main>/);
    expect(opening).toMatch(/Raise &lt;script&gt;alert\(1\)&lt;\/script&gt; from 3.*The report has no matrix/s);
    expect(opening).not.toMatch(/best kit|handicap/);
    expect(details.match(/<summary><h2>.*/g).join()).toMatch(/should cost.*Loadouts.*points buy.*first-turn.*Duel/);
    expect(html).toContain('>a.b[0]</text>');
    expect(withoutScript(html)).not.toMatch(/<script|<b x|NaN|undefined|Infinity|\[object/);
    expect(complaints.flatMap((spy) => spy.mock.calls)).toEqual([]);
  }, 60_000);

  test('a name is only ever a value in a chart', () => {
    const charts = partsOf(whole).flatMap(({ exhibits }) => exhibits.flatMap(({ charts = [] }) => charts));
    const specs = charts.map(({ spec, narrow }) => [spec, narrow]);
    expect(JSON.stringify(specs)).toContain('a.b[0]');
    expect(JSON.stringify(specs, (key, value) => (key === 'data' ? undefined : value))).not.toMatch(
      /alert|__proto__|a\.b\[/,
    );
  });
});
