/** Fills a material's layers, from what the reader of a custom shader makes of it. */
import { linearToSrgb, srgbToLinear } from '../../../../fields/color-spaces';
import { colorOf } from '../../../../fields/formula';
import type { Gradient, Rgba } from '../../../../fields/values';
import type { Say } from '../../../../base/report';
import type { System } from '../../../../format/effect';
import { channels, type PlacementSettings } from '../../../../stack/image-placement';
import { materialFields as fields, type MaterialSettings } from '../../../../stack/material-fields';
import { fromGamma } from '../../format/color-settings';
import { share, within } from '../../format/curves';
import type { ColorSpace } from '../color-space';
import { particleLightAt } from '../particle-colors';
import type { Textures } from '../textures';
import { Driven, rounded, type Sample, simplified } from './driven';
import { channel, filled, LayerImage, type Recipe, taken } from './layer-image';
import { type Motion, placementOf } from './placement';
import type { Properties } from './properties';
import type { Stream } from './streams';

export interface Surroundings {
  readonly properties: Properties;
  readonly on: 'quad' | 'mesh' | 'trail';
  readonly system?: System;
  readonly streams: readonly Stream[];
  readonly textures: Textures;
  readonly space: ColorSpace;
  /** About the material, and about its system. */
  readonly say: Say;
  readonly sayOfSystem: Say;
}

export interface Erosion {
  /** An image, or the sprite's own alpha or brightness. */
  readonly pattern: { image: LayerImage; recipe: Recipe; motion?: Motion } | 'alpha' | 'brightness';
  readonly amount: Driven;
  readonly softness: number;
}

type Layer = 'mask' | 'flow' | 'detail' | 'dissolve' | 'rim' | 'contact' | 'ramp';
export type Flowing = MaterialSettings['flow']['layers'];

export const luminance = ([red, green, blue]: readonly number[]): number =>
  0.2126 * red + 0.7152 * green + 0.0722 * blue;
export const held = (value: number, bounds = share): number => rounded(within(value, bounds, () => {}));

const hdr = { min: 0, max: 64 };
const encoded = (light: readonly number[]): [number, number, number] => {
  const [red, green, blue] = light.map((value) => held(linearToSrgb(value), hdr));
  return [red, green, blue];
};

export class LayeredMaterial {
  /** Replaces the system's Texture Sheet Animation. */
  sheet?: Partial<System['textureSheetAnimation']>;
  /** Replaces the alpha of the particles, where the shader puts that to another use. */
  opacity?: Driven;
  readonly usedSlots = new Set<string>();
  readonly usedStreams = new Set<Stream>();
  /** Such as "_MaskTex as the mask". */
  readonly readings: string[] = [];
  private readonly filledLayers = new Set<Layer>();

  constructor(
    public settings: MaterialSettings,
    readonly around: Surroundings,
  ) {}

  set(changes: Partial<MaterialSettings>): void {
    this.settings = { ...this.settings, ...changes };
  }

  isFree(layer: Layer): boolean {
    return !this.filledLayers.has(layer);
  }

  private fill<Name extends Layer>(layer: Name, changes: Partial<MaterialSettings[Name]>): void {
    this.filledLayers.add(layer);
    this.set({ [layer]: { ...this.settings[layer], ...changes } });
  }

  /** `undefined` for a slot that is empty, or whose file the report names as missing. */
  async image(slot: string | undefined): Promise<LayerImage | undefined> {
    const { properties, textures, sayOfSystem } = this.around;
    const reference = slot && properties.reference(slot);
    if (!reference) return undefined;
    this.usedSlots.add(slot);
    const pixels = await textures.pixels(reference, `The layer of ${slot} is left out.`, sayOfSystem);
    return pixels && new LayerImage(slot, pixels, textures);
  }

  /** The number at a place among the TEXCOORDs. */
  stream(place: number): Driven {
    const stream = this.around.streams.find((each) => each.place === place);
    if (stream) this.usedStreams.add(stream);
    return stream?.value ?? Driven.of(0);
  }

  /** In linear light, and then alpha. */
  particleColor(life: number): number[] {
    const { system, on } = this.around;
    return system && on !== 'trail' ? particleLightAt(system, life) : [1, 1, 1, 1];
  }

  /** Multiplies the alpha of the particles. */
  fadeBy(share: Driven): void {
    if (share.least >= 1) return;
    if (share.isConstant || this.around.on === 'trail')
      this.set({ tint: colorOf(this.settings.tint).with(3, held(this.alpha * share.mean)) as unknown as Rgba });
    else this.opacity = share.times(this.opacity ?? Driven.overLife((life) => this.particleColor(life)[3]));
  }

