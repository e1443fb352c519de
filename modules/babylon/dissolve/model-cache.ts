import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Observable } from '@babylonjs/core/Misc/observable.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { MeshSimulation } from '../../simulation/dissolve/mesh-simulation';
import type { ReadBytes } from '../../assets/read-bytes';
import type { Model } from '../../assets/assets';
import { KeptShaders } from './kept-shaders';
import { type CachedModel, type CachedModels, MeshViews } from './mesh-views';

/** The models of one scene, as they are drawn. Instances share their geometry and textures. */
export class ModelCache implements CachedModels {
  readonly onClearing = new Observable<void>();
  readonly shaders = new KeptShaders();
  private readonly entries = new Map<string, { cached?: CachedModel; loaded: Promise<void> }>();

  constructor(
    private readonly scene: Scene,
    private readonly readBytes: ReadBytes,
  ) {}

  get(reference: string): CachedModel | undefined {
    return this.entries.get(reference)?.cached;
  }

  /** For a model whose surface has loaded. */
  async load(reference: string, model: Model): Promise<void> {
    if (!this.entries.has(reference)) {
      const entry: { cached?: CachedModel; loaded: Promise<void> } = {
        loaded: this.read(reference, model).then((cached) => {
          if (this.entries.get(reference) === entry) entry.cached = cached;
          else cached.container?.dispose();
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
    for (const { cached } of this.entries.values()) cached?.container?.dispose();
    this.entries.clear();
    this.shaders.release();
  }

  private async read(reference: string, model: Model): Promise<CachedModel> {
    if (!/\.(glb|gltf)$/i.test(reference)) return { model, faults: [] };
    try {
      const { loadDrawnGltf } = await import('../models/load-drawn-gltf');
      return { model, ...(await loadDrawnGltf(this.scene, reference, this.readBytes)) };
    } catch (error) {
      return { model, faults: [`it is drawn grey, since ${(error as Error).message}`] };
    }
  }
}
