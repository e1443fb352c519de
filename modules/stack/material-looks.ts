/** The numbers of a material that differ from particle to particle, and so travel in its draw record. */
import { lookParts } from '../../shaders/particle/record';
import { memoized } from '../base/memoized';
import { featuresOf, isPerParticle, leavesOf, type MaterialSettings, settingsInUse } from './material-fields';

export const mostLooks = 4 * lookParts.length;

/** For each number, the path of its field: a colour's is there three times. The last may be `seed`. */
export const looksOf = memoized((settings: MaterialSettings): readonly string[] => {
  const used = settingsInUse(settings);
  const on = featuresOf(settings).map(([, feature]) => feature);
  const paths = leavesOf(Object.assign({}, ...on.map(({ fields }) => fields)), used).flatMap(([path, field, value]) =>
    isPerParticle(field) && typeof value === 'object' && !Array.isArray(value)
      ? Array<string>(field.kind === 'curve' ? 1 : 3).fill(path)
      : [],
  );
  return on.some(({ isSeeded }) => isSeeded?.(used)) ? [...paths, 'seed'] : paths;
});

export const valueAt = (values: object, path: string): unknown =>
  path.split('.').reduce((within, name) => Reflect.get(within, name), values);
