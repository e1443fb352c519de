/** The parameters of one instance: what the game has set, and their paths through its frames and steps. */
import { dequal } from 'dequal';
import { memoized } from '../../base/memoized';
import { Pose } from '../../base/pose';
import type { BoundParameters } from '../../compiler/bound-parameters';
import type { ParameterType, ParameterValue } from '../../fields/parameters';
import type { Gradient, Vector3 } from '../../fields/values';
import type { Effect, PlacedSystem } from '../../format/effect';
import { findNamed } from '../../format/parameters';
import type { HostParameters, ParameterMoment } from '../../stack/parameter-readers';
import type { StepInputs } from '../step-inputs';
import { checked, checkedNodes, checkGiven, type SceneOptions } from './given-values';
import { Socket, type SocketOwner } from './socket';
import { type Sample, Track } from './track';
import { writeTrack } from './write-parameters';

export interface ParameterOptions extends SceneOptions {
  /** Writes where a node stands, in the simulation's space. */
  readonly locateNode?: (node: unknown, pose: Pose) => void;
  /** Keep every call and move by step, so that `seek` replays them. */
  readonly record?: boolean;
}

/** What a spawn or a new instance starts with. */
export interface StartValues {
  readonly variant?: string;
  readonly parameters?: Readonly<Record<string, unknown>>;
}

/** The parts of a simulation that it needs. */
interface Owner extends SocketOwner {
  readonly options: ParameterOptions;
  readonly past: { readonly forecast: { readonly memory: number }; doubt(seconds: number): void };
  readonly group: { readonly plan: { readonly all: readonly PlacedSystem[] } };
  readonly timeline: {
    readonly steps: number;
    readonly lag: number;
    readonly standsStill: boolean;
    readonly now: StepInputs;
    readonly stepped: StepInputs;
    locate(): void;
    perform(action: () => void): void;
  };
}

/** Puts the values back as they were at some moment. */
export interface KeptValues {
  readonly isCurrent: boolean;
  restore(): void;
}

const nodePose = new Pose();
const place = new Float64Array(3);
const top = [] as const;

/** The names of the points that colliders sit at. */
const colliderPointsOf = memoized((all: readonly PlacedSystem[]) =>
  all
    .flatMap(({ system: { collision } }) => (collision.enabled ? collision.colliders : []))
    .flatMap(({ point }) => point || []),
);
/** Vectors share source 1, and each choice of nodes has another. */
let sources = 1;

/** Throws the `FieldError` that starting with these would, before anything has changed. */
export function checkStart(effect: Effect, { variant, parameters = {} }: StartValues, scene: SceneOptions): void {
  if (variant !== undefined) findNamed(effect.variants, 'variant', variant, top);
  for (const name in parameters)
    checkGiven(findNamed(effect.parameters, 'parameter', name, top), parameters[name] ?? null, scene);
}

export class LiveParameters implements HostParameters {
  /** From the effect to the farthest that a point has been within the lives of its particles. */
  reach = 0;
  private effect!: Effect;
  /** As the game has it. Each sample says which one counts at its own moment. */
  variant: string | undefined = undefined;
  private tracks: readonly Track[] = [];
  /** It also has those that an edit has removed, which the systems read until they have taken that edit. */
  private readonly byName = new Map<string, Track>();
  private hasPoints = false;
  /** That distance in two spells of the forecast's memory, as in `RecentPast`. */
  private farthest = 0;
  private farthestBefore = 0;
  private spellSeconds = 0;

  constructor(private readonly owner: Owner) {}

  /** Whether every step to come would see the same values. */
  get isSteady(): boolean {
    const { tracks } = this;
    for (let i = 0; i < tracks.length; i++) {
      const { followsNodes, socket, now, frameStart, stepped } = tracks[i];
      if (followsNodes || socket || !now.equals(frameStart) || !now.equals(stepped)) return false;
    }
    return true;
  }

  /** What the game has set stays, where the name and the type do. A number keeps within its new range. */
  take(effect: Effect): this {
    const { parameters, variants } = effect;
    const isSame = parameters === this.effect?.parameters && variants === this.effect.variants;
    const hasOtherMeshes = effect.meshes !== this.effect?.meshes;
    this.effect = effect;
    if (isSame && !hasOtherMeshes) return this;
    const before = this.tracks;
    this.tracks = parameters.map((parameter) => {
      const known = this.byName.get(parameter.name);
      const track = known?.parameter.type === parameter.type ? known : new Track(parameter);
      track.declare(parameter, variants);
      track.socket = Socket.of(parameter.name, effect, this.owner);
      return track;
    });
    for (const track of this.tracks) this.byName.set(track.name, track);
    for (const track of before) if (!this.tracks.includes(track)) track.unset();
    this.hasPoints = this.tracks.some(({ hasPoints }) => hasPoints);
    this.choose(variants.find(({ name }) => name === this.variant)?.name);
    for (const track of this.tracks) if (!before.includes(track)) track.settle();
    return this;
  }

