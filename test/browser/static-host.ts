/** Serves the built workbench as the plainest web host would: under a path, and with no header but the type. */
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { installedPath } from '../../src/engine/installation.ts';

const PATH = '/some/club/';
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** `asked` gathers the name of each file that is requested. */
export async function hostWorkbench(headers = {}) {
  const folder = installedPath('dist', 'workbench');
  const files = new Map(readdirSync(folder).map((name) => [PATH + name, readFileSync(`${folder}/${name}`)]));
  const asked = [];
  const server = createServer(({ url }, response) => {
    const path = url === PATH ? `${PATH}index.html` : url;
    asked.push(path.replace(PATH, ''));
    response.writeHead(files.has(path) ? 200 : 404, {
      ...headers,
      'Content-Type': TYPES[extname(path)] ?? 'application/octet-stream',
    });
    response.end(files.get(path));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}${PATH}`, asked, close };
}
