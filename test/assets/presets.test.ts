import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parseEffect } from '../../modules/prefab/read';
import { serializeEffect } from '../../modules/prefab/write';
import { projectFolder } from '../support/environment';
import { usePictures } from '../support/pictures';

const draw = usePictures();
const folder = join(projectFolder, 'assets/presets');
const textOf = (name: string) => readFileSync(join(folder, name), 'utf8');

it.each(readdirSync(folder).filter((name) => name.endsWith('.vfx')))('%s is as the editor would save it', (name) => {
  expect(serializeEffect(parseEffect(textOf(name), name))).toBe(textOf(name));
});

it.each([
  ['fireworks.vfx', { time: 2.7, camera: [0, 9, -20], target: [0, 9, 0] }],
  ['rain.vfx', { time: 0.1, camera: [0, 1.5, -5], target: [0, 0.5, 0] }],
] as const)('%s looks the same from CPU and GPU', async (name, view) => {
  const job = { ...view, effect: parseEffect(textOf(name), name), size: [200, 200], fov: 45, api: 'webgpu' } as const;
  const [cpu, gpu] = [await draw([], { ...job, backend: 'cpu' }), await draw([], { ...job, backend: 'gpu' })];
  expect([...cpu.warnings, ...gpu.warnings]).toEqual([]);
  expect(cpu.lit().count).toBeGreaterThan(1500);
  expect(gpu.largestDifference(cpu)).toBe(0);
});
