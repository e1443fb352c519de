import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { zipSync } from 'fflate';
import { build, createServer, type Rolldown } from 'vite';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { folderWith } from '../support/effect-files';
import { hasChromium } from '../support/environment';
import { triangleGltf } from '../support/models';
import { colorsOf, fileOf, plainPng, smallGame, squareAt, startScene, useBrowser } from './small-game';

const [red, green, blue] = [plainPng(255, 0, 0), plainPng(0, 255, 0), plainPng(0, 0, 255)];
const textured = (texture: string, name = 'Dots') => fileOf([{ name, material: { texture } }]);

describe('a build', async () => {
  const outside = folderWith({ 'far.png': green });
  const oddName = '"\'`${x}\\ */ </script> __VITE_ASSET__abc__ import.meta.env.MODE \u2028';
  const triangle = triangleGltf({}, 'parts/triangle.bin');
  const { at, config } = await smallGame({
    'a.vfx': textured('art/red #1.png'),
    'art/red #1.png': red,
    'b.vfxb': zipSync({ 'effect.vfx': Buffer.from(textured('copy.png')), 'copy.png': red }),
    'model.vfx': fileOf([
      { shape: { shapeType: 'mesh', mesh: 'art/t.gltf' }, trailMaterial: { enabled: false, texture: 'unused.png' } },
    ]),
    'art/t.gltf': triangle.text,
    'art/parts/triangle.bin': triangle.buffer,
    'odd.vfx': textured('', oddName),
    'own.vfx': textured(''),
    'own.vfx.d.ts': 'mine',
    'typo.vfx': fileOf([{ main: { startSped: 1 } }]),
    'lost.vfx': textured('gone.png'),
    'damaged.vfx': textured('damaged.png'),
    'damaged.png': 'not a picture',
    'secret.vfx': textured('package.json'),
    'far.vfx': textured(outside('far.png')),
  });

  let builds = 0;
  async function buildWith(names: string[], options = {}, ssr = false) {
    const [input, outDir] = [at(`entry-${++builds}.js`), at(`out-${builds}`)];
    writeFileSync(input, names.map((name, i) => `export { default as e${i} } from '${name}';`).join('\n'));
    const rolldownOptions = { input, preserveEntrySignatures: 'strict' } as const;
    const { output } = (await build(
      config({ build: { outDir, ssr, rolldownOptions } }, options),
    )) as Rolldown.RolldownOutput;
    vi.stubGlobal('location', new URL('https://game.invalid/level/'));
    onTestFinished(() => void vi.unstubAllGlobals());
    const effects: any[] = Object.values(await import(pathToFileURL(`${outDir}/${output[0].fileName}`).href));
    return { effects, code: output[0].code, outDir, files: output.slice(1).map(({ fileName }) => fileName) };
  }

  it('emits each file in use once, under a hash, and nothing that reloads', async () => {
    const { effects, files, code, outDir } = await buildWith(['./a.vfx', './b.vfxb', './model.vfx']);
    expect(effects.map(({ paths }) => paths)).toEqual([
      ['art/red #1.png'],
      ['copy.png'],
      ['art/t.gltf', 'art/parts/triangle.bin'],
    ]);
    expect(effects[0].urls).toEqual(effects[1].urls);
    expect(effects[0].urls).toEqual([`https://game.invalid/${files.find((name) => name.endsWith('.png'))}`]);
    expect(readFileSync(outDir + new URL(effects[0].urls[0]).pathname)).toEqual(red);
    expect(files.map((name) => /-[\w-]{8}\.(\w+)$/.exec(name)?.[1]).sort()).toEqual(['bin', 'gltf', 'png']);
    expect(code).not.toMatch(/follow|kunai:saved/);
  });

  it("takes the package's presets, and gives a server their files", async () => {
    const [{ urls }] = (await buildWith(['./a.vfx'], {}, true)).effects;
    expect(Buffer.from(await (await fetch(urls[0])).arrayBuffer())).toEqual(red);
    expect((await buildWith(['kunai-vfx/presets/hit-spark.vfx'])).effects[0].effect.name).toBe('Hit Spark');
  });

  it('keeps names as text, in the code and in the declaration', async () => {
    const { effects, code } = await buildWith(['./odd.vfx', './own.vfx']);
    expect(effects[0].effect.systems[0].name).toBe(oddName);
    expect(code).not.toContain('</script');
    expect(readFileSync(at('odd.vfx.d.ts'), 'utf8')).toContain(`ImportedEffect<${JSON.stringify(oddName)}, never>`);
    expect(readFileSync(at('own.vfx.d.ts'), 'utf8')).toBe('mine');
  });

  it.each([
    ['typo', /typo\.vfx:1:\d+: .*startSped/],
    ['lost', /lost\.vfx: Dots: material\.texture: .*gone\.png.*no such file/],
    ['damaged', /damaged\.vfx: Dots: material\.texture: damaged\.png/],
    ['secret', /package\.json.*not an image or a model/],
    ['far', /outside its project[^]*far\.png \(Dots: material\.texture\)[^]*`allow`/],
  ])('fails for %s.vfx, with the cause', async (name, cause) => {
    await expect(buildWith([`./${name}.vfx`])).rejects.toThrow(cause);
  });

  it('takes files from a folder that is allowed, and writes no types if told not to', async () => {
    expect((await buildWith(['./far.vfx'], { allow: [outside()], types: false })).files).toHaveLength(1);
    expect(existsSync(at('far.vfx.d.ts'))).toBe(false);
  });
});

