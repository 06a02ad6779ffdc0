/** A study's main figures, each beside what it was when it was pinned. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { changeOf, inFull, levelOf } from '../../../report/text/numbers.ts';
import { differenceOf, intervalOf, isReal } from '../../../stats/differences.ts';
import type { Estimate } from '../../../stats/intervals.ts';
import { subjectKey } from '../../../studies/metrics.ts';
import type { Score } from '../../studies/scores.ts';

const SHOWN = 6;
/** A margin keeps a mark at either end inside the gauge. */
const along = (share: number): string => `${2 + 96 * Math.max(0, Math.min(1, share))}%`;

const Gauge = ({ now, before }: { now: Estimate; before?: Estimate }): JSX.Element => (
  <svg class="gauge" aria-hidden="true">
    <line class="track" x1={along(0)} x2={along(1)} y1={6} y2={6} />
    <line class="middle" x1={along(0.5)} x2={along(0.5)} y1={1} y2={11} />
    <line class="interval" x1={along(now.low)} x2={along(now.high)} y1={6} y2={6} />
    {before && <circle class="before" cx={along(before.value)} cy={6} r={3.5} />}
    <circle cx={along(now.value)} cy={6} r={3.5} />
  </svg>
);

/** The two are judged as if their dice were independent. Another version may play the same rules differently. */
function Change({ score, pin, among }: { score: Score; pin: Score; among: number }): JSX.Element {
  const before = pin.estimate;
  const difference = differenceOf(score, pin);
  const comparable = pin.engine === score.engine;
  const real = comparable && isReal(difference, among);
  const { value } = changeOf(intervalOf(difference), score.share);
  const unit = score.share ? ` percentage ${/^[-+]1$/.test(value) ? 'point' : 'points'}` : '';
  const words = real
    ? `${difference.value > 0 ? '▲' : '▼'} ${value}${unit}`
    : difference.value
      ? 'within luck'
      : 'no change';
  return (
    <dd class="change">
      <b class={real ? 'real' : ''}>{comparable ? words : 'pinned in another version'}</b>
      <span title={inFull(levelOf(before, score.share))}>was {levelOf(before, score.share).value}</span>
    </dd>
  );
}

interface Props {
  scores: Score[];
  pin?: Score[];
  /** They are from before the last edit. */
  stale: boolean;
  rough: boolean;
}

export function Scores({ scores, pin = [], stale, rough }: Props): JSX.Element | null {
  const [all, showAll] = useState(false);
  if (scores.length === 0) return null;
  const pinned = new Map(pin.map((score) => [subjectKey(score.label), score]));
  return (
    <div class={`scores ${stale ? 'stale' : rough ? 'rough' : ''}`}>
      <dl>
        {scores.slice(0, all ? undefined : SHOWN).map((score) => {
          const { label, share, estimate } = score;
          const [{ value, range }, before] = [levelOf(estimate, share), pinned.get(subjectKey(label))];
          return (
            <div key={label} class="score">
              <dt>{label}</dt>
              <dd>
                <b class="value">{value}</b> <span title="95% interval">{range}</span>
                {share && <Gauge now={estimate} before={before?.estimate} />}
              </dd>
              {before && <Change score={score} pin={before} among={scores.length} />}
            </div>
          );
        })}
      </dl>
      {scores.length > SHOWN && (
        <button type="button" class="plain" aria-expanded={all} onClick={() => showAll(!all)}>
          {all ? 'Show fewer' : `Show all ${scores.length} figures`}
        </button>
      )}
    </div>
  );
}
