/** NOVA Shader's Uber and Distortion shaders, whose keywords say which properties count. */
import { evaluateCurve } from '../../../../fields/curves';
import { drawsModel } from '../../../../stack/render-modes/render-modes';
import { guessBlend } from '../custom-shader';
import { Driven } from './driven';
import { channel, filled, type LayerImage, type Recipe, taken } from './layer-image';
import { type Flowing, held, type LayeredMaterial, luminance } from './layered-material';
import type { Motion } from './placement';
import type { Properties } from './properties';
import type { ShaderReader } from './reader';

/** The height of the view, at the distance from which most effects are seen. */
const metresOnScreen = 5;

const unsupported = {
  _VERTEX_DEFORMATION_ENABLED: 'its vertex deformation',
  _PARALLAX_MAP_TARGET_BASE: 'its parallax',
  _PARALLAX_MAP_TARGET_TINT: 'its parallax',
  _PARALLAX_MAP_TARGET_EMISSION: 'its parallax',
  _NORMAL_MAP_ENABLED: 'its normal map',
  _BASE_MAP_RANDOM_ROW_SELECTION_ENABLED: "its flipbook's random row",
};

const smoothstep = (from: number, to: number, value: number): number => {
  const share = held((value - from) / (to - from || 1e-6));
  return share * share * (3 - 2 * share);
};

/** A material that was once a distortion keeps its intensity, but only the Uber shaders have modes for the base map. */
const distorts = (properties: Properties): boolean =>
  properties.floats.includes('_DistortionIntensity') &&
  !properties.file.keywords.some((keyword) => keyword.startsWith('_BASE_MAP_MODE'));

/** A map has a slot for a plain texture, and one for each kind of flipbook. */
function slotOf(properties: Properties, map: string, keyword: string, suffix = ''): string {
  if (properties.isOn(`${keyword}_MODE_2D_ARRAY`)) return `${map}${suffix}2DArray`;
  return properties.isOn(`${keyword}_MODE_3D`) || properties.isOn(`${keyword}_3D_ENABLED`)
    ? `${map}${suffix}3D`
    : map + suffix;
}

class NovaMaterial {
  private readonly properties: Properties;
  private base?: LayerImage;
  /** The tint as far as it multiplies the whole sprite, and what scales that over a life. */
  private tint = [1, 1, 1];
  private gain = Driven.of(1);
  private alpha = 1;

  constructor(private readonly material: LayeredMaterial) {
    this.properties = material.around.properties;
  }

  /** A coord of 21 is the third number of the first custom stream. */
  private coord(name: string): Driven {
    const { streams, system } = this.material.around;
    const code = this.properties.number(name);
    const [stream, part] = [code % 10, Math.floor(code / 10)];
    if (stream === 0) return Driven.of(0);
    // Instanced meshes have no second UVs before their streams, and read them by order.
    const first = system && drawsModel(system) ? streams[0]?.place : undefined;
    return this.material.stream((first ?? 4) + 4 * (stream - 1) + part);
  }

  private driven(name: string, absent = 0, suffix = ''): Driven {
    return this.coord(`${name}Coord${suffix}`).plus(this.properties.number(name + suffix, absent));
  }

  private motionOf(map: string): Motion {
    return { offsetX: this.coord(`${map}OffsetXCoord`), offsetY: this.coord(`${map}OffsetYCoord`) };
  }

  private channelOf(name: string, absent = 0): number {
    return Math.round(held(this.properties.number(name, absent), { min: 0, max: 3 }));
  }

  private baseMotion(): Motion {
    const { properties } = this;
    const mirrors = properties.file.keywords.some((keyword) => /^_BASE_SAMPLER_STATE_\w+_MIRROR$/.test(keyword));
    return {
      ...this.motionOf('_BaseMap'),
      rotation: properties.isOn('_BASE_MAP_ROTATION_ENABLED') ? this.driven('_BaseMapRotation').times(-360) : undefined,
      pivot: properties
        .vector('_BaseMapRotationOffsets', [0, 0, 0, 0])
        .slice(0, 2)
        .map((offset) => 0.5 - offset),
      wrap: mirrors ? 'mirror' : undefined,
    };
  }

