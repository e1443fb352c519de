/**
 * How far a system's particles can get, worked out from its settings alone. So both back ends have the same bounds, and
 * nothing is read back. Every figure errs high, and what cannot be foretold is `Infinity`.
 */
import type { PlacedSystem, System } from '../../format/effect';
import { limits } from '../../base/limits';
import { modelRadius } from '../../stack/geometry';
import { isMesh } from '../../stack/shape/fields';
import { type ModuleName, stackEntries } from '../../stack/stack';
import { mayBeNegative, most } from '../../fields/curve-range';
import { renderModeOf } from '../../stack/render-modes/render-modes';

/** So many metres, and so many more for each metre a second at which the effect moves. */
export type Span = readonly [metres: number, seconds: number];

export interface Reach {
  /** From the effect's origin to a particle's centre, and to the furthest that it shows or shines. */
  readonly centers: Span;
  readonly shown: Span;
  /** The same two figures, for each second. */
  readonly speed: Span;
  readonly size: number;
  /** Whether any particle stays where the effect was, as it moves on. */
  readonly staysBehind: boolean;
  readonly isInWorld: boolean;
}

/** `curlNoise` stays under this length even where all the vortices that meet are at their strongest, and aligned. */
const loudestNoise = 4.5;

/** One that is added later has no bounds until it is accounted for here. */
const knownMovers: readonly ModuleName[] = [
  'main',
  'velocityOverLifetime',
  'limitVelocityOverLifetime',
  'inheritVelocity',
  'forceOverLifetime',
  'rotationOverLifetime',
  'noise',
  'collision',
  'trigger',
];

const sum = (...spans: Span[]): Span => spans.reduce((a, b) => [a[0] + b[0], a[1] + b[1]]);
const times = ([metres, seconds]: Span, factor: number): Span =>
  factor === 0 ? [0, 0] : [metres && metres * factor, seconds && seconds * factor];
const widest = (spans: Span[]): Span => [0, 1].map((i) => Math.max(0, ...spans.map((span) => span[i]))) as never;

/** The longest life, in the system's own seconds. */
export function lifeOf({ main, lifetimeByEmitterSpeed: bySpeed }: System): number {
  if (main.ringBufferMode !== 'disabled') return Infinity;
  return most(main.startLifetime) * (bySpeed.enabled ? most(bySpeed.curve) : 1);
}

/** An uneven scale counts twice: it stretches what the world's forces have added, once the emitter turns. */
function magnification({ system, ancestors }: PlacedSystem): number {
  return [...ancestors, system].reduce((product, { transform }) => {
    const sizes = transform.scale.map(Math.abs);
    return (product * Math.max(1, ...sizes) * Math.max(...sizes)) / Math.min(...sizes);
  }, 1);
}

function shapeRadius({ shape }: System): number {
  if (!shape.enabled) return 0;
  const { shapeType: type, radius } = shape;
  if (type === 'dissolveEdge' || type === 'skinnedMeshRenderer') return Infinity;
  const beyond = type === 'coneVolume' ? Math.abs(shape.length) : type === 'donut' ? Math.abs(shape.donutRadius) : 0;
  const bare = isMesh(type) ? modelRadius(shape.mesh) : /^(box|rectangle)/.test(type) ? 1 : radius + beyond;
  const scaled = bare * Math.max(...shape.scale.map(Math.abs));
  return scaled + Math.abs(shape.normalOffset) + 2 * shape.randomPositionAmount + Math.hypot(...shape.position);
}

function noiseLevel({ noise }: System): number {
  if (!noise.enabled) return 0;
  const gain = noise.damping ? 1 : noise.frequency * Math.max(1, noise.octaveScale ** (noise.octaveCount - 1));
  const shaped = noise.remapEnabled ? 2 * most(noise.remap, noise.remapY, noise.remapZ) : loudestNoise * gain;
  return shaped * (noise.separateAxes ? most(noise.strength, noise.strengthY, noise.strengthZ) : most(noise.strength));
}

function sizeOf(system: System): number {
  const { main, noise } = system;
  const factors = [system.sizeOverLifetime, system.sizeBySpeed].map(({ enabled, separateAxes, size, x, y, z }) =>
    !enabled ? 1 : separateAxes ? most(x, y, z) : most(size),
  );
  const start = main.startSize3D ? most(main.startSize, main.startSizeY, main.startSizeZ) : most(main.startSize);
  return start * factors[0] * factors[1] * (1 + noiseLevel(system) * most(noise.sizeAmount));
}

/** How far colliders can push a particle that is inside one. */
function pushOf({ collision }: System, size: number): number {
  if (!collision.enabled) return 0;
  const { colliders, type, bounce, dampen } = collision;
  const mayWedge = colliders.length > 1 && colliders.some(({ shape }) => shape === 'plane');
  if (type === 'world' || mayWedge || most(bounce) > 1 || mayBeNegative(dampen) || most(dampen) > 2) return Infinity;
  const ends = colliders.map(
    ({ position, size: box, radius, height }) => 2 * Math.hypot(...position) + Math.hypot(...box, radius, height),
  );
  return Math.max(0, ...ends) + size * collision.radiusScale;
}

