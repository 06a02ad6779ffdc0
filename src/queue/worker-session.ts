/** A worker's work for the length of one session: takes batches from BullMQ, plays them, and answers. */

import { hostname } from 'node:os';
import type { Worker } from 'bullmq';
import { getOrMake } from '../base/maps.ts';
import type { Runner } from '../engine/jobs.ts';
import { counted } from '../report/text/numbers.ts';
import { nameOfBuild } from './build.ts';
import { isRefusal } from './faults.ts';
import { answersChannel, PREFIX, payloadKey, readTicket, sweep } from './keys.ts';
import { decode, encode, loaderOf, type Order, type Outcome } from './messages.ts';
import type { Member } from './presence.ts';
import { type Endpoint, Session } from './session.ts';

/** When a batch's lock runs out, its run takes the worker for dead. */
const LOCK_MS = 3000;
const KEPT_PAYLOADS = 8;
const TICKS_BETWEEN_SWEEPS = 4;

type Loader = ReturnType<typeof loaderOf> | undefined;

/** What it knows of a run that it has played for. */
interface KnownRun {
  host: string;
  batches: number;
  payloads: Map<number, Promise<Loader>>;
}

export class WorkerSession {
  readonly session: Session;
  private worker: Worker | undefined;
  private readonly runs = new Map<string, KnownRun>();
  private readonly refused = new Set<string>();
  private readonly inHand = new Set<Promise<void>>();
  private ticks = 0;

  constructor(
    endpoint: Endpoint,
    private readonly runner: Runner,
    private readonly say: (news: string) => void,
  ) {
    this.session = new Session(endpoint, {
      role: 'worker',
      threads: runner.width,
      meet: (run) => this.meet(run),
      tick: () => this.tick(),
    });
  }

  async start(): Promise<void> {
    const { session } = this;
    await session.open();
    // A queue is named for its build, so no other can take its batches.
    const worker = new session.endpoint.libraries.Worker(
      session.endpoint.build,
      ({ id = '', data }) => this.take(id, data),
      {
        connection: session.commands,
        autorun: false,
        prefix: PREFIX,
        concurrency: session.slots,
        lockDuration: LOCK_MS,
        lockRenewTime: LOCK_MS / 3,
        drainDelay: 1,
        runRetryDelay: 100,
        removeOnComplete: { count: 0 },
        removeOnFail: { count: 0 },
        // A run sends its lost batches again itself, however they were lost.
        skipStalledCheck: true,
        skipVersionCheck: true,
      },
    );
    // Its other errors are about single jobs, such as those of a run that has ended and removed them.
    this.worker = worker.on('error', (error) => isRefusal(error) && session.end(error));
    void session.ended.then(() => worker.close(true));
    await session.during(worker.waitUntilReady());
    // If it takes no more batches, it must not go on announcing itself.
    worker.run().catch(session.end);
    session.announce();
  }

  /** Takes no more batches, and finishes those in hand unless `hurry` settles first. */
  async stop(hurry: Promise<unknown>): Promise<void> {
    // BullMQ isn't asked to wait for them: it can't be hurried, and it reconnects afterwards even if it has been closed.
    await this.worker?.pause(true);
    await Promise.race([Promise.allSettled(this.inHand), hurry, this.session.ended]);
    await this.session.close();
    for (const run of this.runs.keys()) this.forget(run);
  }

  private meet(run: Member): void {
    const { endpoint } = this.session;
    if (run.build === endpoint.build || this.refused.has(run.id)) return;
    this.refused.add(run.id);
    this.say(
      `A run on ${run.host} is refused: it is ${nameOfBuild(run)}, and this is ${nameOfBuild(endpoint)}. ` +
        'Install the same version on every machine.',
    );
  }

  private tick(): void {
    const { commands, endpoint, slots, end } = this.session;
    if (this.worker) this.worker.concurrency = slots;
    if (++this.ticks % TICKS_BETWEEN_SWEEPS === 0) sweep(commands, endpoint.build).catch(end);
    for (const run of this.runs.keys()) {
      commands.pubsub('NUMSUB', answersChannel(run)).then(([, listeners]) => listeners || this.forget(run), end);
    }
  }

  private knownRun(run: string): KnownRun {
    return getOrMake(this.runs, run, () => {
      const host = this.session.presence.members.find(({ id }) => id === run)?.host ?? 'another machine';
      this.say(`Playing for a run on ${host}.`);
      return { host, batches: 0, payloads: new Map() };
    });
  }

  private forget(run: string): void {
    const known = this.runs.get(run);
    if (known) this.say(`Played ${counted(known.batches, 'batch', 'batches')} for the run on ${known.host}.`);
    this.runs.delete(run);
  }

  private take(ticket: string, data: unknown): Promise<void> {
    const answered = this.answer(ticket, data).finally(() => this.inHand.delete(answered));
    this.inHand.add(answered);
    return answered;
  }

  private async answer(ticket: string, data: unknown): Promise<void> {
    const order = decode('order', ticket, data);
    if (!order) return this.say('Dropped a damaged batch. Its run will send it again.');
    const { run } = readTicket(ticket);
    const answer = encode('answer', run, { ticket, outcome: await this.play(run, order) });
    // No need to wait: BullMQ finishes the job on the same connection, so Redis has the answer first.
    this.session.commands.publish(answersChannel(run), answer).catch(this.session.end);
  }

  private async play(run: string, { job, payload }: Order): Promise<Outcome> {
    const known = this.knownRun(run);
    const load = await this.fetch(run, known, payload);
    if (!load) return { lacksPayload: true };
    try {
      const reply = await this.runner.perform(load(job));
      known.batches++;
      return { reply };
    } catch (error) {
      if (!this.session.fault) this.say(`A batch has crashed a thread: ${String(error)}`);
      return { crash: `it crashed a thread on ${hostname()} (${String(error)})` };
    }
  }

  private fetch(run: string, { payloads }: KnownRun, number: number): Promise<Loader> {
    const read = async () => {
      const message = await this.session.bulk.hget(payloadKey(run), String(number));
      const payload = decode('payload', `${run} ${number}`, message);
      return payload && loaderOf(payload);
    };
    const loader = payloads.get(number) ?? read();
    payloads.delete(number);
    payloads.set(number, loader);
    if (payloads.size > KEPT_PAYLOADS) payloads.delete(payloads.keys().next().value as number);
    return loader;
  }
}
