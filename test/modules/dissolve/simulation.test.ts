import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { dissolveFields } from '../../../modules/stack/mesh-dissolve';
import { noiseAt } from '../../../modules/simulation/dissolve/noise';
import { boundsOf } from '../../../modules/simulation/dissolve/points';
import { allSystems } from '../../../modules/format/effect';
import { parseEffect } from '../../../modules/format/read';
import { mapReferences, referencedFiles } from '../../../modules/format/references';
import { serializeEffect } from '../../../modules/format/write';
import { hasShared, projectFolder, sharedFolder, temporaryFolder } from '../../support/environment';
import { GltfBuilder, libraryOf, triangleGltf } from '../../support/models';
import { backends, effectOf, keys, share, useSimulations } from '../../support/simulation';

const simulations = useSimulations();
const figure = readFileSync(join(projectFolder, 'assets/models/figure.glb'));
const assets = libraryOf({
  '../models/figure.glb': figure,
  ...(hasShared && { 'Mage.glb': readFileSync(join(sharedFolder, 'models/Mage.glb')) }),
  'broken.glb': 'glTF, cut short',
  'hollow.gltf': new GltfBuilder().text({ nodes: [{}] }),
  'packed.gltf': triangleGltf({ extensionsRequired: ['EXT_novel'] }).text,
});

/** They stay where they are born, and live for one step. */
const embers = (more: object = {}) => ({
  main: { startSpeed: 0, startLifetime: 1 / 60, simulationSpace: 'world' },
  emission: { rateOverTime: 30_000 },
  shape: { shapeType: 'dissolveEdge' },
  ...more,
});

async function play(backend: 'cpu' | 'gpu', systems: object | object[], meshes: object[]) {
  await assets.load(effectOf(systems, { meshes }));
  return simulations.play(backend, systems, { meshes }, { assets });
}

describe('the format', () => {
  const meshesOf = (...meshes: object[]) => effectOf([], { meshes });

  it('saves and loads every field', () => {
    const changed = Object.entries(dissolveFields).map(([name, field]) => {
      const others: any = { number: 0.75, integer: 3, vector: [0.5, 0.25, 0.25], color: [2, 1, 0, 1], toggle: true };
      const value =
        others[field.kind] ??
        { curve: { curve: keys([0, 1], [1, 0]) }, image: 'noise.png', text: 'Lead' }[field.kind as string];
      return [name, field.kind === 'choice' ? field.options.at(-1) : value];
    });
    const mesh = {
      name: 'A',
      model: 'a.glb',
      animation: 'Run',
      transform: { position: [1, 2, 3] },
      dissolve: Object.fromEntries(changed),
    };
    const effect = meshesOf(mesh, { name: 'Lead' });
    expect(JSON.parse(serializeEffect(effect)).meshes).toEqual([mesh, { name: 'Lead' }]);
    expect(referencedFiles(mapReferences(effect, (file) => `../${file}`))).toEqual(['../a.glb', '../noise.png']);
  });

  it('uses a centre or a hit that is given, and keeps one that is set aside', () => {
    const dissolves = [{}, { center: [0, 1, 0] }, { hitTriangle: 4 }, { center: [0, 1, 0], centerMode: 'centroid' }];
    const effect = meshesOf(...dissolves.map((dissolve, i) => ({ name: `${i}`, dissolve })));
    expect(effect.meshes.map(({ dissolve }) => dissolve.centerMode)).toEqual(['centroid', 'point', 'hit', 'centroid']);
    expect(parseEffect(serializeEffect(effect), 'saved.vfx')).toEqual(effect);
  });

  it.each([
    [[{ dissolve: { amount: 2 } }], 'meshes[0].dissolve.amount: must be at most 1'],
    [[{}, {}], 'meshes[1].name: more than one mesh is named "Mesh"'],
    [[{ dissolve: { mask: 'Rock' } }], 'meshes[0].dissolve.mask: there is no mesh named "Rock"'],
    [[{ dissolve: { mask: 'Mesh' } }], '"Mesh" has no mask of its own'],
    [Array(65).fill({}), 'meshes: has more than the limit of 64'],
  ])('refuses bad meshes %#', (meshes, message) => expect(() => meshesOf(...meshes)).toThrow(message));

  it('refuses an edge of a mesh that is not there', () => {
    expect(() => effectOf({ shape: { shapeType: 'dissolveEdge', dissolvingMesh: 'Rock' } })).toThrow(
      'systems[0].shape.dissolvingMesh: there is no mesh',
    );
  });
});

it('spreads the noise evenly from 0 to 1', () => {
  const values = Array.from(
    { length: 20_000 },
    (_, i) => noiseAt([[i * 0.0137 - 99], [(i * 0.731) % 41], [(i * 0.377) % 29]])[0],
  );
  expect([Math.min(...values), Math.max(...values)]).toEqual([0, 1]);
  for (let tenth = 1; tenth < 10; tenth++)
    expect(Math.abs(share(values, (value) => value < tenth / 10) - tenth / 10)).toBeLessThan(0.02);
});