  async readDistortion(): Promise<void> {
    const { material, properties } = this;
    const { system } = material.around;
    const intensity = this.driven('_DistortionIntensity', 0.1);
    const peak = Math.max(intensity.most, -intensity.least);
    const lifetime = system ? evaluateCurve(system.main.startLifetime, 0, 0.5) : 1;
    const { offsetX, offsetY } = this.motionOf('_BaseMap');
    const scroll = [offsetX!, offsetY!].map((offset) => (offset.at(1) - offset.at(0)) / lifetime);
    const channels = [this.channelOf('_BaseMapChannelsX'), this.channelOf('_BaseMapChannelsY', 1)];
    await material.distort(await material.image('_BaseMap'), 0.1 * metresOnScreen * peak, scroll, channels);
    if (properties.isOn('_FADE_TRANSITION_ENABLED') || properties.isOn('_DISSOLVE_TRANSITION_ENABLED'))
      material.set({ texture: 'builtin:white' });
    await this.readTransition();
    this.readFades();
    if (properties.isOn('_BASE_MAP_ROTATION_ENABLED'))
      material.around.say('left out', 'the rotation of its distortion');
    if (properties.reference('_FlowMap')) material.around.say('left out', 'the flow map of its distortion');
    // The shader takes no alpha from its particles, so theirs is free to carry its intensity.
    material.opacity = intensity.map((value) => Math.abs(value) / (peak || 1));
  }

  async read(slot: string): Promise<void> {
    const { material, properties } = this;
    await this.readFlow();
    if (!properties.reference(slot)) material.set({ texture: 'builtin:white' });
    this.base = await material.image(slot);
    await this.readBase();
    this.readRimTransparency();
    await this.readTint();
    await this.readColorCorrection();
    await this.readTransition();
    await this.readEmission();
    material.setLight(this.tint, this.gain, this.alpha * material.alpha);
    await this.readLuminanceTransparency();
    this.readFades();
    const isLit = properties.has('_LitWorkflowMode');
    material.set({ lit: isLit, alphaSource: 'texture' });
    if (isLit) material.around.say('approximated', "its lighting is Kunai's, with no gloss");
    for (const [keyword, what] of Object.entries(unsupported))
      if (properties.isOn(keyword)) material.around.say('left out', what);
  }

  private async readFlow(): Promise<void> {
    const targets = {
      texture: ['ENABLED', 'TARGET_BASE'],
      detail: [this.properties.isOn('_EMISSION_AREA_MAP') ? 'TARGET_EMISSION' : 'TARGET_TINT'],
      dissolve: ['TARGET_ALPHA_TRANSITION'],
    };
    const layers: Flowing = (['texture', 'detail', 'dissolve'] as const).filter((layer) =>
      targets[layer].some((target) => this.properties.isOn(`_FLOW_MAP_${target}`)),
    );
    const image = layers.length > 0 && (await this.material.image('_FlowMap'));
    const channels = [this.channelOf('_FlowMapChannelsX'), this.channelOf('_FlowMapChannelsY', 1)];
    if (image)
      await this.material.flow(image, this.driven('_FlowIntensity', 1), layers, this.motionOf('_FlowMap'), channels);
  }

  private async readBase(): Promise<void> {
    const { material, properties, base } = this;
    if (!base) return;
    material.set(material.placement(base, this.baseMotion(), material.flows('texture')));
    if (properties.isOn('_BASE_MAP_CHANNEL_ENABLED')) {
      const grey = taken(
        Math.max(Math.round(held(properties.number('_BaseMapChannel', 1), { min: 0, max: 4 })) - 1, 0),
        (value) => base.light(value),
      );
      material.set({ texture: await base.asColor([grey, grey, grey, taken(channel.alpha)], true) });
    }
    if (!base.isFlipbook) return;
    const [numTilesX, numTilesY] = base.pixels.grid;
    const frames = numTilesX * numTilesY;
    const blends = base.slot.endsWith('3D');
    const last = blends ? (frames - 1) / frames : 0.999;
    const frame = this.driven('_BaseMapProgress').times(last);
    // A curve survives an export to Unity, but only an expression keeps a frame that is picked at random.
    const frameOverTime = (frame.most > frame.least ? Driven.overLife(frame.at) : frame).toCurve({ min: 0, max: last });
    material.sheet = { numTilesX, numTilesY, frameOverTime };
    material.set({ flipbookBlending: blends });
  }

  /** Nova shapes a rim or a luminance by a smoothstep, whose ends these are. */
  private edgeOf(name: string): { start: Driven; width: number } {
    const width = 1 - held(this.driven(`${name}Sharpness`, 0.5).mean);
    return {
      start: this.driven(`${name}Progress`, 0.5)
        .times(1 + width)
        .plus(-width),
      width,
    };
  }

  /** The power of Kunai's rim that is a half where Nova's is. `isOfSlant` says whether Nova's goes by 1 − N·V or by N·V. */
  private powerOf(name: string, isOfSlant: boolean): Driven {
    const { start, width } = this.edgeOf(name);
    const middle = start.plus(width / 2).map((value) => held(isOfSlant ? value : 1 - value, { min: 0.01, max: 0.98 }));
    this.material.around.say('approximated', 'its rim is shaped by a power, in place of a progress and a sharpness');
    return middle.map((slant) => Math.log(0.5) / Math.log(slant));
  }

