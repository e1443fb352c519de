import { Lazy, lazy } from '../base/lazy';
import { cropCode } from '../compiler/cropping/crop-code';
import { mayCrop } from '../compiler/may-crop';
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

/** These are always on, and have values only for some systems. */
const givesValues = new Map<unknown, CodeUse[1]>([
  [features.flipbook, ({ textureSheetAnimation }) => textureSheetAnimation.enabled],
  [features.crop, mayCrop],
]);

const isShadedWith = (feature: Feature): CodeUse[1] =>
  givesValues.get(feature) ?? hasMaterial((material) => featuresOf(material).some(([, each]) => each === feature));

/** For playing and drawing, with any engine. */
export const runtimeCode: readonly CodeUse[] = [
  ...simulationCode,
  [lightCode, hasLights],
  [cropCode, mayCrop],
  ...(Object.values(features) as Feature[]).flatMap((feature): CodeUse[] =>
    feature.formula instanceof Lazy ? [[feature.formula, isShadedWith(feature)]] : [],
  ),
];
