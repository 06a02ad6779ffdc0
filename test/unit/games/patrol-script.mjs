// A small game of squads, written for this one game and rolled die by die. It shares no code with the engine, so it is a
// second opinion on how bodies take turns, shoot, charge, fight and flee. Its bases are so small that a squad is a point.

const [GAP, INTERVAL, RANGE, CONTACT, ROUNDS] = [20, 6, 12, 1, 8];
/** Where a charge stops, and where any other move does. */
const [CLOSE_IN, STAND_OFF] = [0.95, 1.05];
/** 2D6 comes to this at least half of the time. */
const LIKELY_CHARGE = 7;

/** In the order in which a squad gives them up. */
const KINDS = {
  trooper: { shots: 1, blows: 1, save: 5, life: 1, nerve: 4 },
  gunner: { shots: 3, blows: 1, save: 5, life: 1, nerve: 4 },
  brute: { shots: 0, blows: 2, save: 4, life: 2, nerve: 3 },
  sergeant: { shots: 0, blows: 3, save: 3, life: 2, nerve: 2 },
};

/** Marsaglia's xorshift, on 32 bits. */
let state = 1;
function die(faces = 6) {
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  return 1 + Math.floor(((state >>> 0) / 2 ** 32) * faces);
}

/** Each squad is in brackets, as `(sergeant, 4 trooper)`. */
const readForce = (text) =>
  text.match(/\(.*?\)/g).map((entry) =>
    Object.entries(KINDS).flatMap(([name, kind]) => {
      const [found, count = 1] = new RegExp(`(?:(\\d+) )?${name}`).exec(entry) ?? [];
      return Array(found ? Number(count) : 0).fill(kind);
    }),
  );

/** Side by side, in a random order. */
function deploy(force, end) {
  const squads = force.map((kinds) => ({ men: kinds.map((kind) => ({ ...kind })), size: kinds.length, lot: die(1e9) }));
  squads.sort((a, b) => a.lot - b.lot);
  return squads.map((squad, file) => ({
    ...squad,
    x: (file - (squads.length - 1) / 2) * INTERVAL,
    y: (end * GAP) / 2,
  }));
}

const gapOf = (one, other) => Math.sqrt((one.x - other.x) ** 2 + (one.y - other.y) ** 2);
const standing = (squads) => squads.filter(({ men }) => men.length > 0);
const foesOf = (squad, enemies) => standing(enemies).filter((enemy) => gapOf(squad, enemy) <= CONTACT);
const nearest = (squad, enemies) =>
  standing(enemies).reduce((best, other) => (gapOf(squad, other) < gapOf(squad, best) - 1e-9 ? other : best));

function step(squad, foe, length) {
  const share = length / gapOf(squad, foe);
  squad.x += (foe.x - squad.x) * share;
  squad.y += (foe.y - squad.y) * share;
}

/** Gives whether it ran. Under `stand`, a squad with guns stops once it is in range, and doesn't charge. */
function move(squad, enemies, tactic) {
  if (tactic === 'hold' || foesOf(squad, enemies).length > 0) return false;
  const foe = nearest(squad, enemies);
  const gap = gapOf(squad, foe);
  const shoots = tactic === 'stand' && squad.men.some(({ shots }) => shots > 0);
  if (shoots && gap <= RANGE) return false;
  if (!shoots && gap - CONTACT <= LIKELY_CHARGE) {
    if (die() + die() >= gap - CONTACT) step(squad, foe, gap - CLOSE_IN);
    return false;
  }
  const walk = die() + 2;
  const runs = !shoots || gap - walk > RANGE;
  step(squad, foe, Math.min(gap - STAND_OFF, runs ? walk + die() : walk));
  return runs;
}

/** The wounded are hit first, and they are always the first in the list. */
function strike(target, dice) {
  for (let left = dice; left > 0 && target.men.length > 0; left--) {
    const [man] = target.men;
    if (die() >= 4 && die() < man.save && --man.life === 0) target.men.shift();
  }
}

/** A squad that has just lost someone, and is down to half, tests on its sergeant's nerve or else on its own. */
function testMorale(squad, before) {
  const { men, size } = squad;
  if (men.length === before || men.length === 0 || 2 * men.length > size) return;
  if (die() < men.at(-1).nerve) men.length = 0;
}

function shoot(squad, enemies) {
  const target = nearest(squad, enemies);
  if (foesOf(squad, enemies).length > 0 || gapOf(squad, target) > RANGE) return;
  const before = target.men.length;
  for (const { shots } of squad.men) strike(target, shots);
  testMorale(target, before);
}

/** Like figures strike together, and the next kind turns on another foe if theirs is gone. */
function fight(squad, enemies) {
  const before = enemies.map(({ men }) => men.length);
  for (const blows of [1, 2, 3]) {
    const foes = foesOf(squad, enemies);
    if (foes.length > 0) strike(nearest(squad, foes), blows * squad.men.filter((man) => man.blows === blows).length);
  }
  for (const [index, enemy] of enemies.entries()) testMorale(enemy, before[index]);
}

function activate(squad, friends, enemies, tactic) {
  if (move(squad, enemies, tactic)) return;
  shoot(squad, enemies);
  const foes = foesOf(squad, enemies);
  fight(squad, enemies);
  for (const foe of foes) fight(foe, friends);
}

function battle(a, b, tactics) {
  const sides = [deploy(a, -1), deploy(b, 1)];
  const first = die(2) - 1;
  for (let round = 1; round <= ROUNDS; round++) {
    const waiting = sides.map((side) => [...side]);
    for (let active = first; waiting.some((side) => side.length > 0); active = 1 - active) {
      waiting[active] = standing(waiting[active]);
      const squad = waiting[active].shift();
      if (squad) activate(squad, sides[active], sides[1 - active], tactics[active]);
      if (standing(sides[0]).length === 0) return { winner: 'b', round };
      if (standing(sides[1]).length === 0) return { winner: 'a', round };
    }
  }
  return { winner: 'draw', round: ROUNDS };
}

/** The winner and the last round of each battle. */
export function play(a, b, tactics, trials, seed) {
  state = seed;
  const forces = [a, b].map(readForce);
  return Array.from({ length: trials }, () => battle(...forces, tactics));
}
