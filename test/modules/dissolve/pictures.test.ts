import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { CaptureJob } from '../../../modules/protocol/capture-job';
import { blendAt } from '../../../modules/simulation/dissolve/points';
import { castRay } from '../../../modules/simulation/dissolve/surface-search';
import { cardGltf, compressed } from '../../support/compressed';
import { folderWith } from '../../support/effect-files';
import { hasShared, projectFolder, sharedFolder } from '../../support/environment';
import { exifOf, pngFile } from '../../support/images';
import { GltfBuilder, libraryOf } from '../../support/models';
import { type Picture, pngOf, square, usePictures } from '../../support/pictures';
import { effectOf, expectClose } from '../../support/simulation';

const capture = usePictures();
const mage = join(sharedFolder, 'models/Mage.glb');
const noBands = { edgeWidth: 0, glowWidth: 0, insideColor: [1, 1, 1, 1] };

/** From so far off that the view is all but orthographic: 96 pixels show `metres`, upward from y = −0.25. */
function viewOf(metres: number) {
  const y = metres / 2 - 0.25;
  const fov = (2 * Math.atan(metres / 2 / 200) * 180) / Math.PI;
  return { size: [96, 96], camera: [0, y, 200], target: [0, y, 0], fov, near: 150, api: 'webgl2' } as const;
}
const draw = (meshes: object[], job: Partial<CaptureJob> = {}, path?: string) =>
  capture([], { ...viewOf(4), effect: effectOf([], { meshes }), ...job }, path);
const height = ({ y }: ReturnType<Picture['lit']>) => y[1] - y[0];

describe.skipIf(!hasShared)('the Mage', () => {
  it.each([
    ['on the ground', {}, 4],
    ['on a crate', { transform: { position: [0, 0.8, 0] } }, 4],
    ['scaled to 5 m', { transform: { scale: [1.85, 1.85, 1.85] } }, 6],
    ['lying down', { animation: 'Lie_Idle' }, 3],
  ])('loses its lower half at 0.5 %s', async (_, placing, metres) => {
    const at = async (amount: number) => {
      const dissolve = { shape: 'direction', noiseStrength: 0, amount, ...noBands };
      // Raised clear of the bottom of the picture, which a lying figure's hat would pass.
      const { camera, target, ...view } = viewOf(metres);
      const lowered = (point: readonly number[]) =>
        [point[0], point[1] - ('animation' in placing ? 0.8 : 0), point[2]] as const;
      return (
        await draw([{ model: mage, ...placing, dissolve }], {
          ...view,
          camera: lowered(camera),
          target: lowered(target),
        })
      ).lit();
    };
    const [whole, half] = [await at(0), await at(0.5)];
    expect([whole.y[0] > 0, whole.y[1] < 96, height(whole) > 40]).toEqual([true, true, true]);
    expect(half.y[0]).toBe(whole.y[0]);
    expect(Math.abs(height(half) - height(whole) / 2)).toBeLessThanOrEqual(1);
  });

  it('keeps the hole on the wound through Death_A', async () => {
    const library = libraryOf({ 'Mage.glb': readFileSync(mage) });
    await library.load(effectOf([], { meshes: [{ model: 'Mage.glb' }] }));
    const death = library.model('Mage.glb')!.clips.find(({ name }) => name === 'Death_A')!;
    const hit = castRay(death.poseAt(0), [0, 0.8, 3], [0, 0, -1])!;
    const places = [];
    for (const time of [0, 0.3, 0.5, 0.75]) {
      const { positions, normals, indices } = death.poseAt(time);
      const [wound, normal] = [positions, normals].map((values) => blendAt(values, indices, hit));
      const camera = wound.map((part, i) => part + 0.3 * normal[i]) as any;
      const colors = { edgeWidth: 0.01, edgeColor: [8, 0, 0, 1], glowWidth: 0, insideColor: [0, 1, 0, 1] };
      const dissolve = {
        shape: 'sphere',
        amount: 0.02,
        noiseStrength: 0,
        hitTriangle: hit.triangle,
        hitWeights: hit.weights,
        ...colors,
      };
      const picture = await draw([{ model: mage, animation: 'Death_A', dissolve }], {
        time,
        camera,
        target: wound,
        fov: 50,
        near: 0.1,
      });
      const rim = [...Array(96 * 96).keys()].filter((i) => picture.at(i % 96, Math.floor(i / 96))[0] === 255);
      const middle = [rim.map((i) => i % 96), rim.map((i) => Math.floor(i / 96))].map(
        (all) => (Math.min(...all) + Math.max(...all)) / 2,
      );
      expect(rim.length).toBeGreaterThan(100);
      // 5 pixels are 1.5 cm.
      expect(Math.hypot(middle[0] - 47.5, middle[1] - 47.5)).toBeLessThan(5);
      places.push(wound);
    }
    expect(Math.hypot(...places[0].map((part, i) => part - places[3][i]))).toBeGreaterThan(0.5);
  });
});

