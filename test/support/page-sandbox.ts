import { createServer } from 'node:http';
import { once } from 'node:events';
import type { Page } from 'playwright-core';
import { describe, expect, it, onTestFinished } from 'vitest';

/** The content security policy as the page meets it, which is the same in both hosts. */
export function describeSandbox(page: () => Page): void {
  describe('content security policy', () => {
    it('allows WebAssembly but not eval or inline scripts', async () => {
      const outcome = await page().evaluate(async () => {
        // The debugger may always evaluate, so leave its call first.
        await new Promise((resolve) => setTimeout(resolve));
        const attempt = (action: () => unknown) => {
          try {
            return Boolean(action());
          } catch {
            return false;
          }
        };
        document.head.append(Object.assign(document.createElement('script'), { text: 'window.inlineRan = true' }));
        return {
          wasm: attempt(() => new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]))),
          eval: attempt(() => new Function('return 1')),
          inline: 'inlineRan' in window,
        };
      });
      expect(outcome).toEqual({ wasm: true, eval: false, inline: false });
    });

    it('lets nothing reach another server', async () => {
      let requests = 0;
      const server = createServer((_request, response) => (requests++, response.end())).listen(0, '127.0.0.1');
      onTestFinished(() => void server.close());
      await once(server, 'listening');
      await page().evaluate(
        (url) =>
          Promise.allSettled([fetch(url, { mode: 'no-cors' }), Object.assign(new Image(), { src: url }).decode()]),
        `http://127.0.0.1:${(server.address() as any).port}/`,
      );
      expect(requests).toBe(0);
    });
  });
}
