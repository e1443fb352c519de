import type { EffectPrefab, ImportedEffect, LoadOptions } from '../api';
import type { SceneEffects } from '../scene-effects';
import { loadPrefab } from './load-prefab';

export type LoadAsItIs = (signal?: AbortSignal) => Promise<EffectPrefab>;

/** What the Vite plugin's modules export. */
export interface EffectModule extends ImportedEffect {
  /** Only under the dev server: loads a prefab, and keeps it up to date. */
  readonly follow?: (load: LoadAsItIs, signal?: AbortSignal) => Promise<EffectPrefab>;
}

export const isImported = (source: unknown): boolean => Array.isArray((source as ImportedEffect | undefined)?.urls);

export function loadImported(source: EffectModule, effects: SceneEffects, options: LoadOptions): Promise<EffectPrefab> {
  const resolveUrl = async (_: string, path?: string): Promise<string | URL> => {
    const url = source.urls[source.paths.indexOf(path!)];
    if (!url) throw new Error('it was not in use when the game was built');
    return (await options.resolveUrl?.(url, path)) ?? url;
  };
  const load: LoadAsItIs = (signal) => loadPrefab(source.effect, effects, { ...options, signal, resolveUrl });
  return source.follow?.(load, options.signal) ?? load(options.signal);
}