it('shares one sphere between meshes', async () => {
  const boxAt = (name: string, x: number, dissolve: object) => ({ name, transform: { position: [x, 1, 0] }, dissolve });
  const lead = { shape: 'sphere', center: [0.5, 0, 0], noiseStrength: 0, amount: 0.5, ...noBands };
  const shared = await draw([boxAt('Near', 1.25, lead), boxAt('Far', -1.25, { mask: 'Near', ...noBands })]);
  const untouched = await draw([boxAt('Far', -1.25, {})]);
  expect(untouched.lit().count).toBe(24 * 24);
  expect(shared.largestDifference(untouched)).toBe(0);
});

it('swells at the edge, and pulls toward a point', async () => {
  const ball = async (dissolve: object) => {
    const sweep = { shape: 'direction', noiseStrength: 0, amount: 0.5, ...dissolve };
    return (
      await draw([{ model: 'builtin:sphere', transform: { position: [0, 1, 0], scale: [2, 2, 2] }, dissolve: sweep }])
    ).lit();
  };
  const [plain, swollen, pulled] = [
    await ball({}),
    await ball({ swell: 0.25, glowWidth: 0.45 }),
    await ball({ pull: 0.5, pullPoint: [0, -0.5, 0] }),
  ];
  // The swell is scaled with the model, to 0.5 m on each side. The equator is pulled 0.5 m down.
  expect([plain, swollen].map(({ x }) => x[1] - x[0])).toEqual([48, 72]);
  expect([swollen.y[0], pulled.y[0], pulled.y[1] - plain.y[1]]).toEqual([plain.y[0], plain.y[0], 12]);
});

it('lets soft particles through where the surface has gone', async () => {
  const quad = square({
    transform: { position: [0, 1, 0] },
    main: { startSize: 1, startColor: [0, 1, 0, 1] },
    material: { softDistance: 1, blend: 'additive' },
  });
  const wall = {
    model: 'builtin:quad',
    transform: { position: [0, 1, -0.01], scale: [3, 3, 3] },
    dissolve: { shape: 'direction', noiseStrength: 0, amount: 0.5, ...noBands, insideColor: [0, 0, 0, 1] },
  };
  const picture = await draw([], { effect: effectOf(quad, { meshes: [wall] }) });
  expect(picture.at(48, 72)[1]).toBe(255);
  expect(picture.at(48, 60)[1]).toBeLessThan(40);
});

