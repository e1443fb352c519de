import { CreateBoxVertexData } from '@babylonjs/core/Meshes/Builders/boxBuilder.pure.js';
import { CreateCapsuleVertexData } from '@babylonjs/core/Meshes/Builders/capsuleBuilder.pure.js';
import { CreateCylinderVertexData } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.pure.js';
import { CreatePlaneVertexData } from '@babylonjs/core/Meshes/Builders/planeBuilder.pure.js';
import { CreateSphereVertexData } from '@babylonjs/core/Meshes/Builders/sphereBuilder.pure.js';
import type { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import { builtinPrefix } from '../../format/builtin';
import type { Model, Surface } from '../../assets/assets';
import { defaultsOf } from '../../fields/fields';
import { ringFields } from '../../stack/ring';
import { ringSurface } from '../../stack/ring-geometry';

/** Babylon's sphere has v = 0 at the top, unlike its other shapes. */
function uprightSphere(segments: number, slice: number): VertexData {
  const sphere = CreateSphereVertexData({ diameter: 1, segments, slice });
  sphere.uvs = Array.from(sphere.uvs!, (value) => 1 - value);
  return sphere;
}

/** Babylon's capsule has a v that runs past 0 to 1, so here it follows the height. */
function capsule(): VertexData {
  const data = CreateCapsuleVertexData({
    height: 2,
    radius: 0.5,
    tessellation: 24,
    subdivisions: 1,
    capSubdivisions: 6,
  });
  data.uvs = Array.from(data.uvs!, (value, i) => (i % 2 === 0 ? value : (data.positions![3 * (i >> 1) + 1] + 1) / 2));
  return data;
}

/** The sizes are those of Unity's primitives. */
const builders: Record<string, () => VertexData | Surface> = {
  box: () => CreateBoxVertexData({ size: 1 }),
  sphere: () => uprightSphere(10, 1),
  dome: () => uprightSphere(18, 0.5),
  ring: () => ringSurface(defaultsOf(ringFields)),
  quad: () => CreatePlaneVertexData({ size: 1 }),
  cylinder: () => CreateCylinderVertexData({ height: 2, diameter: 1, tessellation: 24 }),
  capsule,
};

export const builtinModels = Object.keys(builders).map((name) => builtinPrefix + name);

export function builtinModel(name: string): Model {
  if (!Object.hasOwn(builders, name)) throw new Error(`the built-in ones are ${Object.keys(builders).join(', ')}`);
  const { positions, normals, uvs, indices } = builders[name]();
  const rest = {
    positions: Float32Array.from(positions!),
    normals: Float32Array.from(normals!),
    uvs: Float32Array.from(uvs!),
    colors: new Float32Array((positions!.length / 3) * 4).fill(1),
    indices: Uint32Array.from(indices!),
  };
  return { rest, clips: [] };
}
