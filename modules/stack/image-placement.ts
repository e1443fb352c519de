/** The fields that place a layer's image, which the sprite and every other layer have. */
import { doc, editorOnly } from '../fields/editor-only';
import { choice, curve, group, type Values, vector } from '../fields/fields';

export const placementFields = {
  tiling: vector([1, 1], { help: doc('How many times the image repeats; with a texture sheet, its frame.') }),
  offset: vector([0, 0], { help: doc('Is added to the texture coordinates, after tiling.') }),
  scroll: vector([0, 0], {
    unit: doc('/s'),
    help: doc('Is added to the offset for each second that the system has played.'),
  }),
  wrap: choice(['auto', 'clamp', 'repeat', 'mirror'], {
    help: doc('What lies beyond the edges. Auto repeats along the axes that are tiled, offset, scrolled or scaled.'),
  }),
  uv: group(
    {
      offsetX: curve(0, { help: doc("Is added to U, over the particle's lifetime.") }),
      offsetY: curve(0, { help: doc("Is added to V, over the particle's lifetime.") }),
      scaleX: curve(1, { help: doc("Multiplies U about the image's middle, so above 1 the image is narrower.") }),
      scaleY: curve(1, { help: doc("Multiplies V about the image's middle, so above 1 the image is shorter.") }),
      rotation: curve(0, { unit: doc('°'), help: doc('Turns the image clockwise about its middle.') }),
    },
    { label: editorOnly('UV'), help: doc("Moves the image over each particle's own life, after tiling and offset.") },
  ),
};

export type PlacementSettings = Values<typeof placementFields>;

export const channels = ['red', 'green', 'blue', 'alpha'] as const;

export function movedAxes({ tiling, offset, scroll, uv }: PlacementSettings): boolean[] {
  return (['X', 'Y'] as const).map(
    (axis, i) =>
      tiling[i] !== 1 || offset[i] !== 0 || scroll[i] !== 0 || uv[`offset${axis}`] !== 0 || uv[`scale${axis}`] !== 1,
  );
}

/** It uses more than tiling, offset and scroll. */
export const hasUv = ({ wrap, uv }: PlacementSettings): boolean =>
  wrap !== 'auto' || Object.entries(uv).some(([name, value]) => value !== +name.startsWith('scale'));

export const isPlaced = (settings: PlacementSettings): boolean => hasUv(settings) || movedAxes(settings).includes(true);

/** Whether a flow map moves this layer. */
export const flows = ({ flow }: { flow: { texture: string; layers: readonly string[] } }, layer: string): boolean =>
  !!flow.texture && flow.layers.includes(layer);
