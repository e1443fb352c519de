import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { DrawStyle } from '../compiler/draw-style';
import { vertexStageOf } from './particle-format';
import { joinChunks, languageOf } from './shader-sources';
import { blend } from './shading/blend';
import { clipPlane } from './shading/clip-plane';
import { dissolve } from './shading/dissolve';
import { distortion } from './shading/distortion';
import { cameraFade, sceneDepth } from './shading/fades';
import type { Feature, Shading } from './shading/feature';
import { fog, lighting } from './shading/lighting';
import { sprite } from './shading/sprite';
import { retainShader } from './internals';

const fragmentFeatures = [clipPlane, sprite, sceneDepth, cameraFade, lighting, dissolve, fog, distortion, blend];

const chunksOf = (features: readonly Feature[]): string[] => features.flatMap(({ chunks }) => chunks);
const commonChunks = ['srgb', 'particle/varyings'];
const fragmentChunks = [...commonChunks, ...chunksOf(fragmentFeatures), 'particle/particle.fragment'];

/** Records are in left-handed space, in any scene. */
const mirror = Matrix.Scaling(1, 1, -1);
const mirroredView = new Matrix();

const kept = new WeakSet<Effect>();

/**
 * Babylon drops a shader with its last material, so an effect that comes and goes would compile every time, and on
 * WebGPU leave uniform buffers behind. One more reference keeps each variant for the life of the engine.
 */
function keepCompiled(effect: Effect): void {
  if (!kept.has(effect)) retainShader(effect);
  kept.add(effect);
}

/** Shades any kind of particle geometry. */
export class ParticleMaterial extends ShaderMaterial {
  private readonly features: readonly Feature[];
  private readonly vertexChunks: readonly string[];
  private current?: {
    shading: Shading;
    readonly features: readonly Feature[];
    readonly variant: object;
    readonly switches: number;
    readonly destination: Shading['destination'];
  };

  constructor(scene: Scene, style: DrawStyle) {
    const stage = vertexStageOf(style);
    const features = [...stage.features, ...fragmentFeatures];
    const vertexChunks = [...commonChunks, 'particle/camera', 'particle/corner', ...chunksOf(stage.features)];
    const sources = {
      vertexSource: joinChunks(scene.getEngine(), vertexChunks),
      fragmentSource: joinChunks(scene.getEngine(), fragmentChunks),
    };
    super('kunai particles', scene, sources, {
      attributes: [...stage.attributes],
      uniforms: ['view', 'projection', ...features.flatMap(({ uniforms }) => uniforms)],
      samplers: features.flatMap(({ samplers = [] }) => samplers),
      useClipPlane: true,
      shaderLanguage: languageOf(scene.getEngine()),
    });
    this.features = features;
    this.vertexChunks = vertexChunks;
    this.backFaceCulling = false;
    this.onEffectCreatedObservable.add(({ effect }) => keepCompiled(effect));
    this.onBindObservable.add(() => this.bindFeatures(this.getEffect()));
  }

  /** The source of both stages, with each chunk once. */
  get bothStages(): string {
    return joinChunks(this.getScene().getEngine(), new Set([...this.vertexChunks, ...fragmentChunks]));
  }

  get destination(): Shading['destination'] | undefined {
    return this.current?.destination;
  }

  /** Call it after binding the scene's view, which it may replace. */
  bindFeatures(effect: Effect): void {
    const scene = this.getScene();
    const { useRightHandedSystem, floatingOriginMode } = scene;
    if (useRightHandedSystem || floatingOriginMode) {
      const view = useRightHandedSystem
        ? mirror.multiplyToRef(scene.getViewMatrix(), mirroredView)
        : scene.getViewMatrix();
      // With a floating origin, `setMatrix` would move the camera to the origin, and the records stay where they are.
      effect.setMatrices('view', view.asArray());
    }
    for (const feature of this.current!.features) feature.bind?.(effect, this.current!.shading);
  }

  /** The defines are worked out again only for a new `variant` or destination, or a switch of the scene. */
  apply(
    draw: Pick<Shading, 'mesh' | 'images' | 'destination' | 'seconds'> & { style: DrawStyle },
    variant: object,
  ): void {
    const { mesh, images, destination, seconds } = draw;
    const { system, settings, repeats } = draw.style;
    const shading = { mesh, images, destination, seconds, system, settings, repeats };
    const { lightsEnabled, imageProcessingConfiguration } = this.getScene();
    const switches = Number(lightsEnabled) + 2 * Number(imageProcessingConfiguration.applyByPostProcess);
    const { current } = this;
    if (current?.variant === variant && current.switches === switches && current.destination === shading.destination)
      return void (current.shading = shading);
    const defines = this.features.map((feature) =>
      Object.entries(feature.defines?.(shading) ?? {}).flatMap(([name, isOn]) => (isOn ? name : [])),
    );
    this.options.defines = defines.flat();
    const features = this.features.filter((feature, i) => !feature.defines || defines[i].length > 0);
    this.current = { shading, features, variant, switches, destination: shading.destination };

    const mode = shading.destination === 'scene' ? shading.settings.blend : 'alpha';
    this.options.needAlphaBlending = this.disableDepthWrite = mode !== 'opaque';
    this.alphaMode = mode === 'multiply' ? Constants.ALPHA_MULTIPLY : Constants.ALPHA_PREMULTIPLIED_PORTERDUFF;
  }
}