  /** A colour property in linear light. One above 1 must be HDR. */
  lightOf(name: string, isHdr?: boolean): number[] {
    const { properties, space, sayOfSystem } = this.around;
    const color = properties
      .vector(name, [1, 1, 1, 1])
      .slice(0, 3)
      .map((value) => held(value, { min: 0, max: 1e6 }));
    const gamma = color.map(fromGamma);
    return space.choose({ gamma, linear: (isHdr ?? color.some((value) => value > 1)) ? color : gamma }, sayOfSystem);
  }

  /** The tint times the intensity. */
  get light(): number[] {
    const { tint, intensity } = this.settings;
    return colorOf(tint)
      .slice(0, 3)
      .map((value) => srgbToLinear(value) * (typeof intensity === 'number' ? intensity : 1));
  }

  get alpha(): number {
    return colorOf(this.settings.tint)[3];
  }

  setLight(light: readonly number[], gain = Driven.of(1), alpha = this.alpha): void {
    const peak = Math.max(1, ...light);
    const intensity = gain.times(peak);
    if (intensity.most > fields.intensity.max)
      this.around.say(
        'approximated',
        `its brightness of ${rounded(intensity.most)} was held at ${fields.intensity.max}`,
      );
    const tint: Rgba = [...encoded(light.map((value) => value / peak)), held(alpha)];
    this.set({ tint, intensity: intensity.toCurve(fields.intensity) });
  }

  placement(image: LayerImage, motion: Motion = {}, isFlowing = false): PlacementSettings {
    return placementOf(
      this.around.properties.file.textures[image.slot],
      image.pixels.wraps,
      motion,
      isFlowing,
      this.around.say,
    );
  }

  private placementIn(layer: Layer, image: LayerImage, motion?: Motion): PlacementSettings {
    if (image.isFlipbook)
      this.around.say('approximated', `its ${image.slot} is a flipbook, and only the middle frame is kept`);
    return this.placement(image, motion, this.flows(layer));
  }

  flows(layer: string): boolean {
    return !this.isFree('flow') && (this.settings.flow.layers as readonly string[]).includes(layer);
  }

  /** It comes before the layers that it moves. */
  async flow(
    image: LayerImage,
    strength: Driven,
    layers: Flowing,
    motion?: Motion,
    [x, y]: readonly number[] = [0, 1],
  ): Promise<void> {
    if (layers.length === 0 || (strength.isConstant && strength.at(0) === 0)) return;
    const placement = this.placementIn('flow', image, motion);
    this.fill('flow', {
      texture: await image.asVector(x, y),
      strength: strength.toCurve(fields.flow.fields.strength),
      layers,
      ...placement,
    });
  }

  /** Has the flow map move one more layer, if it moves that `like` it. */
  flowLike(layer: Flowing[number], like: Flowing[number]): void {
    if (!this.flows(like) || this.flows(layer)) return;
    const { layers } = this.settings.flow;
    this.fill('flow', {
      layers: fields.flow.fields.layers.options.filter((name) => name === layer || layers.includes(name)),
    });
  }

  async mask(image: LayerImage, recipe: Recipe, motion?: Motion): Promise<void> {
    const { texture, channel: read } = await image.asValue(recipe);
    this.fill('mask', { texture, channel: channels[read], ...this.placementIn('mask', image, motion) });
  }

  async detail(
    image: LayerImage,
    mode: 'multiply' | 'add',
    motion?: Motion,
    recipes = image.ownColors,
    strength = Driven.of(1),
  ): Promise<void> {
    this.fill('detail', {
      texture: await image.asColor(recipes),
      mode,
      strength: strength.toCurve(fields.detail.fields.strength),
      ...this.placementIn('detail', image, motion),
    });
  }

