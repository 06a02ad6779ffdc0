// Builds dist/workbench/: a flat folder of static files that works from any path of any web host.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';

const { resolve } = createRequire(import.meta.url);
const changedAt = (path) => (existsSync(path) ? statSync(path).mtimeMs : 0);
const within = (folder) => [folder, ...readdirSync(folder, { recursive: true }).map((name) => join(folder, name))];

/** Without this, zod tries `eval`, which the page's policy forbids. */
const BANNER = 'globalThis.__zod_globalConfig ??= { jitless: true };';

const THREADS = ['reader', 'renderer', 'simulator', 'study'];

/**
 * The studies load their parts late, so that a command starts quickly. Here each of those imports would cut the code into
 * more chunks, and every thread asks for each chunk itself, which costs a browser more than reading them does.
 */
const eagerImports = {
  name: 'eager-imports',
  setup(build) {
    build.onLoad({ filter: /[\\/]src[\\/]studies[\\/].*\.ts$/ }, ({ path }) => {
      const imports = [];
      const text = readFileSync(path, 'utf8').replace(/(?<!typeof )\bimport\(('\.[^']+')\)(?!\.[A-Z])/g, (_, name) => {
        const local = `eager${imports.length}`;
        imports.push(`import * as ${local} from ${name};`);
        return `Promise.resolve(${local})`;
      });
      return { contents: text + imports.join('\n'), loader: 'ts' };
    });
  },
};

async function gamesIn(folder) {
  const { parse } = await import('yaml');
  const keys = readdirSync(folder).flatMap((file) => /^(.*)\.yaml$/.exec(file)?.[1] ?? []);
  return keys.sort().flatMap((key) => {
    const text = readFileSync(join(folder, `${key}.yaml`), 'utf8');
    const { name, credit, studies } = parse(text);
    // The first sentence of its credit, or else what its opening remark says of it.
    const about = credit?.replace(/\. .*/s, '.') ?? /^# [^:]*: (.*)/.exec(text)?.[1] ?? '';
    return studies ? [] : { key, name, about, text };
  });
}

/** The bundle holds other people's code, so it carries their licences. */
export function licencesOf(root, inputs) {
  const folders = inputs.flatMap((path) => /^[^(]*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const notices = [...new Set(folders.sort())].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'));
    const file = readdirSync(join(root, folder)).find((each) => /^licen[cs]e/i.test(each));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(join(root, folder, file), 'utf8').trim() : ''}`;
  });
  return [`Steelyard\n\n${readFileSync(join(root, 'LICENSE'), 'utf8').trim()}`, ...notices].join('\n\n----\n\n');
}

/** These are asked for by their names, from outside. */
const UNSTAMPED = ['index.html', 'licences.txt'];

/**
 * Each name gets the checksum of the whole build, so that no cache can mix two releases. One for each file would not do:
 * the page names its threads, and libraries name their own WebAssembly.
 */
function withStamps(files) {
  const hash = createHash('sha256');
  for (const [name, contents] of files) hash.update(name).update(contents);
  const stamp = hash.digest('hex').slice(0, 10);
  const names = files.map(([name]) => name).filter((name) => !UNSTAMPED.includes(name));
  const mention = new RegExp(`(?<=^|["'/])(?:${names.join('|').replaceAll('.', '\\.')})(?=$|["'])`, 'g');
  const stamped = (text) => text.replace(mention, (name) => name.replace(/\.\w+$/, `.${stamp}$&`));
  return new Map(
    files.map(([name, contents]) => [
      stamped(name),
      /\.(js|css|html)$/.test(name) ? stamped(Buffer.from(contents).toString()) : contents,
    ]),
  );
}

export async function buildWorkbench(root) {
  const inRoot = (...parts) => join(root, ...parts);
  const page = inRoot('dist', 'workbench', 'index.html');
  const sources = [
    ...['src', 'workers', 'rulesets', 'templates', 'scripts'].flatMap((folder) => within(inRoot(folder))),
    inRoot('package-lock.json'),
    inRoot('dist', 'kernel.wasm'),
  ];
  if (sources.every((path) => changedAt(path) < changedAt(page))) return;
  const { build } = await import('esbuild');
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: {
      page: 'src/workbench/main.tsx',
      style: 'src/workbench/styles/all.css',
      ...Object.fromEntries(THREADS.map((role) => [role, `workers/page/${role}.ts`])),
    },
    outdir: 'dist/workbench',
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    // Libraries ask for these only when they find themselves in Node.
    external: ['node:*'],
    define: {
      BUNDLED_GAMES: JSON.stringify(await gamesIn(inRoot('rulesets'))),
      BUNDLED_TEMPLATES: JSON.stringify(await gamesIn(inRoot('templates'))),
    },
    plugins: [eagerImports],
    banner: { js: BANNER },
    metafile: true,
    write: false,
  });
  // Each library looks for its WebAssembly beside the script that is running.
  const copied = [
    inRoot('dist', 'kernel.wasm'),
    resolve('highs/runtime'),
    resolve('@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm'),
    inRoot('src', 'workbench', 'icon.svg'),
    inRoot('src', 'workbench', 'index.html'),
  ];
  // The page goes last, since its date says that the rest is built.
  const files = withStamps([
    ...outputFiles.map(({ path, contents }) => [basename(path), contents]),
    ['licences.txt', licencesOf(root, Object.keys(metafile.inputs))],
    ...copied.map((path) => [basename(path), readFileSync(path)]),
  ]);
  const folder = inRoot('dist', 'workbench');
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(folder)) if (!files.has(name)) rmSync(join(folder, name), { force: true });
  for (const [name, contents] of files) {
    const temporary = inRoot('dist', `${name}.${process.pid}.tmp`);
    writeFileSync(temporary, contents);
    renameSync(temporary, join(folder, name));
  }
}
