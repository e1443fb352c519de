/** Fits a plain effect into its place in another: its names, its space and its time. */
import { EffectError } from '../../base/effect-error';
import { limits } from '../../base/limits';
import { Pose } from '../../base/pose';
import type { Parameter } from '../../fields/parameters';
import type { Vector3 } from '../../fields/values';
import { type Effect, type EffectMesh, mapSystems, type Transform } from '../../format/effect';
import { mapTextFields } from '../../format/text-fields';
import { transformOf } from '../../format/transform-of';
import type { Collider, ForceField, Placeable } from '../../stack/world';
import { retimed } from './curve-edits';
import { meanScale, scaledVector } from './groups';

/** Where and when a nested effect plays in the outer one. */
export interface Place {
  /** What the names of its systems, meshes and signals start with. */
  readonly prefix: string;
  /** The outer effect's signals. Those of its own that have one of these names are the same signal. */
  readonly sharedSignals: readonly string[];
  /** The transforms from the top level down to its own. */
  readonly line: readonly Transform[];
  /** The signal that it waits for, and when the outer effect's list has that. */
  readonly startOn: string;
  readonly signalTime: number | undefined;
  readonly delay: number;
}

function withNames(inner: Effect, { prefix, sharedSignals }: Place): Effect {
  const prefixed = (name: string): string => {
    if (prefix.length + name.length > limits.nameLength)
      throw new EffectError(`the name "${prefix}${name}" passes the limit of ${limits.nameLength} characters.`);
    return prefix + name;
  };
  const link = (name: string): string => name && prefixed(name);
  const signal = (name: string): string => (sharedSignals.includes(name) ? name : link(name));
  const linked = mapTextFields(inner, (value, { kind }) => (kind === 'system' ? link(value) : value));
  return {
    ...mapSystems(linked, ({ name, main, shape, ...system }) => ({
      ...system,
      name: prefixed(name),
      main: { ...main, startOn: signal(main.startOn), stopOn: signal(main.stopOn) },
      // None means the first mesh, which in the outer effect may be another.
      shape: { ...shape, dissolvingMesh: link(shape.dissolvingMesh || (inner.meshes[0]?.name ?? '')) },
    })),
    meshes: inner.meshes.map(({ name, dissolve, ...mesh }) => ({
      ...mesh,
      name: prefixed(name),
      dissolve: { ...dissolve, mask: link(dissolve.mask) },
    })),
    signals: inner.signals.map((each) => ({ ...each, name: signal(each.name) })),
    cues: inner.cues.map((cue) => ({ ...cue, after: signal(cue.after), loopsWith: link(cue.loopsWith) })),
  };
}

/** Systems move with their parent. This moves what is measured in the effect's space. */
function withSpace(inner: Effect, { line }: Place): Effect {
  const pose = line.reduceRight((own, transform) => own.applyParent(Pose.of(transform)), new Pose());
  if (pose.equals(new Pose())) return inner;
  const scale = meanScale(pose.values.subarray(7));
  const turned = new Pose().copy(pose);
  turned.values.fill(0, 0, 3);
  const point = (place: Vector3): Vector3 => {
    const parts = Float64Array.from(place);
    pose.transformPoint(parts);
    return [parts[0], parts[1], parts[2]];
  };
  /** One at a point is measured from there, and the point has moved already. */
  const moved = (thing: Placeable): Transform =>
    transformOf(Pose.of({ ...thing, scale: [1, 1, 1] }).applyParent(thing.point ? turned : pose));
  const collider = <Own extends Collider>(own: Own): Own => {
    const { position, rotation, scale: axes } = moved(own);
    const size = own.size.map((part, axis) => part * Math.abs(axes[axis]));
    // A plane that is mirrored along its Y faces the other way.
    const facing =
      axes[1] < 0 ? transformOf(flipped().applyParent(Pose.of({ position, rotation, scale: [1, 1, 1] }))) : undefined;
    return {
      ...own,
      position,
      rotation: facing?.rotation ?? rotation,
      size,
      radius: own.radius * scale,
      height: own.height * scale,
    };
  };
  const field = <Own extends ForceField>(own: Own): Own => {
    const { position, rotation, scale: axes } = moved(own);
    const [startRange, endRange, length] = scaledVector([own.startRange, own.endRange, own.length], scale);
    const direction = own.direction.map((part, axis) => (axes[axis] < 0 ? -part : part));
    const strength = own.strength * (own.type === 'drag' ? 1 : scale);
    return { ...own, position, rotation, startRange, endRange, length, direction, strength };
  };
  const parameter = (own: Parameter): Parameter => {
    if (own.type === 'point') return { ...own, default: point(own.default) };
    return own.type === 'path' ? { ...own, default: own.default.map(point) } : own;
  };
  return {
    ...mapSystems(inner, ({ collision, trigger, externalForces, ...system }) => ({
      ...system,
      collision: { ...collision, colliders: collision.colliders.map(collider) },
      trigger: { ...trigger, colliders: trigger.colliders.map(collider) },
      externalForces: { ...externalForces, forceFields: externalForces.forceFields.map(field) },
    })),
    parameters: inner.parameters.map(parameter),
    meshes: inner.meshes.map((mesh) => ({
      ...mesh,
      transform: transformOf(Pose.of(mesh.transform).applyParent(pose)),
    })),
  };
}

const flipped = (): Pose => Pose.of({ position: [0, 0, 0], rotation: [0, 0, 180], scale: [1, 1, 1] });

function delayedMesh(mesh: EffectMesh, delay: number): EffectMesh {
  const { dissolve } = mesh;
  const duration = dissolve.duration + delay;
  const amount = retimed(dissolve.amount, dissolve.duration / duration, delay / duration);
  return delay > 0 ? { ...mesh, dissolve: { ...dissolve, duration, amount } } : mesh;
}

/** Its systems get their delay as those of a group do. This delays what counts from the start of the effect. */
function withTime(inner: Effect, { startOn, signalTime, delay }: Place): Effect {
  const timed =
    inner.meshes.length > 0 ? 'meshes' : inner.signals.some((each) => each.automatic) && 'automatic signals';
  if (startOn && timed) throw new EffectError(`it cannot wait for "${startOn}", since its ${timed} go by the clock.`);
  const start = startOn ? signalTime : 0;
  return {
    ...inner,
    meshes: inner.meshes.map((mesh) => delayedMesh(mesh, delay)),
    signals: start === undefined ? [] : inner.signals.map((each) => ({ ...each, time: each.time + start + delay })),
    cues: inner.cues.map((cue) => (cue.after ? cue : { ...cue, after: startOn, time: cue.time + delay })),
  };
}

/** Throws an `EffectError` with the cause. */
export function embedded(inner: Effect, place: Place): Effect {
  return withTime(withSpace(withNames(inner, place), place), place);
}
