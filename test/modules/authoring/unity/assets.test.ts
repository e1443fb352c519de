import { PNG } from 'pngjs';
import UTIF from 'utif2';
import { describe, expect, it } from 'vitest';
import { loadModel } from '../../../../modules/babylon/models/load-model';
import {
  asset,
  builtin,
  document,
  external,
  type Files,
  header,
  importSystem,
  material,
  painted,
  urpParticles,
} from '../../../support/unity-project';

const png = (texels: number[], colorType: 2 | 6 = 6) =>
  PNG.sync.write(Object.assign(new PNG({ width: texels.length / 4, height: 1 }), { data: Buffer.from(texels) }), {
    colorType,
  });
const texture = external(2, 2800000);

async function importWith(...prefab: Parameters<typeof importSystem>) {
  const imported = await importSystem(...prefab);
  const texels = () => [...PNG.sync.read(Buffer.from(imported.files.get(imported.material.texture)!)).data];
  return { ...imported, texels };
}

describe('materials', () => {
  it.each([
    [
      builtin(200),
      { floats: '_Mode: 0', colors: '_TintColor: {r: 0.5, g: 0.25, b: 0, a: 1}' },
      { blend: 'additive', tint: [0.6858361, 0.3521262, 0, 1], intensity: 2 },
    ],
    [
      builtin(10721),
      { colors: '_TintColor: {r: 0, g: 0, b: 0, a: 0}' },
      { blend: 'alpha', tint: [1, 1, 1, 1], texture: 'builtin:white' },
    ],
    [
      builtin(211),
      { floats: '_Mode: 4', colors: '_Color: {r: 4, g: 0, b: 0, a: 1}' },
      { blend: 'additive', tint: [1, 0, 0, 1], intensity: 21.11213 },
    ],
    [builtin(210), { floats: '_Mode: 1, _Cutoff: 0.2' }, { blend: 'opaque', alphaCutoff: 0.2, lit: true }],
    [
      urpParticles,
      { floats: '_Mode: 0, _Surface: 1, _Blend: 3, _SoftParticlesEnabled: 1, _SoftParticlesFarFadeDistance: 2' },
      { blend: 'multiply', softDistance: 2 },
    ],
    [external(9), { floats: '_SrcBlend: 1, _DstBlend: 0' }, { blend: 'alpha', texture: '' }],
    [external(9), { floats: '_SrcBlend: 5, _DstBlend: 1' }, { blend: 'additive' }],
    [
      external(9),
      { colors: '_Color: {r: 1, g: 1, b: 1, a: 1}}, {_TextureColor: {r: 1, g: 0, b: 0, a: 0.5}' },
      { tint: [1, 0, 0, 0.5] },
    ],
    [external(3), { floats: '_SrcBlend: 5, _DstBlend: 10' }, { blend: 'multiply' }],
  ])('goes by the shader %s with %o', async (shader, properties, expected) => {
    const files = {
      ...asset('a.mat', 1, material(shader, properties)),
      ...asset('a.shader', 3, 'Pass {\n  Blend DstColor Zero\n}'),
    };
    expect((await importWith(files)).material).toMatchObject(expected);
  });

  it.each([
    ['orange', 1, '{r: 1, g: 0.5, b: 0, a: 1}', 1],
    ['grey', 1, '{r: 0.5, g: 0.5, b: 0.5, a: 1}', 2],
    ['orange', 3, '{r: 1, g: 0.5, b: 0, a: 1}', 22.42316],
  ])('lets %s under a legacy tint of %d glow only if the tint is HDR', async (_, level, color, intensity) => {
    const colors = `_TintColor: {r: ${level}, g: ${level}, b: ${level}, a: 0.5}`;
    const start = `InitialModule: {enabled: 1, startColor: {minMaxState: 0, maxColor: ${color}}}`;
    const imported = await importWith(asset('a.mat', 1, material(builtin(203), { colors })), [painted], [start]);
    expect([imported.material.intensity, imported.report.includes('would glow')]).toEqual([intensity, intensity === 1]);
  });

  it.each([
    [external(9), false],
    [builtin(10750), false],
    [builtin(203), true],
  ])('under %s, leaves a colour with no alpha on: %s', async (shader, enabled) => {
    const clear = '{key0: {r: 1, g: 1, b: 1, a: 0}, m_NumColorKeys: 1, m_NumAlphaKeys: 1}';
    const fade = `ColorModule: {enabled: 1, gradient: {minMaxState: 1, maxGradient: ${clear}}}`;
    const { colorOverLifetime, report } = await importWith(asset('a.mat', 1, material(shader)), [painted], [fade]);
    expect([colorOverLifetime.enabled, report.includes('Color over Lifetime is off')]).toEqual([enabled, !enabled]);
  });

  it('reads the oldest layout, which repeats a key', async () => {
    const row = (name: string, value: number) => [
      '    data:',
      '      first:',
      `        name: ${name}`,
      `      second: ${value}`,
    ];
    const text =
      header +
      document(
        'Material',
        2100000,
        `m_Shader: ${builtin(46)}`,
        'm_SavedProperties:',
        '  m_Floats:',
        ...row('_Mode', 1),
        ...row('_Cutoff', 0.25),
      );
    expect((await importWith(asset('a.mat', 1, text.replaceAll('\n', '\r\n')))).material).toMatchObject({
      blend: 'opaque',
      alphaCutoff: 0.25,
    });
  });
});

