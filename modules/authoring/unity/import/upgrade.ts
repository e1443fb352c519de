/** Rewrites older layouts as Unity 6 has them. Many changes came with no new version, so most tests are for the field. */
import { isRecord } from '../../../fields/schema';
import { at, listAt, numberAt, put, type Raw, recordAt, referenceAt } from '../format/raw';
import { isBefore2018 } from './color-space';

const renamed = {
  speed: 'simulationSpeed',
  'ShapeModule.randomDirection': 'ShapeModule.randomDirectionAmount',
  'UVModule.randomRow': 'UVModule.rowMode',
  'ExternalForcesModule.multiplier': 'ExternalForcesModule.multiplierCurve',
  'CollisionModule.dampen': 'CollisionModule.m_Dampen',
  'CollisionModule.bounce': 'CollisionModule.m_Bounce',
  'CollisionModule.energyLossOnCollision': 'CollisionModule.m_EnergyLossOnCollision',
  'InitialModule.inheritVelocity': 'InheritVelocityModule.m_Curve',
};

/** Each emitted from the surface of the shape that replaced it. */
const shells: Record<number, number> = { 1: 0, 3: 2, 7: 4, 9: 8, 11: 10 };
const boxes = [5, 15, 16];
const meshes = [6, 13, 14];

function upgradeShape(shape: Raw): void {
  for (const name of ['radius', 'arc']) if (typeof shape[name] === 'string') shape[name] = { value: shape[name] };
  const type = numberAt(shape, 'type', 4);
  if (type in shells) Object.assign(shape, { type: shells[type], radiusThickness: 0 });
  if (boxes.includes(type) && shape.boxX) shape.m_Scale ??= { x: shape.boxX, y: shape.boxY, z: shape.boxZ };
  if (meshes.includes(type) && shape.m_MeshScale)
    shape.m_Scale ??= { x: shape.m_MeshScale, y: shape.m_MeshScale, z: shape.m_MeshScale };
}

function upgradeEmission(emission: Raw): void {
  if (emission.rate) {
    const isByDistance = numberAt(emission, 'm_Type') === 1;
    emission.rateOverTime ??= isByDistance ? 0 : emission.rate;
    emission.rateOverDistance ??= isByDistance ? emission.rate : 0;
  }
  emission.m_Bursts ??= [0, 1, 2, 3]
    .slice(0, numberAt(emission, 'm_BurstCount'))
    .map((i) => ({ time: emission[`time${i}`], minCount: emission[`cnt${i}`], maxCount: emission[`cntmax${i}`] }));
  for (const burst of listAt(emission, 'm_Bursts').filter(isRecord)) {
    const { minCount, maxCount = minCount } = burst;
    if (minCount)
      burst.countCurve ??= { minMaxState: minCount === maxCount ? 0 : 3, minScalar: minCount, scalar: maxCount };
  }
}

function upgradeSystem(system: Raw): void {
  for (const [old, current] of Object.entries(renamed)) {
    if (at(system, old) !== undefined && at(system, current) === undefined) put(system, current, at(system, old));
  }
  if (numberAt(system, 'InitialModule.inheritVelocity') !== 0) put(system, 'InheritVelocityModule.enabled', 1);
  // It was a toggle, on for local space.
  if (numberAt(system, 'serializedVersion', 1) < 5)
    system.moveWithTransform = 1 - numberAt(system, 'moveWithTransform', 1);
  system.scalingMode ??= 2;
  upgradeShape(recordAt(system, 'ShapeModule'));
  upgradeEmission(recordAt(system, 'EmissionModule'));

  const slots = (block: Raw, name: string): unknown[] => [0, 1, 2, 3, 4, 5].map((i) => block[name + i]);
  const [collision, trigger, links] = ['CollisionModule', 'TriggerModule', 'SubModule'].map((name) =>
    recordAt(system, name),
  );
  collision.m_Planes ??= slots(collision, 'plane');
  trigger.primitives ??= slots(trigger, 'collisionShape');
  links.subEmitters ??= ['Birth', 'Collision', 'Death'].flatMap((event, type) =>
    [`subEmitter${event}`, `subEmitter${event}1`]
      .filter((slot) => referenceAt(links, slot))
      .map((slot) => ({ emitter: links[slot], type })),
  );
}

/** Before 5.5, a trail or a line had a width at each end, and evenly spaced colours. */
function upgradeStrip(renderer: Raw, widths: unknown[], colors: unknown[]): void {
  if (widths[0] === undefined) return;
  const slope = Number(widths[1]) - Number(widths[0]);
  const keys = widths.map((value, time) => ({ time, value, inSlope: slope, outSlope: slope }));
  const colorGradient: Raw = { m_NumColorKeys: colors.length, m_NumAlphaKeys: colors.length };
  colors.forEach((color, i) => {
    const time = (65535 * i) / (colors.length - 1);
    Object.assign(colorGradient, { [`key${i}`]: color, [`ctime${i}`]: time, [`atime${i}`]: time });
  });
  renderer.m_Parameters = { widthCurve: { m_Curve: keys }, colorGradient };
}

/** Changes `data` in place, and returns it. */
export function upgrade(type: string, data: Raw): Raw {
  if (type === 'ParticleSystem') upgradeSystem(data);
  if (type === 'TrailRenderer')
    upgradeStrip(data, [data.m_StartWidth, data.m_EndWidth], Object.values(recordAt(data, 'm_Colors')));
  if (type === 'LineRenderer') {
    const { startWidth, endWidth, m_StartColor, m_EndColor } = recordAt(data, 'm_Parameters');
    upgradeStrip(data, [startWidth, endWidth], [m_StartColor, m_EndColor]);
  }
  if (type === 'ParticleSystemRenderer' && isBefore2018(data)) data.m_ApplyActiveColorSpace ??= 0;
  // Before 2017, a mesh followed its emitter whatever the alignment said.
  if (
    type === 'ParticleSystemRenderer' &&
    numberAt(data, 'serializedVersion', 1) < 4 &&
    numberAt(data, 'm_RenderMode') === 4
  ) {
    data.m_RenderAlignment = 2;
  }
  return data;
}
