import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Destination, Pass } from '../../shaders/particle/shading';
import { memoized } from '../base/memoized';
import { DrawShader } from '../compiler/draw-shader';
import type { DrawStyle } from '../compiler/draw-style';
import { octagon } from '../stack/geometry';
import { readCoverage } from './cropping/read-coverage';
import { retainShader } from './internals';
import { emitterOf, languageOf } from './shaders/language';
import type { Emitter, Program } from './shaders/emitter';
import { type Bindable, bindDraw, type MeshDraw } from './shading/bind-draw';

/** Styles that differ only in their values share one. */
const programsOf = memoized<Emitter, Map<string, Program>>(() => new Map());
/** Babylon looks for another shader only when the defines change, so each source has a number to define. */
const numbers = new Map<string, number>();
const shaders = new WeakMap<object, DrawShader>();
/** The uniforms and textures of each. */
const namesIn = new WeakMap<Effect, readonly string[]>();

const passes: Pass[] = [];
const destinations: readonly Destination[] = ['scene', 'layer', 'distortion', 'overdraw'];

/** The same object for the same pass. A mirror sets a clip plane for its own pass alone. */
function passOf(scene: Scene, destination: Destination): Pass {
  const isGamma = !scene.imageProcessingConfiguration.applyByPostProcess;
  const hasFog = scene.fogEnabled && scene.fogMode !== Constants.FOGMODE_NONE;
  const hasLights = scene.lightsEnabled;
  const hasClipPlane = !!scene.clipPlane;
  const index = 16 * destinations.indexOf(destination) + 8 * +isGamma + 4 * +hasFog + 2 * +hasLights + +hasClipPlane;
  return (passes[index] ??= { destination, isGamma, hasFog, hasLights, hasClipPlane });
}

/** Shades any kind of particle geometry. */
export class ParticleMaterial extends ShaderMaterial {
  /** These are there once `apply` has been called. */
  draw!: MeshDraw;
  shader!: DrawShader;
  private chosen?: { readonly shader: DrawShader; readonly pass: Pass };
  private readonly attributes: readonly string[];

  constructor(scene: Scene, { attributes }: DrawStyle) {
    super('kunai particles', scene, {}, { useClipPlane: false, shaderLanguage: languageOf(scene.getEngine()) });
    // WebGPU has few slots for vertex buffers, and neighbours from one buffer share a slot.
    this.attributes = ['position', 'uv', 'normal', 'color', ...attributes.map(({ kind }) => kind)];
    this.backFaceCulling = false;
    this.onEffectCreatedObservable.add(({ effect }) => {
      // Babylon drops a shader with its last material, so an effect that comes and goes would compile every time, and
      // on WebGPU leave uniform buffers behind.
      if (!namesIn.has(effect)) retainShader(effect);
      namesIn.set(effect, [...effect.getUniformNames(), ...effect.getSamplers()]);
    });
    this.onBindObservable.add(() => this.bindTo(this.getEffect(), namesIn.get(this.getEffect())!));
  }

  get destination(): Destination | undefined {
    return this.draw?.destination;
  }

  get pass(): Pass {
    return passOf(this.getScene(), this.draw.destination);
  }

  /** `variant` is the same object for as long as the style and the images shade alike. */
  apply(draw: MeshDraw, variant: object): void {
    const { style, images, destination } = (this.draw = draw);
    if (!shaders.has(variant)) {
      const { texture, hasAlpha } = images.sprite;
      shaders.set(variant, new DrawShader(style, { ...texture.getSize(), hasAlpha }));
      // Asking starts it, so that it is there by the first frame.
      if (style.geometry === octagon) readCoverage(texture);
    }
    this.shader = shaders.get(variant)!;
    const mode = destination === 'scene' ? style.settings.blend : 'alpha';
    this.options.needAlphaBlending = this.disableDepthWrite = mode !== 'opaque';
    this.alphaMode = mode === 'multiply' ? Constants.ALPHA_MULTIPLY : Constants.ALPHA_PREMULTIPLIED_PORTERDUFF;
  }

  /** Call it after binding the scene's view, which it may replace. */
  bindTo(target: Bindable, names: readonly string[]): void {
    bindDraw(target, names, this.shader, this.draw);
  }

  override isReady(...use: Parameters<ShaderMaterial['isReady']>): boolean {
    const { shader, pass, chosen } = this;
    if (!shader.isLoaded) return false;
    if (shader !== chosen?.shader || pass !== chosen.pass) this.choose(shader, pass);
    return super.isReady(...use);
  }

  private choose(shader: DrawShader, pass: Pass): void {
    const emitter = emitterOf(this.getScene().getEngine());
    const key = shader.key + passes.indexOf(pass);
    const program = programsOf(emitter).get(key) ?? emitter.program(shader.stages(pass));
    programsOf(emitter).set(key, program);
    const { vertexSource, fragmentSource, uniforms, samplers, attributes } = program;
    const source = vertexSource + fragmentSource;
    numbers.set(source, numbers.get(source) ?? numbers.size);
    this.chosen = { shader, pass };
    this.shaderPath = { vertexSource, fragmentSource };
    Object.assign(this.options, {
      uniforms: [...uniforms],
      samplers: [...samplers],
      attributes: this.attributes.filter((name) => attributes.includes(name)),
      defines: [`KUNAI_SHADER ${numbers.get(source)}`],
    });
  }
}
