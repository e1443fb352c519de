/** Any custom shader, by the names that such shaders usually give their properties. */
import { guessBlend, guessTexture, guessTint } from '../custom-shader';
import { Driven } from './driven';
import { guessDriver, labelledStream } from './drivers';
import { channel, type LayerImage, taken } from './layer-image';
import { type Flowing, held, type LayeredMaterial } from './layered-material';
import { Named, type Role, roleOf } from './names';
import type { Motion } from './placement';
import type { Properties } from './properties';
import type { Basics, ShaderReader } from './reader';

const strength = /strength|intensity|power|amount|factor|value|str$|ins$|mult/;
const readsScene = /\bGrabPass\b|_CameraOpaqueTexture|SceneColorNode|SampleSceneColor|SHADERGRAPH_SAMPLE_SCENE_COLOR/;
const bending = /distort|refract|haze|heat/i;

/** Its features are switched by keywords alone, and their numbers are on by default. */
const needsKeywords = (properties: Properties): boolean => properties.has('_ShapeColor', '_TimingSeed');

function spriteSlot(properties: Properties): string | undefined {
  const roleOfSlot = (slot: string): Role => roleOf(properties.meaning(slot));
  const usual = guessTexture(properties.file, properties.source);
  if (usual && roleOfSlot(usual) === 'main') return usual;
  const own = properties.textures.find((slot) => roleOfSlot(slot) === 'main');
  return own ?? (usual && !['erosion', 'flow', 'refraction'].includes(roleOfSlot(usual)) ? usual : undefined);
}

export function basicsByName(properties: Properties): Basics {
  const { file, source } = properties;
  const labelled = properties.vectors.find((name) =>
    /^((main|base|tint|shape)?colou?r|tint)$/.test(properties.meaning(name)),
  );
  const tint = needsKeywords(properties)
    ? guessTint(file, source, '_ShapeColor')
    : (guessTint(file, source) ?? (labelled ? guessTint(file, source, labelled) : undefined));
  return { slot: spriteSlot(properties), blend: guessBlend(file, source), tint };
}

class NamedMaterial {
  private readonly properties: Properties;

  constructor(
    private readonly material: LayeredMaterial,
    private readonly slot: string | undefined,
  ) {
    this.properties = material.around.properties;
  }

  private note(names: (string | undefined)[], what: string): void {
    const given = names.filter((name) => name !== undefined);
    if (given.length > 0) this.material.readings.push(`${given.join(', ')} as ${what}`);
  }

  /** `undefined` where it is switched off. `isUsual` says whether it counts with no switch. */
  private named(role: Role, isUsual = true): Named | undefined {
    const named = new Named(this.properties, role);
    if (named.isSwitchedOn ?? (isUsual && !needsKeywords(this.properties))) return named;
    if (named.texture && named.isSwitchedOn === false) this.material.usedSlots.add(named.texture);
    return undefined;
  }

  private imageOf(named: Named | undefined): Promise<LayerImage | undefined> {
    const slot = named?.texture;
    return this.material.image(slot && slot !== this.slot && !this.material.usedSlots.has(slot) ? slot : undefined);
  }

  private motionOf(named: Named, what: string): Motion {
    const { scroll } = named;
    const moves = scroll?.speeds.some((speed) => speed !== 0);
    if (moves) this.note(scroll!.names, `the scroll of ${what}`);
    const scale =
      named.role === 'main'
        ? named.vector(/^(main|base)?(tex(ture)?|uv)?til(ing|e)$/)
        : named.vector(/(til(ing|e)|scale)$/);
    const tiling = scale ? this.properties.vector(scale).slice(0, 2) : undefined;
    const isTiled = tiling?.every((times) => times !== 0) && `${tiling}` !== '1,1';
    if (isTiled) this.note([scale], `the tiling of ${what}`);
    return { scroll: moves ? scroll!.speeds : undefined, tiling: isTiled ? tiling : undefined };
  }

  /** By a property that picks it, by the shader's source, or else by which channel holds a picture. */
  private channelOf(named: Named, image: LayerImage, order: number[]): number {
    const { properties } = this;
    const weights = named.vector(/channel/);
    if (weights) return properties.vector(weights).indexOf(Math.max(...properties.vector(weights)));
    const sampled = new RegExp(
      String.raw`(tex2D|SAMPLE_TEXTURE2D)\w*\s*\(\s*${image.slot}\b[^;]*?\)\s*\.([rgbaxyzw])\b`,
    );
    const letter = properties.statementsWith(image.slot).flatMap((text) => sampled.exec(text)?.[2] ?? [])[0];
    return letter ? 'rgbaxyzw'.indexOf(letter) % 4 : (order.find((from) => image.varies(from)) ?? order.at(-1)!);
  }

