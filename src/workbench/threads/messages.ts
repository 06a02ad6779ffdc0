/** What passes between the page and its threads. Each export of a thread's module is a service. */
import type { Problem } from '../../base/problems.ts';

export interface Context<News = never> {
  /** Sends word ahead of the answer, which also shows that the thread is alive. */
  tell: (news: News) => void;
  signal: AbortSignal;
}

export type Service = (input: unknown, context: Context<unknown>) => unknown;

export type Ask = { service: string; input: unknown } | 'cancel';

export type Answer =
  | { ready: true }
  | { unstarted: true }
  | { news: unknown }
  | { value: unknown }
  | { problems: Problem[] }
  /** Not the user's fault. */
  | { fault: string };

/** A thread asks the page to start another for it, at the far end of a port that comes with this; or to end that one. */
export type Loan = { borrow: number; role: string } | { giveBack: number };
