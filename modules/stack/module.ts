/** What a module is, and what its behaviour can see and change. */
import { doc } from '../fields/editor-only';
import type { Vector3 } from '../fields/values';
import {
  type AnyValues,
  type Field,
  type Fields,
  type GroupField,
  type ListField,
  toggle,
  type Values,
} from '../fields/fields';
import type { Address } from '../../shaders/language/kernel';
import type { Bool, Float, Int } from '../../shaders/language/scalars';
import type { Vec3, Vec4 } from '../../shaders/language/vectors';
import type { Assets, GameSurface } from '../assets/assets';
import type { Pose } from '../base/pose';
import type { State } from './attribute';
import type { Events } from './events';
import type { Gizmo, MeshGizmo } from './gizmos/gizmo';
import type { Look } from './look';
import type { HostParameters, KernelParameters } from './parameter-readers';
import type { Lifetime, Reach } from './reach';
import type { ModuleLayout } from './unity-layout';
import type { World, WorldMoves } from './world';
import type { HostMoment } from '../fields/formula';

/** `local` is the emitter's space. */
export type Space = 'local' | 'world' | 'simulation';

export interface Spaces {
  readonly simulation: 'local' | 'world' | 'custom';
  vector(vector: Vec3, from: Space, to: Space): Vec3;
  point(point: Vec3, from: Space, to: Space): Vec3;
  /** The length in a space of one metre of the settings: the instance's scale, which the emitter's space has already. */
  metre(space: Space): Float;
}

/** A curve or gradient field inside a kernel. Its random share is fixed for each particle's life. */
export interface Sampled<T> {
  /** Whether time makes any difference to it. */
  readonly varies: boolean;
  at(time: Float, random?: Float): T;
  /** At the particle's age as a share of its lifetime. */
  overLife(): T;
  /** At the system's time as a share of its duration. */
  overLoop(): T;
}

interface InputKinds {
  number: Float;
  integer: Int;
  vector: Vec3;
  range: { min: Float; max: Float };
  color: Vec4;
  curve: Sampled<Float>;
  gradient: Sampled<Vec4>;
}

/** Numbers arrive as expressions and can change freely. Choices, flags and toggles are plain values that shape the kernel. */
type InputOf<F extends Field> =
  F extends ListField<infer Item>
    ? readonly Inputs<Item>[]
    : F extends GroupField<infer Members>
      ? Inputs<Members>
      : F['kind'] extends keyof InputKinds
        ? InputKinds[F['kind']]
        : F['default'];

/** Fields that are `onHost`, and names of files and systems, are not among them. */
export type Inputs<F extends Fields> = { readonly [Name in keyof F]: InputOf<F[Name]> };

/** What every stage can see. */
export interface Context {
  /** In [0, 1), the same for a particle all its life. Streams are named within the module. */
  random(stream: string): Float;
  /** For a field that is `offAtZero`. */
  isOn(field: string): boolean;
  /** Age as a share of lifetime. */
  readonly life: Float;
  /** The system's time as a share of its duration. */
  readonly loopPhase: Float;
  /** In steps: the age, which is 0 if left out, and how far the moment lies behind the system's clock. */
  readonly steps?: Float;
  readonly behind?: Float;
  /** The inputs of Custom Data at this moment, if that is on. */
  customData(): AnyValues | undefined;
  /** The same for every particle of the system. */
  readonly systemSeed: Int;
  readonly spaces: Spaces;
  readonly state: State;
  /** The effect's. It is there only if a text of the system's settings names one. */
  readonly parameters: KernelParameters;
  /** What the module's `feed` wrote for this step, all floats. */
  readonly hostInputs: Address;
}

/** What a field is sampled with. Where there is a particle, it is a whole `Context`. */
export type FieldMoment = Pick<Context, 'random' | 'life' | 'loopPhase' | 'steps' | 'behind' | 'spaces' | 'parameters'>;

/** A particle about to be born, in the emitter's space. */
export interface Newborn {
  /** In the world. Its position is measured from here, in place of its emitter or its parent. */
  center?: Vec3;
  position: Vec3;
  direction: Vec3;
  speed: Float;
  /** In simulation space, on top of speed × direction. */
  addedVelocity: Vec3;
  /** Seconds. */
  lifetime: Float;
  size: Vec3;
  /** Degrees. */
  rotation: Vec3;
  /** Adds the turn from +Z to its direction to its rotation. */
  aligned: boolean;
  color: Vec4;
  /** One that is not counts as born, and is dropped at once. */
  alive: Bool;
}

