import { Lazy, lazy } from '../base/lazy';
import type { System } from '../format/effect';
import { type CodeUse, simulationCode } from '../simulation/needed-code';
import type { Feature } from '../stack/features/feature';
import { features, featuresOf, type MaterialSettings } from '../stack/material-fields';

export const lightCode = lazy(() => import('./lights/light-code'));

export const hasLights = ({ lights }: System): boolean => lights.enabled;

export const hasMaterial =
  (isSo: (material: MaterialSettings) => boolean | undefined) =>
  ({ material, trailMaterial }: System): boolean =>
    !!(isSo(material) || isSo(trailMaterial));

/** For playing and drawing, with any engine. */
export const runtimeCode: readonly CodeUse[] = [
  ...simulationCode,
  [lightCode, hasLights],
  ...(Object.values(features) as Feature[]).flatMap(({ formula }): CodeUse[] =>
    formula instanceof Lazy
      ? [[formula, hasMaterial((material) => featuresOf(material).some(([, feature]) => feature.formula === formula))]]
      : [],
  ),
];
