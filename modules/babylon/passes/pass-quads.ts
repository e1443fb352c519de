import type { Effect } from '@babylonjs/core/Materials/effect.js';
import type { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { eyeDepth, reducedDepth } from '../../../shaders/passes/depth';
import { upsample } from '../../../shaders/passes/upsample';
import { createScreenQuad, type ScreenShader } from './screen-quad';

export const layerName = (scale: number, group: number): string => `layer ${scale} in group ${group}`;
export const depthName = (scale: number): string => `depth ${scale}`;

/** Dragging a scale would otherwise leave a pair of quads behind for each value. */
const mostKept = 16;

/** The full-screen draws that turn the depth buffer into metres, and that lay a small layer over the scene. */
export class PassQuads {
  private readonly quads = new Map<string, Mesh>();
  private readonly used = new Set<string>();

  constructor(
    private readonly scene: Scene,
    private readonly target: (name: string) => RenderTargetTexture | undefined,
    private readonly isDrawingPicture: () => boolean,
  ) {}

  get ready(): boolean {
    return [...this.quads.values()].every((quad) => quad.isReady(true));
  }

  depth(scale: number): Mesh {
    const bind = (effect: Effect): void => {
      const { width, height } = this.target(depthName(scale))!.getSize();
      if (scale < 1) effect.setFloat4('smallSize', width, height, 0, 0);
    };
    return this.quad(depthName(scale), { formula: scale < 1 ? reducedDepth : eyeDepth, bind });
  }

  /** It is hidden until it is shown for a camera. */
  composite(scale: number, group: number): Mesh {
    const sources = { layer: layerName(scale, group), smallDepth: depthName(scale) };
    const bind = (effect: Effect): void =>
      Object.entries(sources).forEach(([sampler, name]) => effect.setTexture(sampler, this.target(name)!));
    const quad = this.quad(sources.layer, { formula: upsample, blends: true, bind, inScene: this.isDrawingPicture });
    quad.renderingGroupId = group;
    return quad;
  }

  endCamera(): void {
    for (const [name, quad] of this.quads) {
      if (!this.used.has(name) && this.quads.size > mostKept) {
        quad.dispose();
        this.quads.delete(name);
      } else if (quad.layerMask !== 0) quad.isVisible = false;
    }
    this.used.clear();
  }

  /** Every one of them reads the depth buffer. */
  private quad(name: string, shader: ScreenShader): Mesh {
    this.used.add(name);
    if (this.quads.has(name)) return this.quads.get(name)!;
    const quad = createScreenQuad(`kunai ${name}`, this.scene, {
      ...shader,
      bind: (effect) => {
        effect.setDepthStencilTexture('depthBuffer', this.target('opaque')!);
        shader.bind(effect);
      },
    });
    quad.isVisible = !shader.inScene;
    this.quads.set(name, quad);
    return quad;
  }
}
