import { EventEmitter, once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { build, type Rolldown } from 'vite';
import { afterAll, beforeAll } from 'vitest';
import { type HiddenBrowser, openHidden } from '../../main/server/capture/hidden-browser';
import { distFolder, projectFolder } from './environment';
import type { Api, Game } from './play-page/play-page';
import { isQuick, leaveOutOfQuickTier } from './tier';

async function bundlePage(page: string) {
  const { output } = (await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias: { 'kunai-vfx/three': join(projectFolder, 'modules/three/index.ts') } },
    build: {
      write: false,
      assetsInlineLimit: Infinity,
      minify: false,
      modulePreload: false,
      rolldownOptions: { input: join(import.meta.dirname, `play-page/${page}.ts`), output: { codeSplitting: false } },
    },
  })) as Rolldown.RolldownOutput;
  return output[0].code;
}

/** Gives a test file a browser that runs a function as a game. It is sent as text, so it can use only its arguments. */
export function usePlay<Tools = Game, On = Api>(open = openHidden, page = 'play-page') {
  const events = new EventEmitter();
  let browser: HiddenBrowser;
  let code: string;
  const server = createServer(async (request, response) => {
    if (request.url === '/page.js') return response.writeHead(200, { 'content-type': 'text/javascript' }).end(code);
    if (request.url!.startsWith('/assets/'))
      return readFile(join(projectFolder, request.url!)).then(
        (bytes) => response.end(bytes),
        () => response.writeHead(404).end(),
      );
    if (request.url !== '/next') return response.end('<!doctype html><script type="module" src="page.js"></script>');
    const answer = await json(request);
    events.once('job', (job) => response.end(JSON.stringify(job)));
    events.emit('answer', answer);
  });
  if (!isQuick) {
    beforeAll(async () => {
      [code] = await Promise.all([bundlePage(page), once(server.listen(0, '127.0.0.1'), 'listening')]);
      const loaded = once(events, 'answer');
      const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
      browser = await open(url, join(distFolder, 'main/hidden-window.js'), loaded);
      await loaded;
    });
    afterAll(async () => {
      server.close().closeAllConnections();
      await browser.close();
    });
  }
  return async <Input, Result>(on: On, input: Input, play: (game: Tools, input: Input) => Promise<Result>) => {
    leaveOutOfQuickTier();
    events.emit('job', { on, input, script: String(play) });
    const stopped = browser.ended.then((how) => [{ error: `The browser stopped: ${how}` }]);
    const [{ result, error }] = await Promise.race([once(events, 'answer'), stopped]);
    if (error) throw new Error(error);
    return result as Result;
  };
}
