import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { ViteDevServer } from 'vite';
import type { ImportedEffect } from '../../modules/runtime/api';
import { messageOf } from '../workspace/files/file-error';
import type { Saved } from './client';
import type { Gathered } from './gather';
import { importedOf, literal } from './module-code';

export const clientId = 'virtual:kunai-vfx/client';

/** The watcher says nothing of a write within 50 ms of another, so a file is read only after that. */
const settleMilliseconds = 70;

export type Read = (file: string, watch: (path: string) => void) => Promise<Gathered>;

interface Entry {
  watched: Set<string>;
  /** By URL, of the last save that was good. */
  files: Map<string, Uint8Array>;
  /** A page could not import it, and has to start again. */
  stoppedPage: boolean;
  queue: Promise<unknown>;
}

/** The effects that the dev server's pages have imported. It serves their files, and tells the pages of each save. */
export class DevEffects {
  private readonly entries = new Map<string, Entry>();

  constructor(
    private readonly server: ViteDevServer,
    private readonly read: Read,
  ) {
    server.middlewares.use(({ url = '' }, response, next) => {
      const path = url.split('?')[0];
      const bytes = [...this.entries.values()].find(({ files }) => files.has(path))?.files.get(path);
      if (!bytes) return next();
      response
        .writeHead(200, { 'Content-Type': 'application/octet-stream', ...server.config.server.headers })
        .end(bytes);
    });
  }

  async codeOf(file: string): Promise<string> {
    const entry = this.entries.get(file) ?? {
      watched: new Set(),
      files: new Map(),
      stoppedPage: false,
      queue: Promise.resolve(),
    };
    this.entries.set(file, entry);
    const imported = await this.refresh(file, entry).catch((error: unknown) => {
      entry.stoppedPage = true;
      throw error;
    });
    const { hmr } = this.server.config.server;
    const hasOverlay = typeof hmr !== 'object' || hmr.overlay !== false;
    // Vite gives `import.meta.hot` only to a module that names it.
    return `import { followEffect } from '${clientId}';
export default followEffect(${literal(imported)}, ${literal({ file, hasOverlay })}, { hot: import.meta.hot, url: import.meta.url });`;
  }

  has(file: string): boolean {
    return this.entries.has(file);
  }

  async noteChange(path: string): Promise<void> {
    const { hot, moduleGraph, logger } = this.server.environments.client;
    const changed = [...this.entries].filter(([, { watched }]) => watched.has(path));
    if (changed.length > 0) await setTimeout(settleMilliseconds);
    for (const [file, entry] of changed) {
      moduleGraph.onFileChange(file);
      const saved: Saved = await this.refresh(file, entry).then(
        (imported) => ({ file, imported }),
        (error: unknown) => ({ file, error: messageOf(error) }),
      );
      if ('error' in saved) logger.error(saved.error, { timestamp: true });
      if ('error' in saved || !entry.stoppedPage) hot.send('kunai:saved', saved);
      else hot.send({ type: 'full-reload' });
      entry.stoppedPage &&= 'error' in saved;
    }
  }

  /** In turn, so that the last save is the last to be told of. */
  private refresh(file: string, entry: Entry): Promise<ImportedEffect> {
    const refreshed = entry.queue.then(async () => {
      const watched = new Set<string>();
      const gathered = await this.read(file, (path) => {
        watched.add(path);
        entry.watched.add(path);
        this.server.watcher.add(path);
      });
      // By its contents, since a scene shares a file by its URL.
      const urls = gathered.files.map(({ path, bytes }) => {
        const hash = createHash('sha256').update(bytes).digest('hex').slice(0, 16);
        return `${this.server.config.base}@kunai/${hash}/${basename(path).replace(/[^\w.-]/g, '_')}`;
      });
      entry.watched = watched;
      entry.files = new Map(urls.map((url, i) => [url, gathered.files[i].bytes]));
      return importedOf(gathered, urls);
    });
    entry.queue = refreshed.catch(() => {});
    return refreshed;
  }
}
