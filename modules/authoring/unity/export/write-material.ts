/** Writes a material for Unity's Standard particle shaders. */
import { srgbToLinear } from '../../../fields/color-spaces';
import { isFileReference } from '../../../format/builtin';
import { materialFields, type MaterialSettings } from '../../../stack/material-fields';
import { toGamma } from '../format/color-settings';
import { builtinExtras, named, type Raw } from '../format/raw';
import { shaderIds, standardModes } from '../format/shaders';
import { writeDocuments } from '../format/write-yaml';
import type { Say } from '../../../base/report';
import { nothing } from '../../../stack/unity-layout';
import type { AssetWriter } from './asset-writer';
import { reportRest } from './write-modules';
import { colorOf } from '../../../fields/formula';

const everywhere = ['texture', 'blend', 'alphaSource', 'tiling', 'offset', 'wrap'];
const standardOnly = [
  'alphaCutoff',
  'tint',
  'intensity',
  'softDistance',
  'cameraFade',
  'flipbookBlending',
  'lit',
  'cull',
  'distortionStrength',
  'distortionTexture',
];

const doubleMultiplyShader = 206;

/** The blend factors, keyword and render queue that Unity's inspector sets for each mode. */
const states = {
  opaque: { factors: [1, 0], keywords: [], queue: -1, type: 'Opaque' },
  cutout: { factors: [1, 0], keywords: ['_ALPHATEST_ON'], queue: 2450, type: 'TransparentCutout' },
  alpha: { factors: [5, 10], keywords: ['_ALPHABLEND_ON'], queue: 3000, type: 'Transparent' },
  additive: { factors: [5, 1], keywords: ['_ALPHABLEND_ON'], queue: 3000, type: 'Transparent' },
  multiply: { factors: [2, 10], keywords: ['_ALPHAMODULATE_ON'], queue: 3000, type: 'Transparent' },
};

function modeOf({ blend, alphaCutoff }: MaterialSettings): keyof typeof states {
  if (blend === 'opaque') return alphaCutoff > 0 ? 'cutout' : 'opaque';
  if (blend === 'doubleMultiply') return 'multiply';
  return blend === 'premultiplied' || blend === 'distortion' ? 'alpha' : blend;
}

/** `_Color` is not `[HDR]`, so Unity takes it as gamma at any brightness. */
function tintOf({ tint: value, intensity: curve }: MaterialSettings): Raw {
  const tint = colorOf(value);
  const intensity = typeof curve === 'number' ? curve : 1;
  return named('rgba', [...tint.slice(0, 3).map((value) => toGamma(srgbToLinear(value) * intensity)), tint[3]]);
}

const listed = (properties: Raw): Raw[] => Object.entries(properties).map(([name, value]) => ({ [name]: value }));