describe.skipIf(!hasChromium)('the dev server', () => {
  const open = useBrowser();

  it('reloads what is saved into the running game', async () => {
    const effectWith = (startColor: number[], ...more: object[]) =>
      fileOf([
        ...more,
        squareAt(-3, 'Plain', { main: { startColor } }),
        squareAt(-1, 'Textured', { material: { texture: 'a.png' } }),
      ]);
    const { at, config } = await smallGame({ 'fx/effect.vfx': effectWith([1, 0, 0, 1]), 'fx/a.png': green });
    const save = (name: string, content: string | Buffer) => {
      writeFileSync(at('fx/saving.tmp'), content);
      renameSync(at('fx/saving.tmp'), at(`fx/${name}`));
    };
    const server = await (await createServer(config({ base: '/deep/path/' }))).listen();
    onTestFinished(() => server.close());
    const { page, problems } = await open(server.resolvedUrls!.local[0]);
    const expectColors = (colors: string) => expect.poll(colorsOf(page), { timeout: 90_000 }).toBe(colors);
    const overlay = page.locator('vite-error-overlay .message-body');

    // The spawn has an edit of the game's, and one more instance waits in the pool.
    await startScene(page, 'WebGL2');
    await page.evaluate(`(async () => {
      await game.prefab.preload(3);
      game.kept = game.prefab.instantiate();
      game.kept.play();
      game.spawn = game.prefab.spawn({ position: [4, 0, 0] });
      game.plain = game.spawn.system('Plain');
      game.plain.material.intensity = 0;
    })()`);
    await expectColors('r g - g');

    save('a.png', blue);
    await expectColors('r b - b');

    save('effect.vfx', '{ "format": "kunai-vfx", "version": 1, "systems": [{ "mane": {} }] }');
    await expect.poll(() => overlay.textContent()).toMatch(/effect\.vfx:1:\d+: .*mane/);
    await expectColors('r b - b');

    // Another system comes first, so the instances start again.
    save('effect.vfx', effectWith([0, 1, 0, 1], { name: 'New', emission: { rateOverTime: 0 } }));
    await expectColors('g b - b');
    expect(await overlay.count()).toBe(0);
    expect(await page.evaluate('game.plain.name')).toBe('Plain');
    expect(readFileSync(at('fx/effect.vfx.d.ts'), 'utf8')).toContain('<"New" | "Plain" | "Textured", never>');
    await page.evaluate('game.spawn.dispose(), game.prefab.spawn({ position: [4, 0, 0] }), 0');
    await expectColors('g b g b');

    rmSync(at('fx/a.png'));
    await expect.poll(() => overlay.textContent()).toMatch(/a\.png.*no such file/);
    save('a.png', red);
    await expectColors('g r g r');

    const part = (startColor: number[]) => fileOf([squareAt(-3, 'Plain', { main: { startColor } })]);
    save('part.vfx', part([0, 0, 1, 1]));
    save('effect.vfx', fileOf([{ name: 'Part', nested: { file: 'part.vfx' } }]));
    await expectColors('b - b -');
    save('part.vfx', part([1, 0, 0, 1]));
    await expectColors('r - r -');
    expect(problems).toEqual([expect.stringContaining('mane'), expect.stringContaining('no such file')]);

    const outside = folderWith({ 'other.vfx': textured('') });
    const answer = await fetch(`${server.resolvedUrls!.local[0]}@fs${outside('other.vfx')}?import`);
    expect([await answer.text(), existsSync(outside('other.vfx.d.ts'))]).toEqual([
      expect.not.stringContaining('Dots'),
      false,
    ]);
  });
});
