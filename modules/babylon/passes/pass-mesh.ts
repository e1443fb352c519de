import '@babylonjs/core/Engines/AbstractEngine/abstractEngine.stencil.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { GuardedMesh, keepBindGroups } from '../internals';

/** A mesh that says for itself which passes draw it, since the render list of a game's mirror heeds no layer mask. */
export class PassMesh extends GuardedMesh {
  /** Any of them may then be drawn, in any pass. */
  static isRehearsing = false;
  /** It has many textures, and they are not those of its last frame. */
  hasOtherTextures = false;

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
    if (!PassMesh.isRehearsing && !this.isDrawnNow()) return this;
    const engine = this.getEngine();
    const stencilMask = engine.getStencilMask();
    // A highlight layer finds its outlines by the stencil.
    engine.setStencilMask(0);
    this.mayDraw = true;
    if (this.hasOtherTextures) keepBindGroups(engine, false);
    super.render(part, enableAlphaMode, replacement);
    if (this.hasOtherTextures) keepBindGroups(engine, true);
    this.mayDraw = false;
    engine.setStencilMask(stencilMask);
    return this;
  }
}
