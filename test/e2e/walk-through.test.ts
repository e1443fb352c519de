import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { hasElectron, hasShared, sharedFolder, temporaryFolder } from '../support/environment';
import { countDifferences, countPixels, EditorPage } from './editor-page';

const sample = join(sharedFolder, 'effects/hit-spark.vfx');
const smoke = join(
  sharedFolder,
  'unity/microsoft-MRDL_Unity_Surfaces/Assets/Surfaces/ArtAssets/Bubble/fine-smoke-4.png',
);

const isGreen = (r: number, g: number, b: number) => g > r + 30 && g > b + 30;

it.skipIf(!hasElectron || !hasShared)('authors an effect that CPU and GPU draw alike, and reopens it', async () => {
  const sampleBytes = readFileSync(sample);
  const editor = await EditorPage.launch({ file: sample });
  onTestFinished(() => editor.app.close());
  expect(await editor.app.title()).toBe('hit-spark.vfx – Kunai');
  await expect.poll(async () => Number(await editor.page.locator('.alive').textContent())).toBeGreaterThan(0);

  await editor.type('Rate over Time', '80');
  await editor.choose('Shape', 'Donut');
  await editor.type('Radius', '0.6');
  await editor.click('Start Color picker');
  await editor.type('Hex', '#00ff40');
  await editor.page.keyboard.press('Escape');
  await editor.type('Start Size min', '0.5');
  await editor.type('Start Size max', '0.9');
  expect(await editor.control('Pause').isVisible()).toBe(true);

  await editor.seek(0.35);
  await editor.click('Side by side');
  await editor.click('Frame the effect');
  const [softDots] = await editor.pictures();
  await editor.app.answerOpenDialog(smoke);
  await editor.click('Choose Texture');
  await editor.page.getByText('fine-smoke-4.png').waitFor();

  const [cpu, gpu] = await editor.pictures();
  // 80 a second for 0.35 s and three bursts of 12; none is old enough to die.
  expect(await editor.counts()).toEqual([64, 64]);
  expect(await editor.page.locator('kunai-side-readout strong').allInnerTexts()).toEqual([
    'CPU',
    expect.stringMatching(/^GPU/),
  ]);
  expect(await editor.page.getByText('running on the CPU').count()).toBe(0);
  expect(await editor.page.getByRole('status').count()).toBe(0);
  expect(countPixels(gpu, isGreen)).toBeGreaterThan(500);
  expect(countDifferences(cpu, softDots, 8)).toBeGreaterThan(500);
  expect(countDifferences(cpu, gpu, 2)).toBe(0);

  const path = join(temporaryFolder(), 'green smoke.vfx');
  const [saved] = (await editor.saveAs(path)).systems;
  expect(saved).toMatchObject({
    main: { startSize: { min: 0.5, max: 0.9 }, startColor: [0, 1, 0.251, 1] },
    emission: { rateOverTime: 80 },
    shape: { shapeType: 'donut', radius: 0.6 },
  });
  expect(saved.material.texture).toMatch(/^\.\.\//);
  expect(resolve(dirname(path), saved.material.texture)).toBe(smoke);

  await editor.app.clickMenu('New');
  await editor.control('Embers').waitFor();
  await editor.open(path);
  await editor.seek(0.35);
  const [cpuAgain, gpuAgain] = await editor.pictures();
  expect([countDifferences(cpu, cpuAgain), countDifferences(gpu, gpuAgain)]).toEqual([0, 0]);

  expect(readFileSync(sample)).toEqual(sampleBytes);
  expect(editor.app.errors).toEqual([]);
});
