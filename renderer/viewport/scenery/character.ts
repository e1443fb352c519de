import { AnimationGroup } from '@babylonjs/core/Animations/animationGroup.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { quoted } from '../../../modules/base/effect-error';
import { Animator } from '../../../modules/babylon/models/animator';
import { findNamed, type PreviewSetup } from '../../../modules/protocol/preview-setup';
import type { Carrier, PathPose } from '../preview/preview-path';
import type { SceneryModel } from './load-model';

const radians = Math.PI / 180;

/** An animated model that carries the effect. Its pose depends on the time alone, so a replay gives the same trail. */
export class Character {
  readonly animations: readonly AnimationGroup[];
  /** Of a model with no skeleton, all its nodes. */
  readonly bones: readonly TransformNode[];
  /** Stands where the effect does, for what the character holds. */
  readonly grip: TransformNode;
  private readonly holder: TransformNode;
  private readonly rest: AnimationGroup;
  private readonly animator: Animator;

  constructor(readonly model: SceneryModel) {
    const { container, root } = model;
    const scene = root.getScene();
    root.parent = this.holder = new TransformNode('character', scene);
    this.grip = new TransformNode('grip', scene);
    // Their bounds are those of the rest pose.
    for (const mesh of container.meshes) mesh.alwaysSelectAsActiveMesh = true;
    const joints = container.skeletons.flatMap(({ bones }) => bones.flatMap((bone) => bone.getTransformNode() ?? []));
    this.bones = joints.length > 0 ? [...new Set(joints)] : root.getChildTransformNodes();
    this.animations = container.animationGroups;
    this.rest = new AnimationGroup('', scene);
    this.animator = new Animator([this.rest, ...this.animations]);
  }

  faultsOf({ animation, bone }: PreviewSetup): string[] {
    const lacking = (kind: string, name: string, items: readonly { name: string }[]): string[] =>
      name === '' || findNamed(items, name)
        ? []
        : [`it has no ${kind} "${name}". It has ${quoted(items.map((item) => item.name))}`];
    return [...lacking('clip', animation, this.animations), ...lacking('bone', bone, this.bones)];
  }

  carrierFor({ animation, bone, facing, follows, offset, rotation }: PreviewSetup): Carrier {
    const { animator, holder, grip } = this;
    const clip = (animation !== '' && findNamed(this.animations, animation)) || this.rest;
    const joint = (bone !== '' && findNamed(this.bones, bone)) || holder;
    const length = animator.secondsOf(clip);
    const turn = Quaternion.FromEulerVector(Vector3.FromArray(rotation).scale(radians));
    const onBone = Matrix.Compose(Vector3.One(), turn, Vector3.FromArray(offset));
    const pose = (seconds: number, { position, heading }: PathPose): Matrix => {
      animator.pose(clip, length > 0 ? seconds % length : 0);
      holder.position.fromArray(position);
      holder.rotation.y = heading;
      const world = joint.computeWorldMatrix(true);
      return onBone.multiply(follows === 'bone' ? world : Matrix.Translation(...world.getTranslation().asArray()));
    };
    let shown: Parameters<typeof pose> = [0, { position: [0, 0, 0], heading: facing * radians }];
    pose(...shown);
    const { min, max } = holder.getHierarchyBoundingVectors();
    return {
      facing: facing * radians,
      outline: [min.x, max.x].flatMap((x) => [min.y, max.y].map((y) => [x, y, (min.z + max.z) / 2] as const)),
      carry(...moment) {
        const world = pose(...(shown = moment));
        world.decomposeToTransformNode(grip);
        return world;
      },
      foresee(...moment) {
        const world = pose(...moment);
        pose(...shown);
        return world;
      },
    };
  }

  dispose(): void {
    this.model.container.dispose();
    for (const part of [this.rest, this.holder]) part.dispose();
    this.grip.dispose(true);
  }
}
