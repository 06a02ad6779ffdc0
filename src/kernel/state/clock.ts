import { single } from '../layout/memory';

@unmanaged
class Clock {
  round: i32;
  turn: i32;
  /** Never the same for two phases. */
  stamp: i32;
  /** 1 if anything has happened this round that could make the next one different. */
  stirred: i32;
  logging: bool;
}

export const clock = single<Clock>();
