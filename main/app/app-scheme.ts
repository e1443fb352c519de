import { protocol } from 'electron';
import { pagesFolder } from '../workspace/built-files';
import { readPageFile, securityHeaders } from '../server/page-files';

const scheme = 'kunai';
export const editorUrl = `${scheme}://editor/index.html`;

/** Must run before the app is ready. WebGPU needs a secure origin, and `file:` would let the page read the disk. */
export function registerAppScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ]);
}

export function serveAppScheme(): void {
  protocol.handle(scheme, async ({ url }) => {
    const file = await readPageFile(pagesFolder, new URL(url).pathname);
    if (!file) return new Response('Not found.', { status: 404 });
    return new Response(file.bytes, { headers: { ...securityHeaders(), 'Content-Type': file.contentType } });
  });
}
