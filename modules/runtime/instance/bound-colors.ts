/** A material's colours that are expressions, worked out for one instance. Each set of values is a material of its own. */
import { memoized } from '../../base/memoized';
import { RecentCache } from '../../base/recent-cache';
import type { CheckedExpression } from '../../fields/expressions/formulas';
import type { Field } from '../../fields/fields';
import { formulas, type HostMoment } from '../../fields/formula';
import type { Parameter } from '../../fields/parameters';
import type { ExpressionValue } from '../../fields/values';
import type { System } from '../../format/effect';
import { mapValues } from '../../format/expressions';
import type { SystemSimulation } from '../../simulation/system-simulation';
import { materialFields, type MaterialSettings } from '../../stack/material-fields';
import { unmoved } from '../../base/pose';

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

const parametersOf = memoized((material: MaterialSettings): Parameter[] => {
  const read = new Set<Parameter>();
  mapColors(material, (value) => {
    for (const { source } of formulaOf(value).inputs) if (typeof source === 'object') read.add(source);
    return value;
  });
  return [...read];
});

/** So that instances with the same values share a row of their draw. */
const resolvedOf = memoized<MaterialSettings, RecentCache<MaterialSettings>>(() => new RecentCache(64));

const color = new Float64Array(4);

export class BoundColors {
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
    const parameters = [...new Set([material, trailMaterial].flatMap(parametersOf))];
    return parameters.length > 0 ? new BoundColors(simulation, parameters) : undefined;
  }

  /** With the values of the drawn moment in place of the expressions. */
  get system(): System {
    const { system, timeline } = this.simulation;
    this.haveChanged();
    const moment: HostMoment = {
      time: 0,
      seconds: 0,
      isDrawn: true,
      emitterPose: unmoved,
      effectPose: unmoved,
      parameters: timeline.parameters,
    };
    const key = JSON.stringify([this.parameters.map(({ name }) => name), [...this.numbers], this.gradients]);
    const resolved = (material: MaterialSettings): MaterialSettings =>
      resolvedOf(material).get(key, () =>
        mapColors(material, (value, { kind }) =>
          kind === 'color'
            ? [...formulaOf(value).evaluate(0, 0, moment)]
            : { gradient: formulaOf(value).gradient(rampKeys, moment) },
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
