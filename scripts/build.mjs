// Builds dist/ from a fresh clone, installing the dependencies first if they are missing.
// With --types it also writes the library's declarations, which take longer than the scripts do.
import { createHash } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildWorkbench, licencesOf } from './build-workbench.mjs';
import { install } from './install.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const inRoot = (...parts) => join(root, ...parts);
const changedAt = (path) => (existsSync(path) ? statSync(path).mtimeMs : 0);

/** Parts of an older build are kept for a while, in case a command that is still running needs them. */
const STALE_AFTER_MS = 600_000;

const ENTRIES = { cli: 'src/cli/main.ts', index: 'src/index.ts', worker: 'workers/thread.ts', call: 'workers/call.ts' };

function replace(path, contents) {
  const temporary = `${path}.${process.pid}.tmp`;
  writeFileSync(temporary, contents);
  renameSync(temporary, path);
}

async function buildKernel() {
  const target = inRoot('dist', 'kernel.wasm');
  const kernel = readdirSync(inRoot('src', 'kernel'), { recursive: true }).map((name) => inRoot('src', 'kernel', name));
  const others = ['src/ruleset/built-in.ts', 'scripts/build-kernel.mjs', 'scripts/boundary.mjs'].map((path) =>
    inRoot(path),
  );
  const isCurrent = [...kernel, ...others].every((path) => changedAt(path) <= changedAt(target));
  if (isCurrent && existsSync(inRoot('src', 'engine', 'boundary.generated.ts'))) return;
  const { compileKernel } = await import('./build-kernel.mjs');
  const { wasm, generated } = await compileKernel(root);
  for (const [path, text] of Object.entries(generated)) replace(inRoot(path), text);
  replace(target, wasm);
}

/**
 * Nearly every command needs these, and as hundreds of small files they take a third of its start. The build of `yaml`
 * for Node also reads the environment at every token, which the one for browsers doesn't.
 */
const BUNDLED = {
  commander: 'esm.mjs',
  'fastest-levenshtein': 'esm/mod.js',
  yaml: 'browser/index.js',
  zod: 'index.js',
};

/** These are bundled too, with all that they import. */
const BUNDLED_WHOLE = /@exodus.bytes|string-width|strip-ansi/;

const bundling = {
  name: 'bundling',
  setup(build) {
    // It takes 15 ms to set itself up, and most commands never call it. What is bundled by `require` starts when asked for.
    build.onResolve({ filter: /^string-width$/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'deferred' } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'deferred' }, ({ path }) => ({
      contents: `export default (text) => require(${JSON.stringify(createRequire(import.meta.url).resolve(path))}).default(text);`,
      resolveDir: root,
    }));
    build.onResolve({ filter: /^[@\w][\w./-]*$/ }, ({ path, importer }) => {
      if (path in BUNDLED) return { path: realpathSync(inRoot('node_modules', path, BUNDLED[path])) };
      const whole = BUNDLED_WHOLE.test(path) || BUNDLED_WHOLE.test(importer);
      return whole ? { path: createRequire(importer).resolve(path) } : undefined;
    });
    // An ES module has no `require`, with which commander asks for Node's own. It never uses the slowest to load.
    build.onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === 'require-call' ? { path, namespace: 'required' } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'required' }, ({ path }) => ({
      contents:
        path === 'node:child_process'
          ? `module.exports = { get spawn() { return process.getBuiltinModule('${path}').spawn; } };`
          : `module.exports = process.getBuiltinModule('${path}');`,
    }));
  },
};

/** The same on every machine, whatever its folders and line endings. The licences name the version of each library. */
function sumOfSources(inputs, licences) {
  const own = inputs.filter((path) => /^(src|workers)\//.test(path)).sort();
  const texts = [licences, ...own.map((path) => readFileSync(inRoot(path), 'utf8'))];
  return createHash('sha256').update(texts.join('\0').replaceAll('\r\n', '\n')).digest('hex');
}

async function buildScripts() {
  const { build } = await import('esbuild');
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: ENTRIES,
    outdir: 'dist',
    bundle: true,
    splitting: true,
    packages: 'external',
    plugins: [bundling],
    metafile: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    // Less to parse at each start. Names are kept, so that a stack trace can still be read.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    write: false,
  });
  // The entry points go last, so that a command which starts meanwhile finds every part that it needs.
  const isEntry = ({ path }) => Number(basename(path, '.js') in ENTRIES);
  for (const { path, contents } of outputFiles.sort((a, b) => isEntry(a) - isEntry(b))) replace(path, contents);
  const inputs = Object.keys(metafile.inputs);
  const licences = licencesOf(root, inputs);
  replace(inRoot('dist', 'licences.txt'), licences);
  replace(inRoot('dist', 'sources.sum'), sumOfSources(inputs, licences));
  const built = new Set(outputFiles.map(({ path }) => path));
  const stale = (path) => path.endsWith('.js') && !built.has(path) && changedAt(path) < Date.now() - STALE_AFTER_MS;
  for (const name of readdirSync(inRoot('dist'))) if (stale(inRoot('dist', name))) rmSync(inRoot('dist', name));
  chmodSync(inRoot('dist', 'cli.js'), 0o755);
}

async function buildTypes() {
  const folder = inRoot('dist', 'types');
  const sources = readdirSync(inRoot('src'), { recursive: true }).map((name) => inRoot('src', name));
  if (sources.every((path) => changedAt(path) < changedAt(join(folder, 'index.d.ts')))) return;
  const { declarationsOf } = await import('./declarations.mjs');
  rmSync(folder, { recursive: true, force: true });
  for (const [name, text] of declarationsOf(root)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

// In a checkout, npm runs `prepare` before every `npx steelyard`.
const { npm_command: command, npm_lifecycle_event: script } = process.env;
if (command === 'exec' && script === 'prepare' && existsSync(inRoot('dist', 'cli.js'))) process.exit(0);

install(root);
mkdirSync(inRoot('dist'), { recursive: true });
await buildKernel();
await buildScripts();
await buildWorkbench(root);
if (process.argv.includes('--types')) await buildTypes();
