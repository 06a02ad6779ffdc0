/** A group's attack may take several rolls, but it pins or tests its target only once. */
import type { Effect } from '../layout/actions';
import { Deed, Most } from '../layout/codes';
import { List, sure } from '../layout/memory';
import { clock } from '../state/clock';
import type { Figure } from '../state/figures';
import { query } from '../tables/sensors';

/** A roll that made a test. What came of that waits for the end of the attack, in case a later roll makes it again. */
@unmanaged
export class Verdict {
  effects: Effect;
  self: Figure;
  target: Figure;
  /** Copies, since the parties themselves don't last. Each is empty for a single figure. */
  ours: List<Figure>;
  theirs: List<Figure>;
  /** The `subject` of each test of it that still stands. */
  tests: u32;
  next: Verdict | null;
}

/** Those that wait, and those that are free to be used again. */
export let verdicts: Verdict | null = null;
let unused: Verdict | null = null;

function copyParty(party: List<Figure> | null, into: List<Figure>): void {
  into.length = 0;
  for (let place = 0; party && place < party.length; place++) into.push(party[place]);
}

function newVerdict(): Verdict {
  const verdict = changetype<Verdict>(heap.alloc(offsetof<Verdict>()));
  verdict.ours = List.of<Figure>(Most.Figures);
  verdict.theirs = List.of<Figure>(Most.Figures);
  verdict.next = null;
  return verdict;
}

function hold(effects: Effect, self: Figure, target: Figure, tests: u32): void {
  const verdict = unused ? sure(unused) : newVerdict();
  unused = verdict.next;
  verdict.effects = effects;
  verdict.self = self;
  verdict.target = target;
  copyParty(query.ours, verdict.ours);
  copyParty(query.theirs, verdict.theirs);
  verdict.tests = tests;
  verdict.next = verdicts;
  verdicts = verdict;
}

export function dropVerdict(): void {
  const verdict = sure(verdicts);
  verdicts = verdict.next;
  verdict.next = unused;
  unused = verdict;
}

/** Takes note of what a roll tells the rest of its attack. Gives the subjects that the attack has had already. */
export function joinAttack(effects: Effect, self: Figure, target: Figure): u32 {
  const group = target.group;
  if (group.struckBy !== self.group || group.struckIn !== clock.volley) {
    group.spared = 0;
    group.totals = 0;
  }
  group.struckBy = self.group;
  group.struckIn = clock.volley;
  const spared = group.spared;
  let tests: u32 = 0;
  for (let next: Effect | null = effects; next; next = sure(next).next) {
    const effect = sure(next);
    const shift = <u64>(16 * effect.index);
    if (effect.deed === Deed.Total)
      group.totals = (group.totals & ~((<u64>0xffff) << shift)) | ((<u64>effect.amount) << shift);
    else if (effect.deed === Deed.Test) tests |= effect.subject;
    else if (effect.once && !effect.waits) group.spared |= effect.subject;
  }
  for (let next = verdicts; next; next = sure(next).next) {
    const earlier = sure(next);
    if (earlier.self.group === self.group && earlier.target.group === group) earlier.tests &= ~(tests | group.spared);
  }
  if (tests & ~group.spared) hold(effects, self, target, tests & ~group.spared);
  return spared;
}
