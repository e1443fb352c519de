import { optional, record, schemaOf } from '../../fields/schema';
import { validate } from '../../fields/validate';
import type { ReadBytes } from '../../assets/read-bytes';
import { limits } from '../../base/limits';
import { allSystems, type Effect, systemFields } from '../../format/effect';
import { isRealGpu, settleBackends, usesGpu, withBackend } from '../../compiler/forecast/backends';
import { EffectError } from '../../base/effect-error';
import { startsAsBundle } from '../../format/bundle/signature';
import { parseEffect } from '../../format/read';
import { loadGpuBackEnd } from '../../simulation/gpu-back-end';
import { EffectPlan } from '../../simulation/plan/effect-plan';
import type { EffectPrefab, LoadOptions } from '../api';
import { loadInstanceMeshes } from '../instance/mesh-code';
import type { SceneEffects } from '../scene-effects';
import { Prefab } from './prefab';

const optionsSchema = record({ backend: optional(schemaOf(systemFields.backend)) });

async function download(url: URL | string): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  if (response.headers.get('content-type')?.startsWith('text/html'))
    throw new Error('the server sent a web page, as many do for a file that is not there');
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
  if (startsAsBundle(bytes)) return (await import('../../format/bundle/read-bundle')).readBundle(bytes, String(url));
  return { effect: parseEffect(new TextDecoder().decode(bytes), String(url)), readBytes: readerBeside(response.url) };
}

async function compileKernels(effect: Effect, device: GPUDevice | undefined): Promise<void> {
  if (device && usesGpu(effect)) await loadGpuBackEnd();
  await EffectPlan.of(effect, { device }).compile();
}

/** Of a `.vfx` with its files beside it, or of a `.vfxb` bundle. */
export async function loadPrefab(
  url: URL | string,
  effects: SceneEffects,
  options: LoadOptions,
): Promise<EffectPrefab> {
  const { adapter } = effects;
  const { backend } = validate<LoadOptions>(optionsSchema, options, ['loadEffect']);
  const [{ effect: saved, readBytes }] = await Promise.all([open(url), adapter.loadShaders([])]);
  const effect = settleBackends(withBackend(saved, backend), isRealGpu(adapter.device));
  const textures = adapter.createTextures(readBytes);
  const assets = adapter.createAssets(readBytes);
  const materials = allSystems(effect).flatMap(({ system }) => [system.material, system.trailMaterial]);
  await Promise.all([
    textures.load(effect),
    assets.load(effect),
    adapter.loadShaders(materials),
    compileKernels(effect, adapter.device),
    effect.meshes.length > 0 && loadInstanceMeshes(),
  ]);
  const prefab = new Prefab(effect, effects, { textures, assets });
  // As when a player leaves a level that is still loading: nothing else would free what has arrived since.
  if (adapter.isDisposed) {
    prefab.dispose();
    throw new EffectError(`${url}: could not be loaded: its scene has been disposed of.`);
  }
  for (const { message } of prefab.warnings) adapter.warn(`${url}: ${message}`);
  return prefab;
}
