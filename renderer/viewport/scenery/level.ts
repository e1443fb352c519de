import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { trianglesOf } from '../../../modules/babylon/world';
import type { PreviewSetup } from '../../../modules/protocol/preview-setup';
import type { WorldInput } from '../../../modules/stack/world';
import { levelWorld } from './level-world';
import type { SceneryModel } from './load-model';

/** In metres. One shadow map would be a blur over more. */
const widestCaster = 60;

/** The user's level, moved so that the effect's spot in it is the origin. */
export class Level {
  private readonly holder: TransformNode;
  private placed?: { key: string; world: WorldInput };

  constructor(readonly model: SceneryModel) {
    model.root.parent = this.holder = new TransformNode('level', model.root.getScene());
  }

  /** Gives what `world` collision meets: the same object until the level moves. */
  place({ spot, levelScale }: PreviewSetup): WorldInput {
    const key = String([...spot, levelScale]);
    if (this.placed?.key === key) return this.placed.world;
    const { holder } = this;
    holder.scaling.setAll(levelScale);
    holder.position.fromArray(spot).negateInPlace();
    const meshes = holder.getChildMeshes().filter((mesh) => mesh.getTotalVertices() > 0);
    const { world, isIndoors } = levelWorld(meshes.map(trianglesOf));
    const { min, max } = holder.getHierarchyBoundingVectors();
    // A roof would leave the whole room in the shade.
    const castsNoShadow = isIndoors || max.subtract(min).length() > widestCaster;
    for (const mesh of meshes) mesh.metadata = { castsNoShadow };
    return (this.placed = { key, world }).world;
  }

  dispose(): void {
    this.model.container.dispose();
    this.holder.dispose();
  }
}
