/** EmitParams inside the birth kernel. They are values with flags, so an `emit` compiles nothing, and other births skip them. */
import { onlyWhere } from '../../shaders/language/kernel';
import { randomDirection } from '../../shaders/language/math';
import { type Bool, type Expression, float } from '../../shaders/language/scalars';
import { broadcast, vec3, type Vec3, vec4 } from '../../shaders/language/vectors';
import type { Attribute } from '../stack/attribute';
import * as attributes from '../stack/attributes';
import type { ParticleState } from '../stack/attributes';
import { randomOf } from './bound-stack';
import { overrideSlot, parameters, slot } from '../stack/slots';

type Slot = keyof typeof overrideSlot;

const isSet = (name: Slot): Bool => parameters.int(slot.overridden).and(overrideSlot[name].bit).greater(0);
const values = parameters.plus(parameters.int(slot.overrides));

/** `shapeOffset` is the particle's place relative to the emitter, in simulation space. */
export function applyOverrides(state: ParticleState, shapeOffset: Vec3, wide: boolean): void {
  const override = <Given extends Expression<Given>, T extends Expression<T>>(
    name: Slot,
    shape: Given,
    attribute: Attribute<T>,
    convert: (given: Given) => T,
  ): void => {
    const width = shape.nodes().length;
    const parts = shape.nodes().map((_, i) => {
      const [min, max] = [i, width + i].map((word) => values.float(overrideSlot[name].word + word));
      // Vectors draw a share for each axis; colours draw one for all channels.
      return max
        .sub(min)
        .mul(randomOf(state, `emit.${name}.${width === 3 ? i : 0}`))
        .add(min).node;
    });
    const given = onlyWhere(isSet(name), shape, () => shape.withNodes(parts));
    state.set(attribute, isSet(name).select(convert(given), state.get(attribute)));
  };
  const [scalar, vector] = [float(0), broadcast(0)];
  const same = <T>(given: T): T => given;
  const heading = onlyWhere(isSet('randomDirection'), vector, () =>
    randomDirection(randomOf(state, 'emit.around'), randomOf(state, 'emit.z')),
  );

  override('position', vector, attributes.position, (place) =>
    place.add(isSet('applyShapeToPosition').select(shapeOffset, vector)),
  );
  override('velocity', vector, attributes.velocity, same);
  override('randomDirection', scalar, attributes.velocity, (speed) => heading.mul(speed));
  override('startLifetime', scalar, attributes.lifetime, (seconds) =>
    seconds.mul(parameters.float(slot.stepsPerSecond)),
  );
  override('startSize', scalar, attributes.startSize, broadcast);
  override('startColor', vec4(vector, 0), attributes.startColor, same);
  override('rotation', scalar, attributes.rotation, (roll) => vec3(0, 0, roll));
  if (!wide) return;
  override('startSize3D', vector, attributes.startSize, same);
  override('rotation3D', vector, attributes.rotation, same);
  override('angularVelocity', scalar, attributes.startSpin, (rate) => vec3(0, 0, rate));
  override('angularVelocity3D', vector, attributes.startSpin, same);
}
