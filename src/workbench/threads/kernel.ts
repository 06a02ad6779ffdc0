import { KernelCode } from '../../engine/kernel-code.ts';

async function fetchKernel(): Promise<KernelCode> {
  const response = await fetch(new URL('kernel.wasm', import.meta.url));
  if (!response.ok) throw new Error(`kernel.wasm: ${response.status}`);
  return new KernelCode(new Uint8Array(await response.arrayBuffer()));
}

export const kernel = fetchKernel();
