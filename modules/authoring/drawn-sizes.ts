import { memoized } from '../base/memoized';
import { allSystems, type Effect } from '../format/effect';
import type { Assets, Surface } from '../assets/assets';
import type { SystemState } from '../simulation/results';
import { surfaceOf } from '../stack/mesh-drawing';
import { drawsModel } from '../stack/render-modes/render-modes';
import { stripEnds } from './strip-ends';

/** The side of the cube about its origin that holds it. */
const sideOf = memoized(
  ({ positions }: Surface) => 2 * positions.reduce((most, value) => Math.max(most, Math.abs(value)), 0),
);

/**
 * For aiming a camera. A mesh particle's size only scales its model, which may be of any size, so it becomes metres.
 * The ends of beams and blades count as particles.
 */
export function withDrawnSizes(states: readonly SystemState[], effect: Effect, assets?: Assets): SystemState[] {
  return allSystems(effect).map((placed, i) => {
    const { renderer } = placed.system;
    const models = drawsModel({ renderer }) ? [renderer, ...renderer.otherModels] : [];
    const surfaces = models.flatMap(({ model }) => surfaceOf(model, renderer.ring, assets) ?? []);
    const ends = stripEnds(placed, effect, states[i].particles);
    if (surfaces.length === 0) return { ...states[i], particles: [...states[i].particles, ...ends] };
    const side = Math.max(...surfaces.map(sideOf)) * Math.max(...renderer.modelScale.map(Math.abs));
    const particles = states[i].particles.map(({ size: [x, y, z], ...particle }) => ({
      ...particle,
      size: [x * side, y * side, z * side] as const,
    }));
    return { ...states[i], particles: [...particles, ...ends] };
  });
}
