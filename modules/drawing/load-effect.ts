import { Logger } from '@babylonjs/core/Misc/logger.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { ReadBytes } from '../geometry/read-bytes';
import { EffectError } from '../prefab/effect-error';
import { parseEffect } from '../prefab/read';
import { EffectPrefab } from './effect-prefab';
import { SceneAssets } from './scene-assets';
import { startLoadingImages } from './shading/images';
import { TextureLibrary } from './texture-library';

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
  const readBytes: ReadBytes = async (reference) => {
    // A reference is a path and never a URL, so an effect cannot send the game to another host.
    const path = `./${reference.split('/').map(encodeURIComponent).join('/')}`;
    return new Uint8Array(await (await download(new URL(path, response.url))).arrayBuffer());
  };
  const textures = new TextureLibrary(scene, readBytes);
  const assets = new SceneAssets(scene, readBytes);
  startLoadingImages(effect, textures);
  await Promise.all([textures.whenLoaded(), assets.load(effect)]);
  const prefab = new EffectPrefab(effect, scene, textures, assets);
  for (const { message } of prefab.warnings) Logger.Warn(`${url}: ${message}`);
  return prefab;
}
