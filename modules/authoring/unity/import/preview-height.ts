/** A prefab does not say where the ground is. One that is made for the air is shown above the stage's. */
import { Pose, unmoved } from '../../../base/pose';
import { largestValue } from '../../../fields/curves';
import type { System } from '../../../format/effect';
import { drawsModel, drawsParticles } from '../../../stack/render-modes/render-modes';

const chestHeight = 1.5;

/** Whether a ground at the height of the origin would spoil it. */
function needsAir(system: System, pose: Pose): boolean {
  const { main, shape, emission, material } = system;
  const place = new Float64Array(3);
  pose.transformPoint(place);
  if (!system.active || !emission.enabled || !drawsParticles(system) || Math.abs(place[1] + shape.position[1]) > 0.05)
    return false;
  // A mesh that stays there would be faded away, or cut in half if only its outline shows.
  if (largestValue(main.startSpeed) === 0)
    return drawsModel(system) && (material.softDistance > 0 || material.rim.alpha !== 0);
  const aim = Pose.of({ position: [0, 0, 0], rotation: shape.rotation, scale: [1, 1, 1] }).applyParent(pose);
  const isJet = shape.enabled && shape.shapeType === 'cone' && shape.angle <= 15 && shape.radius < 0.5;
  return isJet && Math.abs(aim.axisPart(2, 1)) < 0.1;
}

function anyNeedsAir(systems: readonly System[], parent: Pose): boolean {
  return systems.some((system) => {
    const pose = Pose.of(system.transform).applyParent(parent);
    return needsAir(system, pose) || anyNeedsAir(system.children, pose);
  });
}

export const previewHeightOf = (systems: readonly System[]): number =>
  anyNeedsAir(systems, unmoved) ? chestHeight : 0;