  private readRimTransparency(): void {
    if (!this.properties.isOn('_TRANSPARENCY_BY_RIM')) return;
    const keepsRim = this.properties.number('_InverseRimTransparency') >= 0.5;
    this.material.rim({ power: this.powerOf('_RimTransparency', keepsRim), alpha: 1, invert: !keepsRim });
  }

  private async readTint(): Promise<void> {
    const { material, properties } = this;
    const isOnRim = properties.isOn('_TINT_AREA_RIM');
    if (!isOnRim && !properties.isOn('_TINT_AREA_ALL')) return;
    const rate = this.driven('_TintBlendRate', 1).map((value) => held(value));
    let color = [1, 1, 1];
    if (properties.isOn('_TINT_COLOR_ENABLED')) {
      color = material.lightOf('_TintColor', true);
      if (!isOnRim) this.alpha = 1 + (properties.vector('_TintColor', [1, 1, 1, 1])[3] - 1) * rate.mean;
    } else {
      const image = await material.image(slotOf(properties, '_TintMap', '_TINT_MAP'));
      if (!image) return;
      if (!isOnRim && !properties.isOn('_EMISSION_AREA_MAP'))
        return material.detail(image, 'multiply', this.motionOf('_TintMap'), image.ownColors, rate);
      color = [...image.meanLight()];
      material.around.say('approximated', 'its tint map became its mean colour');
    }
    const mixed = (share: number): number[] => color.map((value) => 1 + (value - 1) * share);
    if (isOnRim) return this.tintRim(mixed(rate.mean));
    this.tint = mixed(rate.most);
    this.gain = rate.map((share) => luminance(mixed(share)) / (luminance(this.tint) || 1));
  }

  /** Kunai's rim adds light. So the side that should be brighter gains what the other lacks. */
  private tintRim(color: number[]): void {
    const { material } = this;
    const brightens = luminance(color) >= 1;
    const isAtRim = this.properties.number('_InverseTintRim') < 0.5;
    const invert = brightens !== isAtRim;
    const { rim } = material.settings;
    if (!material.isFree('rim') && rim.invert !== invert) {
      this.tint = color.map((value) => (1 + value) / 2);
      return material.around.say('approximated', 'the tint of its rim is spread evenly, since the rim also fades it');
    }
    if (!material.isFree('rim')) {
      // Only the side that the rim keeps is seen.
      if (brightens) this.tint = color;
      return;
    }
    if (!brightens) this.tint = color;
    const [texel, particle] = [this.base?.meanLight() ?? [1, 1, 1], material.particleColor(0.5)];
    const light = color.map((value, i) => Math.max(brightens ? value - 1 : 1 - value, 0) * texel[i] * particle[i]);
    material.rim({ power: this.powerOf('_TintRim', isAtRim), light, invert });
  }

  private async readColorCorrection(): Promise<void> {
    const { material, properties } = this;
    const map = properties.isOn('_GRADIENT_MAP_ENABLED') ? await material.image('_GradientMap') : undefined;
    const hasTones = properties.isOn('_BASE_MAP_TRI_TONE_ENABLED');
    const toned = hasTones ? this.triTone() : (level: number) => [level, level, level];
    const source = hasTones ? 'red' : 'luminance';
    if (!map && !properties.isOn('_GREYSCALE_ENABLED')) return hasTones ? material.ramp(source, toned) : undefined;
    // Nova corrects the colour after tinting it.
    const { tint } = this;
    const greyAt = (level: number): number => luminance(toned(level).map((value, i) => value * tint[i]));
    material.ramp(source, (level) => map?.colorAt(greyAt(level)).slice(0, 3) ?? Array<number>(3).fill(greyAt(level)));
    this.tint = [1, 1, 1];
  }

  private triTone(): (level: number) => number[] {
    const tones = ['Shadows', 'Midtones', 'Highlights'].map((tone) => `_BaseMapTriTone${tone}`);
    const [dark, middle, light] = tones.map((name) => this.material.lightOf(`${name}Color`));
    const bounds = tones.map((name, i) => this.driven(name, i / 2));
    if (bounds.some(({ isConstant }) => !isConstant))
      this.material.around.say('approximated', 'its three tones do not move');
    const [low, balance, top] = bounds.map(({ mean }) => held(mean));
    const high = Math.max(low + 0.01, top);
    const midpoint = low + (high - low) * balance;
    return (level) =>
      dark.map((value, i) => {
        const lower = value + (middle[i] - value) * smoothstep(low, midpoint, level);
        return lower + (light[i] - lower) * smoothstep(midpoint, high, level);
      });
  }

