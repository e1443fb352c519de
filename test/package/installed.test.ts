import { execFile } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { findElectron } from '../../main/server/browsers';
import { countPixels } from '../e2e/editor-page';
import { compressed } from '../support/compressed';
import { hasElectron, projectFolder, temporaryFolder } from '../support/environment';
import { attachToEditor, debuggingFlag } from './running-editor';

const ofTheCheckout = /^(npm_(?!config_)|npm_config_local_prefix|KUNAI_|NODE_ENV|GIT_)/;

/** As in a new terminal: `npm test` puts the checkout's programs and settings in the environment. */
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !ofTheCheckout.test(name))),
  PATH: process.env.PATH!.replace(/[^:]*node_modules[^:]*:/g, ''),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_yes: 'false',
};

async function run(cwd: string, command: string, ...args: string[]) {
  const { stdout } = await promisify(execFile)(command, args, { cwd, env }).catch((error) =>
    expect.fail(`${error.message}${error.stdout}`),
  );
  return stdout;
}

/** The work as it stands, committed or not, with nothing built. */
async function freshRepository() {
  const folder = temporaryFolder();
  const isSource = (path: string) => !['.git', 'node_modules', 'dist', 'release'].includes(basename(path));
  cpSync(projectFolder, folder, { recursive: true, filter: (path) => path === projectFolder || isSource(path) });
  const commit = '-c user.name=test -c user.email= -c commit.gpgsign=false commit -qm All';
  for (const words of ['init', 'add .', commit]) await run(folder, 'git', ...words.split(' '));
  return folder;
}

async function tarballOf(repository: string) {
  symlinkSync(join(projectFolder, 'node_modules'), join(repository, 'node_modules'));
  return join(repository, (await run(repository, 'npm', 'pack', '--silent')).trim());
}

const tsc = (game: string, ...args: string[]) =>
  run(game, process.execPath, join(projectFolder, 'node_modules/typescript/bin/tsc'), ...args);
const kunai = (game: string, ...args: string[]) => run(game, 'npx', 'kunai', ...args);
const simulate = async (game: string, file: string, ...args: string[]): Promise<any[]> =>
  JSON.parse(await kunai(game, 'simulate', file, '--time', '0.5', '--json', ...args)).systems;
const preset = (name: string) => `node_modules/kunai-vfx/assets/presets/${name}.vfx`;

async function install(game: string, source: string) {
  cpSync(join(import.meta.dirname, 'consumer'), game, { recursive: true });
  await run(game, 'npm', 'install', source);
  await kunai(game, 'export', preset('burn'), '--to', 'bundle', '--out', 'burn.vfxb');
}

