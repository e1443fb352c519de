/** Reads and adds the arrays of a glTF. */
import { viewOf } from '../bytes';

interface Place {
  bufferView?: number;
  byteOffset?: number;
}

interface Accessor extends Place {
  componentType: number;
  normalized?: boolean;
  type: string;
  count: number;
  sparse?: { count: number; indices: Place & { componentType: number }; values: Place };
}

interface BufferView {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
  byteStride?: number;
}

export interface GltfArrays {
  buffers?: { uri?: string; byteLength: number }[];
  bufferViews?: BufferView[];
  accessors?: Accessor[];
}

/** By `componentType`, with the value that stands for 1 where it is normalised. */
const components = {
  5120: { size: 1, get: 'getInt8', one: 127 },
  5121: { size: 1, get: 'getUint8', one: 255 },
  5122: { size: 2, get: 'getInt16', one: 32767 },
  5123: { size: 2, get: 'getUint16', one: 65535 },
  5125: { size: 4, get: 'getUint32', one: 1 },
  5126: { size: 4, get: 'getFloat32', one: 1 },
} as const;

const widthOf = (type: string): number => (type === 'SCALAR' ? 1 : Number(type[3]));

export class GltfAccessors {
  private readonly buffers = new Map<number, Promise<Uint8Array>>();

  constructor(
    private readonly gltf: GltfArrays,
    private readonly readBuffer: (uri: string | undefined) => Promise<Uint8Array>,
    private readonly uriOf: (bytes: Uint8Array) => string,
  ) {}

  async bytesOf(bufferView: number): Promise<Uint8Array> {
    return this.bytesAt(this.gltf.bufferViews![bufferView]);
  }

  async bytesAt({ buffer, byteOffset = 0, byteLength }: BufferView): Promise<Uint8Array> {
    if (!this.buffers.has(buffer)) this.buffers.set(buffer, this.readBuffer(this.gltf.buffers![buffer].uri));
    return (await this.buffers.get(buffer)!).subarray(byteOffset, byteOffset + byteLength);
  }

  /** Whole numbers are exact up to 16 million, which is past the limit on vertices. */
  async read(index: number): Promise<Float32Array> {
    const accessor = this.gltf.accessors![index];
    const { sparse, componentType, normalized, type } = accessor;
    const values = await this.readDense(accessor);
    if (!sparse) return values;
    const { count } = sparse;
    if (count > accessor.count) throw new Error('a sparse array has more changes than values');
    const places = await this.readDense({ ...sparse.indices, type: 'SCALAR', count });
    const changes = await this.readDense({ ...sparse.values, componentType, normalized, type, count });
    const width = widthOf(type);
    places.forEach((place, i) => values.set(changes.subarray(i * width, (i + 1) * width), place * width));
    return values;
  }

  /** Returns the new accessor's number. */
  add(values: Float32Array | Uint32Array, type: string): number {
    const { bufferViews = [], accessors = [] } = this.gltf;
    Object.assign(this.gltf, { bufferViews, accessors });
    const { byteLength } = values;
    const buffer = this.addBuffer(new Uint8Array(values.buffer));
    const bufferView = bufferViews.push({ buffer, byteLength }) - 1;
    const componentType = values instanceof Float32Array ? 5126 : 5125;
    return accessors.push({ bufferView, componentType, type, count: values.length / widthOf(type) }) - 1;
  }

  /** Adds values that are stored as those of the accessor `model` would be. */
  addLike(model: number, stored: ArrayLike<number>): number {
    const { componentType, normalized, type } = this.gltf.accessors![model];
    const { one } = components[componentType as keyof typeof components];
    return this.add(
      Float32Array.from(stored, (value) => (normalized ? Math.max(value / one, -1) : value)),
      type,
    );
  }

  /** Returns the new buffer's number. */
  addBuffer(bytes: Uint8Array): number {
    return (this.gltf.buffers ??= []).push({ uri: this.uriOf(bytes), byteLength: bytes.length }) - 1;
  }

  private async readDense({
    bufferView,
    byteOffset = 0,
    componentType,
    normalized,
    type,
    count,
  }: Accessor): Promise<Float32Array> {
    const width = widthOf(type);
    const values = new Float32Array(count * width);
    if (bufferView === undefined) return values;
    const view = viewOf(await this.bytesOf(bufferView));
    const { size, get, one } = components[componentType as keyof typeof components];
    const stride = this.gltf.bufferViews![bufferView].byteStride ?? width * size;
    return values.map((_, i) => {
      const value = view[get](byteOffset + Math.floor(i / width) * stride + (i % width) * size, true);
      return normalized ? Math.max(value / one, -1) : value;
    });
  }
}
