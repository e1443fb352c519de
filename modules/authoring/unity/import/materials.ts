/** Turns a Unity material into Kunai's. */
import { defaultsOf } from '../../../fields/fields';
import type { Rgba } from '../../../fields/values';
import type { System } from '../../../format/effect';
import { materialFields, type MaterialSettings } from '../../../stack/material-fields';
import { within } from '../format/curves';
import { numberAt, type Reference, referenceAt, tidy } from '../format/raw';
import { type Blend, isBuiltin, knownShader, type Shader, standardModes } from '../format/shaders';
import { remembered } from '../../output-files';
import { causeOf, type Say } from '../../../base/report';
import type { ColorSpace } from './color-space';
import type { LayeredMaterial } from './custom/layered-material';
import { placementOf } from './custom/placement';
import { Properties } from './custom/properties';
import { readerOf, readLayers } from './custom/read-layers';
import type { Basics } from './custom/reader';
import type { Stream } from './custom/streams';
import { guessCull } from './custom-shader';
import { type MaterialFile, readMaterialFile } from './material-file';
import type { Project } from './project';
import type { Texture, Textures } from './textures';
import { tintOf } from './tint';
import { colorOf } from '../../../fields/formula';

export interface MaterialUse {
  readonly on: 'quad' | 'mesh' | 'trail';
  /** It is on a MeshRenderer, which has no particles to colour it. */
  readonly isRenderer?: boolean;
  /** Replaces the material's own texture. */
  readonly sprites?: Texture;
  /** Of the colours that it multiplies, in linear light. */
  readonly brightest?: number;
  readonly system?: System;
  readonly streams?: readonly Stream[];
}

/** A material, and what its custom shader asks of its system. */
export type Converted = Pick<LayeredMaterial, 'settings'> & Partial<Pick<LayeredMaterial, 'sheet' | 'opacity'>>;

type Part = Partial<MaterialSettings>;

const white = 'builtin:white';
const standIns = { quad: 'A soft dot', mesh: 'Plain white', trail: 'A soft beam' };
const solid: Part = { texture: white, blend: 'opaque', alphaCutoff: 0, lit: true };
const builtinMaterials: Record<string, [name: string, Part]> = {
  10301: ['Default-Particle', {}],
  10302: ['Default-Diffuse', solid],
  10303: ['Default-Material', solid],
  10306: ['Default-Line', { texture: white }],
  10308: ['Default-ParticleSystem', {}],
  10754: ['Sprites-Default', { texture: white }],
};

function blendOf({ blend }: Shader, { floats, keywords }: MaterialFile): Blend | 'cutout' | 'subtractive' {
  if (blend === 'standard') return standardModes[numberAt(floats, '_Mode')] ?? 'alpha';
  if (blend !== 'universal') return blend;
  if (numberAt(floats, '_Surface') === 0) return numberAt(floats, '_AlphaClip') ? 'cutout' : 'opaque';
  const premultiplied = keywords.includes('_ALPHAPREMULTIPLY_ON') ? 'alpha' : 'premultiplied';
  return (['alpha', premultiplied, 'additive', 'multiply'] as const)[numberAt(floats, '_Blend')] ?? 'alpha';
}

function optionsOf({ floats }: MaterialFile, isUniversal: boolean, say: Say): Part {
  const distance = (enabled: string, prefix: string): number => {
    if (!numberAt(floats, enabled)) return 0;
    if (numberAt(floats, `${prefix}NearFadeDistance`) > 0) say('approximated', 'its fades start at no distance');
    return within(numberAt(floats, `${prefix}FarFadeDistance`, 1), materialFields.softDistance, (how) =>
      say('approximated', how),
    );
  };
  const colorMode = ['', 'Additive', 'Subtractive', 'Overlay', 'Color', 'Difference'][numberAt(floats, '_ColorMode')];
  if (colorMode) say('approximated', `its Color Mode ${colorMode} became Multiply`);
  return {
    softDistance: distance('_SoftParticlesEnabled', '_SoftParticles'),
    cameraFade: distance('_CameraFadingEnabled', '_Camera'),
    flipbookBlending: numberAt(floats, isUniversal ? '_FlipbookBlending' : '_FlipbookMode') !== 0,
  };
}

export class Materials {
  private readonly files = new Map<string, Promise<MaterialFile>>();
  private readonly sources = new Map<string, Promise<string>>();

  constructor(
    private readonly project: Project,
    private readonly textures: Textures,
    private readonly space: ColorSpace,
  ) {}

