import { expect, it } from 'vitest';
import { SIDE_B } from '../../../src/engine/battle-log.ts';
import { byName } from '../../../src/engine/ledger.ts';
import { Most } from '../../../src/kernel/layout/codes.ts';
import { costOfFigure } from '../../../src/ruleset/forces/cost.ts';
import { boardFor, matchUp } from '../../support/arena.ts';
import { bundled } from '../../support/game.ts';
import { GAMES } from '../conformance-games.ts';

const TRIALS = 4;
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** By each figure's number in a log. */
function figuresOf(ruleset, forces) {
  const entries = forces.flatMap((force, side) =>
    force
      .flatMap((group) =>
        group.flatMap(({ profile, count }) => {
          const cost = ruleset.priced ? costOfFigure(ruleset, profile, group) : 1;
          return Array(count).fill({ side, name: profile.name, cost: Math.round(cost * Most.Parts), group });
        }),
      )
      .map((figure, place) => [side * SIDE_B + place, figure]),
  );
  return new Map(entries);
}

it.each(Object.keys(GAMES))('keeps a ledger of %s that agrees with the logs of its battles', (name) => {
  const [{ a, b, set = [], scenario = undefined }] = GAMES[name].battles;
  const ruleset = bundled(name, ...set);
  const [board, match] = [boardFor(ruleset, scenario), matchUp(ruleset, a, b, 'auto')];
  const figures = figuresOf(ruleset, match.forces);
  let removed = 0;
  for (let trial = 0; trial < TRIALS; trial++) {
    const { sides } = board.play({ ...match, accounts: ['profiles', 'profiles'] }, 1, trial, 1);
    const log = board.record(match, 1, trial);
    const losses = log.filter(({ kind }) => kind === 'remove');
    for (const side of [0, 1]) {
      const [ours, theirs] = [side, 1 - side].map((each) => byName(sides[each].ledger));
      for (const [profile, { lost }] of ours) {
        const own = losses.filter(
          ({ figure }) => figures.get(figure).side === side && figures.get(figure).name === profile,
        );
        const costOf = (events) => sum(events.map(({ figure }) => figures.get(figure).cost));
        expect(lost[0]).toBe(costOf(own));
        const credited = sum(theirs.map(([, { victims }]) => victims[`:${profile}`]?.[0] ?? 0));
        expect(credited).toBeLessThanOrEqual(lost[0]);
        // One that an enemy's own roll killed, and that no friend had wounded, is wholly the enemy's.
        const shot = own.filter((loss) => {
          const roll = log.slice(0, log.indexOf(loss)).findLast(({ kind }) => kind === 'roll');
          const wounded = log.some(({ kind, figure }) => kind === 'wound' && figure === loss.figure);
          return !wounded && roll?.figure === loss.by && figures.get(loss.by).side !== side;
        });
        expect(credited).toBeGreaterThanOrEqual(costOf(shot));
      }
      for (const [profile, account] of ours) {
        expect(account.removed[0]).toBe(sum(Object.values(account.victims).map(([points]) => points)));
        const involved = log.some(
          ({ kind, figure, target, fellows }) =>
            kind === 'roll' &&
            [figure, target, ...fellows].some(
              (id) =>
                figures.get(id).side === side && figures.get(id).group.some((body) => body.profile.name === profile),
            ),
        );
        if (!involved) expect(account.removed[0]).toBe(0);
        if (account.removed[0] > 0) expect(account.idle).toBeLessThan(account.fielded);
        expect(account.idle + account.held).toBeLessThanOrEqual(account.fielded);
        removed += account.removed[0];
      }
    }
  }
  expect(removed).toBeGreaterThan(0);
});

it('credits each kill of single figures to the very profile that the log names', () => {
  const ruleset = bundled('javukchari');
  const match = matchUp(ruleset, '6 man, 3 elf + long-bow, 2 dwarf', '6 orc + shield, 5 orc', 'auto');
  const [board, figures] = [boardFor(ruleset), figuresOf(ruleset, match.forces)];
  const [expected, killers] = [{}, new Set()];
  for (let trial = 0; trial < 50; trial++) {
    for (const { kind, figure, by } of board.record(match, 1, trial)) {
      if (kind !== 'remove') continue;
      const key = `${figures.get(by).name} > ${figures.get(figure).name}`;
      expected[key] = (expected[key] ?? 0) + figures.get(figure).cost;
      killers.add(`${trial} ${by}`);
    }
  }
  const { sides } = board.play({ ...match, accounts: ['profiles', 'profiles'] }, 1, 0, 50);
  const accounts = sides.flatMap(({ ledger }) => byName(ledger));
  const found = accounts.flatMap(([name, { victims }]) =>
    byName(victims).map(([victim, [points]]) => [`${name} > ${victim}`, points]),
  );
  expect(Object.fromEntries(found)).toEqual(expected);
  expect(sum(accounts.map(([, { fielded, idle }]) => fielded - idle))).toBe(killers.size);
});
