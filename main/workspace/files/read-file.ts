import { isUtf8 } from 'node:buffer';
import { readFile, realpath, stat } from 'node:fs/promises';
import { limits } from '../../../modules/base/limits';
import { fileError } from './file-error';
import { assetExtensions, effectExtensions, hasExtension } from './file-types';

const mebibytes = (bytes: number): string => `${Math.ceil((bytes / 2 ** 20) * 10) / 10} MiB`;

/** Looks before it opens, since a pipe would never answer and a device would never end. */
export async function readRegularFile(path: string, maxBytes: number): Promise<Buffer<ArrayBuffer>> {
  const file = await stat(path);
  if (!file.isFile()) throw new Error(file.isDirectory() ? 'it is a folder' : 'it is not a regular file');
  if (file.size > maxBytes) {
    throw new Error(`it is too large (${mebibytes(file.size)}; the limit is ${mebibytes(maxBytes)})`);
  }
  return readFile(path);
}

export async function readEffectText(path: string): Promise<string> {
  try {
    const bytes = await readRegularFile(path, limits.fileBytes);
    if (!isUtf8(bytes)) throw new Error('it is not UTF-8 text');
    return new TextDecoder().decode(bytes);
  } catch (error) {
    throw fileError(path, 'read', error);
  }
}

async function readOnly(
  path: string,
  extensions: string[],
  kind: string,
  maxBytes: number = limits.imageBytes,
): Promise<Uint8Array<ArrayBuffer>> {
  try {
    if (!hasExtension(path, extensions)) throw new Error(`it is not ${kind}`);
    const target = await realpath(path);
    if (!hasExtension(target, extensions)) throw new Error(`it links to a file that is not ${kind}`);
    // A copy: a small Buffer is a view of a pool that holds other data.
    return new Uint8Array(await readRegularFile(target, maxBytes));
  } catch (error) {
    throw fileError(path, 'read', error);
  }
}

/** Reads an image or a model and nothing else, since effects from anywhere name these paths. */
export function readAssetBytes(path: string): Promise<Uint8Array<ArrayBuffer>> {
  return readOnly(path, assetExtensions, 'an image or a model');
}

export function readModelBuffer(path: string): Promise<Uint8Array<ArrayBuffer>> {
  return readOnly(path, ['bin'], "a model's buffer");
}

export function readNestedBytes(path: string): Promise<Uint8Array<ArrayBuffer>> {
  return readOnly(path, effectExtensions, 'an effect', limits.fileBytes);
}
