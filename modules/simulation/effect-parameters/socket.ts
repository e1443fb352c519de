/** A point parameter that rides on a bone of one of the effect's meshes. */
import { type Assets, type Bone, type Clip, findClip, timeInClip } from '../../assets/assets';
import { memoized } from '../../base/memoized';
import { Pose } from '../../base/pose';
import type { Effect, EffectMesh } from '../../format/effect';
import type { ParameterMoment } from '../../stack/parameter-readers';
import { type MeshClocks, meshSeconds } from '../dissolve/seconds';

/** The parts of a simulation that it needs. */
export interface SocketOwner extends MeshClocks {
  readonly options: { readonly rightHanded?: boolean };
  readonly surroundings: { readonly assets: Assets | undefined };
}

const keysPerSecond = 240;
const mostKeys = 4096;

/** A bone's matrices at even moments. Posing a model for each reader and each moment would be slow, and make garbage. */
const keysOf = memoized((bone: Bone) =>
  memoized((clip: Clip) => {
    const spans = Math.min(Math.ceil(clip.seconds * keysPerSecond), mostKeys) || 1;
    return Array.from({ length: spans + 1 }, (_, key) => bone.matrixAt(clip, (clip.seconds * key) / spans));
  }),
);

const mirrored = new Pose();

export class Socket {
  private readonly placement: Pose;
  private model: unknown = undefined;
  private clip: Clip | undefined = undefined;
  private keys: readonly Float32Array[] | undefined = undefined;

  private constructor(
    private readonly owner: SocketOwner,
    private readonly mesh: EffectMesh,
    private readonly settings: EffectMesh['sockets'][number],
  ) {
    this.placement = Pose.of(mesh.transform);
  }

  /** The first that carries a parameter. */
  static of(name: string, { meshes }: Effect, owner: SocketOwner): Socket | undefined {
    for (const mesh of meshes)
      for (const settings of mesh.sockets) if (settings.point === name) return new Socket(owner, mesh, settings);
    return undefined;
  }

  /** Writes its place in the world, and says so, unless the model or the bone is missing. */
  locate(moment: ParameterMoment, effectPose: Pose, into: Float64Array): boolean {
    const keys = this.currentKeys();
    if (!keys) return false;
    const { clip, mesh } = this;
    const { timeline, options } = this.owner;
    const behind = moment === 'stepped' ? 0 : moment === 'previous' ? 1 : timeline.lag;
    const seconds = meshSeconds(this.owner, behind);
    const place = clip?.seconds ? (timeInClip(clip, mesh, seconds) / clip.seconds) * (keys.length - 1) : 0;
    const from = keys[Math.floor(place)];
    const to = keys[Math.ceil(place)];
    const { position } = this.settings;
    for (let axis = 0; axis < 3; axis++) {
      into[axis] = 0;
      for (let at = axis; at < 16; at += 4)
        into[axis] += (from[at] + (to[at] - from[at]) * (place % 1)) * (at < 12 ? position[at >> 2] : 1);
    }
    this.placement.transformPoint(into);
    // In a right-handed scene, meshes stand in the scene's own space.
    (options.rightHanded ? mirrored.copy(effectPose).mirror().flipZ() : effectPose).transformPoint(into);
    if (options.rightHanded) into[2] = -into[2];
    return true;
  }

  private currentKeys(): readonly Float32Array[] | undefined {
    const model = this.owner.surroundings.assets?.model(this.mesh.model);
    if (model === this.model) return this.keys;
    this.model = model;
    const { animation } = this.mesh;
    const name = this.settings.bone;
    const clip = (this.clip = model && animation && name ? findClip(model, animation) : undefined);
    if (!name) return (this.keys = [new Float32Array(new Pose().matrix())]);
    const bone = model?.bones?.find((each) => each.name === name);
    return (this.keys = bone && (clip ? keysOf(bone)(clip) : [bone.rest]));
  }
}