  async read(): Promise<void> {
    const { material } = this;
    const sprite = await material.image(this.slot);
    const distorts = await this.readDistortion(sprite);
    if (!distorts) await this.readFlow();
    await this.readErosion(sprite);
    await this.readMask();
    this.readSoftness();
    if (distorts) return;
    if (sprite) material.set(material.placement(sprite, this.spriteMotion(sprite), material.flows('texture')));
    await this.readDetail();
    await this.readRamp();
    this.readRim();
    this.readContact();
    this.readBrightness();
    const isShaped = !material.isFree('mask') || !material.isFree('rim') || !material.isFree('contact');
    if (!this.slot && isShaped) material.set({ texture: 'builtin:white' });
  }

  private spriteMotion(sprite: LayerImage): Motion {
    const { material } = this;
    const motion = this.motionOf(new Named(this.properties, 'main'), 'the sprite');
    // A clamped sprite that Custom Data slides along a mesh is the usual way to draw a slash.
    const slides = sprite.pixels.wraps.includes('clamp') && material.around.on === 'mesh';
    const [offsetX, offsetY] = ['[ux]', '[vy]'].map((axis, part) => {
      const label = new RegExp(`^(main)?(tex)?(uv)?(${axis}(offset|scroll|pan)|(offset|scroll|pan|uv)${axis})$`);
      const unnamed = material.around.streams.find(
        (each) => each.name === `custom1.${'xy'[part]}` && each.label.length < 2,
      );
      const stream = labelledStream(material, label) ?? (slides ? unnamed : undefined);
      if (!stream || stream.value.isConstant || material.usedStreams.has(stream)) return undefined;
      this.note([stream.name], `the sprite's offset along ${'UV'[part]}`);
      return material.stream(stream.place);
    });
    return { ...motion, offsetX, offsetY };
  }

  private async readDistortion(sprite: LayerImage | undefined): Promise<boolean> {
    const { material, properties } = this;
    const [refraction, flow, noise] = (['refraction', 'flow', 'noise'] as const).map(
      (role) => new Named(properties, role),
    );
    const grabs = readsScene.test(properties.source) && refraction.isSwitchedOn !== false && !needsKeywords(properties);
    const isNamed = bending.test(properties.file.name);
    const power =
      refraction.number(/(refract|haze|heat).*(strength|intensity|power|amount|force)|^refraction$|^bumpam/) ??
      flow.number(strength, /^distort(ion)?$/);
    const map = [refraction, flow, noise].find(({ texture }) => texture);
    const isMap = !!sprite && (sprite.isNormalMap || ((grabs || isNamed) && sprite.holdsVectors));
    const hasColor = !!sprite && !isMap;
    // With no source, a flow map beside a sprite most likely ripples that sprite.
    const seemsTo = isNamed
      ? map === refraction || (this.slot ? !map && !!power : !!map)
      : !this.slot && map === refraction && !!power && material.settings.blend !== 'opaque';
    const distorts =
      isMap ||
      properties.isOn('SCREENDISTORTION_ON') ||
      (grabs && (isNamed || !hasColor)) ||
      (properties.source === '' && seemsTo);
    if (!distorts) {
      if (grabs) material.around.say('left out', 'its bending of the picture behind it, since it also has a colour');
      return false;
    }
    const image = isMap ? sprite : await material.image(map?.texture);
    const { texture, alphaSource, tiling, offset } = material.settings;
    const scroll = [map, flow, new Named(properties, 'main')].map((named) => named?.scroll).find(Boolean);
    // Shaders measure it in shares of the screen, in hundredths and in pixels, so only a small one is believed.
    const stated = Math.abs(properties.number(power, 1));
    await material.distort(
      image,
      stated === 0 ? 0 : held(stated < 1 ? stated : stated / 100, { min: 0.03, max: 0.25 }),
      scroll?.speeds ?? [0, 0],
    );
    if (hasColor) material.set({ texture, alphaSource, tiling, offset });
    this.note([image?.slot, power], 'a distortion');
    return true;
  }

