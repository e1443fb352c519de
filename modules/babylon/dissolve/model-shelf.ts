import type { AssetContainer } from '@babylonjs/core/assetContainer.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Observable } from '@babylonjs/core/Misc/observable.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { MeshSimulation } from '../../simulation/dissolve/mesh-simulation';
import type { ReadBytes } from '../../assets/read-bytes';
import type { Model } from '../../assets/assets';
import { MeshViews } from './mesh-views';

export interface StockedModel {
  readonly model: Model;
  /** A glTF with its materials. */
  readonly container?: AssetContainer;
  /** Why it does not look as it should. */
  readonly faults: readonly string[];
}

/** The models of one scene, as they are drawn. Instances share their geometry and textures. */
export class ModelShelf {
  /** What was made from the models must go before they do. */
  readonly onClearing = new Observable<void>();
  private readonly entries = new Map<string, { stocked?: StockedModel; loaded: Promise<void> }>();

  constructor(
    private readonly scene: Scene,
    private readonly readBytes: ReadBytes,
  ) {}

  get(reference: string): StockedModel | undefined {
    return this.entries.get(reference)?.stocked;
  }

  /** For a model whose surface has loaded. */
  async load(reference: string, model: Model): Promise<void> {
    if (!this.entries.has(reference)) {
      const entry: { stocked?: StockedModel; loaded: Promise<void> } = {
        loaded: this.stock(reference, model).then((stocked) => {
          if (this.entries.get(reference) === entry) entry.stocked = stocked;
          else stocked.container?.dispose();
        }),
      };
      this.entries.set(reference, entry);
    }
    await this.entries.get(reference)!.loaded;
  }

  createViews(simulation: MeshSimulation, root: TransformNode): MeshViews {
    return new MeshViews(simulation, this, root);
  }

  clear(): void {
    this.onClearing.notifyObservers();
    for (const { stocked } of this.entries.values()) stocked?.container?.dispose();
    this.entries.clear();
  }

  private async stock(reference: string, model: Model): Promise<StockedModel> {
    if (!/\.(glb|gltf)$/i.test(reference)) return { model, faults: [] };
    try {
      const { loadDrawnGltf } = await import('../models/load-drawn-gltf');
      return { model, ...(await loadDrawnGltf(this.scene, reference, this.readBytes)) };
    } catch (error) {
      return { model, faults: [`it is drawn grey, since ${(error as Error).message}`] };
    }
  }
}
