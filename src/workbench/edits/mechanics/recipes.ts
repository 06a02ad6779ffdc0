/** The cookbook's recipes, as rules with blanks. A test holds each to the figure that the cookbook gives for it. */
import { type Blank, number, ours, own, theirs, tick } from './blanks.ts';
import { TICKED } from './pattern.ts';

export interface Recipe {
  name: string;
  title: string;
  /** Its heading in the cookbook. */
  cookbook: string;
  /** A blank that is named for a step holds that step's rule. `together` is ticked where groups roll as one. */
  pattern: string;
  blanks: Record<string, Blank>;
}

export const ATTACKS = ['fight', 'shoot'] as const;
export const STEPS = ['hits', 'wounds', 'saved', 'damage'] as const;
export type Attack = (typeof ATTACKS)[number];
export type Step = (typeof STEPS)[number];
/** A place for one recipe, which is one rule. */
export type Slot = Attack | `${Attack}_${Step}` | 'morale';

const [FACES, DICE] = [number('Faces of the die', '6'), { ...number('Dice', 'D6'), isRoll: true }];
const NEED = { isNeed: true };
const OPTIONAL = { optional: true };

function recipesOf(attack: Attack): Record<'attack' | Step, Recipe[]> {
  const isMelee = attack === 'fight';
  const role = isMelee ? 'fight' : 'aim';
  const need = ours('Roll needed (lower is better)', role, [isMelee ? 'self.skill' : 'self.aim', '4+'], NEED);
  const bonus = ours('Added to the roll', role, [isMelee ? 'self.prowess' : 'self.accuracy', 0]);
  const strength = ours('Strength', 'strength', [isMelee ? 'self.strength' : 'weapon.power', 3]);
  const toughness = theirs('Toughness', 'toughness', ['target.toughness', 3]);
  const save = theirs('Roll needed (lower is better)', 'save', ['target.save', '5+'], NEED);
  const piercing = ours('Piercing, taken from the roll', 'piercing', ['weapon.piercing', 0], OPTIONAL);
  const damage = ours('Wounds for each', 'damage', ['weapon.damage', 1]);
  const attacks = isMelee
    ? ours('Attacks', 'attacks', ['self.attacks', 1], { usual: '1' })
    : ours('Shots', 'shots', ['weapon.shots', 1], { usual: '1' });
  const defence = theirs('Dice of the defender', undefined, ['target.defence_dice', 2]);
  const missile = <T>(blanks: Record<string, T>): Record<string, T> => (isMelee ? {} : blanks);
  const cover = missile({ cover: tick('Cover makes it harder', TICKED) });
  const lessCover = isMelee ? '' : '[ - target.cover{cover?}]';

  const [times, extra]: [string, Recipe['blanks']] = isMelee
    ? [
        '[({charge?}]{attacks}[ + (if self.charged then {charge} else 0))]',
        { charge: ours('More on a charge', undefined, undefined, OPTIONAL) },
      ]
    : [
        '{attacks}[ * (if distance <= weapon.range * 0.5 then 2 else 1){rapid?}]',
        { rapid: tick('Twice the shots within half range') },
      ];
  const repeat = `repeat [self.count * {together?}]${times}:\n`;
  const harm = '[ and {wounds}][ and not {saved}]: wound target[ by {damage}]\n';
  const indent = '[  {together?}]';
  const melees: Recipe[] = [
    {
      name: 'opposed',
      title: 'Both roll, and the loser is struck',
      cookbook: 'Opposed rolls',
      pattern: `[repeat self.count:{together?}\n]${indent}let lead = ({dice} + {bonus}) - ({dice} + {~bonus})
${indent}if lead > 0[ and D6 < {save}]: wound target
${indent}else if lead < 0[ and D6 < {~save}]: wound self[\nelse: roll again{again?}]\n`,
      blanks: {
        dice: DICE,
        bonus: { ...bonus, owners: ['self'] },
        save: { ...save, label: 'Save on a D6 (lower is better)', optional: true },
        again: tick('A tie is rolled again'),
      },
    },
    {
      name: 'pools',
      title: 'Both roll a pool, and highest meets highest',
      cookbook: 'Opposed pools',
      pattern: `let ours = pool ([self.count * {together?}]{attacks})D{faces}
let theirs = pool ([target.count * {together?}]{defence})D{faces}
repeat pairs where ours > theirs: wound target
repeat pairs where ours <= theirs: wound self\n`,
      blanks: { faces: FACES, attacks: { ...attacks, label: 'Dice of the attacker', usual: '3' }, defence },
    },
  ];
  return {
    attack: [
      {
        name: 'steps',
        title: 'Roll to hit, wound and save',
        cookbook: isMelee ? 'Charging bonuses' : 'Rapid fire',
        pattern: `${repeat}  if {hits}${harm}`,
        blanks: { attacks, ...extra },
      },
      {
        name: 'criticals',
        title: 'Roll to hit, and the top face wounds outright',
        cookbook: 'Criticals',
        pattern: `${repeat}  let roll = D{faces}
  if roll = {faces} and {need} < never: wound target[ by {damage}]
  else if roll >= {need}${isMelee ? '' : '[ + target.cover{cover?}]'}${harm}`,
        blanks: { attacks, ...extra, faces: FACES, need, ...cover },
      },
      {
        name: 'successes',
        title: 'Count successes, less those of the defender',
        cookbook: 'Successes against successes',
        pattern: `let scored = count ([self.count * {together?}]{attacks})D{faces} at ({need})+
let blocked = count ({defence})D{faces} at ({block})+
repeat max(0, scored - blocked): wound target[ by {damage}]\n`,
        blanks: {
          faces: FACES,
          attacks: { ...attacks, label: 'Dice of the attacker', usual: '3' },
          need,
          defence,
          block: { ...save, label: 'Roll needed to block' },
        },
      },
      ...(isMelee ? melees : []),
    ],
    hits: [
      {
        name: 'need',
        title: 'One die, at or over a need, such as 4+',
        cookbook: 'Rerolls',
        pattern: `[{need} < never and {naturals?}]D{faces}[ reroll 1s{reroll?}] >= [max(2, min({faces}, {naturals?}]{need}${isMelee ? '' : '[ + target.cover{cover?}][ + band - 1{bands?}]'}[)){naturals?}]`,
        blanks: {
          need,
          faces: FACES,
          reroll: tick('Reroll 1s'),
          naturals: tick('A 1 always fails, and the top face always hits'),
          ...cover,
          ...missile({ bands: tick('Each further range band is 1 harder') }),
        },
      },
      {
        name: 'total',
        title: 'Dice plus a stat, to reach a number',
        cookbook: 'Dice plus a stat',
        pattern: `{dice} + {bonus}${lessCover} >= {number}`,
        blanks: {
          dice: DICE,
          bonus,
          number: theirs('Number to reach', undefined, ['target.defence', 4], { usual: '4' }),
          ...cover,
        },
      },
      {
        name: 'under',
        title: 'Dice at or under a stat',
        cookbook: 'Rolling under',
        pattern: `{dice} <= {level}${lessCover}`,
        blanks: {
          dice: { ...DICE, usual: 'D20' },
          level: ours('Stat (higher is better)', role, [isMelee ? 'self.fighting' : 'self.shooting', 12]),
          ...cover,
        },
      },
      {
        name: 'beat',
        title: "Dice plus a stat, to beat the enemy's roll",
        cookbook: "Beating the enemy's roll",
        pattern: `{dice} + {bonus}${lessCover} > {dice} + {guard}`,
        blanks: { dice: DICE, bonus, guard: theirs("Added to the enemy's", 'fight', ['target.prowess', 0]), ...cover },
      },
      ...(isMelee
        ? [
            {
              name: 'compare',
              title: 'Compare skills: 3+ if better, 5+ if under half, or else 4+',
              cookbook: 'Skill against skill',
              pattern: 'D6 >= (if {level} > {~level} then 3 else if 2 * {level} < {~level} then 5 else 4)',
              blanks: { level: own('Skill (higher is better)', role, ['self.weapon_skill', 3]) },
            },
          ]
        : []),
    ],
    wounds: [
      {
        name: 'difference',
        title: 'Strength against toughness: each point moves the need by 1',
        cookbook: 'Strength against toughness',
        pattern: 'D6 >= max(2, min(6, {even} + {toughness} - {strength}))',
        blanks: { strength, toughness, even: number('Roll needed when they are equal', '4') },
      },
      {
        name: 'double',
        title: 'Strength against toughness: 2+ at double, 6+ at half',
        cookbook: 'Double or half',
        pattern: `let ours = {strength}
let theirs = {toughness}
if ours >= 2 * theirs: D6 >= 2
else if ours > theirs: D6 >= 3
else if ours = theirs: D6 >= 4
else if 2 * ours > theirs: D6 >= 5
else: D6 >= 6\n`,
        blanks: { strength, toughness },
      },
      {
        name: 'need',
        title: 'One die, at or over a need, such as 4+',
        cookbook: 'Natural 1s and 6s',
        pattern: 'D{faces} >= {need}',
        blanks: {
          need: ours('Roll needed', undefined, ['weapon.to_wound', '4+'], {
            ...NEED,
            usual: '4',
            owners: ['self', 'weapon', 'target'],
          }),
          faces: FACES,
        },
      },
      {
        name: 'beat',
        title: "Dice plus strength, to beat the enemy's roll",
        cookbook: "Beating the enemy's roll",
        pattern: '{dice} + {strength} > {dice} + {toughness}',
        blanks: { dice: DICE, strength, toughness },
      },
    ],
    saved: [
      {
        name: 'need',
        title: 'One die, at or over a save, such as 5+',
        cookbook: 'Armour piercing',
        pattern: `D{faces} >= [min({invulnerable?}]{save}[ + {piercing}]${lessCover}[, {invulnerable})]`,
        blanks: {
          save,
          faces: FACES,
          piercing,
          invulnerable: theirs('A save that nothing pierces', undefined, ['target.invulnerable', 'never'], OPTIONAL),
          ...missile({ cover: tick('Cover improves it') }),
        },
      },
      {
        name: 'total',
        title: 'Dice plus armour, to reach a number',
        cookbook: 'Dice plus a stat',
        pattern: '{dice} + {armour}[ - {piercing}] >= {number}',
        blanks: {
          dice: DICE,
          armour: theirs('Armour (higher is better)', 'save', ['target.armour', 0]),
          number: number('Number to reach', '5'),
          piercing,
        },
      },
    ],
    damage: [
      {
        name: 'plain',
        title: 'A stat, a number or a roll',
        cookbook: 'Overkill',
        pattern: '{amount}',
        blanks: { amount: damage },
      },
      {
        name: 'pain',
        title: 'The target rolls to shrug off each wound',
        cookbook: 'Feel no pain',
        pattern: 'count ({amount})D6 below {shrug}',
        blanks: {
          amount: { ...damage, usual: '1' },
          shrug: theirs('Roll needed to shrug', undefined, ['target.shrug', 'never'], NEED),
        },
      },
    ],
  };
}

