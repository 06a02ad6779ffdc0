/** The formats of events, and who enters them. */
import { nameKey } from '../../base/names.ts';
import { quote } from '../../base/problems.ts';
import type { Bonus, Entrant, TieBreak, Tournament } from '../model.ts';
import type { RuleFile, TournamentData } from '../read/schema.ts';
import type { Spot } from '../read/spot.ts';

interface Written {
  name: string;
  data: TournamentData;
  spot: Spot;
}

type Known = Map<string, Written>;

export const plainTournament = (name: string, pairing: Tournament['pairing'] = 'swiss'): Tournament => ({
  name,
  pairing,
  firstRound: 'random',
  points: { win: 1, draw: 0.5, loss: 0 },
  bye: 1,
  bonuses: [],
  tieBreaks: [],
  entrants: [],
  spanOf: () => undefined,
});

/** The one that another names under `key`, unless that has been passed through already. */
function follow(passed: Written[], key: 'like' | 'entrants', known: Known): Written | undefined {
  const { data, spot } = passed[passed.length - 1];
  const name = data[key];
  const next = typeof name === 'string' ? spot.in(key).find(name, known, 'a tournament') : undefined;
  if (!next || !passed.includes(next)) return next;
  return spot.in(key).complain(`${quote(next.name)} leads round in a circle. Write its values out.`);
}

/** The nearest that gives a key: itself, or one that it is like. */
function giverOf(written: Written, key: keyof TournamentData, known: Known): Written | undefined {
  const passed = [written];
  for (const each of passed) {
    if (each.data[key] !== undefined) return each;
    const next = follow(passed, 'like', known);
    if (next) passed.push(next);
  }
  return undefined;
}

function readEntrants(written: Written, known: Known, passed: Written[] = []): Entrant[] {
  const giver = giverOf(written, 'entrants', known);
  if (!giver) return [];
  const { entrants } = giver.data;
  if (typeof entrants === 'string') {
    const next = follow([...passed, written, giver], 'entrants', known);
    return next ? readEntrants(next, known, [...passed, written, giver]) : [];
  }
  return giver.spot.eachIn({ entrants }, 'entrants').map(([name, data, at]): Entrant => {
    if (typeof data === 'string') return { name, lists: [at.source] };
    const lists = [at.in('list'), at.in('second_list')].filter(({ exists }) => exists).map(({ source }) => source);
    return { name, lists, date: data.date, region: data.region, tactic: data.tactics };
  });
}

const readBonuses = ({ data, spot }: Written): Bonus[] =>
  spot.eachIn(data, 'bonuses').map(([name, bonus, at]) => {
    const results = [bonus.for].flat();
    if (results.length === 0) at.in('for').complain('Say what earns it, as in `for: win`.');
    if (bonus.margin !== undefined && results.includes('bye'))
      at.in('margin').complain('A bye has no margin. Give it a bonus of its own.');
    return { name, points: bonus.points, for: results, margin: bonus.margin };
  });

const readTieBreaks = ({ data, spot }: Written): TieBreak[] =>
  spot.itemsIn(data, 'tie_breaks').map(([kind, at], index, all) => {
    if (all.findIndex(([other]) => other === kind) < index) at.complain(`${quote(kind)} is given twice. Remove one.`);
    return kind;
  });

function readTournament(written: Written, known: Known): Tournament {
  const from = (key: keyof TournamentData): Written => giverOf(written, key, known) ?? written;
  const given = <Key extends keyof TournamentData>(key: Key): TournamentData[Key] => from(key).data[key];
  const usual = plainTournament(written.name, given('pairing'));
  const points = given('points') ?? usual.points;
  return {
    ...usual,
    note: given('note'),
    rounds: given('rounds'),
    firstRound: given('first_round') ?? usual.firstRound,
    points,
    bye: given('bye') ?? (points === 'score' ? undefined : points.win),
    bonuses: readBonuses(from('bonuses')),
    tieBreaks: readTieBreaks(from('tie_breaks')),
    scenario: given('scenario'),
    timeLimit: given('time_limit'),
    rolesKnown: given('roles_known'),
    budget: given('budget'),
    entrants: readEntrants(written, known),
    spanOf: (key) => from(key).spot.in(key).span,
  };
}

export function readTournaments(section: Spot, file: RuleFile): Map<string, Tournament> {
  const known: Known = new Map(
    section.each(file.tournaments).map(([name, data, spot]) => [nameKey(name), { name, data, spot }]),
  );
  return new Map([...known].map(([key, written]) => [key, readTournament(written, known)]));
}
