import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Attractor } from '@babylonjs/core/Particles/attractor.js';
import type { ParticleSystem } from '@babylonjs/core/Particles/particleSystem.js';
import { SubEmitter, SubEmitterType } from '@babylonjs/core/Particles/subEmitter.js';
import { Scene } from '@babylonjs/core/scene.js';
import { afterAll, beforeEach, describe, expect, it } from 'vitest';
import { allSystems, type Effect } from '../../../../modules/format/effect';
import { EffectSimulation } from '../../../../modules/simulation/effect-simulation';
import { babylonSystem, imported, rgba, runFrames, type Setup, vector } from '../../../support/babylon-particles';
import { pngOf } from '../../../support/pictures';
import '../../../support/simulation';

const engine = new NullEngine();
afterAll(() => engine.dispose());

beforeEach(() => {
  let state = 18;
  const random = Math.random;
  Math.random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  return () => void (Math.random = random);
});

type Figures = Record<string, number>;

const figuresOf = (
  [x, y, z]: readonly number[],
  [width, height]: readonly number[],
  color: readonly number[],
  turn: number,
  cell = 0,
): Figures => ({
  x,
  y,
  z,
  distance: Math.hypot(x, y, z),
  width,
  height,
  red: color[0],
  green: color[1],
  blue: color[2],
  alpha: color[3],
  turn,
  cell,
});

function theirs(scene: Scene, name: string): Figures[] {
  const systems = scene.particleSystems.filter((system) => system.name.startsWith(name)) as ParticleSystem[];
  return systems.flatMap(({ particles, worldOffset }) =>
    particles.map(({ position, size, scale, color, angle, cellIndex }) =>
      figuresOf(position.add(worldOffset).asArray(), scale.scale(size).asArray(), color.asArray(), angle, cellIndex),
    ),
  );
}

async function ours(effect: Effect, frames: number, name: string): Promise<Figures[]> {
  const simulation = new EffectSimulation(effect);
  simulation.play();
  simulation.advance(frames / 60);
  const states = await simulation.read();
  const index = allSystems(effect).findIndex(({ system }) => system.name === name);
  const { script } = allSystems(effect)[index].system;
  const emitter = effect.systems[0].transform.position;
  const farthest = states[index].particles!.reduce(
    (most, { position }) => Math.max(most, Math.hypot(...position.map((part, i) => part - emitter[i]))),
    0,
  );
  if (script.enabled) expect(farthest, 'the bounds').toBeLessThanOrEqual(script.bounds);
  return states[index].particles!.map(({ position, size, color, rotation, frame = 0 }) =>
    figuresOf(position, size, color, (-rotation[2] * Math.PI) / 180, Math.floor(frame)),
  );
}

function spreadOf(values: number[]) {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return { mean, deviation: Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length) };
}

/** Both sides draw their own random numbers, and a birth falls up to a frame apart. */
function expectAlike(got: Figures[], wanted: Figures[], share = 0.04) {
  expect(wanted.length).toBeGreaterThan(100);
  expect(Math.abs(got.length - wanted.length), `counts ${got.length}, ${wanted.length}`).toBeLessThan(
    share * wanted.length,
  );
  for (const name of Object.keys(wanted[0])) {
    const [a, b] = [got, wanted].map((side) => spreadOf(side.map((figures) => figures[name])));
    const slack = share * (Math.abs(b.mean) + 2 * b.deviation) + 0.005;
    const shown = `${name}: ${JSON.stringify([a, b])}`;
    expect(Math.abs(a.mean - b.mean), shown).toBeLessThan(slack);
    expect(Math.abs(a.deviation - b.deviation), shown).toBeLessThan(slack);
  }
}

const usual: Setup = {
  blendMode: 1,
  emitRate: 4000,
  minLifeTime: 0.5,
  maxLifeTime: 1,
  minEmitPower: 2,
  maxEmitPower: 5,
};
const burst: Setup = { manualEmitCount: 4000, minLifeTime: 1, maxLifeTime: 1.2 };
const ways = () => [vector(-1, 2, 0), vector(2, 3, 0.5)] as const;

function sheet(settings: Setup): Setup {
  return {
    isAnimationSheetEnabled: true,
    spriteCellWidth: 2,
    spriteCellHeight: 2,
    startSpriteCellID: 3,
    endSpriteCellID: 12,
    ...settings,
  };
}

