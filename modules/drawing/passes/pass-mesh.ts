import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';

/** A mesh that says for itself which passes draw it, since the render list of a game's mirror heeds no layer mask. */
export class PassMesh extends Mesh {
  constructor(
    name: string,
    scene: Scene,
    private readonly isDrawnNow: () => boolean,
  ) {
    super(name, scene);
    this.alwaysSelectAsActiveMesh = this.doNotSerialize = true;
    this.isPickable = false;
  }

  override render(part: SubMesh, enableAlphaMode: boolean, replacement?: AbstractMesh): Mesh {
    return this.isDrawnNow() ? super.render(part, enableAlphaMode, replacement) : this;
  }
}
