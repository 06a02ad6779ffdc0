/** A job may hold hundreds of short runs. Their tallies cross between threads far faster as one row of numbers. */
import type { Job, Reply } from './jobs.ts';
import type { SideTally, Tally } from './tally.ts';

export type PackedReply = Reply | Float64Array;

export function packReply(job: Job, reply: Reply): PackedReply {
  if (
    job.kind !== 'skirmishes' ||
    'problems' in reply ||
    job.runs.some(({ inBlocks, accounts }) => inBlocks || accounts)
  )
    return reply;
  const numbers: number[] = [];
  const putCounts = (counts: number[]): void => {
    numbers.push(counts.length);
    for (const count of counts) numbers.push(count);
  };
  for (const {
    trials,
    a,
    b,
    bothDead,
    undecided,
    firstPlayerWins,
    rounds,
    sides,
    luck = [],
  } of reply.result as Tally[]) {
    numbers.push(trials, a, b, bothDead, undecided, firstPlayerWins);
    putCounts(rounds);
    for (const { survivors, dead, fled, score, scoreSquares } of sides) {
      putCounts(survivors);
      numbers.push(dead, fled, score, scoreSquares);
    }
    numbers.push(luck.length);
    for (const fold of luck) putCounts(fold);
  }
  return new Float64Array(numbers);
}

export function unpackReply(packed: PackedReply): Reply {
  if (!ArrayBuffer.isView(packed)) return packed;
  let at = 0;
  const next = (): number => packed[at++];
  const counts = (): number[] => {
    const all: number[] = [];
    for (let left = next(); left > 0; left--) all.push(next());
    return all;
  };
  const side = (): SideTally => ({
    survivors: counts(),
    dead: next(),
    fled: next(),
    score: next(),
    scoreSquares: next(),
  });
  const result: Tally[] = [];
  while (at < packed.length) {
    const tally: Tally = {
      trials: next(),
      a: next(),
      b: next(),
      bothDead: next(),
      undecided: next(),
      firstPlayerWins: next(),
      rounds: counts(),
      sides: [side(), side()],
    };
    const folds = next();
    if (folds > 0) tally.luck = Array.from({ length: folds }, counts);
    result.push(tally);
  }
  return { result };
}
