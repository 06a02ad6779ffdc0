import type { Bonus, TieBreak } from '../../../ruleset/model.ts';
import type { TournamentResult } from '../../../studies/tournament/result.ts';
import type { Draft, Maybe } from '../../presentation.ts';
import { scenariosInWords } from '../../text/missions.ts';
import { amountInWords, counted, plain, rate, rateRange } from '../../text/numbers.ts';
import { listOf, rulesUsed, sentences, someOf } from '../../text/phrases.ts';
import { chancesExhibit, listsExhibit, placesExhibit, strengthExhibit, tacticsExhibit } from './tables.ts';

const MOST_NAMED = 4;
/** A rarer thing is not worth a finding. */
const NOTABLE = 0.02;

const some = (names: string[]): string => someOf(names, MOST_NAMED);

function favouriteOf({ entrants }: TournamentResult): string {
  const [{ name, places, place }] = entrants;
  const even = `1 in ${entrants.length}`;
  const close = entrants.filter((other) => other === entrants[0] || other.places[0].high >= places[0].low);
  if (close.length === entrants.length)
    return `No entrant is clearly likelier to win than another. An even chance is ${even}.`;
  const fares = `first in ${rate(places[0])} of events, where an even chance is ${even}`;
  if (close.length === 1) return `${name} is the favourite: ${fares}. Its mean place is ${amountInWords(place)}.`;
  return `${some(close.map((each) => each.name))} are about level as favourites. ${name} comes ${fares}.`;
}

function strongestOf({ entrants, strongest: { entrants: names, rivals, first } }: TournamentResult): string {
  if (names.length === entrants.length) return 'All bring the same lists and tactics, so none is the strongest.';
  if (rivals.length > 0)
    return `The strongest list is too close to call among ${some([...names, ...rivals])}. Depending on which it is, it wins ${rateRange(first)} of events.`;
  const [{ strength }] = entrants.filter(({ name }) => names.includes(name));
  const shared = names.length > 1 ? `, between its ${names.length} players` : '';
  return `The strongest list wins ${rate(first)} of events${shared}. It is that of ${some(names)}, which wins ${rate(strength)} of its battles against the others.`;
}

function drawsOf({ draws }: TournamentResult): string {
  if (draws.value <= 0) return 'No game was drawn.';
  return draws.value >= 1
    ? "Every game was drawn. Either these lists can't reach and hurt each other, or they run out of rounds with the scores level."
    : `${rate(draws)} of games are drawn.`;
}

function findingsOf(result: TournamentResult): Maybe<string>[] {
  const { wonByLot, rematches } = result;
  return [
    favouriteOf(result),
    strongestOf(result),
    drawsOf(result),
    wonByLot.low >= NOTABLE && `First place is tied, and goes by lot, in ${rate(wonByLot)} of events.`,
    rematches.value > 0 && result.tournament.pairing !== 'round-robin' && `${rate(rematches)} of games are rematches.`,
  ];
}

const PAIRINGS = { swiss: 'Swiss pairing', random: 'pairing by lot', 'round-robin': 'a round robin' };
const FIRST_ROUNDS = {
  'closest-date': 'by closest date',
  'regions-apart': 'by lot with regions kept apart',
};
const TIE_BREAKS: Record<TieBreak, string> = {
  opponents: "opponents' points",
  'head-to-head': 'head to head',
  wins: 'games won',
  score: "the scenario's score",
  margin: 'score less that of opponents',
};

function bonusInWords({ points, for: results, margin }: Bonus): string {
  const lead = margin === undefined ? '' : ` with a lead of at least ${plain(margin)}`;
  return `${points < 0 ? '' : '+'}${plain(points)} for ${results.map((result) => `a ${result}`).join(' or ')}${lead}`;
}

/** A tournament's rules, as its organizer would announce them. */
function formatInWords({ tournament, entrants, missions = [] }: TournamentResult): string {
  const { rounds, pairing, firstRound, points, bye, bonuses, tieBreaks, timeLimit } = tournament;
  // A bye's own sentence gives all that it earns, and with an even number there are none.
  const ofGames = bonuses
    .map((bonus) => ({ ...bonus, for: bonus.for.filter((result) => result !== 'bye') }))
    .filter((bonus) => bonus.for.length > 0 && bonus.points !== 0);
  const ofByes = bonuses.reduce((sum, bonus) => sum + (bonus.for.includes('bye') ? bonus.points : 0), 0);
  const opening = firstRound === 'random' ? '' : `, the first ${FIRST_ROUNDS[firstRound]}`;
  const worth =
    points === 'score'
      ? "A game is worth the scenario's score"
      : `A win is worth ${plain(points.win)}, a draw ${plain(points.draw)} and a loss ${plain(points.loss)}`;
  return sentences(
    `${entrants.length} entrants play ${counted(rounds, 'round')} of ${PAIRINGS[pairing]}${opening}.`,
    `A battle stops after ${missions.length > 1 || missions[0]?.rolled?.rounds ? 'at most ' : ''}${counted(timeLimit, 'turn')} a side.`,
    `${worth}${ofGames.length > 0 ? `, with ${listOf(ofGames.map(bonusInWords))}` : ''}.`,
    ofGames.some((bonus) => bonus.for.includes('rout')) && 'A rout is a win that leaves the enemy beaten.',
    bye !== undefined && `A bye is worth ${plain(bye + ofByes)}.`,
    `Ties go by ${[...tieBreaks.map((kind) => TIE_BREAKS[kind]), 'lot'].join(', then ')}.`,
  );
}

function methodOf(result: TournamentResult): string {
  const { events, trials, seed, byTactic, practice, tournament, ruleset } = result;
  const battles = counted(trials, 'skirmish', 'skirmishes');
  return sentences(
    formatInWords(result),
    practice !== undefined &&
      `An entrant with two lists chooses for each opponent, from ${practice} practice games of each pair of lists.`,
    tournament.note,
    `Simulated: ${counted(events, 'event')} drawn from ${battles}, seed ${seed}. ${scenariosInWords(result, true)}`,
    (result.missions?.length ?? 0) > 1 && 'Every table plays the same one in a round.',
    `Tactics: ${listOf(byTactic.map(({ tactic }) => tactic))}.`,
    rulesUsed(ruleset),
    'Ranges are 95% intervals, and allow for luck in the battles as well as in the events.',
  );
}

export function presentTournament(result: TournamentResult): Draft {
  return {
    title: `Tournament: ${result.tournament.name}`,
    findings: findingsOf(result),
    exhibits: [chancesExhibit, placesExhibit, strengthExhibit, tacticsExhibit, listsExhibit].map((of) => of(result)),
    method: methodOf(result),
  };
}