  private async readTransition(): Promise<void> {
    const { material, properties } = this;
    const fades = properties.isOn('_FADE_TRANSITION_ENABLED');
    if (!fades && !properties.isOn('_DISSOLVE_TRANSITION_ENABLED')) return;
    let added = Driven.of(0);
    if (properties.isOn('_VERTEX_ALPHA_AS_TRANSITION_PROGRESS') && material.around.on !== 'trail') {
      added = Driven.overLife((life) => 1 - material.particleColor(life)[3]);
      material.opacity = Driven.of(1);
    }
    const hasSecond = properties.file.keywords.some((keyword) => keyword.startsWith('_ALPHA_TRANSITION_BLEND_SECOND'));
    if (properties.isOn('_ALPHA_TRANSITION_BLEND_SECOND_TEX_AVERAGE'))
      material.around.say('approximated', 'its two transition maps are multiplied, and not averaged');
    for (const suffix of hasSecond ? ['', 'SecondTexture'] : ['']) {
      const image = await material.image(slotOf(properties, '_AlphaTransitionMap', '_ALPHA_TRANSITION_MAP', suffix));
      const amount = this.driven('_AlphaTransitionProgress', 0, suffix).plus(added);
      const softness = fades ? 1 : 1 - held(properties.number(`_DissolveSharpness${suffix}`, 0.5));
      if (image) await this.transition(image, amount, softness, `_AlphaTransitionMap${suffix}`);
      else if (amount.most > 0)
        material.fadeBy(amount.map((value) => held(((1 - value) * (1 + softness)) / (softness || 1e-6))));
    }
  }

  /** One that stands still is a mask, which leaves the dissolve free. */
  private async transition(image: LayerImage, amount: Driven, softness: number, map: string): Promise<void> {
    const { material } = this;
    const [from, motion] = [this.channelOf(`${map}ChannelsX`), this.motionOf(map)];
    const isMask = amount.isConstant && softness > 0.2 && material.isFree('mask') && !this.hasEdgeEmission;
    if (!isMask && material.isFree('dissolve'))
      return material.erode({ pattern: { image, recipe: taken(from), motion }, amount, softness });
    if (!amount.isConstant) material.around.say('approximated', 'its second transition does not move');
    const start = amount.mean * (1 + softness) - softness;
    if (start + softness <= 0) return;
    material.flowLike('mask', 'dissolve');
    await material.mask(
      image,
      taken(from, (value) => held((value - start) / (softness || 1e-6))),
      motion,
    );
  }

  private get hasEdgeEmission(): boolean {
    return this.properties.isOn('_EMISSION_AREA_ALPHA') && this.properties.isOn('_DISSOLVE_TRANSITION_ENABLED');
  }

  private async readEmission(): Promise<void> {
    const { material, properties } = this;
    if (!['ALL', 'MAP', 'ALPHA'].some((area) => properties.isOn(`_EMISSION_AREA_${area}`))) return;
    const gain = this.driven('_EmissionIntensity', 1);
    const isMapped = properties.isOn('_EMISSION_AREA_MAP');
    const image = isMapped ? await material.image(slotOf(properties, '_EmissionMap', '_EMISSION_MAP')) : undefined;
    if (isMapped && !image) return;
    const [from, motion] = [this.channelOf('_EmissionMapChannelsX'), this.motionOf('_EmissionMap')];
    const ramp = properties.isOn('_EMISSION_COLOR_MAP') ? await material.image('_EmissionColorRamp') : undefined;
    const isOwnColor = properties.isOn('_EMISSION_COLOR_BASECOLOR');
    const color = material.lightOf('_EmissionColor', true);
    const lightAt = (value: number): number[] =>
      ramp ? ramp.colorAt(value).map((part) => (value > 0.004 ? part : 0)) : color.map((part) => part * value);

    if (this.hasEdgeEmission && !material.isFree('dissolve')) {
      const { dissolve } = material.settings;
      const own = this.tint.map((part, i) => part * material.particleColor(0.5)[i]);
      const light = (isOwnColor ? own : ramp ? lightAt(0.5) : color).map((part) => part * gain.mean);
      return material.edge(light, Math.max(1.5 * dissolve.softness, 0.02));
    }
    if (properties.isOn('_EMISSION_AREA_ALPHA'))
      material.around.say('approximated', 'the emission of its edges covers all of it');
    if (isOwnColor) {
      this.gain = this.gain.times(gain.plus(1));
      const dimmed: Recipe = taken(from, (value) => (1 + gain.most * value) / (1 + gain.most));
      if (image) await material.detail(image, 'multiply', motion, [dimmed, dimmed, dimmed, filled(1)]);
    } else if (material.isFree('detail')) {
      const evenly = ramp ? lightAt(0.005) : color;
      const recipes = [0, 1, 2].map((i) => taken(from, (value) => (image ? lightAt(value) : evenly)[i]));
      await material.emit(image, recipes, gain, motion);
    } else if (material.isFree('rim')) {
      // At a power of 0, a rim covers all.
      material.rim({ power: Driven.of(0), light: color.map((part) => part * gain.mean) });
    } else material.around.say('left out', 'its emission');
  }

