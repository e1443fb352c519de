/** A mesh that Unity has saved itself, as an `.asset`. */
import { assetLimits, checkCount } from '../../../assets/asset-limits';
import { triangulate } from '../../../assets/models/triangulate';
import { listAt, numberAt, type Raw, textAt } from '../format/raw';
import type { ModelMesh } from './model-mesh';

function viewOf(hex: string): DataView {
  return new DataView(new Uint8Array(hex.length >> 1).map((_, i) => parseInt(hex.slice(2 * i, 2 * i + 2), 16)).buffer);
}

function half(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  return (bits >> 15 ? -1 : 1) * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
}

/** By `format`: a float, a half, and otherwise a byte that stands for 0 to 1. */
const sizeOf = (format: number): number => [4, 2][format] ?? 1;

/** By `topology`. The others are lines and points. */
const cornersPerFace: Partial<Record<number, number>> = { 0: 3, 2: 4 };

/** Notes in `ends` where each submesh ends. */
function trianglesOf(mesh: Raw, positions: Float32Array, ends: number[]): Uint32Array {
  const view = viewOf(textAt(mesh, 'm_IndexBuffer'));
  const size = numberAt(mesh, 'm_IndexFormat') === 1 ? 4 : 2;
  const parts = listAt(mesh, 'm_SubMeshes');
  const indices: number[] = [];
  for (const part of parts.length > 0 ? parts : [{}]) {
    const length = cornersPerFace[numberAt(part, 'topology')];
    const [start, base] = [numberAt(part, 'firstByte'), numberAt(part, 'baseVertex')];
    const end = Math.min(start + size * numberAt(part, 'indexCount', Infinity), view.byteLength);
    for (let at = start; length && at + size * length <= end; at += size * length) {
      const face = Array.from(
        { length },
        (_, i) => base + view[size === 4 ? 'getUint32' : 'getUint16'](at + size * i, true),
      );
      if (face.some((vertex) => 3 * vertex >= positions.length)) throw new Error('its triangles are damaged');
      for (const i of triangulate(face.map((vertex) => [...positions.subarray(3 * vertex, 3 * vertex + 3)])))
        indices.push(face[i]);
      checkCount(indices.length / 3, assetLimits.triangles, 'triangles or more');
    }
    ends.push(indices.length);
  }
  if (indices.length === 0) throw new Error('it has no triangles');
  return Uint32Array.from(indices);
}

export function readMeshAsset(mesh: Raw): Omit<ModelMesh, 'doubts'> {
  const count = numberAt(mesh, 'm_VertexData.m_VertexCount');
  if (count === 0) throw new Error('it is compressed or empty. In Unity, set its Mesh Compression to Off');
  checkCount(count, assetLimits.vertices, 'vertices');
  const vertices = viewOf(textAt(mesh, 'm_VertexData._typelessdata'));
  const channels = listAt(mesh, 'm_VertexData.m_Channels').map((channel) => {
    const [stream, offset, format, dimension] = ['stream', 'offset', 'format', 'dimension'].map((name) =>
      numberAt(channel, name),
    );
    return { stream, offset, format, dimension: dimension & 15 };
  });
  const strideOf = (stream: number): number =>
    Math.max(
      0,
      ...channels
        .filter((channel) => channel.stream === stream)
        .map(({ offset, format, dimension }) => offset + sizeOf(format) * dimension),
    );

  if (vertices.byteLength < strideOf(0) * count) throw new Error('its vertices are cut short, or lie in another file');

  const read = (index: number, width: number, absent: number): Float32Array => {
    const values = new Float32Array(count * width).fill(absent);
    if (!channels[index]?.dimension) return values;
    const { stream, offset, format, dimension } = channels[index];
    const stride = strideOf(stream);
    // Each of up to four streams starts on a multiple of 16 bytes.
    const start = [0, 1, 2]
      .slice(0, stream)
      .reduce((sum, earlier) => sum + Math.ceil((strideOf(earlier) * count) / 16) * 16, offset);
    return values.map((_, i) => {
      if (i % width >= dimension) return absent;
      const byte = start + Math.floor(i / width) * stride + (i % width) * sizeOf(format);
      return (
        [() => vertices.getFloat32(byte, true), () => half(vertices.getUint16(byte, true))][format]?.() ??
        vertices.getUint8(byte) / 255
      );
    });
  };

  const positions = read(0, 3, 0);
  // Unity 2018 put the tangent before the colour, and added channels.
  const color = channels.length > 8 ? 3 : 2;
  const ends: number[] = [];
  const indices = trianglesOf(mesh, positions, ends).reverse();
  return {
    surface: { positions, normals: read(1, 3, 0), colors: read(color, 4, 1), uvs: read(color + 1, 2, 0), indices },
    parts: ends.map((end, i) => indices.subarray(indices.length - end, indices.length - (ends[i - 1] ?? 0))),
  };
}
