import { isRecord, optional, record, schemaOf, suchThat } from '../../fields/schema';
import { validate } from '../../fields/validate';
import type { ReadBytes } from '../../assets/read-bytes';
import { lazy, loadAll } from '../../base/lazy';
import { limits } from '../../base/limits';
import {
  allSystems,
  type BackendChoice,
  type Effect,
  formatName,
  formatVersion,
  systemFields,
} from '../../format/effect';
import { isRealGpu, withBackend } from '../../compiler/forecast/backend-choice';
import { EffectError } from '../../base/effect-error';
import { boundParameterCode } from '../../compiler/bound-stack';
import { startsAsBundle } from '../../format/bundle/signature';
import { tryReadEffect } from '../../format/from-json';
import { gpuBackEnd } from '../../simulation/gpu-back-end';
import { missingCode, replayCode } from '../../simulation/needed-code';
import { hasTimetable, signalCode } from '../../simulation/signal-code';
import { checkSimd } from '../../simulation/cpu/support';
import { hasParameters, parameterCode } from '../../simulation/parameter-code';
import { compilePlan, tunePlan } from '../../simulation/plan/compilation';
import { EffectPlan } from '../../simulation/plan/effect-plan';
import type { Adapter } from '../adapter';
import type { EffectPrefab, EffectSource, LoadOptions } from '../api';
import { instanceMeshCode } from '../instance/instance-view';
import { hasLights } from '../needed-code';
import type { SceneEffects } from '../scene-effects';
import { Downloads } from './downloads';
import { type PrefabFiles, release } from './effect-files';
import { Prefab } from './prefab';
import { expressionCode } from '../../compiler/binder';

const isPlace = (source: unknown): source is URL | string => typeof source === 'string' || source instanceof URL;

const optionsSchema = record({
  backend: optional(schemaOf(systemFields.backend)),
  signal: optional(suchThat((value) => value instanceof AbortSignal, 'an AbortSignal')),
  rootUrl: optional(suchThat(isPlace, 'a URL')),
  resolveUrl: optional(suchThat((value) => typeof value === 'function', 'a function')),
});

const reader = lazy(() => import('../../format/read'));
const nestingCode = lazy(() => import('../../compiler/nesting/expand-nested'));
const autoCode = lazy(() => import('../../compiler/forecast/backends'));

const asksFor = (effect: Effect, backend: BackendChoice): boolean =>
  allSystems(effect).some(({ system }) => system.backend === backend);

async function fromObject(given: object, name: string): Promise<Effect> {
  // A prefab's `effect` has no header.
  const isBare = isRecord(given) && 'systems' in given && !/format/i.test(Object.keys(given).join());
  const data = isBare ? { format: formatName, version: formatVersion, ...given } : given;
  try {
    return tryReadEffect(data) ?? (await reader.load()).effectFromJson(data);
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
  if (!ArrayBuffer.isView(source)) return { effect: await fromObject(source, name), readBytes };
  const bytes = new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (startsAsBundle(bytes)) return (await import('../../format/bundle/read-bundle')).readBundle(bytes, name);
  // A letter takes at most three bytes, so this is enough to be refused for its length.
  const text = new TextDecoder().decode(bytes.subarray(0, 4 * limits.fileBytes));
  return { effect: tryReadEffect(text) ?? (await reader.load()).parseEffect(text, name), readBytes };
}

function refuse(name: string, cause: Error): never {
  throw new EffectError(`${name}: could not be loaded: ${cause.message}.`, { cause });
}

/** Gives the effect with each `auto` replaced, once its code has come and its kernels are compiled. */
async function compile(effect: Effect, adapter: Adapter, name: string): Promise<Effect> {
  const { code, device } = adapter;
  const needed = allSystems(effect).flatMap(({ system }) => missingCode(code, system));
  if (effect.meshes.length > 0) needed.push(instanceMeshCode);
  if (hasTimetable(effect)) needed.push(signalCode);
  if (hasParameters(effect)) needed.push(parameterCode, boundParameterCode);
  const link = (): void => {
    try {
      effect = expressionCode.loaded?.linkExpressions(effect) ?? effect;
    } catch (cause) {
      throw new EffectError(`${name}: ${(cause as Error).message}`, { cause });
    }
  };
  const linked = loadAll(needed).then(link);
  const settle = async (): Promise<void> => {
    if (asksFor(effect, 'auto')) {
      // Its choice goes by the ranges of expressions.
      const [{ settleBackends }] = await Promise.all([autoCode.load(), linked]);
      effect = settleBackends(effect, isRealGpu(device));
    }
    if (device && asksFor(effect, 'gpu')) await loadAll([gpuBackEnd, replayCode]);
  };
  await Promise.all([linked, settle()]);
  const isLit = allSystems(effect).some(({ system }) => hasLights(system)) && !adapter.isDisposed;
  const plan = EffectPlan.of(effect, { device });
  await Promise.all([compilePlan(plan), tunePlan(plan, 1, adapter), isLit && adapter.prepareLights()]);
  return effect;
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
    const [{ effect: read, readBytes }] = await Promise.all([open(source, name, downloads), adapter.loadShaders()]);
    const isPlain = !read.playback && !allSystems(read).some(({ system }) => system.group || system.nested);
    const saved = isPlain ? read : await (await nestingCode.load()).expandNested(read, readBytes, name);
    signal?.throwIfAborted();
    files = { downloads, textures: adapter.createTextures(readBytes), assets: adapter.createAssets(readBytes) };
    const loading = [files.textures.load(saved), files.assets.load(saved)];
    const effect = compile(withBackend(saved, backend), adapter, name);
    work = [...loading, effect];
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
