import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PNG } from 'pngjs';
import { portablePath } from '../../main/workspace/files/portable-path';
import { temporaryFolder } from './environment';

export const whitePng = PNG.sync.write(
  Object.assign(new PNG({ width: 2, height: 2 }), { data: Buffer.alloc(16, 255) }),
);

/** A small valid effect, with one system for each texture. */
export function effectText(name: string, ...textures: string[]): string {
  const systems = textures.map((texture, i) => ({ name: `System ${i}`, material: { texture } }));
  return JSON.stringify({ format: 'kunai-vfx', version: 1, name, systems });
}

/** Writes files into a new folder, whose name has a space and Thai letters. Returns a function that gives paths in it, with `/`. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): (name?: string) => string {
  const folder = join(temporaryFolder(), 'my ประกาย');
  mkdirSync(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return (name = '') => portablePath(join(folder, name));
}
