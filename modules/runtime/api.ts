/** What a game sees, in any engine. The docs describe every member. */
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

/** What a game may give for a parameter. `null` stands for its default, or the variant's value. */
export type ParameterInput<Engine extends EngineTypes, Name extends string> =
  ParameterInputs<Engine['node']>[TypesOf<Engine>[Name]] | null;
export type ParameterOf<Engine extends EngineTypes, Name extends string> = ParameterValues[TypesOf<Engine>[Name]];

interface StartOptions<Engine extends EngineTypes> {
  readonly variant?: Engine['names']['variant'];
  /** These come before the variant's values. */
  readonly parameters?: { readonly [Name in ParameterName<Engine>]?: ParameterInput<Engine, Name> };
}

export type Point = Readonly<Record<'x' | 'y' | 'z', number>>;

/** A URL, or in Node a path; the bytes of a `.vfx` or `.vfxb`; or the parsed JSON of a `.vfx`. */
export type EffectSource = URL | string | ArrayBuffer | ArrayBufferView | object;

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

export interface LoadOptions {
  /** For every system, whatever the file says. */
  readonly backend?: BackendChoice;
  /** Rejects the load with its reason. It has no effect on a prefab that has loaded. */
  readonly signal?: AbortSignal;
  /** The folder that the effect's references start from. By default that is the one in its URL, or else the page's. */
  readonly rootUrl?: URL | string;
  /** Gives another URL to ask for, or `undefined`. `path` is a file's from the effect's folder; the effect has none. */
  readonly resolveUrl?: (url: string, path: string | undefined) => Resolved | Promise<Resolved>;
}

export interface InstanceOptions<Engine extends EngineTypes = EngineTypes> extends StartOptions<Engine> {
  /** The effect follows this node. */
  readonly parent?: Engine['node'];
  /** What systems in custom space ride on, unless the file names a system. */
  readonly customSpace?: Engine['node'];
  readonly world?: WorldInput;
  /** Leave the scene's clock alone; the caller feeds time in with `advance`. */
  readonly manualClock?: boolean;
  /** Ignore the scene's time scale. */
  readonly unscaledTime?: boolean;
  /** Keep every call and move by step, so that `seek` replays them. */
  readonly record?: boolean;
}

export interface SpawnOptions<Engine extends EngineTypes = EngineTypes>
  extends StartOptions<Engine>, Partial<Omit<Adjustments, 'tint'> & Layering> {
  readonly tint?: ColorLike;
  /** Ignore the scene's time scale. */
  readonly unscaledTime?: boolean;
  /** In the parent's space, or the world's if there is none. */
  readonly position?: VectorLike;
  /** As on a node: a quaternion, or Euler angles in radians. */
  readonly rotation?: Engine['rotation'];
  /** When it is disposed of, emission stops and the particles play out where they are. */
  readonly parent?: Engine['node'];
  /** By default the first spawn uses the file's seed, and each later spawn adds 1. */
  readonly seed?: number;
  readonly world?: WorldInput;
}

export interface FileWarning {
  readonly reference: string;
  readonly message: string;
}

/** A loaded effect with its textures and models, from which any number of instances can be made. */
export interface EffectPrefab<Engine extends EngineTypes = EngineTypes> {
  readonly effect: Effect;
  /** Textures that show as placeholders, and models that the effect plays without. */
  readonly warnings: FileWarning[];
  /** How many instances wait in the pool. */
  readonly pooled: number;
  /** An instance that is the game's to play and to keep. */
  instantiate(options?: InstanceOptions<Engine>): EffectInstance<Engine>;
  /** Plays an instance from the pool. It goes back when it finishes, and the handle is then `spent`. */
  spawn(options?: SpawnOptions<Engine>): EffectInstance<Engine>;
  /** Fills the pool and compiles the shaders, so that the first spawns cost no more than later ones. */
  preload(count?: number): Promise<void>;
  /** Frees the textures and models, and every instance that is left. */
  dispose(): void;
}

/** An effect playing in a scene. */
export interface EffectInstance<Engine extends EngineTypes = EngineTypes> extends Adjustments, Layering {
  /** It has been disposed of, or is a spawn that has finished. Calls and writes then do nothing. */
  readonly spent: boolean;
  /** Move, turn or parent this to place the effect. Disposing of it disposes of the instance. */
  readonly root: Engine['root'];
  /** Depth first. */
  readonly systems: readonly SystemHandle[];
  /** In seconds. */
  readonly time: number;
  readonly playing: boolean;
  /** GPU systems count as of a frame or two ago. */
  readonly alive: number;
  /** Says which GPU systems run on the CPU, and why. */
  readonly notices: readonly string[];
  /** Whether it was outside every camera's view in the last frame, or beyond its cull distance. */
  readonly culled: boolean;
  /** Of a sphere about its root that holds all that it shows, or `Infinity` if that cannot be foretold. */
  readonly radius: number;
  /** Stands in for its distance from the camera, in detail levels and the cull distance. */
  distance: number | undefined;
  /** A hidden effect goes on simulating. */
  visible: boolean;
  /** It ignores the scene's time scale. */
  unscaledTime: boolean;
  get tint(): Rgba;
  set tint(value: ColorLike);
  /** Its values stand in for the defaults. What has been set stays. */
  variant: Engine['names']['variant'] | undefined;

