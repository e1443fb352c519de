/** Stand-ins for the ends of beams and blades, for whatever aims a camera by particles. The effect is at the origin. */
import { Pose } from '../base/pose';
import type { ParticleSnapshot } from '../compiler/inspect';
import { hasBlade } from '../compiler/trail-marks';
import type { Vector3 } from '../fields/values';
import type { Effect, PlacedSystem } from '../format/effect';
import { drawsBeams } from '../stack/render-modes/render-modes';

const zero: Vector3 = [0, 0, 0];

const speck: ParticleSnapshot = {
  ...{ id: 0, age: 0, lifetime: 1, position: zero, velocity: zero, rotation: zero },
  size: [0.1, 0.1, 0.1],
  color: [1, 1, 1, 1],
};

function inEffect({ system, ancestors }: PlacedSystem, local: Vector3): Vector3 {
  const point = Float64Array.from(local);
  for (const { transform } of [...ancestors, system].reverse()) Pose.of(transform).transformPoint(point);
  return [point[0], point[1], point[2]];
}

/** A point on a socket is left to the outline of its mesh. */
function defaultPoints({ parameters, meshes }: Effect, name: string): readonly Vector3[] {
  const parameter = parameters.find((each) => each.name === name);
  if (meshes.some(({ sockets }) => sockets.some(({ point }) => point === name))) return [];
  return parameter?.type === 'path' ? parameter.default : parameter?.type === 'point' ? [parameter.default] : [];
}

function beamEnds(placed: PlacedSystem, effect: Effect, particle: ParticleSnapshot): ParticleSnapshot[] {
  const { target, end } = placed.system.renderer.beam;
  const [from, to] = [zero, end].map((point) => inEffect(placed, point));
  const [x, y, z] = particle.position.map((part, axis) => part + to[axis] - from[axis]);
  const points: readonly Vector3[] = target ? defaultPoints(effect, target) : [[x, y, z]];
  return points.map((position) => ({ ...particle, position }));
}

function bladeEnds(placed: PlacedSystem, effect: Effect): ParticleSnapshot[] {
  const { base, basePosition, tip, tipPosition } = placed.system.trails.blade;
  const pointsOf = (name: string, local: Vector3): readonly Vector3[] =>
    name ? defaultPoints(effect, name) : [inEffect(placed, local)];
  return [...pointsOf(base, basePosition), ...pointsOf(tip, tipPosition)].map((position) => ({ ...speck, position }));
}

export function stripEnds(
  placed: PlacedSystem,
  effect: Effect,
  particles: readonly ParticleSnapshot[],
): ParticleSnapshot[] {
  return [
    ...(drawsBeams(placed.system) ? particles.flatMap((particle) => beamEnds(placed, effect, particle)) : []),
    ...(hasBlade(placed.system) ? bladeEnds(placed, effect) : []),
  ];
}
