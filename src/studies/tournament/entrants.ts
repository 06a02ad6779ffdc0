/** Who plays: the entrants of a tournament, or those typed in their place, with their lists read and checked. */

import { byText, listNames, nameKey, namesOf, nearestName, suggestion } from '../../base/names.ts';
import {
  attempt,
  type Problem,
  partOf,
  piecesOf,
  problem,
  quote,
  readAll,
  refuse,
  type Source,
  wholeOf,
  withFaultsChanged,
} from '../../base/problems.ts';
import type { Tactic } from '../../ruleset/built-in.ts';
import { type Force, fightersOf, sizeOfForce, textOfForce } from '../../ruleset/forces/force.ts';
import { faultsOfForce } from '../../ruleset/forces/legality.ts';
import { parseForce, readTactic } from '../../ruleset/forces/parse.ts';
import { plainTournament } from '../../ruleset/lower/tournaments.ts';
import type { Entrant, Ruleset, ScenarioMix, Tournament } from '../../ruleset/model.ts';
import { scenarioOf } from '../../ruleset/play/in-play.ts';
import { PAIRINGS } from '../../ruleset/read/schema.ts';
import { splitNamed } from '../force-names.ts';
import { alone } from '../missions/mix.ts';
import { Sizer } from '../missions/sizes.ts';
import type { Locate, Play } from '../options.ts';
import { type ForceSummary, summaryOf, warnOfConfined } from '../sides.ts';
import type { Format } from './format.ts';
import type { Seat } from './pairing.ts';

export const MOST_ENTRANTS = 128;
const SETTINGS = ['date', 'region', 'tactics'];
const EXAMPLE = '`"Raiders: 4 archer, 2 knight; date=1066; region=North; tactics=rush"`';

export interface Entry {
  tournament?: string;
  entrants?: string[];
}

interface List {
  force: Force;
  summary: ForceSummary;
  /** The part that takes the field, as a user would type it. */
  fighters: string;
}

export interface Player extends Omit<Entrant, 'lists'> {
  lists: List[];
  tactic: Tactic;
}

/** The name of a pairing stands for a plain tournament of that kind. */
export function tournamentOf(ruleset: Ruleset, { tournament: name }: Entry, locate: Locate): Tournament {
  const own = [...ruleset.tournaments.values()];
  if (name === undefined) {
    const advice =
      'Add one under `tournaments`, or name a pairing and the entrants, as in `swiss "4 archer" "2 knight"`.';
    return own[0] ?? refuse(`${quote(ruleset.name)} has no tournaments. ${advice}`);
  }
  const pairing = PAIRINGS.find((each) => each === nameKey(name));
  const found = ruleset.tournaments.get(nameKey(name)) ?? (pairing && plainTournament(pairing, pairing));
  const names = [...own.map((each) => each.name), ...PAIRINGS];
  return found ?? refuse(`${quote(name)} is not a tournament. ${suggestion(name, names)}`, locate('tournament'));
}

/** Its own scenario, if it names one, or else the rule file's mix. */
export const usualMixOf = (ruleset: Ruleset, { scenario, spanOf }: Tournament): ScenarioMix =>
  scenario === undefined ? ruleset.scenarioMix : alone(scenarioOf(ruleset, scenario, spanOf('scenario')));

const unquoted = (text: string): string => text.trim().replace(/^"([^"]*)"$/, '$1');

function readSetting(entrant: Entrant, key: string, value: Source): Partial<Entrant> {
  const span = wholeOf(value);
  if (entrant[key === 'tactics' ? 'tactic' : (key as 'date' | 'region')] !== undefined)
    refuse(`${quote(key)} is given twice. Remove one.`, span);
  if (value.text === '') refuse('Give a value after the `=`.', span);
  if (key === 'tactics') return { tactic: readTactic(value.text, span) };
  if (key === 'region') return { region: unquoted(value.text) };
  if (!/^-?\d{1,9}(\.\d+)?$/.test(value.text)) refuse('A date is a year, as in `date=1066` or `date=-216`.', span);
  return { date: Number(value.text) };
}

/** `NAME: LIST; LIST; date=1066`, of which only one list is needed; or the name of one of the tournament's own. */
function readTyped(ruleset: Ruleset, source: Source, own: Entrant[], earlier: Entrant[]): Entrant {
  const known = own.find(({ name }) => nameKey(name) === nameKey(unquoted(source.text)));
  const [head] = piecesOf(source, ':');
  const named = unquoted(head.text) === '' ? undefined : splitNamed(source);
  const given = known?.name ?? named?.name ?? source.text.trim();
  const isTaken = (name: string): boolean => earlier.some((each) => nameKey(each.name) === nameKey(name));
  if (named && !known && isTaken(given)) refuse('Two entrants have this name. Rename one.', head);
  let name = given;
  for (let copy = 2; isTaken(name); copy++) name = `${given} (${copy})`;
  if (known) return { ...known, name };
  const near = nearestName(source.text, namesOf(own));
  if (near !== undefined && !named && !attempt([], () => parseForce(ruleset, source)))
    refuse(`${quote(source.text)} is not an entrant or a force. Did you mean ${quote(near)}?`, source);
  const entrant: Entrant = { name, lists: [] };

  for (const piece of piecesOf(named?.force ?? source, ';').filter(({ text }) => text !== '')) {
    const [lead, key] = /^([\w -]+?)\s*=/.exec(piece.text) ?? [];
    if (lead === undefined) entrant.lists.push(piece);
    else if (SETTINGS.includes(nameKey(key)))
      Object.assign(entrant, readSetting(entrant, nameKey(key), partOf(piece, lead.length)));
    else refuse(`${quote(key)} is not something that an entrant has. ${suggestion(key, SETTINGS)}`, piece);
  }
  if (entrant.lists.length === 0 || entrant.lists.length > 2)
    refuse(`An entrant has one list or two, as in ${EXAMPLE}.`, entrant.lists[2] ?? source);
  return entrant;
}

