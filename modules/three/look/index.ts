/** `kunai-vfx/three/look`: the editor's bloom and tone mapping, for a three.js game. It is built apart from the runtime. */
import { GLSL3, HalfFloatType, RawShaderMaterial, type Texture, type WebGLRenderer, WebGLRenderTarget } from 'three';
import { FullScreenQuad, Pass } from 'three/addons/postprocessing/Pass.js';
import { Texture as Sampled } from '../../../shaders/language/shader/inputs';
import { overScreen, type PictureFormula } from '../../../shaders/passes/screen';
import { bloomFormulas, bloomSteps } from '../../../shaders/passes/stage/bloom';
import { gradedDisplay } from '../../../shaders/passes/stage/display';
import { type Grading, writeGrading } from '../../../shaders/passes/stage/grading';
import { plainProgramOf } from '../shading/program';

function materialOf(formula: PictureFormula): RawShaderMaterial {
  const { vertexSource, fragmentSource, uniforms, samplers } = plainProgramOf(
    overScreen((point, fragment) => formula(new Sampled('picture'), point, fragment)),
  );
  return new RawShaderMaterial({
    glslVersion: GLSL3,
    vertexShader: vertexSource,
    fragmentShader: fragmentSource,
    depthTest: false,
    uniforms: Object.fromEntries([
      ...uniforms.map((name) => [name, { value: new Float32Array(4) }]),
      ...samplers.map((name) => [name, { value: null }]),
    ]),
  });
}

/** The last pass of an `EffectComposer`, in place of `OutputPass`. Its values can be changed at any time. */
export class EditorLookPass extends Pass implements Grading {
  bloom?: number;
  exposure?: number;
  toneMapping?: Grading['toneMapping'];
  private readonly quad = new FullScreenQuad();
  private readonly display = materialOf(gradedDisplay);
  private readonly steps = bloomSteps.map((step) => ({
    ...step,
    material: materialOf(bloomFormulas[step.name]),
    output: new WebGLRenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false }),
  }));

  constructor(grading: Grading = {}) {
    super();
    Object.assign(this, grading);
  }

  override setSize(width: number, height: number): void {
    this.steps.forEach(({ output }, i) => {
      const level = this.steps[i + 1]?.level ?? 1;
      output.setSize(Math.max(width >> level, 1), Math.max(height >> level, 1));
    });
  }

  override render(renderer: WebGLRenderer, writeBuffer: WebGLRenderTarget, readBuffer: WebGLRenderTarget): void {
    const { steps, display } = this;
    let input = readBuffer;
    for (const { material, output, texels, finer } of steps) {
      const { uniforms } = material;
      uniforms.reach.value[0] = texels / input.width;
      uniforms.reach.value[1] = texels / input.height;
      if (finer) uniforms.finer.value = steps[finer - 1].output.texture;
      this.draw(renderer, material, input.texture, output);
      input = output;
    }
    display.uniforms.sceneColor.value = readBuffer.texture;
    writeGrading(this, display.uniforms.grading.value);
    this.draw(renderer, display, input.texture, this.renderToScreen ? null : writeBuffer);
  }

  override dispose(): void {
    for (const { material, output } of this.steps) {
      material.dispose();
      output.dispose();
    }
    this.display.dispose();
    this.quad.dispose();
  }

  private draw(
    renderer: WebGLRenderer,
    material: RawShaderMaterial,
    picture: Texture,
    to: WebGLRenderTarget | null,
  ): void {
    material.uniforms.picture.value = picture;
    this.quad.material = material;
    renderer.setRenderTarget(to);
    this.quad.render(renderer);
  }
}
