/** `kunai-vfx/vite`: effects as imports. */
import { readFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { isFileLoadingAllowed, type Plugin, type ResolvedConfig } from 'vite';
import { buildFolder } from '../workspace/built-files';
import { messageOf } from '../workspace/files/file-error';
import { declare } from './declaration';
import { clientId, DevEffects, type Read } from './dev-effects';
import { gather } from './gather';
import { moduleCode } from './module-code';

export interface KunaiOptions {
  /** Folders outside an effect's project that it may take files from, relative to Vite's root. */
  readonly allow?: readonly string[];
  /** Whether to write `NAME.vfx.d.ts` beside each imported effect. On by default. */
  readonly types?: boolean;
}

/** The dev server adds `?v=` to a package's files. `?url` and the like stay Vite's. */
const effectId = /^([^\0].*\.vfxb?)(\?v=\w+)?$/i;

/** The default export: a plugin that lets a game import `.vfx` and `.vfxb` files. */
export default function kunai({ allow = [], types = true }: KunaiOptions = {}): Plugin {
  let config: ResolvedConfig;
  let dev: DevEffects | undefined;

  const read: Read = async (file, watch) => {
    const allowed = allow.filter(Boolean).map((folder) => resolve(config.root, folder));
    const gathered = await gather(file, allowed, watch);
    if (types && !file.includes('/node_modules/'))
      await declare(file, gathered.effect).catch((error: unknown) => config.logger.warn(messageOf(error)));
    return gathered;
  };

  return {
    name: 'kunai-vfx',
    enforce: 'pre',
    configResolved: (resolved) => void (config = resolved),
    configureServer: (server) => void (dev = new DevEffects(server, read)),
    resolveId: { filter: { id: /^virtual:kunai-vfx\// }, handler: (id) => (id === clientId ? `\0${id}` : null) },

    load: {
      filter: { id: [effectId, /^\0virtual:kunai-vfx\//] },
      async handler(id) {
        if (id === `\0${clientId}`) return readFile(join(buildFolder, 'main/vite-client.js'), 'utf8');
        const file = effectId.exec(id)?.[1];
        if (!file) return null;
        const isForPage = this.environment.config.consumer === 'client';
        // Vite refuses it in its own words.
        if (dev && isForPage) return isFileLoadingAllowed(this.environment.config, file) ? dev.codeOf(file) : null;

        const gathered = await read(file, (path) => this.addWatchFile(path));
        // The bundler names a file by its contents, and keeps one of any that are equal. A server has no site to ask.
        const urls = gathered.files.map(({ path, bytes }) =>
          isForPage
            ? `new URL(import.meta.ROLLUP_FILE_URL_${this.emitFile({ type: 'asset', name: basename(path), source: bytes })}, location.href).href`
            : `'data:;base64,${Buffer.from(bytes).toString('base64')}'`,
        );
        return { code: moduleCode(gathered, urls), moduleType: 'js' };
      },
    },

    async hotUpdate({ file, modules }) {
      if (this.environment.name !== 'client') return;
      await dev!.noteChange(file);
      // Left to Vite, a change to the module would reload the page.
      return dev!.has(file) ? modules.filter(({ id }) => !effectId.test(id ?? '')) : modules;
    },
  };
}
