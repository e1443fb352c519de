import { join } from 'node:path';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { hasChromium, hasElectron, projectFolder } from '../support/environment';
import { ArenaPage, arenaFolder, serveArena } from './arena-page';
import { countDifferences, countPixels, EditorPage } from './editor-page';

const sources = {
  hit: join(arenaFolder, 'effects/hit.vfx'),
  burn: join(projectFolder, 'assets/presets/burn.vfx'),
  campfire: join(projectFolder, 'assets/presets/campfire.vfx'),
  fireflies: join(arenaFolder, 'effects/fireflies.vfx'),
  loot: join(projectFolder, 'assets/presets/loot.vfx'),
  ultimate: join(projectFolder, 'assets/presets/ultimate.vfx'),
};

/** Places in the picture, as shares of its width and height. */
const [floor, chest] = [
  { x: 0.36, y: 0.9 },
  { x: 0.5, y: 0.47 },
];

function part(picture: PNG, { x, y }: typeof floor, width: number, height: number) {
  const cut = new PNG({ width, height });
  const [left, top] = [x * picture.width - width / 2, y * picture.height - height / 2].map(Math.round);
  PNG.bitblt(picture, cut, left, top, width, height);
  return cut;
}
const glowAround = (picture: PNG, place: typeof floor) =>
  countPixels(part(picture, place, 30, 30), (r, g) => r > 180 && g > 110);
const enemyIn = (picture: PNG) => part(picture, { x: 0.5, y: 0.55 }, 30, 80);

async function statesInEditor(seconds: number) {
  const states: Record<string, any[]> = {};
  const editor = await EditorPage.launch();
  onTestFinished(() => editor.app.close());
  for (const [name, path] of Object.entries(sources)) {
    await editor.open(path);
    await editor.seek(seconds);
    states[name] = await editor.page
      .locator('kunai-inspector')
      .evaluate(({ editor }: any) => editor.preview.playback.instances[0].read());
  }
  return states;
}

describe.skipIf(!hasChromium || !hasElectron)('the example game', () => {
  let site: Awaited<ReturnType<typeof serveArena>>;
  let editorStates: ReturnType<typeof statesInEditor> | undefined;
  beforeAll(async () => void (site = await serveArena()));
  afterAll(() => site?.close());

  describe.each(['WebGPU', 'WebGL2'] as const)('on %s', (api) => {
    let arena: ArenaPage;
    beforeAll(async () => void (arena = await ArenaPage.open(site.url, api)), 300_000);
    afterAll(() => arena?.close());

    const score = () => arena.page.locator('#score').textContent();
    const pooledHits = () => arena.inGame(({ effects }) => effects.hit.pooled);

    async function landSparkOnFloor() {
      expect(await arena.inGame(({ scene }) => scene.getEngine().isWebGPU)).toBe(api === 'WebGPU');
      expect(glowAround(await arena.play(0.05), floor)).toBe(0);
      await arena.click(floor);
      expect(glowAround(await arena.play(0.05), floor)).toBeGreaterThan(30);
      expect([await score(), await pooledHits()]).toEqual(['0', 3]);
    }

    async function burnEnemyAndMeetNext() {
      const materials = () =>
        arena.inGame(({ enemies }) => enemies[1].root.getChildMeshes().map(({ material }) => material?.uniqueId));
      const own = await materials();
      await arena.inGame(({ enemies }) => enemies[1].root.setEnabled(false));
      const nobody = enemyIn(await arena.play(1.25));
      await arena.inGame(({ enemies }) => enemies[1].root.setEnabled(true));
      const standing = countDifferences(enemyIn(await arena.play(0.05)), nobody, 30);
      expect(standing).toBeGreaterThan(400);

      await arena.click(chest);
      expect(glowAround(await arena.play(0.05), chest)).toBeGreaterThan(30);
      expect(await score()).toBe('1');
      // The spark has gone by now, so this is the burning edge.
      expect(glowAround(await arena.play(1.25), chest)).toBeGreaterThan(10);
      await arena.click(chest);
      expect(countDifferences(enemyIn(await arena.play(2.5)), nobody, 30)).toBeLessThan(standing / 5);
      const state = () => arena.inGame(({ enemies }) => enemies[1].state);
      expect([await score(), await state()]).toEqual(['1', 'Hit']);
      expect(await arena.page.locator('#gold').textContent()).toBe('20');

      await arena.play(2);
      expect([await state(), await materials(), await pooledHits()]).toEqual(['Walk', own, 4]);
    }

    async function chargeAndReleaseIce() {
      const icy = (picture: PNG) => countPixels(picture, (r, _, b) => b > 190 && b > r + 50);
      const camera = () => arena.inGame(({ scene }) => scene.activeCamera!.position.asArray());
      const flanks = () => arena.inGame(({ enemies }) => [enemies[0].state, enemies[2].state]);
      const rest = await camera();
      await arena.page.keyboard.down('2');
      const charging = icy(await arena.play(1));
      expect(charging).toBeGreaterThan(100);
      expect([await flanks(), await camera()]).toEqual([['Idle', 'Idle'], rest]);

      await arena.page.keyboard.up('2');
      await arena.play(0.05);
      expect(icy(await arena.play(0.2))).toBeGreaterThan(2 * charging);
      expect(await camera()).not.toEqual(rest);
      expect(await flanks()).toEqual(['Hit', 'Hit']);
    }

    async function compareBundlesWithEditor() {
      await arena.inGame((game) => {
        const likeTheEditorsGround = { colliders: [{ shape: 'plane' }] } as const;
        const instances = Object.values(game.effects).map((prefab) =>
          prefab.instantiate({ world: likeTheEditorsGround }),
        );
        for (const instance of instances) instance.play();
        Object.assign(game, { instances });
      });
      for (const seconds of [0.07, 0.19, 0.04]) await arena.play(seconds);
      const states = await arena.inGame((game: any) => Promise.all(game.instances.map((each) => each.read())));
      const inGame = Object.fromEntries(Object.keys(sources).map((name, i) => [name, states[i]]));
      const backend = await arena.inGame((game: any) => game.instances[3].systems[0].backend);
      expect(backend).toBe(api === 'WebGPU' ? 'gpu' : 'cpu');
      const inEditor = await (editorStates ??= statesInEditor(0.3));
      for (const systems of Object.values(inEditor))
        expect(systems.flatMap(({ particles }) => particles).length).toBeGreaterThan(20);
      expect(inGame).toEqual(inEditor);
    }

    // One game, since its score and pools carry on from step to step, and starting another is slow.
    it('lands a spark, burns an enemy, casts the ultimate, plays what the editor shows, and reports no problem', async () => {
      await landSparkOnFloor();
      await burnEnemyAndMeetNext();
      await chargeAndReleaseIce();
      await compareBundlesWithEditor();
      expect(arena.problems).toEqual([]);
    }, 540_000);
  });
});
