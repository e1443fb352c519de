import { symlinkSync } from 'node:fs';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { NoiseProceduralTexture } from '@babylonjs/core/Materials/Textures/Procedurals/noiseProceduralTexture.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { CustomParticleEmitter, MeshParticleEmitter } from '@babylonjs/core/Particles/EmitterTypes/index.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { GPUParticleSystem } from '@babylonjs/core/Particles/gpuParticleSystem.js';
import { ParticleSystemSet } from '@babylonjs/core/Particles/particleSystemSet.js';
import { SubEmitter } from '@babylonjs/core/Particles/subEmitter.js';
import '@babylonjs/core/Particles/webgl2ParticleSystem.js';
import { Scene } from '@babylonjs/core/scene.js';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { readImport } from '../../../../main/workspace/import/read-import';
import { EffectError } from '../../../../modules/base/effect-error';
import { formatNotes } from '../../../../modules/base/report';
import { allSystems, type Effect } from '../../../../modules/format/effect';
import { parseEffect } from '../../../../modules/format/read';
import { serializeEffect } from '../../../../modules/format/write';
import { EffectSimulation } from '../../../../modules/simulation/effect-simulation';
import { babylonSystem, imported, rgba, type Setup, vector } from '../../../support/babylon-particles';
import { folderWith, whitePng } from '../../../support/effect-files';
import '../../../support/simulation';

const scene = new Scene(new NullEngine());
afterAll(() => scene.getEngine().dispose());
const saved = (setup: Setup = {}) => babylonSystem(scene, setup).serialize();
const whiteUri = `data:image/png;base64,${whitePng.toString('base64')}`;

async function played(effect: Effect, seconds: number) {
  const simulation = new EffectSimulation(effect);
  simulation.play();
  simulation.advance(seconds);
  return simulation.read();
}

function richSet() {
  const set = new ParticleSystemSet();
  const embers = babylonSystem(scene, { name: 'Fire', targetStopDuration: 0.5, billboardMode: 8 });
  const fire = babylonSystem(scene, {
    name: 'Fire',
    blendMode: 4,
    renderingGroupId: 1,
    isAnimationSheetEnabled: true,
    spriteCellWidth: 1,
    spriteCellHeight: 2,
    particleTexture: new Texture(whiteUri, scene),
    noiseTexture: new NoiseProceduralTexture('noise', 16, scene),
    subEmitters: [new SubEmitter(embers)],
  });
  fire.addRampGradient(0, Color3.White()).addRampGradient(1, Color3.Red()).addColorRemapGradient(0, 0.1, 0.8);
  fire
    .addAlphaRemapGradient(0, 0.2, 1)
    .addLimitVelocityGradient(0, 1, 2)
    .addColorGradient(0.5, rgba(2, 1, 0));
  fire.addSizeGradient(0, 1).addSizeGradient(1, 2, 3).createConeEmitter(1, 1);
  fire.useRampGradients = true;
  set.systems.push(fire, babylonSystem(scene, { name: 'Smoke', blendMode: 1, preWarmCycles: 60 }));
  set.setEmitterAsSphere({ diameter: 2, segments: 4, color: new Color3(1, 0.5, 0) }, 0, scene);
  return JSON.parse(JSON.stringify(set.serialize(true)));
}

it("brings a set's systems in Babylon's order of drawing, with its sphere and its embedded texture", async () => {
  const { effect, files } = await imported(richSet());
  const systems = allSystems(effect).map(({ system }) => system);
  expect(systems.map(({ name }) => name)).toEqual([
    'Fire',
    'Fire shade',
    'Fire 2 emitter',
    'Fire 2',
    'Smoke',
    'Sphere',
  ]);
  expect([4, 3, 1, 0].map((i) => systems[i].renderer.sortingOrder)).toEqual([0, 1, 2, 3]);
  expect(systems[0].textureSheetAnimation).toMatchObject({ enabled: true, numTilesX: 2, numTilesY: 1 });
  expect([...files.keys()]).toEqual([systems[0].material.texture]);
  expect((await played(effect, 12)).at(-1)!.particles).toMatchObject([{ size: [2, 2, 2], color: [1, 0.5, 0, 1] }]);
  expect(parseEffect(serializeEffect(effect), 'fx.vfx')).toEqual(effect);
});

