import { build, preview, type PreviewServer } from 'vite';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import manifest from '../../package.json';
import { hasChromium } from '../support/environment';
import { expectTour, smallGame, tour, useBrowser } from './small-game';

it.each(['core', 'loaders'] as const)('tests the oldest @babylonjs/%s that it accepts', (name) => {
  const oldest = manifest.peerDependencies[`@babylonjs/${name}`].replace('^', '');
  expect(manifest.devDependencies[`babylon-${name}-oldest`]).toBe(`npm:@babylonjs/${name}@${oldest}`);
});

describe.skipIf(!hasChromium)('a game built with the oldest Babylon.js', () => {
  const open = useBrowser();
  let server: PreviewServer;
  // The build fails if any part of the library imports a file or a name that is not there.
  beforeAll(async () => {
    const game = await smallGame(tour, { isOldest: true });
    const config = game.config({ base: '/deep/path/', build: { minify: false } });
    await build(config);
    server = await preview(config);
  });
  afterAll(() => server?.close());

  it.each(['WebGL2', 'WebGPU'])('draws on %s', async (api) => {
    const { page, problems } = await open(server.resolvedUrls!.local[0]);
    expect(`^${await page.evaluate('game.babylon.Engine.Version')}`).toBe(manifest.peerDependencies['@babylonjs/core']);
    await expectTour(page, api);
    expect(problems).toEqual([]);
  });
});
