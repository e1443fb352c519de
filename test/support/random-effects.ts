/** Random valid effects, built from the field declarations, so that a new module is covered as soon as it exists. */
import fc from 'fast-check';
import type { Field, Fields } from '../../modules/fields/fields';
import { record as recordSchema, shapeOf } from '../../modules/fields/schema';
import { validate } from '../../modules/fields/validate';
import { gradientBlends, wrapModes } from '../../modules/fields/values';
import { transformFields } from '../../modules/format/effect';
import { materialFields, type MaterialSettings } from '../../modules/stack/material-fields';
import { looksOf, mostLooks } from '../../modules/stack/material-looks';
import { stack, stackEntries } from '../../modules/stack/stack';

const hundredths = (min: number, max: number) =>
  fc.integer({ min: Math.ceil(min * 100), max: Math.floor(max * 100) }).map((value) => value / 100);
const unit = hundredths(0, 1);
const listOf = <T>(item: fc.Arbitrary<T>, minLength: number, maxLength = minLength) =>
  fc.array(item, { minLength, maxLength });
const record = (shape: Record<string, fc.Arbitrary<unknown>>, requiredKeys = Object.keys(shape)) =>
  fc.record(shape, { requiredKeys, noNullPrototype: true });

/** Values of the size that artists use, with zero turning up often. */
function numberFor(field: { min: number; max: number; default: unknown; unit?: string }) {
  const reach = field.unit?.includes('°') ? 360 : 3 * Math.max(1, Math.abs(Number(field.default)) || 1);
  const spread = hundredths(Math.max(field.min, -reach), Math.min(field.max, reach));
  return fc.oneof({ arbitrary: spread, weight: 7 }, { arbitrary: fc.constant(Math.max(field.min, 0)), weight: 1 });
}

function curveFor(value: fc.Arbitrary<number>) {
  const slope = fc.oneof(hundredths(-4, 4), fc.constant('Infinity'));
  const key = record({ time: unit, value, inSlope: slope, outSlope: slope, inWeight: unit, outWeight: unit }, [
    'time',
    'value',
  ]);
  const keys = listOf(key, 1, 4);
  const options = {
    multiplier: hundredths(0, 2),
    preWrapMode: fc.constantFrom(...wrapModes),
    postWrapMode: fc.constantFrom(...wrapModes),
  };
  return fc.oneof(
    value,
    record({ min: value, max: value }),
    record({ curve: keys, ...options }, ['curve']),
    record({ minCurve: keys, maxCurve: keys, ...options }, ['minCurve', 'maxCurve']),
  );
}

const rgba = listOf(unit, 4);
const gradient = record(
  {
    mode: fc.constantFrom(...gradientBlends),
    colors: listOf(record({ time: unit, color: listOf(unit, 3) }), 1, 4),
    alphas: listOf(record({ time: unit, alpha: unit }), 1, 4),
  },
  ['colors', 'alphas'],
);

/** Prewarming a long or slow loop would take thousands of steps. */
const narrowed = new Map<Field, fc.Arbitrary<number>>([
  [stack.main.fields.duration, hundredths(0.01, 2)],
  [stack.main.fields.simulationSpeed, fc.constantFrom(0, 0.5, 1, 1, 2.5)],
]);

export function valueFor(field: Field): fc.Arbitrary<unknown> {
  switch (field.kind) {
    case 'number':
      return numberFor(field);
    case 'integer':
      return fc.integer({
        min: Math.max(field.min, 0),
        max: Math.min(field.max, Math.max(4, Math.floor(field.default / 10))),
      });
    case 'vector':
      return listOf(numberFor(field), field.default.length);
    case 'range':
      return listOf(numberFor(field), 2);
    case 'color':
      return rgba;
    case 'flags':
      return fc.subarray([...field.options]);
    case 'model':
      return fc.constantFrom('builtin:box', 'builtin:sphere');
    case 'system':
    case 'parameter':
    case 'script':
      return fc.constant('');
    case 'curve':
      return curveFor(numberFor(field));
    case 'gradient':
      return fc.oneof(
        rgba,
        record({ min: rgba, max: rgba }),
        record({ gradient }),
        record({ minGradient: gradient, maxGradient: gradient }),
        record({ randomColor: gradient }),
      );
    case 'toggle':
      return fc.boolean();
    case 'text':
      // In a module it names a mesh or an animation, and there are none.
      return fc.constant('');
    case 'image':
      return fc.constantFrom('', 'builtin:white', '../art/ควัน 1.png');
    case 'choice':
      return fc.constantFrom(...field.options);
    case 'group':
      return valuesFor(field.fields);
    case 'list':
      return listOf(valuesFor(field.item), 0, Math.min(3, field.maxLength));
  }
}

/** Each field is set or left out. */
function valuesFor(fields: Fields) {
  return record(
    Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, narrowed.get(field) ?? valueFor(field)])),
    [],
  );
}

const sometimes = (percent: number) => fc.noBias(fc.nat(99)).map((roll) => roll < percent);

/** Only so many numbers of a material may differ between particles, so its last layers go until it is within that. */
function withinLooks(values: Record<string, unknown>): object {
  const material = validate<MaterialSettings>(recordSchema(shapeOf(materialFields)), values);
  if (looksOf(material).length <= mostLooks) return values;
  const last = Object.keys(values).findLast((name) => materialFields[name].kind === 'group');
  return withinLooks(Object.fromEntries(Object.entries(values).filter(([name]) => name !== last)));
}

function systemOf(name: fc.Arbitrary<string>, children: fc.Arbitrary<unknown>) {
  const modules = stackEntries.map(([moduleName, { fields, alwaysOn }]) => {
    const enabled = sometimes(alwaysOn ? 100 : moduleName === 'emission' ? 90 : 35);
    const values = /material$/i.test(moduleName) ? valuesFor(fields).map(withinLooks) : valuesFor(fields);
    return [moduleName, fc.tuple(values, enabled).map(([values, on]) => ({ ...values, enabled: on }))];
  });
  return record({ name, transform: valuesFor(transformFields), ...Object.fromEntries(modules), children });
}

const child = systemOf(fc.constant('Child'), fc.constant([]));
const link = valuesFor(stack.subEmitters.fields.subEmitters.item).map((entry) => ({ ...entry, emitter: 'Child' }));

/** Gives the child a burst, without which most kinds of link would emit nothing. */
function linked(parent: any, emitted: any, subEmitters: object[]) {
  const emission = {
    ...emitted.emission,
    enabled: true,
    bursts: [{ count: { min: 1, max: 5 } }, ...(emitted.emission.bursts ?? [])],
  };
  return { ...parent, subEmitters: { subEmitters }, children: [{ ...emitted, emission }] };
}

const single = systemOf(fc.string({ unit: 'binary', maxLength: 12 }), fc.constant([]));

/** The JSON of a system: alone, with a child, or with a sub-emitter. */
export const randomSystem: fc.Arbitrary<object> = fc.oneof(
  single,
  fc.tuple(single, child).map(([parent, below]) => ({ ...parent, children: [below] })),
  { arbitrary: fc.tuple(single, child, listOf(link, 1, 2)).map((parts) => linked(...parts)), weight: 2 },
);

/** Something for `world` collision to hit. */
export const randomWorld = {
  colliders: [
    { shape: 'plane', position: [0, -1, 0] },
    { shape: 'sphere', position: [0, 0, 3], radius: 2 },
  ],
} as const;