/** What lies above a speed limit L dies away as e^(−kt), so a particle with no animated velocity gets v/k + (L + g/k)·t. */
function brakedDistance(
  { main, limitVelocityOverLifetime: brake }: System,
  pull: number,
  life: number,
  step: number,
): number {
  if (!brake.enabled || brake.separateAxes || brake.dampen === 0) return Infinity;
  const seconds = -1 / (30 * Math.log(1 - brake.dampen)) + 2 * step * main.simulationSpeed;
  return most(main.startSpeed) * seconds + (most(brake.limit) + pull * seconds) * life;
}

/** From a particle's centre to the edge of its quad, its trail or its light. */
function marginOf({ renderer, trails, lights }: System, size: number, speed: Span): Span {
  const extent = renderModeOf({ renderer }).extent(renderer);
  const trail = trails.enabled ? most(trails.widthOverTrail) * (trails.sizeAffectsWidth ? size : 1) : 0;
  const light = lights.enabled ? most(lights.range) * (lights.sizeAffectsRange ? size : 1) : 0;
  return sum([Math.max(size * extent.size, trail, light), 0], times(speed, extent.speed ?? 0));
}

/** `parents` are those that spawn into it. */
export function reachOf(placed: PlacedSystem, parents: readonly Reach[], inheritsSize: boolean, step: number): Reach {
  const { system, ancestors } = placed;
  const { main, trails, collision, noise } = system;
  const { velocityOverLifetime: velocity, forceOverLifetime: force, inheritVelocity: inherit } = system;
  const scale = magnification(placed);
  // A prewarm may take longer steps.
  const longestStep = main.prewarm ? Math.max(step, main.duration / limits.prewarmSteps) : 0;
  const life = lifeOf(system) + 2 * Math.max(step * main.simulationSpeed, longestStep);
  const size = scale * sizeOf(system) * (inheritsSize ? Math.max(1, ...parents.map((parent) => parent.size)) : 1);
  const leavesEmitter = main.simulationSpace !== 'local' || parents.length > 0;

  const pull = 9.81 * most(main.gravityModifier) + (force.enabled ? most(force.x) + most(force.y) + most(force.z) : 0);
  const source = widest([[0, 1], ...parents.map(({ speed, isInWorld }): Span => (isInWorld ? speed : [Infinity, 0]))]);
  const inherited = times(source, inherit.enabled && leavesEmitter ? most(inherit.curve) : 0);
  const drift =
    noiseLevel(system) * most(noise.positionAmount) +
    (velocity.enabled ? most(velocity.x) + most(velocity.y) + most(velocity.z) + most(velocity.radial) : 0);
  // A speed limit can hand what is animated over to the lasting velocity.
  const animated = times(sum([drift, 0], inherited), system.limitVelocityOverLifetime.enabled ? 2 : 1);
  const modifier = velocity.enabled ? most(velocity.speedModifier) : 1;
  const speedAt = (age: number): Span =>
    times(sum([most(main.startSpeed) + (pull && pull * age), 0], animated), scale * Math.max(1, modifier));

  const orbits = velocity.enabled && most(velocity.orbitalX, velocity.orbitalY, velocity.orbitalZ) > 0;
  const axle = orbits ? 4 * most(velocity.orbitalOffsetX, velocity.orbitalOffsetY, velocity.orbitalOffsetZ) : 0;
  const offset = [...ancestors, system].reduce((far, { transform }) => far + Math.hypot(...transform.position), 0);
  const start = (leavesEmitter || orbits ? 3 : 1) * offset + shapeRadius(system) + axle + pushOf(system, size);
  const isUnknown =
    main.simulationSpace === 'custom' ||
    (orbits && (system.limitVelocityOverLifetime.enabled || collision.enabled)) ||
    (collision.enabled && animated[0] + animated[1] > 0) ||
    stackEntries.some(
      ([name, { update, constrain, afterMove }]) =>
        system[name].enabled && (update ?? constrain ?? afterMove) && !knownMovers.includes(name),
    );

  const born = sum(widest(parents.map(({ centers }) => centers)), [isUnknown ? Infinity : scale * start, 0]);
  const free = times(speedAt(life / 2), life);
  const braked = scale * Math.max(1, modifier) * brakedDistance(system, pull, life, step);
  const centers = sum(born, animated[0] + animated[1] === 0 && braked < free[0] ? [braked, 0] : free);
  const speed: Span = orbits ? [Infinity, 0] : speedAt(life);
  return {
    centers,
    shown: sum(centers, marginOf(system, size, speed)),
    speed,
    size,
    staysBehind: leavesEmitter || (trails.enabled && trails.worldSpace),
    isInWorld: main.simulationSpace === 'world',
  };
}
