import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const project = (name, options) => ({ test: { name, include: [`test/${name}/**/*.test.ts`], ...options } });

// Files share their modules, and so their compiled kernels, which saves about a third of the time.
const sharing = { maxWorkers: availableParallelism(), isolate: false };

// One file at a time, so that they can all share one browser.
const browsing = {
  isolate: false,
  testTimeout: 240_000,
  hookTimeout: 240_000,
  fileParallelism: false,
  maxConcurrency: 2,
};

export default defineConfig({
  test: {
    projects: [
      project('unit', { ...sharing, testTimeout: 60_000 }),
      project('long', { ...sharing, testTimeout: 180_000 }),
      project('manual', { ...sharing, testTimeout: 180_000 }),
      project('browser', browsing),
      // Reports take far longer to make than to look at, so their one file opens each in both browsers.
      project('browser', {
        ...browsing,
        name: 'firefox',
        env: { TEST_BROWSER: 'firefox' },
        exclude: ['**/reports.test.ts'],
      }),
      // Each test has several processes, but those that run together spend most of their time waiting.
      project('queue', { testTimeout: 120_000, fileParallelism: false, maxConcurrency: 4 }),
    ],
  },
});