  /** The three recipes give linear light, of any brightness. With no image, they are read at 1 all over. */
  async emit(image: LayerImage | undefined, recipes: readonly Recipe[], gain: Driven, motion?: Motion): Promise<void> {
    const values = Array.from({ length: 33 }, (_, i) => (image ? i / 32 : 1));
    const peak = Math.max(...recipes.flatMap(([, change]) => values.map(change)));
    if (!(peak * gain.most > 0)) return;
    const scaled = recipes.map(([from, change]) => taken(from, (value) => change(value) / peak));
    const texel = [...encoded(scaled.map(([, change]) => change(1))), 1].map((value) => Math.round(255 * value));
    const texture = image
      ? await image.asColor([...scaled, filled(1)])
      : await this.around.textures.made('emission', `${texel}`, () => ({
          width: 1,
          height: 1,
          data: Uint8Array.from(texel),
        }));
    const strength = gain.times(peak).toCurve(fields.detail.fields.strength);
    this.fill('detail', { texture, mode: 'emit', strength, ...(image && this.placementIn('detail', image, motion)) });
  }

  async erode({ pattern, amount, softness }: Erosion): Promise<void> {
    if (amount.isConstant && amount.at(0) <= 0) return;
    if (typeof pattern === 'string') this.fill('dissolve', { source: pattern });
    else {
      const { texture, channel: read } = await pattern.image.asValue(pattern.recipe, true);
      const placement = this.placementIn('dissolve', pattern.image, pattern.motion);
      this.fill('dissolve', { noiseTexture: texture, channel: channels[read], ...placement });
    }
    this.fill('dissolve', {
      amount: amount.toCurve(share),
      softness: held(softness),
      edgeWidth: 0,
      glowWidth: 0,
    });
  }

  /** Of the erosion. */
  edge(light: readonly number[], width: number): void {
    this.fill('dissolve', { edgeColor: [...encoded(light), 1], edgeWidth: held(width) });
  }

  /** `colorAt` gives linear light, and perhaps alpha. */
  ramp(source: MaterialSettings['ramp']['source'], colorAt: (level: number) => readonly number[]): void {
    // Most of a sprite is dark, so the samples crowd there.
    const times = Array.from({ length: 129 }, (_, i) => rounded((i / 128) ** 2));
    const keysOf = (valuesAt: (time: number) => number[]): Sample[] =>
      simplified(
        times.map((time) => ({ time, values: valuesAt(time) })),
        0.015,
        24,
      );
    const gradient: Gradient = {
      colors: keysOf((time) => encoded(colorAt(time))).map(({ time, values: [red, green, blue] }) => ({
        time,
        color: [red, green, blue],
      })),
      alphas: keysOf((time) => [held(colorAt(time)[3] ?? 1)]).map(({ time, values }) => ({ time, alpha: values[0] })),
    };
    this.fill('ramp', { source, color: { gradient } });
  }

  rim({
    power,
    light = [0, 0, 0],
    alpha = 0,
    invert = false,
  }: {
    power: Driven;
    light?: readonly number[];
    alpha?: number;
    invert?: boolean;
  }): void {
    this.fill('rim', {
      power: power.toCurve(fields.rim.fields.power),
      color: [...encoded(light), 1],
      alpha: held(alpha),
      invert,
    });
  }

  contact(width: number, light: readonly number[]): void {
    this.fill('contact', { width: held(width, fields.contact.fields.width), color: [...encoded(light), 1] });
  }

  fade(name: 'softDistance' | 'cameraFade', metres: number): void {
    this.set({ [name]: held(metres, fields[name]) });
  }

  /** Makes it bend the picture, with no colour of its own. */
  async distort(
    image: LayerImage | undefined,
    metres: number,
    [u, v]: readonly number[],
    [x, y]: readonly number[] = [0, 1],
  ): Promise<void> {
    const { on, say } = this.around;
    if (image && `${this.placement(image).tiling}` !== '1,1') say('left out', `the tiling of its ${image.slot}`);
    const hasOutline = on === 'mesh' || !!image?.hasFlatBorder;
    this.set({
      blend: 'distortion',
      texture: hasOutline ? 'builtin:white' : '',
      tint: [1, 1, 1, 1],
      tiling: [1, 1],
      offset: [0, 0],
      distortionTexture: (await image?.asVector(x, y, image.isNormalMap)) ?? '',
      distortionStrength: held(metres, fields.distortionStrength),
      distortionScroll: [held(u, fields.distortionScroll), held(v, fields.distortionScroll)],
    });
    say(
      'approximated',
      `it bends the picture by ${this.settings.distortionStrength} m, where Unity measures that on the screen`,
    );
  }

  /** For a sprite whose shape is in one channel, and whose colour is the particle's. */
  async shapeFrom(image: LayerImage, from = channel.red): Promise<void> {
    this.set({
      texture: await image.asColor([filled(1), filled(1), filled(1), taken(from)], true),
      alphaSource: 'texture',
    });
  }
}
