/**
 * Glow, highlight and selection layers, outlines, overlays and the geometry buffer draw a mesh with shaders of their own,
 * and bind them themselves. So each is swapped for the same shader with the cut, which takes the same values.
 */
import { ShaderStore } from '@babylonjs/core/Engines/shaderStore.js';
import type { Effect as Shader } from '@babylonjs/core/Materials/effect.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { retainShader } from '../internals';
import { drawStatesOf, interceptDraws } from '../late-internals';
import { cutUniforms, dissolveSamplers } from './dissolve-inputs';
import type { Caster } from './pass-materials';
import { withCut } from './shaders';

const layerShaders: readonly unknown[] = ['glowMapGeneration', 'selection', 'outline', 'geometry'];

const made = new WeakSet<Shader>();

/** Of one body. */
export class LayerShaders {
  /** By the key of the shader that each stands in for. */
  private readonly cut = new Map<string, Shader>();

  constructor(private readonly body: Pick<Caster, 'inputs' | 'shaders' | 'firstVertices'>) {}

  /** For the layers that have drawn it so far. Asking starts them. */
  areCompiledFor(mesh: Mesh): boolean {
    return drawStatesOf(mesh)
      .map(({ effect }) => this.cutOf(effect)?.isReady() ?? true)
      .every(Boolean);
  }

  /** Gives a function that undoes it. */
  applyTo(mesh: Mesh): () => void {
    const own = { firstVertices: this.body.firstVertices, hidesBackFaces: false };
    return interceptDraws(
      mesh,
      (state) => {
        const cut = this.cutOf(state.effect);
        if (!cut?.isReady()) return;
        // The state gives up one reference as it goes.
        retainShader(cut);
        state.setEffect(cut);
      },
      (shader) => made.has(shader) && this.body.inputs.bindCut(shader, own, mesh),
    );
  }

  private cutOf(plain: Shader | null): Shader | undefined {
    if (!plain || !layerShaders.includes(plain.name) || !plain.isReady()) return undefined;
    if (!this.cut.has(plain.key)) this.cut.set(plain.key, this.create(plain));
    return this.cut.get(plain.key);
  }

  private create(plain: Shader): Shader {
    const { name, shaderLanguage, defines } = plain;
    const { inputs, shaders } = this.body;
    const store = ShaderStore.GetShadersStore(shaderLanguage);
    const engine = plain.getEngine();
    const sources = withCut(store[`${name}VertexShader`], store[`${name}PixelShader`], shaderLanguage, inputs.hasImage);
    const options = {
      attributes: [...plain.getAttributesNames()],
      uniformsNames: [...plain.getUniformNames(), ...cutUniforms],
      uniformBuffersNames: [...plain.getUniformBuffersNames()],
      samplers: [...plain.getSamplers(), ...dissolveSamplers],
      indexParameters: plain.getIndexParameters(),
      defines,
      shaderLanguage,
      fallbacks: null,
      onCompiled: null,
      onError: null,
    };
    const shader = engine.createEffect(sources, options, engine);
    // So that it stays for the next dissolve, and the layer's own for the mesh when it is whole again.
    shaders.keep(shader);
    shaders.keep(plain);
    shader.dispose();
    made.add(shader);
    return shader;
  }
}