  private async readFlow(): Promise<void> {
    const { material, properties } = this;
    const flow = this.named('flow');
    if (!flow) return;
    const noise = this.named('noise');
    const power = flow.number(strength, /^(uv)?(distort(ion)?|flow|warp)$/);
    const named = flow.texture || !power ? flow : noise;
    const image = await this.imageOf(named);
    if (!image) return;
    const layers: Flowing = ['texture'];
    // Most shaders take a half from the map, where Kunai doubles it first.
    const amount = held(properties.number(power, 0.1) / 2, { min: -0.5, max: 0.5 });
    const motion = this.motionOf(named!.scroll ? named! : flow, 'the flow map');
    await material.flow(image, Driven.of(amount), layers, motion, [
      channel.red,
      image.varies(channel.green) ? channel.green : channel.red,
    ]);
    this.note([image.slot, power], 'a flow map');
  }

  private async readErosion(sprite: LayerImage | undefined): Promise<void> {
    const { material, properties } = this;
    const erosion = this.named('erosion');
    if (!erosion) return;
    const level = erosion.number(
      /amount|progress|threshold|cutoff|clip$/,
      /(value|factor|intensity|strength|level|rate|int)$/,
      /^(dissolve|erosion|erode)$/,
    );
    const hasWord =
      !!erosion.texture || (!!level && /diss|disolv|ero/.test(properties.meaning(level))) || !!erosion.isSwitchedOn;
    if (!hasWord && !labelledStream(material, /diss|ero/)) return;
    const named = erosion.texture ? erosion : this.named('noise');
    const image = await this.imageOf(named);
    if (!image && (!sprite || (erosion.texture && erosion.texture !== this.slot))) return;
    const driver = guessDriver(material, level);
    const amount = driver?.amount ?? Driven.of(properties.number(level));
    // A material that is all gone is one that a script or an animation brings in.
    if (amount.isConstant && (amount.at(0) >= 1 || amount.at(0) <= 0)) {
      if (amount.at(0) >= 1)
        material.around.say('left out', `its ${level} of ${amount.at(0)}, which would hide all of it`);
      return;
    }
    const soft = erosion.number(/soft|smooth|feather|transition|blur/);
    const hard = erosion.number(/hard|sharp/);
    const softness = soft ? properties.number(soft) : hard ? 1 - properties.number(hard) : 0.05;
    const isInverse = !!erosion.flag(/invert|inverse|reverse/);
    const pattern = image
      ? {
          image,
          recipe: taken(this.channelOf(named!, image, [channel.red, channel.alpha]), (value) =>
            isInverse ? 1 - value : value,
          ),
          motion: this.motionOf(named!, 'the erosion'),
        }
      : sprite!.varies(channel.alpha)
        ? 'alpha'
        : 'brightness';
    await material.erode({ pattern, amount, softness });
    this.note([image?.slot ?? `the sprite's ${pattern as string}`, soft ?? hard], 'an erosion');
    this.note([driver?.name ?? level], 'its amount');
    this.readEdge(erosion);
  }

  private readEdge(erosion: Named): void {
    const { material, properties } = this;
    const plain = (names: string[], pattern: RegExp): string | undefined =>
      names.find((name) => pattern.test(properties.meaning(name)));
    const color = erosion.vector(/colou?r/) ?? plain(properties.vectors, /^edgecolou?r$/);
    const width =
      erosion.number(/width|wide|thick|edge(size)?$/) ?? plain(properties.floats, /^edge(width|size|thickness)$/);
    if (!color || !(properties.number(width) > 0) || (needsKeywords(properties) && !properties.isOn('FADEBURN_ON')))
      return;
    material.edge(material.lightOf(color), properties.number(width));
    this.note([color, width], 'its edge');
  }

  private async readMask(): Promise<void> {
    const mask = this.named('mask');
    const image = await this.imageOf(mask);
    if (!image) return;
    const from = this.channelOf(mask!, image, [channel.alpha, channel.red]);
    await this.material.mask(image, taken(from), this.motionOf(mask!, 'the mask'));
    this.note([`the ${Object.keys(channel)[from]} of ${image.slot}`], 'a mask');
  }

