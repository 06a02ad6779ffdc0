/** A running kernel, and the writing of records into its memory. Their fields are declared once, in `kernel/layout/`. */
import { type Exports, type Imports, LAYOUTS, type Records } from './boundary.generated.ts';
import type { KernelCode } from './kernel-code.ts';

/** The address of a record in the kernel's memory, or 0 for none. */
export type Pointer = number;
/** A place in every profile's list of actions, or −1 for none. */
export type Slot = number;
export type LogLine = Parameters<Imports['log']>;

type Storage = 'bool' | 'i16' | 'i32' | 'u32' | 'u64' | 'f32' | 'f64' | 'v128';
type Layout = { bytes: number; fields: Record<string, readonly [Storage, number]> };
const ARRAYS = { i16: Int16Array, i32: Int32Array, f32: Float32Array, f64: Float64Array };

function unexpected(): never {
  throw new Error('The kernel called a host that was not expecting it.');
}

const NO_HOST: Imports = { fillRow: unexpected, rollAfresh: unexpected, log: unexpected };

export class Kernel {
  readonly exports: Exports;
  private bytes = new Uint8Array(0);
  private view!: DataView;

  constructor(code: KernelCode, traits = 0, host = NO_HOST) {
    this.exports = new WebAssembly.Instance(code.moduleFor(traits), { host: { ...host } })
      .exports as unknown as Exports;
  }

  /** Fields that are not given are 0. `following` are whole numbers that go straight after the record. */
  make<Name extends keyof Records>(name: Name, fields: Partial<Records[Name]>, following: number[] = []): Pointer {
    const { bytes } = LAYOUTS[name];
    const record = this.exports.allocate(bytes + 4 * following.length);
    this.write(name, record, fields);
    for (let place = 0; place < following.length; place++)
      this.view.setInt32(record + bytes + 4 * place, following[place], true);
    return record;
  }

  write<Name extends keyof Records>(name: Name, record: Pointer, fields: Partial<Records[Name]>): void {
    // When the memory grows, its old buffer is emptied.
    if (this.bytes.length === 0) {
      this.bytes = new Uint8Array(this.exports.memory.buffer);
      this.view = new DataView(this.bytes.buffer);
    }
    const layout: Layout = LAYOUTS[name];
    for (const field in fields) {
      const [storage, offset] = layout.fields[field];
      const value = fields[field];
      if (storage === 'bool') this.bytes[record + offset] = Number(value);
      else if (storage === 'f32') this.view.setFloat32(record + offset, value as number, true);
      else if (storage === 'v128') new Float32Array(this.bytes.buffer, record + offset, 4).set(value as number[]);
      else this.view.setInt32(record + offset, value as number, true);
    }
  }

  numbers(storage: keyof typeof ARRAYS, values: number[]): Pointer {
    const numbers = this.exports.allocate(ARRAYS[storage].BYTES_PER_ELEMENT * values.length);
    new ARRAYS[storage](this.exports.memory.buffer, numbers, values.length).set(values);
    return numbers;
  }

  list(records: Pointer[], length = records.length): Pointer {
    return this.numbers('i32', [length, ...records]);
  }
}

const spellings = new Map<string, string>();

/** The kernel's code for one of the rule file's words: `every-group` is `EveryGroup`. */
export function codeOf<Codes extends Record<string, string | number>>(codes: Codes, word: string): number {
  if (!spellings.has(word))
    spellings.set(
      word,
      word.replace(/(?:^|-)(.)/g, (_, letter: string) => letter.toUpperCase()),
    );
  const code = codes[spellings.get(word) as string];
  if (typeof code !== 'number') throw new Error(`The kernel has no code for ${word}.`);
  return code;
}
