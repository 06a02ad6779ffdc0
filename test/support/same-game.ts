/** Ways of rewriting a random game that leave it the same game. */

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

const LENGTH_KEYS =
  'ranges min_range range size table gap base contact margin at radius move_at_most reach coherency'.split(' ');
const ROLLED_KEYS = ['move', 'run', 'charge', 'crossing_cost'];
const LENGTH_IN_RULE = /(?<=back |within |distance <= |cone |cone \d by )\d+|\d+(?= astray)/g;

/** With every length multiplied. A scenario's unwritten `contact` is written out first, since it is one of them. */
export function scaled(file, factor) {
  const times = (length) => Number((length * factor).toPrecision(12));
  const change = (value, key) => {
    if (Array.isArray(value)) return value.map((item) => change(item, key));
    if (typeof value === 'object') return mapValues(value, change);
    if (typeof value === 'number') return [...LENGTH_KEYS, ...ROLLED_KEYS].includes(key) ? times(value) : value;
    if (typeof value !== 'string') return value;
    return ROLLED_KEYS.includes(key) ? `(${value}) * ${factor}` : value.replace(LENGTH_IN_RULE, times);
  };
  return change({ ...file, scenario: { contact: 1, ...file.scenario } });
}

/** The new names sort the other way round. */
const NAMES = { blue: 'zouave', chief: 'major', red: 'archer', skill: 'craft', fire: 'volley', hack: 'whack' };

export const renamedText = (text) => text.replace(/\b(blue|chief|red|skill|fire|hack)\b/g, (name) => NAMES[name]);
export const renamed = (file) => JSON.parse(renamedText(JSON.stringify(file)));

/** With every section of named things written backwards. */
export function reordered(file) {
  const sections = ['units', 'gear', 'rules', 'stats', 'counters', 'terrain'].filter((name) => file[name]);
  return {
    ...file,
    ...Object.fromEntries(sections.map((name) => [name, Object.fromEntries(Object.entries(file[name]).reverse())])),
  };
}

/** With a unit, gear, a rule and a kind of terrain that nobody uses. The weapons name the rules that others use. */
export const padded = (file) => ({
  ...file,
  units: {
    aaa: {
      skill: 9,
      life: 7,
      weapon: [{ rule: 'fire', range: 90, min_range: 20, may_move: 'none' }, { rule: 'stab' }],
    },
    ...file.units,
    wagon: { base: [2, 3], files: 2 },
  },
  gear: { ...file.gear, cannon: { add: { skill: 3 }, weapon: [{ rule: 'throw', range: 60 }, { rule: 'hack' }] } },
  rules: { spare: 'if target is aaa and round > 2: kill target', ...file.rules },
  terrain: { lake: { size: [9, 9], impassable: true, move: 3 }, ...file.terrain },
});
