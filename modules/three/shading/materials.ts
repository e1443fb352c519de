import {
  CustomBlending,
  DoubleSide,
  DstColorFactor,
  GLSL3,
  type IUniform,
  Mesh,
  NoBlending,
  OneFactor,
  OneMinusSrcAlphaFactor,
  RawShaderMaterial,
  type ShaderMaterialParameters,
  SrcColorFactor,
  type WebGLRenderer,
  ZeroFactor,
} from 'three';
import type { Program } from '../../../shaders/language/shader/emitter';
import type { BlendState } from '../../../shaders/particle/features/base';
import { passCamera } from '../cameras';

const multiply = { blendSrc: DstColorFactor, blendSrcAlpha: OneFactor, blendDstAlpha: OneFactor };

const blends: Record<BlendState, ShaderMaterialParameters> = {
  premultiplied: { blendSrc: OneFactor, blendDst: OneMinusSrcAlphaFactor },
  multiply: { ...multiply, blendDst: ZeroFactor },
  doubleMultiply: { ...multiply, blendDst: SrcColorFactor },
  opaque: { blending: NoBlending, transparent: false, depthWrite: true },
};

/** Draws take turns with it, and each sets its uniforms just before it is drawn. */
export class ParticleMaterial extends RawShaderMaterial {
  /** Of its uniforms and textures. */
  readonly names: readonly string[];
  isCompiled = false;

  constructor({ vertexSource, fragmentSource, uniforms, samplers }: Program, state: BlendState) {
    super({
      name: 'kunai',
      glslVersion: GLSL3,
      vertexShader: vertexSource,
      fragmentShader: fragmentSource,
      side: DoubleSide,
      forceSinglePass: true,
      transparent: true,
      depthWrite: false,
      blending: CustomBlending,
      ...blends[state],
    });
    this.names = [...uniforms, ...samplers];
    for (const name of this.names) this.uniforms[name] = { value: null } satisfies IUniform;
  }
}

/** three.js drops a shader with its last material, so these last as long as the scene's effects may. */
export class Materials {
  /** The shaders of which some variant has compiled. */
  readonly compiled = new Set<string>();
  private readonly made = new Map<string, ParticleMaterial>();

  constructor(private readonly renderer: WebGLRenderer) {}

  /** A new one starts compiling. `variant` says what the renderer and the scene ask of a shader. */
  get(shader: string, variant: string, make: () => ParticleMaterial): ParticleMaterial {
    if (this.made.has(shader + variant)) return this.made.get(shader + variant)!;
    const material = make();
    this.made.set(shader + variant, material);
    void this.renderer.compileAsync(new Mesh(undefined, material), passCamera).then(() => {
      material.isCompiled = true;
      this.compiled.add(shader);
    });
    return material;
  }

  dispose(): void {
    for (const material of this.made.values()) material.dispose();
    this.made.clear();
  }
}
