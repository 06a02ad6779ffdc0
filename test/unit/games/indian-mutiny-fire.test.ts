import { describe, expect, it } from 'vitest';
import { apart, chanceOf, distinct, does, notes, ofKind, rollsOf, sideOf } from '../../support/chronicle.ts';
import { bundled, study } from '../../support/game.ts';
import { across, DUMMY, play } from './indian-mutiny-field.ts';

const STURDY = 'soldier + wounds=50 + pluck=10';
const wounds = (roll) => chanceOf(roll, (outcome) => notes(outcome, 'wounded-by-fire'));
const attacks = (events) => ofKind(events, 'roll').filter(({ purpose }) => purpose === 'shoot');
const roundsOf = (rolls) => rolls.map(({ round }) => round);
const areasOf = ({ outcome }) => outcome.effects.filter(({ kind }) => kind === 'each');

describe('small arms', () => {
  // A hit is 1/2. Against grit 4, strength 2 and 3 wound on 5+, and strength 4 and 5 on 4+.
  it.each([
    ['revolver', 10, 1 / 6, [1, 2, 3, 4]],
    ['heavy-pistol', 12, 1 / 4, [1, 2, 3, 4]],
    ['le-mat', 12, 1 / 6, [1, 2, 3, 4]],
    ['enfield', 24, 1 / 4, [1, 3]],
    ['musket', 18, 1 / 6, [1, 3]],
    ['saturday-night-special', 6, 1 / 6, [1, 3]],
    ['buffalo-gun', 30, 1 / 4, [1, 3]],
    ['shotgun', 12, 1 / 6, [1, 2, 3, 4]],
    ['jezail', 20, 1 / 6, [1, 3]],
    ['thrown + strength=4', 8, 1 / 4, [1, 2, 3, 4]],
    ['bow', 18, 1 / 6, [1, 2, 3, 4]],
  ])('%s reaches %i inches, and fires every turn unless it must reload', (weapon, range, chance, rounds) => {
    const shots = (gap) => attacks(play(`soldier + ${weapon}`, `${STURDY} + grit=4`, { gap, rounds: 4 })[0]);
    expect(roundsOf(shots(range))).toEqual(rounds);
    expect(wounds(shots(range)[0])).toBeCloseTo(chance, 9);
    expect(shots(range + 0.5)).toEqual([]);
  });

  it.each([
    ['a shotgun is strength 5 within 6 inches', 'shotgun', 3, [], (1 / 2) * (4 / 6)],
    ['a buffalo gun wounds on 4+ at worst', 'buffalo-gun', 10, [], (1 / 2) * (1 / 2)],
    ['a buffalo gun can wound on better than 4+', 'buffalo-gun', 2, [], (1 / 2) * (4 / 6)],
    ['6/4 is a 6 and then a 4+', 'musket', 8, [], (1 / 2) * (1 / 6) * (1 / 2)],
    ['cover 1 is passed on 3+', 'musket', 3, across('jungle', 20), (1 / 2) * (4 / 6) * (1 / 2)],
    ['a forceful weapon passes it on 2+', 'shotgun', 3, across('jungle', 20), (1 / 2) * (5 / 6) * (4 / 6)],
  ])('%s', (_, weapon, grit, terrain, chance) => {
    const [events] = play(`soldier + ${weapon}`, `${STURDY} + grit=${grit}`, { gap: 6, terrain });
    expect(wounds(attacks(events)[0])).toBeCloseTo(chance, 9);
  });

  it('the wound chart depends only on grit less strength', async () => {
    const ruleset = bundled('indian-mutiny');
    const inSixths = (lead) => (lead <= -2 ? 4 : ([3, 3, 2, 2, 1, 1, 3 / 6, 2 / 6, 1 / 6][lead + 1] ?? 0));
    for (let power = 1; power <= 12; power++) {
      for (let grit = 1; grit <= 10; grit++) {
        const given = [`power=${power}`, `grit=${grit}`, 'modifier=0'];
        const { mean } = await study('odds', ruleset, { rule: 'wounds', self: 'soldier', given });
        expect(mean).toBeCloseTo(inSixths(grit - Math.min(10, power)) / 6, 9);
      }
    }
  });

  it.each([
    ['revolver', 18, 1],
    ['enfield', 27, 0.5],
  ])('the %s fires after moving its share of a move, and no more', (weapon, gap, share) => {
    const shares = play(`soldier + ${weapon}`, STURDY, { tactics: 'stand,hold', gap, trials: 30 })
      .filter((events) => attacks(events).length > 0)
      .map((events) => ofKind(events, 'move')[0])
      .map((move) => Math.round(apart(move, move.board.get(move.figure)) * 2) / 2);
    expect(Math.max(...shares)).toBe(12 * share);
  });

  it('a buffalo gun may not move and fire', () => {
    const [events] = play('soldier + buffalo-gun', STURDY, { tactics: 'stand,hold', gap: 31, rounds: 2 });
    expect([roundsOf(ofKind(events, 'move')), roundsOf(attacks(events))]).toEqual([[1], [2]]);
  });

  it('fanning shares six dice that hit on 6s among figures near the target, and then reloads', () => {
    const [events] = play('soldier + revolver', `3 ${STURDY}`, { gap: 6, rounds: 4 });
    expect(roundsOf(rollsOf(events, 'fan'))).toEqual([1, 3]);
    const shares = rollsOf(events, 'fanned_shots').filter(({ round }) => round === 1);
    expect(distinct(shares.map(({ target }) => target))).toHaveLength(3);
    expect(distinct(shares.map(wounds))).toEqual(distinct([1 - (1 - 1 / 12) ** 2]));
  });

  it('a spread hits everyone under it on 4+, whatever the cover', () => {
    const [events] = play('soldier + sawn-off', `9 ${STURDY}`, { gap: 7, terrain: across('jungle', 20) });
    expect(rollsOf(events, 'pellets').map(wounds)).toEqual(Array(3).fill(expect.closeTo(1 / 4, 9)));
  });

  it('a Le Mat fires as a sawn-off once a game', () => {
    const [events] = play('soldier + le-mat', `9 ${STURDY}`, { gap: 7, rounds: 4 });
    expect(attacks(events).map(({ rule }) => rule.name)).toEqual(['spread', 'shoot', 'shoot', 'shoot']);
  });

  it.each([
    ['dynamite', 6, 1 / 2],
    ['nitro', 3, 1],
  ])('%s is used once, and hits everyone under its blast', (explosive, gap, lands) => {
    const struck = play(`soldier + ${explosive}`, `9 ${STURDY}`, { gap, rounds: 4, trials: 10, files: 3 }).map(
      (events) => {
        expect(roundsOf(attacks(events))).toEqual([1]);
        expect(chanceOf(attacks(events)[0], (outcome) => areasOf({ outcome }).length > 0)).toBeCloseTo(lands, 9);
        return rollsOf(events, 'hit').length;
      },
    );
    // They stand three by three, 1.5 apart. The blast touches the middle man in front, his neighbours and the man behind.
    expect(distinct(struck)).toEqual(lands < 1 ? [0, 4] : [4]);
  });
});

