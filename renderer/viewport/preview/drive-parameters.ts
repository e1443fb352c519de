import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { ToolInstance } from '../../../modules/babylon/tool-instance';
import type { Vector3 as Place } from '../../../modules/fields/values';
import type { StandIn } from './stand-in';

/** Sets an instance's parameters for a moment. */
export interface Driver {
  readonly isActive: boolean;
  /** Changes count as of `from`, so that one made after a step acts from the next. */
  drive(from: number, to: number): void;
}

export function driverOf(instance: ToolInstance, standIn: StandIn): Driver {
  const inWorld = (place: Place): Vector3 =>
    Vector3.TransformCoordinates(new Vector3(...place), instance.root.computeWorldMatrix(true));
  return {
    get isActive() {
      return instance.parameters.some((parameter) => standIn.drives(parameter));
    },
    drive(from, to) {
      for (const parameter of instance.parameters.filter((each) => standIn.drives(each))) {
        const { name, type } = parameter;
        const value = standIn.playedAt(parameter, from, to);
        // Until its first change it has the default, which an edit may yet alter.
        if (value === undefined) instance.set(name, null);
        else if (type === 'point') instance.set(name, inWorld(value as Place));
        else instance.set(name, type === 'path' ? (value as Place[]).map(inWorld) : value);
      }
    },
  };
}
