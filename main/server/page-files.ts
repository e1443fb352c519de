import { readFile } from 'node:fs/promises';
import { extname, join, sep } from 'node:path';

const contentTypes: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

/** Origins that a page may frame, or be framed by. */
export interface Framing {
  child?: string;
  parent?: string;
}

/** Nothing remote and no `eval`. The CPU kernels are WebAssembly compiled in the page. */
export function securityHeaders({ child = "'none'", parent = "'none'" }: Framing = {}): Record<string, string> {
  return {
    'Content-Security-Policy': [
      "default-src 'none'",
      "script-src 'self' 'wasm-unsafe-eval'",
      "style-src 'self'",
      "style-src-attr 'unsafe-inline'",
      "img-src 'self' blob: data:",
      "font-src 'self'",
      "connect-src 'self' blob: data:",
      "base-uri 'none'",
      "form-action 'none'",
      `frame-src ${child}`,
      `frame-ancestors ${parent}`,
    ].join('; '),
    'X-Content-Type-Options': 'nosniff',
    'Referrer-Policy': 'same-origin',
    'Cache-Control': 'no-store',
  };
}

/** The file of the built pages at a URL path, or `undefined` if `folder` holds none. */
export async function readPageFile(
  folder: string,
  urlPath: string,
): Promise<{ bytes: Uint8Array<ArrayBuffer>; contentType: string } | undefined> {
  try {
    const path = join(folder, decodeURIComponent(urlPath) || 'index.html');
    if (!path.startsWith(join(folder, sep))) return undefined;
    return { bytes: await readFile(path), contentType: contentTypes[extname(path)] ?? 'application/octet-stream' };
  } catch {
    return undefined;
  }
}
