import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { hasElectron, projectFolder, temporaryFolder } from '../support/environment';
import { addEntry, Artist, color, texture } from './artist';
import { countDifferences, countPixels, EditorPage } from './editor-page';

const isBlue = (r: number, _g: number, b: number) => b > r + 25;

it.skipIf(!hasElectron)('builds rain from an empty document, full from its first frame', async () => {
  const editor = await EditorPage.launch();
  onTestFinished(() => editor.app.close());
  const artist = new Artist(editor);
  await artist.startEmpty();

  await artist.addSystem('Drops', {
    Main: {
      Duration: 2,
      'Start Lifetime': 2,
      'Start Speed': 10,
      'Start Size': 0.012,
      'Start Color': color('#9cc4ff40'),
      'Max Particles': 120_000,
    },
    Emission: { 'Rate over Time': 100_000 },
    Shape: { Angle: 0, Radius: 25, 'Position Y': 10, 'Rotation X': 90 },
    'External Forces': { 'Force Fields': addEntry, 'Force Fields 1 Type': 'Wind', 'Force Fields 1 Strength': 3 },
    Collision: { Colliders: addEntry, 'Lifetime Loss': 1 },
    Renderer: { 'Render Mode': 'Stretch', 'Velocity Scale': 0.04 },
  });
  await artist.addSubEmitter('Drops', 'Collision', 'Splashes', {
    Main: { 'Start Size': 0.025, 'Start Color': color('#9cc4ff'), 'Gravity Modifier': 0.3 },
    Emission: { 'Bursts 1 Count': 3 },
  });
  await artist.select('Drops');
  await artist.edit({ 'Sub Emitters': { 'Sub Emitters 1 Probability': 0.05 } });
  await artist.addSystem('Mist', {
    Main: { 'Start Speed': 0.3, 'Start Size': 14, 'Start Color': color('#9cc4ff0c'), Prewarm: true },
    Shape: { Radius: 12 },
    Material: { Texture: texture('glow.png'), 'Soft Distance': 1, 'Resolution Scale': '1/4' },
  });
  expect(await editor.counts()).toEqual([40]);
  await artist.select('Drops');
  await artist.edit({ Main: { Prewarm: true } });

  const path = join(temporaryFolder(), 'rain.vfx');
  const [drops, mist] = (await editor.saveAs(path)).systems;
  expect(drops).toMatchObject({
    main: { prewarm: true, maxParticles: 120_000 },
    emission: { rateOverTime: 100_000 },
    shape: { position: [0, 10, 0], rotation: [90, 0, 0] },
    externalForces: { forceFields: [{ type: 'wind', strength: 3 }] },
    collision: { colliders: [{}], lifetimeLoss: 1 },
    subEmitters: { subEmitters: [{ type: 'collision', emitter: 'Splashes', emitProbability: 0.05 }] },
    renderer: { renderMode: 'stretch', velocityScale: 0.04 },
    children: [{ name: 'Splashes', emission: { bursts: [{ count: 3 }] } }],
  });
  expect(mist).toMatchObject({ main: { prewarm: true }, material: { softDistance: 1, resolutionScale: 0.25 } });
  // A bundled texture is copied beside the effect.
  expect(mist.material.texture).toBe('glow.png');
  const bundled = readFileSync(join(projectFolder, 'assets/textures/glow.png'));
  expect(readFileSync(join(dirname(path), 'glow.png')).equals(bundled)).toBe(true);

  // A drop falls for 1 s. One in 20 makes three splashes that last 0.5 s on average: 7,500 more.
  expect(Number(await editor.box('Time').inputValue())).toBe(0);
  const [alive] = await editor.counts();
  expect(alive).toBeGreaterThan(105_000);
  expect(alive).toBeLessThan(110_000);

  let [picture] = await editor.pictures();
  expect(countPixels(picture, isBlue)).toBeGreaterThan(2000);
  for (const system of ['Drops', 'Splashes', 'Mist']) {
    await artist.select(system);
    await editor.click(`Mute ${system}`);
    const [without] = await editor.pictures();
    expect(countDifferences(picture, without, 4), system).toBeGreaterThan(200);
    picture = without;
  }
  expect(editor.app.errors).toEqual([]);
});
