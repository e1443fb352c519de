/** A surface and a texture, packed for the birth kernel. */
import { memoized } from '../../base/memoized';
import type { Pixels, Surface } from '../../assets/assets';
import { cornersPerElement, type ElementKind, header, vertex } from './table-layout';

/** Each edge once, though two triangles share it. */
const edgesOf = memoized((triangles: Uint32Array): Uint32Array => {
  const seen = new Set<number>();
  const edges: number[] = [];
  triangles.forEach((from, at) => {
    const to = triangles[at % 3 === 2 ? at - 2 : at + 1];
    const key = Math.min(from, to) * 2 ** 26 + Math.max(from, to);
    if (!seen.has(key)) edges.push(from, to);
    seen.add(key);
  });
  return Uint32Array.from(edges);
});

/** The length of the edge from `a` to `b`, or with `c`, twice the area of the triangle. They are offsets into `points`. */
function measure(points: Float32Array, a: number, b: number, c?: number): number {
  const x = points[b] - points[a];
  const y = points[b + 1] - points[a + 1];
  const z = points[b + 2] - points[a + 2];
  if (c === undefined) return Math.sqrt(x * x + y * y + z * z);
  const u = points[c] - points[a];
  const v = points[c + 1] - points[a + 1];
  const w = points[c + 2] - points[a + 2];
  return Math.sqrt((y * w - z * v) ** 2 + (z * u - x * w) ** 2 + (x * v - y * u) ** 2);
}

export class ShapeTable {
  /** A new view after each change, which is how a system knows to upload it again. */
  words: Int32Array;
  private readonly floats: Float32Array;
  private readonly corners: Uint32Array;
  private posedBy?: object;
  private posedAt = 0;

  constructor(
    private readonly surface: Surface,
    private readonly kind: ElementKind,
    { width, height, texels }: Pixels,
  ) {
    const vertexCount = surface.positions.length / 3;
    const corners =
      kind === 'triangle' ? surface.indices : kind === 'edge' ? edgesOf(surface.indices) : new Uint32Array();
    const measured = corners.length / cornersPerElement[kind];
    const count = kind === 'vertex' ? vertexCount : measured;
    const cornersAt = header.words + vertexCount * vertex.words;
    const startsAt = cornersAt + corners.length;
    const texelsAt = startsAt + measured + 1;
    const values = {
      count,
      searchSteps: 32 - Math.clz32(count - 1),
      vertices: header.words,
      corners: cornersAt,
      starts: startsAt,
      texels: texelsAt,
      width,
      height,
    };

    this.corners = corners;
    this.words = new Int32Array(texelsAt + texels.length);
    this.floats = new Float32Array(this.words.buffer);
    for (const [name, value] of Object.entries(values)) this.words[header[name as keyof typeof values]] = value;
    this.words.set(corners, cornersAt);
    this.words.set(texels, texelsAt);
    this.interleave(surface.uvs, 2, vertex.uv);
    this.interleave(surface.colors, 4, vertex.color);
    this.takePose();
  }

  /** The surface has been posed so. An emit, a held pose or a second system at the same moment changes nothing. */
  follow(poser: object, moment: number): void {
    if (poser !== this.posedBy || moment !== this.posedAt) this.takePose();
    this.posedBy = poser;
    this.posedAt = moment;
  }

  /** Copies the surface's present positions and normals, and measures it again. */
  private takePose(): void {
    this.interleave(this.surface.positions, 3, vertex.position);
    this.interleave(this.surface.normals, 3, vertex.normal);
    if (this.kind !== 'vertex') this.writeStarts();
    this.words = this.words.subarray();
  }

  private interleave(values: Float32Array, width: number, offset: number): void {
    const { floats } = this;
    for (let from = 0, to = header.words + offset; from < values.length; from += width, to += vertex.words) {
      for (let i = 0; i < width; i++) floats[to + i] = values[from + i];
    }
  }

  private writeStarts(): void {
    const { corners, floats } = this;
    const [count, first] = [this.words[header.count], this.words[header.starts]];
    const stride = cornersPerElement[this.kind];
    let total = 0;
    for (let i = 0, at = 0; i < count; i++, at += stride) {
      const third = stride === 3 ? 3 * corners[at + 2] : undefined;
      total += measure(this.surface.positions, 3 * corners[at], 3 * corners[at + 1], third);
      floats[first + i + 1] = total;
    }
    // A surface of no size has its elements picked equally.
    for (let i = 1; i <= count; i++) floats[first + i] = total > 0 ? floats[first + i] / total : i / count;
  }
}

const tablesOf = memoized((_surface: Surface) => memoized((_pixels: Pixels) => new Map<ElementKind, ShapeTable>()));

/** Shared between systems and instances, so that a new instance builds nothing. */
export function tableOf(surface: Surface, kind: ElementKind, pixels: Pixels): ShapeTable {
  const tables = tablesOf(surface)(pixels);
  if (!tables.has(kind)) tables.set(kind, new ShapeTable(surface, kind, pixels));
  return tables.get(kind)!;
}