const cases: Record<string, Setup> = {
  'the default box': { emitter: vector(1, 2, 3), gravity: vector(1, -9.81, 2) },
  'a box of directions': {
    worldOffset: vector(0, 0, 4),
    with: (system) => system.createBoxEmitter(...ways(), vector(0, 0, -3), vector(1, 2, 3)),
  },
  'a box that rains': {
    with: (system) => system.createBoxEmitter(vector(0, -2, 0), vector(0, -2, 0), vector(0, 0, -3), vector(1, 9, 3)),
  },
  'a point': { with: (system) => system.createPointEmitter(...ways()) },
  'a jet': { with: (system) => system.createPointEmitter(vector(1, -2, 3), vector(1, -2, 3)) },
  'a full sphere': { maxEmitPower: 0, minEmitPower: 0, with: (system) => system.createSphereEmitter(3) },
  'a bent sphere': { with: (system) => (system.createSphereEmitter(1, 0.5).directionRandomizer = 1) },
  'a directed sphere': { with: (system) => system.createDirectedSphereEmitter(2, ...ways()) },
  'a hemisphere': { with: (system) => system.createHemisphericEmitter(2) },
  'the shell of a hemisphere': { with: (system) => system.createHemisphericEmitter(2, 0) },
  'a cone': { with: (system) => Object.assign(system.createConeEmitter(2, 1), { heightRange: 0.8, radiusRange: 0.4 }) },
  'the tip of a cone': { with: (system) => (system.createConeEmitter(1, 1.5).emitFromSpawnPointOnly = true) },
  'a directed cone': { with: (system) => system.createDirectedConeEmitter(1, 1, ...ways()) },
  'a cylinder': { with: (system) => system.createCylinderEmitter(2, 3, 0.5, 1) },
  'a directed cylinder': {
    isLocal: true,
    gravity: vector(0, -5, 0),
    with: (system) => system.createDirectedCylinderEmitter(2, 1, 1, ...ways()),
  },
  'a fast clock': { updateSpeed: 0.03, gravity: vector(0, -3, 0), maxAngularSpeed: 4, maxInitialRotation: 1 },
  'a prewarm': { preWarmCycles: 100, preWarmStepOffset: 2, minLifeTime: 3, maxLifeTime: 4, emitRate: 1500 },
  'a short duration': { targetStopDuration: 0.025, emitRate: 100_000, minLifeTime: 1, maxLifeTime: 2 },
  'two colours that die': { color1: rgba(1, 0.5, 0), color2: rgba(0, 0.2, 1, 0.5), colorDead: rgba(0.3, 0, 0.2, 0) },
  'sizes and scales': { minSize: 0.2, maxSize: 2, minScaleX: 0.1, maxScaleX: 0.3, minScaleY: 2, maxScaleY: 2 },
  'gradients over life': {
    maxSize: 9,
    with: (system) =>
      system
        .addColorGradient(0, rgba(1, 0, 0, 0), rgba(0, 1, 0, 0.2))
        .addColorGradient(0.3, rgba(1, 1, 0))
        .addColorGradient(1, rgba(0, 0, 1, 0))
        .addSizeGradient(0.4, 1)
        .addSizeGradient(0.8, 2, 4)
        .addAngularSpeedGradient(0, 5)
        .addAngularSpeedGradient(1, -1, -3)
        .addVelocityGradient(0, 3)
        .addVelocityGradient(1, 0.5)
        .addDragGradient(0, 0)
        .addDragGradient(0.6, 0.8),
  },
  'gradients over the duration': {
    targetStopDuration: 0.8,
    with: (system) =>
      system
        .addEmitRateGradient(0, 1000)
        .addEmitRateGradient(1, 20_000)
        .addStartSizeGradient(0, 0.5)
        .addStartSizeGradient(1, 3)
        .addLifeTimeGradient(0, 0.2)
        .addLifeTimeGradient(1, 1, 2),
  },
  'a speed limit': {
    ...burst,
    minEmitPower: 30,
    maxEmitPower: 60,
    limitVelocityDamping: 0.7,
    gravity: vector(0, -4, 0),
    with: (system) => (
      system.createSphereEmitter(0.1),
      system.addLimitVelocityGradient(0, 5).addLimitVelocityGradient(0.4, 1)
    ),
  },
  attractors: {
    emitter: vector(1, 0, 0),
    with(system) {
      system.addAttractor(Object.assign(new Attractor(), { position: vector(3, 1, 0), strength: 40 }));
      system.addAttractor(Object.assign(new Attractor(), { position: vector(0, 2, 1), strength: -10 }));
    },
  },
  'a sheet that loops': sheet({ spriteCellChangeSpeed: 2.5 }),
  'a sheet that ends': sheet({ spriteCellChangeSpeed: 2, spriteCellLoop: false }),
  'random cells': sheet({ spriteCellChangeSpeed: 0, spriteRandomStartCell: true }),
  'a random first cell': sheet({ spriteCellChangeSpeed: 0.5, spriteRandomStartCell: true }),
};

