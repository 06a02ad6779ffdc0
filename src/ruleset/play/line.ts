/** A roll at a line of figures that may differ from each other. */
import { countEach, getOrMake, memoized } from '../../base/maps.ts';
import { hitByHit } from '../../dice/hit-by-hit.ts';
import { type Ask, placed, type Rule } from '../../dice/program.ts';
import { contentsOf, fallsOn, readsWounds } from '../../dice/walk.ts';
import { type Profile, readFrom } from '../forces/profile.ts';
import type { Ruleset } from '../model.ts';
import { textOfValue } from '../stat-values.ts';
import { copyAgainst } from './one-attack.ts';
import { askIn, type Situation } from './situation.ts';

const targetKeysUnder = memoized((_: Rule) => new WeakMap<Profile, string>());

/** Two profiles have the same key if the rule can't tell them apart as targets, wounds aside. */
export function targetKeyOf(rule: Rule, profile: Profile): string {
  return getOrMake(targetKeysUnder(rule), profile, () => {
    const answers = contentsOf(rule).questions.flatMap((asked) =>
      (asked.kind === 'stat' || asked.kind === 'tag') && asked.owner === 'target'
        ? [textOfValue(readFrom(profile, asked))]
        : [],
    );
    return JSON.stringify(answers);
  });
}

/** In a tie it is the one that falls later, so that a weak figure never lends its save to as many strong ones. */
export function placeOfCommonest(line: string[]): number {
  const [look] = [...countEach(line)].reduce((most, each) => (each[1] >= most[1] ? each : most));
  return line.indexOf(look);
}

/** Whether a rule reads what two figures of one profile may differ in, besides their wounds. */
export const readsTargetTrackers = (rule: Rule): boolean =>
  contentsOf(rule).questions.some(
    (each) => (each.kind === 'counter' || each.kind === 'status') && each.owner === 'target',
  );

const readsEach = memoized((rule: Rule): boolean => readsTargetTrackers(rule) || readsWounds(rule));
const deedsOnTarget = memoized((rule: Rule) => contentsOf(rule).deeds.filter((deed) => fallsOn('target', deed)).length);

/** Whether, among like figures, the rule as written would not give the same. */
const followsHits = (rule: Rule, spills: boolean): boolean => readsEach(rule) || (spills && deedsOnTarget(rule) > 1);

const carriesOver = ({ wounds }: Ruleset): boolean => wounds?.excess === 'carried';

/** Whether a rule reads its target once for a whole pool of hits. */
export const readsCommonest = (ruleset: Ruleset, rule: Rule): boolean =>
  contentsOf(hitByHit(rule, { spills: false, carries: carriesOver(ruleset) })).questions.some(
    (asked) => (asked.kind === 'stat' || asked.kind === 'tag') && asked.place === 'commonest',
  );

/** The form of a rule to roll in a situation, and the answers to its questions. */
export function formAgainstLine(ruleset: Ruleset, given: Rule, situation: Situation): [Rule, Ask] {
  const { line = [], spills = false } = situation;
  const rule = copyAgainst(given, line.length > 0 ? line : [situation.target]);
  const plain = askIn(ruleset, situation);
  if (line.length === 0 && !spills) return [rule, plain];
  const mixed = line.some(
    (profile) => profile !== line[0] && targetKeyOf(rule, profile) !== targetKeyOf(rule, line[0]),
  );
  let commonest = mixed ? undefined : 0;
  const ask: Ask = (asked) => {
    if (asked.kind === 'line') return situation.live(asked);
    if (spills && asked.kind === 'state' && asked.name === 'count' && asked.owner === 'target') return 1;
    if (!('place' in asked) || asked.place !== 'commonest') return plain(asked);
    commonest ??= placeOfCommonest(line.map((profile) => targetKeyOf(rule, profile)));
    return plain(placed(asked, commonest));
  };
  const follows = mixed || ((spills || line.length > 1) && followsHits(rule, spills));
  return [follows ? hitByHit(rule, { spills, carries: carriesOver(ruleset) }) : rule, ask];
}
