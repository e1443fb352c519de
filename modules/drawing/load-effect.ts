import { Logger } from '@babylonjs/core/Misc/logger.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Effect } from '../prefab/effect';
import { EffectError } from '../prefab/effect-error';
import { parseEffect } from '../prefab/read';
import { referencedFiles } from '../prefab/references';
import { EffectInstance, type InstanceOptions } from './effect-instance';
import { TextureLibrary, type TextureWarning } from './texture-library';

/** A loaded effect with its textures, from which any number of instances can be made. */
export class EffectPrefab {
  constructor(
    readonly effect: Effect,
    private readonly scene: Scene,
    private readonly textures: TextureLibrary,
  ) {}

  /** Textures that show as placeholders. */
  get warnings(): TextureWarning[] {
    return this.textures.warnings;
  }

  instantiate(options: InstanceOptions = {}): EffectInstance {
    return new EffectInstance(this.effect, this.scene, { ...options, textures: this.textures });
  }

  /** Frees the textures. Dispose of the instances first. */
  dispose(): void {
    this.textures.clear();
  }
}

async function download(url: URL | string): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

export async function loadEffect(url: URL | string, scene: Scene): Promise<EffectPrefab> {
  const response = await download(url).catch((cause: Error) => {
    throw new EffectError(`${url}: could not be loaded: ${cause.message}.`, { cause });
  });
  const effect = parseEffect(await response.text(), String(url));
  const textures = new TextureLibrary(scene, async (reference) => {
    // A reference is a path and never a URL, so an effect cannot send the game to another host.
    const path = `./${reference.split('/').map(encodeURIComponent).join('/')}`;
    return new Uint8Array(await (await download(new URL(path, response.url))).arrayBuffer());
  });
  for (const reference of referencedFiles(effect)) textures.get(reference);
  await textures.whenLoaded();
  for (const { message } of textures.warnings) Logger.Warn(`${url}: ${message}`);
  return new EffectPrefab(effect, scene, textures);
}
