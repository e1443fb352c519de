/** What a game sees, in any engine. `npm run docs` makes the API reference from these comments. */
import type { ParameterType, ParameterValues } from '../fields/parameters';
import type { ColorLike, Given, Gradient, Rgba, VectorLike } from '../fields/values';
import type { Backend, BackendChoice, Effect } from '../format/effect';
import type { Cue } from '../format/signal-fields';
import type { Adjustments } from '../simulation/adjustments';
import type { EmitParams } from '../simulation/emit-params';
import type { Detail, EventReport, Finish, SystemState } from '../simulation/results';
import type { Dissolve } from '../stack/mesh-dissolve';
import type { ModuleName, StackSettings } from '../stack/stack';
import type { WorldInput } from '../stack/world';
import type { Writable } from './writable';
import type { Layering } from './layering';

/** The names by which a game drives an effect, where the Vite plugin has declared them. */
export interface EffectNames {
  /** The type of each. */
  readonly parameters: Readonly<Record<string, ParameterType>>;
  readonly variant: string;
  readonly signal: string;
  readonly cue: string;
}

interface NoNames extends EffectNames {
  readonly parameters: Record<never, never>;
  readonly variant: never;
  readonly signal: never;
  readonly cue: never;
}

/** The types of an engine that pass through the API. */
export interface EngineTypes {
  /** Anything that an effect can follow. */
  readonly node: unknown;
  /** The node that an instance has of its own. */
  readonly root: unknown;
  readonly mesh: unknown;
  readonly rotation: unknown;
  /** The names in the effect, where the Vite plugin has declared them. */
  readonly systemName: string;
  readonly meshName: string;
  readonly names: EffectNames;
}

/** A point is in the world, or is a node to follow. */
interface ParameterInputs<Node> {
  number: number;
  color: ColorLike;
  gradient: Given<Gradient>;
  point: VectorLike | Node;
  path: readonly (VectorLike | Node)[];
}

type TypesOf<Engine extends EngineTypes> = Engine['names']['parameters'];
type ParameterName<Engine extends EngineTypes> = keyof TypesOf<Engine> & string;

/**
 * A value for a parameter: a number, a colour, a gradient, a point or a list of points. A point may be a node to
 * follow. `null` stands for the default.
 */
export type ParameterInput<Engine extends EngineTypes, Name extends string> =
  ParameterInputs<Engine['node']>[TypesOf<Engine>[Name]] | null;
/** A parameter's value, as a `.vfx` spells it. */
export type ParameterOf<Engine extends EngineTypes, Name extends string> = ParameterValues[TypesOf<Engine>[Name]];

interface StartOptions<Engine extends EngineTypes> {
  /** The name of a variant to start with. */
  readonly variant?: Engine['names']['variant'];
  /** Values to start with. They override the variant's. */
  readonly parameters?: { readonly [Name in ParameterName<Engine>]?: ParameterInput<Engine, Name> };
}

export type Point = Readonly<Record<'x' | 'y' | 'z', number>>;

/**
 * The URL of a `.vfx` or a bundle, or in Node its path; the bytes of either; or the parsed JSON of a `.vfx`, such as a
 * prefab's `effect`.
 */
export type EffectSource = URL | string | ArrayBuffer | ArrayBufferView | object;

/** What `resolveUrl` returns. */
type Resolved = URL | string | undefined;

/** What an import of a `.vfx` gives with the Vite plugin. It is for `loadEffect`, and its members may change. */
export interface ImportedEffect<
  SystemName extends string = string,
  MeshName extends string = string,
  Names extends EffectNames = string extends SystemName ? EffectNames : NoNames,
> {
  /** The file's JSON. */
  readonly effect: object;
  /** The files that it uses, and where each is served. */
  readonly paths: readonly string[];
  readonly urls: readonly string[];
  /** Never set: it only carries the types. */
  readonly names?: { readonly system: SystemName; readonly mesh: MeshName; readonly others: Names };
}

/** The last argument of `loadEffect`. */
export interface LoadOptions {
  /** The back end of every system, whatever the file says. */
  readonly backend?: BackendChoice;
  /**
   * Aborting rejects the load with the signal's reason, and frees what has arrived. It does nothing to a loaded prefab.
   */
  readonly signal?: AbortSignal;
  /** The folder that the effect's paths start from. By default that is the folder in its URL, or else the page's. */
  readonly rootUrl?: URL | string;
  /**
   * Returns another URL to ask for, or `undefined` to keep this one. `path` is the file's path from the effect's
   * folder, and is `undefined` for the effect itself.
   */
  readonly resolveUrl?: (url: string, path: string | undefined) => Resolved | Promise<Resolved>;
}

