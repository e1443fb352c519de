import '@babylonjs/core/Animations/animatable.js';
import type { AnimationGroup } from '@babylonjs/core/Animations/animationGroup.js';
import type { AssetContainer } from '@babylonjs/core/assetContainer.js';
import type { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';

const metresPerSecond = 1.4;
/** Far enough behind its post for the fog to hide it. */
const approach = new Vector3(0, 0, 9);

/** Stands at its post until it is hit, and then walks back in from the dark. */
export class Enemy {
  readonly root: TransformNode;
  state: 'Idle' | 'Hit' | 'Walk' = 'Idle';
  private readonly meshes: AbstractMesh[];
  private readonly animations: AnimationGroup[];

  constructor(
    figure: AssetContainer,
    private readonly post: Vector3,
    shadows: ShadowGenerator,
  ) {
    const { rootNodes, animationGroups } = figure.instantiateModelsToScene((name) => name);
    this.root = new TransformNode('enemy', figure.scene);
    this.root.position.copyFrom(post);
    this.root.rotation.y = Math.PI;
    rootNodes[0].parent = this.root;
    this.meshes = this.root.getChildMeshes();
    this.animations = animationGroups;
    for (const mesh of this.meshes) shadows.addShadowCaster(mesh, false);
    figure.scene.onBeforeRenderObservable.add(({ deltaTime = 0 }) => this.walk(deltaTime / 1000));
    this.enter('Idle');
  }

  /** Babylon.js skins on the GPU, and would pick the rest pose. */
  poseForPicking(): void {
    for (const mesh of this.meshes) mesh.refreshBoundingInfo({ applySkeleton: true });
  }

  fall(): void {
    this.enter('Hit');
  }

  comeBack(): void {
    this.root.position = this.post.add(approach);
    this.enter('Walk');
  }

  private walk(seconds: number): void {
    if (this.state !== 'Walk') return;
    const { position } = this.root;
    position.z = Math.max(this.post.z, position.z - metresPerSecond * seconds);
    if (position.z === this.post.z) this.enter('Idle');
  }

  private enter(state: Enemy['state']): void {
    this.state = state;
    for (const mesh of this.meshes) mesh.isPickable = state !== 'Hit';
    for (const animation of this.animations) animation.stop();
    this.animations.find(({ name }) => name === state)!.start(state !== 'Hit');
  }
}