const images = { 'sheet.png': pngOf(8, 8, () => [255, 255, 255, 255]) };

async function compare(setup: Setup, frames: number, name = 'Particles', share?: number, capacity?: number) {
  const scene = new Scene(engine);
  const system = babylonSystem(scene, { ...usual, ...setup }, capacity);
  const { effect } = await imported({ ...system.serialize(), textureName: 'sheet.png' }, images);
  system.start();
  // Babylon's first births come at the end of its first frame.
  runFrames(scene, frames + Number(setup.manualEmitCount !== undefined));
  expectAlike(await ours(effect, frames, name), theirs(scene, name), share);
}

describe("has the counts, places, sizes, turns, colours and cells of Babylon's own playback", () => {
  it.each(Object.entries(cases))('for %s', (_, setup) => compare(setup, 80));

  it('for a system that is full', () => compare({ minLifeTime: 5, maxLifeTime: 5 }, 80, 'Particles', 0.04, 2000));

  function parentOf(type: SubEmitterType, link: Partial<SubEmitter>, child: Setup): Setup {
    return {
      manualEmitCount: 40,
      minLifeTime: 0.3,
      maxLifeTime: 0.3,
      minEmitPower: 10,
      maxEmitPower: 10,
      with(system, scene) {
        system.createPointEmitter(vector(1, 0.5, 0.2), vector(1, 0.5, 0.2));
        const sparks = babylonSystem(scene, { ...usual, name: 'Sparks', emitter: new Mesh('', scene), ...child }, 400);
        system.subEmitters = [Object.assign(new SubEmitter(sparks), { type, ...link })];
      },
    };
  }
  const cone = (system: ParticleSystem) => system.createDirectedConeEmitter(1, 1, ...ways());
  const subEmitters: Record<string, Setup> = {
    'is attached': parentOf(SubEmitterType.ATTACHED, { inheritedVelocityAmount: 1 }, { emitRate: 400 }),
    'bursts at the end': parentOf(SubEmitterType.END, {}, { manualEmitCount: 100, updateSpeed: 0.005 }),
    'goes on after the end': parentOf(SubEmitterType.END, {}, { emitRate: 500, targetStopDuration: 0.2 }),
    'turns with its parent': parentOf(
      SubEmitterType.END,
      { inheritDirection: true, inheritedVelocityAmount: -0.5 },
      { manualEmitCount: 100, with: cone },
    ),
  };
  it.each(Object.entries(subEmitters))('for a sub-emitter that %s', (_, setup) => compare(setup, 60, 'Sparks', 0.06));
});

it('turns with its instance, as it does with an emitter mesh in Babylon', async () => {
  const scene = new Scene(engine);
  const system = babylonSystem(scene, { ...usual, ...cases['a directed cone'] });
  const { effect } = await imported(system.serialize());
  const mesh = (system.emitter = new Mesh('', scene));
  mesh.rotation.set(1, 2, 0.5);
  mesh.computeWorldMatrix(true);
  system.start();
  runFrames(scene, 60);
  const rotation = mesh.rotation.scale(180 / Math.PI).asArray();
  const turned = {
    ...effect,
    systems: [{ ...effect.systems[0], transform: { ...effect.systems[0].transform, rotation } }],
  };
  expectAlike(await ours(turned, 60, 'Particles'), theirs(scene, 'Particles'));
});
