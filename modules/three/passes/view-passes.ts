import { type BufferGeometry, type Camera, type Texture, Vector4, type WebGLRenderTarget } from 'three';
import { type BlitFormats, blitViewport } from '../../runtime/passes/blit';
import { TargetCache } from '../../runtime/passes/target-cache';
import type { ParticleMesh } from '../particle-mesh';
import { RankedMesh } from '../ranked-mesh';
import type { ParticleMaterial } from '../shading/materials';
import { bindUniforms } from '../shading/uniforms';
import type { Stage, View, ViewPasses as AnyViewPasses } from '../view';
import { aside, drawInto, type LeftPass } from './aside';
import { quadMaterial, type QuadName } from './screen-quads';
import { createTarget, depthFormatsOf, type Format, light, metres, pictureFormatsOf } from './targets';

/** Particles that are drawn into a target, and the quad that brings that into the picture. */
interface Layer {
  readonly quad: RankedMesh;
  readonly calls: ParticleMesh[];
  readonly meshes: RankedMesh[];
}

const [depthCopy, pictureCopy] = ['depth buffer', 'picture'];
const [viewport, smallSize] = [new Vector4(), new Vector4()];

/** Each pass runs in the middle of the view's own, just before the draw that reads it, and starts from a copy of that. */
export class ViewPasses implements AnyViewPasses {
  readonly targets: TargetCache<WebGLRenderTarget, Format>;
  private view!: View;
  private readonly layers = new Map<string, Layer>();
  private readonly depthQuad: RankedMesh;
  /** Whose depth has been copied, and the scales at which that is there in metres. */
  private depthCamera: Camera | undefined = undefined;
  private readonly depthScales: number[] = [];
  /** Of the target that is being drawn. */
  private scale = 1;

  constructor(
    private readonly stage: Stage,
    private readonly triangle: BufferGeometry,
    private readonly formats: BlitFormats<Format>,
  ) {
    this.targets = new TargetCache(createTarget, () => stage.effects.frames);
    this.depthQuad = this.createQuad('eyeDepth', () => {});
  }

  static sizeOf({ stage }: View): string {
    const { width, height } = stage.renderer.getCurrentViewport(viewport);
    return `${width} ${height}`;
  }

  get sceneDepth(): Texture {
    return this.targets.get(`depth ${this.scale}`)!.texture;
  }

  enter(view: View): this {
    this.view = view;
    this.depthCamera = undefined;
    for (const [key, { calls, meshes }] of this.layers) {
      if (calls.length === 0) this.layers.delete(key);
      calls.length = meshes.length = 0;
    }
    return this;
  }

  /** Gives the quad of a layer's first draw. A small layer comes when that would have, and distortion comes last. */
  gather(call: ParticleMesh, mesh: RankedMesh, depth: number): RankedMesh | undefined {
    const { needs, renderingGroupId } = call.draw;
    const scale = needs.distorts ? 1 : needs.resolutionScale;
    const name = `${call.destination} ${scale}`;
    const key = `${name} in group ${renderingGroupId}`;
    if (!this.layers.has(key)) this.layers.set(key, this.createLayer(name, scale, needs.distorts));
    const { quad, calls, meshes } = this.layers.get(key)!;
    calls.push(call);
    return meshes.push(mesh) > 1
      ? undefined
      : quad.rank(this.view, needs.distorts ? Infinity : mesh.renderOrder, depth);
  }

  readDepth(isOpaque: boolean): void {
    const { camera } = this.view;
    if (this.depthCamera !== camera || !this.depthScales.includes(1))
      aside(this.stage.renderer, camera, (pass) => this.takeDepth(pass, 1));
    // It is about to add to the depth.
    if (isOpaque) this.depthCamera = undefined;
  }

  private createQuad(name: QuadName, prepare: (material: ParticleMaterial) => void): RankedMesh {
    const quad = new RankedMesh((view, material) => {
      prepare(material);
      bindUniforms(material, view);
      const { depthBuffer, smallSize: size } = material.uniforms;
      if (depthBuffer) depthBuffer.value = this.targets.get(depthCopy)!.depthTexture;
      if (size) size.value = smallSize;
    });
    return Object.assign(quad, { geometry: this.triangle, material: quadMaterial(this.stage, name) });
  }

  private createLayer(name: string, scale: number, bends: boolean): Layer {
    const sources = Object.entries(
      bends ? { offsets: name, picture: pictureCopy } : { layer: name, smallDepth: `depth ${scale}` },
    );
    const quad = this.createQuad(bends ? 'bend' : 'upsample', ({ uniforms }) => {
      aside(this.stage.renderer, this.view.camera, (pass) => this.fill(pass, layer, name, scale, bends));
      for (const [sampler, target] of sources) uniforms[sampler].value = this.targets.get(target)?.texture ?? null;
    });
    const layer: Layer = { quad, calls: [], meshes: [] };
    return layer;
  }

  private fill(pass: LeftPass, { calls, meshes }: Layer, name: string, scale: number, bends: boolean): void {
    this.takeDepth(pass, scale);
    // With no picture to bend, no offsets are drawn.
    const isDrawn = !bends || this.copy(pass, pictureCopy, pictureFormatsOf);
    calls.forEach((call, i) => (meshes[i].geometry = call.feed()));
    this.scale = scale;
    drawInto(this.stage.renderer, this.targets.obtain(name, light, scale), isDrawn ? meshes : []);
    this.scale = 1;
  }

  private takeDepth(pass: LeftPass, scale: number): void {
    const { stage, targets, depthScales, depthQuad, view } = this;
    targets.size = pass;
    if (this.depthCamera !== view.camera) {
      this.depthCamera = view.camera;
      depthScales.length = 0;
      if (!this.copy(pass, depthCopy, depthFormatsOf)) this.takeEmptyDepth();
    }
    if (depthScales.includes(scale)) return;
    const target = targets.obtain(`depth ${scale}`, metres, scale);
    smallSize.set(target.width, target.height, 0, 0);
    Object.assign(depthQuad, { view, material: quadMaterial(stage, scale < 1 ? 'reducedDepth' : 'eyeDepth') });
    drawInto(stage.renderer, target, [depthQuad]);
    depthScales.push(scale);
  }

  /** For a target with no depth buffer, in which nothing hides anything. */
  private takeEmptyDepth(): void {
    const { renderer } = this.stage;
    renderer.setRenderTarget(this.targets.obtain(depthCopy, depthFormatsOf(null)[0]));
    renderer.state.buffers.depth.setMask(true);
    renderer.clearDepth();
  }

  private copy(pass: LeftPass, name: string, formatsOf: typeof depthFormatsOf): boolean {
    const { gl } = pass;
    const blit = (format: Format): void =>
      blitViewport(pass, !!format.depth, (spare) => {
        this.stage.renderer.setRenderTarget(this.targets.obtain(spare ? `resolved ${name}` : name, format, 1, spare));
        return gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING);
      });
    return this.formats.copy(pass, name, () => formatsOf(pass.target), blit);
  }
}
