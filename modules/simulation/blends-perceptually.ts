import { defaultsOf } from '../fields/fields';
import type { Gradient } from '../fields/values';
import type { System } from '../format/effect';
import { leavesOf } from '../stack/material-fields';
import { valueAt } from '../stack/material-looks';
import { stackEntries } from '../stack/stack';

const gradientFields = stackEntries.flatMap(([module, { fields }]) =>
  leavesOf(fields, defaultsOf(fields)).flatMap(([path, { kind }]) => (kind === 'gradient' ? `${module}.${path}` : [])),
);

export const blendsPerceptually = (system: System): boolean =>
  gradientFields.some((path) =>
    Object.values(valueAt(system, path) as Partial<Gradient>[]).some(({ mode }) => mode === 'perceptualBlend'),
  );
