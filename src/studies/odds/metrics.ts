import type { Ruleset } from '../../ruleset/model.ts';
import { type Estimate, exactly } from '../../stats/intervals.ts';
import type { Metric } from '../metrics.ts';
import type { Locate } from '../options.ts';
import type { EffectOdds } from './effects.ts';
import type { ValueOdds } from './values.ts';

type Odds = ValueOdds | EffectOdds;

/** Odds take no playing, so `oddsOf` can say beforehand which of these a roll has. */
export function oddsMetrics<Options>(
  workOut: (ruleset: Ruleset, options: Options, locate: Locate) => Odds,
): Metric<Odds, Options>[] {
  // Each metric asks in turn, and a large rule takes a second or two.
  const last = new WeakMap<Ruleset, [Options, Odds]>();
  const oddsOf: typeof workOut = (ruleset, options, locate) => {
    if (last.get(ruleset)?.[0] !== options) last.set(ruleset, [options, workOut(ruleset, options, locate)]);
    return (last.get(ruleset) as [Options, Odds])[1];
  };
  const metric = <T extends Odds>(
    name: string,
    words: string,
    gives: T['gives'],
    amount: (odds: T) => Estimate,
  ): Metric<Odds, Options> => ({
    name,
    words,
    applies: (...asked) => oddsOf(...asked).gives === gives,
    read: (odds) => (odds.gives === gives ? amount(odds as T) : []),
  });
  const eventsOf = (odds: Odds): [string, Estimate][] =>
    odds.gives === 'effects'
      ? Object.entries(odds.events).map(([event, p]) => [event, odds.intervals?.events[event] ?? exactly(p)])
      : [];
  const meanOf = ({ mean = 0, intervals }: ValueOdds): Estimate => intervals?.mean ?? exactly(mean);
  const harmOf =
    (harm: 'losses' | 'wounds', role: 'self' | 'target') =>
    (odds: EffectOdds): Estimate =>
      odds.intervals?.[harm][role] ?? exactly(odds[harm][role]);
  return [
    metric<ValueOdds>('mean', 'mean', 'number', meanOf),
    { ...metric<ValueOdds>('chance', 'chance', 'truth', meanOf), share: true },
    metric<EffectOdds>('kills', 'mean number of kills', 'effects', harmOf('losses', 'target')),
    metric<EffectOdds>('losses', "mean of the roller's own losses", 'effects', harmOf('losses', 'self')),
    {
      ...metric<EffectOdds>('wounds', 'mean number of wounds dealt', 'effects', harmOf('wounds', 'target')),
      onRequest: true,
    },
    {
      name: 'event',
      words: 'chance',
      share: true,
      applies: (...asked) => eventsOf(oddsOf(...asked)).length > 0,
      subjects: (...asked) => eventsOf(oddsOf(...asked)).map(([event]) => event),
      read: eventsOf,
    },
  ];
}
