/** The stage's hilly ground, as a mesh to see and as a height field to collide with. */
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { editorWorld } from '../../../modules/authoring/editor-world';
import { createHeightField } from '../../../modules/runtime/height-fields';
import type { WorldInput } from '../../../modules/stack/world';

/** In metres from the origin along X and Z. The hills die away between the two, into a plain that ends at the last. */
const [wholeTo, flatFrom, plainTo] = [12, 20, 1e4];
const spacing = 0.25;

export function hillHeight(x: number, z: number): number {
  const share = Math.min(Math.max((flatFrom - Math.max(Math.abs(x), Math.abs(z))) / (flatFrom - wholeTo), 0), 1);
  return 0.35 * Math.sin(0.9 * x) * Math.cos(0.7 * z) * share * share * (3 - 2 * share);
}

const marksTo = (end: number): number[] => Array.from({ length: (2 * end) / spacing + 1 }, (_, i) => i * spacing - end);

export function createHills(scene: Scene): Mesh {
  const marks = [-plainTo, ...marksTo(flatFrom), plainTo];
  const side = marks.length;
  const positions = marks.flatMap((z) => marks.flatMap((x) => [x, hillHeight(x, z), z]));
  const indices = Array.from({ length: side * (side - 1) }, (_, i) => i).flatMap((i) =>
    i % side < side - 1 ? [i, i + 1, i + side + 1, i, i + side + 1, i + side] : [],
  );
  const normals: number[] = [];
  VertexData.ComputeNormals(positions, indices, normals);
  const hills = new Mesh('hills', scene);
  Object.assign(new VertexData(), { positions, indices, normals }).applyToMesh(hills);
  return hills;
}

let hillyWorld: WorldInput | undefined;

/** What `world` collision meets on the stage. It is the same object for the same ground. */
export function stageWorld({ hills }: { readonly hills?: boolean } = {}): WorldInput {
  if (!hills) return editorWorld;
  if (hillyWorld) return hillyWorld;
  const end = 3 * flatFrom;
  const marks = marksTo(end);
  return (hillyWorld = {
    heightField: createHeightField({
      heights: marks.flatMap((z) => marks.map((x) => hillHeight(x, z))),
      columns: marks.length,
      size: [2 * end, 2 * end],
    }),
  });
}