  async get(reference: Reference, use: MaterialUse, say: Say): Promise<Converted> {
    const plain = { ...defaultsOf(materialFields), ...(use.on === 'mesh' && { texture: white }) };
    const sprites = use.sprites && { texture: use.sprites.reference };
    if (isBuiltin(reference)) {
      const [name, settings] = builtinMaterials[reference.fileID] ?? [reference.fileID, {}];
      if (!sprites && !settings.texture)
        say('approximated', `Unity's built-in material ${name} is drawn with Kunai's soft dot.`);
      return { settings: { ...plain, texture: use.on === 'trail' ? 'builtin:dot' : '', ...settings, ...sprites } };
    }
    try {
      return await this.convert(await this.fileOf(reference), plain, use, say);
    } catch (error) {
      const name = (await this.project.pathOf(reference.guid ?? '')) ?? reference.guid ?? reference.fileID;
      const cause = causeOf(error).replace(`${name}: `, '').replace(/\.$/, '');
      if (use.isRenderer) {
        say('missing', `The material ${name}: ${cause}. Plain grey stands in.`);
        return { settings: { ...plain, ...solid, tint: [0.6, 0.6, 0.6, 1] } };
      }
      say('missing', `The material ${name}: ${cause}. ${sprites ? 'A plain one' : standIns[use.on]} stands in.`);
      return { settings: { ...plain, ...sprites } };
    }
  }

  /** Whether its shader is a custom one, or is known to ignore the colour of particles. */
  async mayIgnoreColor(reference: Reference): Promise<boolean> {
    const file = isBuiltin(reference) ? undefined : await this.fileOf(reference).catch(() => undefined);
    const shader = file?.shader && knownShader(file.shader);
    return !!file && (!shader || !!shader.ignoresColor);
  }

  /** Whether its shader is known to take no vertex colours. */
  async ignoresColor(reference: Reference): Promise<boolean> {
    if (isBuiltin(reference)) return builtinMaterials[reference.fileID]?.[1] === solid;
    const file = await this.fileOf(reference).catch(() => undefined);
    return !!(file?.shader && knownShader(file.shader)?.ignoresColor);
  }

  private fileOf(reference: Reference): Promise<MaterialFile> {
    return remembered(this.files, `${reference.guid} ${reference.fileID}`, () =>
      readMaterialFile(this.project, reference),
    );
  }

  /** Empty where the project lacks it. */
  private sourceOf(shader: Reference | undefined): Promise<string> {
    if (!shader?.guid || isBuiltin(shader)) return Promise.resolve('');
    return remembered(this.sources, shader.guid, async () => {
      const bytes = await this.project
        .find(shader.guid)
        .then((path) => this.project.files.read(path))
        .catch(() => undefined);
      return new TextDecoder().decode(bytes);
    });
  }

  private async convert(
    file: MaterialFile,
    plain: MaterialSettings,
    use: MaterialUse,
    sayOfSystem: Say,
  ): Promise<Converted> {
    const say: Say = (kind, text) => sayOfSystem(kind, `Material ${file.name}: ${text}.`);
    const shader = file.shader && knownShader(file.shader);
    if (shader) {
      const slot = shader.blend === 'universal' && '_BaseMap' in file.textures ? '_BaseMap' : '_MainTex';
      // Unity's shaders for solid things show only the front, and URP's have a choice.
      const isSolid = use.isRenderer && shader.ignoresColor;
      const hasChoice = use.on === 'mesh' && (shader.hasOptions || (isSolid && shader.blend === 'universal'));
      const cull = hasChoice ? guessCull(file, '') : isSolid ? 'back' : 'none';
      return {
        settings: {
          ...plain,
          cull,
          ...(await this.basicsOf(file, { slot, tint: shader.tint }, use, say, sayOfSystem, shader)),
        },
      };
    }
    const properties = new Properties(file, await this.sourceOf(file.shader));
    const reader = readerOf(properties);
    const basics = reader.basics(properties);
    const cull = use.on === 'mesh' ? guessCull(file, properties.source) : 'none';
    const settings = { ...plain, cull, ...(await this.basicsOf(file, basics, use, say, sayOfSystem)) };
    if (basics.tint && properties.source === '') {
      const { name, isLinear, isDoubled } = basics.tint;
      const kind = `${isLinear ? 'an HDR' : 'a plain'} colour${isDoubled ? ', doubled' : ''}`;
      say('approximated', `its shader's source is not in the project, so ${name} is taken to be ${kind}`);
    }
    const { textures, space } = this;
    const { on, system, streams = [] } = use;
    return readLayers(reader, basics.slot, settings, {
      properties,
      on,
      system,
      streams,
      textures,
      space,
      say,
      sayOfSystem,
    });
  }

