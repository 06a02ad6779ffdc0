/**
 * Has the workers of a queue carry out jobs. It holds each batch until an answer comes, takes the first that does, and
 * sends the batch again if it is lost. So each counts exactly once, whatever happens on the way.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { printable, refuse } from '../base/problems.ts';
import type { Job, Reply, Runner } from '../engine/jobs.ts';
import { counted } from '../report/text/numbers.ts';
import { type Batch, BatchSender } from './batch-sender.ts';
import { nameOfBuild } from './build.ts';
import { QueueError } from './faults.ts';
import { audit, readTicket } from './keys.ts';
import { decode } from './messages.ts';
import type { Member } from './presence.ts';
import { type Endpoint, endpointAt, Session, TICK_MS } from './session.ts';

/** Long enough for Redis, or a worker, to be restarted. */
const TICKS_WITHOUT_REDIS = 20;
const TICKS_WITHOUT_WORKERS = 10;
const MOST_TRIES = 5;

interface Awaited extends Batch {
  resolve: (reply: Reply) => void;
  reject: (error: Error) => void;
}

export class QueueRunner implements Runner {
  private readonly endpoint: Endpoint;
  private readonly awaited = new Map<number, Awaited>();
  private batches = 0;
  /** Each session is a run of its own to Redis. */
  private readonly runs: string[] = [];
  private opening: Promise<unknown> | undefined;
  private sender: BatchSender | undefined;
  /** Why Redis is out of reach, while it is. */
  private outage: QueueError | undefined;
  private ticksWithout = { redis: 0, workers: 0 };
  private ticker: NodeJS.Timeout | undefined;
  private auditing = false;
  private onFirstWorker: (() => void) | undefined;
  private readonly refused = new Set<string>();
  private failure: Error | undefined;
  private closing: Promise<void> | undefined;

  /** `tell` is for news, which is no part of any result. */
  constructor(
    address: string,
    private readonly tell: (notice: string) => void = () => {},
  ) {
    this.endpoint = endpointAt(address);
  }

  /** Enough that the workers' slots are full and as many batches are waiting. It changes as workers come and go. */
  get width(): number {
    const lag = this.sender?.session.lag ?? 0;
    return this.workers.reduce((sum, { slots, threads }) => sum + slots + threads * lag, 0) || 1;
  }

