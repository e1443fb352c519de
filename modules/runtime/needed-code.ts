import { Lazy, lazy } from '../base/lazy';
import { memoized } from '../base/memoized';
import type { System } from '../format/effect';
import { type CodeUse, simulationCode } from '../simulation/needed-code';
import type { Feature } from '../stack/features/feature';
import { features, featuresOf, type MaterialSettings } from '../stack/material-fields';
import { drawsModel } from '../stack/render-modes/render-modes';
import { holdsExpression } from '../fields/values';

export const lightCode = lazy(() => import('./lights/light-code'));

export const boundColorCode = lazy(() => import('./instance/bound-colors'));

export const hasLights = ({ lights }: System): boolean => lights.enabled;

/** Every write to a field asks again. */
export function hasMaterial(isSo: (material: MaterialSettings) => boolean | undefined): CodeUse[1] {
  const holds = memoized(isSo);
  return ({ material, trailMaterial }) => !!(holds(material) || holds(trailMaterial));
}

/** The flipbook and far faces are on for any particle, and have values only where there is a sheet or a model. */
const isShadedWith = (feature: Feature): CodeUse[1] =>
  feature === (features.flipbook as Feature)
    ? ({ textureSheetAnimation }) => textureSheetAnimation.enabled
    : feature === (features.farFaces as Feature)
      ? drawsModel
      : hasMaterial((material) => featuresOf(material).some(([, each]) => each === feature));

/** For playing and drawing, with any engine. */
export const runtimeCode: readonly CodeUse[] = [
  ...simulationCode,
  [lightCode, hasLights],
  [boundColorCode, hasMaterial(holdsExpression)],
  ...(Object.values(features) as Feature[]).flatMap((feature): CodeUse[] =>
    feature.formula instanceof Lazy ? [[feature.formula, isShadedWith(feature)]] : [],
  ),
];
