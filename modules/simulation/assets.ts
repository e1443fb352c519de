/** The files that a simulation reads. Loading them is the business of `geometry/`. */

/** All of a model's meshes as one, in the model's own space. */
export interface Surface {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** With the origin at the bottom left. */
  readonly uvs: Float32Array;
  readonly indices: Uint32Array;
}

export interface Model {
  readonly rest: Surface;
}

export interface Assets {
  /** `undefined` while it loads, and if it cannot be had. */
  model(reference: string): Model | undefined;
  whenLoaded(): Promise<void>;
}
