import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import type { PostProcess } from '@babylonjs/core/PostProcesses/postProcess.js';
import { bend } from '../../../shaders/passes/bend';
import { createPostProcess } from './post-process';
import { bendName } from './scene-passes';
import { postProcessesOf, textureTypeOf } from '../internals';

const transparent = new Color4(0, 0, 0, 0);

/** Heat distortion: the first of a camera's post-processes, for as long as there is any. */
export class BendPass {
  private readonly pass: PostProcess;
  private offsets?: BaseTexture;
  private readonly isHdr: boolean;

  constructor(private readonly camera: Camera) {
    this.isHdr = this.standsInForHdr;
    this.pass = createPostProcess(bendName, bend, camera.getEngine(), {
      textureType: this.isHdr ? Constants.TEXTURETYPE_HALF_FLOAT : Constants.TEXTURETYPE_UNSIGNED_BYTE,
    });
    this.pass.forceAutoClearInAlphaMode = true;
    this.pass.onApplyObservable.add((effect) => effect.setTexture('offsets', this.offsets!));
  }

  get ready(): boolean {
    return this.pass.isReady();
  }

  /** False once the camera's picture has gone from 8 bits to HDR or back. */
  get fits(): boolean {
    return this.isHdr === this.standsInForHdr;
  }

  /** With no offsets, it leaves the camera as it found it. */
  use(offsets: BaseTexture | undefined): void {
    const wanted = this.ready ? offsets : undefined;
    if (wanted && !this.offsets) {
      this.takeSamples();
      this.camera.attachPostProcess(this.pass, 0);
    } else if (!wanted && this.offsets) this.camera.detachPostProcess(this.pass);
    this.offsets = wanted;
    if (wanted) this.layOver(this.hasPictureBeneath);
  }

  /** Has the scene drawn into it, and then draws itself into what comes next. */
  rehearse(drawScene: () => void, bindNext: () => void): void {
    const { pass, camera } = this;
    this.takeSamples();
    this.layOver(this.hasPictureBeneath);
    pass.activate(camera, null, true);
    drawScene();
    bindNext();
    camera.getScene().postProcessManager.directRender([pass], null, false, 0, 0, true);
    camera.getEngine().setAlphaMode(Constants.ALPHA_DISABLE);
  }

  dispose(): void {
    this.pass.dispose(this.camera);
  }

  /** The scene is drawn into this pass, where blending has to clamp or not as it would without it. */
  private get standsInForHdr(): boolean {
    const next = postProcessesOf(this.camera).find((other) => other !== this.pass);
    const type = next ? textureTypeOf(next) : this.camera.outputRenderTarget?.textureType;
    return !!type && type !== Constants.TEXTURETYPE_UNSIGNED_BYTE;
  }

  /** An earlier camera or scene may have drawn there. A post-process of the game's own would cover that anyway. */
  private get hasPictureBeneath(): boolean {
    const { camera, pass } = this;
    const { autoClear, activeCameras } = camera.getScene();
    const isFirst = autoClear && (activeCameras?.indexOf(camera) ?? 0) <= 0;
    return !isFirst && postProcessesOf(camera).every((other) => other === pass);
  }

  /** The scene is drawn into this pass, so it takes over the multisampling of whatever was first. */
  private takeSamples(): void {
    const antialiased = this.camera.getEngine().getCreationOptions().antialias;
    this.pass.samples = postProcessesOf(this.camera).at(0)?.samples ?? (antialiased ? 4 : 1);
  }

  private layOver(isOverlay: boolean): void {
    this.pass.alphaMode = isOverlay ? Constants.ALPHA_PREMULTIPLIED_PORTERDUFF : Constants.ALPHA_DISABLE;
    this.pass.clearColor = isOverlay ? transparent : this.camera.getScene().clearColor;
  }
}
