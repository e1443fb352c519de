/** The features that Material and Trail Material share, and their fields. */
import { memoized } from '../base/memoized';
import { type AnyValues, applies, type Field, type Fields, type Values } from '../fields/fields';
import { type FieldsOf, joinedFields } from './joined-fields';
import { base } from './features/base';
import { cameraFade } from './features/camera-fade';
import { contact } from './features/contact';
import { crop } from './features/crop';
import { cull } from './features/cull';
import { detail } from './features/detail';
import { dissolve } from './features/dissolve';
import { distortion } from './features/distortion';
import { farFaces } from './features/far-faces';
import type { Feature, Needs } from './features/feature';
import { flipbook } from './features/flipbook';
import { flow } from './features/flow';
import { fog } from './features/fog';
import { intensity } from './features/intensity';
import { lighting } from './features/lighting';
import { mask } from './features/mask';
import { offScreen } from './features/off-screen';
import { ramp } from './features/ramp';
import { rim } from './features/rim';
import { softParticles } from './features/soft-particles';
import { tiling } from './features/tiling';
import { uv } from './features/uv';

/** In the order in which their formulas run within a step, and their fields are saved and shown. */
export const features = {
  base,
  intensity,
  cull,
  farFaces,
  distortion,
  flow,
  tiling,
  uv,
  flipbook,
  crop,
  detail,
  ramp,
  mask,
  softParticles,
  cameraFade,
  lighting,
  rim,
  contact,
  fog,
  offScreen,
  dissolve,
};

function mapFields(fields: Fields, change: (field: Field, name: string) => unknown): AnyValues {
  return Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, change(field, name)]));
}

/** Only these differ from particle to particle, and so are read by a kernel. */
export const isPerParticle = ({ kind, onHost }: Field): boolean => !onHost && (kind === 'curve' || kind === 'gradient');

function onHost(fields: Fields): AnyValues {
  return mapFields(fields, (field) => {
    if (field.kind === 'group') return { ...field, fields: onHost(field.fields) };
    return isPerParticle(field) ? field : { ...field, onHost: true };
  });
}

export const materialFields = onHost(joinedFields(Object.values(features))) as FieldsOf<typeof features>;

export type MaterialSettings = Values<typeof materialFields>;

function applied(fields: Fields, values: AnyValues): AnyValues {
  return mapFields(fields, (field, name) => {
    if (!applies(field, values)) return field.default;
    return field.kind === 'group' ? applied(field.fields, values[name] as AnyValues) : values[name];
  });
}

/** A setting that the others leave no use for counts as its default. */
export const settingsInUse = memoized(
  (settings: MaterialSettings) => applied(materialFields, settings) as MaterialSettings,
);

export function inUse<Name extends keyof MaterialSettings>(
  settings: MaterialSettings,
  name: Name,
): MaterialSettings[Name] {
  return settingsInUse(settings)[name];
}

/** Those that are on, with their names. */
export const featuresOf = memoized((settings: MaterialSettings) =>
  (Object.entries(features) as [string, Feature][]).filter(([, { isOn }]) => isOn?.(settingsInUse(settings)) ?? true),
);

export const needsOf = memoized((settings: MaterialSettings): Needs => {
  const wanted = featuresOf(settings).flatMap(([, { needs }]) =>
    Object.entries(needs?.(settingsInUse(settings)) ?? {}),
  );
  return {
    depth: false,
    resolutionScale: 1,
    distorts: false,
    ...Object.fromEntries(wanted.filter(([, need]) => need)),
  };
});

/** Each field by its path, such as `dissolve.shape`, with its value. */
export function leavesOf(fields: Fields, values: AnyValues): [path: string, field: Field, value: unknown][] {
  return Object.entries(fields).flatMap(([name, field]): ReturnType<typeof leavesOf> =>
    field.kind === 'group'
      ? leavesOf(field.fields, values[name] as AnyValues).map(([path, ...rest]) => [`${name}.${path}`, ...rest])
      : [[name, field, values[name]]],
  );
}
