import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { messageOf } from '../workspace/files/file-error';
import { pagesFolder } from '../workspace/built-files';
import { readPageFile, securityHeaders, type Framing } from './page-files';

export interface RouteRequest {
  query: URLSearchParams;
  body: Buffer;
}

/** Bytes are sent as they are and anything else as JSON. A thrown error becomes status 400 and its message. */
export type Route = (request: RouteRequest) => unknown;

export interface SiteOptions {
  /** By path below the site's `url`, such as `tools/capture/job`. They answer GET and POST. */
  routes?: Record<string, Route>;
  folder?: string;
  maxBodyBytes?: number;
  framing?: () => Framing;
  /** Takes a request for a WebSocket, once it has passed the checks of any other. */
  upgrade?(query: URLSearchParams, request: IncomingMessage, socket: Duplex, head: Buffer): void;
}

export interface Site {
  /** `http://127.0.0.1:PORT/TOKEN/`. Pages reach their routes by relative URLs. */
  url: string;
  origin: string;
  close(): Promise<void>;
}

async function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size <= maxBytes) chunks.push(chunk);
  }
  if (size > maxBytes) throw new Error('The request is too large.');
  return Buffer.concat(chunks);
}

function startsWithSecret(text: string, secret: string): boolean {
  const start = Buffer.from(text).subarray(0, secret.length);
  return start.length === secret.length && timingSafeEqual(start, Buffer.from(secret));
}

/** Serves the built pages and some routes on loopback, on a random port, below a secret path. */
export async function serveSite(options: SiteOptions = {}): Promise<Site> {
  const { routes = {}, folder = pagesFolder, maxBodyBytes = 2 ** 29, framing } = options;
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const origin = `http://${host}`;
  const secretPath = `/${randomBytes(24).toString('base64url')}/`;

  // Host stops DNS rebinding, Origin stops other pages, and the secret stops other programs.
  const isAllowed = ({ headers, url = '' }: IncomingMessage): boolean =>
    headers.host === host && (headers.origin ?? origin) === origin && startsWithSecret(url, secretPath);

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const send = (status: number, contentType: string, body: string | Uint8Array): void => {
      response.writeHead(status, { ...securityHeaders(framing?.()), 'Content-Type': contentType }).end(body);
    };
    const refuse = (status: number, message: string): void => send(status, 'text/plain; charset=utf-8', message);

    if (!isAllowed(request)) return refuse(403, 'Use the full address that Kunai printed when it started.');
    try {
      const { pathname, searchParams: query } = new URL(request.url!, origin);
      const path = pathname.slice(secretPath.length);
      if (Object.hasOwn(routes, path)) {
        const result = await routes[path]({ query, body: await readBody(request, maxBodyBytes) });
        if (result instanceof Uint8Array) return send(200, 'application/octet-stream', result);
        return send(200, 'application/json', JSON.stringify(result ?? null));
      }
      const file = await readPageFile(folder, path);
      return file ? send(200, file.contentType, file.bytes) : refuse(404, 'Not found.');
    } catch (error) {
      refuse(400, messageOf(error));
    }
  }
  server.on('request', respond);
  server.on('upgrade', (request, socket, head) => {
    if (!options.upgrade || !isAllowed(request)) socket.destroy();
    else options.upgrade(new URL(request.url!, origin).searchParams, request, socket, head);
  });

  return {
    url: origin + secretPath,
    origin,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
