import '@babylonjs/core/Engines/AbstractEngine/abstractEngine.stencil.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';

/** A mesh that says for itself which passes draw it, since the render list of a game's mirror heeds no layer mask. */
export class PassMesh extends Mesh {
  private isInRender = false;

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
    if (!this.isDrawnNow()) return this;
    const engine = this.getEngine();
    const stencilMask = engine.getStencilMask();
    // A highlight layer finds its outlines by the stencil.
    engine.setStencilMask(0);
    this.isInRender = true;
    super.render(part, enableAlphaMode, replacement);
    this.isInRender = false;
    engine.setStencilMask(stencilMask);
    return this;
  }

  /** Glow, shadow and depth passes come straight here with shaders of their own, which would draw the bare geometry. */
  override _processRendering(...draw: Parameters<Mesh['_processRendering']>): Mesh {
    return this.isInRender ? super._processRendering(...draw) : this;
  }
}
