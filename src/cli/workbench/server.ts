/** Serves the built page on loopback, and lets that page, and no other, open and save a game's files. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import * as z from 'zod';
import { LIMITS } from '../../base/limits.ts';
import { InputError, refuse } from '../../base/problems.ts';
import { installedPath } from '../../engine/installation.ts';
import { LOCAL_MARK } from '../../workbench/keeping/local.ts';
import type { GameFolder } from './folder.ts';

const LOOPBACK = '127.0.0.1';
/** A save holds each file twice: as it was, and as it is to be. */
const MOST_BYTES = 5 * LIMITS.fileBytes;

const TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.json', 'application/json'],
  ['.wasm', 'application/wasm'],
  ['.svg', 'image/svg+xml'],
  ['.png', 'image/png'],
]);

/** The page states the rest of its policy itself, as it must on any other host. */
const HEADERS = {
  'Cache-Control': 'no-store',
  'Content-Security-Policy': "frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

const opening = z.strictObject({ name: z.string(), encoding: z.string().optional() });
const watching = z.strictObject({ names: z.array(z.string()) });
const saving = z.strictObject({
  edits: z.array(
    z.strictObject({
      name: z.string(),
      text: z.string(),
      before: z.string().nullable(),
      encoding: z.string().optional(),
      readAs: z.string().optional(),
    }),
  ),
});

const ACTIONS = new Map<string, (folder: GameFolder, body: unknown) => unknown>([
  ['/local/start', (folder) => folder.start() ?? null],
  ['/local/list', (folder) => folder.list()],
  ['/local/open', (folder, body) => folder.open(opening.parse(body).name, opening.parse(body).encoding)],
  ['/local/stamps', (folder, body) => folder.stamps(watching.parse(body).names)],
  ['/local/save', (folder, body) => folder.save(saving.parse(body).edits)],
]);

type Answer = [status: number, contents: string | Uint8Array, ending?: string];

const failure = (status: number, error: string): Answer => [status, JSON.stringify({ error }), '.json'];

async function bodyOf(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MOST_BYTES) chunks.push(chunk);
  }
  if (size > MOST_BYTES) refuse(`This is too much to save: the limit is ${LIMITS.fileBytes / 1e6} MB for a file.`);
  return JSON.parse(Buffer.concat(chunks).toString());
}

/** The site is one flat folder, and a path is only ever compared with the names in it. */
function asset(site: string, path: string, folder: GameFolder): Answer {
  const name = path === '/' ? 'index.html' : readdirSync(site).find((each) => `/${each}` === path);
  if (!name) return [404, 'There is no such page.'];
  const contents = readFileSync(join(site, name));
  if (name !== 'index.html') return [200, contents, extname(name)];
  const mark = `<meta name="${LOCAL_MARK}" content="${folder.id}">`;
  return [200, contents.toString().replace('</head>', `${mark}\n</head>`), '.html'];
}

async function answer(request: IncomingMessage, folder: GameFolder, site: string): Promise<Answer> {
  const { host = '', origin } = request.headers;
  const port = request.socket.localPort === 80 ? '' : `:${request.socket.localPort}`;
  // Another site can point its own name at this machine, or send a request here from the user's browser.
  if (
    ![LOOPBACK, 'localhost'].some((name) => host === name + port) ||
    (origin ?? `http://${host}`) !== `http://${host}`
  )
    return failure(403, 'The workbench answers only its own page, at the address that it printed.');
  const [path, meant = folder.id] = (request.url ?? '').split('?');
  const action = ACTIONS.get(path);
  if (!(action ? ['POST'] : ['GET', 'HEAD']).includes(request.method ?? ''))
    return failure(405, 'That is not allowed.');
  if (!action) return asset(site, path, folder);
  if (origin === undefined || request.headers['content-type'] !== 'application/json')
    return failure(403, "Only the workbench's own page can open and save files.");
  if (meant !== folder.id)
    return failure(409, 'This address now serves another folder. Start the workbench in the old one, or reload.');
  return [200, JSON.stringify({ result: action(folder, await bodyOf(request)) }), '.json'];
}

function answerTo(error: unknown): Answer {
  if (error instanceof InputError) return failure(400, error.problems.map(({ message }) => message).join('\n'));
  if (error instanceof SyntaxError || error instanceof z.ZodError) return failure(400, "The request can't be read.");
  if ((error as NodeJS.ErrnoException).code !== 'ECONNRESET') console.error(error);
  return failure(500, 'Steelyard has failed, and the fault is its own. The terminal says more.');
}

const listen = (server: Server, port: number): Promise<NodeJS.ErrnoException | undefined> =>
  new Promise((resolve) => server.once('error', resolve).listen(port, LOOPBACK, () => resolve(undefined)));

/** Listens on the first of these ports that is free. */
export async function serve(
  folder: GameFolder,
  ports: number[],
  site = installedPath('dist', 'workbench'),
): Promise<{ server: Server; address: string }> {
  if (!existsSync(join(site, 'index.html'))) refuse("The workbench's page has not been built. Run `npm run build`.");
  const handle = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const [status, contents, ending = ''] = await answer(request, folder, site).catch(answerTo);
    response.writeHead(status, { ...HEADERS, 'Content-Type': TYPES.get(ending) ?? 'text/plain; charset=utf-8' });
    response.end(contents);
  };
  let code: string | undefined;
  for (const port of ports) {
    const server = createServer(handle);
    const error = await listen(server, port);
    if (!error) return { server, address: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/` };
    code = error.code;
  }
  const which = ports.length > 1 ? `Ports ${ports[0]} to ${ports.at(-1)} are` : `Port ${ports[0]} is`;
  const why = code === 'EADDRINUSE' ? 'in use, perhaps by another workbench' : `not open to you (${code})`;
  refuse(`${which} ${why}. Choose another with \`--port\`, or give \`--port 0\` for any that is free.`);
}
