import '@babylonjs/core/Engines/AbstractEngine/abstractEngine.stencil.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { GuestMesh, keepBindGroups } from '../internals';

/** A mesh that Babylon takes for hidden, so that only a `View` and Kunai's own passes draw it. */
export class PassMesh extends GuestMesh {
  /** None of them is then prepared. */
  static isRehearsing = false;
  /** It has many textures, and they are not those of its last frame. */
  hasOtherTextures = false;

  constructor(
    name: string,
    scene: Scene,
    /** Fills the targets that it reads, and says whether it can be drawn. */
    private readonly prepare?: () => boolean,
  ) {
    super(name, scene);
    this.doNotSerialize = this.doNotSyncBoundingInfo = true;
    // A particle's material reads the scene's fog for itself.
    this.isVisible = this.isPickable = this.applyFog = false;
  }

  /** Into whatever is bound, and outside any rendering group. */
  draw(): void {
    const blends = this.material!.needAlphaBlending();
    if (!blends) this.getEngine().setAlphaMode(0);
    this.render(this.subMeshes[0], blends);
  }

  override render(part: SubMesh, enableAlphaMode: boolean, replacement?: AbstractMesh): Mesh {
    if (!PassMesh.isRehearsing && this.prepare?.() === false) return this;
    const engine = this.getEngine();
    const stencilMask = engine.getStencilMask();
    const { isVisible } = this;
    // A highlight layer finds its outlines by the stencil.
    engine.setStencilMask(0);
    this.isVisible = true;
    if (this.hasOtherTextures) keepBindGroups(engine, false);
    super.render(part, enableAlphaMode, replacement);
    if (this.hasOtherTextures) keepBindGroups(engine, true);
    this.isVisible = isVisible;
    engine.setStencilMask(stencilMask);
    return this;
  }
}
