import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { cardGltf, compressed } from '../../support/compressed';
import { hasChromium, projectFolder } from '../../support/environment';
import { square } from '../../support/pictures';
import { useGamePage } from '../dissolve/game-browser';

const filesIn = (folder: string) =>
  Object.fromEntries(
    readdirSync(join(projectFolder, folder), { withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ name }) => [name, readFileSync(join(projectFolder, folder, name))]),
  );
const decoderFiles = (name: string) => filesIn(`node_modules/@babylonjs/core/assets/${name}`);

/** Babylon's package lacks its KTX2 decoder. This has the same interface, and always gives RGBA. */
const ktx2Decoder = `${decoderFiles('Basis')['basis_transcoder.js']};
  self.KTX2DECODER = { Transcoder: {}, KTX2Decoder: class {
    async decode(bytes) {
      const basis = await BASIS({ locateFile: (name) => location.origin + '/decoders/' + name });
      basis.initializeBasis();
      const file = new basis.KTX2File(bytes);
      const [width, height] = [file.getWidth(), file.getHeight()];
      const data = new Uint8Array(4 * width * height);
      if (!file.startTranscoding() || !file.transcodeImage(data, 0, 0, 0, 13, 0, -1, -1)) throw new Error('no good');
      return { width, height, transcodedFormat: 0x8058, isInGammaSpace: true, mipmaps: [{ width, height, data }] };
    }
  } };`;

const meanDifference = (a: number[], b: number[]) =>
  a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / a.length;

describe.skipIf(!hasChromium)("a game's files", () => {
  const served: Record<string, Uint8Array> = {
    ...filesIn('assets/presets'),
    ...filesIn('assets/textures'),
    ...filesIn('test/assets/compressed'),
    ...decoderFiles('Basis'),
    ...decoderFiles('Draco'),
    ...decoderFiles('meshopt'),
    'packed.gltf': Buffer.from(cardGltf('zstd.ktx2')),
    'unpacked.gltf': Buffer.from(cardGltf('swirl.png', false)),
    'bad.ktx2': compressed('zstd.ktx2').fill(255, 1000),
    'bad.glb': compressed('figure-draco.glb').fill(0, 28 + compressed('figure-draco.glb').readUInt32LE(12)),
    'babylon.ktx2Decoder.js': Buffer.from(ktx2Decoder),
  };
  const { page, requested, complaints } = useGamePage(served, join(import.meta.dirname, 'game-files-page.ts'));

  it('are asked for once and held once, by presets that load together and then in turn', async () => {
    const names = ['burn', 'campfire', 'drain', 'fireball', 'hit-spark', 'magic-aura', 'pickup-sparkle', 'teleport'];
    requested.length = 0;
    const seen = await page().evaluate(async (names) => {
      const { scene, load } = await files.newGame('webgl2');
      const held = () => [
        scene.textures.length,
        scene.getEngine().getLoadedTexturesCache().length,
        scene.geometries.length,
      ];
      const [before, first] = [held(), await Promise.all(names.map((name) => load(`${name}.vfx`)))];
      const [once, second] = [held(), [] as typeof first];
      for (const name of names) second.push(await load(`${name}.vfx`));
      const twice = held();
      for (const prefab of first) prefab.dispose();
      const kept = held();
      for (const prefab of second) prefab.dispose();
      return { before, once, twice, kept, after: held(), warnings: first.flatMap(({ warnings }) => warnings) };
    }, names);
    const asked = requested.filter((name) => /\.(png|glb)$/.test(name));
    expect(asked.length).toBeGreaterThan(10);
    expect(asked).toEqual([...new Set(asked)]);
    expect(seen.once[0]).toBeGreaterThan(seen.before[0] + 10);
    expect(seen).toMatchObject({ warnings: [], twice: seen.once, kept: seen.once });
    // Babylon keeps the table that its PBR materials share.
    expect(seen.after.map((count, i) => count - seen.before[i] <= 1)).toEqual([true, true, true]);
  });

  it('are refused on WebGL1', async () => {
    await expect(page().evaluate(() => files.loadOnWebGl1())).rejects.toThrow(
      'hit-spark.vfx: could not be loaded: Kunai needs WebGL2 or WebGPU, and this engine runs on WebGL1.',
    );
  });

  const warningsOf = (effect: object) =>
    page().evaluate(async (effect) => {
      const { warnings } = await (await files.newGame('webgl2')).load(effect);
      return warnings.map(({ message }) => message);
    }, effect);

  it('name a KTX2 decoder that is not there, and load once it is', async () => {
    const effect = { systems: [{ material: { texture: 'etc1s.ktx2' } }] };
    await page().reload();
    await page().route('**/babylon.ktx2Decoder.js', (route) => route.abort());
    expect(await warningsOf(effect)).toEqual([expect.stringMatching(/KTX2 decoder could not be loaded from http/)]);
    await page().unrouteAll();
    complaints.length = 0;
    expect(await warningsOf(effect)).toEqual([]);
  });

  it.each(['webgl2', 'webgpu'] as const)('may be KTX2, as a sprite and in a glTF, on %s', async (api) => {
    const sprite = (texture: string) => ({
      systems: [square({ main: { startSize: 4 }, material: { texture, intensity: 4 } })],
    });
    const mesh = (model: string) => ({ meshes: [{ model }] });
    const effects = [sprite('swirl.png'), sprite('zstd.ktx2'), mesh('unpacked.gltf'), mesh('packed.gltf')];
    const [png, ktx2, unpacked, packed] = await page().evaluate(
      async ([api, effects]) => {
        const { load, picture } = await files.newGame(api);
        const pictures = [];
        for (const effect of effects) pictures.push(await picture(await load(effect)));
        return pictures;
      },
      [api, effects] as const,
    );
    const black = png.map((_, i) => (i % 4 === 3 ? 255 : 0));
    // Compression changes a picture by a small share of its light.
    expect(meanDifference(ktx2, png) / meanDifference(png, black)).toBeLessThan(0.1);
    expect(meanDifference(packed, unpacked) / meanDifference(unpacked, black)).toBeLessThan(0.1);
    expect(requested).toContain('babylon.ktx2Decoder.js');
  });

  it("may be Draco or meshopt, through the game's own copies of the decoders", async () => {
    const models = ['figure-draco.glb', 'figure-meshopt.glb'];
    expect(await warningsOf({ meshes: models.map((model) => ({ name: model, model })) })).toEqual([]);
    expect(requested).toEqual(expect.arrayContaining(['draco_decoder_gltf.wasm', 'meshopt_decoder.js']));
  });

  it("give a warning when damaged, though Babylon's workers might never answer", async () => {
    const effect = { systems: [{ material: { texture: 'bad.ktx2' } }], meshes: [{ model: 'bad.glb' }] };
    expect(await warningsOf(effect)).toEqual([
      "Texture not loaded. bad.ktx2: Babylon's KTX2 decoder failed on it (no good).",
      expect.stringContaining('Model not loaded. bad.glb: its Draco data could not be decoded'),
    ]);
  });
});