it('gives both draws of multiply-add the very same particles, in sub-emitters too', async () => {
  const random = { blendMode: 4, emitRate: 50, maxLifeTime: 2, minLifeTime: 0.2, maxSize: 3, maxEmitPower: 4 };
  const child = (name: string, setup: Setup, type: number) =>
    Object.assign(new SubEmitter(babylonSystem(scene, { ...random, name, ...setup })), { type });
  const subEmitters = [
    [child('Trail', {}, 0), child('Pop', { manualEmitCount: 5 }, 1)],
    [child('Smoulder', { targetStopDuration: 1 }, 1)],
  ];
  const states = await played((await imported(saved({ ...random, name: 'Fire', subEmitters }))).effect, 1.5);
  const particlesOf = (name: string) =>
    states.find((state) => state.name === name)!.particles.map(({ position, size }) => ({ position, size }));
  for (const name of ['Fire', 'Trail', 'Pop', 'Smoulder']) {
    expect(particlesOf(name).length).toBeGreaterThan(0);
    expect(particlesOf(`${name} shade`)).toEqual(particlesOf(name));
  }
});

it('reads every member that Babylon writes, and reports nothing for a plain system', async () => {
  const { notes } = await imported(saved({ particleTexture: new Texture(whiteUri, scene) }));
  expect(notes).toEqual([]);
  expect(formatNotes((await imported(richSet())).notes)).not.toContain('not known');
});

it.each<[string, () => object]>([
  ['Its texture "flare.png": it is not there', () => ({ ...saved(), textureName: 'flare.png' })],
  ['Its texture: it is damaged', () => ({ ...saved(), textureName: 'data:image/png;base64,AAAA' })],
  [
    'Its sprite sheet, of 64×32',
    () => saved({ isAnimationSheetEnabled: true, spriteCellWidth: 64, spriteCellHeight: 32 }),
  ],
  [
    'The mesh "crate" that it emits from',
    () => saved({ particleEmitterType: new MeshParticleEmitter(CreateBox('crate', {}, scene)) }),
  ],
  ['its custom emitter', () => saved({ particleEmitterType: new CustomParticleEmitter() })],
  ['It followed the mesh "hand"', () => saved({ emitter: CreateBox('hand', {}, scene) })],
  ['Its custom shader', () => saved({ customShader: { shaderPath: {} } })],
  ['Its animations', () => ({ ...saved(), animations: [{ property: 'emitRate' }] })],
  ['"turbulence", which is not known', () => ({ ...saved(), turbulence: 3 })],
  ['The blend mode 5', () => saved({ blendMode: 5 })],
  ['Its manualEmitCount is 0', () => saved({ manualEmitCount: 0 })],
  ['Its prewarm', () => saved({ preWarmCycles: 10, targetStopDuration: 1 })],
  ['no targetStopDuration', () => saved({ with: (system) => system.addEmitRateGradient(0, 5) })],
  ['It waited for start()', () => saved({ preventAutoStart: true })],
])('reports: %s', async (text, file) => {
  expect(formatNotes((await imported(file())).notes)).toContain(text);
});

it('reads a file from before emitters had types', async () => {
  const old = {
    name: 'Old',
    capacity: 50,
    emitRate: 100,
    minEmitBox: [4, 0, 0],
    maxEmitBox: [4, 0, 0],
    textureName: null,
  };
  const { effect } = await imported({
    ...old,
    direction1: [0, 0, 0],
    direction2: [0, 0, 0],
    sizeGradients: [{ gradient: 0, factor: 3 }],
  });
  const [{ alive, particles }] = await played(effect, 1);
  expect(alive).toBe(50);
  expect(particles[0]).toMatchObject({ position: [4, 0, 0], size: [3, 3, 3] });
});

it('waits for the start delay, which Babylon gives in milliseconds', async () => {
  const { effect } = await imported(saved({ startDelay: 500, manualEmitCount: 7 }));
  expect([(await played(effect, 0.45))[0].alive, (await played(effect, 0.55))[0].alive]).toEqual([0, 7]);
});

