import { dequal } from 'dequal';
import type { Say } from '../../../base/report';
import type { ColorSettings } from '../format/color-settings';
import { numberAt, type Raw } from '../format/raw';

/** Renderers gained Apply Active Color Space with this version, in Unity 2018. */
export const isBefore2018 = (renderer: Raw): boolean => numberAt(renderer, 'serializedVersion', 1) < 6;

/** The colour space that a prefab was made in. Where the project does not say, it is the usual one of the prefab's day. */
export class ColorSpace {
  readonly name: 'gamma' | 'linear';

  constructor(
    readonly settings: ColorSettings,
    renderers: readonly Raw[],
  ) {
    this.name = settings.space ?? (renderers.length > 0 && renderers.every(isBefore2018) ? 'gamma' : 'linear');
  }

  /** Reports a guess only where it makes a difference. */
  choose<Value>(values: { gamma: Value; linear: Value }, say: Say): Value {
    if (!this.settings.space && !dequal(values.gamma, values.linear)) {
      say(
        'approximated',
        `Its colours are read as in a ${this.name === 'gamma' ? 'Gamma' : 'Linear'} project, since no ProjectSettings.asset was found as text.`,
      );
    }
    return values[this.name];
  }

  /** For numbers that Unity hands to a shader undecoded: a Linear project takes them as linear light. */
  isLinear(say: Say): boolean {
    return this.choose({ gamma: false, linear: true }, say);
  }
}