describe('textures', () => {
  const paint = asset('a.mat', 1, material(builtin(203), { texture }));
  const psd = (layerCount: number, planes: number[]) =>
    Uint8Array.of(
      ...Buffer.from('8BPS'),
      0,
      1,
      0,
      0,
      0,
      0,
      0,
      0,
      0,
      4,
      0,
      0,
      0,
      1,
      0,
      0,
      0,
      2,
      0,
      8,
      0,
      3,
      ...Array(8).fill(0),
      0,
      0,
      0,
      6,
      0,
      0,
      0,
      2,
      layerCount >> 8,
      layerCount,
      0,
      1,
      ...Array(8).fill(0),
      ...planes,
    );
  const tga = Uint8Array.of(0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 32, 8, 30, 20, 10, 40);

  it.each([
    ['a.png', png([90, 60, 30, 255]), 'alphaUsage: 2', [90, 60, 30, 60]],
    ['a.png', png([90, 60, 30, 255]), 'grayScaleToAlpha: 1', [90, 60, 30, 60]],
    ['a.png', png([90, 60, 30, 7]), 'alphaUsage: 0', [90, 60, 30, 255]],
    ['a.TGA', tga, 'alphaUsage: 1', [10, 20, 30, 40]],
    [
      'a.tif',
      new Uint8Array(UTIF.encodeImage(Uint8Array.of(10, 20, 30, 255), 1, 1)),
      'alphaUsage: 1',
      [10, 20, 30, 255],
    ],
    ['channel.psd', psd(1, [255, 10, 1, 20, 21, 255, 30, 1, 40, 0]), 'alphaUsage: 1', [10, 20, 30, 40, 10, 21, 30, 0]],
    ['layers.psd', psd(-1, [255, 255, 255, 204, 255, 204, 255, 51]), 'alphaUsage: 1', [255, 0, 0, 51, 255, 0, 0, 51]],
  ])('converts %s, case %#', async (name, bytes, setting, expected) => {
    expect(
      (await importWith({ ...paint, ...asset(`art/${name}`, 2, bytes, `TextureImporter:\n  ${setting}`) })).texels(),
    ).toEqual(expected);
  });

  it.each([
    [{}, 'no file of the project has that GUID'],
    [asset('a.png', 2, 'version https://git-lfs.github.com/spec/v1\n'), 'a.png: it is a Git LFS pointer'],
    [asset('a.png', 2, 'rubbish'), 'a.png: it is damaged'],
    [asset('a.exr', 2, 'rubbish'), 'only PNG, JPEG, TGA, PSD and TIFF'],
  ])('goes on without one that cannot be had, case %#', async (files, cause) => {
    const imported = await importWith({ ...paint, ...files });
    expect([imported.material.texture, imported.files.size]).toEqual(['', 0]);
    expect(imported.report).toContain(cause);
  });

  it('takes a picture on black under an unknown shader as additive', async () => {
    const files = {
      ...asset('a.mat', 1, material(external(9), { texture, slot: '_Glow' })),
      ...asset('a.png', 2, png([0, 0, 0, 255], 2)),
    };
    expect((await importWith(files)).material).toMatchObject({ blend: 'additive', texture: 'files/a.png' });
  });

  it('lays a list of sprites out as a sheet', async () => {
    const sprites = [0, 1].map((x) => `{internalID: ${x + 5}, rect: {x: ${x}, y: 0, width: 1, height: 1}}`);
    const files = {
      ...paint,
      ...asset(
        'a.png',
        2,
        png([1, 1, 1, 9, 2, 2, 2, 9]),
        `TextureImporter: {spriteMode: 2, spriteSheet: {sprites: [${sprites}]}}`,
      ),
    };
    const imported = await importWith(
      files,
      [painted],
      [`UVModule: {enabled: 1, mode: 1, sprites: [{sprite: ${external(2, 6)}}, {sprite: ${external(2, 5)}}]}`],
    );
    expect(imported.textureSheetAnimation).toMatchObject({ numTilesX: 2, numTilesY: 1 });
    expect(imported.texels()).toEqual([2, 2, 2, 9, 1, 1, 1, 9]);
  });
});