describe('artillery', () => {
  it.each([
    ['gun-6', 8, 48, 7],
    ['gun-9', 8, 60, 8],
    ['gun-18', 8, 60, 10],
    ['gun-24', 10, 72, 12],
    ['howitzer', 12, 48, 4],
  ])('%s bombards from %i to %i inches at strength %i', (gun, least, most, strength) => {
    const shots = (gap, grit = 3) =>
      rollsOf(play(`${gun} + tactic=hold`, `soldier + grit=${grit}`, { gap })[0], 'bombard');
    const chances = { 4: 1 / 12, 7: 2 / 6, 8: 2 / 6, 10: 3 / 6, 12: 3 / 6 };
    expect([least - 0.5, least + 0.01, most, most + 0.5].map((gap) => shots(gap).length)).toEqual([0, 1, 1, 0]);
    expect(wounds(shots(most, 9)[0])).toBeCloseTo((6 / 35) * chances[strength], 9);
  });

  it('a cannon needs a line of sight, and a howitzer does not', () => {
    const shots = (gun) => attacks(play(`${gun} + tactic=hold`, STURDY, { gap: 30, terrain: across('jungle', 4) })[0]);
    expect([shots('gun-9').length, shots('howitzer').length]).toEqual([0, 1]);
  });

  it('a shell strikes whoever stands where it lands, short or long, friend or foe', () => {
    const screen = `12 ${STURDY} + tactic=rush`;
    const seen = [];
    for (const events of play(`gun-9, ${screen}`, `12 ${STURDY}`, { gap: 19, files: 3, trials: 120 })) {
      for (const shot of rollsOf(events, 'bombard').filter((each) => areasOf(each).length > 0)) {
        const [{ area, offset }] = areasOf(shot);
        const [gun, target] = [shot.figure, shot.target].map((figure) => shot.board.get(figure));
        const share = (area.drift === 'short' ? -offset : offset) / apart(gun, target);
        const spot = { x: target.x + (target.x - gun.x) * share, y: target.y + (target.y - gun.y) * share };
        const under = [...shot.board].filter(([, place]) => apart(place, spot) <= 2.001).map(([figure]) => figure);
        const others = area.drift === 'none' ? under.filter((figure) => figure !== shot.target) : under;
        const struck = rollsOf(events, 'strike');
        expect(distinct(struck.map((roll) => roll.target))).toEqual(distinct(others));
        for (const roll of struck) expect(wounds(roll)).toBeCloseTo(2 / 6, 9);
        seen.push(...others.map((figure) => `${area.drift} ${sideOf(figure) === 0 ? 'friend' : 'foe'}`));
      }
    }
    expect(distinct(seen)).toEqual(expect.arrayContaining(['short friend', 'long foe', 'none foe']));
  });

  it('a misfire jams a gun for D3 turns, or destroys it', () => {
    const silences = [];
    const fates = [];
    for (const events of play('gun-9', DUMMY, { gap: 30, rounds: 30, trials: 20 })) {
      const shots = rollsOf(events, 'bombard');
      for (const [index, shot] of shots.entries()) {
        if (notes(shot.outcome, 'destroyed')) fates.push(ofKind(shot.next, 'remove')[0].figure === shot.figure);
        if (index + 1 < shots.length)
          silences.push(`${notes(shot.outcome, 'jammed')} ${shots[index + 1].round - shot.round - 1}`);
      }
    }
    expect(distinct(silences)).toEqual(['false 0', 'true 1', 'true 2', 'true 3']);
    expect(distinct(fates)).toEqual([true]);
  });

  it('inside its minimum range a gun fires canister, at strength 4 on all under the cone', () => {
    const [events] = play('gun-9', `9 ${STURDY} + grit=4`, { gap: 7 });
    expect(attacks(events).map(({ rule }) => rule.name)).toEqual(['canister']);
    expect(rollsOf(events, 'strike').map(wounds)).toEqual(Array(3).fill(expect.closeTo(1 / 2, 9)));
  });

  it('a unit wounded by artillery tests its pluck', () => {
    const seen = play('gun-9', `9 ${STURDY} + grit=6`, { gap: 7, trials: 20 }).map(
      (events) => `${ofKind(events, 'wound').length > 0} ${rollsOf(events, 'stand_firm').length}`,
    );
    expect(distinct(seen)).toEqual(['false 0', 'true 1']);
  });

  it('a gun stops firing and moving at three losses', () => {
    const crews = play('gun-9 + pluck=10', `${DUMMY} + bow`, { gap: 15, rounds: 40, trials: 10 }).flatMap((events) => {
      const losses = ofKind(events, 'wound').filter(({ figure }) => figure === 0);
      return [...rollsOf(events, 'bombard'), ...ofKind(events, 'move')].map(
        ({ index }) => 4 - losses.filter((loss) => loss.index < index).length,
      );
    });
    expect(distinct(crews)).toEqual([2, 3, 4]);
  });

  it('a crew of four figures fires one shot, for as long as two are left', () => {
    const battles = play('4 gun-9-crew + pluck=10', `${DUMMY} + bow`, { gap: 15, rounds: 40, trials: 10 });
    const crews = battles.flatMap((events) => {
      const shots = rollsOf(events, 'bombard');
      expect(distinct(roundsOf(shots))).toEqual(roundsOf(shots));
      return shots.map(({ board }) => [...board.keys()].filter((figure) => sideOf(figure) === 0).length);
    });
    expect(distinct(crews)).toEqual([2, 3, 4]);
  });

  it('a crew is lost with its gun', async () => {
    const odds = { rule: 'bombard', self: '4 gun-9-crew', target: 'soldier', given: ['distance=30'] };
    expect((await study('odds', bundled('indian-mutiny'), odds)).losses.self).toBeCloseTo(4 / 35, 9);
  });

  it('a gun destroyed by its own misfire is lost with all its crew', () => {
    const [shot] = rollsOf(play('gun-9', STURDY, { gap: 30 })[0], 'bombard');
    expect(chanceOf(shot, does('kill', 'self'))).toBeCloseTo(1 / 35, 9);
  });

  it.each([
    ['gun-6', 2],
    ['gun-9', 3],
    ['gun-18', 3.5],
    ['gun-24', 5.5],
    ['howitzer', 0],
  ])('%s does a mean of %d damage to buildings', async (self, mean) => {
    const odds = await study('odds', bundled('indian-mutiny'), { rule: 'building_damage', self });
    expect(odds.mean).toBeCloseTo(mean, 9);
  });
});
