/** Gives a thing another name. Whatever meant it still does, so the game plays as it did. */
import { nameKey } from '../../../base/names.ts';
import { attempt, quote } from '../../../base/problems.ts';
import { LEADER_TAG } from '../../../ruleset/forces/profile.ts';
import type { Ruleset } from '../../../ruleset/model.ts';
import { changedStat } from '../../../ruleset/stat-names.ts';
import { sourceOfFiles } from '../../files.ts';
import { append, type Data, keysOf, put, replaceEntry, type Steps, valueAt } from '../data.ts';
import { becoming, type Game, rulesOf } from '../game.ts';
import { withHeadings } from '../sheet-headings.ts';
import { withRowNamed } from '../sheet-rows.ts';
import { type Fate, forceAfter, remarksOnLogs, rewordOf, valuesAfter } from './in-questions.ts';
import { spelling } from './in-rules.ts';
import { type Mention, mentionsOf, type Sense } from './mentions.ts';
import { type Respelling, respell, respelt } from './respell.ts';
import { ASKING, fixWounds, freeName, HOMES, isAskedFor, stepsOfWeapon, type Thing } from './things.ts';

/** Whether something else answers to this name too: by a tag, a slot or a rule, or as the leader. */
function isShared(ruleset: Ruleset, { kind, name }: Thing): boolean {
  const key = nameKey(name);
  const same = mentionsOf(ruleset).filter((mention) => mention.key === key);
  const count = (sense: Sense): number => same.filter((mention) => mention.sense === sense).length;
  return (
    key === LEADER_TAG ||
    count('tagged') + Number(same.some(({ sense }) => sense === 'part')) > 1 ||
    (count('choice') > 0 && count('slot') > 0) ||
    (count('fitting') > 0 && ruleset.rulebook.names.has(key)) ||
    (kind === 'weapon' && count('tagged') === 0)
  );
}

/**
 * Figures and weapons may come to have a stat of one name. Gear that changes it must then say whose, where the bare
 * name would be taken for the other's.
 */
export function keepChanges(rules: Data, { gear }: Ruleset, name: string, ofWeapon: boolean, was = ''): void {
  const declared = (section: string) => new Map(keysOf(valueAt(rules, [section])).map((each) => [nameKey(each), each]));
  const stats = { stats: declared('stats'), weaponStats: declared('weapon_stats') };
  if (!stats.stats.has(nameKey(name)) || !(stats.weaponStats.has(nameKey(name)) || nameKey(name) === 'range')) return;
  for (const piece of gear.values()) {
    for (const way of ['add', 'set'] as const) {
      const steps = ['gear', piece.name, way, name];
      if (valueAt(rules, steps) === undefined) continue;
      const isRenamed = (ofWeapon ? piece.ofWeapons : piece)?.[way].has(nameKey(was)) ?? false;
      const meant = isRenamed === ofWeapon;
      if (changedStat(name, stats, Boolean(piece.ofWeapons?.appliesTo.length))?.ofWeapon !== meant)
        replaceEntry(rules, steps, (key, value) => [[`${meant ? 'weapon' : 'self'}.${key}`, value]]);
    }
  }
}

function respellingOf(mention: Mention, to: string, rules: Data): Respelling {
  const { reading, steps, text, key } = mention;
  if (reading) return { mention, text: spelling(reading.sense, to), within: reading.name.span };
  if (!/^(add|set)$/i.test(String(steps[2])) || !mention.isKey) return { mention, text: to };
  const whose = mention.sense === 'stat' ? 'self' : 'weapon';
  const isPrefixed = nameKey(text) !== key || (nameKey(to) !== key && valueAt(rules, steps.with(-1, to)) !== undefined);
  return { mention, text: isPrefixed ? `${whose}.${to}` : to };
}

export function renamed(game: Game, thing: Thing, typed: string): Game {
  const { ruleset } = game;
  const { kind, name } = thing;
  const [key, to] = [nameKey(name), freeName(ruleset, kind, typed, name)];
  const rules = rulesOf(ruleset);
  const isTag = kind === 'unit' || kind === 'gear' || kind === 'weapon';
  const keepsTag = isTag && nameKey(to) !== key && isShared(ruleset, thing);
  const senses: Sense[] = isTag
    ? [...(kind === 'weapon' ? [] : ['part' as const]), ...(keepsTag ? [] : ASKING)]
    : kind === 'role'
      ? [kind, 'tag']
      : [kind];
  const fate: Fate = (sense, other) => (other === key && senses.includes(sense) ? to : undefined);

  const remarks = nameKey(to) === key ? [] : remarksOnLogs(game.values, name);
  const entry: Steps = kind === 'weapon' ? stepsOfWeapon(rules, thing) : [HOMES[kind] ?? '', name];
  const ownsName = kind !== 'weapon' || valueAt(rules, [...entry, 'name']) !== undefined;
  if (kind === 'weapon') put(rules, [...entry, 'name'], to);
  if (kind === 'scenario' && valueAt(rules, entry) === undefined) put(rules, ['scenarios', to], new Map());
  if (keepsTag && ownsName && isAskedFor(ruleset, name)) {
    append(rules, [...entry, 'tags'], name);
    remarks.push(`It keeps ${quote(name)} as a tag, since the rules mean something else by that name too.`);
  }

  const respellings = mentionsOf(ruleset).flatMap((mention): Respelling[] => {
    if (mention.sense !== 'force') return fate(mention.sense, mention.key) ? [respellingOf(mention, to, rules)] : [];
    const text = forceAfter(mention.text, ruleset, fate);
    return text === mention.text ? [] : [{ mention, text }];
  });
  respell(rules, respellings);
  let files = respelt(game.files, respellings);
  if (kind === 'unit' || kind === 'gear') {
    const section = kind === 'unit' ? 'units' : 'gear';
    // A sheet that can't take it is told of when the rest is written.
    files = attempt([], () => withRowNamed(files, sourceOfFiles(files), section, name, to)) ?? files;
  } else if (kind === 'stat' || kind === 'weapon stat') {
    keepChanges(rules, ruleset, to, kind === 'weapon stat', name);
    if (kind === 'stat') fixWounds(rules, ruleset, [name, to]);
    if (kind === 'stat' && ruleset.wounds?.stat === key) put(rules, ['wounds', 'stat'], to);
    files = withHeadings(game, files, rules, { from: name, to, ofWeapon: kind === 'weapon stat' });
  }
  return {
    ...becoming(game, rules, files),
    values: valuesAfter(game.values, ruleset, fate),
    remarks,
    reword: rewordOf(ruleset, fate),
  };
}