/** The argument of `prefab.instantiate`. */
export interface InstanceOptions<Engine extends EngineTypes = EngineTypes> extends StartOptions<Engine> {
  /** A node or bone to follow. Disposing of it disposes of the instance. */
  readonly parent?: Engine['node'];
  /** The node that systems in custom space ride on, unless the file names a system. */
  readonly customSpace?: Engine['node'];
  /** As for `setWorld`. */
  readonly world?: WorldInput;
  /** The instance ignores the scene's clock, and the game calls `advance`. */
  readonly manualClock?: boolean;
  /** Ignores the scene's time scale, as for a menu over a paused game. */
  readonly unscaledTime?: boolean;
  /** Keeps every call, move and parameter value, so that `seek` replays them. */
  readonly record?: boolean;
}

/** The argument of `prefab.spawn`. */
export interface SpawnOptions<Engine extends EngineTypes = EngineTypes>
  extends StartOptions<Engine>, Partial<Omit<Adjustments, 'tint'> & Layering> {
  /** Multiplies the colour and alpha of particles, trails and lights. */
  readonly tint?: ColorLike;
  /** Ignores the scene's time scale, as for a menu over a paused game. */
  readonly unscaledTime?: boolean;
  /** In the parent's space, or the world's if there is none. */
  readonly position?: VectorLike;
  /** As on a node: a quaternion, or Euler angles in radians. */
  readonly rotation?: Engine['rotation'];
  /** A node or bone to follow. When it is disposed of, emission stops and the particles play out where they are. */
  readonly parent?: Engine['node'];
  /** By default the first spawn uses the file's seed, and each later spawn adds 1. */
  readonly seed?: number;
  /** As for `setWorld`. */
  readonly world?: WorldInput;
}

/** A texture or model that did not load. */
export interface FileWarning {
  /** Its path, as the effect spells it. */
  readonly reference: string;
  /** The cause. */
  readonly message: string;
}

/** A loaded effect with its textures and models, from which any number of instances can be made. */
export interface EffectPrefab<Engine extends EngineTypes = EngineTypes> {
  /** The file's contents, to read. Each `auto` back end shows what was picked. */
  readonly effect: Effect;
  /** Textures that show as placeholders, and models that the effect plays without. */
  readonly warnings: FileWarning[];
  /** How many instances wait in the pool. */
  readonly pooled: number;
  /** Makes an instance that the game keeps. It waits for `play`, and lasts until `dispose`. */
  instantiate(options?: InstanceOptions<Engine>): EffectInstance<Engine>;
  /**
   * Plays an instance from the pool. When the effect finishes, the instance goes back and the handle is `spent`. An
   * effect with meshes is made afresh each time.
   */
  spawn(options?: SpawnOptions<Engine>): EffectInstance<Engine>;
  /**
   * Puts `count` instances in the pool and compiles the shaders, so that the first spawns cost no more than later ones.
   */
  preload(count?: number): Promise<void>;
  /** Frees the textures and models, and every instance that is left. */
  dispose(): void;
}

/** An effect playing in a scene. */
export interface EffectInstance<Engine extends EngineTypes = EngineTypes> extends Adjustments, Layering {
  /**
   * The instance has been disposed of, or is a spawn that has finished. Calls and writes then do nothing, on its
   * systems and meshes too, and reads give the last settings.
   */
  readonly spent: boolean;
  /**
   * Move, turn or parent this node to place the effect. A spawn makes it when it is first read, and disposes of it and
   * its children on finishing. Disposing of it disposes of the instance.
   */
  readonly root: Engine['root'];
  /** Every system, depth first. */
  readonly systems: readonly SystemHandle[];
  /** The seconds that it has played. */
  readonly time: number;
  /** Whether it is playing. */
  readonly playing: boolean;
  /** The number of living particles. GPU systems report up to three frames late. */
  readonly alive: number;
  /** Says which GPU systems run on the CPU, and why. */
  readonly notices: readonly string[];
  /** Whether it was outside every camera's view in the last frame, or beyond its cull distance. */
  readonly culled: boolean;
  /**
   * The radius of a sphere about `root` that holds all that the effect shows, or `Infinity` if that cannot be
   * predicted.
   */
  readonly radius: number;
  /** Replaces its distance from the camera in detail levels and the cull distance, as for a sniper's scope. */
  distance: number | undefined;
  /** Set it to `false` to hide the effect, which goes on simulating. */
  visible: boolean;
  /** Ignores the scene's time scale. */
  unscaledTime: boolean;
  /**
   * Multiplies the colour and alpha of particles, trails and lights. It is sRGB from 0 to 1, so author the effect
   * white.
   */
  get tint(): Rgba;
  set tint(value: ColorLike);
  /** The variant whose values replace the defaults. Values from `set` stay. */
  variant: Engine['names']['variant'] | undefined;

