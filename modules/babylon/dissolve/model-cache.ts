import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Observable } from '@babylonjs/core/Misc/observable.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { MeshSimulation } from '../../simulation/dissolve/mesh-simulation';
import type { ReadBytes } from '../../assets/read-bytes';
import type { Model } from '../../assets/assets';
import { shareFile } from '../../assets/share-file';
import { isHeadless } from '../headless';
import { KeptShaders } from './kept-shaders';
import { type CachedModel, type CachedModels, MeshViews } from './mesh-views';

interface Entry {
  cached?: CachedModel;
  loaded?: Promise<void>;
  release?(): void;
}

/** One prefab's models, as they are drawn. All instances in the scene share their geometry and textures. */
export class ModelCache implements CachedModels {
  readonly onClearing = new Observable<void>();
  readonly shaders = new KeptShaders();
  private readonly entries = new Map<string, Entry>();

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
      const entry: Entry = {};
      this.entries.set(reference, entry);
      entry.loaded = this.read(reference, model, entry).then((cached) => void (entry.cached = cached));
    }
    await this.entries.get(reference)!.loaded;
  }

  createViews(simulation: MeshSimulation, root: TransformNode): MeshViews {
    return new MeshViews(simulation, this, root);
  }

  clear(): void {
    this.onClearing.notifyObservers();
    for (const { release } of this.entries.values()) release?.();
    this.entries.clear();
    this.shaders.release();
  }

  private async read(reference: string, model: Model, entry: Entry): Promise<CachedModel> {
    if (!/\.(glb|gltf)$/i.test(reference) || isHeadless(this.scene.getEngine())) return { model, faults: [] };
    try {
      const { scene, readBytes } = this;
      const [bytes, { loadDrawnGltf }] = await Promise.all([readBytes(reference), import('../models/load-drawn-gltf')]);
      const { value, release, forget } = await shareFile(reference, bytes, {
        owner: scene,
        kind: 'drawn',
        readBytes,
        make: (read) => loadDrawnGltf(scene, reference, read),
        free: ({ container }) => container.dispose(),
      });
      entry.release = release;
      if (this.entries.get(reference) !== entry) release();
      const drawn = await value;
      // A decoder that could not be had may be there for a later load.
      if (drawn.faults.length > 0) forget();
      return { model, ...drawn };
    } catch (error) {
      return { model, faults: [`it is drawn grey, since ${(error as Error).message}`] };
    }
  }
}