describe.each(backends)('edge particles on the %s', (backend) => {
  it.skipIf(!hasShared)('are born in the band of the walking Mage, wherever their system stands', async () => {
    const dissolve = { shape: 'direction', noiseStrength: 0, edgeWidth: 0.03, amount: { curve: keys([0, 0], [1, 1]) } };
    const transform = { position: [3, 1, 2], rotation: [30, 40, 50], scale: [2, 2, 2] };
    const system = embers({ transform, main: { ...embers().main, scalingMode: 'shape' } });
    const player = await play(backend, system, [
      { model: 'Mage.glb', animation: 'Walking_A', transform: { position: [0, 0.8, 0] }, dissolve },
    ]);
    const walk = assets.model('Mage.glb')!.clips.find(({ name }) => name === 'Walking_A')!;
    for (const amount of [0.2, 0.4, 0.6, 0.8]) {
      const particles = await player.run(12).particles();
      const { low, high } = boundsOf(walk.poseAt(amount).positions);
      const ahead = particles.map(({ position }) => (position[1] - 0.8 - low[1]) / (high[1] - low[1]) - amount);
      expect(particles.length).toBeGreaterThanOrEqual(499);
      expect(share(ahead, (d) => d > -1e-5 && d < 0.03 + 1e-5)).toBe(1);
    }
  });

  it('follow a sphere across the faces of a box, outward and inward', async () => {
    for (const invert of [false, true]) {
      const dissolve = { shape: 'sphere', invert, amount: 0.3, noiseStrength: 0, edgeWidth: 0.05 };
      const particles = await (await play(backend, embers(), [{ dissolve }])).run(1).particles();
      const shapes = particles.map(({ position }) => (Math.hypot(...position) - 0.5) / (Math.sqrt(0.75) - 0.5));
      expect(share(shapes, (shape) => Math.abs((invert ? 1 - shape : shape) - 0.325) < 0.0251)).toBe(1);
      expect(new Set(shapes).size).toBeGreaterThan(150);
    }
  });

  it('leave the surface where swelling has put it', async () => {
    const dissolve = { shape: 'direction', amount: 0.5, noiseStrength: 0, edgeWidth: 0.005, glowWidth: 1, swell: 0.25 };
    const particles = await (await play(backend, embers(), [{ model: 'builtin:sphere', dissolve }])).run(1).particles();
    expect(share(particles, ({ position }) => Math.abs(Math.hypot(...position) - 0.75) < 0.01)).toBe(1);
  });

  it.each([0, 1])('are not born at amount %d', async (amount) => {
    const state = await (await play(backend, embers(), [{ dissolve: { amount } }])).run(1).state();
    expect([state.born, state.alive]).toEqual([500, 0]);
  });
});

it('falls back on the noise where all points are equally far', async () => {
  const [sphere, noise] = await Promise.all(
    ['sphere', 'noise'].map(async (shape) => {
      const mesh = { model: 'builtin:sphere', dissolve: { shape, amount: 0.5, noiseStrength: 0 } };
      return (await play('cpu', embers(), [mesh])).run(1).particles();
    }),
  );
  expect(noise.length).toBeGreaterThan(400);
  expect(sphere).toEqual(noise);
});

it('finishes when the dissolve does, with no systems', async () => {
  const player = await play('cpu', [], [{ dissolve: { amount: { curve: keys([0, 0], [1, 1]) }, duration: 0.5 } }]);
  const finishes: number[] = [];
  player.onFinished = ({ step }) => finishes.push(step);
  expect(player.run(29).playing).toBe(true);
  expect([player.run(5).playing, finishes]).toEqual([false, [30]]);
});

it.each([
  ['broken.glb', 'it is damaged'],
  ['hollow.gltf', 'it has no triangles'],
  ['packed.gltf', 'it needs the glTF extension EXT_novel'],
  ['gone.glb', 'there is no such file'],
])('plays the rest of an effect whose model is %s', async (model, cause) => {
  const player = await play('cpu', [embers(), { emission: {} }], [{ model, dissolve: { amount: 0.5 } }]);
  expect((await player.run(60).read()).map(({ alive }) => alive)).toEqual([0, 10]);
  expect(assets.warningsFor(player.effect)).toMatchObject([{ message: expect.stringContaining(`${model}: ${cause}`) }]);
});

describe('the presets', () => {
  it.each(['teleport', 'burn', 'drain'])(
    '%s gives the same particles on both back ends, at any frame rate and after a seek',
    async (name) => {
      const { systems, meshes } = JSON.parse(readFileSync(join(projectFolder, `assets/presets/${name}.vfx`), 'utf8'));
      const [cpu, gpu, sought] = [
        await play('cpu', systems, meshes),
        await play('gpu', systems, meshes),
        await play('cpu', systems, meshes),
      ];
      for (let frame = 0; frame < 4; frame++) gpu.advance(0.25);
      sought.run(70).seek(1);
      const expected = await cpu.run(60).read();
      expect(assets.warningsFor(cpu.effect)).toEqual([]);
      const shedding = allSystems(cpu.effect)
        .map(({ system }) => system)
        .filter(({ shape, emission }) => shape.shapeType === 'dissolveEdge' && emission.bursts.length === 0);
      expect(shedding).not.toEqual([]);
      for (const { name } of shedding) expect(expected.find((each) => each.name === name)!.alive).toBeGreaterThan(0);
      expect(await gpu.read()).toEqual(expected);
      expect(await sought.read()).toEqual(expected);
    },
  );

  it('have the figure that its generator writes', () => {
    const folder = temporaryFolder();
    execFileSync(process.execPath, [join(projectFolder, 'tools/figure/write-figure.js'), folder]);
    for (const file of ['figure.glb', 'sword.glb', 'swordsman.glb'])
      expect(readFileSync(join(folder, file)).equals(readFileSync(join(projectFolder, 'assets/models', file)))).toBe(
        true,
      );
  });
});
