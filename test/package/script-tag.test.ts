import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { preview, type PreviewServer } from 'vite';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import * as library from '../../modules';
import { folderWith } from '../support/effect-files';
import { distFolder, hasChromium, projectFolder } from '../support/environment';
import { expectTour, startScene, tour, useBrowser } from './small-game';

/** By package, every name that the library takes from Babylon.js. */
function importedNames() {
  const folder = join(distFolder, 'library');
  const code = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.js'))
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .join('\n');
  const imports = code.matchAll(/\{([\w\s,:$]+)\} (?:from |= await import\()"@babylonjs\//g);
  return [...new Set([...imports].flatMap(([, names]) => names.split(',').map((name) => /\w+/.exec(name)![0])))];
}

describe.skipIf(!hasChromium)("the script tag, beside Babylon's own", () => {
  const open = useBrowser();
  const servers: PreviewServer[] = [];
  const urlOf = (name: string) => servers[1].resolvedUrls!.local[0] + name;

  async function serve(outDir: string) {
    const place = { host: '127.0.0.1', port: 0, cors: false };
    servers.push(
      await preview({ configFile: false, appType: 'mpa', logLevel: 'silent', build: { outDir }, preview: place }),
    );
    return servers.at(-1)!.resolvedUrls!.local[0];
  }

  // Kunai comes from another origin, which allows nothing but script tags.
  beforeAll(async () => {
    const kunai = `${await serve(distFolder)}script/kunai.js`;
    const pageWith = (...scripts: string[]) => `<link rel="icon" href="data:,">
      ${scripts.map((src) => `<script src="${src}"></script>`).join('')}
      <script>window.game = { babylon: BABYLON, loadEffect: KUNAI.loadEffect, effect: 'fx/effect.vfx' }</script>`;
    const at = folderWith({
      ...tour,
      'index.html': pageWith('babylon.js', 'loaders.js', kunai),
      'old.html': `<script>window.game = window.BABYLON = { Engine: { Version: '9.9.0' } }</script><script src="${kunai}"></script>`,
      'no-loaders.html': pageWith('babylon.js', kunai),
    });
    cpSync(join(projectFolder, 'node_modules/babylonjs/babylon.js'), at('babylon.js'));
    cpSync(join(projectFolder, 'node_modules/babylonjs-loaders/babylonjs.loaders.min.js'), at('loaders.js'));
    await serve(at());
  });
  afterAll(() => Promise.all(servers.map((server) => server.close())));

  it.each(['WebGL2', 'WebGPU'])('draws on %s, and fetches its other parts only then', async (api) => {
    const { page, problems } = await open(urlOf('index.html'));
    const parts = () =>
      page.evaluate(
        () => performance.getEntriesByType('resource').filter(({ name }) => name.includes('/script/')).length,
      );
    expect(await parts()).toBe(1);
    await expectTour(page, api);
    expect(await parts()).toBeGreaterThan(5);
    expect(problems).toEqual([]);

    expect(await page.evaluate('Object.keys(KUNAI).sort()')).toEqual(Object.keys(library).sort());
    const names = importedNames();
    expect(names).toEqual(expect.arrayContaining(['Mesh', 'FBXFileLoader']));
    expect(await page.evaluate((names) => names.filter((name) => !(name in (window as any).BABYLON)), names)).toEqual(
      [],
    );
  });

  it('refuses a Babylon.js that is too old', async () => {
    expect((await open(urlOf('old.html'))).problems).toContainEqual(expect.stringMatching(/or later.*found 9\.9\.0/));
  });

  it('says that a glTF needs the loaders', async () => {
    const { page } = await open(urlOf('no-loaders.html'));
    await startScene(page, 'WebGL2');
    expect(await page.evaluate('game.prefab.warnings.map(({ message }) => message)')).toEqual([
      'Model not loaded. triangle.gltf: it needs the script babylonjs.loaders.js.',
    ]);
  });
});
