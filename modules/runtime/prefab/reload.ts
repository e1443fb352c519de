/** Only the dev server sends this to a game, as a file of its own. So it imports nothing but types. */
import type { Effect, System } from '../../format/effect';
import type { EffectPlan } from '../../simulation/plan/effect-plan';
import type { EffectPrefab, SystemControls, SystemHandle } from '../api';
import type { Handle } from '../instance/system-handle';
import type { LiveInstance, LiveLease } from '../instance/live-instance';
import type { Pool } from './pool';
import type { Prefab } from './prefab';

type Values = Record<string, unknown>;

export const poolOf = (prefab: EffectPrefab): Pool => (prefab.constructor as typeof Prefab).poolOf(prefab as Prefab);

const everySystem = (systems: readonly System[]): System[] =>
  systems.flatMap((system) => [system, ...everySystem(system.children)]);

const isGroup = (value: unknown): value is Values => !!value && typeof value === 'object' && !Array.isArray(value);

/** `saved`, with each field that the game has changed from `before`. A curve or a gradient is one field. */
function withEdits<Part extends object>(saved: Part, before?: Part, edited?: Part, depth = 2): Part {
  if (!before || !edited || before === edited) return saved;
  const entries = Object.entries(saved).map(([name, value]) => {
    const [old, own] = [(before as Values)[name], (edited as Values)[name]];
    if (depth > 1 && isGroup(value)) return [name, withEdits(value, old as Values, own as Values, depth - 1)];
    return [name, JSON.stringify(old) === JSON.stringify(own) ? value : own];
  });
  return Object.fromEntries(entries);
}

/** Systems and meshes are matched by name. */
function effectWithEdits(saved: Effect, before: Effect, edited: Effect): Effect {
  if (edited === before) return saved;
  const merge = <Part extends { name: string }>(part: Part, listOf: (effect: Effect) => readonly Part[]): Part =>
    withEdits(
      part,
      ...([before, edited].map((effect) => listOf(effect).find(({ name }) => name === part.name)) as [Part?, Part?]),
    );
  const mergeSystem = (system: System): System => ({
    ...merge(system, ({ systems }) => everySystem(systems)),
    children: system.children.map(mergeSystem),
  });
  return {
    ...saved,
    seed: edited.seed === before.seed ? saved.seed : edited.seed,
    systems: edited.systems === before.systems ? saved.systems : saved.systems.map(mergeSystem),
    meshes: saved.meshes.map((mesh) => merge(mesh, ({ meshes }) => meshes)),
  };
}

/** The handles of systems that a game may hold. A lease forgets them when its systems change. */
const givenOut = new WeakMap<LiveLease, SystemHandle[]>();

/** Each handle stays with the system of its name. One whose system has gone is spent. */
function keepingHandles(lease: LiveLease, change: () => void): void {
  const { plan: before, simulation } = lease;
  const indexIn = ({ systems }: EffectPlan, name: string): number =>
    systems.findIndex(({ system }) => system.name === name);
  const named = [...(givenOut.get(lease) ?? []), ...(lease.handles ?? [])].map((handle) => ({
    handle,
    name: handle.name,
  }));
  change();
  lease.handles = undefined;
  simulation?.listeners.clear();
  const spent = { plan: before, simulation: undefined, isListening: false };
  const kept = named.filter(({ handle, name }) => {
    const index = indexIn(lease.plan, name);
    const { move } = handle.constructor as typeof Handle;
    move(handle as SystemControls as Handle, index < 0 ? spent : lease, index < 0 ? indexIn(before, name) : index);
    return index >= 0;
  });
  givenOut.set(
    lease,
    kept.map(({ handle }) => handle),
  );
}

function update({ simulation, view, lease }: LiveInstance, effect: Effect): void {
  const wasPlaying = simulation.playing;
  keepingHandles(lease, () => simulation.update(effect));
  // Other systems start it again from 0, which must not bring back one that has ended.
  if (simulation.playing && (!wasPlaying || lease.isOrphan)) simulation.stop();
  if (simulation.playing && !wasPlaying) simulation.clear();
  view.askForFrames();
}

/**
 * Gives a prefab and its instances the effect of one that has just been loaded, and so has its code compiled and its
 * files fetched.
 */
export async function reload(prefab: EffectPrefab, { effect }: EffectPrefab, hasNewFiles: boolean): Promise<void> {
  const pool = poolOf(prefab);
  const { textures, assets } = pool.files;
  if (hasNewFiles) {
    textures.clear();
    assets.clear();
  }
  await Promise.all([textures.load(effect), assets.load(effect)]);
  const before = pool.effect;
  pool.effect = effect;
  // Those that wait take the pool's effect when they are spawned.
  const idle = new Set(pool.idle);
  for (const instance of pool.all)
    if (!idle.has(instance)) update(instance, effectWithEdits(effect, before, instance.simulation.effect));
}
