import { memoized } from '../../base/memoized';
import { Pose } from '../../base/pose';
import type { Effect } from '../../format/effect';
import { edgeTable } from '../../stack/shape/table-layout';
import { mirror } from '../handedness';
import { MeshSimulation } from './mesh-simulation';

export { dissolveSeconds } from './seconds';
export { MeshSimulation };

const mirrorSweeps = memoized((meshes: Effect['meshes']) =>
  meshes.map((mesh) => ({ ...mesh, dissolve: { ...mesh.dissolve, direction: mirror(mesh.dissolve.direction) } })),
);

/** In a right-handed scene, meshes dissolve in the scene's own space, where a game's are posed. Only their edges come across. */
export class MirroredSimulation extends MeshSimulation {
  private readonly mirrored = new Pose();

  override configure(effect: Effect): void {
    super.configure({ ...effect, meshes: mirrorSweeps(effect.meshes) });
  }

  override edgeOf(name: string, seconds: number, effectPose: Pose): Int32Array | undefined {
    const words = super.edgeOf(name, seconds, this.mirrored.copy(effectPose).mirror().flipZ())?.slice();
    // Each point is a position and a normal, and the top bit is the sign.
    for (let at = edgeTable.points + 2; words && at < words.length; at += 3) words[at] ^= 1 << 31;
    return words;
  }
}
