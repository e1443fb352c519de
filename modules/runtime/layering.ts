import { integer, type Values } from '../fields/fields';

export const defaultLayers = 0x0fffffff;

/** Where an instance comes in a scene, as for a mesh. */
export const layeringFields = {
  layerMask: integer(defaultLayers, { min: -(2 ** 31), max: 2 ** 32 - 1, help: 'The cameras that see it.' }),
  renderingGroupId: integer(0, { min: 0, max: 255, help: 'Later groups are drawn over earlier ones.' }),
};

export type Layering = { -readonly [Name in keyof typeof layeringFields]: Values<typeof layeringFields>[Name] };
