import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { exportPrefab } from '../../../../modules/authoring/unity/export/export-prefab';
import { srgbToLinear } from '../../../../modules/fields/color-spaces';
import { evaluateGradient } from '../../../../modules/fields/evaluate-gradient';
import { pngOf } from '../../../support/pictures';
import { effectOf } from '../../../support/simulation';
import {
  asset,
  builtin,
  document,
  external,
  importFrom,
  importSystem,
  material,
  painted,
  urpParticles,
} from '../../../support/unity-project';

const project = (space: number, linearLights = 1) => ({
  'ProjectSettings/ProjectSettings.asset': `PlayerSettings:\r\n  m_ActiveColorSpace: ${space}\r\n`,
  'ProjectSettings/GraphicsSettings.asset': `GraphicsSettings:\n  m_LightsUseLinearIntensity: ${linearLights}\n`,
});
const [gamma, linear] = [project(0), project(1)];
const grey = (name: string, level: number, alpha = 1) =>
  `${name}: {r: ${level}, g: ${level}, b: ${level}, a: ${alpha}}`;
/** The red that a material multiplies by, in linear light. */
const lightOf = ({ tint, intensity }) => srgbToLinear(tint[0]) * intensity;
const half = 0.21404;

describe("a material's colour", () => {
  const code = (declaration: string, use = 'return _Tint * c') =>
    `Shader "A" { Properties {\n [HDR] _Other ("[HDR]", Color) = (1,1,1,1)\n ${declaration} = (1,1,1,1) }\n float4 _Tint; ${use}; }`;
  const graph = (mode: number) =>
    [1 - mode, mode]
      .map(
        (own, i) =>
          `{"m_Type": "UnityEditor.ShaderGraph.Internal.ColorShaderProperty", "m_OverrideReferenceName": "${i ? '_Tint' : '_Other'}", "m_ColorMode": ${own}}`,
      )
      .join('\n');
  const custom = external(3);
  const emitting = (name: string) => `${grey(name, 0)}}, {${grey('_EmissionColor', 2)}`;

  it.each([
    ['Standard', builtin(211), grey('_Color', 0.5), '', half, half],
    ['Standard above 1', builtin(211), grey('_Color', 2), '', 2 ** 2.2, 2 ** 2.2],
    ['URP above 1', urpParticles, grey('_BaseColor', 2), '', 2 ** 2.2, 2 ** 2.2],
    ['legacy', builtin(200), grey('_TintColor', 0.5, 0.5), '', 2 * half, 1],
    ['legacy white', builtin(200), grey('_TintColor', 1, 0.5), '', 2, 2 ** 2.2],
    ['legacy, not stored', builtin(200), '', '', 2 * half, 1],
    ['Standard emission', builtin(211), emitting('_Color'), '', 2 ** 2.2, 2 ** 2.2],
    ['URP emission', urpParticles, emitting('_BaseColor'), '', 2, 2 ** 2.2],
    ['plain', custom, grey('_Tint', 2), code('_Tint ("T", Color)'), 2 ** 2.2, 2 ** 2.2],
    ['[HDR]', custom, grey('_Tint', 0.5), code('[HDR]\n[Header(a=b)] _Tint("T",color)'), 0.5, half],
    ['[HDR] [Gamma]', custom, grey('_Tint', 0.5), code('[HDR][Gamma] _Tint ("T", Color)'), half, half],
    ['[HDR] in a comment', custom, grey('_Tint', 0.5), code('// [HDR]\n_Tint ("T", Color)'), half, half],
    ['a vector', custom, grey('_Tint', 0.5), code('_Tint ("T", Vector)'), 0.5, half],
    ['doubled in code', custom, grey('_Tint', 0.5), code('_Tint ("T", Color)', 'c = 2.0f * _Tint'), 2 * half, 1],
    ['HDR in a graph', custom, grey('_Tint', 0.5), graph(1), 0.5, half],
    ['plain in a graph', custom, grey('_Tint', 0.5), graph(0), half, half],
    ['no source, above 1', external(9), grey('_TintColor', 6), '', 6, 6 ** 2.2],
  ])('is read by its property and its project: %s', async (_, shader, colors, source, inLinear, inGamma) => {
    const text = `${material(shader, { colors })}  m_ShaderKeywords: _EMISSION\n`;
    const files = { ...asset('a.mat', 1, text), ...asset('a.shader', 3, source) };
    expect(lightOf((await importSystem({ ...files, ...linear })).material)).toBeCloseTo(inLinear, 3);
    expect(lightOf((await importSystem({ ...files, ...gamma })).material)).toBeCloseTo(inGamma, 3);
  });

  it('names the space that it assumes, where that matters', async () => {
    const reportOf = async (shader: number, renderer: string[] = []) =>
      (await importSystem(asset('a.mat', 1, material(builtin(shader))), [painted, ...renderer])).report;
    expect(await reportOf(200)).toContain('as in a Linear project');
    expect(await reportOf(200, ['serializedVersion: 4'])).toContain('as in a Gamma project');
    expect(await reportOf(211)).not.toContain('project');
  });

  it.each([
    [7, 2.4218],
    [0.5, 0.7354],
  ])('is exported as gamma, and comes back: intensity %d', async (intensity, stored) => {
    const effect = effectOf({ material: { blend: 'additive', intensity } });
    const files = Object.fromEntries((await exportPrefab(effect, '/fx.prefab', () => Promise.reject())).files);
    const text = Object.entries(files).find(([path]) => path.endsWith('.mat'))![1] as string;
    expect(Number(/ _Color: \{r: ([\d.]+)/.exec(text)![1])).toBeCloseTo(stored, 3);
    for (const settings of [gamma, linear])
      expect(lightOf((await importFrom({ ...files, ...settings })).systems[0].material)).toBeCloseTo(intensity, 5);
  });
});

describe('numbers that a Linear project does not decode', () => {
  it.each([
    [linear, 0, 0.7354],
    [linear, 1, 0.5],
    [gamma, 0, 0.5],
  ])("a particle's colours, case %#", async (settings, applies, expected) => {
    const fade = `{${grey('key0', 1)}, ${grey('key1', 0)}}`;
    const { main, colorOverLifetime, trails } = await importSystem(
      settings,
      [`m_ApplyActiveColorSpace: ${applies}`],
      [
        `InitialModule: {startColor: {${grey('maxColor', 0.5, 0.5)}}}`,
        `ColorModule: {enabled: 1, gradient: {minMaxState: 1, maxGradient: ${fade}}}`,
        `TrailModule: {colorOverTrail: {${grey('maxColor', 0.5)}}}`,
      ],
    );
    expect([main.startColor[0], main.startColor[3]]).toEqual([expect.closeTo(expected, 3), 0.5]);
    expect(trails.colorOverTrail[0]).toBeCloseTo(expected, 3);
    expect(evaluateGradient(colorOverLifetime.color['gradient'], 0.5)[0]).toBeCloseTo(expected, 1.7);
  });

  it.each([
    [linear, 188],
    [gamma, 128],
  ])('a texture that is not sRGB, case %#', async (settings, level) => {
    const { files, material: own } = await importSystem({
      ...settings,
      ...asset('a.mat', 1, material(builtin(211), { texture: external(2) })),
      ...asset(
        'a.png',
        2,
        pngOf(1, 1, () => [128, 128, 128, 100]),
        'TextureImporter: {mipmaps: {sRGBTexture: 0}}',
      ),
    });
    expect([...PNG.sync.read(Buffer.from(files.get(own.texture)!)).data]).toEqual([level, level, level, 100]);
  });

  it.each([
    [linear, '0.735357'],
    [gamma, '0.5'],
  ])("a drawn mesh's vertex colours, case %#", async (settings, level) => {
    const obj = ['0 0 0', '1 0 0', '0 1 0'].map((place) => `v ${place} 0.5 0.5 0.5\n`).join('') + 'f 1 2 3\n';
    const { files, renderer } = await importSystem({ ...settings, ...asset('a.obj', 4, obj) }, [
      'm_RenderMode: 4',
      `m_Mesh: ${external(4)}`,
    ]);
    expect(files.get(renderer.model)).toContain(` ${level} ${level} ${level} 1\n`);
  });
});

it("exports alpha from brightness so that Unity's blend adds the light that was painted", async () => {
  const flame = pngOf(1, 1, () => [188, 137, 0, 255], { colorType: 2 });
  const { files } = await exportPrefab(effectOf({ material: { texture: 'a.png' } }), '/fx.prefab', async () => flame);
  const [red, green, , alpha] = PNG.sync.read(Buffer.from(files.get('fx-files/a.png')!)).data;
  const added = [red, green, 255].map((level) => (srgbToLinear(level / 255) * alpha) / 255);
  expect(added).toEqual([0.503, 0.25, 0.503].map((light) => expect.closeTo(light, 2)));
  expect(files.get('fx-files/a.png.meta')).toContain('alphaUsage: 1');
});

describe('a light', () => {
  it.each([
    [linear, 2],
    [project(1, 0), 2 ** 2.2],
    [gamma, 2 ** 2.2],
  ])("has the intensity that its project's settings give it, both ways, case %#", async (settings, intensity) => {
    const lamp = document('Light', 5, 'm_Intensity: 2', grey('m_Color', 0.5));
    const module = `LightsModule: {enabled: 1, light: ${external(4, 5)}}`;
    const { lights } = await importSystem({ ...settings, ...asset('lamp.prefab', 4, lamp) }, [], [module]);
    expect(lights).toMatchObject({ color: [0.5, 0.5, 0.5, 1], intensity: expect.closeTo(intensity, 5) });

    const effect = effectOf({ lights: { color: [1, 1, 1, 0.5], intensity: 2 * intensity } });
    const inProject = async (path: string) => settings[path.replace('../', '')] && Buffer.from(settings[path.slice(3)]);
    const { files } = await exportPrefab(effect, '/game/Assets/fx.prefab', () => Promise.reject(), inProject);
    expect((await importFrom({ ...Object.fromEntries(files), ...linear })).systems[0].lights.intensity).toBeCloseTo(
      2,
      5,
    );
  });
});
