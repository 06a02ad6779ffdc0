import { Most } from '../layout/codes';
import { Numbers, single } from '../layout/memory';
import type { Opening } from '../layout/mission';

@unmanaged
class Clock {
  round: i32;
  turn: i32;
  /** Never the same for two move phases, and for two phases of attacks. */
  stamp: i32;
  volley: i32;
  /** 1 if anything has happened this round that could make the next one different. */
  stirred: i32;
  logging: bool;
  /** Whether the ledger is being kept. */
  tallying: bool;
  weighsLuck: bool;
}

export const clock = single<Clock>();

/** What has been rolled for this battle. */
@unmanaged
class Conditions {
  opening: Opening;
  rounds: i32;
}

export const conditions = single<Conditions>();
/** The outcome of each option that scenarios set. */
export const rolledOptions = Numbers.of<i32>(Most.Options);
/** For each objective: the index of the side that last held it at the end of a round, or −1. */
export const owners = Numbers.of<i32>(Most.Objectives);
