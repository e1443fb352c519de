import { type AnyValues, applies } from '../fields/fields';
import { memoized } from '../base/memoized';
import { allSystems, type Effect, type System } from './effect';
import { stackEntries } from '../stack/stack';

export interface AssetUse {
  readonly kind: 'model' | 'image';
  readonly reference: string;
  readonly animation?: string;
  /** What a warning calls an image that is not a shape's. */
  readonly title?: string;
}

/** The editor asks after each edit, which leaves most systems the same objects. */
const usesOf = memoized((system: System): AssetUse[] =>
  stackEntries.flatMap(([moduleName, { fields }]) => {
    const settings = system[moduleName] as AnyValues;
    const inUse = (name: string): string =>
      settings.enabled && fields[name] && applies(fields[name], settings) ? (settings[name] as string) : '';
    return Object.entries(fields).flatMap(([name, { kind }]): AssetUse[] => {
      if (kind === 'model') return [{ kind: 'model', reference: inUse(name), animation: inUse('animation') }];
      // Other images are only drawn, which the texture library sees to.
      return kind === 'image' && moduleName === 'shape' ? [{ kind, reference: inUse(name) }] : [];
    });
  }),
);

/** The models and pixels that playing an effect asks for. */
export function assetsUsedBy(effect: Effect): AssetUse[] {
  const ofMeshes = effect.meshes.flatMap(({ model, animation, dissolve }): AssetUse[] => [
    { kind: 'model', reference: model, animation },
    { kind: 'image', reference: dissolve.noiseTexture, title: 'Noise texture' },
  ]);
  const ofSystems = allSystems(effect).flatMap(({ system }) => usesOf(system));
  return [...ofSystems, ...ofMeshes].filter(({ reference }) => reference !== '');
}
