/** How Unity names meshes, and the OBJ files that carry them in both directions. */
import { xxhash64 } from 'hash-wasm';
import type { Surface } from '../../../assets/assets';
import { tidy } from './raw';

export const builtinMeshes: Readonly<Record<string, string>> = {
  10202: 'builtin:box',
  10206: 'builtin:cylinder',
  10207: 'builtin:sphere',
  10208: 'builtin:capsule',
  10210: 'builtin:quad',
};

export const builtinPlane = '10209';

/** What ends the names of a renderer's four meshes, and of their weights. */
export const meshSlots = ['', '1', '2', '3'];

/** The fileID that Unity 2019 and later give the mesh of this name in a model. */
export async function meshId(name: string): Promise<string> {
  return BigInt.asIntN(64, BigInt(`0x${await xxhash64(`Type:Mesh->${name}0`)}`)).toString();
}

export const objMeshName = 'default';

export const hasColors = ({ colors }: Surface): boolean => colors.some((value) => value !== 1);

/** Unity and Kunai both mirror an OBJ in X as they read it, so it is written mirrored. */
export function writeObj(surface: Surface, withColors: boolean): string {
  const { positions, normals, uvs, colors, indices } = surface;
  const numbers = (values: ArrayLike<number>): string => Array.from(values, tidy).join(' ');
  const mirrored = (values: Float32Array, i: number): string =>
    numbers([-values[3 * i], values[3 * i + 1], values[3 * i + 2]]);
  const each = (count: number, line: (i: number) => string): string =>
    Array.from({ length: count }, (_, i) => `${line(i)}\n`).join('');
  const corner = (i: number): string => `${indices[i] + 1}/${indices[i] + 1}/${indices[i] + 1}`;
  const vertices = positions.length / 3;
  return [
    each(
      vertices,
      (i) => `v ${mirrored(positions, i)}${withColors ? ` ${numbers(colors.subarray(4 * i, 4 * i + 4))}` : ''}`,
    ),
    each(vertices, (i) => `vt ${numbers(uvs.subarray(2 * i, 2 * i + 2))}`),
    each(vertices, (i) => `vn ${mirrored(normals, i)}`),
    `g ${objMeshName}\n`,
    each(indices.length / 3, (i) => `f ${corner(3 * i)} ${corner(3 * i + 1)} ${corner(3 * i + 2)}`),
  ].join('');
}
