import { memoized } from '../base/memoized';
import { allSystems, type Effect } from '../format/effect';
import type { Assets, Model } from '../assets/assets';
import type { SystemState } from '../simulation/results';
import { drawsModel } from '../stack/render-modes/render-modes';

/** The side of the cube about its origin that holds it. */
const sideOf = memoized(
  ({ rest }: Model) => 2 * rest.positions.reduce((most, value) => Math.max(most, Math.abs(value)), 0),
);

/** For aiming a camera. A mesh particle's size only scales its model, which may be of any size, so it becomes metres. */
export function withDrawnSizes(states: readonly SystemState[], effect: Effect, assets?: Assets): SystemState[] {
  return allSystems(effect).map(({ system: { renderer } }, i) => {
    const model = drawsModel({ renderer }) && assets?.model(renderer.model);
    if (!model) return states[i];
    const side = sideOf(model);
    const particles = states[i].particles.map(({ size: [x, y, z], ...particle }) => ({
      ...particle,
      size: [x * side, y * side, z * side] as const,
    }));
    return { ...states[i], particles };
  });
}
