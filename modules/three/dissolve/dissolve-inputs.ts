import { DataTexture, FloatType, LinearFilter, RepeatWrapping, RGBAFormat } from 'three';
import { DissolveValues, textureWidth } from '../../runtime/meshes/dissolve-values';
import type { Patch } from '../../simulation/dissolve/patch';

export class DissolveInputs extends DissolveValues {
  readonly vertices: DataTexture;
  readonly image: DataTexture | undefined;

  constructor(patch: Patch) {
    super(patch);
    const { pixels } = patch.grain;
    const sampling = { wrapS: RepeatWrapping, wrapT: RepeatWrapping, minFilter: LinearFilter, magFilter: LinearFilter };
    this.vertices = new DataTexture(this.texels, textureWidth, this.rows, RGBAFormat, FloatType);
    this.image = pixels && new DataTexture(new Uint8Array(pixels.texels.buffer), pixels.width, pixels.height);
    if (this.image) Object.assign(this.image, sampling, { needsUpdate: true });
    this.upload();
  }

  dispose(): void {
    this.vertices.dispose();
    this.image?.dispose();
  }

  protected upload(): void {
    this.vertices.needsUpdate = true;
  }
}
