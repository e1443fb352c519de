import { memoized } from '../base/memoized';
import { Pose } from '../base/pose';
import type { ParticleSnapshot } from '../compiler/inspect';
import type { Vector3 } from '../fields/values';
import { allSystems, type Effect, type PlacedSystem } from '../format/effect';
import type { Assets, Surface } from '../assets/assets';
import type { SystemState } from '../simulation/results';
import { surfaceOf } from '../stack/mesh-drawing';
import { drawsBeams, drawsModel } from '../stack/render-modes/render-modes';

/** The side of the cube about its origin that holds it. */
const sideOf = memoized(
  ({ positions }: Surface) => 2 * positions.reduce((most, value) => Math.max(most, Math.abs(value)), 0),
);

/** Those of the beam that starts there, with the effect at the origin. */
function beamPointsOf({ system, ancestors }: PlacedSystem, { parameters }: Effect, start: Vector3): readonly Vector3[] {
  const { target, end } = system.renderer.beam;
  const parameter = parameters.find(({ name }) => name === target);
  if (parameter?.type === 'path') return parameter.default;
  if (parameter?.type === 'point') return [parameter.default];
  const way = Float64Array.from(end);
  for (const { transform } of [...ancestors, system].reverse())
    Pose.of({ ...transform, position: [0, 0, 0] }).transformPoint(way);
  return [[start[0] + way[0], start[1] + way[1], start[2] + way[2]]];
}

/**
 * For aiming a camera. A mesh particle's size only scales its model, which may be of any size, so it becomes metres.
 * A beam's particle also stands at each of its points.
 */
export function withDrawnSizes(states: readonly SystemState[], effect: Effect, assets?: Assets): SystemState[] {
  return allSystems(effect).map((placed, i) => {
    const { renderer } = placed.system;
    if (drawsBeams(placed.system)) {
      const along = (particle: ParticleSnapshot): ParticleSnapshot[] => [
        particle,
        ...beamPointsOf(placed, effect, particle.position).map((position) => ({ ...particle, position })),
      ];
      return { ...states[i], particles: states[i].particles.flatMap(along) };
    }
    const models = drawsModel({ renderer }) ? [renderer, ...renderer.otherModels] : [];
    const surfaces = models.flatMap(({ model }) => surfaceOf(model, renderer.ring, assets) ?? []);
    if (surfaces.length === 0) return states[i];
    const side = Math.max(...surfaces.map(sideOf)) * Math.max(...renderer.modelScale.map(Math.abs));
    const particles = states[i].particles.map(({ size: [x, y, z], ...particle }) => ({
      ...particle,
      size: [x * side, y * side, z * side] as const,
    }));
    return { ...states[i], particles };
  });
}
