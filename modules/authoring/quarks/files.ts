import type { Surface } from '../../assets/assets';
import { bytesOfUri } from '../../assets/bytes';
import { box, cylinder, quad, sphere } from '../../assets/models/primitives';
import type { Say } from '../../base/report';
import type { QuarksFile } from './quarks-file';

type Geometry = QuarksFile['geometries'][number];

interface Mesh {
  readonly positions: ArrayLike<number>;
  readonly uvs?: ArrayLike<number>;
  readonly indices: ArrayLike<number>;
}

/** From a model's own space to three's, which turns its triangles to three's winding too. */
const scaled = ({ positions, uvs, indices }: Surface, sizes: number[]): Mesh => ({
  positions: positions.map((value, i) => value * sizes[i % 3] * (i % 3 === 2 ? -1 : 1)),
  uvs,
  indices,
});

function meshOf({ type, data, width, height, depth, radius, radiusBottom }: Geometry): Mesh | undefined {
  if (type === 'BoxGeometry') return scaled(box(), [width, height, depth]);
  if (type === 'PlaneGeometry') return scaled(quad(), [width, height, 1]);
  if (type === 'SphereGeometry') return scaled(sphere(12, 1), Array(3).fill(2 * radius));
  if (type === 'CylinderGeometry') return scaled(cylinder(), [2 * radiusBottom, height / 2, 2 * radiusBottom]);
  if (!data) return undefined;
  const { position, uv } = data.attributes;
  return {
    positions: position.array,
    uvs: uv?.array,
    indices: data.index?.array ?? Array.from({ length: position.array.length / 3 }, (_, i) => i),
  };
}

function objOf({ positions, uvs = [], indices }: Mesh): string {
  const lines = (
    name: string,
    values: ArrayLike<number>,
    width: number,
    word: (value: number) => string = String,
  ): string[] =>
    Array.from({ length: values.length / width }, (_, row) =>
      [name, ...Array.from({ length: width }, (_, i) => word(values[row * width + i]))].join(' '),
    );
  const corner = (index: number): string => (uvs.length > 0 ? `${index + 1}/${index + 1}` : `${index + 1}`);
  return [...lines('v', positions, 3), ...lines('vt', uvs, 2), ...lines('f', indices, 3, corner), ''].join('\n');
}

/** The images and meshes within a file, each written once. Nothing is fetched. */
export class QuarksFiles {
  readonly files = new Map<string, Uint8Array | string>();
  private readonly references = new Map<object, string>();

  constructor(
    private readonly source: QuarksFile,
    private readonly folder: string,
  ) {}

  image(textureId: string, say: Say): string | undefined {
    const texture = this.source.textures.find(({ uuid }) => uuid === textureId);
    const image = this.source.images.find(({ uuid }) => uuid === texture?.image);
    const url = typeof image?.url === 'string' ? image.url : '';
    const type = /^data:image\/(png|jpeg|webp);base64,/i.exec(url)?.[1].toLowerCase();
    if (!type)
      return void say(
        'missing',
        `Its texture${url && !url.startsWith('data:') ? ` "${url.slice(0, 200)}"` : ''} is not in the file as an image.`,
      );
    if (texture!.colorSpace !== 'srgb')
      say('approximated', 'Its texture is read as sRGB, which three.js was not told, so it is darker here.');
    return this.add(image!, `texture-#.${type}`, () => bytesOfUri(url));
  }

  model(geometryId: unknown, say: Say): string {
    const geometry = this.source.geometries.find(({ uuid }) => uuid === geometryId);
    const mesh = geometry && meshOf(geometry);
    if (!mesh)
      say('missing', `Its ${geometry?.type.slice(0, 60) ?? 'mesh'} has no vertices in the file, so a box stands in.`);
    else if (!geometry.data) say('approximated', `A ${geometry.type} is whole, and has Kunai's own number of sides.`);
    return mesh ? this.add(geometry, 'mesh-#.obj', () => objOf(mesh)) : 'builtin:box';
  }

  private add(key: object, name: string, content: () => Uint8Array | string): string {
    const known = this.references.get(key);
    if (known) return known;
    const reference = `${this.folder}/${name.replace('#', String(this.files.size + 1))}`;
    this.references.set(key, reference);
    this.files.set(reference, content());
    return reference;
  }
}
