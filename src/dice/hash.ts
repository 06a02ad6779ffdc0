import type { Value } from './program.ts';

const float = new Float64Array(1);
const halves = new Int32Array(float.buffer);

function stir(hash: number, bits: number): number {
  const product = Math.imul(hash ^ bits, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** A hash with one more value worked into it. 0 and -0 are one value. */
export function hashWith(hash: number, value: Value): number {
  if (typeof value === 'string') {
    let stirred = hash + 1;
    for (let place = 0; place < value.length; place++) stirred = stir(stirred, value.charCodeAt(place));
    return stirred;
  }
  if ((value | 0) === value) return stir(hash + 1, value);
  float[0] = value;
  return stir(stir(hash, halves[0]), halves[1]);
}
