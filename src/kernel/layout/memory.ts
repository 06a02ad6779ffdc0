/** Plain arrays and records in linear memory. Nothing is ever freed: the host starts a new kernel instead. */

export function zeroed(bytes: i32): usize {
  const block = heap.alloc(bytes);
  memory.fill(block, 0, bytes);
  return block;
}

// @inline
export const LINE_BYTES = 64;

/** Starts at a line of the processor's cache. */
export function aligned(bytes: i32): usize {
  return (zeroed(bytes + LINE_BYTES) + LINE_BYTES - 1) & -LINE_BYTES;
}

export function create<T>(): T {
  return changetype<T>(zeroed(offsetof<T>()));
}

/** A record at a fixed address, which the compiler folds into every access. */
// @inline
export function single<T>(): T {
  return changetype<T>(memory.data(offsetof<T>(), 16));
}

/** An array of numbers. It is its own address, and holds no length. */
@unmanaged
export class Numbers<T> {
  @inline
  static of<T>(length: i32): Numbers<T> {
    return changetype<Numbers<T>>(zeroed(length * sizeof<T>()));
  }

  @inline
  @operator('[]')
  get(index: i32): T {
    return load<T>(changetype<usize>(this) + <usize>index * sizeof<T>());
  }

  @inline
  @operator('[]=')
  set(index: i32, value: T): void {
    store<T>(changetype<usize>(this) + <usize>index * sizeof<T>(), value);
  }

  @inline
  from(index: i32): Numbers<T> {
    return changetype<Numbers<T>>(changetype<usize>(this) + <usize>index * sizeof<T>());
  }

  /** Four values of 32 bits. */
  @inline
  lanes(index: i32): v128 {
    return v128.load(changetype<usize>(this) + <usize>index * sizeof<T>());
  }

  @inline
  everyLane(index: i32): v128 {
    return v128.load32_splat(changetype<usize>(this) + <usize>index * sizeof<T>());
  }

  @inline
  setLanes(index: i32, lanes: v128): void {
    v128.store(changetype<usize>(this) + <usize>index * sizeof<T>(), lanes);
  }
}

/** A list of records, stored straight after its length. */
@unmanaged
export class List<T> {
  length: i32;

  @inline
  static of<T>(room: i32): List<T> {
    return changetype<List<T>>(zeroed((room + 1) * sizeof<usize>()));
  }

  @inline
  @operator('[]')
  get(index: i32): T {
    return changetype<T>(load<usize>(changetype<usize>(this) + <usize>index * sizeof<usize>(), sizeof<i32>()));
  }

  @inline
  @operator('[]=')
  set(index: i32, item: T): void {
    store<usize>(changetype<usize>(this) + <usize>index * sizeof<usize>(), changetype<usize>(item), sizeof<i32>());
  }

  @inline
  addressOf(index: i32): usize {
    return changetype<usize>(this) + <usize>index * sizeof<usize>() + sizeof<i32>();
  }

  @inline
  push(item: T): void {
    this.set(this.length++, item);
  }
}

/** Tells the compiler that a record is there, at no cost. */
// @inline
export function sure<T>(record: T): NonNullable<T> {
  return changetype<NonNullable<T>>(record);
}

let scratchSize: usize = 1 << 18;
let scratchStart = heap.alloc(scratchSize);
let scratchTop = scratchStart;

/** Only a huge simultaneous phase outgrows the first block. */
function growScratch(): void {
  scratchSize <<= 1;
  scratchStart = heap.alloc(scratchSize);
  scratchTop = scratchStart;
}

/** Room that lasts until `clearScratch`. */
// @inline
export function scratch(bytes: i32): usize {
  if (scratchTop + bytes > scratchStart + scratchSize) growScratch();
  const block = scratchTop;
  scratchTop += bytes;
  return block;
}

export function scratchList<T>(room: i32): List<T> {
  const list = changetype<List<T>>(scratch((room + 1) * sizeof<usize>()));
  list.length = 0;
  return list;
}

// @inline
export function scratchMark(): usize {
  return scratchTop;
}

/** Gives back all that was taken since the mark. */
export function rewindScratch(mark: usize): void {
  scratchTop = max(mark, scratchStart);
}

// @inline
export function clearScratch(): void {
  scratchTop = scratchStart;
}

/** Puts a list and its keys in order, the lowest key first. It is stable. */
export function sortByKeys<T>(items: List<T>, keys: Numbers<f32>): void {
  for (let next = 1; next < items.length; next++) {
    const item = items[next];
    const key = keys[next];
    let place = next;
    for (; place > 0 && keys[place - 1] > key; place--) {
      items[place] = items[place - 1];
      keys[place] = keys[place - 1];
    }
    items[place] = item;
    keys[place] = key;
  }
}
