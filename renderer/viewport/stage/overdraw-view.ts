import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { PostProcess } from '@babylonjs/core/PostProcesses/postProcess.js';
import { addPass } from '../../../modules/babylon/look/display';
import { ScenePasses } from '../../../modules/babylon/passes/scene-passes';
import type { OverdrawStats } from '../../../modules/protocol/capture-job';
import { heatMap } from '../../../shaders/passes/stage/display';
import { overdrawLegend } from './overdraw-legend';

const legend = overdrawLegend.flatMap(({ color }) => [...color, 1]);

/** Shows how often each pixel is shaded, in place of the particles. */
export class OverdrawView {
  private pass?: PostProcess;
  private readonly passes: ScenePasses;

  constructor(private readonly camera: Camera) {
    this.passes = ScenePasses.of(camera.getScene());
  }

  get ready(): boolean {
    return this.pass?.isReady() ?? true;
  }

  show(shown: boolean): void {
    if (shown === this.passes.countsOverdraw) return;
    this.passes.countsOverdraw = shown;
    this.pass?.dispose(this.camera);
    this.pass = shown ? addPass(this.camera, 'heatMap', heatMap) : undefined;
    this.pass?.onApplyObservable.add((effect) => {
      effect.setTexture('counts', this.passes.extra!.overdraw ?? null);
      effect.setArray4('legend', legend);
    });
  }

  /** Of the frame that was just drawn. The counts are half floats, and so stop at 2,048. */
  async measure(): Promise<OverdrawStats | undefined> {
    const texels = this.pass && ((await this.passes.extra!.overdraw?.readPixels()) as Float32Array | undefined);
    if (!texels) return undefined;
    let [sum, peak] = [0, 0];
    for (let i = 0; i < texels.length; i += 4) {
      sum += texels[i];
      peak = Math.max(peak, texels[i]);
    }
    return { mean: sum / (texels.length / 4), peak };
  }
}
