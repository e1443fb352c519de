import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { choice, color, integer, range, toggle, type Values, vector } from '../../../modules/fields/fields';
import { allSystems, type Effect, type PlacedSystem } from '../../../modules/format/effect';
import { linksOf } from '../../../modules/format/links';
import type { EmitParams } from '../../../modules/simulation/emit-params';
import { Pose } from '../../../modules/base/pose';
import { colorOf } from '../../../modules/fields/formula';

const fromModules = 'Otherwise it comes from the modules.';

/** The arguments of a game's `emit` call. */
export const burstFields = {
  count: integer(50, { min: 1, max: 1_000_000, help: 'Particles in one burst, as far as Max Particles allows.' }),
  applyShape: toggle(false, { help: 'Move the shape to the clicked place. Otherwise all start exactly there.' }),
  velocityMode: choice(['randomDirection', 'vector', 'fromModules'], { label: 'Velocity', help: 'At birth.' }),
  speed: range([1, 4], { unit: 'm/s', when: { velocityMode: ['randomDirection'] }, help: 'Drawn for each particle.' }),
  velocity: vector([0, 4, 0], { label: 'Vector', when: { velocityMode: ['vector'] }, help: 'In simulation space.' }),
  setLifetime: toggle(false, { help: fromModules }),
  lifetime: range([0.5, 1], { unit: 's', min: 0, when: { setLifetime: [true] }, help: 'Drawn for each particle.' }),
  setSize: toggle(false, { help: fromModules }),
  size: range([0.1, 0.3], { unit: 'm', min: 0, when: { setSize: [true] }, help: 'Drawn for each particle.' }),
  setColor: toggle(false, { help: fromModules }),
  color: color([1, 0.9, 0.2, 1], { when: { setColor: [true] }, help: 'At birth.' }),
  setRotation: toggle(false, { help: fromModules }),
  rotation: range([0, 360], { unit: '°', when: { setRotation: [true] }, help: 'Drawn for each particle.' }),
};

export interface Burst {
  /** Depth first. */
  readonly systemIndex: number;
  readonly settings: Values<typeof burstFields>;
  /** In the world. With none, the shape places the particles. */
  readonly place?: Vector3;
}

function poseInEffect({ system, ancestors }: PlacedSystem): Pose {
  return ancestors.reduceRight(
    (pose, { transform }) => pose.applyParent(Pose.of(transform)),
    Pose.of(system.transform),
  );
}

/** `emit` takes its position in the system's simulation space. */
function inSimulationSpace(place: Vector3, effect: Effect, index: number, effectToWorld: Matrix): Vector3 {
  const all = allSystems(effect);
  const { main, transform } = all[index].system;
  if (main.simulationSpace === 'world') return place;
  const owner = main.simulationSpace === 'local' ? index : linksOf(all)[index].customSpace;
  const pose = owner === undefined ? new Pose() : poseInEffect(all[owner]);
  pose.applyParent(new Pose().setMatrix(effectToWorld.m));
  if (main.simulationSpace === 'custom' || main.scalingMode === 'shape') pose.resize(new Pose());
  else if (main.scalingMode === 'local') pose.resize(Pose.of(transform));
  return Vector3.TransformCoordinates(place, Matrix.FromArray(pose.matrix()).invert());
}

export function emitParamsOf(
  { systemIndex, settings, place }: Burst,
  effect: Effect,
  effectToWorld: Matrix,
): EmitParams {
  const span = ([min, max]: readonly [number, number]): { min: number; max: number } => ({ min, max });
  const velocities = {
    randomDirection: { randomDirection: span(settings.speed) },
    vector: settings.velocity,
    fromModules: undefined,
  };
  return {
    position: place && inSimulationSpace(place, effect, systemIndex, effectToWorld),
    applyShapeToPosition: settings.applyShape,
    velocity: velocities[settings.velocityMode],
    startLifetime: settings.setLifetime ? span(settings.lifetime) : undefined,
    startSize: settings.setSize ? span(settings.size) : undefined,
    startColor: settings.setColor ? colorOf(settings.color) : undefined,
    rotation: settings.setRotation ? span(settings.rotation) : undefined,
  };
}