describe('a glTF and its textures', () => {
  function painted(image: object, texture: object = { source: 0 }) {
    const gltf = new GltfBuilder();
    const attributes = {
      POSITION: gltf.add('VEC3', [-2, 0, 0, 2, 0, 0, 0, 3, 0]),
      TEXCOORD_0: gltf.add('VEC2', [0, 0, 1, 0, 0, 1]),
    };
    const material = {
      pbrMetallicRoughness: { baseColorTexture: { index: 0 } },
      extensions: { KHR_materials_unlit: {} },
    };
    const parts = {
      extensionsUsed: ['KHR_materials_unlit'],
      images: [image],
      textures: [texture],
      materials: [material],
    };
    return gltf.text({ meshes: [{ primitives: [{ attributes, material: 0 }] }], ...parts });
  }
  const green = pngOf(2, 2, () => [0, 255, 0, 255]);
  const at = folderWith({
    'models/paint/green.png': green,
    'models/junk.png': 'not an image',
    'models/cut.png': green.subarray(0, 40),
    'outside.png': green,
    'models/turned.png': pngFile(1, 16, (_, y) => [y < 8 ? 0 : 128, 64, 0, 255], { chunks: { eXIf: exifOf(3) } }),
    'models/upright.png': pngFile(1, 16, (_, y) => [y < 8 ? 128 : 0, 64, 0, 255], { chunks: { gAMA: [0, 1, 0, 0] } }),
    'models/turned.gltf': painted({ uri: 'turned.png' }),
    'models/upright.gltf': painted({ uri: 'upright.png' }),
    'models/sound.gltf': painted({ uri: 'paint/green.png' }),
    'models/lost.gltf': painted({ uri: 'gone.png' }),
    'models/junk.gltf': painted({ uri: 'junk.png' }),
    'models/cut.gltf': painted({ uri: 'cut.png' }),
    'models/nosy.gltf': painted({ uri: '../outside.png' }),
    'models/packed.gltf': cardGltf(compressed('zstd.ktx2')),
    'models/unpacked.gltf': cardGltf('swirl.png', false),
    'models/swirl.png': compressed('swirl.png'),
  });
  const open = (name: string) => draw([{ model: `models/${name}.gltf` }], {}, at('effect.vfx'));

  it('reads a texture from beside the model', async () => {
    const picture = await open('sound');
    expect([picture.at(48, 60), picture.warnings]).toEqual([[0, 255, 0], []]);
  });

  it('turns a texture upright and ignores its gamma, as it does for a sprite', async () => {
    const [turned, upright] = [await open('turned'), await open('upright')];
    expect([turned.largestDifference(upright), upright.at(48, 72)]).toEqual([0, [128, 64, 0]]);
  });

  it('draws a KTX2 texture as the PNG that it was made of, with no network', async () => {
    const [packed, unpacked] = [await open('packed'), await open('unpacked')];
    expect(packed.warnings).toEqual([]);
    expect(unpacked.at(20, 50)).not.toEqual(unpacked.at(70, 80));
    for (const [x, y] of [
      [20, 50],
      [70, 80],
    ])
      expectClose(packed.at(x, y), unpacked.at(x, y), 10);
  });

  it.each(['figure-draco.glb', 'figure-meshopt.glb'])('draws %s as its source, with no network', async (name) => {
    const [source, packed] = [
      await draw([{ model: join(projectFolder, 'assets/models/figure.glb') }]),
      await draw([{ model: folderWith({ [name]: compressed(name) })(name) }]),
    ];
    expect([packed.warnings, source.lit().count > 100]).toEqual([[], true]);
    expectClose([packed.lit().count], [source.lit().count], 3);
  });

  it('draws and dissolves every instance of a strip', async () => {
    const gltf = new GltfBuilder();
    const attributes = { POSITION: gltf.add('VEC3', [0, 0, 0, 1, 0, 0, 0, 0.5, 0, 1, 0.5, 0]) };
    const instances = { attributes: { TRANSLATION: gltf.add('VEC3', [0, 0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0]) } };
    const nodes = [{ mesh: 0, extensions: { EXT_mesh_gpu_instancing: instances } }];
    const model = folderWith({ 'a.gltf': gltf.text({ nodes, meshes: [{ primitives: [{ attributes, mode: 5 }] }] }) })(
      'a.gltf',
    );
    const litAt = async (amount: number) =>
      (await draw([{ model, dissolve: { shape: 'direction', noiseStrength: 0, amount, ...noBands } }])).lit().count;
    expect([await litAt(0), await litAt(0.5)]).toEqual([4 * 24 * 12, 2 * 24 * 12]);
  });

  it.each([
    ['lost', /lost\.gltf: its texture "gone\.png" is left out: .*(no such file|not exist)/],
    ['junk', /"junk\.png" is left out: it is damaged/],
    ['cut', /"cut\.png" is left out: it is damaged/],
    ['nosy', /"\.\.\/outside\.png" is left out: .*in the model's folder or below/],
  ])('draws the %s model without its texture, and says why', async (name, cause) => {
    const picture = await open(name);
    expect(picture.warnings).toEqual([expect.stringMatching(cause)]);
    expect(Math.min(...picture.at(48, 60))).toBeGreaterThan(50);
  });
});