  /** Sets a parameter. It compiles nothing, and keeps batching and bounds. */
  set<Name extends ParameterName<Engine>>(name: Name, value: ParameterInput<Engine, Name>): void;
  /** A copy of a parameter's present value. Points are in the world. */
  get<Name extends ParameterName<Engine>>(name: Name): ParameterOf<Engine, Name>;
  system(name: Engine['systemName']): SystemHandle;
  /** The effect's first mesh, if no name is given. */
  mesh(name?: Engine['meshName']): MeshHandle<Engine>;
  /**
   * Has one system, or all whose shape is a mesh, emit from the game's own meshes as they are posed: a node with all that is
   * under it, or several. `null` goes back to the effect's model.
   */
  emitFrom(nodes: Engine['node'] | readonly Engine['node'][] | null, system?: Engine['systemName']): this;
  /** Resumes if paused. Otherwise starts the clocks again, and leaves living particles be. */
  play(): void;
  pause(): void;
  /** Ends emission, and lets the particles finish. */
  stop(): void;
  /** Starts the systems whose `startOn` it is, and stops those whose `stopOn` it is. */
  signal(name: Engine['names']['signal']): void;
  /** Removes the particles. */
  clear(): void;
  /** Plays from 0 with nothing alive. */
  restart(): void;
  /** Replays from 0 to that time. */
  seek(seconds: number): void;
  /** Sets the systems' clocks forward at almost no cost, with nothing born and nothing aged. */
  skip(seconds: number): void;
  /** Feeds in time, for an instance with a `manualClock`. */
  advance(seconds: number): void;
  /** Jumps with no births on the way: to a place in the parent's space, or to wherever it has just been put. */
  teleport(to?: VectorLike): void;
  /** Gives colliders, triggers, force fields and a height field in world space. Those that are left out stay as they are. */
  setWorld(lists: WorldInput): void;
  /** Every particle, or only the counts. This waits for the GPU, so it is for tools and tests. */
  read(detail?: Detail): Promise<SystemState[]>;
  /** Returns a function that removes the listener. */
  onFinished(listener: (finish: Finish) => void): () => void;
  /** For systems whose `stopAction` is `callback`. Returns a function that removes the listener. */
  onSystemStopped(listener: (system: SystemHandle) => void): () => void;
  /** Hears of each of the effect's cues as its time comes. Returns a function that removes the listener. */
  onCue(listener: (cue: Cue & { readonly name: Engine['names']['cue'] }) => void): () => void;
  /** Settles when the next frame will show the present state, with textures loaded and shaders compiled. */
  whenReady(): Promise<void>;
  dispose(): void;
}

export interface SystemControls {
  readonly name: string;
  /** Where it really runs. */
  readonly backend: Backend;
  /** On the GPU, as of a frame or two ago. */
  readonly alive: number;
  /** Adds particles at once, whether or not Emission is on, as far as `maxParticles` allows. */
  emit(params: EmitParams, count: number): void;
  /** Fires an entry of Sub Emitters whose type is `manual`, from the particle with this id or from all. */
  triggerSubEmitter(entry: number, particleId?: number): void;
  /** Hears of hits, trigger callbacks, births, arrivals and deaths, a step at a time. Returns a function that removes the listener. */
  onEvents(listener: (report: EventReport) => void): () => void;
}

/** One system of one instance. Its modules' fields can be read and assigned; a bad value throws and changes nothing. */
export type SystemHandle = SystemControls & { readonly [Name in ModuleName]: Writable<StackSettings[Name]> };

/** One mesh of one instance. */
export interface MeshHandle<Engine extends EngineTypes = EngineTypes> {
  readonly name: string;
  /** Its fields can be read and assigned; a bad value throws and changes nothing. */
  readonly dissolve: Writable<Dissolve>;
  /** The meshes that are drawn, such as to give to a shadow generator. */
  readonly parts: Engine['mesh'][];
  /**
   * Dissolves the game's own meshes in place of the effect's model: a node with all that is under it, or several as
   * one object. Disposing of the instance gives them back as they were.
   */
  applyTo(nodes: Engine['node'] | readonly Engine['node'][]): this;
  /** Gives the game's meshes back at once. */
  release(): void;
  /** Centres the sphere on the surface, as it is posed now, where it is nearest to a point in the world. */
  hit(point: VectorLike): this;
}
