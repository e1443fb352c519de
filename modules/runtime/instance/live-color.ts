/** A material's colour that reads parameters. Each draw works it out for each system, so setting one rebuilds nothing. */
import { Clock } from '../../../shaders/language/shader/values';
import { brightest } from '../../../shaders/particle/record';
import { unmoved } from '../../base/pose';
import { srgbToLinear } from '../../fields/color-spaces';
import { type Formula, formulas, type HostMoment } from '../../fields/formula';
import type { ExpressionValue } from '../../fields/values';
import type { SystemSimulation } from '../../simulation/system-simulation';
import type { LiveColor } from '../../stack/features/feature';
import type { LiveValue } from '../draws/value-table';

const moment = {
  time: 0,
  seconds: 0,
  isDrawn: true,
  emitterPose: unmoved,
  effectPose: unmoved,
  parameters: undefined as HostMoment['parameters'],
};

/** A material's colours see nothing but parameters. It holds until the next call. */
export function drawnMoment({ timeline }: SystemSimulation): HostMoment {
  moment.parameters = timeline.parameters;
  return moment;
}

/** In sRGB. A row's floats are written in order, so red leaves it here for the other channels. */
const color = new Float64Array(4);

class Channel extends Clock implements LiveValue {
  constructor(
    private readonly formula: Formula,
    /** The colour parameter, if the text is only its name. */
    private readonly named: string | undefined,
    private readonly channel: number,
    private readonly gain: number,
  ) {
    super(0, 0);
  }

  write(floats: Float32Array, at: number, system: SystemSimulation): void {
    const { channel, named } = this;
    if (channel === 0 && named) system.timeline.parameters!.color(named, 'now', color);
    else if (channel === 0) color.set(this.formula.evaluate(0, 0, drawnMoment(system)));
    moment.parameters = undefined;
    floats[at] = channel < 3 ? Math.min(srgbToLinear(color[channel]) * this.gain, brightest) : color[3];
  }
}

export function liveColorOf(value: ExpressionValue, named: string | undefined): LiveColor {
  const formula = formulas.get(value)!;
  const live: LiveColor = {
    ...value,
    channels: (gain) => [0, 1, 2, 3].map((channel) => new Channel(formula, named, channel, gain)),
  };
  formulas.set(live, formula);
  return live;
}
