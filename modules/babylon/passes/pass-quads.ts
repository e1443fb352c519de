import type { Effect } from '@babylonjs/core/Materials/effect.js';
import type { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Destination } from '../../../shaders/particle/shading';
import { bend } from '../../../shaders/passes/bend';
import { eyeDepth, reducedDepth } from '../../../shaders/passes/depth';
import { upsample } from '../../../shaders/passes/upsample';
import { logDepthOf } from '../shading/log-depth';
import { depthCopy, pictureCopy } from './copier';
import type { PassMesh } from './pass-mesh';
import { createScreenQuad, type ScreenShader } from './screen-quad';

export const depthName = (scale: number): string => `depth ${scale}`;

/** Particles that are drawn into a target, and the quad that brings that into the picture. */
export interface Layer {
  readonly destination: Destination;
  /** Its target's. */
  readonly name: string;
  readonly scale: number;
  readonly quad: PassMesh;
}

/** Dragging a scale would otherwise leave a pair of quads behind for each value. */
const mostKept = 16;

/** The full-screen draws: they turn the depth buffer into metres, lay a small layer over the picture, and bend it. */
export class PassQuads {
  private readonly quads = new Map<string, { quad: PassMesh; usedAt: number }>();
  private readonly layers = new WeakMap<PassMesh, Layer>();

  constructor(
    private readonly scene: Scene,
    private readonly target: (name: string) => RenderTargetTexture | undefined,
    /** Just before its quad is drawn. Says whether that can be. */
    private readonly fill: (layer: Layer) => boolean,
  ) {}

  get ready(): boolean {
    return [...this.quads.values()].map(({ quad }) => quad.isReady(true)).every(Boolean);
  }

  depth(scale: number): PassMesh {
    const name = depthName(scale);
    const bind = (effect: Effect): void => {
      const { width, height } = this.target(name)!.getSize();
      if (scale < 1) effect.setFloat4('smallSize', width, height, 0, 0);
    };
    return this.known(name) ?? this.add(name, { formula: scale < 1 ? reducedDepth : eyeDepth, bind });
  }

  layer(destination: Destination, scale: number, group: number): Layer {
    const name = destination === 'layer' ? `layer ${scale}` : destination;
    const key = `${name} in group ${group}`;
    const known = this.known(key);
    if (known) return this.layers.get(known)!;
    const bends = destination === 'distortion';
    const sources = Object.entries(
      bends ? { offsets: name, picture: pictureCopy } : { layer: name, smallDepth: depthName(scale) },
    );
    const quad = this.add(key, {
      // The quad of the overdraw count only marks its place in the order.
      formula: bends ? bend : destination === 'layer' ? upsample : eyeDepth,
      blends: !bends,
      bind: (effect) => sources.forEach(([sampler, target]) => effect.setTexture(sampler, this.target(target)!)),
      prepare: () => this.fill(layer),
    });
    quad.renderingGroupId = group;
    const layer = { destination, name, scale, quad };
    this.layers.set(quad, layer);
    return layer;
  }

  /** Call it at the end of a frame. */
  trim(): void {
    if (this.quads.size <= mostKept) return;
    for (const [name, { quad, usedAt }] of this.quads) {
      if (usedAt === this.scene.getFrameId() || this.quads.size <= mostKept) continue;
      quad.dispose();
      this.quads.delete(name);
    }
  }

  private known(name: string): PassMesh | undefined {
    const entry = this.quads.get(name);
    if (entry) entry.usedAt = this.scene.getFrameId();
    return entry?.quad;
  }

  private add(name: string, shader: ScreenShader): PassMesh {
    const quad = createScreenQuad(`kunai ${name}`, this.scene, {
      ...shader,
      bind: (effect) => {
        effect.setDepthStencilTexture('depthBuffer', this.target(depthCopy)!);
        effect.setFloat4('logDepth', logDepthOf(this.scene), 0, 0, 0);
        shader.bind(effect);
      },
    });
    this.quads.set(name, { quad, usedAt: this.scene.getFrameId() });
    return quad;
  }
}
