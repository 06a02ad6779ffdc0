/** The choices about the turn, and the rest of a game's frame, that are values in the rule file and not rules. */
import { nameKey } from '../../../base/names.ts';
import type { Ruleset } from '../../../ruleset/model.ts';
import { type Data, type Entries, entries, listOf, put, type Steps, typedValue, valueAt } from '../data.ts';
import { spelling } from '../names/in-rules.ts';
import { type Blank, choice, own, tick } from './blanks.ts';
import { statIn, TICKED } from './pattern.ts';

export interface Setting extends Blank {
  read: (rules: Data, ruleset: Ruleset) => string;
  write: (rules: Data, value: string) => void;
}

export const phasesOf = (rules: Data): Data[] => listOf(valueAt(rules, ['turn', 'phases']));

/** The way to the first phase that has this key. */
export function phaseWith(rules: Data, key: string): Steps | undefined {
  const index = phasesOf(rules).findIndex((phase) => valueAt(phase, [key]) !== undefined);
  return index < 0 ? undefined : ['turn', 'phases', index];
}

const textOf = (value: Data | undefined): string =>
  value === undefined || value instanceof Map ? '' : String(value).trim();

/** A value at a fixed place, or in the first phase of some kind. Its `usual` is what the file means by silence. */
function keptAt(blank: Blank, steps: Steps, phase?: string): Setting {
  const [unsaid, place] = [
    blank.kind === 'choice' ? blank.usual : '',
    (rules: Data): Steps | undefined => (phase ? phaseWith(rules, phase)?.concat(steps) : steps),
  ];
  return {
    ...blank,
    read: (rules) => {
      const at = place(rules);
      return (at && textOf(valueAt(rules, at))) || (unsaid ?? '');
    },
    write: (rules, value) => {
      const at = place(rules);
      if (at) put(rules, at, value === unsaid ? undefined : typedValue(value));
    },
  };
}

/** Who strikes, and when, is said of a whole phase, so a melee that shares one with shooting gets its own. */
function meleeAlone(rules: Data): Steps | undefined {
  const steps = phaseWith(rules, 'melee');
  const shared = steps && (valueAt(rules, steps) as Entries);
  if (!steps || !shared || !(shared.has('shoot') || shared.has('aid'))) return steps;
  const melee = new Map([...shared].filter(([key]) => !['shoot', 'aid', 'split', 'note'].includes(key)));
  for (const key of ['melee', 'against', 'reach']) shared.delete(key);
  put(rules, ['turn', 'phases'], phasesOf(rules).toSpliced(Number(steps[2]) + 1, 0, melee));
  return phaseWith(rules, 'melee');
}

const strikes: Setting = {
  ...choice('Who strikes in a turn', {
    'each-side': 'Only the side whose turn it is',
    both: 'Both sides, and the slain don’t reply',
    together: 'Both sides at once, even the slain',
  }),
  read(rules) {
    const phase = valueAt(rules, phaseWith(rules, 'melee') ?? ['']);
    const [acts, atOnce] = [textOf(valueAt(phase, ['acts'])) || 'each-side', valueAt(phase, ['simultaneous']) ?? false];
    return atOnce === false ? acts : acts === 'both' && atOnce === true ? 'together' : `${acts}, at once if ${atOnce}`;
  },
  write(rules, value) {
    const steps = meleeAlone(rules);
    if (!steps) return;
    put(rules, [...steps, 'acts'], value === 'each-side' ? undefined : 'both');
    put(rules, [...steps, 'simultaneous'], value === 'together' || undefined);
  },
};

const order = keptAt(
  own('Who strikes first (highest)', 'initiative', ['self.initiative', 3], {
    optional: true,
    choices: [['if self.charged then 1 else 0', 'Whoever charged']],
  }),
  ['order'],
  'melee',
);

