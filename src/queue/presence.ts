/** Who is there. Runs and workers announce themselves on one channel, in a form that every version must be able to read. */
import * as z from 'zod';
import { orNothing, printable } from '../base/problems.ts';

const word = z
  .string()
  .max(300)
  .transform((text) => printable(text).replaceAll('\n', ' '));
const count = z.number().int().min(0).max(10_000);

const memberSchema = z.object({
  id: word,
  role: z.enum(['run', 'worker']),
  host: word,
  version: word,
  build: word,
  threads: count.default(0),
  /** How many batches it takes at once. */
  slots: count.default(0),
  leaving: z.boolean().optional(),
});

export type Member = z.output<typeof memberSchema>;

const SILENT_TICKS = 6;

export class Presence {
  private readonly heard = new Map<string, { member: Member; silent: number }>();

  /** It keeps only those in this role. */
  constructor(private readonly role: Member['role']) {}

  get members(): Member[] {
    return [...this.heard.values()].map(({ member }) => member);
  }

  /** Gives the sender, if it is new. */
  hear(text: string): Member | undefined {
    const member = orNothing(() => memberSchema.parse(JSON.parse(text)));
    if (member?.role !== this.role) return undefined;
    if (member.leaving) return void this.heard.delete(member.id);
    const isNew = !this.heard.has(member.id);
    this.heard.set(member.id, { member, silent: 0 });
    return isNew ? member : undefined;
  }

  tick(): void {
    for (const [id, entry] of this.heard) if (++entry.silent > SILENT_TICKS) this.heard.delete(id);
  }
}