it('pushes particles by the bias of a noise: strength × (2 × brightness − 1)', async () => {
  const noiseTexture = Object.assign(new NoiseProceduralTexture('noise', 16, scene), { brightness: 0.7, octaves: 1 });
  const setup = {
    noiseTexture,
    noiseStrength: vector(10, 0, 0),
    manualEmitCount: 2000,
    updateSpeed: 1 / 60,
    minLifeTime: 2,
    maxLifeTime: 2,
  };
  const [{ particles }] = await played((await imported(saved(setup))).effect, 1);
  const speeds = particles.map(({ velocity }) => velocity[0]);
  expect(speeds.reduce((sum, speed) => sum + speed) / speeds.length).toBeCloseTo(4, 0.7);
  expect(Math.max(...speeds) - Math.min(...speeds)).toBeGreaterThan(2);
});

it('fills a GPU system at its rate, since each of its dead particles is born again', async () => {
  const system = new GPUParticleSystem('Swarm', { capacity: 3000, randomTextureSize: 4 }, scene);
  const { effect } = await imported(Object.assign(system, { emitRate: 500, updateSpeed: 1 / 60 }).serialize());
  expect(effect.systems[0].backend).toBe('auto');
  const cpu: Effect = { ...effect, systems: [{ ...effect.systems[0], backend: 'cpu' }] };
  expect(((await played(cpu, 4))[0].alive - 2000) / 2000).toBeCloseTo(0, 1);
  expect((await played(cpu, 9))[0].alive).toBeGreaterThan(2900);
});

describe('a linked texture', () => {
  const linking = (textureName: string) => JSON.stringify({ ...saved(), textureName });
  const at = folderWith({
    'game/package.json': '{}',
    'game/systems/set.json': linking('smoke/puff.png'),
    'game/textures/smoke/puff.png': whitePng,
    'game/url.json': linking('https://assets.example/particles/my%20flare.png?v=2'),
    'game/my flare.png': whitePng,
    'game/out.json': linking('../private/photo.png'),
    'game/link.json': linking('link/photo.png'),
    'private/photo.png': whitePng,
  });

  it.each([
    ['game/systems/set.json', 'files/puff.png'],
    ['game/url.json', 'files/my flare.png'],
  ])('is found near %s', async (file, reference) => {
    const { files, sources } = await readImport(at(file));
    expect([...files.keys()]).toEqual([reference]);
    expect(sources).toHaveLength(2);
  });

  it('is taken from outside the project only if its folder is named (POSIX)', async () => {
    symlinkSync(at('private'), at('game/link'));
    for (const file of ['game/out.json', 'game/link.json']) {
      const { files, notes } = await readImport(at(file));
      expect([files.size, formatNotes(notes)]).toEqual([0, expect.stringContaining("outside the file's project")]);
      expect((await readImport(at(file), at('private'))).files.size).toBe(1);
    }
  });
});

it('names the place of a bad value, and refuses what is past a limit', async () => {
  await expect(imported({ ...saved(), gravity: [0, 'down', 0] })).rejects.toThrow('fx.json: Particles: gravity[1]: ');
  await expect(imported({ systems: Array(300).fill({}) })).rejects.toThrow('limit of 256 systems');
  const deep = Array(20)
    .fill(0)
    .reduce((particleSystem) => ({ subEmitters: [[{ particleSystem }]] }), {});
  await expect(imported(deep)).rejects.toThrow('nest deeper than the limit');
});

it('gives an effect that can be saved, or an error of its own, whatever value is changed', async () => {
  const text = JSON.stringify(richSet());
  const places = [...text.matchAll(/(?<=[:[,])(-?[\d.]+|true|false|null|"[^"]*")(?=[,\]}])/g)];
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 1 }),
    fc.integer({ min: -3, max: 10 }),
    fc.double({ min: -2, max: 2, noNaN: true }),
  );
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...places), value, async (place, given) => {
      const changed = text.slice(0, place.index) + JSON.stringify(given) + text.slice(place.index + place[0].length);
      const outcome = await imported(JSON.parse(changed)).catch((error: Error) => error);
      if (!(outcome instanceof Error)) return void parseEffect(serializeEffect(outcome.effect), 'fx.vfx');
      expect(outcome).toBeInstanceOf(EffectError);
      for (let cause: unknown = outcome; cause instanceof Error; cause = cause.cause)
        expect(cause.name).not.toMatch(/^(Type|Range)Error/);
    }),
    { numRuns: 150 },
  );
});
