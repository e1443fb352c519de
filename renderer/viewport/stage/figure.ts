import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateCapsule } from '@babylonjs/core/Meshes/Builders/capsuleBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';

type Point = [x: number, y: number, z: number];
type Limb = [from: Point, to: Point, radius: number];

/** Metres. The top of the head is at 1.8. */
const middle: Limb[] = [
  [[0, 1.66, 0], [0, 1.705, 0], 0.095],
  [[0, 1.48, 0], [0, 1.6, 0], 0.045],
  [[-0.15, 1.43, 0], [0.15, 1.43, 0], 0.075],
  [[-0.06, 0.97, 0], [0.06, 0.97, 0], 0.105],
];
const oneSide: Limb[] = [
  [[0.065, 1.37, 0], [0.04, 1.04, 0], 0.105],
  [[0.2, 1.43, 0], [0.25, 1.14, 0.01], 0.05],
  [[0.25, 1.14, 0.01], [0.27, 0.83, -0.05], 0.04],
  [[0.09, 0.93, 0], [0.11, 0.52, -0.01], 0.075],
  [[0.11, 0.5, -0.01], [0.12, 0.08, 0.01], 0.055],
  [[0.12, 0.04, 0.03], [0.135, 0.04, -0.12], 0.04],
];

/** A person of 1.8 m who stands beside the origin, for scale. */
export function addFigure(scene: Scene): Mesh {
  const mirrored = ([x, y, z]: Point): Point => [-x, y, z];
  const otherSide = oneSide.map(([from, to, radius]): Limb => [mirrored(from), mirrored(to), radius]);
  const limbs = [...middle, ...oneSide, ...otherSide].map(([start, end, radius]) => {
    const [from, to] = [new Vector3(...start), new Vector3(...end)];
    const limb = CreateCapsule('limb', { radius, height: Vector3.Distance(from, to) + 2 * radius }, scene);
    limb.position = Vector3.Center(from, to);
    const along = to.subtract(from).normalize();
    limb.rotationQuaternion = Quaternion.FromUnitVectorsToRef(Vector3.Up(), along, new Quaternion());
    return limb;
  });
  const material = new StandardMaterial('figure', scene);
  material.diffuseColor.set(0.34, 0.36, 0.42);
  material.specularColor.setAll(0.04);
  material.maxSimultaneousLights = 8;
  const figure = Object.assign(Mesh.MergeMeshes(limbs)!, { material, receiveShadows: true, isPickable: false });
  figure.position.set(1.4, 0, 0.4);
  return figure;
}
