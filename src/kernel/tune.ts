import { Numbers } from './memory';
export const T = Numbers.of<f32>(40);
const D = memory.data<f32>([
  0.33, 1, 0, 0.6, 0.8, 1.5, 0.4, 2, 1.3, 0.2, 1, 3, 1.5, 0.5, 1.2, 2, 1, 0.5, 0.2, 1, 1, 1, 0.2, 0.5, 0.6, 1, 1, 1,
  0.9,
]);
for (let i = 0; i < 29; i++) T[i] = load<f32>(D + 4 * i);
export function tune(index: i32, value: f32): void {
  T[index] = value;
}