export interface BirthContext extends Omit<Context, 'life'> {
  readonly newborn: Newborn;
  /** The moment of birth as a share of the step. */
  readonly fraction: Float;
  /** From 0. Births by rate count as one burst for each step. */
  readonly placeInBurst: Float;
  readonly burstSize: Float;
  /** In the world. For a sub-emitter, the parent particle's. */
  readonly emitterVelocity: Vec3;
  /** False where the particle rides on its emitter, and so has that motion already. */
  readonly leavesEmitter: boolean;
  /** What the position will be multiplied by: the system's scale under the scaling mode `shape`, else 1. */
  readonly shapeScale: Vec3;
  /** What `setTable` gave. */
  readonly table: Address;
}

/** A living particle, in simulation space. It moves by (velocity + animatedVelocity) × speedModifier. */
export interface Particle {
  position: Vec3;
  velocity: Vec3;
  /** Starts each step at zero. */
  animatedVelocity: Vec3;
  speedModifier: Float;
  /** Degrees a second, built afresh each step. */
  spin: Vec3;
  /** 1 or −1, by which the whole spin is multiplied. */
  spinSign: Float;
  /** It lies on a surface, which has taken back what this step's forces gave it. */
  rests: Bool;
  /** A moving surface has pushed it along, and given it no lasting speed. */
  isShoved: Bool;
  /** It has left its free path, which `position` follows until Homing has had its turn. */
  isHoming: Bool;
  alive: Bool;
  /** A share of its lifetime that it loses in this step. */
  lifeLost: Float;
}

export interface UpdateContext extends Context {
  readonly particle: Particle;
  /** Seconds. For a newborn, only the rest of the step. */
  readonly step: Float;
  /** In the world, or `undefined` for a sub-emitter, whose emitter is a particle that may be gone. */
  readonly emitterVelocity: Vec3 | undefined;
  readonly leavesEmitter: boolean;
  /** Whether a step is longer or shorter than a tick. */
  readonly isRetimed: boolean;
  /** Like `random`, and new at every tick. Over a longer step it is as near to ½ as the mean of that many draws. */
  randomThisTick(stream: string): Float;
  /** Its largest size as drawn, in metres. */
  diameter(): Float;
}

export interface MovedContext extends UpdateContext {
  /** In the world: where the particle was before the step. */
  readonly start: Vec3;
  /** Likewise, on its free path. */
  readonly freeStart: Vec3;
  /** In simulation space: its own velocity before the step's forces. */
  readonly startVelocity: Vec3;
  /** In simulation space: its total velocity at the end of the last step. */
  readonly lastVelocity: Vec3;
  /** Whether colliders may move, and so have their motions among the host's inputs. */
  readonly meetsMovers: boolean;
  /** Whether the host's inputs describe a height field. */
  readonly meetsGround?: boolean;
  /** The share of the step that it lives through. */
  readonly share: Float;
  /** In the world: how far the space that it rides on takes it in a whole step. */
  readonly carried: Vec3;
  readonly events: Events;
}

export interface LookContext extends Context {
  readonly look: Look;
  /** Seconds. */
  readonly age: Float;
  /** Of the total velocity, in simulation space, at an instance's scale of 1. */
  readonly speed: Float;
}

