import * as v from 'valibot';
import { isRecord, optional, record, schemaOf } from '../../fields/schema';
import { complaint, validate } from '../../fields/validate';
import type { ReadBytes } from '../../assets/read-bytes';
import { loadAll } from '../../base/lazy';
import { limits } from '../../base/limits';
import { allSystems, type Effect, formatName, formatVersion, systemFields } from '../../format/effect';
import { isRealGpu, settleBackends, usesGpu, withBackend } from '../../compiler/forecast/backends';
import { EffectError } from '../../base/effect-error';
import { startsAsBundle } from '../../format/bundle/signature';
import { effectFromJson, parseEffect } from '../../format/read';
import { gpuBackEnd } from '../../simulation/gpu-back-end';
import { missingCode } from '../../simulation/needed-code';
import { checkSimd } from '../../simulation/cpu/support';
import { EffectPlan } from '../../simulation/plan/effect-plan';
import type { Adapter } from '../adapter';
import type { EffectPrefab, EffectSource, LoadOptions } from '../api';
import { instanceMeshCode } from '../instance/instance-view';
import { hasLights } from '../needed-code';
import type { SceneEffects } from '../scene-effects';
import { Downloads } from './downloads';
import { type PrefabFiles, release } from './effect-files';
import { Prefab } from './prefab';

const optionsSchema = record({
  backend: optional(schemaOf(systemFields.backend)),
  signal: optional(v.instance(AbortSignal, complaint('expected an AbortSignal,'))),
  rootUrl: optional(v.union([v.string(), v.instance(URL)], complaint('expected a URL,'))),
  resolveUrl: optional(v.function(complaint('expected a function,'))),
});

const isPlace = (source: EffectSource): source is URL | string => typeof source === 'string' || source instanceof URL;

function fromObject(data: object, name: string): Effect {
  try {
    // A prefab's `effect` has no header.
    const isBare = isRecord(data) && 'systems' in data && !/format/i.test(Object.keys(data).join());
    return effectFromJson(isBare ? { format: formatName, version: formatVersion, ...data } : data);
  } catch (cause) {
    throw new EffectError(`${name}: ${(cause as Error).message}`, { cause });
  }
}

async function open(
  source: EffectSource,
  name: string,
  downloads: Downloads,
): Promise<{ effect: Effect; readBytes: ReadBytes }> {
  const { readBytes } = downloads;
  if (isPlace(source)) source = await downloads.readEffect(source).catch((cause) => refuse(name, cause));
  if (source instanceof ArrayBuffer) source = new Uint8Array(source);
  if (!ArrayBuffer.isView(source)) return { effect: fromObject(source, name), readBytes };
  const bytes = new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (startsAsBundle(bytes)) return (await import('../../format/bundle/read-bundle')).readBundle(bytes, name);
  // A letter takes at most three bytes, so this is enough to be refused for its length.
  const text = new TextDecoder().decode(bytes.subarray(0, 4 * limits.fileBytes));
  return { effect: parseEffect(text, name), readBytes };
}

function refuse(name: string, cause: Error): never {
  throw new EffectError(`${name}: could not be loaded: ${cause.message}.`, { cause });
}

async function compileKernels(effect: Effect, adapter: Adapter): Promise<void> {
  const { code, device } = adapter;
  await loadAll([
    ...allSystems(effect).flatMap(({ system }) => missingCode(code, system)),
    ...(device && usesGpu(effect) ? [gpuBackEnd] : []),
    ...(effect.meshes.length > 0 ? [instanceMeshCode] : []),
  ]);
  const isLit = allSystems(effect).some(({ system }) => hasLights(system)) && !adapter.isDisposed;
  await Promise.all([EffectPlan.of(effect, { device }).compile(), isLit && adapter.prepareLights()]);
}

/** Of a `.vfx` with its files beside it, or of a `.vfxb` bundle. */
export async function loadPrefab(
  source: EffectSource,
  effects: SceneEffects,
  options: LoadOptions,
): Promise<EffectPrefab> {
  const { adapter } = effects;
  const checked = validate<LoadOptions>(optionsSchema, options, ['loadEffect']);
  const { backend, signal } = checked;
  const name = isPlace(source) ? String(source) : 'loadEffect';
  signal?.throwIfAborted();
  try {
    checkSimd();
    adapter.checkSupport();
  } catch (cause) {
    refuse(name, cause as Error);
  }
  const downloads = new Downloads(adapter, checked);
  let files: PrefabFiles | undefined;
  let work: unknown[] = [];

  const load = async (): Promise<Effect> => {
    const [{ effect: saved, readBytes }] = await Promise.all([open(source, name, downloads), adapter.loadShaders()]);
    signal?.throwIfAborted();
    const effect = settleBackends(withBackend(saved, backend), isRealGpu(adapter.device));
    files = { downloads, textures: adapter.createTextures(readBytes), assets: adapter.createAssets(readBytes) };
    work = [files.textures.load(effect), files.assets.load(effect), compileKernels(effect, adapter)];
    await Promise.all(work);
    // As when a player leaves a level that is still loading.
    if (adapter.isDisposed) refuse(name, new Error('its scene has been disposed of'));
    return effect;
  };

  let onAbort = (): void => {};
  try {
    const effect = await new Promise<Effect>((resolve, reject) => {
      signal?.addEventListener('abort', (onAbort = () => reject(signal.reason)));
      load().then(resolve, reject);
    });
    const prefab = new Prefab(effect, effects, files!);
    for (const warning of prefab.warnings) {
      adapter.warn(`${isPlace(source) ? name : effect.name}: ${warning.message}`);
      downloads.forget(warning);
    }
    return prefab;
  } catch (error) {
    const free = (): void => release(files ?? { downloads });
    free();
    // What was under way may have made more.
    void Promise.allSettled(work).then(free);
    throw error;
  } finally {
    signal?.removeEventListener('abort', onAbort);
  }
}
