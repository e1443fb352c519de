import type { Material, Mesh, Object3D, Scene, Texture, WebGLRenderer } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import type { ReadBytes } from '../../assets/read-bytes';
import { DrawnModels } from '../../runtime/meshes/drawn-models';
import type { MeshSimulation } from '../../simulation/dissolve/mesh-simulation';
import { MeshViews } from './mesh-views';

function free({ scene }: GLTF): void {
  for (const { geometry, material } of scene.getObjectsByProperty('isMesh', true) as Mesh[]) {
    const textures = Object.values(material).filter((value): value is Texture => value?.isTexture);
    for (const part of [geometry, material as Material, ...textures]) part.dispose();
  }
}

/** three.js drops a shader with its last material, so the copies of earlier dissolves are kept. */
const mostKept = 128;

export class ModelCache extends DrawnModels<GLTF> {
  private readonly kept: Material[] = [];

  constructor(
    readonly scene: Scene,
    readonly renderer: WebGLRenderer,
    readBytes: ReadBytes,
  ) {
    super(readBytes, {
      owner: scene,
      load: async (reference, bytes, read) => {
        const gltf = await (await import('../models/load-gltf')).loadDrawnGltf(bytes, reference, read, renderer);
        return { drawn: gltf, faults: gltf.faults };
      },
      free,
    });
  }

  keep(copies: readonly Material[], most = mostKept): void {
    this.kept.push(...copies);
    while (this.kept.length > most) this.kept.shift()!.dispose();
  }

  override clear(): void {
    super.clear();
    this.keep([], 0);
  }

  createViews(simulation: MeshSimulation, root: Object3D): MeshViews {
    return new MeshViews(simulation, this, root);
  }
}
