import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { Artist, color } from '../e2e/artist';
import { EditorPage } from '../e2e/editor-page';
import { projectFolder, temporaryFolder } from '../support/environment';
import { addImpact, addRibbonAndEmbers, addSparksAndSmoke, throwCore } from './fireball-steps';

let editor: EditorPage;
let artist: Artist;

async function resize(width: number, height: number): Promise<void> {
  await editor.app.app.evaluate(
    ({ BrowserWindow }, [width, height]) => BrowserWindow.getAllWindows()[0].setContentSize(width, height),
    [width, height],
  );
  await editor.page.waitForFunction((width) => innerWidth === width, width);
}

async function shoot(file: string): Promise<void> {
  await editor.page.mouse.move(300, 10);
  await editor.drawn();
  await editor.page.screenshot({
    path: join(projectFolder, 'docs/images', file),
    ...(file.endsWith('.jpg') && { quality: 92 }),
  });
}

async function hideGizmos(): Promise<void> {
  if ((await editor.control('Show gizmos').getAttribute('aria-pressed')) === 'true') await editor.click('Show gizmos');
}

beforeAll(async () => {
  editor = await EditorPage.launch();
  editor.page.setDefaultTimeout(180_000);
  artist = new Artist(editor);
});
afterEach(() => expect(editor.app.errors.splice(0)).toEqual([]));
afterAll(() => editor.app.close());

it("follows the artist's guide", async () => {
  await resize(1280, 720);
  await editor.app.clickMenu('New from Preset');
  await editor.page.getByRole('dialog', { name: 'Presets' }).locator('.card', { hasText: 'Campfire' }).click();
  await artist.select('Flames');
  await editor.seek(2);
  await hideGizmos();
  await shoot('guide/campfire.jpg');

  await artist.select('Embers');
  await artist.edit({ Emission: { 'Rate over Time': 60 } });
  await artist.select('Glow');
  await artist.edit({ Main: { 'Start Color': color('#40a0ff') }, Lights: { Color: color('#40a0ff') } });
  await editor.click('Material view');
  for (const system of ['Coals', 'Licks', 'Flames']) {
    await artist.select(system);
    await editor.click('Add Ramp');
    await editor.click('Ice ramp');
  }
  await editor.saveAs(join(temporaryFolder(), 'ghost-fire.vfx'));
  // A canvas has no width of its own until its picture is drawn.
  await expect.poll(() => editor.page.locator('kunai-layer-stack canvas:not([width])').count()).toBe(0);
  await shoot('guide/ghost-fire.jpg');
  await editor.click('All modules view');
  await editor.click('Show gizmos');
});

it('follows the tutorial', async () => {
  await resize(1280, 720);
  await throwCore(artist);
  await editor.seek(0.7);
  await shoot('tutorial/core.jpg');

  await hideGizmos();
  await addRibbonAndEmbers(artist, () => shoot('tutorial/embers.jpg'));

  await editor.click('Stop');
  await addImpact(artist);
  await artist.select('Ring');
  await editor.seek(1.15);
  await shoot('tutorial/impact.jpg');

  await editor.click('Stop');
  await addSparksAndSmoke(artist);
  await editor.saveAs(join(temporaryFolder(), 'fireball.vfx'));
  await editor.seek(1.55);
  await shoot('tutorial/smoke.jpg');
});

it('shows the gizmos', async () => {
  await editor.openPaused(
    {
      name: 'Sparks',
      main: {
        duration: 1,
        startDelay: 0.3,
        startLifetime: 1.5,
        startSpeed: 3,
        startSize: 0.07,
        startColor: [1, 0.6, 0.2, 1],
        gravityModifier: 0.5,
      },
      emission: { rateOverTime: 100, bursts: [{ time: 0.2, count: 40, cycleCount: 3, repeatInterval: 0.1 }] },
      shape: { shapeType: 'cone', radius: 0.5, angle: 25, rotation: [-90, 0, 0] },
      externalForces: {
        forceFields: [{ type: 'vortex', shape: 'cylinder', length: 0.8, position: [-0.5, 1.7, 0], endRange: 0.6 }],
      },
      collision: {
        colliders: [
          { shape: 'plane', position: [0, -1, 0] },
          { shape: 'capsule', position: [2, 0, 0.5], radius: 0.35, height: 1.3 },
        ],
      },
      trigger: { colliders: [{ shape: 'box', position: [-1.5, 0, -0.8] }] },
    },
    {
      name: 'Flash',
      main: { duration: 0.5, loop: false, startDelay: 0.5, startLifetime: 1, startSpeed: 2, startSize: 0.1 },
      emission: { rateOverTime: 0, bursts: [{ count: 20 }] },
      shape: { shapeType: 'sphere', radius: 0.1 },
    },
  );
  await resize(1280, 720);
  await artist.select('Sparks');
  if ((await editor.control('Show gizmos').getAttribute('aria-pressed')) !== 'true') await editor.click('Show gizmos');
  await editor.seek(0.9);
  await editor.click('Frame the effect');
  await editor.page.mouse.move(300, 200);
  await editor.page.mouse.wheel(0, 300);
  // The camera glides.
  for (let frame = 0; frame < 20; frame++) await editor.drawn();
  await shoot('gizmos.png');
});

