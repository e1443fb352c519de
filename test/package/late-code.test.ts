import { build, preview, type PreviewServer, type Rolldown } from 'vite';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { hasChromium } from '../support/environment';
import { colorsOf, fileOf, smallGame, squareAt, startScene, useBrowser } from './small-game';

const ramp = {
  curve: [
    { time: 0, value: 1 },
    { time: 1, value: 2 },
  ],
};
const plain = squareAt(-3, 'Plain', {
  main: { loop: false, startColor: [0, 1, 0, 1], startSpeed: 0.1 },
  shape: { shapeType: 'sphere', radius: 0.1 },
  colorOverLifetime: {},
  sizeOverLifetime: { size: ramp },
  material: { texture: 'builtin:dot' },
});

describe.skipIf(!hasChromium)('in a built game', () => {
  const open = useBrowser();
  let server: PreviewServer;
  /** The library's files that each of the game's holds. */
  const parts = new Map<string, string[]>();

  beforeAll(async () => {
    const { config } = await smallGame({ 'fx/effect.vfx': fileOf([plain]) });
    const { output } = (await build(config({ build: { minify: false } }))) as Rolldown.RolldownOutput;
    for (const file of output) {
      const ids = file.type === 'chunk' ? file.moduleIds : [];
      parts.set(
        file.fileName,
        ids.flatMap((id) => /dist\/library\/([\w-]+)/.exec(id)?.[1] ?? []),
      );
    }
    server = await preview(config());
  });
  afterAll(() => server?.close());

  async function start() {
    const { page, problems } = await open(server.resolvedUrls!.local[0]);
    await startScene(page, 'WebGL2');
    const fetched = async () => {
      const urls = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
      return urls.flatMap((url) => parts.get(new URL(url).pathname.slice(1)) ?? []);
    };
    return { page, problems, fetched };
  }

  /** Switches Noise on in a new instance, as many seconds in. */
  const writeAt = (seconds: number, prefab = 'game.prefab') => `(async () => {
    const instance = ${prefab}.instantiate({ manualClock: true });
    instance.play();
    instance.advance(${seconds});
    instance.systems[0].noise.enabled = true;
    instance.advance(0.5);
    return instance.read();
  })()`;

  it('a plain effect plays on the first download, and a write fetches what it needs', async () => {
    const { page, problems, fetched } = await start();
    await page.evaluate('void game.prefab.spawn()');
    await expect.poll(colorsOf(page)).toBe('g - - -');
    const first = await fetched();
    expect(first).toContain('runtime');
    expect(first.filter((name) => !/^(index|runtime|glsl\d?)$/.test(name))).toEqual([]);

    const late = await page.evaluate(writeAt(0));
    expect(await fetched()).toEqual(expect.arrayContaining([expect.stringMatching(/^motion/)]));
    const stirred = fileOf([{ ...plain, noise: {} }]);
    expect(late).toEqual(await page.evaluate(writeAt(0, `(await game.loadEffect(${stirred}, game.scene))`)));
    expect(late).not.toEqual(await page.evaluate(writeAt(0).replace('enabled = true', 'enabled = false')));
    expect(problems).toEqual([]);
  });

  it('code that cannot be fetched undoes a write with a warning, and fails a load', async () => {
    const { page, problems } = await start();
    await page.route(
      ({ pathname }) => !!parts.get(pathname.slice(1))?.includes('motion'),
      (route) => route.abort(),
    );
    expect(await page.evaluate(writeAt(0.25))).toMatchObject([{ alive: 1 }]);
    expect(problems).toContainEqual(
      expect.stringMatching(/"Plain" has been undone.*could not load a part of its code/),
    );
    await expect(page.evaluate(`game.loadEffect(${fileOf([{ noise: {} }])}, game.scene)`)).rejects.toThrow(
      'could not load a part of its code',
    );
  });
});
