import { type BufferGeometry, type Camera, Mesh, Sphere } from 'three';
import { cameraFor, passCamera } from './cameras';
import type { ParticleMaterial } from './shading/materials';
import type { View } from './view';

/** A mesh in world space, whose bounds serve only to order it among the scene's transparent things. */
export class RankedMesh extends Mesh<BufferGeometry, ParticleMaterial> {
  readonly boundingSphere = new Sphere();
  /** The last that listed it. */
  view!: View;
  private isWaiting = false;

  /** `prepare` runs just before each draw. */
  constructor(prepare: (view: View, material: ParticleMaterial) => void) {
    super();
    this.frustumCulled = this.matrixAutoUpdate = this.matrixWorldAutoUpdate = false;
    this.layers.enableAll();
    this.onBeforeRender = (_renderer, _scene, camera: Camera, _geometry, material) => {
      if (camera !== passCamera) this.view.camera = camera;
      prepare(this.view, material as ParticleMaterial);
    };
    this.onAfterRender = () => {
      if (this.isWaiting) this.view.waiting--;
      this.isWaiting = false;
    };
  }

  /** `depth` is along the camera's axis. */
  rank(view: View, order: number, depth: number): this {
    const { position, forward } = cameraFor(view.camera);
    this.boundingSphere.center.set(
      position[0] + depth * forward[0],
      position[1] + depth * forward[1],
      position[2] + depth * forward[2],
    );
    this.renderOrder = order;
    this.view = view;
    this.isWaiting = true;
    view.waiting++;
    return this;
  }
}