  /** Nova goes by the final colour. So as a particle darkens, more of its sprite goes. */
  private async readLuminanceTransparency(): Promise<void> {
    const { material, properties, base } = this;
    if (!properties.isOn('_TRANSPARENCY_BY_LUMINANCE')) return;
    const { start, width } = this.edgeOf('_LuminanceTransparency');
    const isInverse = properties.number('_InverseLuminanceTransparency') >= 0.5;
    const light = this.gain.times(
      Driven.overLife((life) => luminance(this.tint.map((part, i) => part * material.particleColor(life)[i]))),
    );
    if (!isInverse && material.isFree('dissolve')) return this.erodeByLuminance(start, width, light);
    if (!base || base.isFlipbook || !material.isFree('mask'))
      return material.around.say('left out', 'its transparency by luminance');
    material.around.say('approximated', 'its transparency by luminance is a mask, which does not change');
    material.flowLike('mask', 'texture');
    const [first, level] = [start.mean, light.mean];
    await material.mask(
      base,
      taken(channel.green, (value) => smoothstep(first, first + width, isInverse ? 1 - value * level : value * level)),
      this.baseMotion(),
    );
  }

  /** Fits a dissolve's straight edge to the smoothstep, as far up that as a white texel gets. */
  private async erodeByLuminance(start: Driven, width: number, light: Driven): Promise<void> {
    const alphaAt = (life: number, texel: number): number =>
      smoothstep(start.at(life), start.at(life) + width, texel * light.at(life));
    const texelAt = (share: number): Driven =>
      Driven.overLife((life) => {
        const along = 0.5 - Math.sin(Math.asin(1 - 2 * share * alphaAt(life, 1)) / 3);
        return held((start.at(life) + width * along) / Math.max(light.at(life), 1e-6));
      });
    const [low, high] = [texelAt(0.25), texelAt(0.75)];
    const softness = held(2 * (high.mean - low.mean));
    // Black that would barely show stays clear, or each quad would be seen.
    const cut = low.map((texel) => (texel > 0 ? Math.max(texel - softness / 4, 0) : -softness / 2));
    const top = Driven.overLife((life) => alphaAt(life, 1));
    await this.material.erode({
      pattern: 'brightness',
      amount: cut.plus(softness).times(1 / (1 + softness)),
      softness,
    });
    if (top.least < 0.98) this.material.fadeBy(top);
  }

  private readFades(): void {
    const { material, properties } = this;
    if (properties.isOn('_SOFT_PARTICLES_ENABLED'))
      material.fade('softDistance', properties.number('_SoftParticlesIntensity', 1));
    if (!properties.isOn('_DEPTH_FADE_ENABLED')) return;
    material.fade('cameraFade', properties.number('_DepthFadeNear', 1) + properties.number('_DepthFadeWidth', 1));
    material.around.say('approximated', 'its depth fade starts at the camera, and has no far end');
  }
}

export const nova: ShaderReader = {
  how: "as one of NOVA Shader's",
  isComplete: true,
  recognizes: (properties) =>
    properties.has('_BaseMapOffsetXCoord', '_AlphaTransitionProgress') &&
    (properties.source === '' || properties.floats.includes('_BaseMapOffsetXCoord')),
  basics(properties) {
    if (distorts(properties)) return { blend: 'distortion' };
    const solid = (['opaque', 'cutout'] as const)[properties.number('_RenderType', 2)];
    const stated = (['alpha', 'additive', 'multiply'] as const)[properties.number('_TransparentBlendMode', -1)];
    const blend = solid ?? stated ?? guessBlend(properties.file, '') ?? 'alpha';
    return { slot: slotOf(properties, '_BaseMap', '_BASE_MAP'), blend, keepsAlpha: true };
  },
  layers: (material, slot) =>
    slot ? new NovaMaterial(material).read(slot) : new NovaMaterial(material).readDistortion(),
};
