import type { AssetContainer } from '@babylonjs/core/assetContainer.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { ReadBytes } from '../../assets/read-bytes';
import { DrawnModels } from '../../runtime/meshes/drawn-models';
import type { MeshSimulation } from '../../simulation/dissolve/mesh-simulation';
import { isHeadless } from '../headless';
import { KeptShaders } from './kept-shaders';
import { MeshViews } from './mesh-views';

export class ModelCache extends DrawnModels<AssetContainer> {
  readonly shaders = new KeptShaders();

  constructor(scene: Scene, readBytes: ReadBytes) {
    const loader = {
      owner: scene,
      async load(reference: string, _: Uint8Array, read: ReadBytes) {
        const { container, faults } = await (
          await import('../models/load-drawn-gltf')
        ).loadDrawnGltf(scene, reference, read);
        return { drawn: container, faults };
      },
      free: (container: AssetContainer) => container.dispose(),
    };
    super(readBytes, isHeadless(scene.getEngine()) ? undefined : loader);
  }

  createViews(simulation: MeshSimulation, root: TransformNode): MeshViews {
    return new MeshViews(simulation, this, root);
  }

  override clear(): void {
    super.clear();
    this.shaders.release();
  }
}
