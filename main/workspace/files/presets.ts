import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { usesGpu } from '../../../modules/compiler/forecast/backends';
import { allSystems } from '../../../modules/format/effect';
import { parseEffect } from '../../../modules/format/read';
import type { Preset } from '../../../modules/protocol/host-api';
import { fileError } from './file-error';
import { effectExtensions, hasExtension } from './file-types';
import { portablePath } from './portable-path';
import { readEffectText } from './read-file';

async function describe(folder: string, file: string): Promise<Preset> {
  const path = portablePath(join(folder, file));
  const stem = basename(file, '.vfx');
  const thumbnail = portablePath(join(folder, 'thumbnails', `${stem}.png`));
  try {
    const effect = parseEffect(await readEffectText(path), path);
    return { path, thumbnail, name: effect.name || stem, systems: allSystems(effect).length, usesGpu: usesGpu(effect) };
  } catch {
    // Opening it says what is wrong, and the others stay usable.
    return { path, thumbnail, name: stem, systems: 0, usesGpu: false };
  }
}

export async function listPresets(folder: string): Promise<Preset[]> {
  const names = await readdir(folder).catch((error: unknown) => Promise.reject(fileError(folder, 'read', error)));
  const files = names.filter((name) => hasExtension(name, effectExtensions));
  const presets = await Promise.all(files.map((file) => describe(folder, file)));
  return presets.sort((a, b) => a.name.localeCompare(b.name, 'en'));
}
