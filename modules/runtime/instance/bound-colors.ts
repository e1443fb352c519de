/** A material's colours that are expressions, worked out for one instance. Each ramp makes a material of its own. */
import { memoized } from '../../base/memoized';
import { RecentCache } from '../../base/recent-cache';
import type { CheckedExpression } from '../../fields/expressions/formulas';
import { playedText } from '../../fields/expressions/drafts';
import type { Field } from '../../fields/fields';
import { formulas } from '../../fields/formula';
import type { Parameter } from '../../fields/parameters';
import type { ExpressionValue } from '../../fields/values';
import type { System } from '../../format/effect';
import { mapValues } from '../../format/expressions';
import type { SystemSimulation } from '../../simulation/system-simulation';
import { materialFields, type MaterialSettings } from '../../stack/material-fields';
import { drawnMoment, liveColorOf } from './live-color';

/** Of a ramp that is more than a gradient's name. */
const rampKeys = 16;

const formulaOf = (value: ExpressionValue): CheckedExpression => formulas.get(value) as CheckedExpression;

function mapColors(
  material: MaterialSettings,
  change: (value: ExpressionValue, field: Field) => unknown,
): MaterialSettings {
  return mapValues(materialFields, material, (value, field) =>
    field.onHost ? change(value, field) : value,
  ) as MaterialSettings;
}

const readBy = (value: ExpressionValue): Parameter[] =>
  formulaOf(value).inputs.flatMap(({ source }) => (typeof source === 'object' ? source : []));

/** Those that any colour reads, and those that a ramp does. */
const parametersOf = memoized((material: MaterialSettings) => {
  const read = { all: [] as Parameter[], ofRamps: [] as Parameter[] };
  mapColors(material, (value, { kind }) => {
    read.all.push(...readBy(value));
    if (kind !== 'color') read.ofRamps.push(...readBy(value));
    return value;
  });
  return read;
});

function liveOrFixed(value: ExpressionValue): unknown {
  const read = readBy(value);
  if (read.length === 0) return value;
  const text = playedText(value.expression).trim();
  return liveColorOf(value, read.find(({ name, type }) => type === 'color' && name === text)?.name);
}

/** So that instances with the same values share a row of their draw. */
const resolvedOf = memoized<MaterialSettings, RecentCache<MaterialSettings>>(() => new RecentCache(64));

const color = new Float64Array(4);

export class BoundColors {
  /** Those that its ramps read. */
  private readonly parameters: readonly Parameter[];
  /** Four for each parameter. */
  private readonly numbers: Float64Array;
  private readonly gradients: unknown[] = [];

  private constructor(
    private readonly simulation: SystemSimulation,
    parameters: readonly Parameter[],
  ) {
    this.parameters = parameters;
    this.numbers = new Float64Array(4 * parameters.length);
  }

  /** There are none if no colour reads a parameter, since each then has its value anywhere. */
  static of(simulation: SystemSimulation): BoundColors | undefined {
    const { material, trailMaterial } = simulation.system;
    const read = [material, trailMaterial].map(parametersOf);
    if (read.every(({ all }) => all.length === 0)) return undefined;
    return new BoundColors(simulation, [...new Set(read.flatMap(({ ofRamps }) => ofRamps))]);
  }

  /** With live colours, and the ramps of the drawn moment, in place of the expressions. */
  get system(): System {
    const { system } = this.simulation;
    this.haveChanged();
    const key = JSON.stringify([this.parameters.map(({ name }) => name), [...this.numbers], this.gradients]);
    const resolved = (material: MaterialSettings): MaterialSettings =>
      resolvedOf(material).get(key, () =>
        mapColors(material, (value, { kind }) =>
          kind === 'color'
            ? liveOrFixed(value)
            : { gradient: formulaOf(value).gradient(rampKeys, drawnMoment(this.simulation)) },
        ),
      );
    return { ...system, material: resolved(system.material), trailMaterial: resolved(system.trailMaterial) } as System;
  }

  /** Since the last call. */
  haveChanged(): boolean {
    const values = this.simulation.timeline.parameters!;
    const { parameters, numbers, gradients } = this;
    let isChanged = false;
    for (let i = 0; i < parameters.length; i++) {
      const { name, type } = parameters[i];
      color.fill(0);
      if (type === 'number') color[0] = values.number(name, 'now');
      else if (type === 'color') values.color(name, 'now', color);
      else if (gradients[i] !== (gradients[i] = values.gradient(name, 'now'))) isChanged = true;
      for (let part = 0; part < 4; part++) {
        isChanged ||= numbers[4 * i + part] !== color[part];
        numbers[4 * i + part] = color[part];
      }
    }
    return isChanged;
  }
}