const FLEES = ': rout group of self, note flees\n';
const HALVED = 'if 2 * count group of self <= self.group_size and ';
const NERVE = own('Nerve (higher is better)', 'morale', ['self.nerve', 9]);

const MORALE: Recipe[] = [
  {
    name: 'losses',
    title: 'After each loss: dice plus its losses, at or under its nerve',
    cookbook: 'Morale',
    pattern: `let lost = self.group_size - count group of self\nif {dice} + lost > {nerve}${FLEES}`,
    blanks: { dice: { ...DICE, usual: '2D6' }, nerve: NERVE },
  },
  {
    name: 'under',
    title: 'At half strength: dice at or under its nerve',
    cookbook: 'A test at half strength',
    pattern: `${HALVED}{dice} > {nerve}${FLEES}`,
    blanks: { dice: { ...DICE, usual: '2D6' }, nerve: NERVE },
  },
  {
    name: 'need',
    title: 'At half strength: dice at or over a need, such as 4+',
    cookbook: 'A test at half strength',
    pattern: `${HALVED}{dice} < {need}${FLEES}`,
    blanks: { dice: DICE, need: own('Roll needed (lower is better)', 'morale', ['self.morale', '4+'], NEED) },
  },
];

export const RECIPES = Object.fromEntries([
  ...ATTACKS.flatMap((attack) => {
    const all = recipesOf(attack);
    return [[attack, all.attack], ...STEPS.map((step) => [`${attack}_${step}`, all[step]])];
  }),
  ['morale', MORALE],
]) as Record<Slot, Recipe[]>;

export const SLOTS = Object.keys(RECIPES) as Slot[];

export const recipeNamed = (slot: Slot, name: string): Recipe =>
  RECIPES[slot].find((recipe) => recipe.name === name) as Recipe;

export const stepsOf = ({ pattern }: Recipe): Step[] => STEPS.filter((step) => pattern.includes(`{${step}}`));
