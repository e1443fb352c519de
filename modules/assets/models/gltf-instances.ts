/** `EXT_mesh_gpu_instancing`: the copies become one mesh, so that each has vertices of its own to emit and dissolve. */
import type { GltfAccessors, GltfArrays } from './gltf-accessors';
import { type Attributes, type GltfMesh, indicesOf, type Primitive } from './gltf-meshes';
import { skinVertices } from './skinning';

interface Copy {
  readonly matrix: Float32Array;
  readonly isMirrored: boolean;
}

async function copiesOf(instances: Attributes, { accessors }: GltfArrays, arrays: GltfAccessors): Promise<Copy[]> {
  const [moves, turns, scales] = await Promise.all(
    ['TRANSLATION', 'ROTATION', 'SCALE'].map((name) => (name in instances ? arrays.read(instances[name]) : undefined)),
  );
  return Array.from({ length: accessors![Object.values(instances)[0]].count }, (_, i) => {
    const [x, y, z, w] = turns?.subarray(4 * i, 4 * i + 4) ?? [0, 0, 0, 1];
    const [sx, sy, sz] = scales?.subarray(3 * i, 3 * i + 3) ?? [1, 1, 1];
    const k = 2 / (x * x + y * y + z * z + w * w);
    const matrix = Float32Array.of(
      ...[1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w), 0].map((value) => value * sx),
      ...[k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w), 0].map((value) => value * sy),
      ...[k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y), 0].map((value) => value * sz),
      ...(moves?.subarray(3 * i, 3 * i + 3) ?? [0, 0, 0]),
      1,
    );
    return { matrix, isMirrored: sx * sy * sz < 0 };
  });
}

const repeated = (values: Float32Array, times: number): Float32Array =>
  new Float32Array(values.length * times).map((_, i) => values[i % values.length]);

/** The positions and normals of every copy. */
function placed(own: readonly Float32Array[], copies: readonly Copy[]): Float32Array[] {
  const [positions, normals] = own.map((values) => repeated(values, copies.length));
  const { length } = own[0];
  copies.forEach(({ matrix }, i) =>
    skinVertices(
      positions.subarray(i * length, (i + 1) * length),
      normals.subarray(i * length, (i + 1) * length),
      [],
      matrix,
    ),
  );
  return [positions, normals];
}

const shaping = ['POSITION', 'NORMAL'];

async function bake(
  primitive: Primitive,
  copies: readonly Copy[],
  gltf: GltfArrays,
  arrays: GltfAccessors,
): Promise<Primitive> {
  const vertexCount = gltf.accessors![primitive.attributes.POSITION].count;
  const shapeOf = (attributes: Attributes): Promise<Float32Array[]> =>
    Promise.all(
      shaping.map((name) => (name in attributes ? arrays.read(attributes[name]) : new Float32Array(3 * vertexCount))),
    );
  /** Tangents are left for the renderer to work out. */
  const add = async (attributes: Attributes, shape: Float32Array[]): Promise<Attributes> => {
    const added: Attributes = {};
    for (const [name, accessor] of Object.entries(attributes)) {
      if (name === 'TANGENT') continue;
      const values = shape[shaping.indexOf(name)] ?? repeated(await arrays.read(accessor), copies.length);
      added[name] = arrays.add(values, gltf.accessors![accessor].type);
    }
    return added;
  };

  const own = await shapeOf(primitive.attributes);
  const atRest = placed(own, copies);
  const targets: Attributes[] = [];
  for (const target of primitive.targets ?? []) {
    const morphed = (await shapeOf(target)).map((changes, k) => changes.map((change, i) => own[k][i] + change));
    targets.push(
      await add(
        target,
        placed(morphed, copies).map((values, k) => values.map((value, i) => value - atRest[k][i])),
      ),
    );
  }

  const corners = await indicesOf(primitive, gltf, arrays);
  const length = corners.length - (corners.length % 3);
  if (corners.some((vertex) => vertex >= vertexCount)) throw new Error('a triangle names a vertex that is not there');
  const indices = new Uint32Array(length * copies.length).map((_, i) => {
    const copy = Math.floor(i / length);
    return copy * vertexCount + corners[copies[copy].isMirrored ? length - 1 - (i % length) : i % length];
  });
  return {
    ...primitive,
    attributes: await add(primitive.attributes, atRest),
    indices: arrays.add(indices, 'SCALAR'),
    targets: primitive.targets && targets,
  };
}

export async function bakeInstances(
  mesh: GltfMesh,
  instances: Attributes,
  gltf: GltfArrays,
  arrays: GltfAccessors,
): Promise<GltfMesh> {
  const copies = await copiesOf(instances, gltf, arrays);
  return {
    ...mesh,
    primitives: await Promise.all(mesh.primitives.map((primitive) => bake(primitive, copies, gltf, arrays))),
  };
}