it('shows the editor side by side', async () => {
  await editor.open(join(projectFolder, 'assets/presets/portal.vfx'));
  await editor.click('Stop');
  await resize(1600, 900);
  await hideGizmos();
  await editor.click('Side by side');
  await artist.select('Ring');
  await editor.seek(2);
  await editor.click('Frame the selection');
  await editor.drawn();
  await editor.click('Verdict');
  await editor.click('Compare states');
  await editor.page.getByText(/^At 2.00 s/).waitFor();
  await editor.page.getByRole('button', { name: 'Color gradient' }).scrollIntoViewIfNeeded();
  await shoot('editor.png');
});

it('shows many instances and the sweep', async () => {
  await editor.open(join(projectFolder, 'assets/presets/hit-spark.vfx'));
  await editor.click('Stop');
  await resize(1600, 900);
  await hideGizmos();
  await editor.click('Side by side');
  await editor.seek(0.1);
  await editor.control('Instances').fill('2');
  await editor.drawn();
  await editor.click('Sweep');
  await editor.click('Run sweep');
  await editor.page.locator('.outcome').waitFor({ timeout: 400_000 });
  await shoot('instances.jpg');
});

it('shows signals, cues and homing on the timeline', async () => {
  await editor.open(join(projectFolder, 'assets/presets/loot.vfx'));
  await editor.click('Single');
  await editor.seek(0.4);
  await resize(1440, 860);
  await hideGizmos();
  await editor.type('Start On', 'open');
  await editor.click('Send open');
  await editor.seek(2.05);
  await editor.click('Add a cue at the playhead');
  await editor.choose('Sound', 'chime');
  await shoot('signals.jpg');
  await editor.press('Escape');
});

it('shows the ship check', async () => {
  await editor.open(join(projectFolder, 'assets/presets/explosion.vfx'));
  await editor.click('Single');
  await editor.seek(0.3);
  await resize(1280, 720);
  await hideGizmos();
  await artist.select('Glow');
  await editor.type('Start Size', '14');
  await artist.select('Sparks');
  await editor.type('Max Particles', '20000');
  await editor.click('Frame the effect');
  await editor.page.getByRole('tab', { name: 'Ship check' }).click();
  await editor.click('Mobile');
  await editor.page.locator('.report[aria-busy=false]:not(.stale)').waitFor({ timeout: 150_000 });
  await shoot('ship-check.png');
});

it('shows a folder', async () => {
  const folder = join(temporaryFolder(), 'fx');
  const copy = (from: string, to: string) =>
    cpSync(join(projectFolder, 'assets', from), join(folder, to), { recursive: true });
  const shelves = {
    combat: ['explosion', 'heal', 'hit-spark', 'laser', 'shield', 'sword-slash'],
    levels: ['campfire', 'galaxy', 'magic-aura', 'portal'],
  };
  for (const name of ['textures', 'models']) copy(name, name);
  for (const [shelf, names] of Object.entries(shelves))
    for (const name of names) copy(`presets/${name}.vfx`, `${shelf}/${name}.vfx`);
  await editor.open(join(folder, 'combat/hit-spark.vfx'));
  await editor.page.getByRole('tab', { name: 'Inspector' }).click();
  await editor.click('Stop');
  await resize(1440, 860);
  await editor.app.answerOpenDialog(folder);
  await editor.app.clickMenu('Open Folder');
  await editor.control('levels/portal.vfx').locator('img').waitFor();
  for (const name of ['levels/campfire.vfx', 'levels/portal.vfx']) await editor.control(name).dblclick();
  await expect.poll(editor.app.title).toBe('portal.vfx – Kunai');
  await hideGizmos();
  await editor.seek(2);
  await shoot('folder.jpg');
  await editor.app.clickMenu('Close Folder');
});
