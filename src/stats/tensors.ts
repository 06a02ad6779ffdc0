/** Loads TensorFlow.js: its native back end if that is installed, and otherwise the WebAssembly one. */
import type * as Core from '@tensorflow/tfjs-core';

export type Backend = 'tensorflow' | 'wasm';

export interface Tensors {
  tf: typeof Core;
  backend: Backend;
}

/** In a variable, so that neither the type checker nor a bundler looks for it. */
const NATIVE = '@tensorflow/tfjs-node';
const EVENTS = ['uncaughtException', 'unhandledRejection'] as const;

const exportsOf = <T>(module: T): T => (module as { default?: T }).default ?? module;

/** An addon that is missing, or that was never built, is passed over. */
async function loadNative(): Promise<boolean> {
  if (typeof process === 'undefined') return false;
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '2';
  try {
    // Node 24 removed these two, which the addon still calls.
    const util = process.getBuiltinModule('node:util') as unknown as Record<string, unknown>;
    util.isNullOrUndefined ??= (value: unknown): boolean => value === null || value === undefined;
    util.isArray ??= Array.isArray;
    await import(NATIVE);
    return true;
  } catch {
    return false;
  }
}

async function load(wanted: Backend | undefined): Promise<Tensors> {
  const tf = exportsOf(await import('@tensorflow/tfjs-core'));
  // Otherwise it prints advice about its own back ends.
  tf.enableProdMode();
  if (wanted !== 'wasm' && (await loadNative()) && (await tf.setBackend('tensorflow')))
    return { tf, backend: 'tensorflow' };
  const emitter: NodeJS.EventEmitter | undefined = typeof process === 'undefined' ? undefined : process;
  const before = EVENTS.map((event) => emitter?.listeners(event) ?? []);
  await import('@tensorflow/tfjs-backend-wasm');
  // On a cross-origin isolated page it would ask for its threaded build, which the workbench doesn't have.
  tf.env().set('WASM_HAS_MULTITHREAD_SUPPORT', false);
  if (!(await tf.setBackend('wasm'))) throw new Error('The WebAssembly back end of TensorFlow.js did not start.');
  // It installs handlers of its own, which would change the exit status.
  for (const [index, event] of EVENTS.entries()) {
    for (const listener of emitter?.listeners(event) ?? []) {
      if (!before[index].includes(listener)) emitter?.off(event, listener as () => void);
    }
  }
  return { tf, backend: 'wasm' };
}

let loaded: Promise<Tensors> | undefined;

/** The back end is the same for the whole process. `STEELYARD_BACKEND=wasm` passes over the native one. */
export function loadTensors(): Promise<Tensors> {
  loaded ??= load(globalThis.process?.env.STEELYARD_BACKEND === 'wasm' ? 'wasm' : undefined);
  return loaded;
}
