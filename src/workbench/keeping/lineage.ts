/**
 * The browser has no lock, so two tabs may each write without having seen the other. Every write is marked, and lists the
 * marks of those that it took in. From that a tab can tell the version from which the two parted.
 */
import { newId, type Work } from './work.ts';

const MOST_MARKS = 30;

export class Lineage {
  /** The versions that this tab has taken in, by their marks. The latest is last. */
  private readonly known = new Map<string, Work>();

  takeIn(work: Work): void {
    const [mark] = work.lineage ?? [];
    if (mark === undefined) return;
    this.known.set(mark, work);
    if (this.known.size > MOST_MARKS) this.known.delete([...this.known.keys()][0]);
  }

  has({ lineage: marks = [] }: Work): boolean {
    return this.known.has(marks[0]);
  }

  /** The work as it is to be written. */
  marked(work: Work, base?: Work): Work {
    const marks = new Set([newId(), ...[...this.known.keys()].reverse(), ...(base?.lineage ?? [])]);
    return { ...work, lineage: [...marks].slice(0, MOST_MARKS) };
  }

  /** The last version that both tabs had, if theirs was written without `base`. */
  forkOf(base: Work, { lineage: marks = [] }: Work): Work | undefined {
    if (marks.includes(base.lineage?.[0] ?? '')) return undefined;
    return marks.flatMap((mark) => this.known.get(mark) ?? []).sort((one, other) => other.changedAt - one.changedAt)[0];
  }
}