/** In the order of their names, so that the order of entry can make no difference. */
export function entrantsOf(ruleset: Ruleset, entry: Entry, locate: Locate): Entrant[] {
  const { name, entrants: own, spanOf } = tournamentOf(ruleset, entry, locate);
  const typed: Entrant[] = [];
  const count = entry.entrants?.length || own.length;
  const span = entry.entrants?.length ? undefined : spanOf('entrants');
  if (count > MOST_ENTRANTS) refuse(`The limit is ${MOST_ENTRANTS} entrants, and there are ${count}.`, span);
  if (count < 2)
    refuse(`${quote(name)} needs at least two entrants. Give them under \`entrants\`, or each as ${EXAMPLE}.`, span);
  readAll(entry.entrants ?? [], (_, index) => typed.push(readTyped(ruleset, locate('entrants', index), own, typed)));
  return (typed.length > 0 ? typed : own).toSorted((a, b) => byText(nameKey(a.name), nameKey(b.name)));
}

function readList(source: Source, ruleset: Ruleset, sizer: Sizer): [whole: Force, fighters: Force] {
  const whole = parseForce(ruleset, source);
  const pointedAt = ({ message }: Problem): Problem => problem(message, source);
  withFaultsChanged(() => sizer.check(whole), pointedAt);
  return [whole, fightersOf(whole)];
}

/** In a game with no costs, a budget is in figures. */
function faultsOf(ruleset: Ruleset, force: Force, budget: number | undefined): string[] {
  const size = sizeOfForce(force);
  const over = !ruleset.priced && budget !== undefined && size > budget;
  return [
    ...faultsOfForce(ruleset, force, budget),
    ...(over ? [`The force has ${size} figures, over the budget of ${budget}.`] : []),
  ];
}

export function playersOf(entrants: Entrant[], play: Play, budget: number | undefined, warnings: string[]): Player[] {
  const { ruleset } = play;
  const sizer = new Sizer(ruleset, play.postings, { budget });
  return readAll(entrants, (entrant): Player => {
    const lists = readAll(entrant.lists, (source, index): List => {
      const [whole, fighters] = readList(source, ruleset, sizer);
      const which = entrant.lists.length === 1 ? 'list' : `${['first', 'second'][index]} list`;
      for (const fault of faultsOf(ruleset, whole, budget))
        warnings.push(`The ${which} of ${quote(entrant.name)} is not legal. ${fault}`);
      const miss = sizer.missOf(whole);
      if (miss) warnings.push(`The ${which} of ${quote(entrant.name)} ${miss}.`);
      for (const { scenario } of play.mix) warnings.push(...warnOfConfined(scenario, [fighters]));
      return { force: whole, summary: summaryOf(ruleset, whole), fighters: textOfForce(fighters) };
    });
    return { ...entrant, lists, tactic: entrant.tactic ?? play.tactics[0] };
  });
}

/** Each has only what the format goes by, so that players who differ in nothing else are seen to be alike. */
export function seatsOf({ firstRound }: Format, players: Player[], warnings: string[]): Seat[] {
  if (firstRound === 'random') return players.map(() => ({}));
  if (firstRound === 'closest-date') {
    const undated = players.filter(({ date }) => date === undefined).map(({ name }) => name);
    if (undated.length === players.length)
      warnings.push('No entrant has a `date`, so the first round is drawn by lot.');
    else if (undated.length > 0)
      warnings.push(
        `There is no \`date\` for ${listNames(undated, 'or')}, so the first round counts them as the latest.`,
      );
    return players.map(({ date }) => ({ date }));
  }
  const regions = players.map(({ region }) => region && nameKey(region));
  const sizes = regions.map((region) => regions.filter((other) => region && other === region).length);
  const most = Math.max(...sizes);
  if (most < 2) warnings.push('No two entrants share a `region`, so the first round is drawn by lot.');
  if (most > Math.ceil(players.length / 2))
    warnings.push(
      `${most} of the ${players.length} entrants are from ${quote(players[sizes.indexOf(most)].region ?? '')}, too many to keep apart. As few of them meet in the first round as can.`,
    );
  return regions.map((region, player) => (sizes[player] > 1 ? { region } : {}));
}
