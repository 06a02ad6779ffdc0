/** A Web Worker that answers one call at a time, and is replaced if it falls silent. Its script is in `workers/page`. */
import { InputError } from '../../base/problems.ts';
import type { Answer, Ask, Context } from './messages.ts';
import { type Line, type Role, type Start, startWorker } from './workers.ts';

export interface Timeouts {
  /** How long a call may go without a word. */
  silenceMs: number;
  /** What the user is told then. */
  message: string;
  /** How long a cancelled call may hold up the next. */
  graceMs: number;
}

interface Call {
  ask: Ask;
  resolve: (value: never) => void;
  reject: (reason: unknown) => void;
  onNews?: (news: never) => void;
  signal?: AbortSignal;
}

type InputOf<S> = S extends (input: infer Input, context: never) => unknown ? Input : never;
type NewsOf<S> = S extends (input: never, context: Context<infer News>) => unknown ? News : never;
type ValueOf<S> = S extends (...given: never[]) => infer Value ? Awaited<Value> : never;

const UNSTARTED = 'Part of the workbench could not be loaded. Check your connection, and reload the page.';

/** A worker whose request stalls never finishes loading, and gives no error. A slow connection gets longer each time. */
const STARTS_MS = [20_000, 45_000, 180_000];

export class Thread<Services> {
  private worker: Line | undefined;
  private ready = false;
  private falseStarts = 0;
  private waiting: Call[] = [];
  private current: Call | undefined;
  private watchdog: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly role: Role,
    private readonly timeouts: Timeouts,
    private readonly start: Start = startWorker,
  ) {
    this.advance();
  }

  /** Once `signal` is aborted, the call rejects at once, whatever the thread is doing. */
  call<Name extends keyof Services & string>(
    service: Name,
    input: InputOf<Services[Name]>,
    signal?: AbortSignal,
    onNews?: (news: NewsOf<Services[Name]>) => void,
  ): Promise<ValueOf<Services[Name]>> {
    let abort = (): void => {};
    return new Promise<never>((resolve, reject) => {
      signal?.throwIfAborted();
      const call: Call = { ask: { service, input }, resolve, reject, onNews, signal };
      abort = () => this.abandon(call);
      signal?.addEventListener('abort', abort);
      this.waiting.push(call);
      this.advance();
    }).finally(() => signal?.removeEventListener('abort', abort));
  }

  private abandon(call: Call): void {
    call.reject(call.signal?.reason);
    this.waiting = this.waiting.filter((other) => other !== call);
    if (this.current !== call) return;
    this.worker?.ask('cancel');
    this.watch(this.timeouts.graceMs);
  }

  private advance(): void {
    if (!this.worker) {
      this.worker = this.start(this.role, (answer) => this.receive(answer));
      this.watchdog = setTimeout(() => this.restart(), STARTS_MS[this.falseStarts]);
    }
    if (!this.ready || this.current) return;
    this.current = this.waiting.shift();
    if (!this.current) return;
    this.worker.ask(this.current.ask);
    this.watch(this.timeouts.silenceMs);
  }

  private restart(): void {
    console.warn(`The ${this.role} did not start in ${STARTS_MS[this.falseStarts] / 1000} seconds.`);
    this.falseStarts = (this.falseStarts + 1) % STARTS_MS.length;
    if (this.falseStarts === 0) return void this.failAll();
    this.end();
    this.advance();
  }

  private watch(ms: number): void {
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => {
      this.current?.reject(new InputError([{ message: this.timeouts.message }]));
      this.end();
      this.advance();
    }, ms);
  }

  private end(): void {
    clearTimeout(this.watchdog);
    this.worker?.end();
    [this.worker, this.ready, this.current] = [undefined, false, undefined];
  }

  /** It is started again only for another call, or a missing script would be asked for without end. */
  private failAll(): void {
    for (const call of [this.current, ...this.waiting.splice(0)])
      call?.reject(new InputError([{ message: UNSTARTED }]));
    this.end();
  }

  private receive(answer: Answer): void {
    const call = this.current;
    if ('ready' in answer) this.ready = true;
    else if (!call || 'unstarted' in answer) return void this.failAll();
    else if ('news' in answer) {
      if (call.signal?.aborted) return;
      this.watch(this.timeouts.silenceMs);
      return void call.onNews?.(answer.news as never);
    } else if ('value' in answer) call.resolve(answer.value as never);
    else call.reject('problems' in answer ? new InputError(answer.problems) : new Error(answer.fault));
    clearTimeout(this.watchdog);
    this.current = undefined;
    this.advance();
  }
}
