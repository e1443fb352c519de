/** In the scene's space. */
export interface Sphere {
  x: number;
  y: number;
  z: number;
  radius: number;
}

/** What culling, sorting and batching need of a camera, in the scene's space. An adapter fills it in. */
export class Camera {
  readonly position = new Float64Array(3);
  readonly forward = Float64Array.of(0, 0, 1);
  /** The six sides of its view: for each, a unit normal that points inwards, and then the origin's distance. */
  readonly planes = new Float64Array(24);
  /** The view and the projection in one, with the translation in elements 12 to 14. */
  readonly toClip = new Float64Array(16);
  /** The projection's first element: how much it magnifies along X. */
  zoom = 1;
  layerMask = -1;
  culls = true;
  /** False for a mirror or the like, which is lit as the picture that it is in. */
  picksLights = true;
  /** −1 in a right-handed scene. The simulation is left-handed in any scene. */
  zSign = 1;
  /** The engine orders transparent things by their depth along `forward`, and not by their distance. */
  ranksByDepth = false;

  sees({ x, y, z, radius }: Sphere): boolean {
    const { planes } = this;
    for (let at = 0; this.culls && at < planes.length; at += 4)
      if (planes[at] * x + planes[at + 1] * y + planes[at + 2] * z + planes[at + 3] < -radius) return false;
    return true;
  }

  /** To a place in the simulation's space. It is written down, since a returned fraction would be garbage. */
  measure(into: { distance: number }, place: Float64Array): void {
    const { position, forward } = this;
    const x = place[0] - position[0];
    const y = place[1] - position[1];
    const z = place[2] * this.zSign - position[2];
    into.distance = this.ranksByDepth
      ? x * forward[0] + y * forward[1] + z * forward[2]
      : Math.sqrt(x * x + y * y + z * z);
  }
}
