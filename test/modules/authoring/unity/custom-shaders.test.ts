import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { evaluateCurve } from '../../../../modules/fields/curves';
import { ramp } from '../../../../modules/fields/values';
import { fadingFbx } from '../../../support/models';
import { pngOf } from '../../../support/pictures';
import { asset, external, importSystem } from '../../../support/unity-project';
import { clamped, type CustomMaterial, importCustom, linearData } from '../../../support/unity-materials';

const opaque = { colorType: 2 } as const;
const sprite = pngOf(4, 4, (x) => [255, 255, 255, 85 * x]);
const greys = pngOf(4, 4, (x) => [...Array(3).fill([0, 128, 188, 255][x]), 255], opaque);
const rainbow = pngOf(4, 4, (x, y) => [98 + 20 * x, 98 + 20 * y, 255, 255], opaque);
const blackToBlue = pngOf(64, 1, (x) => [0, 0, 4 * x + 3, 255], opaque);
const custom = (text: string) => ({ expression: text });
const _MainTex = sprite;

describe('a shader that is read by its names', () => {
  it.each<[string, CustomMaterial, object]>([
    ['a speed vector', { colors: { _MainTexPanSpeed: [0.5, -1] } }, { scroll: [0.5, -1] }],
    ['a speed for each axis', { floats: { _Main_UPanner: 2, _Main_VPanner: 3, _WaveSpeed: 9 } }, { scroll: [2, 3] }],
    ['no speed of something else', { floats: { _RotationSpeedX: 2, _PulseSpeed: 3 } }, { scroll: [0, 0] }],
    [
      'a mask with its own tiling and speed',
      {
        textures: { _MaskTex: [greys, linearData, 'm_Scale: {x: 2, y: 3}'] },
        floats: { _MaskTex_Uspeed: 1, _MaskTex_Vspeed: -1 },
      },
      { scroll: [0, 0], mask: { texture: 'files/_MaskTex.png', channel: 'red', tiling: [2, 3], scroll: [1, -1] } },
    ],
    ['a mask in alpha', { textures: { _Mask: sprite } }, { mask: { channel: 'alpha' } }],
    [
      'the channel that the source reads',
      { textures: { _Mask: [sprite, linearData] }, source: '_MainTex; c.a *= tex2D(_Mask, uv(i)).g;' },
      { mask: { channel: 'green' } },
    ],
    ['a toggle that is off', { textures: { _MaskTex: greys }, floats: { _UseMask: 0 } }, { mask: { texture: '' } }],
    [
      'a keyword that is off',
      { textures: { _MaskTex: greys }, source: '_MainTex _MaskTex\n#pragma shader_feature_local _MASK_ON' },
      { mask: { texture: '' } },
    ],
    [
      'a keyword that is on',
      {
        textures: { _MaskTex: sprite },
        keywords: '_MASK_ON',
        source: '_MainTex _MaskTex\n#pragma shader_feature _MASK_ON',
      },
      { mask: { texture: 'files/_MaskTex.png' } },
    ],
    ['a leftover of another shader', { textures: { _MaskTex: greys }, source: '_MainTex' }, { mask: { texture: '' } }],
    [
      'a flow map',
      {
        textures: { _DistortTex: [rainbow, linearData] },
        floats: { _DistortFactor: 0.2 },
        colors: { _DistortSpeed: [1, 2] },
      },
      { blend: 'alpha', wrap: 'repeat', flow: { texture: 'files/_DistortTex.png', strength: 0.1, scroll: [1, 2] } },
    ],
    [
      'a noise that distorts',
      { textures: { _NoiseTex: [greys, linearData] }, floats: { _DistortionAmount: 0.1 } },
      { flow: { texture: 'files/_NoiseTex.png' }, detail: { texture: '' } },
    ],
    [
      'a noise that multiplies',
      { textures: { _Noise: greys } },
      { detail: { texture: 'files/_Noise.png', mode: 'multiply' } },
    ],
    [
      'a still erosion with an edge',
      {
        textures: { _DissolveTex: greys },
        floats: { _DissolveAmount: 0.3, _DissolveSoftness: 0.2, _EdgeWidth: 0.1 },
        colors: { _EdgeColor: [1, 0, 0] },
      },
      { dissolve: { amount: 0.3, softness: 0.2, edgeWidth: 0.1, edgeColor: [1, 0, 0, 1], glowWidth: 0 } },
    ],
    [
      'an erosion by the stream that rises',
      {
        textures: { _Diss_Tex: greys },
        custom: [
          [0, 5],
          [0, 1],
        ],
      },
      { dissolve: { amount: custom('custom1.y') } },
    ],
    [
      'an erosion by a stream that falls',
      { textures: { _ErosionMap: greys }, custom: [[1, 0]] },
      { dissolve: { amount: custom('1 - custom1.x') } },
    ],
    [
      'streams by their labels',
      {
        textures: { _DissolveTex: greys },
        custom: [
          [0, 1],
          [-1, 1, 'U Offset'],
          [0, 1, 'Dissolve'],
        ],
      },
      { dissolve: { amount: custom('custom1.z') }, uv: { offsetX: custom('custom1.y') } },
    ],
    [
      'a stream by the source',
      {
        textures: { _DissolveTex: greys },
        floats: { _Dissolve: 0 },
        source: '_MainTex _DissolveTex; float d = _Dissolve + i.uv_texcoord.w;',
        streams: '0001030422',
        custom: [
          [0, 1],
          [0, 1],
        ],
      },
      { dissolve: { amount: custom('custom1.y') } },
    ],
    [
      'custom data that is switched off',
      { textures: { _DissolveTex: greys }, floats: { _UseCustomData: 0 }, custom: [[0, 1]] },
      { dissolve: { amount: 0 } },
    ],
    [
      'an erosion of the sprite itself',
      { floats: { _ErosionSoftness: 0.3, _ErosionAmount: 0 }, custom: [[0, 1]] },
      { dissolve: { source: 'alpha', softness: 0.3, amount: custom('custom1.x') } },
    ],
    [
      'a clamped sprite that slides along a mesh',
      { textures: { _MainTex: [sprite, clamped] }, custom: [[-1, 1]], isMesh: true },
      { wrap: 'clamp', uv: { offsetX: custom('custom1.x'), offsetY: 0 } },
    ],
    [
      'a rim',
      { colors: { _FresnelColor: [0, 1, 0] }, floats: { _FresnelPower: 3 }, isMesh: true },
      { rim: { color: [0, 1, 0, 1], power: 3, alpha: 0 } },
    ],
    [
      'a rim that is off',
      { colors: { _RimColor: [0, 1, 0] }, floats: { _RimLight: 0 }, isMesh: true },
      { rim: { color: [0, 0, 0, 1] } },
    ],
    [
      'a contact glow',
      { colors: { _IntersectionColor: [1, 0, 0] }, floats: { _IntersectionWidth: 0.4 } },
      { contact: { width: 0.4, color: [1, 0, 0, 1] } },
    ],
    ['a soft distance', { floats: { _DepthFadeDistance: 0.7 } }, { softDistance: 0.7 }],
    [
      'one that is off',
      { floats: { _SoftParticlesFarFadeDistance: 2, _SoftParticlesEnabled: 0 } },
      { softDistance: 0 },
    ],
    ['a soft factor', { floats: { _InvFade: 2 }, keywords: 'SOFTPARTICLES_ON' }, { softDistance: 0.5 }],
    ['brightness and opacity', { floats: { _Emission: 3, _Opacity: 0.5 } }, { intensity: 3, tint: [1, 1, 1, 0.5] }],
    ['factors by other names', { floats: { _BlendModeSrc: 5, _BlendModeDst: 1 } }, { blend: 'additive' }],
    ['a double multiply', { floats: { _SrcMode: 2, _DstMode: 3 } }, { blend: 'doubleMultiply' }],
    ['culling', { floats: { _CullMode: 1 }, isMesh: true }, { cull: 'front' }],
    [
      'the labels of a graph',
      {
        textures: { Texture2D_8A3F21B0: sprite },
        source: '_MainTex "m_Name": "Mask",\n"m_DefaultReferenceName": "Texture2D_8A3F21B0"',
      },
      { mask: { texture: 'files/Texture2D_8A3F21B0.png' } },
    ],
    [
      'a shader whose keywords alone switch it',
      {
        colors: { _ShapeColor: [1, 0, 0], _RimColor: [1, 1, 1] },
        floats: { _TimingSeed: 0, _TextureScrollXSpeed: 1, _ShapeXSpeed: 0 },
        isMesh: true,
      },
      { tint: [1, 0, 0, 1], scroll: [0, 0], rim: { color: [0, 0, 0, 1] } },
    ],
  ])('takes %s', async (_, made, expected) => {
    const { material } = await importCustom({ ...made, textures: { _MainTex, ...made.textures } });
    expect(material).toMatchObject(expected);
  });

  it.each<[string, CustomMaterial]>([
    [
      'its name says so',
      {
        name: 'Heat Haze',
        textures: { _MainTex: [pngOf(4, 4, (x, y) => [98 + 20 * x, 98 + 20 * y, 0, 255]), linearData] },
      },
    ],
    ['its sprite is a normal map', { textures: { _MainTex: rainbow } }],
    [
      'it has only a normal map',
      { textures: { _NormalMap: [rainbow, 'textureType: 1'] }, floats: { _Distortionpower: 0.1 } },
    ],
    ['its source reads the scene', { textures: { _BumpMap: [rainbow, linearData] }, source: 'GrabPass { } _BumpMap' }],
  ])('distorts where %s', async (_, made) => {
    const { material, texelOf } = await importCustom(made);
    expect(material).toMatchObject({ blend: 'distortion', texture: '' });
    // An sRGB map reaches Unity's shader decoded, but one that is plainly a normal map is meant as stored.
    expect(texelOf(material.distortionTexture).slice(0, 2)).toEqual([98, 98]);
  });

  it('decodes an sRGB mask as Unity does, and writes only the file that it uses', async () => {
    const { material, texelOf, files } = await importCustom({ textures: { _MainTex, _MaskTex: greys } });
    expect([1, 2].map((x) => texelOf(material.mask.texture, x)[0])).toEqual([55, 128]);
    expect(files.size).toBe(2);
  });

  it('reports each guess, and what it could not place', async () => {
    const { report } = await importCustom({
      textures: { _MainTex, _DissolveTex: greys, _VertexOffsetTex: greys },
      custom: [
        [0, 1],
        [3, 9],
      ],
    });
    expect(report).toContain('_DissolveTex as an erosion; custom1.x as its amount');
    expect(report).toMatch(/Left out:[^]*its texture _VertexOffsetTex[^]*custom1\.y[^]*Approximated/);
  });

  it('gives a valid effect for any values', async () => {
    const value = fc.oneof(fc.constantFrom(0, 1, -1, 1e30, -1e30, NaN, Infinity), fc.double({ min: -3, max: 3 }));
    const names =
      '_DissolveAmount _DissolveSoft _RimPower _RimIntensity _DistortAmount _Emission _Opacity _MainSpeedX _DepthFade _CullMode _EdgeWidth _IntersectionWidth';
    const novaNames =
      '_FlowIntensity _FlowIntensityCoord _AlphaTransitionProgress _AlphaTransitionProgressCoord _DissolveSharpness _TintBlendRate _EmissionIntensity _RimTransparencyProgress _LuminanceTransparencySharpness _FlowMapChannelsX _BaseMapRotation _RenderType _BaseMapOffsetXCoord';
    const floatsOf = (text: string) => fc.record(Object.fromEntries(text.split(' ').map((name) => [name, value])));
    const color = fc.array(value, { minLength: 4, maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(fc.oneof(floatsOf(names), floatsOf(novaNames)), color, async (floats, rgba) => {
        const { systems } = await importCustom({
          floats,
          colors: {
            _RimColor: rgba,
            _EdgeColor: rgba,
            _TintColor: rgba,
            _EmissionColor: rgba,
            _IntersectionColor: rgba,
            _MaskSpeed: rgba,
          },
          textures: {
            _BaseMap: sprite,
            _MaskTex: greys,
            _FlowMap: greys,
            _AlphaTransitionMap: greys,
            _DissolveTex: greys,
          },
          keywords:
            '_FLOW_MAP_TARGET_BASE _DISSOLVE_TRANSITION_ENABLED _TINT_AREA_ALL _TINT_COLOR_ENABLED _EMISSION_AREA_ALL _TRANSPARENCY_BY_RIM _TRANSPARENCY_BY_LUMINANCE _BASE_MAP_ROTATION_ENABLED',
          custom: [[0, 1]],
          isMesh: true,
        });
        expect(systems[0].material.texture).toBe('files/_BaseMap.png');
      }),
      { numRuns: 40 },
    );
  });
});

describe('NOVA Shader', () => {
  const nova = (made: CustomMaterial) =>
    importCustom({
      ...made,
      textures: { _BaseMap: greys, ...made.textures },
      floats: {
        _BaseMapOffsetXCoord: 0,
        _AlphaTransitionProgress: 0,
        _RenderType: 2,
        _TransparentBlendMode: 0,
        ...made.floats,
      },
    });
  const tinted = '_TINT_AREA_ALL _TINT_COLOR_ENABLED';

  it('takes only what its keywords switch on', async () => {
    const { material, report } = await nova({ textures: { _FlowMap: greys }, colors: { _TintColor: [4, 0, 0] } });
    expect(material).toMatchObject({ flow: { texture: '' }, tint: [1, 1, 1, 1], intensity: 1, alphaSource: 'texture' });
    expect(report).not.toContain('Left out');
  });

  it('drives layers by its coords', async () => {
    const { material } = await nova({
      keywords: `${tinted} _FLOW_MAP_TARGET_BASE _DISSOLVE_TRANSITION_ENABLED _BASE_MAP_ROTATION_ENABLED`,
      textures: { _FlowMap: greys, _AlphaTransitionMap: [greys, clamped] },
      floats: {
        _BaseMapOffsetXCoord: 11,
        _BaseMapRotationCoord: 1,
        _FlowIntensity: 0.5,
        _FlowIntensityCoord: 1,
        _AlphaTransitionProgress: 0.25,
        _AlphaTransitionProgressCoord: 21,
        _AlphaTransitionMapOffsetYCoord: 1,
        _DissolveSharpness: 0.8,
      },
      colors: { _TintColor: [4, 0, 0] },
      custom: [
        [0, 1],
        [0, 2],
        [0, 0.5],
      ],
    });
    expect(material).toMatchObject({
      tint: [1, 0, 0, 1],
      intensity: 4,
      uv: { offsetX: custom('custom1.y'), rotation: custom('-360 * custom1.x') },
      flow: { strength: custom('0.5 + custom1.x'), layers: ['texture'] },
      dissolve: { amount: custom('0.25 + custom1.z'), softness: 0.2, wrap: 'clamp', edgeWidth: 0 },
    });
  });

  it('turns the base map about its pivot, before the tiling and the offset', async () => {
    const turned = (scale: string) =>
      nova({
        keywords: '_BASE_MAP_ROTATION_ENABLED',
        textures: { _BaseMap: [greys, '', `m_Scale: ${scale}, m_Offset: {x: 0.1, y: 0}`] },
        floats: { _BaseMapRotation: 0.25 },
        colors: { _BaseMapRotationOffsets: [0.25, -0.5] },
      });
    const { material, report } = await turned('{x: 2, y: 2}');
    // Nova turns (1, 0) about (0.25, 1) to (−0.75, 0.25), and then reads (−1.4, 0.5).
    const [x, y] = [2 + material.offset[0] - 0.5, material.offset[1] - 0.5];
    expect(material.uv.rotation).toBe(-90);
    expect([y + 0.5 + Number(material.uv.offsetX), -x + 0.5 + Number(material.uv.offsetY)]).toEqual([
      expect.closeTo(-1.4),
      expect.closeTo(0.5),
    ]);
    expect(report).not.toContain('uneven');
    expect((await turned('{x: 2, y: 1}')).report).toContain('turned after its uneven tiling');
  });

  it('makes a mask of a fade that stands still', async () => {
    const { material, texelOf } = await nova({
      keywords: '_FADE_TRANSITION_ENABLED',
      textures: { _AlphaTransitionMap: [greys, linearData] },
      floats: { _AlphaTransitionProgress: 0.6 },
    });
    // texel + 1 − 2 × progress
    expect([0, 1, 3].map((x) => texelOf(material.mask.texture, x)[0])).toEqual([0, 77, 204]);
  });

  it("erodes by the particles' alpha, which then no longer fades them", async () => {
    const { material, main } = await nova({
      keywords: '_DISSOLVE_TRANSITION_ENABLED _VERTEX_ALPHA_AS_TRANSITION_PROGRESS',
      textures: { _AlphaTransitionMap: greys },
      floats: { _DissolveSharpness: 1 },
      system: ['InitialModule: {enabled: 1, startColor: {minMaxState: 0, maxColor: {r: 1, g: 1, b: 1, a: 0.25}}}'],
    });
    expect([material.dissolve.amount, main.startColor]).toEqual([0.75, [1, 1, 1, 1]]);
  });

  it('plays a 3D texture as a blended flipbook', async () => {
    const { material, textureSheetAnimation } = await nova({
      keywords: '_BASE_MAP_MODE_3D',
      textures: { _BaseMap3D: [greys, 'textureShape: 8, flipbookColumns: 2, flipbookRows: 2'] },
      floats: { _BaseMapProgressCoord: 1 },
      custom: [[0, 1]],
    });
    expect(material).toMatchObject({ texture: 'files/_BaseMap3D.png', flipbookBlending: true });
    expect(textureSheetAnimation).toMatchObject({
      enabled: true,
      numTilesX: 2,
      numTilesY: 2,
      frameOverTime: { curve: ramp(0, 0.75) },
    });
  });

  it('cuts by the luminance of the tinted sprite', async () => {
    const { material } = await nova({
      keywords: `${tinted} _TRANSPARENCY_BY_LUMINANCE`,
      colors: { _TintColor: [2, 2, 2] },
    });
    const { source, softness, amount } = material.dissolve;
    const alphaAt = (texel: number) => (texel - (amount as number) * (1 + softness) + softness) / softness;
    // A smoothstep from 0.25 to 0.75 of twice the texel.
    expect([source, ...[0.2066, 0.25, 0.2934].map(alphaAt)]).toEqual([
      'brightness',
      ...[0.25, 0.5, 0.75].map((alpha) => expect.closeTo(alpha)),
    ]);
  });

  it('gives a rim that is half clear where its own is', async () => {
    const floats = { _RimTransparencyProgress: 0.7, _RimTransparencySharpness: 1 };
    const { rim } = (await nova({ keywords: '_TRANSPARENCY_BY_RIM', floats, isMesh: true })).material;
    expect([rim.invert, rim.alpha, 0.3 ** evaluateCurve(rim.power, 0, 0)]).toEqual([true, 1, expect.closeTo(0.5)]);
  });

  it('emits its colour through its map', async () => {
    const { material, texelOf } = await nova({
      keywords: '_EMISSION_AREA_MAP _EMISSION_COLOR_COLOR',
      textures: { _EmissionMap: greys },
      floats: { _EmissionIntensity: 3 },
      colors: { _EmissionColor: [0, 0, 2] },
    });
    expect([material.detail.mode, material.detail.strength, texelOf(material.detail.texture, 2)]).toEqual([
      'emit',
      6,
      [0, 0, 188, 255],
    ]);
  });

  it('turns a gradient map into a ramp', async () => {
    const { material } = await nova({ keywords: '_GRADIENT_MAP_ENABLED', textures: { _GradientMap: blackToBlue } });
    const { colors } = (material.ramp.color as any).gradient;
    expect([colors[0].color[2], colors.at(-1).color]).toEqual([expect.closeTo(0, 1), [0, 0, 1]]);
  });

  it('distorts, as strongly over a life as its coord says', async () => {
    const { material, colorOverLifetime } = await importCustom({
      textures: { _BaseMap: [rainbow, linearData] },
      floats: {
        _BaseMapOffsetXCoord: 0,
        _AlphaTransitionProgress: 0,
        _DistortionIntensity: 0,
        _DistortionIntensityCoord: 1,
      },
      custom: [[0.4, 0]],
    });
    expect(material).toMatchObject({
      blend: 'distortion',
      distortionTexture: 'files/_BaseMap.png',
      distortionStrength: 0.2,
    });
    expect((colorOverLifetime.color as any).gradient.alphas).toEqual([
      { time: 0, alpha: 1 },
      { time: 1, alpha: 0 },
    ]);
  });

  it('holds still what is past the most numbers that may vary', async () => {
    const maps = ['_BaseMap', '_FlowMap', '_AlphaTransitionMap', '_EmissionMap'];
    const coords = [
      ...maps.flatMap((map) => [`${map}OffsetX`, `${map}OffsetY`]),
      '_BaseMapRotation',
      '_FlowIntensity',
      '_AlphaTransitionProgress',
      '_EmissionIntensity',
      '_TintBlendRate',
    ];
    const { report } = await nova({
      keywords: `${tinted} _FLOW_MAP_TARGET_BASE _FADE_TRANSITION_ENABLED _EMISSION_AREA_MAP _BASE_MAP_ROTATION_ENABLED`,
      textures: Object.fromEntries(maps.map((map) => [map, greys])),
      floats: { ...Object.fromEntries(coords.map((name) => [`${name}Coord`, 1])), _TintBlendRate: 0 },
      colors: { _TintColor: [2, 2, 2] },
      custom: [[0, 1]],
    });
    expect(report).toContain('flow.uv.offsetX stands still');
  });
});

it("reads Hovl Studio's packed speeds, and takes no shape from its mask", async () => {
  const { material } = await importCustom({
    textures: { _MainTex, _Noise: greys, _Flow: greys, _Mask: greys },
    colors: { _SpeedMainTexUVNoiseZW: [1, 2, 3, 4], _DistortionSpeedXYPowerZ: [5, 6, 0.4] },
    floats: { _Emission: 2, _Usedepth: 1, _Depthpower: 0.5, _Blend2: 1 },
  });
  expect(material).toMatchObject({
    blend: 'additive',
    scroll: [1, 2],
    detail: { scroll: [3, 4] },
    flow: { scroll: [5, 6], strength: -0.1 },
    mask: { texture: '' },
    intensity: 2,
    softDistance: 0.5,
  });
});

it("reads Cartoon FX's single channel, and its dissolve that counts what shows", async () => {
  const { material, texelOf } = await importCustom({
    textures: { _MainTex: [greys, linearData], _DissolveTex: greys },
    floats: {
      _UseDissolve: 1,
      _InvertDissolveTex: 0,
      _DissolveSmooth: 0.1,
      _UseSP: 0,
      _SingleChannel: 1,
      _HdrMultiply: 4,
    },
    streams: '000103041822',
    custom: [[1, 0]],
  });
  expect(material).toMatchObject({ intensity: 4, dissolve: { amount: custom('1 - custom1.x'), softness: 0.2 } });
  expect(texelOf(material.texture, 1)).toEqual([255, 255, 255, 128]);
});

it('keeps the vertex alpha by which an FBX mesh fades its edge', async () => {
  const { files, renderer } = await importSystem(asset('a.fbx', 4, fadingFbx), [
    'm_RenderMode: 4',
    `m_Mesh: ${external(4)}`,
  ]);
  const alphas = `${files.get(renderer.model)}`.match(/^v .*/gm)!.map((line) => Number(line.split(' ')[7]));
  expect(alphas.sort()).toEqual([0, 0.5, 1]);
});

it.each([
  [
    'a soft mesh',
    { floats: { _DepthFade: 1 }, isMesh: true, system: ['InitialModule: {enabled: 1, startSpeed: 0}'] },
    1.5,
  ],
  ['a level jet', { system: ['ShapeModule: {enabled: 1, type: 4, angle: 5, radius: {value: 0.1}}'] }, 1.5],
  [
    'a jet that points up',
    { system: ['ShapeModule: {enabled: 1, type: 4, angle: 5, radius: {value: 0.1}, m_Rotation: {x: -90}}'] },
    0,
  ],
])('previews %s at its height', async (_, made, height) => {
  const { effect } = await importCustom({ ...made, system: ['EmissionModule: {enabled: 1}', ...made.system] });
  expect(effect.previewHeight).toBe(height);
});

it('cuts a mask into the frames of a texture sheet, and says so where particles differ', async () => {
  const framed = (more = '') =>
    importCustom({
      textures: { _MainTex, _MaskTex: greys },
      system: [`UVModule: {enabled: 1, tilesX: 2, tilesY: 2${more}}`],
    });
  const { tiling, uv } = (await framed()).material.mask;
  const corners = [0.2, 0.3, 0.7, 0.8].map((life) =>
    [uv.offsetX, uv.offsetY].map((curve) => evaluateCurve(curve, life, 0)),
  );
  expect([tiling, ...corners].join(' ')).toBe('0.5,0.5 0,0.5 0.5,0.5 0,0 0.5,0');
  const random = await framed(', startFrame: {minMaxState: 3, minScalar: 0, scalar: 0.9}');
  expect(random.report).toContain('its mask shows one frame of the texture sheet');
});
