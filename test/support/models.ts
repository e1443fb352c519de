import type { Surface } from '../../modules/assets/assets';
import { AssetLibrary } from '../../modules/simulation/asset-library';
import { babylonModels } from '../../modules/babylon/models/babylon-models';

/** A library over files held in memory. */
export function libraryOf(files: Record<string, string | Uint8Array> = {}) {
  return new AssetLibrary(async (reference) => {
    if (!(reference in files)) throw new Error('there is no such file');
    return new Uint8Array(Buffer.from(files[reference]));
  }, babylonModels);
}

export function triples(values: ArrayLike<number>) {
  return Array.from({ length: values.length / 3 }, (_, i) => [0, 1, 2].map((axis) => values[3 * i + axis]));
}

/** Collects arrays into one buffer, and builds the parts of a glTF that describe them. */
export class GltfBuilder {
  private readonly chunks: Buffer[] = [];
  private readonly accessors: object[] = [];
  private readonly bufferViews: object[] = [];

  get buffer() {
    return Buffer.concat(this.chunks);
  }

  /** Returns the accessor's number. */
  add(type: 'SCALAR' | 'VEC2' | 'VEC3' | 'VEC4', values: number[], Kind: any = Float32Array, more: object = {}) {
    const bytes = Buffer.from(Kind.from(values).buffer);
    const componentType = { Float32Array: 5126, Uint32Array: 5125, Uint16Array: 5123, Int16Array: 5122 }[
      Kind.name as string
    ];
    const bufferView =
      this.bufferViews.push({ buffer: 0, byteOffset: this.buffer.length, byteLength: bytes.length }) - 1;
    this.chunks.push(bytes);
    return (
      this.accessors.push({ bufferView, componentType, type, count: values.length / (Number(type[3]) || 1), ...more }) -
      1
    );
  }

  text(parts: object, uri = `data:application/octet-stream;base64,${this.buffer.toString('base64')}`) {
    const { accessors, bufferViews } = this;
    const buffers = [{ uri, byteLength: this.buffer.length }];
    const whole = { asset: { version: '2.0' }, scenes: [{ nodes: [0] }], nodes: [{ mesh: 0 }] };
    return JSON.stringify({ ...whole, accessors, bufferViews, buffers, ...parts });
  }
}

/** Faces +Z. Loading mirrors X, so its corners come out at (0,0,0), (1,0,0) and (0,1,0). */
export const unitTriangle = [0, 0, 0, 0, 1, 0, -1, 0, 0];

export function triangleGltf(parts: object = {}, uri?: string) {
  const gltf = new GltfBuilder();
  const meshes = [{ primitives: [{ attributes: { POSITION: gltf.add('VEC3', unitTriangle) } }] }];
  return { text: gltf.text({ meshes, ...parts }, uri), buffer: gltf.buffer };
}

/**
 * The unit triangle on two bones: its top corner follows the second, and the others are split evenly between both.
 * Over 2 s, `Slide` moves the second bone 4 m along +Z, `Rise` moves it 2 m up, and `Swell` morphs the top up by 2 m.
 */
export function riggedGltf() {
  const gltf = new GltfBuilder();
  const attributes = {
    POSITION: gltf.add('VEC3', unitTriangle),
    JOINTS_0: gltf.add('VEC4', [0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0], Uint16Array),
    WEIGHTS_0: gltf.add('VEC4', [0.5, 0.5, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0]),
  };
  const input = gltf.add('SCALAR', [0, 2]);
  const animation = (name: string, node: number, path: string, output: number) => ({
    name,
    samplers: [{ input, output }],
    channels: [{ sampler: 0, target: { node, path } }],
  });
  return gltf.text({
    scenes: [{ nodes: [0, 1] }],
    nodes: [{ mesh: 0, skin: 0 }, { children: [2, 3] }, {}, {}],
    skins: [{ joints: [2, 3] }],
    meshes: [{ primitives: [{ attributes, targets: [{ POSITION: gltf.add('VEC3', [0, 0, 0, 0, 2, 0, 0, 0, 0]) }] }] }],
    animations: [
      animation('Slide', 3, 'translation', gltf.add('VEC3', [0, 0, 0, 0, 0, 4])),
      animation('Rise', 3, 'translation', gltf.add('VEC3', [0, 0, 0, 0, 2, 0])),
      animation('Swell', 0, 'weights', gltf.add('SCALAR', [0, 1])),
    ],
  });
}

export function extent({ positions }: Surface) {
  return [0, 1, 2].map((axis) => {
    const values = positions.filter((_, i) => i % 3 === axis).sort();
    return values.at(-1)! - values[0];
  });
}

function crossOf([a, ...others]: number[][]) {
  const [u, v] = others.map((corner) => corner.map((value, axis) => value - a[axis]));
  return [0, 1, 2].map((i) => u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3]);
}

/** The share of the area whose winding agrees with its normals, by Babylon's rule. */
export function woundLikeBabylon({ positions, normals, indices }: Surface) {
  const [points, directions] = [triples(positions), triples(normals)];
  let [agreeing, total] = [0, 0];
  for (const [a, b, c] of triples(indices)) {
    const cross = crossOf([points[a], points[b], points[c]]);
    total += Math.hypot(...cross);
    if (cross.reduce((sum, value, axis) => sum + value * directions[a][axis], 0) < 0) agreeing += Math.hypot(...cross);
  }
  return agreeing / total;
}

/** Of all its triangles, so that overlaps count twice. */
export function areaOf({ positions, indices }: Surface) {
  const points = triples(positions);
  return triples(indices).reduce((sum, corners) => sum + Math.hypot(...crossOf(corners.map((i) => points[i]))) / 2, 0);
}

/** A triangle whose corners have alphas of 0, 0.5 and 1. */
export const fadingFbx = `; FBX 7.4.0 project file
FBXHeaderExtension: {
  FBXVersion: 7400
}
Objects: {
  Geometry: 1, "Geometry::Blade", "Mesh" {
    Vertices: *9 {
      a: 0,0,0,1,0,0,0,1,0
    }
    PolygonVertexIndex: *3 {
      a: 0,1,-3
    }
    LayerElementColor: 0 {
      MappingInformationType: "ByPolygonVertex"
      ReferenceInformationType: "Direct"
      Colors: *12 {
        a: 1,1,1,0,1,1,1,0.5,1,1,1,1
      }
    }
  }
  Model: 2, "Model::Blade", "Mesh" {
  }
}
Connections: {
  C: "OO",2,0
  C: "OO",1,2
}
`;
