import type { Effect } from '@babylonjs/core/Materials/effect.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import type { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { createScreenQuad } from '../../../modules/babylon/passes/screen-quad';
import type { Image } from '../../../modules/runtime/prefab/texture-source';
import { sky } from '../../../shaders/passes/stage/backdrop';
import type { Backdrop } from './backdrop';
import type { PixelView } from './pixel-view';

/** What lies behind everything: a colour, a checker, the user's picture, or the grid of the view in pixels. */
export class Sky {
  private readonly quad: Mesh;
  private readonly blank: Texture;
  private shown?: { backdrop: Backdrop; picture?: Image<Texture> };

  /** Make it before any other mesh, since opaque things are drawn in that order. */
  constructor(
    private readonly scene: Scene,
    private readonly pixelView: PixelView,
  ) {
    this.blank = RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, scene, false);
    this.quad = createScreenQuad('sky', scene, { formula: sky, bind: (effect) => this.bind(effect) });
    this.quad.isVisible = this.quad.alwaysSelectAsActiveMesh = true;
    scene.addMesh(this.quad);
  }

  private get isHdr(): boolean {
    return this.scene.imageProcessingConfiguration.applyByPostProcess;
  }

  show(backdrop: Backdrop, picture: Image<Texture> | undefined): void {
    this.shown = { backdrop, picture };
    this.scene.clearColor = (this.isHdr ? backdrop.first : backdrop.first.toGammaSpace(true)).toColor4();
    this.quad.setEnabled(!backdrop.first.equals(backdrop.second) || !!picture || this.pixelView.isOn);
  }

  private bind(effect: Effect): void {
    const { pixelView } = this;
    const { backdrop, picture } = this.shown!;
    const engine = this.scene.getEngine();
    const [width, height] = [picture?.width ?? 1, picture?.height ?? 1];
    const [across, up] = [engine.getRenderWidth(true), engine.getRenderHeight(true)];
    // In perspective the picture fills the view, and loses what overhangs.
    const covering = Math.min(width / across, height / up);
    const scale = pixelView.isOn ? 1 / pixelView.magnification : covering;
    const [x, y] = pixelView.isOn ? pixelView.middle : [0, 0];
    effect.setColor4('firstColor', backdrop.first, 1).setColor4('secondColor', backdrop.second, 1);
    effect.setFloat4('skyView', x, y, across * scale, up * scale);
    effect.setFloat4('skyLook', width, height, pixelView.isOn ? backdrop.lines : 0, Number(!this.isHdr));
    effect.setTexture('picture', picture?.texture ?? this.blank);
  }
}
