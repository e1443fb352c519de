import { Logger } from '@babylonjs/core/Misc/logger.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { ReadBytes } from '../geometry/read-bytes';
import { limits } from '../limits';
import type { Effect } from '../prefab/effect';
import { EffectError } from '../prefab/effect-error';
import { startsAsBundle } from '../prefab/file-kinds';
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

/** A reference is a path and never a URL, so an effect cannot send the game to another host. */
function readerBeside(effectUrl: string): ReadBytes {
  return async (reference) => {
    const path = `./${reference.split('/').map(encodeURIComponent).join('/')}`;
    return new Uint8Array(await (await download(new URL(path, effectUrl))).arrayBuffer());
  };
}

/** Stops at the limit, whatever length the server declared. */
async function bodyOf({ body }: Response): Promise<Uint8Array> {
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  const reader = body!.getReader();
  for (let size = 0, piece; (piece = (await reader.read()).value); pieces.push(piece)) {
    if ((size += piece.length) <= limits.bundleBytes) continue;
    await reader.cancel();
    throw new Error(`it is larger than the limit of ${limits.bundleBytes / 2 ** 20} MiB`);
  }
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}

async function open(url: URL | string): Promise<{ effect: Effect; readBytes: ReadBytes }> {
  const fail = (cause: Error): never => {
    throw new EffectError(`${url}: could not be loaded: ${cause.message}.`, { cause });
  };
  const response = await download(url).catch(fail);
  const bytes = await bodyOf(response).catch(fail);
  if (startsAsBundle(bytes)) return (await import('../prefab/bundle/read-bundle')).readBundle(bytes, String(url));
  return { effect: parseEffect(new TextDecoder().decode(bytes), String(url)), readBytes: readerBeside(response.url) };
}

/** Of a `.vfx` with its files beside it, or of a `.vfxb` bundle. */
export async function loadEffect(url: URL | string, scene: Scene): Promise<EffectPrefab> {
  const { effect, readBytes } = await open(url);
  const textures = new TextureLibrary(scene, readBytes);
  const assets = new SceneAssets(scene, readBytes);
  startLoadingImages(effect, textures);
  await Promise.all([textures.whenLoaded(), assets.load(effect)]);
  const prefab = new EffectPrefab(effect, scene, textures, assets);
  for (const { message } of prefab.warnings) Logger.Warn(`${url}: ${message}`);
  return prefab;
}
