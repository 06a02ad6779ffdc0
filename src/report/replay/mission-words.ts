/** What only a mission has to tell: its roles and conditions, who comes and goes, and how the score stands. */
import { groupBy } from '../../base/maps.ts';
import type { Recording } from '../../engine/recording.ts';
import { counted, plain } from '../text/numbers.ts';
import { clauses, listOf } from '../text/phrases.ts';
import { agreeing, lengthsOf } from './phrases.ts';
import { follow, type Step, type Story, sideOf } from './story.ts';
import { partyName, type Told, targetName } from './unit-words.ts';

export function openingLines(battle: Recording): string[] {
  const { roles, rolled: { gap, rounds, options = {} } = {} } = battle;
  const rolls = listOf([
    ...(gap === undefined ? [] : [`a gap of ${lengthsOf(battle, gap)}`]),
    ...(rounds === undefined ? [] : [counted(rounds, 'round')]),
    ...Object.entries(options).map(([name, value]) => `${name}: ${value}`),
  ]);
  const lines = [
    roles && listOf(roles.map(({ side, name }) => `${side} is the ${name}`)),
    rolls && `The dice give ${rolls}`,
  ];
  return lines.flatMap((line) => line || []);
}

/** Those who leave the table, wait off it, come onto it or are lost off it; and those who hide. */
export function comingsAndGoings(story: Story, step: Step): Told[] {
  const places = new Map(step.before);
  const changes = step.events.flatMap((event, at) => {
    const was = 'figure' in event ? places.get(event.figure) : undefined;
    follow(places, event, story.figures);
    const verbs = step.round === 0 ? ['waits in reserve', 'rides in'] : ['leaves the table', 'gets into'];
    if (event.kind === 'away')
      return event.figures.map((figure) => ({
        at,
        figure,
        verb: verbs[Number(!!event.carrier)],
        carrier: event.carrier,
      }));
    if (event.kind === 'hides' || event.kind === 'shows') {
      const verb = event.kind === 'hides' ? 'starts hidden' : 'is no longer hidden';
      return event.figures.map((figure) => ({ at, figure, verb, carrier: undefined }));
    }
    if (!was?.away || !('figure' in event)) return [];
    const [{ figure }, { carrier }] = [event, was];
    if (event.kind === 'arrive') return { at, figure, verb: carrier ? 'gets out of' : 'arrives', carrier };
    return carrier && places.get(figure)?.fate ? { at, figure, verb: 'is lost with', carrier } : [];
  });
  const unitOf = (label: string): string => story.figures.get(label)?.body?.figures[0] ?? sideOf(label);
  return groupBy(changes, ({ figure, verb, carrier }) => [unitOf(figure), verb, carrier].join()).map((alike) => {
    const [{ at, verb, carrier }, labels] = [alike[0], alike.map(({ figure }) => figure)];
    const transport = carrier ? ` ${targetName(story, carrier, step.before)}` : '';
    return { at, line: `${partyName(story, labels, step.before)} ${agreeing(verb, labels.length)}${transport}` };
  });
}

export const scoreInWords = ({ a, b }: { a: number; b: number }): string => `${plain(a)}–${plain(b)}`;

/** As a round ends. It is empty if there is nothing to hold or to score. */
export function standingInWords({ holders, scores }: Recording['rounds'][number]): string {
  const [a, b] = ['A', 'B'].map((side) => holders?.filter((holder) => holder === side).length ?? 0);
  return clauses(
    holders && `A holds ${counted(a, 'objective')}, and B ${b}`,
    scores && `${holders ? 'the' : 'The'} score is ${scoreInWords(scores)}`,
  );
}
