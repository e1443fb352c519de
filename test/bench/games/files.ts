import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { readFile } from 'node:fs/promises';
import { extname, join, resolve } from 'node:path';
import { isWithin } from '../../../main/workspace/files/project';

const types: Record<string, string> = { '.js': 'text/javascript', '.html': 'text/html' };

/** Serves the contenders their files, on the loopback address. */
export async function serveFiles() {
  const folders: string[] = [];
  const made = new Map<string, Uint8Array | string>();
  const read = async (url: string) => {
    const path = decodeURIComponent(url.split('?')[0]);
    const [, index, ...rest] = path.split('/');
    const file = join(folders[Number(index)] ?? '', ...rest);
    const body =
      made.get(path) ?? (index in folders && isWithin(folders[Number(index)], file) && (await readFile(file)));
    return { body: body || undefined, type: types[extname(path)] ?? 'application/octet-stream' };
  };
  const server = createServer(async (request, response) => {
    const { body, type } = await read(request.url!).catch(() => ({ body: undefined, type: 'text/plain' }));
    // An isolated page has a finer clock.
    const isolation = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
    response.writeHead(body ? 200 : 404, { 'Content-Type': type, ...isolation }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    /** Gives the folder's address. */
    addFolder: (folder: string) => `${origin}/${folders.push(resolve(folder)) - 1}`,
    /** Gives the address of a file that is only in memory. */
    addFile: (path: string, content: Uint8Array | string) => (made.set(`/${path}`, content), `${origin}/${path}`),
    close: () => server.close(),
  };
}

export type Files = Awaited<ReturnType<typeof serveFiles>>;
