import { numberIn } from '../fields/schema';

/** Where an instance comes in a scene, as for a mesh. */
export interface Layering {
  /** The cameras that see it, as on a mesh. */
  layerMask: number;
  /** Later groups are drawn over earlier ones. */
  renderingGroupId: number;
}

export const defaultLayers = 0x0fffffff;

export const defaultLayering: Readonly<Layering> = { layerMask: defaultLayers, renderingGroupId: 0 };

export const layeringSchemas = {
  layerMask: numberIn({ min: -(2 ** 31), max: 2 ** 32 - 1 }, true),
  renderingGroupId: numberIn({ min: 0, max: 255 }, true),
};