  /** Does the work once a worker has answered, and leaves no keys. A fault of the queue comes out as bad input. */
  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      await this.open();
      return await work();
    } catch (error) {
      if (error instanceof QueueError) refuse(error.message);
      throw error;
    } finally {
      await this.close();
    }
  }

  perform(job: Job): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      const batch = { number: this.batches++, job, failures: 0, resolve, reject };
      this.awaited.set(batch.number, batch);
      this.sender?.send(batch);
    });
  }

  close(): Promise<void> {
    this.closing ??= (async () => {
      this.fail(new Error('The queue is closed.'));
      await this.opening?.catch(() => {});
      await this.sender?.finish();
      await this.sender?.session.close(this.runs);
    })();
    return this.closing;
  }

  private get workers(): Member[] {
    return this.sender?.session.presence.members.filter(({ build }) => build === this.endpoint.build) ?? [];
  }

  private async open(): Promise<void> {
    this.opening = this.connect();
    await this.opening;
    if (this.failure) throw this.failure;
    this.ticker = setInterval(() => this.tick(), TICK_MS);
    if (this.workers.length === 0) {
      await new Promise<void>((resolve) => {
        this.onFirstWorker = resolve;
      });
    }
    this.onFirstWorker = undefined;
    if (this.failure) throw this.failure;
  }

  private async connect(): Promise<void> {
    const session = new Session(this.endpoint, {
      role: 'run',
      meet: (worker) => this.meet(worker),
      receive: (text) => this.receive(session, text),
      tick: () => this.findLost(session),
    });
    await session.open(this.runs);
    this.runs.push(session.id);
    this.sender = new BatchSender(session, this.awaited);
    session.announce();
    for (const batch of this.awaited.values()) this.sender.send(batch);
    void session.ended.then((fault) => this.reconnect(fault));
  }

  private async reconnect(fault: QueueError): Promise<void> {
    [this.sender, this.outage] = [undefined, fault];
    if (fault.mayPass && !this.failure) this.tell('Redis is out of reach. Trying again…');
    while (this.outage?.mayPass && !this.failure) {
      await sleep(TICK_MS);
      if (this.failure) return;
      this.opening = this.connect();
      this.outage = (await this.opening.catch((error: unknown) => error)) as QueueError | undefined;
    }
    if (this.outage) this.fail(this.outage);
    else if (!this.failure) this.tell('Redis is back.');
    this.ticksWithout.workers = 0;
  }

  private meet(worker: Member): void {
    const { host, build, threads } = worker;
    if (this.failure) return;
    if (build === this.endpoint.build) {
      this.tell(`A worker on ${host} has joined, with ${counted(threads, 'thread')}.`);
      this.onFirstWorker?.();
    } else if (!this.refused.has(`${host} ${build}`)) {
      this.refused.add(`${host} ${build}`);
      this.tell(
        `The worker on ${host} is refused: it is ${nameOfBuild(worker)}, and this is ${nameOfBuild(this.endpoint)}.`,
      );
    }
  }

  /** Nothing is missed until something is needed of it. */
  private tick(): void {
    if (this.workers.length > 0) this.ticksWithout.workers = 0;
    else if (this.awaited.size === 0 && !this.onFirstWorker) return;
    else if (this.outage && ++this.ticksWithout.redis >= TICKS_WITHOUT_REDIS) this.fail(this.outage);
    else if (!this.outage && ++this.ticksWithout.workers >= TICKS_WITHOUT_WORKERS) this.fail(this.noWorkers());
  }

  private noWorkers(): QueueError {
    const { shown } = this.endpoint.address;
    const [stranger] = this.sender?.session.presence.members ?? [];
    if (stranger) {
      return new QueueError(
        `No worker at ${shown} is of this version, ${nameOfBuild(this.endpoint)}. The one on ${stranger.host} is ` +
          `${nameOfBuild(stranger)}. Install the same version on every machine, and start the workers again.`,
      );
    }
    return new QueueError(
      `${this.onFirstWorker ? `There is no worker at ${shown}` : `All the workers at ${shown} have gone`}. ` +
        `Start one with \`steelyard worker --queue ${shown}\`, or leave out the queue to play on this machine.`,
    );
  }

  private receive(session: Session, text: string): void {
    const answer = decode('answer', session.id, text);
    const batch = answer && this.awaited.get(readTicket(answer.ticket).batch);
    if (!batch) return;
    const { ticket, outcome } = answer;
    if ('reply' in outcome) {
      this.awaited.delete(batch.number);
      this.ticksWithout.redis = 0;
      batch.resolve(outcome.reply);
    } else if (ticket === batch.sent?.ticket) {
      if ('lacksPayload' in outcome) this.sender?.forgetPayload(batch);
      this.retry(batch, 'crash' in outcome ? printable(outcome.crash) : 'its rules went missing from Redis');
    }
  }

  /** A batch is lost if it is missed twice. The first time, its answer may be on the way. */
  private findLost(session: Session): void {
    if (this.auditing || this.awaited.size === 0) return;
    this.auditing = true;
    const placed = new Map([...this.awaited.values()].flatMap((it) => (it.sent?.placed ? [[it.sent.ticket, it]] : [])));
    const note = (missing: string[]): void => {
      for (const ticket of missing) {
        const batch = placed.get(ticket);
        if (batch?.sent?.ticket !== ticket || !this.awaited.has(batch.number)) continue;
        if (batch.sent.missed) this.retry(batch, 'its worker stopped, or Redis lost it');
        else batch.sent.missed = true;
      }
    };
    audit(session.commands, this.endpoint.build, session.id, [...placed.keys()])
      .then(note, session.end)
      .finally(() => {
        this.auditing = false;
      });
  }

  private retry(batch: Batch, cause: string): void {
    const advice =
      'See what the workers have said, and that they have enough memory; or leave out the queue to play on this machine.';
    if (++batch.failures < MOST_TRIES) this.sender?.send(batch);
    else this.fail(new QueueError(`A batch has failed ${MOST_TRIES} times, the last because ${cause}. ${advice}`));
  }

  private fail(error: Error): void {
    this.failure ??= error;
    clearInterval(this.ticker);
    for (const { reject } of this.awaited.values()) reject(this.failure);
    this.awaited.clear();
    this.onFirstWorker?.();
  }
}