  /** Throws a `FieldError`, and then changes nothing. `null` goes back to the default. */
  set(name: string, value: unknown): void {
    const track = this.trackNamed(name);
    const { given, nodes } = track;
    // A game may give the same gradient in every frame, and each new one needs tables.
    if (given.gradient && dequal(value, given.gradient)) return;
    checkGiven(track.parameter, value, this.owner.options);
    let follows = false;
    let isSameChoice = given.source > 1;
    for (let i = 0; track.hasPoints && i < Math.max(nodes.length, checked.length / 3); i++) {
      const node = 3 * i < checked.length ? checkedNodes[i] : undefined;
      isSameChoice &&= node === nodes[i];
      follows ||= !!node;
      nodes[i] = node;
      checkedNodes[i] = undefined;
    }
    if (follows) checked.source = isSameChoice ? given.source : ++sources;
    track.followsNodes = follows;
    checked.variant = this.variant;
    given.copy(checked);
    if (follows) this.follow(track);
    track.now.copy(given);
    if (this.owner.options.record) this.recordGiven(track);
  }

  /** A copy. Points are in the scene's world. */
  get(name: string): ParameterValue {
    const track = this.trackNamed(name);
    const { given, parameter, hasPoints } = track;
    if (hasPoints) this.owner.timeline.locate();
    const { numbers, length, gradient } = track.orDefault(given);
    if (gradient) return structuredClone(gradient);
    if (!hasPoints) return length === 1 ? numbers[0] : (numbers.slice(0, 4) as never);
    const points = Array.from({ length: length / 3 }, (_, i): Vector3 => {
      place.set(numbers.slice(3 * i, 3 * i + 3));
      const { effect } = this.owner.timeline.now;
      if (given.source === 0 && !track.socket?.locate('now', effect, place)) effect.transformPoint(place);
      return [place[0], place[1], this.owner.options.rightHanded ? 0 - place[2] : place[2]];
    });
    return parameter.type === 'path' ? points : points[0];
  }

  /** Its values stand in for the defaults. Throws a `FieldError`. */
  setVariant(name: string | null | undefined): void {
    const found =
      name === undefined || name === null ? undefined : findNamed(this.effect.variants, 'variant', name, top).name;
    if (this.owner.options.record) this.owner.timeline.perform(() => this.choose(found));
    else this.choose(found);
  }

  /** For values that `checkStart` has passed. */
  start({ variant, parameters }: StartValues): void {
    if (variant !== undefined) this.setVariant(variant);
    for (const name in parameters) this.set(name, parameters[name] ?? null);
  }

  /** Back to the defaults, with no hold on any node. */
  revert(): void {
    for (let i = 0; i < this.tracks.length; i++) this.tracks[i].unset();
    this.choose(undefined);
    this.forget();
  }

  /** For when nothing is alive and a new recording begins, with the values as they stand. */
  forget(): void {
    this.reach = this.farthest = this.farthestBefore = this.spellSeconds = 0;
    this.settle();
    if (!this.owner.options.record) return;
    this.setVariant(this.variant);
    for (const track of this.tracks) {
      track.recorded = undefined;
      this.recordGiven(track);
    }
  }

  /** Before a replay, whose first actions bring back what had been set at the start. */
  rewind(): void {
    if (this.owner.options.record) for (const track of this.tracks) track.unset();
    this.settle();
  }

  /** Brings the present up to date, once the effect has been located. */
  locate(): void {
    const { tracks } = this;
    for (let i = 0; i < tracks.length; i++) {
      if (tracks[i].followsNodes) this.follow(tracks[i]);
      tracks[i].now.copy(tracks[i].given);
    }
    if (this.hasPoints) this.measure('now', this.owner.timeline.now.effect);
  }

  /** For a call that waits its turn, or that is replayed. */
  keep(): KeptValues {
    const kept = this.tracks.map(({ now }) => [now, now.clone()] as const);
    return {
      get isCurrent() {
        return kept.every(([now, was]) => now.equals(was));
      },
      restore: () => kept.forEach(([now, was]) => now.copy(was)),
    };
  }

  /** Takes the points to where they are now, with no path between. */
  settle(): void {
    for (let i = 0; i < this.tracks.length; i++) this.tracks[i].settle();
  }

  /** The next frame's paths start at that moment. */
  startFrameAt(moment: 'now' | 'stepped'): void {
    const { tracks } = this;
    for (let i = 0; i < tracks.length; i++) tracks[i].frameStart.copy(tracks[i][moment]);
  }

