import { doc, editorOnly } from '../fields/editor-only';
import { choice, type ChoiceField, curve, type CurveField, gradient, type GradientField } from '../fields/fields';
import { Vec4 } from '../../shaders/language/vectors';
import { defineModule, type Inputs } from './module';
import { addsNoReach } from './reach';

const streams = ['custom1', 'custom2'] as const;
const components = ['X', 'Y', 'Z', 'W'] as const;

type StreamName = (typeof streams)[number];
type StreamFields<Name extends StreamName> = Record<`${Name}Mode`, ChoiceField<'disabled' | 'vector' | 'color'>> &
  Record<`${Name}${(typeof components)[number]}`, CurveField> &
  Record<`${Name}Color`, GradientField>;

function streamFields<Name extends StreamName>(name: Name, label: string): StreamFields<Name> {
  const mode = `${name}Mode`;
  const vector = components.map((part) => [
    name + part,
    curve(0, {
      label: doc(`${label} ${part}`),
      sees: 'customData',
      when: editorOnly({ [mode]: ['vector'] }),
      help: doc(`The vector's ${part}.`),
    }),
  ]);
  return {
    [mode]: choice(['disabled', 'vector', 'color'], {
      label: doc(label),
      help: doc('Whether it holds four numbers or a colour.'),
    }),
    ...Object.fromEntries(vector),
    [`${name}Color`]: gradient([1, 1, 1, 1], {
      label: doc(`${label} Color`),
      sees: 'customData',
      when: editorOnly({ [mode]: ['color'] }),
      help: doc('The colour, as sRGB and alpha.'),
    }),
  } as StreamFields<Name>;
}

const streamRows = (i: number): Record<string, string> => ({
  [`custom${i + 1}Mode`]: `mode${i}`,
  [`custom${i + 1}Color`]: `color${i}`,
  ...Object.fromEntries(components.map((axis, part) => [`custom${i + 1}${axis}`, `vector${i}_${part}`])),
});
const streamRest = (i: number): Record<string, unknown> => ({
  [`vectorComponentCount${i}`]: 4,
  [`colorLabel${i}`]: 'Color',
  ...Object.fromEntries(components.map((axis, part) => [`vectorLabel${i}_${part}`, axis])),
});

const fields = { ...streamFields('custom1', 'Custom 1'), ...streamFields('custom2', 'Custom 2') };

export type CustomInputs = Inputs<typeof fields>;

export function customStream(inputs: CustomInputs, name: StreamName): Vec4 | undefined {
  const mode = inputs[`${name}Mode`];
  if (mode === 'vector') return new Vec4(components.map((part) => inputs[`${name}${part}`].overLife()));
  return mode === 'color' ? inputs[`${name}Color`].overLife() : undefined;
}

/** Two streams of four numbers, sampled at age / lifetime. */
export const customData = defineModule({
  title: doc('Custom Data'),
  help: doc("Values over each particle's lifetime, for expressions, scripts and a game's own use."),
  notes: editorOnly([
    'A snapshot of a particle has `custom1` and `custom2`, each four numbers, for the streams that are on. They are worked out only when read, so they cost nothing while playing. A field whose value is the [expression](../expressions.md) `custom1.x` follows that number, so Custom Data can drive a material.',
    'A vector always has four components; there is no `vectorComponentCount`.',
  ]),
  fields,
  look(inputs, { look }) {
    // A script's share is there already.
    for (const name of streams) look[name] = customStream(inputs, name)?.add(look[name] ?? 0) ?? look[name];
  },
  reach: addsNoReach,
  unity: editorOnly({
    block: 'CustomDataModule',
    rows: { ...streamRows(0), ...streamRows(1) },
    rest: { ...streamRest(0), ...streamRest(1) },
  }),
});