  /**
   * Sets a parameter from the next step on. The value overrides the variant's, and lasts through `restart`. A bad name
   * or value throws.
   */
  set<Name extends ParameterName<Engine>>(name: Name, value: ParameterInput<Engine, Name>): void;
  /** A copy of a parameter's present value. Points are in the world. A spent instance gives the file's default. */
  get<Name extends ParameterName<Engine>>(name: Name): ParameterOf<Engine, Name>;
  /** The system of that name. An unknown name throws. */
  system(name: Engine['systemName']): SystemHandle;
  /** The mesh of that name, or the first one. */
  mesh(name?: Engine['meshName']): MeshHandle<Engine>;
  /**
   * Makes one system, or all whose shape is a mesh, emit from the game's own meshes. It takes the visible meshes under
   * a node or a list of nodes. `null` goes back to the effect's model.
   */
  emitFrom(nodes: Engine['node'] | readonly Engine['node'][] | null, system?: Engine['systemName']): this;
  /** Resumes if paused. Otherwise starts the clocks again, and keeps the living particles. */
  play(): void;
  /** Freezes the effect. */
  pause(): void;
  /**
   * Ends emission, and lets the particles finish. Ring buffers fade out, meshes stay as they are, and no more cues
   * come.
   */
  stop(): void;
  /**
   * Starts the systems that have this name as their `startOn`, and stops those that have it as their `stopOn`. An
   * unknown name throws.
   */
  signal(name: Engine['names']['signal']): void;
  /** Removes the particles. */
  clear(): void;
  /** Plays from 0 with nothing alive, and with the same random values as the first time. */
  restart(): void;
  /** Replays from 0 to that time. */
  seek(seconds: number): void;
  /** Sets the systems' clocks forward at almost no cost, with nothing born and nothing aged. */
  skip(seconds: number): void;
  /** Moves an instance with a `manualClock` on by that time. */
  advance(seconds: number): void;
  /**
   * Jumps with no births, trail or inherited velocity on the way: to a place in the parent's space, or to wherever it
   * has just been put.
   */
  teleport(to?: VectorLike): void;
  /** Gives this instance colliders, triggers, force fields and ground. Parts that are left out stay as they are. */
  setWorld(lists: WorldInput): void;
  /** Every particle, or only the counts. This waits for the GPU, so it is for tools and tests. */
  read(detail?: Detail): Promise<SystemState[]>;
  /**
   * Calls the listener once for each play, when the effect has finished. Every `on…` method returns a function that
   * removes the listener.
   */
  onFinished(listener: (finish: Finish) => void): () => void;
  /** Calls the listener when a system whose `stopAction` is `callback` has finished. */
  onSystemStopped(listener: (system: SystemHandle) => void): () => void;
  /** Calls the listener as each of the effect's cues comes due. */
  onCue(listener: (cue: Cue & { readonly name: Engine['names']['cue'] }) => void): () => void;
  /** Resolves once its code and textures have loaded, its shaders have compiled and its prewarm has run. */
  whenReady(): Promise<void>;
  /** Frees the instance at once, and leaves it `spent`. */
  dispose(): void;
}

export interface SystemControls {
  /** As in the file. */
  readonly name: string;
  /** Where it really runs. */
  readonly backend: Backend;
  /** The number of its living particles. On the GPU it is up to three frames late. */
  readonly alive: number;
  /** Adds particles at once, whether or not Emission is on, as far as `maxParticles` allows. */
  emit(params: EmitParams, count: number): void;
  /** Fires an entry of Sub Emitters whose type is `manual`, from the particle with this id or from all. */
  triggerSubEmitter(entry: number, particleId?: number): void;
  /** Calls the listener with the births, hits, trigger callbacks, arrivals and deaths of each step. */
  onEvents(listener: (report: EventReport) => void): () => void;
}

/**
 * One system of one instance. It also has a member for each module, such as `main` or `noise`, whose fields can be read
 * and assigned. A bad value throws and changes nothing.
 */
export type SystemHandle = SystemControls & { readonly [Name in ModuleName]: Writable<StackSettings[Name]> };

/** One mesh of one instance. */
export interface MeshHandle<Engine extends EngineTypes = EngineTypes> {
  /** As in the file. */
  readonly name: string;
  /** The dissolve's fields, to read and assign for this instance. A bad value throws and changes nothing. */
  readonly dissolve: Writable<Dissolve>;
  /** The meshes that are drawn, such as to give to a shadow generator. */
  readonly parts: Engine['mesh'][];
  /**
   * Dissolves the game's own meshes in place of the effect's model: a node with all that is under it, or several as
   * one object. Disposing of the instance gives them back as they were.
   */
  applyTo(nodes: Engine['node'] | readonly Engine['node'][]): this;
  /** Gives the game's meshes back at once, and draws the effect's own model again. */
  release(): void;
  /** Centres a sphere dissolve on the posed surface, where that is nearest to a point in the world. */
  hit(point: VectorLike): this;
}