  /** Once the timeline has begun a step, which ends a share of the way through the frame. With none, it is as recorded. */
  step(share: number | undefined): void {
    const { tracks, owner } = this;
    const { steps } = owner.timeline;
    for (let i = 0; i < tracks.length; i++) {
      const track = tracks[i];
      const { previous, stepped } = track;
      if (share === undefined && owner.options.record) {
        previous.copy(stepped);
        stepped.copy(track.recorded?.get(steps) ?? this.unrecorded(track));
        continue;
      }
      track.step(share ?? 1);
      if (!owner.options.record) continue;
      // Replaying the calls of `set` gives all but the points on their way.
      if (track.followsNodes || !stepped.equals(track.now)) (track.recorded ??= new Map()).set(steps, stepped.clone());
      else track.recorded?.delete(steps);
    }
    if (!this.hasPoints) return;
    if ((this.spellSeconds += this.effect.step) > owner.past.forecast.memory) {
      this.farthestBefore = this.farthest;
      this.farthest = this.spellSeconds = 0;
    }
    this.measure('stepped', owner.timeline.stepped.effect);
    this.measure('now', owner.timeline.now.effect);
    this.noteSweeps();
  }

  /** Tells a system's kernels. With no `from`, it is for a draw or for births between steps. */
  write(bound: BoundParameters | undefined, origin: Vector3, to: StepInputs, from?: StepInputs): void {
    if (!bound) return;
    const { slots } = bound;
    for (let i = 0; i < slots.length; i++)
      writeTrack(this.byName.get(slots[i].name)!, slots[i], origin, to.effect, from?.effect);
  }

  typeOf(name: string): ParameterType | undefined {
    return this.byName.get(name)?.parameter.type;
  }

  number(name: string, at: ParameterMoment): number {
    return this.byName.get(name)!.at(at).numbers[0];
  }

  color(name: string, at: ParameterMoment, into: Float64Array): void {
    const { numbers } = this.byName.get(name)!.at(at);
    for (let i = 0; i < 4; i++) into[i] = numbers[i];
  }

  gradient(name: string, at: ParameterMoment): Gradient {
    return this.byName.get(name)!.at(at).gradient!;
  }

  pathLength(name: string, at: ParameterMoment): number {
    return this.byName.get(name)!.at(at).length / 3;
  }

  point(name: string, at: ParameterMoment, effectPose: Pose, into: Float64Array, index = 0): void {
    this.byName.get(name)!.point(at, effectPose, into, index);
  }

  private trackNamed(name: string): Track {
    return findNamed(this.tracks, 'parameter', name, top);
  }

  private choose(name: string | undefined): void {
    const { tracks } = this;
    this.variant = name;
    for (let i = 0; i < tracks.length; i++) tracks[i].given.variant = tracks[i].now.variant = name;
  }

  /** A point whose node has been disposed of stays where it was. */
  private follow({ nodes, given }: Track): void {
    const { isNode, locateNode } = this.owner.options;
    for (let i = 0; i < nodes.length; i++) {
      if (!nodes[i] || !isNode!(nodes[i])) {
        nodes[i] = undefined;
        continue;
      }
      locateNode!(nodes[i], nodePose);
      for (let axis = 0; axis < 3; axis++) given.numbers[3 * i + axis] = nodePose.values[axis];
    }
  }

  private recordGiven(track: Track): void {
    const [value, nodes, { followsNodes }] = [track.given.clone(), [...track.nodes], track];
    this.owner.timeline.perform(() => {
      track.now.copy(track.given.copy(value));
      track.keepInRange();
      track.nodes.splice(0, Infinity, ...nodes);
      track.followsNodes = followsNodes;
    });
  }

  /** Past the end of the recording, a node is taken to stand still. */
  private unrecorded({ followsNodes, stepped, now }: Track): Sample {
    return followsNodes && stepped.joins(now) ? stepped : now;
  }

  /** A collider that moves can throw particles any distance. One that the effect leaves behind moves against those that ride. */
  private noteSweeps(): void {
    const { group, past, timeline } = this.owner;
    const names = colliderPointsOf(group.plan.all);
    for (let i = 0; i < names.length; i++) {
      const { previous, stepped, socket } = this.byName.get(names[i])!;
      const moves =
        stepped.source === 0 ? socket : !timeline.standsStill || (previous.joins(stepped) && !previous.equals(stepped));
      if (moves) past.doubt(past.forecast.memory);
    }
  }

  private measure(moment: ParameterMoment, effectPose: Pose): void {
    const { tracks } = this;
    const { values } = effectPose;
    for (let t = 0; t < tracks.length; t++) {
      const count = tracks[t].hasPoints ? tracks[t].at(moment).length / 3 : 0;
      for (let i = 0; i < count; i++) {
        tracks[t].point(moment, effectPose, place, i);
        const squared = (place[0] - values[0]) ** 2 + (place[1] - values[1]) ** 2 + (place[2] - values[2]) ** 2;
        this.farthest = Math.max(this.farthest, Math.sqrt(squared));
      }
    }
    this.reach = Math.max(this.farthest, this.farthestBefore);
  }
}