describe('meshes', () => {
  async function surfaceOf(files: Files, id: number) {
    const { renderer, files: written } = await importWith(files, ['m_RenderMode: 4', `m_Mesh: ${external(4, id)}`]);
    const { rest } = await loadModel(
      renderer.model,
      new TextEncoder().encode(written.get(renderer.model) as string),
      () => Promise.reject(),
    );
    return {
      ...rest,
      corners: [...rest.indices].map((i) =>
        [...rest.positions.subarray(3 * i, 3 * i + 3)].map((value) => value + 0).join(),
      ),
    };
  }

  it('picks the mesh that the id names, at the scale of the .meta', async () => {
    const obj = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\ng One\nf 1 2 3\ng Two\nf 1 2 4\n';
    const settings = 'ModelImporter: {fileIDToRecycleName: {4300000: One, 4300002: Two}, meshes: {globalScale: 3}}';
    expect((await surfaceOf(asset('a.obj', 4, obj, settings), 4300002)).corners.sort()).toEqual([
      '-3,0,0',
      '0,0,0',
      '0,0,3',
    ]);
  });

  it('takes every material of the group that the id names', async () => {
    const obj = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\ng One\nusemtl a\nf 1 2 3\nusemtl b\nf 1 2 4\ng Two\nf 1 3 4\n';
    const settings = 'ModelImporter: {fileIDToRecycleName: {4300000: One}}';
    expect((await surfaceOf(asset('a.obj', 4, obj, settings), 4300000)).corners).toHaveLength(6);
  });

  it("reads a mesh asset's quads from their base vertex, and leaves out its lines", async () => {
    const hex = (values: Float32Array | Uint16Array) => Buffer.from(values.buffer).toString('hex');
    const dart = hex(Float32Array.of(9, 9, 9, -1, 0, 0, 0, 2, 0, 1, 0, 0, 0, 1, 0));
    const mesh = document(
      'Mesh',
      4300000,
      'm_SubMeshes: [{firstByte: 0, indexCount: 4, topology: 3}, {firstByte: 8, indexCount: 4, topology: 2, baseVertex: 1}]',
      `m_IndexBuffer: ${hex(Uint16Array.of(0, 1, 0, 2, 0, 1, 2, 3))}`,
      `m_VertexData: {m_VertexCount: 5, m_Channels: [{stream: 0, offset: 0, format: 0, dimension: 3}], _typelessdata: ${dart}}`,
    );
    const { corners } = await surfaceOf(asset('a.asset', 4, header + mesh), 4300000);
    expect(corners.sort()).toEqual(['-1,0,0', '0,1,0', '0,1,0', '0,2,0', '0,2,0', '1,0,0']);
  });

  it('reads a mesh asset', async () => {
    const hex = (values: Float32Array | Uint16Array) => Buffer.from(values.buffer).toString('hex');
    const channels = Array.from(
      { length: 14 },
      (_, i) => `{stream: 0, offset: ${i === 4 ? 12 : 0}, format: 0, dimension: ${{ 0: 3, 4: 2 }[i] ?? 0}}`,
    );
    const vertices = hex(Float32Array.of(0, 0, 0, 0.5, 0.5, 0, 2, 0, 0.5, 0.5, 3, 0, 0, 0.5, 0.5));
    const mesh = document(
      'Mesh',
      4300000,
      `m_IndexBuffer: ${hex(Uint16Array.of(0, 1, 2))}`,
      `m_VertexData: {m_VertexCount: 3, m_Channels: [${channels}], _typelessdata: ${vertices}}`,
    );
    const { corners, uvs } = await surfaceOf(asset('a.asset', 4, header + mesh), 4300000);
    expect(corners.sort()).toEqual(['0,0,0', '0,2,0', '3,0,0']);
    expect([...uvs]).toEqual(Array(6).fill(0.5));
  });
});
