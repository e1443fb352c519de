/** A game with many meshes of its own. */
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { type Crowd, crowd } from './crowds';
import { scatter } from './places';
import type { Load, Stage } from './stage';

/** The boxes, each a draw, stand all over the ground that the effects play on. */
export async function amongBoxes(stage: Stage, { boxes, ...effects }: Crowd & { boxes: number }): Promise<Load> {
  const { scene } = stage;
  new HemisphericLight('sky', Vector3.Up(), scene);
  const material = new StandardMaterial('box', scene);
  for (const place of scatter(boxes, 7)) {
    const box = CreateBox('box', { size: 0.6 }, scene);
    box.material = material;
    box.position.set(...place);
  }
  await scene.whenReadyAsync();
  return crowd(stage, effects);
}