/** `repeats` says that the geometry itself tiles the texture. */
export async function writeMaterial(
  name: string,
  settings: MaterialSettings,
  repeats: boolean,
  assets: AssetWriter,
  say: Say,
): Promise<Raw> {
  const { blend, alphaSource, softDistance, cameraFade, tiling, offset, wrap, lit, flipbookBlending } = settings;
  // A built-in texture is written with plain alpha, for which the alpha blend gives the same picture.
  const isPremultiplied = blend === 'premultiplied' && isFileReference(settings.texture);
  const isDoubled = blend === 'doubleMultiply';
  const isLegacy = isPremultiplied || isDoubled;
  const distorts = blend === 'distortion';
  const carried = [...everywhere, ...(isLegacy ? [] : standardOnly), ...(isDoubled ? ['intensity'] : [])];
  reportRest('Material', materialFields, settings, carried, say);
  if (isDoubled && settings.intensity !== 2)
    say('approximated', "Material: Unity's Multiply (Double) shader always has an intensity of 2.");
  else if (!isLegacy && !distorts && typeof settings.intensity !== 'number')
    say('left out', 'Material: Intensity, which is not a constant. It is written as 1.');
  if (wrap === 'mirror') say('approximated', 'Material: Wrap is mirror, and the texture is set to repeat.');
  if (distorts && settings.distortionTexture === '')
    say('left out', 'Material: the built-in ripples. Give the material a normal map in Unity.');
  else if (distorts)
    say('approximated', "Material: Unity's distortion is measured on the screen, so its strength differs.");

  const mode = modeOf(settings);
  const { factors, keywords, queue, type } = states[mode];
  const isMoved = [...tiling].some((value) => value !== 1) || [...offset].some((value) => value !== 0);
  const alphaFromGrey =
    alphaSource === 'auto'
      ? mode === 'alpha' && 'ifAbsent'
      : alphaSource === 'brightness' && isFileReference(settings.texture);
  const texture = await assets.texture(
    settings.texture,
    { alphaFromGrey, isPremultiplied, repeats: wrap === 'auto' ? repeats || isMoved : wrap !== 'clamp' },
    say,
  );
  const normals =
    distorts && settings.distortionTexture
      ? await assets.texture(settings.distortionTexture, { isNormalMap: true, repeats: true }, say)
      : nothing;
  const switches = {
    _FADING_ON: softDistance > 0 || cameraFade > 0,
    _NORMALMAP: normals !== nothing,
    _REQUIRE_UV2: flipbookBlending,
    EFFECT_BUMP: distorts,
  };
  const standard = lit ? shaderIds.standardSurface : shaderIds.standardUnlit;
  const shader = isDoubled ? doubleMultiplyShader : isPremultiplied ? shaderIds.premultiplied : standard;
  const material = {
    m_Shader: { fileID: shader, guid: builtinExtras, type: 0 },
    m_Parent: nothing,
    m_ModifiedSerializedProperties: 0,
    m_ValidKeywords: isLegacy
      ? []
      : [...keywords, ...Object.entries(switches).flatMap(([keyword, isOn]) => (isOn ? keyword : []))],
    m_InvalidKeywords: [],
    m_LightmapFlags: 0,
    m_EnableInstancingVariants: 0,
    m_DoubleSidedGI: 0,
    m_CustomRenderQueue: queue,
    stringTagMap: { RenderType: type },
    disabledShaderPasses: distorts ? [] : ['GRABPASS'],
    m_LockedProperties: '',
    m_SavedProperties: {
      serializedVersion: 3,
      m_TexEnvs: listed({
        _BumpMap: { m_Texture: normals, m_Scale: named('xy', [1, 1]), m_Offset: named('xy', [0, 0]) },
        _MainTex: { m_Texture: texture, m_Scale: named('xy', tiling), m_Offset: named('xy', offset) },
      }),
      m_Ints: [],
      m_Floats: listed({
        _BlendOp: 0,
        _CameraFadingEnabled: Number(cameraFade > 0),
        _CameraFarFadeDistance: cameraFade || 2,
        _CameraNearFadeDistance: 0,
        _ColorMode: 0,
        _Cull: ['none', 'front', 'back'].indexOf(settings.cull),
        _Cutoff: settings.alphaCutoff,
        _DistortionBlend: 1,
        _DistortionEnabled: Number(distorts),
        _DistortionStrength: settings.distortionStrength * 10,
        _DistortionStrengthScaled: settings.distortionStrength,
        _DstBlend: factors[1],
        _FlipbookMode: Number(flipbookBlending),
        _LightingEnabled: Number(lit),
        _Mode: standardModes.indexOf(mode),
        _SoftParticlesEnabled: Number(softDistance > 0),
        _SoftParticlesFarFadeDistance: softDistance || 1,
        _SoftParticlesNearFadeDistance: 0,
        _SrcBlend: factors[0],
        _ZWrite: Number(blend === 'opaque'),
      }),
      m_Colors: listed({
        _CameraFadeParams: named('rgba', [0, 1 / cameraFade, 0, 0]),
        _Color: tintOf(settings),
        _SoftParticleFadeParams: named('rgba', [0, softDistance && 1 / softDistance, 0, 0]),
      }),
    },
    m_BuildTextureStacks: [],
  };
  return assets.material(name, JSON.stringify(material), (m_Name) =>
    writeDocuments([{ type: 'Material', id: 2100000, data: { serializedVersion: 8, m_Name, ...material } }]),
  );
}
