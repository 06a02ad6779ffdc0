/** What passes through Redis. It is copied just as it would be to a thread, so typed arrays and odd numbers survive. */
import { createHash } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import type { Job, Reply } from '../engine/jobs.ts';
import type { PackedChain } from '../engine/walker.ts';
import type { RulesetSource } from '../ruleset/model.ts';

/** The large part of a job, which many jobs share, and which is sent once. */
export type Payload = RulesetSource | PackedChain;

/** A job without its payload, and the number under which its run keeps that. */
export interface Order {
  job: Job;
  payload: number;
}

export type Outcome = { reply: Reply } | { crash: string } | { lacksPayload: true };

interface Messages {
  payload: Payload;
  order: Order;
  /** The ticket is of one try at one batch. */
  answer: { ticket: string; outcome: Outcome };
}

type Kind = keyof Messages;

const SUM_LENGTH = 64;

const sumOf = (...parts: string[]): string =>
  parts.reduce((hash, part) => hash.update(`${part}\n`), createHash('sha256')).digest('hex');

/** The checksum covers where it belongs, so a message in another's place counts as damaged. */
export function encode<Of extends Kind>(kind: Of, place: string, contents: Messages[Of]): string {
  const body = serialize(contents).toString('base64');
  return sumOf(kind, place, body) + body;
}

/** Gives nothing if it is missing or damaged. */
export function decode<Of extends Kind>(kind: Of, place: string, text: unknown): Messages[Of] | undefined {
  if (typeof text !== 'string') return undefined;
  const body = text.slice(SUM_LENGTH);
  return text.startsWith(sumOf(kind, place, body)) ? deserialize(Buffer.from(body, 'base64')) : undefined;
}

export const payloadOf = (job: Job): Payload => ('game' in job ? job.game.source : job.chain);

export const withoutPayload = (job: Job): Job =>
  ('game' in job ? { ...job, game: { ...job.game, source: undefined } } : { ...job, chain: undefined }) as never;

/**
 * Gives what puts the payload back in a job. Threads keep games by their hash, which ignores remarks and file names. A
 * worker serves many people, and a fault must point into the right one's file, so here the hash is of the very text.
 */
export function loaderOf(payload: Payload): (job: Job) => Job {
  if (!('files' in payload)) return (job) => ({ ...job, chain: payload });
  const hash = sumOf(JSON.stringify(payload));
  return (job) => ('game' in job ? { ...job, game: { ...job.game, hash, source: payload } } : job);
}
