/** A material as the inspector stacks it: the sprite, and the groups of fields that are laid over it. */
import { dequal } from 'dequal';
import { memoized } from '../../../modules/base/memoized';
import type { AnyValues, Fields, GroupField } from '../../../modules/fields/fields';
import { ramp } from '../../../modules/fields/values';
import { placementFields } from '../../../modules/stack/image-placement';
import { featuresOf, materialFields, type MaterialSettings } from '../../../modules/stack/material-fields';
import { palettes } from './palettes';

interface Start {
  /** A file of the texture library. */
  readonly texture?: string;
  readonly values?: AnyValues;
}

/** In the order of the stack, each with settings under which it shows at once. */
export const layerStarts = {
  flow: { texture: 'flow-curl.png', values: { strength: 0.05, scroll: [0, -0.3] } },
  detail: { texture: 'noise-clouds.png', values: { scroll: [0, -0.3] } },
  ramp: { values: { color: { gradient: palettes.Fire } } },
  mask: { texture: 'mask-circle.png' },
  dissolve: { values: { amount: { curve: ramp(0, 1) } } },
  rim: { values: { color: [0.4, 0.8, 1.5, 1] } },
  contact: { values: { width: 0.3, color: [0.4, 0.8, 1.5, 1] } },
} satisfies Record<string, Start>;

export type LayerName = keyof typeof layerStarts;
export const layerNames = Object.keys(layerStarts) as LayerName[];

const placementNames = Object.keys(placementFields);
const spriteNames = ['texture', 'alphaSource', 'flipbookBlending', ...placementNames];
const leadingNames = ['blend', 'alphaCutoff', 'tint', 'intensity'];

const only = (fields: Fields, names: readonly string[]): Fields =>
  Object.fromEntries(names.map((name) => [name, fields[name]]));

/** The rows above the stack, those of its first layer, and all that are left for below it. */
export const sectionsOf = memoized((fields: Fields) => {
  const placed: string[] = [...leadingNames, ...spriteNames, ...layerNames];
  const others = Object.keys(fields).filter((name) => !placed.includes(name));
  return { leading: only(fields, leadingNames), sprite: only(fields, spriteNames), trailing: only(fields, others) };
});

export const groupOf = (layer: LayerName): GroupField => materialFields[layer];

/** It has been set to anything, even if that leaves it off. */
export const isAdded = (material: MaterialSettings, layer: LayerName): boolean =>
  !dequal(material[layer], groupOf(layer).default);

export const isOn = (material: MaterialSettings, layer: LayerName): boolean =>
  featuresOf(material).some(([name]) => name === layer);

/** The material as far as one layer, or the sprite alone. */
export function upTo(material: MaterialSettings, layer?: LayerName): MaterialSettings {
  const later = layerNames.slice(layer ? layerNames.indexOf(layer) + 1 : 0);
  return { ...material, ...Object.fromEntries(later.map((name) => [name, groupOf(name).default])) };
}
