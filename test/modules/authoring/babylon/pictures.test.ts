import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import type { ParticleSystem } from '@babylonjs/core/Particles/particleSystem.js';
import { PNG } from 'pngjs';
import { expect, it, vi } from 'vitest';
import { loadEffect } from '../../../../modules';
import { serializeEffect } from '../../../../modules/format/write';
import { addImageDecoding } from '../../../bench/games/node-images';
import { babylonSystem, imported, rgba, runFrames, type Setup, vector } from '../../../support/babylon-particles';
import { useGames } from '../../../support/game-scene';
import { pngOf } from '../../../support/pictures';

const newGame = useGames();

/** Its red, green and alpha each run another way, so that any flip or turn shows. */
const sprite = pngOf(32, 32, (x, y) => [255 - 5 * x, 100 + 5 * y, 160, Math.min(255, 40 + 5 * x + 3 * y)]);

const one: Setup = {
  manualEmitCount: 1,
  minSize: 5,
  maxSize: 5,
  minEmitPower: 0.01,
  maxEmitPower: 0.01,
  blendMode: 1,
  color1: rgba(1, 0.9, 0.8, 0.9),
  color2: rgba(1, 0.9, 0.8, 0.9),
  colorDead: rgba(0.6, 0.9, 1, 0.6),
};
const turned: Setup = { minInitialRotation: 0.4, maxInitialRotation: 0.4, minScaleX: 0.5, maxScaleX: 0.5 };
const sheet: Setup = {
  isAnimationSheetEnabled: true,
  spriteCellWidth: 16,
  spriteCellHeight: 16,
  startSpriteCellID: 1,
  endSpriteCellID: 1,
};
const ramped = (system: ParticleSystem) => {
  system
    .addRampGradient(0, new Color3(1, 1, 1))
    .addRampGradient(0.4, new Color3(1, 0.6, 0))
    .addRampGradient(1, new Color3(0.3, 0, 0.1));
  system.useRampGradients = true;
  return system;
};
const sliding = (system: ParticleSystem) =>
  ramped(system).addColorRemapGradient(0, 0, 0.3).addColorRemapGradient(0.6, 0.4, 1);

/** `levels` is how far a channel may be off on average, out of 255. It is 2 for each layer. */
type Case = Setup & { invertY?: boolean; way?: [number, number, number]; levels?: number };

const cases: Record<string, Case> = {
  'standard blending': {},
  'one-one blending': { blendMode: 0 },
  'additive blending': { blendMode: 2 },
  multiplying: { blendMode: 3 },
  'a colour above white': { blendMode: 2, color1: rgba(0.2, 0.5, 2.2), color2: rgba(0.2, 0.5, 2.2) },
  'a texture that is not inverted': { invertY: false },
  'a texture mask': { textureMask: rgba(0, 0.5, 1, 0.5) },
  'a turned billboard': turned,
  'an upright billboard': { ...turned, billboardMode: 2 },
  'a stretched billboard': { ...turned, billboardMode: 8, way: [1, 0.5, 0.7] },
  'a card': { ...turned, isBillboardBased: false, way: [0.5, 0.3, 1] },
  'a still card that faces up': {
    ...turned,
    isBillboardBased: false,
    emitter: vector(0, -2, 2),
    minEmitPower: 0,
    maxEmitPower: 0,
  },
  'a sheet': { ...sheet, invertY: false },
  'an inverted sheet': sheet,
  'a ramp': { with: ramped },
  'a ramp that slides': { with: sliding },
  'multiply-add': { blendMode: 4 },
  'a stack of multiply-add with a ramp': { levels: 3 * 2, manualEmitCount: 3, blendMode: 4, with: sliding },
  // The report calls these two approximate.
  'an alpha remap': { levels: 4, with: (system) => ramped(system).addAlphaRemapGradient(0, 0.3, 0.9) },
  subtraction: { levels: 12, blendMode: -1 },
};

it.each(Object.entries(cases))(
  "draws Babylon's picture of %s",
  async (_, { invertY = true, way = [0, 1, 0], levels = 2, ...setup }) => {
    const { scene, frame } = newGame();
    addImageDecoding();
    scene.clearColor.set(0.2, 0.3, 0.4, 1);
    const empty = await frame();
    const system = babylonSystem(scene, { ...one, ...setup });
    system.createPointEmitter(vector(...way), vector(...way));
    system.particleTexture = RawTexture.CreateRGBATexture(PNG.sync.read(sprite).data, 32, 32, scene, false, invertY);
    system.particleTexture.name = 'sprite.png';
    const { effect, files } = await imported(system.serialize(), { 'sprite.png': sprite });

    system.start();
    runFrames(scene, 61);
    system.updateSpeed = 0;
    await vi.waitUntil(() => system.isReady(), { timeout: 60_000 });
    const theirs = await frame(2);
    system.dispose();

    const resolveUrl = (url: string, path?: string) =>
      path ? `data:;base64,${Buffer.from(files.get(path)!).toString('base64')}` : url;
    const prefab = await loadEffect(JSON.parse(serializeEffect(effect)), scene, { resolveUrl });
    await prefab.preload();
    prefab.instantiate({ manualClock: true }).seek(1);
    const ours = await frame(2);

    const apart = (a: Uint8Array, b: Uint8Array) =>
      a.reduce((sum, level, i) => sum + (i % 4 < 3 ? Math.abs(level - b[i]) : 0), 0);
    const covered = theirs.pixels.filter((level, i) => i % 4 < 3 && level !== empty.pixels[i]).length;
    expect(covered).toBeGreaterThan(300);
    expect(apart(ours.pixels, theirs.pixels) / covered).toBeLessThan(levels);
  },
);