const together: Setting = {
  ...tick('Each group moves, shoots and fights as one unit'),
  read: (rules) => {
    const attacks = phasesOf(rules).filter(
      (phase) => (valueAt(phase, ['shoot']) ?? valueAt(phase, ['melee'])) !== undefined,
    );
    return attacks.some((phase) => valueAt(phase, ['by']) === 'group') ? TICKED : '';
  },
  write(rules, value) {
    for (const phase of phasesOf(rules))
      if (['move', 'shoot', 'melee'].some((key) => valueAt(phase, [key]) !== undefined))
        put(phase, ['by'], value ? 'group' : undefined);
  },
};

const shotOf = (rules: Data): Steps | undefined => phaseWith(rules, 'shoot')?.concat('shoot', 0);

const range: Setting = {
  ...own('Range', 'range', ['self.range', 18], { choices: [['', 'That of a weapon: only the armed shoot']] }),
  read: (rules) => textOf(valueAt(rules, [...(shotOf(rules) ?? ['']), 'range'])),
  write(rules, value) {
    const steps = shotOf(rules);
    if (!steps) return;
    const offer = valueAt(rules, steps) as Data;
    const whole = offer instanceof Map ? offer : entries({ rule: offer });
    put(whole, ['range'], value ? typedValue(value) : undefined);
    put(whole, ['needs_weapon'], !value);
    put(rules, steps, whole);
  },
};

const wounds: Setting = {
  ...own('Wounds of a figure', 'wounds', ['self.wounds', 1], { kind: 'choice', choices: [['', 'One each']] }),
  read: (_, ruleset) =>
    ruleset.wounds ? `self.${spelling('stat', ruleset.stats.get(ruleset.wounds.stat)?.name ?? '')}` : '',
  write(rules, value) {
    const [, name] = statIn(value) ?? [];
    const declared = [...((valueAt(rules, ['stats']) as Entries | undefined)?.keys() ?? [])].find(
      (each) => nameKey(each) === nameKey(name ?? ''),
    );
    put(rules, name ? ['wounds', 'stat'] : ['wounds'], name ? (declared ?? name) : 1);
  },
};

const excess = keptAt(choice('Damage beyond a kill', { lost: 'Is lost', carried: 'Goes on to the next figure' }), [
  'wounds',
  'excess',
]);

const FURTHER: Partial<Blank> = { optional: true };

export const SETTINGS = {
  range,
  wounds,
  excess: {
    ...excess,
    write: (rules, value) => (valueAt(rules, ['wounds']) === 1 ? undefined : excess.write(rules, value)),
  } as Setting,
  move: keptAt(own('Move', 'move', ['self.move', 6]), ['move'], 'move'),
  run: keptAt(own('Further, if it gives up its attack', undefined, undefined, FURTHER), ['run'], 'move'),
  charge: keptAt(own('Charge, if only that reaches a fight', undefined, undefined, FURTHER), ['charge'], 'move'),
  order: keptAt(
    choice('Turn order', {
      sides: 'One side plays its whole turn, then the other',
      phases: 'Both sides move, then both shoot, then both fight',
      groups: 'The sides take turns to play one group',
      bag: 'Groups are drawn from a bag',
    }),
    ['turn', 'order'],
  ),
  initiative: keptAt(choice('Who goes first', { false: 'Is rolled once', true: 'Is rolled each round' }), [
    'turn',
    'initiative_each_round',
  ]),
  strikes,
  first: { ...order, write: (rules, value) => meleeAlone(rules) && order.write(rules, value) } as Setting,
  together,
  breaks: keptAt(
    choice('A side gives up', {
      '': 'Only when all have fallen',
      '75%': 'At three quarters lost',
      '50%': 'At half lost',
      '1/3': 'At a third lost',
      '25%': 'At a quarter lost',
    }),
    ['turn', 'break_points', 'side'],
  ),
} satisfies Record<string, Setting>;

export type SettingName = keyof typeof SETTINGS;
export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];
