import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import { recordName } from '../../shaders/language/shader/inputs';
import { memoized } from '../base/memoized';
import { retainShader } from './internals';
import { PassMesh } from './passes/pass-mesh';
import { rehearsalOf } from './passes/rehearsal-code';
import { emitterOf, languageOf } from './shaders/language';
import type { Emitter, Program } from '../../shaders/language/shader/emitter';
import { bindDraw } from './shading/bind-draw';
import { doubleTheMultiply } from './shading/double-multiply';
import type { MeshDraw } from './shading/mesh-draw';
import { addProcessing, processingCode } from './shading/image-processing';
import { passOf, type ScenePass } from './shading/scene-pass';

/** Shaders that differ only in their values share one. */
const programsOf = memoized<Emitter, Map<string, Program>>(() => new Map());
/** Babylon looks for another shader only when the defines change, so each source has a number to define. */
const numbers = new Map<string, number>();
const numberOf = memoized(({ vertexSource, fragmentSource }: Program) => {
  const source = vertexSource + fragmentSource;
  return numbers.set(source, numbers.get(source) ?? numbers.size).get(source)!;
});
/** What each shader was made from. */
const origins = new WeakMap<Effect, { readonly pass: ScenePass; readonly names: readonly string[] }>();

/** Every device has 16 attributes. */
const attributeOrder = ['position', 'uv', 'normal', 'color', ...Array.from({ length: 12 }, (_, i) => recordName(i))];

/** Shades any kind of particle geometry. */
export class ParticleMaterial extends ShaderMaterial {
  private chosen?: ScenePass;
  /** The shader of that pass, once it has compiled. */
  private compiled?: Effect | null;
  private hasBeenDrawn = false;
  private isDoubled = false;
  private names: readonly string[] = [];

  constructor(readonly source: MeshDraw) {
    const scene = source.mesh.getScene();
    super('kunai particles', scene, {}, { useClipPlane: false, shaderLanguage: languageOf(scene.getEngine()) });
    this.backFaceCulling = false;
    this.onEffectCreatedObservable.add(({ effect }) => {
      // Babylon drops a shader with its last material, so an effect that comes and goes would compile every time, and
      // on WebGPU leave uniform buffers behind.
      if (!origins.has(effect)) retainShader(effect);
      origins.set(effect, { pass: this.chosen!, names: this.names });
    });
    this.onBindObservable.add(() => {
      this.hasBeenDrawn = true;
      const effect = this.getEffect();
      const { pass, names } = origins.get(effect)!;
      bindDraw(effect, names, source);
      if (pass.processesImage) scene.imageProcessingConfiguration.bind(effect);
      if (this.isDoubled) doubleTheMultiply(scene.getEngine(), true);
    });
    this.onUnBindObservable.add(() => this.isDoubled && doubleTheMultiply(scene.getEngine(), false));
  }

  get pass(): ScenePass {
    return passOf(this.getScene(), this.source.destination);
  }

  /** Call it when its destination may have changed. */
  setBlending(): void {
    const state = this.source.destination === 'scene' ? this.source.draw.blendState : 'premultiplied';
    this.options.needAlphaBlending = this.disableDepthWrite = state !== 'opaque';
    this.isDoubled = state === 'doubleMultiply';
    this.alphaMode =
      state === 'multiply' || this.isDoubled ? Constants.ALPHA_MULTIPLY : Constants.ALPHA_PREMULTIPLIED_PORTERDUFF;
  }

  override isReady(mesh?: AbstractMesh, useInstances?: boolean, subMesh?: SubMesh): boolean {
    const { pass } = this;
    if (pass !== this.chosen) this.choose(pass);
    // Babylon would build its list of defines again.
    if (this.compiled && subMesh?.effect === this.compiled) return true;
    if (pass.processesImage && !this.getScene().imageProcessingConfiguration.isReady()) return false;
    const previous = subMesh?.effect;
    if (!super.isReady(mesh, useInstances, subMesh)) return !!previous && this.goOnWith(previous, subMesh);
    if (PassMesh.isRehearsing) return true;
    this.compiled = this.hasPipelines ? subMesh?.effect : undefined;
    return !!this.compiled;
  }

  /** A later change of the scene's fog or of its target has them made on the spot, so that nothing blinks. */
  get hasPipelines(): boolean {
    const { source } = this;
    const { shader, blendState, geometry } = source.draw;
    const layout = [shader.words, source.screenQuads.length, !!geometry.uvs, !!geometry.normals, !!geometry.colors];
    return (
      rehearsalOf(this.getScene())?.has([shader.key, source.destination, blendState, layout].join(), source) ?? true
    );
  }

  /** So that particles do not blink when the game changes its exposure or its clip planes. */
  private goOnWith(effect: Effect, subMesh: SubMesh): boolean {
    const [before, now] = [origins.get(effect)!.pass, this.chosen!];
    const fits = before.destination === now.destination && before.isMultiview === now.isMultiview;
    if (!fits || !this.hasBeenDrawn || !effect.isReady()) return false;
    subMesh.setEffect(effect);
    return true;
  }

  private choose(pass: ScenePass): void {
    const { shader } = this.source.draw;
    const emitter = emitterOf(this.getScene().getEngine());
    const key = shader.key + pass.key;
    const program =
      programsOf(emitter).get(key) ?? emitter.program(shader.stages(pass), pass.processesImage ? processingCode : '');
    programsOf(emitter).set(key, program);
    const { vertexSource, fragmentSource, uniforms, samplers, attributes } = program;
    this.chosen = pass;
    this.compiled = undefined;
    this.names = [...uniforms, ...samplers];
    this.shaderPath = { vertexSource, fragmentSource };
    Object.assign(this.options, {
      uniforms: [...uniforms],
      samplers: [...samplers],
      // WebGPU has few slots for vertex buffers, and neighbours from one buffer share a slot.
      attributes: attributeOrder.filter((name) => attributes.includes(name)),
      // A feature may take slopes in a branch, which all the pixels of a primitive take alike.
      defines: [`KUNAI_SHADER ${numberOf(program)}`, Constants.DISABLEUA],
    });
    if (pass.processesImage) addProcessing(this.options, pass.defines);
  }
}
