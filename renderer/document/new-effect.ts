import { ramp } from '../../modules/fields/values';
import { type Effect, formatName, formatVersion, type System } from '../../modules/format/effect';
import { effectFromJson } from '../../modules/format/read';

function effectOf(name: string, settings: object[]): Effect {
  const systems = settings.map((system) => ({ backend: 'auto', ...system }));
  return effectFromJson({ format: formatName, version: formatVersion, name, systems });
}

const upward = [-90, 0, 0];

/** A soft white plume: plain enough to turn into anything. */
export function newSystem(): System {
  const plume = {
    main: { startLifetime: 2, startSpeed: 1.5, startSize: 0.2 },
    emission: { rateOverTime: 20 },
    shape: { radius: 0.2, rotation: upward },
  };
  return effectOf('', [plume]).systems[0];
}

/** Small sparks that stay where they are born. An event fires the burst, and a birth link runs the rate as well. */
export function newSubEmitter(): System {
  const sparks = {
    name: 'Sub Emitter',
    main: {
      startLifetime: { min: 0.3, max: 0.7 },
      startSpeed: { min: 0.3, max: 1 },
      startSize: 0.05,
      simulationSpace: 'world',
      maxParticles: 10_000,
    },
    emission: { rateOverTime: 10, bursts: [{ count: 10 }] },
    shape: { shapeType: 'sphere', radius: 0.01 },
  };
  return effectOf('', [sparks]).systems[0];
}

/** Embers that drift up from the edge of a dissolving mesh. */
export function newEdgeSystem(dissolvingMesh: string): System {
  const embers = {
    name: 'Edge',
    main: {
      startLifetime: { min: 0.5, max: 1.2 },
      startSpeed: { min: 0.05, max: 0.3 },
      startSize: { min: 0.015, max: 0.04 },
      startColor: [1, 0.55, 0.15, 1],
      gravityModifier: -0.06,
      simulationSpace: 'world',
    },
    emission: { rateOverTime: 300 },
    shape: { shapeType: 'dissolveEdge' },
    sizeOverLifetime: { size: { curve: ramp(1, 0) } },
    material: { blend: 'additive', intensity: 5 },
  };
  const [system] = effectOf('', [embers]).systems;
  return { ...system, shape: { ...system.shape, dissolvingMesh } };
}

/** A fountain of embers. */
export function newEffect(): Effect {
  const colors = [
    { time: 0, color: [1, 0.9, 0.6] },
    { time: 0.35, color: [1, 0.55, 0.15] },
    { time: 1, color: [0.85, 0.15, 0.1] },
  ];
  const alphas = [
    { time: 0, alpha: 0 },
    { time: 0.08, alpha: 1 },
    { time: 0.6, alpha: 1 },
    { time: 1, alpha: 0 },
  ];
  const curve = [
    { time: 0, value: 1, outSlope: 0 },
    { time: 1, value: 0.2, inSlope: -1.6 },
  ];
  const embers = {
    name: 'Embers',
    main: {
      startLifetime: { min: 1, max: 1.9 },
      startSpeed: { min: 2, max: 4 },
      startSize: { min: 0.04, max: 0.14 },
      gravityModifier: 0.35,
    },
    emission: { rateOverTime: 300 },
    shape: { angle: 20, radius: 0.08, rotation: upward },
    colorOverLifetime: { color: { gradient: { colors, alphas } } },
    sizeOverLifetime: { size: { curve } },
    material: { blend: 'additive', intensity: 4 },
  };
  return effectOf('Untitled', [embers]);
}
