/** The textures and models that an effect uses, as against those that it only names in a module that is off. */
import { type AnyValues, applies, type Fields } from '../fields/fields';
import { memoized } from '../base/memoized';
import { dissolveFields, meshFields } from '../stack/mesh-dissolve';
import { stackEntries } from '../stack/stack';
import { allSystems, type Effect, type System } from './effect';
import { isFileReference } from './builtin';
import { drawnImages, type MaterialName } from './drawn-images';

export interface AssetUse {
  readonly kind: 'model' | 'image';
  /** A file, or `builtin:NAME`. */
  readonly reference: string;
  /** The name of its system or mesh. */
  readonly owner: string;
  /** From the owner, such as `material.dissolve.noiseTexture`. */
  readonly field: string;
  readonly animation?: string;
  /** What a warning calls an image that is not a shape's. */
  readonly title?: string;
}

function usesIn(fields: Fields, values: object, owner: string, prefix: string): AssetUse[] {
  const settings = values as AnyValues;
  const text = (name: string): string =>
    fields[name] && applies(fields[name], settings) ? (settings[name] as string) : '';
  return Object.entries(fields).flatMap(([name, field]): AssetUse[] => {
    const { kind } = field;
    if (kind === 'group') return usesIn(field.fields, settings[name] as object, owner, `${prefix}${name}.`);
    if (kind === 'list' && applies(field, settings))
      return (settings[name] as object[]).flatMap((item, i) =>
        usesIn(field.item, item, owner, `${prefix}${name}.${i}.`),
      );
    if ((kind !== 'model' && kind !== 'image') || !text(name)) return [];
    return [
      {
        kind,
        reference: text(name),
        owner,
        field: prefix + name,
        animation: kind === 'model' ? text('animation') : '',
      },
    ];
  });
}

const isMaterial = (name: string): name is MaterialName => /material$/i.test(name);

/** The editor asks after each edit, which leaves most systems the same objects. */
const usesOf = memoized((system: System): AssetUse[] =>
  stackEntries.flatMap(([name, { fields }]) =>
    (system[name].enabled ? usesIn(fields, system[name], system.name, `${name}.`) : []).filter(
      ({ reference }) => !isMaterial(name) || drawnImages(system, name).some((image) => image.reference === reference),
    ),
  ),
);

/** A system that is not active counts, since it is there for a game to switch on. */
export function assetUses(effect: Effect): AssetUse[] {
  const ofMeshes = effect.meshes.flatMap((mesh) => [
    ...usesIn(meshFields, mesh, mesh.name, ''),
    ...usesIn(dissolveFields, mesh.dissolve, mesh.name, 'dissolve.').map((use) => ({ ...use, title: 'Noise texture' })),
  ]);
  return [...allSystems(effect).flatMap(({ system }) => usesOf(system)), ...ofMeshes];
}

/** Each once, as the effect names it. A model's own buffers and images come from `partsOf`. */
export function filesInUse(effect: Effect): string[] {
  return [...new Set(assetUses(effect).map(({ reference }) => reference))].filter(isFileReference);
}

/** The models and pixels that playing an effect asks for. A material's images are only drawn. */
export function assetsUsedBy(effect: Effect): AssetUse[] {
  return assetUses(effect).filter(({ field }) => !isMaterial(field.split('.')[0]));
}

/** Only an effect's meshes show a model's own materials. Shapes and particles take its triangles alone. */
export function showsImagesOf({ meshes }: Effect, model: string): boolean {
  return meshes.some((mesh) => mesh.model === model);
}
