import type { Vector3 } from '../fields/values';
import { mirror } from './handedness';
import type { EventReport } from './results';

export function mirrorMotion<T extends { position: Vector3; velocity: Vector3; normal?: Vector3 }>(thing: T): T {
  const { position, velocity, normal } = thing;
  return {
    ...thing,
    position: mirror(position),
    velocity: mirror(velocity),
    ...(normal && { normal: mirror(normal) }),
  };
}

export function mirrorReport(report: EventReport): EventReport {
  return { ...report, events: report.events.map(mirrorMotion) };
}
