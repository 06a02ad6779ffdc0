import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    testTimeout: 60_000,
    maxWorkers: availableParallelism(),
    // Files share their modules, and so their compiled kernels, which saves about a third of the time.
    isolate: false,
  },
});
