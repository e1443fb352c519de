import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadEffectFile, loadPlayable, playTo, startSimulation } from '../../main/cli/commands/play';
import { shots } from '../../tools/thumbnail-shots';
import { forecastOf } from '../../modules/compiler/forecast/forecast-of';
import { allSystems, mapSystems } from '../../modules/format/effect';
import { parseEffect } from '../../modules/format/read';
import { referencedFiles } from '../../modules/format/references';
import { isFileReference } from '../../modules/format/builtin';
import { serializeEffect } from '../../modules/format/write';
import { librarySheet } from '../../renderer/document/library-sheets';
import { projectFolder } from '../support/environment';
import { Picture, usePictures } from '../support/pictures';

const draw = usePictures();
const folder = join(projectFolder, 'assets/presets');
const promised: Record<string, number> = { galaxy: 1_000_000, swarm: 900_000 };
const textOf = (name: string) => readFileSync(join(folder, name), 'utf8');

async function play(name: string, time: number) {
  const simulation = startSimulation(await loadPlayable(join(folder, name), { time }), 'cpu');
  await playTo(simulation, time);
  return simulation;
}

describe.each(readdirSync(folder).filter((name) => name.endsWith('.vfx')))('%s', (name) => {
  const id = basename(name, '.vfx');

  it('is as the editor would save it', () => {
    expect(serializeEffect(parseEffect(textOf(name), name))).toBe(textOf(name));
  });

  it('has every file that it refers to', () => {
    const files = [...referencedFiles(parseEffect(textOf(name), name))].filter(isFileReference);
    expect(files.filter((file) => !existsSync(join(folder, file)))).toEqual([]);
  });

  it("cuts its textures into the tiles that the editor's library gives them", () => {
    for (const { system } of allSystems(parseEffect(textOf(name), name))) {
      const { numTilesX = 1, numTilesY = 1 } = librarySheet(system.material.texture) ?? {};
      expect(system.textureSheetAnimation, system.name).toMatchObject({ numTilesX, numTilesY });
    }
  });

  it('plays on the CPU, with particles and no NaN', async () => {
    const simulation = await play(name, shots[id]!.time);
    const particles = (await simulation.read()).flatMap((system) => system.particles);
    simulation.dispose();
    const broken = particles.find(({ position, velocity, size, rotation, color }) =>
      [position, velocity, size, rotation, color].some((values) => !values.every(Number.isFinite)),
    );
    expect(particles.length).toBeGreaterThan(promised[id] ?? 20);
    expect(broken).toBeUndefined();
  });

  it('has a thumbnail that shows something', () => {
    const { png } = new Picture(readFileSync(join(folder, 'thumbnails', `${id}.png`)));
    expect([png.width, png.height]).toEqual([320, 240]);
    // The empty stage is darker than this everywhere.
    expect(png.data.filter((level, i) => i % 4 < 3 && level > 90).length).toBeGreaterThan(500);
  });
});

// Added light cannot show there, so each needs some pixels that are clearly darker, if only in one channel.
// A figure would count as such pixels.
const withFigure = ['blade-trail', 'burn', 'drain', 'teleport'];
it.each(Object.keys(shots).filter((id) => !withFigure.includes(id)))(
  '%s shows from above against pale grey',
  async (id) => {
    const { time, camera, target } = shots[id]!;
    const file = join(folder, `${id}.vfx`);
    const height = Math.hypot(...camera!.map((place, axis) => place - target![axis]));
    const [x, y, z] = target!;
    const view = { time, target, camera: [x, y + height, z - height / 4], fov: 45, size: [240, 240] } as const;
    // A million would take minutes in software.
    const effect = mapSystems(await loadEffectFile(file, { time }), (system) => ({
      ...system,
      main: { ...system.main, maxParticles: Math.min(system.main.maxParticles, 120_000) },
    }));
    const { png } = await draw(
      [],
      { ...view, effect, background: [0.8, 0.8, 0.8], backend: 'cpu', api: 'webgl2' },
      file,
    );
    const darker = png.data.filter((level) => level < 170).length;
    expect(darker).toBeGreaterThan(100);
  },
);

it.each([
  ['fire', ['Spikes', 'Snow', 'Bubbles']],
  ['ice', ['Flames', 'Bubbles']],
  ['poison', ['Spikes', 'Flames', 'Snow']],
])('the %s ultimate plays all but the shapes of the other elements, and ends', async (variant, unused) => {
  const options = { time: 7, variant };
  const simulation = startSimulation(await loadPlayable(join(folder, 'ultimate.vfx'), options), 'cpu');
  await playTo(simulation, options.time);
  const systems = await simulation.read();
  simulation.dispose();
  expect(systems.filter(({ born }) => born === 0).map(({ name }) => name)).toEqual(unused);
  expect(systems.filter(({ alive }) => alive > 0)).toEqual([]);
});

it('the ultimate has bounds at any power, so that it can be culled', () => {
  expect(forecastOf(parseEffect(textOf('ultimate.vfx'), 'ultimate.vfx')).radius[0]).toBeLessThan(60);
});

it('the downpour is full from its first frame', async () => {
  const simulation = await play('downpour.vfx', 0);
  const alive = Object.fromEntries((await simulation.read()).map(({ name, alive }) => [name, alive]));
  simulation.dispose();
  expect(alive.Drops).toBeGreaterThan(100_000);
  expect(Math.min(alive.Splashes, alive.Ripples, alive.Mist)).toBeGreaterThan(30);
});

it.each([
  ['fireworks.vfx', { time: 2.7, camera: [0, 9, -20], target: [0, 9, 0] }],
  ['rain.vfx', { time: 0.1, camera: [0, 1.5, -5], target: [0, 0.5, 0] }],
] as const)('%s looks the same from CPU and GPU', async (name, view) => {
  const job = { ...view, effect: parseEffect(textOf(name), name), size: [200, 200], fov: 45, api: 'webgpu' } as const;
  const drawOn = (backend: 'cpu' | 'gpu') => draw([], { ...job, backend }, join(folder, name));
  const [cpu, gpu] = [await drawOn('cpu'), await drawOn('gpu')];
  expect([...cpu.warnings, ...gpu.warnings]).toEqual([]);
  expect(cpu.lit().count).toBeGreaterThan(1500);
  expect(gpu.largestDifference(cpu)).toBe(0);
});
