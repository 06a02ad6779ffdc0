import { nameKey, suggestion } from '../../base/names.ts';
import { type Problem, problem, quote, type Source, type Span, sourceOf } from '../../base/problems.ts';
import { addName, namesIn } from './set-aside.ts';
import { safeKey, type Tree } from './tree.ts';

/** Finding the nearest name is slow, and only the first few problems are shown. */
const MOST_ADVISED = 100;

/** A position in a file, carried beside the data found there so that a fault can be pinned to it. */
export class Spot {
  constructor(
    public tree: Tree,
    readonly problems: Problem[],
    readonly keySpan: Span = tree.span,
    /** False if the file says nothing here, in which case `tree` is the nearest thing that it does say. */
    readonly exists = true,
    /** The keys of names that the file gives only in values which had to be set aside. */
    readonly lost = new Set<string>(),
  ) {}

  in(step: PropertyKey): Spot {
    const { tree, problems, lost } = this;
    if (this.exists && tree.kind === 'map' && typeof step === 'string') {
      const entry = tree.entries.get(nameKey(step));
      if (entry) return new Spot(entry.value, problems, entry.span, true, lost);
    }
    if (this.exists && typeof step === 'number') {
      // One item may stand for a list of one.
      if (tree.kind !== 'list') return this;
      if (tree.items[step]) return new Spot(tree.items[step], problems, undefined, true, lost);
    }
    return new Spot(tree, problems, this.keySpan, false, lost);
  }

  get span(): Span {
    return this.exists && this.tree.span.end > this.tree.span.start ? this.tree.span : this.keySpan;
  }

  get source(): Source {
    return this.tree.kind === 'scalar' ? this.tree.source : sourceOf('', '');
  }

  /** What is amiss with a mended value as a whole is most likely the fault that has been reported already. */
  complain(message: string, span?: Span): undefined {
    if (span || !this.tree.mended) this.problems.push(problem(message, span ?? this.span));
  }

  /** Notes that this value is faulty, so that what it would have declared is not missed elsewhere. */
  lose(name?: string): void {
    namesIn(this.tree, this.lost);
    if (name !== undefined) addName(name, this.lost);
  }

  /** The named entries of the data found here, in the file's order. */
  each<T>(record: Record<string, T> | undefined): [name: string, value: T, spot: Spot][] {
    if (!record || this.tree.kind !== 'map') return [];
    const found: [string, T, Spot][] = [];
    for (const { name } of this.tree.entries.values())
      if (Object.hasOwn(record, safeKey(name))) found.push([name, record[safeKey(name)], this.in(name)]);
    return found;
  }

  /** The items of a list, or the one item that stands for it. */
  items<T>(value: T | T[] | undefined): [item: T, spot: Spot][] {
    if (value === undefined) return [];
    return (Array.isArray(value) ? value : [value]).map((item, index) => [item, this.in(index)]);
  }

  /** As `each`, for what is under one key of the data found here. */
  eachIn<Data, Key extends keyof Data>(data: Data, key: Key): [name: string, value: ValueOf<Data[Key]>, spot: Spot][] {
    return this.in(key).each(data[key] as Record<string, ValueOf<Data[Key]>>);
  }

  /** As `items`, likewise. */
  itemsIn<Data, Key extends keyof Data>(data: Data, key: Key): [item: ItemOf<Data[Key]>, spot: Spot][] {
    return this.in(key).items(data[key] as ItemOf<Data[Key]>);
  }

  /** Looks a name up, and complains here if it is unknown. */
  find<T>(name: string, known: Map<string, T>, noun: string): T | undefined {
    const found = known.get(nameKey(name));
    if (found !== undefined) return found;
    if (this.problems.length > MOST_ADVISED) return this.complain(`${quote(name)} is not ${noun}.`, this.span);
    const names = [...known].map(([key, value]) =>
      typeof value === 'string' ? value : ((value as Named).name ?? key),
    );
    return this.complain(`${quote(name)} is not ${noun}. ${suggestion(name, names)}`, this.span);
  }
}

type Named = { name?: string };
type ValueOf<Named> = Named extends Record<string, infer Value> ? Value : never;
type ItemOf<Value> = Value extends (infer Item)[] ? Item : Exclude<Value, undefined>;
