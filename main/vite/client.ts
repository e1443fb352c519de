/** Runs in the game's page under the dev server, and in no build. It must share no code with the plugin. */
import type { EffectPrefab, ImportedEffect } from '../../modules/runtime/api';
import type { EffectModule, LoadAsItIs } from '../../modules/runtime/prefab/load-imported';
import { poolOf, reload } from '../../modules/runtime/prefab/reload';

/** What the server says of a file that was saved. */
export type Saved = { readonly file: string } & ({ readonly imported: ImportedEffect } | { readonly error: string });

interface Followed {
  readonly prefab: EffectPrefab;
  readonly load: LoadAsItIs;
  shown: ImportedEffect;
}

type Overlay = new (error: { message: string; id: string; plugin: string; stack: string }) => HTMLElement;

/** Vite's own way to show an error would reload the page at the next update. */
function showError(file: string, message: string, hasOverlay: boolean): HTMLElement | undefined {
  console.error(message);
  if (!hasOverlay) return undefined;
  const Overlay = customElements.get('vite-error-overlay') as Overlay;
  return document.body.appendChild(new Overlay({ message, id: file, plugin: 'kunai-vfx', stack: '' }));
}

const hasNewFiles = (before: ImportedEffect, now: ImportedEffect): boolean =>
  now.paths.some((path, i) => (before.urls[before.paths.indexOf(path)] ?? now.urls[i]) !== now.urls[i]);

export function followEffect(
  first: ImportedEffect,
  { file, hasOverlay }: { file: string; hasOverlay: boolean },
  { hot, url: moduleUrl }: ImportMeta,
): EffectModule {
  const located = (imported: ImportedEffect): ImportedEffect => ({
    ...imported,
    urls: imported.urls.map((url) => new URL(url, moduleUrl).href),
  });
  const followed = new Set<Followed>();
  let latest = located(first);
  let overlay: HTMLElement | undefined;
  let queue = Promise.resolve();

  async function catchUp(): Promise<void> {
    Object.assign(source, latest);
    const now = latest;
    for (const entry of followed) {
      const isGone = (): boolean => poolOf(entry.prefab).isDisposed;
      if (isGone()) followed.delete(entry);
      if (isGone() || entry.shown === now) continue;
      const fresh = await entry.load().catch((error) => (isGone() ? undefined : Promise.reject(error)));
      if (fresh && !isGone())
        await reload(entry.prefab, fresh, hasNewFiles(entry.shown, now)).finally(() => fresh.dispose());
      else fresh?.dispose();
      entry.shown = now;
    }
  }
  const fail = (message: string): void => void (overlay = showError(file, message, hasOverlay));
  const catchUpInTurn = (): void => void (queue = queue.then(catchUp).catch((error: Error) => fail(error.message)));

  const source: EffectModule = {
    ...latest,
    async follow(load, signal) {
      const shown = latest;
      const prefab = await load(signal);
      followed.add({ prefab, load, shown });
      catchUpInTurn();
      return prefab;
    },
  };
  hot?.on('kunai:saved', (saved: Saved) => {
    if (saved.file !== file) return;
    overlay?.remove();
    if ('error' in saved) return fail(saved.error);
    latest = located(saved.imported);
    catchUpInTurn();
  });
  return source;
}