/** What a module's `feed` works with. It runs before each step, and with no seconds before an emit and after an edit. */
export interface FeedContext extends HostMoment {
  /** The length of the step, after `simulationSpeed`. */
  readonly seconds: number;
  /** The length of a step of the effect. */
  readonly stepSeconds: number;
  /** Since the system was played, at the end of the step. */
  readonly time: number;
  readonly loopPhase: number;
  /** Whether any particle will be stepped, and whether any will be born. If not, only what it remembers need be kept up. */
  readonly hasParticles: boolean;
  readonly hasBirths: boolean;
  /** Where the effect stands in the world. */
  readonly effectPose: Pose;
  /** The instance's own, which that pose includes. */
  readonly scale: number;
  /** Where it stood before the step: the same object, if it has not moved. */
  readonly previousEffectPose: Pose;
  /** The module's, at the last step, if there has been one. */
  readonly previousSettings: AnyValues | undefined;
  /** Kernels measure the world from this point. */
  readonly origin: Vector3;
  /** The system's simulation space. */
  readonly space: 'local' | 'world' | 'custom';
  /** The effect's, if it has any. */
  readonly parameters: HostParameters | undefined;
  readonly world: World;
  readonly moves: WorldMoves | undefined;
  /** Whether the kernels are built for colliders that move. */
  readonly meetsMovers: boolean;
  readonly meetsGround: boolean;
  readonly assets: Assets | undefined;
  /** What the game has told the system to emit from. */
  readonly gameSurface: GameSurface | undefined;
  readonly meshes: {
    /** The table of points on a dissolving mesh's edge, if the effect has that mesh. */
    edgeOf(name: string, effectPose: Pose): Int32Array | undefined;
  };
  /** The numbers that the module `remembers` from step to step. They are zero after a restart. */
  recall(index: number): number;
  remember(index: number, value: number): void;
  /** Appends a float to what kernels read as `hostInputs`. */
  write(value: number): void;
  /** Likewise for several, with no garbage however many. */
  writeAll(values: Float32Array | Float64Array, count?: number): void;
  /** Replaces the system's one large table, unless it holds this very array already. */
  setTable(words: Int32Array): void;
}

/** What a module does to particles. */
export interface Behavior<F extends Fields = Fields> {
  feed?(settings: Values<F>, host: FeedContext): void;
  birth?(inputs: Inputs<F>, context: BirthContext): void;
  /** Runs once the start values are in the state, in simulation space. */
  afterBirth?(inputs: Inputs<F>, context: Context & { readonly newborn: Pick<Newborn, 'alive'> }): void;
  /** Adds to the velocities and the spin. */
  update?(inputs: Inputs<F>, context: UpdateContext): void;
  /** Runs after every `update`, on the totals. */
  constrain?(inputs: Inputs<F>, context: UpdateContext): void;
  afterMove?(inputs: Inputs<F>, context: MovedContext): void;
  /** Runs last, when the speed of the step is known. */
  bySpeed?(inputs: Inputs<F>, context: UpdateContext & { readonly speed: Float }): void;
  look?(inputs: Inputs<F>, context: LookContext): void;
}

export interface Module<F extends Fields = Fields> extends Behavior<F> {
  readonly title: string;
  readonly help: string;
  /** For its reference page: formulas, costs, and choices made where Unity's behaviour is not documented. */
  readonly notes?: readonly string[];
  /** It has no enable box. */
  readonly alwaysOn?: boolean;
  /** No kernel reads any of its fields. */
  readonly onHost?: boolean;
  /** It can bring a particle to a stop, whose heading must then be remembered. */
  readonly canStop?: boolean;
  readonly fields: F;
  /** The game's list whose colliders it meets, besides its own `colliders`, which may be none. */
  meets?(settings: Values<F>): 'colliders' | 'triggers' | undefined;
  /** Fields whose work is left out of the kernels while they are 0. */
  readonly offAtZero?: readonly string[];
  /** How many numbers its `feed` keeps. */
  readonly remembers?: number;
  /** Only if some settings need no `feed`. */
  needsFeed?(settings: Values<F>): boolean;
  /** Widens how far particles can get. Without it, an effect that uses the module has no bounds, and is never culled. */
  reach?(settings: Values<NoInfer<F>>, reach: Reach): void;
  /** Only if it can lengthen a life. */
  lifetime?(settings: Values<F>, lifetime: Lifetime): void;
  gizmos?(settings: Values<F>, assets?: Pick<Assets, 'model'>): (Gizmo | MeshGizmo)[];
  /** Where Unity keeps it: in the system, in a material file, or nowhere, which an export reports. */
  readonly unity?: ModuleLayout<NoInfer<keyof F & string>> | 'material' | 'none';
}

export const enabledField = toggle(true, { help: doc('A module that is off keeps its settings and costs nothing.') });

export type Settings<M extends Module<Fields>> = Values<M['fields']> & { readonly enabled: boolean };

export function defineModule<F extends Fields>(module: Module<F>): Module<F> {
  return module;
}

export function totalVelocity({ velocity, animatedVelocity }: Particle): Vec3 {
  return velocity.add(animatedVelocity);
}