  /** The sprite, the blend and the tint, and the options of one of Unity's own shaders. */
  private async basicsOf(
    file: MaterialFile,
    basics: Basics,
    use: MaterialUse,
    say: Say,
    sayOfSystem: Say,
    shader?: Shader,
  ): Promise<Part> {
    const { slot, keepsAlpha } = basics;
    const image = slot && referenceAt(file.textures[slot], 'm_Texture');
    const texture =
      use.sprites ??
      (image ? await this.textures.get(image, `${standIns[use.on]} stands in.`, sayOfSystem, true) : undefined);
    const isUntextured = !image && !!shader;
    const lacksAlpha = !!texture && !texture.hasAlpha;

    const guess = async (): Promise<Blend> => {
      if (lacksAlpha && (await texture.isOnBlack())) return 'additive';
      return use.on === 'mesh' && !image && numberAt(file.floats, '_DstBlend', -1) === 0 ? 'opaque' : 'alpha';
    };
    const mode = shader ? blendOf(shader, file) : (basics.blend ?? (await guess()));
    const blend = mode === 'cutout' ? 'opaque' : mode === 'subtractive' ? 'multiply' : mode;
    if (shader?.isNear || mode === 'subtractive') say('approximated', `the blend of ${shader!.name} became ${blend}`);
    if (shader?.ignoresColor && !use.isRenderer)
      say('approximated', `${shader.name} ignores the colour of particles, and Kunai does not`);
    if (shader?.lit) say('approximated', "its lighting is Kunai's, with no gloss or normal map");

    // Unity takes a missing alpha as 1. Where that would show a black square, the brightness serves better.
    const covers = lacksAlpha && (blend === 'alpha' || blend === 'premultiplied');
    const takesBrightness = covers && !keepsAlpha && use.on !== 'mesh' && (await texture.isOnBlack());
    if (takesBrightness) say('approximated', 'its texture has no alpha, so brightness is used');

    const isCut = mode === 'cutout' || (mode === 'opaque' && !shader && !keepsAlpha && !!texture?.hasAlpha);
    const brightest = shader?.tint?.isDoubled && blend === 'alpha' ? use.brightest : undefined;
    const tint = tintOf(
      { file, tint: basics.tint, emission: shader?.emission, blend, brightest },
      this.space,
      say,
      sayOfSystem,
    );
    const isUnseen =
      !!image &&
      !texture &&
      blend === 'multiply' &&
      colorOf(tint.tint)
        .slice(0, 3)
        .every((value) => value > 0.9);
    if (isUnseen) say('approximated', 'its tint is grey, since the white stand-in would darken nothing');
    const placed = texture && placementOf(slot && file.textures[slot], texture.wraps ?? [], {}, false, say);
    return {
      ...((texture || isUntextured) && { texture: texture?.reference ?? white }),
      blend,
      ...(covers && !takesBrightness && { alphaSource: 'texture' }),
      ...tint,
      ...(blend === 'doubleMultiply' && shader && { intensity: 2 }),
      ...(isUnseen && { tint: [0.5, 0.5, 0.5, colorOf(tint.tint)[3]] as const }),
      ...(blend === 'opaque' && !isCut && { alphaCutoff: 0, tint: colorOf(tint.tint).with(3, 1) as unknown as Rgba }),
      ...(isCut && {
        alphaCutoff: within(numberAt(file.floats, '_Cutoff', 0.5), materialFields.alphaCutoff, () => {}),
      }),
      ...placed,
      lit: shader ? !!shader.lit : blend === 'opaque' && use.on === 'mesh',
      ...(shader?.hasOptions && optionsOf(file, shader.blend === 'universal', say)),
      ...(shader?.hasOptions && blend !== 'opaque' && (await this.distortionOf(file, say, sayOfSystem))),
    };
  }

  private async distortionOf({ floats, textures }: MaterialFile, say: Say, sayOfSystem: Say): Promise<Part> {
    if (!numberAt(floats, '_DistortionEnabled')) return {};
    say('approximated', 'it distorts the picture, without its own colour');
    const normals = referenceAt(textures, '_BumpMap.m_Texture');
    const texture = normals && (await this.textures.get(normals, 'Ripples stand in.', sayOfSystem));
    const strength = tidy(numberAt(floats, '_DistortionStrength', 1) * 0.1);
    return {
      blend: 'distortion',
      distortionTexture: texture?.reference ?? '',
      distortionStrength: within(strength, materialFields.distortionStrength, (how) => say('approximated', how)),
    };
  }
}
