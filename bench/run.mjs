// Bundles the benchmarks, which are TypeScript like the code they time, and runs them. Arguments pick some by name.
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const inRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const outfile = inRoot('node_modules/.cache/steelyard/bench.mjs');
await build({
  entryPoints: [inRoot('bench/main.ts')],
  outfile,
  bundle: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
});
await import(pathToFileURL(outfile).href);