describe.skipIf(!hasElectron || process.platform !== 'linux')('installed outside the checkout (Linux)', () => {
  const games = { 'a tarball': temporaryFolder(), 'a git URL': temporaryFolder() };
  const game = games['a tarball'];

  beforeAll(async () => {
    const repository = await freshRepository();
    await Promise.all([
      install(games['a git URL'], `git+${pathToFileURL(repository)}`),
      tarballOf(repository).then((tarball) => install(game, tarball)),
    ]);
  }, 900_000);
  // So many files would hold up the end of the run.
  afterAll(() => Promise.all(Object.values(games).map((folder) => rm(folder, { recursive: true }))));

  describe.each(Object.entries(games))('from %s', (_, game) => {
    it('plays in a game what the command simulates', async () => {
      await tsc(game, '--noCheck', '--noResolve');
      const script = `
        const { play } = await import('./play.js');
        console.log(JSON.stringify(await play('data:;base64,' + fs.readFileSync('burn.vfxb', 'base64'))));`;
      const played = JSON.parse(await run(game, process.execPath, '--input-type=module', '-e', script));
      const simulated = await simulate(game, 'burn.vfxb');
      expect(simulated.filter(({ alive }) => alive > 0).length).toBeGreaterThan(1);
      expect(played).toEqual(simulated.map(({ name, alive }) => ({ name, alive })));
    });

    it('opens the editor', async () => {
      const folder = temporaryFolder();
      const script = `#!/bin/sh\nexec '${findElectron()}' ${debuggingFlag} "$@"`;
      writeFileSync(join(folder, 'electron'), script, { mode: 0o755 });
      const options = { cwd: game, env: { ...env, ELECTRON_OVERRIDE_DIST_PATH: folder } };
      const { page, errors, alive } = await attachToEditor('npx', ['kunai', 'dots.vfx'], options);
      await expect.poll(() => page.locator('.document').getAttribute('title')).toBe(join(game, 'dots.vfx'));
      await expect.poll(alive).toBeGreaterThan(0);
      expect(errors).toEqual([]);
    });
  });

  it('has the same files from both, and no sources', () => {
    const [packed, cloned] = Object.values(games).map((game) =>
      (readdirSync(join(game, 'node_modules/kunai-vfx'), { recursive: true }) as string[])
        // Where the bundler cuts its hashed chunks varies from build to build.
        .filter((path) => !/^dist\/.*-[\w-]{8}\.\w+$/.test(path))
        .sort(),
    );
    expect(cloned).toEqual(packed);
    expect(packed.filter((path) => !path.includes('/'))).toEqual([
      'CHANGELOG.md',
      'LICENSE',
      'README.md',
      'assets',
      'dist',
      'package.json',
    ]);
  });

  it('adds at most 60 MB to a game, beside Babylon.js and Electron', async () => {
    const others = '[name^=@babylonjs/], #electron, #electron *';
    const added: { location: string }[] = JSON.parse(await run(game, 'npm', 'query', `*:not(${others})`));
    // The game itself has no location.
    const folders = added.map(({ location }) => location).filter(Boolean);
    expect(folders).toContain('node_modules/kunai-vfx');
    const [, bytes] = /(\d+)\ttotal/.exec(await run(game, 'du', '-scB1', ...folders))!;
    expect(Number(bytes)).toBeLessThan(60e6);
  });

  it('plays effects from paths on a server, which then ends by itself', async () => {
    const names = ['figure-draco.glb', 'zstd.ktx2'];
    for (const name of names) writeFileSync(join(game, name), compressed(name));
    const shape = { shapeType: 'mesh', mesh: names[0], useTexture: true, texture: names[1] };
    const systems = [{ name: 'Packed', shape, emission: { rateOverTime: 40 } }];
    writeFileSync(join(game, 'packed.vfx'), JSON.stringify({ format: 'kunai-vfx', version: 1, systems }));
    const files = [preset('explosion'), 'burn.vfxb', 'packed.vfx'];
    const expected = [];
    for (const file of files) expected.push((await simulate(game, file)).map(({ name, alive }) => ({ name, alive })));
    const lines = (await run(game, process.execPath, 'server.js', ...files)).trim().split('\n');
    expect(lines.map((line) => JSON.parse(line))).toEqual(expected);
  });

  it('has types that compile in a strict game', async () => {
    expect(await tsc(game, '--noEmit')).toBe('');
  });

  it('has types that compile in a strict three.js game, with no Babylon.js', async () => {
    const folder = temporaryFolder();
    const modules = (...names: string[]) => join(folder, 'node_modules', ...names);
    cpSync(join(import.meta.dirname, 'three-consumer'), folder, { recursive: true });
    cpSync(join(game, 'node_modules/kunai-vfx'), modules('kunai-vfx'), { recursive: true });
    symlinkSync(join(projectFolder, 'node_modules/@types'), modules('@types'));
    expect(await tsc(folder, '--noEmit')).toBe('');
  });

  it('simulates alike on CPU and GPU', async () => {
    const systems = await simulate(game, 'dots.vfx');
    expect(systems[0].particles).toHaveLength(20);
    expect(await simulate(game, 'dots.vfx', '--backend', 'gpu')).toEqual(systems);
  });

  it('renders', async () => {
    await kunai(game, ...'render dots.vfx --time 0.5 --size 96x96 --raw --api webgl2 --out frame.png'.split(' '));
    const picture = PNG.sync.read(readFileSync(join(game, 'frame.png')));
    expect(countPixels(picture, (r, _, b) => r > 150 && r > b + 30)).toBeGreaterThan(20);
  });

  it('exports to Unity, and imports that', async () => {
    await kunai(game, 'export', preset('hit-spark'), '--to', 'unity', '--out', 'unity/Assets/spark.prefab');
    await kunai(game, 'import', 'unity/Assets/spark.prefab', '--out', 'imported/spark.vfx');
    const names = async (file: string) => (await simulate(game, file)).map(({ name }) => name);
    expect(await names('imported/spark.vfx')).toEqual(await names(preset('hit-spark')));
  });
});
