import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { temporaryFolder } from '../support/environment';
import { ModulePanel } from './artist';
import { countPixels, EditorPage } from './editor-page';

let editor: EditorPage;
beforeAll(async () => void (editor = await EditorPage.launch()));
afterAll(() => editor.app.close());

const showTab = (name: string) => editor.tap(editor.page.getByRole('tab', { name }));
const press = (name: string) => editor.tap(editor.page.getByRole('button', { name, exact: true }));
const aliveAt = async (seconds: number) => (await editor.seek(seconds), (await editor.counts())[0]);
const blueShare = async () => {
  const [picture] = await editor.pictures();
  const [blue, red] = [1, -1].map((sign) => countPixels(picture, (r, _, b) => sign * (b - r) > 100));
  return blue / (blue + red);
};

async function open(parameters: object[], system: object): Promise<string> {
  const path = join(temporaryFolder(), 'effect.vfx');
  writeFileSync(path, JSON.stringify({ format: 'kunai-vfx', version: 1, parameters, systems: [system] }));
  await editor.reset();
  await editor.open(path);
  await editor.tap(editor.control('Stop'));
  return path;
}

it('edits values and variants, replays recorded changes, and renames and deletes', async () => {
  const parameters = [
    { name: 'power', type: 'number', default: 10, min: 0, max: 100 },
    { name: 'glow', type: 'color', default: [1, 0, 0, 1] },
  ];
  const path = await open(parameters, {
    main: { startColor: { expression: 'glow' }, startSpeed: 1, startSize: 0.5 },
    emission: { rateOverTime: { expression: 'power' } },
    shape: {},
  });
  await showTab('Parameters');
  expect([await aliveAt(2), await blueShare()]).toEqual([20, 0]);

  await press('Add a variant');
  await editor.type('Variant name', 'ice');
  await editor.tap(editor.control('power slider'));
  await press('glow picker');
  await editor.type('Hex', '#0000ff');
  await editor.press('Escape');
  await expect.poll(async () => [await editor.counts(), await blueShare()]).toEqual([[100], 1]);
  await press('Default');
  await expect.poll(() => editor.counts()).toEqual([20]);

  await press('Record');
  await editor.seek(1);
  await editor.type('power', '40');
  await editor.control('Changes of power').waitFor();
  expect([await aliveAt(2), await aliveAt(0.5), await aliveAt(1.5)]).toEqual([50, 5, 30]);
  await press('Clear Changes');
  await press('Record');
  await expect.poll(() => editor.counts()).toEqual([15]);

  await editor.type('Name of power', 'heat');
  await press('Delete heat');
  await editor.page.getByText('“heat” is used by Particles › Emission › Rate over Time.').waitFor();
  await press('Delete Anyway');
  await expect.poll(async () => (await editor.effect()).parameters).toHaveLength(1);
  await press('Undo');
  expect(await editor.save(path)).toMatchObject({
    parameters: [{ ...parameters[0], name: 'heat' }, parameters[1]],
    variants: [{ name: 'ice', values: { heat: 50, glow: [0, 0, 1, 1] } }],
    systems: [{ emission: { rateOverTime: { expression: 'heat' } } }],
  });
});

it('makes a point from a field, drags it, and moves it as a target', async () => {
  await open([], {
    main: { startSpeed: 0 },
    emission: { rateOverTime: 0, bursts: [{ count: 1 }] },
    homing: { delay: 0, duration: 0.1, onArrival: 'stay' },
  });
  const homing = new ModulePanel(editor, 'Homing');
  await homing.open();
  await homing.choose('Target', 'New point');
  await editor.press('f');
  await editor.seek(1);
  const particle = (): Promise<number[]> =>
    editor.page
      .locator('kunai-inspector')
      .evaluate(async ({ editor }: any) => (await editor.preview.sides[0].instance.read())[0].particles[0].position);
  const point = async () => (await editor.effect()).parameters[0].default;
  const isAt = (place: number[]) => expect.poll(particle).toEqual(place.map((part) => expect.closeTo(part, 3)));
  await isAt([1, 1, 0]);

  await editor.drag(editor.control('Pick Point target'), -40, 0);
  const [x, y, z] = await point();
  expect(x).toBeLessThan(0.99);
  await isAt([x, y, z]);

  await showTab('Parameters');
  await press('More of target');
  await editor.choose('target motion', 'Circle');
  await isAt([x + 2 * Math.cos(2), y, z + 2 * Math.sin(2)]);
  await editor.seek(0.5);
  await isAt([x + 2 * Math.cos(1), y, z + 2 * Math.sin(1)]);
  await press('Undo');
  expect(await point()).toEqual([1, 1, 0]);
});