  private async readDetail(): Promise<void> {
    const { material, properties } = this;
    const emission = this.named('emission', properties.source !== '');
    const color = emission?.vector(/colou?r/);
    const glow = color ? await this.imageOf(emission) : undefined;
    if (glow) {
      const light = material.lightOf(color!);
      const recipes = light.map((part, i) => taken(i, (value) => part * glow.light(value)));
      const gain = emission!.number(strength);
      await material.emit(
        glow,
        recipes,
        Driven.of(properties.number(gain, 1)),
        this.motionOf(emission!, 'the emission'),
      );
      this.note([glow.slot, color, gain], 'emitted light');
    }
    for (const role of ['detail', 'noise'] as const) {
      const named = material.isFree('detail') ? this.named(role) : undefined;
      const image = await this.imageOf(named);
      if (!image) continue;
      const mode = /^add/.test(properties.meaning(image.slot)) || named!.flag(/add/) ? 'add' : 'multiply';
      await material.detail(image, mode, this.motionOf(named!, 'the detail'));
      this.note([image.slot], `a detail that is ${mode === 'add' ? 'added' : 'multiplied'}`);
    }
  }

  private async readRamp(): Promise<void> {
    const { material } = this;
    const image = await this.imageOf(this.named('ramp'));
    if (!image) return;
    material.ramp('luminance', (level) => image.colorAt(level));
    this.note([image.slot], "a ramp of the sprite's luminance");
  }

  private readRim(): void {
    const { material, properties } = this;
    const rim = this.named('rim', material.around.on === 'mesh');
    const [color, power] = [rim?.vector(/colou?r/), rim?.number(/pow|exp|falloff/)];
    if (!rim || (!color && !power)) return;
    const gain = rim.number(/intensity|strength/, /scale|mult/);
    const fades = !color || !!rim.flag(/alpha|opacity|transparen/);
    const invert = !!rim.flag(/invert|inverse|reverse|flip/);
    if (properties.number(gain, 1) <= 0 || properties.number(power, 1) <= 0) return;
    const light = color ? material.lightOf(color).map((part) => part * properties.number(gain, 1)) : undefined;
    material.rim({ power: Driven.of(properties.number(power, 2)), light, alpha: Number(fades), invert });
    this.note([color, power, gain], fades ? 'a rim that fades it' : 'a rim');
  }

  private readContact(): void {
    const { material, properties } = this;
    const contact = this.named('contact');
    const [color, width] = [
      contact?.vector(/colou?r/),
      contact?.number(/width|dist|depth$|thick|size|threshold|length/),
    ];
    if (!color || !(properties.number(width) > 0)) return;
    material.contact(properties.number(width), material.lightOf(color));
    this.note([color, width], 'a contact glow');
  }

  private readSoftness(): void {
    const { material, properties } = this;
    const soft = this.named('soft');
    const inverse = soft?.isSwitchedOn ? soft.number(/invfade|factor/) : undefined;
    const name = soft?.number(/far/, /^(?!.*(near|invfade|factor|param))/) ?? inverse;
    const value = properties.number(name);
    if (!(value > 0) || material.settings.blend === 'opaque') return;
    material.fade('softDistance', name === inverse ? 1 / value : value);
    this.note([name], 'the soft distance');
  }

  private readBrightness(): void {
    const { material, properties } = this;
    const find = (pattern: RegExp): string | undefined =>
      properties.floats.find((name) => pattern.test(properties.meaning(name)) && properties.number(name) > 0);
    const gain = find(
      /^(emission|boost|(main|base|hdr|emissive|emission|colou?r|maincolou?r|maintex)?(intensity|brightness|multiply|multiplier|ins))$/,
    );
    const opacity = find(/^(main|global)?(opacity|alpha)(scale|intensity|multiplier)?$/);
    const [brighter, denser] = [properties.number(gain, 1), properties.number(opacity, 1)];
    if (brighter === 1 && denser === 1) return;
    const alpha = material.alpha * denser;
    const added = material.settings.blend === 'additive' ? Math.max(alpha, 1) : 1;
    material.setLight(material.light, Driven.of(brighter * added), alpha);
    if (brighter !== 1) this.note([gain], 'the intensity');
    if (denser !== 1) this.note([opacity], 'the opacity');
  }
}

export const byName: ShaderReader = {
  how: 'by the names of its properties',
  recognizes: () => true,
  basics: basicsByName,
  layers: (material, slot) => new NamedMaterial(material, slot).read(),
};
